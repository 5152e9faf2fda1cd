"""`tromino check` and `tromino judge`."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import click

from solver import Tiling
from solver.programs.results import Role
from webapp.cli.console import print_bytes, print_lines, read, save
from webapp.homework import printout
from webapp.homework.archives import File, Unpacker
from webapp.homework.expected import FIELDS, parse_expected
from webapp.homework.judges import JUDGES, answer
from webapp.homework.marking import FORMATS, Marked
from webapp.homework.report import Task
from webapp.homework.students import MIN_STUDENTS_TO_SHARE, HandIn, hand_ins
from webapp.inputs.query import InputError, Query
from webapp.text.language import LANGUAGES, _, language

_MOST_PROCESSES = 8


@click.command(name="check")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--expect",
    metavar="K,ROW,COL",
    help="The input that a printout is for. With --judge, it is the judge's input.",
)
@click.option("--base", type=click.IntRange(0, 1), default=0, help="The first row and column.")
@click.option(
    "--judge",
    type=click.Choice(list(JUDGES), case_sensitive=False),
    help="Check a printout by this online judge's rules.",
)
@click.option(
    "--parameters",
    metavar="ROLE,...",
    help=f"What a program's parameters mean, in their order: {', '.join(Role)}.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), False),
    help="Default: by the ending of FILE, or else text.",
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save the report here."
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    help="The language of the report.",
)
def check_file(
    files: tuple[str, ...],
    expect: str | None,
    base: int,
    judge: str | None,
    parameters: str | None,
    form: str | None,
    output: Path | None,
    lang: str,
) -> int:
    """Check programs, or what they printed.

    Each of FILES is a source file, a printout, a folder or a zip. A file of - is standard input.
    """
    language.set(lang)
    given = None if expect is None else _expected(expect, base, judge)
    task = Task(judge or "", given, base, roles=_roles(parameters or ""))
    ending = output.suffix.lower()[1:] if output else ""
    form = form or (ending if ending in FORMATS else "text")
    students = hand_ins(_listed(files, output))
    with click.progressbar(
        _marked(students, task),
        len(students),
        file=sys.stderr,
        hidden=len(students) == 1 or not sys.stderr.isatty(),
    ) as marked:
        table = list(chain.from_iterable(marked))
    if len(table) == 1 and table[0].unusable and form == "text" and not output:
        raise InputError(table[0].worst.headline)
    if output:
        save(output, [FORMATS[form](table)])
    else:
        print_bytes([FORMATS[form](table)])
    return max(marked.status for marked in table)


def _expected(text: str, base: int, judge: str | None) -> Tiling | int:
    values = printout.plain(text).replace(",", " ").split()
    if judge:
        return JUDGES[judge].given(values)
    if len(values) != 3:
        raise InputError(_("--expect takes K,ROW,COL, as in 3,1,5."))
    return parse_expected(Query(zip(FIELDS, values, strict=True)), base)


def _roles(text: str) -> tuple[Role, ...]:
    words = printout.plain(text).replace(",", " ").split()
    choices = (Query.of({"--parameters": word}).choice("--parameters", [*Role]) for word in words)
    return tuple(map(Role, choices))


def _listed(patterns: tuple[str, ...], output: Path | None) -> list[File]:
    """Every file to check. A report that an earlier run left in a folder is not one of them."""
    names = list(dict.fromkeys(name for pattern in patterns for name in _matching(pattern)))
    if len(names) > printout.MAX_FILES:
        raise printout.too_many_files()
    report = output.resolve() if output else None
    if report and report in (Path(name).resolve() for name in names):
        raise InputError(_("{path} is being checked. Save the report elsewhere.", path=output))
    unpacker, files = Unpacker(), []
    for name in names:
        if name == "-":
            files.append(File(name, name, sys.stdin.buffer.read(printout.MAX_BYTES + 1)))
        else:
            files += unpacker.from_disk(name)
    kept = [
        file
        for file in files
        if not (isinstance(file.data, Path) and file.data.resolve() == report)
    ]
    return kept or files


def _matching(pattern: str) -> list[str]:
    """Windows leaves a pattern such as *.txt for the program to expand."""
    if sys.platform != "win32":
        return [pattern]
    from glob import glob

    return sorted(glob(pattern)) or [pattern]  # noqa: PTH207


def _marked(students: list[HandIn], task: Task) -> Iterator[list[Marked]]:
    """Each student's verdicts, in order. A class is shared among the processor's cores."""
    # Imported here, so that the commands that check nothing start without NumPy.
    from webapp.homework.work import mark_hand_in

    job = partial(mark_hand_in, task=task)
    if len(students) < MIN_STUDENTS_TO_SHARE:
        yield from map(job, students)
        return
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    pool = ProcessPoolExecutor(processes, initializer=_prepare, initargs=(language.get(),))
    try:
        yield from pool.map(job, students)
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare(lang: str) -> None:
    """Set up one of the processes. Ctrl-C is left to the first, which ends the others."""
    language.set(lang)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@click.command()
@click.argument("name", type=click.Choice(list(JUDGES), case_sensitive=False))
def judge(name: str) -> None:
    """Print the output that an online judge accepts.

    The judge's input is read from standard input.
    """
    print_lines(answer(name, printout.cleaned(read(sys.stdin.buffer))))
