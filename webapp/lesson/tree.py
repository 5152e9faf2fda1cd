"""The recursion tree, folded to fit: laid out once, for the page and for a picture."""

from collections.abc import Iterator
from typing import NamedTuple

from solver import Call, Rect, Tiling
from solver.board import tiles_in
from webapp.drawing import palette
from webapp.drawing.layout import Box
from webapp.drawing.shapes import Pen, Plate, Polygon, Shape, Sheet, Text
from webapp.text.language import N_
from webapp.text.words import number

WIDTH = 600
_MAX_ROWS = 4
_WHOLE_TREE_K = 3
_ROW_HEIGHT, _NODE_HEIGHT, _DIGIT_WIDTH, _FONT_SIZE = 68, 32, 11, 17
_STATUS_NAMES = {
    "done": N_("has returned"),
    "open": N_("waits for its sub-boards"),
    "current": N_("current call"),
    "waiting": N_("not yet called"),
}


class TreeNode(NamedTuple):
    number: int
    """The tile that the call lays."""
    status: str
    colour: int
    box: Box
    rect: Rect
    folded: bool
    """Whether it has calls below it that are not drawn."""

    @property
    def status_name(self) -> str:
        return _STATUS_NAMES[self.status]


class TreeEdge(NamedTuple):
    """Runs up from a node's centre, across, and up to its parent's."""

    x: float
    y: float
    bend: float
    parent_x: float
    parent_y: float


class RecursionTree(NamedTuple):
    nodes: list[TreeNode]
    edges: list[TreeEdge]
    path: list[TreeEdge]
    """The edges from the root to the current call."""
    height: int
    whole: bool
    """Whether every call that lays a tile is drawn."""
    width: int = WIDTH


def recursion_tree(tiling: Tiling) -> RecursionTree:
    rows = _rows(tiling)
    parents = {parent for row in rows for _call, parent in row}
    on_path = {call.number for call in tiling.calls if not tiling.finished}
    wanted = _DIGIT_WIDTH * len(number(tiling.total)) + 10
    half_width, half_height = min(max(_NODE_HEIGHT, wanted), WIDTH / 4 - 4) / 2, _NODE_HEIGHT / 2
    nodes: dict[int, TreeNode] = {}
    edges: list[TreeEdge] = []
    path: list[TreeEdge] = []
    for depth, row in enumerate(rows):
        y = (depth + 0.5) * _ROW_HEIGHT
        for index, (call, parent) in enumerate(row):
            x = (index + 0.5) * WIDTH / len(row)
            nodes[call.number] = TreeNode(
                call.number,
                _status(tiling, call),
                palette.level_colour(call.level),
                Box(x - half_width, y - half_height, x + half_width, y + half_height),
                call.region.rect,
                folded=call.size > 2 and call.number not in parents,
            )
            if call.number > 1:
                # Where the top of the tree is folded away, the edge runs off the picture.
                above = nodes[parent].box.centre if parent else (x, 0)
                edge = TreeEdge(x, y, y - 26, *above)
                (path if call.number in on_path else edges).append(edge)
    height = _ROW_HEIGHT * max(1, min(tiling.k, _MAX_ROWS))
    return RecursionTree(list(nodes.values()), edges, path, height, tiling.k <= _WHOLE_TREE_K)


def tree_sheet(tree: RecursionTree) -> Sheet:
    """The tree as a picture, in the same coordinates as the page's SVG."""
    shapes: list[Shape] = []
    for edges, colour, width in ((tree.edges, palette.EDGE, 1.5), (tree.path, palette.INK, 3)):
        for x, y, bend, parent_x, parent_y in edges:
            across = Box(min(x, parent_x), bend, max(x, parent_x), bend)
            lines = Box(x, bend, x, y), across, Box(parent_x, parent_y, parent_x, bend)
            shapes += [Plate(line.grown(width / 2), 0, Pen(colour)) for line in lines]
    shapes += [shape for node in tree.nodes for shape in _node_shapes(node)]
    return Sheet(Box(0, 0, tree.width, tree.height).grown(20), shapes)


def _node_shapes(node: TreeNode) -> Iterator[Shape]:
    fill, text = palette.COLOURS[palette.BLANK if node.status == "waiting" else node.colour]
    if node.folded:
        x, y = node.box.centre
        yield Polygon(((x, y + 10), (x + 15, y + 32), (x - 15, y + 32)), (2, 2, 2), Pen(fill))
    yield Plate(node.box, 9, Pen(fill))
    if node.status == "current":
        yield Plate(node.box, 9, Pen(palette.INK, 3))
    yield Text(node.box.centre, number(node.number), _FONT_SIZE, text)


def _rows(tiling: Tiling) -> list[list[tuple[Call, int]]]:
    """Each row's calls, with their parents' numbers.

    A small tree is shown whole. A large one shows the children of the last few calls on the stack.
    """
    path = [call for call in tiling.calls or [tiling.root] if call.size > 2][1 - _MAX_ROWS :]
    rows = [[(path[0] if path else tiling.root, 0)]] if tiling.k else []
    whole = tiling.k <= _WHOLE_TREE_K
    for depth in range(tiling.k - 1 if whole else len(path)):
        parents = [call for call, _parent in rows[-1]] if whole else [path[depth]]
        rows.append([(child, up.number) for up in parents for child in tiling.children(up)])
    return rows


def _status(tiling: Tiling, call: Call) -> str:
    if call.number == tiling.step and not tiling.finished:
        return "current"
    if call.number > tiling.step:
        return "waiting"
    is_open = tiling.depth_first and call.laid(tiling.order, tiling.step) < tiles_in(call.size)
    return "open" if is_open else "done"
