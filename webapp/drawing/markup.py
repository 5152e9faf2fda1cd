"""A scene made ready for the `board` macro, which writes it as HTML.

The squares sit in nested parts, one for each sub-board, whether or not it is divided at this
step. So a step changes only classes and text, and the style sheet can move the cards.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from markupsafe import Markup, escape

from solver import Rect, Square
from webapp.drawing import raster, sheets, vector
from webapp.drawing.layout import Band, Layout, quarters
from webapp.drawing.scenes.model import JOINS, MAX_GRID, Scene, solid_corners
from webapp.text.language import _
from webapp.text.words import number

_CLASSES = [f"c{look >> 4} j{look & JOINS}" if look else "" for look in range(256)]

Cell = tuple[int, int, str, int, str, str, int]
"""A square's row, column, classes, tile, text, spoken name and place in Tab order."""


class GridPart(NamedTuple):
    """A sub-board, which holds either smaller parts or squares."""

    css: str
    parts: Sequence["GridPart"]
    cells: Sequence[Cell]
    bands: Sequence[Band]


class Grid:
    """A scene as HTML. `base` is the number of the first row and column."""

    def __init__(self, scene: Scene, base: int = 0) -> None:
        self.scene, self.base, self.layout = scene, base, Layout(scene)

    @property
    def css(self) -> str:
        scene = self.scene
        css = f"scene tall-{scene.height} wide-{scene.width} digits-{min(scene.longest_text, 12)}"
        return css + " sparse" * self.layout.sparse + " fine" * (scene.side > MAX_GRID // 2)

    @property
    def is_picture(self) -> bool:
        return self.scene.side > MAX_GRID

    def picture(self) -> str:
        return raster.screen_picture(self.scene)

    def overlay(self) -> Markup:
        """The marks as SVG. Over a picture, it redraws the special square in the theme's ink."""
        special = sheets.special_square(self.layout) if self.is_picture else ()
        return vector.themed([*special, *sheets.overlay(self.layout)])

    def columns(self) -> list[tuple[str, str]]:
        """Each column's label, and its distance from the left as a percentage."""
        return self._axis(self.layout.column_labels(), self.scene.width)

    def rows(self) -> list[tuple[str, str]]:
        return self._axis(self.layout.row_labels(), self.scene.height)

    def root(self) -> GridPart:
        return self._part(self.scene.rect, "")

    def _axis(self, labels: list[tuple[int, float]], length: int) -> list[tuple[str, str]]:
        return [(number(label + self.base), f"{at / length:.1%}") for label, at in labels]

    def _part(self, rect: Rect, place: str) -> GridPart:
        top, left, height, width = rect
        css = f"w{width} h{height}{place}"
        bands: Sequence[Band] = ()
        if card := self.layout.cards.get(rect):
            css += (" apart" if card.parts else " card") + " focus" * (rect == self.scene.focus)
            bands = card.bands
        if inner := self._inner(rect):
            return GridPart(css, [self._part(part, place) for part, place in inner], (), bands)
        start, first = left - self.scene.rect.left, top - self.scene.rect.top
        rows = self._cells[first : first + height]
        return GridPart(
            f"{css} flat", (), [cell for row in rows for cell in row[start : start + width]], ()
        )

    def _inner(self, rect: Rect) -> list[tuple[Rect, str]]:
        """The parts of a rectangle, each with the classes that say where it goes and shrinks."""
        size, scene = rect.width, self.scene
        if scene.strips:
            if rect not in scene.strips:
                return []
            first, second = scene.strips[rect]
            if first.height == rect.height:
                return [(first, f" x{size} at0"), (second, f" x{size} at1")]
            return [(first, f" y{rect.height} at0"), (second, f" y{rect.height} at2")]
        if size != rect.height or size.bit_count() > 1 or size == 1:
            return []
        if size == 2 and rect not in scene.divided:
            return []
        return [(part, f" of{size} at{at}") for at, part in enumerate(quarters(rect))]

    @cached_property
    def _cells(self) -> list[list[Cell]]:
        scene, base, rect = self.scene, self.base, self.scene.rect
        numbers = np.zeros_like(scene.looks) if scene.numbers is None else scene.numbers
        texts = self.layout.texts(rect)
        if scene.labels:
            texts = {at: str(escape(text)) for at, text in texts.items()}
        solid = np.argwhere(solid_corners(self.layout.looks)).tolist()
        extra_css = {(rect.top + row, rect.left + col): " solid" for row, col in solid}
        for row, col in self.layout.starred():
            extra_css[row, col] = extra_css.get((row, col), "") + " star"
        in_view = scene.special and rect.holds(scene.special)
        entry = scene.special if in_view else Square(rect.top, rect.left)
        tiled = _("Row {row}, column {col}: tile {n}", row="{0}", col="{1}", n="{2}")
        names = {
            0: _("Row {row}, column {col}", row="{0}", col="{1}"),
            -1: _("Row {row}, column {col}: the special square", row="{0}", col="{1}"),
        }

        def cell(row: int, col: int, look: int, tile: int) -> Cell:
            at = row, col
            css = _CLASSES[look] + extra_css.get(at, "")
            name = names.get(tile, tiled).format(row + base, col + base, tile)
            text = texts.get((row - rect.top, col - rect.left), "")
            return row, col, css, tile, text, name, 0 if at == entry else -1

        lines = zip(self.layout.looks.tolist(), numbers.tolist(), strict=True)
        return [
            [cell(row, col, *one) for col, one in enumerate(zip(*line, strict=True), rect.left)]
            for row, line in enumerate(lines, rect.top)
        ]
