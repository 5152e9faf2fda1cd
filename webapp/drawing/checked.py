"""A student's board, with its faults marked."""

import numpy as np

from solver import Square, Tile
from solver.board import QUADRANTS
from solver.judging.verdict import Verdict
from webapp.drawing.old_palette import NEWEST, SPECIAL, tile_colour
from webapp.drawing.scene import Look, Scene


def checked_scene(verdict: Verdict) -> Scene:
    """The sound tiles of a student's board by rotation, and its faults in the warning colour."""
    looks = np.zeros(verdict.corners.shape, np.uint8)
    for missing in QUADRANTS:
        rows, cols = np.nonzero(verdict.corners == missing)
        tile = Tile.with_corner(Square(0, 0), missing)
        for quadrant in set(QUADRANTS) - {missing}:
            down, right = tile.square(quadrant)
            look = Look(tile_colour("rotation", 0, missing, 0), missing, quadrant)
            looks[rows + down, cols + right] = look.byte
    if verdict.special:
        looks[verdict.special] = Look(SPECIAL).byte
    looks[verdict.at_fault] = Look(NEWEST, 0, 3).byte
    return Scene(looks)
