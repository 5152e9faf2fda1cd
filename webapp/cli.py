"""The `tromino` command. Each subcommand imports what it needs, so that all start quickly."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, cast

import click

from solver import ORDERS, pieces
from webapp.drawing.palette import SCHEMES
from webapp.exports import FORMATS, Export
from webapp.homework import printout
from webapp.homework.checking import CHECKED_JUDGES, check
from webapp.homework.judges import JUDGES, answer
from webapp.language import LANGUAGES, _, language
from webapp.puzzle import parse_puzzle
from webapp.query import InputError, Query

NO_SOLUTION, UNUSABLE, INTERRUPTED = 1, 2, 130
_PROGRESS_FROM_K = {"gif": 5, "txt": 11, "csv": 11, "json": 11}
# So that a negative number reaches our own range check, and is not taken for an option.
_NUMBERS_FIRST = {"ignore_unknown_options": True}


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
    """Teach divide and conquer. With no command, serve the lesson and open it in a browser."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


@tromino.command()
@click.option("--host", default="127.0.0.1", help="Where to listen; 0.0.0.0 lets students in.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: the first free from 8000.")
@click.option("--public-url", default="", help="The address at which a reverse proxy serves us.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(host: str, port: int | None, public_url: str, no_browser: bool) -> None:
    """Serve the lessons."""
    from webapp.server import run

    run(host, port, public_url, open_browser=not no_browser)


@tromino.command(context_settings=_NUMBERS_FIRST)
@click.argument("k")
@click.argument("row")
@click.argument("col")
@click.option("--order", metavar="|".join(ORDERS), help="Default: rows.")
@click.option("--step", metavar="N", help="Stop after N tiles. Default: the finished board.")
@click.option("--format", "form", metavar="text|png|svg|gif|csv|json", help="Default: by FILE.")
@click.option("--cell", metavar="PX", help="Pixels a square.")
@click.option("--colours", metavar="|".join(SCHEMES), help="Default: level.")
@click.option("--no-numbers", is_flag=True, help="Leave the numbers out of a picture.")
@click.option("--view", metavar="TOP,LEFT,SIZE", help="A PNG of this region alone.")
@click.option("-o", "--output", metavar="FILE", default="-", help="Its ending picks the format.")
def solve(form: str | None, no_numbers: bool, output: str, **values: str | None) -> None:
    """Tile the 2^K x 2^K board whose special square is at ROW, COL (from 0)."""
    named = Query.of({"format": form or Path(output).suffix[1:] or "text"})
    ending = named.choice("format", ["text", *FORMATS]).replace("text", "txt")
    export = Export.parse(ending, Query.of(values | {"numbers": int(not no_numbers)}), web=False)
    to_terminal = output == "-" and sys.stdout.isatty()
    if to_terminal and ending in ("png", "gif"):
        raise InputError(_("A picture needs a file: add -o {name}", name=export.filename))
    long = export.tiling.k >= _PROGRESS_FROM_K.get(ending, 99) and not to_terminal
    chunks = export.chunks(_with_progress if long and sys.stderr.isatty() else iter)
    if output == "-":
        _print(chunks)
    else:
        _save(Path(output), chunks)


@tromino.command(name="check")
@click.argument("file", type=click.File("rb"))
@click.option("--judge", type=click.Choice(CHECKED_JUDGES, case_sensitive=False))
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
def check_file(file: BinaryIO, judge: str | None, lang: str) -> int:
    """Check what a program printed. A FILE of - is standard input."""
    language.set(lang)
    reports = check(_read(file), judge)
    for number, report in enumerate(reports, 1):
        title = f"{number}. " * (len(reports) > 1) + report.headline
        click.echo("\n  ".join([title, *report.notes]).replace("\u00a0", " "))
    return max(report.status for report in reports)


@tromino.command(name="pieces", context_settings=_NUMBERS_FIRST)
@click.argument("n", required=False)
@click.option("--shortest", is_flag=True, help="Search for the fewest moves (N up to 8).")
@click.option("--start", metavar="ROW", help="Search from this row, such as 'oo**--'.")
@click.option("--goal", metavar="ROW", help="Search for this row.")
@click.option("--rule", metavar="|".join(pieces.RULES), help="What a move lifts. Default: pair.")
def move_pieces(shortest: bool, **values: str | None) -> int:
    """Move N white and N black pieces until they alternate, and print each row."""
    query = Query.of(values)
    n = 0 if "start" in query or "goal" in query else query.number("n", 1, pieces.MAX_N)
    if n >= pieces.BASE_N and not shortest and query.choice("rule", pieces.RULES, "pair") == "pair":
        _print_lines(pieces.recursion_rows(n))
        return 0
    from solver.search import shortest as search

    puzzle = parse_puzzle(query)
    if not (solutions := search(puzzle.start, puzzle.goal)):
        click.echo(_("No solution: no moves lead from the start to the goal."), err=True)
        return NO_SOLUTION
    _print_lines(solutions.rows())
    return 0


@tromino.command()
@click.argument("name", type=click.Choice(list(JUDGES), case_sensitive=False))
def judge(name: str) -> None:
    """Read an online judge's input, and print the output that it accepts."""
    _print_lines(answer(name, printout.cleaned(_read(sys.stdin.buffer))))


def _read(file: BinaryIO) -> str:
    return printout.decoded(file.read(printout.MAX_BYTES + 1))


def _with_progress(rounds: range) -> Iterator[int]:
    with click.progressbar(rounds, file=sys.stderr) as bar:
        yield from bar


def _print_lines(lines: Iterable[str]) -> None:
    _print(["\n".join([*lines, ""]).encode()])


def _print(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # The reader has seen enough. Python flushes again on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _save(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file and then take its place, so that a failure leaves it as it was."""
    in_place = path.exists() and not path.is_file()  # Such as /dev/null, which must stay itself.
    target = Path(os.path.realpath(path))
    draft = path if in_place else target.with_name(f".tromino-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not in_place:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(_("Cannot write {path}: {why}.", path=path, why=error.strerror)) from error
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
