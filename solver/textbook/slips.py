"""Slips: the small edits that students make to the textbook program by mistake.

A slip's name says where it is and what it does, as in `br-test-row-boundary`. Addresses hold it.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from solver.board import QUADRANTS
from solver.textbook.program import (
    BLOCK_KINDS,
    TEXTBOOK,
    CallLine,
    Comparison,
    Condition,
    IfElse,
    Pair,
    TextbookLine,
    Variant,
    WriteLine,
    centre_of,
    origin_of,
)

_QUADRANTS = ("tl", "tr", "bl", "br")
_AXES = ("row", "col")
_ORIGIN = ("tr", "tc")
_SPECIAL = ("dr", "dc")
_SIGNS = {
    "<": {"boundary": "<=", "reversed": ">", "negated": ">="},
    ">=": {"boundary": ">", "reversed": "<=", "negated": "<", "equal": "=="},
}


class Slip(NamedTuple):
    name: str
    program: Variant

    @property
    def lines(self) -> list[TextbookLine]:
        """The lines that differ from the textbook's."""
        if self.program.base_size != TEXTBOOK.base_size:
            return [TextbookLine("base")]
        if not self.program.shares_counter:
            return [TextbookLine("number")]
        return [
            TextbookLine(kind, quadrant)
            for quadrant, block in enumerate(self.program.blocks)
            for kind in BLOCK_KINDS
            if getattr(block, kind) != getattr(TEXTBOOK.blocks[quadrant], kind)
        ]

    @property
    def of_counter(self) -> bool:
        """Whether it writes on the right squares, and only the numbers are wrong."""
        return self.values != {"t"} or not self.program.shares_counter

    @property
    def moves_a_line(self) -> bool:
        """Whether it moves a write to after its call. Such a bug also changes that write."""
        return any(block.write and block.write.after_call for block in self.program.blocks)

    @property
    def values(self) -> set[str]:
        """The expressions whose values it writes on the board."""
        return {block.write.value for block in self.program.blocks if block.write}


def _with(pair: Pair, axis: int, expression: str) -> Pair:
    return (expression, pair[1]) if axis == 0 else (pair[0], expression)


def _without_offset(expression: str, offsets: tuple[str, ...]) -> str:
    for offset in offsets:
        expression = expression.replace(f"{offset} + s", "s")
    return expression


def _wrong_coordinates(expression: str, axis: int) -> Iterator[tuple[str, str]]:
    """The ways to get one row or column wrong."""
    offset, special = _ORIGIN[axis], _SPECIAL[axis]
    if " + s" in expression:
        middle = expression.removesuffix(" - 1")
        before = middle != expression
        yield "less", f"{middle} - 2" if before else f"{middle} - 1"
        yield "more", middle if before else f"{middle} + 1"
        yield "half", expression.replace(" + s", "")
        yield "no-offset", _without_offset(expression, _ORIGIN)
        yield "from-special", expression.replace(offset, special)
    else:
        yield "half", f"{expression} + s"
    if expression != special:
        yield "special", special
    else:
        yield "origin", offset
    yield "other-axis", _on_other_axis(expression)


def _on_other_axis(expression: str) -> str:
    """The expression with tr and tc swapped, and dr and dc."""
    return expression.translate(str.maketrans("rc", "cr"))


def _wrong_pairs(pair: Pair) -> Iterator[tuple[str, Pair]]:
    yield "swapped", (pair[1], pair[0])
    if pair != _SPECIAL:
        yield "special", _SPECIAL
    for axis, axis_name in enumerate(_AXES):
        for name, expression in _wrong_coordinates(pair[axis], axis):
            yield f"{axis_name}-{name}", _with(pair, axis, expression)


def _other_corners(quadrant: int) -> Iterator[tuple[str, Pair]]:
    """The squares that students mistake for the quadrant's square at the centre."""
    centre = centre_of(quadrant)
    down, right = divmod(quadrant, 2)
    outer = ("tr + size - 1" if down else "tr", "tc + size - 1" if right else "tc")
    yield "opposite", centre_of(3 - quadrant)
    yield "outer-row", (outer[0], centre[1])
    yield "outer-col", (centre[0], outer[1])
    yield "outer-corner", outer


def _tests(test: Condition) -> Iterator[tuple[str, Condition]]:
    def comparisons(right: Comparison) -> Iterator[tuple[str, Comparison]]:
        for name, sign in _SIGNS[right.sign].items():
            yield name, right._replace(sign=sign)
        yield "half", right._replace(bound=right.bound.removesuffix(" + s"))
        yield "no-offset", right._replace(bound="s")
        yield "less", right._replace(bound=f"{right.bound} - 1")
        yield "other-axis", right._replace(bound=_on_other_axis(right.bound))
        yield "other-variable", right._replace(variable=_on_other_axis(right.variable))

    yield from ((f"row-{name}", test._replace(row=row)) for name, row in comparisons(test.row))
    yield from ((f"col-{name}", test._replace(col=col)) for name, col in comparisons(test.col))
    yield "or", test._replace(joint="or")


def _writes(quadrant: int) -> Iterator[tuple[str, WriteLine | None]]:
    centre = centre_of(quadrant)
    for name, square in chain(_wrong_pairs(centre), _other_corners(quadrant)):
        if not name.endswith("-special"):
            yield name, WriteLine(square)
    for name, value in (("counter", "tile"), ("next", "tile + 1")):
        yield name, WriteLine(centre, value)
        yield f"{name}-after", WriteLine(centre, value, after_call=True)
    yield "missing", None


