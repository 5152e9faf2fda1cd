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
    subject: TracedProgram
    position: int = 0

    PASSING: ClassVar = ("step", "guess", "fix")
    CARRIED: ClassVar = ("k", "row", "col", "order")

    @classmethod
    def parse(cls, query: Query) -> Self:
        settings = Settings.parse(query, codes=LANGUAGES)
        subject = _subject(query, settings.code)
        is_exercise = isinstance(subject, Exercise)
        if "step" not in query:
            # Links to this page are parsed too, and must not run the program.
            return cls(settings, subject, subject.total if is_exercise else 0)
        if query.text("step") == "wrong":
            return cls(settings, subject)._at_wrong()
        return cls(settings, subject, query.number("step", 0, subject.total))

    def own_fields(self) -> dict[str, object]:
        tiling = self.tiling
        fields = {"k": tiling.k, "row": tiling.row, "col": tiling.col, "step": self.position}
        return fields | {name: value for name, value in self.subject.fields().items() if value}

    def shared(self) -> Self:
        """An exercise goes without its answer, and a program without its fix."""
        if isinstance(self.subject, Exercise) and self.subject.guess:
            return replace(self, subject=replace(self.subject, guess=""))
        if isinstance(self.subject, OwnProgram) and self.subject.fix:
            return replace(self, subject=replace(self.subject, fix=""))
        return self

    @property
    def holds_own_work(self) -> bool:
        return isinstance(self.subject, OwnProgram)

    @property
    def tiling(self) -> Tiling:
        return self.subject.tiling

    @property
    def step(self) -> int:
        return self.position

    @property
    def total(self) -> int:
        return self.subject.total

    def at(self, step: int) -> Self:
        return replace(self, position=step)

    @property
    def next_label(self) -> str:
        return N_("Next write") if isinstance(self.subject, Exercise) else N_("Step into")

    @property
    def skips(self) -> tuple[Skip, ...]:
        if isinstance(self.subject, Exercise):
            return ()
        return _SKIPS if self.subject.wrong_step is None else (*_SKIPS, _TO_WRONG)

    def skipped(self, name: str) -> int:
        if name == _TO_WRONG.name:
            return self._at_wrong().step
        timeline = self.subject.timeline
        return timeline.over(self.step) if name == "over" else timeline.out(self.step)

    def _at_wrong(self) -> Self:
        """At the first wrong step, or at the end if there is none."""
        wrong = self.subject.wrong_step
        return self.at(self.total if wrong is None else wrong)

    def story(self) -> Story:
        return self.subject.story(self.step)

    def question(self) -> Question | None:
        return self.subject.question(self.step)

    def act(self, action: Query) -> Self:
        if tiling := self._chosen_board(action):
            return self._on(tiling)
        if subject := self.subject.after(action):
            return replace(self, subject=subject, position=min(self.step, subject.total))
        if "slip" in action:
            last = self._exercise_number
            subject = Textbook(self.tiling, self.settings.code, _bug_name(action), last)
            return replace(self, subject=subject, position=0)
        if "find" in action:
            return self._find(action.choice("find", ("next", "answer")))
        return super().act(action)

    def _chosen_board(self, action: Query) -> Tiling | None:
        if "at" in action:
            row, col = action.square("at", self.tiling.side)
            return replace(self.tiling, row=row, col=col)
        if "order" in action:
            return replace(self.tiling, order=action.choice("order", ORDERS))
        return chosen_board(self.tiling, action, self.subject.base, self.subject.KS)

    def _on(self, tiling: Tiling) -> Self:
        """A run at its end or its wrong step stays there, to try one square after another."""
        subject = replace(self.subject, tiling=tiling)
        if isinstance(subject, Exercise):
            subject = replace(subject, guess="")
        moved = replace(self, subject=subject)
        if self.step == self.subject.wrong_step:
            return moved._at_wrong()
        if isinstance(subject, Exercise) or self.step == self.total:
            return moved.at(moved.total)
        return moved.at(min(self.step if tiling.k == self.tiling.k else 0, moved.total))

    @property
    def _exercise_number(self) -> int:
        """The number of the exercise that is open or was open last, or 0."""
        if isinstance(self.subject, Exercise):
            return self.subject.number
        return self.subject.last_exercise if isinstance(self.subject, Textbook) else 0

    def _find(self, what: str) -> Self:
        if what == "next":
            tiling = replace(self.tiling, k=max(self.tiling.k, Exercise.KS[0]))
            exercise = Exercise(tiling, self.settings.code, self._exercise_number % MAX_NUMBER + 1)
            return replace(self, subject=exercise, position=exercise.total)
        if isinstance(self.subject, Exercise):
            return replace(self, subject=self.subject.answer)._at_wrong()
        return self


def _subject(query: Query, code: str) -> TracedProgram:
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
    settings, shown = state.settings, state.subject.shown(state.step)
    scene = shown.scene if settings.numbers else replace(shown.scene, numbering="none")
    return {
        "subject": state.subject,
        "shown": shown,
        "scene": scene if settings.frames else replace(scene, divided=frozenset()),
        "eyebrow": shown.eyebrow,
        "languages": LANGUAGES,
        "orders": ORDERS,
        "bugs": bugs,
    }
