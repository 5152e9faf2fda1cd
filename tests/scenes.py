"""Reads a board back from its HTML or its SVG as sets of squares, without the product's help."""

import re

from PIL import ImageColor

from tests.figures import colour, inside, numbers
from webapp.drawing.palette import COLOURS

_JOINS = {1: (-1, 0), 2: (0, 1), 4: (1, 0), 8: (0, -1)}
_BANDS = {"top": (0, 1), "left": (0, 2), "right": (1, 3), "bottom": (2, 3)}
_FILLS = {one.fill: index for index, one in enumerate(COLOURS)}
_FILLS |= {"var(--blank)": 0, "var(--ink)": 7}


def fill(index):
    return ImageColor.getrgb(COLOURS[index].fill)


def around(squares):
    """The top, left, height and width of the smallest rectangle that holds the squares."""
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*squares, strict=True))
    return top, left, bottom - top + 1, right - left + 1


def _place(node):
    return int(node.attributes["data-row"]), int(node.attributes["data-col"])


def _rect(part):
    return around(map(_place, part.css("[data-row]")))


class Board:
    """The first HTML board on a page. Rectangles are (top, left, height, width)."""

    def __init__(self, page):
        self.root = page.html.css_first(".scene")
        self.squares = {_place(node): node for node in self.root.css("[data-row]")}
        self.side = max(around(self.squares)[2:]) if self.squares else None
        self.colours = {at: colour(node) for at, node in self.squares.items()}
        self.texts = {at: node.text() for at, node in self.squares.items() if node.text()}
        self.stars = set(map(_place, self.root.css(".star")))
        self.divided = set(map(_rect, self.root.css(".apart")))
        self.cards = set(map(_rect, self.root.css(".card")))
        self.focus = list(map(_rect, self.root.css(".focus")))

    def coloured(self, index):
        return {at for at, one in self.colours.items() if one == index}

    @property
    def shapes(self):
        """The colour of each group of squares that are drawn as one, across gaps too."""
        groups = {at: frozenset([at]) for at in self.squares}
        for one, other in (*self._joins(), *self._bands()):
            joined = groups[one] | groups.get(other, frozenset([other]))
            groups.update(dict.fromkeys(joined, joined))
        return {groups[at]: self.colours[at] for at in self.squares if len(groups[at]) > 1}

    def _joins(self):
        for (row, col), node in self.squares.items():
            found = re.search(r"\bj(\d+)", node.attributes["class"] or "")
            for bit, (down, right) in _JOINS.items():
                if found and int(found[1]) & bit:
                    yield (row, col), (row + down, col + right)

    def _bands(self):
        for band in self.root.css("i"):
            top, left, size, _size = _rect(band.parent)
            ends = _BANDS[re.search(r"band-(\w+)", band.attributes["class"])[1]]
            pair = [(top + size // 2 - 1 + n // 2, left + size // 2 - 1 + n % 2) for n in ends]
            assert {self.colours[at] for at in pair} == {colour(band)}
            yield pair

    def outlines(self):
        """The rectangles that are drawn over the squares, in drawn squares."""
        return [box(node) for node in self.root.css(".marks rect")]

    def ghosts(self):
        return [inside(node.attributes["d"]) for node in self.root.css(".marks path[stroke]")]


def box(node):
    return tuple(float(node.attributes[name]) for name in ("y", "x", "height", "width"))


def middle(rect):
    top, left, height, width = rect
    return round(top + height / 2, 2), round(left + width / 2, 2)


def svg_tiles(svg):
    """The colour of each whole tile of a picture that has one card."""
    paths = (node.attributes for node in svg.css(".tile"))
    return {inside(path["d"]): _FILLS[path["fill"]] for path in paths}


def svg_squares(svg):
    """The colour of each square of such a picture that is neither empty nor in a whole tile."""
    found = {}
    for path in (node.attributes for node in svg.css("path[stroke-linejoin]")):
        for col, row in re.findall(r"M(\d+) (\d+)", path["d"]):
            found[int(row), int(col)] = _FILLS.get(path["fill"])
    return {at: index for at, index in found.items() if index != 0}


def svg_stars(svg):
    """The square at which each star's path starts."""
    stars = (node for node in svg.css("svg > path") if node.attributes["d"].count("q") == 10)
    return {tuple(int(at) for at in numbers(node.attributes["d"])[1::-1]) for node in stars}
