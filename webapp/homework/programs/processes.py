"""Run a command within limits of time, memory and output, and leave none of its processes behind.

Its streams are files, not pipes, so that neither side can ever wait for the other.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import psutil

from webapp.homework.printout import MAX_BYTES

MAX_MEMORY_MEGABYTES = 1024
"""This is checked by polling, because Java cannot start under a limit on its address space."""
_WATCH_SECONDS = 0.04
_QUOTED_BYTES = 4000


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()
    OUTPUT = auto()


class Ending(NamedTuple):
    """How one run of a command ended."""

    status: int
    """The exit status, or minus the number of the signal that ended the program."""
    exceeded: Limit | None
    output: bytes
    """Its standard output, or only the first and last lines if it exceeded a limit."""
    errors: bytes
    """The first and last lines of its standard error."""


@dataclass(eq=False)
class _Running:
    process: "subprocess.Popen[bytes]"
    deadline: float
    streams: tuple[IO[bytes], ...]
    family: set[psutil.Process] = field(default_factory=set)
    """The process and every descendant that has been seen."""
    exceeded: Limit | None = None
    abandoned: bool = False
    """Whether Ctrl-Z ended it, so that it has to be run again."""

    def printed_too_much(self) -> bool:
        return any(os.fstat(stream.fileno()).st_size > MAX_BYTES for stream in self.streams)

    def exceeded_limit(self) -> Limit | None:
        if self.printed_too_much():
            return Limit.OUTPUT
        if self._memory() > MAX_MEMORY_MEGABYTES * 2**20:
            return Limit.MEMORY
        return Limit.TIME if time.monotonic() > self.deadline else None

    def _memory(self) -> int:
        self._find_family()
        total = 0
        for member in self.family:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def _find_family(self) -> None:
        if self.process.returncode is None:
            with suppress(psutil.Error):
                leader = psutil.Process(self.process.pid)
                self.family |= {leader, *leader.children(recursive=True)}

    def end(self) -> None:
        """End the program and everything that it started."""
        self._find_family()
        self.process.kill()
        for member in self.family:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            # This reaches the orphans too. macOS refuses if all of the group have exited.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)


class Supervisor:
    """Runs commands. Call `run` from worker threads, so that the main one can handle signals."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._running: set[_Running] = set()
        self._lock = threading.RLock()
        self._closed = threading.Event()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Enforce the limits. Leaving the `with` block ends whatever is still running."""
        threading.Thread(target=self._watch, daemon=True).start()
        if sys.platform != "win32":
            usual = signal.signal(signal.SIGTSTP, lambda *_: self._suspend())
        try:
            yield
        finally:
            self._closed.set()
            self._abandon_all()
            if sys.platform != "win32":
                signal.signal(signal.SIGTSTP, usual)

    def run(self, arguments: list[str], typed: bytes) -> Ending:
        """Raises OSError if the command cannot start."""
        while True:
            with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
                stdin.write(typed)
                stdin.seek(0)
                running = self._start(arguments, stdin, stdout, stderr)
                status = running.process.wait()
                with self._lock:
                    self._running.remove(running)
                    running.end()
                if not running.abandoned:
                    exceeded = Limit.OUTPUT if running.printed_too_much() else running.exceeded
                    stdout.seek(0)
                    output = _both_ends(stdout) if exceeded else stdout.read(MAX_BYTES)
                    return Ending(status, exceeded, output, _both_ends(stderr))

    def _start(
        self, arguments: list[str], stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]
    ) -> _Running:
        with self._lock:
            if self._closed.is_set():
                raise InterruptedError
            process = subprocess.Popen(
                arguments, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
            running = _Running(process, time.monotonic() + self.timeout, (stdout, stderr))
            self._running.add(running)
            return running

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            with self._lock:
                for running in self._running:
                    if not running.exceeded and (limit := running.exceeded_limit()):
                        running.exceeded = limit
                        running.end()

    def _abandon_all(self) -> None:
        with self._lock:
            for running in self._running:
                running.abandoned = True
                running.end()

    def _suspend(self) -> None:
        """Ctrl-Z does not reach the programs, so end them. They start again after `fg`."""
        if sys.platform != "win32":
            with self._lock:
                self._abandon_all()
                signal.raise_signal(signal.SIGSTOP)


def _both_ends(stream: IO[bytes]) -> bytes:
    """The first and last lines. They are kept whole, so that no character is cut in two."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    if size <= 2 * _QUOTED_BYTES:
        return stream.read(size)
    head = stream.read(_QUOTED_BYTES).rsplit(b"\n", 1)[0]
    stream.seek(size - _QUOTED_BYTES)
    return head + b"\n" + stream.read(_QUOTED_BYTES).split(b"\n", 1)[-1]
