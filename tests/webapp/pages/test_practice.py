import itertools
import re

import pytest

from solver.completion import SearchGaveUp
from tests.figures import inside
from tests.reference import is_l, recursive_grid, recursive_run, tiles_of
from webapp.drawing import palette
from webapp.pages.practice import advice

HAND = "/practice?mode=hand&k=2&row=0&col=0"


def squares_in(page, selector):
    found = [square.attributes for square in page.html.css(selector)]
    return {(int(square["data-row"]), int(square["data-col"])) for square in found}


def outlined(page):
    return set(map(inside, page.attributes(".marks path", "d")))


def hint_on(page):
    """The three squares that the page's words describe."""
    said = re.search(
        r"corner is \((\d+), (\d+)\), and its notch is at the (\S+)", page.text("#story")
    )
    row, col = int(said[1]), int(said[2])
    down, right = (1 if word in said[3] else -1 for word in ("bottom", "right"))
    return [(row, col), (row + down, col), (row, col + right)]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (
            ["at=0,4"],
            "Wrong sub-board. Where does tile 2 go? The next call is chessBoard(0, 0, 3, 3, 4)",
        ),
        (["at=0,0"], "Not at the centre."),
        (["at=1,0"], "Not at the centre."),
        (
            ["turn=1", "at=1,2"],
            "into the bottom-right sub-board, which already has a special square, (3, 3)",
        ),
        (["at=7,7"], "off the board"),
        (["at=1,1"], "Where does tile 3 go? Tile 2 was right!"),
    ],
)
def test_an_answer_gets_the_reason_that_fits(visit, actions, words):
    assert words in visit("/practice?step=1", *actions).text("#story")


def test_only_a_first_try_scores(visit):
    page = visit("/practice?step=1", "at=1,1", "at=5,5", "at=0,0", "go=show")
    assert page.text("#score") == "Right at the first try 1 / 3"
    assert page.attributes("#share-link", "value")[0].endswith(
        "practice?k=3&row=3&col=4&step=1&order=rows"
    )


def test_the_page_does_not_give_the_answer_away(visit):
    pages = (visit(f"/practice?step=6&order={order}") for order in ("rows", "levels"))
    for page in pages:
        assert page.html.css(".marks > *, .focus") == []
        assert max(map(max, page.grid)) == 6
        assert "chessBoard" not in page.html.html


def test_place_remove_undo_and_redo(visit):
    def tiles(*actions):
        return sum(number > 0 for row in visit(HAND, *actions).grid for number in row) // 3

    assert tiles("at=2,0", "at=0,2") == 2
    assert tiles("at=2,0", "at=3,0") == 0
    assert tiles("at=2,0", "at=3,0", "go=undo") == 1
    assert tiles("at=2,0", "go=undo", "go=undo", "go=redo") == 1
    assert tiles("at=2,0", "go=undo", "at=0,2", "go=redo") == 1
    assert tiles("go=finish", "go=clear", "go=undo") == 5
    assert tiles("go=finish", "go=undo", "go=clear", "go=redo") == 5


@pytest.mark.parametrize(
    ("address", "actions", "words"),
    [
        (HAND, ["at=3,3"], "off the board"),
        (HAND, ["at=2,1", "at=2,0"], "would overlap"),
        (HAND, ["note=ways"], "exactly 1 way"),
        (HAND, ["at=1,1", "go=finish"], "cannot be completed"),
        ("/practice?mode=hand", ["note=ways"], "13,779 ways"),
        ("/practice?mode=hand&k=4", ["at=5,5", "go=finish"], "The board is covered."),
        ("/practice?mode=hand&k=4", ["turn=2", "at=1,1", "note=hint"], "cannot be completed"),
    ],
)
def test_advice(visit, address, actions, words):
    assert words in visit(address, *actions).text("#story")


