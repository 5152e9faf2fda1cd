"""What the templates need to draw one screen, with whatever a student has tapped on it."""

from typing import NamedTuple

from solver import Region, Tile
from webapp.drawing.scenes import Ghost, Outline, Scene
from webapp.lesson import listings
from webapp.lesson.lecture.figures import BoardFigure
from webapp.lesson.lecture.screens import Screen
from webapp.pages.lecture.state import ORDERS, Lecture
from webapp.text.language import _, sentences
from webapp.web.questions import ChoiceQuestion, TileQuestion


class Feedback(NamedTuple):
    """A line that says how to use the board, or how a student's answer fared."""

    text: str
    tone: str = "hint"
    """One of hint, good and bad."""


class View(NamedTuple):
    screen: Screen
    eyebrow: str
    scene: Scene | None = None
    """Given if the figure is one board."""
    choices: ChoiceQuestion | None = None
    pick: int | None = None
    remark: Feedback | None = None


def context(state: Lecture) -> dict[str, object]:
    return {"view": view_of(state), "orders": ORDERS, "codes": listings.LANGUAGES}


def view_of(state: Lecture) -> View:
    screen = state.screen
    eyebrow = f"{state.number} · {_(state.part.title)}"
    view = View(screen, eyebrow, choices=state.choices(screen), pick=state.pick)
    if not isinstance(screen.figure, BoardFigure):
        return view
    scene, remark = _tapped(state, screen.figure, screen.taps)
    begun = (Outline(Region(*square, 1).rect, "focus") for square in state.taps.begun)
    return view._replace(scene=scene.marked(*begun), remark=remark)


def judged(question: TileQuestion, tile: Tile) -> Feedback:
    if mistake := question.mistake(tile):
        return Feedback(sentences(*mistake), "bad")
    return Feedback(_("Correct."), "good")


def _tapped(state: Lecture, board: BoardFigure, tapping: str) -> tuple[Scene, Feedback | None]:
    tiles = state.taps.tiles
    how_to_lay = Feedback(_("Pick three squares to lay a tile."))
    if tapping == "special":
        # A hall needs telling only once.
        is_told = not state.settings.present or state.number == 1
        hint = Feedback(_("Pick any square to make it the special one."))
        return board.scene(), hint if is_told else None
    if tapping == "lay" and tiles:
        covered = len(tiles) == board.tiling.total
        remark = Feedback(_("Pick a tile to take it off."))
        scene = board._replace(tiles=tiles).scene()
        return scene, Feedback(_("The board is covered."), "good") if covered else remark
    if tiles and isinstance(question := state.question(), TileQuestion):
        remark = judged(question, tiles[0])
        ghost = Ghost(tiles[0], "right" if remark.tone == "good" else "wrong")
        return board.scene().marked(ghost), remark
    return board.scene(), how_to_lay if tapping else None
