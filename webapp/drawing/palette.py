"""The colours and proportions of a board, shared by the page, SVG and Pillow.

A colour is an index into COLOURS. Lengths are measured in squares.
"""

from typing import NamedTuple

INK, PAPER, EDGE, QUIET = "#18212f", "#ffffff", "#a9b3c4", "#556074"
BAD, GOOD, ACCENT = "#bb2a1e", "#11694a", "#2458d3"


class Colour(NamedTuple):
    fill: str
    text: str


# The first eight differ in lightness as well as hue, so that they can be told apart by a
# colour-blind student and on a washed-out projector.
COLOURS = (
    Colour("#e4eaf3", INK),  # An empty square.
    Colour("#80bcf8", "#0b2a4f"),  # The tiles of 2 × 2 sub-boards, and so on upwards.
    Colour("#25b58a", "#032e21"),
    Colour("#ffcb48", "#4a3200"),
    Colour("#9974ee", "#190a3d"),
    Colour("#882683", "#fff5fe"),
    Colour("#d92d20", "#fffafa"),  # A wrong square.
    Colour(INK, PAPER),  # The special square.
    Colour("#bcc8dc", INK),  # A shaded square.
    Colour("#3f97f2", "#04172f"),  # The five colours of tiles again, deeper, for the newest.
    Colour("#0aa175", "#011a12"),
    Colour("#fbb000", "#3d2900"),
    Colour("#7a4be0", "#faf7ff"),
    Colour("#6b1467", "#fff5fe"),
    Colour("#b4ead6", INK),  # A square that is allowed to be the special one.
)
BLANK, WRONG, SPECIAL, SHADED, ALLOWED = 0, 6, 7, 8, 14
STROKES = (INK, "#1c66b8", "#0d7253", "#8a5d00", "#6a3fd0", "#882683", BAD, INK)
DARK_STROKES = ("#edf1f7", "#9ccbfa", "#4fd2a9", "#ffcb48", "#bba2f7", "#eb9be6", "#ff9488", PAPER)
"""The first eight colours as words or lines, on a light ground and on a dark one."""

INSET, RADIUS = 0.045, 0.14
"""The space that a square leaves around itself, and the radius of its corners."""
FILLET = 0.2
"""The radius of the inner corner of a tile."""
CARD_MARGIN = 0.06
"""The space between a card's squares and its outline."""
STRIP_GAP = 0.36
"""The gap between a strip and the rest of a rectangle."""
BAND_WIDTH, BAND_OVERLAP = 0.54, 0.12
"""The band that joins a tile across a gap: its width, and how far it reaches into each square."""
STAR = [
    (0.5, 0.2),
    (0.582, 0.407),
    (0.804, 0.421),
    (0.633, 0.563),
    (0.688, 0.779),
    (0.5, 0.66),
    (0.312, 0.779),
    (0.367, 0.563),
    (0.196, 0.421),
    (0.418, 0.407),
]


def level_colour(level: int) -> int:
    """The smallest tiles have their own colour. Larger levels cycle through the other four."""
    return 1 if level == 1 else 2 + (level - 2) % 4


def tile_colour(scheme: str, level: int, missing: int, chequer: int) -> int:
    """A tile's colour. `chequer` is 0 or 1, and alternates over the 2 × 2 sub-boards."""
    if scheme == "rotation":
        return 1 + missing
    if scheme == "three":
        return 1 + chequer if level == 1 else 3
    return level_colour(level)


def fresh(colour: int) -> int:
    """The deeper shade that a tile has at the step that lays it."""
    return colour + 8


def number_size(digits: int) -> float:
    """The font size at which a number this long fits on a square."""
    return min(0.42, 1.3 / digits)


def card_gap(size: int) -> float:
    """The gap between the four cards of a divided board of this size."""
    return 0.26 + size / 36


def shrink(length: int, parts: int) -> float:
    """The scale of the parts of a board that is divided into four, or two, along this length."""
    return 1 - (card_gap(length) if parts == 4 else STRIP_GAP) / length


def thin_line(side: int) -> float:
    """The width of a card's outline, on a board of this many squares a side."""
    return 0.01 + side / 750


def strong_line(side: int) -> float:
    """The width of the outline of the current call's card."""
    return 0.032 + side / 300
