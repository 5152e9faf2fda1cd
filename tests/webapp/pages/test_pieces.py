import io
import re
import sys

import numpy as np
import pytest
from PIL import Image

from solver.pieces.rules import recursion_rows
from tests.reference import is_legal_move
from webapp.pages.pieces import explore

PIECES = {"white": "o", "black": "*", "empty": "-"}


def row_on(page):
    return "".join(PIECES[css] for css in page.attributes("#row i", "class"))


def test_watching_shows_the_row_the_ladder_and_what_is_finished(visit):
    page = visit("/pieces?n=5", "go=next", "go=next", "go=next")
    assert row_on(page) == "ooo--***o*o*"
    assert page.texts(".move") == ["", "5,6 → 11,12", "9,10 → 5,6", "4,5 → 9,10"]
    assert page.texts(".place.finished") == ["11", "12"]
    assert page.attributes("[data-from]", "data-from") == ["place-4", "place-5"]
    calls = visit("/pieces?n=6&step=3&tab=calls").texts("#problems .rung")
    assert calls == ["solve(6)waits for solve(5)", "solve(5)makes move 3"]


def test_a_long_row_is_told_in_runs(visit):
    assert visit("/pieces?n=100&step=50").texts(".rung.current .run") == ["×75", "×75", "×25"]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["lift=7"], "must jump over at least one piece"),
        (["lift=8"], "two pieces that are next to each other"),
        (["note=hint"], "Try 4,5 → 9,10. The goal is 5 moves away."),
        (["lift=4", "lift=1", "go=undo", "note=hint"], "4 moves away"),
        ([f"lift={place}" for place in (4, 8, 2, 7, 1)], "Solved in 5 moves."),
    ],
)
def test_playing(visit, actions, words):
    assert words in visit("/pieces?mode=play&n=4", *actions).text("#story")


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([], "has 6 moves. 4 different solutions are that short. The recursion takes 7 moves"),
        (["n=4"], "The recursion finds exactly this one."),
        (["n=3"], "This puzzle has no solution."),
        (["n=4", "rule=single"], "has 24 moves. 2 different"),
        (["start=○○ _ ●●&goal=BB_OO"], "has 8 moves"),
    ],
)
def test_exploring(visit, actions, words):
    assert words in visit("/pieces?mode=explore", *actions).text("#story")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("start=oo**-x", "“From” must be a row"),
        ("start=oo**--&goal=o*o*-", "“To” needs exactly two empty places"),
        ("start=o-o*-*", "side by side"),
        (f"start={'o*' * 9}--", "too long"),
        ("start=oo**--&goal=--ooo*", "2 + 2 in “From”, but 3 + 1 in “To”"),
    ],
)
def test_a_row_that_cannot_be_searched_is_explained(visit, rows, words):
    page = visit(f"/pieces?mode=explore&{rows}")
    assert (page.status, words in page.text("main")) == (400, True)


def test_a_request_searches_once_however_many_steps_it_takes(visit, monkeypatch):
    searches, search = [], explore.search
    monkeypatch.setattr(explore, "search", lambda *rows: searches.append(rows) or search(*rows))
    actions = ("other=-1", "go=next", "go=end")
    page = visit("/pieces?mode=explore&n=8&step=0", *actions, headers={"HX-Request": "true"})
    assert row_on(page) == "--" + "o*" * 8
    assert (page.text("#lesson h2"), len(searches)) == ("Shortest solution 57 of 57", 1)


def test_the_ladder_downloads(client):
    assert client.get("/pieces.txt?n=6&step=4").text.split() == recursion_rows(6)[:5]
    pixels = np.array(Image.open(io.BytesIO(client.get("/pieces.png?n=6").data)))
    centres = pixels[40:440:40, 100:660:40]
    shades = ["".join("*" if v < 99 else "o" if v > 250 else "-" for v in row) for row in centres]
    assert shades == recursion_rows(6)


def run_listing(source, n):
    """Each row that the page's own program prints, with the open calls' n and line at that time."""
    lines, printed = source.splitlines(), []

    def record(row):
        frame, calls = sys._getframe(1), []
        while frame:
            if frame.f_code.co_name == "solve":
                calls.insert(0, (frame.f_locals["n"], lines[frame.f_lineno - 1].strip()))
            frame = frame.f_back
        printed.append((row, calls))

    exec(source, {"input": lambda: str(n), "print": record})
    return printed


