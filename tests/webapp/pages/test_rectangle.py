import io
import json
import re
from itertools import product

import pytest
from PIL import Image

from tests.reference import WRONG, is_l, tiles_of
from tests.scenes import Board, fill

RUN = "/rectangle?rows=7&cols=10&row=2&col=3"


def sizes(text):
    return [(int(a), int(b)) for a, b in re.findall(r"(\d+) × (\d+)", text)]


def extent(squares):
    return tuple(max(axis) - min(axis) + 1 for axis in zip(*squares, strict=True))


def where(grid, wanted):
    return {(r, c) for r, line in enumerate(grid) for c, n in enumerate(line) if wanted(n)}


def assert_tiled(grid):
    assert all(map(is_l, tiles_of(grid)))
    assert not where(grid, lambda n: n == 0)


def test_the_surprises_are_offered(visit):
    page = visit(RUN)
    actions = page.attributes("#onward .choices button", "value")
    opened = [visit(RUN, action).grid for action in actions]
    assert [(len(grid), len(grid[0])) for grid in opened] == [(5, 5), (2, 8), (5, 8)]


def test_the_area_decides_whether_there_is_a_special_square(visit):
    assert "6 × 6 = 36 = 3 × 12 with nothing over" in visit("/rectangle?rows=6&cols=6").text(
        "#story"
    )
    assert "7 × 10 = 70 = 3 × 23 + 1" in visit(RUN).text("#story")
    refused = visit("/rectangle?rows=6&cols=6&step=4", "at=1,1")
    assert "no special square" in refused.text("#refused")
    assert refused.address == "/rectangle?rows=6&cols=6&step=4"


def test_next_without_a_choice_takes_a_square_that_works(visit):
    assert_tiled(visit("/rectangle?rows=5&cols=5", "go=next", "go=end").grid)


def test_the_words_and_the_stack_describe_the_board_at_each_step(visit):
    left, cuts = (7, 10), []
    for step in range(1, 19):
        page = visit(f"{RUN}&step={step}")
        headline, detail = page.text("#story h1"), page.text("#story p")
        assert len(tiles_of(page.grid)) == step and f"tile {step} " in headline.lower()
        assert set(page.attributes(".squares :is(.c9, .c10, .c11)", "data-tile")) == {str(step)}
        if "Take off" in headline:
            first, [strip] = step, sizes(headline)
            cuts.append(left)
            assert int(re.search(r"(\d) wide", detail)[1]) in strip
        assert sizes(" ".join(page.texts(".call-stack b"))) == cuts
        if "completes a block" in headline:
            assert sorted(extent(where(page.grid, range(step - 1, step + 1).__contains__))) == [
                2,
                3,
            ]
        if "completes the strip" in headline:
            assert extent(where(page.grid, range(first, step + 1).__contains__)) == strip
            left = extent(where(page.grid, lambda n: n <= 0))
            assert sizes(detail) == [left]
    assert cuts == [(7, 10), (7, 4)]
    assert sizes(visit(f"{RUN}&step=19").text("#story h1")) == [left] == [(4, 4)]


def test_a_deep_stack_counts_the_calls_that_it_leaves_out(visit):
    notes = visit("/rectangle?rows=2&cols=30&step=19").texts(".call-stack :is(b, summary)")
    assert notes == ["2 × 30 board", "6 more calls", "2 × 9 board", "2 × 6 board", "2 × 3 board"]


@pytest.mark.parametrize("step", [1, 16])
def test_a_base_case_found_by_search_says_so(visit, step):
    assert "by search" in visit(f"/rectangle?rows=7&cols=7&row=0&col=0&step={step}").text("#story")
    assert "search" not in visit(f"{RUN}&step=23").text("main")


def test_finish_strip_stops_at_the_end_of_each_call(visit):
    steps = [visit(RUN, *["go=finish"] * n).address.split("step=")[1] for n in (1, 2, 3, 4)]
    assert steps == ["14", "18", "23", "23"]


def test_the_special_square_moves_by_click_by_point_and_by_typing(visit):
    assert visit(f"{RUN}&step=5", "at=6,9").address.endswith("row=6&col=9&step=5")
    assert "row=39&col=0" in visit("/rectangle?rows=40&cols=64", "point=4095,0").address
    typed = visit(f"{RUN}&base=1", "rows=7&cols=10&row=7&col=1")
    assert "row=6&col=0" in typed.address
    assert "rows=4&cols=7&row=1&col=1" in visit(RUN, "rows=4&cols=7&row=1&col=1").address
    assert visit(RUN, "rows=4&cols=10&row=2&col=3").address == "/rectangle?rows=4&cols=10&step=0"
    assert visit(f"{RUN}&step=5", "star=none").address == "/rectangle?rows=7&cols=10&step=0"


