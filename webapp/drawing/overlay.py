"""The veil and the marks, over the pixels of a board.

The picture keeps to 256 colours, which makes a PNG quick to write and is all that a GIF has. Every
flat colour is among them, and a smooth edge takes the nearest.
"""

from functools import cache, lru_cache
from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from webapp.drawing import marks, sprites
from webapp.drawing import old_palette as palette
from webapp.drawing.marks import Block, Box, Cut, Frame, Label, Mark, Ring, Ruling, Shade, Shape
from webapp.drawing.old_palette import COLOURS, STROKES
from webapp.drawing.scene import Scene
from webapp.drawing.sprites import FILL, OUTLINE, SHADES, STRETCH, TEXT, Colours, Pixels

_KEPT_SHADES = (2, 4, 6, OUTLINE, 12, FILL, 18, 20, 22, TEXT + 1, TEXT + 2, TEXT + 3)
_KEPT_UNDER_VEIL = (4, OUTLINE, FILL, 18, 20, 22, TEXT + 1, TEXT + 2, TEXT + 3)
_SHADE = 0.35
_GHOST = 0.2


def veiled(pixels: Pixels, scene: Scene, cell: int) -> Pixels:
    """From the sprites' pixels to indexes into `colours()`."""
    board = _veiled(pixels, 2 if scene.focus else 0).copy()
    for veil, rect in reversed(list(enumerate(scene.focus))):
        rows = slice(max(rect.top, 0) * cell, max(rect.bottom, 0) * cell)
        cols = slice(max(rect.left, 0) * cell, max(rect.right, 0) * cell)
        board[rows, cols] = _veiled(pixels[rows, cols], veil)
    return board


def unveiled(pixels: Pixels) -> Pixels:
    return _veiled(pixels, 0)


def marked(board: Pixels, scene: Scene, cell: int, extent: Box | None) -> Pixels:
    """On indexes into `colours()`: in place, or on a new sheet as large as `extent`."""
    pen = _Pen(board, cell, 0, 0)
    if extent:
        left, top, right, bottom = extent
        x, y = round(-left * cell), round(-top * cell)
        sheet = np.zeros((round((bottom - top) * cell), round((right - left) * cell)), np.uint8)
        sheet[y : y + len(board), x : x + len(board[0])] = board
        pen = _Pen(sheet, cell, x, y)
        pen.frame(Box(0, 0, scene.width, scene.height), 0, palette.GRID_LINE)
    for mark in marks.still(scene.marks):
        pen.draw(mark)
    return pen.sheet


@cache
def colours() -> Colours:
    """In RGB, the paper first."""
    paper = sprites.rgba(palette.PAPER)
    found = [*np.linspace(paper, sprites.rgba(palette.INK), 16)]
    for veil in range(len(palette.VEILS)):
        blank, *tiles, _special = sprites.ramps(veil).reshape(-1, SHADES, 4)
        kept = _KEPT_UNDER_VEIL if veil else _KEPT_SHADES
        found += [blank[0], blank[OUTLINE], *(ramp[shade] for ramp in tiles for shade in kept)]
    for colour, stroke in zip(COLOURS[1:], STROKES[1:], strict=True):
        found += [*np.linspace(sprites.rgba(stroke), paper, 4, endpoint=False)]
        found.append(paper + (sprites.rgba(colour.fill) - paper) * _SHADE)
    return np.array(found)[:, :3].round()


def _nearest(wanted: Colours) -> Pixels:
    offered = colours()
    distances = (offered**2).sum(axis=1) - 2 * wanted[..., :3] @ offered.T
    return np.asarray(distances.argmin(axis=-1), np.uint8)


@cache
def _veil_table(veil: int) -> bytes:
    return _nearest(sprites.ramps(veil)).tobytes()


def _veiled(pixels: Pixels, veil: int) -> Pixels:
    translated = pixels.tobytes().translate(_veil_table(veil))
    return np.frombuffer(translated, np.uint8).reshape(pixels.shape)


@lru_cache(maxsize=64)
def _blends(colour: str, opacity: float) -> Pixels:
    """What each pixel becomes, by the amount of ink on it and then by what it was."""
    shares = np.linspace(0, opacity, STRETCH + 1)[:, None, None]
    return _nearest(colours() + (sprites.rgba(colour)[:3] - colours()) * shares)


@lru_cache(maxsize=64)
def _ring(across: int, width: float, middle: int = 0) -> Pixels:
    """The ink of a ring `across` pixels wide, with `middle` more of straight line in each side."""
    zoom = 4 if across <= 512 else 1
    image = Image.new("L", ((across + middle) * zoom,) * 2)
    edge, radius = image.width - 1, across * zoom / 2
    thick = max(1, round(width * zoom))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, edge, edge), radius, None, STRETCH, thick)
    return np.asarray(image.reduce(zoom))


