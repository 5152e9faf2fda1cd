"""The file in which classes are kept. It is SQLite, so the processes of one machine can share it.

A request that waits here holds one of the server's threads, which every other page needs too. So
a request waits only briefly for a locked file. After a failure, requests do not wait at all until
a write has succeeded.
"""

import errno
import logging
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

from webapp.pages.classroom import schema
from webapp.web import turns

FILE_NAME = "classes.sqlite3"
PATIENCE_SECONDS = 0.5
_RECENT_SECONDS = 3600
_log = logging.getLogger(__name__)


class StoreFault(Enum):
    BUSY = auto()
    DISK_FULL = auto()
    DAMAGED = auto()
    """The file has now been set aside, so the next class starts a new one."""
    NEWER_FORMAT = auto()
    UNWRITABLE = auto()


_SQLITE_FAULTS = {
    sqlite3.SQLITE_BUSY: StoreFault.BUSY,
    sqlite3.SQLITE_FULL: StoreFault.DISK_FULL,
    sqlite3.SQLITE_CORRUPT: StoreFault.DAMAGED,
    sqlite3.SQLITE_NOTADB: StoreFault.DAMAGED,
}


class NoStore(Exception):
    """No class has been started here yet."""


class StoreError(Exception):
    def __init__(self, fault: StoreFault) -> None:
        self.fault = fault


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._is_failing = False

    @contextmanager
    def transaction(self, *, write: bool, create: bool = False) -> Iterator[sqlite3.Connection]:
        """Raises StoreError, or NoStore if there is no file and `create` is not set."""
        with turns.given_up(), self._lock:
            try:
                with self._connected(create) as db:
                    db.execute(f"PRAGMA busy_timeout = {self._busy_milliseconds}")
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield db
            except (OSError, sqlite3.DatabaseError) as error:
                raise StoreError(self._recover(error)) from error
            if write:
                self._is_failing = False

    def lately_set_aside(self) -> str:
        """The name of a damaged file that was set aside within the last hour, or ""."""
        name = max((path.name for path in self.path.parent.glob("damaged-*.sqlite3")), default="")
        return name if name > _damaged_name(time.time() - _RECENT_SECONDS) else ""

    @property
    def _busy_milliseconds(self) -> int:
        return 0 if self._is_failing else round(1000 * PATIENCE_SECONDS)

    def _connected(self, create: bool) -> sqlite3.Connection:
        # Windows lets nobody move an open file. Wine also leaks a descriptor for each look at it.
        if self._connection and sys.platform == "win32":
            return self._connection
        exists = self.path.exists()
        # Another process may have set the file aside, and started a new one.
        if self._connection and exists and self.path.stat().st_ino == self._inode:
            return self._connection
        self._close()
        if not (exists or create):
            raise NoStore
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        timeout = self._busy_milliseconds / 1000
        db = sqlite3.connect(self.path, timeout, isolation_level=None, check_same_thread=False)
        try:
            _prepare(db)
        except BaseException:
            db.close()
            raise
        self._connection, self._inode = db, self.path.stat().st_ino
        return db

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _recover(self, error: Exception) -> StoreFault:
        """Name the fault behind an error, and set the file aside if it is damaged."""
        fault = _fault_of(error)
        if not self._is_failing:
            _log.error("Cannot use %s: %s", self.path, error)
        self._is_failing = True
        if fault is not StoreFault.DAMAGED:
            return fault
        self._close()
        name = _damaged_name(time.time())
        try:
            for path in self.path.parent.glob(f"{FILE_NAME}*"):
                path.replace(path.with_name(path.name.replace(FILE_NAME, name)))
        except OSError:
            return StoreFault.UNWRITABLE
        _log.error("The damaged file is now %s. The next class starts a new one.", name)
        return fault


class _Damaged(sqlite3.DatabaseError):
    """Damage that our own checks found. It has the error code that SQLite gives to damage."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def _prepare(db: sqlite3.Connection) -> None:
    found = schema.format_of(db)
    if found > schema.FORMAT:
        raise StoreError(StoreFault.NEWER_FORMAT)
    tables = {name for [name] in db.execute("SELECT name FROM sqlite_master")}
    if found and not tables >= schema.TABLES.keys():
        raise _Damaged("some of its tables are missing")
    if (report := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise _Damaged(report)
    if found < schema.FORMAT:
        with db:
            db.execute("BEGIN IMMEDIATE")
            schema.upgrade(db)
    db.execute("PRAGMA journal_mode = WAL")
    # Commits do not wait for the disk. They survive a crash of the process, but not a power cut.
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA foreign_keys = ON")


def _fault_of(error: Exception) -> StoreFault:
    if isinstance(error, OSError):
        return StoreFault.DISK_FULL if error.errno == errno.ENOSPC else StoreFault.UNWRITABLE
    # The low byte of an extended result code is the primary one.
    return _SQLITE_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, StoreFault.UNWRITABLE)


def _damaged_name(when: float) -> str:
    return time.strftime("damaged-%Y%m%d-%H%M%S.sqlite3", time.gmtime(when))
