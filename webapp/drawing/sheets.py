"""A scene as shapes: its cards, stars, numbers and marks, and the axes and words around it."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from unicodedata import east_asian_width

from solver import Rect
from webapp.drawing import palette
from webapp.drawing.layout import Box, Card, Layout
from webapp.drawing.palette import CARD_MARGIN, COLOURS, INK, PAPER, RADIUS
from webapp.drawing.scenes.model import (
    MAX_GRID,
    Beacon,
    Ghost,
    Note,
    Outline,
    Scene,
    SceneMark,
    Style,
)
from webapp.drawing.shapes import Pen, Plate, Polygon, Shape, Sheet, Squares, Text, bounds, l_shape
from webapp.text.words import number

_LETTER_WIDTH = 0.58
"""The usual width of a letter or digit, as a share of the font size."""
_STYLE_COLOURS = {
    "focus": INK,
    "dashed": palette.ACCENT,
    "wrong": palette.BAD,
    "right": palette.GOOD,
}


def sheet_of(scene: Scene, framed: bool = True) -> Sheet:
    """A sheet the size of the board. If it is `framed`, the board shrinks to fit its outline."""
    return _sheet(_layout(scene, framed), framed)


def with_axes(scene: Scene, framed: bool, base: int, smallest_font: float) -> Sheet:
    """A sheet of the board, with row and column numbers in a margin around it."""
    layout = Layout(scene)
    size = max(scene.side / 40, smallest_font)
    gap = CARD_MARGIN + 0.8 * size
    rows, columns = layout.row_labels(), layout.column_labels()
    widest = len(number(max(rows[-1][0], columns[-1][0]) + base)) * _LETTER_WIDTH * size
    every = int((widest + size / 2) * len(columns) / scene.width) + 1
    labels = [
        Text((x, -gap - size / 2), number(col + base), size, palette.QUIET)
        for col, x in columns[::every]
    ]
    labels += [
        Text((-gap, y), number(row + base), size, palette.QUIET, "end") for row, y in rows[::every]
    ]
    extent = Box(-gap - widest - size / 2, -gap - 1.5 * size, scene.width + gap, scene.height + gap)
    return Sheet(extent, [*_sheet(layout, framed).shapes, *labels])


def captioned(sheet: Sheet, headline: str, detail: str) -> Sheet:
    """The sheet with a caption under it. A narrow sheet is widened to make room."""
    drawn = (bounds(shape) for shape in sheet.shapes if not isinstance(shape, Text))
    left, top, right, bottom = Box.around([sheet.extent, *drawn])
    width = max(right - left, 0.75 * (bottom - top))
    middle, y, shapes = (left + right) / 2, bottom + width / 40, list(sheet.shapes)
    for words, size, colour in ((headline, width / 24, INK), (detail, width / 32, palette.QUIET)):
        wide = any(east_asian_width(letter) == "W" for letter in words)
        for line in _even_lines(words, int(0.94 * width / size / (1 if wide else _LETTER_WIDTH))):
            shapes.append(Text((middle, y + 0.7 * size), line, size, colour))
            y += 1.4 * size
        y += size / 2
    return Sheet(Box(middle - width / 2, top, middle + width / 2, y), shapes)


def _even_lines(words: str, most_letters: int) -> list[str]:
    """Wrap into as few lines as fit, all about as long, so that no word is left on its own."""
    fewest = len(wrap(words, most_letters))
    wrappings = (wrap(words, letters) for letters in range(most_letters // 2, most_letters + 1))
    return next(lines for lines in wrappings if len(lines) == fewest)


def overlay(layout: Layout) -> Iterator[Shape]:
    """The marks, and the focus if it is not a card. The page draws these as SVG too."""
    scene = layout.scene
    marks: Sequence[SceneMark] = scene.marks
    if scene.focus and scene.focus not in layout.cards:
        marks = [*marks, Outline(scene.focus, "focus")]
    for mark in marks:
        yield from _mark(layout, mark)


def special_square(layout: Layout) -> Iterator[Shape]:
    scene = layout.scene
    if scene.special and scene.rect.holds(scene.special):
        box = layout.square_box(scene.special)
        yield Polygon(box.corners, (RADIUS,) * 4, Pen(INK))
        yield _star(box, PAPER)


def _layout(scene: Scene, framed: bool) -> Layout:
    whole = Box(0, 0, scene.width, scene.height)
    if not framed:
        return Layout(scene, whole)
    share = (CARD_MARGIN + 1.2 * palette.strong_line(scene.side)) / min(scene.looks.shape)
    return Layout(scene, Box(*whole.at(share, share), *whole.at(1 - share, 1 - share)))


def _sheet(layout: Layout, framed: bool) -> Sheet:
    scene = layout.scene
    leaves = [card for card in layout.cards.values() if not card.parts]
    shapes: list[Shape] = [_squares(layout, card) for card in leaves]
    if framed or scene.divided:
        pen = Pen(palette.EDGE, palette.thin_line(scene.side))
        shapes += [_card_outline(card.box, pen) for card in leaves]
    if scene.focus in layout.cards:
        pen = Pen(INK, palette.strong_line(scene.side))
        shapes.append(_card_outline(layout.cards[scene.focus].box, pen))
    for card in reversed(layout.cards.values()):
        shapes += _bands(card)
    shapes += [*_stars(layout), *overlay(layout)]
    return Sheet(Box(0, 0, scene.width, scene.height), shapes)


def _squares(layout: Layout, card: Card) -> Squares:
    scene = layout.scene
    texts = tuple((row, col, text) for (row, col), text in layout.texts(card.rect).items())
    looks, size = layout.looks[layout.part(card.rect)], palette.number_size(scene.longest_text)
    return Squares(looks, card.box, texts, size, scene.tints, scene.ruled)


def _card_outline(box: Box, pen: Pen) -> Plate:
    margin = CARD_MARGIN + pen.width / 2
    return Plate(box.grown(margin), RADIUS + palette.INSET + margin, pen)


def _bands(card: Card) -> Iterator[Plate]:
    (x, y), scale = card.box.centre, card.box.width / card.rect.width
    half_gap = palette.card_gap(card.rect.width) / 2
    along, half_width = scale * (half_gap + palette.BAND_OVERLAP), scale * palette.BAND_WIDTH / 2
    for side, colour in card.bands:
        away = scale * (half_gap + 0.45) * (-1 if side in ("top", "left") else 1)
        if side in ("top", "bottom"):
            box = Box(x - along, y + away - half_width, x + along, y + away + half_width)
        else:
            box = Box(x + away - half_width, y - along, x + away + half_width, y + along)
        yield Plate(box, 0, Pen(COLOURS[colour].fill))


def _stars(layout: Layout) -> Iterator[Polygon]:
    scene = layout.scene
    for square in sorted(layout.starred()):
        yield _star(layout.square_box(square), COLOURS[scene.looks[scene.index(square)] >> 4].text)


def _star(box: Box, colour: str) -> Polygon:
    points = tuple(box.at(*point) for point in palette.STAR)
    return Polygon(points, (0.03,) * len(points), Pen(colour))


def _pen(style: Style, side: int) -> Pen:
    if style == "thin":
        return Pen(INK, 1.2 * palette.thin_line(side))
    return Pen(_STYLE_COLOURS[style], 1.2 * palette.strong_line(side), dashed=style == "dashed")


def _mark(layout: Layout, mark: SceneMark) -> Iterator[Shape]:
    side = layout.scene.side
    match mark:
        case Outline(rect, style):
            pen = _pen(style, side)
            yield Plate(_visible(layout, rect), max(RADIUS, pen.width), pen)
        case Ghost(tile, style, arm):
            down, right = divmod(3 - tile.missing, 2)
            block = layout.box(Rect(tile.top, tile.left, 2 * arm, 2 * arm))
            bend = layout.box(Rect(tile.top + down * arm, tile.left + right * arm, arm, arm))
            pen = _pen(style, side)
            if style in ("thin", "focus"):
                # These fill the space between the squares, so that two neighbours share a line.
                pen = pen._replace(width=max(pen.width, 2.2 * palette.INSET))
                block, bend = block.grown(palette.INSET), bend.grown(palette.INSET)
            else:
                yield l_shape(block, bend, tile.missing, Pen(pen.colour, opacity=0.2))
            yield l_shape(block, bend, tile.missing, pen)
        case Note(rect, text):
            box = layout.box(rect)
            yield Text(box.centre, text, min(0.7 * box.height, side / 6), INK)
        case Beacon(square):
            x, y = layout.box(Rect(*square, 1, 1)).centre
            radius = side / 40
            for pen in (Pen(PAPER, side / 70), Pen(INK, side / 150)):
                yield Plate(Box(x, y, x, y).grown(radius), radius, pen)


def _visible(layout: Layout, rect: Rect) -> Box:
    """A rectangle's box, enlarged if it would be a speck, and cut off just outside the view."""
    scene, box = layout.scene, layout.box(rect)
    least = scene.side / MAX_GRID
    if scene.side > MAX_GRID and max(box.width, box.height) < least and box.meets(layout.root.box):
        axes = zip(box.centre, (scene.width, scene.height), strict=True)
        left, top = (max(0, min(middle - least / 2, length - least)) for middle, length in axes)
        return Box(left, top, left + least, top + least)
    reach = scene.side / 8
    return Box._make(max(-reach, min(at, scene.side + reach)) for at in box)
