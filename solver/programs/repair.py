"""Search for a small repair: edits after which the program's text passes every board.

An edit is first tried on the board that fails, which rules out nearly all. Edits of the line that
first goes wrong come first. If none repairs the program alone, the one that helps most is kept and
the search goes on from there.
"""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, takewhile
from typing import NamedTuple

from solver.programs.calling import Calling
from solver.programs.covering import Covering
from solver.programs.edits import Candidate, Editor, patched
from solver.programs.expressions import weight
from solver.programs.recording import Recorder
from solver.programs.results import BOARDS, Bug, Edit, Undecided
from solver.programs.rewrites import Rewrite, Rewriter, replacing, separate_rows
from solver.programs.running import BoardRunner
from solver.programs.subject import subject_of
from solver.programs.trials import SMALL, TrialBoard, choose, outcome, passes, progress, sweep
from solver.programs.world import World

MAX_ROUNDS = 4
_BUDGET = 24_000_000
"""The fuel for the first round. Round n gets 1/n of it. Parsing an edited text uses fuel too."""
_SAMPLE = (*SMALL, *BOARDS[20:84:7], *BOARDS[84::85])
_MAX_NODES = 4000
Trials = Iterator[tuple[Rewrite, BoardRunner]]


class Repair(NamedTuple):
    bug: Bug
    edits: tuple[Edit, ...]
    lines: tuple[int, ...]


class _Attempt(NamedTuple):
    progress: int
    """How near the edited program comes to covering the board that failed."""
    rewrite: Rewrite


def repair(world: World, calling: Calling, failing: TrialBoard, rounds: int) -> Repair | None:
    return _Search(world, calling).run(failing, rounds)


def repair_first_call(world: World, working: Calling) -> Repair | None:
    search = _Search(world, working)
    for rewrite in Rewriter(world, working).first_calls():
        text = rewrite.applied(world.subject.program.source)
        if (runner := search.read(text)) and working.fits(runner.world) and not sweep(runner):
            return search.described(text, [rewrite.bug])
    return None


def repair_rows(world: World, callings: list[Calling]) -> tuple[Calling, Repair] | None:
    """For a board whose rows are one list: the repair, and the calling that then passes."""
    search, rewrite = _Search(world, callings[0]), separate_rows(world.subject)
    if rewrite and (runner := search.read(text := rewrite.applied(world.subject.program.source))):
        calling, passed = choose(runner, callings)
        if passed and not sweep(runner):
            return calling, search.described(text, [rewrite.bug])
    return None


