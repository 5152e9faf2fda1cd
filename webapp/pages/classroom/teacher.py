"""The teacher's side of a class."""

from typing import NamedTuple

from flask import Blueprint, Response, request

from webapp.inputs.query import InputError
from webapp.pages.asking import MAX_SIDE
from webapp.pages.classroom import access, panels, results
from webapp.pages.classroom.rooms import Phase, Room, Tally
from webapp.pages.classroom.steps import ClassStep, common_address, step_at
from webapp.text.language import _, language
from webapp.web import sharing
from webapp.web.responses import request_query

blueprint = Blueprint("teacher", __name__)
_NEXT_PHASES = {
    Phase.JOINING: (Phase.SHOWING, Phase.ENDED),
    Phase.SHOWING: (Phase.JOINING, Phase.ASKING),
    Phase.ASKING: (Phase.SHOWING, Phase.DISCUSSING, Phase.REVEALED),
    Phase.DISCUSSING: (Phase.SHOWING, Phase.ASKING, Phase.REVEALED),
    Phase.REVEALED: (Phase.SHOWING, Phase.JOINING, Phase.ASKING),
    Phase.ENDED: (Phase.SHOWING,),
}


class TeacherView(NamedTuple):
    """What is read from the store for the teacher's panel, which is rendered afterwards."""

    room: Room
    joined: int
    answered: int
    unanswered: int
    tallies: list[Tally]


@blueprint.post("/", strict_slashes=False)
def start() -> Response:
    """Start a class. If one is still under way, first ask whether to resume that one."""
    form = request_query()
    address = common_address(form.text("address"))
    under_way = [room for room in access.own_classes() if room.is_under_way]
    if under_way and not form.flag("anew"):
        with access.entered(under_way[0].code, as_teacher=True) as room:
            values = panels.about(room) | {"joined": room.joined()}
        return panels.rendered("resume", values)
    token = access.token_for(access.TEACHER_COOKIE)
    with access.entered(access.start(token, address)) as room:
        view = _view_of(room)
    response = _panel(view)
    access.give_teacher_cookie(response, token, panels.class_path())
    return response


@blueprint.get("/<code>/teacher")
def poll(code: str) -> Response:
    with access.entered(code, as_teacher=True) as room:
        view = _view_of(room)
    return _panel(view, request.args.get("seen", ""))


@blueprint.post("/<code>/teacher")
def steer(code: str) -> Response:
    """Follow the teacher's address, and carry out the button that was pressed, if any.

    A press carries the class's version at the time, so one that is sent twice counts once.
    """
    form = request_query()
    with access.entered(code, as_teacher=True) as room:
        address = room.address
    step = step_at(common_address(form.text("address")) if "address" in form else address)
    with access.entered(code, write=True, as_teacher=True) as room:
        is_current = form.text("version") == str(room.version)
        room.show(step)
        if is_current and "asks_first" in form:
            room.asks_first = form.flag("asks_first")
            room.enter(room.phase)
        if is_current and "phase" in form:
            _move(room, Phase(form.choice("phase", tuple(Phase))), step)
        goes_on = is_current and "onward" in form and room.phase == Phase.REVEALED
        if goes_on:
            room.enter(Phase.SHOWING)
        view = _view_of(room)
    response = _panel(view)
    if goes_on:
        response.headers["HX-Trigger"] = "class-continue"
    token = access.token_for(access.TEACHER_COOKIE)
    access.give_teacher_cookie(response, token, panels.class_path())
    return response


@blueprint.get("/<code>/results")
def results_page(code: str) -> Response:
    with access.entered(code, as_teacher=True) as room:
        tallies = room.tallies()
    return panels.rendered("results", panels.about(room) | {"table": results.by_question(tallies)})


@blueprint.get("/<code>/results.csv")
def results_csv(code: str) -> Response:
    with access.entered(code, as_teacher=True) as room:
        tallies = room.tallies()
    content = results.as_csv(results.by_question(tallies), sharing.site().root)
    response = Response(content, mimetype="text/csv", headers={"Cache-Control": "no-store"})
    response.headers.set("Content-Disposition", "attachment", filename=f"tromino-class-{code}.csv")
    return response


def _move(room: Room, phase: Phase, step: ClassStep) -> None:
    if phase not in _NEXT_PHASES[Phase(room.phase)]:
        return
    if phase == Phase.ASKING:
        if not step.question:
            raise InputError(
                _(
                    "There is nothing to ask at this step. Ask just before a tile is laid, "
                    "on a board of at most {n} × {n}.",
                    n=MAX_SIDE,
                )
            )
        room.ask(step)
    elif (room.phase, phase) == (Phase.JOINING, Phase.SHOWING):
        room.present(step)
    elif room.phase == Phase.ENDED:
        # An ended class does not follow its teacher, who may be on another step by now.
        room.address = step.address
        room.enter(phase)
    else:
        room.enter(phase)


def _view_of(room: Room) -> TeacherView:
    tallies = room.tallies_up_to(room.round) if room.shows_votes else []
    if room.phase == Phase.ENDED:
        tallies = room.tallies()
    return TeacherView(room, room.joined(), room.answered(), room.unanswered(), tallies)


def _panel(view: TeacherView, already_seen: str = "") -> Response:
    """Render the panel, unless the teacher has seen it. Call it after releasing the store."""
    room, joined, answered, unanswered, tallies = view
    # The QR code changes with this computer's network.
    root = sharing.site().root if room.phase == Phase.JOINING else ""
    seen = f"{room.version} {joined} {answered} {language.get()} {root}"
    if seen == already_seen:
        return panels.unchanged()
    step = step_at(room.address)
    values = {
        "step": step,
        "seen": seen,
        "site": sharing.site(),
        "joined": joined,
        "answered": answered,
        "expected": answered + unanswered,
        "percent_answered": results.percent(answered, answered + unanswered),
        "results": results.results_of(step, tallies)[-2:],
        "table": results.by_question(tallies) if room.phase == Phase.ENDED else [],
        "damage": access.damage_report() if room.phase == Phase.JOINING else "",
    }
    return panels.rendered("teacher", panels.about(room) | values)
