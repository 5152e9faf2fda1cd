import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from webapp.drawing.palette import WRONG

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def clipboard(user):
    expect(user.page.locator(".copied").last).to_be_visible()
    return user.page.evaluate("navigator.clipboard.readText()")


def test_a_node_goes_to_its_step_and_pointing_outlines_its_sub_board(arrive):
    user = arrive("?tab=cost", reduced_motion="reduce")
    user.click("17: not yet called", role="link")
    assert user.story.endswith("Tile 17 divides the bottom-right 4 × 4 sub-board.")
    user.page.get_by_role("link", name="7: has returned").hover()
    box = user.page.locator(".pointed").bounding_box()
    first, last = (user.square(0, col).bounding_box() for col in (4, 7))
    assert (box["x"], box["y"], box["width"]) == pytest.approx(
        (first["x"], first["y"], last["x"] + last["width"] - first["x"]), abs=5
    )
    user.page.hover("#story")
    expect(user.page.locator(".pointed")).to_have_count(0)


def test_tabs_and_settings_survive_stepping_and_a_reload(arrive):
    user = arrive("?step=0")
    user.click("Complexity")
    user.menu("view")
    user.click("Dark")
    user.click("From 1")
    user.press("Escape", "ArrowRight", "ArrowRight")
    user.page.wait_for_url("**step=2**")
    user.page.reload()
    assert user.page.locator(".figures b").all_inner_texts() == ["2", "2"]
    assert user.page.text_content(".axis.rows text") == "1"
    expect(user.page.locator("#page")).to_have_css("color-scheme", "dark")
    expect(user.page.locator(".figures p").first).to_have_text("Tiles 2 / 21")
    expect(user.page.locator("#recurrence")).to_contain_text("(4k−1)/3 tiles in all")
    user.click("Why it works")
    expect(user.page.locator("#why")).to_contain_text("By the inductive hypothesis")


@pytest.mark.parametrize("secure", [True, False])
def test_the_copy_button_copies_the_whole_program(arrive, secure):
    user = arrive("?tab=code", **CLIPBOARD)
    user.click("C")
    if not secure:
        user.page.evaluate("Object.defineProperty(navigator, 'clipboard', {configurable: true})")
    user.click("Copy program")
    user.page.evaluate("delete navigator.clipboard")
    assert clipboard(user) == user.page.text_content("#source")
    assert "int main" in clipboard(user)


def test_a_lesson_with_a_clicker_alone(arrive):
    user = arrive(viewport={"width": 1920, "height": 1080})
    user.press("p", "PageDown", "PageDown")
    expect(user.page.locator("html:fullscreen")).to_have_count(1)
    assert user.page.locator("#board").bounding_box()["height"] > 1000
    for text in ("#story h1", "#story p"):
        assert (
            user.page.eval_on_selector(text, "e => parseFloat(getComputedStyle(e).fontSize)") >= 28
        )
    expect(user.page.locator(".call-stack > li")).to_have_count(2)
    user.press(".", "PageDown")
    assert (user.fields["tab"], user.step) == ("code", 3)
    expect(user.page.get_by_role("group", name="Code", exact=True)).to_be_visible()
    for panel in ("#recurrence", "#why", ".call-stack"):
        user.press(".")
        expect(user.page.locator(panel)).to_be_visible()
    expect(user.page.locator(".call-stack .current")).to_contain_text("chessBoard(0, 0, 1, 1, 2)")
    user.press("Escape")
    expect(user.page.locator("header")).to_be_visible()


def test_share_by_link_and_qr_code(arrive, server):
    user, asked = arrive(**CLIPBOARD), []
    user.page.on("request", lambda request: asked.append(request.url))
    user.press("ArrowRight")
    user.press("ArrowRight")
    assert [url for url in asked if "qr.svg" in url] == []
    with user.page.expect_response("**/qr.svg*step%3D2*"):
        user.menu("share")
    user.click("Copy link")
    link = f"{server.url}?k=3&row=1&col=5&step=2&order=rows"
    assert clipboard(user) == link
    code = Image.open(io.BytesIO(user.page.locator(".qr").screenshot()))
    assert zxingcpp.read_barcode(code).text == link
    expect(user.page.get_by_text("tromino serve --host 0.0.0.0")).to_be_visible()


def test_the_iframe_shows_just_the_board_and_its_controls(arrive, browser):
    course = browser.new_page()
    course.set_content(arrive("?step=4").page.input_value("#share-frame"))
    frame = course.frame_locator("iframe")
    frame.get_by_role("button", name="Next tile").click()
    expect(frame.locator('[data-tile="5"]')).to_have_count(3)
    expect(frame.locator("header")).to_be_hidden()
    expect(frame.locator("#lesson")).to_be_hidden()
    assert frame.locator("html").evaluate("e => e.scrollHeight <= innerHeight")
    course.close()


def test_the_language_follows_the_browser_until_it_is_switched(arrive):
    user = arrive("?step=1", locale="zh-TW")
    assert "1 號骨牌" in user.headline
    user.menu("language")
    user.click("简体中文")
    user.press("ArrowRight")
    assert "2 号骨牌" in user.headline
    assert user.page.get_attribute("html", "lang") == "zh-Hans"
    assert user.page.title().startswith("棋盘覆盖")


def test_a_screen_reader_keeps_one_live_region(arrive):
    user = arrive()
    region = user.page.query_selector('[aria-live="polite"]')
    user.press("ArrowRight")
    assert region.evaluate("e => e.isConnected")
    assert region.query_selector("h1").inner_text().startswith("Tile 1 divides")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_the_pair_flies_unless_motion_is_reduced(arrive, motion, flights):
    user = arrive("pieces", reduced_motion=motion)
    count = """() => new Promise((done) => {
      document.addEventListener("tromino:shown", () => done(document.getAnimations().length));
      tromino.act("go=next");
    })"""
    assert user.page.evaluate(count) == flights


def test_homework_on_a_phone_in_chinese(arrive):
    user = arrive("check", locale="zh-CN", **PHONE)
    user.page.fill("textarea", "2 2 3 3\n2 1 -1 3\n4 1 1 5\n4 4 5 0")
    user.click("开始检查")
    expect(user.page.get_by_role("heading", name="这不是")).to_be_in_viewport()
    expect(user.page.locator(f"#verdict .squares .c{WRONG}")).to_have_count(3)
    user.page.fill("textarea", user.page.input_value("textarea")[:-1] + "5")
    user.click("开始检查")
    user.click("逐步观看", role="link")
    assert user.fields == {"k": "2", "row": "1", "col": "2", "step": "0", "order": "rows"}
