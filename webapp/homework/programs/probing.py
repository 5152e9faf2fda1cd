"""Find out how a program reads its input, from a few runs.

A *form* is the text of the input: where the size stands, whether it is k or the side, and what
separates the numbers. Each form is tried with a few inputs, called *probes*. Where the special
square comes out then shows which of the other two numbers is the row, and where counting starts.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from solver import Tiling
from webapp.homework.judges import JUDGES
from webapp.homework.programs.invoking import Invocation, inputs
from webapp.homework.programs.processes import Ending
from webapp.homework.programs.trials import MAX_STOPPED, Tester, checked
from webapp.homework.report import Report, Status, Task

_NUMBERS = ((2, 1, 2), (3, 2, 7), (2, 3, 2), (3, 5, 1), (3, 1, 3), (2, 2, 1), (3, 7, 6), (3, 3, 4))
PROBES = tuple(Tiling(*numbers) for numbers in _NUMBERS)
"""Each is on the board whether a program counts from 0 or from 1."""
_SMALLEST = Tiling(1, 1, 1)
_PATIENCE = 3
"""A form is given up if this many probes in a row print no board of the right size."""
_ENOUGH = len(PROBES) // 2
"""A guess needs this many probes to support it. A bug may spoil the others."""
_JUDGES_WITHOUT_BOARDS = ("p1228", "p1259", "ybt1327")
_FIXED_KS = range(2, 7)
_ARGUMENTS = ""
_LAYOUTS = ("{} {} {}", "{}\n{}\n{}", "{}\n{} {}", _ARGUMENTS, "{}\n{},{}", "{} {}\n{}")
_MEANINGS = (("row", "col"), ("col", "row"), ("col", "y"), ("y", "col"))


class Probe(NamedTuple):
    given: Tiling
    """Its row and column are the two numbers as they were typed."""
    ending: Ending
    report: Report
    """The verdict on the output alone, whatever the input meant."""

    @property
    def has_board(self) -> bool:
        return self.report.shape == (self.given.side, self.given.side)

    @property
    def ended_well(self) -> bool:
        return not self.ending.exceeded and not self.ending.status


class Guess(NamedTuple):
    """One way of reading the input, and the evidence for it."""

    found: int
    """How many probes had their special square where this way puts it."""
    spared: int
    """How many left that square out of every tile, which is all that a wrong board may show."""
    boards: int
    """How many printed a board of the right size."""
    faulty: int
    """How many of those boards are no tiling, whatever the input meant."""
    invocation: Invocation


class Probed(NamedTuple):
    """The result of the search."""

    probes: list[Probe]
    invocation: Invocation | None = None
    """How the program reads its input, unless that could not be found."""
    is_sure: bool = False
    only_k: int | None = None
    """The size of the program's board, if it reads no size."""

    @property
    def ignores_input(self) -> bool:
        """Whether every run printed one and the same board, even if its other lines vary."""
        reports = [one.report for one in self.probes]
        return all(report.shape for report in reports) and len({*map(_labels, reports)}) == 1


def probe(tester: Tester, command: tuple[str, ...], bases: tuple[int, ...] = (0, 1)) -> Probed:
    probed = Probed([])
    guesses: list[Guess] = []
    for plain_form in _forms(command):
        form, tried = _try_with_closing_zero(tester, plain_form)
        probed.probes.extend(tried)
        guesses = _ranked([*guesses, *_guesses(form, tried, bases)])
        if _is_sure(guesses) and not probed.ignores_input:
            return Probed(probed.probes, guesses[0].invocation, is_sure=True)
        if probed.probes == tried and (for_judge := _for_a_judge(tester, command, tried)):
            return Probed(probed.probes, for_judge, is_sure=True)
        if sum(bool(one.ending.exceeded) for one in probed.probes) == MAX_STOPPED:
            return probed
    return _last_resort(tester, command, bases, probed, guesses[0])


def _last_resort(
    tester: Tester, command: tuple[str, ...], bases: tuple[int, ...], probed: Probed, best: Guess
) -> Probed:
    """No form gave a sure guess. Try the weaker kinds of evidence in turn."""
    if probed.ignores_input:
        return probed
    if k := _fixed_k(probed.probes):
        return _without_a_size(tester, command, bases, k) or probed
    # A bug can hide the special square. Boards of the right sizes then still show the form.
    if best.faulty >= _ENOUGH:
        return probed._replace(invocation=best.invocation)
    # A bug can also crash every run that recurses, which leaves only the 2 × 2 board.
    for form in _forms(command):
        [smallest] = _try(tester, form, [_SMALLEST])
        if smallest.has_board and smallest.report.status is Status.VALID:
            larger = _try(tester, form)
            if 2 * sum(not one.ended_well for one in larger) > len(larger):
                guess = _ranked(_guesses(form, [smallest, *larger], bases))[0]
                return probed._replace(invocation=guess.invocation)
    return probed


def _fixed_k(probes: list[Probe]) -> int | None:
    """The size of the boards, if it has stayed the same while the input's size changed."""
    drawn = [one for one in probes if one.report.shape]
    shapes = {one.report.shape for one in drawn}
    if all(one.has_board for one in drawn):
        return None
    return next((k for k in _FIXED_KS if shapes == {(2**k, 2**k)}), None)


