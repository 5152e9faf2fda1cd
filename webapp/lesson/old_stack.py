"""The open calls as a row of small boards, all drawn alike, so that their sameness is seen."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from solver import Call, Rect, Region, Square, SubBoard, Tiling
from solver.board import QUADRANTS
from solver.calls import VISITS
from solver.progress import queued
from webapp.drawing import marks
from webapp.drawing.marks import Block, Box, Frame, Mark, Point, Ring, Ruling, Shade, Shape
from webapp.drawing.palette import NEWEST, SPECIAL, level_colour
from webapp.text.language import _, ngettext
from webapp.text.words import size_name

MAX_SLOTS = 5
_MAX_DRAWN = 8
"""A larger sub-board is drawn as if it had this many squares a side, without its lines."""
_MAX_SPELLED = 128
_MAX_NUMBERED = 6
"""Past this k, a tile's number is too long to stand under a small board."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class SmallBoard(NamedTuple):
    """With no marks, it stands for the calls that there is no room for."""

    title: str
    note: str = ""
    colour: int = 0
    height: int = 1
    width: int = 1
    marks: tuple[Mark, ...] = ()
    rect: Rect | None = None
    """Where it is on the board, to be outlined when it is pointed at."""


class Stack(NamedTuple):
    caption: str
    boards: tuple[SmallBoard, ...]
    slots: int
    """How many boards the row has at its longest. They keep their size as it grows."""


def left_out(count: int) -> SmallBoard:
    return SmallBoard("", ngettext("{n:,} more call", "{n:,} more calls", count))


def stack(tiling: Tiling) -> Stack:
    slots = min(MAX_SLOTS, tiling.k if tiling.depth_first else 4**tiling.k // 3)
    if tiling.finished:
        done = _small(tiling, [tiling.root], _("has returned"), visits_done=4)
        return Stack(_("Every call has returned"), (done,), slots)
    if not tiling.step:
        first = _small(tiling, [tiling.root], _("about to start"))
        return Stack(_("The first call"), (first,), slots)
    note = _("lays tile {n:,}", n=tiling.step) if tiling.k <= _MAX_NUMBERED else _("at work")
    newest = _small(tiling, tiling.calls, note)
    if tiling.depth_first:
        return Stack(_("The calls that are open"), (*_open(tiling), newest), slots)
    return Stack(_("The call at work, then the queue"), (newest, *_queue(tiling)), slots)


def _open(tiling: Tiling) -> list[SmallBoard]:
    """The calls above the one at work: of a deep stack, the first and the last few."""
    pairs = list(enumerate(pairwise(tiling.calls), 1))
    hidden = len(pairs) - (MAX_SLOTS - 2) if len(pairs) >= MAX_SLOTS else 0
    boards = []
    for depth, (call, below) in pairs[:1] + pairs[1 + hidden :]:
        visit = tiling.visit_of(call, below.board.covered)
        note = _("quadrant {n} of 4", n=visit + 1)
        boards.append(_small(tiling, tiling.calls[:depth], note, visit))
    return [boards[0], left_out(hidden), *boards[1:]] if hidden else boards


def _queue(tiling: Tiling) -> list[SmallBoard]:
    queue = queued(tiling)
    shown = queue if len(queue) < MAX_SLOTS else queue[: MAX_SLOTS - 2]
    boards = [_small(tiling, tiling.calls_to(number), _("queued")) for number in shown]
    return [*boards, left_out(len(queue) - len(shown))] if shown != queue else boards


def _small(
    tiling: Tiling, path: list[Call], note: str, visits_done: int | None = None
) -> SmallBoard:
    """The last call of the path from the root."""
    call = path[-1]
    (top, left, size), (row, col) = call.board
    side = min(size, _MAX_DRAWN)
    taken = Square((row - top) * side // size, (col - left) * side // size)
    takers = (level_colour(one.level) for one in reversed(path) if one.number == call.covered_by)
    colour = level_colour(call.level)
    tile_colour = None
    if size > 1 and call.number <= tiling.step:
        tile_colour = NEWEST if visits_done is None else colour
    visits = VISITS[tiling.order][: 0 if visits_done is None else visits_done + 1]
    drawn = _drawn(call.level, taken, next(takers, SPECIAL), tile_colour, visits, visits_done)
    return SmallBoard(_title(call), note, colour, side, side, drawn, call.region.rect)


@lru_cache(maxsize=4096)
def _drawn(
    level: int,
    taken: Square,
    taken_colour: int,
    tile_colour: int | None,
    visits: tuple[int, ...],
    visits_done: int | None,
) -> tuple[Mark, ...]:
    """`visits` are the quadrants that are finished, and then the one at work, if any."""
    side = min(2**level, _MAX_DRAWN)
    region, width = Region(0, 0, side), side / 36
    whole, colour, inner = Box.of(region.rect), level_colour(level), level_colour(level - 1)
    quadrants = [Box.of(region.quadrant(quadrant).rect) for quadrant in QUADRANTS]
    found: list[Mark] = [Ruling(whole, side / 160)] if side == 2**level else []
    if level > 1:
        found += [Shade(quadrants[quadrant], inner) for quadrant in visits[:visits_done]]
    if tile_colour is not None:
        found += marks.cross(whole, colour, width / 2)
        found.append(Shape(SubBoard(region, taken).tile, tile_colour))
    found.append(Block(taken, taken_colour))
    if taken_colour != SPECIAL:
        found.append(Ring(Point.centre_of(taken), taken_colour, 0.29, 0.1))
    found.append(Frame(whole, colour, width))
    found += [Frame(quadrants[quadrant], inner, width) for quadrant in visits[visits_done:]]
    return tuple(found)


def _title(call: Call) -> str:
    if call.size <= _MAX_SPELLED:
        return size_name(call.size)
    power = "2" + str(call.level).translate(_RAISED)
    return f"{power}\u00a0×\u00a0{power}"
