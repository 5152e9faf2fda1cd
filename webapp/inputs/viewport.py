"""Which region of a large board is in view, and how the controls and gestures move it."""

from dataclasses import dataclass, replace
from math import log2
from typing import NamedTuple

from solver import Region, Square, Tiling
from solver.board import QUADRANTS
from solver.progress import at_work
from webapp.inputs.query import MIN_VIEW, VIEW_PLACES, Query, parse_view, view_field

MAX_PICKABLE = 64
"""The most squares a side at which a click picks one. Farther out, it zooms."""
CLOSE_UP = 16
"""The most squares a side that can be read and tapped on any screen."""
FINGER = 24
"""The width in pixels of the smallest square that a finger can be sure to hit."""
PANS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
POINT_SCALE = 4096
"""The script reports a click on the board or the small map as two numbers below this one."""
MAP_MARK = 1 / 5
"""On the small map, the view and the special square are at least this fraction of the side."""
_MAX_PIXELS = 100_000


class PointInView(NamedTuple):
    """A place in a view, as fractions of its side."""

    down: float
    right: float

    @classmethod
    def parse(cls, action: Query, name: str) -> "PointInView":
        return cls(*(at / POINT_SCALE for at in action.square(name, POINT_SCALE)))

    def square_of(self, view: Region) -> Square:
        return Square(
            view.top + int(self.down * view.size), view.left + int(self.right * view.size)
        )


_MIDDLE = PointInView(0.5, 0.5)


@dataclass(frozen=True)
class Viewport:
    chosen: Region
    follow: bool = False
    """Whether to show the current call's sub-board instead of `chosen`, during the run."""

    @classmethod
    def parse(cls, query: Query, tiling: Tiling) -> "Viewport":
        return cls(parse_view(query, tiling), query.flag("follow"))

    def fields(self, tiling: Tiling) -> dict[str, object]:
        view = None if self.chosen == tiling.region else view_field(self.chosen)
        return {"view": view, "follow": 1 if self.follow else None}

    def view(self, tiling: Tiling) -> Region:
        if self.follow and (call := at_work(tiling)):
            return close_up(tiling, call.board.covered, max(call.size, CLOSE_UP))
        return self.chosen

    def picked(self, tiling: Tiling, action: Query) -> Square | None:
        """The square that the action picks, if it does."""
        if "at" in action:
            return action.square("at", tiling.side)
        if "point" in action and _can_pick(view := self.view(tiling), action):
            return PointInView.parse(action, "point").square_of(view)
        return None

    def after_pick(self, tiling: Tiling) -> "Viewport":
        """After a square is picked in a close-up, follow the run if it is out of sight."""
        call = at_work(tiling)
        if self.chosen == tiling.region or (call and self.chosen.holds(call.tile.corner)):
            return self
        return replace(self, follow=True)

    def showing_special(self, tiling: Tiling) -> "Viewport":
        if self.chosen.holds(tiling.special):
            return self
        return replace(self, chosen=Region.around(tiling.special, self.chosen.size))

    def moved(self, tiling: Tiling, action: Query) -> "Viewport | None":
        """The viewport after the action, or None if the action is not about the view."""
        view = self.view(tiling)
        if action.text("follow") == "switch":
            return Viewport(view) if self.follow else Viewport(tiling.region, follow=True)
        if not (wanted := _wanted(tiling, view, action)):
            return None
        if wanted == view:
            return self
        return Viewport(wanted, self.follow and not at_work(tiling))


