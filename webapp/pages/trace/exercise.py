"""Find the bug: a wrong board, and the correct program in which to point at the changed line."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from werkzeug.utils import cached_property

from solver.textbook.slips import Slip
from webapp.drawing.scenes import Scene
from webapp.inputs.query import Query
from webapp.lesson.listings import Mark, textbook
from webapp.lesson.story import Story
from webapp.lesson.trace import board, bugs
from webapp.lesson.trace.timeline import Timeline
from webapp.pages.trace.program import StepView, TracedProgram
from webapp.pages.trace.questions import about_hidden_bug
from webapp.pages.trace.textbook import Textbook, with_bug
from webapp.text.language import _
from webapp.text.words import square_name
from webapp.web.questions import Question

MAX_NUMBER = 10**6
_MAX_ASKED_K = 3
"""A larger board is too small to study on a phone."""


@dataclass(frozen=True)
class Exercise(TracedProgram):
    """Each step is one write, because showing the lines as they run would give the answer away."""

    code: str
    number: int
    guess: str = ""
    """The name of the line that the student takes to be the changed one."""

    KS: ClassVar = TracedProgram.KS[1:]
    NAME: ClassVar = "exercise"

    def fields(self) -> dict[str, object]:
        return {"order": self.tiling.order, "find": self.number, "guess": self.guess}

    def without_answer(self) -> Self:
        return replace(self, guess="")

    @cached_property
    def _hidden(self) -> Slip:
        return bugs.hidden_bug(self.number, self.tiling)

    @cached_property
    def found(self) -> Slip | None:
        """The bug in the guessed line that prints this board, if there is one."""
        line = bugs.LINES.get(self.guess)
        return bugs.alike_bug(line, self._hidden, self.tiling) if line else None

    @cached_property
    def answer(self) -> Textbook:
        """The program with the bug in plain view."""
        return Textbook(self.tiling, self.code, (self.found or self._hidden).name, self.number)

    @property
    def timeline(self) -> Timeline:
        return self.answer.timeline

    @property
    def total(self) -> int:
        return len(self.timeline.strokes)

    def after(self, action: Query) -> TracedProgram | None:
        if "guess" not in action:
            return None
        return replace(self, guess=action.choice("guess", bugs.LINES))

    def question(self, step: int) -> Question | None:
        if self.tiling.k > _MAX_ASKED_K:
            return None
        unanswered = self.without_answer()
        scene = unanswered._scene(unanswered.total)
        return about_hidden_bug(self.tiling, self.code, self.number, self._hidden, scene)

    def story(self, step: int) -> Story:
        if not self.guess:
            at = square_name(self.tiling.special)
            detail = _(
                "With one line changed, the program prints this board "
                "for the special square {at}. Click that line.",
                at=at,
            )
            return Story(_("Which line has the bug?"), detail)
        number = next(line.number for line in self.answer.listing.lines if line.name == self.guess)
        if self.found:
            detail = _("With the marked line, the program prints exactly this board.")
            return Story(_("Yes: it is line {n}.", n=number), detail)
        return Story(_("No: it is not line {n}.", n=number), self._hint())

    def _hint(self) -> str:
        made = [(stroke.square, stroke.label) for stroke in self.timeline.strokes]
        for index, stroke in enumerate(Textbook(self.tiling, self.code).timeline.strokes):
            if made[index : index + 1] != [(stroke.square, stroke.label)]:
                values = {"n": index + 1, "label": stroke.label, "at": square_name(stroke.square)}
                return _(
                    "Hint: write number {n} of the correct program puts {label} on {at}.", **values
                )
        return _("Hint: the correct program writes on the board fewer times.")

    def shown(self, step: int) -> StepView:
        eyebrow = _("Find the bug, board {n}", n=self.number)
        if self.found:
            marks = with_bug({}, self.found, self.code)
            return StepView(self._scene(step), self.answer.listing, marks, eyebrow)
        marks = {self.guess: Mark(_("not this line"), current=True)} if self.guess else {}
        return StepView(self._scene(step), textbook(self.code, self.tiling.order), marks, eyebrow)

    def _scene(self, writes: int) -> Scene:
        timeline = self.timeline
        if writes == self.total:
            return board.step_scene(timeline, timeline.total)
        return board.squares_scene(timeline, timeline.strokes[writes].step - 1)
