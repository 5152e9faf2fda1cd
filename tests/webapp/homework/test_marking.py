import csv
import json
from pathlib import Path

import pytest

from tests.printouts import lines
from tests.reference import recursive_grid
from webapp.homework.printout import MAX_FILES

RIGHT = lines(recursive_grid(3, 1, 5))


@pytest.mark.parametrize(
    ("board", "status", "words"),
    [
        ((3, 1, 5), 0, "A valid tiling of the 8 × 8 board."),
        ((3, 5, 1), 1, "should be (1, 5), not (5, 1). That is transposed"),
        ((3, 0, 4), 1, "off by one, as if the input counted from 1"),
        ((3, 2, 6), 1, "off by one, as if the input counted from 0"),
        ((3, 7, 7), 1, "should be (1, 5), not (7, 7).\n"),
        ((2, 1, 1), 1, "The board is 4 × 4, where k = 3 asks for 8 × 8."),
    ],
)
def test_a_board_must_be_for_the_expected_input(tromino, board, status, words):
    outcome = tromino("check", "-", "--expect", "3,1,5", stdin=lines(recursive_grid(*board)))
    assert (outcome.status, words in outcome.out) == (status, True)


def test_the_expected_input_can_count_from_1(tromino):
    outcome = tromino("check", "-", "--expect", "3,2,6", "--base", 1, stdin=RIGHT)
    assert (outcome.status, "The special square is (2, 6)." in outcome.out) == (0, True)
    outcome = tromino("check", "-", "--expect", "3,0,6", "--base", 1, stdin=RIGHT)
    assert (outcome.status, "from 1 to 8" in outcome.err) == (2, True)


@pytest.fixture
def homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "张三.txt": RIGHT,
        "=1+1": lines(recursive_grid(3, 5, 1)),
        "007": RIGHT.replace("21 21", "21 0"),
        "crash.txt": "Segmentation fault",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    return [*files, "absent.txt"]


def test_each_file_is_a_row_of_the_csv(tromino, homework):
    outcome = tromino("check", *homework, "--expect", "3,1,5", "--format", "csv")
    assert (outcome.status, outcome.out[0]) == (2, "\ufeff")
    header, *rows = csv.reader(outcome.out[1:].splitlines())
    assert header == ["file", "status", "side", "row", "col", "verdict", "cause", "student", "line"]
    assert [row[:5] for row in rows] == [
        ["张三.txt", "0", "8", "1", "5"],
        ["'=1+1", "1", "8", "5", "1"],
        ["'007", "1", "8", "1", "5"],
        ["crash.txt", "2", "", "", ""],
        ["absent.txt", "2", "", "", ""],
    ]


def test_the_other_formats_agree(tromino, homework):
    rows = json.loads(tromino("check", *homework, "--format", "json").out)
    assert [row["file"] for row in rows] == homework
    *table, count = tromino("check", *homework).out.splitlines()
    assert [int(line[0]) for line in table] == [row["status"] for row in rows] == [0, 0, 1, 2, 2]
    assert count == "Valid: 2. Faulty: 1. Undecided or unreadable: 2."


def test_too_many_files_are_refused_at_once(tromino):
    outcome = tromino("check", *(f"{n}.txt" for n in range(MAX_FILES + 1)))
    assert (outcome.status, f"at most {MAX_FILES:,} files" in outcome.err) == (2, True)
