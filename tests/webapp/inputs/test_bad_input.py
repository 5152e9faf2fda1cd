from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import Seen

MARKUP = "\"><mark x='</textarea>{{7*7}}{0}"
ODD = ["", " ", "-1", "1e3", "1.5", "0x1", "٣", "３", "2²", "9" * 5000, "\x00", "nan", ",", MARKUP]
GOOD = {
    "k": "0 1 2 4 5 6 13 20 21",
    "row": "0 1 7 8",
    "col": "0 1 7 8",
    "rows": "1 2 3 5 64 65",
    "cols": "1 5 8 64",
    "star": "none",
    "step": "0 1 5 21 22",
    "order": "rows columns levels",
    "view": "0,0,4 0,0,32 2,2,8 1,1,8 0,0,3 0,0,64 0,0",
    "follow": "0 1",
    "cell": "0 1 2 16 1025",
    "screen": "0 1",
    "board": "finished step",
    "axes": "0 1",
    "frames": "0 1",
    "colours": "three rotation",
    "tab": "calls code cost why rows loop none next",
    "lang": "en zh-Hant",
    "base": "0 1 2",
    "present": "0 1",
    "mode": "predict hand watch play explore weak big-ls",
    "n": "0 1 3 4 8 9 100 101",
    "moves": "003 003-003 4 4,8 4,4",
    "undone": "1 2",
    "guess": "0,0,0 3,3,1 7,7,7 test0",
    "slip": "base-2 midpoint br-square-col-more",
    "find": "1 next answer",
    "code": "c java",
    "asked": "1 9",
    "right": "1 9",
    "note": "hint ways off right no_jump",
    "turn": "3 4 next",
    "start": "o- o*-- --o*o - oo**- ○●__",
    "goal": "-o --o* o--o*",
    "rule": "pair single",
    "solution": "1 2 99",
    "seed": "0 999999 next",
    "judge": "p1228 p1259",
    "page": "?k=3",
    "go": "next back end start finish turn undo redo clear show over out wrong",
    "at": "0,0 1,1 8,8",
    "point": "0,0 4095,4095",
    "zoom": "in out special 3",
    "pan": "up right",
    "look": "0,0,1 1,1,3 8,8,8",
    "map": "0,0 4095,4095",
    "span": "1 4 32",
    "lift": "1 4 9 14",
    "other": "1 -1",
    "open": "1 23 5 4444",
    "into": "1 4 5",
    "out": "0 1 9",
    "part": "try proof pieces key example",
    "pick": "0 3 9",
    "taps": "00 0,0 0-1-2",
    "source": "AAAA eJw",
    "from": "3,1,5 9",
    "intro": "0 1",
    "inline": "0 1",
}
ROUTES = [
    "/",
    "/proof",
    "/trace",
    "/practice",
    "/check",
    "/pieces",
    "/worksheet",
    "/slides",
    "/qr.svg",
    "/pieces.png",
    "/pieces.txt",
    "/rectangle",
    "/lesson",
    "/lab",
    "/lab/starter",
    *(f"/{name}.{ending}" for name in ("tree", "proof") for ending in ("png", "svg")),
]
SLOW_ROUTES = ["/lesson.html", "/lesson.pptx"]
ENDINGS = ("png", "svg", "gif", "txt", "csv", "json")
ROUTES += [f"/{name}.{ending}" for name in ("board", "rectangle") for ending in ENDINGS]


