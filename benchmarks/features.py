"""Each feature through the command and the web, small and large, with the heaviest's memory.

Reads peak memory from /proc, so it needs Linux.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import psutil

from benchmarks.bulk import timed
from scripts.harness import TROMINO, serving

COMMANDS = [
    ("solve 3 5 2", "solve 13 5001 77"),
    ("solve 3 5 2 -o a.png", "solve 13 5001 77 -o a.png"),
    ("solve 3 5 2 -o a.svg", "solve 9 301 77 -o a.svg"),
    ("solve 3 5 2 -o a.gif", "solve 8 201 77 -o a.gif"),
    ("solve 3 5 2 -o small.csv", "solve 10 701 77 -o large.csv"),
    ("check small.csv", "check large.csv"),
    ("rectangle 5 5 0 2", "rectangle 64 61 17 40 -o a.gif"),
    ("pieces 7", "pieces 8 --rule single"),
    ("lesson -o a.html", "lesson -o a.pptx"),
]
ADDRESSES = [
    ("?step=9", "?k=20&step=123456789012"),
    ("board.png", "board.png?k=12&order=levels&step=4000000"),
    ("board.gif", "board.gif?k=7&cell=8"),
    ("board.svg", "board.svg?k=8"),
    ("board.png?step=9&screen=1", "slides?k=5"),
    ("proof?step=4", "proof?k=5&mode=big-ls&step=7"),
    ("trace?step=40", "trace?k=5&row=9&col=20&step=4000&slip=counter-late"),
    ("trace?k=2&find=1", "trace?k=5&find=7"),
    ("rectangle?rows=5&cols=5", "rectangle?rows=64&cols=61&row=17&col=40&step=900"),
    ("rectangle.png?rows=7&cols=10", "rectangle.gif?rows=64&cols=61"),
    ("board.json", "board.json?k=10"),
    ("pieces?step=3", "pieces?n=100&step=150"),
    ("pieces.png", "pieces.png?n=100"),
    ("practice?mode=hand&note=ways", "practice?mode=hand&rows=16&cols=15&note=hint"),
    ("worksheet?k=2", "worksheet?k=4"),
    ("lesson", "lesson.html"),
    ("lab", "lesson.pptx"),
]


def command(arguments: str, folder: str) -> str:
    def run() -> None:
        words = [*TROMINO, *arguments.split()]
        subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, check=True)

    return f"`{arguments}` | {1000 * median(timed(run) for _ in range(3)):,.0f} ms"


def download(address: str) -> str:
    """On a server of its own, so that the peak is this request's."""
    with serving() as server:
        # Replies are remembered, so only a first request counts. These start the helpers.
        for other in ("?k=1", "board.gif?k=1", "board.png?k=11&cell=2&row=0&col=0"):
            urlopen(server.url + other).read()
        seconds = timed(lambda: urlopen(server.url + address).read())
        main = psutil.Process(server.process.pid)
        processes = (main, *main.children(recursive=True))
        reports = (Path(f"/proc/{each.pid}/status").read_text() for each in processes)
        peak = max(int(re.findall(r"VmHWM:\s*(\d+)", report)[0]) for report in reports)
    return f"`/{address}` | {1000 * seconds:,.0f} ms, {peak >> 10} MB"


def main() -> None:
    print("| small | takes | large | takes |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for small, large in COMMANDS:
            print(f"| {command(small, folder)} | {command(large, folder)} |")
    for small, large in ADDRESSES:
        print(f"| {download(small)} | {download(large)} |")


if __name__ == "__main__":
    main()
