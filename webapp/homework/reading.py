"""Find the boards in a printout.

The rule: cut the text into lines of tokens. Neighbouring lines of one shape are a run. Take
away the columns that only decorate it (the same word or sign on every line, or a row count).
What is left is a board if its labels repeat as tiles' do, and it must then be square.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, pairwise
from operator import eq

import numpy as np

from solver.verdict import MAX_SIDE, Label, Labelled
from webapp.language import _
from webapp.query import InputError, quoted

MAX_BOARDS = 100
MAX_TOKEN_LINES = 20_000
_MAX_TOKENS = 3 * MAX_SIDE**2 // 2
_MAX_MARGIN = 8
_LONGEST_LINE = 100 * MAX_SIDE

Row = list[str]

_SEPARATORS = r"""\s,;|"'`“”‘’、()\[\]{}\u2500-\u257f"""
_NUMBER = r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?"
TOKEN = re.compile(
    rf"(?>{_NUMBER})(?![A-Za-z])|[A-Za-z\d]+|[^\W\d]+|(?:(?!-\d)[^\w{_SEPARATORS}])+"
)
_IS_NUMBER = re.compile(_NUMBER).fullmatch
_TEXT = re.compile(r"^(?!(?:None|null|nan)$)[A-Za-z]{2,}$|[^\x00-\x7f]{2}|[\u3400-\u9fff]|[:=>]")
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\{[^{}\[\]]*\}")
_PARENTHESISED = re.compile(r"\([^()\[\]{}]*\)(?=[,\s]*[()\]])")
_RULE = re.compile(r"[-=+_~:]{2,}")


def read_boards(text: str) -> list[Labelled]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        text = str(json.loads(text)["grid"]) if text.lstrip().startswith("{") else text
    lines = _token_lines(text)
    try:
        boards = list(_boards(lines)) or _untidy_board(lines)
    except InputError:
        if not (boards := _unseparated(text)):
            raise
    if len(boards) > MAX_BOARDS:
        raise InputError(_("Check at most {n} boards at a time.", n=MAX_BOARDS))
    if max(map(len, boards)) > MAX_SIDE:
        raise _too_wide()
    return [_labelled(board) for board in boards]


def label_of(token: str) -> Label:
    """3, 03, 3. and 3.0e+00 are one label."""
    if _IS_NUMBER(token) and abs(value := float(token)) < 2**53 and value.is_integer():
        return int(value)
    return token


def _token_lines(text: str) -> list[Row]:
    def as_line(group: re.Match[str]) -> str:
        # A bracketed list is one row, however it was wrapped and whatever follows it.
        is_row = len(TOKEN.findall(group[0][:200])) > 1
        return group[0].replace("\n", " ") + "\n" if is_row else group[0]

    if sum(map(text.count, "[{(")) > _MAX_TOKENS:
        raise _too_much()
    text = _PARENTHESISED.sub(as_line, _BRACKETED.sub(as_line, text))
    lines: list[Row] = []
    total = 0
    for line in filter(str.strip, text.split("\n")):
        tokens = TOKEN.findall(line[:_LONGEST_LINE])
        total += len(tokens)
        if len(tokens) > MAX_SIDE + _MAX_MARGIN:
            raise _too_wide()
        if total > _MAX_TOKENS or len(lines) > MAX_TOKEN_LINES:
            raise _too_much()
        is_rule = all(map(_RULE.fullmatch, tokens)) or (len(tokens) == 1 and "/" in tokens[0])
        if not is_rule and not (len(tokens) > 3 and _counts_up(tokens[1:])):
            lines.append(tokens)
    return lines


def _runs(lines: list[Row]) -> Iterator[range]:
    """Lines of one length, with words in the same places but for one: the special square's."""
    words = set(filter(_TEXT.search, set(chain.from_iterable(lines))))
    places = [
        set() if words.isdisjoint(line) else {i for i, token in enumerate(line) if token in words}
        for line in lines
    ]
    breaks = [
        i
        for i in range(1, len(lines))
        if len(lines[i]) != len(lines[i - 1])
        or len(places[i] ^ places[i - 1]) > (len(lines[i]) > 2)
    ]
    return (range(*ends) for ends in pairwise([0, *breaks, len(lines)]) if lines)


def _boards(lines: list[Row]) -> Iterator[list[Row]]:
    for run in _runs(lines):
        columns = _content_columns(lines[run.start : run.stop])
        if (side := len(columns)) < 2:
            continue
        rows = [[line[i] for i in columns] for line in _squared(lines, run, side)]
        if len(rows) % side == 0:
            boards = [rows[i : i + side] for i in range(0, len(rows), side)]
            if any(map(_looks_tiled, boards)):
                yield from boards
        elif len(rows) > 1 and _looks_tiled(rows):
            raise _not_square(lines, run, side)


def _content_columns(rows: list[Row]) -> list[int]:
    width = len(rows[0])
    if len(rows) in (1, width) or width <= 2:
        return list(range(width))
    kept: list[int] = []
    for index, column in enumerate(zip(*rows, strict=True)):
        constant = len(set(column)) == 1 and isinstance(label_of(column[0]), str)
        if not constant and (kept or not _counts_up(list(column))):
            kept.append(index)
    return kept


