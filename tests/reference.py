"""Plain, slow answers to compare the product with. Nothing here imports it."""

from collections import defaultdict, deque

LEVEL_COLOURS = {2: 1, 4: 2, 8: 3, 16: 4, 32: 5, 64: 2, 128: 3, 256: 4}
"""By the side of a sub-board, as indexes into the palette."""
WRONG, SPECIAL, SHADED, ALLOWED = 6, 7, 8, 14
FRESH = 8
"""What the newest tile adds to its colour."""


def recursive_run(k, row, col, order="rows"):
    """The finished grid, and for each tile the textbook arguments of the calls above it."""
    grid = [[0] * 2**k for _ in range(2**k)]
    grid[row][col] = -1
    stacks = []
    todo = deque([[(0, 0, row, col, 2**k)]])
    while todo:
        stack = todo.popleft()
        tr, tc, dr, dc, size = stack[-1]
        if size == 1:
            continue
        stacks.append(stack)
        s = size // 2
        children = []
        for a, b in [(0, 0), (0, 1), (1, 0), (1, 1)]:
            down, right = (b, a) if order == "columns" else (a, b)
            top, left = tr + down * s, tc + right * s
            r, c = dr, dc
            if not (top <= dr < top + s and left <= dc < left + s):
                r, c = tr + s - 1 + down, tc + s - 1 + right
                grid[r][c] = len(stacks)
            children.append([*stack, (top, left, r, c, s)])
        if order == "levels":
            todo.extend(children)
        else:
            todo.extendleft(reversed(children))
    return grid, stacks


def recursive_grid(k, row, col, order="rows", step=None):
    grid, _ = recursive_run(k, row, col, order)
    return [[0 if step is not None and n > step else n for n in line] for line in grid]


def is_l(squares):
    rows, cols = ({square[axis] for square in squares} for axis in (0, 1))
    return len(set(squares)) == 3 and max(rows) - min(rows) == 1 == max(cols) - min(cols)


def tiles_of(grid):
    """The squares of each positive number, as a set of sets."""
    found = defaultdict(set)
    for row, line in enumerate(grid):
        for col, number in enumerate(line):
            if number > 0:
                found[number].add((row, col))
    return {frozenset(squares) for squares in found.values()}


def is_legal_move(before, after):
    """One move of the pieces, by the rule that the width of the gap implies."""
    width = before.count("-")
    gap, source = before.find("-" * width), after.find("-" * width)
    lifted = before[source : source + width]
    changed = {i for i, (a, b) in enumerate(zip(before, after, strict=True)) if a != b}
    reaches = abs(gap - source) > 2 if width == 2 else abs(gap - source) <= 2
    return (
        reaches
        and "-" not in lifted
        and after[gap : gap + width] == lifted
        and changed == {*range(gap, gap + width), *range(source, source + width)}
    )