def test_a_marking_shows_more_marks_than_tiles(visit):
    page = visit("/rectangle?rows=5&cols=5&row=0&col=1&step=5")
    assert set(Board(page).texts) == set(product((0, 2, 4), repeat=2))
    assert page.text("#story h1") == "No tiling: 9 marked squares, but only 8 tiles."


def test_a_dead_end_steps_through_both_tiles(visit):
    address = "/rectangle?rows=5&cols=8&row=2&col=1&base=1"
    assert "(3, 1)" in visit(address).text("#story")
    for step, (row, col) in {1: (0, 0), 2: (4, 0)}.items():
        page = visit(f"{address}&step={step}")
        assert Board(page).coloured(WRONG) == {(row, col)}
        assert f"({row + 1}, {col + 1})" in page.text("#story")
    pocket = visit("/rectangle?rows=2&cols=8&row=0&col=2&step=2")
    assert Board(pocket).coloured(WRONG) == set(product((0, 1), repeat=2))
    assert "the 4 red squares" in pocket.text("#story")


@pytest.mark.parametrize(
    ("board", "verdict"),
    [
        ("rows=7&cols=10&row=2&col=3", "can be completed"),
        ("rows=15&cols=16", "can be completed"),
        ("rows=5&cols=5&row=0&col=1", "has no tiling"),
    ],
)
def test_tile_by_hand_opens_the_same_board(visit, board, verdict):
    page = visit(f"/rectangle?{board}")
    [link] = page.attributes("#onward a", "href")
    assert visit(link).grid == page.grid
    assert verdict in visit(link, "note=ways").text("#story")


def test_tile_by_hand_is_not_offered_past_its_limit(visit):
    assert visit("/rectangle?rows=17&cols=3").texts("#onward a") == []


def test_the_text_downloads_hold_the_pages_board(visit, client):
    grid = visit(f"{RUN}&step=17").grid
    query = RUN.partition("?")[2] + "&step=17"
    saved = json.loads(client.get(f"/rectangle.json?{query}").text)
    assert (saved["rows"], saved["cols"], saved["grid"]) == (7, 10, grid)
    lines = client.get(f"/rectangle.txt?{query}").text.splitlines()
    assert [list(map(int, line.split())) for line in lines] == grid


def test_without_a_tiling_only_the_picture_can_be_saved(visit, client):
    picture = client.get("/rectangle.png?rows=3&cols=5&cell=20")
    drawn = Image.open(io.BytesIO(picture.data)).convert("RGB")
    shades = [[drawn.getpixel((x + 4, y + 10)) for x in range(0, 100, 20)] for y in (0, 20, 40)]
    assert where(shades, fill(3).__eq__) == set(product((0, 2), (0, 2, 4)))
    assert "6 marked squares" in visit("/rectangle.csv?rows=3&cols=5").text(".problem")
    offered = visit("/rectangle?rows=3&cols=5").attributes("[formaction]", "formaction")
    assert set(offered) == {"/rectangle.png", "/rectangle.svg"}


@pytest.mark.parametrize(("lang", "verdict"), [("en", "No tiling"), ("zh-Hans", "无法覆盖")])
def test_the_picture_of_a_board_with_no_tiling_says_why(visit, client, lang, verdict):
    query = f"rows=3&cols=5&cell=100&lang={lang}"
    page, svg = visit(f"/rectangle?{query}"), visit(f"/rectangle.svg?{query}")
    words = "".join(svg.texts("svg > text")).replace(" ", "")
    assert words == (page.text("#story h1") + page.text("#story p")).replace(" ", "")
    assert words.startswith(verdict.replace(" ", ""))
    png = client.get(f"/rectangle.png?{query}").data
    under = Image.open(io.BytesIO(png)).convert("L").crop((0, 305, 500, 345))
    assert under.getextrema()[0] < 60
    assert png == client.get("/rectangle.png?rows=3&cols=5&cell=100&lang=en").data


