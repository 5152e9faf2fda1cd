"""Jobs that take longer than a page, done in worker processes.

In a thread they would hold Python's interpreter lock against every student who is stepping.
Small jobs and large ones have a worker each, so that a hint never waits for a poster. A spare
worker helps with a long batch of jobs, and exists only for that long.
"""

import multiprocessing
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from webapp.inputs.query import InputError
from webapp.text.language import _, language
from webapp.web import processes, turns

MAX_WAITING = 500
"""How many requests may wait for a job. Each of them holds one of the server's threads."""
WAIT_SECONDS = 55
"""How long a request may wait for its result. A proxy usually gives up at 60 seconds."""
RETRY_SECONDS = 3
SPARE_IDLE_SECONDS = 10
SMALL_BYTES = 2**18
"""A job whose arguments take more room than this is a large one."""
Result = TypeVar("Result")


class Busy(Exception):
    """There is no room for another job just now."""


class TooLong(InputError):
    """The job was stopped at its time limit."""


def run(
    job: Callable[..., Result], *arguments: object, light: bool = False, large: bool = False
) -> Result:
    """The result of a pure function. Equal calls made at the same time share one run of it.

    `light` says that the job is as quick as a page, so it is done on the spot. `large` says that
    it may take a second or more. Any other job is tried as a small one, and is started again as
    a large one if it takes too long. Nothing is kept once the result has been returned.
    """
    if light:
        return job(*arguments)
    task, key, deadline = _packed(job, *arguments)
    with _counted_as_waiting():
        if not large and len(key) <= SMALL_BYTES:
            with suppress(TooLong):
                return small_jobs.result(task, key, deadline)
        return large_jobs.result(task, key, deadline)


def run_on_spare(job: Callable[..., Result], *arguments: object) -> Result:
    """The result of a large job, from the spare worker, so that a batch can use a second core."""
    with _counted_as_waiting():
        try:
            return spare_jobs.result(*_packed(job, *arguments))
        finally:
            spare_jobs.end_if_idle_for(SPARE_IDLE_SECONDS)


def _packed(
    job: Callable[..., Result], *arguments: object
) -> tuple[Callable[[], Result], bytes, float]:
    """The task for a worker, the key that equal tasks share, and the time to stop waiting."""
    task = partial(_in_language, language.get(), job, *arguments)
    return task, pickle.dumps(task), time.monotonic() + WAIT_SECONDS


@contextmanager
def upload_turn() -> Iterator[None]:
    """Let one large upload at a time be read. The others wait on disk, and take no memory."""
    with _counted_as_waiting():
        if not _upload_lock.acquire(timeout=WAIT_SECONDS):
            raise Busy
    try:
        yield
    finally:
        _upload_lock.release()


@contextmanager
def _counted_as_waiting() -> Iterator[None]:
    _waiting.add(threading.get_ident())
    try:
        if len(_waiting) > MAX_WAITING:
            raise Busy
        with turns.given_up():
            yield
    finally:
        _waiting.discard(threading.get_ident())


class Worker:
    """A process that does jobs one at a time, and is started by the first of them."""

    def __init__(self, *, seconds: float, max_jobs: int, low_priority: bool) -> None:
        self.seconds, self.max_jobs, self._low_priority = seconds, max_jobs, low_priority
        self._lock = threading.Lock()
        self._pool: ProcessPool | None = None
        self._idle_timer: threading.Timer | None = None
        self._unfinished: dict[bytes, Future[Any]] = {}

    def result(self, task: Callable[[], Result], key: bytes, deadline: float) -> Result:
        """Wait for the task, or for an unfinished one that has the same key."""
        future = self._future(task, key)
        if not wait([future], deadline - time.monotonic()).done:
            future.cancel()
        with self._lock:
            if self._unfinished.get(key) is future:
                del self._unfinished[key]
        try:
            return future.result()
        except (CancelledError, ProcessExpired, BrokenProcessPool) as error:
            raise Busy from error
        except TimeoutError:
            message = _(
                "That was stopped after {n} seconds. Try something smaller, "
                "or use the tromino command, which has no time limit.",
                n=self.seconds,
            )
            raise TooLong(message) from None

    def end_if_idle_for(self, seconds: float) -> None:
        """Give the process's memory back soon. A later job starts another process."""
        with self._lock:
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = threading.Timer(seconds, self._end_if_idle)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _end_if_idle(self) -> None:
        with self._lock:
            if self._pool and not self._unfinished:
                self._pool.stop()  # type: ignore[no-untyped-call]
                self._pool.join()
                self._pool = None

    def _future(self, task: Callable[[], Result], key: bytes) -> Future[Result]:
        with self._lock:
            if key not in self._unfinished:
                if len(self._unfinished) >= self.max_jobs:
                    raise Busy
                pool = self._working_pool()
                self._unfinished[key] = pool.schedule(task, timeout=self.seconds)
                # Pebble holds on to its latest task and result, so give it an empty one to hold.
                pool.schedule(tuple)
            return self._unfinished[key]

    def _working_pool(self) -> ProcessPool:
        """Pebble replaces a process that dies during a job, but gives up if an idle one dies."""
        if not (self._pool and self._pool.active):
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(
                1, initializer=_prepare, initargs=[self._low_priority], context=spawn
            )
        return self._pool


def _prepare(low_priority: bool) -> None:
    processes.end_with_parent()
    processes.return_freed_memory()
    if low_priority:
        processes.lower_priority()
    # Jobs import these as they go, which should not count against the first job's time limit.
    for module in ("numpy", "PIL.Image"):
        import_module(module)


def _in_language(tag: str, job: Callable[..., Result], *arguments: object) -> Result:
    language.set(tag)
    return job(*arguments)


_waiting: set[int] = set()
"""The threads that are waiting for a job or a turn."""
_upload_lock = threading.Lock()
small_jobs = Worker(seconds=1, max_jobs=MAX_WAITING, low_priority=False)
large_jobs = Worker(seconds=30, max_jobs=12, low_priority=True)
spare_jobs = Worker(seconds=30, max_jobs=12, low_priority=True)
