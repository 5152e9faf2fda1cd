"""Why every board can be covered: three arguments, stepped on the teacher's own board."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from flask import Blueprint
from werkzeug.utils import cached_property
from werkzeug.wrappers import Response

from solver import Square, Tiling
from solver.board import QUADRANTS
from webapp.drawing.scenes import MAX_GRID
from webapp.drawing.sheets import sheet_of
from webapp.inputs.query import InputError, Query, parse_special, quoted
from webapp.inputs.settings import Settings
from webapp.inputs.state import chosen_board
from webapp.lesson.proofs import ARGUMENTS, INDUCTION
from webapp.lesson.proofs.figures import Problem, locator
from webapp.lesson.proofs.induction import DIVIDE
from webapp.lesson.proofs.steps import ProofSlide, ProofStep, SubBoardPath
from webapp.lesson.story import Story
from webapp.pages import asking
from webapp.pages.downloads import PICTURE_ENDING, send_picture
from webapp.text.language import N_, _
from webapp.web.questions import TileQuestion
from webapp.web.responses import request_query, respond
from webapp.web.run import Run, Skip

KS = range(1, MAX_GRID.bit_length())
blueprint = Blueprint("proof", __name__)


class ProofStop(NamedTuple):
    """An entry in the outline of the argument."""

    name: str
    step: int
    status: str


@dataclass(frozen=True)
class Proof(Run):
    board: Tiling
    mode: str
    opened: SubBoardPath = ()
    position: int = 0

    CARRIED: ClassVar = ("k", "row", "col")

    @classmethod
    def parse(cls, query: Query) -> Self:
        board, mode = _parse_board(query), query.choice("mode", ARGUMENTS, INDUCTION)
        opened = _parse_path(query, board.k - 1) if mode == INDUCTION else ()
        start = cls(Settings.parse(query), board, mode, opened)
        return start.at(query.number("step", 0, start.total, 0))

    def own_fields(self) -> dict[str, object]:
        return {
            "k": self.board.k,
            **self.board.special._asdict(),
            "step": self.step,
            "mode": None if self.mode == INDUCTION else self.mode,
            "open": _path_field(self.opened) or None,
        }

    @cached_property
    def steps(self) -> tuple[ProofStep, ...]:
        return ARGUMENTS[self.mode].steps(Problem(self.board.side, self.board.special), self.opened)

    @property
    def step(self) -> int:
        return self.position

    @property
    def total(self) -> int:
        return len(self.steps) - 1

    def at(self, step: int) -> Self:
        return replace(self, position=step)

    @property
    def here(self) -> ProofStep:
        return self.steps[self.step]

    @cached_property
    def slide(self) -> ProofSlide:
        return self.here.slide()

    def story(self) -> Story:
        return self.slide.story

    def question(self) -> TileQuestion | None:
        """Once a board is divided, a class can be asked where its one tile goes."""
        if self.here.stop != DIVIDE:
            return None
        side, special, _colour = self.here.problem
        question = asking.next_tile(Tiling(side.bit_length() - 1, *special, step=0), self.settings)
        return question._replace(order="") if question else None

    @property
    def skips(self) -> tuple[Skip, ...]:
        """One extra control, on the keys that a presentation remote's spare button sends."""
        return (Skip("turn", self._turn()[0], "b ."),)

    def _turn(self) -> tuple[str, dict[str, object]]:
        """The extra control's label and action: open a sub-board, go to the next, or close it."""
        opens, path = self.here.opens, self.here.path
        if opens is not None:
            return N_("Open a sub-board"), {"into": opens + 1}
        if not path:
            return N_("Next argument"), {"mode": self.next_mode}
        if path[-1] == QUADRANTS[-1]:
            return N_("Close the sub-board"), {"out": len(path) - 1}
        return N_("Next sub-board"), {"open": _path_field((*path[:-1], path[-1] + 1))}

    @property
    def next_mode(self) -> str:
        modes = list(ARGUMENTS)
        return modes[(modes.index(self.mode) + 1) % len(modes)]

    def act(self, action: Query) -> Self:
        if action.text("go") == "turn":
            return self.act(Query.of(self._turn()[1]))
        if action.text("go") == "start":
            return self._restarted()
        if "mode" in action:
            mode = action.choice("mode", ARGUMENTS)
            return self if mode == self.mode else replace(self._restarted(), mode=mode)
        if "open" in action and self.mode == INDUCTION:
            return self._opening(_parse_path(action, self.board.k - 1))
        if "into" in action:
            path = (*self.here.path, action.number("into", 1, 4) - 1)
            # A second tap may arrive when the sub-board is open already.
            return self if self.here.opens is None else self._opening(path)
        if "out" in action:
            return self._closed(action.number("out", 0, KS[-1]))
        if "at" in action:
            row, col = action.square("at", self.board.side)
            return replace(self, board=replace(self.board, row=row, col=col))
        if board := chosen_board(self.board, action, self.settings.base, KS):
            return replace(self if board.k == self.board.k else self._restarted(), board=board)
        return super().act(action)

    def _restarted(self) -> Self:
        return replace(self, opened=(), position=0)

    def _opening(self, path: SubBoardPath) -> Self:
        run = replace(self, opened=path)
        return run.at(next(n for n, step in enumerate(run.steps) if step.path == path))

    def _closed(self, depth: int) -> Self:
        """Close all but `depth` opened sub-boards, and go to the step where one can be opened."""
        if depth >= len(self.here.path):
            return self
        run = replace(self, opened=self.here.path[:depth])
        apart = (
            n
            for n, step in enumerate(run.steps)
            if step.path == run.opened and step.opens is not None
        )
        return run.at(next(apart))

    def stops(self) -> tuple[ProofStop, ...]:
        """The outline of the argument on the board in view."""
        here, firsts = self.here, dict[str, int]()
        for n, step in enumerate(self.steps):
            if (step.problem, step.path) == (here.problem, here.path):
                firsts.setdefault(step.stop, n)

        def status(name: str) -> str:
            if name == here.stop:
                return "current"
            return "passed" if firsts[name] < self.step else "ahead"

        return tuple(ProofStop(name, n, status(name)) for name, n in firsts.items())


