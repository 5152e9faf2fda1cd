"""Scenes of boards that the recursion did not fill: any tiles, or squares written one by one."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solver import Rect, Square, Tile
from solver.board import QUADRANTS
from solver.calls import SPECIAL
from webapp.drawing import palette
from webapp.drawing.scenes.model import Scene, joined, look, tile_joins


class Written(NamedTuple):
    """What is on a square. Neighbours that are equal in all three are drawn as one shape."""

    number: int
    colour: int
    group: Hashable = None


def tiles_scene(
    height: int,
    width: int,
    special: Square | None,
    tiles: Sequence[Tile] = (),
    colours: Sequence[int] = (),
) -> Scene:
    """Any tiles on any board, numbered in turn. By default, rotation sets the colour."""
    looks, numbers = np.zeros((height, width), np.uint8), np.zeros((height, width), np.int32)
    if special:
        looks[special], numbers[special] = look(palette.SPECIAL), SPECIAL
    colours = colours or [palette.tile_colour("rotation", 0, tile.missing, 0) for tile in tiles]
    for number, (tile, colour) in enumerate(zip(tiles, colours, strict=True), 1):
        for quadrant in QUADRANTS:
            if quadrant != tile.missing:
                square = tile.square(quadrant)
                looks[square] = look(colour, tile_joins(tile.missing, quadrant))
                numbers[square] = number
    digits = len(str(height * width // 3))
    return Scene(Rect(0, 0, height, width), looks, numbers, special, digits)


def written_scene(rect: Rect, special: Square | None, written: Mapping[Square, Written]) -> Scene:
    """Squares that need not form tiles. Each shows its number, even on the special square."""
    size = rect.height, rect.width
    colours, numbers, shapes = (np.zeros(size, kind) for kind in (np.uint8, np.int64, np.int32))
    shape_of = {one: shape for shape, one in enumerate(written.values(), 1)}
    contents = {special: Written(SPECIAL, palette.SPECIAL)} if special else {}
    for square, one in (contents | dict(written)).items():
        if rect.holds(square):
            at = square.row - rect.top, square.col - rect.left
            colours[at], numbers[at], shapes[at] = one.colour, one.number, shape_of.get(one, 0)
    across = (shapes[:, 1:] == shapes[:, :-1]) & (shapes[:, 1:] > 0)
    down = (shapes[1:] == shapes[:-1]) & (shapes[1:] > 0)
    digits = len(str(max(rect.height * rect.width // 3, numbers.max())))
    return Scene(rect, joined(colours, across, down), numbers, special, digits, "square")
