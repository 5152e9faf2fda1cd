"""A scene as SVG: one shape a tile, styled by attributes alone so that any reader takes it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from markupsafe import Markup, escape

from solver import Square, Tile
from webapp.drawing import old_palette as palette
from webapp.drawing.marks import (
    DASH,
    DASH_PERIOD,
    Block,
    Box,
    Cut,
    Frame,
    Label,
    Mark,
    Ring,
    Ruling,
    Shade,
    Shape,
    still,
)
from webapp.drawing.markup import Grid as Grid
from webapp.drawing.old_palette import COLOURS, GAP, INK, LINE, PAPER, RADIUS, STROKES, Colour
from webapp.drawing.scene import Look, Scene
from webapp.drawing.vector import inline as inline
from webapp.drawing.vector import tile_path as tile_path

_MONO = {palette.NEWEST: Colour("#777777", "#000000", PAPER)}
_MONO_TILE = Colour("#eeeeee", "#000000", "#000000")
_PRINTED_NUMBER = 0.56
_TEXT_SCALE = 100
"""Text is set large and scaled down, since readers round or raise tiny font sizes."""


def svg(scene: Scene, cell: int, extent: Box | None = None, mono: bool = False) -> str:
    """`cell` and `extent` are as for a Pillow picture; `mono` is for black-and-white print."""
    board = Box(0, 0, scene.width, scene.height)
    left, top, right, bottom = extent = extent or board
    width, height = right - left, bottom - top
    specials = np.argwhere(scene.looks == Look(palette.SPECIAL).byte).tolist()
    shapes, numbers = _tiles(scene, mono)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(width * cell)}"'
        f' height="{round(height * cell)}" viewBox="{left:g} {top:g} {width:g} {height:g}"'
        ' font-family="sans-serif" font-weight="bold">',
        f'<rect {_placed(extent)} fill="{PAPER}"/>',
        mark(Ruling(board)),
        *shapes,
        *_veils(scene),
        *(mark(Block(Square(*square), palette.SPECIAL)) for square in specials),
        f'<g transform="scale({1 / _TEXT_SCALE})" text-anchor="middle"'
        f' font-size="{_number_size(scene, mono):.0f}">',
        *numbers,
        "</g>",
        *map(mark, still(scene.marks)),
        "</svg>\n",
    ]
    return "\n".join(parts)


def drawn(marks: Iterable[Mark]) -> Markup:
    """For a page, where the shapes' classes let its theme overrule their attributes."""
    return Markup("".join(map(mark, marks)))


def ruling(height: int, width: int) -> Markup:
    return drawn([Ruling(Box(0, 0, width, height))])


@lru_cache(maxsize=8192)
def mark(one: Mark) -> str:
    match one:
        case Frame(box, colour, width, role):
            return (
                f'<rect class="frame c{colour} {role}" {_placed(box)} rx="{width:g}" fill="none"'
                f' stroke="{STROKES[colour]}" stroke-width="{width:g}"/>'
            )
        case Cut(start, end, colour, width, role):
            return (
                f'<path class="cut c{colour} {role}"'
                f' d="M{start.x:g} {start.y:g}L{end.x:g} {end.y:g}"'
                f' stroke="{STROKES[colour]}" stroke-width="{width:g}"'
                f' stroke-dasharray="{DASH * width:g} {(DASH_PERIOD - DASH) * width:g}"/>'
            )
        case Ring((x, y), under, radius, width, role):
            return (
                f'<circle class="ring c{under} {role}" cx="{x:g}" cy="{y:g}" r="{radius:g}"'
                f' fill="none" stroke="{one.ink}" stroke-width="{width:g}"/>'
            )
        case Shade(box, colour, opacity, role):
            return (
                f'<rect class="shade c{colour} {role}" {_placed(box)}'
                f' fill="{COLOURS[colour].fill}" fill-opacity="{opacity:g}"/>'
            )
        case Ruling((left, top, right, bottom), width):
            lines = [f"M{left:g} {top + y:g}H{right:g}" for y in range(round(bottom - top) + 1)]
            lines += [f"M{left + x:g} {top:g}V{bottom:g}" for x in range(round(right - left) + 1)]
            return (
                f'<path class="ruling" d="{"".join(lines)}" stroke="{palette.GRID_LINE}"'
                f' stroke-width="{width:g}"/>'
            )
        case Shape(tile, colour, role):
            return tile_shape(tile, COLOURS[colour], f"shape c{colour} {role}")
        case Block((row, col), colour):
            fill, line, _text = COLOURS[colour]
            shape = special_square() if colour == palette.SPECIAL else _square(fill, line)
            return f'<g class="block c{colour}" transform="translate({col} {row})">{shape}</g>'
        case Label((x, y), text, size, under, role):
            return (
                f'<text class="label c{under} {role}" fill="{COLOURS[under].text}"'
                f' transform="translate({x:g} {y + 0.35 * size:g}) scale({size / _TEXT_SCALE:g})"'
                f' font-size="{_TEXT_SCALE}" text-anchor="middle">{escape(text)}</text>'
            )


