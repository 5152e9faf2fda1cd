"""Dragging a tile in Practice, by mouse and by finger."""

import pytest

from tests.browser.conftest import PHONE
from tests.reference import tiles_of


def centre(target):
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(user, source, target, touch):
    start, end = centre(source), centre(target)
    middle = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    if touch:
        screen = user.page.context.new_cdp_session(user.page)
        moves = [("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])]
        for kind, points in moves:
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        user.page.mouse.move(**start)
        user.page.mouse.down()
        user.page.mouse.move(**end, steps=3)
        user.page.mouse.up()
    user.settle()


@pytest.mark.parametrize("touch", [False, True])
def test_a_tile_is_dragged_onto_the_board_across_it_and_off_it(arrive, touch):
    user = arrive("practice?mode=hand", **(PHONE if touch else {}))
    drag(user, user.page.get_by_label("Notch at the top-left"), user.square(1, 1), touch)
    assert tiles_of(user.grid) == {frozenset([(0, 1), (1, 0), (1, 1)])}
    drag(user, user.square(0, 1), user.square(5, 6), touch)
    assert tiles_of(user.grid) == {frozenset([(5, 6), (6, 5), (6, 6)])}
    drag(user, user.square(5, 6), user.page.locator("#story h1"), touch)
    assert tiles_of(user.grid) == set()
    assert user.page.locator(".dragged").count() == 0
    user.click_square(2, 2)
    assert len(tiles_of(user.grid)) == 1


def test_a_dragged_tile_answers_predict(arrive):
    user = arrive("practice?k=3&row=1&col=5")
    drag(user, user.page.get_by_label("Notch at the top-right"), user.square(4, 3), touch=False)
    assert (user.step, user.fields["right"]) == (1, "1")
