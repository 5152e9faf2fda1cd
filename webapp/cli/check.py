"""`tromino check` and `tromino judge`."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from solver import Tiling
from webapp.cli.console import print_bytes, print_lines, read
from webapp.homework import printout
from webapp.homework.expected import FIELDS, parse_expected
from webapp.homework.judges import JUDGES, answer
from webapp.homework.marking import FORMATS, Marked, collect_garbage_rarely, mark, unusable
from webapp.homework.report import Task
from webapp.inputs.query import InputError, Query
from webapp.text.language import LANGUAGES, _, language


@click.command(name="check")
@click.argument("files", nargs=-1, required=True)
@click.option("--expect", metavar="K,ROW,COL", help="The input that the program was given.")
@click.option("--base", type=click.IntRange(0, 1), default=0, help="The first row and column.")
@click.option("--judge", type=click.Choice(list(JUDGES), case_sensitive=False))
@click.option("--format", "form", type=click.Choice(list(FORMATS), False), default="text")
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
def check_file(
    files: tuple[str, ...], expect: str | None, base: int, judge: str | None, form: str, lang: str
) -> int:
    """Check what programs printed. A file of - is standard input."""
    language.set(lang)
    task = Task(judge or "", None if expect is None else _expected(expect, base, judge), base)
    names = [name for pattern in files for name in _matching(pattern)]
    if len(names) > printout.MAX_FILES:
        raise printout.too_many_files()
    if len(names) == 1 and form == "text":
        from webapp.homework.checking import check

        table = [Marked(names[0], check(_contents(names[0]), task))]
    else:
        collect_garbage_rarely()
        table = [_marked(name, task) for name in names]
    print_bytes([FORMATS[form](table)])
    return max(marked.status for marked in table)


def _expected(text: str, base: int, judge: str | None) -> Tiling | int:
    values = printout.plain(text).replace(",", " ").split()
    if judge:
        return JUDGES[judge].given(values)
    if len(values) != 3:
        raise InputError(_("--expect takes K,ROW,COL, as in 3,1,5."))
    query = Query(zip(FIELDS, values, strict=True))
    return parse_expected(query, base)


def _matching(pattern: str) -> list[str]:
    """Windows leaves a pattern such as *.txt for the program to expand."""
    if sys.platform != "win32":
        return [pattern]
    from glob import glob

    return sorted(glob(pattern)) or [pattern]  # noqa: PTH207


def _contents(name: str) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return read(file)
    except OSError as error:
        raise InputError(_("Cannot read {path}: {why}.", path=name, why=error.strerror)) from error


def _marked(name: str, task: Task) -> Marked:
    try:
        marked = mark(name, _contents(name), task)
    except InputError as error:
        return unusable(name, str(error))
    return marked.without_boards()


@click.command()
@click.argument("name", type=click.Choice(list(JUDGES), case_sensitive=False))
def judge(name: str) -> None:
    """Read an online judge's input, and print the output that it accepts."""
    print_lines(answer(name, printout.cleaned(read(sys.stdin.buffer))))
