"""A trial is one run of the program, with the verdict on it."""

import os
import re
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from webapp.homework import printout
from webapp.homework.marking import mark
from webapp.homework.programs.invoking import EXHAUSTIVE_K, Given, Invocation
from webapp.homework.programs.processes import MAX_MEMORY_MEGABYTES, Ending, Limit, Supervisor
from webapp.homework.report import Report, Status, Task
from webapp.inputs.encoding import to_text
from webapp.inputs.query import InputError
from webapp.text.language import _, language, sentences

MAX_STOPPED = 3
"""The test ends once this many runs have exceeded a limit."""
MAX_CRASHES_IN_A_ROW = 20
_QUOTED_LINES = 6
_EXCEPTION = re.compile(r"Traceback|Exception|Error|panic")
_WINDOWS_CRASHES = {
    0xC0000005: "Segmentation fault",
    0xC000001D: "Illegal instruction",
    0xC0000094: "Floating point exception (division by zero)",
    0xC00000FD: "Segmentation fault (stack overflow)",
    0xC0000135: "A DLL that it needs was not found",
    0xC0000374: "Aborted (the heap is corrupted)",
    0xC0000409: "Aborted",
}
"""Windows' exit statuses for a crash, with the names that the same crashes have on Linux."""


class Trial(NamedTuple):
    given: Given
    report: Report
    exit_status: int = 0
    crashed: bool = False
    stopped: bool = False
    """Whether the run was stopped for exceeding a limit."""
    digest: int = 0
    """A hash of the output, to tell whether two runs printed the same."""


class Tester:
    """Runs the program on threads of its own."""

    def __init__(self, supervisor: Supervisor, pool: ThreadPoolExecutor) -> None:
        self._supervisor, self._pool = supervisor, pool
        self.timeout = supervisor.timeout

    def alone(self, invocation: Invocation, given: Given) -> Ending:
        return self._pool.submit(self._run, invocation, given).result()

    def trials(self, invocation: Invocation, inputs: list[Given]) -> Iterator[Trial]:
        """A trial for each input, or for the first few if the program keeps crashing or hanging.

        Copies that run at once can spoil one another's files. So several run at a time only
        until one fails: that run is made again, and the rest follow it one by one.
        """
        passed = stopped = crashes = 0
        for trial in self._while_passing(invocation, inputs):
            passed += 1
            yield trial
        for given in inputs[passed:]:
            trial = self._pool.submit(self._trial, invocation, given).result()
            yield trial
            stopped += 1 if trial.stopped else 0
            crashes = crashes + 1 if trial.crashed else 0
            if stopped == MAX_STOPPED or crashes == MAX_CRASHES_IN_A_ROW:
                return

    def _while_passing(self, invocation: Invocation, inputs: list[Given]) -> Iterator[Trial]:
        """Run several copies at a time, and stop before the first trial that does not pass."""
        # The first run goes alone, so that a program that eats memory is never multiplied.
        for batch in (inputs[:1], inputs[1:]):
            futures = [self._pool.submit(self._trial, invocation, given) for given in batch]
            for future in futures:
                if future.result().report.status is not Status.VALID:
                    wait([other for other in futures if not other.cancel()])
                    return
                yield future.result()

    def _trial(self, invocation: Invocation, given: Given) -> Trial:
        ending = self._run(invocation, given)
        task = Task(invocation.judge, given, invocation.base, causes=False)
        report, crashed = report_on(ending, task, self.timeout)
        stopped = bool(ending.exceeded)
        return Trial(given, report, ending.status, crashed, stopped, hash(ending.output))

    def _run(self, invocation: Invocation, given: Given) -> Ending:
        arguments = invocation.arguments(given)
        try:
            return self._supervisor.run(arguments, f"{invocation.typed(given)}\n".encode())
        except OSError as error:
            raise InputError(_cannot_start(arguments[0], error)) from error


