import csv
import re

import pytest

from solver import Tile, Tiling
from tests.classes import ELSEWHERE, OFF_CENTRE, RIGHT, SCRIPT, STEP_6, WRONG_TURN, Phone, Teacher
from tests.conftest import Seen
from tests.reference import recursive_grid
from tests.scenes import Board
from webapp.pages.classroom.results import percent
from webapp.pages.classroom.steps import step_at


def heat(panel, board):
    places = panel.attributes(f"{board} .heat", "data-square")
    squares = [tuple(map(int, place.split(","))) for place in places]
    return dict(zip(squares, map(int, panel.texts(f"{board} .heat")), strict=True))


def outlines(panel):
    """The squares of each tile that is drawn over a panel's first board."""
    return [set(squares) for squares in Board(panel).ghosts()]


@pytest.mark.parametrize("order", ["rows", "columns"])
def test_the_answer_is_the_textbooks_next_tile_and_the_board_has_those_before(app, order):
    for step in range(21):
        with app.app_context():
            question = step_at(f"/?k=3&row=6&col=2&step={step}&order={order}").question
        after = recursive_grid(3, 6, 2, order=order, step=step + 1)
        assert [after[row][col] for row, col in question.answer.squares] == [step + 1] * 3
        numbers = question.board.numbers
        assert numbers.tolist() == recursive_grid(3, 6, 2, order=order, step=step)
        assert not question.board.looks[numbers == 0].any()
        assert (question.board.marks, question.board.focus) == ((), None)


def test_a_question_shows_the_cards(asking):
    [phone] = asking.phones(None)
    for panel in (asking.panel, phone.panel):
        assert len(panel.texts("#class-board .squares > .apart > div")) == 4
        assert panel.texts("#class-board .focus") == []


def test_on_a_rectangle_the_answer_is_the_tile_that_the_next_step_shows(app, visit):
    address = "/rectangle?rows=4&cols=6&step="
    after = visit(address + "3").grid
    teacher = Teacher(app, address + "2")
    teacher.move("showing", "asking")
    corners = [(row, col, missing) for row in (0, 1, 2) for col in range(5) for missing in range(4)]
    with app.app_context():
        question = step_at(teacher.field("address")).question
    for tile in map(Tile._make, corners):
        under = [after[row][col] for row, col in tile.squares]
        verdict = "No room there." if {1, 2} & set(under) else "Not the next tile."
        mistake = question.mistake(tile)
        assert (mistake and mistake.verdict) == (None if under == [3, 3, 3] else verdict)


def test_phones_get_the_teachers_step_without_the_teachers_own_settings(teacher):
    teacher.send(address="/pieces?n=5&step=2&lang=zh-Hans&present=1&theme=dark&base=1&speed=5")
    [latecomer] = teacher.phones(None)
    assert latecomer.field("address") == "/pieces?n=5&step=2&base=1"


def test_a_poll_is_empty_until_the_teacher_moves_whatever_other_phones_do(asking):
    [phone] = asking.phones(None)
    asking.phones(RIGHT)
    assert phone.poll() == ""
    asking.move("revealed")
    assert "The right tile" in phone.poll()


def test_until_the_reveal_a_right_answer_and_a_wrong_one_are_told_the_same(asking):
    def without_own_tile(phone):
        html = phone.look().html.html
        return re.sub(r' checked=""| d="[^"]*"', "", html)

    right, wrong = asking.phones(RIGHT, WRONG_TURN)
    for phase in ("asking", "discussing"):
        asking.move(phase)
        assert without_own_tile(right) == without_own_tile(wrong)
        assert outlines(wrong.panel) == [set(Tile(1, 5, 1).squares)]
        assert outlines(asking.look()) == []


def test_the_projector_shows_only_a_count_and_a_phone_counts_once(asking):
    phone, _silent = asking.phones(ELSEWHERE, None)
    phone.client.get(asking.path)
    phone.send()
    for _ in range(2):
        phone.answer(*RIGHT)
    assert asking.look().text("#class-answered") == "1 of 2 answered"
    assert asking.panel.texts(".heat") == []
    asking.move("revealed")
    assert asking.panel.text("#class-right") == "100% correct"


