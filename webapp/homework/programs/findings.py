"""What the trials of one program show, taken together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from solver import Tiling
from solver.judging.diagnosis import Fit, fitting_slips, still_fitting
from solver.textbook.running import printed
from webapp.homework.causes import Cause, causes_of
from webapp.homework.marking import Marked
from webapp.homework.programs.invoking import PLACEHOLDER, Given, Invocation, boards_of, inputs
from webapp.homework.programs.probing import Probed, probe
from webapp.homework.programs.trials import Tester, Trial, report_on
from webapp.homework.report import Report, Status, Task, board_headline
from webapp.text.language import _, sentences

Progress = Callable[[Iterable[Trial], int], Iterable[Trial]]
"""Shows progress as it passes the trials on. Its second argument is how many to expect."""


class Findings(NamedTuple):
    invocation: Invocation
    trials: list[Trial]
    planned: int
    causes: list[Cause]
    """The bugs that fit every run, on the smallest board that shows them."""
    probed: Probed | None = None
    """The search that found `invocation`, unless the user gave it."""
    suggested: Invocation | None = None
    """The way in which the program reads its input, if the user gave another."""

    def having(self, status: Status) -> list[Trial]:
        return [trial for trial in self.trials if trial.report.status is status]

    @property
    def status(self) -> Status:
        worst_first = (Status.FAULTY, Status.UNDECIDED, Status.VALID)
        return next(status for status in worst_first if self.having(status))

    def table(self) -> list[Marked]:
        """A row for each run. Its side, row and column come from the input, not the output."""
        table = []
        for given, report, *_rest in self.trials:
            if isinstance(given, Tiling):
                report = replace(report, shape=(given.side, given.side), special=given.special)
            table.append(Marked(self.invocation.name(given), [report]))
        return table


def tested_as_given(
    tester: Tester, invocation: Invocation, max_k: int, progress: Progress
) -> Findings:
    """Test the program on input in the user's form. If most runs fail, look for a better form."""
    found = _tested(tester, invocation, inputs(max_k, invocation.judge), progress)
    passed = len(found.having(Status.VALID))
    command = tuple(word for word in invocation.command if not PLACEHOLDER.fullmatch(word))
    is_explained = found.causes or invocation.judge or 2 * passed > len(found.trials)
    if is_explained or Invocation(command).uses_arguments:
        return found
    probed = probe(tester, command)
    if not probed.invocation or not probed.is_sure or probed.only_k:
        return found
    # Do not suggest a form that differs from the user's only in its line breaks.
    sample = Tiling(3, 1, 4)
    is_other = probed.invocation.name(sample) != invocation.name(sample)
    return (
        found._replace(suggested=probed.invocation)
        if is_other or _all_crashed_or_stopped(found)
        else found
    )


def _all_crashed_or_stopped(found: Findings) -> bool:
    return all(trial.crashed or trial.stopped for trial in found.trials)


def tested_as_found(
    tester: Tester, command: tuple[str, ...], bases: tuple[int, ...], max_k: int, progress: Progress
) -> Findings | Report:
    """Find how the program reads its input, and test it. If that fails, report on one run."""
    probed = probe(tester, command, bases)
    if invocation := probed.invocation:
        planned = boards_of(probed.only_k) if probed.only_k else inputs(max_k, invocation.judge)
        return _tested(tester, invocation, planned, progress)._replace(probed=probed)
    if probed.ignores_input:
        task = Task(base=bases[0])
        report, _crashed = report_on(probed.probes[0].ending, task, tester.timeout)
        lead = _("The program ignores its input, so only the board that it prints was checked.")
        advice = _("To try its function on every board, give the source file to tromino check.")
        headline = sentences(lead, report.headline)
        return replace(report, headline=headline, notes=[*report.notes, advice])
    first = probed.probes[0]
    typed = Invocation(command).name(first.given)
    report, _crashed = report_on(first.ending, Task(causes=False), tester.timeout)
    return Report(
        Status.UNDECIDED,
        _("Cannot tell how the program reads its input. Describe it with --input."),
        [sentences(_("It was first given {input}.", input=typed), report.headline)],
        quotes=report.quotes,
    )


def _tested(
    tester: Tester, invocation: Invocation, planned: list[Given], progress: Progress
) -> Findings:
    trials = list(progress(tester.trials(invocation, planned), len(planned)))
    failed = [trial for trial in trials if trial.report.status is not Status.VALID]
    causes = []
    if failed and (fits := _common_fits(trials, failed)):
        trials = [_with_causes(trial, fits) for trial in trials]
        causes = next(trial.report.causes for trial in trials if trial.report.causes)
    return Findings(invocation, trials, len(planned), causes)


def _common_fits(trials: list[Trial], failed: list[Trial]) -> list[Fit]:
    """The bugs that print every board that the program did, and can account for every crash."""
    wrong = [trial for trial in failed if _has_wrong_tiles(trial)]
    crashes = [t.given for t in failed if t.crashed and isinstance(t.given, Tiling)]
    if not wrong or len(wrong) + len(crashes) < len(failed):
        return []
    passed = [trial for trial in trials if trial.report.status is Status.VALID]
    first, *others = [
        (report.drawn[0], given.special)
        for given, report, *_rest in wrong + passed
        if report.drawn and isinstance(given, Tiling)
    ]
    fits = fitting_slips(*first)
    for board, special in others:
        fits = fits and still_fitting(fits, board, special)
    return [
        fit for fit in fits if all(printed(fit.slip.program, crash) is None for crash in crashes)
    ]


def _has_wrong_tiles(trial: Trial) -> bool:
    """False for the right tiles in a judge's wrong format, and for a board of another size."""
    given, report = trial.given, trial.report
    if not isinstance(given, Tiling) or not report.drawn:
        return False
    is_wrong = bool(report.drawn[1].faults) or report.special != given.special
    return is_wrong and report.shape == (given.side, given.side)


def _with_causes(trial: Trial, fits: list[Fit]) -> Trial:
    """The trial with its causes. A proved bug also settles a board that was undecided."""
    given, report = trial.given, trial.report
    if not isinstance(given, Tiling) or not _has_wrong_tiles(trial):
        return trial
    if report.status is Status.UNDECIDED:
        headline = board_headline(Status.FAULTY, (given.side, given.side))
        report = replace(report, status=Status.FAULTY, headline=headline, notes=[])
    here = [fit._replace(special=given.special) for fit in fits]
    return trial._replace(report=replace(report, causes=causes_of(here, given.side)))
