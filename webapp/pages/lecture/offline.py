"""The lecture as one HTML file that needs no server.

Every screen, and the outcome of every answer, is rendered here. The file's script only chooses
among them, so it knows no rule of the lesson.
"""

from collections import defaultdict
from itertools import product, starmap
from typing import NamedTuple

from flask import render_template

from solver import Tile
from solver.board import QUADRANTS
from webapp import ROOT
from webapp.pages.lecture.state import Lecture
from webapp.pages.lecture.view import Feedback, View, judged, view_of
from webapp.web import assets
from webapp.web.questions import TileQuestion


class OfflineScreen(NamedTuple):
    state: Lecture
    view: View
    picked: list[View]
    """The screen after each of its choices has been picked."""
    tiles: dict[Feedback | None, list[str]]
    """The tiles that a student can lay here, by what is then said."""


def offline_file(lecture: Lecture) -> bytes:
    return render_template(
        "lecture/offline.html",
        settings=lecture.settings,
        steps=[_step(lecture.at(step)) for step in range(lecture.total + 1)],
        styles=assets.styles().get_data(as_text=True),
        htmx=(ROOT / "static/vendor/htmx.min.js").read_text("utf-8"),
    ).encode()


def _step(state: Lecture) -> OfflineScreen:
    view = view_of(state)
    screen = view.screen
    if screen.taps == "special":
        # Another special square would need a solver.
        view = view._replace(screen=screen._replace(taps=""), remark=None)
    picks = range(0 if screen.revealed else len(screen.choices))
    return OfflineScreen(state, view, [view._replace(pick=pick) for pick in picks], _tiles(state))


def _tiles(state: Lecture) -> dict[Feedback | None, list[str]]:
    """A tile is named by its squares, in reading order, as in 3,3;4,3;4,4."""
    found = defaultdict(list)
    question, corners = state.question(), range(state.board.side - 1)
    for tile in starmap(Tile, product(corners, corners, QUADRANTS)):
        if state.free.issuperset(tile.squares):
            remark = judged(question, tile) if isinstance(question, TileQuestion) else None
            found[remark].append(";".join(f"{row},{col}" for row, col in tile.squares))
    return found
