"""Big Ls, which give a second proof that every board can be covered, with the same tiles.

A big L is a square block less one of its quadrants. A tile is the smallest.
"""

from typing import NamedTuple

from solver.board import QUADRANTS, Region, SubBoard, Tile


class BigL(NamedTuple):
    block: Region
    missing: int

    @property
    def tile(self) -> Tile:
        """The tile in its inner corner."""
        top, left, size = self.block
        return Tile(top + size // 2 - 1, left + size // 2 - 1, self.missing)

    def quarters(self) -> list["BigL"]:
        """The four Ls of half its size that make it: the inner one, then one a quadrant."""
        top, left, size = self.block
        inner = BigL(Region(top + size // 4, left + size // 4, size // 2), self.missing)
        arms = (quadrant for quadrant in QUADRANTS if quadrant != self.missing)
        return [inner, *(BigL(self.block.quadrant(quadrant), 3 - quadrant) for quadrant in arms)]

    def tiles(self) -> list[Tile]:
        if self.block.size == 2:
            return [self.tile]
        return [tile for quarter in self.quarters() for tile in quarter.tiles()]


def nested(board: SubBoard) -> list[BigL]:
    """The big Ls that fill the board around its covered square, from the smallest up."""
    if board.region.size == 1:
        return []
    missing = board.tile.missing
    return [*nested(board.split(missing)), BigL(board.region, missing)]
