"""The lecture as an offline page and as a deck."""

import re
from io import BytesIO

import pptx
import pytest
from pptx.enum.shapes import MSO_SHAPE_TYPE
from selectolax.lexbor import LexborHTMLParser

from webapp.lesson.lecture.script import PARTS, length

SCREENS = sum(map(length, PARTS))


def test_the_offline_page_is_small_and_asks_for_nothing(client):
    reply = client.get("/lesson.html?row=6&col=2", headers={"Accept-Language": "zh-CN"})
    assert "Accept-Language" in reply.vary
    assert "tromino-lesson-zh-Hans.html" in reply.headers["Content-Disposition"]
    assert len(reply.data) < 3_000_000
    assert len(LexborHTMLParser(reply.text).css(".step")) == SCREENS
    assert "chess_board(0, 4, 3, 4, 4)" in reply.text
    assert "分解：4 个规模更小的同类子问题" in reply.text
    wanted = re.findall(r"""<[^<>]* (?:src|href)="([^"]*)|url\(["']?([^)]*)""", reply.text)
    assert [one for one in map("".join, wanted) if not one.startswith(("data:", "#"))] == []


@pytest.mark.slow
def test_the_deck_has_every_screen_with_its_title_and_notes(client, visit):
    slides = list(pptx.Presentation(BytesIO(client.get("/lesson.pptx?code=c").data)).slides)
    assert len(slides) == SCREENS
    for step, slide in enumerate(slides):
        page = visit("/lesson?code=c", f"step={step}")
        assert squeezed(slide.shapes.title.text) == squeezed(page.text("h1"))
        notes = slide.notes_slide.notes_text_frame.text
        assert squeezed(notes) == squeezed(page.text(".screen-note"))
        assert all(placeholder.text for placeholder in slide.placeholders)
        words = squeezed("".join(placeholder.text for placeholder in slide.placeholders))
        for line in page.texts(".listing code, .formulas math, .option-text, .numbered li"):
            assert squeezed(line) in words
        for shape in slide.shapes:
            if shape.shape_type == MSO_SHAPE_TYPE.PICTURE:
                assert shape.image.size[0] / shape.width.inches > 150


def squeezed(text):
    return "".join(text.split())


@pytest.mark.slow
def test_the_command_saves_either_file(tromino, tmp_path):
    page, deck = tmp_path / "课.html", tmp_path / "lecture.PPTX"
    assert tromino("lesson", "-o", page, "--code", "java").status == 0
    assert "chessBoard(0, 4, 1, 5, 4)" in page.read_text("utf-8")
    assert tromino("lesson", "-o", deck, "--lang", "zh-Hant").status == 0
    assert pptx.Presentation(deck).slides[0].shapes.title.text == "分治法：棋盤覆蓋"


@pytest.mark.parametrize(
    ("name", "code", "cause"), [("a.pdf", "c", ".html or .pptx"), ("a.html", "go", "code must be")]
)
def test_the_command_refuses_what_it_cannot_make(tromino, tmp_path, name, code, cause):
    outcome = tromino("lesson", "-o", tmp_path / name, "--code", code)
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in outcome.err