def test_the_reveal_counts_squares_and_mistakes_and_tells_each_phone(asking):
    phones = asking.phones(RIGHT, WRONG_TURN, WRONG_TURN, OFF_CENTRE, ELSEWHERE, None)
    asking.move("revealed")
    assert asking.panel.text("#class-right") == "20% correct"
    words, counts = asking.panel.texts(".breakdown span"), asking.panel.texts(".breakdown b")
    assert words[:2] == ["Correct", "Right place, but turned the wrong way"]
    assert (set(words[2:]), counts) == (
        {"Not at the centre", "Wrong sub-board"},
        ["1", "2", "1", "1"],
    )
    near = {(1, 5): 2, (1, 6): 1, (2, 5): 3, (2, 6): 4, (1, 7): 1, (2, 7): 1}
    assert heat(asking.panel, "#class-map-1") == near | {(5, 1): 1, (5, 2): 1, (6, 1): 1}
    assert sorted(asking.panel.texts("#class-map-1 .hot")) == ["3", "4"]
    assert outlines(asking.panel) == [set(Tiling(3, 1, 5).tile(7).squares)]
    assert [phone.look().text("h1") for phone in phones] == [
        "You were right!",
        *["Right place, but turned the wrong way."] * 2,
        "Not at the centre.",
        "Wrong sub-board.",
        "The tile goes here.",
    ]


def test_a_tile_stays_on_the_board_and_turns_where_it_lies(asking):
    [phone] = asking.phones((7, 7, 3))
    assert outlines(phone.panel) == [set(Tile(6, 6, 3).squares)]
    phone.send(round=1, missing=0)
    assert outlines(phone.panel) == [set(Tile(6, 6, 0).squares)]
    phone.answer(0, 0, 0)
    assert outlines(phone.panel) == [set(Tile(0, 0, 0).squares)]


def test_no_script_can_read_a_phones_cookie(asking):
    [phone] = asking.phones(None)
    assert "HttpOnly" in phone.arrived.headers["Set-Cookie"]


@pytest.mark.parametrize(
    "moves",
    [
        ["discussing"],
        ["discussing", "asking"],
        ["revealed"],
        ["revealed", "showing"],
        ["showing", "joining", "ended"],
    ],
)
def test_a_late_answer_is_not_counted_and_the_phone_is_told_in_any_phase(asking, moves):
    in_time, late = asking.phones(RIGHT, None)
    asking.move(*moves)
    assert "was not counted" in late.send(round=1, do="at=2,6", missing=0).text
    # This one is sent again because its reply was lost. It did count.
    assert "was not counted" not in in_time.send(round=1, do="at=2,6", missing=0).text
    assert Seen(asking.client.get(asking.path + "/results")).texts("td")[2] == "1"


def test_an_answer_that_arrives_while_its_question_is_put_aside_counts(asking):
    [phone] = asking.phones(None)
    asking.move("showing")
    assert "was not counted" not in phone.send(round=1, do="at=2,6", missing=0).text
    asking.move("asking")
    assert asking.panel.text("#class-answered") == "1 of 1 answered"


@pytest.mark.parametrize(
    "change", ["&tab=code", "&view=0,0,4", "&base=1&colours=three", "&present=1"]
)
def test_a_question_is_its_board_and_step_however_they_are_shown(asking, change):
    asking.phones(RIGHT)
    asking.send(address=STEP_6 + change)
    assert asking.field("phase") == "asking"
    asking.move("showing")
    asking.send(address=STEP_6)
    asking.move("asking")
    assert asking.panel.text("#class-answered") == "1 of 1 answered"
    asking.move("revealed", "joining", "ended")
    assert asking.panel.texts("tbody tr") == ["1 Tile 7 on the 8 × 8 board 1 100%"]


def test_a_step_puts_a_question_aside_and_it_comes_back_after_another(asking):
    [phone] = asking.phones(RIGHT)
    asking.send(address=STEP_6.replace("step=6", "step=7"))
    assert asking.field("phase") == "showing"
    asking.move("asking")
    assert asking.panel.text("#class-answered") == "0 of 1 answered"
    asking.send(address=STEP_6)
    asking.move("asking", "revealed")
    assert phone.look().text("h1") == "You were right!"


def test_a_press_that_is_sent_again_late_does_nothing(asking):
    old = asking.field("version")
    asking.move("discussing", "asking")
    asking.send(phase="discussing", version=old)
    assert asking.field("phase") == "asking"


