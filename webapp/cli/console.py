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
# With this setting, click passes a negative number on to our range check as an argument.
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
        # The pipe's reader has quit. Python flushes again on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def cleaning_up_on_signals() -> Iterator[None]:
    """Turn the signals that end a process into SystemExit, so that `finally` blocks run."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT")
    endings = [ending for ending in signal.Signals if ending.name in names]
    # A signal that is being ignored, as under nohup, stays ignored.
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
    """Write a temporary file and rename it, so that a failure leaves the old file as it was."""
    # A device or a pipe, such as /dev/null, must be written to and not replaced.
    in_place = path.exists() and not path.is_file()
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
