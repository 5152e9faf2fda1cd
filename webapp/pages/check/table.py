"""A class's table, which grows by a few students with each request.

The page carries the finished rows, each under a digest of the files and settings that gave it.
So the server keeps nothing, and a late file or a change of theme does not mark everyone again.
"""

import json
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlencode

from pebble import ProcessExpired

from webapp.homework import marking
from webapp.homework.marking import Marked, TableRow
from webapp.homework.report import Task
from webapp.homework.students import MIN_STUDENTS_TO_SHARE, HandIn
from webapp.homework.work import CHECKER_FAILED, mark_hand_in
from webapp.pages.check.verdicts import trace_of
from webapp.pages.check.work import PASTED, from_field, to_field
from webapp.text.language import _, language
from webapp.web import heavy, turns


class Entry(NamedTuple):
    """One row of the page's table."""

    columns: TableRow
    path: str
    unusable: bool
    bug: str
    trace: str
    """The query of /trace that shows the program or its bug, if there is one."""

    @property
    def short_name(self) -> str:
        """The file's name, without the folders and the export's prefix."""
        name = self.columns.file.rstrip("/").rpartition("/")[2]
        return name.rpartition("_assignsubmission_file_")[2]


Runner = Callable[..., list[Entry]]
"""Runs a job in one of the worker processes."""


@dataclass(frozen=True)
class ClassTable:
    marked: dict[str, list[Entry]]
    """The rows of each student who has been marked, by digest."""
    students: int

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.marked.values() for entry in entries]

    @property
    def finished(self) -> bool:
        return len(self.marked) == self.students

    def carried(self) -> str:
        """The finished rows, as the value of the hidden field that brings them back."""
        return to_field(json.dumps(self.marked).encode())

    def tally(self) -> str:
        return marking.tally([entry.columns for entry in self.entries])

    def commonest_bugs(self) -> list[tuple[str, list[Entry]]]:
        entries = self.entries
        groups = marking.commonest_bugs([entry.bug for entry in entries])
        return [(bug, [entries[place] for place in places]) for bug, places in groups]

    def csv(self) -> bytes:
        return marking.csv_of([entry.columns for entry in self.entries])


def marked_table(hand_ins: list[HandIn], task: Task, carried: str, seconds: float) -> ClassTable:
    """The table with the rows that the page carried, and as many more as fit in the time."""
    deadline, rows = monotonic() + seconds, _carried_rows(carried)
    students = {_digest(hand_in, task): hand_in for hand_in in hand_ins}
    waiting = deque(digest for digest in students if digest not in rows)

    def mark_until_deadline(run: Runner) -> None:
        while monotonic() < deadline:
            try:
                digest = waiting.popleft()
            except IndexError:
                return
            if not (entries := _marked_by_worker(run, students[digest], task)):
                return
            rows[digest] = entries

    runners: list[Runner] = [partial(heavy.run, large=True)]
    if len(students) >= MIN_STUDENTS_TO_SHARE and (os.cpu_count() or 1) > 1:
        runners.append(heavy.run_on_spare)
    with turns.given_up(), ThreadPoolExecutor(len(runners)) as pool:
        # Each thread needs the request's language, which is in its context.
        for thread in [
            pool.submit(copy_context().run, mark_until_deadline, run) for run in runners
        ]:
            thread.result()
    return ClassTable(
        {digest: rows[digest] for digest in students if digest in rows}, len(students)
    )


def _digest(hand_in: HandIn, task: Task) -> str:
    return blake2b(repr((hand_in, task, language.get())).encode(), digest_size=9).hexdigest()


def _marked_by_worker(run: Runner, hand_in: HandIn, task: Task) -> list[Entry]:
    """A student's rows, or none if the server is busy. Work that stops the worker gets a row."""
    try:
        return run(entries_of, hand_in, task)
    except heavy.TooLong as error:
        reason = str(error)
    except heavy.Busy as error:
        if not isinstance(error.__cause__, ProcessExpired):
            return []
        reason = _(CHECKER_FAILED)
    stopped = marking.unusable(hand_in.files[0].path, reason)
    return [_entry(stopped._replace(student=hand_in.student), {})]


def entries_of(hand_in: HandIn, task: Task) -> list[Entry]:
    files = {file.path: file for file in hand_in.files}
    table = mark_hand_in(hand_in, task)
    return [_entry(marked, trace_of(marked.worst, files[marked.name])) for marked in table]


def _entry(marked: Marked, trace: dict[str, object]) -> Entry:
    name = _("Pasted text") if marked.name == PASTED else marked.name
    columns = marking.table_row(marked._replace(name=name))
    return Entry(columns, marked.name, marked.unusable, marked.worst.bug, urlencode(trace))


def _carried_rows(value: str) -> dict[str, list[Entry]]:
    """The rows in the hidden field. If it is damaged there are none, and marking starts again."""
    try:
        return {
            digest: [
                Entry(TableRow(*columns), str(path), bool(unusable), str(bug), str(trace))
                for columns, path, unusable, bug, trace in entries
            ]
            for digest, entries in json.loads(from_field(value)).items()
        }
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}
