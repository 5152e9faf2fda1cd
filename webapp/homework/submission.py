"""A judge's input and a program's output for it, and whether the judge would take their format."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from solver import Tiling
from webapp.homework.judges import Judge
from webapp.homework.printout import plain
from webapp.homework.report import Report, Status, compared
from webapp.text.language import _

_INPUT_LINE = re.compile(r"\s*(\d{1,9}[\s,;]*){1,3}", re.ASCII)
_BLANKS = " \t"


class Submission(NamedTuple):
    given: Tiling | int | None
    lines: list[str]
    """The lines as they were printed. Those that held the input are left empty."""


def input_on_top(lines: list[str], judge: Judge) -> tuple[list[str], list[str]]:
    """The judge's input, if the text starts with that many numbers, and the lines without it."""
    values: list[str] = []
    for index, line in enumerate(lines):
        if not (line := plain(line).strip()):
            continue
        numbers = re.findall(r"\d+", line[:100])
        if not _INPUT_LINE.fullmatch(line[:100]) or (not values and len(numbers) == 2):
            break
        values += numbers
        if len(values) == len(judge.names):
            return values, [""] * (index + 1) + lines[index + 1 :]
    return [], lines


def submission(lines: list[str], judge: Judge, expect: Tiling | int | None) -> Submission:
    values, output = input_on_top(lines, judge)
    if expect is None:
        return Submission(judge.given(values) if values else None, output)
    return Submission(expect, output if values == judge.input_for(expect).split() else lines)


def in_format(right: Report, lines: list[str], wanted: Iterable[str], judge: Judge) -> Report:
    """The report `right`, made faulty if the lines differ from `wanted` in their format."""
    numbered = [(number, line.rstrip(_BLANKS)) for number, line in enumerate(lines, 1)]
    printed = [(number, line) for number, line in numbered if line]
    if printed and not judge.any_tiling:
        printed = numbered[printed[0][0] - 1 : printed[-1][0]]
    wanted = list(wanted)
    printed += [(len(lines), "")] * (len(wanted) - len(printed))
    for (number, line), expected in zip(printed, chain(wanted, repeat("")), strict=False):
        if line == expected or (judge.any_tiling and _spaced(line) == expected):
            continue
        headline = (
            _("The moves are right, but the format is not.")
            if judge.pieces
            else _("The tiles are right, but the format is not.")
        )
        note = _(
            "The judge takes the answer and nothing else, and line {n} differs from it.", n=number
        )
        quotes = compared(line, expected)
        return replace(right, status=Status.FAULTY, headline=headline, notes=[note], quotes=quotes)
    return right


def _spaced(line: str) -> str:
    return re.sub(f"[{_BLANKS}]+", " ", line.lstrip(_BLANKS))