@pytest.mark.parametrize("tab", ["code", "loop"])
def test_the_marked_line_and_the_words_follow_the_listing_as_it_runs(visit, tab):
    n = 6
    printed = run_listing(visit(f"/pieces?tab={tab}").html.css_first("#source").text(), n)
    for step, (row, calls) in enumerate(printed[1:], 1):
        page, (size, line) = visit(f"/pieces?n={n}&step={step}&tab={tab}"), calls[-1]
        assert (row_on(page), page.text("#listing .current code")) == (row, line)
        waiting = [f"calls waiting here: {len(calls) - 1}"] if calls[1:] else []
        assert page.texts("#listing .marked:not(.current) small") == waiting

        before = printed[step - 1][0]
        source, target = row.index("-") + 1, before.index("-") + 1
        story = page.text("#story")
        assert story.startswith(f"Move {step}: {source},{source + 1} → {target},{target + 1} ")
        lifted = before[source - 1 : source + 1]
        if size == 4:
            assert f"takes five fixed moves. This is move {step - 4} of the five." in story
        elif lifted == "o*":
            assert f"With n = {size}, the white and black pair" in story
        else:
            assert lifted == "**"
            assert "last two black pieces" in story
            assert f"same kind, with n = {row.index('*')}." in story
        assert ("alternate after" in story) == (step == len(printed) - 1)

        for place in map(int, page.texts(".place.finished")):
            assert {later[place - 1] for later, _calls in printed[step:]} == {row[place - 1]}


def test_the_calls_tab_and_the_ladder_name_the_problems_that_the_listing_opens(visit):
    printed = run_listing(visit("/pieces?tab=code").html.css_first("#source").text(), 7)
    for step, (_row, calls) in enumerate(printed[1:], 1):
        page = visit(f"/pieces?n=7&step={step}&tab=calls")
        assert page.texts("#problems code") == [f"solve({size})" for size, _line in calls]
        given = ["o" * size + "*" * size + "--" for size, _line in calls]
        assert page.attributes("#problems .pieces", "aria-label") == given
    starts = [re.match(r"(o+)(\*+)--", row) for row, _calls in printed]
    sizes = [f"n = {len(m[1])}" if m and len(m[1]) == len(m[2]) else "" for m in starts]
    assert visit("/pieces?n=7&step=11").texts(".rung .size") == sizes


def test_either_piece_of_a_hint_makes_its_move_and_hints_take_the_fewest(visit):
    page = visit("/pieces?mode=play&n=6")
    for left in range(7, 0, -1):
        page = visit(page.address, "note=hint")
        assert f"The goal is {left} move" in page.text("#story")
        before, pair = row_on(page), page.texts(".hinted")
        page = visit(page.address, f"lift={pair[left % 2]}")
        assert is_legal_move(before, row_on(page))
        assert page.attributes("[data-from]", "data-from") == [f"place-{at}" for at in pair]
    assert row_on(page) == "--" + "o*" * 6


@pytest.mark.parametrize(
    ("address", "action"),
    [
        ("n=6&step=3", "n=06"),
        ("mode=play&n=6&moves=6", "n=６"),
        ("mode=explore&start=o*o*--&goal=--o*o*&step=1", "n=2"),
        ("mode=explore&start=o*o*--&goal=--o*o*&step=1", "start=OBOB__&goal=--o*o*&rule=pair"),
    ],
)
def test_choosing_what_is_chosen_loses_nothing(visit, address, action):
    assert visit(f"/pieces?{address}", action).address == visit(f"/pieces?{address}").address


@pytest.mark.parametrize(
    ("actions", "rows"),
    [
        (["n=2", "rule=single"], ["oo-**", "**-oo"]),
        (["n=2", "rule=single", "start=oo-**&goal=**-oo&rule=pair"], ["oo**--", "--o*o*"]),
        (["start=oo--**&goal=**--oo", "rule=single"], ["oo-**", "**-oo"]),
        (["start=oo--**&goal=**--oo", "rule=single", "rule=pair"], ["oo--**", "**--oo"]),
        (["start=OB_B&goal=_BBO&rule=pair"], ["o*--*", "--**o"]),
    ],
)
def test_a_rule_keeps_typed_rows_and_swaps_the_usual_ones(visit, actions, rows):
    assert visit("/pieces?mode=explore", *actions).attributes(".rows input", "value") == rows


