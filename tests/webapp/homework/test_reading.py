import json
import random

import numpy as np
import pytest
from hypothesis import example, given, settings

from solver.rectangles import Board, RectangleTiling, special_squares
from tests.printouts import (
    LAYOUTS,
    LOGS,
    NUMBER_LAYOUTS,
    OWN_LABELS,
    ROTATION_LABELS,
    SURROUNDINGS,
    blocks_of,
    lines,
    log,
    relabelled,
    said,
    status,
    tilings,
)
from tests.reference import recursive_grid
from webapp.homework.checking import check

GOOD = lines(recursive_grid(2, 1, 0))
EIGHT = recursive_grid(3, 3, 4)


def found(text):
    return [(report.status, report.shape, report.special) for report in check(text)]


@pytest.mark.slow
@settings(max_examples=25)
@given(grid=tilings())
@example(grid=[[1, 1], [1, -1]])
@example(grid=[[4, 4, 5, 5], [4, 2, 2, 5], [1, 1, 2, 3], [-1, 1, 3, 3]])
@example(grid=[[1, 1, 4, 4], [1, 5, 5, 4], [2, 2, 5, 3], [2, -1, 3, 3]])
def test_any_tiling_passes_in_any_printed_form(grid):
    texts = {name: form(grid) for name, form in (LAYOUTS | NUMBER_LAYOUTS).items()}
    texts |= {name: around.format(lines(grid)) for name, around in SURROUNDINGS.items()}
    texts |= {name: lines(form(grid)) for name, form in OWN_LABELS.items() if "from 0" not in name}
    assert [name for name, text in texts.items() if status(text) != 0] == []


@pytest.mark.parametrize("name", LAYOUTS | NUMBER_LAYOUTS)
def test_a_layout_is_read_square_for_square(name):
    text = (LAYOUTS | NUMBER_LAYOUTS)[name](recursive_grid(4, 9, 12))
    assert found(text) == [(0, (16, 16), (9, 12))]


