"""Shapes as SVG, styled by attributes alone so that any program can show the file."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import NDArray

from solver import Tile
from solver.board import QUADRANTS
from webapp.drawing import palette
from webapp.drawing.layout import Box
from webapp.drawing.palette import COLOURS, INK, INSET, PAPER, RADIUS
from webapp.drawing.scenes.model import (
    DOWN,
    JOINS,
    LEFT,
    RIGHT,
    UP,
    Looks,
    Scene,
    solid_corners,
    tile_joins,
)
from webapp.drawing.shapes import Pen, Plate, Polygon, Shape, Sheet, Squares, Text, tile_shape
from webapp.drawing.sheets import sheet_of

Paints = Mapping[str, str]
"""Colours to write in place of the palette's."""

_THEMED = {
    INK: "var(--ink)",
    PAPER: "var(--paper)",
    palette.EDGE: "var(--edge)",
    palette.QUIET: "var(--quiet)",
    palette.BAD: "var(--bad)",
    palette.GOOD: "var(--good)",
    palette.ACCENT: "var(--accent)",
    COLOURS[palette.BLANK].fill: "var(--blank)",
    COLOURS[palette.SHADED].fill: "var(--shaded)",
    COLOURS[palette.ALLOWED].fill: "var(--allowed)",
}
_TILES = [COLOURS[colour] for colour in range(1, palette.WRONG)]
_NEWEST_TILES = [COLOURS[palette.fresh(colour)] for colour in range(1, palette.WRONG)]
_MONO = (
    {COLOURS[palette.BLANK].fill: PAPER, palette.EDGE: INK}
    | {colour.fill: "#d8d8d8" for colour in _TILES}
    | {colour.fill: "#9c9c9c" for colour in _NEWEST_TILES}
    | {colour.text: "#000000" for colour in _TILES + _NEWEST_TILES}
)
_PRINTED_NUMBER = 0.56
_TEXT_SCALE = 100
"""Text is set large and scaled down, because viewers round tiny font sizes up."""
_FONT = 'font-family="Inter, Segoe UI, Helvetica, Arial, sans-serif" font-weight="bold"'


def svg_file(picture: Scene | Sheet, cell: int, mono: bool = False) -> str:
    """An SVG in which each square is `cell` pixels wide. `mono` prints in black and white."""
    extent, shapes = sheet_of(picture) if isinstance(picture, Scene) else picture
    size = f'width="{round(extent.width * cell)}" height="{round(extent.height * cell)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_view_box(extent)} {_FONT}>',
        *_elements([Plate(extent, 0, Pen(PAPER)), *shapes], _MONO if mono else {}),
        "</svg>\n",
    ]
    return "\n".join(lines)


def inline(picture: Scene | Sheet) -> Markup:
    """An <svg> for a page. It fills its parent's width, and follows the page's theme."""
    extent, shapes = sheet_of(picture) if isinstance(picture, Scene) else picture
    return Markup(
        f'<svg class="drawn" {_view_box(extent)} aria-hidden="true">{themed(shapes)}</svg>'
    )


def themed(shapes: Iterable[Shape]) -> Markup:
    """The shapes as SVG elements whose colours follow the page's theme."""
    return Markup("".join(_elements(shapes, _THEMED)))


def tile_path(tile: Tile) -> str:
    """The outline of a tile, on a board whose squares have a side of 1."""
    start, curves = _tile_curves(tile.missing)
    return f"M{tile.left + start.real:g} {tile.top + start.imag:g}{curves}"


def _view_box(box: Box) -> str:
    return f'viewBox="{_n(box.left)} {_n(box.top)} {_n(box.width)} {_n(box.height)}"'


def _n(value: float) -> str:
    return f"{round(value, 3):g}"


def _xy(point: complex) -> str:
    return f"{_n(point.real)} {_n(point.imag)}"


def _elements(shapes: Iterable[Shape], paints: Paints) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Squares():
                yield from _squares(shape, paints)
            case Plate(box, radius, pen):
                yield (
                    f'<rect x="{_n(box.left)}" y="{_n(box.top)}" width="{_n(box.width)}"'
                    f' height="{_n(box.height)}" rx="{_n(radius)}" {_paint(pen, paints)}/>'
                )
            case Polygon():
                start, curves = _curves(shape)
                yield f'<path d="M{_xy(start)}{curves}" {_paint(shape.pen, paints)}/>'
            case Text((x, y), text, size, colour, anchor):
                yield (
                    f'<text transform="translate({_n(x)} {_n(y + 0.36 * size)})'
                    f' scale({size / _TEXT_SCALE:.4g})" font-size="{_TEXT_SCALE}"'
                    f' text-anchor="{anchor}" fill="{paints.get(colour, colour)}">'
                    f"{escape(text)}</text>"
                )


def _paint(pen: Pen, paints: Paints) -> str:
    colour = paints.get(pen.colour, pen.colour)
    if not pen.width:
        return f'fill="{colour}"' + (f' fill-opacity="{pen.opacity}"' if pen.opacity < 1 else "")
    dashes = f' stroke-dasharray="{" ".join(map(_n, pen.dashes))}"' if pen.dashed else ""
    return f'fill="none" stroke="{colour}" stroke-width="{_n(pen.width)}"{dashes}'


