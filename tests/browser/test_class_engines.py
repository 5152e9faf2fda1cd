"""A class in Firefox and in WebKit: one tab is first the teacher's, and then a student's."""

import pytest
from selenium.webdriver import Keys

from scripts.harness import serving
from tests.browser import engines


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_ask_answer_and_reveal(engine, tmp_path):
    with serving("--data", str(tmp_path / "data")) as server, engine(tmp_path) as user:

        def sees(selector):
            user.until(f"document.querySelector('html:not(.class-sending) #classroom {selector}')")

        def start():
            user.open(server.url + "?k=3&row=1&col=5&step=5")
            user.click("#share-menu summary")
            user.click("#start-class")

        start()
        sees(".teacher")
        user.press(Keys.PAGE_DOWN, Keys.PAGE_DOWN, "b")
        sees("[data-phase=asking]")
        code = user.value("document.getElementById('class').dataset.code")
        user.open(f"{server.url}class/{code}")
        sees(".phone")
        user.click('[name=missing][value="0"]')
        user.click('#class [data-row="2"][data-col="6"]')
        sees(".sent")
        assert user.value("sessionStorage.errors ?? ''") == ""
        user.run("sessionStorage.clear()")
        start()
        sees("#class-anew")
        user.click("#class-resume")
        sees("[data-phase=asking]")
        user.press(Keys.PAGE_DOWN)
        sees("#class-right")
        assert user.value("document.getElementById('class-right').textContent") == "100% correct"
        assert user.value("sessionStorage.errors ?? ''") == ""
