"""The main lesson: step through the tiling of a board."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self
from urllib.parse import urlencode

from flask import Blueprint, url_for
from werkzeug.wrappers import Response

from solver import Region, Tiling
from solver.progress import next_finish
from solver.tiling import MAX_K
from webapp.drawing.grid import Grid
from webapp.drawing.scene import MAX_DETAIL, scene_for_screen
from webapp.inputs import viewport
from webapp.inputs.query import Query, parse_tiling, tiling_fields
from webapp.inputs.settings import NO_TAB, Settings
from webapp.inputs.state import chosen_board
from webapp.inputs.viewport import Viewport
from webapp.lesson import calls, cost, listings, narration, stack, summary
from webapp.lesson.story import Story
from webapp.pages import asking
from webapp.pages.downloads import tiling_menu
from webapp.text.language import N_, _
from webapp.web.questions import TileQuestion
from webapp.web.responses import respond
from webapp.web.run import Run, Skip

KS = range(MAX_K + 1)
blueprint = Blueprint("watch", __name__)


@dataclass(frozen=True)
class Watch(Run):
    tiling: Tiling
    viewport: Viewport

    NEXT: ClassVar = N_("Next tile")
    TABS: ClassVar = {
        NO_TAB: N_("Recursion"),
        "calls": N_("Calls"),
        "code": N_("Code"),
        "cost": N_("Cost"),
        "why": N_("Why it works"),
    }
    PASSING: ClassVar = ("step", "view", "follow")
    CARRIED: ClassVar = ("k", "row", "col", "order")

    @classmethod
    def parse(cls, query: Query) -> Self:
        tiling = parse_tiling(query)
        settings = Settings.parse(query, tuple(cls.TABS), listings.LANGUAGES)
        return cls(settings, tiling, Viewport.parse(query, tiling))

    def own_fields(self) -> dict[str, object]:
        return tiling_fields(self.tiling) | self.viewport.fields(self.tiling)

    @property
    def step(self) -> int:
        return self.tiling.step

    @property
    def total(self) -> int:
        return self.tiling.total

    def at(self, step: int) -> Self:
        return replace(self, tiling=self.tiling.at(step))

    @property
    def skips(self) -> tuple[Skip, ...]:
        label = N_("Finish sub-board") if self.tiling.depth_first else N_("Finish level")
        return (Skip("finish", label, "s"),)

    def skipped(self, name: str) -> int:
        return next_finish(self.tiling)

    @cached_property
    def view(self) -> Region:
        return self.viewport.view(self.tiling)

    def story(self) -> Story:
        if self.view.size <= viewport.MAX_PICKABLE:
            return narration.narrate(self.tiling, _("Click any square to move the star."))
        return narration.narrate(self.tiling, _("Click the board to zoom in."))

    def question(self) -> TileQuestion | None:
        return asking.next_tile(self.tiling, self.settings)

    def act(self, action: Query) -> Self:
        tiling = self.tiling
        if square := self.viewport.picked(tiling, action):
            tiling = replace(tiling, row=square.row, col=square.col)
            return replace(self, tiling=tiling, viewport=self.viewport.after_pick(tiling))
        if moved := self.viewport.moved(tiling, action):
            return replace(self, viewport=moved)
        if board := chosen_board(tiling, action, self.settings.base, KS):
            if board.k == tiling.k:
                return replace(self, tiling=board, viewport=self.viewport.showing_special(board))
            # In an overview, single steps are too small to see.
            follow = board.side > MAX_DETAIL
            return replace(self, tiling=board, viewport=Viewport(board.region, follow))
        return super().act(action)


@blueprint.get("/")
def show() -> Response:
    return respond(Watch, "pages/watch.html", _context)


def _context(state: Watch) -> dict[str, object]:
    tiling, view, settings = state.tiling, state.view, state.settings
    scene = scene_for_screen(tiling, view, settings.colours)
    return {
        "tiling": tiling,
        "grid": Grid(scene, view.rect, tiling.special, settings.base, bool(settings.numbers)),
        "ks": KS,
        "downloads": tiling_menu(tiling, settings),
        "navigable": tiling.side > viewport.CLOSE_UP or view != tiling.region,
        "vast": tiling.side > MAX_DETAIL,
        "zoomed": view == state.viewport.chosen != tiling.region,
        "viewport": viewport,
    } | _tab(state)


def _tab(state: Watch) -> dict[str, object]:
    tiling, settings = state.tiling, state.settings
    match state.tab:
        case "calls":
            others = [f"{name}={value}" for name, value in state.fields.items() if name != "step"]
            return {
                "calls": calls.stack(tiling, settings.base),
                "tree": calls.tree(tiling),
                "link": f"?{'&'.join(others)}&step=",
            }
        case "code":
            listing = listings.textbook(settings.code, tiling.order, settings.base)
            typed = listings.board_input(tiling, settings.base)
            return {
                "listing": listing,
                "marks": listings.board_marks(tiling),
                "typed": typed,
                "languages": listings.LANGUAGES,
            }
        case "cost":
            return {"cost": cost.cost(tiling)}
        case "why":
            return {"pictures": summary.proof_pictures, "link": _proof_link(state)}
    return {"stack": stack.stack(tiling)}


def _proof_link(state: Watch) -> str:
    """On this board, if it is small enough to argue on."""
    tiling = state.tiling
    board = {"k": tiling.k, **tiling.special._asdict()} if 2 <= tiling.k <= 4 else {}
    return f"{url_for('proof.show')}?{urlencode(board | state.settings.lasting())}"
