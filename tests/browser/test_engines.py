"""The main jobs, in Firefox and in WebKit."""

import io
import json
from urllib.request import urlopen

import pytest
from PIL import Image
from selenium.webdriver import Keys

from tests.browser import engines
from tests.reference import recursive_grid
from tests.waiting import until

GRID = """[...document.querySelectorAll(".squares [data-tile]")].reduce((grid, { dataset }) => {
  (grid[dataset.row] ??= [])[dataset.col] = Number(dataset.tile);
  return grid;
}, [])"""


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def started(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as engine:
        yield engine


@pytest.fixture
def user(started, server):
    """A script error or a breach of the policy fails the test."""
    started.arrive = lambda address: started.open(server.url + address)
    yield started
    errors = started.value("sessionStorage.errors ?? ''")
    started.run("sessionStorage.clear()")
    assert errors == ""


def reach(user, *fields):
    """Wait until the page and the address bar both have these fields, such as "step=3"."""
    shown = "document.getElementById('page').dataset.address"
    user.until(
        f"window.tromino?.idle() && [{shown}, location.search].every((address) =>"
        f" {json.dumps(fields)}.every((field) => address.split(/[?&]/).includes(field)))"
    )


def square(row, col):
    return f'[data-row="{row}"][data-col="{col}"]'


def test_step_by_key_and_button_and_pick_a_square(user):
    user.arrive("")
    user.click("#ways-on .primary")
    reach(user, "step=1")
    user.click("#buttons .primary")
    user.press(*[Keys.RIGHT] * 5, Keys.LEFT)
    reach(user, "step=6")
    assert user.value(GRID) == recursive_grid(3, 1, 5, step=6)
    user.click(square(7, 1))
    reach(user, "row=7", "col=1")
    assert user.value(GRID) == recursive_grid(3, 7, 1, step=6)


def colours_at(user, *spots):
    screen = Image.open(io.BytesIO(user.screenshot())).convert("RGB")
    return [screen.getpixel((spot["x"], spot["y"])) for spot in spots]


def brightness_beside(user, card):
    """The brightness of each pixel on a short line that leaves a card by its right edge."""
    edge = user.spot(card, 0.3, 1)
    line = [edge | {"x": edge["x"] + pixels} for pixels in range(1, 11)]
    return [sum(colour) for colour in colours_at(user, *line)]


def test_the_current_card_has_a_dark_outline_and_a_waiting_card_a_light_one(user):
    user.arrive("?step=9&theme=light")

    def painted():
        current = brightness_beside(user, ".squares .focus")
        waiting = brightness_beside(user, ".squares > div > .at3.card")
        return min(current) < 400 < min(waiting) < min(waiting[0], waiting[-1]) - 20

    until(painted)


def test_play_runs_to_the_end_and_space_does_not_press_a_focused_button(user):
    user.arrive("?speed=20&step=10")
    user.click("#buttons .primary")
    user.press(Keys.SPACE)
    reach(user, "step=21")
    user.until("!document.querySelector('.playing')")
    assert user.value(GRID) == recursive_grid(3, 3, 4)


def test_back_and_forward_pass_through_each_board(user):
    user.arrive("?step=4")
    user.click(square(0, 0))
    reach(user, "row=0")
    user.run("history.back()")
    reach(user, "row=3")
    assert user.value(GRID) == recursive_grid(3, 3, 4, step=4)
    user.run("history.forward()")
    reach(user, "row=0")
    assert user.value(GRID) == recursive_grid(3, 0, 0, step=4)


def visit_check_and_come_back(user):
    """Whether the page came from the page cache, which refuses one with a request under way."""
    user.run("addEventListener('pageshow', (event) => (window.cached = event.persisted))")
    # In Firefox, WebDriver's own click, or a running script, would keep the page out of the cache.
    user.drag(user.spot('#navigation a[href^="/check"]', 0.5, 0.5))
    until(lambda: "/check" in user.address())
    user.until("document.querySelector('#page.check')")
    user.run("history.back()")
    user.until("document.querySelector('#page.watch')")
    return user.value("window.cached")


def test_a_page_from_the_page_cache_is_at_its_step_and_steps_on(user):
    user.arrive("?step=1")
    user.press(Keys.RIGHT, Keys.RIGHT)
    reach(user, "step=3")
    assert any(visit_check_and_come_back(user) for _attempt in range(5))
    reach(user, "step=3")
    user.press(Keys.RIGHT)
    reach(user, "step=4")
    assert user.value(GRID) == recursive_grid(3, 3, 4, step=4)
    user.run("history.forward()")
    user.until("document.querySelector('#page.check')")


def test_drag_and_wheel_move_a_large_board(user):
    user.arrive("?k=10&row=1&col=2&view=512,512,16")
    user.drag(*(user.spot(".surface", 0.5, right) for right in (0.78, 0.5, 0.28)))
    reach(user, "view=512,520,16", "row=1", "col=2")
    user.wheel(user.spot(".surface", 0.5, 0.5), -100)
    reach(user, "view=516,524,8")


def test_download_a_picture(user):
    user.arrive("?k=2&row=0&col=0&step=5")
    user.click("#download-menu > summary")
    address = user.value("document.getElementById('open-picture').href")
    with urlopen(address) as reply:
        content = reply.read()
    assert Image.open(io.BytesIO(content)).format == "PNG"
    if user.downloads:  # WebKitGTK would ask where to save, in a window that cannot be driven.
        user.click("#save-screen")
        until(lambda: [f.read_bytes() for f in user.downloads.glob("*.png")] == [content])
    reach(user, "step=5")


def test_check_a_printout(user):
    user.arrive("check")
    printout = Keys.ENTER.join(" ".join(map(str, row)) for row in recursive_grid(2, 1, 2))
    user.find("#text").send_keys(printout)
    user.click("#check-it")
    user.until("document.querySelector('#verdict .valid')")


def test_practise_by_hand(user):
    user.arrive("practice?mode=hand&k=2&row=0&col=0&turn=0")
    user.click(square(1, 1))
    user.until("tromino.idle() && document.querySelector('[data-tile=\"1\"]')")
    assert user.value(GRID)[1][1] == 1
    user.press("z")
    user.until("!document.querySelector('[data-tile=\"1\"]')")


def test_present_and_leave(user):
    user.arrive("?step=3")
    user.press("p")
    reach(user, "present=1")
    user.press(Keys.PAGE_DOWN)
    reach(user, "present=1", "step=4")
    assert user.value("document.documentElement.scrollHeight <= innerHeight")
    user.click("#leave")
    user.until("!document.querySelector('.present') && !document.fullscreenElement")
    reach(user, "step=4")
