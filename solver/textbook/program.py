"""The textbook's program as data, from which its source text and its slips are made.

Its expressions read the same in C, Python and Java.

block      the `if`/`else` for one quadrant
inside     a block's call when its test is true: the special square is in that quadrant
outside    its call when the test is false, after the write
arguments  the textbook's tr, tc, dr, dc and size
"""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple, cast

from solver.board import QUADRANTS

Pair = tuple[str, str]
"""Expressions for a row and a column."""
Arguments = tuple[int, int, int, int, int]
BlockEffect = tuple[bool, tuple[int, int] | None, Arguments | None]
"""What a block does: its test's answer, the square that it writes on and the call that it makes."""
Kind = Literal["start", "base", "number", "half", "test", "inside", "write", "outside", "end"]


class TextbookLine(NamedTuple):
    """Names one line of the program. Only the lines of a block have a quadrant."""

    kind: Kind
    quadrant: int | None = None

    @property
    def name(self) -> str:
        return self.kind if self.quadrant is None else f"{self.kind}{self.quadrant}"


BLOCK_KINDS: tuple[Kind, ...] = ("test", "inside", "write", "outside")
_ALL_LINES = (
    *(TextbookLine("base"), TextbookLine("number"), TextbookLine("half")),
    *(TextbookLine(kind, quadrant) for quadrant in QUADRANTS for kind in BLOCK_KINDS),
)
LINES = {line.name: line for line in _ALL_LINES}
"""The lines of the function's body, by name."""


class Comparison(NamedTuple):
    variable: str
    sign: str
    bound: str

    def __str__(self) -> str:
        return " ".join(self)


class Condition(NamedTuple):
    row: Comparison
    joint: str
    col: Comparison

    def __str__(self) -> str:
        return f"{self.row} {self.joint} {self.col}"


class WriteLine(NamedTuple):
    square: Pair
    value: str = "t"
    """`t`, or the counter. `tile + 1` is what `tile` gives in a program that takes `t = tile++`."""
    after_call: bool = False


class CallLine(NamedTuple):
    """A recursive call, by what it passes for tr and tc, and for dr and dc."""

    origin: Pair
    special: Pair


class IfElse(NamedTuple):
    """The block for one quadrant. A line that a bug leaves out is None."""

    test: Condition
    inside: CallLine | None
    write: WriteLine | None
    outside: CallLine | None

    @property
    def otherwise(self) -> tuple[Kind, ...]:
        """The lines after `else`, in their order."""
        late = self.write and self.write.after_call
        return ("outside", "write") if late else ("write", "outside")


class Variant(NamedTuple):
    """The textbook's program, or a version of it that has a bug."""

    blocks: tuple[IfElse, ...]
    base_size: int = 1
    shares_counter: bool = True

    def with_block(self, quadrant: int, block: IfElse) -> "Variant":
        blocks = list(self.blocks)
        blocks[quadrant] = block
        return self._replace(blocks=tuple(blocks))


def origin_of(quadrant: int) -> Pair:
    down, right = divmod(quadrant, 2)
    return ("tr + s" if down else "tr", "tc + s" if right else "tc")


def centre_of(quadrant: int) -> Pair:
    """The quadrant's square at the centre of the sub-board."""
    down, right = divmod(quadrant, 2)
    return ("tr + s" if down else "tr + s - 1", "tc + s" if right else "tc + s - 1")


def _block(quadrant: int) -> IfElse:
    down, right = divmod(quadrant, 2)
    row = Comparison("dr", ">=" if down else "<", "tr + s")
    col = Comparison("dc", ">=" if right else "<", "tc + s")
    origin, centre = origin_of(quadrant), centre_of(quadrant)
    return IfElse(
        Condition(row, "and", col),
        inside=CallLine(origin, ("dr", "dc")),
        write=WriteLine(centre),
        outside=CallLine(origin, centre),
    )


TEXTBOOK = Variant(tuple(_block(quadrant) for quadrant in QUADRANTS))


@cache
def effect_of(block: IfElse) -> Callable[..., BlockEffect]:
    """Compile a block into a function, since the search for a cause runs it thousands of times."""

    def call(recursion: CallLine | None) -> str:
        return f"({', '.join(recursion.origin + recursion.special)}, s)" if recursion else "None"

    square = f"({', '.join(block.write.square)})" if block.write else "None"
    inside, outside = call(block.inside), call(block.outside)
    source = f"(True, None, {inside}) if {block.test} else (False, {square}, {outside})"
    # Every expression here is written in this package. None comes from a user.
    return cast(Callable[..., BlockEffect], eval(f"lambda tr, tc, dr, dc, size, s: {source}", {}))
