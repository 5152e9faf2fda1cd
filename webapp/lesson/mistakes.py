"""The words for a wrong guess at the next tile."""

from typing import NamedTuple

from solver import Tile, Tiling
from solver.prediction import Mistake, mistake
from webapp.lesson.narration import sub_board_name
from webapp.text.language import _
from webapp.text.words import call_name, quadrant_name, square_name


class Correction(NamedTuple):
    verdict: str
    """A few words, the same for every mistake of one kind."""
    reason: str


def correction(tiling: Tiling, guess: Tile, base: int = 0) -> Correction | None:
    """The words for what `solver.prediction.mistake` finds, or None if the guess is right."""
    kind = mistake(tiling, guess)
    if kind is None:
        return None
    call = tiling.call(tiling.step + 1)
    board = sub_board_name(call, base)
    if kind is Mistake.WRONG_SUB_BOARD:
        reason = _("The next call is {call}, on {board}.", call=call_name(call, base), board=board)
        return Correction(_("Wrong sub-board."), reason)
    if kind is Mistake.OFF_CENTRE:
        reason = _(
            "The tile goes at the centre of {board}, where its four sub-boards meet.", board=board
        )
        return Correction(_("Not at the centre."), reason)
    names = {
        "quadrant": quadrant_name(call.tile.missing),
        "at": square_name(call.board.covered, base),
    }
    if guess.corner == call.tile.corner:
        reason = _(
            "The tile's corner is in the correct square. Turn the tile to leave out the "
            "{quadrant} sub-board, which already has a special square, {at}.",
            **names,
        )
    else:
        reason = _(
            "Your tile reaches into the {quadrant} sub-board, "
            "which already has a special square, {at}.",
            **names,
        )
    return Correction(_("Right place, but turned the wrong way."), reason)


def first_correction(tiling: Tiling, guess: Tile) -> Correction | None:
    """The same verdict, for a student who has not yet met coordinates or the program."""
    said = correction(tiling, guess)
    if said is None:
        return None
    calls = tiling.calls_to(tiling.step + 1)
    if mistake(tiling, guess) is Mistake.WRONG_ROTATION:
        reason = _("Cover three of the four centre squares, and leave out the quarter that has ★.")
    elif not tiling.step:
        reason = _("One tile can reach three sub-boards only where they meet.")
    elif all(map(calls[-1].region.holds, guess.squares)):
        reason = _("You have the right sub-board, but a call lays its centre tile first.")
    else:
        name = quadrant_name(calls[-2].region.quadrant_of(calls[-1].board.covered))
        reason = _("The {name} sub-board is next.", name=name)
    return said._replace(reason=reason)
