"""A board's numbers as text, CSV and JSON, a band of rows at a time."""

import json
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from solver import Tile, Tiling
from solver.calls import SPECIAL
from solver.rectangles import Answer, RectangleTiling
from solver.rectangles.recursion import grid_of
from webapp.inputs.query import tiling_fields
from webapp.inputs.rectangle import answer_fields

MAX_LISTED_SIDE = 64
"""The largest board whose JSON also lists the tiles."""
_BAND_SQUARES = 1 << 16
_LOW_DIGITS = 4

Track = Callable[[range], Iterable[int]]
"""Iterates over a range, and may show a progress bar as it goes."""


def text(board: Tiling | Answer, track: Track) -> Iterator[bytes]:
    """Each number right-aligned to the widest, and followed by a space."""
    for band in _bands(board, b" ", track):
        lines = np.empty((len(band), band.shape[1] + 1), np.uint8)
        lines[:, :-1], lines[:, -1] = band, ord("\n")
        yield lines.tobytes()


def csv(board: Tiling | Answer, track: Track) -> Iterator[bytes]:
    for band in _bands(board, b",", track):
        band[:, -1] = ord("\n")
        yield band.tobytes().translate(None, b" ")


def json_text(board: Tiling | Answer, track: Track) -> Iterator[bytes]:
    about = tiling_fields(board) if isinstance(board, Tiling) else answer_fields(board)
    fields = json.dumps(about)[1:-1]
    opening = f'{{{fields},\n"grid": [\n['.encode()
    for band in csv(board, track):
        yield opening + band[:-1].replace(b"\n", b"],\n[")
        opening = b"],\n["
    yield b"]\n]"
    if not isinstance(board, Tiling) or board.side <= MAX_LISTED_SIDE:
        numbered = enumerate(_tiles(board), 1)
        tiles = (json.dumps({"number": n, "squares": tile.squares}) for n, tile in numbered)
        yield b',\n"tiles": [\n' + ",\n".join(tiles).encode() + b"\n]"
    yield b"}\n"


def _tiles(board: Tiling | Answer) -> list[Tile]:
    if isinstance(board, Tiling):
        return [board.tile(step) for step in range(1, board.step + 1)]
    return board.shown.tiles if isinstance(board.shown, RectangleTiling) else []


def _bands(board: Tiling | Answer, separator: bytes, track: Track) -> Iterator[NDArray[np.uint8]]:
    """The grid as characters, several rows at a time, looked up in a table of every number."""
    grid = (
        board.grid() if isinstance(board, Tiling) else np.array(grid_of(board.board, _tiles(board)))
    )
    table = _spellings(board.step, separator)
    height = max(1, _BAND_SQUARES // len(grid[0]))
    for top in track(range(0, len(grid), height)):
        yield table.take(grid[top : top + height]).view(np.uint8)


def _spellings(largest: int, separator: bytes) -> NDArray[np.void]:
    """A table whose item n is the padded text of n. The last item, at index -1, is "-1".

    Formatting millions of numbers one by one is slow, so large ones are put together from parts.
    """
    width = max(len(str(SPECIAL)), len(str(largest)))
    run = 10**_LOW_DIGITS

    def spelled(form: bytes, numbers: Iterable[int]) -> NDArray[np.void]:
        entries = b"".join((form % number).rjust(width) + separator for number in numbers)
        return np.frombuffer(entries, f"V{width + 1}")

    if largest < run:
        return spelled(b"%d", [*range(largest + 1), SPECIAL])
    # In ASCII, a space OR a digit is that digit. So OR writes the last four digits over spaces.
    table = spelled(b"%d" + b" " * _LOW_DIGITS, range(largest // run + 1)).repeat(run)
    runs = table.view(np.uint8).reshape(largest // run + 1, -1)
    runs |= spelled(b"%04d", range(run)).view(np.uint8)
    table[:run] = spelled(b"%d", range(run))
    if largest == len(table) - 1:
        table = np.append(table, table[:1])
    table[-1] = spelled(b"%d", [SPECIAL])[0]
    return table
