"""Boards in the forms that programs print them: labels, then layout, then what goes around it."""

import io
import json
import random
import sys
from itertools import product

import numpy as np
from hypothesis import strategies as st

from solver import Square
from solver.completion import SearchGaveUp, find_completion
from webapp.homework.checking import check
from webapp.homework.report import Task
from webapp.inputs.query import InputError


def status(text, *task):
    try:
        return max(report.status for report in check(text, Task(*task)))
    except InputError:
        return 2


def said(text, *task):
    """All that a user is told, on one line."""
    try:
        return " ".join(line for report in check(text, Task(*task)) for line in report.lines())
    except InputError as error:
        return str(error).replace("\u00a0", " ")


def lines(grid, separator=" ", form="{}", start="", end=""):
    rows = (separator.join(form.format(label) for label in row) for row in grid)
    return "".join(f"{start.format(i)}{row}{end}\n" for i, row in enumerate(rows))


def relabelled(grid, label, special=None):
    """`special`, if given, replaces the special square's -1."""
    return [[special if n < 0 and special is not None else label(n) for n in row] for row in grid]


def blocks_of(grid):
    """For each number, the top row and left column of its 2 × 2 block, and the missing quadrant."""
    tiles = {}
    for top, left in product(range(len(grid) - 1), range(len(grid[0]) - 1)):
        block = [grid[top + q // 2][left + q % 2] for q in range(4)]
        for missing in range(4):
            if len(labels := set(block[:missing] + block[missing + 1 :])) == 1:
                tiles[labels.pop()] = (top, left, missing)
    return tiles


def by_rotation(grid, codes, special):
    tiles = blocks_of(grid)
    return relabelled(grid, lambda n: codes[tiles[n][2]], special)


def by_level(grid, label, special):
    """A tile's level is 1 in a sub-board of 2 × 2, and k at the centre."""
    tiles = blocks_of(grid)
    return relabelled(grid, lambda n: label((tiles[n][0] + 1 & ~tiles[n][0]).bit_length()), special)


def at_random(grid, colours, special):
    return relabelled(grid, lambda n: random.Random(n + len(grid)).choice(colours), special)


OWN_LABELS = {
    "from 1": lambda g: g,
    "from 0": lambda g: relabelled(g, lambda n: n - 1, -1),
    "from 0, special 0": lambda g: relabelled(g, lambda n: n - 1, 0),
    "from 2, special 1": lambda g: relabelled(g, lambda n: n + 1, 1),
    "from 101": lambda g: relabelled(g, lambda n: n + 100, -1),
    "named": lambda g: relabelled(g, "T{}".format, "#"),
    **{
        f"special {mark}": lambda g, mark=mark: relabelled(g, int, mark)
        for mark in (0, "X", "*", "#", "★", "-", "None", 999, -2, "XX", "@", "■")
    },
}
ROTATION_LABELS = {
    "corners": lambda g: by_rotation(g, ["LR", "LL", "UR", "UL"], "MS"),
    "compass": lambda g: by_rotation(g, ["nw", "ne", "sw", "se"], "X"),
    "1 to 4": lambda g: by_rotation(g, [4, 3, 2, 1], 7),
    "1 to 4, special 0": lambda g: by_rotation(g, [1, 2, 4, 3], 0),
    "0 to 3": lambda g: by_rotation(g, [2, 3, 1, 0], -1),
    "letters": lambda g: by_rotation(g, "abcd", "*"),
    "words": lambda g: by_rotation(g, ["右下", "左下", "右上", "左上"], "特殊"),
}
SHARED_LABELS = {
    "last digit": lambda g: relabelled(g, lambda n: n % 10, "X"),
    "last digit, special -1": lambda g: relabelled(g, lambda n: n % 10, -1),
    "1 to 9": lambda g: relabelled(g, lambda n: n % 9 + 1, 0),
    "four in turn": lambda g: relabelled(g, lambda n: n % 4 + 1, 0),
    "three in turn": lambda g: relabelled(g, lambda n: n % 3, -1),
    "alphabet": lambda g: relabelled(g, lambda n: chr(65 + n % 26), "#"),
    "level": lambda g: by_level(g, int, 0),
    "level from 0": lambda g: by_level(g, lambda level: level - 1, -1),
    "depth": lambda g: by_level(g, lambda level: len(g).bit_length() - level, -1),
    "size": lambda g: by_level(g, lambda level: 2**level, "X"),
    "colours": lambda g: at_random(g, "RGBY", "X"),
    "colour names": lambda g: at_random(g, ["red", "green", "blue", "pink", "teal"], "black"),
    "colour numbers": lambda g: at_random(g, range(7), -1),
    "emoji": lambda g: at_random(g, "🟥🟩🟦🟨🟪", "⬛"),
}


def _saved(grid):
    file = io.StringIO()
    np.savetxt(file, grid)
    return file.getvalue()


def _in_blocks(grid, width, heading, start=""):
    """As MATLAB, R and pandas print a table that is wider than the window."""
    return "".join(
        heading(range(left, min(left + width, len(grid))))
        + lines([row[left : left + width] for row in grid], "", "{:>6}", start)
        for left in range(0, len(grid), width)
    )


def _axis(grid, first=0, corner="  "):
    return corner + "".join(f"{col + first:>6}" for col in range(len(grid[0]))) + "\n"


_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
LAYOUTS = {
    "spaces": lines,
    "columns": lambda g: lines(g, "", "{:>6}"),
    "tabs": lambda g: lines(g, "\t", end="\t\r\n\r"),
    "csv": lambda g: "My tiling;;;\n" + lines(g, ";"),
    "quoted": lambda g: lines(g, ",", '"{}"'),
    "commented": lambda g: lines(g, start="// "),
    "lists": lambda g: "\n".join(map(str, g)) + "\n",
    "one line": lambda g: f"board = {g}\n",
    "tuples": lambda g: f"{tuple(map(tuple, g))}\n",
    "braces": lambda g: f"{g}\n".replace("[", "{").replace("]", "}"),
    "pretty json": lambda g: json.dumps(g, indent=2, ensure_ascii=False) + "\n",
    "row labels": lambda g: lines(g, start="Row {}: "),
    "labelled lists": lambda g: lines(g, ", ", start="row {} = [", end="]"),
    "boxed": lambda g: lines(g, " | ", "{:>2}", "| ", " |\n+----+----+"),
    "drawn": lambda g: "┌──┬──┐\n" + lines(g, "│", "{:>3}", "│", "│\n├──┼──┤"),
    "cells": lambda g: lines(g, "", "[{:>2}]"),
    "latex": lambda g: lines(g, " & ", end=r" \\"),
    "coloured": lambda g: lines(g, " ", "\x1b[1;31m{}\x1b[0m"),
    "full width": lambda g: lines(g, ",").translate(_FULL_WIDTH),
    "ruled": lambda g: lines(g, end="\n- - - -\n********"),
    "axes": lambda g: _axis(g) + lines(g, "", "{:>6}", "{:2}"),
    "ruled axes": lambda g: _axis(g) + "  +------\n" + lines(g, "", "{:>6}", "{:2} |"),
    "markdown": lambda g: lines(g[:1], " | ") + "---|" * len(g) + "\n" + lines(g[1:], " | "),
}
NUMBER_LAYOUTS = {
    "browser console": lambda g: lines(g, ", ", start=f"{{}}: ({len(g)}) [", end="]"),
    "logged": lambda g: lines(g, ", ", start="2024-03-05 10:12:01,10{} INFO [", end="]"),
    "semicolons": lambda g: "ans = '[" + lines(g).strip().replace("\n", ";") + "]'\n",
    "padded": lambda g: lines(g, " ", "{:02}"),
    "hashes": lambda g: "# my board\n" + lines(g, start="# "),
    "floats": lambda g: lines(g, ", ", "{:.2f}"),
    "savetxt": _saved,
    "numpy": lambda g: np.array2string(np.array(g, float), threshold=sys.maxsize) + "\n",
    "repr": lambda g: f">>> board\n{np.array(g, np.int32)!r}\n>>> \n",
    "scalars": lambda g: "".join(f"{list(row)}\n" for row in np.array(g)),
    "matlab": lambda g: _in_blocks(
        g, 13, lambda cols: f"\n  Columns {cols[0] + 1} through {cols[-1] + 1}\n\n"
    ),
    "pandas": lambda g: _in_blocks(g, 10, lambda cols: "\n" + lines([cols], "", "{:6}"), "{:<2}"),
    "r": lambda g: _in_blocks(g, 12, lambda cols: lines([cols], " ", "[,{}]"), "[{},]"),
}


def log(grid, form):
    """A line for each tile. `form` may name n, top, left, code, size and the three squares."""
    text = ""
    for n, (top, left, missing) in sorted(blocks_of(grid).items()):
        a, b, c = [(top + q // 2, left + q % 2) for q in range(4) if q != missing]
        size = 2 * (top + 1 & ~top)
        text += form.format(n=n, top=top, left=left, code=missing + 1, size=size, a=a, b=b, c=c)
    return text


LOGS = {
    "tiles": "Tile {n}: {a} {b} {c}\n",
    "squares": "{a} {b} {c}\n",
    "lists": "[{a}, {b}, {c}]\n",
    "json": '{{"id": {n}, "cells": [[{a[0]}, {a[1]}], [{b[0]}, {b[1]}], [{c[0]}, {c[1]}]]}}\n',
    "calls": "chessBoard({top}, {left}, {a[0]}, {a[1]}, {size})\n",
    "named": "tr={top} tc={left} dr={b[0]} dc={b[1]} size={size}\n",
    "writes": "board[{a[0]}][{a[1]}] = {n}\nboard[{b[0]}][{b[1]}] = {n}\n",
    "two numbers": "{top} {left}\n",
    "three numbers": "{top} {left} {code}\n",
    "four numbers": "{n} {top} {left} {size}\n",
    "five numbers": "{top} {left} {a[0]} {a[1]} {size}\n",
    "six numbers": "{a[0]} {a[1]} {b[0]} {b[1]} {c[0]} {c[1]}\n",
    "chinese": "第{n}号骨牌：({a[0]},{a[1]}) ({b[0]},{b[1]}) ({c[0]},{c[1]})\n",
}
SURROUNDINGS = {
    "nothing": "{}",
    "prompts": "Enter k: 3\nEnter row: 1\nEnter col: 2\n{}Took 0.01 s",
    "prompts, then answers": "请输入棋盘大小：\n8\n请输入特殊方格位置：\n1 2\n棋盘：\n{}",
    "echoed input": "3\n1 2\n{}",
    "input on a line": "3 1 2\n{}",
    "joined prompt": "请输入k(1-6)：{}",
    "joined prompts": "Enter size of board (0 to quit): Enter x y: {}\nEnter size (0 to quit): ",
    "totals": "棋盘大小: 2^3 × 2^3 = 8 × 8\n位置: (1, 2)\n\n{}\n骨牌数量: 21\n耗时 3 ms\n",
    "console": "C:\\src> a.exe\n{}\n-----\nProcess exited after 1.2 seconds with return value 0\n"
    "Press any key to continue . . .",
    "fenced": "Here is my output:\n```text\n{}```\nIs it right?",
}


@st.composite
def tilings(draw, sides=(2, 4, 5, 6, 7, 8, 9, 10, 16)):
    """Any tiling, found by search: not the recursion's."""
    side, rng = draw(st.sampled_from(sides)), random.Random(draw(st.integers(0, 999)))
    while True:
        special = [Square(rng.randrange(side), rng.randrange(side))] * (side % 3 > 0)
        try:
            tiles = find_completion(side, side, special)
        except SearchGaveUp:
            continue
        if tiles:
            grid = [[-1] * side for _ in range(side)]
            for number, tile in enumerate(rng.sample(tiles, len(tiles)), 1):
                for row, col in tile.squares:
                    grid[row][col] = number
            return grid
