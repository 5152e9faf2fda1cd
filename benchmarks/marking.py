"""Near misses against right boards, marking a class, and memory under the largest pastes.

Run with `python -m benchmarks.marking`.
"""

import io
import random
import re
import subprocess
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import numpy as np
import psutil

from scripts.harness import TROMINO, serving
from solver import Tiling
from solver.textbook.program import TEXTBOOK
from solver.textbook.slips import SLIPS
from webapp.app import create_app
from webapp.homework.checking import check
from webapp.homework.judges import spaced
from webapp.homework.printout import MAX_BYTES
from webapp.lesson.listings import textbook_with

BOARDS, STUDENTS, PASTES = 100, 150, 12
LANGUAGES = [("c", "c", "//"), ("java", "java", "//"), ("python", "py", "#")]


def post(url: str, parts: list[tuple[str, bytes]]) -> tuple[int, str]:
    """The status and the page, as htmx asks. A part is what follows `form-data;`, and a value."""
    pieces = [
        piece
        for disposition, value in parts
        for piece in (
            f"--cut\r\nContent-Disposition: form-data; {disposition}\r\n\r\n".encode(),
            value,
            b"\r\n",
        )
    ]
    headers = {"Content-Type": "multipart/form-data; boundary=cut", "HX-Request": "true"}
    try:
        with urlopen(Request(url, b"".join([*pieces, b"--cut--\r\n"]), headers)) as reply:
            return reply.status, reply.read().decode()
    except HTTPError as error:
        return error.code, ""


def cpu_to_check(rng: random.Random, spoil: bool) -> float:
    """The CPU seconds for one board of 32 × 32, which is right or has one label changed."""
    texts = []
    for _board in range(BOARDS):
        grid = Tiling(5, rng.randrange(32), rng.randrange(32)).grid().tolist()
        if spoil:
            row, col = grid[rng.randrange(32)], rng.randrange(32)
            row[col] = rng.choice([0, 999, row[col] + 1, rng.randrange(1, 342)])
        texts.append("\n".join(spaced(grid)))
    started = time.process_time()
    for text in texts:
        check(text)
    return (time.process_time() - started) / BOARDS


def time_near_misses() -> None:
    rng = random.Random(0)
    right, near = cpu_to_check(rng, False), cpu_to_check(rng, True)
    print(
        f"32 × 32: {right * 1000:.1f} ms for a right board, {near * 1000:.1f} ms for a near miss "
        f"from a cold start, {near / right:.1f} times as much"
    )


def a_class() -> bytes:
    """A zip of programs in three languages. Every fifth has a bug, and no two are the same text."""
    rng, stream = random.Random(0), io.BytesIO()
    bugs = [slip.program for slip in SLIPS.values()]
    with create_app().test_request_context(), zipfile.ZipFile(stream, "w") as archive:
        for number in range(STUDENTS):
            code, ending, comment = rng.choice(LANGUAGES)
            source = textbook_with(
                TEXTBOOK if number % 5 else rng.choice(bugs), code, "rows"
            ).source
            name = f"Student {number}_{number}_assignsubmission_file_/Main.{ending}"
            archive.writestr(name, f"{comment} {number}\n{source}")
    return stream.getvalue()


def time_command(export: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "class.zip")
        path.write_bytes(export)
        started, before = time.perf_counter(), psutil.Process().cpu_times().children_user
        report = subprocess.run([*TROMINO, "check", path], capture_output=True, check=False).stdout
        seconds = time.perf_counter() - started
        cpu = psutil.Process().cpu_times().children_user - before
    tally = report.decode().splitlines()[-1]
    print(f"{STUDENTS} programs, command: {seconds:.1f} s (CPU {cpu:.1f} s). {tally}")


def mark_on_page(url: str, export: bytes) -> None:
    """Upload the zip, and then send the page's hidden fields back until everyone is marked."""
    _status, page = post(url, [('name="file"; filename="class.zip"', export)])
    while 'id="go-on"' in page:
        carried = re.findall(r'(name="(?:kept|marked)") value="([^"]*)"', page)
        _status, page = post(url, [(name, value.encode()) for name, value in carried])


def time_page(root: str, export: bytes) -> None:
    """Someone else steps through a board meanwhile, each time at a new address."""
    waits: list[float] = []
    started = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        marking = pool.submit(mark_on_page, f"{root}check", export)
        while not marking.done():
            asked, (row, step) = time.perf_counter(), divmod(len(waits) % 1360, 85)
            with urlopen(f"{root}?k=4&row={row}&col=0&step={step}") as reply:
                reply.read()
            waits.append(time.perf_counter() - asked)
            time.sleep(0.1)
        marking.result()
    median, worst = np.percentile(waits, [50, 99]) * 1000
    print(
        f"{STUDENTS} programs, page: {time.perf_counter() - started:.1f} s. A step meanwhile: "
        f"{median:.0f} ms at the median, {worst:.0f} ms at the 99th percentile"
    )


def measure_pastes(url: str, server: psutil.Process) -> None:
    rows = Tiling(10, 5, 9).grid().tolist()
    board = "\n".join("".join(f"{label:15}" for label in row) for row in rows).encode()
    padding = b" " * (MAX_BYTES - len(board) - 100)
    pastes = [[('name="text"', b"run %d\n%b\n%b" % (n, board, padding))] for n in range(PASTES)]
    peak = (0, 0)
    with ThreadPoolExecutor(PASTES) as pool:
        replies = [pool.submit(post, url, parts) for parts in pastes]
        while not all(reply.done() for reply in replies):
            helpers = sum(one.memory_info().rss for one in server.children())
            peak = max(peak, (server.memory_info().rss + helpers, helpers))
            time.sleep(0.02)
    print(
        f"{PASTES} pastes of 16 MB at once: the server peaks at {peak[0] >> 20} MB, of which its "
        f"helpers have {peak[1] >> 20}; statuses {sorted({reply.result()[0] for reply in replies})}"
    )


def main() -> None:
    time_near_misses()
    export = a_class()
    time_command(export)
    with serving() as server:
        time_page(server.url, export)
        measure_pastes(f"{server.url}check", server.worker)


if __name__ == "__main__":
    main()