def _without_a_size(
    tester: Tester, command: tuple[str, ...], bases: tuple[int, ...], k: int
) -> Probed | None:
    """Try a program whose board has a fixed size with the special square alone."""
    givens = [Tiling(k, *(1 + at % (2**k - 1) for at in given.special)) for given in PROBES]
    for template in ("{row} {col}", "{row}\n{col}"):
        form = Invocation(command, template)
        tried = _try(tester, form, givens)
        if _is_sure(guesses := _ranked(_guesses(form, tried, bases))):
            return Probed(tried, guesses[0].invocation, is_sure=True, only_k=k)
    return None


def _ranked(guesses: Iterable[Guess]) -> list[Guess]:
    return sorted(guesses, key=_evidence, reverse=True)


def _evidence(guess: Guess) -> tuple[int, int, int]:
    return guess.found, guess.spared, guess.boards


def _is_sure(guesses: list[Guess]) -> bool:
    best, second = guesses[:2]
    return max(best.found, best.spared) >= _ENOUGH and _evidence(best) > _evidence(second)


def _for_a_judge(tester: Tester, command: tuple[str, ...], tried: list[Probe]) -> Invocation | None:
    """Some judges want no board, but a list of tiles or rows of pieces. Try their first inputs."""
    if any(one.has_board or one.ending.exceeded for one in tried):
        return None
    for name in _JUDGES_WITHOUT_BOARDS:
        invocation = Invocation(command, JUDGES[name].template, 1, name)
        given = inputs(1, name)[0]
        task = Task(name, given, 1, causes=False)
        if checked(tester.alone(invocation, given).output, task).status is Status.VALID:
            return invocation
    return None


def _try_with_closing_zero(tester: Tester, form: Invocation) -> tuple[Invocation, list[Probe]]:
    """Try a form. A program that asks for another board is tried with a closing 0 as well."""
    tried = _try(tester, form)
    if not any(one.ending.exceeded or (one.has_board and one.ending.errors) for one in tried):
        return form, tried
    closed = form._replace(template=f"{form.template}\n0")
    again = _try(tester, closed)
    is_better = sum(one.ended_well for one in again) > sum(one.ended_well for one in tried)
    return (closed, again) if is_better else (form, tried)


def _forms(command: tuple[str, ...]) -> Iterator[Invocation]:
    """The commonest come first."""
    for size_first, layout, size in product((True, False), _LAYOUTS, ("{k}", "{side}")):
        names = (size, "{row}", "{col}") if size_first else ("{row}", "{col}", size)
        if layout == _ARGUMENTS:
            yield Invocation((*command, *names), "")
        else:
            yield Invocation(command, layout.format(*names))


def _try(tester: Tester, form: Invocation, givens: Iterable[Tiling] = PROBES) -> list[Probe]:
    probes: list[Probe] = []
    for given in givens:
        ending = tester.alone(form, given)
        output = b"" if ending.exceeded else ending.output
        probes.append(Probe(given, ending, checked(output, Task(causes=False))))
        if ending.exceeded or (len(probes) == _PATIENCE and not any(p.has_board for p in probes)):
            break
    return probes


def _guesses(form: Invocation, probes: list[Probe], bases: tuple[int, ...]) -> Iterator[Guess]:
    boards = [] if _fixed_k(probes) else [one for one in probes if one.has_board]
    for names, base in product(_MEANINGS, bases):
        meant = [(one.report, _square(one.given, names, base)) for one in boards]
        yield Guess(
            found=sum(report.special == square for report, square in meant),
            spared=sum(_is_spared(report, square) for report, square in meant),
            boards=len(boards),
            faulty=sum(one.report.status is Status.FAULTY for one in boards),
            invocation=_renamed(form, names)._replace(base=base),
        )


def _square(given: Tiling, names: tuple[str, str], base: int) -> tuple[int, int]:
    """The square that the probe's two numbers mean, if they are read under these names."""
    at = {name: number - base for name, number in zip(names, given.special, strict=True)}
    return at["row"] if "row" in at else given.side - 1 - at["y"], at["col"]


def _is_spared(report: Report, square: tuple[int, int]) -> bool:
    """Whether the square is in no tile: its number is 0, or is on no other square."""
    if not report.drawn:
        return False
    board = report.drawn[0]
    return bool(np.count_nonzero(board.ids == board.ids[square]) == 1) or (
        board.labels[board.ids[square]] == 0
    )


def _renamed(form: Invocation, names: tuple[str, str]) -> Invocation:
    """The form with these placeholders in place of {row} and {col}."""
    new = {"k": "{k}", "side": "{side}", "row": f"{{{names[0]}}}", "col": f"{{{names[1]}}}"}
    if form.uses_arguments:
        added = (word.format(**new) for word in form.command[-3:])
        return form._replace(command=(*form.command[:-3], *added))
    return form._replace(template=form.template.format(**new))


def _labels(report: Report) -> tuple[object, ...]:
    if not report.drawn:
        return report.shape, report.special
    board = report.drawn[0]
    return board.ids.tobytes(), *board.labels
