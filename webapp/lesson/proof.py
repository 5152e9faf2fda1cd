"""The pictures of the induction in the Why it works tab."""

from dataclasses import replace
from functools import cache

from markupsafe import Markup

from solver import Tiling
from webapp.drawing.scene import Scene, marks_of, scene_of
from webapp.drawing.svg import svg


@cache
def proof_pictures() -> list[Markup]:
    """The base case; a board cut in four; its centre tile; the board covered."""
    board = Tiling(2, 0, 1)
    cut = marks_of(board.at(1), board.region)._replace(ring=None)

    def plain(tiling: Tiling) -> Scene:
        return scene_of(tiling, numbers=False)

    scenes = [plain(Tiling(0, 0, 0))]
    scenes += [replace(plain(board.at(step)), marks=cut) for step in (0, 1, board.total)]
    return [Markup(svg(scene, 24)) for scene in scenes]
