"""What the worksheet tells, against the plain recursion."""

import re

import pytest

from solver import ORDERS
from tests.figures import inside, numbers
from tests.reference import recursive_grid, recursive_run, tiles_of


def whole_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def labels(svg):
    """Each tile's number, by its square, on a board that is not held apart."""
    places = ((text.attributes, text) for text in svg.css("text"))
    return {(int(at["y"]) // 100, int(at["x"]) // 100): int(text.text()) for at, text in places}


def highest_number(svg):
    return max((int(text.text()) for text in svg.css("text")), default=0)


def special(svg):
    """The square under the white star, on a board that is not held apart."""
    x, y = numbers(svg.css_first("path[fill='#ffffff']").attributes["d"])[:2]
    return int(y), int(x)


def drawn_grid(svg, side):
    """Each tile's number on the squares that its outline goes round, and -1 under the star."""
    grid, written = [[0] * side for _ in range(side)], labels(svg)
    for path in svg.css("path.tile"):
        squares = inside(path.attributes["d"])
        [number] = [written[square] for square in squares if square in written]
        for row, col in squares:
            grid[row][col] = number
    row, col = special(svg)
    grid[row][col] = -1
    return grid


def assert_in_focus(svg, call):
    """The thickest outline is on the call's sub-board, which has shrunk a little."""
    top, left, _row, _col, size = call
    outlines = [rect.attributes for rect in svg.css("rect[stroke-width]")]
    box = max(outlines, key=lambda outline: float(outline["stroke-width"]))
    x, y, width = (float(box[name]) for name in ("x", "y", "width"))
    assert width == pytest.approx(size, rel=0.25)
    assert (y + width / 2, x + width / 2) == pytest.approx(
        (top + size / 2, left + size / 2), abs=0.9
    )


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
    first, then = keys.html.css("#questions-key svg")
    assert drawn_grid(first, side) == recursive_grid(k, row, col, order, 3)
    assert highest_number(then) == asked
    assert_in_focus(then, stacks[asked - 1][-1])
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
    row, col = special(figures[0])
    _grid, stacks = recursive_run(k, row, col, order)
    for figure in figures[1:-1]:
        [step] = whole_numbers(figure.css_first("figcaption").text())
        assert_in_focus(figure, stacks[step - 1][-1])
        assert highest_number(figure) == (step if k < 4 else 0)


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
