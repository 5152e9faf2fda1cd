"""A real server and a real browser, for the tests, the benchmarks and the README's picture.

Run as a program, it exits with 0 if it finds a browser.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, Playwright, sync_playwright

TROMINO = [sys.executable, "-m", "webapp"]
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[str]

    @property
    def worker(self) -> psutil.Process:
        """The process that answers requests, whose CPU time and memory are the server's."""
        main, port = psutil.Process(self.process.pid), urlsplit(self.url).port
        for process in reversed([main, *main.children(recursive=True)]):
            if any(found.laddr and found.laddr.port == port for found in process.net_connections()):
                return process
        raise RuntimeError("no process of the server has its port")


@contextmanager
def serving(*options: str, port: int = 0, source: Path | None = None) -> Iterator[Server]:
    """The server as the command starts it, from this checkout or the one at `source`."""
    command = [*TROMINO, "serve", "--no-browser", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=source) as process:
        try:
            assert process.stdout
            if not (found := re.search(r"http://\S+", process.stdout.readline())):
                raise RuntimeError("the server did not start")
            yield Server(found[0], process)
        finally:
            process.terminate()


def find_chromium(playwright: Playwright) -> str | None:
    """The one that CHROMIUM names, or an installed one, or Playwright's own."""
    names = [os.environ.get("CHROMIUM", ""), *_BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright: Playwright) -> Browser:
    if not (path := find_chromium(playwright)):
        raise RuntimeError("no Chromium or Chrome found: run scripts/test, or set CHROMIUM")
    # Playwright lifts the limit on history.replaceState that users' browsers have.
    unrealistic = ["--disable-ipc-flooding-protection"]
    return playwright.chromium.launch(executable_path=Path(path), ignore_default_args=unrealistic)


if __name__ == "__main__":
    with sync_playwright() as started:
        sys.exit(not find_chromium(started))
