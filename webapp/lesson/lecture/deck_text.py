"""A deck's paragraphs. They are written as XML, because python-pptx has no interface for
exponents, highlights or a font for Chinese.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from webapp.text.language import language
from webapp.text.maths import Span, spans

INK, QUIET, GOOD = "18212F", "556074", "11694A"
_HIGHLIGHTS = {"tile": "FFE6AD", "parts": "BDEFDE", "base": "CDE4FB", "leaf": "DDE1E8"}
_FONTS = {"words": "Arial", "code": "Consolas"} | dict.fromkeys(
    ("formula", "variable"), "Times New Roman"
)
_SCALES = {"code": 0.88, "formula": 1.1, "variable": 1.1}
"""These make the three fonts look the same size."""
_BASELINES = {"": 0, "^": 30000, "_": -25000}
_LOCALES = {
    "en": ("en-GB", "Microsoft YaHei"),
    "zh-Hans": ("zh-CN", "Microsoft YaHei"),
    "zh-Hant": ("zh-TW", "Microsoft JhengHei"),
}
"""For each language, Office's name for it and the font for Chinese."""

_PARAGRAPH = Markup(
    f'<a:p {nsdecls("a")}><a:pPr marL="{{indent}}" indent="{{hang}}" algn="{{align}}">'
    '<a:spcBef><a:spcPts val="0"/></a:spcBef><a:spcAft><a:spcPts val="{after}"/></a:spcAft>'
    "{bullet}</a:pPr>{runs}</a:p>"
)
_RUN = Markup(
    '<a:r><a:rPr lang="{locale}" sz="{size}" b="{bold:d}" i="{italic:d}" baseline="{baseline}">'
    '<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>{highlight}'
    '<a:latin typeface="{font}"/><a:ea typeface="{chinese}"/></a:rPr><a:t>{text}</a:t></a:r>'
)
_BULLETS = {False: Markup("<a:buNone/>"), True: Markup('<a:buAutoNum type="arabicPeriod"/>')}
_HIGHLIGHT = Markup('<a:highlight><a:srgbClr val="{}"/></a:highlight>')


class Paragraph(NamedTuple):
    """Sizes are in points."""

    spans: Iterable[Span]
    size: int
    colour: str = INK
    bold: bool = False
    space_after: int = 14
    centred: bool = False
    indent: float = 0
    numbered: bool = False


def equation(left: str, right: str, size: int) -> Paragraph:
    """A line with no left-hand side is indented by the width of T(k)."""
    line = f"{left} {right}".strip()
    return Paragraph(spans(f"${line}$"), size, indent=0 if left else 2.1 * size)


def write(shape: Any, paragraphs: Iterable[Paragraph]) -> None:
    _replace_text(shape.element.xpath("p:txBody")[0], paragraphs)


def write_cells(table: Any, paragraphs: Iterable[Paragraph]) -> None:
    """Give each cell of a table's shape one paragraph, row by row."""
    for body, paragraph in zip(table.element.xpath(".//a:txBody"), paragraphs, strict=True):
        _replace_text(body, [paragraph])


def _replace_text(body: Any, paragraphs: Iterable[Paragraph]) -> None:
    for old in body.xpath("a:p"):
        body.remove(old)
    body.extend(parse_xml(_xml(paragraph)) for paragraph in paragraphs)


def _xml(paragraph: Paragraph) -> str:
    locale, chinese = _LOCALES[language.get()]
    runs = Markup().join(
        _RUN.format(
            locale=locale,
            size=round(100 * paragraph.size * _SCALES.get(span.kind, 1)),
            bold=paragraph.bold,
            italic=span.kind == "variable",
            baseline=_BASELINES[span.shift],
            colour=paragraph.colour,
            highlight=_HIGHLIGHT.format(_HIGHLIGHTS[span.tint]) if span.tint else "",
            font=_FONTS[span.kind],
            chinese=chinese,
            text=span.text,
        )
        for span in paragraph.spans
    )
    return _PARAGRAPH.format(
        align="ctr" if paragraph.centred else "l",
        indent=Pt(paragraph.indent),
        hang=-Pt(paragraph.indent) if paragraph.numbered else 0,
        after=100 * paragraph.space_after,
        bullet=_BULLETS[paragraph.numbered],
        runs=runs,
    )
