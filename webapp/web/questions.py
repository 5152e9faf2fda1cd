"""The questions that a page can put to a student or a class: place a tile, or choose an option.

Every question has an `identity`: a text that names its board and its step, and nothing about how
they are shown. A class treats two questions with one identity as the same question, so it must not
depend on the language, the tab, the zoom or the colours.

A question is `planned` if it is a step of a lecture. A live class is then asked it as soon as the
teacher arrives at that step. Any other question waits until the teacher presses Ask.

Prompts, options and explanations are translated already, and are in the notation of
`webapp.text.maths.prose`, so they may hold `$formulas$` and code between backticks.
"""

from collections.abc import Callable
from typing import NamedTuple

from solver import Tile
from webapp.drawing.scenes import Scene
from webapp.lesson.mistakes import Correction

LETTERS = "ABCDEF"
"""The names of a question's options, in order."""


class TileQuestion(NamedTuple):
    """The student answers by placing a tile on the board."""

    identity: str
    title: str
    """A few plain words for the table of results."""
    board: Scene
    """The board to tap. It shows nothing that gives the answer away."""
    answer: Tile
    mistake: Callable[[Tile], Correction | None]
    """Says what is wrong with a tile that fits the board. It returns None for the answer."""
    order: str = ""
    """The order of the calls, if a student must be told it."""
    prompt: str = ""
    """Empty for the usual one, which asks where the next tile goes."""
    planned: bool = False


class Option(NamedTuple):
    text: str
    explanation: str
    """Why this option is right, or which misconception leads to it."""


class ChoiceQuestion(NamedTuple):
    """Multiple choice. A class stores an option's position, so the order must never vary."""

    identity: str
    title: str
    """A few plain words for the table of results."""
    prompt: str
    options: tuple[Option, ...]
    answer: int
    """The position of the right option, from 0."""
    board: Scene | None = None
    listing: str = ""
    """The lines of code that the question is about, as plain text or `Markup`."""
    planned: bool = False
    detail: str = ""
    """What a student needs to know besides the prompt. It is set under it, in smaller type."""

    def lettered(self) -> list[tuple[str, Option]]:
        return list(zip(LETTERS, self.options, strict=False))


Question = TileQuestion | ChoiceQuestion
