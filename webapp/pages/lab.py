"""The lab sheet, and its starter files."""

from dataclasses import dataclass
from typing import Self

from flask import Blueprint
from werkzeug.wrappers import Response

from solver import Tiling
from webapp.drawing.scenes import tiling_scene
from webapp.inputs.query import Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.lesson import listings
from webapp.web.responses import download, request_query, respond

EXAMPLE = Tiling(2, 0, 2)
STARTERS = {"python": "chessboard.py", "c": "chessboard.c", "java": "Main.java"}
blueprint = Blueprint("lab", __name__)


@dataclass(frozen=True)
class Lab(State):
    @classmethod
    def parse(cls, query: Query) -> Self:
        return cls(Settings.parse(query, codes=listings.LANGUAGES))

    def own_fields(self) -> dict[str, object]:
        return {}


@blueprint.get("/lab")
def show() -> Response:
    return respond(Lab, "pages/lab.html", _context)


@blueprint.get("/lab/starter")
def starter() -> Response:
    settings = Lab.parse(request_query()).settings
    source = listings.starter(settings.code, settings.base)
    return download(source.encode(), "text/plain", STARTERS[settings.code])


def _context(state: Lab) -> dict[str, object]:
    code, base = state.settings.code, state.settings.base
    return {
        "codes": listings.LANGUAGES,
        "filename": STARTERS[code],
        "starter": listings.highlighted(listings.starter(code, base), code),
        "example_input": listings.board_input(EXAMPLE, base),
        "example_output": "\n".join(" ".join(map(str, row)) for row in EXAMPLE.grid().tolist()),
        "example_scenes": [tiling_scene(EXAMPLE.at(step), cards=step == 2) for step in (1, 2, 5)],
    }
