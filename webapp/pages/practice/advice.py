"""Whether tiles laid by hand can still be completed, and the words for that."""

from typing import NamedTuple

from solver import Square, Tile
from solver.completion import MAX_COUNTED_SIDE, SearchGaveUp, count_completions, find_completion
from solver.rectangles import Board
from webapp.lesson.story import Story
from webapp.text.language import _, ngettext
from webapp.text.words import quadrant_name, square_name
from webapp.web import heavy


class Outlook(NamedTuple):
    """What is known about completing a position."""

    rest: tuple[Tile, ...] = ()
    """Tiles that complete the board, if any were found."""
    ways: int | None = None
    """How many ways there are to complete it, where that is known."""


def outlook(board: Board, taken: frozenset[Square]) -> Outlook:
    """A way to complete the board and the number of ways, as far as either can be found."""
    if not board.tileable:
        return Outlook(ways=0)
    ways = None
    if min(board.rows, board.cols) <= MAX_COUNTED_SIDE:
        ways = count_completions(board.rows, board.cols, taken)
    if ways == 0:
        return Outlook(ways=0)
    light = board.area <= MAX_COUNTED_SIDE**2
    try:
        rest = heavy.run(find_completion, board.rows, board.cols, taken, light=light)
    except SearchGaveUp:
        return Outlook(ways=ways)
    return Outlook(ways=0) if rest is None else Outlook(tuple(rest), ways)


def outlook_story(board: Board, found: Outlook) -> Story:
    if not board.tileable:
        return Story(_("This board has no tiling."), _("No way of laying the tiles can cover it."))
    if found.ways == 0:
        return Story(_("This position cannot be completed."), _("Undo, or remove a tile."))
    if found.ways:
        detail = ngettext(
            "There is exactly {n:,} way left.", "There are {n:,} ways left.", found.ways
        )
    elif found.rest:
        detail = _(
            "The ways are counted only if one side of the board is {n} or less.", n=MAX_COUNTED_SIDE
        )
    else:
        detail = _("The search reached its limit. Lay or remove a few tiles, and ask again.")
        return Story(_("It is not known whether this can be completed."), detail)
    return Story(_("This position can be completed."), detail)


def hint_story(tile: Tile, base: int) -> Story:
    detail = _(
        "Its corner is {at}, and its notch is at the {quadrant}.",
        at=square_name(tile.corner, base),
        quadrant=quadrant_name(tile.missing),
    )
    return Story(_("Try the dashed tile."), detail)
