"""What a teacher and a student do in a class."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE

BOARD = "?k=3&row=1&col=5"
expect.set_options(timeout=15_000)


def start_class(teacher):
    """Start a class, and return its address from the site's root."""
    teacher.menu("share")
    teacher.click("Start a class")
    return "class/" + teacher.page.get_attribute("#class", "data-code")


def join(arrive, root, path, **options):
    phone = arrive(path, root, **PHONE, **options)
    phone.page.wait_for_selector("#controls", state="attached")
    return phone


def in_phase(user, phase):
    expect(user.page.locator("#class")).to_have_attribute("data-phase", phase)


def on_step(user, step):
    expect(user.page.locator("#step")).to_have_value(str(step))


def says(user, selector, words):
    expect(user.page.locator(selector)).to_have_text(words)


def answer(phone, row, col, missing):
    in_phase(phone, "asking")
    phone.page.check(f'[name=missing][value="{missing}"]')
    phone.page.tap(f'#class [data-row="{row}"][data-col="{col}"]')
    expect(phone.page.locator("#class-status.sent")).to_be_visible()


def caught_up(user):
    """Wait until every press has had its effect."""
    user.page.wait_for_selector("html:not(.class-sending)", state="attached")
    user.settle()
