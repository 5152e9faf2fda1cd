import pytest

from solver import ORDERS
from tests.reference import recursive_grid, recursive_run
from tests.scenes import Board
from webapp.lesson import examples


def test_the_first_screen_states_the_problem_on_the_textbook_board(visit):
    page = visit("/")
    assert page.address == "/?k=3&row=1&col=5&step=0&order=rows&intro=1"
    assert page.texts(".axis.rows text") == list("01234567")
    assert len(page.html.css("#turns svg")) == 4
    assert page.texts("#ways-on > *") == ["Lay the first tile →", "Take the lesson"]
    assert page.attributes("#ways-on a", "href") == ["/lesson"]


@pytest.mark.parametrize("query", ["step=3", "k=3", "tab=code", "present=1", "embed=1"])
def test_a_link_past_the_first_screen_keeps_the_special_square_next_to_the_centre(visit, query):
    assert "row=3&col=4" in visit(f"/?{query}").address


@pytest.mark.parametrize(("lang", "name"), [("zh-Hans", "棋盘覆盖"), ("zh-Hant", "棋盤覆蓋")])
def test_in_chinese_the_first_screen_names_the_problem_and_the_method(visit, lang, name):
    story = visit(f"/?lang={lang}").text("#story")
    assert (name in story, "分治" in story) == (True, True)


@pytest.mark.parametrize(
    ("query", "actions", "shown"),
    [
        ("theme=dark", ["at=1,5", "lang=en"], True),
        ("", ["go=next", "go=back"], False),
        ("", ["tab=next"], False),
        ("", ["present=1"], False),
        ("", ["k=4"], False),
        ("k=3&row=1&col=5", [], False),
        ("embed=1", [], False),
        ("intro=1&step=4", [], False),
    ],
)
def test_the_first_screen_stays_until_the_user_moves_on(visit, query, actions, shown):
    assert bool(visit(f"/?{query}", *actions).html.css("#ways-on")) == shown


@pytest.mark.parametrize(
    ("tab", "label"),
    [
        ("none", "Call stack"),
        ("calls", "Call stack"),
        ("code", "Code"),
        ("cost", "Complexity"),
        ("why", "Why it works"),
    ],
)
def test_every_documented_tab_opens(visit, tab, label):
    assert visit(f"/?step=3&tab={tab}").texts("#tab-list [aria-pressed=true]") == [label]


def test_the_view_menu_turns_the_cards_off(visit):
    page = visit("/?step=9")
    assert page.html.css("#board .apart")
    assert "frames=0" in page.attributes("#view-menu button", "value")
    plain = visit(page.address, "frames=0")
    assert (plain.html.css("#board .apart, #board .focus"), plain.grid) == ([], page.grid)


