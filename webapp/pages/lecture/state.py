"""Where one is in the lecture, and what a student has answered on that screen."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple, Self

from werkzeug.utils import cached_property

from solver import Square, Tiling
from webapp.inputs.query import Query, parse_special
from webapp.inputs.settings import Settings
from webapp.lesson import listings
from webapp.lesson.lecture.figures import BoardFigure, empty_squares
from webapp.lesson.lecture.screens import Example, Part, Screen
from webapp.lesson.lecture.script import PARTS, USUAL_BOARD, length
from webapp.lesson.mistakes import first_correction
from webapp.lesson.story import Story
from webapp.pages import asking
from webapp.pages.lecture.taps import Taps
from webapp.text.language import N_, language, sentences
from webapp.text.maths import plain
from webapp.web.questions import ChoiceQuestion, Option, Question
from webapp.web.run import Run

ORDERS = ("rows", "columns")
"""Going by levels is a loop and not a recursion, so the lecture cannot be given in that order."""
_BY_NAME = {part.name: part for part in PARTS}


class Stop(NamedTuple):
    """A part, as the bar shows it."""

    part: Part
    percent: int
    """How much of it has been shown."""


@dataclass(frozen=True)
class Lecture(Run):
    board: Tiling
    part: Part
    index: int
    """The screen's place in its part, which the address calls `step`."""
    pick: int | None = None
    taps: Taps = Taps()  # noqa: RUF009 (a named tuple cannot change)

    TABS: ClassVar = {"notes": N_("Notes")}
    PASSING: ClassVar = ("step", "pick", "taps")
    CARRIED: ClassVar = ("k", "row", "col", "order")

    @classmethod
    def parse(cls, query: Query) -> Self:
        settings = Settings.parse(query, tuple(cls.TABS), listings.LANGUAGES)
        k, side = query.number("k", 3, 3, 3), USUAL_BOARD.side
        special = parse_special(query, side, side) or USUAL_BOARD.special
        board = Tiling(k, *special, query.choice("order", ORDERS, "rows"), 0)
        part = _BY_NAME[query.choice("part", _BY_NAME, PARTS[0].name)]
        state = cls(settings, board, part, query.number("step", 0, length(part) - 1, 0))
        if "pick" in query and state.screen.choices:
            return replace(state, pick=query.number("pick", 0, len(state.screen.choices) - 1))
        if "taps" in query:
            return replace(state, taps=Taps.parse(query.text("taps"), state.free))
        return state

    def own_fields(self) -> dict[str, object]:
        board = self.board
        return {
            "part": self.part.name,
            "step": self.index,
            "row": board.row,
            "col": board.col,
            "order": board.order,
            "pick": self.pick,
            "taps": self.taps.written() or None,
        }

    def file_fields(self) -> dict[str, object]:
        """The address of the lecture's files. It names the page's language."""
        board = self.board
        chosen = {"row": board.row, "col": board.col, "order": board.order}
        return chosen | {"code": self.settings.code, "lang": language.get()}

    @property
    def step(self) -> int:
        """The player counts steps through the whole lecture."""
        return sum(map(length, PARTS[: self.number - 1])) + self.index

    @property
    def total(self) -> int:
        return sum(map(length, PARTS)) - 1

    @property
    def number(self) -> int:
        """The number of the part, from 1."""
        return PARTS.index(self.part) + 1

    def at(self, step: int) -> Self:
        part, index = [(part, index) for part in PARTS for index in range(length(part))][step]
        return type(self)(self.settings, self.board, part, index)

    @property
    def example(self) -> Example:
        return Example(self.board, self.settings.code)

    @property
    def screen(self) -> Screen:
        """The screen, in the language that is now in use."""
        return next(islice(self.part.screens(self.example), self.index, None))

    def story(self) -> Story:
        return Story(plain(self.screen.title))

    def stops(self) -> list[Stop]:
        before, after = PARTS[: self.number - 1], PARTS[self.number :]
        here = Stop(self.part, 100 * (self.index + 1) // length(self.part))
        return [*(Stop(part, 100) for part in before), here, *(Stop(part, 0) for part in after)]

    @cached_property
    def free(self) -> frozenset[Square]:
        """The squares on which this screen lets a student lay a tile."""
        screen = self.screen
        if screen.taps not in ("lay", "answer") or not isinstance(screen.figure, BoardFigure):
            return frozenset()
        tiling = screen.figure.tiling
        return frozenset(empty_squares(tiling, tiling.region))

    def after(self, action: Query) -> Self:
        """An action that names only a step is the player's, and counts through every part."""
        if action.texts().keys() == {"step"}:
            return self.at(action.number("step", 0, self.total))
        if "part" in action:
            part = _BY_NAME[action.choice("part", _BY_NAME)]
            return type(self)(self.settings, self.board, part, 0)
        return super().after(action)

    def act(self, action: Query) -> Self:
        if "at" not in action:
            return super().act(action)
        square, tapping = action.square("at", self.board.side), self.screen.taps
        if tapping == "special":
            return replace(self, board=replace(self.board, row=square.row, col=square.col))
        # An answer is one tile, so a tap after it begins another try.
        taps = Taps() if tapping == "answer" and self.taps.tiles else self.taps
        return replace(self, taps=taps.after(square, self.free))

    def question(self) -> Question | None:
        screen = self.screen
        if screen.taps == "answer" and isinstance(screen.figure, BoardFigure):
            asked = asking.next_tile(screen.figure.tiling, self.settings)
            if asked and not screen.figure.tiling.step:
                # The class has not met the recursion yet, so it needs the task and not the order.
                asked = asked._replace(order="", prompt=_paragraphs(screen))
            scene, mistake = screen.figure.scene(), partial(first_correction, screen.figure.tiling)
            return asked and asked._replace(board=scene, mistake=mistake, planned=True)
        choices = None if screen.revealed else self.choices(screen)
        if choices and isinstance(screen.figure, BoardFigure):
            return choices._replace(board=screen.figure.scene())
        return choices

    def choices(self, screen: Screen) -> ChoiceQuestion | None:
        """The multiple-choice question that this state's screen asks or answers."""
        if not screen.choices:
            return None
        board = self.board
        lines = screen.code.lines() if screen.code else []
        return ChoiceQuestion(
            identity=f"lesson {self.part.name} {self.index} {board.row} {board.col}",
            title=plain(screen.title),
            prompt=screen.title,
            detail=_paragraphs(screen),
            options=tuple(Option(choice.text, choice.explanation) for choice in screen.choices),
            answer=[choice.right for choice in screen.choices].index(True),
            listing="\n".join(line.text for line in lines),
            planned=True,
        )


def _paragraphs(screen: Screen) -> str:
    return sentences(*(block for block in screen.body if isinstance(block, str)))
