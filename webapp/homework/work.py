"""Mark a student's files, each of which may be a program, a printout or neither."""

import logging
from pathlib import PurePosixPath

from solver.programs.parsing import language_of
from solver.programs.results import Obstacle
from solver.programs.verdict import judge
from webapp.homework import printout
from webapp.homework.archives import File
from webapp.homework.marking import Marked, mark, unusable
from webapp.homework.report import Counting, Report, Status, Task
from webapp.homework.source import explain
from webapp.homework.students import HandIn
from webapp.inputs.query import InputError
from webapp.text.language import N_, _, listed, sentences

CHECKER_FAILED = N_("Tromino failed on this file. Please report it as a bug.")
_NAMED_FILES = 3


def mark_file(file: File, task: Task) -> Marked:
    try:
        text = printout.decoded(file.read())
    except InputError as error:
        return unusable(file.path, str(error))
    if not language_of(text):
        return mark(file.path, text, task)
    return Marked(file.path, [_program_report(text, task)])


def _program_report(text: str, task: Task) -> Report:
    verdict = judge(text, task.roles)
    words, failure = explain(verdict), verdict.failure
    return Report(
        Status(verdict.status),
        words.headline,
        [*filter(None, [words.detail, *words.notes])],
        shape=(failure.side, failure.side) if failure else None,
        special=failure.special if failure else None,
        counting=Counting(verdict.base),
        bug=words.bug if verdict.bug else "",
        program=verdict,
    )


def mark_hand_in(hand_in: HandIn, task: Task) -> list[Marked]:
    """A verdict for each program and printout of one student, or one that says there is none."""
    files = [file for file in hand_in.files if file.data is not None or file.problem]
    table = [_mark_safely(file, task) for file in files]
    if not hand_in.was_chosen:
        # A file that could not be opened may be the work itself, so it always keeps its row.
        kept = [
            one for one, file in zip(table, files, strict=True) if file.problem or _is_work(one)
        ]
        table = kept or [_nothing_readable(hand_in, table)]
    return [marked.without_boards()._replace(student=hand_in.student) for marked in table]


def _mark_safely(file: File, task: Task) -> Marked:
    """A fault in the checker costs only the row of the file that met it."""
    try:
        return mark_file(file, task)
    except Exception:
        logging.getLogger(__name__).exception("A file could not be checked.")
        return unusable(file.path, _(CHECKER_FAILED))


def _is_work(marked: Marked) -> bool:
    """Whether it is more than a note, a header or a helper beside the real work."""
    program = marked.worst.program
    is_helper = program and program.doubt and program.doubt.obstacle is Obstacle.NO_RECURSION
    return not marked.unusable and not is_helper


def _nothing_readable(hand_in: HandIn, table: list[Marked]) -> Marked:
    """The row of a student with no verdict. It says why, if any file could be tried."""
    if table:
        return max(table, key=lambda marked: marked.worst.program is not None)
    paths = [file.path for file in hand_in.files if not file.path.endswith("/")]
    if not paths:
        return unusable(hand_in.files[0].path, _("Nothing was handed in."))
    names = listed([PurePosixPath(path).name for path in paths[:_NAMED_FILES]])
    found = _(
        "There is no source file or printout, only {names}.",
        names=names + "…" * bool(paths[_NAMED_FILES:]),
    )
    return unusable(paths[0], sentences(found, _("Ask for the source file, alone or in a zip.")))
