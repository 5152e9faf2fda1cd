"""From a request to a state, and from that state to its HTML."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar
from urllib.parse import parse_qsl

from flask import Response, redirect, render_template, request
from werkzeug.wrappers import Response as BaseResponse

from webapp.homework import printout
from webapp.inputs.query import InputError, Query
from webapp.inputs.state import State
from webapp.text.language import _, language, match_language
from webapp.web import repeats
from webapp.web.heavy import RETRY_SECONDS
from webapp.web.run import Run

MAX_ACTIONS = 50
MAX_REQUEST_BYTES = printout.MAX_UPLOAD_BYTES + printout.MAX_BYTES + 2**22
"""A full upload and a full text box, with room for the rest of the form."""
_VARY = "HX-Request, HX-Target, Accept-Language"
_REPEAT_SECONDS = 600
S = TypeVar("S", bound=State)


def request_query() -> Query:
    return Query(_values())


def _values() -> list[tuple[str, str]]:
    sources = [request.args, request.form] if request.method == "POST" else [request.args]
    return [pair for source in sources for pair in source.items(multi=True)]


def is_fragment() -> bool:
    """Whether htmx is asking, and so wants a part of the document."""
    return "HX-Request" in request.headers


def choose_language(wanted: str) -> None:
    tags = [wanted, *(tag for tag, quality in request.accept_languages if quality)]
    language.set(next(filter(None, map(match_language, tags)), "en"))


def respond(
    kind: type[S], template: str, context: Callable[[S], Mapping[str, object]]
) -> BaseResponse:
    """Read the state from the address, apply the request's actions, and render the result.

    htmx gets #page alone, and a browser gets the whole document. An action that cannot be done is
    reported on the page. Unless the page's form is posted, `context` must follow from the state.
    """
    given = _values()
    state, notice = kind.parse(Query(given)), ""
    actions = list(_actions(given))
    for action in actions:
        try:
            state = state.after(action)
        except InputError as error:
            notice = str(error)
    path = request.script_root + request.path
    address = f"{path}?{state.query_string()}"
    if actions and not notice and request.method == "GET" and not is_fragment():
        return redirect(address, 303)
    choose_language(state.settings.lang)
    if request.headers.get("HX-Target") == "div#share":
        return page("share.html", {"state": state})

    values: dict[str, object] = {
        "state": state,
        "settings": state.settings,
        "path": path,
        "address": address,
        "notice": notice,
        "status": 400 if notice else 200,
    }
    if isinstance(state, Run):
        values["story"] = state.story()
        if is_fragment() and request.method == "GET" and not state.holds_own_work:
            repeats.allow(_REPEAT_SECONDS)
    return page(template, {**values, **context(state)})


def page(template: str, values: dict[str, object]) -> Response:
    fragment = is_fragment()
    html = render_template(template, **values, fragment=fragment)
    response = Response(html, str(values.get("status", 200)))
    if response.status_code == 503:
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    response.headers["Vary"] = _VARY
    response.headers["Cache-Control"] = "no-store" if fragment else "no-cache"
    return response


def _actions(values: list[tuple[str, str]]) -> Iterator[Query]:
    """Each `do` is one action. The typed fields, such as `do.step`, together make one more."""
    pressed = [value for name, value in values if name == "do"]
    if len(pressed) > MAX_ACTIONS:
        raise InputError(_("A request can carry {n} actions at most.", n=MAX_ACTIONS))
    yield from (Query(parse_qsl(action, keep_blank_values=True)) for action in pressed)
    if typed := [(name[3:], value) for name, value in values if name.startswith("do.")]:
        yield Query(typed)


def download(content: bytes, mimetype: str, filename: str) -> BaseResponse:
    """A file to save. With `inline=1` the browser shows it, for phones that cannot download."""
    response = Response(content, mimetype=mimetype)
    disposition = "inline" if request_query().flag("inline") else "attachment"
    response.headers.set("Content-Disposition", disposition, filename=filename)
    return cached(response)


def cached(response: Response) -> BaseResponse:
    """Let browsers keep a reply for a day. It must depend on its address alone."""
    response.cache_control.public = True
    response.cache_control.max_age = 24 * 3600
    response.add_etag()
    return response.make_conditional(request)
