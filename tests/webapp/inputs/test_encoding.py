import pytest

from webapp.inputs.encoding import to_text

TEXTS = {
    "gbk": ["// 棋盘覆盖\nint t;", "1，1\n1，★", "○●\n①②", "异常：数组越界"],
    "big5": ["1，1\n1，-1", "// 覆蓋左上角子棋盤，許功\nint t;"],
    **dict.fromkeys(["utf-8", "utf-8-sig", "utf-16", "utf-32"], ("①①\n①★", "[1][1]", "a\0b", "")),
    "latin-1": ["été"],
}


@pytest.mark.parametrize("encoding", TEXTS)
def test_text_comes_back_as_it_was_saved(encoding):
    assert [to_text(text.encode(encoding)) for text in TEXTS[encoding]] == list(TEXTS[encoding])


def test_bytes_in_no_encoding_keep_their_ascii():
    assert to_text(b"\xff\xff\x81 1 2\n").endswith(" 1 2\n")