@pytest.mark.slow
def test_labels_layouts_and_surroundings_combine():
    rng, labels = random.Random(0), OWN_LABELS | ROTATION_LABELS
    for _trial in range(400):
        k = rng.choice([3, 4])
        special = rng.randrange(2**k // 2 - 1), rng.randrange(2**k)
        grid = recursive_grid(k, *special, rng.choice(["rows", "columns", "levels"]))
        names = [rng.choice(list(table)) for table in (labels, LAYOUTS, SURROUNDINGS, LOGS)]
        text = log(grid, LOGS[names[3]]) + LAYOUTS[names[1]](labels[names[0]](grid))
        assert found(SURROUNDINGS[names[2]].format(text)) == [(0, (2**k, 2**k), special)], names


@pytest.mark.parametrize("name", LOGS)
def test_a_log_is_never_a_board(name):
    for k in (2, 3, 4):
        text = log(recursive_grid(k, 1, 2), LOGS[name])
        assert (status(text), "valid" in said(text)) == (2, False)
    assert found(text + lines(EIGHT) + text) == [(0, (8, 8), (3, 4))]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("keyed", [False, True])
def test_tiles_as_json_are_not_boards(indent, keyed):
    tiles = [np.argwhere(np.array(EIGHT) == n).tolist() for n in range(1, 22)]
    data = [{"id": n, "cells": cells} for n, cells in enumerate(tiles)] if keyed else tiles
    assert said(json.dumps(data, indent=indent)).startswith("No board found")
    whole = json.dumps({"tiles": data, "board": EIGHT}, indent=indent)
    assert found(whole) == [(0, (8, 8), (3, 4))]


def test_tiles_as_a_square_to_a_line_are_not_boards():
    text = log(EIGHT, "Tile {n}:\n{a}\n{b}\n{c}\n")
    assert said(text).startswith("No board found")
    assert found(text + lines(EIGHT)) == [(0, (8, 8), (3, 4))]


@pytest.mark.slow
def test_a_line_for_each_call_above_a_large_board():
    grid = recursive_grid(7, 100, 3)
    text = log(grid, LOGS["named"]) * 5 + lines(grid, "", "{:5}")
    assert (len(text) > 800_000, found(text)) == (True, [(0, (128, 128), (100, 3))])


@pytest.mark.parametrize("between", ["", "\n", "Step:\n", "----\n"])
@pytest.mark.parametrize("steps", [[0], [1], range(1, 22), [0, 6, 11, 16]])
def test_one_run_gets_one_verdict(steps, between):
    moments = [lines(recursive_grid(3, 3, 4, step=step)) for step in steps]
    assert found(between.join([*moments, lines(EIGHT)])) == [(0, (8, 8), (3, 4))]


@pytest.mark.parametrize("empty", [0, -1, ".", "_", "None"])
def test_an_empty_board_before_the_result(empty):
    assert found(lines([[empty] * 8] * 8) + "After:\n" + lines(EIGHT)) == [(0, (8, 8), (3, 4))]


def test_finished_boards_are_each_judged():
    broken = lines(EIGHT).replace("21 21", "21 0")
    text = f"Case 1\n{GOOD}Case 2\n{lines(EIGHT)}\n{broken}\n1 1\n-1 1"
    assert [report.status for report in check(text)] == [0, 0, 1, 0]


def test_columns_that_run_together_are_cut_at_their_width():
    board = lines(EIGHT, "", "{:2}")
    assert status(f"k?\nrow?\ncol?\n{board}-----\nProcess exited\nPress any key") == 0


@pytest.mark.parametrize("special", [(0, 0), (3, 4), (2, 7), (7, 0)])
@pytest.mark.parametrize(("separator", "first"), [(",", 0), ("\t", 0), ("", "A"), (" ", "!")])
def test_a_special_square_that_is_left_blank(special, separator, first):
    label, blank = (lambda n: chr(ord(first) + n - 1), " ") if first else (int, "")
    text = lines(relabelled(recursive_grid(3, *special), label, blank), separator)
    assert found(f"Result:\n\n{text}") == [(0, (8, 8), special)]


def test_a_row_that_may_be_short_is_not_padded_into_a_fault():
    assert status("AABB\nAEEB\nCCED\nCDD") == 2


@pytest.mark.parametrize("special", [(0, 0), (1, 1), (6, 2)])
@pytest.mark.parametrize("k", [3, 4])
def test_outlines_of_tiles_are_not_labels(k, special):
    picture = [["X"] * 2**k for _ in range(2**k)]
    for top, left, missing in blocks_of(recursive_grid(k, *special)).values():
        for turn, stroke in ((3, "+"), (2, "-"), (1, "|")):
            down, right = divmod(missing ^ turn, 2)
            picture[top + down][left + right] = stroke
    assert said(lines(picture, "")).startswith("No board found")


@pytest.mark.parametrize("name", LOGS)
def test_a_log_after_a_prompt_adds_no_board_to_a_small_one(name):
    for k, order in ((1, "rows"), (2, "rows"), (2, "columns")):
        grid = recursive_grid(k, 1, 0, order)
        for layout in (LAYOUTS["spaces"], LAYOUTS["tuples"], LAYOUTS["labelled lists"]):
            text = f"Enter k: {log(grid, LOGS[name])}{layout(grid)}"
            if k == 1 and said(text).startswith("No board found"):
                continue  # Two short rows need not stand out from a log.
            assert found(text) == [(0, (2**k, 2**k), (1, 0))]


def test_letters_may_run_on_into_brackets():
    grid = relabelled(recursive_grid(4, 9, 12), lambda n: chr(40 + n), "#")
    assert found(lines(grid)) == [(0, (16, 16), (9, 12))]


def test_a_run_that_writes_over_its_tiles_still_gets_one_verdict():
    first = recursive_grid(3, 3, 4, step=2)
    second = [[3 if n == 2 else n for n in row] for row in first]
    assert [report.status for report in check(lines(first) + "Next:\n" + lines(second))] == [1]


def test_the_input_above_a_board_is_not_one_of_its_short_rows():
    words = said("3 3 4\n" + lines([row[:7] if i == 5 else row for i, row in enumerate(EIGHT)]))
    assert words.startswith("Row 5 has 7 squares, not 8")


def test_a_heading_between_strips_is_not_a_row():
    grid = relabelled(recursive_grid(4, 9, 12), lambda n: 14 if n == 30 else n + 100, -1)
    assert found(NUMBER_LAYOUTS["matlab"](grid)) == [(0, (16, 16), (9, 12))]


def test_no_label_has_a_space_in_it():
    grid = ROTATION_LABELS["words"](recursive_grid(2, 3, 3))
    assert status(log(recursive_grid(2, 3, 3), LOGS["five numbers"]) + LAYOUTS["latex"](grid)) != 1


def test_hexadecimal_labels():
    assert status(lines(EIGHT, form="{:x}")) == 0


def test_a_border_is_not_part_of_the_board():
    text = lines([["#"] * 10, *(["#", *row, "#"] for row in EIGHT), ["#"] * 10])
    assert found(text) == [(0, (8, 8), (3, 4))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GOOD + "Second:\n1 -1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15", 2),
        (GOOD + "Second:\n2 2 3 3\nSegmentation fault", 2),
        (GOOD + "0 0 0 0", 2),
        ("32767 4199 0 8\n" + GOOD, 2),
        (GOOD.replace("5", "1061109567"), 2),
        ("R R B B\n# R 0 B\nB 0 0 R\nB B R R", 2),
        ("3", 2),
    ],
)
def test_nothing_broken_is_passed_over(text, expected):
    assert status(text) == expected


