"""The formats in which a board can be saved, and how large each may be.

Drawing modules are imported where they are used, so that a command loads only what it needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from solver import Tiling
from solver.tiling import MAX_GRID_K
from webapp.drawing.old_palette import number_size
from webapp.inputs.query import InputError, Query, parse_tiling, parse_view
from webapp.inputs.settings import SCHEMES
from webapp.inputs.viewport import Viewport
from webapp.text.language import _

if TYPE_CHECKING:
    from webapp.drawing.marks import Box
    from webapp.drawing.scene import Scene
    from webapp.drawing.subjects import Subject
    from webapp.drawing.text import Track

MAX_CELL = 1024
MAX_FRAMES = 120
BOARDS = ("finished", "step")
"""What `board` can ask for: the whole board, finished or as far as `step`."""
_SMALLEST_FONT, _SMALLEST_MARKED, _SMALLEST_FRAMED = 8, 8, 256
"""In pixels: a number, a square, and a whole picture."""


class Format(NamedTuple):
    mimetype: str
    web_k: int
    command_k: int
    light_k: int
    """Up to here the work is as light as a page's."""
    usual_pixels: int = 0
    web_pixels: int = 0
    command_pixels: int = 0

    def most_pixels(self, web: bool) -> int:
        """0 for a format that has none."""
        return self.web_pixels if web else self.command_pixels


FORMATS = {
    "png": Format("image/png", 12, 13, 8, 1024, web_pixels=4096, command_pixels=8192),
    "svg": Format("image/svg+xml", 8, 9, 5, 512),
    "gif": Format("image/gif", 7, 8, -1, 512, web_pixels=1024, command_pixels=1024),
    "txt": Format("text/plain", 10, MAX_GRID_K, 7),
    "csv": Format("text/csv", 10, MAX_GRID_K, 7),
    "json": Format("application/json", 10, MAX_GRID_K, 4),
}


