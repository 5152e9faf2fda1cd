"""The scenes of the proofs: a board whose sub-boards can be held apart, and the big Ls."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver import Region, Square, SubBoard, Tile
from solver.big_ls import BigL, nested
from solver.board import QUADRANTS
from solver.rectangles.board import squares_of
from webapp.drawing import palette
from webapp.drawing.scenes import Ghost, Note, Scene, Written, tiles_scene, written_scene


class Problem(NamedTuple):
    """A board as it is drawn: on its own, with one special square."""

    side: int
    special: Square
    special_colour: int = palette.SPECIAL
    """In a sub-board, this may be the colour of the tile that covers the special square."""

    @property
    def board(self) -> SubBoard:
        return SubBoard(Region(0, 0, self.side), self.special)

    @property
    def colour(self) -> int:
        return colour_of(self.side)

    @property
    def quadrants(self) -> list[Region]:
        return [self.board.region.quadrant(quadrant) for quadrant in QUADRANTS]

    def quadrant(self, quadrant: int) -> "Problem":
        (top, left, side), (row, col) = self.board.split(quadrant)
        colour = self.special_colour if quadrant == self.board.tile.missing else self.colour
        return Problem(side, Square(row - top, col - left), colour)


def colour_of(side: int) -> int:
    """The colour of the tile at the centre of a board with this side."""
    return palette.level_colour(side.bit_length() - 1)


def whole(problem: Problem, tiles: Sequence[Tile] = ()) -> Scene:
    scene = tiles_scene(problem.side, problem.side, problem.special, tiles, [*map(_colour, tiles)])
    return replace(scene.painted([problem.special], problem.special_colour), numbering="none")


def divided(problem: Problem) -> Scene:
    """Four sub-boards before the centre tile is laid. Three of them have no special square."""
    lacking = (one for one in problem.quadrants if not one.holds(problem.special))
    scene = replace(whole(problem), divided=frozenset([problem.board.region.rect]))
    return scene.marked(*(Note(one.rect, "?") for one in lacking))


def with_tile(problem: Problem) -> Scene:
    return whole(problem, [problem.board.tile]).with_newest(problem.board.tile)


def apart(problem: Problem, covered: Collection[int] = ()) -> Scene:
    """The four smaller problems. Those in `covered` have their tiles."""
    board = problem.board
    tiles = [tile for quadrant in covered for tile in _tiles(board.split(quadrant))]
    scene = whole(problem, [board.tile, *tiles])
    return replace(scene, divided=frozenset([scene.rect]), stars=frozenset(board.tile.squares))


def finished(problem: Problem) -> Scene:
    return whole(problem, list(_tiles(problem.board)))


def every_size(problem: Problem) -> Scene:
    """The finished board, with each sub-board around the special square held apart in turn."""
    larger = nested(problem.board)[1:]
    return replace(finished(problem), divided=frozenset(big.block.rect for big in larger))


def base_cases() -> Scene:
    """The four 2 × 2 boards."""
    tiles = [Tile(*Region(0, 0, 4).quadrant(quadrant)[:2], quadrant) for quadrant in QUADRANTS]
    specials = frozenset(tile.square(tile.missing) for tile in tiles)
    scene = tiles_scene(4, 4, None, tiles, [colour_of(2)] * 4).painted(specials, palette.SPECIAL)
    return replace(scene, numbering="none", divided=frozenset([scene.rect]), stars=specials)


def centre(region: Region) -> Region:
    """The four squares at the centre."""
    return Region(region.top + region.size // 2 - 1, region.left + region.size // 2 - 1, 2)


def allowing(scene: Scene, regions: Sequence[Region]) -> Scene:
    """Tint the empty squares on which a claim allows the special square to be."""
    squares = (square for region in regions for square in squares_of(region.rect))
    return scene.painted([one for one in squares if not scene.looks[one]], palette.ALLOWED)


def nest(problem: Problem, count: int) -> Scene:
    """The first `count` big Ls around the special square."""
    return _big_ls(problem, nested(problem.board)[:count])


def quartered(problem: Problem, level: int) -> Scene:
    """One big L as four of half its width."""
    ls = nested(problem.board)
    return _big_ls(problem, ls[level - 1].quarters(), grey=[*ls[: level - 1], *ls[level:]])


def tiled(problem: Problem, level: int) -> Scene:
    """The four parts of one big L with their tiles, beside the L of which they are copies."""
    ls = nested(problem.board)
    alike = [ls[level - 2], *ls[level - 1].quarters()]
    tiles = [BigL(Region(top, left, 2), gap) for big in alike for top, left, gap in big.tiles()]
    return _outlined(_big_ls(problem, tiles, grey=[*ls[: level - 2], *ls[level:]]), alike)


def nest_of_tiles(problem: Problem) -> Scene:
    return _outlined(finished(problem), nested(problem.board))


def four_ls() -> Scene:
    """An L of four tiles."""
    tiles = BigL(Region(0, 0, 4), 1).tiles()
    return replace(tiles_scene(4, 4, None, tiles, [*map(_colour, tiles)]), numbering="none")


def locator(side: int, quadrant: int) -> Scene:
    """A board as four blocks, with colour on the one that is open."""
    return tiles_scene(2, 2, None).painted([Square(*divmod(quadrant, 2))], colour_of(side // 2))


def _tiles(board: SubBoard) -> Iterator[Tile]:
    if board.region.size > 1:
        yield board.tile
        for quadrant in QUADRANTS:
            yield from _tiles(board.split(quadrant))


def _colour(tile: Tile) -> int:
    """The colour of a tile, by the size of the sub-board at whose centre it lies."""
    # Half of that size is the largest power of two that divides the row at the centre.
    middle = tile.top + 1
    return colour_of(2 * (middle & -middle))


def _big_ls(problem: Problem, coloured: Sequence[BigL], grey: Sequence[BigL] = ()) -> Scene:
    """Each big L as one shape, in the colour of the tile in its inner corner."""
    colours = dict.fromkeys(grey, palette.SHADED) | {big: _colour(big.tile) for big in coloured}
    written = {
        square: Written(0, colour, big)
        for big, colour in colours.items()
        for tile in big.tiles()
        for square in tile.squares
    }
    return written_scene(problem.board.region.rect, problem.special, written)


def _outlined(scene: Scene, ls: Sequence[BigL]) -> Scene:
    blocks = ((big.block, big.missing) for big in ls)
    return scene.marked(
        *(Ghost(Tile(top, left, gap), "focus", size // 2) for (top, left, size), gap in blocks)
    )
