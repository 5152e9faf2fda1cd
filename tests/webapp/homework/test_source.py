import pytest

from solver.board import Region, Square
from solver.programs.results import Doubt, Harm, Obstacle, Wrong
from solver.programs.verdict import judge
from tests.compilers import sample
from webapp.homework.source import explain, explain_doubt, explain_wrong


def plain(text):
    return text.replace("\u00a0", " ")


def test_a_right_program_is_told_how_it_was_called():
    explanation = explain(judge(sample("textbook.py")))
    assert (explanation.headline, explanation.key) == ("cover covers every board correctly", "")
    assert "cover(0, 0, row, col, n)" in explanation.notes[0]


def test_a_fault_names_its_line_and_keeps_the_fix_back():
    text = sample("textbook.c").replace("tc + s, tr + s - 1, tc + s, s", "tc + s, dr, dc, s")
    explanation = explain(judge(text))
    assert explanation.headline == "Line 21 passes a square outside its sub-board"
    assert plain(explanation.detail) == (
        "The new call is for the 2 × 2 sub-board at (0, 2), but is told that its special square "
        "is (0, 0)."
    )
    assert explanation.key == "argument"


@pytest.mark.parametrize("harm", Harm)
def test_squares_are_counted_as_the_program_counts_them(harm):
    wrong = Wrong(harm, 0, 77, (Square(4, 4), Square(4, 4)), Region(4, 4, 2))
    words = plain(" ".join(explain_wrong(wrong, base=1)))
    assert "77" in words and "(4, 4)" not in words


def test_every_obstacle_has_a_headline_of_its_own():
    assert len({explain_doubt(Doubt(obstacle))[0] for obstacle in Obstacle}) == len(Obstacle)
