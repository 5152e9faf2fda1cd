import re
from string import Formatter

import pytest

from scripts.catalogues import catalogue, messages
from tests.pages import PAGES, with_query

TAGS = ["zh-Hans", "zh-Hant"]
# Names of products, formats, keys and functions, which stay as they are in any language.
NAMES = r"Tromino|English|Python|Java|PNG|SVG|GIF|CSV|JSON|PDF|Baekjoon|MB|iframe"
NAMES += r"|PowerPoint|WPS|start-class|chessboard\.py"
NAMES += r"|PageDown|PageUp|Home|End|Space|solve|chessBoard(\(tr, tc, dr, dc, size\))?|px|QR|zip|OJ"
# The words of the program that /trace tells of.
PROGRAM = r"\b(chess_board|board|tr|tc|dr|dc|size|tile|if|else|and|or)\b"


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_with_its_placeholders():
    def one(text):
        return text if isinstance(text, str) else text[0]

    wanted = {one(m.id): placeholders(one(m.id)) for m in messages() if m.id}
    for tag in TAGS:
        done = (m for m in catalogue(tag) if m.id and one(m.string) and not m.fuzzy)
        assert {one(m.id): placeholders(one(m.string)) for m in done} == wanted, tag


@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.parametrize("address", PAGES)
def test_no_english_is_left_on_a_chinese_page(visit, tag, address):
    page = visit("/" + with_query(address, f"lang={tag}"))
    assert page.attributes("html", "lang") == [tag]
    page.html.strip_tags(["code", "pre"])
    spoken = [
        text
        for name in ("aria-label", "title", "alt")
        for text in page.attributes(f"[{name}]", name)
    ]
    text = " ".join([page.html.root.text(separator=" "), *filter(None, spoken)])
    text = re.sub(PROGRAM, "", text, flags=re.ASCII) if address.startswith("trace") else text
    assert re.findall(r"[A-Za-z]{2,}", re.sub(rf"{NAMES}|[o*-]{{4,}}", "", text)) == []


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh-HK,en;q=0.5", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("fr,zh;q=0.8,en;q=0.5", "zh-Hans"),
        ("zh;q=0.2,en-GB", "en"),
        ("de", "en"),
    ],
)
def test_the_browsers_preference_picks_the_language(visit, header, tag):
    headers = {"Accept-Language": header}
    assert visit("/", headers=headers).attributes("html", "lang") == [tag]
    assert visit("/?lang=en", headers=headers).attributes("html", "lang") == ["en"]


def test_a_heavy_job_answers_in_the_users_language(submit):
    page = submit(text="4\noooo****--", judge="p1259", lang="zh-TW")
    assert page.text("#verdict h1").endswith("遞迴演算法的輸出。")
