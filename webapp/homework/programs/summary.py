"""The findings as text for a terminal."""

import shlex
import sys
from dataclasses import replace
from itertools import groupby
from urllib.parse import urlencode

from solver import Tiling
from webapp.homework.marking import board_lines
from webapp.homework.programs.findings import Findings
from webapp.homework.programs.invoking import PLACEHOLDER, Given, Invocation, command_line
from webapp.homework.programs.trials import Trial
from webapp.homework.report import Status
from webapp.text.language import N_, _, listed, sentences
from webapp.text.words import size_name, square_name

_MAP_SIDE = 32
_SYMBOLS = {Status.VALID: ".", Status.UNDECIDED: "?", Status.FAULTY: "X"}
"""Where one symbol stands for several squares, the last of these that applies is shown."""
_NOT_RUN = "-"
_NUMBERS = {
    "k": N_("k"),
    "side": N_("the side"),
    "row": N_("the row"),
    "col": N_("the column"),
    "y": N_("the row from the bottom"),
}


def summary(findings: Findings) -> list[str]:
    paragraphs = [reading(findings), [_count(findings), *advice(findings)]]
    if findings.status is not Status.VALID and not findings.suggested:
        smallest = findings.having(findings.status)[0]
        paragraphs += [
            _smallest(findings, smallest),
            _indented(board_lines(smallest.report)),
            _causes(findings),
            _repeat(findings.invocation, smallest.given),
            *_maps(findings),
        ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return text.replace("\u00a0", " ").split("\n")


def reading(findings: Findings) -> list[str]:
    """How the program was found to read its input."""
    if not findings.probed:
        return []
    invocation = findings.invocation
    told = _reading_message(invocation, findings.probed.is_sure)
    if k := findings.probed.only_k:
        fixed = _("Its board is always {size}, so only that size is tested.", size=size_name(2**k))
        return [sentences(told, fixed)]
    strict = _("To accept only this input format, run:")
    return [sentences(told, strict), *_indented([invocation.strict_command()])]


def _reading_message(invocation: Invocation, is_sure: bool) -> str:
    if invocation.judge:
        return _("The program is written for the online judge {name}.", name=invocation.judge)
    words = PLACEHOLDER.findall(invocation.template or " ".join(invocation.command[-3:]))
    values = {"names": listed([_(_NUMBERS[word]) for word in words]), "base": invocation.base}
    if is_sure:
        return _(
            "The program reads, in this order: {names}. It counts rows and columns from {base}.",
            **values,
        )
    return _(
        "Its boards do not show how the program counts. It was given {names}, counted from {base}.",
        **values,
    )


def advice(findings: Findings) -> list[str]:
    """Remarks on the test as a whole, which a table of runs has no place for."""
    lines, trials = [], findings.trials
    if left := findings.planned - len(trials):
        ended = _("The test ended early, as the program kept crashing or had to be stopped.")
        lines.append(sentences(ended, _("Runs skipped: {n}.", n=left)))
    if odd := [t.exit_status for t in findings.having(Status.VALID) if t.exit_status]:
        remark = _(
            "The program ends with status {status}, which an online judge would count as an "
            "error. Make main return 0.",
            status=odd[0],
        )
        lines.append(remark)
    if len({trial.digest for trial in trials}) == 1 and any(t.report.shape for t in trials):
        lines.append(_("The program ignores this input: it prints the same every time."))
    if findings.suggested:
        lines.append(_("The program seems to take its input another way. Try:"))
        lines += _indented([findings.suggested.strict_command()])
    return lines


def _repeat(invocation: Invocation, given: Given) -> list[str]:
    command, typed = command_line(invocation.arguments(given)), invocation.typed(given).splitlines()
    if typed and sys.platform == "win32":
        # Command Prompt and PowerShell need different pipes, so the user types the input.
        lead = _("To repeat that run, start {command} and type:", command=command)
        return [lead, *_indented(typed)]
    if typed:
        printer = ["printf", r"%s\n"] if len(typed) > 1 else ["echo"]
        command = f"{shlex.join([*printer, *typed])} | {command}"
    return [_("To repeat that run:"), *_indented([command])]


def _count(findings: Findings) -> str:
    passed, failed, undecided = (len(findings.having(status)) for status in Status)
    return sentences(
        _("Passed {passed} of {n} runs.", passed=passed, n=len(findings.trials)),
        _("Failed: {n}.", n=failed) if failed else "",
        _("Undecided: {n}.", n=undecided) if undecided else "",
    )


def _smallest(findings: Findings, trial: Trial) -> list[str]:
    name, invocation = findings.invocation.name(trial.given), findings.invocation
    if trial.report.status is Status.FAULTY:
        title = _("Smallest failing input: {input}", input=name)
    else:
        title = _("Smallest undecided input: {input}", input=name)
    lines = replace(trial.report, causes=[]).lines()
    return [f"{title}  ({_meaning(trial.given, invocation.base)})", *_indented(lines)]


def _meaning(given: Given, base: int) -> str:
    if isinstance(given, int):
        return f"n = {given}"
    size, at = size_name(given.side), square_name(given.special, base)
    return _("{size}, special square {at}", size=size, at=at)


def _causes(findings: Findings) -> list[str]:
    if not findings.causes:
        return []
    lines = [_("The cause, which fits every failing run:")]
    lines += _indented([cause.text for cause in findings.causes])
    if moment := findings.causes[0].trace:
        address = f"/trace?{urlencode(moment)}"
        lines += _indented([_("To watch it, run tromino and open {address}", address=address)])
    return lines


def _maps(findings: Findings) -> list[list[str]]:
    trials = findings.trials
    if isinstance(trials[0].given, int):
        failing = [str(t.given) for t in trials if t.report.status is Status.FAULTY]
        return [[_("It fails for n = {values}.", values=", ".join(failing))]] if failing else []
    boards = [(t.given, t.report.status) for t in trials if isinstance(t.given, Tiling)]
    sizes = [list(results) for _k, results in groupby(boards, key=lambda board: board[0].k)]
    maps = [_map(size) for size in sizes if any(status is Status.FAULTY for _, status in size)]
    key = _("Special squares: X fails, . passes, ? is undecided, - was not run.")
    return [[key], *maps] if maps else []


def _map(results: list[tuple[Tiling, Status]]) -> list[str]:
    side = results[0][0].side
    block = max(1, side // _MAP_SIDE)
    rows = [[_NOT_RUN] * (side // block) for _row in range(side // block)]
    for ranked, symbol in _SYMBOLS.items():
        for tiling in (tiling for tiling, status in results if status is ranked):
            rows[tiling.row // block][tiling.col // block] = symbol
    failed = [status for _tiling, status in results].count(Status.FAULTY)
    title = sentences(
        _("{size}: {failed} of {n} failed.", size=size_name(side), failed=failed, n=len(results)),
        _("Each symbol stands for {size} squares.", size=size_name(block)) if block > 1 else "",
    )
    return [title, *_indented([" ".join(row) for row in rows])]


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
