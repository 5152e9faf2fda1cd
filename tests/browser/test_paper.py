"""What is downloaded and printed, from a real browser."""

import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.conftest import without_axes
from webapp.drawing.palette import QUIET

HUGE = "k=20&row=700000&col=300001"


def saved(user, name, under=None):
    user.page.click("#download-menu > summary")
    if under and not user.page.locator(f"{under}[open]").count():
        user.page.click(f"{under} > summary")
    with user.page.expect_download() as download:
        user.click(name)
    return download.value


def patches(picture):
    """The mean colour of each of 32 × 32 patches, but for the border, where frames differ."""
    small = picture.convert("RGB").resize((32, 32), Image.Resampling.BOX)
    return np.array(small, float)[1:-1, 1:-1]


def unlike(one, other):
    """The share of patches that clearly differ."""
    return (abs(patches(one) - patches(other)).max(axis=2) > 24).mean()


@pytest.mark.parametrize(
    "address",
    [
        "k=3&row=1&col=5&step=9&colours=rotation&numbers=0",
        f"{HUGE}&follow=1&step=11",
        f"{HUGE}&follow=1&step=200000000017&numbers=0",
        "k=7&step=3000&order=columns",
        "k=8&step=9000",
        "k=13&step=4000000&view=0,2048,4096",
        f"{HUGE}&step=200000000017",
    ],
)
def test_the_png_of_the_screen_is_the_screen(arrive, address):
    user = arrive(f"?{address}", reduced_motion="reduce")
    user.press("ArrowRight", "ArrowLeft")
    screen = Image.open(io.BytesIO(user.page.locator("#board .surface").screenshot()))
    download = saved(user, "PNG of what is on screen")
    assert f"-step{user.step}" in download.suggested_filename
    with Image.open(download.path()) as picture:
        assert unlike(screen, without_axes(picture)) < 0.02


def test_the_choices_outlast_a_step_and_reach_the_file(arrive):
    user = arrive("?k=2&row=3&col=3&base=1")
    user.page.click("#download-menu > summary")
    user.page.click("#more-downloads > summary")
    user.page.get_by_role("radio", name="This step").check()
    user.page.get_by_label("With row and column numbers").check()
    user.press("Escape", "PageDown", "PageDown")
    download = saved(user, "SVG", "#more-downloads")
    assert download.suggested_filename == "tromino-4x4-row4-col4-step2.svg"
    labels = re.findall(rf'fill="{QUIET}">(\d)<', download.path().read_text())
    assert labels == ["1", "2", "3", "4"] * 2


def test_without_the_script_the_png_is_still_the_screens(arrive):
    user = arrive(f"?{HUGE}&follow=1&step=11", java_script_enabled=False)
    name = saved(user, "PNG of what is on screen").suggested_filename
    assert name.endswith("-step11-view0_0_1024-overview.png")


def test_the_menu_says_what_is_left_out(arrive):
    user = arrive("?k=5&step=2")
    gif = saved(user, "Animated GIF", "#more-downloads")
    with Image.open(gif.path()) as picture:
        assert picture.size == (1024, 1024)
    user.page.click("#download-menu > summary")
    expect(user.page.get_by_role("button", name="*")).to_have_text(["PNG 512 px *"])
    expect(user.page.locator("#no-numbers")).to_be_visible()
    expect(user.page.locator("#too-large")).to_have_count(0)

    user = arrive("?k=9")
    user.page.click("#download-menu > summary")
    user.page.click("#more-downloads > summary")
    for limit in ("Animated GIF: up to 128 × 128.", "SVG: up to 256 × 256."):
        expect(user.page.locator("#too-large")).to_contain_text(limit)


def paper(arrive, address, name):
    user = arrive(address)
    user.page.click("#download-menu > summary")
    user.page.click("#to-print > summary")
    user.click(name, role="link")
    user.page.wait_for_selector(".sheet")
    return user.page


def printed_text(sheet):
    """Each run of text on a PDF's page, with its size in points."""
    found = []

    def note(text, page_matrix, text_matrix, _font, size):
        scale = math.hypot(*page_matrix[:2]) * math.hypot(*text_matrix[:2])
        found.append((text.strip(), size * scale))

    sheet.extract_text(visitor_text=note)
    return [(text, size) for text, size in found if text]


@pytest.mark.parametrize(("k", "boards"), [(2, 6), (3, 6), (4, 4)])
def test_the_worksheet_prints_whole_boards_of_the_size_on_screen(arrive, k, boards):
    page = paper(arrive, f"?k={k}&theme=dark", f"Worksheet ({2**k} × {2**k})")
    for part in ("Handout", "Answer key", "Worked example"):
        page.get_by_role("button", name=part).click()
        expect(page.get_by_role("button", name=part)).to_have_attribute("aria-pressed", "true")
        for size, landscape in (("Letter", False), ("A4", True)):  # Each way, the lower paper.
            sheets = PdfReader(io.BytesIO(page.pdf(format=size, landscape=landscape))).pages
            each = 2 if landscape and k == 4 else 1
            # A split board would leave its caption on a later sheet, and an orphaned title none.
            texts = [sheet.extract_text() for sheet in sheets]
            captions = [len(re.findall(r"\d\. The\s+special", text)) for text in texts]
            expected = [0] if part == "Worked example" else [*[boards // each] * each, 1]
            assert captions == expected, (part, size, landscape)
            if part == "Answer key":
                key = printed_text(sheets[0])
                assert len(key) > 20
                assert min(points for _text, points in key) >= 7.9


@pytest.mark.parametrize("query", ["k=3&row=1&col=5", "k=5&order=levels&lang=zh-Hant&theme=dark"])
def test_each_slide_prints_on_a_wide_sheet_of_its_own(arrive, query):
    page = arrive(f"slides?{query}").page
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) == page.locator(".slide").count()
    for number, sheet in enumerate(sheets, 1):
        assert sheet.mediabox.width / sheet.mediabox.height == pytest.approx(16 / 9, abs=0.01)
        assert f"{number}/{len(sheets)}" in sheet.extract_text().replace(" ", "")
    overflowing = "all => all.filter(words => words.scrollHeight > words.clientHeight + 1).length"
    assert page.eval_on_selector_all(".screen-words", overflowing) == 0


def test_the_arrow_keys_go_through_the_slides(arrive):
    user = arrive("slides?k=3&row=1&col=5")
    middle = "document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest('.slide')"
    user.press("ArrowRight", "ArrowRight", "PageDown", "ArrowLeft")
    assert user.page.evaluate(f"{middle}.dataset.step") == "2"


def test_download_leads_to_the_slides_of_the_board_on_screen(arrive):
    page = paper(arrive, "?k=2&row=3&col=0&order=columns", "Slides (4 × 4)")
    assert page.url.endswith("/slides?k=2&row=3&col=0&order=columns")
    page.evaluate("window.print = () => document.title = 'printed'; 0")
    page.get_by_role("button", name="Print or save as PDF").click()
    assert page.title() == "printed"
