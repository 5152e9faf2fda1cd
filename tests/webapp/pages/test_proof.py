import io
import re
from itertools import product

import pytest
from PIL import Image

from solver import Tile
from tests.figures import block, colour, numbers
from tests.reference import (
    ALLOWED,
    FRESH,
    LEVEL_COLOURS,
    SHADED,
    SPECIAL,
    is_l,
    recursive_run,
    tiles_of,
)
from tests.scenes import Board, svg_squares, svg_tiles
from webapp.inputs.query import Query
from webapp.pages.proof import Proof

QUICK = [(1, 1, 0), (2, 0, 0), (3, 1, 5)]
EVERY = [(k, *at) for k in (1, 2, 3) for at in product(range(2**k), repeat=2)]
BOARDS = QUICK + [
    pytest.param(*board, marks=pytest.mark.slow)
    for board in [*EVERY, (4, 0, 15), (4, 8, 7), (5, 5, 21)]
    if board not in QUICK
]
CORNERS = list(product((0, 1), repeat=2))


class Figure(Board):
    def __init__(self, page):
        super().__init__(page)
        self.apart = bool(self.divided)
        self.tiles = {one: shade % FRESH for one, shade in self.shapes.items() if shade != SHADED}


def walk(visit, address):
    """Every step of an argument, by its headline."""
    total = int(visit(address).attributes("#slider", "max")[0])
    pages = [visit(f"{address}&step={step}") for step in range(total + 1)]
    return [(page.text("#story h1"), page, Figure(page)) for page in pages]


def textbook(side, taken):
    """The recursion's tiles, each with the colour of the sub-board that lays it."""
    grid, stacks = recursive_run(side.bit_length() - 1, *taken)
    sizes = {tile: stacks[grid[min(tile)[0]][min(tile)[1]] - 1][-1][-1] for tile in tiles_of(grid)}
    return {tile: LEVEL_COLOURS[size] for tile, size in sizes.items()}


