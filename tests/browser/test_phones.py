"""Phones on their side, and browsers too old for the script."""

import re

import pytest

from tests.browser.conftest import PHONE, PROJECTOR
from tests.pages import PAGES
from tests.reference import recursive_grid

# Whatever of the stage lies off the screen, or under the player, as the page opens.
CUT_OFF = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const [stage, player] = [box("#stage"), box("#controls")];
  const drawn = [...document.querySelectorAll("#stage > *, #stage .surface")];
  const floor = player?.left < stage?.right - 1 ? player.top : innerHeight;
  return document.documentElement.scrollWidth > document.documentElement.clientWidth
    || drawn.some((one) => one.getBoundingClientRect().bottom > floor + 1);
}"""
# What a browser of about 2019 does not know. With another name, neither does Chromium.
NEWER = r"""(?x) (?<=\d)(dvh|svh|lvh|cq[whib]|cqmin)\b
    | (?<=[{;(\s])(aspect-ratio|inset|container(-type)?|accent-color|contain|overscroll-behavior
        |(margin|padding|inset|border)-(inline|block)|text-wrap|translate|scale|rotate)(?=:)
    | (?<=:)(is|where|has|focus-visible)\b | (?<=@)(container|layer)\b"""
SIZES = """() => [...document.querySelectorAll("#stage, #aside, #page svg, #page img, .squares")]
  .map((one) => {
    const { width, height } = one.getBoundingClientRect();
    const named = one.closest("[id]").id;
    return [`${named} ${one.tagName} ${one.getAttribute("class") ?? ""}`, width, height];
  })"""

LAYOUTS = list({(one.split("?")[0], *re.findall(r"mode=\w+", one)): one for one in PAGES}.values())
"""One address for each page and mode."""
LARGE = ["?k=20&step=9", "pieces?n=100&step=51"]


def make_old(page):
    def without_newer(route):
        styles = route.fetch().text()
        route.fulfill(body=re.sub(NEWER, "unknown", styles), content_type="text/css")

    page.route("**/page.css*", without_newer)
    page.add_init_script("CSS.supports = () => false")


def test_a_phone_on_its_side_shows_the_whole_board(arrive, server):
    page, cut = arrive(**PHONE).page, []
    for address in [*LAYOUTS, *LARGE, "?k=5", "?present=1", "?k=20&embed=1", "pieces?n=28"]:
        page.goto(server.url + address)
        for width, height in [(568, 320), (667, 300), (932, 430)]:
            page.set_viewport_size({"width": width, "height": height})
            if page.evaluate(CUT_OFF):
                cut.append((address, width))
    assert cut == []


def test_a_checked_board_fits_a_phone_on_its_side(arrive):
    user = arrive("check", **PHONE | {"viewport": {"width": 844, "height": 340}})
    user.page.fill("#text", "\n".join(" ".join(map(str, row)) for row in recursive_grid(3, 1, 2)))
    user.page.click("#check-it")
    assert user.page.locator("#verdict .scene").bounding_box()["height"] <= 340


def test_an_old_browser_lays_pages_out_as_a_new_one_does(arrive, server):
    new, old, differing = arrive(java_script_enabled=False).page, arrive().page, []
    make_old(old)
    for address in [*LAYOUTS, *LARGE, "?step=9", "pieces?step=3"]:
        for page in (new, old):
            page.goto(server.url + address)
        for screen in (PROJECTOR, PHONE["viewport"]):
            for page in (new, old):
                page.set_viewport_size(screen)
            pairs = zip(new.evaluate(SIZES), old.evaluate(SIZES), strict=True)
            differing += [
                (address, screen["width"], name, size, right)
                for (name, *right), (_, *size) in pairs
                if size != pytest.approx(right, rel=0.2, abs=8)
            ][:1]
            if old.evaluate("document.documentElement.scrollWidth") > screen["width"]:
                differing.append((address, "too wide"))
    assert differing == []


def test_an_old_browser_steps_picks_and_zooms_without_the_script(arrive, server):
    user = arrive(**PHONE)
    make_old(user.page)
    user.page.goto(server.url + "?k=6&row=0&col=0")
    user.scripted = False
    assert user.page.evaluate("'tromino' in window") is False
    assert not user.page.locator("#play").is_visible()
    user.click("Zoom in on the top-left part")
    user.click_square(3, 4)
    user.click("Zoom in")
    user.click("Follow")
    user.click("Next tile →")
    assert user.grid == [row[:16] for row in recursive_grid(6, 3, 4, step=1)[:16]]
    assert user.step == 1


def test_wechats_chrome_107_which_has_no_dvh_runs_the_script(arrive, server):
    page = arrive(**PHONE).page
    page.add_init_script("""const supports = CSS.supports;
        CSS.supports = (...test) => !test.join().includes("dvh") && supports(...test)""")
    page.goto(server.url + "?step=3")
    assert page.locator("#play").is_visible()
