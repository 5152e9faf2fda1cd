"""The figures of the proofs: a board whose quadrants can be pulled apart, and big Ls."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from solver import Region, Square, SubBoard, Tile
from solver.big_ls import BigL, nested
from solver.board import QUADRANTS
from webapp.drawing.marks import (
    CURRENT,
    LANDING,
    Block,
    Box,
    Frame,
    Label,
    Mark,
    Point,
    Ring,
    Ruling,
    Shade,
    Shape,
    cross,
    line_width,
)
from webapp.drawing.old_palette import BLANK, SPECIAL, level_colour, tile_path

Marks = tuple[Mark, ...]


class Problem(NamedTuple):
    """A board as it is drawn: on its own, with one square taken."""

    side: int
    taken: Square
    taken_colour: int = SPECIAL
    """That of the tile which took the square, unless it is the star."""

    @property
    def board(self) -> SubBoard:
        return SubBoard(Region(0, 0, self.side), self.taken)

    @property
    def colour(self) -> int:
        return colour_of(self.side)

    def quadrant(self, quadrant: int) -> "Problem":
        (top, left, side), (row, col) = self.board.split(quadrant)
        colour = self.taken_colour if quadrant == self.board.tile.missing else self.colour
        return Problem(side, Square(row - top, col - left), colour)


class Outline(NamedTuple):
    """A big L."""

    path: str
    colour: int
    role: str = ""


class Figure(NamedTuple):
    side: int
    quadrants: tuple[Marks, ...]
    """Each moves with its quadrant."""
    over: Marks = ()
    apart: bool = False
    outlines: tuple[Outline, ...] = ()
    borders: tuple[str, ...] = ()
    """Paths around the big Ls that a step is about."""

    def plus(self, *marks: Mark) -> "Figure":
        return self._replace(over=(*self.over, *marks))

    def in_each(self, marks: Sequence[Marks]) -> "Figure":
        pairs = zip(self.quadrants, marks, strict=True)
        return self._replace(quadrants=tuple((*old, *new) for old, new in pairs))


def colour_of(side: int) -> int:
    """As in Watch: of a board's frame, its cut and the tile at its centre."""
    return level_colour(side.bit_length() - 1)


def whole(problem: Problem, under: Marks = ()) -> Figure:
    frame = _frame(problem.board.region, problem.side)
    return _paper(problem.side).plus(*under, *_taken(problem.taken, problem.taken_colour), frame)


def cut(problem: Problem) -> Figure:
    return whole(problem).plus(*_cross(problem, CURRENT))


def with_tile(problem: Problem) -> Figure:
    tile, colour = problem.board.tile, problem.colour
    laid = Shape(tile, colour), Shape(tile, colour, LANDING)
    rings = [_ring(square, colour, CURRENT) for square in tile.squares if problem.side > 2]
    return whole(problem).plus(*(_cross(problem) if rings else ()), *laid, *rings)


@lru_cache(maxsize=256)
def apart(problem: Problem, covered: tuple[int, ...] = (), under: tuple[Marks, ...] = ()) -> Figure:
    """The four smaller problems. Those in `covered` have their tiles. `under` lies beneath."""

    def marks(quadrant: int) -> Marks:
        board = problem.board.split(quadrant)
        return (
            *(_shapes(board) if quadrant in covered else ()),
            *_taken(board.covered, problem.quadrant(quadrant).taken_colour),
            _frame(board.region, problem.side),
        )

    paper = _paper(problem.side, True)
    return (paper.in_each(under) if under else paper).in_each(
        [marks(quadrant) for quadrant in QUADRANTS]
    )


@lru_cache(maxsize=256)
def finished(problem: Problem) -> Figure:
    """Each quadrant carries its share of the centre tile, which shows until they have met."""
    board = problem.board

    def marks(quadrant: int) -> Marks:
        inner = board.split(quadrant)
        if quadrant == board.tile.missing:
            return *_shapes(inner), *_taken(problem.taken, problem.taken_colour)
        row, col = inner.covered
        share = Shade(Box(col + 0.12, row + 0.12, col + 0.88, row + 0.88), problem.colour, 1)
        return *_shapes(inner), share

    figure = _paper(problem.side).in_each([marks(quadrant) for quadrant in QUADRANTS])
    tile = Shape(board.tile, problem.colour, "joining")
    return figure.plus(tile, _frame(board.region, problem.side))


def base_cases() -> Figure:
    """The four 2 × 2 boards."""

    def marks(quadrant: int) -> Marks:
        region = Region(0, 0, 4).quadrant(quadrant)
        tile = Tile(region.top, region.left, quadrant)
        return Shape(tile, colour_of(2)), Block(tile.square(quadrant), SPECIAL), _frame(region, 4)

    return _paper(4, True).in_each([marks(quadrant) for quadrant in QUADRANTS])


