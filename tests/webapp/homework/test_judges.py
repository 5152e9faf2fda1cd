import csv

import pytest
from hypothesis import given, settings

from solver import Tile, Tiling
from tests.printouts import blocks_of, lines, relabelled, said, status, tilings
from tests.reference import recursive_grid
from webapp.homework.judges import JUDGES, answer


def answered(judge, given):
    return "".join(f"{line}\n" for line in answer(judge, given))


@pytest.mark.parametrize(
    ("judge", "given"),
    [
        *(("p1228", given) for given in ("1\n2 2", "2\n1 1", "3 1 6", "4\n16 3")),
        *(("p1911", given) for given in ("1 1 2", "2 1 2", "3 5 4", "4\n2 2")),
        *(("boj14601", given) for given in ("1\n1 1", "2\n4 1", "3 2 7")),
        ("p1259", "4"),
        ("ybt1327", "12"),
    ],
)
def test_a_judges_own_answer_passes(judge, given):
    output = answered(judge, given)
    assert status(f"{given}\n{output}", judge) == 0
    assert status(output.replace("\n", " \r\n"), judge, JUDGES[judge].given(given.split())) == 0


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("4 4 5", "Tile 5, “4 4 5”, has a wrong code"),
        ("4 4 4", "Tile 5, “4 4 4”, goes off the board"),
        ("3 3 1", "Covered twice: (2, 3), (3, 2), (3, 3)."),
        ("", "Tiles in the list: 4. This board takes 5. Never covered: (3, 4), (4, 3), (4, 4)."),
        ("4 4 1\n4 4 1 extra", "Tiles in the list: 6."),
    ],
)
def test_p1228s_faults(last, words):
    text = "\n".join(["2", "1 1", *answered("p1228", "2 1 1").splitlines()[:-1], last])
    assert (status(text, "p1228"), words in said(text, "p1228")) == (1, True)


@settings(max_examples=10)
@given(grid=tilings(sides=(8,)))
def test_p1228_takes_any_tiling_and_works_its_input_out(grid):
    [(row, col)] = [(r + 1, line.index(-1) + 1) for r, line in enumerate(grid) if -1 in line]
    tiles = [Tile(*block) for block in blocks_of(grid).values()]
    output = lines([tile.corner.row + 1, tile.corner.col + 1, tile.missing + 1] for tile in tiles)
    assert status(f"3 {row} {col}\n{output}", "p1228") == 0
    assert f"The list is for the input “3 {row} {col}”" in said(output, "p1228")
    assert status(output, "p1228", Tiling(3, row % 8, col - 1)) == 1


def test_a_list_of_tiles_is_recognised_without_its_judge():
    output = answered("p1228", "3 2 7")
    assert (status(output), "--judge p1228" in said(output)) == (2, True)
    assert status(f"3\n2 7\n{output}") == 0


def test_p1911_wants_its_own_numbering():
    text = "3 4 5\n" + lines(relabelled(recursive_grid(3, 3, 4), int, 0))
    assert (status(text), status(text, "p1911")) == (0, 1)
    assert "expected: 1 1 2 2 3 3 4 4" in said(text, "p1911")


def test_boj14601_counts_rows_from_the_bottom():
    grid = recursive_grid(3, 1, 5)
    assert status("3\n6 7\n" + lines(grid), "boj14601") == 0
    text = "3\n6 7\n" + lines(grid[::-1])
    assert (status(text, "boj14601"), "upside down" in said(text, "boj14601")) == (1, True)


@pytest.mark.parametrize(
    "output",
    [
        lines(relabelled(recursive_grid(2, 3, 0), int, 0)),
        lines(relabelled(recursive_grid(2, 3, 0), lambda n: n - 1, -1)),
        lines(recursive_grid(2, 3, 0), ", "),
        "Result:\n" + lines(recursive_grid(2, 3, 0)),
    ],
)
def test_boj14601_takes_nothing_but_its_format(output):
    assert (status(output), status(f"2\n1 1\n{output}", "boj14601")) == (0, 1)


def test_a_judged_board_without_its_input_is_undecided():
    words = said(answered("boj14601", "2 1 1"), "boj14601")
    assert "Cannot tell without the judge's input. It is right for the input “2 1 1”" in words


@pytest.mark.parametrize(
    ("judge", "old", "new", "expected", "words"),
    [
        ("p1259", "", "", 0, "All 7 moves"),
        ("ybt1327", "", "", 0, "All 7 moves"),
        ("p1259", "oooo--****o*", "oooo--*****o", 1, "Move 1 is illegal. The pair keeps its order"),
        ("p1259", "oooo--****o*", "ooooo***--**", 1, "Move 1 is illegal. The pair must jump"),
        ("p1259", "oooo--****o*", "ooooo-*****o", 1, "two empty places side by side"),
        ("p1259", "oooo--****o*", "--ooo*****oo", 1, "printed:  --ooo*****oo"),
        ("p1259", "--o*o*o*o*o*", "", 1, "Moves printed: 6"),
        ("p1259", "oooo--****o*", "oooo?x****o*", 1, "Move 1 is illegal."),
        ("ybt1327", "step ", "step", 1, "the format is not"),
        ("ybt1327", "step 0", "step 1", 1, "step 0:ooooo*****--"),
    ],
)
def test_rows_of_pieces(tromino, judge, old, new, expected, words):
    text = "5\n" + tromino("judge", judge, stdin="5").out.replace(old, new)
    outcome = tromino("check", "-", "--judge", judge, stdin=text)
    assert (outcome.status, words in outcome.out) == (expected, True)


@pytest.mark.parametrize(
    ("judge", "given", "row_and_col"),
    [("p1228", "2,2,1", "21"), ("p1911", "2,2,1", "21"), ("boj14601", "2,4,1", "14")],
)
def test_with_a_judge_everything_counts_as_it_does(tromino, judge, given, row_and_col):
    options = ("check", "-", "--judge", judge, "--expect", given)
    table = tromino(*options, "--format", "csv", stdin=answered(judge, given)).out
    [row] = csv.DictReader(table.splitlines())
    assert (row["status"], row["row"] + row["col"]) == ("0", row_and_col)
    other = tromino(*options, stdin=answered(judge, "2 3 3")).out
    assert f"should be ({given[2]}, {given[4]}), not (3, 3)." in other


def test_a_first_tile_is_not_taken_for_the_input():
    words = said("2 3 3\n1 4 3\n1 1 4\n4 4 1", "p1228")
    assert "Tiles in the list: 4. This board takes 5." in words


def test_a_misreading_is_named_only_if_no_other_fits():
    words = said("1\n1 2\n1 1\n1 -1", "boj14601")
    assert ("should be (1, 2), not (2, 1)." in words, "That " in words) == (True, False)
    assert "x and y swapped" in said("3\n2 7\n" + answered("boj14601", "3 7 2"), "boj14601")
