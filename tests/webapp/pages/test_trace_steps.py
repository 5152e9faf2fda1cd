"""Every step of Trace, against Python itself running the program that the page shows."""

import re
import sys
from copy import deepcopy
from typing import NamedTuple

import pytest

from solver import Rect, Tiling
from tests.reference import is_l
from webapp.app import create_app
from webapp.drawing import palette
from webapp.drawing.scenes import Outline
from webapp.pages.trace.textbook import Textbook

VARIABLES = ("tr", "tc", "dr", "dc", "size", "t", "s")
QUADRANTS = {"top-left": (0, 0), "top-right": (0, 1), "bottom-left": (1, 0), "bottom-right": (1, 1)}


class Moment(NamedTuple):
    """The state of the program just after a line has run."""

    lines: list
    calls: list
    """Each open call's variables."""
    board: list
    counter: int

    def value(self, expression):
        return eval(expression, {"chess_board": lambda *given: given}, self.calls[-1])

    @property
    def written(self):
        found = re.fullmatch(r"board\[(.+)\]\[(.+)\] = \w+", self.lines[-1])
        return found and (self.value(found[1]), self.value(found[2]))


def moments(source, typed):
    text, found, running = source.splitlines(), [], []
    program = {"input": lambda: typed, "print": lambda *_: None}

    def watch(frame, event, _argument):
        if frame.f_code.co_name != "chess_board":
            return None
        if running:
            lines = [line for _frame, line in running]
            calls = [dict(one.f_locals) for one, _line in running]
            found.append(Moment(lines, calls, deepcopy(program["board"]), program["tile"]))
            running.clear()
        while event == "line" and frame.f_code.co_name == "chess_board":
            running.insert(0, (frame, text[frame.f_lineno - 1].strip()))
            frame = frame.f_back
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        exec(source, program)
    finally:
        sys.settrace(before)
    return found


def slow(*values):
    return pytest.param(values, marks=pytest.mark.slow)


@pytest.fixture(
    scope="module",
    params=[
        (2, 1, 2, "order=rows"),
        slow(3, 6, 3, "order=columns"),
        slow(2, 2, 3, "slip=br-test-row-boundary"),
        slow(2, 3, 0, "slip=tl-write-row-more"),
        slow(2, 0, 3, "slip=counter-late"),
    ],
    ids=str,
)
def run(request, visit):
    """Each step's page and scene, with the moments up to it."""
    k, row, col, more = request.param
    address = f"/trace?k={k}&row={row}&col={col}&code=python&{more}"
    found = moments(visit(address).html.css_first("#source").text(), f"{k} {row} {col}")
    assert visit(address).attributes("#slider", "max") == [str(len(found) + 1)]
    steps = range(1, len(found) + 1, 1 if k == 2 else 3)
    fields = visit(address).fields
    subject = Textbook(Tiling(k, row, col, fields["order"]), "python", fields.get("slip", ""))
    with create_app().app_context():
        scenes = [subject.shown(step).scene for step in steps]
    pages = [visit(f"{address}&step={step}") for step in steps]
    return list(zip(pages, scenes, [found[:step] for step in steps], strict=True))


def region(call):
    return Rect(call["tr"], call["tc"], call["size"], call["size"])


def stack_at(now):
    """A line that makes a call shows the new call on top of the stack."""
    if not now.lines[-1].startswith("chess_board"):
        return now.calls
    return [*now.calls, dict(zip(VARIABLES, now.value(now.lines[-1]), strict=False))]


def test_the_marked_lines_the_variables_and_the_board(run):
    for page, _scene, (*_earlier, now) in run:
        assert page.text("#listing .current code") == now.lines[-1]
        bugs = set(page.texts("#listing .wrong code"))
        assert set(page.texts("#listing .marked code")) == {*now.lines, *bugs}
        values = [str(call.get(name, "")) for call in stack_at(now) for name in VARIABLES]
        assert page.texts("#variables td") == values
        current = [str(now.calls[-1].get(name, "")) for name in VARIABLES]
        assert page.texts("#variables .current td") == current
        assert (page.grid, page.text("#counter")) == (now.board, f"tile = {now.counter}")


def quadrant_named(words, call):
    down, right = QUADRANTS[re.search(r"(\S+) sub-board", words)[1]]
    return Rect(call["tr"] + down * call["s"], call["tc"] + right * call["s"], call["s"], call["s"])


