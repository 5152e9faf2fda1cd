"""The program in each language, with any slip; the lines marked at a step; and its variables."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from solver import Rect
from solver.textbook.program import TEXTBOOK, Line, Program
from solver.textbook.slips import Slip
from solver.textbook.source import statement
from solver.textbook.trace import Frame
from webapp.drawing.palette import level_colour
from webapp.inputs.settings import CODE_LANGUAGES
from webapp.lesson.listings import Listing, textbook_with

LANGUAGES = CODE_LANGUAGES | {"java": "Java"}
_MOST_CORRECTIONS = 3


class ShownLine(NamedTuple):
    html: Markup
    name: str
    css: str
    correction: str = ""
    """What the line is in the right program."""


@lru_cache(maxsize=256)
def listing(program: Program, code: str, order: str) -> Listing:
    return textbook_with(program, code, order)


def shown_lines(
    shown: Listing, code: str, whole: bool, frames: list[Frame], slip: Slip | None
) -> list[ShownLine]:
    """Each open call marks its line in its own colour. With none open, a slip's line is in view."""
    slipped = {line.name: line for line in slip.lines} if slip else {}
    css = {frame.line.name: f"marked c{colour_of(frame)}" for frame in frames}
    if frames:
        css[frames[-1].line.name] = "marked current"
    else:
        css[next(iter(slipped), Line("start").name)] = "current idle"

    corrected = list(slipped) if len(slipped) <= _MOST_CORRECTIONS else list(slipped)[:1]

    def one(html: Markup, name: str) -> ShownLine:
        if name not in slipped:
            return ShownLine(html, name, css.get(name, ""))
        right = statement(TEXTBOOK, slipped[name], code)
        is_told = name in corrected and slip and slip.program.shares_counter
        return ShownLine(html, name, f"{css.get(name, '')} slipped", right if is_told else "")

    return [one(line.html, line.name) for line in shown.shown(whole)]


def colour_of(frame: Frame) -> int:
    """That of its tile. A 1 × 1 call has none."""
    size = frame.region.size
    return level_colour(size.bit_length() - 1) if size > 1 else 0


class Variables(NamedTuple):
    """One open call's row of the stack. A variable that is not yet set is None."""

    values: tuple[int | None, ...]
    colour: int
    rect: Rect
    current: bool


class Stack(NamedTuple):
    names: tuple[str, ...]
    calls: list[Variables]
    depth: int
    """The most calls that can be open."""
    counter: int | None
    """The counter that all calls share, if they do."""


def stack(frames: list[Frame], program: Program, k: int) -> Stack:
    shared = program.shares_counter
    calls = [
        Variables(
            (*frame.arguments, frame.t, frame.s, *(() if shared else (frame.tile,))),
            colour_of(frame),
            frame.region.rect,
            frame is frames[-1],
        )
        for frame in frames
    ]
    names = ("tr", "tc", "dr", "dc", "size", "t", "s", *(() if shared else ("tile",)))
    return Stack(names, calls, k + 1, frames[-1].tile if frames and shared else None)
