"""Tell the boards that show one run under way from those that are its result."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from solver.judging.blanks import blank_labels
from solver.judging.judge import judge
from solver.judging.verdict import Label, Labelled
from webapp.homework.printout import MAX_BOARDS, too_many_boards


class Result(NamedTuple):
    board: Labelled
    doubted: str = ""
    """The text of a row that may be a border or a line of a log, if there is one."""
    touches: bool = False
    """Whether nothing sets it apart from the board above it."""
    may_be_progress: bool = False
    """Whether it could be a sub-board of the next board, or a board that was only cleared."""
    earlier: int = 0
    """How many boards before it showed the same run unfinished."""


def results(boards: Iterable[Result]) -> list[Result]:
    """The finished boards, without those that only show a run's steps or its sub-boards."""
    kept: list[Result] = []
    for result in _last_of_each_run(boards):
        parts = list(takewhile(partial(_is_part, whole=result.board), reversed(kept)))
        earlier = sum(part.earlier + 1 for part in parts)
        # A run that prints its sub-boards prints all four, or starts with the whole board.
        shape = result.board.ids.shape
        if earlier >= 4 or any(part.board.ids.shape == shape for part in parts):
            del kept[len(kept) - len(parts) :]
            result = result._replace(earlier=result.earlier + earlier)
        elif parts:
            kept[-len(parts) :] = [part._replace(may_be_progress=True) for part in reversed(parts)]
        kept.append(result)
    if len(kept) > 1:
        return [one._replace(may_be_progress=True) if is_empty(one.board) else one for one in kept]
    return kept


def _is_part(result: Result, whole: Labelled) -> bool:
    """Whether it is empty, a sub-board of the whole, or the whole itself at an early moment."""
    part = result.board
    if len(part.labels) == 1 < len(whole.labels):
        return True
    size, side = len(part.ids), len(whole.ids)
    if part.ids.shape != (size, size) or whole.ids.shape != (side, side) or side % size:
        return False
    blank = blank_labels(part)[part.ids]
    if size == side and 2 * blank.sum() <= blank.size:
        return False
    places = {label: index for index, label in enumerate(whole.labels)}
    wanted = np.array([places.get(label, -1) for label in part.labels])[part.ids]
    blocks = whole.ids.reshape(side // size, size, -1, size).swapaxes(1, 2)
    return bool(((blocks == wanted) | blank).all(axis=(2, 3)).any())


def _last_of_each_run(boards: Iterable[Result]) -> Iterator[Result]:
    """Of the boards that show one run step by step, only the last."""
    last: Result | None = None
    fill: Label | None = None
    count = 0
    for result in boards:
        if last and is_empty(last.board):
            fill = last.board.labels[int(last.board.uses().argmax())]
        if last and _carries_on(last, result.board, fill):
            last = result._replace(earlier=last.earlier + 1)
            continue
        if last:
            yield last
        last, fill, count = result, None, count + 1
        if count > MAX_BOARDS:
            raise too_many_boards()
    if last:
        yield last


def is_empty(board: Labelled) -> bool:
    """Whether every square but the special one has the same label, and they are not one tile."""
    uses = board.uses()
    if uses.max() < board.ids.size - 1:
        return False
    return uses.max() > 3 or bool(blank_labels(board)[uses.argmax()])


def _carries_on(result: Result, after: Labelled, fill: Label | None) -> bool:
    """Whether `after` shows the same run at a later step.

    `fill` is the label that the run's empty board had on every square, if it printed one.
    """
    before = result.board
    if before.ids.shape != after.ids.shape:
        return False
    if is_empty(before) and not is_empty(after):
        return True
    old, new = (np.array(board.labels, object)[board.ids] for board in (before, after))
    changed = old != new
    blank = blank_labels(before)[before.ids] | (old == fill)
    under_way = result.earlier > 0 or 2 * blank.sum() > blank.size
    if not (changed & ~blank).any():
        return bool(under_way or 0 < changed.sum() <= 3)
    # A faulty program can write a tile over earlier ones.
    one_tile = changed.sum() <= 3 and len(set(new[changed])) == 1
    return bool(under_way and one_tile and judge(before).faults)
