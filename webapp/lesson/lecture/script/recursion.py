"""The run on 8 × 8 with its call stack: slowly at first, and then a sub-board a press."""

from collections.abc import Iterator

from solver import Tiling
from webapp.lesson.lecture.figures import BoardFigure, at_work, divided
from webapp.lesson.lecture.screens import Calls, Choice, Example, Screen, asked
from webapp.text.language import _
from webapp.text.words import order_rule


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    yield Screen(
        _("The first call lays tile 1"),
        at_work(board.at(1)),
        (
            Calls(board.at(1)),
            _("Unless its board is 1 × 1, a call lays one tile and makes four calls."),
        ),
        _(
            "Now watch the order in which a computer does it. Each call is given one board. It "
            "lays the centre tile, and then makes a recursive call for each of its four "
            "sub-boards. The call stack lists the calls that have started and not yet returned."
        ),
        taps="special",
    )
    yield Screen(
        _("It calls itself on a 4 × 4 sub-board"),
        at_work(board.at(2)),
        (Calls(board.at(2)),),
        _(
            "The new call sees only the top-left sub-board and its special square. It does just "
            "what the first call did, and lays tile 2. Meanwhile the first call waits on the stack."
        ),
    )
    yield Screen(
        _("That call does the same, on 2 × 2"),
        at_work(board.at(3)),
        (Calls(board.at(3)),),
        _(
            "We go deeper before we go across. Two calls are now waiting. On a 2 × 2 board, the "
            "centre tile covers everything except the special square."
        ),
    )
    depth = len(board.calls_to(3)) + 1
    one_square = board.call(3).region.quadrant(0)
    at_the_bottom = at_work(board.at(3))._replace(
        apart=tuple(call.region for call in board.calls_to(3)), focus=one_square
    )
    yield Screen(
        _("The base case: a 1 × 1 board returns at once"),
        at_the_bottom,
        (Calls(board.at(3), depth),),
        _(
            "The 2 × 2 call also makes four calls. Each gets a single square, which is its own "
            "special square, so there is nothing to do. Every recursion needs such a base case, "
            "or it would never stop."
        ),
    )
    yield Screen(
        _("A call returns, and its caller goes on"),
        at_work(board.at(4)),
        (Calls(board.at(4)),),
        _(
            "The first 2 × 2 call has finished and left the stack. The 4 × 4 call carries on from "
            "where it stopped, and calls the next 2 × 2 sub-board, which lays tile 4."
        ),
    )
    yield Screen(
        _("The first 4 × 4 sub-board is done"),
        _between_calls(board.at(6)),
        (Calls(board.at(7), 1),),
        _(
            "Tiles 5 and 6 cover the other two 2 × 2 sub-boards. The 4 × 4 call has then made all "
            "four of its calls, so it returns. Only the first call is left on the stack."
        ),
    )
    yield Screen(
        _("Where does tile 7 go?"),
        _between_calls(board.at(6)),
        (order_rule(board.order),),
        _("First decide which call comes next. Then ask what every call does first."),
        taps="answer",
    )
    yield Screen(
        _("At the centre of the next sub-board"),
        at_work(board.at(7)),
        (Calls(board.at(7)),),
        _(
            "A call always lays its centre tile first, with the gap facing its own special "
            "square. It makes no difference whether that is the original one or a part of a tile."
        ),
    )
    yield Screen(
        _("The second sub-board is done"),
        _between_calls(board.at(11)),
        (Calls(board.at(12), 1), _("Trust the smaller call to do its job.")),
        _(
            "We have seen how a 4 × 4 call works, so we need not watch it again. This is the way "
            "to think about recursion: trust the smaller call to do its job."
        ),
    )
    yield Screen(
        _("The third sub-board is done"),
        _between_calls(board.at(16)),
        (Calls(board.at(17), 1),),
        _("Each 4 × 4 call lays five tiles: its own, and one in each of its 2 × 2 sub-boards."),
    )
    yield Screen(
        _("The first call returns: the board is covered"),
        BoardFigure(board.at(board.total), numbers=True),
        (_("$[tile|1] + [parts|4] + [base|16] = 21$ tiles, and not one was taken back."),),
        _(
            "The numbers show the order in which the tiles were laid, and they are what the "
            "program prints. The colour of a tile shows the size of the board that it was the "
            "centre of."
        ),
        taps="special",
    )
    yield from asked(
        Screen(
            _("How deep does the call stack get?"),
            BoardFigure(board.at(board.total), numbers=True),
            (_("Count the 1 × 1 calls too."),),
            _("The depth of the stack decides how much memory the recursion needs."),
        ),
        Choice("$3$", _("That leaves out the 1 × 1 call, which is on the stack until it returns.")),
        Choice(
            f"${depth}$",
            _("There is one call for each side: 8, 4, 2 and 1. In general the depth is $k + 1$."),
            right=True,
        ),
        Choice("$21$", _("That is the number of tiles. A call leaves the stack when it returns.")),
        Choice(
            "$85$",
            _("That is every call of the whole run. A call returns before its neighbour starts."),
        ),
    )


def _between_calls(tiling: Tiling) -> BoardFigure:
    return divided(tiling)._replace(numbers=True)
