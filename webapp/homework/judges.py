"""The online judges: each one's input, and the output that it accepts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from solver import Tiling
from solver.pieces.rules import BASE_N, MAX_N, recursion_rows
from webapp.inputs.query import InputError, Query, quoted
from webapp.text.language import N_, _

MAX_JUDGED_K = 10


@dataclass(frozen=True)
class Judge:
    title: str
    """Its name and what it wants printed, untranslated."""
    template: str
    """Its input. Rows and columns count from 1, and y counts rows from the bottom."""
    sizes: range
    """The values of k that it uses, or of n for the pieces."""
    answer: Callable[[Any], Iterable[str]]
    """The lines that it expects for a Tiling, or for n."""
    any_tiling: bool = False
    """Whether it accepts any valid tiling. The other judges compare the text with their own."""

    @property
    def names(self) -> list[str]:
        return re.findall(r"\w+", self.template)

    @property
    def pieces(self) -> bool:
        """Whether it judges the black and white pieces, and not a board."""
        return self.names == ["n"]

    @property
    def upward(self) -> bool:
        """Whether it counts rows from the bottom."""
        return "y" in self.names

    def given(self, values: list[str]) -> Tiling | int:
        """The board, or the n of the pieces, that these values give as the judge's input."""
        names = self.names
        if len(values) > len(names):
            extra = quoted(values[len(names)])
            raise InputError(
                _("The input is {names}, but {extra} follows.", names=" ".join(names), extra=extra)
            )
        query = Query(zip(names, values, strict=False))
        size = query.number(names[0], self.sizes[0], self.sizes[-1])
        if self.pieces:
            return size
        at = {name: query.number(name, 1, 2**size) for name in names[1:]}
        return Tiling(size, 2**size - at["y"] if "y" in at else at["row"] - 1, at["col"] - 1)

    def input_for(self, given: Tiling | int) -> str:
        if isinstance(given, int):
            return self.template.format(n=given)
        row, col = given.special
        return self.template.format(k=given.k, row=row + 1, col=col + 1, y=given.side - row)


def answer(judge: str, text: str) -> Iterable[str]:
    """The lines that the judge expects for this input."""
    return JUDGES[judge].answer(JUDGES[judge].given(re.findall(r"[^\s,;]+", text)))


def _p1228(tiling: Tiling) -> Iterator[str]:
    import numpy as np

    from solver.judging.verdict import NO_TILE, find_corners

    grid = tiling.grid()
    corners = find_corners(grid)
    rows, cols = np.nonzero(corners != NO_TILE)
    tiles = np.column_stack([rows, cols, corners[rows, cols]])[grid[rows, cols].argsort()] + 1
    return map("{} {} {}".format, *tiles.T.tolist())


def _p1911(tiling: Tiling) -> Iterator[str]:
    import numpy as np

    grid = tiling.grid().clip(0)
    first_met = np.unique(grid, return_index=True)[1]
    first_met[0] = -1
    return spaced(first_met.argsort().argsort()[grid].tolist())


def _boj14601(tiling: Tiling) -> Iterator[str]:
    return spaced(tiling.grid().tolist())


def spaced(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    return (" ".join(map(str, row)) for row in rows)


def _ybt1327(n: int) -> list[str]:
    return [f"step{step:2d}:{row}" for step, row in enumerate(recursion_rows(n))]


_LUOGU_KS, _NS = range(MAX_JUDGED_K + 1), range(BASE_N, MAX_N + 1)
JUDGES = {
    "p1228": Judge(
        N_("Luogu P1228 (a list of tiles)"), "{k}\n{row} {col}", _LUOGU_KS, _p1228, any_tiling=True
    ),
    "p1911": Judge(N_("Luogu P1911 (a board)"), "{k} {row} {col}", _LUOGU_KS, _p1911),
    "boj14601": Judge(
        N_("Baekjoon 14601 (a board)"), "{k}\n{col} {y}", range(1, 8), _boj14601, any_tiling=True
    ),
    "p1259": Judge(N_("Luogu P1259 (pieces)"), "{n}", _NS, recursion_rows),
    "ybt1327": Judge(N_("YBT 1327 (pieces)"), "{n}", _NS, _ybt1327),
}
