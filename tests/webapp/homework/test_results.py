"""Only what is surely a program's result gets a verdict."""

from itertools import pairwise, product

import pytest

from solver import Tiling
from tests.printouts import LAYOUTS, LOGS, OWN_LABELS, lines, log, relabelled, said, status
from tests.reference import recursive_grid
from webapp.homework.checking import check
from webapp.homework.marking import mark
from webapp.homework.report import Task

FOUR, EIGHT = recursive_grid(2, 1, 0), recursive_grid(3, 3, 4)


def drawn(grid, corner="+", across="--", down="|"):
    """The outlines of the tiles, with no label but the special square's."""
    side, text = len(grid), ""
    for row in range(side + 1):
        walls = [row in (0, side) or grid[row][c] != grid[row - 1][c] for c in range(side)]
        text += corner + "".join((across if wall else "  ") + corner for wall in walls) + "\n"
        if row < side:
            labels = [*grid[row], None]
            squares = pairwise(labels)
            text += down
            text += "".join(
                ("X " if a < 0 else "  ") + (" " if a == b else down) for a, b in squares
            )
            text += "\n"
    return text


def test_an_empty_board_of_any_label_may_come_first():
    [report] = check("X X\nX X\nEnter:\n# a\na a")
    assert (report.status, report.special) == (0, (0, 0))


@pytest.mark.parametrize("strokes", [(), ("#", "##", "#")])
@pytest.mark.parametrize("k", [1, 2, 3])
def test_a_drawing_gets_no_verdict_even_after_an_empty_board(k, strokes):
    empty, result = recursive_grid(k, 1, 1, step=0), drawn(recursive_grid(k, 1, 1), *strokes)
    for before in ("", lines(empty), drawn(empty, *strokes)):
        assert status(f"{before}Enter:\n{result}") == 2


def test_an_empty_board_with_nothing_after_it_is_faulty():
    assert status(lines(recursive_grid(3, 1, 1, step=0)) + "Done\n") == 1


@pytest.mark.parametrize(
    "source",
    [
        "const shapes = [\n{table}];\nfunction cover(n) {{\n  if (n < 2) return;\n}}",
        "// #include <stdio.h>\n// int shapes[4][4] = {{\n{table}// }};\n// return 0;",
    ],
)
def test_a_table_in_source_code_is_not_a_result(source):
    table = lines(
        [[0, 1, 1, 0], [0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 0]], ", ", start="[", end="],"
    )
    assert said(source.format(table=table)).startswith("This looks like source code")


@pytest.mark.parametrize("labels", ["from 1", "from 0", "special 0"])
@pytest.mark.parametrize(("k", "special"), [(3, (3, 4)), (3, (1, 1)), (3, (7, 7)), (2, (3, 0))])
def test_half_of_a_board_is_not_two_boards(labels, k, special):
    grid, half = OWN_LABELS[labels](recursive_grid(k, *special)), 2**k // 2
    for part in ([row[:half] for row in grid], [row[half:] for row in grid]):
        assert [status(lines(part, end=end)) for end in ("", "\n")] == [2, 2]


def test_boards_with_nothing_between_them_are_each_judged():
    assert [report.status for report in check(lines(FOUR) + lines(recursive_grid(2, 3, 3)))] == [
        0,
        0,
    ]


@pytest.mark.parametrize("lost", range(4))
def test_a_line_of_a_log_does_not_stand_in_for_a_lost_row(lost):
    rows = lines(FOUR[:lost] + FOUR[lost + 1 :])
    for other in (log(FOUR, LOGS["four numbers"]), "0 0 1 0\n0 2 1 2\n", "$ ./a.out 2 1 1\n"):
        assert (status(other + rows), status(rows + other)) == (2, 2)


@pytest.mark.parametrize("lost", range(4))
@pytest.mark.parametrize("line", ["4 4 3 3\n", "2 2 3 2\n", "1 1 2 2\n"])
def test_nor_does_a_line_that_shares_labels_with_the_rows(lost, line):
    grid = recursive_grid(2, 0, 0)
    rows = lines(grid[:lost] + grid[lost + 1 :])
    assert (status(line + rows), status(rows + line)) == (2, 2)


@pytest.mark.parametrize("special", [-1, 0])
def test_one_wrong_label_in_the_first_row_is_still_a_fault(special):
    text = lines(relabelled(recursive_grid(2, 0, 0), int, special))
    assert status(text.replace("3 3", "3 5", 1)) == 1