def test_a_search_that_gives_up_says_so_and_is_not_repeated(visit, monkeypatch):
    searches = []

    def give_up(*arguments, light):
        searches.append(arguments)
        raise SearchGaveUp

    monkeypatch.setattr(advice.heavy, "run", give_up)
    page = visit(
        "/practice?mode=hand&k=4&row=13&col=2", "go=finish", headers={"HX-Request": "true"}
    )
    assert ("It is not known" in page.text("#story"), len(searches)) == (True, 1)


@pytest.mark.slow
def test_a_long_game_keeps_its_position_in_a_bounded_address(visit):
    page = visit(HAND, "at=0,2")
    for _ in range(12):
        page = visit(page.address, *["at=2,0"] * 50)
    assert page.grid == [[-1, 0, 1, 1], [0, 0, 1, 0], [0] * 4, [0] * 4]
    assert len(page.address) < 2100


@pytest.mark.parametrize("moves", ["001", "103-113", "330", "10", "103-"])
def test_moves_that_cannot_have_been_made_are_refused(visit, moves):
    assert visit(f"{HAND}&moves={moves}").status == 400


@pytest.mark.parametrize("first", ["at=1,1", "at=1,0", "at=0,4"])
def test_the_same_tap_again_changes_nothing(visit, first):
    once = visit("/practice?step=1", first)
    assert visit(once.address, first).address == once.address


@pytest.mark.parametrize("actions", [["at=1,2"], ["at=2,1"], ["turn=2", "at=1,1"], ["at=5,5"]])
def test_a_wrong_tap_after_a_right_one_is_not_praised(visit, actions):
    page = visit("/practice?step=1", "at=1,1", *actions)
    assert ("right!" in page.text("#story").lower(), page.fields["step"]) == (False, "2")


@pytest.mark.parametrize(
    ("drop", "tiles", "words"),
    [
        ("turn=1&at=0,3", [{(2, 0), (2, 1), (3, 0)}, {(0, 2), (0, 3), (1, 3)}], "3 tiles to go"),
        ("turn=1&at=2,1", [{(2, 0), (2, 1), (3, 0)}], "would overlap"),
        ("from=2,1&at=2,2", [{(2, 1), (2, 2), (3, 1)}], "4 tiles to go"),
        ("from=2,1&at=2,0", [{(2, 0), (2, 1), (3, 0)}], "off the board"),
        ("from=2,0&at=0,0", [{(2, 0), (2, 1), (3, 0)}], "would overlap"),
        ("from=3,3&at=0,2", [{(2, 0), (2, 1), (3, 0)}], "4 tiles to go"),
    ],
)
def test_a_dropped_tile_is_laid_or_moved_only_where_it_fits(visit, drop, tiles, words):
    page = visit(HAND, "at=2,0", drop)
    assert tiles_of(page.grid) == set(map(frozenset, tiles))
    assert words in page.text("#story")


def test_one_undo_takes_back_a_drag(visit):
    before = visit(HAND, "at=2,0")
    assert visit(before.address, "from=2,1&at=2,2", "go=undo").grid == before.grid


def test_a_tap_on_a_covered_square_is_no_answer(visit):
    page = visit("/practice?step=1", "at=4,3")
    assert "would overlap" in page.text("#story")
    assert visit(page.address, "at=1,1").text("#score").endswith("1 / 1")


@pytest.mark.parametrize("order", ["rows", "columns", "levels"])
def test_after_a_wrong_answer_the_next_sub_board_and_its_special_square_stand_out(visit, order):
    stacks = recursive_run(3, 1, 5, order)[1]
    for step in (1, 2, 6, 8, 17):
        page = visit(f"/practice?k=3&row=1&col=5&order={order}&step={step}&guess=0,3,0")
        top, left, row, col, size = stacks[step][-1]
        card = itertools.product(range(top, top + size), range(left, left + size))
        assert squares_in(page, ".focus button") == set(card)
        assert squares_in(page, ".focus .star") == {(row, col)}
        assert f"the {size} × {size} sub-board at ({top}, {left})" in page.text("#story")


