"""Reads the squares and the marks of a board back from a page, as rows and columns."""

import re

from tests.figures import colour, inside, numbers
from tests.reference import SPECIAL


def squares(page):
    """Each square's button, by its row and column."""
    buttons = page.html.css(".squares button")
    return {(int(b.attributes["data-row"]), int(b.attributes["data-col"])): b for b in buttons}


def classes(node):
    return set((node.attributes["class"] or "").split())


def box(node):
    """A rectangle's top, left, height and width."""
    return tuple(float(node.attributes[name]) for name in ("y", "x", "height", "width"))


def boxes(parent, selector):
    return [(box(node), colour(node)) for node in parent.css(selector)]


def cuts(parent, selector=".cut"):
    """The row and column of each line's start, and then of its end."""
    ends = (numbers(node.attributes["d"]) for node in parent.css(selector))
    return [(y1, x1, y2, x2) for x1, y1, x2, y2 in ends]


def cross(top, left, size):
    """The two cuts of a sub-board into quadrants."""
    row, col = top + size / 2, left + size / 2
    return [(row, left, row, left + size), (top, col, top + size, col)]


def rings(parent, selector=".ring"):
    """The colour under each, by its square."""
    return {
        (float(node.attributes["cy"]) - 0.5, float(node.attributes["cx"]) - 0.5): colour(node)
        for node in parent.css(selector)
    }


def blocks(parent):
    """The colour of each, by its square."""
    places = ((numbers(node.attributes["transform"]), node) for node in parent.css(".block"))
    for node in parent.css(".block"):
        assert bool(node.css("polygon")) == (colour(node) == SPECIAL), "only that one has a star"
    return {(y, x): colour(node) for (x, y), node in places}


def shapes(parent, selector=".shape"):
    """The colour of each tile, by its squares. One that is drawn again has its later colour."""
    return {inside(node.attributes["d"]): colour(node) for node in parent.css(selector)}


def drawn_tile(square, button):
    """The three squares of the L that a button's classes draw a part of."""
    missing, part = map(int, re.search(r"m(\d) q(\d)", button.attributes["class"]).groups())
    top, left = square[0] - part // 2, square[1] - part % 2
    return frozenset((top + n // 2, left + n % 2) for n in range(4) if n != missing)
