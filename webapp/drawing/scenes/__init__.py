"""A scene says what there is to see on a board. The page, SVG and Pillow all draw from it."""

from webapp.drawing.scenes.model import MAX_GRID, Beacon, Ghost, Note, Outline, Scene, SceneMark
from webapp.drawing.scenes.rectangles import rectangle_question, rectangle_scene
from webapp.drawing.scenes.tiles import Written, tiles_scene, written_scene
from webapp.drawing.scenes.tilings import (
    MAX_DETAIL,
    OVERVIEW,
    overview_scene,
    question_scene,
    screen_scene,
    tiling_scene,
)
from webapp.drawing.scenes.verdicts import checked_scene

__all__ = [
    "MAX_DETAIL",
    "MAX_GRID",
    "OVERVIEW",
    "Beacon",
    "Ghost",
    "Note",
    "Outline",
    "Scene",
    "SceneMark",
    "Written",
    "checked_scene",
    "overview_scene",
    "question_scene",
    "rectangle_question",
    "rectangle_scene",
    "screen_scene",
    "tiles_scene",
    "tiling_scene",
    "written_scene",
]
