"""Why a board is wrong, where that can be proved, and otherwise where it first goes wrong."""

from typing import NamedTuple

from solver import Square, Tiling
from solver.calls import VISITS
from solver.judging.diagnosis import Fit, first_differing_call, fitting_slips, still_fitting
from solver.judging.verdict import Labelled, Verdict
from solver.textbook.slips import SLIPS
from webapp.homework.report import Counting
from webapp.inputs.source import MAX_TRACED_K
from webapp.text.language import _, listed, sentences
from webapp.text.slips import slip_told
from webapp.text.words import call_name


class Cause(NamedTuple):
    """A bug in the textbook's program that is proved to print this very board."""

    text: str
    """The bug in words, with any code between backticks."""
    trace: dict[str, object]
    """The parameters of /trace for the step that goes wrong. It is empty for a large board."""
    slip: str
    special: Square
    """The special square for which the bug prints the board."""


def proved_causes(board: Labelled, special: Square | None) -> list[Cause]:
    """The bugs that print this board, and only those with the same numbers if there are any.

    With no special square given, a bug must print the board for every square that any bug needs.
    """
    fits = fitting_slips(board, special)
    for square in {fit.special for fit in fits}:
        unproved = [fit for fit in fits if fit.special != square]
        proved = still_fitting(unproved, board, square) if unproved else []
        fits = [fit for fit in fits if fit.special == square or fit in proved]
    exact = [fit for fit in fits if fit.same_numbers] or fits
    return causes_of(sorted(exact, key=lambda fit: fit.leaves_the_board), len(board.ids))


def bug_in(causes: list[Cause]) -> str:
    """The bug in words, if only one explains the board."""
    return slip_told(SLIPS[causes[0].slip]) if len(causes) == 1 else ""


def causes_of(fits: list[Fit], side: int) -> list[Cause]:
    return [
        Cause(_in_words(fit, place), _trace_fields(fit, side), fit.slip.name, fit.special)
        for place, fit in enumerate(fits)
    ]


def _in_words(fit: Fit, place: int) -> str:
    lead = _("This bug would explain it too.") if place else _("One bug explains this output.")
    caveats = [] if fit.same_numbers else [_("It would label the tiles differently from yours.")]
    if fit.leaves_the_board:
        caveats.append(_("It also writes off the board, which a program can do unnoticed."))
    return sentences(lead, slip_told(fit.slip), *caveats)


def _trace_fields(fit: Fit, side: int) -> dict[str, object]:
    k, (row, col) = side.bit_length() - 1, fit.special
    if k > MAX_TRACED_K:
        return {}
    order = "columns" if fit.visits == VISITS["columns"] else "rows"
    board = {"k": k, "row": row, "col": col, "order": order}
    return board | {"slip": fit.slip.name, "step": "wrong", "code": "c"}


def first_difference(verdict: Verdict, tiling: Tiling, counting: Counting) -> str:
    if counting.upward_height or verdict.corners.shape != (tiling.side, tiling.side):
        return ""
    if not (call := first_differing_call(verdict, tiling)):
        return ""
    return _(
        "The first call whose tile differs from the recursion's is {call}. "
        "It should cover {squares}.",
        call=call_name(call, counting.base),
        squares=listed([*map(counting.name, call.tile.squares)]),
    )