@dataclass(frozen=True)
class Export:
    ending: str
    subject: Subject
    cell: int
    """Pixels a drawn square."""
    colours: str
    numbers: bool
    frames: bool
    """Whether an unfinished step shows its open calls."""
    axes: bool
    base: int

    @classmethod
    def of(cls, subject: Subject, ending: str, query: Query, *, web: bool) -> Export:
        """A picture that would be too large is refused here, before any work."""
        from webapp.drawing.scene import MAX_GRID

        if query.choice("board", BOARDS, "step") == "finished" and not query.flag("screen"):
            subject = subject.at(subject.total)
        limits, side = FORMATS[ending], subject.side // subject.block
        most_cell = limits.most_pixels(web) // side
        numbers = query.flag("numbers", True)
        if query.flag("screen") and subject.side > MAX_GRID:
            numbers = False
        usual_cell = max(1, limits.usual_pixels // side)
        if numbers and (ending == "gif" or query.flag("screen")):
            # Nobody chose this size, so it grows to keep the numbers, if it can.
            larger = [usual_cell * times for times in (1, 2, 4) if usual_cell * times <= most_cell]
            needed = numbered_cell(subject)
            usual_cell = next((cell for cell in larger if cell >= needed), usual_cell)
        cell = query.number("cell", 1, MAX_CELL, usual_cell)
        if limits.most_pixels(web) and cell > most_cell:
            raise InputError(
                _(
                    "A {format} can be {most} pixels a side. "
                    "For this board, ask for cell={cell} or less.",
                    format=ending.upper(),
                    most=limits.most_pixels(web),
                    cell=most_cell,
                )
            )
        colours = query.choice("colours", SCHEMES, "level")
        frames, axes = query.flag("frames", True), query.flag("axes")
        base = query.number("base", 0, 1, 0)
        return cls(ending, subject, cell, colours, numbers, frames, axes, base)

    @classmethod
    def parse(cls, ending: str, query: Query, *, web: bool) -> Export:
        """Of a tiling. Whatever is past a limit is refused here, before any work."""
        from webapp.drawing.scene import MAX_DETAIL
        from webapp.drawing.subjects import TilingSubject

        tiling, limits = parse_tiling(query, finished=not query.flag("screen")), FORMATS[ending]
        most_k = limits.web_k if web else limits.command_k
        if query.flag("screen"):
            region = Viewport.parse(query, tiling).view(tiling)
            overview = ending == "png" and region.size > MAX_DETAIL
        elif "board" in query:
            region, overview = tiling.region, False
        else:
            region = parse_view(query, tiling)
            may_shrink = ending == "png" and "view" in query and "cell" not in query
            overview = may_shrink and region.size > 2**most_k
        if region != tiling.region and ending != "png":
            raise InputError(_("Only a PNG can show a part of the board: leave out view."))
        if region.size > 2**most_k and not overview:
            raise InputError(_too_many_squares(ending, tiling, most_k))
        return cls.of(TilingSubject(tiling, region, overview), ending, query, web=web)

    @property
    def light(self) -> bool:
        limits, side = FORMATS[self.ending], self.subject.side // self.subject.block
        many_pixels = limits.web_pixels and self.cell * side > limits.usual_pixels
        return side <= 2**limits.light_k and not many_pixels

    @property
    def is_picture(self) -> bool:
        return FORMATS[self.ending].usual_pixels > 0

    @property
    def large(self) -> bool:
        """Whether the work takes some tenths of a second or more."""
        side = self.subject.side // self.subject.block
        if self.ending == "gif":
            return side > 8 or self.cell * side > FORMATS["gif"].usual_pixels
        return self.ending == "png" and self.cell * side > FORMATS["png"].web_pixels // 2

    @property
    def filename(self) -> str:
        return f"{self.subject.name(self.base)}.{self.ending}"

    @property
    def drops_numbers(self) -> bool:
        """Whether numbers were asked for, and the squares are too small for them."""
        if not self.numbers or not FORMATS[self.ending].web_pixels:
            return False
        return self.cell < numbered_cell(self.subject)

    def chunks(self, track: Track = iter) -> Iterator[bytes]:
        if self.ending == "gif":
            yield self._animation(track)
        elif self.ending == "png":
            from webapp.drawing.picture import draw, png

            scene, extent = self._scene(self.subject)
            yield png(draw(scene, self.cell, extent))
        elif self.ending == "svg":
            from webapp.drawing.svg import svg

            scene, extent = self._scene(self.subject)
            yield svg(scene, self.cell, extent).encode()
        else:
            from webapp.drawing import text

            writer = {"txt": text.text, "csv": text.csv, "json": text.json_text}[self.ending]
            yield from writer(self.subject, track)

    def content(self) -> bytes:
        return b"".join(self.chunks())

    def _scene(self, subject: Subject) -> tuple[Scene, Box | None]:
        """And the picture's edge, if it is not the board's."""
        from webapp.drawing import margins

        scene = subject.scene(self.colours, self.numbers and not self.drops_numbers)
        if not self._has_marks(subject):
            scene = replace(scene, marks=(), focus=())
        if self.axes:
            return margins.with_axes(scene, subject.rect, self.base, self.cell)
        return margins.kept_inside(scene), None

    def _has_marks(self, subject: Subject) -> bool:
        """Marks would hide many tiny squares: only a large picture of work in hand is worth it."""
        if self.cell >= _SMALLEST_MARKED:
            return self.frames
        large = self.cell * subject.side >= _SMALLEST_FRAMED
        return self.frames and large and subject.step < subject.total

    def _animation(self, track: Track) -> bytes:
        from webapp.drawing.picture import gif

        steps = spaced_steps(self.subject.step, MAX_FRAMES)
        scenes = (self._scene(self.subject.at(steps[n])) for n in track(range(len(steps))))
        if self.subject.step > MAX_FRAMES:  # From one far step to another, the veil would flash.
            scenes = ((replace(scene, focus=()), extent) for scene, extent in scenes)
        delay = max(100, min(600, 1000 // len(steps) * 10))
        return gif(scenes, self.cell, [delay] * (len(steps) - 1) + [4000])


def numbered_cell(subject: Subject) -> int:
    """The fewest pixels a square at which a picture has room for the numbers."""
    return ceil(_SMALLEST_FONT / number_size(subject.digits))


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