def _parse_board(query: Query) -> Tiling:
    """The usual special square is off centre, where it does not hide the idea."""
    k = query.number("k", KS[0], KS[-1], 3)
    side = 2**k
    special = parse_special(query, side, side) or Square(side // 6, 2 * side // 3)
    return Tiling(k, *special, step=0)


def _parse_path(query: Query, deepest: int) -> SubBoardPath:
    text = query.text("open")
    if not re.fullmatch("[1-4]*", text) or len(text) > deepest:
        message = _(
            "open must be digits from 1 to 4, at most {n} on this board, not {value}.",
            n=deepest,
            value=quoted(text),
        )
        raise InputError(message)
    return tuple(int(digit) - 1 for digit in text)


def _path_field(path: SubBoardPath) -> str:
    return "".join(str(quadrant + 1) for quadrant in path)


@blueprint.get("/proof")
def show() -> Response:
    return respond(Proof, "pages/proof.html", _context)


@blueprint.get(f"/proof.{PICTURE_ENDING}")
def download(ending: str) -> Response:
    state = Proof.parse(request_query())
    name = f"tromino-proof-{state.mode}-step{state.step}"
    return send_picture(sheet_of(state.slide.scene), name, ending)


def _context(state: Proof) -> dict[str, object]:
    here, side = state.here, state.board.side
    on_board = here.own_board and here.problem.side == side
    trail = [(side >> depth, quadrant) for depth, quadrant in enumerate(here.path)]
    return {
        "arguments": tuple((mode, argument.title) for mode, argument in ARGUMENTS.items()),
        "following": ARGUMENTS[state.next_mode].title,
        "ks": KS,
        "name": f"{here.problem.side}-{_path_field(here.path)}" if here.own_board else "aside",
        "pickable": on_board and here.opens is None,
        "trail": tuple((outer, locator(outer, quadrant)) for outer, quadrant in trail),
    }
