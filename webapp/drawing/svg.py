"""A scene as SVG: one shape a tile, styled by attributes alone so that any reader takes it."""

from collections.abc import Iterable, Iterator

import numpy as np

from solver import Square, Tile
from webapp.drawing import palette
from webapp.drawing.palette import COLOURS, GAP, INK, LINE, PAPER, RADIUS, Colour
from webapp.drawing.scene import Line, Look, Scene

_MONO = {palette.NEWEST: Colour("#777777", "#000000", PAPER)}
_MONO_TILE = Colour("#eeeeee", "#000000", "#000000")
_TEXT_SCALE = 100
"""Text is set large and scaled down, since readers round or raise tiny font sizes."""


def path_of(lines: Iterable[Line]) -> str:
    return "".join(f"M{start.x:g} {start.y:g}L{end.x:g} {end.y:g}" for start, end in lines)


def svg(scene: Scene, cell: int, mono: bool = False) -> str:
    """`cell` sets the size in pixels; `mono` is for black-and-white print."""
    side = scene.side
    grid = "".join(f"M0 {at}H{side}M{at} 0V{side}" for at in range(side + 1))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side * cell}" height="{side * cell}"'
        f' viewBox="0 0 {side} {side}">',
        f'<rect width="{side}" height="{side}" fill="{PAPER}"/>',
        f'<path d="{grid}" stroke="{"#888888" if mono else palette.GRID_LINE}"'
        f' stroke-width="{LINE / 1.5:g}"/>',
        *_tiles(scene, mono),
        *(
            f'<g transform="translate({col} {row})">{special_square()}</g>'
            for row, col in np.argwhere(scene.looks == Look(palette.SPECIAL).byte)
        ),
        *_marks(scene),
        "</svg>\n",
    ]
    return "\n".join(parts)


def special_square(fill: str = INK, star: str = PAPER) -> str:
    points = " ".join(f"{x},{y}" for x, y in palette.STAR)
    return (
        f'<rect x="{GAP}" y="{GAP}" width="{1 - 2 * GAP}" height="{1 - 2 * GAP}" rx="{RADIUS}"'
        f' fill="{fill}"/><polygon points="{points}" fill="{star}"/>'
    )


def tile_shape(tile: Tile, colour: Colour) -> str:
    return (
        f'<path class="tile" d="{palette.tile_path(tile)}" fill="{colour.fill}"'
        f' stroke="{colour.line}" stroke-width="{LINE}"/>'
    )


def _tiles(scene: Scene, mono: bool) -> Iterator[str]:
    labels = []
    size = _TEXT_SCALE * palette.number_size(scene.digits)
    for row, col in zip(*scene.corners(), strict=True):
        look = Look.of(int(scene.looks[row, col]))
        colour = _MONO.get(look.colour, _MONO_TILE) if mono else COLOURS[look.colour]
        yield tile_shape(Tile.with_corner(Square(row, col), look.missing), colour)
        if scene.numbers is not None:
            x, y = (col + 0.5) * _TEXT_SCALE, (row + 0.5) * _TEXT_SCALE + 0.35 * size
            number = scene.numbers[row, col]
            labels.append(f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour.text}">{number}</text>')
    yield (
        f'<g transform="scale({1 / _TEXT_SCALE})" font-family="sans-serif" font-size="{size:.0f}"'
        ' font-weight="bold" text-anchor="middle">'
    )
    yield from labels
    yield "</g>"


def _marks(scene: Scene) -> Iterator[str]:
    marks = scene.marks
    if marks.frame:
        yield (
            f'<path d="{path_of(marks.frame)}" stroke="{INK}" stroke-width="{2 * GAP}"'
            ' stroke-linecap="square"/>'
            f'<path d="{path_of(marks.cross)}" stroke="{INK}" stroke-width="{LINE}"'
            ' stroke-dasharray="0.12 0.12"/>'
        )
    if marks.ring:
        x, y = marks.ring
        under = COLOURS[scene.ring_colour]
        yield (
            f'<circle cx="{x}" cy="{y}" r="0.37" fill="none" stroke="{under.text}"'
            ' stroke-width="0.05"/>'
        )
