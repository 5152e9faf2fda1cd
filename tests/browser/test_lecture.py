"""Giving the lecture with two keys, from the server and from the offline file, and its lab."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scripts.harness import serving
from tests.browser.classes import in_phase, join, says, start_class
from tests.browser.conftest import PHONE
from webapp.lesson.lecture.script import PARTS, length

HALL = {"width": 1024, "height": 768}
SCREENS = sum(map(length, PARTS))
FAULTS = """() => {
    const words = document.querySelector(".screen-words");
    const bar = document.querySelector("#parts").getBoundingClientRect();
    const texts = [...words.querySelectorAll("p, code, math, td, b")];
    const size = (one) => parseFloat(getComputedStyle(one).fontSize);
    return [
        words.scrollHeight > words.clientHeight + 1 && "too tall",
        words.scrollWidth > words.clientWidth + 1 && "too wide",
        document.querySelector(".screen-figure > *")?.getBoundingClientRect().bottom > bar.top
            && "the figure reaches the bar",
        texts.some((one) => one.offsetParent !== null && size(one) < 17.9) && "too small",
    ].filter(Boolean);
}"""


@pytest.fixture
def offline(browser, client, tmp_path):
    """Open the downloaded file with no network. Any error or request fails the test."""
    context = browser.new_context(viewport=HALL, offline=True, reduced_motion="reduce")
    complaints = []

    def offline(query="", screen=""):
        file = tmp_path / "lesson.html"
        file.write_bytes(client.get(f"/lesson.html?{query}").data)
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or complaints.append(r.url))
        page.goto(f"{file.as_uri()}#{screen}")
        return page

    yield offline
    context.close()
    assert complaints == []


@pytest.mark.parametrize("query", ["lang=en&code=java", "lang=zh-Hans&code=python"])
def test_the_offline_file_gives_the_lecture_with_two_keys_and_every_screen_fits(offline, query):
    page, seen = offline(query), []
    for _screen in range(SCREENS):
        seen.append(page.inner_text(".screen"))
        assert page.evaluate(FAULTS) == [], page.url
        page.keyboard.press("PageDown")
    assert len(set(seen)) == SCREENS
    assert page.evaluate("document.fullscreenElement !== null")
    for text in reversed(seen[-8:]):
        assert page.inner_text(".screen") == text
        page.keyboard.press("PageUp")


def test_the_offline_file_marks_answers_and_shows_notes(offline):
    page = offline(screen="complexity-1")
    page.click('[value="pick=0"]')
    assert "The side is halved" in page.inner_text(".wrong .option-explanation")
    assert not page.is_visible(".screen-note")
    page.keyboard.press(".")
    assert page.is_visible(".screen-note")
    page.click('[value="part=divide"]')
    page.keyboard.press("Space")
    page.keyboard.press("ArrowRight")
    page.reload()
    for squares, tone in (("3,3 3,4 4,4", "bad"), ("0,0 4,4 3,3 4,3", "good")):
        for square in squares.split():
            page.click(f'[value="at={square}"]')
        assert page.get_attribute(".remark", "class") == f"remark {tone}"
        assert page.locator("[data-tapped]").count() == 3


def test_a_phone_shows_the_options_and_the_answer_and_has_next_after_the_note(arrive):
    user = arrive("lesson?part=complexity&step=1", **PHONE)
    expect(user.page.locator(".option").last).to_be_in_viewport(ratio=1)
    note, onward = (user.page.locator(one).bounding_box() for one in (".screen-note", "#controls"))
    assert note["y"] + note["height"] <= onward["y"]
    user = arrive("lesson?part=code&step=5", **PHONE)
    user.page.tap("#buttons .primary")
    expect(user.page.locator(".right .option-explanation")).to_be_in_viewport(ratio=0.9)


def test_a_clicker_steps_the_page_from_part_to_part_and_shows_the_notes(arrive):
    user = arrive("lesson?step=4&present=1", viewport=HALL)
    user.press("PageDown", "Space", "ArrowRight", "PageUp")
    assert (user.fields["part"], user.step) == ("try", 0)
    assert not user.page.is_visible(".screen-note")
    user.press(".")
    assert user.page.is_visible(".screen-note")
    assert user.page.evaluate(FAULTS) == []


def test_a_clicker_asks_the_room_and_goes_on(arrive, tmp_path):
    with serving("--data", str(tmp_path)) as server:
        teacher = arrive("lesson?part=complexity", server.url, viewport=HALL)
        phone = join(arrive, server.url, start_class(teacher))
        teacher.press("p")
        teacher.press("PageDown")
        in_phase(teacher, "showing")
        teacher.press("PageDown")
        in_phase(phone, "asking")
        phone.page.locator("#class .option").first.tap()
        says(teacher, "#class-answered", "1 of 1 answered")
        teacher.press("PageDown")
        in_phase(teacher, "revealed")
        assert teacher.page.locator("#class .option-count").all_inner_texts() == list("1000")
        teacher.press("PageDown")
        says(phone, "#page .right .option-letter", "D")


def test_the_lab_sheet_prints_on_two_pages_with_the_starter_on_the_second(arrive):
    task, starter = PdfReader(BytesIO(arrive("lab?code=java").page.pdf(format="A4"))).pages
    assert "tromino test" in task.extract_text()
    assert "chessBoard" in starter.extract_text()
