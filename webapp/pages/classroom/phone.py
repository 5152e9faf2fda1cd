"""A student's side of a class."""

import threading
from typing import NamedTuple
from urllib.parse import parse_qsl

from cachetools import TTLCache, cached
from flask import Blueprint, Response, get_template_attribute, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from solver import Rect, Tile
from solver.board import QUADRANTS
from webapp.inputs.query import Query
from webapp.pages.classroom import access, maps, panels
from webapp.pages.classroom.results import RoundResult, results_of
from webapp.pages.classroom.rooms import MAX_ROUNDS, QUESTION_PHASES, Room, Vote
from webapp.pages.classroom.steps import ClassStep, personal_settings, step_at
from webapp.pages.practice.placing import CLOCKWISE
from webapp.text.language import _, language
from webapp.web import repeats
from webapp.web.questions import ChoiceQuestion, TileQuestion
from webapp.web.responses import is_fragment, request_query

_REPEAT_SECONDS = 0.1
"""A poll's reply may be this old, so that most of a class's polls need no work at all."""
_SHARED_BYTES, _SHARED_SECONDS, _BYTES_A_QUESTION = 8 * 2**20, 10, 2**16
blueprint = Blueprint("phone", __name__)


class PhoneView(NamedTuple):
    """What is read from the store for one phone's panel, which is rendered afterwards."""

    room: Room
    mine: Vote | None


class CommonPart(NamedTuple):
    """The part of a panel that is the same for every phone of a class, and is slow to make."""

    step: ClassStep
    result: RoundResult | None = None
    """The answers of the latest round, once they are shown."""
    heat: str = ""
    """For a tile question, the SVG that says how many of those answers cover each square."""


@blueprint.get("/<code>/phone")
def poll(code: str) -> Response:
    with access.entered(code) as room:
        has_seen = request.args.get("seen") == _seen(room)
        view = None if has_seen else view_of(room)
    # Outside a question, every phone gets the same panel.
    if has_seen or room.phase not in QUESTION_PHASES:
        repeats.allow(_REPEAT_SECONDS)
    return panels.of_html(_shared_panel(view)) if view else panels.unchanged()


@blueprint.post("/<code>/phone")
def send(code: str) -> BaseResponse:
    """Join the class, and answer if the form names a round. Sending it again changes nothing."""
    form, phone = request_query(), access.phone()
    number = form.number("round", 1, MAX_ROUNDS, 0)
    with access.entered(code) as room:
        asked, earlier = room.round_at(number), room.answer_of(phone, number)
    if not phone:
        message = _("Allow cookies for this site, and open the class's address again.")
        raise access.ClassError(403, _("A class needs a cookie"), message)
    answer = _answer(form, step_at(asked.address), earlier) if asked else None
    with access.entered(code, write=True) as room:
        room.join(phone)
        late = answer is not None and not room.answer(phone, number, answer)
        view = view_of(room)
    if late:
        return panel(view, "phone" if is_fragment() else "arrival", late)
    return panels.of_html(_shared_panel(view)) if is_fragment() else to_class(code)


@blueprint.post("/<code>/leave")
def leave(code: str) -> Response:
    with access.entered(code, write=True) as room:
        room.leave(access.phone())
    return panels.empty()


def view_of(room: Room) -> PhoneView:
    return PhoneView(room, room.answer_of(access.phone(), room.round))


def panel(view: PhoneView, template: str, late: bool = False) -> Response:
    """Render what a phone sees. `late` says that its last answer was not counted."""
    values = {"mine": view.mine, "late": late, "seen": _seen(view.room), "turns": CLOCKWISE}
    common = _common_part(view.room)._asdict()
    return panels.rendered(template, panels.about(view.room) | common | values)


def _room_key(room: Room) -> tuple[object, ...]:
    return room.code, room.started, _seen(room)


def _panel_key(view: PhoneView) -> tuple[object, ...]:
    return _room_key(view.room), view.mine, request.script_root, personal_settings()


def _bytes_of(part: CommonPart) -> int:
    return _BYTES_A_QUESTION + len(part.heat)


@cached(TTLCache(_SHARED_BYTES, _SHARED_SECONDS, getsizeof=_bytes_of), _room_key, threading.Lock())
def _common_part(room: Room) -> CommonPart:
    """This may read the store again, later than `room`: a closed round's answers never change."""
    step = step_at(room.address) if room.phase in QUESTION_PHASES else ClassStep(room.address)
    if not (step.question and room.shows_votes):
        return CommonPart(step)
    with access.entered(room.code) as current:
        tallies = current.tallies_up_to(room.round)
    result = next(reversed(results_of(step, tallies)), None)
    if result and isinstance(step.question, TileQuestion):
        heat_layer = get_template_attribute("macros/classroom.html", "heat_layer")
        return CommonPart(step, result, heat_layer(step.question.board, maps.heats(result)))
    return CommonPart(step, result)


@cached(TTLCache(_SHARED_BYTES, _SHARED_SECONDS, getsizeof=len), _panel_key, threading.Lock())
def _shared_panel(view: PhoneView) -> bytes:
    """Every phone asks within a second, so those with the same answer share one rendering."""
    return panel(view, "phone").get_data()


def to_class(code: str) -> BaseResponse:
    return redirect(panels.personalised(panels.class_path(code)), 303)


def _seen(room: Room) -> str:
    """A text that changes whenever a phone needs a new panel."""
    return f"{room.version} {language.get()}"


def _answer(form: Query, step: ClassStep, earlier: Vote | None) -> Vote | None:
    """The answer that a form gives, if any. A form with no tap rotates the earlier tile."""
    question, tap = step.question, Query(parse_qsl(form.text("do")))
    if not question:
        return None
    if isinstance(question, ChoiceQuestion):
        return tap.number("pick", 0, len(question.options) - 1)
    missing = form.number("missing", QUADRANTS[0], QUADRANTS[-1])
    if "do" in form:
        return _placed(tap, missing, question.board.rect)
    return earlier._replace(missing=missing) if isinstance(earlier, Tile) else None


def _placed(tap: Query, missing: int, board: Rect) -> Tile:
    """The tile whose corner is on the tapped square, moved back on if it overhangs the board."""
    top, left, _missing = Tile.with_corner(tap.square("at", board.height, board.width), missing)
    return Tile(min(max(top, 0), board.height - 2), min(max(left, 0), board.width - 2), missing)