class _Search:
    def __init__(self, world: World, calling: Calling) -> None:
        self.world, self.calling = world, calling
        self.original = world.subject.program.source.decode().split("\n")
        self.fuel = _BUDGET

    def read(self, text: str) -> BoardRunner | None:
        self.fuel -= 40 * len(text)
        try:
            world = World(subject_of(text, self.world.subject.program.language))
        except Undecided:
            return None
        return (
            BoardRunner(world, self.calling) if len(world.slots) == len(self.world.slots) else None
        )

    def run(self, failing: TrialBoard, rounds: int) -> Repair | None:
        runner, bugs = BoardRunner(self.world, self.calling), list[Bug]()
        for done in range(rounds):
            self.fuel, attempts = _BUDGET // (done + 1), list[_Attempt]()
            if found := self.best_repair(runner, failing, attempts):
                text = found.applied(runner.program.source)
                return self.described(self.trimmed(text) if bugs else text, [*bugs, found.bug])
            if done + 1 == rounds or not (step := self.best_step(runner, attempts)):
                break
            rewrite, runner = step
            bugs.append(rewrite.bug)
            failing = next((b for b in (failing, *BOARDS) if not passes(runner, [b])), failing)
        return None

    def best_repair(
        self, runner: BoardRunner, failing: TrialBoard, attempts: list[_Attempt]
    ) -> Rewrite | None:
        subject, source = runner.world.subject, runner.program.source
        try:
            wrong = Recorder(runner.world, self.calling).recording(*failing).wrong
        except Undecided:
            return None
        if not wrong or sum(weight(function.body) for function in subject.needed) > _MAX_NODES:
            return None
        tiers = zip(*(Editor(subject, each).candidates() for each in subject.needed), strict=True)
        small, *larger = (
            sorted(chain(*tier), key=lambda changes: abs(changes[0].old.line - wrong.line))
            for tier in tiers
        )
        near = [c for c in chain(small, *larger) if {each.old.line for each in c} == {wrong.line}]
        # Prefer a repair after which every call's special square lies inside its sub-board.
        found = self.hopeful(self.swapped(runner, near), failing, attempts)
        first = [r for _, _, r in sorted((not _is_tidy(t), n, r) for n, (r, t) in enumerate(found))]
        rest = chain(
            self.swapped(runner, small), self.reread(runner), self.swapped(runner, chain(*larger))
        )
        later = (rewrite for rewrite, _ in self.hopeful(rest, failing, attempts))
        return next((r for r in chain(first, later) if self.is_right(r.applied(source))), None)

    def hopeful(self, trials: Trials, failing: TrialBoard, attempts: list[_Attempt]) -> Trials:
        """Yield the edits that pass a sample of boards, and note their progress in `attempts`."""
        for rewrite, trial in trials:
            before = trial.spent
            fixed = outcome(trial, failing) is Covering.RIGHT
            if len(trial.writes) > 1:
                attempts.append(_Attempt(1000 * fixed + progress(trial, failing[1]), rewrite))
            if fixed and passes(trial, _SAMPLE):
                yield rewrite, trial
            self.fuel -= trial.spent - before + 1000

    def swapped(self, runner: BoardRunner, candidates: Iterable[Candidate]) -> Trials:
        """Put each edit of expressions into the runner, yield it, and take it out again."""
        for changes in takewhile(lambda _: self.fuel > 0, candidates):
            splices = [replacing(change.old, change.new.text) for change in changes]
            function = changes[0].function
            runner.swap(function, patched(function.body, changes))
            yield Rewrite(changes[0].bug, splices), runner
            runner.swap(function, function.body)

    def reread(self, runner: BoardRunner) -> Trials:
        """Yield each edit of statements, with a new runner for the edited text."""
        for rewrite in Rewriter(runner.world, self.calling).statement_edits():
            if self.fuel > 0 and (trial := self.read(rewrite.applied(runner.program.source))):
                yield rewrite, trial

    def best_step(
        self, runner: BoardRunner, attempts: list[_Attempt]
    ) -> tuple[Rewrite, BoardRunner] | None:
        """The edit that makes the most progress on a sample of boards, or None if none helps."""

        def merit(trial: BoardRunner) -> int:
            near = sum(50 * passes(trial, [b]) + progress(trial, b[1]) for b in _SAMPLE[:26])
            return 2 * near + _is_tidy(trial)

        best, most = None, merit(runner)
        for attempt in sorted(attempts, key=lambda each: -each.progress)[:20]:
            trial = self.read(attempt.rewrite.applied(runner.program.source))
            if trial and (found := merit(trial)) > most:
                best, most = (attempt.rewrite, trial), found
        return best

    def is_right(self, text: str) -> bool:
        if not (runner := self.read(text)):
            return False
        right = passes(runner, _SAMPLE) and not sweep(runner)
        self.fuel -= runner.spent
        return right

    def differences(self, lines: list[str]) -> list[tuple[int, int, int, int]]:
        """Each changed line as a range of the old lines and a range of the new."""
        found = []
        for tag, a, b, c, d in SequenceMatcher(None, self.original, lines, False).get_opcodes():
            if tag == "replace" and b - a == d - c:
                found += [(a + n, a + n + 1, c + n, c + n + 1) for n in range(b - a)]
            elif tag != "equal":
                found.append((a, b, c, d))
        return found

    def trimmed(self, text: str) -> str:
        """The repaired text without any change that it does not need."""
        lines = text.split("\n")
        changed = self.differences(lines)
        for a, b, c, d in reversed(changed if len(changed) > 1 else []):
            undone = lines[:c] + self.original[a:b] + lines[d:]
            if self.is_right("\n".join(undone)):
                lines = undone
        return "\n".join(lines)

    def described(self, text: str, bugs: list[Bug]) -> Repair:
        lines, edits, replaced = text.split("\n"), [], []
        for a, b, c, d in self.differences(lines):
            if a == b:  # An added line is shown with the line before it.
                edits.append(Edit(a, self.original[a - 1], "\n".join(lines[c - 1 : d])))
                continue
            replaced.append(a + 1)
            edits.append(Edit(a + 1, self.original[a], "\n".join(lines[c:d])))
            edits += [Edit(at + 1, self.original[at], "") for at in range(a + 1, b)]
        bug = bugs[0] if len(set(bugs)) == 1 else Bug.SEVERAL
        named = replaced if bug is Bug.NUMBER and replaced else [edit.line for edit in edits]
        return Repair(bug, tuple(edits), tuple(named))


def _is_tidy(runner: BoardRunner) -> bool:
    """Whether every call on the small boards is given a square inside its own sub-board."""
    for board in SMALL:
        outcome(runner, board)
        if any(
            r and r.size > 1 and given and not r.holds(given) for r, given, _ in runner.meanings()
        ):
            return False
    return True