def _origins(quadrant: int) -> Iterator[tuple[str, Pair]]:
    """The wrong values that students pass for tr and tc."""
    row, col = origin = origin_of(quadrant)
    yield from _wrong_pairs(origin)
    yield "opposite", origin_of(3 - quadrant)
    if quadrant:
        yield "from-special", (row.replace("tr", "dr"), col.replace("tc", "dc"))


def _special_squares(quadrant: int, special: Pair) -> Iterator[tuple[str, Pair]]:
    """The wrong values that students pass for dr and dc."""
    yield from _wrong_pairs(special)
    if origin_of(quadrant) != centre_of(quadrant):
        yield "origin", origin_of(quadrant)
    if special == _SPECIAL:
        yield "centre", centre_of(quadrant)
    else:
        yield "opposite", centre_of(3 - quadrant)


def _calls(quadrant: int, call: CallLine) -> Iterator[tuple[str, CallLine | None]]:
    origin, special = call
    for name, pair in _origins(quadrant):
        yield f"origin-{name}", CallLine(pair, special)
    for name, pair in _special_squares(quadrant, special):
        yield f"square-{name}", CallLine(origin, pair)
    yield "swapped", CallLine(origin[::-1], special[::-1])
    yield "missing", None


def _blocks(quadrant: int) -> Iterator[tuple[str, IfElse]]:
    block = TEXTBOOK.blocks[quadrant]
    assert block.inside and block.outside
    for name, test in _tests(block.test):
        yield f"test-{name}", block._replace(test=test)
    for name, call in _calls(quadrant, block.inside):
        yield f"if-{name}", block._replace(inside=call)
    for name, write in _writes(quadrant):
        yield f"write-{name}", block._replace(write=write)
    for name, call in _calls(quadrant, block.outside):
        yield f"else-{name}", block._replace(outside=call)
    # One mistaken idea often shows in two lines: the square that is marked is also passed on,
    # and the two calls are copies of each other.
    wrong_pairs = _wrong_pairs(centre_of(quadrant))
    neighbours = (pair for pair in wrong_pairs if pair[0].endswith(("less", "more")))
    for name, square in chain(neighbours, _other_corners(quadrant)):
        call = CallLine(block.outside.origin, square)
        yield f"square-{name}", block._replace(write=WriteLine(square), outside=call)
    for name, origin in _origins(quadrant):
        if name.endswith(("half", "swapped", "opposite", "special")):
            inside, outside = CallLine(origin, _SPECIAL), CallLine(origin, block.outside.special)
            yield f"calls-origin-{name}", block._replace(inside=inside, outside=outside)
    inside, outside = (CallLine(c.origin, c.special[::-1]) for c in (block.inside, block.outside))
    yield "calls-square-swapped", block._replace(inside=inside, outside=outside)
    for name, slipped in _midpoints((block,)):
        if not name.endswith(("row-tests", "col-tests")):
            yield name, slipped[0]
    yield "calls-missing", block._replace(inside=None, outside=None)
    yield "missing", block._replace(inside=None, write=None, outside=None)


def _midpoint_slipped(block: IfElse, offsets: tuple[str, ...], everywhere: bool) -> IfElse:
    def pair(right: Pair) -> Pair:
        return _without_offset(right[0], offsets), _without_offset(right[1], offsets)

    (row, joint, col), inside, write, outside = block
    bounds = pair((row.bound, col.bound))
    test = Condition(row._replace(bound=bounds[0]), joint, col._replace(bound=bounds[1]))
    if not everywhere:
        return block._replace(test=test)
    assert inside and write and outside
    inside, outside = CallLine(*map(pair, inside)), CallLine(*map(pair, outside))
    return IfElse(test, inside, WriteLine(pair(write.square)), outside)


def _midpoints(blocks: tuple[IfElse, ...]) -> Iterator[tuple[str, tuple[IfElse, ...]]]:
    for axes, offsets in (("", _ORIGIN), ("-row", ("tr",)), ("-col", ("tc",))):
        for where, everywhere in (("", True), ("-tests", False)):
            slipped = [_midpoint_slipped(block, offsets, everywhere) for block in blocks]
            yield f"midpoint{axes}{where}", tuple(slipped)


def _with_sign(block: IfElse, right: str, wrong: str) -> IfElse:
    row, joint, col = block.test
    row, col = (one._replace(sign=wrong) if one.sign == right else one for one in (row, col))
    return block._replace(test=Condition(row, joint, col))


def _programs() -> Iterator[tuple[str, Variant]]:
    yield "base-2", TEXTBOOK._replace(base_size=2)
    for name, after_call in (("counter-late", False), ("counter-after", True)):
        late = [
            block._replace(write=WriteLine(centre_of(quadrant), "tile", after_call))
            for quadrant, block in enumerate(TEXTBOOK.blocks)
        ]
        yield name, Variant(tuple(late))
    yield "counter-by-value", TEXTBOOK._replace(shares_counter=False)
    yield from ((name, Variant(blocks)) for name, blocks in _midpoints(TEXTBOOK.blocks))
    for name, sign in (("boundaries-before", "<"), ("boundaries-after", ">=")):
        wrong = _SIGNS[sign]["boundary"]
        yield name, Variant(tuple(_with_sign(block, sign, wrong) for block in TEXTBOOK.blocks))
    for quadrant in QUADRANTS:
        for name, block in _blocks(quadrant):
            yield f"{_QUADRANTS[quadrant]}-{name}", TEXTBOOK.with_block(quadrant, block)


SLIPS = {name: Slip(name, program) for name, program in _programs()}