def quadrants(side):
    return [block(down * side // 2, right * side // 2, side // 2) for down, right in CORNERS]


def centre(squares):
    (top, left), (bottom, _right) = min(squares), max(squares)
    return block((top + bottom) // 2, left + (bottom - top) // 2, 2)


def sizes(text):
    return [int(side) for side in re.findall(r"(\d+)\s×\s\1", text)]


def assert_covered_once(squares, pieces):
    assert sorted(square for piece in pieces for square in piece) == sorted(squares)


def assert_base_cases(figure):
    assert {(row % 2, col % 2) for row, col in figure.stars} == set(CORNERS)
    assert set(figure.tiles) == {one - figure.stars for one in quadrants(4)}


def assert_division(headline, page, figure):
    """The steps that the induction and the weak claim share."""
    side, taken = figure.side, figure.stars
    if headline.startswith("Divide"):
        assert sizes(headline) == [side]
        assert sorted(len(one & taken) for one in quadrants(side)) == [0, 0, 0, 1]
    elif headline.startswith("Lay one tile"):
        [tile] = figure.tiles
        assert tile < centre(block(0, 0, side))
        taken = taken | tile
    else:
        assert figure.apart
        assert {block(*card[:3]) for card in figure.cards} == set(quadrants(side))
    if not headline.startswith("Divide"):
        assert [len(one & taken) for one in quadrants(side)] == [1, 1, 1, 1]
    assert sizes(" ".join(page.texts("#cards h2"))) == [side, side // 2]
    assert set(sizes(page.text("#story p"))) <= {side // 2}
    cards = [colour(card) for card in page.html.css(".statement")]
    assert cards == [LEVEL_COLOURS[side], LEVEL_COLOURS[side // 2]]


def assert_induction(steps, side, taken):
    """Steps on one board, from its claim to its end."""
    wanted = textbook(side, taken)
    for headline, page, figure in steps:
        if headline == "A 2 × 2 board takes one tile.":
            assert_base_cases(figure)
            continue
        assert (figure.side, taken in figure.stars) == (side, True)
        assert figure.tiles.items() <= wanted.items()
        if "hypothesis" in page.text("#cards"):
            assert_division(headline, page, figure)
        if headline.endswith("covers all four."):
            assert_covered_once(block(0, 0, side) - {taken}, figure.tiles)
            assert headline.startswith("The base case") == (side == 4)
    _headline, page, figure = steps[-1]
    assert figure.tiles == wanted
    assert page.text("#cards").startswith(
        f"ProvedEvery {side} × {side} board can be covered, wherever"
    )


@pytest.mark.parametrize(("k", "row", "col"), BOARDS)
def test_the_induction_draws_what_it_says(visit, k, row, col):
    steps = walk(visit, f"/proof?k={k}&row={row}&col={col}")
    assert len(steps) == (8 if k > 1 else 3)
    assert_induction(steps[:7], 2**k, (row, col))


@pytest.mark.parametrize(("k", "row", "col"), BOARDS[1:])
def test_an_opened_sub_board_is_the_recursions_sub_board(visit, k, row, col):
    if k == 1:
        assert visit("/proof?k=1&open=1").status == 400
        return
    half, (grid, _stacks) = 2 ** (k - 1), recursive_run(k, row, col)
    names = ["top-left", "top-right", "bottom-left", "bottom-right"]
    # On larger boards, each special square tries one of the quadrants.
    for quadrant in range(4) if k == 2 else [(row + col) % 4]:
        squares = quadrants(2**k)[quadrant]
        [(r, c)] = [(r, c) for r, c in squares if grid[r][c] in (-1, 1)]
        steps = walk(visit, f"/proof?k={k}&row={row}&col={col}&open={quadrant + 1}")
        inner, (_back, _page, back) = steps[5:-4], steps[-4]
        assert_induction(inner, half, (r % half, c % half))
        headline, _page, figure = inner[0]
        assert headline == f"This is the {names[quadrant]} {half} × {half} sub-board, on its own."
        shade = SPECIAL if (r, c) == (row, col) else LEVEL_COLOURS[2**k]
        assert figure.coloured(shade) == figure.stars == {(r % half, c % half)}
        assert_covered_once(squares - {(r, c)}, [tile for tile in back.tiles if tile < squares])
        assert all(tile < squares or tile <= back.stars for tile in back.tiles)


@pytest.mark.parametrize(("k", "row", "col"), BOARDS)
def test_the_weak_claim_is_stuck_only_where_a_corner_is_not_the_centre(visit, k, row, col):
    steps = walk(visit, f"/proof?k={k}&row={row}&col={col}&mode=weak")
    _headline, first, figure = steps[0]
    assert first.text("#story p").startswith("Move") == (figure.stars != {(row, col)})
    assert_base_cases(steps.pop(1)[2])
    for headline, page, figure in steps:
        side, taken = figure.side, figure.stars
        assert figure.stars <= centre(block(0, 0, side))
        if "hypothesis" in page.text("#cards"):
            assert_division(headline, page, figure)
        centres = [centre(one) for one in quadrants(side)]
        if figure.apart:
            corners = {0, side // 2 - 1}
            assert {at % (side // 2) for square in taken for at in square} <= corners
        if "lucky" in headline:
            assert all(one & taken for one in centres)
            assert_covered_once(block(0, 0, side) - figure.coloured(SPECIAL), figure.tiles)
        if "stuck" in headline:
            assert not any(one & taken for one in centres)
            assert (figure.coloured(ALLOWED), side) == (set().union(*centres), max(8, 2**k))
    headlines = [headline for headline, _page, _figure in steps]
    assert (headlines[-2], "This time we are lucky." in headlines) == ("We are stuck.", k == 2)
    assert ["at the centre" in page.text("#cards") for _, page, _ in steps[-2:]] == [True, False]


def is_big_l(squares, arm):
    blocks = {(row // arm, col // arm) for row, col in squares}
    return len(squares) == 3 * arm * arm and is_l(blocks)


@pytest.mark.parametrize(("k", "row", "col"), BOARDS)
def test_big_ls_nest_and_come_apart_into_the_recursions_tiles(visit, k, row, col):
    steps = walk(visit, f"/proof?k={k}&row={row}&col={col}&mode=big-ls")
    around = [block(row >> n << n, col >> n << n, 2**n) for n in range(k + 1)]
    ls = [around[n + 1] - around[n] for n in range(k)]
    wanted = textbook(2**k, (row, col))
    for count, (_headline, page, figure) in enumerate(steps[: k + 1]):
        assert figure.shapes == dict(zip(ls[:count], range(1, count + 1), strict=True))
        if 1 < count < k:
            assert sizes(page.text("#story")) == [2 ** (count - 1), 2**count]
    level = 0
    for headline, page, figure in steps[k + 1 :]:
        assert_covered_once(around[-1] - {(row, col)}, figure.shapes)
        if headline.startswith("Four"):
            level += 1
            four = set(figure.tiles)
            assert [is_big_l(one, 2 ** (level - 1)) for one in four] == [True] * 4
            assert_covered_once(ls[level], four)
        elif headline.startswith("Tiles cover each"):
            assert figure.tiles.items() <= wanted.items()
            assert_covered_once(ls[level - 1] | ls[level], figure.tiles)
            assert set(figure.ghosts()) == {ls[level - 1], *four}
            [count] = {len([tile for tile in figure.tiles if tile < one]) for one in four}
            assert f"with {count} tiles" in page.text("#story p")
    assert (level, steps[-1][2].tiles) == (k - 1, wanted)


def test_a_colour_is_the_same_level_as_on_the_board_page(visit):
    board, proof = Board(visit("/?k=4&row=2&col=10&step=85")), Board(visit("/proof?k=4&step=6"))
    assert (len(proof.shapes), proof.shapes) == (85, board.shapes)


def test_the_clickers_spare_button_goes_round_the_sub_boards_and_out(visit):
    pages = [visit("/proof?step=4", *["go=turn"] * presses) for presses in range(6)]
    assert [page.fields.get("open") for page in pages] == [None, "1", "2", "3", "4", None]
    assert pages[-1].address == pages[0].address


def test_sub_boards_open_down_to_the_base_case_and_close_again(visit):
    page = visit("/proof?step=4", "into=3", *["go=next"] * 3, "into=2")
    assert page.text("#story h1") == "This is the top-right 2 × 2 sub-board, on its own."
    assert Figure(page).coloured(3) == {(0, 1)}
    for out, side in (("out=1", 4), ("out=0", 8)):
        figure = Figure(visit(page.address, out))
        assert (figure.side, figure.apart) == (side, True)
    assert "open" not in visit(page.address, "go=start").fields


def test_a_2_by_2_has_no_sub_boards_to_open(visit):
    assert [visit("/proof?k=3", f"open={path}").status for path in (12, 123)] == [200, 400]


def test_a_double_tap_opens_one_sub_board(visit):
    assert visit("/proof?step=4", "into=2", "into=2").fields["open"] == "2"


def test_the_spare_button_otherwise_goes_round_the_arguments(visit):
    pages = [visit("/proof?step=6", *["go=turn"] * presses) for presses in (1, 2, 3)]
    assert [page.fields.get("mode") for page in pages] == ["weak", "big-ls", None]


def test_moving_the_special_square_keeps_the_step_and_a_new_size_starts_again(visit):
    assert visit("/proof?step=3", "at=7,0").address == "/proof?k=3&row=7&col=0&step=3"
    assert visit("/proof?step=9&open=2", "k=1").address == "/proof?k=1&row=1&col=1&step=0"


def test_coming_from_watch_keeps_the_board(visit):
    links = visit("/?k=4&row=9&col=2&tab=why").attributes("a[href^='/proof']", "href")
    assert [visit(link).address for link in links] == ["/proof?k=4&row=9&col=2&step=0"]


@pytest.mark.parametrize("query", ["k=0", "k=6", "open=5", "open=111", "step=8", "mode=x", "row=1"])
def test_what_cannot_be_shown_is_refused(visit, query):
    assert visit(f"/proof?{query}").status == 400


def test_a_class_can_be_asked_for_the_tile_of_the_board_that_is_cut():
    run = Proof.parse(Query.of({"open": 1}))
    questions = {step: run.at(step).question() for step in range(run.total + 1)}
    answers = {step: question.answer for step, question in questions.items() if question}
    assert answers == {2: Tile(3, 3, 1), 6: Tile(1, 1, 3)}
    assert questions[2].mistake(Tile(3, 3, 0)).verdict == "Right place, but turned the wrong way."


@pytest.mark.parametrize("query", ["k=3&row=6&col=1&open=2", "k=2&row=1&col=2&mode=weak"])
def test_a_click_moves_the_special_square_only_on_the_chosen_board(visit, query):
    for step, (_headline, page, figure) in enumerate(walk(visit, f"/proof?{query}")):
        is_board = step != 1 and figure.side == 2 ** int(query[2]) and not page.html.css("#openers")
        assert len(page.html.css(".squares button")) == figure.side**2 * is_board


def test_the_outline_marks_where_we_are_and_leads_to_each_stop(visit):
    names = ["Claim", "k = 1", "Divide", "One tile", "Conquer", "Combine", "Every k"]
    firsts = [0, 1, 2, 3, 4, 6, 7]
    for step, stop in ((0, 0), (3, 3), (5, 4), (7, 6)):
        page = visit(f"/proof?step={step}")
        assert page.texts("#outline button") == names
        assert page.attributes("#outline button", "value") == [f"step={n}" for n in firsts]
        assert page.texts("#outline .passed") == names[:stop]
        assert page.texts("#outline .current") == [names[stop]]


def test_the_way_back_shows_which_sub_board_of_each_board_is_open(visit):
    page = visit("/proof?k=4&step=4", "into=3", *["go=next"] * 3, "into=2")
    assert sizes(" ".join(page.attributes("#trail button", "aria-label"))) == [16, 8]
    opened = list(map(svg_squares, page.html.css("#trail svg")))
    assert opened == [{(1, 0): LEVEL_COLOURS[8]}, {(0, 1): LEVEL_COLOURS[4]}]


def test_the_key_of_the_big_ls_is_an_l_of_four_tiles(visit):
    tiles = svg_tiles(visit("/proof?mode=big-ls&step=4").html.css_first("#cards svg"))
    assert [len(tile) for tile in tiles] == [3] * 4
    assert is_big_l(frozenset().union(*tiles), 2)


def test_the_question_marks_are_on_what_they_ask_about(visit):
    def places(address):
        marks = visit(address).attributes("#figure .marks text", "transform")
        return [pytest.approx(numbers(mark)[:2], abs=0.7) for mark in marks]

    assert places("/proof?row=1&col=5&step=2") == [[2, 2], [2, 6], [6, 6]]
    assert places("/proof?mode=weak&step=5") == [[2, 2], [6, 2], [2, 6], [6, 6]]


def test_the_proof_states_the_general_step(visit):
    def claims(step):
        return [text.replace(" ", "") for text in visit(f"/proof?step={step}").texts("#cards math")]

    assert claims(2) == ["2k", "2k−1"] and claims(7) == ["2k−1", "2k"]
    last = visit("/proof?step=7")
    assert last.texts("#cards h2") == ["Base case (k = 1)", "Inductive step"]
    assert "from k − 1 to k" in last.text("#story h1")
    assert Figure(last).divided == {(0, 0, 8, 8), (0, 4, 4, 4)}


def test_the_figure_can_be_saved(visit, client):
    page = visit("/proof?k=2&row=0&col=3&step=6")
    png, svg = page.attributes("#download-menu a", "href")
    assert svg_tiles(visit(svg).html) == Figure(page).tiles
    assert Image.open(io.BytesIO(client.get(png).data)).size == (1920, 1920)


@pytest.mark.parametrize("k", [2, 5])
def test_each_big_l_past_the_second_is_quartered_and_then_tiled_from_the_one_before(visit, k):
    steps = walk(visit, f"/proof?k={k}&row=0&col=0&mode=big-ls")[k + 1 : -1]
    assert [headline.split()[0] for headline, *_ in steps] == ["Four", *["Four", "Tiles"] * (k - 2)]


@pytest.mark.parametrize("mode", ["weak", "big-ls"])
def test_only_the_induction_opens_a_sub_board(visit, mode):
    page = visit(f"/proof?mode={mode}&step=4")
    assert visit(page.address, "open=1").address == page.address


@pytest.mark.parametrize("mode", ["induction", "weak"])
def test_the_four_base_cases_are_not_taken_for_a_4_by_4_board(visit, mode):
    page = visit(f"/proof?k=2&row=1&col=1&mode={mode}&step=1")
    assert_base_cases(Figure(page))
    assert not page.html.css("#figure .squares button")
    assert page.attributes("#figure > .scene", "id") != visit(page.address, "go=back").attributes(
        "#figure > .scene", "id"
    )
