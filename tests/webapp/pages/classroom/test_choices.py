"""Multiple choice, and the questions that the lesson plans."""

import csv
import re

import pytest

from tests.classes import Teacher
from tests.conftest import Seen
from webapp.pages import sitemap
from webapp.pages.classroom.steps import step_at
from webapp.text.maths import plain
from webapp.web.questions import ChoiceQuestion


@pytest.fixture(scope="module")
def lesson(one_app):
    """Every step of the lesson."""
    with one_app.test_request_context():
        first = sitemap.state_at("/lesson")
        states = map(first.at, range(first.total + 1))
        return [step_at(f"/lesson?{state.query_string()}") for state in states]


@pytest.fixture
def choice(lesson):
    return next(step for step in lesson if isinstance(step.question, ChoiceQuestion))


@pytest.fixture
def choosing(app, choice):
    teacher = Teacher(app, choice.address)
    teacher.move("showing")
    return teacher


def votes(question):
    """The right option, and two wrong ones."""
    wrong = [place for place in range(len(question.options)) if place != question.answer]
    return question.answer, *wrong[:2]


def test_the_room_votes_sees_a_bar_chart_and_is_asked_again(choosing, choice):
    right, wrong, other = votes(choice.question)
    phones = choosing.phones(None, None, None, None)
    for phone, position in zip(phones, (right, wrong, wrong, other), strict=True):
        phone.choose(position)
    assert choosing.look().text("#class-answered") == "4 of 4 answered"
    assert choosing.panel.texts(".option-count") == []

    choosing.move("discussing")
    widths = choosing.panel.attributes(".option-bar rect", "width")
    assert [widths[place] for place in (right, wrong, other)] == ["25%", "50%", "25%"]
    assert choosing.panel.texts(".option-count")[wrong] == "2"

    choosing.move("asking")
    for phone, position in zip(phones, (right, right, right, wrong), strict=True):
        phone.choose(position)
    choosing.move("revealed")
    assert choosing.panel.texts("#class-right span") == [
        "Round 1 25% correct",
        "Round 2 75% correct",
    ]
    assert choosing.panel.texts(".right .option-letter") == ["ABCDEF"[right]]
    assert phones[0].look().texts(".option-explanation > b") == ["Correct."]
    assert phones[3].look().texts(".wrong .option-letter") == ["ABCDEF"[wrong]]

    choosing.move("asking")
    assert choosing.panel.text("#class-answered") == "0 of 4 answered"
    text = choosing.client.get(choosing.path + "/results.csv").data.decode("utf-8-sig")
    mistake = f"{'ABCDEF'[wrong]}. {plain(choice.question.options[wrong].text)}"
    rows = [(row["percent_right"], row["mistake"]) for row in csv.DictReader(text.splitlines())]
    assert rows == [("25", mistake), ("75", mistake)]


def test_nothing_that_a_phone_is_sent_tells_the_right_option_before_the_reveal(choosing, choice):
    right, wrong, _other = votes(choice.question)
    phones = choosing.phones(None, None)
    phones[0].choose(right)
    phones[1].choose(wrong)
    choosing.send(address=f"{choice.address}&pick={right}")
    for phase in ("asking", "discussing"):
        choosing.move(phase)
        panels = [phone.look() for phone in phones]
        page = Seen(phones[0].client.get(phones[0].field("address")))
        for seen in (*panels, page, choosing.panel):
            assert seen.texts(".options .right, .options .wrong, .option-explanation") == []
        first, second = (re.sub('chosen|aria-pressed="\\w+"', "", one.html.html) for one in panels)
        assert first == second


@pytest.mark.parametrize("tap", ["pick=9", "pick=-1", "pick=a", "at=1,1", ""])
def test_only_an_option_is_taken_as_an_answer(choosing, tap):
    [phone] = choosing.phones(None)
    assert phone.send(round=1, do=tap).status_code == 400
    assert choosing.look().text("#class-answered") == "0 of 1 answered"


def test_a_planned_question_is_asked_on_arrival_until_it_has_been_settled(choosing, choice):
    def come_back():
        choosing.send(address="/lesson")
        assert choosing.field("phase") == "showing"
        choosing.send(address=choice.address)
        return choosing.field("phase")

    assert come_back() == "asking"
    choosing.move("revealed", "showing")
    assert come_back() == "showing"


@pytest.mark.slow
def test_every_question_of_the_lesson_is_put_to_the_room(app, lesson):
    teacher = Teacher(app, "/lesson")
    teacher.move("showing")
    [phone] = teacher.phones(None)
    for step in lesson:
        teacher.send(address=step.address)
        assert teacher.field("phase") == ("asking" if step.question else "showing")
        if isinstance(step.question, ChoiceQuestion):
            phone.choose(step.question.answer)
        elif step.question:
            phone.answer(*step.question.answer.corner, step.question.answer.missing)
        if step.question:
            teacher.move("revealed", "showing")
    teacher.move("joining", "ended")
    asked = sum(1 for step in lesson if step.question)
    assert teacher.panel.texts("td:nth-child(4)") == ["100%"] * asked
    assert asked >= 8


@pytest.mark.parametrize("address", ["/trace?k=2&step=4", "/trace?k=2&find=3"])
def test_a_class_is_asked_on_the_line_by_line_page_when_the_teacher_chooses(app, address):
    teacher = Teacher(app, address)
    teacher.move("showing")
    assert teacher.field("phase") == "showing"
    teacher.move("asking")
    with app.app_context():
        right = step_at(teacher.field("address")).question.answer
    phones = teacher.phones(None, None)
    phones[0].choose(right)
    phones[1].choose(1 if right == 0 else 0)
    teacher.move("revealed")
    assert teacher.panel.text("#class-right") == "50% correct"
    assert [phone.look().texts(".chosen.right") != [] for phone in phones] == [True, False]


def test_continue_has_the_page_step_once_however_often_it_is_sent(choosing):
    choosing.move("revealed")
    press = {"onward": 1, "version": choosing.field("version")}
    events = [choosing.send(**press).headers.get("HX-Trigger") for _ in range(2)]
    assert (events, choosing.field("phase")) == (["class-continue", None], "showing")
