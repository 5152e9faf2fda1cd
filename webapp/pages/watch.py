"""The Board page: click the special square, and step through the tiling."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self
from urllib.parse import urlencode

from flask import Blueprint
from werkzeug.utils import cached_property
from werkzeug.wrappers import Response

from solver import Region, Tiling
from solver.progress import next_finish
from solver.tiling import MAX_K
from webapp.drawing.scenes import MAX_DETAIL, MAX_GRID, screen_scene
from webapp.inputs import viewport
from webapp.inputs.query import Query, parse_tiling, tiling_fields
from webapp.inputs.settings import NO_TAB, Settings
from webapp.inputs.state import chosen_board
from webapp.inputs.viewport import Viewport
from webapp.lesson import cost, examples, listings, narration, stack, tree
from webapp.lesson.story import Story
from webapp.pages import asking
from webapp.pages.downloads import tiling_menu
from webapp.text.language import N_, _
from webapp.web.questions import TileQuestion
from webapp.web.responses import respond
from webapp.web.run import Run, Skip

KS = range(MAX_K + 1)
_USUAL = parse_tiling(Query([]))
_FIRST_SCREEN = Tiling(3, 1, 5, step=0)
"""Its special square is well away from the centre tile, which makes the idea easier to see."""
_BOARD_FIELDS = ("k", "row", "col", "step", "order", "view")
"""An address that has none of these opens the first screen."""
blueprint = Blueprint("watch", __name__)


@dataclass(frozen=True)
class Watch(Run):
    tiling: Tiling
    viewport: Viewport
    intro: bool = False
    """Whether this is the first screen, which states the problem before any tile is laid."""

    NEXT: ClassVar = N_("Next tile")
    TABS: ClassVar = {
        NO_TAB: N_("Call stack"),
        "code": N_("Code"),
        "cost": N_("Complexity"),
        "why": N_("Why it works"),
    }
    PASSING: ClassVar = ("step", "view", "follow", "intro")
    CARRIED: ClassVar = ("k", "row", "col", "order")

    @classmethod
    def parse(cls, query: Query) -> Self:
        tiling = parse_tiling(query)
        settings = Settings.parse(query, (*cls.TABS, "calls"), listings.LANGUAGES)
        if settings.tab == "calls":
            settings = settings._replace(tab=NO_TAB)
        names_no_board = not any(name in query for name in _BOARD_FIELDS)
        fresh = not (tiling.step or settings.tab or settings.present or settings.embed)
        intro = query.flag("intro", names_no_board) and fresh
        if intro and names_no_board:
            tiling = _FIRST_SCREEN
        return cls(settings, tiling, Viewport.parse(query, tiling), intro)

    def own_fields(self) -> dict[str, object]:
        intro = {"intro": 1} if self.intro else {}
        return tiling_fields(self.tiling) | self.viewport.fields(self.tiling) | intro

    @property
    def carried(self) -> tuple[tuple[str, object], ...]:
        """Until the user chooses a board, nothing is carried, and other pages use their defaults.

        The rectangle page keeps the board in one field, `from`, for its link back to this page.
        """
        if self.tiling.at(0) == (_FIRST_SCREEN if self.intro else _USUAL):
            return ()
        board = super().carried
        return (*board, ("from", ",".join(str(value) for _name, value in board)))

    @property
    def step(self) -> int:
        return self.tiling.step

    @property
    def total(self) -> int:
        return self.tiling.total

    def at(self, step: int) -> Self:
        return replace(self, tiling=self.tiling.at(step), intro=False)

    @property
    def skips(self) -> tuple[Skip, ...]:
        label = N_("Finish sub-board") if self.tiling.depth_first else N_("Finish level")
        return (Skip("finish", label, "s"),)

    def skipped(self, name: str) -> int:
        return next_finish(self.tiling)

    @cached_property
    def view(self) -> Region:
        return self.viewport.view(self.tiling)

    @property
    def pickable(self) -> bool:
        """Whether a click picks the special square. On a larger view, it zooms in."""
        return self.view.size <= viewport.MAX_PICKABLE

    def story(self) -> Story:
        if not self.pickable:
            return narration.narrate(self.tiling, _("Click the board to zoom in."))
        story = narration.narrate(self.tiling, _("Click any square to make it the special one."))
        if self.intro:
            # In Chinese, this title gives the problem's usual name.
            return story._replace(headline=_("Cover the board with L-shaped tiles"))
        return story

    def question(self) -> TileQuestion | None:
        return asking.next_tile(self.tiling, self.settings)

    def act(self, action: Query) -> Self:
        tiling = self.tiling
        if self.intro and any(name in action for name in ("k", "tab", "present")):
            return replace(self, intro=False).act(action)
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
    scene = screen_scene(tiling, view, settings)
    navigable = tiling.side > viewport.CLOSE_UP or view != tiling.region
    layout = {
        "intro": state.intro,
        "navigable": navigable,
        "vast": tiling.side > MAX_DETAIL,
        "zoomed": view == state.viewport.chosen != tiling.region,
        "deep": tiling.k > 4 or not tiling.depth_first,
        "long-numbers": tiling.k > 8,
    }
    return {
        "tiling": tiling,
        "scene": scene,
        "pictured": scene.side > MAX_GRID,
        "ks": KS,
        "downloads": tiling_menu(tiling, settings),
        "navigable": navigable,
        "layout": " ".join(name for name, applies in layout.items() if applies),
        "viewport": viewport,
    } | _panel_context(state)


def _panel_context(state: Watch) -> dict[str, object]:
    """What the first screen, or the open tab, shows beside the board."""
    tiling, settings = state.tiling, state.settings
    if state.intro:
        colours = settings.colours
        return {"turns": examples.tile_turns(colours), "poster": examples.poster(colours)}
    match state.tab:
        case "code":
            return {
                "listing": listings.textbook(settings.code, tiling.order, settings.base),
                "marks": listings.board_marks(tiling),
                "typed": listings.board_input(tiling, settings.base),
                "languages": listings.LANGUAGES,
            }
        case "cost":
            others = {name: value for name, value in state.fields.items() if name != "step"}
            link = f"?{urlencode(others)}&step="
            return {"cost": cost.cost(tiling), "tree": tree.recursion_tree(tiling), "link": link}
        case "why":
            return {"scenes": examples.induction(settings.colours)}
    return {"stack": stack.call_stack(tiling, settings)}
