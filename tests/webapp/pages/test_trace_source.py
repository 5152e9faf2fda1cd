"""Stepping a student's own program."""

import base64
import zlib
from urllib.parse import urlencode

import pytest

from solver.programs.verdict import judge
from webapp.inputs.source import MAX_PACKED, packed, unpacked
from webapp.pages.sitemap import state_at
from webapp.pages.trace.own import trace_fields

pytestmark = pytest.mark.slow

RIGHT = """// 张三 20240001
#include <stdio.h>
int a[17][17], count = 0;

void cover(int x, int y, int p, int q, int n) {
    if (n == 1) return;
    int mine = ++count;  // <b>Zhang San</b>
    n /= 2;
    if (p < x + n && q < y + n) cover(x, y, p, q, n);
    else { a[x + n - 1][y + n - 1] = mine; cover(x, y, x + n - 1, y + n - 1, n); }
    if (p < x + n && q >= y + n) cover(x, y + n, p, q, n);
    else { a[x + n - 1][y + n] = mine; cover(x, y + n, x + n - 1, y + n, n); }
    if (p >= x + n && q < y + n) cover(x + n, y, p, q, n);
    else { a[x + n][y + n - 1] = mine; cover(x + n, y, x + n, y + n - 1, n); }
    if (p >= x + n && q >= y + n) cover(x + n, y + n, p, q, n);
    else { a[x + n][y + n] = mine; cover(x + n, y + n, x + n, y + n, n); }
}

int main(void) {
    int n, p, q;
    scanf("%d %d %d", &n, &p, &q);
    cover(1, 1, p, q, n);
}
"""
WRONG_SQUARE = RIGHT.replace("a[x + n][y + n] = mine;", "a[x + n][y + n + 1] = mine; /* 张三 */")


WRITES_IN_THE_BASE_CASE = """
def cover(r, c, sr, sc, n, mark):
    global count
    if n == 1:
        board[r][c] = mark
        return
    count += 1
    t, h = count, n // 2
    for i in range(2):
        for j in range(2):
            if (sr >= r + h) == i and (sc >= c + h) == j:
                cover(r + i * h, c + j * h, sr, sc, h, mark)
            else:
                cover(r + i * h, c + j * h, r + h - 1 + i, c + h - 1 + j, h, t)

count = 0
n, a, b = map(int, input().split())
board = [[0] * n for _ in range(n)]
cover(0, 0, a, b, n, 0)
"""


def longest_source():
    def padded(count):
        names = ", ".join(f"v{zlib.crc32(bytes([n % 256, n // 256])):x}" for n in range(count))
        return packed(RIGHT.replace("count = 0;", f"count = 0, {names};"))

    source = next(filter(None, map(padded, range(300, 0, -1))))
    assert MAX_PACKED - 20 < len(source) <= MAX_PACKED
    return source


def link(text):
    return f"/trace?{urlencode(trace_fields(text, judge(text)))}"


@pytest.fixture(scope="module")
def right():
    return link(RIGHT)


@pytest.fixture(scope="module")
def wrong():
    return link(WRONG_SQUARE)


def test_a_right_program_is_stepped_with_its_own_names_lines_and_counting(visit, right):
    start = visit(f"{right}&k=2&row=0&col=3")
    assert start.text("h1") == "First call: cover(1, 1, 1, 4, 4)"
    assert start.texts("#variables th") == ["x", "y", "p", "q", "n", "mine"]
    assert start.texts(".axis.rows text") == ["1", "2", "3", "4"]
    pages = [visit(start.address, f"step={step}") for step in range(1, 7)]
    assert [(page.text("#listing .current i"), page.text("h1")) for page in pages] == [
        ("6", "4 == 1: false"),
        ("7", "mine = 1, count = 1"),
        ("8", "n = 2"),
        ("9", "1 < 1 + 2 && 4 < 1 + 2: false"),
        ("10", "Write 1 on (2, 2)"),
        ("10", "cover(1, 1, 2, 2, 2)"),
    ]
    end = visit(start.address, "go=end")
    assert end.text("h1") == "Done: all 5 tiles are laid."
    assert end.grid == [[2, 2, 3, -1], [2, 1, 3, 3], [4, 1, 1, 5], [4, 4, 5, 5]]


