"""The lecture on /lesson, against the plain recursion."""

import re
from itertools import pairwise, product

import pytest

from solver import Square, Tiling
from solver.completion import count_completions
from solver.greedy import lay_greedily
from tests.reference import is_l, recursive_grid, recursive_run
from webapp.inputs.query import Query
from webapp.lesson.lecture.screens import Example
from webapp.lesson.lecture.script import PARTS, USUAL_BOARD, length
from webapp.lesson.lecture.script.complexity import UNROLLED
from webapp.pages.lecture.state import Lecture
from webapp.text.language import LANGUAGES, language
from webapp.text.maths import plain
from webapp.web.questions import TileQuestion

ONE_IN_EACH_SUB_BOARD = [(0, 3), (1, 5), (4, 3), (7, 7)]


def screens(name, row=1, col=5):
    [part] = [part for part in PARTS if part.name == name]
    return list(part.screens(Example(Tiling(3, row, col, step=0), "c")))


def right_choice(name, title, *special):
    screen = next(one for one in screens(name, *special) if title in one.title)
    [right] = [choice.text for choice in screen.choices if choice.right]
    return plain(right)


def calls(k, branches=4):
    return 1 + branches * calls(k - 1, branches) if k else 1


def value(formula, k):
    """A right-hand side of the lesson as a number, with T as the number of calls."""
    text = plain(formula).split("=")[-1].replace("O(1)", "1").replace("−", "-").replace("^", "**")
    return eval(re.sub(r"(?<=[\dk]) ?(?=T)", "*", text), {"T": calls, "k": k})


def test_next_goes_through_every_part_and_back_retraces_it(visit):
    seen = [visit("/lesson")]
    while not seen[-1].html.css("#controls[data-ended]"):
        seen.append(visit(seen[-1].address, "go=next"))
    assert 50 <= len(seen) <= 90
    assert list(dict.fromkeys(page.fields["part"] for page in seen)) == [
        *("problem", "try", "divide", "recursion", "proof", "complexity", "code", "summary"),
        "pieces",
    ]
    assert all(page.text(".screen-note") for page in seen)
    for before, page in pairwise(seen):
        if page.fields["step"] == "0":
            assert visit(page.address, "go=back").address == before.address


def test_steps_count_within_a_part_and_the_player_counts_through_all(visit):
    start = visit("/lesson?part=try&step=1")
    assert start.attributes("#step", "value") == ["7"]
    assert visit(start.address, "step=1").fields["part"] == "problem"
    jumped = visit(start.address, "part=proof").fields
    assert (jumped["part"], jumped["step"]) == ("proof", "0")


def test_the_lesson_goes_on_with_the_square_that_the_class_chose(visit):
    chosen = visit("/lesson?step=1&order=columns", "at=6,2", "part=recursion", *["go=next"] * 7)
    assert chosen.grid == recursive_grid(3, 6, 2, "columns", 7)


@pytest.mark.parametrize("tag", LANGUAGES)
@pytest.mark.parametrize(("row", "col"), ONE_IN_EACH_SUB_BOARD)
def test_every_example_has_the_same_screens_and_sound_choices(tag, row, col):
    language.set(tag)
    for part in PARTS:
        shown = screens(part.name, row, col)
        assert len(shown) == length(part)
        for choices in (screen.choices for screen in shown if screen.choices):
            assert sum(choice.right for choice in choices) == 1
            assert len({choice.text for choice in choices}) == len(choices)
            assert len({choice.explanation for choice in choices}) == len(choices)


@pytest.mark.parametrize(("row", "col"), ONE_IN_EACH_SUB_BOARD)
def test_the_right_answers_are_those_of_the_plain_recursion(row, col):
    _grid, stacks = recursive_run(3, row, col)
    assert right_choice("problem", "How many tiles", row, col) == str(len(stacks))
    assert right_choice("recursion", "How deep", row, col) == str(max(map(len, stacks)) + 1)
    corner = (0, 4) if (row, col) == (4, 3) else (4, 0)
    [call] = [stack[1] for stack in stacks if len(stack) == 2 and stack[1][:2] == corner]
    assert right_choice("code", "Which call", row, col) == f"chessBoard{call}"
    assert right_choice("code", "which line", row, col) == "board[tr + s][tc + s] = t"


@pytest.mark.parametrize("k", [3, 4, 7])
def test_every_line_of_the_derivation_counts_the_calls(k):
    lines = [right_choice("complexity", "Which recurrence"), *UNROLLED[:3]]
    assert [value(line, k) for line in lines] == [calls(k)] * 4
    result = next(one for one in screens("complexity") if "The time is" in one.title)
    thrice, total = result.body[0].lines
    assert value(thrice, k) == 3 * calls(k)
    assert value(total.removesuffix(" = O(4^k)"), k) == calls(k)
    assert right_choice("complexity", "Your turn") == "O(3^k)"
    worked = next(one for one in screens("complexity") if "with 3" in one.title).body[0]
    assert value(worked.rows[-1][1].removesuffix(" = O(3^k)$"), k) == calls(k, branches=3)


