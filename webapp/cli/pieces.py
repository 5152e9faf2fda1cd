"""`tromino pieces`."""

import click

from solver.pieces import rules
from webapp.cli.console import NO_SOLUTION, NUMBERS_FIRST, print_lines
from webapp.inputs.puzzle import parse_puzzle
from webapp.inputs.query import Query, term
from webapp.text.language import _


@click.command(name="pieces", context_settings=NUMBERS_FIRST)
@click.argument("n", required=False)
@click.option("--shortest", is_flag=True, help="Search for the fewest moves (N up to 8).")
@click.option("--start", metavar="ROW", help='Search from this row, such as "oo**--".')
@click.option("--goal", metavar="ROW", help="The row that the search must reach.")
@click.option(
    "--rule",
    metavar="|".join(rules.RULES),
    help="Move two neighbours at a time, or one piece. Default: pair.",
)
def move_pieces(shortest: bool, **values: str | None) -> int:
    """Solve the puzzle of the black and white pieces.

    Move N white and N black pieces until they alternate, and print the row after each move.
    In a row, o is a white piece, * is a black one, and - is an empty place.
    """
    query = Query.of(values)
    n = 0 if "start" in query or "goal" in query else query.number("n", 1, rules.MAX_N)
    if n >= rules.BASE_N and not shortest and query.choice("rule", rules.RULES, "pair") == "pair":
        print_lines(rules.recursion_rows(n))
        return 0
    from solver.pieces.search import shortest as search

    puzzle = parse_puzzle(query, {name: term(name) for name in ("start", "goal")})
    if not (solutions := search(puzzle.start, puzzle.goal)):
        click.echo(_("There is no solution: the goal cannot be reached from the start."), err=True)
        return NO_SOLUTION
    print_lines(solutions.rows())
    return 0
