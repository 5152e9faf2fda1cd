"""Every page keeps still as it steps, fits a phone, and passes axe."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import PHONE
from tests.pages import LESSONS, PAGES, with_query

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# What must stay where it is, and what must have room for its contents.
MEASURE = """() => {
  const all = (selectors) => [...document.querySelectorAll(selectors)];
  const boxes = all("#board, #row, #tab-list, #buttons button, #slider");
  const holders = all("html, #story, #panel, .call-stack");
  const spills = (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
  return [
    boxes.map((e) => e.getBoundingClientRect()).map((r) => [r.x, r.y, r.width].map(Math.round)),
    holders.filter(spills).map((e) => e.id || e.className || e.tagName),
  ];
}"""
TABS = ["none", "code", "cost", "why"]
RUNS = [
    (f"?{board}&tab={tab}{present}", steps)
    for board, steps in (
        ("k=3&order=levels", [0, 1, 7, 21]),
        ("k=3", [0, 1, 3, 7, 21]),
        ("k=5", [0, 1, 5, 87, 340, 341]),
        ("k=20&follow=1", [0, 20, 274877906945, 366503875924, 366503875925]),
    )
    for tab in TABS
    for present in ("", "&present=1")
] + [
    (f"pieces?n={n}&tab={tab}", [0, 1, 2, 2 * n - 3]) for n in (6, 100) for tab in ("rows", "cost")
]


@pytest.mark.parametrize(
    ("size", "lang"), [((1024, 768), "en"), ((1024, 768), "zh-Hans"), ((1280, 720), "en")], ids=str
)
def test_nothing_scrolls_or_jumps_between_steps(arrive, server, size, lang):
    user, faults = arrive(viewport={"width": size[0], "height": size[1]}), []
    for address, steps in RUNS:
        user.page.goto(f"{server.url}{address}&lang={lang}")
        first, _ = user.page.evaluate(MEASURE)
        for step in steps:
            user.page.evaluate("step => tromino.act(`step=${step}`)", step)
            user.settle()
            boxes, spilled = user.page.evaluate(MEASURE)
            if spilled or boxes != first:
                faults.append((address, step, spilled or "moved"))
                break
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
def test_no_page_is_wider_than_a_phone(arrive, server, lang):
    user, widths = arrive(**PHONE), {}
    for address in PAGES:
        user.page.goto(server.url + with_query(address, f"lang={lang}"))
        widths[address] = user.page.evaluate("document.documentElement.scrollWidth")
    assert {address: width for address, width in widths.items() if width > 375} == {}


def violations(page):
    # Anywhere else, the player of a phone may half cover a button, which axe then calls too small.
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    found = Axe().run(page, options={"runOnly": WCAG}).response["violations"]
    nodes = [(rule["id"], node["html"][:80]) for rule in found for node in rule["nodes"]]
    return [(rule, html) for rule, html in nodes if not (rule == "target-size" and "at=" in html)]


@pytest.mark.parametrize(("theme", "device"), [("light", {}), ("dark", {}), ("light", PHONE)])
def test_axe_finds_no_violation(arrive, server, submit, theme, device):
    user, found = arrive(color_scheme=theme, **device), {}
    for address in PAGES:
        user.page.goto(server.url + address)
        found[address] = violations(user.page)
    user.page.goto(server.url + "check")
    user.page.fill("textarea", "1 1\n1 -1\nand\n1 1\n0 -1")
    user.click("Check it")
    user.page.wait_for_selector("#verdict article")
    found["verdict"] = violations(user.page)
    assert {address: faults for address, faults in found.items() if faults} == {}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_in_a_menu(arrive, theme):
    user = arrive(LESSONS[1], color_scheme=theme)
    menus = user.page.locator(".menu > summary").all()
    assert len(menus) == 6
    for menu in menus:
        menu.click()
        # An open menu covers what is under it, which axe takes for a target that is too small.
        assert [fault for fault in violations(user.page) if fault[0] != "target-size"] == []