class _Pen:
    """Takes lengths in squares, and draws on a sheet where the board starts at the pixel x, y."""

    def __init__(self, sheet: Pixels, cell: int, x: int, y: int) -> None:
        self.sheet, self.cell, self.x, self.y = sheet, cell, x, y

    def draw(self, mark: Mark) -> None:
        match mark:
            case Frame(box, colour, width):
                self.frame(box, width, STROKES[colour])
            case Cut(start, end, colour, width):
                self._dashes(Box(*min(start, end), *max(start, end)), width, STROKES[colour])
            case Ring((x, y), radius=radius, width=width):
                across = max(2, round((2 * radius + width) * self.cell))
                self._centred(_ring(across, width * self.cell), x, y, mark.ink)
            case Shade(box, colour, opacity):
                left, top, right, bottom = (round(at * self.cell) for at in box)
                size = max(1, right - left), max(1, bottom - top)
                self._patch(left, top, *size, COLOURS[colour].fill, opacity)
            case Ruling((left, top, right, bottom), width):
                for y in range(round(bottom - top) + 1):
                    self._line(Box(left, top + y, right, top + y), width, palette.GRID_LINE)
                for x in range(round(right - left) + 1):
                    self._line(Box(left + x, top, left + x, bottom), width, palette.GRID_LINE)
            case Shape((top, left, missing), colour, role):
                shades = sprites.tile(missing, 0, self.cell)
                self._shape(shades, left, top, colour, ghost=role == "ghost")
            case Block((row, col), colour):
                shades = sprites.special(self.cell)
                starred = colour == palette.SPECIAL
                self._shape(shades if starred else np.minimum(shades, FILL), col, row, colour)
            case Label((x, y), text, size, under) if text:
                ink = sprites.lettering(text, ceil(size * self.cell))
                self._centred(ink, x, y, COLOURS[under].text)

    def frame(self, box: Box, width: float, colour: str) -> None:
        thick = self._pixels(width)
        left, top = (round(at * self.cell - thick / 2) for at in (box.left, box.top))
        right, bottom = (round(at * self.cell + thick / 2) for at in (box.right, box.bottom))
        bend = min(round(1.5 * thick), (right - left) // 2, (bottom - top) // 2)
        for y in (top, bottom - thick):
            self._patch(left + bend, y, right - left - 2 * bend, thick, colour)
        for x in (left, right - thick):
            self._patch(x, top + bend, thick, bottom - top - 2 * bend, colour)
        corner = _ring(2 * bend, thick, 2)[:bend, :bend]
        self._ink(corner, left, top, colour)
        self._ink(corner[:, ::-1], right - bend, top, colour)
        self._ink(corner[::-1], left, bottom - bend, colour)
        self._ink(corner[::-1, ::-1], right - bend, bottom - bend, colour)

    def _pixels(self, width: float) -> int:
        return max(1, round(width * self.cell))

    def _dashes(self, line: Box, width: float, colour: str) -> None:
        x, y, across, down = self._around(line, width)
        thick = self._pixels(width)
        drawn = np.arange(max(across, down)) % (marks.DASH_PERIOD * thick) < marks.DASH * thick
        ink = np.where(drawn, STRETCH, 0).astype(np.uint8)
        along = ink if across >= down else ink[:, None]
        self._ink(np.broadcast_to(along, (down, across)), x, y, colour)

    def _line(self, line: Box, width: float, colour: str) -> None:
        self._patch(*self._around(line, width), colour)

    def _around(self, line: Box, width: float) -> tuple[int, int, int, int]:
        """The left, top, width and height in pixels of a line across or down."""
        left, top, right, bottom = (round(at * self.cell) for at in line)
        thick = self._pixels(width)
        if right - left >= bottom - top:
            return left, top - (thick + 1) // 2, right - left, thick
        return left - (thick + 1) // 2, top, thick, bottom - top

    def _shape(self, shades: Pixels, x: float, y: float, colour: int, ghost: bool = False) -> None:
        """A sprite in any colour: its outline, then its fill, then its text."""
        fill, line, text = COLOURS[colour]
        at = round(x * self.cell), round(y * self.cell)
        outer, inner, star = (shades.clip(n, n + STRETCH) - n for n in (0, OUTLINE, FILL))
        self._ink(outer - inner if ghost else outer, *at, line)
        self._ink(inner, *at, fill, _GHOST if ghost else 1)
        self._ink(star, *at, text)

    def _centred(self, ink: Pixels, x: float, y: float, colour: str) -> None:
        height, width = ink.shape
        self._ink(ink, round(x * self.cell - width / 2), round(y * self.cell - height / 2), colour)

    def _patch(
        self, x: int, y: int, width: int, height: int, colour: str, opacity: float = 1
    ) -> None:
        x, y = x + self.x, y + self.y
        under = self.sheet[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        under[:] = _blends(colour, opacity)[STRETCH].take(under)

    def _ink(self, ink: Pixels, x: int, y: int, colour: str, opacity: float = 1) -> None:
        """Whatever lies off the sheet is left out."""
        x, y = x + self.x, y + self.y
        ink = ink[max(-y, 0) :, max(-x, 0) :]
        under = self.sheet[max(y, 0) :, max(x, 0) :][: ink.shape[0], : ink.shape[1]]
        under[:] = _blends(colour, opacity)[ink[: under.shape[0], : under.shape[1]], under]
