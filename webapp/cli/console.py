"""What the commands share: exit statuses, reading, printing and saving."""

import errno
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from webapp.homework import printout
from webapp.inputs.query import InputError
from webapp.text.language import _

NO_SOLUTION, UNUSABLE, INTERRUPTED = 1, 2, 130
# So that a negative number reaches our own range check, and is not taken for an option.
NUMBERS_FIRST = {"ignore_unknown_options": True}


def read(file: BinaryIO) -> str:
    return printout.decoded(file.read(printout.MAX_BYTES + 1))


def with_progress(rounds: range) -> Iterator[int]:
    with click.progressbar(rounds, file=sys.stderr) as bar:
        yield from bar


def print_lines(lines: Iterable[str]) -> None:
    print_bytes(["\n".join([*lines, ""]).encode()])


def print_bytes(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # The reader has seen enough. Python flushes again on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def cleaning_up_on_signals() -> Iterator[None]:
    """Left to themselves, these signals would end the process before any `finally` runs."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT")
    endings = [ending for ending in signal.Signals if ending.name in names]
    # One that is ignored, as under nohup, stays so.
    fatal = [ending for ending in endings if signal.getsignal(ending) is signal.SIG_DFL]
    for ending in fatal:
        signal.signal(ending, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for ending in fatal:
            signal.signal(ending, signal.SIG_DFL)


@cleaning_up_on_signals()
def save(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file and then take its place, so that a failure leaves it as it was."""
    in_place = path.exists() and not path.is_file()  # Such as /dev/null, which must stay itself.
    target = Path(os.path.realpath(path))
    draft = path if in_place else target.with_name(f".tromino-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not in_place:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(_("Cannot write {path}: {why}.", path=path, why=error.strerror)) from error
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