def sizes(side: int) -> list[int]:
    """The sizes that a view can have, from the whole board down."""
    return [side >> halvings for halvings in range(max(1, (side // MIN_VIEW).bit_length()))]


def close_up(tiling: Tiling, square: Square, size: int = CLOSE_UP) -> Region:
    return Region.around(square, min(tiling.side, size))


def on_map(region: Region, side: int) -> tuple[float, float, float]:
    """Top, left and size on a map whose side is 1, enlarged if it would be a speck there."""
    top, left, size = region.share_of(side)
    drawn = max(size, MAP_MARK)
    top, left = (max(0, min(at - (drawn - size) / 2, 1 - drawn)) for at in (top, left))
    return round(top, 3), round(left, 3), drawn


def star_on_map(special: Square, side: int) -> tuple[float, float, float]:
    return on_map(Region(*special, 1), side)


def _can_pick(view: Region, action: Query) -> bool:
    """Whether the squares are large enough to pick. A tap sends the board's width as `finger`."""
    if "finger" in action and view.size > CLOSE_UP:
        width = action.number("finger", 0, _MAX_PIXELS)
        return view.size <= min(MAX_PICKABLE, width // FINGER)
    return view.size <= MAX_PICKABLE


def _wanted(tiling: Tiling, view: Region, action: Query) -> Region | None:
    if "point" in action:
        point = PointInView.parse(action, "point")
        if view.size <= MAX_PICKABLE:
            return _zoomed_about(tiling, view, point, CLOSE_UP)
        return view.quadrant(view.quadrant_of(point.square_of(view)))
    if "look" in action:
        return _looked_at(tiling, action)
    if "map" in action:
        return _from_map(tiling, view, PointInView.parse(action, "map"))
    if "zoom" in action:
        return _zoomed(tiling, view, action)
    if "span" in action:
        size = int(action.choice("span", [str(size) for size in sizes(tiling.side)]))
        while view.size != size:
            view = _zoomed_in(tiling, view) if view.size > size else _zoomed_out(tiling, view)
        return view
    if "pan" in action:
        down, right = PANS[action.choice("pan", PANS)]
        half = view.size // 2
        return _placed(tiling, view.top + down * half, view.left + right * half, view.size)
    return parse_view(action, tiling) if "view" in action else None


def _placed(tiling: Tiling, top: float, left: float, size: int) -> Region:
    """The nearest view that an address can name."""
    grain = max(1, size // VIEW_PLACES)
    row, col = (max(0, min(round(at / grain) * grain, tiling.side - size)) for at in (top, left))
    return Region(row, col, size)


def _zoomed_about(tiling: Tiling, view: Region, point: PointInView, size: int) -> Region:
    """Zoom to another size, keeping the square under the point where it is on screen."""
    shrunk = view.size - size
    return _placed(tiling, view.top + point.down * shrunk, view.left + point.right * shrunk, size)


def _looked_at(tiling: Tiling, action: Query) -> Region:
    """`look=top,left,size` is where a drag, a pinch or the wheel has left the board."""
    parts = action.parts("look", "top", "left", "size")
    top, left = (parts.number(name, 0, tiling.side) for name in ("look.top", "look.left"))
    asked = parts.number("look.size", 1, tiling.side)
    size = min(sizes(tiling.side), key=lambda size: abs(log2(size / asked)))
    return _zoomed_about(tiling, Region(top, left, asked), _MIDDLE, size)


def _from_map(tiling: Tiling, view: Region, point: PointInView) -> Region:
    """The view around a click on the small map. A click on the ★ goes exactly to its square."""
    size = _zoomed_in(tiling, view).size if view == tiling.region else view.size
    top, left, star = star_on_map(tiling.special, tiling.side)
    on_star = top <= point.down <= top + star and left <= point.right <= left + star
    row, col = tiling.special if on_star else point.square_of(tiling.region)
    return _placed(tiling, row - size / 2, col - size / 2, size)


def _zoomed(tiling: Tiling, view: Region, action: Query) -> Region:
    way = action.choice("zoom", ["in", "out", "special", *map(str, QUADRANTS)])
    if way == "out":
        return _zoomed_out(tiling, view)
    if way == "special":
        return close_up(tiling, tiling.special)
    if way == "in":
        return _zoomed_in(tiling, view)
    return view.quadrant(int(way)) if view.size > MIN_VIEW else view


def _zoomed_in(tiling: Tiling, view: Region) -> Region:
    """Zoom towards the newest tile if it is in view, else the special square, else the middle."""
    if view.size <= MIN_VIEW:
        return view
    call = at_work(tiling)
    for square in [call.tile.corner, tiling.special] if call else [tiling.special]:
        if view.holds(square):
            return view.quadrant(view.quadrant_of(square))
    return _zoomed_about(tiling, view, _MIDDLE, view.size // 2)


def _zoomed_out(tiling: Tiling, view: Region) -> Region:
    """Zoom from a sub-board to its parent. From any other view, keep the middle in place."""
    size, corner = min(tiling.side, 2 * view.size), Square(view.top, view.left)
    if view == Region.around(corner, view.size):
        return Region.around(corner, size)
    return _zoomed_about(tiling, view, _MIDDLE, size)
