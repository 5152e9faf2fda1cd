"""What the slides and the worksheet tell, against the plain recursion."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from solver import ORDERS, Tiling
from tests.reference import recursive_grid, recursive_run, tiles_of
from webapp.drawing.scenes import tiling_scene
from webapp.drawing.vector import inline


def whole_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def drawn_grid(svg, side):
    """Each tile's number on the squares that its outline goes round, and -1 under the star."""
    grid = [[0] * side for _ in range(side)]
    labels = {
        (int(text.attributes["y"]) // 100, int(text.attributes["x"]) // 100): int(text.text())
        for text in svg.css("text")
    }
    for path in svg.css("path.tile"):
        here, squares = 0j, set()
        for numbers in re.findall(r"[Mlq]([^Mlqz]+)", path.attributes["d"]):
            here += complex(*map(float, numbers.split()[-2:]))
            squares.add((int(here.imag), int(here.real)))
        [number] = [labels[square] for square in squares if square in labels]
        for row, col in squares:
            grid[row][col] = number
    col, row = whole_numbers(svg.css_first(".block").attributes["transform"])
    grid[row][col] = -1
    return grid


def ringed(svg, selector=".ring"):
    rings = [ring.attributes for ring in svg.css(selector)]
    return {(int(float(ring["cy"])), int(float(ring["cx"]))) for ring in rings}


def framed(svg):
    """The top, left and side of the frame around the call at work."""
    frame = svg.css_first(".frame.current").attributes
    return tuple(round(float(frame[name])) for name in ("y", "x", "width"))


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("k", "base", "seed"), [(2, 0, 1), (3, 1, 8), (4, 0, 3)])
def test_the_worksheets_keys_and_example(visit, k, base, seed, order):
    page, side = visit(f"/worksheet?k={k}&order={order}&base={base}&seed={seed}"), 2**k
    keys, example = visit(page.address, "part=key"), visit(page.address, "part=example")

    blanks = page.html.css("#exercises figure")
    for blank, key in zip(blanks, keys.html.css("#exercises-key figure"), strict=True):
        assert blank.css_first("figcaption").text() == key.css_first("figcaption").text()
        row, col = (n - base for n in whole_numbers(key.css_first("figcaption").text())[1:])
        assert drawn_grid(blank.css_first("svg"), side) == recursive_grid(k, row, col, order, 0)
        assert drawn_grid(key.css_first("svg"), side) == recursive_grid(k, row, col, order)

    row, col = (n - base for n in whole_numbers(page.text("#questions > p"))[1:])
    grid, stacks = recursive_run(k, row, col, order)
    [asked] = whole_numbers(page.texts("#questions h3")[1])
    assert page.texts("#questions h3") == keys.texts("#questions-key h3")
    assert not whole_numbers("".join(page.texts("#questions .answer")))
    assert not page.html.css("#questions path.tile")
    first, then = (drawn_grid(svg, side) for svg in keys.html.css("#questions-key svg"))
    assert [first, then] == [recursive_grid(k, row, col, order, step) for step in (3, asked)]
    listed = [whole_numbers(line) for line in keys.texts(".first-tiles li")]
    for number, (name, *at) in enumerate(listed, 1):
        under = [grid[r - base][c - base] for r, c in zip(at[::2], at[1::2], strict=True)]
        assert (name, under) == (number, [number] * 3)
    assert len(listed) == 3
    calls = [[*(n + base for n in call[:4]), call[4]] for call in stacks[asked - 1]]
    assert [whole_numbers(line) for line in keys.texts(".open-calls code")] == calls
    assert keys.texts(".counts b") == [str(len(tiles_of(grid))), str(1 + 4 * len(stacks))]

    by_size = [sum(len(stack) == depth for stack in stacks) for depth in range(1, k + 1)]
    assert whole_numbers(keys.texts("#questions-key .counts li")[-1])[:-1] == [*by_size, 4**k]

    figures = example.html.css("#example figure")
    col, row = whole_numbers(figures[0].css_first(".block").attributes["transform"])
    _grid, stacks = recursive_run(k, row, col, order)
    for figure in figures[1:-1]:
        [step] = whole_numbers(figure.css_first("figcaption").text())
        top, left, *taken, size = stacks[step - 1][-1]
        assert framed(figure) == (top, left, size)
        assert ringed(figure) == {tuple(taken)} - {(row, col)}
        if k < 4:
            assert drawn_grid(figure, side) == recursive_grid(k, row, col, order, step)
        assert len(figure.css("path.tile")) == step


def test_the_key_is_printed_only_when_it_is_chosen(visit):
    page = visit("/worksheet")
    assert page.attributes(".sheet", "id") == ["exercises", "questions"]
    key = visit(page.address, "part=key")
    assert key.attributes(".sheet", "id") == ["exercises-key", "questions-key"]


