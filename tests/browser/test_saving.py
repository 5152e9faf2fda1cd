"""Downloads work in WeChat's browser, which cannot save a file that a script has made."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.mark.parametrize(
    ("address", "path"), [("?step=9", "board.png?"), ("pieces?step=3", "pieces.png?")]
)
def test_a_picture_has_a_real_address_and_opens_to_be_pressed(arrive, server, address, path):
    user = arrive(address, **PHONE)
    user.menu("download")
    with user.page.expect_download() as download:
        user.page.click("#download-menu .primary")
    assert download.value.url.startswith(server.url + path)
    user.menu("download")
    with user.page.expect_popup() as opened:
        user.page.get_by_role("link", name="Open the picture").click()
    expect(opened.value.locator("img")).to_be_visible()


def test_a_download_that_fails_leaves_the_page_as_it_was(arrive):
    user = arrive("?step=9")
    user.page.context.route("**/board.png*", lambda route: route.abort())
    user.menu("download")
    with user.page.expect_popup():
        user.page.click("#download-menu .primary")
    user.press("ArrowRight")
    assert user.step == 10
