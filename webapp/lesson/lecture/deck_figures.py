"""A slide's figure or table. A board is a picture, and everything else is editable shapes."""

from io import BytesIO
from typing import Any, NamedTuple

from PIL import ImageColor
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR
from pptx.shapes.base import BaseShape
from pptx.slide import Slide
from pptx.util import Inches, Length, Pt

from solver import Region
from webapp.drawing import palette
from webapp.drawing.layout import Layout
from webapp.drawing.raster import png_file
from webapp.lesson.lecture import deck_text
from webapp.lesson.lecture.deck_text import QUIET, Paragraph
from webapp.lesson.lecture.diagrams import DiagramShape, Pieces, Tree
from webapp.lesson.lecture.figures import BoardFigure, Figure, Gallery
from webapp.lesson.lecture.screens import ScreenTable
from webapp.text.maths import plain, spans

_PIXELS_AN_INCH = 190
_AXIS = 0.35
_FILLS = {
    "tile": palette.COLOURS[palette.level_colour(3)].fill,
    "parts": palette.COLOURS[palette.level_colour(2)].fill,
    "base": palette.COLOURS[palette.level_colour(1)].fill,
    "leaf": palette.EDGE,
    "white": palette.PAPER,
    "black": palette.INK,
}


class Place(NamedTuple):
    """A rectangle on a slide, in inches."""

    left: float
    top: float
    width: float
    height: float

    def lengths(self) -> tuple[Length, Length, Length, Length]:
        return Inches(self.left), Inches(self.top), Inches(self.width), Inches(self.height)

    def move(self, shape: BaseShape) -> None:
        shape.left, shape.top, shape.width, shape.height = self.lengths()

    def part(self, left: float, top: float, width: float, height: float) -> "Place":
        """A part of this square, measured in hundredths of its side."""
        unit = self.width / 100
        return Place(self.left + left * unit, self.top + top * unit, width * unit, height * unit)


def add_words(slide: Slide, place: Place, paragraph: Paragraph) -> None:
    box = slide.shapes.add_textbox(*place.lengths())
    box.text_frame.word_wrap = True
    box.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    if paragraph.centred:
        box.text_frame.margin_left = box.text_frame.margin_right = Pt(0)
    deck_text.write(box, [paragraph._replace(space_after=0)])


def add_table(slide: Slide, table: ScreenTable, place: Place) -> None:
    shape = slide.shapes.add_table(len(table.rows), len(table.rows[0]), *place.lengths())
    columns = zip(*table.rows, strict=True)
    shares = [max(len(plain(text)) for text in column) + 6 for column in columns]
    for index, share in enumerate(shares):
        shape.table.columns[index].width = Inches(place.width * share / sum(shares))
    paragraphs = []
    for down, row in enumerate(table.rows):
        for across, text in enumerate(row):
            cell = shape.table.cell(down, across)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            _paint(cell.fill, "#f5f7fa" if down else "#e8edf4")
            paragraphs.append(Paragraph(spans(text), 24, bold=not down, space_after=0))
    deck_text.write_cells(shape, paragraphs)


def add_figure(slide: Slide, figure: Figure, place: Place, description: str) -> None:
    match figure:
        case BoardFigure():
            _add_board(slide, figure, place, description)
        case Gallery():
            for index, board in enumerate(figure.boards):
                left, top = 4 + index % 2 * 50, index // 2 * 52
                _add_board(slide, board, place.part(left, top, 41, 41), description)
                if board.caption:
                    _add_label(slide, place.part(left, top + 41, 41, 9), board.caption, 22)
        case Tree():
            _add_tree(slide, figure, place)
        case Pieces():
            for shape in figure.shapes():
                _add_shape(slide, shape, place)


def _paint(fill: Any, colour: str) -> None:
    fill.solid()
    fill.fore_color.rgb = RGBColor(*ImageColor.getrgb(colour))  # type: ignore[no-untyped-call]


def _outline(shape: Any, tint: str) -> None:
    """Give a shape a thin line, in place of the theme's style, which has a shadow."""
    shape.element.remove(shape.element.xpath("p:style")[0])
    _paint(shape.line.fill, _FILLS[tint])
    shape.line.width = Pt(0.75)


def _add_label(slide: Slide, place: Place, text: str, size: int) -> None:
    add_words(slide, place, Paragraph(spans(text), size, QUIET, centred=True))


def _add_board(slide: Slide, board: BoardFigure, place: Place, description: str) -> None:
    scene, side = board.scene(), board.tiling.side
    if board.axes:
        place = Place(place.left + _AXIS, place.top + _AXIS, *[place.width - _AXIS] * 2)
        layout, square = Layout(scene), place.width / side
        for index in range(side):
            offset = layout.box(Region(index, index, 1).rect).left * square
            above = Place(place.left + offset, place.top - _AXIS, square, _AXIS)
            beside = Place(place.left - _AXIS, place.top + offset, _AXIS, square)
            _add_label(slide, above, str(index), 16)
            _add_label(slide, beside, str(index), 16)
    png = png_file(scene, round(_PIXELS_AN_INCH * place.width / side))
    picture = slide.shapes.add_picture(BytesIO(png), *place.lengths())
    picture.element.xpath(".//p:cNvPr")[0].set("descr", description)


def _add_tree(slide: Slide, tree: Tree, place: Place) -> None:
    for x1, y1, x2, y2 in tree.edges():
        start, end = place.part(x1, y1, 0, 0).lengths(), place.part(x2, y2, 0, 0).lengths()
        edge = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *start[:2], *end[:2])
        _outline(edge, "leaf")
    for shape in (*tree.shapes(), *tree.counts()):
        _add_shape(slide, shape, place)


def _add_shape(slide: Slide, shape: DiagramShape, figure: Place) -> None:
    place = figure.part(shape.left, shape.top, shape.width, shape.height)
    added = slide.shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *place.lengths())
    added.adjustments[0] = shape.radius / min(shape.width, shape.height)
    _paint(added.fill, _FILLS[shape.tint])
    _outline(added, "black" if shape.tint == "white" else shape.tint)
    if shape.label:
        added.text_frame.word_wrap = False
        label = Paragraph(spans(f"${shape.label}$"), 20, space_after=0, centred=True)
        deck_text.write(added, [label])