def assert_test(headline, detail, scene, now):
    call, test = now.calls[-1], now.lines[-1][3:-1]
    filled = re.sub(r"\b(d[rc]|t[rc]|s)\b", lambda name: str(call[name[0]]), test)
    assert headline == f"{filled}: {now.value(test)}".lower()
    asked = quadrant_named(detail, call)
    assert scene.marks == (Outline(asked, "dashed"),)
    is_inside = 0 <= call["dr"] - asked.top < call["s"] > call["dc"] - asked.left >= 0
    assert f"({call['dr']}, {call['dc']}) is {'in' if is_inside else 'not in'} the" in detail
    assert ("the opposite answer" in detail) == (now.value(test) != is_inside)


def assert_write(headline, detail, earlier, now):
    (row, col), t = now.written, now.calls[-1]["t"]
    old, new = earlier[-1].board[row][col], now.board[row][col]
    assert headline == f"Write {new} on ({row}, {col})"
    own = [
        one.board[one.written[0]][one.written[1]]
        for one in earlier
        if one.written and one.calls[-1]["t"] == t
    ]
    if old:
        assert f"writes over {'the special square' if old < 0 else f'tile {old}'}." in detail
    elif own and own[-1] != new:
        assert detail == f"But this tile's previous square has the number {own[-1]}."
    elif len(own) > 2:
        assert detail == f"Tile {new} gets more than 3 squares."
    else:
        assert detail == f"Tile {new} now has {len(own) + 1} of its 3 squares."


def test_the_words_say_what_the_line_did(run):
    for page, scene, (*earlier, now) in run:
        line, call = now.lines[-1], now.calls[-1]
        headline, detail = page.text("h1"), page.text("#story h1 + p")
        if page.html.css(".mistaken"):
            assert "correct program" in detail
        elif line.startswith("if size"):
            assert headline == f"{call['size']} == 1: {call['size'] == 1}".lower()
            assert ("returns at once" in detail) == (call["size"] == 1)
        elif line.startswith("t ="):
            assert headline == f"t = {call['t']}" and "number in t" in detail
        elif line.startswith("s ="):
            assert headline == f"s = {call['s']}" and f"four {call['s']} × {call['s']} " in detail
        elif line.startswith("if"):
            assert_test(headline, detail, scene, now)
        elif now.written:
            assert_write(headline, detail, earlier, now)
        else:
            top, left, row, col, size = given = now.value(line)
            assert headline == f"chess_board{given}"
            assert quadrant_named(detail, call) == (top, left, size, size)
            assert detail.endswith(f"Its special square is ({row}, {col}).")


def test_the_cards_the_stars_and_the_edges_follow_the_variables(run):
    for page, scene, (*_earlier, now) in run:
        stack, side = stack_at(now), len(now.board)
        assert scene.divided == {region(call) for call in stack if "s" in call}
        assert scene.focus == region(stack[-1])
        assert scene.stars == {(call["dr"], call["dc"]) for call in stack}
        tags = {text.text(): text.attributes for text in page.html.css("#edges text")}
        for name, axis in (("tr", "y"), ("tc", "x"), ("dr", "y"), ("dc", "x")):
            assert int(float(tags[name][axis][:-1]) * side / 100) == stack[-1][name]


def test_each_square_has_the_colour_of_the_call_that_wrote_on_it(run):
    for _page, scene, so_far in run:
        newest = stack_at(so_far[-1])[-1].get("t")
        for square, writer in {one.written: one.calls[-1] for one in so_far if one.written}.items():
            colour = palette.level_colour(writer["size"].bit_length() - 1)
            expected = palette.fresh(colour) if writer["t"] == newest else colour
            assert scene.looks[square] >> 4 == expected


@pytest.mark.parametrize(
    "slip", ["tl-write-row-more", "bl-write-missing", "base-2", "counter-by-value", "tr-test-or"]
)
def test_the_ending_counts_what_is_wrong_with_the_board(visit, slip):
    page = visit(f"/trace?k=3&row=2&col=2&slip={slip}", "go=end")
    told, squares = page.text("#story h1 + p"), {}
    for row, line in enumerate(page.grid):
        for col, number in enumerate(line):
            squares.setdefault(number, set()).add((row, col))
    red = page.html.css(f".squares [data-tile].c{palette.WRONG}")
    holes = {(int(one.attributes["data-row"]), int(one.attributes["data-col"])) for one in red}
    assert holes == squares.get(0, set())
    assert re.findall(r"uncovered: (\d+)", told) == ([str(len(holes))] if holes else [])
    assert ("special square is written over" in told) == (page.grid[2][2] != -1)
    assert ("same number" in told) == (slip == "counter-by-value")
    if slip != "counter-by-value":
        stray = sum(
            len(at) for n, at in squares.items() if n > 0 and not (len(at) == 3 and is_l(at))
        )
        assert re.findall(r"L-shaped tile: (\d+)", told) == ([str(stray)] if stray else [])
