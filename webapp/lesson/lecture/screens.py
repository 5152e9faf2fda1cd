"""What the lecture's script is written in: screens, their words and their questions.

A screen only describes what it shows. The page, the offline file and the deck each draw it in their
own way. All words are prose as `webapp.text.maths` reads it.
"""

from collections.abc import Callable, Iterator
from string import ascii_uppercase
from textwrap import dedent
from typing import NamedTuple
from urllib.parse import urlencode

from solver import Tiling
from webapp.drawing.palette import level_colour
from webapp.inputs.settings import Settings
from webapp.lesson import listings
from webapp.lesson.lecture.diagrams import Tree
from webapp.lesson.lecture.figures import BoardFigure, Figure
from webapp.lesson.stack import CallStack, StackEntry, call_stack, sub_board_scene, sub_board_title
from webapp.text.language import _


class Example(NamedTuple):
    """What a teacher or a class has chosen to give the lecture on."""

    board: Tiling
    """The 8 × 8 board, with no tile laid."""
    code: str
    """The programming language."""

    def query(self) -> str:
        """Opens another page on the same board."""
        board = self.board
        return f"k={board.k}&row={board.row}&col={board.col}&order={board.order}"


class Formulas(NamedTuple):
    """Formulas on lines of their own, aligned at their first equals signs."""

    lines: tuple[str, ...]

    def sides(self) -> list[tuple[str, str]]:
        halves = (line.partition("=") for line in self.lines)
        return [(left.strip(), sign + right) for left, sign, right in halves]


class Code(NamedTuple):
    """The lines of the textbook's program from the one named `first` to the one named `last`."""

    language: str
    first: str
    last: str
    marked: str = ""
    hidden: str = ""
    """The name of a line that a question leaves out."""

    def lines(self) -> list[listings.CodeLine]:
        """The lines with their closing brace, and without the indent that they share."""
        program = listings.textbook(self.language).lines
        names = [line.name for line in program]
        start, end = names.index(self.first), names.index(self.last) + 1
        if program[end].text.strip() == "}":
            end += 1
        texts = [
            line.text.replace(line.text.strip(), "?") if line.name == self.hidden else line.text
            for line in program[start:end]
        ]
        shown = listings.highlighted(dedent("\n".join(texts)), self.language).lines
        return [line._replace(name=name) for line, name in zip(shown, names[start:], strict=False)]

    def marks(self) -> dict[str, listings.Mark]:
        return {self.marked or self.hidden: listings.Mark(current=True)}


class Calls(NamedTuple):
    """The call stack as the newest tile is laid."""

    tiling: Tiling
    depth: int | None = None
    """How many calls to show, if not all. One more than there are adds the first 1 × 1 call."""

    def stack(self) -> CallStack:
        entries, caption = call_stack(self.tiling, Settings())
        if self.depth and self.depth > len(entries):
            board = self.tiling.calls[-1].board.split(0)
            title = sub_board_title(board.region, self.tiling.side)
            scene = sub_board_scene(board, level_colour(1), None)
            waiting = (entry._replace(current=False) for entry in entries)
            entries = [*waiting, StackEntry(title, scene, note=_("returns at once"), current=True)]
        # The arguments are left out, because the lecture explains them later.
        shown = [entry._replace(code="") for entry in entries[: self.depth]]
        return CallStack(shown, caption or _("Call stack"))


class Numbered(NamedTuple):
    """A numbered list."""

    items: tuple[str, ...]


class ScreenTable(NamedTuple):
    """The first row holds the headings."""

    rows: tuple[tuple[str, ...], ...]


class OnwardLink(NamedTuple):
    """A link to another page of Tromino."""

    label: str
    page: str
    """Its path, without the first slash."""
    query: str = ""

    def address(self, settings: Settings) -> str:
        """Relative to the lesson's own address, and with the user's settings."""
        queries = self.query, urlencode(settings.lasting())
        return f"{self.page}?{'&'.join(filter(None, queries))}".removesuffix("?")

    def in_words(self) -> str:
        """For a file, which has no server to link to."""
        return _("{label} (`/{page}` in Tromino)", label=self.label, page=self.page)


Block = str | Numbered | Formulas | Calls | ScreenTable | OnwardLink
"""One thing below a screen's title. A string is a paragraph."""


class Choice(NamedTuple):
    text: str
    explanation: str
    right: bool = False


class Screen(NamedTuple):
    title: str
    figure: Figure | None
    body: tuple[Block, ...]
    note: str
    """What the lecturer says. A student who is alone reads it as the text of the page."""
    code: Code | None = None
    choices: tuple[Choice, ...] = ()
    revealed: bool = False
    """Whether the right choice is shown."""
    taps: str = ""
    """What a tap on the board does: `special` moves the special square, `lay` lays any tile, and
    `answer` lays the tile that the screen asks for, which is the board's next one."""

    def lettered(self) -> list[tuple[str, Choice]]:
        return list(zip(ascii_uppercase, self.choices, strict=False))

    @property
    def notes(self) -> list[str]:
        """The note, and with an answer, what is wrong with each of the other choices."""
        wrong = [
            f"{letter}. {choice.explanation}"
            for letter, choice in self.lettered()
            if not choice.right
        ]
        return [self.note, *wrong] if self.revealed else [self.note]

    @property
    def layout(self) -> str:
        """How the width is shared: words-only, small-figure, medium-figure or large-figure."""
        if not self.figure:
            return "words-only"
        if self.code or (isinstance(self.figure, BoardFigure) and self.figure.axes):
            return "small-figure"
        return "medium-figure" if isinstance(self.figure, Tree) else "large-figure"


class Part(NamedTuple):
    name: str
    """Its name in the address."""
    label: str
    """Its name in the bar."""
    title: str
    screens: Callable[[Example], Iterator[Screen]]


def asked(question: Screen, *choices: Choice) -> Iterator[Screen]:
    """A multiple-choice question, and then the screen that answers it."""
    yield question._replace(choices=choices)
    code = question.code and question.code._replace(marked=question.code.hidden, hidden="")
    note = _("Why the others are wrong:")
    yield question._replace(choices=choices, revealed=True, note=note, code=code)
