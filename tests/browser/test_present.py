"""Present, on a 1024 × 768 projector."""

import pytest
from playwright.sync_api import expect

from tests.pages import LESSONS, with_query

SMALL_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
SCREENS = [
    *LESSONS,
    "?step=12&tab=code&whole=1&code=c",
    "?k=20&step=77&tab=calls",
    "practice?k=4&step=70&guess=0,0,3",
    "practice?step=1&guess=0,1,2&order=levels",
    "practice?mode=hand&k=4&note=hint",
    "practice?mode=hand&rows=16&cols=2&note=ways",
    *(
        f"pieces?{run}&tab={tab}"
        for run in ("n=12&step=21", "n=29&step=3", "n=100&step=197")
        for tab in ("none", "rows", "calls", "code", "loop", "cost")
    ),
    "pieces?mode=play&moves=6&note=hint",
    "pieces?mode=play&n=100&note=no_jump",
    "pieces?mode=explore&n=8&step=9",
    "pieces?mode=explore&n=8&rule=single&step=80",
    "pieces?mode=explore&n=3",
]
FAULTS = """() => {
  const faults = [], footer = document.getElementById("controls");
  const texts = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || parent.closest(".squares, .marks, .drawn")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    const scale = parent.getScreenCTM?.().a ?? 1;
    const small = scale * parseFloat(getComputedStyle(parent).fontSize) < 17.9;
    const mayBeSmall = parent.closest("msup > :last-child, msub > :last-child, sup, #tree");
    if (small && !mayBeSmall) faults.push(`small: ${text.data}`);
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect(), list = parent.closest(".follows, .call-stack");
    const room = list?.getBoundingClientRect() ?? screen;
    const player = footer?.contains(text) ? null : footer?.getBoundingClientRect();
    const abovePlayer = player && box.right > player.left && box.top < player.bottom;
    const floor = Math.min(room.bottom, abovePlayer ? player.top : innerHeight);
    // A long list scrolls, but the line at work must be in view.
    const mayScroll = list && !parent.closest(".current");
    const fitsDown = mayScroll || (box.top >= room.top - 1 && box.bottom <= floor + 1);
    const fitsAcross = box.left >= room.left && box.right <= room.right + 1;
    if (!fitsDown || !fitsAcross) faults.push(`cut off: ${text.data}`);
  }
  return faults;
}"""


@pytest.mark.parametrize("lang", ["en", "zh-Hans"])
def test_in_present_all_words_are_large_and_whole(arrive, server, lang):
    page, faults = arrive("practice", **SMALL_PROJECTOR).page, {}
    for screen in SCREENS:
        assert page.goto(server.url + with_query(screen, f"present=1&lang={lang}")).ok
        if found := page.evaluate(FAULTS):
            faults[screen] = found[:3]
    assert not faults, "\n".join(map(str, faults.items()))


def test_a_clicker_presents_predict(arrive):
    user = arrive("practice", **SMALL_PROJECTOR)
    user.press("PageDown")
    assert user.step == 0
    user.click("Present")
    user.press("PageDown", "r")
    assert (user.step, user.fields["turn"]) == (1, "1")
    expect(user.page.locator("header")).to_be_hidden()
    user.press("Escape")
    expect(user.page.locator("header")).to_be_visible()


def test_no_menu_stays_open_unseen(arrive):
    user = arrive("?step=3", **SMALL_PROJECTOR)
    user.menu("view")
    user.press("p")
    assert (user.fields["present"], user.page.locator(".menu[open]").count()) == ("1", 0)


def test_the_link_to_the_proof_stays_in_present(arrive):
    user = arrive("?step=3&tab=why", **SMALL_PROJECTOR)
    user.click("Present")
    user.page.click("#why a")
    user.page.wait_for_url("**/proof*")
    user.press("ArrowRight")
    assert (user.fields["present"], user.step) == ("1", 1)
    assert user.page.evaluate("document.fullscreenElement !== null")
    user.page.go_back()
    expect(user.page.locator("#why")).to_be_visible()
