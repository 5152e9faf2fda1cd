"""What is drawn on a board of any size and beside it, against the tiles that the page ends with."""

import re
from itertools import product

import pytest

from tests.reference import ALLOWED, FRESH, SPECIAL, WRONG, is_l
from tests.scenes import Board, around, middle, svg_squares, svg_tiles


def squares_of(top, left, height, width):
    return set(product(range(top, top + height), range(left, left + width)))


def region(entry):
    return tuple(map(int, entry.attributes["data-region"].split()))


def moved(squares, top, left):
    return frozenset((row - top, col - left) for row, col in squares)


@pytest.mark.parametrize(
    ("query", "steps"),
    [
        ("rows=7&cols=10&row=2&col=3", [1, 2, 7, 14, 15, 18, 19, 22]),
        ("rows=10&cols=7&row=8&col=5", [3, 16, 21]),
    ],
)
def test_the_cards_and_the_call_stack_fit_the_tiles(visit, query, steps):
    end = visit(f"/rectangle?{query}", "go=end")
    number = {at: end.grid[at[0]][at[1]] for at in Board(end).squares}
    rects = list(map(region, end.html.css(".call-stack > li")))
    areas = [squares_of(*rect) for rect in rects]
    strips = [area - rest for area, rest in zip(areas, [*areas[1:], set()], strict=True)]
    tiles = {n: frozenset(at for at in number if number[at] == n) for n in range(1, 24)}
    depths = {n: [tile <= strip for strip in strips].index(True) for n, tile in tiles.items()}
    colours = {n: len(rects) - depth for n, depth in depths.items()}
    [special] = [at for at in number if number[at] == -1]
    for step in steps:
        page, depth = visit(f"/rectangle?{query}&step={step}"), depths[step]
        board, laid = Board(page), range(1, step + 1)
        assert board.shapes == {tiles[n]: colours[n] + FRESH * (n == step) for n in laid}
        assert board.divided == set(rects[:-1][: depth + 1])
        assert board.focus == [around(strips[depth])]
        assert board.cards == {*map(around, strips[: depth + 1]), *rects[depth + 1 : depth + 2]}
        entries = page.html.css(".call-stack > li")
        assert list(map(region, entries)) == rects[: depth + 1]
        for at, entry in enumerate(entries):
            top, left, height, _width = rects[at]
            own = (n for n in laid if depths[n] == at)
            assert svg_tiles(entry) == {moved(tiles[n], top, left): colours[n] for n in own}
            assert svg_squares(entry) == dict.fromkeys(moved([special], top, left), SPECIAL)
            note = f"lays tile {step}"
            if at < depth:
                side = 2 if rects[at + 1][2] < height else 3
                note = f"took off a strip {rects[at][side] - rects[at + 1][side]} wide"
            assert entry.css_first("small").text() == note


def test_frames_0_gives_the_plain_board(visit):
    board = Board(visit("/rectangle?rows=7&cols=10&row=2&col=3&step=17&frames=0"))
    assert (board.cards, board.focus) == ({(0, 0, 7, 10)}, [])


def test_a_large_board_outlines_its_strip_and_circles_its_special_square(visit, client):
    query = "rows=40&cols=46&row=30&col=7&step=100"
    page, grid = visit(f"/rectangle?{query}"), client.get(f"/rectangle.json?{query}").json["grid"]
    newest = {at for at in squares_of(0, 0, 40, 46) if grid[at[0]][at[1]] == 100}
    call, _casing, circle, strip = Board(page).outlines()
    assert call == region(page.html.css_first(".call-stack .current"))
    assert middle(circle) == (30.5, 7.5)
    assert newest < squares_of(*map(round, strip)) < squares_of(*map(round, call))


@pytest.mark.parametrize(
    ("rows", "cols", "special"), [(5, 7, None), (4, 5, None), (4, 5, (1, 3)), (3, 4, (0, 0))]
)
def test_the_squares_are_counted_off_in_threes(visit, rows, cols, special):
    chosen = "&row={}&col={}".format(*special) if special else ""
    page = visit(f"/rectangle?rows={rows}&cols={cols}{chosen}")
    board, free = Board(page), squares_of(0, 0, rows, cols) - {special}
    over = board.coloured(WRONG)
    assert sorted(board.texts[at] for at in over) == ["1", "2"][: len(free) % 3]
    assert set(board.texts) == over and "not a multiple of 3" in page.text("#story h1")
    path = sorted(free, key=lambda at: (at[0], -at[1] if at[0] % 2 else at[1]))
    threes = [set(path[first : first + 3]) for first in range(0, len(path) - len(over), 3)]
    shades = [{board.colours[at] for at in three} for three in threes]
    assert shades == [*shades[:2] * len(threes)][: len(threes)] and len(shades[0] ^ shades[1]) == 2
    assert all(any(shape <= three for three in threes) for shape in board.shapes)
    assert over.union(*threes) == free
    if special:
        told = re.findall(r"\d+", page.text("#story p"))
        assert told == [str(len(free)), str(len(free) % 3)]


