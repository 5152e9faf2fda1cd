"""The `tromino` command. Each subcommand imports what it needs, so that it starts quickly."""

import io
import os
import sys
from typing import cast

import click

from webapp.cli.check import check_file, judge
from webapp.cli.console import INTERRUPTED, UNUSABLE
from webapp.cli.lesson import lesson
from webapp.cli.pieces import move_pieces
from webapp.cli.programs import try_program
from webapp.cli.rectangle import rectangle
from webapp.cli.serve import serve
from webapp.cli.solve import solve
from webapp.inputs.query import InputError


def main() -> None:
    # NumPy's linear algebra is never used here, and its threads take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe would otherwise get a code page that may have no Chinese in it.
        cast(io.TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="replace")
    try:
        # Rows of pieces have * in them, which must not be taken for file patterns.
        sys.exit(tromino.main(None, "tromino", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        problem = " ".join(error.format_message().split())
    except (InputError, OSError) as error:
        problem = str(error)
    except click.Abort:
        sys.exit(INTERRUPTED)
    click.echo(f"tromino: {problem}", err=True)
    sys.exit(UNUSABLE)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tromino")
@click.pass_context
def tromino(context: click.Context) -> None:
    """Teach divide and conquer. With no command, start the site and open it in a browser."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


for command in (serve, lesson, solve, rectangle, check_file, try_program, judge, move_pieces):
    tromino.add_command(command)