def details_of_writes(address, client):
    with client.application.test_request_context():
        state = state_at(address)
        stories = [state.at(step).story() for step in range(state.total)]
    return [story.detail for story in stories if story.headline.startswith("Write")]


def test_a_tile_that_is_written_in_the_base_case_is_still_one_tile(client):
    details = details_of_writes(f"{link(WRITES_IN_THE_BASE_CASE)}&k=2&row=0&col=3", client)
    counted = [f"Tile {t} now has {n} of its 3 squares." for t in range(1, 6) for n in (1, 2, 3)]
    assert sorted(details) == ["That is the special square.", *counted]


def test_marking_the_special_square_is_no_fault(client, visit, right):
    board = "&k=1&row=0&col=1"
    marking = link(RIGHT.replace("n /= 2;", "n /= 2; if (mine == 1) a[p][q] = -1;")) + board
    counted = [f"Tile 1 now has {n} of its 3 squares." for n in (1, 2, 3)]
    assert details_of_writes(marking, client) == ["That is the special square.", *counted]
    ends = [
        visit(address, "go=end").html.css_first("#board") for address in (marking, right + board)
    ]
    assert ends[0].html == ends[1].html


def test_a_faulty_program_opens_at_its_wrong_step_with_the_fix_behind_a_button(visit, wrong):
    page = visit(wrong)
    assert page.text(".eyebrow") == "First wrong step"
    assert page.text("#listing .wrong.current i") == "16"
    assert not page.html.css("#listing ins") and "fix=" not in page.address
    fixed = visit(page.address, "fix=1", "go=back")
    assert "a[x + n][y + n] = mine;" in fixed.text("#listing ins")
    assert "fix=" not in fixed.attributes("#share-link", "value")[0]
    assert "张三" not in unpacked(fixed.fields["fix"])
    assert not visit(fixed.address, "fix=0").html.css("#listing ins")


def test_the_address_has_no_comments_and_the_server_keeps_no_step(client, visit, wrong):
    text = unpacked(visit(wrong).fields["source"])
    assert not any(word in text for word in ("张三", "20240001", "Zhang"))
    assert text.split("\n")[5] == RIGHT.split("\n")[5]
    with client.application.test_request_context():
        assert state_at(wrong).holds_own_work and not state_at("/trace").holds_own_work


@pytest.mark.parametrize(
    "action",
    ["go=over", "go=out", "go=wrong", "at=0,1", "k=3", "row=1&col=2", "lang=zh-Hans", "present=1"],
)
def test_every_control_keeps_the_program(visit, wrong, action):
    page = visit(wrong, "go=start", action)
    assert page.status == 200 and page.fields["source"] == visit(wrong).fields["source"]


def test_editing_starts_from_the_program(visit, wrong):
    [address] = visit(wrong).attributes("#edit", "href")
    assert "a[x + n][y + n + 1] = mine;" in visit(address).html.css_first("textarea").text()


def test_the_longest_link_fits_a_qr_code_and_nginx(client, visit):
    reply = client.get(f"/trace?source={longest_source()}&lang=zh-Hant&do=go%3Dend")
    assert reply.status_code == 303 and len(str(reply.headers)) < 4096 - 500
    [qr_code] = visit(reply.location).attributes("img.qr", "src")
    assert client.get(qr_code).status_code == 200


@pytest.mark.parametrize(
    "source",
    [
        "",
        "not-a-program",
        "中",
        packed(RIGHT)[:-5],
        base64.urlsafe_b64encode(zlib.compress(b" " * 10**6)).decode(),
    ],
    ids=lambda source: source[:15],
)
def test_a_damaged_or_oversized_program_is_refused(visit, source):
    page = visit(f"/trace?source={source}")
    assert page.status == 400 and "incomplete or too long" in page.text("body")


@pytest.mark.parametrize("fields", ["call=c-nope", "line=x", "roles=up", "k=5", "fix=%21"])
def test_other_bad_fields_are_refused(visit, fields):
    assert visit(f"/trace?source={packed(RIGHT)}&{fields}").status == 400
