import csv
import re

import pytest

from solver import Tile, Tiling
from tests.classes import ELSEWHERE, OFF_CENTRE, RIGHT, SCRIPT, STEP_6, WRONG_TURN, Phone, Teacher
from tests.conftest import Seen
from tests.reference import recursive_grid
from webapp.drawing.palette import tile_path
from webapp.pages.classroom.results import percent, question_at


def heat(panel, board):
    places = panel.attributes(f"{board} .heat", "transform")
    squares = [tuple(map(int, re.findall(r"\d+", place)[1::-1])) for place in places]
    return dict(zip(squares, map(int, panel.texts(f"{board} .heat")), strict=True))


@pytest.mark.parametrize("order", ["rows", "columns"])
def test_the_answer_is_the_textbooks_next_tile_and_the_board_has_those_before(app, order):
    for step in range(21):
        with app.app_context():
            question = question_at(f"/?k=3&row=6&col=2&step={step}&order={order}")
        after = recursive_grid(3, 6, 2, order=order, step=step + 1)
        assert [after[row][col] for row, col in question.answer.squares] == [step + 1] * 3
        numbers = question.board.scene.numbers
        assert numbers.tolist() == recursive_grid(3, 6, 2, order=order, step=step)
        assert not question.board.scene.looks[numbers == 0].any()
        assert (question.board.scene.marks, question.board.scene.focus) == ((), ())


def test_on_a_rectangle_the_answer_is_the_tile_that_the_next_step_shows(app, visit):
    address = "/rectangle?rows=4&cols=6&step="
    after = visit(address + "3").grid
    teacher = Teacher(app, address + "2")
    teacher.move("showing", "asking")
    corners = [(row, col, missing) for row in (0, 1, 2) for col in range(5) for missing in range(4)]
    with app.app_context():
        question = question_at(teacher.field("address"))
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
    poll = f"{phone.url}?seen={phone.field('seen')}"
    asking.phones(RIGHT)
    assert phone.client.get(poll).text == ""
    asking.move("revealed")
    assert "The right tile" in phone.client.get(poll).text


def test_until_the_reveal_a_right_answer_and_a_wrong_one_are_told_the_same(asking):
    tiles = [Tile(1, 5, 0), Tile(1, 5, 1)]
    phones = asking.phones(RIGHT, WRONG_TURN)
    for phase in ("asking", "discussing"):
        asking.move(phase)
        seen = [
            re.sub(r' checked=""|data-part="\w+"', "", phone.look().html.html).replace(
                tile_path(tile), ""
            )
            for phone, tile in zip(phones, tiles, strict=True)
        ]
        assert seen[0] == seen[1]
        assert tile_path(tiles[0]) not in seen[1] + asking.look().html.html


def test_the_projector_shows_only_a_count_and_a_phone_counts_once(asking):
    phone, _silent = asking.phones(ELSEWHERE, None)
    phone.client.get(asking.path)
    phone.send()
    for _ in range(2):
        phone.answer(*RIGHT)
    assert asking.look().text("#class-answered") == "1 of 2 answered"
    assert asking.panel.texts(".heat") == []
    asking.move("revealed")
    assert asking.panel.text("#class-right") == "100% right"


def test_the_reveal_counts_squares_and_mistakes_and_tells_each_phone(asking):
    phones = asking.phones(RIGHT, WRONG_TURN, WRONG_TURN, OFF_CENTRE, ELSEWHERE, None)
    asking.move("revealed")
    assert asking.panel.text("#class-right") == "20% right"
    words, counts = asking.panel.texts(".breakdown span"), asking.panel.texts(".breakdown b")
    assert words[:2] == ["Right", "Right place, but turned the wrong way"]
    assert (set(words[2:]), counts) == (
        {"Not at the centre", "Wrong sub-board"},
        ["1", "2", "1", "1"],
    )
    near = {(1, 5): 2, (1, 6): 1, (2, 5): 3, (2, 6): 4, (1, 7): 1, (2, 7): 1}
    assert heat(asking.panel, "#class-map-1") == near | {(5, 1): 1, (5, 2): 1, (6, 1): 1}
    assert sorted(asking.panel.texts("#class-map-1 .hot")) == ["3", "4"]
    assert asking.panel.attributes(".right path", "d")[-1] == tile_path(Tiling(3, 1, 5).tile(7))
    assert [phone.look().text("h1") for phone in phones] == [
        "You were right!",
        *["Right place, but turned the wrong way."] * 2,
        "Not at the centre.",
        "Wrong sub-board.",
        "That is where it goes.",
    ]


