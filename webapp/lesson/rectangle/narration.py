"""A board of any size in a sentence or two: its area, each step, or why there is no tiling."""

from solver import Rect
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.answer import NeedsSpecial
from solver.rectangles.obstacles import Area, DeadEnd, Marking, Pocket, Stranded, TooThin
from solver.rectangles.recursion import Base, Cut, RectangleCall
from webapp.lesson.narration import single_square
from webapp.lesson.story import Story
from webapp.text.language import N_, _, ngettext, sentences
from webapp.text.words import size_name, square_name

_WHY_BLOCKS_FIT = {
    2: N_("The strip is 2 wide, and 3 divides its length of {length}, so 2 × 3 blocks fill it."),
    3: N_("The strip is 3 wide, and its length of {length} is even, so 2 × 3 blocks fill it."),
    6: N_("The strip is 6 wide, so 2 × 3 blocks fit across it either way round, and fill it."),
}
_HOW_SOLVED: dict[Base, str] = {
    "block": N_("It is a single block, which two tiles cover."),
    "power": N_("Its side is a power of two, so the usual recursion covers it."),
    "search": N_("No strip can be taken off it, so its tiles were found by search."),
}


def narrate(answer: Answer, base: int = 0) -> Story:
    board = answer.board
    match answer.shown:
        case NeedsSpecial(squares):
            return _choice(board, len(squares))
        case RectangleTiling() as tiling:
            return _tiling(tiling)
        case Area(over):
            return _no_tiling(
                _("the number of squares to cover is not a multiple of 3"), _area(board, over)
            )
        case TooThin():
            detail = _("A tile is two squares wide, but this board is only one square wide.")
            return _no_tiling(_("the board is too thin"), detail)
        case Marking(marked):
            return _marking(board, len(marked))
        case DeadEnd() as dead_end:
            return _dead_end(dead_end, answer.step, base)


def reason(answer: Answer) -> str:
    """Why the board has no tiling as it stands, in words that need no picture."""
    board = answer.board
    match answer.shown:
        case NeedsSpecial():
            return _(
                "No tiling without a special square: {sum}, so one is left over. "
                "Give its row and column.",
                sum=_sum(board),
            )
        case Marking():
            story = narrate(answer)
            marks = _("Mark each free square whose row and column are both even.")
            return sentences(story.headline, marks, story.detail)
        case DeadEnd(square, attempts):
            opening = _("Only two tiles can cover {at}.", at=square_name(square))
            return sentences(narrate(answer.at(0)).headline, opening, *map(_spelled_out, attempts))
    story = narrate(answer)
    return sentences(story.headline, story.detail)


def rect_name(rect: Rect) -> str:
    return size_name(rect.height, rect.width)


def _sum(board: Board) -> str:
    """The area, divided by three."""
    threes, over = divmod(board.area, 3)
    written = f"{rect_name(board.rect)} = {board.area} = 3\u00a0×\u00a0{threes}"
    return f"{written}\u00a0+\u00a0{over}" if over else written


def _choice(board: Board, allowed: int) -> Story:
    if allowed == board.area:
        headline = _(
            "Any square of this {size} board can be the special one.", size=rect_name(board.rect)
        )
    elif 2 * allowed > board.area:
        headline = _("All but {n} of these squares can be the special one.", n=board.area - allowed)
    else:
        headline = _(
            "Only {n} of these {all} squares can be the special one.", n=allowed, all=board.area
        )
    why = _("{sum}, so the tiles leave one square over: the special square.", sum=_sum(board))
    return Story(headline, sentences(why, _("Click a square to choose it.")))


def _tiling(tiling: RectangleTiling) -> Story:
    if not tiling.step:
        return _start(tiling.board)
    call, step = tiling.calls[-1], tiling.step
    if tiling.finished:
        return Story(
            _("Tile {n:,} completes the board.", n=step), _summary(tiling), phase="combine"
        )
    if isinstance(call.case, Cut):
        return _strip(call, call.case, step)
    headline = _(
        "Tile {n:,} goes in the base case, a board of {size}.", n=step, size=rect_name(call.rect)
    )
    return Story(headline, _(_HOW_SOLVED[call.case]), phase="conquer")