@pytest.mark.parametrize("board", [(6, 6), (7, 10, 2, 3), (64, 64, 63, 0), (1, 1, 0, 0)])
def test_the_command_prints_a_tiling(tromino, board):
    outcome = tromino("rectangle", *board)
    grid = [list(map(int, line.split())) for line in outcome.out.splitlines()]
    assert (outcome.status, len(grid), len(grid[0])) == (0, *board[:2])
    assert where(grid, lambda n: n == -1) == {board[2:]} - {()}
    assert_tiled(grid)


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ((5, 7), 1, "two squares are left over"),
        ((7, 7), 1, "without a special square"),
        ((6, 6, 0, 0), 1, "35 squares"),
        ((1, 4, 0, 0), 1, "too thin"),
        ((5, 5, 0, 1), 1, "both even"),
        ((5, 8, 2, 6), 1, "no tile can cover (0, 7)"),
        ((2, 14, 0, 8), 1, "shuts in 10 squares"),
        ((65, 3), 2, "from 1 to 64"),
        ((5, 5, 5, 0), 2, "from 0 to 4"),
        ((5, 5, 0), 2, "col is missing"),
        ((6, 6, "--step", 13), 2, "from 0 to 12"),
    ],
)
def test_the_command_says_why_not(tromino, tmp_path, arguments, status, told):
    outcome = tromino("rectangle", *arguments, "-o", tmp_path / "board.png")
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (status, "", [])
    assert told in " ".join(outcome.err.split())


def test_a_download_with_no_step_is_the_finished_board(client):
    assert_tiled(client.get("/rectangle.json?rows=4&cols=7&row=1&col=2").json["grid"])


@pytest.mark.parametrize(
    ("board", "offered"),
    [
        ("rows=5&cols=5&row=0&col=1", True),
        ("rows=16&cols=3", True),
        ("rows=17&cols=3", False),
        ("rows=5&cols=5", False),
        ("rows=5&cols=7", False),
        ("rows=1&cols=1&row=0&col=0", False),
    ],
)
def test_tiling_by_hand_is_offered_where_there_is_something_to_try(visit, board, offered):
    links = visit(f"/rectangle?{board}").attributes("#onward a[href*=hand]", "href")
    assert links == ([f"/practice?mode=hand&{board}"] if offered else [])


@pytest.mark.parametrize(
    ("board", "cuts", "note"),
    [
        ("rows=7&cols=7&row=0&col=0", 0, "by search"),
        ("rows=2&cols=6", 1, "base case"),
        ("rows=7&cols=10&row=2&col=3", 2, "base case"),
    ],
)
def test_the_ending_counts_the_strips_and_names_the_base_case(visit, board, cuts, note):
    page = visit(f"/rectangle?{board}", "go=end")
    *strips, last = page.texts(".call-stack p")
    assert (len(strips), last.endswith(note)) == (cuts, True)
    assert page.text("#story p").startswith(f"Taking off {cuts} strip" if cuts else "The")
    assert sizes(page.text("#story p")) == sizes(last)
    assert page.text("#lesson .caption") == "Every call has returned"
    assert not page.html.css(".apart, .focus, .c9")


def test_a_point_picks_the_square_under_it(visit):
    assert "row=10&col=48" in visit("/rectangle?rows=40&cols=64", "point=1030,3080").address


@pytest.mark.parametrize(("action", "size"), [("rows=4", (4, 10)), ("cols=13", (7, 13))])
def test_one_side_can_be_changed_alone(visit, action, size):
    address = "/rectangle?rows={}&cols={}&step=0".format(*size)
    assert visit(f"{RUN}&step=5", action).address == address


@pytest.mark.parametrize("action", ["row=1", "col=1"])
def test_half_a_square_is_refused(visit, action):
    page = visit(RUN, action)
    assert (page.status, page.grid[2][3]) == (400, -1)


@pytest.mark.parametrize(("rows", "cols"), [(40, 46), (64, 21), (35, 64)])
def test_each_label_of_a_large_board_is_beside_its_square(visit, rows, cols):
    page = visit(f"/rectangle?rows={rows}&cols={cols}")
    for axis, length in (("rows", rows), ("columns", cols)):
        labels = page.html.css(f"#board .axis.{axis} text")
        places = [float(one.attributes["y" if axis == "rows" else "x"][:-1]) for one in labels]
        middles = [100 * (int(label.text()) + 0.5) / length for label in labels]
        assert len(labels) > 1 and places == pytest.approx(middles, abs=0.1)


def test_a_tile_is_said_to_complete_a_block_when_it_makes_a_2_by_3(visit):
    told = set()
    for step in range(2, 15):
        page = visit(f"{RUN}&step={step}")
        if found := re.search(r"(starts|completes) a block", page.text("#story h1")):
            pair = where(page.grid, lambda n, step=step: n in (step - 1, step))
            assert (sorted(extent(pair)) == [2, 3]) == (found[1] == "completes")
            told.add(found[1])
    assert told == {"starts", "completes"}