def test_the_marks_are_counted_and_each_2_by_2_has_one(visit):
    page = visit("/rectangle?rows=3&cols=7")
    marked = product((0, 2), (0, 2, 4, 6))
    assert Board(page).texts == {at: str(n) for n, at in enumerate(marked, 1)}
    assert re.findall(r"\d+", page.text("#story p")) == ["8", "21", "7"]
    windows = [list(svg_squares(entry)) for entry in page.html.css(".call-stack > li")]
    assert windows == [[at] for at in product((0, 1), repeat=2)]


def tiles_on(square, free):
    near = [at for at in free if max(abs(at[0] - square[0]), abs(at[1] - square[1])) == 1]
    return set(filter(is_l, (frozenset([square, *pair]) for pair in product(near, repeat=2))))


@pytest.mark.parametrize(
    ("rows", "cols", "special"),
    [(5, 8, (2, 6)), (8, 5, (6, 2)), (2, 14, (0, 8)), (2, 14, (1, 2)), (14, 2, (8, 1))],
)
def test_a_dead_end_draws_both_tiles_that_can_cover_the_outlined_square(visit, rows, cols, special):
    address = f"/rectangle?rows={rows}&cols={cols}&row={special[0]}&col={special[1]}"
    opening, free, tried = visit(address), squares_of(0, 0, rows, cols) - {special}, set()
    [(row, col, *size)] = Board(opening).outlines()
    assert size == [1, 1] and f"({row:g}, {col:g})" in opening.text("#story p")
    for step, entry in enumerate(opening.html.css(".call-stack > li"), 1):
        page, (top, left, *size) = visit(f"{address}&step={step}"), region(entry)
        [tile], red = Board(page).shapes, Board(page).coloured(WRONG)
        tried.add(tile)
        assert ("second" in page.text("#story h1")) == (step == 2)
        assert all(one <= red for square in red for one in tiles_on(square, free - tile))
        assert len(red) % 3
        window = squares_of(top, left, *size)
        assert tile <= window <= free | {special} and red & window
        assert set(svg_tiles(entry)) == {moved(tile, top, left)}
        assert set(svg_squares(entry)) == moved(red & window | {special}, top, left)
        if len(red) > 1:
            assert f"shuts in {len(red)} squares" in entry.text()
    assert tried == tiles_on((row, col), free)


@pytest.mark.parametrize("address", ["/?step=9", "/rectangle?rows=6&cols=6&step=7"])
def test_with_colours_by_rotation_a_colour_is_a_turn(visit, address):
    shapes = Board(visit(f"{address}&colours=rotation")).shapes
    turns = {(shade % FRESH, moved(tile, *around(tile)[:2])) for tile, shade in shapes.items()}
    assert len(turns) == len(dict(turns)) == len({shape for _shade, shape in turns}) > 1


def test_on_a_thin_board_a_tile_is_shown_hanging_over_the_edge(visit):
    for rows, cols in ((1, 3), (3, 1)):
        [tile] = Board(visit(f"/rectangle?rows={rows}&cols={cols}")).ghosts()
        assert len(tile & squares_of(0, 0, rows, cols)) == 2


@pytest.mark.parametrize(
    ("size", "refused", "told"),
    [
        ("rows=7&cols=10", set(), "Any square"),
        ("rows=2&cols=8", set(product((0, 1), (2, 5))), "All but 4"),
        ("rows=5&cols=8", {(2, 1), (2, 6)}, "All but 2"),
        ("rows=5&cols=5", {s for s in product(range(5), repeat=2) if s[0] % 2 or s[1] % 2}, "9 of"),
    ],
)
def test_before_a_choice_the_board_shows_where_the_special_square_can_be(
    visit, size, refused, told
):
    page = visit(f"/rectangle?{size}")
    board = Board(page)
    assert board.texts == dict.fromkeys(refused, "×")
    assert board.coloured(ALLOWED) == set(board.squares) - refused
    assert told in page.text("#story h1")
    assert ("Click it to see why" in page.text("#lesson")) == bool(refused)


@pytest.mark.parametrize(("cols", "is_numbered"), [(32, True), (35, False)])
def test_the_squares_left_over_are_numbered_where_there_is_room(visit, cols, is_numbered):
    board = Board(visit(f"/rectangle?rows=4&cols={cols}"))
    assert sorted(board.texts.values()) == (["1", "2"] if is_numbered else [])
    assert bool(board.outlines()) != is_numbered
