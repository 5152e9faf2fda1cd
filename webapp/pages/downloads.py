"""A board as a file, and the menu that offers it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flask import Blueprint, url_for
from werkzeug.wrappers import Response

from solver import Tiling
from solver.rectangles import Answer
from webapp.drawing import raster, vector
from webapp.drawing.exports import BOARDS, Export
from webapp.drawing.formats import FORMATS, MAX_CELL
from webapp.drawing.shapes import Sheet
from webapp.inputs.query import Query, parse_tiling
from webapp.inputs.settings import Settings
from webapp.lesson.tree import recursion_tree, tree_sheet
from webapp.pages import slides, worksheet
from webapp.text.language import _, listed
from webapp.text.words import size_name
from webapp.web import heavy
from webapp.web.responses import download, request_query

ENDING = f"<any({', '.join(FORMATS)}):ending>"
"""The end of a route that takes any format."""
PICTURE_ENDING = "<any(png, svg):ending>"
_FIGURE_PIXELS = {"png": 1920, "svg": 640}
"""The width of a saved recursion tree or proof figure."""
_PNG_SIDES = (512, 1024, 2048, 4096)
blueprint = Blueprint("downloads", __name__)


class Offer(NamedTuple):
    ending: str
    label: str
    cell: int | None = None
    """The pixels along a square's side, or None for the format's default."""
    drops_numbers: bool = False


class Menu(NamedTuple):
    """All that the Download menu depends on. None of it changes from step to step."""

    endpoint: str
    board: Tiling | Answer
    """The whole board, at step 0."""
    settings: Settings

    def pngs(self) -> list[Offer]:
        side = self._side
        cells = [pixels // side for pixels in _PNG_SIDES if pixels >= side]
        allowed = [cell for cell in cells if cell <= MAX_CELL]
        return [self._offer("png", f"PNG {cell * side} px", cell) for cell in allowed]

    def others(self) -> list[Offer]:
        endings = [ending for ending in FORMATS if ending != "png" and self._allows(ending)]
        if not isinstance(self.board, Tiling) and not self.board.has_tiles:
            endings = ["svg"]
        return [self._offer(ending, _label(ending)) for ending in endings]

    def trees(self) -> list[Offer]:
        has_tree = isinstance(self.board, Tiling) and self.board.k > 0
        return [Offer(ending, ending.upper()) for ending in _FIGURE_PIXELS if has_tree]

    def limits(self) -> Iterator[str]:
        """A sentence for each size limit that keeps some formats out of the menu."""
        missing: dict[int, list[str]] = {}
        for ending in FORMATS:
            if not self._allows(ending):
                name = _("PNG of every square") if ending == "png" else _label(ending)
                missing.setdefault(2 ** FORMATS[ending].web_k, []).append(name)
        for side, names in sorted(missing.items()):
            yield _("{formats}: up to {size}.", formats=listed(names), size=size_name(side))

    def sheets(self) -> list[tuple[str, str]]:
        """The label and address of each page to print."""
        if not isinstance(tiling := self.board, Tiling):
            return []

        def link(label: str, endpoint: str, ks: range, with_special: bool) -> tuple[str, str]:
            """A link to the page at the nearest size that it supports. The label names it."""
            k = max(ks[0], min(tiling.k, ks[-1]))
            fields: dict[str, Any] = {"k": k}
            if with_special and k == tiling.k:
                fields |= tiling.special._asdict()
            fields |= {"order": tiling.order} | self.settings.lasting()
            return f"{label} ({size_name(2**k)})", url_for(endpoint, **fields)

        return [
            link(_("Slides"), "slides.show", slides.KS, with_special=True),
            link(_("Worksheet"), "worksheet.show", worksheet.KS, with_special=False),
        ]

    @property
    def _side(self) -> int:
        return Export("png", self.board).side

    def _allows(self, ending: str) -> bool:
        return self._side <= 1 << FORMATS[ending].web_k

    def _offer(self, ending: str, label: str, cell: int | None = None) -> Offer:
        query = Query.of({"cell": cell, "numbers": self.settings.numbers})
        export = Export(ending, self.board).with_options(query, web=True)
        return Offer(ending, label, cell, export.drops_numbers)


def tiling_menu(tiling: Tiling, settings: Settings) -> Menu:
    return Menu("downloads.board", tiling.at(0), settings)


def _label(ending: str) -> str:
    return {"gif": _("Animated GIF"), "txt": _("Text")}.get(ending, ending.upper())


def send(export: Export) -> Response:
    content = heavy.run(export.content, light=export.light, large=export.large)
    return download(content, FORMATS[export.ending].mimetype, export.filename)


def send_picture(sheet: Sheet, name: str, ending: str) -> Response:
    """A small figure, as PNG or SVG."""
    cell = round(_FIGURE_PIXELS[ending] / sheet.extent.width)
    drawn = (
        raster.png_file(sheet, cell) if ending == "png" else vector.svg_file(sheet, cell).encode()
    )
    return download(drawn, FORMATS[ending].mimetype, f"{name}.{ending}")


@blueprint.get(f"/tree.{PICTURE_ENDING}")
def tree(ending: str) -> Response:
    query = request_query()
    tiling = parse_tiling(query, finished=True)
    if query.choice("board", BOARDS, "step") == "finished":
        tiling = tiling.at(tiling.total)
    name = f"tromino-tree-{tiling.side}x{tiling.side}-step{tiling.step}"
    return send_picture(tree_sheet(recursion_tree(tiling)), name, ending)


@blueprint.get(f"/board.{ENDING}")
def board(ending: str) -> Response:
    return send(Export.parse(ending, request_query(), web=True))
