"""A student's board as a scene."""

import numpy as np

from solver import Rect, Square, Tile
from solver.board import QUADRANTS
from solver.judging.verdict import Verdict
from webapp.drawing.palette import SPECIAL, WRONG, tile_colour
from webapp.drawing.scenes.model import Scene, look, tile_joins


def checked_scene(verdict: Verdict, fault: int = WRONG) -> Scene:
    """The valid tiles, coloured by rotation, and the wrong squares in the colour `fault`."""
    looks = np.zeros(verdict.corners.shape, np.uint8)
    for missing in QUADRANTS:
        rows, cols = np.nonzero(verdict.corners == missing)
        tile = Tile.with_corner(Square(0, 0), missing)
        colour = tile_colour("rotation", 0, missing, 0)
        for quadrant in set(QUADRANTS) - {missing}:
            down, right = tile.square(quadrant)
            looks[rows + down, cols + right] = look(colour, tile_joins(missing, quadrant))
    if verdict.special:
        looks[verdict.special] = look(SPECIAL)
    looks[verdict.at_fault] = look(fault)
    return Scene(Rect(0, 0, len(looks), len(looks[0])), looks, special=verdict.special)
