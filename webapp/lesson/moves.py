"""The lesson of the pieces: each move in words, the call stack, and rows ready to draw."""

import re
from typing import NamedTuple

from solver.pieces import rules
from solver.pieces.rules import BASE_N, Move
from webapp.inputs.puzzle import move_name, move_names
from webapp.lesson.listings import Mark
from webapp.lesson.story import Story
from webapp.text.language import _, sentences

_LONGEST_IN_FULL = 26
_REPEAT = re.compile(r"(o\*|o|\*)\1{3,}")
_BASE_MOVES = rules.recursion_moves(BASE_N)


class PiecePlace(NamedTuple):
    number: int
    """Counting from 1, as the moves are written."""
    piece: str
    came_from: int | None
    finished: bool


def places(row: str, move: Move | None, in_problem: int) -> list[PiecePlace]:
    """`in_problem` is how many places, from the left, still belong to the problem."""
    origins = {move.target + i: move.source + i + 1 for i in range(move.width)} if move else {}
    return [
        PiecePlace(i + 1, piece, origins.get(i), i >= in_problem) for i, piece in enumerate(row)
    ]


def unfinished(n: int, step: int) -> int:
    """How many places, from the left, the recursion may still change after `step` moves."""
    if step == rules.recursion_moves(n):
        return 0
    size = rules.size_at(n, step)
    # The middle pair reaches its final place one move before the problem shrinks.
    return 2 * size if size > BASE_N and step % 2 else 2 * size + 2


class Rung(NamedTuple):
    """One line of a ladder, which is the list of the rows that a solution passes through."""

    step: int
    row: str
    move: str
    size: int | None = None
    """The n of the problem that starts at this row, if one does."""

    def runs(self) -> list[tuple[str, int]]:
        """The row as patterns, each with the number of times it repeats. Only long rows repeat."""
        if len(self.row) <= _LONGEST_IN_FULL:
            return [(self.row, 1)]
        runs, done = [], 0
        for found in _REPEAT.finditer(self.row):
            runs += [
                (self.row[done : found.start()], 1),
                (found[1], len(found[0]) // len(found[1])),
            ]
            done = found.end()
        return [*runs, (self.row[done:], 1)]


def ladder(rows: list[str]) -> list[Rung]:
    named = zip(rows, move_names(rows), strict=True)
    return [Rung(step, row, move) for step, (row, move) in enumerate(named)]


def _first_step(n: int, size: int) -> int:
    """How many moves turn the problem for `n` into the problem for `size`."""
    return 2 * (n - size)


def recursion_ladder(n: int) -> list[Rung]:
    sizes = {_first_step(n, size): size for size in range(BASE_N, n + 1)}
    return [rung._replace(size=sizes.get(rung.step)) for rung in ladder(rules.recursion_rows(n))]


def move_story(step: int, move: Move, detail: str) -> Story:
    name = _("Move {n}", n=step)
    return Story(_("{move}: {places}", move=name, places=move_name(move)), detail, name)


def rule_in_words(rule: str) -> str:
    if rule == "single":
        return _(
            "There is one empty place. A piece slides into it, "
            "or hops into it over one piece, in either direction."
        )
    return _(
        "A move lifts two neighbouring pieces over at least one other, "
        "and puts them in the gap in the same order."
    )


def narrate(n: int, step: int, move: Move | None) -> Story:
    if not move:
        task = _("Make {n} white and {n} black pieces alternate.", n=n)
        return Story(task, rule_in_words("pair"))
    size, total = rules.size_at(n, step - 1), rules.recursion_moves(n)
    if size == BASE_N:
        detail = _(
            "The base case, n = 4, takes five fixed moves. This is move {i} of the five.",
            i=step - total + _BASE_MOVES,
        )
    elif step % 2:
        detail = _(
            "With n = {n}, the white and black pair in the middle jumps to the gap. "
            "It will not move again.",
            n=size,
        )
    else:
        detail = _(
            "The last two black pieces fill the gap. "
            "What remains is a smaller problem of the same kind, with n = {n}.",
            n=size - 1,
        )
    unbroken = f"2n − 3 = {total}".replace(" ", "\u00a0")
    done = _("The pieces alternate after {count} moves.", count=unbroken)
    return move_story(step, move, sentences(detail, done if step == total else ""))


class OpenCall(NamedTuple):
    given: Rung
    """The row that the call began with, without the pairs that were finished by then."""
    note: str
    current: bool


def open_calls(n: int, step: int) -> list[OpenCall]:
    """The call stack at this move, from the first call to the one that makes the move."""
    last = rules.size_at(n, max(step - 1, 0))

    def call(size: int) -> OpenCall:
        given = Rung(_first_step(n, size), rules.start_row(size), "", size)
        if size > last:
            return OpenCall(given, _("waits for solve({n})", n=size - 1), current=False)
        note = _("makes move {n}", n=step) if step else _("about to start")
        return OpenCall(given, note, current=True)

    return [call(size) for size in range(n, last - 1, -1)]


def marks(n: int, step: int) -> dict[str, Mark]:
    """The notes beside the lines of the listing, by the name of each line."""
    if not step:
        return {}
    size = rules.size_at(n, step - 1)
    line = "base" if size == BASE_N else "middle" if step % 2 else "last"
    found = {line: Mark(_("makes move {n}", n=step), current=True)}
    if size < n:
        found["call"] = Mark(_("calls waiting here: {n}", n=n - size))
    return found
