"""A part of a board, and a board too large for buttons, against the plain recursion."""

import io
import re
from base64 import b64decode
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.figures import block
from tests.reference import FRESH, LEVEL_COLOURS, recursive_run
from tests.scenes import Board, middle
from webapp.drawing.palette import COLOURS

EMPTY_OPACITY = 56


@pytest.mark.parametrize(
    ("order", "step", "view"),
    [
        ("rows", 24, (0, 8, 8)),
        ("rows", 31, (2, 6, 8)),
        ("rows", 2, (4, 2, 8)),
        ("columns", 47, (1, 7, 4)),
        ("columns", 3, (6, 5, 4)),
        ("levels", 13, (3, 7, 8)),
        ("levels", 62, (8, 2, 8)),
    ],
)
def test_a_part_of_the_board_keeps_its_numbers_colours_and_marks(visit, order, step, view):
    grid, stacks = recursive_run(4, 5, 11, order)
    top, left, size = view
    page = visit(f"/?k=4&row=5&col=11&order={order}&step={step}&base=1&view={top},{left},{size}")
    board, (top_at_work, left_at_work, row, col, side) = Board(page), stacks[step - 1][-1]
    assert set(board.squares) == block(*view)
    assert page.texts("#board .axis.rows text") == [str(top + n + 1) for n in range(size)]
    assert page.texts("#board .axis.columns text") == [str(left + n + 1) for n in range(size)]
    assert {(row, col), (5, 11)} & block(*view) <= board.stars
    if top % size or left % size:
        assert not board.divided
        assert board.stars <= {(row, col), (5, 11)}
        *_waiting, focus = board.outlines()
        edges = np.array([top_at_work - top, left_at_work - left] * 2) + np.array(
            [0, 0, side, side]
        )
        assert [*focus[:2], focus[0] + focus[2], focus[1] + focus[3]] == pytest.approx(
            edges.clip(-size / 8, size * 9 / 8).tolist()
        )
    else:
        assert board.focus == [(top_at_work, left_at_work, side, side)]
        assert board.divided == {(top, left, size, size)}
    for tile, shade in board.shapes.items():
        [number] = {grid[r][c] for r, c in tile}
        assert shade == LEVEL_COLOURS[stacks[number - 1][-1][4]] + FRESH * (number == step)
        assert {board.texts[at] for at in tile & set(board.texts)} <= {str(number)}
    for (row, col), button in board.squares.items():
        number = grid[row][col]
        name = ": the special square" if number == -1 else f": tile {number}" * (number <= step)
        assert button.attributes["aria-label"] == f"Row {row + 1}, column {col + 1}{name}"
        assert (board.colours[row, col] > 0) == (number <= step)


@pytest.mark.parametrize(("view", "stars"), [("8,0,8", {(8, 7)}), ("12,0,4", set())])
def test_a_sub_board_has_no_star_until_its_special_square_is_covered(visit, view, stars):
    assert Board(visit(f"/?k=4&row=5&col=11&step=2&view={view}")).stars == stars


def drawn_side(page):
    return int(page.attributes(".scene .marks", "viewBox")[0].split()[-1])


