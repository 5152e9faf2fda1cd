"""Reads numbers, colours and sets of squares from markup, without the product's help."""

import re
from functools import cache
from itertools import pairwise, product
from math import ceil, floor


def numbers(text):
    return [float(one) for one in re.findall(r"-?[\d.]+", text)]


def block(top, left, size):
    return frozenset(product(range(top, top + size), range(left, left + size)))


@cache
def inside(path):
    """The squares whose centres lie within a path, its curves taken as straight."""
    points = []
    for command, values in re.findall(r"([MLlq])([^MLlqz]+)", path):
        x, y = numbers(values)[-2:]
        from_x, from_y = (0, 0) if command.isupper() else points[-1]
        points.append((from_x + x, from_y + y))
    edges = list(pairwise([*points, points[0]]))

    def crossings(x, y):
        across = [(a, b) for a, b in edges if min(a[1], b[1]) <= y < max(a[1], b[1])]
        return [a for a, b in across if a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x]

    cols, rows = (range(floor(min(axis)), ceil(max(axis))) for axis in zip(*points, strict=True))
    return frozenset((r, c) for r in rows for c in cols if len(crossings(c + 0.5, r + 0.5)) % 2)


def colour(node):
    found = re.search(r"\bc(\d+)", node.attributes["class"] or "")
    return int(found[1]) if found else 0
