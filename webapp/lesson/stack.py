"""The call stack: each call with its arguments and a small picture of its sub-board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver import Call, Rect, Region, Square, SubBoard, Tiling
from solver.progress import queued
from webapp.drawing import palette
from webapp.drawing.scenes import Scene, tiles_scene
from webapp.drawing.scenes.model import look
from webapp.inputs.settings import Settings
from webapp.text.language import N_, _, ngettext
from webapp.text.words import call_name, size_name

MAX_ENTRIES = 5
_MAX_DRAWN = 8
"""A larger sub-board is drawn as if it had this many squares a side, without its lines."""
_TITLES = (
    N_("Top-left {size}"),
    N_("Top-right {size}"),
    N_("Bottom-left {size}"),
    N_("Bottom-right {size}"),
)


class StackEntry(NamedTuple):
    title: str
    scene: Scene | None = None
    code: str = ""
    """The call as a program writes it."""
    note: str = ""
    rect: Rect | None = None
    """The sub-board, which is outlined on the board while the entry is pointed at."""
    current: bool = False
    folded: tuple[str, ...] = ()
    """In an entry that stands for several calls, the calls to show on request."""


class CallStack(NamedTuple):
    entries: Sequence[StackEntry]
    caption: str = ""


def call_stack(tiling: Tiling, settings: Settings) -> CallStack:
    """In the order `levels` there is no stack, so this is the current call and then the queue."""
    if tiling.finished:
        return CallStack([_entry(tiling, [tiling.root], settings, _("has returned"))])
    if not tiling.step:
        return CallStack([_entry(tiling, [tiling.root], settings, _("about to start"))])
    path = tiling.calls
    newest = _entry(tiling, path, settings, _("lays tile {n:,}", n=tiling.step))
    if not tiling.depth_first:
        caption = _("The current call, and then the queue")
        return CallStack([newest, *_queue(tiling, settings)], caption)
    hidden = folded_part(len(path))
    entries = [
        _entry(tiling, path[: depth + 1], settings, _parts_done(tiling, path[depth], below))
        for depth, below in enumerate(path[1:])
        if depth not in hidden
    ]
    if hidden:
        entries.insert(1, folded([call_name(path[depth], settings.base) for depth in hidden]))
    return CallStack([*entries, newest])


def folded_part(depth: int) -> range:
    """The calls to fold away if the stack is too deep: all but the first and the last three."""
    return range(1, depth - (MAX_ENTRIES - 2) if depth > MAX_ENTRIES else 1)


def folded(calls: Sequence[str]) -> StackEntry:
    return StackEntry(_more_calls(len(calls)), folded=tuple(calls))


def sub_board_title(region: Region, side: int) -> str:
    """Names a sub-board by its place in the one above it. `side` is that of the whole board."""
    size = size_name(region.size)
    if region.size >= side:
        return _("{size} board", size=size)
    corner = Square(region.top, region.left)
    return _(_TITLES[Region.around(corner, 2 * region.size).quadrant_of(corner)], size=size)


def sub_board_scene(board: SubBoard, special_colour: int, tile_colour: int | None) -> Scene:
    """A sub-board on its own, with its special square and, given a colour, its centre tile."""
    (top, left, size), (row, col) = board
    side = min(size, _MAX_DRAWN)
    drawn = Square((row - top) * side // size, (col - left) * side // size)
    if tile_colour is None:
        scene = tiles_scene(side, side, drawn)
    else:
        tile = SubBoard(Region(0, 0, side), drawn).tile
        scene = tiles_scene(side, side, drawn, [tile], [tile_colour])
    scene.looks[drawn] = look(special_colour)
    return replace(
        scene, rect=board.region.rect, special=board.covered, numbers=None, ruled=side == size
    )


def _more_calls(count: int) -> str:
    return ngettext("{n:,} more call", "{n:,} more calls", count)


def _parts_done(tiling: Tiling, call: Call, below: Call) -> str:
    return _("{n} of 4 parts done", n=tiling.visit_of(call, below.board.covered))


def _queue(tiling: Tiling, settings: Settings) -> list[StackEntry]:
    queue = queued(tiling)
    shown = queue if len(queue) < MAX_ENTRIES else queue[: MAX_ENTRIES - 2]
    entries = [_entry(tiling, tiling.calls_to(n), settings, _("queued")) for n in shown]
    more = len(queue) - len(shown)
    return [*entries, StackEntry(_more_calls(more))] if more else entries


def _entry(tiling: Tiling, path: Sequence[Call], settings: Settings, note: str) -> StackEntry:
    """The entry for the last call of a path from the root."""

    def colour(call: Call) -> int:
        top, left, missing = call.tile
        return palette.tile_colour(settings.colours, call.level, missing, (top + left) // 2 % 2)

    call = path[-1]
    current = call.number == tiling.step and not tiling.finished
    special_colours = (colour(above) for above in path if above.number == call.covered_by)
    tile_colour = None
    if call.number <= tiling.step:
        tile_colour = palette.fresh(colour(call)) if current else colour(call)
    scene = sub_board_scene(call.board, next(special_colours, palette.SPECIAL), tile_colour)
    title, code = sub_board_title(call.region, tiling.side), call_name(call, settings.base)
    return StackEntry(title, scene, code, note, call.region.rect, current)
