"""The key steps of a run, as 16:9 sheets to show, to print or to save as a PDF."""

from dataclasses import dataclass, replace
from typing import Self

from flask import Blueprint
from werkzeug.wrappers import Response

from solver import Tiling
from webapp.drawing.scenes import tiling_scene
from webapp.inputs.query import Query, parse_tiling, tiling_fields
from webapp.inputs.settings import Settings
from webapp.inputs.state import State, chosen_board
from webapp.lesson.lecture.figures import BoardFigure
from webapp.lesson.lecture.screens import Block, Calls, Screen
from webapp.lesson.narration import narrate
from webapp.lesson.paper import key_steps
from webapp.pages.lecture.view import View
from webapp.text.language import _
from webapp.web.responses import respond

KS = range(1, 6)
blueprint = Blueprint("slides", __name__)


@dataclass(frozen=True)
class Slides(State):
    tiling: Tiling

    @classmethod
    def parse(cls, query: Query) -> Self:
        return cls(Settings.parse(query), parse_tiling(query, ks=KS).at(0))

    def own_fields(self) -> dict[str, object]:
        return tiling_fields(self.tiling) | {"step": None}

    def act(self, action: Query) -> Self:
        if board := chosen_board(self.tiling, action, self.settings.base, KS):
            return replace(self, tiling=board)
        return super().act(action)


@blueprint.get("/slides")
def show() -> Response:
    return respond(Slides, "pages/slides.html", _context)


def _context(state: Slides) -> dict[str, object]:
    tiling = state.tiling
    steps = key_steps(tiling)
    slides = {
        step: _slide(tiling.at(step), state.settings, f"{number} / {len(steps)}")
        for number, step in enumerate(steps, 1)
    }
    return {"ks": KS, "tiling": tiling, "slides": slides}


def _slide(tiling: Tiling, settings: Settings, eyebrow: str) -> View:
    """One step, as a screen of the lecture."""
    story = narrate(tiling, _("Each tile covers three squares. Where should the first one go?"))
    body: tuple[Block, ...] = (story.detail,)
    if tiling.calls and not tiling.finished:
        body += (Calls(tiling),)
    return View(
        Screen(story.headline, BoardFigure(tiling), body, note=""),
        eyebrow,
        tiling_scene(tiling, colours=settings.colours, numbers=bool(settings.numbers)),
    )
