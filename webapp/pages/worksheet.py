"""Sheets to print: a handout of blank boards and questions, its key, and a worked example."""

from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import product
from typing import Self

from flask import Blueprint
from markupsafe import Markup
from werkzeug.wrappers import Response

from solver import ORDERS, Square, Tiling
from webapp.drawing.exports import spaced_steps
from webapp.drawing.scenes import tiling_scene
from webapp.drawing.vector import svg_file
from webapp.inputs.query import Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.lesson.paper import answers
from webapp.text.language import N_, _
from webapp.web.responses import respond

KS = range(2, 5)
BOARDS = {2: 6, 3: 6, 4: 4}
"""How many boards a sheet has for each k. More would leave no room to write in the squares."""
PARTS = {"handout": N_("Handout"), "key": N_("Answer key"), "example": N_("Worked example")}
"""Each is printed by itself, so that the key cannot go out with the handout."""
_MAX_EXAMPLE_STEPS = 23
_MAX_SEED = 999_999
blueprint = Blueprint("worksheet", __name__)


@dataclass(frozen=True)
class Worksheet(State):
    k: int
    order: str
    seed: int
    part: str

    @classmethod
    def parse(cls, query: Query) -> Self:
        return cls(
            Settings.parse(query),
            query.number("k", KS[0], KS[-1], 3),
            query.choice("order", ORDERS, "rows"),
            query.number("seed", 0, _MAX_SEED, 1),
            query.choice("part", PARTS, "handout"),
        )

    def own_fields(self) -> dict[str, object]:
        return {"k": self.k, "order": self.order, "seed": self.seed, "part": self.part}

    def act(self, action: Query) -> Self:
        if action.text("seed") == "next":
            return replace(self, seed=(self.seed + 1) % (_MAX_SEED + 1))
        return super().act(action)

    def tilings(self) -> list[Tiling]:
        """The boards of the exercises, then that of the example, then that of the questions.

        A hash orders the special squares, because `random.shuffle` may change between versions
        of Python, and a saved link must always give the same boards.
        """

        def rank(square: Square) -> bytes:
            return sha256(f"{self.seed},{square.row},{square.col}".encode()).digest()

        squares = sorted(map(Square._make, product(range(2**self.k), repeat=2)), key=rank)
        return [Tiling(self.k, *square, self.order) for square in squares[: BOARDS[self.k] + 2]]


@blueprint.get("/worksheet")
def show() -> Response:
    return respond(Worksheet, "pages/worksheet.html", _context)


def _drawn(tiling: Tiling, numbers: bool = True, cards: bool = False) -> Markup:
    return Markup(svg_file(tiling_scene(tiling, numbers=numbers, cards=cards), 32, mono=True))


def _context(state: Worksheet) -> dict[str, object]:
    *tilings, example, questioned = state.tilings()
    steps = spaced_steps(example.total, _MAX_EXAMPLE_STEPS)
    return {
        "ks": KS,
        "parts": {name: _(label) for name, label in PARTS.items()},
        "side": example.side,
        "drawn": _drawn,
        "tilings": tilings,
        "questioned": questioned,
        "answers": answers(questioned, state.seed, state.settings.base),
        "strip": [(n, _drawn(example.at(n), state.k < KS[-1], cards=True)) for n in steps],
    }