def _start(board: Board) -> Story:
    size = rect_name(board.rect)
    if board.area == 1:
        return single_square()
    if board.special:
        return Story(
            _("Cover the {size} board, except its special square.", size=size),
            _("{sum}, so the tiles leave one square over: the special square.", sum=_sum(board)),
        )
    return Story(
        _("Cover the whole {size} board with L-shaped tiles.", size=size), no_special_square(board)
    )


def no_special_square(board: Board) -> str:
    if board.area % 3:
        return _("{sum}, so one special square would not be enough.", sum=_sum(board))
    return _("{sum} with nothing over, so there is no special square.", sum=_sum(board))


def _strip(call: RectangleCall, cut: Cut, step: int) -> Story:
    why = _(_WHY_BLOCKS_FIT[cut.width], length=cut.length)
    if step == call.first:
        headline = _(
            "Take off the {size} strip, and lay tile {n:,} in it.",
            size=rect_name(cut.strip),
            n=step,
        )
        return Story(headline, why, phase="divide")
    if step == call.last:
        rest = _(
            "The {size} board that is left is a smaller problem of the same kind.",
            size=rect_name(cut.rest),
        )
        return Story(_("Tile {n:,} completes the strip.", n=step), rest, phase="conquer")
    if (step - call.first) % 2:
        return Story(_("Tile {n:,} completes a block.", n=step), why, phase="conquer")
    return Story(_("Tile {n:,} starts a block.", n=step), why, phase="conquer")


def _summary(tiling: RectangleTiling) -> str:
    *cuts, last = tiling.plan
    assert not isinstance(last.case, Cut)
    size = rect_name(last.rect)
    if cuts:
        route = ngettext(
            "Taking off {n} strip left the base case, a board of {size}.",
            "Taking off {n} strips left the base case, a board of {size}.",
            len(cuts),
            size=size,
        )
    else:
        route = _("The {size} board is itself a base case.", size=size)
    return sentences(route, _(_HOW_SOLVED[last.case]))


def _no_tiling(cause: str, detail: str) -> Story:
    verdict = _("No tiling")
    return Story(_("{verdict}: {cause}.", verdict=verdict, cause=cause), detail, verdict)


def _area(board: Board, over: int) -> str:
    if board.special:
        return _(
            "Besides the special one, there are {n} squares. "
            "Count them off in threes: that leaves {over}.",
            n=board.to_cover,
            over=over,
        )
    return _(
        "{sum}. Counted off in threes, two squares are left over, and only one can be special.",
        sum=_sum(board),
    )


def _marking(board: Board, marked: int) -> Story:
    cause = _("{marked} marked squares, but only {n} tiles", marked=marked, n=board.total)
    detail = _(
        "No tile can cover two marked squares, so they need {marked} tiles. "
        "But {squares} squares have room for only {n}.",
        marked=marked,
        squares=board.to_cover,
        n=board.total,
    )
    return _no_tiling(cause, detail)


def _dead_end(dead_end: DeadEnd, step: int, base: int) -> Story:
    if not step:
        detail = _(
            "Only two tiles can cover the outlined square, {at}, and each leads to a dead end.",
            at=square_name(dead_end.square, base),
        )
        return _no_tiling(_("every way is a dead end"), detail)
    attempt = dead_end.attempts[step - 1]
    if isinstance(attempt, Stranded):
        detail = _(
            "Now no tile can cover the red square, {at}.", at=square_name(attempt.square, base)
        )
    else:
        detail = _(
            "It shuts in the {n} red squares, and 3 does not divide {n}.", n=len(attempt.squares)
        )
    if step == 1:
        return Story(_("The first of the two tiles is a dead end."), detail)
    verdict = _("no tiling")
    headline = _("The second tile fails too, so there is {verdict}.", verdict=verdict)
    return Story(headline, detail, verdict)


def _spelled_out(attempt: Stranded | Pocket) -> str:
    tile = " ".join(map(square_name, attempt.tile.squares))
    if isinstance(attempt, Stranded):
        at = square_name(attempt.square)
        return _("After the one on {tile}, no tile can cover {at}.", tile=tile, at=at)
    return _(
        "The one on {tile} shuts in {n} squares, and 3 does not divide {n}.",
        tile=tile,
        n=len(attempt.squares),
    )
