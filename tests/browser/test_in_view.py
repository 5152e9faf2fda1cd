"""What a class must be able to see at once, with nothing over it and no scrolling."""

import pytest
from playwright.sync_api import expect

from scripts.harness import serving
from tests.browser.conftest import PHONE

SHARED = ["?step=6", "?k=20&step=9", "proof?step=2", "rectangle?rows=5&cols=8", "trace?step=12"]
SHARED += ["practice", "practice?mode=hand", "pieces", "pieces?mode=play", "pieces?mode=explore"]


@pytest.fixture(scope="module")
def reachable():
    with serving("--public-url", "https://school.example") as server:
        yield server.url


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_the_qr_code_is_whole_and_hides_no_part_of_the_question(arrive, reachable, size):
    user = arrive("", reachable, viewport={"width": size[0], "height": size[1]})
    for address in SHARED:
        user.page.goto(reachable + address)
        user.menu("share")
        user.page.wait_for_selector("#share:not(.stale)")
        for part in ("#share .qr", "#share-link", "#share-embed"):
            expect(user.page.locator(part), address).to_be_in_viewport(ratio=0.98)
        assert user.page.locator("#share .qr").bounding_box()["width"] > 320
        popup = user.page.locator("#share").bounding_box()
        for part in ("#stage", "#story h1", "#story h1 + p"):
            box = user.page.locator(part).bounding_box()
            beside = box["x"] + box["width"] <= popup["x"] + 1
            assert beside or box["y"] + box["height"] <= popup["y"] + 4, (address, part)


@pytest.mark.parametrize(
    ("address", "part"),
    [
        ("?k=3&row=1&col=5&step=7", "#story h1 + p"),
        ("?k=20&follow=1&step=300000000000", "#story h1"),
        ("proof", "#arguments"),
        ("proof?step=4", "#story h1 + p"),
    ],
)
def test_a_phone_shows_the_words_above_the_player(arrive, address, part):
    page = arrive(address, **PHONE).page
    box = page.locator(part).bounding_box()
    assert box["y"] + box["height"] <= page.locator("#controls").bounding_box()["y"]


def test_a_long_step_number_is_grouped_and_typing_replaces_it(arrive):
    user = arrive("?k=20&step=300000000000")
    field = user.page.locator("#step")
    expect(field).to_have_value("300,000,000,000")
    assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
    field.click()
    user.press("Enter")
    assert (user.step, user.page.locator("#refused").is_visible()) == (300_000_000_000, False)
    field.click()
    user.press(*"12345", "Enter")
    expect(field).to_have_value("12,345")


@pytest.mark.parametrize("tab", ["Call stack", "Code", "Complexity", "Why it works"])
def test_a_tapped_tab_opens_in_sight_on_a_short_phone(arrive, tab):
    user = arrive("?step=9&tab=code", **PHONE | {"viewport": {"width": 360, "height": 560}})
    user.page.get_by_role("button", name=tab).dispatch_event("click")
    user.settle()
    tabs, player = (user.page.locator(part).bounding_box() for part in ("#tab-list", "#controls"))
    assert 0 <= tabs["y"] < player["y"] - 200


@pytest.mark.parametrize("step", [20, 366503875925 - 1])
def test_outlines_in_a_corner_keep_clear_of_the_zoom_controls(arrive, step):
    page = arrive(f"?k=20&step={step}&present=1").page
    assert page.locator(".marks rect").count() > 3
    controls = page.locator("#navigator").screenshot()
    page.locator(".marks").evaluate("marks => marks.remove()")
    assert page.locator("#navigator").screenshot() == controls