def test_two_rounds_stand_side_by_side_and_in_the_results(asking):
    phones = asking.phones(RIGHT, WRONG_TURN, WRONG_TURN)
    asking.move("discussing")
    assert asking.panel.texts(".marks path, .breakdown") == []
    asking.move("asking")
    for phone in phones[:2]:
        phone.answer(*RIGHT)
    asking.move("revealed")
    assert asking.panel.texts("figcaption") == ["Round 1 33% correct", "Round 2 100% correct"]
    assert heat(asking.panel, "#class-map-2") == {(1, 6): 2, (2, 5): 2, (2, 6): 2}
    for address in ("/?k=2&step=1", "/?k=1&row=0&col=0"):
        asking.send(address=address)
        asking.move("asking")
    phones[0].answer(0, 0, 3)
    asking.move("showing", "joining", "ended")
    assert asking.panel.texts("tbody tr") == [
        "1 Tile 7 on the 8 × 8 board 3 33%",
        "Round 2 2 100%",
        "2 Tile 1 on the 2 × 2 board 1 0%",
    ]
    text = asking.client.get(asking.path + "/results.csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    names = ("question", "round", "answers", "right", "percent_right", "mistake")
    assert [[row[name] for name in names] for row in rows] == [
        ["1", "1", "3", "1", "33", "Right place, but turned the wrong way."],
        ["1", "2", "2", "2", "100", ""],
        ["2", "1", "1", "0", "0", "Right place, but turned the wrong way."],
    ]
    assert rows[0]["link"] == "http://localhost" + STEP_6
    assert phones[0].look().text("h1") == "The class has ended"
    [results] = Seen(asking.client.get("/class")).attributes("main a", "href")
    assert len(Seen(asking.client.get(results)).texts("tbody tr")) == 3


@pytest.mark.parametrize(
    "address",
    [
        "/?k=3&step=21",
        "/?k=5",
        "/pieces",
        "/rectangle?rows=3&cols=3",
        "/rectangle?rows=2&cols=3&step=2",
    ],
)
def test_where_there_is_no_question_the_teacher_is_told(app, address):
    reply = Teacher(app, address).move("showing", "asking")
    assert (reply.status_code, reply.text[:23]) == (400, "There is nothing to ask")


def test_a_share_is_never_rounded_to_none_or_all():
    assert [percent(part, 1000) for part in (0, 1, 506, 999, 1000)] == [0, 1, 51, 99, 100]


def test_a_phone_without_the_script_answers_by_the_form_in_its_own_language(app, asking):
    client = app.test_client()
    [action] = Seen(client.get(asking.path + "?lang=zh-Hant")).attributes("#class-answer", "action")
    form = {"round": 1, "do": "at=2,6", "missing": 0}
    page = Seen(client.post(action, data=form, follow_redirects=True))
    assert page.text("#class-status") == "答案已送出，還可以修改。"
    assert asking.look().text("#class-answered") == "1 of 1 answered"


@pytest.mark.parametrize(
    "form",
    [
        {"do": "at=8,0"},
        {"do": "at=0,8"},
        {"do": "at=<b>"},
        {"do": "x"},
        {"missing": 4},
        {"missing": "hello"},
    ],
)
def test_only_a_tile_is_taken_as_an_answer(app, asking, form):
    phone = Phone(app, asking.path)
    sent = {"round": 1, "do": "at=2,6", "missing": 0} | form
    reply = phone.client.post(phone.url, data=sent, headers=SCRIPT)
    assert (reply.status_code, reply.mimetype) == (400, "text/plain")
    assert asking.look().text("#class-answered") == "0 of 1 answered"


@pytest.mark.parametrize("address", ["/pieces?mode=explore&n=5&step=2", "/practice?mode=hand&k=2"])
def test_a_class_follows_the_teacher_into_a_mode(app, visit, address):
    teacher = Teacher(app, address)
    teacher.move("showing")
    [phone] = teacher.phones(None)
    assert phone.field("address") == visit(address).address


def test_the_switch_for_asking_first_heeds_only_a_press_on_the_present_panel(teacher):
    def switch():
        return teacher.panel.attributes("#class-asks-first", "aria-checked")

    old = teacher.field("version")
    teacher.send(asks_first=1, version=old)
    assert switch() == ["true"]
    teacher.send(asks_first=0, version=old)
    assert switch() == ["true"]
    teacher.send(asks_first=0, version=teacher.field("version"))
    assert switch() == ["false"]
