"""What the server's processes ask of the operating system."""

import ctypes
import multiprocessing
import os
import platform
import sys
import threading

import psutil

_NICENESS = 1
"""Just below the server. Much lower, and nothing gets done on a laptop that shares its screen."""
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BYTES = 2**20
_OPEN_FILES = 10_000


def end_with_parent() -> None:
    """Make this process exit when its parent does, even if the parent is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


def return_freed_memory() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, for each thread separately."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def allow_many_connections() -> None:
    """Each connection is an open file, and macOS allows only 256 of those unless asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