def _squared(lines: list[Row], run: range, side: int) -> list[Row]:
    """The run, less a stray line at either end, or with a row that shares its line with text."""
    rows, width = lines[run.start : run.stop], len(lines[run.start])
    for end, inner in ((0, 1), (-1, -2)):
        if len(rows) > side and len(rows) % side:
            # Two numbers above a 2 × 2 board are the program's input, however like a row they look.
            unrelated = not any(map(eq, rows[end], rows[inner])) or (side, end) == (2, 0)
            if unrelated or sum(map(bool, map(_TEXT.search, rows[end]))) == 1:
                rows.pop(end)
    before, after = lines[max(0, run.start - 1)], lines[min(run.stop, len(lines) - 1)]
    if len(rows) % side and _shares_line(before[-width:], before[:-width], rows[0]):
        rows.insert(0, before[-width:])
    if len(rows) % side and _shares_line(after[:width], after[width:], rows[-1]):
        rows.append(after[:width])
    return rows


def _shares_line(row: Row, rest: Row, neighbour: Row) -> bool:
    """Whether `rest` is a prompt or the like, and `row` belongs with its neighbour."""
    is_text = any(_TEXT.search(token) or token in "?!" for token in rest)
    return is_text and any(map(eq, row, neighbour))


def _counts_up(tokens: Row) -> bool:
    first = label_of(tokens[0])
    return first in (0, 1) and all(label_of(t) == i for i, t in enumerate(tokens, int(first)))


def _looks_tiled(rows: list[Row]) -> bool:
    """Labels repeat both across and down. In a tiling, a third of the squares do each."""
    sample = rows[:16]
    across = sum(sum(map(eq, row, row[1:])) for row in sample)
    down = sum(sum(map(eq, *pair)) for pair in pairwise(sample))
    return 8 * min(across, down) >= len(sample) * len(sample[0])


def _untidy_board(lines: list[Row]) -> list[list[Row]]:
    """Where nothing looks tiled: the largest square of numbers, or a lone special square."""
    if len(lines) == 1 == len(lines[0]) and (lines[0] == ["-1"] or len(lines[0][0]) == 1):
        return [lines]
    blocks = (lines[run.start : run.stop] for run in _runs(lines))
    squares = [
        block
        for block in blocks
        if len(block) == len(block[0]) > 1 and not any(map(_TEXT.search, chain(*block)))
    ]
    if not squares:
        raise InputError(
            _(
                "No board found. Print one row a line, with a label for every square. "
                "For a list of tiles or rows of pieces, name the judge."
            )
        )
    return [max(squares, key=len)]


def _unseparated(text: str) -> list[list[Row]]:
    """Boards printed in columns of fixed width, with nothing between the labels."""
    boards = []
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    for length, group in groupby(lines, len):
        block = list(group)
        width, extra = divmod(length, len(block))
        if not extra and width <= 4 and len(block) > 1:
            rows = [
                [line[i : i + width].strip() for i in range(0, length, width)] for line in block
            ]
            boards += [rows] * _looks_tiled(rows)
    # Other lines of any length beyond a few would be a board that this rule has missed.
    return boards if len(lines) - sum(map(len, boards)) <= 4 else []


def _not_square(lines: list[Row], run: range, side: int) -> InputError:
    """Widen the run to the rows around it, and name the first that is the wrong length."""
    width = len(lines[run.start])

    def is_row(index: int) -> bool:
        line = lines[index] if 0 <= index < len(lines) else []
        numbers = sum(isinstance(label_of(token), int) for token in line)
        return abs(len(line) - width) <= width // 2 and 2 * numbers > len(line) > 2

    start, stop = run.start, run.stop
    while stop - start < side and is_row(stop):
        stop += 1
    while stop - start < side and is_row(start - 1):
        start -= 1
    rows, margin = lines[start:stop], width - side
    if any("..." in row for row in rows):
        return InputError(_("The board was cut short with “...”. Print every square."))
    [(usual, _count)] = Counter(len(row) for row in rows).most_common(1)
    for index, row in enumerate(rows):
        if len(row) != usual:
            return InputError(
                _(
                    "Row {row} has {found} squares, not {expected}: {text}. Rows count from 0.",
                    row=index,
                    found=len(row) - margin,
                    expected=usual - margin,
                    text=quoted(" ".join(row)),
                )
            )
    return InputError(
        _(
            "The board that starts {text} has {rows} rows of {side} squares, so it is not square.",
            text=quoted(" ".join(rows[0])),
            rows=len(rows),
            side=side,
        )
    )


def _too_wide() -> InputError:
    return InputError(
        _("A board can have {most} squares a side, and a row has more.", most=MAX_SIDE)
    )


def _too_much() -> InputError:
    return InputError(_("That is more than one board of the largest size. Check less at a time."))


def _labelled(rows: list[Row]) -> Labelled:
    tokens = list(chain.from_iterable(rows))
    labels: dict[Label, int] = {}
    ids = {
        token: labels.setdefault(label_of(token), len(labels)) for token in dict.fromkeys(tokens)
    }
    flat = np.fromiter(map(ids.__getitem__, tokens), np.int32, len(tokens))
    return Labelled(flat.reshape(len(rows), -1), list(labels))
