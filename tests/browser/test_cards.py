"""The cards in a real browser: where they lie, how they move, and what can be read on them."""

import pytest

from solver import Square, Tiling
from solver.rectangles import Answer, Board
from tests.reference import recursive_grid
from webapp.drawing.layout import Layout
from webapp.drawing.scenes import rectangle_scene, tiling_scene

CENTRES = """() => {
  const board = document.querySelector(".surface").getBoundingClientRect();
  return [...document.querySelectorAll(".squares [data-row]")].map((square) => {
    const { x, y, width, height } = square.getBoundingClientRect();
    const across = (x + width / 2 - board.x) / board.width;
    const down = (y + height / 2 - board.y) / board.height;
    return [Number(square.dataset.row), Number(square.dataset.col), across, down];
  });
}"""
# Takes each action, waits the given time after it, and gives the names of what each set moving.
MOVES = """async (plan) => {
  const moves = [];
  for (const [action, pause] of plan) {
    const shown = new Promise((done) => document.addEventListener("tromino:shown", done));
    tromino.act(action);
    await shown;
    const moving = document.querySelector("#stage").getAnimations({ subtree: true });
    moves.push([...new Set(moving.map((one) => one.animationName ?? "cards"))].sort());
    await new Promise((done) => setTimeout(done, pause));
  }
  return moves;
}"""


@pytest.mark.parametrize(
    ("address", "scene"),
    [
        ("?k=5&row=1&col=5&step=140", tiling_scene(Tiling(5, 1, 5, step=140))),
        ("?k=4&row=1&col=5&step=30&order=levels", tiling_scene(Tiling(4, 1, 5, "levels", 30))),
        (
            "rectangle?rows=7&cols=10&row=2&col=3&step=20",
            rectangle_scene(Answer(Board(7, 10, Square(2, 3)), 20)),
        ),
    ],
)
def test_the_page_puts_each_square_where_a_picture_does(arrive, address, scene):
    layout, centres = Layout(scene), arrive(address).page.evaluate(CENTRES)
    assert len(centres) == scene.looks.size and scene.divided
    for row, col, across, down in centres:
        wanted = layout.square_box(Square(row, col)).centre
        assert (across * scene.width, down * scene.height) == pytest.approx(wanted, abs=0.04)


def test_cards_open_and_close_while_the_squares_are_already_in_place(arrive):
    user = arrive("?step=11")
    user.page.wait_for_timeout(700)
    closing, opening = user.page.evaluate(MOVES, [["go=next", 900], ["go=next", 0]])
    assert (closing, opening) == (["cards"], ["band-opens", "cards"])
    assert user.grid == recursive_grid(3, 3, 4, step=13)


def test_a_hurried_press_has_no_movement(arrive):
    plan = [["go=next", 0], ["go=back", 900], ["go=next", 0]]
    moves = arrive("proof?step=3").page.evaluate(MOVES, plan)
    assert ["cards" in names for names in moves] == [True, False, True]


def test_nothing_moves_if_motion_is_reduced(arrive):
    assert arrive("?step=6", reduced_motion="reduce").page.evaluate(MOVES, [["go=next", 0]]) == [[]]


def test_nothing_moves_in_fast_play(arrive):
    user = arrive("?k=5&step=0&speed=5")
    user.page.evaluate("""() => {
      window.moves = 0;
      const count = ({ target }) => (moves += Boolean(target.closest(".scene")));
      for (const type of ["animationstart", "transitionrun"]) addEventListener(type, count);
    }""")
    user.press("Space")
    user.page.wait_for_function("() => document.querySelector('#step').value > 2")
    assert user.page.evaluate("moves") == 0


@pytest.mark.parametrize(("k", "shown"), [(3, True), (4, True), (5, False)])
def test_in_present_tile_numbers_are_readable_or_left_out(arrive, k, shown):
    page = arrive(f"?k={k}&step=9&present=1", viewport={"width": 1024, "height": 768}).page
    size = page.eval_on_selector(".squares button", "e => parseFloat(getComputedStyle(e).fontSize)")
    assert size >= 13 if shown else size == 0


def test_pointing_at_a_call_outlines_its_cards(arrive):
    user = arrive("?row=1&col=5&step=9")
    user.page.hover(".call-stack > :nth-child(2)")
    outline = user.page.locator(".pointed").bounding_box()
    first, last = (user.square(*at).bounding_box() for at in ((0, 4), (3, 7)))
    edges = [first["x"], first["y"], last["x"] + last["width"] - first["x"]]
    assert [outline["x"], outline["y"], outline["width"]] == pytest.approx(edges, abs=8)
    user.page.hover("#story")
    assert user.page.locator(".pointed").count() == 0
