"""The boards of a tile question: a phone's own tile, the right one, and the map of all answers."""

from collections import Counter
from typing import NamedTuple

from solver import Square, Tile
from webapp.drawing.layout import Box, Layout
from webapp.drawing.scenes import Ghost, Scene
from webapp.pages.classroom.results import RoundResult, percent
from webapp.web.questions import TileQuestion


class Heat(NamedTuple):
    """A square of the map of answers, and how many answers cover it."""

    square: Square
    box: Box
    votes: int
    percent: int

    @property
    def is_hot(self) -> bool:
        return self.percent > 50

    @property
    def opacity(self) -> float:
        """The shade skips the middle range, on which no colour of digit can be read."""
        return round(0.65 + 0.0035 * self.percent if self.is_hot else 0.1 + 0.006 * self.percent, 2)


def marked_board(question: TileQuestion, mine: Tile | None = None, revealed: bool = False) -> Scene:
    """The question's board, with a phone's own tile and, once it is revealed, the right one."""
    marks = [Ghost(question.answer, "right")] if revealed else []
    if mine and not (revealed and mine == question.answer):
        marks.insert(0, Ghost(mine, "wrong" if revealed else "focus"))
    return question.board.marked(*marks)


def heats(result: RoundResult) -> list[Heat]:
    assert isinstance(result.question, TileQuestion)
    layout, covering = Layout(result.question.board), Counter[Square]()
    for tile, count in result.counts.items():
        assert isinstance(tile, Tile)
        covering.update(dict.fromkeys(tile.squares, count))
    return [
        Heat(square, _box(layout, square), count, percent(count, result.answers))
        for square, count in covering.items()
    ]


def _box(layout: Layout, square: Square) -> Box:
    """On a special square, the count moves into the corner so that the ★ still shows."""
    whole = layout.square_box(square)
    return Box(*whole.at(0.4, 0.4), *whole.at(1.1, 1.1)) if square in layout.starred() else whole
