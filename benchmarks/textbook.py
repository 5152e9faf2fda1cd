"""The plain Python programs that the ratios are measured against."""

from collections import deque
from io import BytesIO

from PIL import Image, ImageDraw

from webapp.drawing.palette import COLOURS, level_colour


def draw_by_rectangles(k: int, row: int, col: int, cell: int) -> bytes:
    picture = Image.new("RGB", (cell << k, cell << k))
    pen = ImageDraw.Draw(picture)

    def cover(top: int, left: int, row: int, col: int, level: int) -> None:
        if not level:
            return
        half, fill = 1 << level - 1, COLOURS[level_colour(level)].fill
        for down, right in ((0, 0), (0, 1), (1, 0), (1, 1)):
            r, c = row, col
            if (row >= top + half, col >= left + half) != (down, right):
                r, c = top + half - 1 + down, left + half - 1 + right
                pen.rectangle((c * cell, r * cell, (c + 1) * cell - 1, (r + 1) * cell - 1), fill)
            cover(top + down * half, left + right * half, r, c, level - 1)

    cover(0, 0, row, col, k)
    saved = BytesIO()
    picture.save(saved, "PNG")
    return saved.getvalue()


def fewest_moves(start: str, goal: str) -> int | None:
    """A one-way breadth-first search over strings, which stops on first reaching the goal."""
    distance, queue = {start: 0}, deque([start])
    while queue:
        row = queue.popleft()
        gap = row.index("--")
        for source in range(len(row) - 1):
            if abs(source - gap) > 2:
                emptied = row[:source] + "--" + row[source + 2 :]
                after = emptied[:gap] + row[source : source + 2] + emptied[gap + 2 :]
                if after not in distance:
                    distance[after] = distance[row] + 1
                    queue.append(after)
                    if after == goal:
                        return distance[after]
    return None
