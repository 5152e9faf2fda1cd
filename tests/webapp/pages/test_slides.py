"""What the slides tell, against the plain recursion."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from solver import ORDERS, Tiling
from tests.reference import recursive_run
from webapp.drawing.scenes import tiling_scene
from webapp.drawing.vector import inline
from webapp.lesson.narration import narrate


def whole_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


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
        tiling = Tiling(k, row, col, order, step)
        assert max([0, *(int(text.text()) for text in slide.css(".screen-figure text"))]) == step
        assert slide.css_first(".screen-figure svg").html == drawn(tiling)
        if 0 < step < len(stacks):
            size = stacks[step - 1][-1][-1]
            assert slide.css_first("h2").text() == narrate(tiling).headline
            sides = [whole_numbers(title.text())[0] for title in slide.css(".call-stack b")]
            if order == "levels":
                assert sides[0] == size
            else:
                assert sides == [call[-1] for call in stacks[step - 1]]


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


def test_slides_are_for_boards_from_2_to_32_squares_a_side(visit):
    assert visit("/slides?k=1").attributes(".sizes button", "value") == [
        f"k={k}" for k in range(1, 6)
    ]
    assert [visit(f"/slides?k={k}").status for k in (0, 6)] == [400, 400]