def centre(region: Region) -> Region:
    """The four squares at the centre."""
    return Region(region.top + region.size // 2 - 1, region.left + region.size // 2 - 1, 2)


def allowed(region: Region, colour: int, side: int) -> Marks:
    """Where a claim lets the taken square be."""
    box = Box.of(region.rect)
    return Shade(box, colour, 0.25, "allowed"), Frame(box, colour, line_width(side), "allowed")


def doubt(region: Region, side: int) -> Label:
    middle = Point(region.left + region.size / 2, region.top + region.size / 2)
    return Label(middle, "?", min(1.4, side / 6), BLANK, "doubt")


def nest(problem: Problem, count: int) -> Figure:
    """The first `count` big Ls around the taken square."""
    *older, newest = nested(problem.board)[:count]
    return _with_ls(problem, [*map(_outline, older), _outline(newest, "arriving")])


@lru_cache(maxsize=256)
def quartered(problem: Problem, level: int) -> Figure:
    """One big L as four of half its width. The smaller ones have their tiles already."""
    ls = nested(problem.board)
    quarters = [_outline(quarter, "arriving") for quarter in ls[level - 1].quarters()]
    waiting = [_outline(big, "faint") for big in ls[level:]]
    tiles = _tiles(ls[: level - 1], "faint")
    return _with_ls(problem, [*quarters, *waiting], tiles, [ls[level - 1]])


@lru_cache(maxsize=256)
def tiled(problem: Problem, level: int) -> Figure:
    """The four parts of one big L with their tiles, beside the L of which they are copies."""
    ls = nested(problem.board)
    alike = [ls[level - 2], *ls[level - 1].quarters()]
    waiting = [_outline(big, "faint") for big in ls[level:]]
    return _with_ls(problem, waiting, (*_tiles(ls[: level - 2], "faint"), *_tiles(alike)), alike)


@lru_cache(maxsize=256)
def nest_of_tiles(problem: Problem) -> Figure:
    ls = nested(problem.board)
    return _with_ls(problem, [], _tiles(ls), ls)


def four_ls() -> Figure:
    """An L of four tiles, on its own."""
    return Figure(4, (), _tiles([BigL(Region(0, 0, 4), 1)]))


def locator(side: int, quadrant: int) -> Figure:
    """A board in small, with the quadrant that is open."""
    region = Region(0, 0, 2)
    box, inner = Box.of(region.rect), Box.of(region.quadrant(quadrant).rect)
    colour, half = colour_of(side), colour_of(side // 2)
    marks = Shade(box, BLANK, 1), *cross(box, colour, 0.04), Frame(box, colour, 0.1)
    return Figure(2, (), (*marks, Shade(inner, half, 1), Frame(inner, half, 0.1)))


@lru_cache
def _paper(side: int, pulled_apart: bool = False) -> Figure:
    boxes = [Box.of(Region(0, 0, side).quadrant(quadrant).rect) for quadrant in QUADRANTS]
    ruled = tuple((Shade(box, BLANK, 1), Ruling(box, side / 450)) for box in boxes)
    return Figure(side, ruled, apart=pulled_apart)


def _frame(region: Region, side: int) -> Frame:
    return Frame(Box.of(region.rect), colour_of(region.size), 1.3 * line_width(side))


def _cross(problem: Problem, role: str = "") -> Marks:
    box = Box.of(problem.board.region.rect)
    return cross(box, problem.colour, line_width(problem.side), role)


def _taken(square: Square, colour: int) -> Marks:
    block = Block(square, colour)
    return (block,) if colour == SPECIAL else (block, _ring(square, colour))


def _ring(square: Square, colour: int, role: str = "") -> Ring:
    return Ring(Point.centre_of(square), colour, 0.29, 0.08, role)


def _shapes(board: SubBoard) -> Iterator[Shape]:
    if board.region.size > 1:
        yield Shape(board.tile, colour_of(board.region.size))
        for quadrant in QUADRANTS:
            yield from _shapes(board.split(quadrant))


def _tile_colour(tile: Tile) -> int:
    """That of the sub-board at whose centre it lies: twice the largest power of 2 in its middle."""
    middle = tile.top + 1
    return colour_of(2 * (middle & -middle))


def _outline(big: BigL, role: str = "") -> Outline:
    """A big L has the colour of the tile in its inner corner."""
    top, left, size = big.block
    return Outline(tile_path(Tile(top, left, big.missing), size // 2), _tile_colour(big.tile), role)


def _border(big: BigL) -> str:
    """Along the lines between squares, so that two neighbours share one."""
    (top, left, size), (down, right) = big.block, divmod(big.missing, 2)
    half = size // 2
    turns = (half, 0), (size, 0), (size, size), (0, size), (0, half), (half, half)
    points = (
        f"{left + (size - x if right else x)} {top + (size - y if down else y)}" for x, y in turns
    )
    return f"M{'L'.join(points)}z"


def _tiles(ls: list[BigL], role: str = "") -> Marks:
    return tuple(Shape(tile, _tile_colour(tile), role) for big in ls for tile in big.tiles())


def _with_ls(
    problem: Problem, outlines: list[Outline], tiles: Marks = (), bordered: Sequence[BigL] = ()
) -> Figure:
    return whole(problem, tiles)._replace(
        outlines=tuple(outlines), borders=tuple(map(_border, bordered))
    )