def test_lines_that_were_not_checked_are_mentioned():
    [report] = check("0 0 1 0 4\n" + GOOD)
    assert report.notes[-1] == "Lines of numbers left unchecked: 1. The first is “0 0 1 0 4”."


def test_axis_labels_are_not_squares():
    assert status("1 2 3 4\n" + GOOD) == 0
    rows = lines(recursive_grid(3, 3, 4), start="{} ")
    assert [status(corner + "0 1 2 3 4 5 6 7\n" + rows) for corner in ("", "r/c ", "_ ")] == [0] * 3


@pytest.mark.parametrize("row", range(8))
@pytest.mark.parametrize("length", [7, 9])
def test_a_row_of_the_wrong_length_is_named_even_beside_a_good_board(row, length):
    grid = [[*line, 7][:length] if index == row else line for index, line in enumerate(EIGHT)]
    for text in (lines(grid), f"{lines(EIGHT)}Next:\n{lines(grid)}"):
        assert said(text).startswith(f"Row {row} has {length} squares, not 8")


def test_two_short_rows_are_both_named():
    words = said(lines([row[:6] if i in (3, 4) else row for i, row in enumerate(EIGHT)]))
    assert "Row 3 has 6 squares, not 8" in words
    assert "Row 4 has 6 squares, not 8" in words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ("\x1b[41m  \x1b[42m  \x1b[0m\n", "only colours"),
        ("Segmentation fault", "No board found"),
        (lines(EIGHT[:7]), "7 rows of 8 squares"),
        (lines([*EIGHT, EIGHT[-1]]), "9 rows of 8 squares"),
        (lines([*EIGHT, EIGHT[0]]), "This row belongs to no whole board"),
        (str(np.array(recursive_grid(6, 3, 4))), "cut short"),
        ("1 " * 2000, "Print one row a line"),
        ("1 1\n1 -1\n" * 101, "at most 100 boards"),
        ("oooo****--\nooo--***o*\n", "rows of pieces"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_gets_its_cause(text, words):
    assert (status(text), words in said(text)) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk", "big5"])
def test_a_file_in_a_windows_encoding(tromino, encoding):
    text = "特殊方格位置：3 4\r\n" + lines(recursive_grid(3, 3, 4), end="\r")
    assert tromino("check", "-", stdin=text.encode(encoding)).status == 0


@pytest.mark.parametrize(
    "shape", [(2, 3), (3, 2), (2, 5), (5, 2), (3, 4), (6, 3), (4, 7), (7, 10), (12, 6), (64, 3 * 7)]
)
def test_a_tiled_rectangle_passes(shape):
    special = next(iter(special_squares(*shape)), None)
    grid = RectangleTiling(Board(*shape, special)).grid()
    for text in (lines(grid, form="{:3}"), lines(grid, ","), json.dumps({"k": 1, "grid": grid})):
        assert found(text) == [(0, shape, special)]


@pytest.mark.parametrize("side", [4, 5, 6, 7, 8, 9, 10])
def test_a_square_that_lost_a_row_or_a_column_is_no_rectangle(side):
    special = next(iter(special_squares(side, side)), None)
    grid = np.array(RectangleTiling(Board(side, side, special)).grid())
    for index in range(side):
        assert status(lines(np.delete(grid, index, 0))) == 2
        assert status(lines(np.delete(grid, index, 1))) != 0


@pytest.mark.parametrize("footer", ["请按任意键继续. . .\n", "- - - - - - - -\n", ""])
@pytest.mark.parametrize("lost", [0, 3, 7])
def test_a_footer_does_not_stand_in_for_a_lost_row(footer, lost):
    assert status(lines(EIGHT[:lost] + EIGHT[lost + 1 :]) + footer) == 2


def test_a_quadrant_of_nul_characters_never_passes():
    grid = relabelled(EIGHT, lambda n: chr(ord("A") + n), "#")
    assert status(lines(grid)) == 0
    for row in grid[4:]:
        row[4:] = "\0" * 4
    assert status(lines(grid)) != 0


@pytest.mark.parametrize("special", [(0, 6), (1, 6)])
def test_a_word_for_the_special_square_beside_a_joined_prompt(special):
    grid = relabelled(recursive_grid(3, *special), str, "None")
    assert found("请输入k(1-6)：" + lines(grid, start="Row {}: ")) == [(0, (8, 8), special)]


def bare_calls(size, top, left, row, col, form, base=0):
    """What `print(tr, tc, dr, dc)` at the top of each call that lays a tile gives."""
    if size == 1:
        return ""
    text, half = form.format(top + base, left + base, row + base, col + base, size), size // 2
    for down, right in np.ndindex(2, 2):
        tr, tc = top + down * half, left + right * half
        inside = tr <= row < tr + half and tc <= col < tc + half
        taken = (row, col) if inside else (top + half - 1 + down, left + half - 1 + right)
        text += bare_calls(half, tr, tc, *taken, form, base)
    return text


@pytest.mark.parametrize("form", ["{} {} {} {}\n", "{} {} {} {} {}\n", "{4} {0} {1} {2} {3}\n"])
@pytest.mark.parametrize(("k", "base"), [(2, 0), (2, 1), (3, 0)])
def test_the_bare_arguments_of_calls_are_never_a_board(form, k, base):
    for special in np.ndindex(2**k, 2**k):
        calls = bare_calls(2**k, 0, 0, *special, form, base)
        assert status(calls) == 2, special
        assert found(calls + lines(recursive_grid(k, *special))) == [(0, (2**k, 2**k), special)]


@pytest.mark.parametrize("k", [2, 3])
def test_damage_to_a_board_with_axes_is_named(k):
    side = 2**k
    text = lines([range(side)], start="   ") + lines(recursive_grid(k, 3, 0), start="{}  ")
    rows = text.splitlines(keepends=True)
    short = [*rows[:3], rows[3].rpartition(" ")[0] + "\n", *rows[4:]]
    assert said("".join(short)).startswith(f"Row 2 has {side - 1} squares, not {side}")
    assert f"{side - 1} rows of {side} squares" in said("".join(rows[:-1]))
    assert f"{side + 1} rows of {side} squares" in said("".join(rows[:3] + rows[2:]))


def test_a_row_that_is_pasted_twice_gets_no_verdict():
    for row in range(8):
        assert "9 rows of 8 squares" in said("3\n3 4\n" + lines(EIGHT[: row + 1] + EIGHT[row:]))


@pytest.mark.parametrize("text", ["[001][001]\n[000][001]\n", "{0}\n -1   1\n  1   1\n{0}\n"])
def test_a_two_by_two_is_read_before_stranger_cuts_are_refused(text):
    assert status(text.format("(base) me@laptop hw3 % python3 tromino.py 1 0 0")) == 0


def test_the_progress_of_a_faulty_run_is_judged_by_its_last_board():
    grid = np.array([[2, 0, -1, 0], [2, 2, 3, 3], [4, 1, 1, 0], [4, 4, 5, 5]])
    boards = [np.where(grid <= n, grid, 0) for n in (2, 3, 4, 5, 5, 5)]
    assert [one[0] for one in found("\n".join(map(lines, boards)))] == [1]


def sub_boards(grid, top, left, size):
    """Each call prints its own sub-board, once it has laid its tile."""
    if size == 1:
        return ""
    part, half = grid[top : top + size, left : left + size], size // 2
    own = part[half - 1 : half + 1, half - 1 : half + 1].ravel().tolist()
    text = f"sub-board {top} {left} {size}\n" + lines(
        np.where(part <= max(own, key=own.count), part, 0)
    )
    corners = [(top + down * half, left + right * half) for down, right in np.ndindex(2, 2)]
    return text + "".join(sub_boards(grid, *corner, half) for corner in corners)


@pytest.mark.parametrize(("k", "special"), [(2, (0, 0)), (2, (2, 1)), (3, (1, 6)), (4, (9, 3))])
def test_sub_boards_before_the_result_are_progress(k, special):
    grid = np.array(recursive_grid(k, *special))
    text = sub_boards(grid, 0, 0, 2**k) + "Result:\n" + lines(grid)
    assert found(text) == [(0, (2**k, 2**k), special)]


@pytest.mark.parametrize("faulty", ["-1 0\n1 1\n", "2 2 3 3\n2 1 1 0\n4 4 0 5\n-1 0 5 0\n"])
def test_a_faulty_run_is_not_hidden_by_a_valid_one_after_it(faulty):
    assert [one[0] for one in found(f"Case 1:\n{faulty}\nCase 2:\n{GOOD}")] == [1, 0]


def test_a_heading_above_a_two_by_two_is_not_its_row():
    assert status("Step 1\n 1  1\n X  1\n------\nDone\n 1  1\n X  1\n") == 0


def test_rows_may_each_have_a_time():
    text = lines(EIGHT, start="2024-03-18 10:22:41,10{} INFO ")
    assert found(text) == [(0, (8, 8), (3, 4))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Out[7]:\n" + repr(np.array(EIGHT[:7])), "7 rows of 8 squares"),
        (lines(recursive_grid(2, 0, 0)[:3], form="L{}") + "n time ms\n", "3 rows of 4 squares"),
    ],
)
def test_words_beside_a_board_that_lost_a_row_are_not_its_squares(text, words):
    assert words in said(text)
