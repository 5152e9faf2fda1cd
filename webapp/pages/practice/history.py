"""The moves of a game by hand, as its address lists them.

A move lists one or more tiles. It removes those that are on the board, and lays the others.
A tile is three hex digits: the top and left of its 2 × 2 block, and the quadrant that it leaves
out. Hyphens separate the moves.
"""

import re

from solver import Tile
from solver.rectangles import Board
from webapp.inputs.query import InputError
from webapp.pages.practice.placing import fits
from webapp.text.language import _

MAX_HISTORY = 500
"""How many tiles the address can list. Beyond that, the oldest moves merge into one."""
_MOVE = re.compile(r"([0-9a-f]{2}[0-3])+")

HandMove = tuple[Tile, ...]


def tiles_after(moves: tuple[HandMove, ...]) -> HandMove:
    """The tiles that these moves leave on the board, in the order in which they were laid."""
    tiles: dict[Tile, None] = {}
    for tile in (tile for move in moves for tile in move):
        if tile in tiles:
            del tiles[tile]
        else:
            tiles[tile] = None
    return tuple(tiles)


def shortened(moves: tuple[HandMove, ...]) -> tuple[HandMove, ...]:
    """Moves that reach the same position and fit in the address. Empty moves are left out."""
    while sum(map(len, moves)) > MAX_HISTORY:
        moves = (tiles_after(moves[:2]), *moves[2:])
    return tuple(move for move in moves if move)


def written(moves: tuple[HandMove, ...]) -> str:
    return "-".join("".join("{:x}{:x}{}".format(*tile) for tile in move) for move in moves)


def parse_moves(text: str, board: Board) -> tuple[HandMove, ...]:
    damaged = InputError(_("The moves in this address do not fit this board."))
    if len(text) > 4 * MAX_HISTORY:
        raise damaged
    moves, laid, taken = [], set[Tile](), set(board.taken)
    for move in text.split("-") if text else []:
        if not _MOVE.fullmatch(move):
            raise damaged
        digits = [int(digit, 16) for digit in move]
        moves.append(tuple(map(Tile, digits[::3], digits[1::3], digits[2::3])))
        for tile in moves[-1]:
            if tile not in laid and not (fits(tile, board) and taken.isdisjoint(tile.squares)):
                raise damaged
            laid ^= {tile}
            taken ^= set(tile.squares)
    return tuple(moves)