def values(good):
    return st.sampled_from(good.split() * (30 // len(good.split())) + ODD)


field = st.sampled_from(list(GOOD)).flatmap(
    lambda name: st.tuples(st.just(name), values(GOOD[name]))
)
action = field.map(lambda pair: ("do", urlencode([pair])))
typed = field.map(lambda pair: (f"do.{pair[0]}", pair[1]))
tokens = st.sampled_from(
    ["1", "2", "0", "-1", "X", "[", "]", "(", ")", ":", "\n", "\n", "oo**--", *ODD]
)
printouts = (
    st.lists(tokens, max_size=40).map(" ".join) | st.text(max_size=60) | st.binary(max_size=60)
)


def examples(quick, slow):
    """A few in the quick run, and many in the full one."""
    return pytest.mark.parametrize("count", [quick, pytest.param(slow, marks=pytest.mark.slow)])


def assert_sound(reply):
    assert reply.status_code in (200, 400)
    assert "Content-Security-Policy" in reply.headers
    if reply.mimetype == "text/html":
        page = Seen(reply)
        assert page.html.css("mark, [x]:not(svg *)") == []
        assert reply.status_code == 200 or page.texts(
            ".problem p, #notices p:not([hidden]), #problem"
        )


def test_every_route_is_driven_here(client):
    adapter = client.application.url_map.bind("")
    driven = {adapter.match(route)[0] for route in ROUTES + SLOW_ROUTES}
    # A class's routes need a class, and have tests of their own.
    driven |= {name for name in client.application.view_functions if name.startswith("classroom.")}
    assert driven | {"static", "assets.styles", "assets.scripts"} == set(
        client.application.view_functions
    )


@pytest.mark.parametrize("route", SLOW_ROUTES)
@pytest.mark.parametrize("name", ["row", "col", "order", "code", "lang"])
def test_the_lessons_files_refuse_a_bad_value(client, route, name):
    reply = client.get(route, query_string={name: MARKUP})
    assert reply.status_code == 400
    assert_sound(reply)


@pytest.mark.parametrize("route", ROUTES)
@examples(5, 60)
def test_no_address_gives_a_server_error(client, route, count):
    @settings(max_examples=count)
    @given(query=st.lists(field, max_size=4))
    def check(query):
        assert_sound(client.get(f"{route}?{urlencode(query)}"))

    check()


@pytest.mark.parametrize(
    "page",
    ["/?k=0", "/?k=7", "/practice?k=2", "/practice?mode=hand", "/worksheet?k=2", "/check?"]
    + ["/rectangle?rows=5&cols=8", "/rectangle?rows=2&cols=8&row=0&col=2"]
    + ["/proof?step=4", "/proof?k=1", "/proof?step=8&open=2"]
    + ["/trace?k=2", "/trace?find=1", "/slides?k=2", "/proof?mode=weak"]
    + [f"/pieces?mode={mode}" for mode in ("watch", "play", "explore")],
)
@examples(5, 60)
def test_no_actions_give_a_server_error_or_an_address_that_fails(client, page, count):
    @settings(max_examples=count)
    @given(actions=st.lists(action | action | typed, min_size=1, max_size=12))
    def check(actions):
        reply = client.get(f"{page}&{urlencode(actions)}", follow_redirects=True)
        assert_sound(reply)
        assert client.get(Seen(reply).address).status_code == 200

    check()


@examples(10, 200)
def test_no_printout_breaks_the_checker(client, tromino, count):
    @settings(max_examples=count)
    @given(text=printouts, judge=st.sampled_from(["", "", "p1228", "p1259", "ybt1327"]))
    def check(text, judge):
        outcome = tromino("check", "-", *["--judge", judge] * bool(judge), stdin=text)
        assert outcome.status in (0, 1, 2)
        assert outcome.out or outcome.err.count("\n") == 1
        if isinstance(text, str):
            assert_sound(client.post("/check", data={"text": text, "judge": judge}))

    check()


@examples(20, 300)
def test_no_command_gives_a_traceback(tromino, count):
    @settings(max_examples=count)
    @given(data=st.data())
    def check(data):
        def draw(good):
            return data.draw(values(good))

        options = data.draw(
            st.lists(st.sampled_from(["order", "step", "cell", "view"]), max_size=2)
        )
        rows = data.draw(st.lists(st.sampled_from(["start", "goal", "rule"]), max_size=3))
        numbers = [draw("0 1 2 3 14 21"), draw("0 1 8"), draw("0 1 8")]
        for arguments, stdin in (
            (["solve", *numbers, "--format", draw("text png svg gif csv json")], ""),
            (["solve", *numbers, *(f"--{name}={draw(GOOD[name])}" for name in options)], ""),
            (["pieces", draw(GOOD["n"]), *(f"--{name}={draw(GOOD[name])}" for name in rows)], ""),
            (["judge", draw("p1228 p1911 boj14601 p1259 ybt1327")], " ".join(numbers)),
        ):
            status, _, err = tromino(*arguments, stdin=stdin)
            assert (status, err.count("\n")) in ((0, 0), (1, 1), (2, 1))

    check()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("k=21", "k must be a whole number from 0 to 20, not “21”."),
        ("k=2²", "k must be a whole number from 0 to 20, not “2²”."),
        ("k=2&row=4&col=0", "row must be a whole number from 0 to 3, not “4”."),
        ("row=1", "col is missing: give a number from 0 to 7."),
        ("k=2&k=3", "k is given twice, with different values."),
        ("order=<b>", "order must be one of rows, columns, levels, not “<b>”."),
        ("lang=fr", "lang must be one of en, zh-Hans, zh-Hant, not “fr”."),
    ],
)
def test_a_refusal_names_the_parameter_its_range_and_a_way_on(visit, query, message):
    page = visit(f"/?{query}")
    assert (page.status, page.text("main p")) == (400, message)
    assert visit(page.attributes("main a", "href")[0]).status == 200
