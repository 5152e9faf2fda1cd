from selectolax.lexbor import LexborHTMLParser

from webapp.text.maths import Span, formula, plain, prose, spans


def texts(html, selector):
    return [node.text() for node in LexborHTMLParser(html).css(selector)]


def test_an_exponent_is_raised_without_its_brackets():
    html = formula("4^(k − 1) T(0) + 16^2 + log_2 n")
    assert texts(html, "msup > :first-child") == ["4", "16"]
    assert texts(html, "msup > :last-child") == ["k−1", "2"]
    assert texts(html, "msub > *") == ["log", "2"]
    assert texts(html, ".variable") == ["k", "T", "n"]


def test_prose_holds_formulas_code_and_tints():
    html = prose("Lay [tile|one tile]: $[parts|4T(k − 1)] + 1$, in `board[r][c]`.")
    assert texts(html, ".tint-tile") == ["one tile"]
    assert texts(html, "math .tint-parts") == ["4T(k−1)"]
    assert texts(html, "code") == ["board[r][c]"]


def test_everything_else_stays_text():
    assert prose("<b> costs $5 [x]") == "&lt;b&gt; costs $5 [x]"
    assert texts(prose("$a < b$ `<i>`"), "mo, code") == ["<", "<i>"]


def test_spans_keep_the_styles_for_a_deck():
    assert list(spans("So $[tile|4^(k − 1)]$ `t`")) == [
        Span("So "),
        Span("4", "formula", "", "tile"),
        Span("k", "variable", "^", "tile"),
        Span("−1", "formula", "^", "tile"),
        Span(" "),
        Span("t", "code"),
    ]


def test_plain_text_drops_the_marks():
    assert plain("A $[tile|2^k]$ board, `t`") == "A 2^k board, t"


def test_punctuation_stays_with_its_formula():
    assert prose("$k$, so") == f'<span class="unbroken">{formula("k")},</span> so'
    assert [span.text for span in spans("$k$, so")] == ["k", ",", " so"]
