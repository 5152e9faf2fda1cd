"""The boards beside a screen's words. Each is a small description, drawn only when it is shown."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from solver import Region, Square, SubBoard, Tile, Tiling
from solver.board import QUADRANTS
from webapp.drawing import palette
from webapp.drawing.scenes import Scene, tiles_scene, tiling_scene
from webapp.lesson.lecture.diagrams import Pieces, Tree


class BoardFigure(NamedTuple):
    """A board with the tiles that `tiling` has laid, or else with `tiles`."""

    tiling: Tiling
    tiles: tuple[Tile, ...] | None = None
    apart: tuple[Region, ...] = ()
    """The boards that are divided, and so hold their four sub-boards apart."""
    focus: Region | None = None
    wrong: tuple[Square, ...] = ()
    shaded: tuple[Region, ...] = ()
    shade: int | None = None
    """The colour of the empty squares in `shaded`. With none, each region's size picks it."""
    numbers: bool = False
    axes: bool = False
    caption: str = ""

    def scene(self) -> Scene:
        tiling = self.tiling
        if self.tiles is None:
            scene = tiling_scene(tiling, cards=False)
        else:
            colours = [palette.level_colour(1)] * len(self.tiles)
            scene = tiles_scene(tiling.side, tiling.side, tiling.special, self.tiles, colours)
        for region in self.shaded:
            colour = self.shade or palette.level_colour(region.size.bit_length())
            scene = scene.painted(empty_squares(tiling, region), colour)
        return replace(
            scene.painted(self.wrong, palette.WRONG),
            divided=frozenset(region.rect for region in self.apart),
            focus=self.focus.rect if self.focus else None,
            stars=frozenset(self._stars(tiling.root.board) if tiling.step else ()),
            numbering="tile" if self.numbers else "none",
        )

    def _stars(self, board: SubBoard) -> Iterator[Square]:
        """The special square of each card that matters: not those that the run has left behind."""
        region = board.region
        is_open = region in self.apart or region == self.focus or empty_squares(self.tiling, region)
        if is_open or self.tiling.finished or region.size == 1:
            yield board.covered
        if region in self.apart:
            for quadrant in QUADRANTS:
                yield from self._stars(board.split(quadrant))


class Gallery(NamedTuple):
    """Four boards, in two rows."""

    boards: tuple[BoardFigure, ...]


Figure = BoardFigure | Gallery | Tree | Pieces


def empty_squares(tiling: Tiling, region: Region) -> list[Square]:
    top, left, size = region
    places = product(range(top, top + size), range(left, left + size))
    return [Square(*place) for place in places if not tiling.number_at(*place)]


def divided(tiling: Tiling) -> BoardFigure:
    """The board with its four sub-boards apart."""
    return BoardFigure(tiling, apart=(tiling.region,))


def at_work(tiling: Tiling) -> BoardFigure:
    """The board just after its newest tile was laid: each call that waits has its board apart."""
    *waiting, newest = (call.region for call in tiling.calls)
    return BoardFigure(tiling, apart=tuple(waiting), focus=newest, numbers=True)
