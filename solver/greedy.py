"""Laying tiles with no plan, to show that it fails."""

from solver.board import Square, Tile

_PREFERRED = (2, 0, 1, 3)
"""The order in which the four rotations are tried, each named by its missing quadrant."""


def lay_greedily(side: int, special: Square) -> tuple[list[Tile], Square | None]:
    """Cover the first free square, in reading order, with the first tile that fits, and repeat.

    Returns the tiles, and the square that no tile could cover, if there was one.
    """
    free = {Square(row, col) for row in range(side) for col in range(side)} - {special}
    tiles: list[Tile] = []
    while free:
        first = min(free)
        starting = (Tile(first.row, first.col - (missing == 0), missing) for missing in _PREFERRED)
        tile = next((tile for tile in starting if free.issuperset(tile.squares)), None)
        if tile is None:
            return tiles, first
        tiles.append(tile)
        free.difference_update(tile.squares)
    return tiles, None