def test_exploring_steps_by_legal_moves_and_the_ladder_names_each(visit):
    before = row_on(visit("/pieces?mode=explore&n=5&solution=2"))
    for step in range(1, 7):
        page = visit(f"/pieces?mode=explore&n=5&solution=2&step={step}")
        source, target = row_on(page).index("-") + 1, before.index("-") + 1
        assert is_legal_move(before, row_on(page))
        assert page.text(".rung.current .move") == f"{source},{source + 1} → {target},{target + 1}"
        assert page.attributes("[data-from]", "data-from") == [
            f"place-{source}",
            f"place-{source + 1}",
        ]
        before = row_on(page)
    assert before == "--" + "o*" * 5
    assert visit("/pieces?mode=explore&n=5&step=1").address.endswith("solution=1&step=1")
    assert visit("/pieces?mode=explore&n=5&solution=2").address.endswith("solution=2&step=0")
    assert visit("/pieces?mode=explore&n=5&solution=0").status == 400
    assert "solution=3" in visit(page.address, "other=1").address


@pytest.mark.parametrize(("rule", "words"), [("pair", "lifts two"), ("single", "one empty place")])
def test_exploring_states_the_rule_in_force(visit, rule, words):
    assert words in visit(f"/pieces?mode=explore&n=4&rule={rule}").text("main")


def test_a_game_counts_its_moves_and_takes_them_back(visit):
    page = visit("/pieces?mode=play&n=4", "lift=4", "lift=8")
    assert (row_on(page), page.text("#story h1")) == ("ooo*o**--*", "Move 2: 8,9 → 4,5")
    assert page.texts(".move")[:3] == ["", "4,5 → 9,10", "8,9 → 4,5"]
    assert row_on(visit(page.address, "go=undo")) == "ooo--***o*"
    for actions in (["go=again"], ["go=undo"] * 3):
        assert row_on(visit(page.address, *actions)) == "oooo****--"
    assert row_on(visit(page.address, "n=5")) == "ooooo*****--"
    assert "Move 2 is illegal" in visit("/pieces?mode=play&n=4&moves=4,4").text("main")


def test_a_place_is_marked_finished_as_soon_as_its_pair_is_home(visit):
    counts = [len(visit(f"/pieces?n=6&step={n}").texts(".place.finished")) for n in range(10)]
    assert counts == [0, 2, 2, 4, 4, 4, 4, 4, 4, 14]
    assert "2n − 3 = 9 moves" in visit("/pieces?n=6&step=9").text("#story")
    assert not visit("/pieces?n=6&tab=code").texts("#listing .marked")


def test_a_ladders_file_is_named_after_what_it_holds(client):
    reply = client.get("/pieces.txt?mode=play&n=4&moves=4,8")
    assert reply.text.split() == ["oooo****--", "ooo--***o*", "ooo*o**--*"]
    assert reply.headers["Content-Disposition"].endswith("=pieces-n4-2-moves.txt")


@pytest.mark.parametrize(("query", "ladders"), [("n=5", 2), ("n=4&rule=single", 1)])
def test_the_recursion_is_shown_beside_a_search_only_for_its_own_puzzle(visit, query, ladders):
    assert len(visit(f"/pieces?mode=explore&{query}").html.css(".ladder")) == ladders


def test_a_puzzle_with_no_solution_has_no_move_to_step_to(visit):
    page = visit("/pieces?mode=explore&n=3", "go=next", "go=end")
    assert (page.status, page.fields["step"], row_on(page)) == (200, "0", "ooo***--")
    assert visit("/pieces?mode=explore&n=3&step=1").status == 400


def test_exploring_offers_every_n_that_it_can_search(visit):
    offered = visit("/pieces?mode=explore").attributes("button[value^='n=']", "value")
    assert offered == [f"n={n}" for n in range(1, len(offered) + 1)]
    assert visit("/pieces?mode=explore", f"n={len(offered) + 1}").status == 400
