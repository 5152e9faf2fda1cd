"""`tromino rectangle`."""

import click

from solver.rectangles import Answer
from webapp.cli.console import NO_SOLUTION, NUMBERS_FIRST
from webapp.cli.solve import chosen_ending, output_options, write
from webapp.drawing.exports import Export
from webapp.inputs.query import Query
from webapp.inputs.rectangle import parse_answer, parse_board


@click.command(context_settings=NUMBERS_FIRST)
@click.argument("rows")
@click.argument("cols")
@click.argument("row", required=False)
@click.argument("col", required=False)
@output_options
def rectangle(**values: str | None) -> None:
    """Cover a board of any size, or say why it cannot be done.

    The board is ROWS x COLS. If its area is one more than a multiple of 3, also give the ROW
    and COL of the special square, counted from 0.
    """
    from webapp.drawing.scenes.rectangles import RECTANGLE_SCHEMES
    from webapp.lesson.rectangle.narration import reason

    query = Query.of(values)
    query.choice("colours", RECTANGLE_SCHEMES, "level")
    answer = parse_answer(query, finished=True)
    export = Export(chosen_ending(query), answer).with_options(query, web=False)
    if not (board := parse_board(query)).tileable:
        click.echo(reason(Answer(board)), err=True)
        raise click.exceptions.Exit(NO_SOLUTION)
    write(export, values["output"])
