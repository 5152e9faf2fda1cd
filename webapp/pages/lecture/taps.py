"""Laying tiles in the lesson: a student taps the three squares of each."""

import re
from collections.abc import Collection
from typing import NamedTuple

from solver import Square, Tile
from solver.board import QUADRANTS
from webapp.inputs.query import InputError
from webapp.text.language import _


class Taps(NamedTuple):
    tiles: tuple[Tile, ...] = ()
    begun: tuple[Square, ...] = ()
    """The one or two squares of a tile that is not yet whole."""

    @classmethod
    def parse(cls, text: str, free: Collection[Square]) -> "Taps":
        """An address has each tapped square as two digits: its row, and then its column."""
        if not re.fullmatch(r"([0-7]{2}){0,15}", text):
            raise InputError(_("taps does not list squares of this board."))
        taps = cls()
        for row, col in re.findall(r"(.)(.)", text):
            taps = taps.after(Square(int(row), int(col)), free)
        return taps

    def written(self) -> str:
        squares = [*(square for tile in self.tiles for square in tile.squares), *self.begun]
        return "".join(f"{row}{col}" for row, col in squares)

    def after(self, square: Square, free: Collection[Square]) -> "Taps":
        """A tap on a tile takes it off. One that is too far from those before begins a new tile."""
        if square not in free:
            return self
        kept = tuple(tile for tile in self.tiles if square not in tile.squares)
        if kept != self.tiles or square in self.begun:
            return Taps(kept, tuple(other for other in self.begun if other != square))
        squares = (*self.begun, square)
        top, left = (min(along) for along in zip(*squares, strict=True))
        fitting = [
            tile
            for tile in (Tile(top, left, missing) for missing in QUADRANTS)
            if set(squares) <= set(tile.squares)
        ]
        if not fitting:
            return Taps(kept, (square,))
        return Taps((*kept, fitting[0])) if len(squares) == 3 else Taps(kept, squares)
