"""The programs that pages show: numbered, highlighted, and with some of their lines marked.

A listing is a template under templates/listings. A line that ends in `@name` can be marked by
that name, and the lines from `@show` to `@hide` are the part that is shown at first.
"""

from collections.abc import Container
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from flask import render_template
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from solver import Tiling
from solver.board import QUADRANTS
from solver.calls import VISITS
from solver.textbook.program import TEXTBOOK, Kind, TextbookLine, Variant
from solver.textbook.source import call_of, statement
from webapp.inputs.settings import CODE_LANGUAGES
from webapp.text.language import _, listed

LANGUAGES = CODE_LANGUAGES | {"java": "Java"}
"""The languages of the textbook's program."""
MAX_RUNNABLE_K = 10
"""The C listing's array is this large."""
_LONGEST_LIST = 12


class CodeLine(NamedTuple):
    number: int
    text: str
    html: Markup
    name: str
    """The name by which the line is marked: its `@name`, or else its number."""
    essential: bool
    """Whether the line is shown when the whole program is not."""


class Listing(NamedTuple):
    source: str
    lines: tuple[CodeLine, ...]

    def shown(self, whole: int) -> list[CodeLine]:
        return [line for line in self.lines if whole or line.essential]


class Mark(NamedTuple):
    """How one line of a listing stands out."""

    note: str = ""
    current: bool = False
    wrong: bool = False
    fix: str | None = None
    """The text that the line should have, to show under it."""


@cache
def listing(program: str, code: str, variant: str) -> Listing:
    return _annotated(render_template(f"listings/{program}.{code}.jinja", variant=variant), code)


@cache
def textbook(code: str, order: str = "rows", base: int = 0) -> Listing:
    return textbook_with(TEXTBOOK, code, order, base)


def starter(code: str, base: int = 0) -> str:
    """The whole program, with the body of the recursive function left for a student to write."""
    task = "Write this: cover the sub-board at (tr, tc), except for its special square (dr, dc)."
    return textbook_with(TEXTBOOK, code, "rows", base, task).source


def textbook_with(
    program: Variant, code: str, order: str, base: int = 0, task: str = ""
) -> Listing:
    """The listing of the textbook's program, or of a version of it that has a bug."""
    queued = order == "levels"

    def line(kind: Kind, quadrant: int | None = None) -> str:
        text = statement(program, TextbookLine(kind, quadrant), code)
        is_queued = queued and kind in ("inside", "outside")
        return f"enqueue{text[text.index('(') :]}" if is_queued else text

    counter = [] if program.shares_counter else [0]
    text = render_template(
        f"listings/textbook.{code}.jinja",
        line=line,
        blocks={quadrant: program.blocks[quadrant] for quadrant in VISITS[order]},
        first_call=call_of([base, base, "row", "col", "n", *counter], code),
        shared=program.shares_counter,
        queued=queued,
        base=base,
        task=task,
    )
    return _annotated(text, code)


def highlighted(source: str, code: str, essential: Container[int] | None = None) -> Listing:
    """Any program's listing. `essential` has the numbers of the lines to show at first."""
    texts = source.removesuffix("\n").split("\n")
    lexer = get_lexer_by_name(code, stripnl=False)
    marked_up = highlight(source, lexer, HtmlFormatter(nowrap=True)).split("\n")
    lines = (
        CodeLine(number, text, Markup(html), str(number), essential is None or number in essential)
        for number, (text, html) in enumerate(zip(texts, marked_up, strict=False), 1)
    )
    return Listing(source, tuple(lines))


def _annotated(text: str, code: str) -> Listing:
    """The listing of a template's text, whose `@` notes name the lines."""
    source, notes, showing = "", [], False
    for line in text.splitlines():
        content, _at, name = line.partition("@")
        if name in ("show", "hide"):
            showing = name == "show"
        else:
            source += f"{content.rstrip()}\n"
            notes.append((name, showing))
    lines = (
        line._replace(name=name or line.name, essential=essential)
        for line, (name, essential) in zip(highlighted(source, code).lines, notes, strict=True)
    )
    return Listing(source, tuple(lines))


def board_input(tiling: Tiling, base: int) -> str:
    """What to type for the program to tile this board, if it can."""
    if tiling.k > MAX_RUNNABLE_K:
        return ""
    return f"{tiling.k} {tiling.row + base} {tiling.col + base}"


def board_marks(tiling: Tiling) -> dict[str, Mark]:
    """The lines that lay the newest tile, and those where the calls above it wait."""
    if not tiling.step:
        return {} if tiling.k else {"base": Mark(_("returns at once"), current=True)}
    if tiling.finished:
        return {"number": Mark(_("laid the last tile"), current=True)}
    unwritten = tiling.calls[-1].tile.missing
    marks = {f"write{quadrant}": Mark() for quadrant in QUADRANTS if quadrant != unwritten}
    marks["number"] = Mark(_("lays tile {n:,}", n=tiling.step), current=True)
    if tiling.calls[-1].size == 2:
        marks["base"] = Mark(_("four 1 × 1 calls return at once"))
    return marks | _waiting(tiling)


def _waiting(tiling: Tiling) -> dict[str, Mark]:
    sizes: dict[str, list[str]] = {}
    for call, below in pairwise(tiling.calls if tiling.depth_first else []):
        quadrant = call.region.quadrant_of(below.board.covered)
        line = TextbookLine("inside" if quadrant == call.tile.missing else "outside", quadrant)
        sizes.setdefault(line.name, []).append(str(call.size))
    return {
        name: Mark(_("waiting: size {sizes}", sizes=listed(waiting)))
        if len(listed(waiting)) <= _LONGEST_LIST
        else Mark(_("calls waiting here: {n}", n=len(waiting)))
        for name, waiting in sizes.items()
    }
