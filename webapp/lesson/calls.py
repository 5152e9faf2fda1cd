"""The Calls tab: the stack (or the queue), and the recursion tree folded to fit."""

from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from solver import Call, Region, Tiling
from solver.board import tiles_in
from solver.progress import laid_within, queued
from webapp.drawing.palette import NEWEST, level_colour
from webapp.language import _, ngettext
from webapp.words import call_name

MAX_FRAMES = 5
MAX_TREE_ROWS = 5
_WHOLE_TREE_K = 3
TREE_WIDTH, _NODE_HEIGHT, _DIGIT_WIDTH = 600, 34, 11


class Frame(NamedTuple):
    text: str
    note: str
    current: bool = False
    region: Region | None = None


class Stack(NamedTuple):
    """`folded` stands between `first` and `last`, and is shown on request."""

    first: list[Frame]
    folded: list[Frame]
    last: list[Frame]


def fold(frames: list[Frame]) -> Stack:
    if len(frames) <= MAX_FRAMES:
        return Stack(frames, [], [])
    cut = len(frames) - (MAX_FRAMES - 2)
    return Stack(frames[:1], frames[1:cut], frames[cut:])


def stack(tiling: Tiling, base: int) -> Stack:
    def frame(call: Call, note: str, current: bool = False) -> Frame:
        return Frame(call_name(call, base), note, current, call.region)

    if not tiling.step:
        return fold([frame(tiling.root, _("about to start") if tiling.k else _("returns at once"))])
    newest = frame(tiling.calls[-1], _("lays tile {n}", n=tiling.step), current=True)
    if tiling.depth_first:
        visits = [
            (call, tiling.visit_of(call, below.board.covered))
            for call, below in pairwise(tiling.calls)
        ]
        waiting = [frame(call, _("in quadrant {n} of 4", n=visit + 1)) for call, visit in visits]
        return fold([*waiting, newest])
    queue = queued(tiling)
    shown = queue if len(queue) < MAX_FRAMES else queue[: MAX_FRAMES - 2]
    frames = [frame(tiling.call(n), _("queued")) for n in shown]
    if more := len(queue) - len(shown):
        frames.append(Frame(ngettext("{n:,} more call", "{n:,} more calls", more), _("queued")))
    return fold([newest, *frames])


class Node(NamedTuple):
    call: Call
    status: str
    """done, open (waiting for the calls below it), current or waiting."""
    colour: int
    x: float
    y: float
    edge: str
    """An SVG path up to its parent."""
    on_path: bool

    @property
    def region(self) -> str:
        return "{} {} {}".format(*self.call.region)


class Tree(NamedTuple):
    nodes: list[Node]
    height: int
    box: Markup
    """The attributes of a node's rectangle."""
    width: int = TREE_WIDTH


def tree(tiling: Tiling) -> Tree:
    """A small tree whole. Of a large one, the children of the last few calls on the path."""
    path = tiling.calls or [tiling.root]
    on_path = {call.number for call in tiling.calls}
    parents = [call for call in path if call.size > 2][1 - MAX_TREE_ROWS :]
    rows = [[(parents[0] if parents else tiling.root, 0)]] if tiling.k else []
    if tiling.k <= _WHOLE_TREE_K:
        for _depth in range(1, tiling.k):
            rows.append([(c, up.number) for up, _n in rows[-1] for c in tiling.children(up)])
    else:
        rows += [[(child, up.number) for child in tiling.children(up)] for up in parents]
    width = max(_NODE_HEIGHT, _DIGIT_WIDTH * len(str(tiling.total)) + 10)
    row_height = 68 if tiling.k <= _WHOLE_TREE_K else 52 if tiling.k < MAX_TREE_ROWS else 42
    nodes: dict[int, Node] = {}
    for depth, row in enumerate(rows):
        y = (depth + 0.5) * row_height
        for index, (call, parent) in enumerate(row):
            x = (index + 0.5) * TREE_WIDTH / len(row)
            above = (nodes[parent].x, nodes[parent].y) if parent else (x, y * (call.number == 1))
            status = _status(tiling, call)
            colour = NEWEST if status == "current" else level_colour(call.level)
            edge = f"M{x:g} {y:g}L{above[0]:g} {above[1]:g}"
            nodes[call.number] = Node(call, status, colour, x, y, edge, call.number in on_path)
    half = _NODE_HEIGHT / 2
    box = Markup(f'x="{-width / 2}" y="{-half}" width="{width}" height="{2 * half}" rx="{half}"')
    return Tree(list(nodes.values()), row_height * max(1, min(tiling.k, MAX_TREE_ROWS)), box)


def _status(tiling: Tiling, call: Call) -> str:
    if call.number == tiling.step:
        return "current"
    if call.number > tiling.step:
        return "waiting"
    is_open = tiling.depth_first and laid_within(tiling, call) < tiles_in(call.size)
    return "open" if is_open else "done"