def veil_paths(scene: Scene) -> list[str]:
    """For each rectangle of the focus, a path around all that lies outside it."""
    height, width = scene.height, scene.width
    paths = []
    for rect in scene.focus:
        top, bottom = (max(0, min(row, height)) for row in (rect.top, rect.bottom))
        left, right = (max(0, min(col, width)) for col in (rect.left, rect.right))
        paths.append(f"M0 0H{width}V{height}H0zM{left} {top}V{bottom}H{right}V{top}z")
    return paths


def _placed(box: Box) -> str:
    width, height = box.right - box.left, box.bottom - box.top
    return f'x="{box.left:g}" y="{box.top:g}" width="{width:g}" height="{height:g}"'


def _square(fill: str, line: str = "none") -> str:
    return (
        f'<rect x="{GAP}" y="{GAP}" width="{1 - 2 * GAP}" height="{1 - 2 * GAP}" rx="{RADIUS}"'
        f' fill="{fill}" stroke="{line}" stroke-width="{LINE}"/>'
    )


def special_square(fill: str = INK, star: str = PAPER) -> str:
    points = " ".join(f"{x},{y}" for x, y in palette.STAR)
    return f'{_square(fill)}<polygon points="{points}" fill="{star}"/>'


def tile_shape(tile: Tile, colour: Colour, css: str = "tile") -> str:
    return (
        f'<path class="{css}" d="{palette.tile_path(tile)}" fill="{colour.fill}"'
        f' stroke="{colour.line}" stroke-width="{LINE}"/>'
    )


def _veils(scene: Scene) -> Iterator[str]:
    """Outside the last rectangle of the focus, and between that and the first."""
    paths = veil_paths(scene)
    for veil, path in ((2, paths[-1:]), (1, paths if len(paths) > 1 else [])):
        if path:
            colour, opacity = palette.VEILS[veil][:7], int(palette.VEILS[veil][7:], 16) / 255
            yield (
                f'<path d="{"".join(path)}" fill="{colour}" fill-opacity="{opacity:.2f}"'
                ' fill-rule="evenodd"/>'
            )


def _number_size(scene: Scene, mono: bool) -> float:
    """In print the squares are a few millimetres wide, so a short number fills its square."""
    fills = mono and scene.digits == 2
    return _TEXT_SCALE * (_PRINTED_NUMBER if fills else palette.number_size(scene.digits))


def _tiles(scene: Scene, mono: bool) -> tuple[list[str], list[str]]:
    """Their shapes, and their numbers."""
    shapes, labels, veils = [], [], scene.veils()
    size = _number_size(scene, mono)
    for row, col in zip(*scene.corners(), strict=True):
        look = Look.of(int(scene.looks[row, col]))
        colour = _MONO.get(look.colour, _MONO_TILE) if mono else COLOURS[look.colour]
        shapes.append(tile_shape(Tile.with_corner(Square(row, col), look.missing), colour))
        if scene.numbers is not None:
            x, y = (col + 0.5) * _TEXT_SCALE, (row + 0.5) * _TEXT_SCALE + 0.35 * size
            number, ink = scene.numbers[row, col], INK if veils[row, col] else colour.text
            labels.append(f'<text x="{x:.0f}" y="{y:.0f}" fill="{ink}">{number}</text>')
    return shapes, labels
