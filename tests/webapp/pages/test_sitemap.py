import pytest

BOARD = "k=4&row=9&col=2"


def links(page, name):
    """Each address in the top bar or the row of modes, by its label."""
    found = page.html.css(f"[aria-label={name}] a[href]")
    return {link.text().strip(): link.attributes["href"] for link in found}


def href(page, selector):
    return page.attributes(selector, "href")[0]


@pytest.mark.parametrize(
    ("address", "place", "modes"),
    [
        ("/", "Board", []),
        ("/trace", "Board", []),
        ("/rectangle", "Board", []),
        ("/lesson", "Lesson", []),
        ("/proof", "Lesson", []),
        ("/practice?mode=hand", "Practice", ["Predict", "Find the bug"]),
        ("/trace?find=3", "Practice", ["Predict", "Tile by hand"]),
        ("/check", "Homework", []),
        ("/pieces?mode=explore", "Pieces", ["Watch", "Play it yourself"]),
    ],
)
def test_each_page_is_in_one_of_five_places_and_links_to_its_other_modes(
    visit, address, place, modes
):
    page = visit(address)
    assert page.texts("#navigation nav a") == ["Board", "Lesson", "Practice", "Homework", "Pieces"]
    assert page.texts("#navigation [aria-current]") == [place]
    assert list(links(page, "Mode")) == modes


@pytest.mark.parametrize(
    ("address", "label", "expected"),
    [
        (f"/?{BOARD}&step=7&order=levels", "Practice", f"/practice?{BOARD}&order=levels"),
        ("/?k=9&row=9&col=2&theme=dark", "Practice", "/practice?theme=dark"),
        (f"/trace?{BOARD}&order=columns", "Board", f"/?{BOARD}&order=columns"),
        (
            "/practice?k=2&row=3&col=1",
            "Tile by hand",
            "/practice?mode=hand&k=2&row=3&col=1&order=rows",
        ),
        ("/practice?k=4", "Find the bug", "/trace?k=2&find=1"),
        ("/pieces?n=7&step=2", "Play it yourself", "/pieces?mode=play&n=7"),
    ],
)
def test_a_link_takes_as_much_of_the_problem_as_it_can(visit, address, label, expected):
    page = visit(address)
    assert (links(page, "Pages") | links(page, "Mode"))[label] == expected


@pytest.mark.parametrize(("order", "kept"), [("columns", "columns"), ("levels", "rows")])
def test_the_code_tab_leads_to_the_same_program_line_by_line(visit, order, kept):
    page = visit(href(visit(f"/?{BOARD}&order={order}&tab=code&code=c"), "#to-trace"))
    assert page.address == f"/trace?{BOARD}&step=0&order={kept}&code=c"


@pytest.mark.parametrize(
    ("board", "proved"), [(BOARD, BOARD), ("k=9&row=9&col=2", "k=3&row=1&col=5")]
)
def test_the_link_from_why_to_the_proof_keeps_present(visit, board, proved):
    page = visit(href(visit(f"/?{board}&tab=why&present=1"), "#why a"))
    assert page.address == f"/proof?{proved}&step=0&present=1"


@pytest.mark.parametrize(
    "board", [f"{BOARD}&step=0&order=levels", "k=9&row=400&col=2&step=0&order=rows"]
)
def test_any_size_and_back_keeps_the_board(visit, board):
    page = visit(href(visit(f"/?{board}"), "#board-menu .popup > :last-child"), "rows=5&cols=8")
    assert page.address.startswith("/rectangle?rows=5&cols=8")
    assert visit(links(page, "Pages")["Board"]).address == f"/?{board}"


def test_a_damaged_way_back_leads_to_the_usual_board(visit):
    assert links(visit("/rectangle?from=x%22,,<"), "Pages")["Board"] == "/"
