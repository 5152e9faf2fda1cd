"""Tell boards of 2 × 2 from other lines of two tokens, such as coordinates."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from webapp.homework.printout import MAX_MOMENTS
from webapp.homework.tables import Table
from webapp.homework.tokens import BLANK, is_number

_WALL = re.compile(rf"[-+|_#*= {BLANK}]+")
"""A token that is part of the outline of a drawn board."""


def two_by_twos(tables: Iterable[Table], side: int | None, alone: bool) -> list[Table]:
    """The boards of 2 × 2 in the tables. `alone` says that the printout has no larger board."""
    pairs = [table for table in tables if table.shape[1] == 2 and len(table.rows) > 1]
    blocks = [block for table in pairs for block in _blocks(table)]
    if side not in (None, 2) and not alone:
        return []
    boards = [block for block in blocks if _is_board(block, side, alone)]
    return [board for board in boards if not board.lines[0].words] or (boards if alone else [])


def _blocks(table: Table) -> list[Table]:
    """The pairs of lines that may be boards.

    In a longer list, a pair counts only if it has a special square's mark, such as -1.
    """
    height = len(table.rows)
    if height == 2:
        return [table]
    if any(line.words for line in table.lines):
        return [block for part in _between_headings(table) for block in _blocks(part)]
    stacked = [table.part(start, 2) for start in range(0, height, 2)[: MAX_MOMENTS + 1]]
    if height % 2 == 0 and all(map(_is_marked, stacked)):
        return stacked
    # The program's input, or an empty board, may stand directly above the result.
    last, above = table.part(height - 2, 2), stacked[: height // 2 - 1]
    return [last] if _is_marked(last) and not any(map(_has_tile, above)) else []


def _between_headings(table: Table) -> Iterator[Table]:
    """The parts of a table between lines such as "Case 1", which have two tokens as well."""
    headings = [index for index, line in enumerate(table.lines) if line.words]
    for before, after in pairwise([-1, *headings, len(table.lines)]):
        if after - before > 2:
            yield table.part(before + 1, after - before - 1)


def _is_board(block: Table, side: int | None, alone: bool) -> bool:
    tokens = [*chain(*block.rows)]
    [(commonest, _uses)] = Counter(tokens).most_common(1)
    if _WALL.fullmatch(commonest):
        return False
    if _has_tile(block):
        return alone or _is_marked(block) or {*tokens} == {"0", "1"}
    if "-1" in tokens or (alone and (side == 2 or _is_marked(block))):
        return True
    # A faulty run may have written only a part of its one tile, or none of it.
    return {*tokens} <= {"0", "1"} or (alone and len({*tokens}) == 1)


def _has_tile(block: Table) -> bool:
    return 3 in Counter(chain(*block.rows)).values()


def _is_marked(block: Table) -> bool:
    """Whether exactly one square has a label of its own that no coordinate could be."""
    lone = [token for token, uses in Counter(chain(*block.rows)).items() if uses == 1]
    return sum(token == "-1" or not is_number(token) for token in lone) == 1
