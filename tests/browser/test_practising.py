"""In Practice and Pieces, a slip of the hand costs nothing."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.reference import tiles_of

MINUTES = itertools.count(60, 60)


def centre(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(user, target, touch):
    """The page answers the first tap before the second comes, as it does on a quick network."""
    user.page.clock.set_fixed_time(next(MINUTES))
    x, y = centre(target)
    for count in (1, 2):
        if touch:
            user.page.touchscreen.tap(x + count, y)
        else:
            user.page.mouse.move(x, y)
            user.page.mouse.down(click_count=count)
            user.page.mouse.up(click_count=count)
        user.settle()


def go_back(user):
    before = user.page.get_attribute("#page", "data-address")
    user.page.go_back()
    expect(user.page.locator("#page")).not_to_have_attribute("data-address", before)


def rows_typed(user):
    return [user.page.input_value(f"#typed-{name}") for name in ("start", "goal")]


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_counts_once(arrive, touch):
    options = PHONE if touch else {}
    user = arrive("practice?step=1", **options)
    double_tap(user, user.square(1, 1), touch)
    assert user.story.startswith("Where does tile 3 go? Tile 2 was right!")
    double_tap(user, user.square(5, 5), touch)
    user.click_square(0, 0)
    double_tap(user, user.page.get_by_text("Show me"), touch)
    assert (user.step, user.fields["right"], user.fields["asked"]) == (4, "1", "3")

    user = arrive("practice?mode=hand", **options)
    double_tap(user, user.square(0, 0), touch)
    assert len(tiles_of(user.grid)) == 1
    double_tap(user, user.square(0, 0), touch)
    assert user.fields["moves"] == "003-003"

    user = arrive("pieces?mode=play", **options)
    double_tap(user, user.page.locator("#place-6"), touch)
    assert user.story.startswith("Move 1: 6,7 → 13,14")


def test_any_part_of_a_hint_makes_the_hinted_move(arrive):
    user = arrive("practice?mode=hand&k=2&row=0&col=0&moves=000&note=hint")
    outline = user.page.locator(".marks path").first.bounding_box()
    assert outline["x"] > centre(user.square(0, 1))[0]
    for row, col in [(0, 2), (0, 3), (1, 3)]:
        user.press("r")
        user.click_square(row, col)
        assert frozenset([(0, 2), (0, 3), (1, 3)]) in tiles_of(user.grid)
        user.press("z", "h")

    user = arrive("pieces?mode=play&n=4")
    for place in ("#place-4", "#place-5"):
        user.press("z", "h")
        user.page.click(place)
        user.settle()
        assert user.story.startswith("Move 1: 4,5 → 9,10")


@pytest.mark.parametrize(
    ("address", "menu", "same", "other"),
    [
        ("practice?step=2&asked=2&right=1", "board", "8", "4"),
        ("practice?mode=hand&moves=003-063", "board", "8", "4"),
        ("pieces?step=3", "count", "6", "7"),
        ("pieces?mode=play&moves=6,11", "count", "6", "7"),
    ],
)
def test_the_same_choice_wipes_nothing_and_back_undoes_a_new_one(
    arrive, address, menu, same, other
):
    user = arrive(address)
    work = user.fields
    popup = user.page.locator(f"#{menu}-menu")

    def choose(button, typed=None):
        user.menu(menu)
        if typed:
            popup.locator("input").last.fill(typed)
        popup.get_by_role("button", name=button, exact=True).click()
        expect(popup).not_to_have_attribute("open", "")
        user.settle()

    for button in (same, "Set"):
        choose(button)
        assert user.fields == work
    for button, typed in ((other, None), ("Set", "5")):
        choose(button, typed)
        assert user.fields != work
        go_back(user)
        assert user.fields == work


@pytest.mark.parametrize("address", ["practice?step=2&asked=2", "pieces?mode=play&moves=6,11"])
def test_back_undoes_start_again(arrive, address):
    user = arrive(address)
    work = user.fields
    user.click("Start again")
    go_back(user)
    assert user.fields == work


def test_the_pieces_keep_n_from_mode_to_mode(arrive):
    user = arrive("pieces")
    user.menu("count")
    user.click("7")
    for mode in ("Play it yourself", "Explore", "Watch"):
        user.page.locator("#modes").get_by_role("link", name=mode).click()
        expect(user.page.locator("#modes [aria-current]")).to_have_text(mode)
        expect(user.page.locator("#count-menu summary")).to_have_text("n = 7")


@pytest.mark.parametrize("scripted", [True, False])
def test_a_rule_button_takes_the_rows_in_the_fields(arrive, scripted):
    user = arrive("pieces?mode=explore", java_script_enabled=scripted)

    def press(button, start, goal):
        user.page.get_by_label("From").fill(start)
        user.page.get_by_label("To", exact=True).fill(goal)
        user.click(button)

    press("Move one piece", "oo*--", "--*oo")
    expect(user.page.locator("#rule")).to_contain_text("hops into it over one piece")
    assert rows_typed(user) == ["oo*-", "-*oo"]
    press("Move one piece", "OOB__", "__BOO")
    expect(user.page.get_by_label("From")).to_have_value("oo*-")
    user.click("Move a pair")
    expect(user.page.locator("#rule")).to_contain_text("two neighbouring pieces")
    assert rows_typed(user) == ["oo*--", "--*oo"]
    press("Search", "oo*--", "--**o")
    expect(user.page.locator("#refused")).to_contain_text("“From” and “To” must hold the same")
    if scripted:
        assert rows_typed(user) == ["oo*--", "--**o"]