@contextmanager
def testing(timeout: float) -> Iterator[Tester]:
    """Leaving the `with` block ends the runs that are under way."""
    supervisor = Supervisor(timeout)
    pool = ThreadPoolExecutor(_workers(), initializer=language.set, initargs=(language.get(),))
    try:
        with supervisor.watching():
            yield Tester(supervisor, pool)
    finally:
        pool.shutdown(cancel_futures=True)


def _workers() -> int:
    """One for each processor, since more would slow each run and cause false timeouts."""
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return max(2, len(allowed) if allowed else os.cpu_count() or 0)


def report_on(ending: Ending, task: Task, timeout: float) -> tuple[Report, bool]:
    """The verdict on a run, and whether the program crashed.

    An exit status other than 0 is no crash by itself, since `void main` gives one. A judge does
    count it as one.
    """
    if ending.exceeded:
        headline = _limit_message(ending.exceeded, timeout)
        return Report(Status.FAULTY, headline, quotes=_quotes(ending)), False
    report = checked(ending.output, task)
    has_result = report.drawn or report.status is Status.VALID
    raised = _EXCEPTION.search(to_text(ending.errors))
    if ending.status and (_crash_name(ending.status) or raised or task.judge or not has_result):
        is_right = report.status is Status.VALID
        notes = [_("What it had printed by then is right.")] if is_right else []
        headline = _crash_message(ending.status)
        return Report(Status.FAULTY, headline, notes, quotes=_quotes(ending)), True
    return report if has_result else replace(report, quotes=report.quotes or _quotes(ending)), False


def checked(output: bytes, task: Task) -> Report:
    if not output.strip():
        return Report(Status.FAULTY, _("The program printed nothing."))
    marked = mark("", output, task)
    faulty = (report for report in marked.reports if report.status is Status.FAULTY)
    report = next(faulty, marked.worst)
    # Drop a large correct board to save memory. The small ones are enough to rule out a cause.
    is_large = report.shape is not None and max(report.shape) > 2**EXHAUSTIVE_K
    return replace(report, drawn=None) if is_large and report.status is Status.VALID else report


def _cannot_start(program: str, error: OSError) -> str:
    message = _("Cannot start {program}: {why}.", program=program, why=error.strerror)
    if isinstance(error, FileNotFoundError) and " " in program:
        return sentences(message, _("Give the command without quotation marks round it."))
    if os.path.isfile(program):  # noqa: PTH113 (Path raises for a name that is too long)
        advice = _("Write it as you would run it, as in ./a.out or python main.py.")
        return sentences(message, advice)
    return message


def _limit_message(limit: Limit, timeout: float) -> str:
    if limit is Limit.TIME:
        return _("The program was still running after {seconds:g} s.", seconds=timeout)
    if limit is Limit.MEMORY:
        return _("The program used more than {size} MB of memory.", size=MAX_MEMORY_MEGABYTES)
    return _("The program printed more than {size} MB.", size=printout.MAX_MEGABYTES)


def _crash_name(status: int) -> str:
    if status < 0:
        return signal.strsignal(-status) or str(-status)
    return _WINDOWS_CRASHES.get(status, f"{status:#X}" if status >> 28 == 0xC else "")


def _crash_message(status: int) -> str:
    if why := _crash_name(status):
        return _("The program crashed: {why}.", why=why)
    return _("The program ended with status {status}, not 0.", status=status)


def _quotes(ending: Ending) -> list[str]:
    """What the program printed, and its error message."""
    quotes = []
    for title, data in (
        (_("It printed:"), ending.output),
        (_("Its error message:"), ending.errors),
    ):
        if lines := printout.plain(to_text(data)).strip().splitlines():
            quotes += [title, *(f"| {_printable(line)}" for line in _shortened(lines))]
    return quotes


def _shortened(lines: list[str]) -> list[str]:
    """Java names its exception on the first line, and Python on the last."""
    half = _QUOTED_LINES // 2
    return lines if len(lines) <= _QUOTED_LINES + 1 else [*lines[:half], "…", *lines[-half:]]


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else " " for char in line[:200])
