"""Rows of pieces, each with the move that made it, as text or as a PNG."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.pieces.rules import BLACK, EMPTY, WHITE
from webapp.drawing.raster import encode_png
from webapp.inputs.puzzle import move_names

_ZOOM = 4
_INK, _FAINT, _PAPER = 30, 200, 255


def ladder_text(rows: list[str]) -> bytes:
    """Only the rows, as online judges print them, so that the file can be checked."""
    return "".join(f"{row}\n" for row in rows).encode()


def ladder_png(rows: list[str]) -> bytes:
    cell = 40 if len(rows[0]) <= 42 else 18
    sprites = {piece: np.asarray(_piece(piece, cell)) for piece in (WHITE, BLACK, EMPTY)}
    font = ImageFont.load_default(0.6 * cell)
    left, right = 2 * cell, (len(rows[0]) + 3) * cell
    picture = Image.new("L", (right + 7 * cell, (len(rows) + 1) * cell), _PAPER)
    pen = ImageDraw.Draw(picture)
    for step, (row, move) in enumerate(zip(rows, move_names(rows), strict=True)):
        y = (step + 1) * cell
        strip = Image.fromarray(np.hstack([sprites[piece] for piece in row]))
        picture.paste(strip, (left, y - cell // 2))
        pen.text((left - cell // 3, y), str(step), _INK, font, "rm")
        if move:
            # Pillow's own font has no arrow.
            source, target = move.split(" → ")
            x, barb = right + 3.4 * cell, cell / 7
            pen.text((x - cell, y), source, _INK, font, "rm")
            pen.line([(x - 0.8 * cell, y), (x - barb, y)], _INK, cell // 16)
            pen.polygon([(x, y), (x - 2 * barb, y - barb), (x - 2 * barb, y + barb)], _INK)
            pen.text((x + cell / 5, y), target, _INK, font, "lm")
    return encode_png(picture)


def _piece(piece: str, cell: int) -> Image.Image:
    size = _ZOOM * cell
    image = Image.new("L", (size, size), _PAPER)
    pen, centre = ImageDraw.Draw(image), (size / 2, size / 2)
    if piece == EMPTY:
        pen.circle(centre, 0.08 * size, _FAINT)
    else:
        pen.circle(centre, 0.42 * size, _INK if piece == BLACK else _PAPER, _INK, size // 18)
    return image.reduce(_ZOOM)