@pytest.mark.parametrize("k", range(21))
def test_every_size_opens_and_finishes(visit, k):
    page = visit(f"/?k={k}", "go=next", "go=end", "go=next")
    assert (page.status, page.fields["step"]) == (200, str(4**k // 3))


@pytest.mark.parametrize("order", ORDERS)
def test_each_step_shows_the_recursions_board(visit, order):
    for step in range(22):
        shown = visit(f"/?k=3&row=6&col=1&order={order}&step={step}").grid
        assert shown == recursive_grid(3, 6, 1, order, step)


@pytest.mark.parametrize(
    ("query", "actions", "expected"),
    [
        ("step=7", ["at=0,5"], {"row": "0", "col": "5", "step": "7"}),
        ("step=7", ["k=1"], {"k": "1", "row": "1", "col": "1", "step": "0"}),
        ("step=7", ["k=4"], {"row": "3", "col": "4", "step": "0"}),
        ("step=7", ["k=3"], {"step": "7"}),
        ("lang=zh", ["lang=auto", "lang=en"], {"lang": "en"}),
        ("tab=code", ["present=1", "present=0"], {"tab": "code"}),
        ("", ["k=10"], {"follow": "1"}),
        ("step=0", ["go=back"], {"step": "0"}),
        ("step=7", ["go=finish"], {"step": "11"}),
        ("step=2&order=levels", ["go=finish"], {"step": "5"}),
        ("base=1", ["row=8&col=1"], {"row": "7", "col": "0"}),
        ("tab=cost&theme=dark", ["go=next"], {"tab": "cost", "theme": "dark"}),
        ("", ["step=１２"], {"step": "12"}),
        ("k=8", ["step=1,234"], {"step": "1234"}),
        ("k=8", ["zoom=3", "zoom=0"], {"view": "128,128,64"}),
        ("k=8&view=128,128,64", ["pan=up", "pan=right"], {"view": "96,160,64"}),
        ("k=8&view=128,128,64", ["zoom=out"], {"view": "128,128,128"}),
        ("k=8&view=128,128,64", ["point=4095,64"], {"row": "191", "col": "129"}),
        ("k=8", ["point=4095,64"], {"row": "127", "view": "128,0,128"}),
        ("k=20&view=0,0,32", ["row=999999&col=5"], {"view": "999968,0,32"}),
        ("k=20&row=99&col=5", ["zoom=special"], {"view": "96,0,16"}),
        ("k=20&step=18&follow=1", ["follow=switch"], {"view": "0,0,16"}),
    ],
)
def test_an_action_leads_to_the_expected_address(visit, query, actions, expected):
    assert visit(f"/?{query}", *actions).fields.items() >= expected.items()


def test_zooming_out_always_keeps_what_was_in_view(visit):
    for top in range(0, 225, 8):
        outer, _, size = map(
            int, visit(f"/?k=8&view={top},0,32", "zoom=out").fields["view"].split(",")
        )
        assert (size, outer <= top <= outer + 32) == (64, True)


def test_a_bad_action_is_named_and_the_others_still_count(visit):
    page = visit("/?step=3", "go=next", "step=99", "go=next")
    assert (page.status, page.fields["step"]) == (400, "5")
    assert page.text("#notices p") == "step must be a whole number from 0 to 21, not “99”."


def test_the_narration_speaks_of_what_is_on_screen(visit):
    assert visit("/?step=1").texts("#story :is(h1, p)") == [
        "Tile 1 divides the 8 × 8 board.",
        "Now each of its four 4 × 4 sub-boards has one special square. "
        "They are smaller problems of the same kind.",
    ]
    assert visit("/?step=12").texts("#story :is(h1, p)") == [
        "The top-right 4 × 4 sub-board is covered.",
        "Its call returns, and its four parts join up again. "
        "Tile 12 divides the bottom-left 4 × 4 sub-board.",
    ]
    assert "21 tiles and 85 calls" in visit("/?step=21").text("#story")


@pytest.mark.parametrize("order", ["rows", "columns"])
def test_the_stack_holds_the_recursions_arguments(visit, order):
    for step, stack in enumerate(recursive_run(3, 3, 4, order)[1][:-1], 1):
        shown = visit(f"/?tab=calls&order={order}&step={step}").texts(".call-stack code")
        assert shown == [f"chessBoard{arguments}" for arguments in stack]
    assert visit(f"/?tab=calls&order={order}&step=21").texts(".call-stack small") == [
        "has returned"
    ]


def test_levels_show_the_queue(visit):
    calls = [f"chessBoard{stack[-1]}" for stack in recursive_run(3, 3, 4, "levels")[1]]
    assert visit("/?tab=calls&order=levels&step=2").texts(".call-stack :is(code, .folded)") == [
        *calls[1:5],
        "4 more calls",
    ]


def test_the_tree_tells_done_from_waiting(visit):
    labels = visit("/?k=3&step=8&tab=cost").attributes("#tree a", "aria-label")
    assert len(labels) == 21
    assert {
        "1: waits for its sub-boards",
        "2: has returned",
        "8: current call",
        "9: not yet called",
    } < set(labels)


def test_a_deep_run_folds_but_keeps_every_call(visit):
    page = visit("/?k=20&step=20&tab=calls")
    assert len(page.texts(".call-stack code")) == 20
    page = visit("/?k=20&step=20&tab=cost")
    assert page.texts("#tree .current") == ["20"]
    assert len(page.texts("#tree a")) == 13


def test_the_code_marks_the_tile_and_each_waiting_call(visit):
    page = visit("/?step=9&tab=code&order=columns")
    assert page.texts(".marked") == [
        "3 if size == 1: returnfour 1 × 1 calls return at once",
        "4 t = tile = tile + 1lays tile 9",
        "9 board[tr + s - 1][tc + s - 1] = t",
        "14 board[tr + s][tc + s - 1] = t",
        "15 chess_board(tr + s, tc, tr + s, tc + s - 1, s)waiting: size 8, 4",
        "24 board[tr + s][tc + s] = t",
    ]
    assert page.text("#source") == visit("/trace?order=columns").text("#source")


def test_the_cost_uses_this_boards_numbers(visit):
    page = visit("/?step=12&tab=cost")
    assert page.texts(".figures b") == ["12", "44"]
    unrolled = "T(3) =4T(2)+1 =16T(1)+5 =64T(0)+21 =85"
    assert " ".join(page.texts("#unrolled math")) == unrolled


def test_the_code_tab_gives_the_input_for_this_board_and_marks_the_two_ends(visit):
    assert "3 2 6" in visit("/?k=3&row=1&col=5&base=1&tab=code").text("#lesson")
    for query, notes in (
        ("k=0", ["returns at once"]),
        ("k=2", []),
        ("k=2&step=1", ["lays tile 1"]),
        ("k=2&step=5", ["laid the last tile"]),
        ("k=2&step=3&order=levels", ["four 1 × 1 calls return at once", "lays tile 3"]),
        ("k=9&row=0&col=0&step=8", ["lays tile 8", "calls waiting here: 7"]),
    ):
        page = visit(f"/?{query}&tab=code")
        assert page.texts(".marked small") == notes
        assert len(page.texts("#listing .current")) == len(notes[:1])


def test_the_pictures_of_the_induction_go_from_no_tile_to_one_to_all(visit):
    scenes = examples.induction("level")
    assert len(visit("/?tab=why").html.css("#why svg")) == len(scenes)
    assert [int((scene.numbers > 0).sum()) // 3 for scene in scenes] == [1, 0, 1, 5]
    assert [len(scene.divided) for scene in scenes] == [0, 1, 1, 0]
    assert scenes[2].stars == {(1, 1), (2, 1), (2, 2)}


@pytest.mark.parametrize(("view", "entry"), [("0,0,8", (1, 5)), ("4,2,4", (4, 2))])
def test_the_tab_key_enters_the_board_at_the_star_if_that_is_in_view(visit, view, entry):
    buttons = Board(visit(f"/?k=3&row=1&col=5&view={view}")).squares
    stops = {at: button.attributes["tabindex"] for at, button in buttons.items()}
    assert stops == dict.fromkeys(buttons, "-1") | {entry: "0"}


@pytest.mark.parametrize("address", ["/?k=0", "/rectangle?rows=1&cols=1&row=0&col=0"])
def test_a_board_of_one_square_is_said_to_be_done(visit, address):
    assert visit(address).text("#story h1") == "A 1 × 1 board needs no tile."


@pytest.mark.parametrize(("order", "what"), [("rows", "sub-board"), ("levels", "level")])
def test_the_finish_button_names_what_it_finishes(visit, order, what):
    assert f"Finish {what}" in visit(f"/?order={order}").text("[value='go=finish']")
