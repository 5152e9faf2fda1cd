"""Lets only a few requests work at once, in the order in which they came.

The server has hundreds of threads, so that requests can wait for heavy jobs. If they all worked
at once in a full room, they would spend most of their time fighting for the interpreter lock.
A semaphore would not do: it lets newcomers overtake, and some requests then wait for seconds.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

AT_ONCE = 2
_lock = threading.Lock()
_working: set[int] = set()
"""The threads that hold a turn."""
_queue: deque[tuple[int, threading.Event]] = deque()
"""The threads that wait for one, each with the event that wakes it."""


@contextmanager
def taken() -> Iterator[None]:
    """Wait for a turn, and hold it for the block."""
    _take()
    try:
        yield
    finally:
        _pass_on()


@contextmanager
def given_up() -> Iterator[None]:
    """Let another request work while this one waits, if it holds a turn."""
    had_turn = threading.get_ident() in _working
    if had_turn:
        _pass_on()
    try:
        yield
    finally:
        if had_turn:
            _take()


def _take() -> None:
    with _lock:
        if len(_working) < AT_ONCE:
            _working.add(threading.get_ident())
            return
        _queue.append((threading.get_ident(), my_turn := threading.Event()))
    my_turn.wait()


def _pass_on() -> None:
    with _lock:
        _working.remove(threading.get_ident())
        if _queue:
            thread, its_turn = _queue.popleft()
            _working.add(thread)
            its_turn.set()
