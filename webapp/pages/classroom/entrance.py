"""The ways into a class: a typed code, a scanned address, and a tab that remembers one."""

import re
from contextlib import suppress

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from webapp.inputs.query import HALF_WIDTH, InputError
from webapp.pages.classroom import access, panels, phone
from webapp.text.language import _
from webapp.web.responses import is_fragment, request_query

blueprint = Blueprint("entrance", __name__)


@blueprint.get("/", strict_slashes=False)
def ask_for_code() -> BaseResponse:
    if code := _digits(request.args.get("code", "")):
        return phone.to_class(code)
    return panels.rendered("entrance", {"refusal": None, "own": access.own_classes()})


@blueprint.get("/<code>", strict_slashes=False)
def arrive(code: str) -> BaseResponse:
    """The class's page. Opening it does not join, since chat apps open links to preview them."""
    if _digits(code) not in (code, ""):
        return phone.to_class(_digits(code))
    with access.entered(code) as room:
        room.needs_place(access.phone())
        view = phone.view_of(room)
    response = phone.panel(view, "arrival")
    access.give_phone_cookie(response, panels.class_path(code))
    return response


@blueprint.get("/panel")
def recall() -> BaseResponse:
    """Pages are the same for everyone, so a tab asks here for the panel of its own class."""
    query = request_query()
    role = query.choice("role", ("teacher", "phone", "outside"))
    path = panels.class_path(_digits(query.text("code")))
    return redirect(panels.personalised(f"{path}/{role}"), 303)


@blueprint.get("/<code>/outside")
def outside(code: str) -> Response:
    """A bar that tells a new tab that it is not part of the browser's class."""
    with suppress(access.ClassError):
        with access.entered(code) as room:
            values = panels.about(room) | {"is_teacher": access.is_teacher_of(room)}
        if room.is_under_way:
            return panels.rendered("outside", values)
    return panels.empty()


def refusal(error: access.ClassError) -> Response:
    if is_fragment():
        return panels.refused(error.words, error.status)
    return panels.rendered("entrance", {"status": error.status, "refusal": error, "own": []})


def unusable(error: InputError) -> Response:
    if is_fragment():
        return panels.refused(str(error), 400)
    return refusal(access.ClassError(400, _("That cannot be used"), str(error)))


def _digits(typed: str) -> str:
    return re.sub("[^0-9]", "", typed.translate(HALF_WIDTH))[:20]