def test_a_hint_s_words_its_rotation_button_and_its_tile_agree(visit):
    page, rotations = visit("/practice?mode=hand&rows=4&cols=7&row=1&col=2"), set()
    for number in range(9):
        before, page = tiles_of(page.grid), visit(page.address, "note=hint")
        squares = hint_on(page)
        [pressed] = page.attributes(".turns [aria-pressed=true]", "aria-label")
        assert f"is at the {pressed.split()[-1]}" in page.text("#story")
        rotations.add(pressed)
        unhinted = visit(page.address.replace("&note=hint", ""), "at={},{}".format(*squares[0]))
        page = visit(page.address, "turn=next", "at={},{}".format(*squares[number % 3]))
        assert tiles_of(page.grid) == tiles_of(unhinted.grid) == before | {frozenset(squares)}
    assert page.text("#story h1") == "The board is covered."
    assert len(rotations) == 4


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("rows=5&cols=5&row=0&col=2", "16 ways"),
        ("rows=7&cols=7&row=3&col=3", "736 ways"),
        ("rows=6&cols=6", "162 ways"),
        ("rows=5&cols=9&row=1&col=1", "384 ways"),
        ("rows=5&cols=5&row=0&col=1", "has no tiling"),
        ("rows=3&cols=15", "has no tiling"),
        ("rows=4&cols=5", "has no tiling"),
        ("rows=1&cols=6", "has no tiling"),
    ],
)
def test_any_board_is_asked_whether_it_can_be_completed(visit, board, words):
    page = visit(f"/practice?mode=hand&{board}", "note=ways")
    assert words in page.text("#story")
    links = [f"/rectangle?{board}"] if "no tiling" in words else []
    assert page.attributes("#why-not", "href") == links