def picture_of(page):
    """The colour in the middle of each drawn square, as red, green, blue and opacity."""
    [source] = page.attributes(".scene img", "src")
    pixels = np.array(Image.open(io.BytesIO(b64decode(source.partition(",")[2]))).convert("RGBA"))
    cell = len(pixels) // drawn_side(page)
    return pixels[cell // 2 :: cell, cell // 2 :: cell]


def fill(index):
    return (*ImageColor.getrgb(COLOURS[index].fill), 255)


@cache
def large_run(k):
    return recursive_run(k, 37, 90)


@pytest.mark.parametrize(("step", "view"), [(1368, (0, 0, 128)), (2051, (24, 56, 64))])
def test_a_large_boards_picture_has_each_square_in_its_colour(visit, step, view):
    (grid, stacks), (top, left, size) = large_run(7), view
    shown = picture_of(visit(f"/?k=7&row=37&col=90&step={step}&view={top},{left},{size}"))
    colours = {n: LEVEL_COLOURS[stack[-1][4]] for n, stack in enumerate(stacks[:step], 1)}
    fills = {n: fill(index) for n, index in (colours | {step: colours[step] + FRESH}).items()}
    for row, col in block(0, 0, size):
        number = grid[top + row][left + col]
        if number in fills:
            assert tuple(shown[row, col]) == fills[number]
        elif number != -1:
            assert shown[row, col, 3] == EMPTY_OPACITY


@pytest.mark.parametrize(
    ("k", "step", "view"),
    [(7, 1367, (0, 0, 128)), (7, 2050, (4, 60, 64)), (8, 10925, (0, 0, 256))],
)
def test_a_large_boards_marks_are_where_its_calls_are(visit, k, step, view):
    (top, left, size), (_grid, stacks) = view, large_run(k)
    page = visit(f"/?k={k}&row=37&col=90&step={step}&view={top},{left},{size}")
    scale, (*waiting, current) = size / drawn_side(page), stacks[step - 1]

    def drawn(call):
        return (call[0] - top) / scale, (call[1] - left) / scale, call[4] / scale, call[4] / scale

    _casing, circle, *thin, strong = Board(page).outlines()
    assert middle(circle) == pytest.approx(((37.5 - top) / scale, (90.5 - left) / scale), abs=0.01)
    assert thin == [drawn(call) for call in waiting if size / 32 < call[4] < size]
    assert strong == drawn(current)


def test_a_download_of_a_step_without_numbers_has_only_the_tiles_so_far(client):
    reply = client.get("/board.png?k=7&row=37&col=90&step=1500&cell=1&numbers=0&frames=0")
    blank = (np.array(Image.open(io.BytesIO(reply.data)).convert("RGB")) == fill(0)[:3]).all(axis=2)
    assert np.array_equal(blank, np.array(large_run(7)[0]) > 1500)


def test_an_overview_is_pale_where_little_is_covered(visit):
    step, (grid, _stacks) = 7000, large_run(8)
    shown = picture_of(visit(f"/?k=8&row=37&col=90&step={step}"))
    laid = (np.array(grid) <= step).reshape(64, 4, 64, 4).sum(axis=(1, 3))
    solid = (shown[..., 3] == 255) & (
        shown[..., None, :] == [*map(fill, [*range(1, 6), *range(9, 14)])]
    ).all(-1).any(-1)
    laid[37 // 4, 90 // 4] = 2
    assert solid[laid == 16].all() and not solid[laid <= 1].any()
    assert (laid == 16).sum() > 1000 < (laid <= 1).sum()


@pytest.mark.parametrize(
    ("query", "rows", "cols"),
    [("k=7&base=1", (1, 128), (1, 128)), ("k=10&view=512,256,16", (512, 16), (256, 16))],
)
def test_a_large_boards_axes_name_the_start_of_each_quarter(visit, query, rows, cols):
    page = visit(f"/?{query}")
    for axis, (first, count) in (("rows", rows), ("columns", cols)):
        labels = [int(re.sub(r"\D", "", text)) for text in page.texts(f"#board .axis.{axis} text")]
        assert labels == [first + quarter * count // 4 for quarter in range(4)]


@pytest.mark.parametrize("step", [20, 300, 1365])
def test_an_overview_shows_a_large_tile_as_the_l_of_blocks_around_it(visit, step):
    grid = np.array(recursive_run(6, 37 // 4, 90 // 4, "levels")[0])
    shown = picture_of(visit(f"/?k=8&row=37&col=90&order=levels&step={step}"))
    newest = (shown[..., None, :] == [*map(fill, range(9, 14))]).all(axis=-1).any(axis=-1)
    assert np.array_equal(newest, grid == step)
    assert (shown[grid > step][:, 3] == EMPTY_OPACITY).all()


def test_in_an_overview_the_blocks_beside_a_laid_tile_are_paler_than_a_covered_one(visit):
    def opacities(step):
        return picture_of(visit(f"/?k=8&row=37&col=90&order=levels&step={step}"))[..., 3]

    # Every 4 × 4 has its centre tile by then, which is one of its five.
    assert 0 < np.median(opacities(5461)) < np.median(opacities(21845)) == 255


@pytest.mark.parametrize("query", ["k=10", "k=10&step=100000", "k=6&cell=4"])
def test_the_special_square_can_be_found_on_a_huge_picture(client, query):
    def dark(frames):
        reply = client.get(f"/board.png?{query}&row=40&col=23&frames={frames}")
        return np.array(Image.open(io.BytesIO(reply.data)).convert("L")) < 40

    plain, marked = dark(0), dark(1)
    row, col = np.argwhere(plain).mean(axis=0)
    rows, cols = np.indices(plain.shape)
    on_the_circle = abs(np.hypot(rows - row, cols - col) - len(plain) / 40) < 0.5
    assert marked[on_the_circle].mean() > 0.3 and not plain[on_the_circle].any()


@pytest.mark.parametrize(
    ("query", "has_map"), [("k=3", False), ("k=3&view=0,0,4", True), ("k=6", True)]
)
def test_the_map_is_offered_only_for_a_large_board_or_a_part_of_one(visit, query, has_map):
    assert bool(visit(f"/?{query}").html.css("#page.navigable #navigator")) == has_map


@pytest.mark.parametrize(("k", "stride"), [(4, 1), (5, 2), (6, 16)])
def test_a_larger_board_labels_fewer_of_its_columns(visit, k, stride):
    assert visit(f"/?k={k}").texts(".axis.columns text") == [*map(str, range(0, 2**k, stride))]


def test_an_overview_outlines_the_call_at_work_and_the_calls_large_enough_to_see(visit):
    _casing, _circle, *outlines = Board(visit("/?k=9&row=0&col=0&step=9")).outlines()
    assert [side for *_place, side in outlines] == [32, 16, 8, 4, 2]
