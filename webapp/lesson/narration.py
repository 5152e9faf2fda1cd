"""Each step of the tiling in a sentence or two, which name its phase of divide and conquer."""

from solver import Call, Region, Square, Tiling
from solver.board import tiles_in
from solver.calls import SPECIAL
from solver.progress import calls_made
from webapp.lesson.story import Story
from webapp.text.language import _, ngettext, sentences
from webapp.text.words import quadrant_name, size_name, square_name


def narrate(tiling: Tiling, invitation: str = "") -> Story:
    """`invitation` says what a click on the empty board does."""
    if tiling.k == 0:
        return single_square()
    if not tiling.step:
        return Story(
            _("Cover the board with L-shaped tiles."),
            sentences(_("Cover every square except the special one (★)."), invitation),
        )
    if tiling.finished:
        return _finished(tiling)
    call = tiling.calls[-1]
    story = _conquered(call) if call.size == 2 else _divided(call)
    if not (closed := _just_closed(tiling)):
        return story
    if tiling.depth_first:
        returns = _("Its call returns, and its four parts join up again.")
    else:
        returns = _("Its four parts join up again.")
    headline = _("The {place} {size} sub-board is covered.", **_place_and_size(closed))
    return Story(headline, sentences(returns, story.headline), phase="combine")


def single_square() -> Story:
    return Story(
        _("A 1 × 1 board needs no tile."),
        _("Its only square is the special square. This is the base case."),
    )


def sub_board_name(call: Call, base: int) -> str:
    top, left, size = call.region
    if call.number == 1:
        return _("the whole board")
    at = square_name(Square(top, left), base)
    return _("the {size} sub-board at {at}", size=size_name(size), at=at)


def _place_and_size(call: Call) -> dict[str, str]:
    corner = Square(call.region.top, call.region.left)
    quadrant = Region.around(corner, 2 * call.size).quadrant_of(corner)
    return {"place": quadrant_name(quadrant), "size": size_name(call.size)}


def _just_closed(tiling: Tiling) -> Call | None:
    """The largest divided sub-board that the tile before the newest one completed."""
    before = tiling.step - 1
    calls = tiling.calls_to(before)[:-1] if before else []
    return next(
        (one for one in calls if one.laid(tiling.order, before) == tiles_in(one.size)), None
    )


def _divided(call: Call) -> Story:
    if call.number == 1:
        headline = _("Tile 1 divides the {size} board.", size=size_name(call.size))
    else:
        names = _place_and_size(call)
        headline = _("Tile {n:,} divides the {place} {size} sub-board.", n=call.number, **names)
    detail = _(
        "Now each of its four {size} sub-boards has one special square. "
        "They are smaller problems of the same kind.",
        size=size_name(call.size // 2),
    )
    return Story(headline, detail, phase="divide")


def _conquered(call: Call) -> Story:
    if call.covered_by == SPECIAL:
        detail = _("Its special square (★) is the one that the whole board started with.")
    else:
        detail = _("Its special square (★) is a part of tile {n:,}.", n=call.covered_by)
    headline = _("Tile {n:,} covers a 2 × 2 sub-board.", n=call.number)
    return Story(headline, detail, phase="conquer")


def _finished(tiling: Tiling) -> Story:
    totals = ngettext(
        "It took {n:,} tile and {calls:,} calls.",
        "It took {n:,} tiles and {calls:,} calls.",
        tiling.total,
        calls=calls_made(tiling),
    )
    detail = sentences(_("Every call has returned, and the parts form one board again."), totals)
    return Story(_("Tile {n:,} completes the board.", n=tiling.step), detail, phase="combine")
