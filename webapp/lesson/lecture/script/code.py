"""What tr, tc, dr, dc and size mean, one block of the program, and why t is local."""

from collections.abc import Iterator

from solver import Region, Tiling
from solver.board import QUADRANTS
from solver.textbook.program import TEXTBOOK, TextbookLine, centre_of, origin_of
from solver.textbook.source import call_of, statement
from webapp.lesson.lecture.figures import BoardFigure, divided
from webapp.lesson.lecture.screens import (
    Choice,
    Code,
    Example,
    OnwardLink,
    Screen,
    ScreenTable,
    asked,
)
from webapp.text.language import _
from webapp.text.words import quadrant_name

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = QUADRANTS


def screens(example: Example) -> Iterator[Screen]:
    board, code = example
    region, special = board.root.board.split(TOP_RIGHT)
    arguments = (region.top, region.left, *special, region.size)
    yield Screen(
        _("Five numbers describe a subproblem"),
        _looking_at(board, region),
        (
            f"`{call_of(('tr', 'tc', 'dr', 'dc', 'size'), code)}`",
            _("`tr`, `tc`: the row and column of its top-left square."),
            _("`dr`, `dc`: the row and column of its ★."),
            _("`size`: its side."),
            _("Here: `{call}`", call=call_of(arguments, code)),
        ),
        _(
            "The program never copies a sub-board. All calls write into one array, `board`, and "
            "the arguments say which part is theirs. Rows and columns count from 0 at the top "
            "left of the whole board, in every call."
        ),
    )
    yield from _which_call(example)
    yield Screen(
        _("Stop, or take a tile and halve the side"),
        _looking_at(board, None),
        (
            _("`t` is the number of [tile|this call's tile]."),
            _("The lower half starts at row `tr + s`, and the right half at column `tc + s`."),
        ),
        _(
            "The base case comes first. `tile` is a global counter of the tiles so far, and each "
            "call that lays a tile takes the next number. `s` is the side of the four sub-boards."
        ),
        Code(code, "start", "half"),
    )
    yield Screen(
        _("One block for the top-left sub-board"),
        _looking_at(board, board.region.quadrant(TOP_LEFT)),
        (
            _("If ★ is in it, pass ★ on."),
            _("If not, write `t` on its square at the centre, and pass that square on as its ★."),
        ),
        _(
            "The square of the top-left sub-board that touches the centre is its bottom-right "
            "corner: one row above `tr + s`, and one column to the left of `tc + s`. Either way, "
            "the block makes exactly one recursive call."
        ),
        Code(code, "test0", "outside0", marked="write0"),
    )
    yield from _missing_line(example)
    headings = (_("Sub-board"), _("Its top-left square"), _("Its square at the centre"))
    blocks = [
        (quadrant_name(q), f"`{', '.join(origin_of(q))}`", f"`{', '.join(centre_of(q))}`")
        for q in QUADRANTS
    ]
    yield Screen(
        _("The four blocks differ only in their corners"),
        None,
        (
            ScreenTable((headings, *blocks)),
            _("Exactly three blocks take the `else` branch. Their three squares are the tile."),
        ),
        _(
            "So the function is the base case, `t`, `s`, and four blocks. Do not learn this table "
            "by heart. Draw a board, mark row `tr + s` and column `tc + s`, and read the corners "
            "off the drawing."
        ),
    )
    yield Screen(
        _("Why must `t` be a local variable?"),
        divided(board.at(6))._replace(numbers=True),
        (
            _("The program writes [tile|tile 1] one square at a time, between its calls."),
            _("After the first sub-board, `tile` is already 6. This call's own `t` is still 1."),
            _("With `tile` in place of `t`, one tile would get three different numbers."),
        ),
        _(
            "Our pictures lay a tile all at once, but each block of the program writes only its "
            "own square. The recursive calls in between change the global counter. Each call has "
            "its own `t`, which no other call can change."
        ),
        Code(code, "number", "number"),
    )
    yield Screen(
        _("One call covers the whole board"),
        BoardFigure(board.at(board.total), numbers=True, axes=True),
        (
            _("Make the array `board`, and start `tile` at 0. Then call:"),
            f"`{call_of((0, 0, *board.special, board.side), code)}`",
            _("When it returns, print `board`."),
            OnwardLink(_("The whole function"), "trace", f"{example.query()}&code={code}"),
        ),
        _(
            "The first call is given the whole board: its top-left square is row 0, column 0, and "
            "its ★ is the one in the input. Every other square then gets the number of its tile."
        ),
    )


def _looking_at(board: Tiling, region: Region | None) -> BoardFigure:
    return divided(board.at(1))._replace(focus=region, axes=True)


def _which_call(example: Example) -> Iterator[Screen]:
    board, code = example
    quadrant = TOP_RIGHT if board.root.tile.missing == BOTTOM_LEFT else BOTTOM_LEFT
    region, (row, col) = board.root.board.split(quadrant)
    top, left, size = region

    def call(*arguments: int) -> str:
        return f"`{call_of(arguments, code)}`"

    yield from asked(
        Screen(
            _("Which call covers the {name} sub-board?", name=quadrant_name(quadrant)),
            _looking_at(board, region),
            (f"`{call_of(('tr', 'tc', 'dr', 'dc', 'size'), code)}`",),
            _("Find its top-left square, then its special square, and then its side."),
        ),
        Choice(
            call(top, left, row, col, size),
            _(
                "It starts at row {top}, column {left}. Its ★ is part of [tile|the centre tile].",
                top=top,
                left=left,
            ),
            right=True,
        ),
        Choice(
            call(top, left, *board.special, size),
            _("The original ★ is outside this sub-board. Its own ★ is part of the centre tile."),
        ),
        Choice(
            call(left, top, col, row, size),
            _("Rows and columns are swapped. The row comes first, and counts downwards."),
        ),
        Choice(
            call(top, left, row, col, board.side),
            _("`size` is the side of the sub-board. If it never shrank, no call would return."),
        ),
    )


def _missing_line(example: Example) -> Iterator[Screen]:
    board, code = example

    def write(quadrant: int) -> str:
        return f"`{statement(TEXTBOOK, TextbookLine('write', quadrant), code)}`"

    yield from asked(
        Screen(
            _("Bottom-right block: which line is missing?"),
            _looking_at(board, board.region.quadrant(BOTTOM_RIGHT)),
            (),
            _("Which square of the bottom-right sub-board touches the centre?"),
            Code(code, "test3", "outside3", hidden="write3"),
        ),
        Choice(
            write(TOP_LEFT),
            _("That square is in the top-left sub-board. Each block has its own corner."),
        ),
        Choice(
            "`board[s][s] = t`",
            _("That works only when `tr` and `tc` are 0. Other calls must add their own corner."),
        ),
        Choice(
            write(BOTTOM_RIGHT),
            _("This sub-board touches the centre with its top-left square."),
            right=True,
        ),
        Choice("`board[dr][dc] = t`", _("That is the special square, which must not be covered.")),
    )
