"""Gather a printout's lines into tables of labels, without what only decorates them."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, compress, groupby, pairwise
from operator import eq
from typing import NamedTuple

import numpy as np

from solver.judging.likeness import share_in_ls
from solver.judging.verdict import Label, Labelled
from webapp.homework.tokens import BLANK, Line, Tokens, is_number, label_of

TILED, CLEAR = 0.5, 0.69
"""The least `likeness` of a board with some faults, and of one with every square in a tile."""
_SAMPLE = 64
"""Only this many rows and columns are looked at to tell what kind of table it is."""


class Table(NamedTuple):
    """Lines of a printout, and the labels that are left once their decoration is removed."""

    lines: list[Line]
    rows: list[Tokens]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def likeness(self) -> float:
        """From 0 to 1, how much the table looks like a tiling, with equal labels in L shapes."""
        rows = [row[:_SAMPLE] for row in self.rows[:_SAMPLE]]
        if len(rows) < 2 or not any(any(map(eq, row, row[1:])) for row in rows[:4]):
            return 0
        return 0 if self.is_list else share_in_ls(labelled(rows).ids)

    @property
    def is_list(self) -> bool:
        """Whether its rows are numbered items, or the arguments of calls."""
        rows = self.rows[:_SAMPLE]
        return len(rows) > 3 and (_is_sequence([row[0] for row in rows]) or _are_calls(rows))

    def part(self, start: int, height: int) -> "Table":
        return Table(self.lines[start : start + height], self.rows[start : start + height])


def labelled(rows: list[Tokens]) -> Labelled:
    labels: dict[Label, int] = {}
    ids = np.empty((len(rows), len(rows[0])), np.int32)
    for index, row in enumerate(rows):
        ids[index] = [labels.setdefault(label, len(labels)) for label in map(label_of, row)]
    return Labelled(ids, list(labels))


def tables(lines: list[Line]) -> Iterator[Table]:
    """The runs of lines of equal length. The first or last line may also hold a prompt."""
    found = []
    for start, stop in _runs(lines, lambda above, below: above == below):
        run, width = lines[start:stop], len(lines[start].tokens)
        above = _row_beside_prompt(lines[start - 1], -width, run[0]) if start else []
        below = _row_beside_prompt(lines[stop], width, run[-1]) if stop < len(lines) else []
        if len(run := above + run + below) > 1 and width > 1:
            found.append(_undecorated(run, width))
    return _unwrapped(found)


def ragged_tables(lines: list[Line]) -> Iterator[Table]:
    """The runs of lines of any length, each padded or cut to the usual length of its run."""
    for start, stop in _runs(lines, lambda above, below: min(above, below) > 1):
        width = usual_length(run := lines[start:stop])
        # The program's input may stand above, and a total below.
        while len(run[0].tokens) < min(width, 4) and (len(run) != width or width > 4):
            run = run[1:]
        while len(run[-1].tokens) < min(width, 4) and len(run) > width:
            run = run[:-1]
        if len(run) > 3 and run[-1].words and {*run[-1].tokens}.isdisjoint(run[-2].tokens):
            run = run[:-1]  # A remark, and not a short row.
        if len(run) > 3 and (first := _row_beside_prompt(run[0], -width, run[1])):
            run = first + run[1:]
        if width > 1:
            yield _undecorated(run, width)


def usual_length(lines: list[Line]) -> int:
    """The number of tokens that each line should have.

    That is the length that makes the lines a square, unless row numbers make most of them longer.
    """
    lengths, height = Counter(len(line.tokens) for line in lines), len(lines)
    [(commonest, count)] = lengths.most_common(1)
    if commonest > height and 2 * count > height:
        return commonest
    return max(lengths, key=lambda length: (length == height, lengths[length], length))


def _runs(lines: list[Line], match: Callable[[int, int], bool]) -> Iterator[tuple[int, int]]:
    """The start and stop of each run of lines that have matching lengths and the same words.

    One word may differ between two lines, because it may mark the special square.
    """

    def go_together(above: Line, below: Line) -> bool:
        if not match(len(above.tokens), len(below.tokens)):
            return False
        places = {*above.words, *below.words}
        odd = [i for i in places if above.tokens[i : i + 1] != below.tokens[i : i + 1]]
        return not odd or (len(odd) == 1 and abs(above.non_numbers - below.non_numbers) <= 1)

    breaks = [i for i, pair in enumerate(pairwise(lines), 1) if not go_together(*pair)]
    return pairwise([0, *breaks, len(lines)] if lines else [])


def _row_beside_prompt(line: Line, count: int, neighbour: Line) -> list[Line]:
    """The row on a line that also holds a prompt, as a list of one line or of none.

    The row is the line's first `count` tokens, or its last ones if `count` is negative. It must fit
    the `neighbour`, which is the next row of the table.
    """
    if len(line.tokens) <= abs(count) or not line.words:
        return []
    start = 0 if count > 0 else len(line.tokens) + count
    row, beside = line.tokens[start:][: abs(count)], line.tokens[count if count > 0 else start - 1]
    words = tuple(place - start for place in line.words if 0 <= place - start < len(row))
    odd = {*words} ^ {*neighbour.words}  # In a long row, one word may be the special square.
    if is_number(beside) or len(odd) > (1 if len(row) > 4 else 0):
        return []
    return [Line(line.number, row, words)] if goes_on(row, neighbour.tokens) else []


def goes_on(edge: Tokens, neighbour: Tokens) -> bool:
    """Whether half of a row's labels repeat in the next row, as they do on a board's edge."""
    return 2 * sum(map(eq, edge, neighbour)) >= len(edge) - 1


def _undecorated(run: list[Line], width: int) -> Table:
    """The table without its row and column numbers, borders and repeated words."""
    if len(run) > 2 and numbers_columns(run[0].tokens):
        run = run[1:]
    rows = [_fitted(line.tokens, width) for line in run]
    if width <= 2 or len(rows) < 2:
        return Table(run, rows)
    kept = _without_row_numbers(_label_columns(rows, run[0].words), rows)
    return Table(run, rows if len(kept) == width else [[row[i] for i in kept] for row in rows])


def _fitted(tokens: Tokens, width: int) -> Tokens:
    """The tokens, padded with blanks or cut to the width."""
    return tokens if len(tokens) == width else (tokens + [BLANK] * width)[:width]


def _label_columns(rows: list[Tokens], words: tuple[int, ...]) -> list[int]:
    """The columns that hold labels, and not one word or sign all the way down.

    `words` are the places of the words in the first row.
    """
    # A border may be drawn with the special square's sign, which the board itself uses once.
    has_border = len(rows) > 4
    columns = list(zip(*(rows[1:-1] if has_border else rows)[:_SAMPLE], strict=True))
    varied = [len(set(column)) > 1 or is_number(column[0]) for column in columns]
    uses = Counter(chain.from_iterable(compress(columns, varied)))
    kept = [i for i, column in enumerate(columns) if varied[i] or uses[column[0]] > has_border]
    # A logger puts the time in front of a word such as INFO, and the row after it.
    last_word = max((at for at in words if at < len(columns) and not varied[at]), default=-1)
    after_word = [i for i in kept if i > last_word]
    return after_word if len(after_word) == len(rows) else kept


def _without_row_numbers(columns: list[int], rows: list[Tokens]) -> list[int]:
    """The columns without the first or the last, if that one counts the rows."""
    distinct = [row for row, _same in groupby(rows)]
    if len(distinct) == len(rows) - 1 > 3:  # One row was pasted twice.
        rows = distinct
    columns = list(columns)
    for end in (0, -1):
        span = max(4, len(columns) - 2)
        parts = (rows[:span], rows[-span:])
        if len(columns) > 2 and all(
            _is_sequence([row[columns[end]] for row in part]) for part in parts
        ):
            columns.pop(end)
    return columns


def numbers_columns(row: Tokens) -> bool:
    """Whether the row is a heading of column numbers, such as 0 1 2 3."""
    return any(len(part) > 3 and _is_sequence(part) for part in (row, row[1:], row[:-1]))


def _is_sequence(tokens: Tokens) -> bool:
    """Whether the tokens go up or down in ones, as 0, 1, 2 and A, B, C do."""
    values = []
    for token in tokens:
        label = label_of(token.lstrip("RCrc") if token[1:].isdecimal() else token)
        if isinstance(label, str) and len(label) > 1:
            return False
        values.append(label if isinstance(label, int) else ord(label))
    return {b - a for a, b in pairwise(values)} in ({1}, {-1})


def _are_calls(rows: list[Tokens]) -> bool:
    """Whether the rows are a log of calls: tr, tc, dr and dc, perhaps with the size."""
    if len(rows[0]) not in (4, 5) or not all(map(str.isdecimal, chain(*rows))):
        return False

    def fit(calls: list[list[int]]) -> bool:
        wide = [call for call in calls if call[:2] != call[2:]]
        origins = {(call[0], call[1]) for call in calls}
        aligned = len({at % 2 for call in wide for at in call[:2]}) <= 1
        inside = all(tr <= dr and tc <= dc for tr, tc, dr, dc in wide)
        return len(origins) >= 4 and aligned and inside

    values = [[int(token[:9]) for token in row] for row in rows]
    return fit([row[:4] for row in values]) or fit([row[-4:] for row in values])


def _unwrapped(found: list[Table]) -> Iterator[Table]:
    """The tables, with the strips into which MATLAB, R and pandas cut a wide board joined."""
    index = 0
    while index < len(found):
        (height, width), stop = found[index].shape, index + 1
        while 4 <= width < height and stop < len(found) and len(found[stop].rows) == height:
            width, stop = width + found[stop].shape[1], stop + 1
        if width == height and stop > index + 1:
            strips = found[index:stop]
            rows = [list(chain(*parts)) for parts in zip(*(s.rows for s in strips), strict=True)]
            yield Table([line for strip in strips for line in strip.lines], rows)
            index = stop
        else:
            yield found[index]
            index += 1
