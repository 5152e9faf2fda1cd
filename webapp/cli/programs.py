"""`tromino test`."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.cli.console import cleaning_up_on_signals, print_bytes, save
from webapp.homework.judges import JUDGES, MAX_JUDGED_K
from webapp.homework.marking import FORMATS, Marked
from webapp.homework.programs import invoking
from webapp.homework.report import Report
from webapp.inputs.query import InputError
from webapp.text.language import LANGUAGES, _, language

if TYPE_CHECKING:
    from webapp.homework.programs.findings import Findings
    from webapp.homework.programs.trials import Trial

_MAX_SECONDS = 3600


@click.command(name="test", context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True)
@click.option(
    "--input",
    "template",
    metavar="TEMPLATE",
    help="What the program reads, made of {k}, {side}, {row}, {col}, {y} and \\n.  "
    "[default: found by trying]",
)
@click.option(
    "--base",
    type=click.IntRange(0, 1),
    help="The number of the first row.  [default: found by trying; 0 with --input]",
)
@click.option(
    "--max-k",
    type=click.IntRange(1, MAX_JUDGED_K),
    default=invoking.EXHAUSTIVE_K,
    show_default=True,
    help=f"The largest board. Past {invoking.EXHAUSTIVE_K}, special squares are sampled.",
)
@click.option("--timeout", type=float, default=5, show_default=True, help="Seconds for each run.")
@click.option("--judge", type=click.Choice(list(JUDGES), case_sensitive=False))
@click.option("--format", "form", type=click.Choice(list(FORMATS), False), default="text")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save the report here."
)
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
@cleaning_up_on_signals()
def try_program(
    command: tuple[str, ...],
    template: str | None,
    base: int | None,
    max_k: int,
    timeout: float,
    judge: str | None,
    form: str,
    output: Path | None,
    lang: str,
) -> int:
    """Run a program on every special square, and check each board that it prints.

    For example: tromino test -- python main.py. The program runs with your own rights.
    """
    from webapp.homework.programs import findings, trials

    language.set(lang)
    _check_options(command, template or "", judge or "", max_k, timeout)
    invocation = _invocation(command, template, base, judge or "")
    with trials.testing(timeout) as tester:
        found: Findings | Report
        if template is None and not judge and not invocation.uses_arguments:
            bases = (0, 1) if base is None else (base,)
            found = findings.tested_as_found(tester, command, bases, max_k, _with_progress)
        else:
            found = findings.tested_as_given(tester, invocation, max_k, _with_progress)
    report = _written(found, form)
    if output:
        save(output, [report])
    else:
        print_bytes([report])
    return found.status


def _with_progress(trials: "Iterable[Trial]", count: int) -> "Iterator[Trial]":
    with click.progressbar(trials, count, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield from bar


def _written(found: "Findings | Report", form: str) -> bytes:
    from webapp.homework.programs.summary import advice, reading, summary

    if isinstance(found, Report):
        return FORMATS[form]([Marked("", [found])])
    if form == "text":
        return "".join(f"{line}\n" for line in summary(found)).encode()
    for line in (*reading(found), *advice(found)):
        click.echo(line, err=True)
    return FORMATS[form](found.table())


def _invocation(
    command: tuple[str, ...], template: str | None, base: int | None, judge: str
) -> invoking.Invocation:
    if template is None:
        template = JUDGES[judge].template if judge else invoking.USUAL_TEMPLATE
    if base is None:
        base = 1 if judge else 0
    template = template.replace("\\n", "\n").removesuffix("\n")
    return invoking.Invocation(command, template, base, judge)


def _check_options(
    command: tuple[str, ...], template: str, judge: str, max_k: int, timeout: float
) -> None:
    if not 0 < timeout <= _MAX_SECONDS:
        raise InputError(_("--timeout must be above 0 and at most {n}.", n=_MAX_SECONDS))
    if judge and max_k > (most := JUDGES[judge].sizes[-1]):
        raise InputError(_("That judge goes up to k = {k}.", k=most))
    # Command Prompt passes single quotes on, and PowerShell makes these options of a bare {k}.
    if template.count("'") == 1 or {"-encodedCommand", "-inputFormat"} <= {template, *command}:
        example = '--input "{k} {row} {col}"'
        raise InputError(_("Put placeholders in double quotes, as in {example}.", example=example))
    known = ("n",) if judge and JUDGES[judge].pieces else invoking.BOARD_PLACEHOLDERS
    for name in re.findall(r"\{(\w+)\}", template):
        if name not in known:
            wrong, names = "{" + name + "}", "{" + "}, {".join(known) + "}"
            problem = _("--input has {wrong}, but takes only {names}.", wrong=wrong, names=names)
            raise InputError(problem)