def _curves(polygon: Polygon) -> tuple[complex, str]:
    """Where a polygon's path starts, and the relative commands that follow."""
    corners = list(polygon.corners())
    first = here = corners[-1][-1]
    commands = ""
    for start, corner, end in corners:
        commands += f"l{_xy(start - here)}q{_xy(corner - start)} {_xy(end - start)}"
        here = end
    return first, commands + "z"


@cache
def _tile_curves(missing: int) -> tuple[complex, str]:
    return _curves(tile_shape(Tile(0, 0, missing), Pen(INK)))


def _squares(squares: Squares, paints: Paints) -> Iterator[str]:
    """One path for each whole tile, and one for all the other squares of each colour."""
    (height, width), box = squares.looks.shape, squares.box
    scale = f"{box.width / width:.5g} {box.height / height:.5g}"
    yield f'<g transform="translate({_n(box.left)} {_n(box.top)}) scale({scale})">'
    loose = np.ones((height, width), np.bool_)
    if paints is _MONO or not squares.ruled:
        yield _ground(height, width, paints)
        loose = squares.looks > 0
    edge = ' stroke="#000000" stroke-width="0.03"' if paints is _MONO else ""
    for missing in QUADRANTS:
        for row, col, colour in _take_tiles(squares.looks, loose, missing):
            fill, path = COLOURS[colour].fill, tile_path(Tile(row, col, missing))
            yield f'<path class="tile" d="{path}" fill="{paints.get(fill, fill)}"{edge}/>'
    paths: dict[int, list[str]] = {}
    for (row, col), look in zip(
        np.argwhere(loose).tolist(), squares.looks[loose].tolist(), strict=True
    ):
        paths.setdefault(look >> 4, []).append(f"M{col} {row}{_core(look & JOINS)}")
    for row, col in np.argwhere(solid_corners(squares.looks)).tolist():
        paths[squares.looks[row, col] >> 4].append(f"M{col}.5 {row}.5h1v1h-1z")
    for colour, cores in paths.items():
        fill = paints.get(COLOURS[colour].fill, COLOURS[colour].fill)
        yield (
            f'<path d="{"".join(cores)}" fill="{fill}" stroke="{fill}"'
            f' stroke-width="{2 * RADIUS}" stroke-linejoin="round"/>'
        )
    if squares.texts:
        yield from _numbers(squares, paints)
    yield "</g>"


def _numbers(squares: Squares, paints: Paints) -> Iterator[str]:
    # In print the squares are a few millimetres wide, so a short number fills its square.
    fills = paints is _MONO and all(len(text) <= 2 for *_at, text in squares.texts)
    size = round(_TEXT_SCALE * (_PRINTED_NUMBER if fills else squares.text_size))
    colours = (squares.looks >> 4).tolist()
    yield f'<g transform="scale({1 / _TEXT_SCALE})" font-size="{size}" text-anchor="middle">'
    middle, baseline = _TEXT_SCALE // 2, round(_TEXT_SCALE / 2 + 0.36 * size)
    for row, col, text in squares.texts:
        x, y = col * _TEXT_SCALE + middle, row * _TEXT_SCALE + baseline
        ink, words = COLOURS[colours[row][col]].text, text if text.isdigit() else escape(text)
        yield f'<text x="{x}" y="{y}" fill="{paints.get(ink, ink)}">{words}</text>'
    yield "</g>"


def _ground(height: int, width: int, paints: Paints) -> str:
    """The empty squares: grid lines for paper, and otherwise one flat area."""
    if paints is not _MONO:
        plate = Plate(Box(0, 0, width, height).grown(-INSET), RADIUS, Pen(COLOURS[0].fill))
        return next(_elements([plate], paints))
    lines = [f"M0 {row}h{width}" for row in range(1, height)]
    lines += [f"M{col} 0v{height}" for col in range(1, width)]
    return f'<path d="{"".join(lines)}" stroke="#aaaaaa" stroke-width="0.025"/>'


def _take_tiles(looks: Looks, loose: NDArray[np.bool_], missing: int) -> list[list[int]]:
    """The top, left and colour of each whole tile in one rotation. Clears them from `loose`."""
    (height, width), parts = looks.shape, []
    whole = np.ones((height - 1, width - 1), np.bool_)
    for quadrant in set(QUADRANTS) - {missing}:
        down, right = divmod(quadrant, 2)
        parts.append(part := np.s_[down : height - 1 + down, right : width - 1 + right])
        whole &= looks[part] & JOINS == tile_joins(missing, quadrant)
    for part in parts:
        loose[part] &= ~whole
    return list(np.column_stack([*np.nonzero(whole), looks[parts[0]][whole] >> 4]).tolist())


@cache
def _core(joins: int) -> str:
    """The path of a square's middle, out to its joined sides. A wide stroke adds the rest."""
    near = INSET + RADIUS
    up, right, down, left = (0 if joins & side else near for side in (UP, RIGHT, DOWN, LEFT))
    boxes = {Box(left, near, 1 - right, 1 - near), Box(near, up, 1 - near, 1 - down)}
    path, here = "", 0j
    for box in sorted(boxes):
        corner = complex(box.left, box.top)
        path += f"m{_xy(corner - here)}h{_n(box.width)}v{_n(box.height)}h{_n(-box.width)}z"
        here = corner
    return path.replace("0.", ".")
