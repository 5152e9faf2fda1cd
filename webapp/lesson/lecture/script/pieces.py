"""The optional part: a recursion that shrinks its problem by one."""

from collections.abc import Iterator

from solver.pieces.rules import BASE_N, goal_row, recursion_rows, start_row
from webapp.lesson.lecture.diagrams import Pieces
from webapp.lesson.lecture.screens import Example, Formulas, OnwardLink, Screen
from webapp.text.language import _

N = 5


def screens(_example: Example) -> Iterator[Screen]:
    rows = tuple(recursion_rows(N))
    smaller = len(start_row(N - 1))
    yield Screen(
        _("Turn the upper row into the lower one"),
        Pieces((start_row(N), goal_row(N))),
        (
            _("There are $n$ white pieces, $n$ black ones and two empty places."),
            _("A move jumps two neighbouring pieces into the gap, in the same order."),
        ),
        _(
            "The colours must end up alternating, and a pair must jump over at least one piece. "
            "Here $n = 5$. Halving the row does not help, so look for another way to make the "
            "problem smaller."
        ),
    )
    yield Screen(
        _("Move the middle pair to the end"),
        Pieces(rows[:2]),
        (_("One white and one black piece are now where they belong."),),
        _("The goal ends with a white piece and a black one, and the middle pair is just that."),
    )
    yield Screen(
        _("Fill the gap with the last two black pieces"),
        Pieces(rows[:3], smaller),
        (_("What is left is [parts|the same problem for $n − 1$]."),),
        _(
            "Cover the last two pieces with your hand: four white, four black and the gap. As "
            "with the centre tile, a little work has made a smaller problem of the same kind."
        ),
    )
    yield Screen(
        _("The base case is $n = 4$"),
        Pieces(tuple(recursion_rows(BASE_N))),
        (_("Five fixed moves solve it."),),
        _(
            "We cannot shrink any further, because the puzzle has no solution for three pieces of "
            "each colour. A base case need not be trivial. It only has to be solved directly."
        ),
    )
    yield Screen(
        _("One call makes a chain, not a tree"),
        Pieces(rows[:3], smaller),
        (
            Formulas(
                (
                    "T(n) = [parts|T(n − 1)] + [tile|2]",
                    "= T(4) + 2(n − 4)",
                    "= 2n − 3 = O(n)",
                )
            ),
            OnwardLink(_("Play it yourself"), "pieces", "mode=play"),
        ),
        _(
            "Let $T(n)$ be the number of moves, so $T(4) = 5$. Each level adds two moves, and "
            "there are $n − 4$ levels. The board's recurrence also went down by one, but it made "
            "four calls each time. The number of calls is what separates $O(n)$ from $O(4^k)$."
        ),
    )
