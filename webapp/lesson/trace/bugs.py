"""The bugs to offer, and the exercise of finding one from the board that it prints."""

import random

from solver import Tiling
from solver.textbook.program import TEXTBOOK, TextbookLine
from solver.textbook.running import printed
from solver.textbook.slips import SLIPS, Slip
from solver.textbook.source import statement
from webapp.text.language import N_, _

_COMMON = {
    "br-test-row-boundary": N_("> in place of >="),
    "tl-test-col-boundary": N_("<= in place of <"),
    "tr-test-or": N_("“or” in place of “and”"),
    "tl-write-row-more": N_("A square off by one"),
    "bl-write-missing": N_("A write left out"),
    "br-square-col-more": N_("A square off the board"),
    "tr-else-origin-col-half": N_("+ s missing"),
    "bl-if-origin-special": N_("dr, dc in place of tr, tc"),
    "br-if-square-swapped": N_("dr and dc swapped"),
    "tl-else-square-special": N_("Old special square passed on"),
    "br-else-missing": N_("A call left out"),
    "base-2": N_("Base case at size 2"),
    "counter-late": N_("tile in place of t"),
    "counter-by-value": N_("The counter passed by value"),
    "midpoint": N_("Midpoint without tr, tc"),
}
_ONE_LINE = [
    (slip, slip.lines[0])
    for slip in SLIPS.values()
    if len(slip.lines) == 1 and slip.lines[0].quadrant is not None and not slip.moves_a_line
]
"""The bugs that change one line of one block, each with its line."""
LINES = {line.name: line for _slip, line in _ONE_LINE}
"""The lines that an exercise may change, by name."""


def common_bugs(code: str) -> dict[str, str]:
    """The label of each bug in the Break it menu, by the bug's name."""
    labels = {name: _(label) for name, label in _COMMON.items()}
    return labels if code == "python" else labels | {"tr-test-or": _("|| in place of &&")}


def bugs_in(line: TextbookLine) -> list[Slip]:
    return [slip for slip, changed in _ONE_LINE if changed == line]


def labelled_bugs_in(line: TextbookLine, code: str) -> dict[str, str]:
    """The text of the line under each of its bugs, by the bug's name."""
    return {
        slip.name: statement(slip.program, line, code) or _("Leave it out")
        for slip in bugs_in(line)
    }


def hidden_bug(number: int, tiling: Tiling) -> Slip:
    """The bug of the exercise with this number. It spoils the board, but never writes off it.

    Saved links hold the number, so the choice must never change.
    """
    rng, right = random.Random(number), printed(TEXTBOOK, tiling)
    kinds = sorted({line.kind for line in LINES.values()})
    rng.shuffle(kinds)
    # Choose the kind of line first. Otherwise calls, which have the most bugs, would usually win.
    bugs = sorted(rng.sample(_ONE_LINE, len(_ONE_LINE)), key=lambda bug: kinds.index(bug[1].kind))
    return next(slip for slip, _line in bugs if printed(slip.program, tiling) not in (None, right))


def alike_bug(line: TextbookLine, hidden: Slip, tiling: Tiling) -> Slip | None:
    """A bug in this line that prints the same board as the hidden one. It is a right answer too."""
    if hidden.lines == [line]:
        return hidden
    wrong = printed(hidden.program, tiling)
    return next((slip for slip in bugs_in(line) if printed(slip.program, tiling) == wrong), None)
