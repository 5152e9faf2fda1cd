"""A board to save as a file: its options, checked against the limits, and its bytes.

Drawing modules are imported where they are used, so that a command loads only what it needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from solver import Rect, Region, Tiling
from webapp.drawing.formats import FORMATS, MAX_CELL
from webapp.drawing.palette import number_size
from webapp.inputs.query import InputError, Query, parse_tiling, parse_view
from webapp.inputs.settings import SCHEMES
from webapp.inputs.viewport import Viewport
from webapp.text.language import _

if TYPE_CHECKING:
    from solver.rectangles import Answer
    from webapp.drawing.scenes import Scene
    from webapp.drawing.shapes import Sheet
    from webapp.drawing.text import Track

MAX_FRAMES = 120
BOARDS = ("finished", "step")
"""What `board` can ask for: the whole board, finished or as far as `step`."""
_SMALLEST_NUMBER, _SMALLEST_AXIS_LABEL = 8, 10
"""Font sizes, in pixels."""
_SMALLEST_MARKED_CELL, _SMALLEST_MARKED_PICTURE = 8, 256
"""In pixels. Cards and marks would hide the squares of a picture that is below both."""


@dataclass(frozen=True)
class Export:
    """One file to save. It is a plain value, so that it can be sent to a helper process."""

    ending: str
    board: Tiling | Answer
    view: Region | None = None
    """The part of a tiling that is saved, or None for the whole board."""
    overview: bool = False
    cell: int = 1
    """Pixels along the side of a drawn square."""
    colours: str = "level"
    numbers: bool = True
    frames: bool = True
    """Whether the picture shows the recursion, or is the plain board."""
    axes: bool = False
    base: int = 0
    caption: tuple[str, str] | None = None
    """A headline and a detail to write under the picture."""

    @classmethod
    def parse(cls, ending: str, query: Query, *, web: bool) -> Export:
        """An export of a tiling. Whatever is past a limit is refused here, before any work."""
        from webapp.drawing.scenes import MAX_DETAIL

        tiling, limits = parse_tiling(query, finished=not query.flag("screen")), FORMATS[ending]
        most_k = limits.web_k if web else limits.command_k
        if query.flag("screen"):
            view = Viewport.parse(query, tiling).view(tiling)
            overview = ending == "png" and view.size > MAX_DETAIL
        elif "board" in query:
            view, overview = tiling.region, False
        else:
            view = parse_view(query, tiling)
            may_shrink = ending == "png" and "view" in query and "cell" not in query
            overview = may_shrink and view.size > 2**most_k
        if view != tiling.region and ending != "png":
            raise InputError(_("Only a PNG can show a part of the board: leave out view."))
        if view.size > 2**most_k and not overview:
            raise InputError(_too_many_squares(ending, tiling, most_k))
        part = None if view == tiling.region else view
        return cls(ending, tiling, part, overview).with_options(query, web=web)

    def with_options(self, query: Query, *, web: bool) -> Export:
        """A copy with the query's options. A picture that would be too large is refused."""
        from webapp.drawing.scenes import MAX_GRID

        board, screen = self.board, query.flag("screen")
        if query.choice("board", BOARDS, "step") == "finished" and not screen:
            board = board.at(board.total)
        export = replace(
            self,
            board=board,
            colours=query.choice("colours", SCHEMES, "level"),
            numbers=query.flag("numbers", True) and not (screen and self.side > MAX_GRID),
            frames=query.flag("frames", True),
            axes=query.flag("axes", screen),
            base=query.number("base", 0, 1, 0),
        )
        return replace(export, cell=export._cell(query, FORMATS[self.ending].most_pixels(web)))

    def _cell(self, query: Query, most_pixels: int) -> int:
        most = most_pixels // self.side
        usual = max(1, FORMATS[self.ending].usual_pixels // self.side)
        if self.numbers and (self.ending == "gif" or query.flag("screen")):
            # The default size grows, within the limit, until the numbers are large enough to read.
            larger = [usual * times for times in (1, 2, 4) if usual * times <= most]
            needed = self.numbered_cell
            usual = next((cell for cell in larger if cell >= needed), usual)
        cell = query.number("cell", 1, MAX_CELL, usual)
        if most_pixels and cell > most:
            message = _(
                "A {format} can be {most} pixels a side. "
                "For this board, ask for cell={cell} or less.",
                format=self.ending.upper(),
                most=most_pixels,
                cell=most,
            )
            raise InputError(message)
        return cell

    @property
    def whole(self) -> Rect:
        return self.board.region.rect if isinstance(self.board, Tiling) else self.board.board.rect

    @property
    def side(self) -> int:
        """How many drawn squares the longer side has."""
        from webapp.drawing.scenes import OVERVIEW

        if self.overview:
            return OVERVIEW
        return self.view.size if self.view else max(self.whole.height, self.whole.width)

    @property
    def light(self) -> bool:
        """Whether the work is quick enough to do without a helper process."""
        limits = FORMATS[self.ending]
        many_pixels = limits.web_pixels and self.cell * self.side > limits.usual_pixels
        return self.side <= 2**limits.light_k and not many_pixels

    @property
    def large(self) -> bool:
        """Whether the work takes some tenths of a second or more."""
        if self.ending == "gif":
            return self.side > 8 or self.cell * self.side > FORMATS["gif"].usual_pixels
        return self.ending == "png" and self.cell * self.side > FORMATS["png"].web_pixels // 2

    @property
    def is_picture(self) -> bool:
        return FORMATS[self.ending].usual_pixels > 0

    @property
    def filename(self) -> str:
        """Rows and columns are counted from `base`, as the user sees them."""
        board, base = self.board, self.base
        parts = ["tromino", f"{self.whole.height}x{self.whole.width}"]
        if special := board.special if isinstance(board, Tiling) else board.board.special:
            parts += [f"row{special.row + base}", f"col{special.col + base}"]
        if isinstance(board, Tiling) and board.order != "rows":
            parts.append(board.order)
        if not board.finished:
            parts.append(f"step{board.step}")
        if view := self.view:
            parts.append(f"view{view.top + base}_{view.left + base}_{view.size}")
        if self.overview:
            parts.append("overview")
        return f"{'-'.join(parts)}.{self.ending}"

    @property
    def numbered_cell(self) -> int:
        """The smallest `cell` at which the tiles' numbers can be read."""
        from webapp.drawing.scenes import MAX_DETAIL, tiling_scene

        digits = len(str(self.board.total))
        if isinstance(self.board, Tiling) and self.view and self.view.size <= MAX_DETAIL:
            digits = tiling_scene(self.board, self.view, cards=False).digits
        return ceil(_SMALLEST_NUMBER / number_size(digits))

    @property
    def drops_numbers(self) -> bool:
        """Whether numbers were asked for, and the squares are too small for them."""
        has_pixels = FORMATS[self.ending].web_pixels > 0
        return self.numbers and has_pixels and self.cell < self.numbered_cell

    def chunks(self, track: Track = iter) -> Iterator[bytes]:
        if not self.is_picture:
            from webapp.drawing import text

            writer = {"txt": text.text, "csv": text.csv, "json": text.json_text}[self.ending]
            yield from writer(self.board, track)
            return
        from webapp.drawing import raster, vector

        if self.ending == "svg":
            yield vector.svg_file(self._sheet(self.board), self.cell).encode()
        elif self.ending == "png":
            yield raster.png_file(self._sheet(self.board), self.cell)
        else:
            steps = spaced_steps(self.board.step, MAX_FRAMES)
            sheets = (self._sheet(self.board.at(steps[n])) for n in track(range(len(steps))))
            delay = max(100, min(600, 1000 // len(steps) * 10))
            yield raster.gif_file(sheets, self.cell, [delay] * (len(steps) - 1) + [4000])

    def content(self) -> bytes:
        return b"".join(self.chunks())

    def _sheet(self, board: Tiling | Answer) -> Sheet:
        from webapp.drawing import sheets
        from webapp.drawing.scenes import MAX_GRID

        cards = self.frames and (
            self.cell >= _SMALLEST_MARKED_CELL or self.cell * self.side >= _SMALLEST_MARKED_PICTURE
        )
        scene = self._scene(board, cards)
        # A still picture of an empty or finished board has no outline: the squares fill it.
        outlined = self.axes or self.ending == "gif" or 0 < board.step < board.total
        framed = cards and outlined and self.side <= MAX_GRID
        if self.axes:
            sheet = sheets.with_axes(scene, framed, self.base, _SMALLEST_AXIS_LABEL / self.cell)
        else:
            sheet = sheets.sheet_of(scene, framed)
        return sheets.captioned(sheet, *self.caption) if self.caption else sheet

    def _scene(self, board: Tiling | Answer, cards: bool) -> Scene:
        from webapp.drawing import scenes

        numbers = self.numbers and not self.drops_numbers
        if not isinstance(board, Tiling):
            return scenes.rectangle_scene(board, self.colours, numbers, cards)
        if self.overview:
            return scenes.overview_scene(board, self.view or board.region, self.colours, cards)
        return scenes.tiling_scene(board, self.view, self.colours, numbers, cards)


def spaced_steps(last: int, most: int) -> list[int]:
    """Step 0, then at most `most` more at an even stride, ending on `last`."""
    return [*range(0, last, max(1, -(-last // most))), last]


def _too_many_squares(ending: str, tiling: Tiling, most_k: int) -> str:
    values = {"format": ending.upper(), "k": most_k, "side": tiling.side}
    if ending == "png":
        return _(
            "A PNG shows each square up to k = {k}. Ask for a part, such as view=0,0,64, "
            "or for an overview, with view=0,0,{side} and no cell.",
            **values,
        )
    if tiling.k <= FORMATS[ending].command_k:
        return _(
            "{format} downloads go up to k = {k}. "
            "Ask for a smaller k, or use the command tromino solve.",
            **values,
        )
    return _("{format} goes up to k = {k}. Ask for a smaller k, or for a PNG of a view.", **values)
