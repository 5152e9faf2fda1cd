import io
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from solver import Tiling
from tests.browser.conftest import PHONE
from tests.reference import tiles_of

NOTCH_AT = [
    f"Notch at the {name}" for name in ("top-left", "top-right", "bottom-left", "bottom-right")
]


def place(user, tile):
    user.click(NOTCH_AT[tile.missing])
    user.click_square(*tile.corner)


def tinted_squares(user):
    """The squares of an empty 8 × 8 board, other than (0, 0), that are painted unlike (7, 7)."""
    screen = Image.open(io.BytesIO(user.page.screenshot()))

    def colour(row, col):
        box = user.square(row, col).bounding_box()
        return screen.getpixel((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    empty = colour(7, 7)
    return {square for square in product(range(8), repeat=2) if colour(*square) != empty} - {(0, 0)}


def test_predict_to_the_end(arrive):
    user, tiling = arrive("practice?k=2&row=0&col=1", **PHONE), Tiling(2, 0, 1)
    place(user, tiling.tile(1))
    place(user, tiling.tile(3))
    assert user.story.startswith("Wrong sub-board.")
    for step in range(2, 6):
        place(user, tiling.tile(step))
    assert user.story == "The board is covered. You placed 4 of 5 at the first try."


def test_tile_by_hand_with_the_keyboard_and_hints(arrive):
    user = arrive("practice?mode=hand&k=3&row=0&col=0")
    user.press("Tab")
    user.square(0, 0).focus()
    user.press("ArrowRight", "ArrowRight", "r")
    assert tinted_squares(user) == {(0, 1), (0, 2), (1, 2)}
    user.press("Enter")
    assert tiles_of(user.grid) == {frozenset([(0, 1), (0, 2), (1, 2)])}
    user.press("z")
    assert tiles_of(user.grid) == set()
    user.press("y")
    for _ in range(20):
        user.press("h")
        corner = user.story.partition("corner is ")[2].partition(", and")[0]
        user.click_square(*map(int, corner.strip("()").split(",")))
    assert user.story.startswith("The board is covered.")
    assert tiles_of(user.grid) != tiles_of(Tiling(3, 0, 0).grid())


def test_watch_play_and_explore_the_pieces(arrive):
    user = arrive("pieces?n=5")
    user.press("ArrowRight", "PageDown")
    assert user.story.startswith("Move 2: 9,10 → 5,6")
    user.press("End")
    expect(user.page.locator(".rung")).to_have_count(8)

    user.click("Play it yourself", role="link")
    user.click("9: black")
    assert "must jump over" in user.story
    for _ in range(6):
        user.click("Hint")
        user.page.locator(".hinted").first.click()
        user.settle()
    assert user.story.startswith("Solved in 6 moves.")

    user.click("Explore", role="link")
    user.click("Next solution")
    expect(user.page.get_by_text("Shortest solution 2 of 4")).to_be_visible()
    user.page.get_by_label("From").fill("OOO_BBB")
    user.page.get_by_label("To", exact=True).fill("●●●-○○○")
    user.press("Enter", "End")
    assert user.step == 15
    expect(user.page.locator(".rung.current")).to_be_in_viewport()


def refusal_of(user, path, megabytes):
    with path.open("wb") as file:
        file.truncate(megabytes << 20)
    user.page.set_input_files("[type=file]", path)
    return user.page.eval_on_selector("[type=file]", "e => e.validationMessage")


@pytest.mark.parametrize(("name", "limit"), [("out.txt", 16), ("class.ZIP", 128)])
def test_a_file_that_is_too_large_is_stopped_before_it_is_sent(arrive, tmp_path, name, limit):
    user = arrive("check")
    assert f"{limit} MB" in refusal_of(user, tmp_path / name, limit + 1)
    assert refusal_of(user, tmp_path / f"smaller-{name}", limit) == ""
