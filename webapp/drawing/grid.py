"""A scene as the rows, squares and axis labels of the HTML board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from solver import Rect, Square
from webapp.drawing import old_palette as palette
from webapp.drawing.picture import screen_picture
from webapp.drawing.scene import MAX_GRID, Look, Scene, is_corner
from webapp.text.language import _, language

_EVERY_LABEL_BELOW = 100
_FEW_LABELS = 4
_BAND_ROWS = 8
_ROOMY = 16
"""Past this many squares a side, every other label is left out."""
_VEILS = ("", " near", " far")


Cell = tuple[str, str, str, str, str, str, str]
"""A square's row, column, classes, tile, text, spoken name and place in Tab order."""


class Row(NamedTuple):
    """All that a row's HTML depends on, so that an unchanged row need not be sent again."""

    row: int
    left: int
    looks: bytes
    veils: bytes
    numbers: bytes
    """64 bits each."""
    numbered: bool
    base: int
    focus: int | None
    """The column at which the Tab key enters the board, if it is in this row."""

    def cells(self) -> Iterator[Cell]:
        spoken, row, shown_row = square_names(), str(self.row), str(self.row + self.base)
        numbers = map(str, memoryview(self.numbers).cast("q"))
        squares = zip(self.looks, self.veils, numbers, strict=True)
        for col, (look, veil, number) in enumerate(squares, self.left):
            name = spoken(shown_row, col + self.base, number)
            text = number if self.numbered and is_corner(look) else ""
            css = look_classes(look) + _VEILS[veil]
            yield row, str(col), css, number, text, name, "0" if col == self.focus else "-1"


def square_names() -> Callable[[str, int, str], str]:
    """What a screen reader says for a square, from its row, column and tile."""
    return _square_names(language.get())


@cache
def _square_names(_tag: str) -> Callable[[str, int, str], str]:
    names = {
        "0": _("Row {row}, column {col}", row="{0}", col="{1}"),
        "-1": _("Row {row}, column {col}: the special square", row="{0}", col="{1}"),
    }
    tiled = _("Row {row}, column {col}: tile {n}", row="{0}", col="{1}", n="{2}")
    return lambda row, col, number: names.get(number, tiled).format(row, col, number)


@cache
def look_classes(byte: int) -> str:
    look = Look.of(byte)
    if look.colour not in (palette.BLANK, palette.SPECIAL):
        return f"c{look.colour} m{look.missing} q{look.quadrant}"
    return "special" if look.colour else ""


class Picture(NamedTuple):
    """All that a large board's picture depends on, so that an unchanged one is not drawn again."""

    side: int
    height: int
    width: int
    looks: bytes
    tints: bytes | None

    def address(self) -> str:
        def array(values: bytes) -> np.ndarray:
            return np.frombuffer(values, np.uint8).reshape(self.height, self.width)

        tints = array(self.tints) if self.tints else None
        return screen_picture(Scene(array(self.looks), tints=tints), self.side)


@dataclass(frozen=True)
class Grid:
    scene: Scene
    rect: Rect
    """The part of the board that the scene shows."""
    special: Square | None
    base: int
    numbered: bool = True

    @property
    def is_picture(self) -> bool:
        return max(self.rect.height, self.rect.width) > MAX_GRID

    @property
    def css(self) -> str:
        scene, sparse = self.scene, "" if self._labels_every_square else " sparse"
        if not sparse and max(scene.height, scene.width) > _ROOMY:
            sparse = " crowded"
        return f"board tall-{scene.height} wide-{scene.width} digits-{scene.digits}{sparse}"

    def picture(self, rows: slice = slice(None)) -> Picture:
        scene = self.scene
        looks, tints = (
            scene.looks[rows],
            None if scene.tints is None else scene.tints[rows].tobytes(),
        )
        side = max(scene.height, scene.width)
        return Picture(side, len(looks), scene.width, looks.tobytes(), tints)

    def bands(self) -> list[Picture]:
        """The picture in strips, since a step changes only one or two of them."""
        tops = range(0, self.scene.height, _BAND_ROWS)
        return [self.picture(slice(top, top + _BAND_ROWS)) for top in tops]

    def rows(self) -> list[Row]:
        scene, (top, left, height, _width) = self.scene, self.rect
        in_view = self.special and self.rect.holds(self.special)
        focus = self.special if self.special and in_view else Square(top, left)
        entries: list[int | None] = [None] * height
        entries[focus.row - top] = focus.col
        assert scene.numbers is not None
        numbers = scene.numbers.astype(np.int64, copy=False)
        arrays = _row_bytes(scene.looks), _row_bytes(scene.veils()), _row_bytes(numbers)
        shared = repeat(self.numbered), repeat(self.base)
        fields = zip(count(top), repeat(left), *arrays, *shared, entries)
        return list(map(Row._make, fields))

    @property
    def _labels_every_square(self) -> bool:
        return not self.is_picture and max(self.rect.bottom, self.rect.right) < _EVERY_LABEL_BELOW

    @property
    def row_labels(self) -> "Axis":
        return self._axis(self.rect.top, self.rect.height)

    @property
    def column_labels(self) -> "Axis":
        return self._axis(self.rect.left, self.rect.width)

    def _axis(self, first: int, length: int) -> "Axis":
        longest = max(self.rect.height, self.rect.width)
        stride = 1 if self._labels_every_square else -(-longest // _FEW_LABELS)
        return Axis(first + self.base, first + self.base + length, stride)


def _row_bytes(array: np.ndarray) -> list[bytes]:
    return list(np.frombuffer(array.tobytes(), f"V{array[0].nbytes}").tolist())


class Axis(NamedTuple):
    start: int
    stop: int
    stride: int

    def labels(self) -> Iterator[tuple[int, int]]:
        """Each label, with its stretch's share of a full one in 32nds: the last may be short."""
        for label in range(self.start, self.stop, self.stride):
            yield label, max(1, 32 * min(self.stride, self.stop - label) // self.stride)