@pytest.mark.parametrize(
    "block",
    [
        "0 0 1 1\n0 2 1 2\n2 0 2 1\n2 2 2 2\n",
        "1 0 0 3\n2 5 0 0\n3 0 1 4\n4 0 5 0\n",
        "0 1 2 3\n4 0 0 5\n0 2 3 0\n4 0 1 5\n",
    ],
)
@pytest.mark.parametrize("grid", [FOUR, EIGHT])
def test_what_may_be_a_faulty_board_or_a_log_is_undecided(block, grid):
    for text in (f"{block}\n{lines(grid)}", f"{block}\n{block}\n{lines(grid)}"):
        assert status(text) == 2
    assert status(f"{lines(grid)}Again:\n{block}") == 2
    rows = [line.split() for line in block.splitlines()]
    assert status(lines(rows, start="Row {}: ") + "\n" + lines(grid, start="Row {}: ")) == 2


def test_a_log_of_the_four_calls_is_never_called_a_faulty_board():
    for special in product(range(4), repeat=2):
        calls = []
        for top, left in product((0, 2), repeat=2):
            holds = (special[0] & 2, special[1] & 2) == (top, left)
            calls.append([top, left, *(special if holds else (top // 2 + 1, left // 2 + 1))])
        text = f"{lines(calls)}\n{lines(recursive_grid(2, *special))}"
        assert (status(text), status(text, "", Tiling(2, *special))) == (2, 2)


def test_column_numbers_are_not_a_log_and_a_scattered_tile_is_one_fault():
    grid = [row[:] for row in EIGHT]
    grid[0][0], grid[7][7] = grid[7][7], grid[0][0]
    [report] = check(LAYOUTS["axes"](grid))
    assert (report.status, "unchecked" in said(LAYOUTS["axes"](grid))) == (1, False)
    assert "“3” do not form an L-shaped tile: (0, 1), (1, 0), (7, 7)." in report.lines()[2]


@pytest.mark.parametrize(
    "small", ["0 0\n1 1\n", "1 -1\n0 1\n", "1 0 2 0\n3 4 0 5\n0 2 3 0\n4 0 1 5\n"]
)
def test_a_small_faulty_run_is_not_passed_over(small):
    assert status(f"Case 1\n{small}Case 2\n{lines(EIGHT)}") != 0


@pytest.mark.parametrize("text", ["0 1\n1 0\n1 1", "Tile 1\n(0, 1)\n(1, 0)\n(1, 1)"])
def test_coordinates_are_not_a_board(text):
    assert said(text).startswith("No board found")


@pytest.mark.parametrize(
    ("text", "side", "special"),
    [
        ("01\n11", 2, (0, 0)),
        ("1 1 -1 1", 2, (1, 0)),
        ("Board: " + lines(FOUR).replace("\n", " "), 4, (1, 0)),
        (str([label for row in EIGHT for label in row]), 8, (3, 4)),
    ],
)
def test_a_board_may_be_on_one_line_or_have_no_spaces(text, side, special):
    [report] = check(text)
    assert (report.status, report.shape, report.special) == (0, (side, side), special)


def test_one_row_of_a_large_board_is_not_a_small_board():
    assert {status(lines([row])) for row in recursive_grid(4, 3, 9)} == {2}


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (b"%PDF-1.7\n", "This is a PDF"),
        (b"\x89PNG\r\n\x1a\n", "This is a picture"),
        (b"\xff\xd8\xff\xe0", "This is a picture"),
        (b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml", "This is an Office document"),
        (b"PK\x03\x04" + bytes(26) + b"main.c", "This is a zip"),
        (b"Rar!\x1a\x07", "pack the files as a zip"),
        (b"\x7fELF", "This is a compiled program"),
    ],
)
def test_a_file_that_is_not_text_is_named(start, words):
    assert words in mark("", start + lines(EIGHT).encode(), Task()).verdict


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_signs_from_a_chinese_console_are_read(encoding):
    numbered = relabelled(FOUR, lambda n: "○●△▲◇"[n - 1], "★")
    for text in (lines(EIGHT, "，"), lines(numbered), lines(numbered, "")):
        assert mark("", text.encode(encoding), Task()).status == 0


def test_circled_numbers_are_labels():
    text = lines(relabelled(FOUR, lambda n: chr(0x245F + n), "★"))
    assert mark("", text.encode("gbk"), Task()).status == 0


def test_what_stands_round_a_right_board_does_not_make_it_faulty():
    counted_from_1 = lines([[0] * 9, *([0, *row] for row in EIGHT)])
    cleared = lines(EIGHT) + "Reset:\n" + lines([[0] * 8] * 8)
    banner = "* * * *\n* A B *\n* C D *\n* * * *\n" + lines(EIGHT)
    assert [status(text) for text in (counted_from_1, cleared, banner)] == [2, 2, 2]


def test_hyphens_between_labels_are_not_minus_signs():
    [report] = check(lines(EIGHT, "-"))
    assert (report.status, report.special) == (0, (3, 4))


def test_the_last_of_four_sub_boards_is_not_the_result():
    assert status("2 2\n2 1\n\n3 3\n1 3\n\n5 1\n4 4\n\n5 5\n-1 5\n") == 2
