"""The black and white pieces: the rules, and the textbook recursion.

row    a string of white pieces `o`, black pieces `*` and empty places `-`
place  an index into a row, from 0
gap    the empty places: two side by side under the `pair` rule, one under `single`
move   lifts as many neighbouring pieces as the gap is wide, and puts them in it
"""

from enum import Enum, auto
from typing import NamedTuple

WHITE, BLACK, EMPTY = "o*-"
GAP_WIDTHS = {"pair": 2, "single": 1}
RULES = tuple(GAP_WIDTHS)
BASE_N, MAX_N = 4, 100
MAX_SEARCH_N = 8
_BASE_SOURCES = (3, 7, 1, 6, 0)
"""Where the five fixed moves for n = 4 lift their pairs."""


class Move(NamedTuple):
    source: int
    target: int
    width: int


class Breach(Enum):
    """The ways in which a move can be illegal."""

    NOT_PIECES = auto()
    NO_JUMP = auto()
    TOO_FAR = auto()


def start_row(n: int, rule: str = "pair") -> str:
    if rule == "single":
        return WHITE * n + EMPTY + BLACK * n
    return WHITE * n + BLACK * n + EMPTY * 2


def goal_row(n: int, rule: str = "pair") -> str:
    if rule == "single":
        return start_row(n, rule)[::-1]
    return EMPTY * 2 + (WHITE + BLACK) * n


def breach(row: str, source: int) -> Breach | None:
    """Why the move from `source` is illegal, or None. The gap's width tells which rule applies."""
    gap, width = row.index(EMPTY), row.count(EMPTY)
    if not 0 <= source <= len(row) - width or EMPTY in row[source : source + width]:
        return Breach.NOT_PIECES
    distance = abs(source - gap)
    if width == GAP_WIDTHS["single"]:
        return Breach.TOO_FAR if distance > 2 else None
    return Breach.NO_JUMP if distance == width else None


def moved(row: str, source: int) -> str:
    gap, width = row.index(EMPTY), row.count(EMPTY)
    places = list(row)
    places[source : source + width] = EMPTY * width
    places[gap : gap + width] = row[source : source + width]
    return "".join(places)


def move_between(before: str, after: str) -> Move:
    return Move(after.index(EMPTY), before.index(EMPTY), before.count(EMPTY))


def recursion_moves(n: int) -> int:
    return 2 * (n - BASE_N) + len(_BASE_SOURCES)


def size_at(n: int, step: int) -> int:
    """The n of the problem that remains after `step` moves of the recursion."""
    return max(BASE_N, n - step // 2)


def recursion_row(n: int, step: int) -> str:
    """The row after `step` moves: the smaller problem that remains, then the finished pairs."""
    size = size_at(n, step)
    row = start_row(size)
    sources = _BASE_SOURCES if size == BASE_N else (size - 1,)
    for source in sources[: step - 2 * (n - size)]:
        row = moved(row, source)
    return row + (WHITE + BLACK) * (n - size)


def recursion_rows(n: int) -> list[str]:
    return [recursion_row(n, step) for step in range(recursion_moves(n) + 1)]
