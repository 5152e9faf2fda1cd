"""Predict: the run waits for the student to place its next tile."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from solver import ORDERS, Tile, Tiling
from solver.prediction import mistake
from solver.rectangles import Board
from webapp.drawing.scenes import Ghost, question_scene
from webapp.inputs.query import Query, parse_tiling, tiling_fields
from webapp.inputs.settings import Settings
from webapp.inputs.state import chosen_board
from webapp.lesson.mistakes import Correction, correction
from webapp.lesson.story import Story
from webapp.pages.practice.placing import KS, REFUSALS, Placing, board_context, fits, parse_turn
from webapp.text.language import N_, _, sentences

_NOTES = {
    "": N_("Drag a tile onto the board, or choose one and click the square for its corner."),
    "right": N_("Tile {last} was right!"),
    "shown": N_("That is where tile {last} goes."),
    **REFUSALS,
}


@dataclass(frozen=True)
class Predict(Placing):
    tiling: Tiling
    asked: int
    """How many tiles the student has placed or been shown."""
    right: int
    """How many of the answers were right at the first try."""
    guess: Tile | None
    """The latest wrong answer for the tile that is being asked for."""

    PASSING: ClassVar = ("step", "asked", "right", "guess", "note", "turn")

    @classmethod
    def parse(cls, query: Query) -> Self:
        tiling = parse_tiling(query, ks=KS)
        asked = query.number("asked", 0, tiling.step, 0)
        guess = None
        if "guess" in query:
            parts, last = query.parts("guess", "top", "left", "missing"), tiling.side - 2
            top, left = (parts.number(name, 0, last) for name in ("guess.top", "guess.left"))
            guess = Tile(top, left, parts.number("guess.missing", 0, 3))
        note, right = query.choice("note", _NOTES), query.number("right", 0, asked, 0)
        return cls(Settings.parse(query), parse_turn(query), note, tiling, asked, right, guess)

    def own_fields(self) -> dict[str, object]:
        return tiling_fields(self.tiling) | {
            "turn": self.turn or None,
            "asked": self.asked or None,
            "right": self.right or None,
            "guess": self.guess and ",".join(map(str, self.guess)),
            "note": self.note or None,
        }

    @property
    def board(self) -> Board:
        return Board(self.tiling.side, self.tiling.side, self.tiling.special)

    def shared(self) -> Self:
        """The exercise as it was set, without this student's answers."""
        return replace(self._restarted(self.tiling.at(self.tiling.step - self.asked)), turn=0)

    def act(self, action: Query) -> Self:
        if "go" in action:
            shown = action.choice("go", ("show", "again")) == "show"
            return self._advanced("shown") if shown else self.shared()
        chosen = chosen_board(self.tiling, action, self.settings.base, KS)
        if "order" in action:
            chosen = replace(self.tiling, order=action.choice("order", ORDERS))
        if chosen is None:
            return super().act(action)
        return self if chosen.at(0) == self.tiling.at(0) else self._restarted(chosen.at(0))

    def laid(self, tile: Tile) -> Self:
        tiling = self.tiling
        # A second tap on the tile that was just right is not an answer for the next one.
        repeated = self.note == "right" and tiling.step and tile == tiling.tile(tiling.step)
        if tiling.finished or repeated:
            return self
        if not fits(tile, self.board):
            return replace(self, note="off")
        if tiling.number_at(*tile.corner):
            return replace(self, note="taken")
        if mistake(tiling, tile):
            return replace(self, guess=tile, note="")
        return self._advanced("right")

    def _restarted(self, tiling: Tiling) -> Self:
        return replace(self, tiling=tiling, asked=0, right=0, guess=None, note="")

    def _advanced(self, note: str) -> Self:
        if self.tiling.finished:
            return self
        right = self.right + 1 if note == "right" and not self.guess else self.right
        tiling = self.tiling.at(self.tiling.step + 1)
        return replace(
            self, tiling=tiling, asked=self.asked + 1, right=right, guess=None, note=note
        )


def context(state: Predict) -> dict[str, object]:
    tiling, settings = state.tiling, state.settings
    guess = None if tiling.finished else state.guess
    wrong = correction(tiling, guess, settings.base) if guess else None
    scene = question_scene(tiling, settings.colours, hint=bool(wrong))
    if not settings.numbers:
        scene = replace(scene, numbering="none")
    if guess and wrong:
        scene = scene.marked(Ghost(guess, "wrong"))
    by_rotation = settings.colours == "rotation"
    return {"tiling": tiling} | board_context(scene, _story(state, wrong), by_rotation=by_rotation)


def _story(state: Predict, wrong: Correction | None) -> Story:
    tiling = state.tiling
    if tiling.finished:
        score = _(
            "You placed {right} of {asked} at the first try.", right=state.right, asked=state.asked
        )
        return Story(_("The board is covered."), score)
    question = _("Where does tile {n} go?", n=tiling.step + 1)
    if not wrong or state.note:
        return Story(question, _(_NOTES[state.note], last=tiling.step))
    return Story(sentences(wrong.verdict, question), wrong.reason, wrong.verdict)
