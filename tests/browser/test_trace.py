from tests.browser.conftest import PHONE
from tests.reference import recursive_grid
from tests.webapp.pages.test_trace_source import WRONG_SQUARE

BOARD = "trace?k=3&row=1&col=5"
LINE_IN_VIEW = """() => {
  const [box, line] = ["#listing", "#listing .current"].map(
    (selector) => document.querySelector(selector).getBoundingClientRect());
  return [box.top, line.top >= box.top && line.bottom <= box.bottom && box.bottom <= innerHeight];
}"""


def test_stepping_breaking_and_going_back(arrive):
    user = arrive(BOARD)
    user.press(*["ArrowRight"] * 6, "o")
    assert "The special square (1, 5) is in the top-right sub-board." in user.story
    user.press("u")
    assert user.grid == recursive_grid(3, 1, 5)
    user.menu("slip")
    user.click("> in place of >=")
    user.press("w")
    assert user.story.startswith("First wrong step 1 > 0 + 1")
    user.page.go_back()
    user.page.wait_for_selector("#listing .wrong", state="detached")
    assert user.grid == recursive_grid(3, 1, 5)


def test_the_exercise_is_answered_by_clicking_a_line(arrive):
    user = arrive("trace?k=2")
    user.menu("slip")
    user.click("Find the bug")
    wrong = user.grid
    for line in range(16):
        user.page.locator("#listing button").nth(line).click()
        user.settle()
        if "Yes: it is line" in user.story:
            break
    assert "Yes: it is line" in user.story
    user.click("Watch it go wrong")
    user.press("End")
    assert user.grid == wrong and "slip" in user.fields


def test_in_present_the_program_stays_put_with_its_line_in_view(arrive):
    address = f"{BOARD}&code=c&slip=br-test-row-boundary&present=1"
    user, seen = arrive(address, viewport={"width": 1024, "height": 768}), set()
    for step in (0, 1, 2, 5, 28, 29, 33, 92, 270, 363):
        user.page.evaluate("step => tromino.act(`step=${step}`)", step)
        user.settle()
        seen.add(tuple(user.page.evaluate(LINE_IN_VIEW)))
    assert [in_view for _top, in_view in seen] == [True]


def test_a_short_phone_shows_ten_lines_and_the_exercises_reply_without_scrolling(arrive):
    user = arrive(f"{BOARD}&step=44", **PHONE)
    player = user.page.locator("#controls").bounding_box()["y"]
    listing = user.page.locator("#listing").bounding_box()
    line = user.page.locator("#listing .current").bounding_box()
    assert listing["y"] + listing["height"] < player and listing["height"] > 10 * line["height"]

    user = arrive("trace?k=2&find=1", **PHONE)
    user.page.locator("#listing button").last.click()
    user.settle()
    reply = user.page.locator("#story").bounding_box()
    assert "it is" in user.story and 0 < reply["y"] < player - reply["height"]


def test_a_student_watches_their_bug_and_goes_back_to_their_whole_text(arrive):
    user = arrive("check")
    user.page.fill("textarea", WRONG_SQUARE)
    user.click("Check it")
    user.page.locator("#verdict a[href*='source=']").first.click()
    user.page.wait_for_selector("#edit")
    user.press("Home", "ArrowRight", "o", "w")
    assert user.story.startswith("First wrong step") and "张三" not in user.page.content()
    user.click("Show a fix that passes every board")
    assert "a[x + n][y + n] = mine;" in user.page.text_content("#listing ins")
    user.page.click("#edit")
    user.page.wait_for_selector("textarea")
    user.settle()
    assert user.page.input_value("textarea") == WRONG_SQUARE
