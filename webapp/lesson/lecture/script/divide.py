"""One tile at the centre makes four smaller problems of the same kind."""

from collections.abc import Iterator

from webapp.drawing.palette import SHADED
from webapp.lesson.lecture.figures import BoardFigure, divided
from webapp.lesson.lecture.screens import Example, Numbered, Screen
from webapp.text.language import _


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    quarters = [call.region for call in board.children(board.root)]
    without = tuple(region for region in quarters if not region.holds(board.special))
    yield Screen(
        _("Split the board into four"),
        divided(board),
        (
            _("We can cover a 4 × 4 board with one ★. Here are four 4 × 4 boards."),
            _("Is each one the same problem as before?"),
        ),
        _(
            "When a problem is too large, look for smaller problems of the same kind inside it. "
            "Halving both sides of a $2^k × 2^k$ board gives four sub-boards of "
            "$2^(k − 1) × 2^(k − 1)$. Look at each of them carefully."
        ),
        taps="special",
    )
    yield Screen(
        _("Three of them are not the same problem"),
        divided(board)._replace(shaded=without, shade=SHADED),
        (
            _("[leaf|These three] have no special square."),
            _("Each has 16 squares, and 3 does not divide 16."),
        ),
        _(
            "Our problem is a board with exactly one special square. Only one sub-board is like "
            "that. The other three cannot be covered on their own at all. Each of them needs one "
            "square taken away."
        ),
    )
    yield Screen(
        _("Where can one tile repair all three?"),
        divided(board),
        (_("Lay one tile so that every sub-board has exactly one square that needs no cover."),),
        _(
            "A tile has three squares, and three sub-boards each need to lose one. Think of the "
            "last tile on the 4 × 4 board."
        ),
        taps="answer",
    )
    yield Screen(
        _("Lay it at the centre"),
        BoardFigure(board.at(1), shaded=without, shade=SHADED),
        (_("[tile|One tile] covers a corner of each sub-board that has no special square."),),
        _(
            "The centre is the only place where the sub-boards meet. The gap in the tile faces "
            "the sub-board that holds the special square. Wherever that square is, one of the "
            "four tiles faces the right way."
        ),
        taps="special",
    )
    yield Screen(
        _("Divide: four smaller problems of the same kind"),
        divided(board.at(1)),
        (
            _("Treat each square of [tile|the tile] as the special square of its sub-board."),
            _("Now every sub-board has exactly one ★."),
        ),
        _(
            "This is the whole idea. A square that is already covered must not be covered again, "
            "which is just what “special” means. So we have four subproblems that are the same "
            "as the original, with half the side."
        ),
        taps="special",
    )
    yield Screen(
        _("Conquer: solve each one the same way"),
        divided(board.at(board.total)),
        (
            _("Each sub-board gets [parts|a tile at its own centre], and is divided again."),
            _("A method that uses itself like this is recursive."),
        ),
        _(
            "We need no new idea for the sub-boards. They share no squares, so each can be "
            "covered without looking at the others. The boards keep shrinking until there is "
            "nothing left to cover."
        ),
    )
    yield Screen(
        _("Combine: put them back together"),
        BoardFigure(board.at(board.total)),
        (
            _("The four coverings and [tile|the centre tile] cover the whole board."),
            _("Divide, conquer, combine: that is divide and conquer."),
        ),
        _(
            "Here combining takes no work, because every tile is already in its place. In other "
            "algorithms, such as merge sort, it is where most of the work is done."
        ),
        taps="special",
    )
    yield Screen(
        _("The whole algorithm"),
        divided(board.at(1)),
        (
            Numbered(
                (
                    _("If the board is 1 × 1, stop."),
                    _("Split it into four sub-boards."),
                    _("Lay [tile|a tile] at the centre, on the three that have no ★."),
                    _("Cover each of the four by these same steps."),
                )
            ),
        ),
        _(
            "Copy this down. In the rest of the lesson we watch these four steps run, prove that "
            "they work, count their time, and turn them into a program."
        ),
    )
