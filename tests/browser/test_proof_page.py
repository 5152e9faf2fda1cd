import pytest

# Where the things that must stay are, what spills over, and the smallest words.
MEASURE = """() => {
  const all = (selectors) => [...document.querySelectorAll(selectors)];
  const box = (e) => e.getBoundingClientRect();
  const place = (e) => [box(e).x, box(e).y, box(e).width].map(Math.round);
  const spills = (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
  const words = all("#story *, #panel :is(h2, p, b, button)").filter((e) => e.offsetWidth);
  return [
    all("#figure, #cards, #outline, #buttons").map(place),
    all("html, #story, #panel, #outline, #ways").filter(spills).map((e) => e.id),
    Math.min(...words.map((e) => parseFloat(getComputedStyle(e).fontSize))),
  ];
}"""
RUNS = ["k=4&open=23", "k=2&mode=weak", "k=4&mode=big-ls"]


@pytest.mark.parametrize(
    ("width", "height", "lang"), [(1024, 768, "en"), (1024, 768, "zh-Hant"), (1280, 720, "en")]
)
def test_in_present_nothing_jumps_spills_or_is_small(arrive, server, width, height, lang):
    user, faults = arrive(viewport={"width": width, "height": height}, reduced_motion="reduce"), []
    for run in RUNS:
        user.page.goto(f"{server.url}proof?{run}&lang={lang}&present=1")
        first, _, _ = user.page.evaluate(MEASURE)
        for step in range(int(user.page.get_attribute("#slider", "max")) + 1):
            boxes, spilled, smallest = user.page.evaluate(MEASURE)
            if boxes != first or spilled or smallest < 18:
                faults.append((run, step, boxes != first, spilled, smallest))
            user.page.evaluate("tromino.act('go=next')")
            user.settle()
    assert faults == []


def test_the_clicker_alone_opens_a_sub_board_and_comes_out(arrive):
    user = arrive("proof")
    user.press(*["PageDown"] * 4, ".", "b", "b")
    assert user.story.startswith("This is the bottom-left 4 × 4 sub-board, on its own.")
    user.press(*["PageDown"] * 6)
    assert user.story.startswith("We are back on the 8 × 8 board.")
    user.press("PageUp")
    user.press("c")
    assert user.fields == {"k": "3", "row": "1", "col": "5", "step": "4"}


@pytest.mark.parametrize("scripted", [True, False])
def test_the_mouse_moves_the_special_square_and_opens_and_closes_a_sub_board(arrive, scripted):
    user = arrive("proof?step=3", java_script_enabled=scripted)
    user.click_square(6, 1)
    user.click("Next →")
    user.click("Open the bottom-left sub-board")
    assert user.page.locator(".c7.star").count() == 1
    user.click("Back to the 8 × 8 board")
    assert user.fields == {"k": "3", "row": "6", "col": "1", "step": "4"}
