"""The black and white pieces: watching the recursion, the other two modes, and the downloads."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from flask import Blueprint
from werkzeug.wrappers import Response

from solver.pieces import rules
from solver.pieces.rules import BASE_N, MAX_N, Move
from webapp.drawing.ladder import ladder_png, ladder_text
from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.lesson import moves
from webapp.lesson.listings import listing
from webapp.lesson.story import Story
from webapp.pages.pieces import explore, play
from webapp.text.language import N_, _
from webapp.web import heavy
from webapp.web.responses import download, request_query, respond
from webapp.web.run import Run

_LIGHT_PLACES = 500
"""A picture of up to this many places is quick enough to draw without a worker process."""
blueprint = Blueprint("pieces", __name__)


@dataclass(frozen=True)
class Recursion(Run):
    n: int
    made: int
    """How many moves have been made."""

    NEXT: ClassVar = N_("Next move")
    CARRIED: ClassVar = ("n",)
    TABS: ClassVar = {
        "rows": N_("All moves"),
        "calls": N_("Call stack"),
        "code": N_("Code"),
        "loop": N_("As a loop"),
        "cost": N_("Complexity"),
    }

    @classmethod
    def parse(cls, query: Query) -> Self:
        n = query.number("n", BASE_N, MAX_N, play.USUAL_N)
        step = query.number("step", 0, rules.recursion_moves(n), 0)
        return cls(Settings.parse(query, tuple(cls.TABS)), n, step)

    def own_fields(self) -> dict[str, object]:
        return {"n": self.n, "step": self.step}

    @property
    def step(self) -> int:
        return self.made

    @property
    def total(self) -> int:
        return rules.recursion_moves(self.n)

    def at(self, step: int) -> Self:
        return replace(self, made=step)

    @property
    def move(self) -> Move | None:
        if not self.step:
            return None
        before, row = (rules.recursion_row(self.n, step) for step in (self.step - 1, self.step))
        return rules.move_between(before, row)

    def story(self) -> Story:
        return moves.narrate(self.n, self.step, self.move)

    @property
    def rows(self) -> list[str]:
        return rules.recursion_rows(self.n)

    def act(self, action: Query) -> Self:
        if "n" not in action:
            return super().act(action)
        n = action.number("n", BASE_N, MAX_N)
        return self if n == self.n else replace(self, n=n, made=0)


def _mode() -> str:
    return request_query().choice("mode", ("watch", "play", "explore"), "watch")


@blueprint.get("/pieces")
def show() -> Response:
    match _mode():
        case "play":
            return respond(play.Play, "pages/pieces/play.html", play.context)
        case "explore":
            return respond(explore.Explore, "pages/pieces/explore.html", explore.context)
    return respond(Recursion, "pages/pieces/recursion.html", _context)


@blueprint.get("/pieces.<any(png, txt):ending>")
def ladder(ending: str) -> Response:
    query, mode = request_query(), _mode()
    if mode == "play":
        rows = play.Play.parse(query).rows
    else:
        state = explore.Explore.parse(query) if mode == "explore" else Recursion.parse(query)
        rows = state.rows[: state.step + 1] if "step" in query else state.rows
        if not rows:
            raise InputError(_("There is no solution: the goal cannot be reached from the start."))
    name = f"pieces-n{(len(rows[0]) - 1) // 2}-{len(rows) - 1}-moves.{ending}"
    if ending == "txt":
        return download(ladder_text(rows), "text/plain", name)
    light = len(rows) * len(rows[0]) <= _LIGHT_PLACES
    return download(heavy.run(ladder_png, rows, light=light), "image/png", name)


def _context(state: Recursion) -> dict[str, object]:
    n, step = state.n, state.step
    row = rules.recursion_row(n, step)
    size = rules.size_at(n, step)
    values: dict[str, object] = {
        "n": n,
        "places": moves.places(row, state.move, moves.unfinished(n, step)),
        "size": size,
    }
    match state.tab:
        case "rows":
            values["ladder"] = moves.recursion_ladder(n)
        case "calls":
            values["calls"] = moves.open_calls(n, step)
        case "code" | "loop":
            values["listing"] = listing("pieces", state.settings.code, state.tab)
            values["marks"] = moves.marks(n, step)
        case "cost":
            values["hanoi"] = 2**n - 1
    return values
