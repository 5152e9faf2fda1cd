"""Covering 4 × 4 by hand, and how greedy laying gets stuck on 8 × 8."""

from collections.abc import Iterator

from solver import Tiling
from solver.greedy import lay_greedily
from webapp.lesson.lecture.figures import BoardFigure
from webapp.lesson.lecture.screens import Example, Screen
from webapp.text.language import _


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    small = Tiling(2, board.row // 2, board.col // 2, step=0)
    corners = small.children(small.root)
    beside = tuple(call.tile for call in corners if call.region.holds(small.special))
    others = tuple(call.tile for call in corners if call.tile not in beside)
    yield Screen(
        _("Can you cover a 4 × 4 board?"),
        BoardFigure(small),
        (_("It takes five tiles. Try it for a minute."),),
        _(
            "Try it on the screen or on paper before you go on. There is exactly one way to do "
            "it. If you get stuck, think about the corners of the board."
        ),
        taps="lay",
    )
    yield Screen(
        _("Start beside the special square"),
        BoardFigure(small, beside),
        (_("One tile completes the 2 × 2 block that holds ★."),),
        _("That block is a 2 × 2 puzzle, and we already know that one tile solves it."),
    )
    yield Screen(
        _("Fill the other three corners"),
        BoardFigure(small, beside + others),
        (_("Look at the shape of the gap that is left."),),
        _(
            "Push a tile into each of the other corners. Each leaves one square of its 2 × 2 "
            "block free, and those three squares meet at the centre."
        ),
    )
    yield Screen(
        _("The last tile fits at the centre"),
        BoardFigure(small.at(small.total)),
        (_("[parts|This tile] has one square in each of the three blocks without ★."),),
        _("Remember this tile. We found it last, but it is the key to boards of every size."),
    )
    tiles, stuck = lay_greedily(board.side, board.special)
    yield Screen(
        _("On 8 × 8, try being greedy"),
        BoardFigure(board, tuple(tiles[: len(tiles) // 2])),
        (_("Go row by row. Cover the first free square with the first tile that fits."),),
        _(
            "A larger board has too many choices to see at a glance. The simplest plan is to lay "
            "whatever fits and never look back. It starts well. Will it finish?"
        ),
    )
    yield Screen(
        _("Greedy laying gets stuck"),
        BoardFigure(board, tuple(tiles), wrong=(stuck,) if stuck else ()),
        (
            _("No tile can cover the red square."),
            _("We need a plan that never has to take a tile back."),
        ),
        _(
            "Every tile fitted when it was laid, and we cannot tell which one was the mistake. We "
            "could take tiles back and try again, but the number of possibilities grows very "
            "quickly with the board. Let us think instead."
        ),
    )
