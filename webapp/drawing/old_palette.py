"""The colours and the outline of a tile, for the page, the pictures and SVG alike."""

from functools import cache
from typing import NamedTuple

from solver import Tile

INK, PAPER, GRID_LINE = "#1b2230", "#ffffff", "#d9d8d2"
GAP, RADIUS, LINE = 0.045, 0.14, 0.03
"""In squares: the space around a tile, the radius of its corners and the width of its outline."""


class Colour(NamedTuple):
    fill: str
    line: str
    text: str


# Each is about ten steps of CIE lightness from the next, so hue is never the only difference.
COLOURS = (
    Colour(PAPER, GRID_LINE, INK),
    Colour("#c3e4fb", "#5d93b8", INK),
    Colour("#4cb894", "#20755a", INK),
    Colour("#f7bd45", "#a5700c", INK),
    Colour("#ad76ad", "#744271", INK),
    Colour("#2c6db0", "#174674", PAPER),
    Colour("#972905", "#611a03", PAPER),
    Colour(INK, INK, PAPER),
)
STROKES = (INK, "#1f72a8", "#1a7355", "#8f5f00", "#7d3f7a", "#174674", "#972905", INK)
DARK_STROKES = ("#eef0f3", "#a9d8fb", "#5fd0a8", "#f7bd45", "#d9a3d9", "#6ea6e8", "#ff9a73", PAPER)
"""Each colour as a frame or as words, on the light theme's ground and on the dark one's."""
VEILS = ("#f7f6f100", "#f7f6f152", "#f7f6f1a3")
"""Over what is at work, over what lies around it, and over the rest."""
BLANK, NEWEST, SPECIAL = 0, 6, 7
STAR = [
    (0.5, 0.2),
    (0.575, 0.417),
    (0.804, 0.421),
    (0.622, 0.56),
    (0.688, 0.779),
    (0.5, 0.648),
    (0.312, 0.779),
    (0.378, 0.56),
    (0.196, 0.421),
    (0.425, 0.417),
]


def level_colour(level: int) -> int:
    """The smallest tiles have a colour to themselves. The others never touch, and take turns."""
    return 1 if level == 1 else 2 + (level - 2) % 4


def tile_colour(scheme: str, level: int, missing: int, chequer: int) -> int:
    """`chequer` is 0 or 1, as the 2 × 2 blocks of the board alternate."""
    if scheme == "rotation":
        return 1 + missing
    if scheme == "three":
        return 1 + chequer if level == 1 else 5
    return level_colour(level)


def number_size(digits: int) -> float:
    """The font size, in squares, at which a number this long fits on one."""
    return min(0.42, 1.3 / digits)


@cache
def _outline(missing: int, arm: int) -> tuple[float, float, str]:
    """An L's rounded outline: where it starts in its 2 × 2 block, then relative SVG commands."""
    side, near = 2 * arm, GAP + LINE / 2
    middle, far = arm + near, side - near
    turns = [(middle, near), (far, near), (far, far), (near, far), (near, middle), (middle, middle)]
    down, right = divmod(missing, 2)
    points = [complex(side - x if right else x, side - y if down else y) for x, y in turns]
    start = here = (points[-1] + points[0]) / 2
    commands = ""
    for index, point in enumerate(points):
        radius = GAP if index == len(points) - 1 else RADIUS
        before, after = (
            point + (other - point) / abs(other - point) * radius
            for other in (points[index - 1], points[(index + 1) % len(points)])
        )
        commands += f"l{_xy(before - here)}q{_xy(point - before)} {_xy(after - before)}"
        here = after
    return start.real, start.imag, commands + "z"


def _xy(point: complex) -> str:
    return f"{round(point.real, 3):g} {round(point.imag, 3):g}"


def tile_path(tile: Tile, arm: int = 1) -> str:
    """With an `arm` of more than one square, the outline of a big L."""
    x, y, commands = _outline(tile.missing, arm)
    return f"M{tile.left + x:g} {tile.top + y:g}{commands}"
