"""Step a program a line at a time: the textbook's, one with a bug to find, or a student's own."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from flask import Blueprint
from werkzeug.wrappers import Response

from solver import Tiling
from solver.textbook.slips import SLIPS
from webapp.inputs.query import InputError, Query, parse_tiling, quoted
from webapp.inputs.settings import Settings
from webapp.inputs.state import chosen_board
from webapp.lesson.listings import LANGUAGES
from webapp.lesson.story import Story
from webapp.lesson.trace import bugs
from webapp.pages.trace.exercise import MAX_NUMBER, Exercise
from webapp.pages.trace.own import OwnProgram
from webapp.pages.trace.program import ORDERS, TracedProgram
from webapp.pages.trace.textbook import Textbook
from webapp.text.language import N_, _
from webapp.web.questions import Question
from webapp.web.responses import respond
from webapp.web.run import Run, Skip

_SKIPS = (Skip("over", N_("Step over"), "o", folded=False), Skip("out", N_("Step out"), "u"))
_TO_WRONG = Skip("wrong", N_("First wrong step"), "w")
blueprint = Blueprint("trace", __name__)


@dataclass(frozen=True)
class Trace(Run):
    program: TracedProgram
    position: int = 0

    PASSING: ClassVar = ("step", "guess", "fix")
    CARRIED: ClassVar = ("k", "row", "col", "order")

    @classmethod
    def parse(cls, query: Query) -> Self:
        settings = Settings.parse(query, codes=LANGUAGES)
        program = _program(query, settings.code)
        is_exercise = isinstance(program, Exercise)
        if "step" not in query:
            # Building a link to this page also parses it, and that must not run the program.
            return cls(settings, program, program.total if is_exercise else 0)
        if query.text("step") == "wrong":
            return cls(settings, program)._at_wrong()
        return cls(settings, program, query.number("step", 0, program.total))

    def own_fields(self) -> dict[str, object]:
        tiling = self.tiling
        fields = {"k": tiling.k, "row": tiling.row, "col": tiling.col, "step": self.position}
        return fields | {name: value for name, value in self.program.fields().items() if value}

    def shared(self) -> Self:
        return replace(self, program=self.program.without_answer())

    @property
    def holds_own_work(self) -> bool:
        return isinstance(self.program, OwnProgram)

    @property
    def tiling(self) -> Tiling:
        return self.program.tiling

    @property
    def step(self) -> int:
        return self.position

    @property
    def total(self) -> int:
        return self.program.total

    def at(self, step: int) -> Self:
        return replace(self, position=step)

    @property
    def next_label(self) -> str:
        return N_("Next write") if isinstance(self.program, Exercise) else N_("Step into")

    @property
    def skips(self) -> tuple[Skip, ...]:
        if isinstance(self.program, Exercise):
            return ()
        return _SKIPS if self.program.wrong_step is None else (*_SKIPS, _TO_WRONG)

    def skipped(self, name: str) -> int:
        if name == _TO_WRONG.name:
            return self._at_wrong().step
        timeline = self.program.timeline
        return timeline.over(self.step) if name == "over" else timeline.out(self.step)

    def _at_wrong(self) -> Self:
        """At the first wrong step, or at the end if there is none."""
        wrong = self.program.wrong_step
        return self.at(self.total if wrong is None else wrong)

    def story(self) -> Story:
        return self.program.story(self.step)

    def question(self) -> Question | None:
        return self.program.question(self.step)

    def act(self, action: Query) -> Self:
        if tiling := self._chosen_board(action):
            return self._on(tiling)
        if program := self.program.after(action):
            return replace(self, program=program, position=min(self.step, program.total))
        if "slip" in action:
            last = self._exercise_number
            program = Textbook(self.tiling, self.settings.code, _bug_name(action), last)
            return replace(self, program=program, position=0)
        if "find" in action:
            return self._find(action.choice("find", ("next", "answer")))
        return super().act(action)

    def _chosen_board(self, action: Query) -> Tiling | None:
        if "at" in action:
            row, col = action.square("at", self.tiling.side)
            return replace(self.tiling, row=row, col=col)
        if "order" in action:
            return replace(self.tiling, order=action.choice("order", ORDERS))
        return chosen_board(self.tiling, action, self.program.base, self.program.KS)

    def _on(self, tiling: Tiling) -> Self:
        """Move to another board. A run that is at its end or its wrong step stays there."""
        program = replace(self.program, tiling=tiling)
        if isinstance(program, Exercise):
            program = replace(program, guess="")
        moved = replace(self, program=program)
        if self.step == self.program.wrong_step:
            return moved._at_wrong()
        if isinstance(program, Exercise) or self.step == self.total:
            return moved.at(moved.total)
        return moved.at(min(self.step if tiling.k == self.tiling.k else 0, moved.total))

    @property
    def _exercise_number(self) -> int:
        """The number of the exercise that is open or was open last, or 0."""
        if isinstance(self.program, Exercise):
            return self.program.number
        return self.program.last_exercise if isinstance(self.program, Textbook) else 0

    def _find(self, what: str) -> Self:
        if what == "next":
            tiling = replace(self.tiling, k=max(self.tiling.k, Exercise.KS[0]))
            exercise = Exercise(tiling, self.settings.code, self._exercise_number % MAX_NUMBER + 1)
            return replace(self, program=exercise, position=exercise.total)
        if isinstance(self.program, Exercise):
            return replace(self, program=self.program.answer)._at_wrong()
        return self


def _program(query: Query, code: str) -> TracedProgram:
    number = query.number("find", 0, MAX_NUMBER, 0)
    kind = OwnProgram if "source" in query else Exercise if number else Textbook
    named = {name: query.text(name) for name in ("k", "row", "col") if name in query}
    order = query.choice("order", ORDERS, "rows")
    tiling = parse_tiling(Query.of(named | {"order": order}), ks=kind.KS)
    if kind is OwnProgram:
        return OwnProgram.parse(query, tiling)
    if kind is Exercise:
        guess = query.choice("guess", bugs.LINES) if "guess" in query else ""
        return Exercise(tiling, code, number, guess)
    return Textbook(tiling, code, _bug_name(query), query.number("after", 0, MAX_NUMBER, 0))


def _bug_name(query: Query) -> str:
    name = query.text("slip").lower()
    if name and name not in SLIPS:
        raise InputError(_("There is no bug called {name}.", name=quoted(name)))
    return name


@blueprint.get("/trace")
def show() -> Response:
    return respond(Trace, "pages/trace.html", _context)


def _context(state: Trace) -> dict[str, object]:
    settings, shown = state.settings, state.program.shown(state.step)
    scene = shown.scene if settings.numbers else replace(shown.scene, numbering="none")
    return {
        "program": state.program,
        "shown": shown,
        "scene": scene if settings.frames else replace(scene, divided=frozenset()),
        "eyebrow": shown.eyebrow,
        "languages": LANGUAGES,
        "orders": ORDERS,
        "bugs": bugs,
    }
