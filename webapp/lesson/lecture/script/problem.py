"""The board, the four tiles, and why 3 divides 4^k − 1."""

from collections.abc import Iterator

from solver import Tiling
from solver.big_ls import nested
from solver.board import QUADRANTS
from webapp.lesson.lecture.figures import BoardFigure, Gallery
from webapp.lesson.lecture.screens import Choice, Example, Formulas, Numbered, Screen, asked
from webapp.text.language import _


def four_tiles() -> Gallery:
    return Gallery(tuple(BoardFigure(Tiling(1, *divmod(quadrant, 2))) for quadrant in QUADRANTS))


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    yield Screen(
        _("Divide and conquer: covering a board"),
        BoardFigure(Tiling(4, 2 * board.row, 2 * board.col)),
        (
            Numbered(
                (
                    _("Find a recursive algorithm."),
                    _("Prove that it always works."),
                    _("Work out its running time."),
                    _("Write it as a program."),
                )
            ),
        ),
        _(
            "Divide and conquer solves a problem by solving smaller copies of it. We learn it on "
            "one puzzle. By the end, you will be able to make this pattern on a board a "
            "thousand squares wide, with a program of twenty lines."
        ),
    )
    yield Screen(
        _("A board with one special square"),
        BoardFigure(board),
        (
            _("The board has $2^k × 2^k = 4^k$ squares. Here $k = 3$."),
            _("One of them is the special square (★). It can be anywhere."),
        ),
        _(
            "The side of the board is a power of two, and one square is set aside. Each position "
            "of that square gives a different puzzle, so there are $4^k$ puzzles of this size."
        ),
        taps="special",
    )
    yield Screen(
        _("Cover the rest with L-shaped tiles"),
        four_tiles(),
        (
            _("A tile covers three squares, and can face four ways."),
            _("Cover every square except the special one. Tiles must not overlap."),
        ),
        _(
            "A tile is a 2 × 2 block with one square missing. Use as many of each kind as you "
            "like, but keep them on the board. Notice that these four pictures already solve "
            "every 2 × 2 puzzle."
        ),
    )
    yield from asked(
        Screen(
            _("How many tiles does this board need?"),
            BoardFigure(board),
            (),
            _("We do not yet know how to cover the board, but we can already count the tiles."),
        ),
        Choice(
            "$16$", _("That is one tile for each 2 × 2 block, but a tile covers only 3 squares.")
        ),
        Choice(
            f"${board.total}$",
            _("There are $64 − 1 = 63$ squares to cover, and each tile covers 3."),
            right=True,
        ),
        Choice("$22$", _("That is $64/3$ rounded up. The special square needs no tile.")),
        Choice(
            _("It depends on where ★ is"),
            _("Wherever the special square is, 63 squares are left, and each tile covers 3."),
        ),
    )
    big_ls = nested(board.root.board)
    around = [
        big.block.quadrant(quadrant)
        for big in big_ls
        for quadrant in QUADRANTS
        if quadrant != big.missing
    ]
    yield Screen(
        _("3 always divides $4^k − 1$"),
        BoardFigure(board, apart=tuple(big.block for big in big_ls[1:]), shaded=tuple(around)),
        (
            _("Around ★ lie three blocks of each size."),
            Formulas(
                (
                    "4^3 − 1 = 3([base|1] + [parts|4] + [tile|4^2])",
                    "4^k − 1 = 3(1 + 4 + … + 4^(k − 1))",
                )
            ),
            _("So a covering, if there is one, has $(4^k − 1)/3$ tiles."),
        ),
        _(
            "A $2^k × 2^k$ board has $4^k$ squares, so $4^k − 1$ must be covered. Look outwards "
            "from the special square: three single squares, three 2 × 2 blocks, three 4 × 4 "
            "blocks. Everything comes in threes, so the count always works out. That does not "
            "yet show that the tiles fit."
        ),
    )