@pytest.mark.slow
def test_every_board_is_finished_or_said_to_have_no_tiling(visit):
    for rows, cols in itertools.combinations_with_replacement(range(2, 17), 2):
        page = visit(f"/practice?mode=hand&rows={rows}&cols={cols}", "go=finish")
        if rows * cols % 3 == 2 or (rows == 3 and cols % 2):
            assert page.text("#story h1") == "This board has no tiling."
        else:
            tiles = tiles_of(page.grid)
            assert page.text("#story h1") == "The board is covered."
            assert (len(tiles), all(map(is_l, tiles))) == (rows * cols // 3, True)


@pytest.mark.parametrize(
    ("action", "board"),
    [
        ("rows=5&cols=5&row=7&col=8", "rows=5&cols=5&row=4&col=4"),
        ("rows=5&cols=5&row=1&col=3", "rows=5&cols=5&row=0&col=2"),
        ("rows=2&cols=9&row=7&col=8", "rows=2&cols=9"),
        ("rows=16&cols=16&row=7&col=8", "k=4&row=6&col=7"),
        ("k=2", "k=2&row=3&col=3"),
        ("rows=8&cols=8&row=7&col=8", "k=3&row=6&col=7&moves=003"),
    ],
)
def test_the_board_menu_by_hand(visit, action, board):
    page = visit("/practice?mode=hand&k=3&row=6&col=7&moves=003&base=1", action)
    assert page.address == f"/practice?mode=hand&{board}&base=1"


@pytest.mark.parametrize(
    "board", ["rows=17&cols=3", "rows=4", "rows=4&cols=7&row=4&col=0", "rows=2&cols=6&moves=103"]
)
def test_a_board_or_a_tile_out_of_range_is_refused(visit, board):
    assert visit(f"/practice?mode=hand&{board}").status == 400


@pytest.mark.parametrize(
    ("address", "colours"),
    [
        ("/practice", {1}),
        ("/practice?colours=rotation", {1, 2, 3, 4}),
        (HAND, {1, 2, 3, 4}),
    ],
)
def test_the_four_turns_differ_in_colour_only_where_colour_means_rotation(visit, address, colours):
    fills = visit(address).attributes(".turns path", "fill")
    assert set(fills) == {palette.COLOURS[index].fill for index in colours}


def test_predict_holds_the_sub_boards_apart_as_they_are_when_the_next_tile_is_laid(visit):
    for step in (2, 3, 8):
        pages = [
            visit(f"/?row=1&col=5&step={step + 1}"),
            visit(f"/practice?row=1&col=5&step={step}"),
        ]
        board, predict = (squares_in(page, "#board .star") for page in pages)
        assert (predict, len(predict) > 3) == (board, True)


def test_the_score_at_the_end_and_starting_again(visit):
    page = visit("/practice?k=2&row=0&col=0&step=2", "go=show", "go=show")
    [turn] = page.attributes(".turns [aria-label$=top-left]", "value")
    page = visit(page.address, turn, "at=3,3")
    assert page.text("#story") == "The board is covered. You placed 1 of 3 at the first try."
    assert visit(page.address, "go=again").address == "/practice?k=2&row=0&col=0&step=2&order=rows"
    assert visit(page.address, "order=rows").address == page.address
    assert "step=0&order=levels" in visit(page.address, "order=levels").address


def test_by_hand_the_tiles_to_go_are_counted_and_numbered_as_they_lie(visit):
    pages = [visit(HAND, *["at=2,0", "at=0,2"][:count]) for count in range(3)]
    assert [page.text("#story h1") for page in pages] == [
        f"Cover the board: {left} tiles to go." for left in (5, 4, 3)
    ]
    assert pages[-1].grid == [[-1, 0, 2, 2], [0, 0, 2, 0], [1, 1, 0, 0], [1, 0, 0, 0]]
    assert "2 of these 20 are left over" in visit("/practice?mode=hand&rows=4&cols=5").text(
        "#story"
    )
    assert "but the special one" in visit(HAND, "go=finish").text("#story")
    assert "special" not in visit("/practice?mode=hand&rows=2&cols=3", "go=finish").text("#story")


def test_the_tile_in_hand_turns_clockwise_about_its_corner(visit):
    arms = [{(1, 2), (2, 1)}, {(2, 1), (1, 0)}, {(1, 0), (0, 1)}, {(0, 1), (1, 2)}]
    for presses in range(5):
        page = visit("/practice?mode=hand&rows=6&cols=6", *["turn=next"] * presses, "at=1,1")
        assert tiles_of(page.grid) == {frozenset({(1, 1), *arms[presses % 4]})}
    assert [visit(f"{HAND}&turn={turn}").status for turn in (-1, 0, 3, 4)] == [400, 200, 200, 400]


def test_the_outlined_tile_is_the_hint_or_the_wrong_answer(visit):
    hinted = visit(HAND, "note=hint")
    assert outlined(hinted) == {frozenset(hint_on(hinted))}
    wrong = visit("/practice?step=1", "at=5,5")
    assert outlined(wrong) == {frozenset([(5, 5), (5, 6), (6, 5)])}


@pytest.mark.parametrize(("guess", "status"), [("6,6,0", 200), ("7,6,0", 400), ("6,7,0", 400)])
def test_a_guess_must_lie_on_the_board(visit, guess, status):
    assert visit(f"/practice?k=3&guess={guess}").status == status


@pytest.mark.parametrize("k", [2, 4])
def test_the_smallest_and_the_largest_board_can_be_tiled_by_hand(visit, k):
    assert visit(HAND, f"k={k}").grid == recursive_grid(k, 0, 0, step=0)


def test_choosing_the_same_board_again_keeps_the_progress(visit):
    page = visit("/practice?k=3&row=1&col=5&step=4&asked=3&right=2")
    for action in ("k=3", "order=rows", "row=1&col=5"):
        assert visit(page.address, action).address == page.address
