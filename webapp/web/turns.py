"""Lets only a few requests work at once, in the order in which they came.

The server has hundreds of threads, so that requests can wait for heavy jobs. If they all worked
at once in a full room, they would spend most of their time fighting for the interpreter lock.
A semaphore would not do: it lets newcomers overtake, and some requests then wait for seconds.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

AT_ONCE = 2
LONGEST_SECONDS = 0.25
"""After this long the next request starts anyway, so a slow or stuck one cannot stop the server."""


class _Turn:
    def __init__(self) -> None:
        self.started, self.ended = threading.Event(), threading.Event()


_lock = threading.Lock()
_newest: deque[_Turn] = deque(maxlen=AT_ONCE)
_held: ContextVar[_Turn | None] = ContextVar("turn", default=None)


@contextmanager
def taken() -> Iterator[None]:
    """Wait for a turn, and hold it for the block."""
    _take()
    try:
        yield
    finally:
        _end()


@contextmanager
def given_up() -> Iterator[None]:
    """Let another request work while this one waits, if it holds a turn."""
    had_turn = _held.get()
    _end()
    try:
        yield
    finally:
        if had_turn:
            _take()


def _take() -> None:
    """Wait for the request that came `AT_ONCE` places before this one."""
    with _lock:
        earlier = _newest[0] if len(_newest) == AT_ONCE else None
        _newest.append(mine := _Turn())
    if earlier:
        earlier.started.wait()
        earlier.ended.wait(LONGEST_SECONDS)
    mine.started.set()
    _held.set(mine)


def _end() -> None:
    if turn := _held.get():
        turn.ended.set()
        _held.set(None)
