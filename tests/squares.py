"""Reads a board back from its squares, which are not in the order of its rows."""

SQUARES = ".squares [data-tile]"


def grid_of(squares):
    """The tile numbers, row by row, from each square's attributes."""
    tiles = {(int(one["data-row"]), int(one["data-col"])): int(one["data-tile"]) for one in squares}
    rows = {}
    for (row, _col), tile in sorted(tiles.items()):
        rows.setdefault(row, []).append(tile)
    return list(rows.values())