@pytest.mark.parametrize(("k", "column"), [(3, 2), (4, 3)])
def test_the_results_to_remember_are_those_of_the_plain_recursion(k, column):
    _grid, stacks = recursive_run(k, 1, 5)
    counted = [len(stacks), calls(k), max(map(len, stacks)) + 1]
    _headings, *rows = screens("summary")[0].body[0].rows
    assert [value(row[1], k) for row in rows] == counted
    assert [value(row[column], k) for row in rows] == counted


def test_what_the_lesson_says_of_trying_by_hand_holds_for_every_special_square():
    for special in map(Square._make, product(range(4), repeat=2)):
        assert count_completions(4, 4, [special]) == 1
    for special in map(Square._make, product(range(8), repeat=2)):
        tiles, stuck = lay_greedily(8, special)
        taken = [special, *(square for tile in tiles for square in tile.squares)]
        free = set(product(range(8), repeat=2)) - set(taken)
        assert len(free) == 64 - len(taken)
        assert stuck in free
        near = [one for one in free if max(abs(one[0] - stuck[0]), abs(one[1] - stuck[1])) == 1]
        assert not any(is_l([stuck, *pair]) for pair in product(near, repeat=2))


def test_a_student_alone_is_told_at_once_and_the_next_press_gives_the_answer(visit):
    asked = visit("/lesson?part=complexity&step=1")
    assert not asked.html.css(".right, .wrong, .option-explanation")
    wrong = visit(asked.address, "pick=0")
    assert "The side is halved" in wrong.text(".wrong .option-explanation")
    assert not wrong.html.css(".right")
    answered = visit(wrong.address, "go=next")
    assert "pick" not in answered.fields
    assert answered.text(".right .option-text") == "T(k)=4T(k−1)+O(1)"
    assert "The side is halved" in answered.text(".screen-note")
    assert answered.text(".right .option-explanation > b") == "Answer:"


def test_the_answer_puts_the_missing_line_back(visit):
    asked = visit("/lesson?part=code&step=5")
    assert asked.text(".listing .current code") == "?"
    answered = visit(asked.address, "go=next")
    assert answered.text(".listing .current code") == "board[tr + s][tc + s] = t"


@pytest.mark.parametrize(
    ("screen", "taps", "words"),
    [
        ("divide&step=2", "000110", "Not at the centre. One tile can reach three sub-boards"),
        ("divide&step=2", "333444", "Right place, but turned the wrong way. Cover three of"),
        ("recursion&step=6", "040514", "Not at the centre. You have the right sub-board"),
        ("recursion&step=6", "363747", "Not at the centre. The top-right sub-board is next."),
        ("recursion&step=6", "516162", "Wrong sub-board. The top-right sub-board is next."),
        ("recursion&step=6&order=columns", "162526", "Wrong sub-board. The bottom-left sub"),
    ],
)
def test_a_wrong_tile_is_explained_with_no_code_or_coordinates(visit, screen, taps, words):
    said = visit(f"/lesson?part={screen}&taps={taps}").text(".remark.bad")
    assert said.startswith(words)
    assert "(" not in said


def test_three_taps_answer_a_tile_question(visit):
    asked = "/lesson?part=divide&step=2"
    wrong = visit(asked, "at=3,3", "at=3,4", "at=4,4")
    assert wrong.html.css(".remark.bad")
    right = visit(wrong.address, "at=0,0", "at=4,4", "at=3,3", "at=4,3")
    assert right.text(".remark.good") == "Correct."


def test_a_student_covers_the_small_board_by_hand(visit):
    grid = recursive_grid(2, 0, 2)
    squares = sorted((grid[row][col], row, col) for row, col in product(range(4), repeat=2))
    covered = visit("/lesson?part=try", *(f"at={row},{col}" for _number, row, col in squares))
    assert covered.grid == grid
    assert covered.text(".remark.good") == "The board is covered."
    assert visit(covered.address, "at=3,3").grid == recursive_grid(2, 0, 2, step=4)


def test_a_class_is_asked_nine_questions_whatever_the_language(client):
    def questions():
        start = Lecture.parse(Query.of({}))
        return [one for step in range(start.total + 1) if (one := start.at(step).question())]

    with client.application.app_context():
        asked = questions()
        language.set("zh-Hans")
        assert [one.identity for one in questions()] == [one.identity for one in asked]
    assert len({one.identity for one in asked if one.planned}) == 9
    tiles = [one.answer for one in asked if isinstance(one, TileQuestion)]
    assert tiles == [USUAL_BOARD.tile(1), USUAL_BOARD.tile(7)]


def test_the_lessons_links_open_in_the_users_language(visit):
    pages = [visit(f"/lesson?part=summary&step={step}&lang=zh-Hant&code=java") for step in (3, 4)]
    links = [link for page in pages for link in page.attributes(".screen a", "href")]
    assert len(links) == 7
    for link in links:
        opened = visit(f"/{link}")
        assert (opened.status, opened.attributes("#page", "lang")) == (200, ["zh-Hant"]), link


@pytest.mark.parametrize(
    "query", ["part=intro", "step=6", "row=8&col=0", "order=levels", "step=3&pick=4", "taps=9"]
)
def test_an_address_that_names_no_screen_is_refused(visit, query):
    assert visit(f"/lesson?{query}").status == 400
