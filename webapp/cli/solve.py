"""`tromino solve`, and the options with which any command saves a board."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from solver import ORDERS
from webapp.cli.console import NUMBERS_FIRST, print_bytes, save, with_progress
from webapp.drawing.exports import Export
from webapp.drawing.formats import FORMATS
from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import SCHEMES
from webapp.text.language import _

_PROGRESS_FROM_SIDE = {"gif": 32, "txt": 2048, "csv": 2048, "json": 2048}
_OPTIONS = [
    click.option("--step", metavar="N", help="Stop after N tiles. Default: the finished board."),
    click.option(
        "--format",
        metavar="text|png|svg|gif|csv|json",
        help="Default: the ending of FILE, or else text.",
    ),
    click.option("--cell", metavar="PX", help="The width of each square in a picture, in pixels."),
    click.option(
        "--colours",
        metavar="|".join(SCHEMES),
        help="Colour tiles by their level of recursion, by the way they face, "
        "or with three colours. Default: level.",
    ),
    click.option("--no-numbers", "numbers", flag_value="0", help="Draw no tile numbers."),
    click.option(
        "--no-frames", "frames", flag_value="0", help="Draw no gaps or outlines around sub-boards."
    ),
    click.option("--axes", flag_value="1", help="Number a picture's rows and columns."),
    click.option("--base", metavar="0|1", help="The first number on the axes. Default: 0."),
    click.option("-o", "--output", metavar="FILE", help="Save to this file instead of printing."),
]
Command = TypeVar("Command", bound=Callable[..., None])


def output_options(command: Command) -> Command:
    """Add the options. Their values stay text, and are parsed as a download's parameters are."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def chosen_ending(query: Query) -> str:
    form = query.text("format") or Path(query.text("output")).suffix[1:] or "text"
    return Query.of({"format": form}).choice("format", ["text", *FORMATS]).replace("text", "txt")


def write(export: Export, output: str | None) -> None:
    printed = output in (None, "-")
    to_terminal = printed and sys.stdout.isatty()
    if to_terminal and export.ending in ("png", "gif"):
        raise InputError(_("A picture needs a file: add -o {name}", name=export.filename))
    long = export.side >= _PROGRESS_FROM_SIDE.get(export.ending, sys.maxsize)
    shows_progress = long and not to_terminal and sys.stderr.isatty()
    chunks = export.chunks(with_progress if shows_progress else iter)
    if output is None or printed:
        print_bytes(chunks)
    else:
        save(Path(output), chunks)
    if export.drops_numbers:
        _offer_numbers(export)


def _offer_numbers(export: Export) -> None:
    cell = export.numbered_cell
    if cell * export.side <= FORMATS[export.ending].command_pixels:
        note = _(
            "The squares are too small for tile numbers. To show them, add --cell {cell}.",
            cell=cell,
        )
        click.echo(note, err=True)


@click.command(context_settings=NUMBERS_FIRST)
@click.argument("k")
@click.argument("row")
@click.argument("col")
@click.option(
    "--order",
    metavar="|".join(ORDERS),
    help="The order in which sub-boards are covered. Default: rows.",
)
@click.option("--view", metavar="TOP,LEFT,SIZE", help="Draw only this part of the board, as a PNG.")
@output_options
def solve(**values: str | None) -> None:
    """Cover a 2^K x 2^K board, and print or draw it.

    ROW and COL give the special square, counted from 0. In the printed board, -1 is the special
    square, and every other square has the number of its tile.
    """
    query = Query.of(values)
    write(Export.parse(chosen_ending(query), query, web=False), values["output"])
