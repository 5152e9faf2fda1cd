"""Read a tiling back from pixels."""

from itertools import product


def tiles_in_pixels(pixels, side):
    """Two squares are one tile where a single colour runs unbroken from one into the other."""
    cell = len(pixels) // side
    inset = max(1, cell // 5) if cell > 4 else 0
    groups = {square: frozenset([square]) for square in product(range(side), repeat=2)}
    for row, col in list(groups):
        top, left, middle = row * cell, col * cell, (cell - 1) // 2
        across = slice(cell - inset - 2, cell + inset + 1)
        for neighbour, line in (
            ((row, col + 1), pixels[top + middle, left:][across]),
            ((row + 1, col), pixels[top:, left + middle][across]),
        ):
            if cell > 16:  # Stay clear of the number in the middle of the square.
                line = line[inset // 2 + 2 : -(inset // 2 + 1)]
            if neighbour in groups and (line == line[0]).all():
                joined = groups[row, col] | groups[neighbour]
                groups.update(dict.fromkeys(joined, joined))
    return {group for group in groups.values() if len(group) > 1}