def test_a_worksheet_link_always_gives_the_same_boards(visit):
    captions = visit("/worksheet?k=3&seed=1").texts("#exercises figcaption")
    squares = ["(5, 3)", "(6, 4)", "(5, 5)", "(6, 0)", "(2, 2)", "(3, 7)"]
    assert [caption[-7:-1] for caption in captions] == squares
    assert visit("/worksheet", "seed=next").texts("#exercises figcaption") != captions


@pytest.mark.parametrize(
    ("order", "steps"),
    [
        ("rows", [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 16, 17, 21]),
        ("columns", [0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13, 16, 17, 21]),
        ("levels", [0, 1, 2, 3, 4, 5, 6, 10, 21]),
    ],
)
def test_the_key_steps(visit, order, steps):
    page = visit(f"/slides?k=3&row=1&col=5&order={order}")
    assert page.attributes(".slide", "data-step") == [*map(str, steps)]


def drawn(tiling):
    return LexborHTMLParser(inline(tiling_scene(tiling))).css_first("svg").html


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("k", "row", "col"), [(1, 0, 1), (2, 3, 0), (4, 13, 6)])
def test_each_slide_shows_its_step(visit, k, row, col, order):
    _grid, stacks = recursive_run(k, row, col, order)
    slides = visit(f"/slides?k={k}&row={row}&col={col}&order={order}").html.css(".slide")
    steps = [int(slide.attributes["data-step"]) for slide in slides]
    assert (steps[0], steps[-1]) == (0, len(stacks))
    for step, slide in zip(steps, slides, strict=True):
        assert max([0, *(int(text.text()) for text in slide.css(".screen-figure text"))]) == step
        assert slide.css_first(".screen-figure svg").html == drawn(Tiling(k, row, col, order, step))
        if 0 < step < len(stacks):
            size = stacks[step - 1][-1][-1]
            assert whole_numbers(slide.css_first("h2").text()) == [step, size, size]
            sides = [whole_numbers(name.text())[0] for name in slide.css(".screen-stack b")]
            assert sides == ([] if order == "levels" else [call[-1] for call in stacks[step - 1]])


def test_the_slides_go_tile_by_tile_through_the_first_4_by_4(visit):
    steps = visit("/slides?k=4&row=15&col=15").attributes(".slide", "data-step")
    assert list(map(int, steps)) == [*range(8), 22, 23, 43, 44, 64, 65, 85]


def test_the_slides_take_another_board(visit):
    assert visit("/slides?order=levels&base=1", "k=2", "row=1&col=4").address == (
        "/slides?k=2&row=0&col=3&order=levels&base=1"
    )


@pytest.mark.parametrize(
    ("address", "links"),
    [
        ("k=2&row=3&col=1", ["/slides?k=2&row=3&col=1&order=rows", "/worksheet?k=2&order=rows"]),
        ("k=9&base=1", ["/slides?k=5&order=rows&base=1", "/worksheet?k=4&order=rows&base=1"]),
        ("k=0&order=levels", ["/slides?k=1&order=levels", "/worksheet?k=2&order=levels"]),
    ],
)
def test_download_leads_to_paper_of_the_nearest_size(visit, address, links):
    assert visit(f"/?{address}").attributes("#to-print a", "href") == links


def test_a_worksheet_is_drawn_in_greys(visit):
    fills = set(visit("/worksheet?k=2&part=key").attributes("figure path.tile", "fill"))
    assert fills and all(fill[1:3] == fill[3:5] == fill[5:] for fill in fills)


def test_the_examples_strip_is_short_and_evenly_spaced(visit):
    captions = visit("/worksheet?k=4&part=example").texts("#example figcaption")
    steps = [whole_numbers(caption)[0] for caption in captions[1:-1]]
    assert steps == list(range(4, 85, 4))
    assert visit("/worksheet?seed=7", "seed=next").fields["seed"] == "8"


@pytest.mark.parametrize(("k", "count"), [(2, 6), (3, 6), (4, 4)])
def test_a_worksheet_has_a_sheet_of_different_boards(visit, k, count):
    captions = visit(f"/worksheet?k={k}").texts("#exercises figcaption")
    assert len(captions) == len({tuple(whole_numbers(one)[1:]) for one in captions}) == count


def test_the_last_seed_is_followed_by_the_first(visit):
    assert visit("/worksheet?seed=999999", "seed=next").fields["seed"] == "0"
    assert visit("/worksheet?seed=1000000").status == 400


def test_slides_are_for_boards_from_2_to_32_squares_a_side(visit):
    assert visit("/slides?k=1").attributes(".sizes button", "value") == [
        f"k={k}" for k in range(1, 6)
    ]
    assert [visit(f"/slides?k={k}").status for k in (0, 6)] == [400, 400]
