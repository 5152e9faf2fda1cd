import re
from itertools import product

import pytest

from solver import Tile
from tests import marks
from tests.figures import Figure, block, colour, numbers
from tests.reference import LEVEL_COLOURS, is_l, recursive_run, tiles_of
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
    side, taken = figure.side, figure.blocks()
    if headline.startswith("Cut"):
        assert sizes(headline) == [side]
        assert sorted(len(one & taken) for one in quadrants(side)) == [0, 0, 0, 1]
    elif headline.startswith("Lay one tile"):
        [tile] = figure.tiles
        assert tile < centre(block(0, 0, side))
        taken = taken | tile
    else:
        assert figure.apart
        assert figure.boxes(".frame:not(.allowed)") == quadrants(side)
    if not headline.startswith("Cut"):
        assert [len(one & taken) for one in quadrants(side)] == [1, 1, 1, 1]
    assert sizes(page.text("#cards")) == [side, side // 2]
    assert set(sizes(page.text("#story p"))) <= {side // 2}
    cards = [colour(card) for card in page.html.css(".statement")]
    assert cards == [LEVEL_COLOURS[side], LEVEL_COLOURS[side // 2]]


def assert_induction(steps, side, taken):
    """Steps on one board, from its claim to its end."""
    wanted = textbook(side, taken)
    for headline, page, figure in steps:
        if headline == "A 2 × 2 takes one tile.":
            assert_base_cases(figure)
            continue
        assert (figure.side, taken in figure.blocks()) == (side, True)
        assert figure.tiles.items() <= wanted.items()
        if len(page.html.css(".statement")) == 2:
            assert_division(headline, page, figure)
        if headline.endswith("covers all four."):
            assert_covered_once(block(0, 0, side) - figure.blocks(), figure.tiles)
            assert headline.startswith("The base case") == (side == 4)
    _headline, page, figure = steps[-1]
    assert figure.tiles == wanted
    assert page.text("#cards").startswith(f"ProvedEvery {side} × {side} can be tiled, wherever")


@pytest.mark.parametrize(("k", "row", "col"), BOARDS)
def test_the_induction_draws_what_it_says(visit, k, row, col):
    steps = walk(visit, f"/proof?k={k}&row={row}&col={col}")
    assert len(steps) == (7 if k > 1 else 3)
    assert_induction(steps, 2**k, (row, col))


@pytest.mark.parametrize(("k", "row", "col"), BOARDS[1:])
def test_an_opened_quadrant_is_the_recursions_sub_board(visit, k, row, col):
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
        inner, (_back, _page, back) = steps[5:-3], steps[-3]
        assert_induction(inner, half, (r % half, c % half))
        headline, page, figure = inner[0]
        assert headline == f"The {names[quadrant]} {half} × {half}, on its own."
        is_star = (r, c) == (row, col)
        assert ("the star" in page.text("#story p"), bool(figure.stars)) == (is_star, is_star)
        assert_covered_once(squares - {(r, c)}, back.tiles)


@pytest.mark.parametrize(("k", "row", "col"), BOARDS)
def test_the_weak_claim_is_stuck_only_where_a_corner_is_not_the_centre(visit, k, row, col):
    steps = walk(visit, f"/proof?k={k}&row={row}&col={col}&mode=weak")
    _headline, first, figure = steps[0]
    assert first.text("#story p").startswith("Move") == (figure.stars != {(row, col)})
    assert_base_cases(steps.pop(1)[2])
    for headline, page, figure in steps:
        side, taken = figure.side, figure.blocks()
        assert figure.stars < centre(block(0, 0, side))
        if len(page.html.css(".statement")) == 2:
            assert_division(headline, page, figure)
        centres = [centre(one) for one in quadrants(side)]
        if figure.apart:
            corners = {0, side // 2 - 1}
            assert {at % (side // 2) for square in taken for at in square} <= corners
        if "lucky" in headline:
            assert all(one & taken for one in centres)
            assert_covered_once(block(0, 0, side) - taken, figure.tiles)
        if "stuck" in headline:
            assert not any(one & taken for one in centres)
            assert (figure.boxes(".shade.allowed"), side) == (centres, max(8, 2**k))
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
        assert figure.paths(".big") == ls[:count]
        assert [colour(big) for big in figure.svg.css(".big")] == list(range(1, count + 1))
        if 1 < count < k:
            assert sizes(page.text("#story")) == [2 ** (count - 1), 2**count]
    level = 0
    for headline, page, figure in steps[k + 1 :]:
        assert figure.tiles.items() <= wanted.items()
        assert_covered_once(around[-1] - {(row, col)}, [*figure.tiles, *figure.paths(".big")])
        if headline.startswith("Four"):
            level += 1
            four = figure.paths(".arriving")
            assert [is_big_l(one, 2 ** (level - 1)) for one in four] == [True] * 4
            assert_covered_once(ls[level], four)
        elif headline.startswith("Tiles cover each"):
            assert figure.paths(".border") == [ls[level - 1], *four]
            [count] = {len([tile for tile in figure.tiles if tile < one]) for one in four}
            assert f"its {count} tiles" in page.text("#story p")
    assert (level, steps[-1][2].tiles) == (k - 1, wanted)


def test_a_colour_is_the_same_level_as_in_watch(visit):
    squares = visit("/?k=4&row=2&col=10&step=85").html.css("#squares button:not(.special)")
    watch = {
        (int(b.attributes["data-row"]), int(b.attributes["data-col"])): colour(b) for b in squares
    }
    tiles = Figure(visit("/proof?k=4&step=6")).tiles
    differing = {at for tile, shade in tiles.items() for at in tile if watch[at] != shade}
    assert (len(tiles), differing) == (85, set())


def test_the_clickers_spare_button_goes_round_the_quadrants_and_out(visit):
    pages = [visit("/proof?step=4", *["go=turn"] * presses) for presses in range(6)]
    assert [page.fields.get("open") for page in pages] == [None, "1", "2", "3", "4", None]
    assert pages[-1].address == pages[0].address


def test_quadrants_open_down_to_the_base_case_and_close_again(visit):
    page = visit("/proof?step=4", "into=3", *["go=next"] * 3, "into=2")
    assert page.text("#story h1") == "The top-right 2 × 2, on its own."
    assert Figure(page).blocks(".block.c3") == {(0, 1)}
    for out, side in (("out=1", 4), ("out=0", 8)):
        figure = Figure(visit(page.address, out))
        assert (figure.side, figure.apart) == (side, True)
    assert "open" not in visit(page.address, "go=start").fields


def test_a_2_by_2_has_no_quadrants_to_open(visit):
    assert [visit("/proof?k=3", f"open={path}").status for path in (12, 123)] == [200, 400]


def test_a_double_tap_opens_one_quadrant(visit):
    assert visit("/proof?step=4", "into=2", "into=2").fields["open"] == "2"


def test_the_spare_button_otherwise_goes_round_the_arguments(visit):
    pages = [visit("/proof?step=6", *["go=turn"] * presses) for presses in (1, 2, 3)]
    assert [page.fields.get("mode") for page in pages] == ["weak", "big-ls", None]


def test_moving_the_star_keeps_the_step_and_a_new_size_starts_again(visit):
    assert visit("/proof?step=3", "at=7,0").address == "/proof?k=3&row=7&col=0&step=3"
    assert visit("/proof?step=9&open=2", "k=1").address == "/proof?k=1&row=1&col=1&step=0"


def test_coming_from_watch_keeps_the_board(visit):
    links = visit("/?k=4&row=9&col=2&tab=why").attributes("a[href^='/proof']", "href")
    assert [visit(link).address for link in links] == ["/proof?k=4&row=9&col=2&step=0"] * 2


@pytest.mark.parametrize("query", ["k=0", "k=6", "open=5", "open=111", "step=7", "mode=x", "row=1"])
def test_what_cannot_be_shown_is_refused(visit, query):
    assert visit(f"/proof?{query}").status == 400


def test_a_class_can_be_asked_for_the_tile_of_the_board_that_is_cut():
    run = Proof.parse(Query.of({"open": 1}))
    questions = {step: run.at(step).question() for step in range(run.total + 1)}
    answers = {step: question.answer for step, question in questions.items() if question}
    assert answers == {2: Tile(3, 3, 1), 6: Tile(1, 1, 3)}
    assert questions[2].mistake(Tile(3, 3, 0)).verdict == "Right place, but turned the wrong way."


@pytest.mark.parametrize("query", ["k=3&row=6&col=1&open=2", "k=2&row=1&col=2&mode=weak"])
def test_a_click_moves_the_star_only_where_the_figure_is_the_board_in_one_piece(visit, query):
    for _headline, page, figure in walk(visit, f"/proof?{query}"):
        buttons, side = marks.squares(page), 2 ** int(query[2])
        assert set(buttons) == block(0, 0, side)
        is_board = figure.side == side and not figure.apart
        assert bool(page.html.css("#figure.pickable")) == is_board


def test_the_outline_marks_where_we_are_and_leads_to_each_stop(visit):
    names = ["Claim", "2 × 2", "Cut", "One tile", "Apart", "Assume", "Done"]
    for step in (0, 3, 6):
        page = visit(f"/proof?step={step}")
        assert page.texts("#outline button") == names
        assert page.attributes("#outline button", "value") == [f"step={n}" for n in range(7)]
        assert page.texts("#outline .passed") == names[:step]
        assert page.texts("#outline .current") == [names[step]]


def test_the_way_back_shows_which_quadrant_of_each_board_is_open(visit):
    page = visit("/proof?k=4&step=4", "into=3", *["go=next"] * 3, "into=2")
    assert sizes(" ".join(page.attributes("#trail button", "aria-label"))) == [16, 8]
    opened = [marks.boxes(small, ".shade")[-1] for small in page.html.css("#trail svg")]
    assert opened == [((1, 0, 1, 1), LEVEL_COLOURS[8]), ((0, 1, 1, 1), LEVEL_COLOURS[4])]


def test_the_key_of_the_big_ls_is_an_l_of_four_tiles(visit):
    tiles = marks.shapes(visit("/proof?mode=big-ls&step=4").html, "#cards .shape")
    assert [len(tile) for tile in tiles] == [3] * 4
    assert is_big_l(frozenset().union(*tiles), 2)


def test_the_rings_and_the_doubts_are_on_the_squares_that_they_speak_of(visit):
    tile, apart = (Figure(visit(f"/proof?k=3&row=1&col=5&step={step}")) for step in (3, 4))
    wanted = dict.fromkeys([(3, 3), (4, 3), (4, 4)], LEVEL_COLOURS[8])
    assert marks.rings(tile.svg) == marks.rings(apart.svg) == wanted
    assert marks.cuts(tile.svg) == marks.cross(0, 0, 8)
    assert not marks.rings(Figure(visit("/proof?k=1&step=2")).svg)
    done = Figure(visit("/proof?k=3&row=1&col=5&step=6")).svg
    shares = [box for box, shade in marks.boxes(done, ".shade") if shade]
    assert shares == [pytest.approx((*at, 1, 1), abs=0.3) for at in wanted]
    stuck = Figure(visit("/proof?k=3&mode=weak&step=5")).svg
    assert set(map(colour, stuck.css(".allowed"))) == {LEVEL_COLOURS[4]}
    places = [numbers(node.attributes["transform"])[1::-1] for node in stuck.css(".doubt")]
    assert places == [
        pytest.approx([row + 0.4, col], abs=0.2) for row, col in product((2, 6), repeat=2)
    ]


@pytest.mark.parametrize(("k", "title"), [(2, "We know already"), (3, "We may assume")])
def test_only_the_base_case_is_known_and_the_rest_is_assumed(visit, k, title):
    cut = visit(f"/proof?k={k}&step=2")
    assert cut.texts("#cards h2") == ["To prove", title]
    assert cut.text("#story p").startswith("We can cover" if k == 2 else "Assume")


@pytest.mark.parametrize("k", [2, 5])
def test_each_big_l_past_the_second_is_quartered_and_then_tiled_from_the_one_before(visit, k):
    steps = walk(visit, f"/proof?k={k}&row=0&col=0&mode=big-ls")[k + 1 : -1]
    assert [headline.split()[0] for headline, *_ in steps] == ["Four", *["Four", "Tiles"] * (k - 2)]
    for level, (_headline, _page, figure) in enumerate(steps[2::2], 3):
        older = block(0, 0, 2 ** (level - 2))
        assert_covered_once(older - {(0, 0)}, figure.paths(".shape.faint"))
        assert_covered_once(block(0, 0, 2**level) - older, figure.paths(".shape:not(.faint)"))


def test_the_key_of_the_big_ls_fills_its_picture(visit):
    key = visit("/proof?mode=big-ls&step=4").html.css_first("#cards svg:has(.shape)")
    assert numbers(key.attributes["viewBox"]) == [0, 0, 4, 4]
    assert frozenset().union(*marks.shapes(key)) < block(0, 0, 4)


@pytest.mark.parametrize("mode", ["weak", "big-ls"])
def test_only_the_induction_opens_a_quadrant(visit, mode):
    page = visit(f"/proof?mode={mode}&step=4")
    assert visit(page.address, "open=1").address == page.address


@pytest.mark.parametrize("mode", ["induction", "weak"])
def test_the_four_base_cases_are_not_taken_for_a_4_by_4_board(visit, mode):
    page = visit(f"/proof?k=2&row=1&col=1&mode={mode}&step=1")
    assert_base_cases(Figure(page))
    assert not page.html.css("#figure.pickable")
    assert page.attributes("#figure > svg", "id") != visit(page.address, "go=back").attributes(
        "#figure > svg", "id"
    )