def test_a_tile_stays_on_the_board_and_turns_where_it_lies(asking):
    [phone] = asking.phones((7, 7, 3))
    assert phone.panel.attributes(".placed", "d") == [tile_path(Tile(6, 6, 3))]
    phone.send(round=1, missing=0)
    assert phone.panel.attributes(".placed", "d") == [tile_path(Tile(6, 6, 0))]
    phone.answer(0, 0, 0)
    assert phone.panel.attributes(".placed", "d") == [tile_path(Tile(0, 0, 0))]


def test_no_script_can_read_a_phones_cookie(asking):
    [phone] = asking.phones(None)
    assert "HttpOnly" in phone.arrived.headers["Set-Cookie"]


def test_a_late_answer_is_not_counted_and_the_phone_is_told(asking):
    [phone] = asking.phones(None)
    for phase in ("discussing", "asking"):
        asking.move(phase)
        phone.send(round=1, do="at=2,6", missing=0)
        assert "closed before" in phone.panel.text(".warning")
    assert asking.look().text("#class-answered") == "0 of 1 answered"


def test_a_question_put_aside_keeps_its_answers_and_a_step_closes_it(asking):
    asking.phones(RIGHT)
    asking.move("showing", "asking")
    assert asking.panel.text("#class-answered") == "1 of 1 answered"
    asking.send(address=STEP_6 + "&present=1")
    assert asking.field("phase") == "asking"
    asking.send(address=STEP_6.replace("step=6", "step=7"))
    assert asking.field("phase") == "showing"


def test_a_press_that_is_sent_again_late_does_nothing(asking):
    old = asking.field("version")
    asking.move("discussing", "asking")
    asking.send(phase="discussing", version=old)
    assert asking.field("phase") == "asking"


def test_two_rounds_stand_side_by_side_and_in_the_results(asking):
    phones = asking.phones(RIGHT, WRONG_TURN, WRONG_TURN)
    asking.move("discussing")
    assert asking.panel.texts(".right, .breakdown") == []
    asking.move("asking")
    for phone in phones[:2]:
        phone.answer(*RIGHT)
    asking.move("revealed")
    assert asking.panel.texts("figcaption") == ["Round 1 33% right", "Round 2 100% right"]
    assert heat(asking.panel, "#class-map-2") == {(1, 6): 2, (2, 5): 2, (2, 6): 2}
    for address in ("/?k=2&step=1", "/?k=1&row=0&col=0"):
        asking.send(address=address)
        asking.move("asking")
    phones[0].answer(0, 0, 3)
    asking.move("showing", "joining", "ended")
    assert asking.panel.texts("tbody tr") == [
        "1 Tile 7 on 8 × 8 3 33%",
        "Round 2 2 100%",
        "2 Tile 1 on 2 × 2 1 0%",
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
    assert (reply.status_code, reply.text[:28]) == (400, "There is nothing to ask here")


def test_a_share_is_never_rounded_to_none_or_all():
    assert [percent(part, 1000) for part in (0, 1, 506, 999, 1000)] == [0, 1, 51, 99, 100]


def test_a_phone_without_the_script_answers_by_the_form_in_its_own_language(app, asking):
    client = app.test_client()
    [action] = Seen(client.get(asking.path + "?lang=zh-Hant")).attributes("form.overlay", "action")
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
