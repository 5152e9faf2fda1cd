"""The lecture as a PowerPoint deck, with real titles, editable text and speaker notes."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

import pptx
from pptx.presentation import Presentation
from pptx.slide import Slide

from webapp.lesson.lecture import deck_text
from webapp.lesson.lecture.deck_figures import Place, add_figure, add_table, add_words
from webapp.lesson.lecture.deck_text import GOOD, QUIET, Paragraph
from webapp.lesson.lecture.screens import (
    Block,
    Calls,
    Example,
    Formulas,
    Numbered,
    OnwardLink,
    Screen,
    ScreenTable,
)
from webapp.lesson.lecture.script import PARTS
from webapp.lesson.listings import CodeLine
from webapp.lesson.stack import CallStack
from webapp.text.language import _, language
from webapp.text.maths import Span, plain, spans

_SLIDE = Place(0, 0, 13.333, 7.5)
_EYEBROW = Place(0.6, 0.3, 12.1, 0.4)
_TITLE = Place(0.6, 0.65, 12.1, 0.85)
_BODY = Place(0.6, 1.75, 12.1, 5.3)
_SMALL_FIGURE = 3.9
_GUTTER = 0.55
_TABLE_ROW = 0.75
_SIZE = 28
"""The size of the words, in points. The other lengths are in inches."""


class DeckPage(NamedTuple):
    """What goes on one slide."""

    eyebrow: str
    screen: Screen
    code: list[CodeLine]
    """The lines of the screen's code. They come from templates, which a helper process lacks."""


def pages(example: Example) -> list[DeckPage]:
    return [
        DeckPage(f"{number} · {_(part.title)}", screen, screen.code.lines() if screen.code else [])
        for number, part in enumerate(PARTS, 1)
        for screen in part.screens(example)
    ]


def deck(contents: Sequence[DeckPage]) -> bytes:
    presentation = _widescreen()
    for page in contents:
        _fill(presentation.slides.add_slide(presentation.slide_layouts[0]), page)
    file = BytesIO()
    presentation.save(file)
    return file.getvalue()


def _widescreen() -> Presentation:
    """An empty deck with one layout: a title above its content."""
    presentation = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = _SLIDE.lengths()[2:]
    layouts = presentation.slide_layouts
    for layout in list(layouts):
        if layout.name != "Title and Content":
            layouts.remove(layout)
    title, body, *_footers = presentation.slide_master.placeholders
    _TITLE.move(title)
    _BODY.move(body)
    properties = presentation.core_properties
    properties.title, properties.language = _("The board-covering problem"), language.get()
    properties.last_modified_by, properties.comments = "Tromino", ""
    return presentation


def _fill(slide: Slide, page: DeckPage) -> None:
    screen, words = page.screen, _BODY
    title, body = slide.placeholders
    slide.shapes.turbo_add_enabled = True
    deck_text.write(title, [Paragraph(spans(screen.title), size=32, bold=True)])
    add_words(slide, _EYEBROW, Paragraph(spans(page.eyebrow), size=16, colour=QUIET, bold=True))
    if screen.figure:
        side = _SMALL_FIGURE if screen.layout == "small-figure" else _BODY.height
        add_figure(
            slide, screen.figure, _BODY._replace(width=side, height=side), plain(screen.title)
        )
        words = words._replace(left=words.left + side + _GUTTER, width=words.width - side - _GUTTER)
    for table in (block for block in screen.body if isinstance(block, ScreenTable)):
        height = _TABLE_ROW * len(table.rows)
        add_table(slide, table, words._replace(height=height))
        words = words._replace(top=words.top + height + 0.3, height=words.height - height - 0.3)
    words.move(body)
    blocks = (paragraph for block in screen.body for paragraph in _paragraphs(block))
    if paragraphs := [*_code(page), *blocks, *_choices(screen)]:
        deck_text.write(body, paragraphs)
    else:
        body.element.getparent().remove(body.element)
    notes = (Paragraph(spans(note), size=14) for note in screen.notes)
    deck_text.write(slide.notes_slide.notes_placeholder, notes)


def _paragraphs(block: Block) -> Iterable[Paragraph]:
    match block:
        case str():
            return [Paragraph(spans(block), _SIZE)]
        case Numbered():
            return [Paragraph(spans(item), _SIZE, indent=40, numbered=True) for item in block.items]
        case OnwardLink():
            return [Paragraph(spans(block.in_words()), 22)]
        case Formulas():
            return [deck_text.equation(left, right, _SIZE) for left, right in block.sides()]
        case Calls():
            return _stack(block.stack())
    return []


def _stack(stack: CallStack) -> Iterator[Paragraph]:
    yield Paragraph(spans(stack.caption), 20, QUIET)
    for entry in stack.entries:
        yield Paragraph(spans(entry.title), _SIZE, bold=entry.current, space_after=0)
        yield Paragraph(spans(entry.note), 20, QUIET)


def _code(page: DeckPage) -> Iterator[Paragraph]:
    marks = page.screen.code.marks() if page.screen.code else {}
    for line in page.code:
        tint = "base" if line.name in marks else ""
        after = 14 if line is page.code[-1] else 0
        yield Paragraph([Span(line.text, "code", tint=tint)], size=20, space_after=after)


def _choices(screen: Screen) -> Iterator[Paragraph]:
    size = 22 if screen.code else 26
    for letter, choice in screen.lettered():
        option = Paragraph(spans(f"{letter}.  {choice.text}"), size, space_after=10)
        if not screen.revealed:
            yield option
        elif choice.right:
            yield option._replace(colour=GOOD, bold=True, space_after=2)
            yield Paragraph(spans(f"✓ {choice.explanation}"), 20, GOOD, space_after=10)
        else:
            yield option._replace(colour=QUIET)
