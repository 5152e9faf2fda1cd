"""A full room on loopback: the server's CPU for each step shown, and how long its replies take."""

import asyncio
import gzip
import random
import re
import resource
import time
from collections import Counter
from html import escape
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from scripts.harness import Server, serving
from solver import Tiling

SECONDS = 30
ROOMS = ((1000, 3, 0), (1000, 3, 4), (150, 4, 0), (500, 4, 0))
"""The students, the board's k, and the clients that ask for heavy jobs without pause."""
WATCHERS, STEPS = 40, 60
"""Each takes this many steps, or fewer if the run ends."""
RESERVE = 5
"""As in static/player.js: a page keeps this many steps fetched ahead."""
BOARDS = {
    "8 × 8": (3, ""),
    "16 × 16": (4, ""),
    "32 × 32": (5, ""),
    "64 × 64": (6, ""),
    "k = 20, following": (20, "&follow=1"),
}
_HTMX = "HX-Request: true\r\nHX-Target: div#page\r\n"


class Reply(NamedTuple):
    status: int
    body: bytes


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, path: str, headers: str = "", body: bytes = b"") -> Reply:
        self.writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n{headers}"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = int(re.findall(rb"(?i)content-length: (\d+)", head)[0])
        return Reply(int(head.split()[1]), await self.reader.readexactly(length))


class Student:
    """Asks as static/ahead.js does, and checks that each reply is the step that was wanted."""

    def __init__(self, connection: Connection, tiling: Tiling, view: str = "") -> None:
        self.connection, self.tiling, self.view = connection, tiling, view
        self.step = tiling.step
        self.started = False
        self.waits: list[float] = []

    def address(self, step: int) -> str:
        k, (row, col) = self.tiling.k, self.tiling.special
        return f"/?k={k}&row={row}&col={col}&step={step}&order=rows{self.view}"

    async def press(self) -> None:
        if not self.started:
            self.started = True
            for presses in range(RESERVE + 1):
                await self._fetch(self.step, presses)
        self.step += 1
        await self._fetch(self.step + RESERVE - 1, 1)

    async def _fetch(self, origin: int, presses: int) -> None:
        if origin + presses > self.tiling.total:
            return
        start = time.perf_counter()
        reply = await self.connection.ask(self.address(origin) + "&do=go%3Dnext" * presses, _HTMX)
        self.waits.append(1000 * (time.perf_counter() - start))
        wanted = f'data-address="{escape(self.address(origin + presses))}"'
        assert wanted.encode() in gzip.decompress(reply.body)


def port_of(server: Server) -> int:
    return urlsplit(server.url).port or 80


def random_board(k: int) -> Tiling:
    first = random.randrange(max(1, 4**k // 3 - STEPS + 1))
    return Tiling(k, random.randrange(2**k), random.randrange(2**k), step=first)


async def cpu_a_step(server: Server, boards: list[Tiling], view: str) -> float:
    """In milliseconds. Steps that were fetched ahead and never shown count too."""
    students = [Student(await Connection.open(port_of(server)), board, view) for board in boards]
    process = server.worker
    before = sum(process.cpu_times()[:2])
    steps = min(STEPS, boards[0].total)
    for _ in range(steps):
        for student in students:
            await student.press()
    spent = sum(process.cpu_times()[:2]) - before
    for student in students:
        student.connection.writer.close()
    return 1000 * spent / (steps * len(students))


async def cpu_table(server: Server) -> None:
    print("| board | each on their own board | all on one board |\n|---|---|---|")
    for name, (k, view) in BOARDS.items():
        own = [random_board(k) for _ in range(WATCHERS)]
        if k == 3:  # There are only 64 such boards, and a repeat would come from the cache.
            own = [Tiling(3, *divmod(n, 8), step=0) for n in random.sample(range(64), WATCHERS)]
        apart = await cpu_a_step(server, own, view)
        together = await cpu_a_step(server, [random_board(k)] * WATCHERS, view)
        print(f"| {name} | {apart:.2f} ms | {together:.2f} ms |", flush=True)


async def in_the_room(port: int, k: int) -> list[float]:
    """A step a second, and a new board at the end of each run."""
    connection, waits = await Connection.open(port), list[float]()
    due = time.perf_counter() + 10 * random.random()
    student, end = None, due + SECONDS
    while due < end:
        await asyncio.sleep(due - time.perf_counter())
        if not student or student.step == student.tiling.total:
            student = Student(connection, random_board(k))
            student.waits = waits
        await student.press()
        due += 1
    connection.writer.close()
    return waits


async def heavy_user(port: int, outcomes: Counter[int]) -> None:
    connection = await Connection.open(port)
    try:
        while True:
            board = f"row={random.randrange(16)}&col={random.randrange(16)}"
            rows = {name: "".join(random.sample("o*" * 8, 16)) + "-" for name in ("start", "goal")}
            paths = [
                f"/board.png?k=12&{board}",
                f"/board.gif?k=7&cell=8&{board}",
                f"/board.svg?k=8&{board}",
                f"/pieces?mode=explore&{urlencode(rows)}",
                f"/practice?mode=hand&k=4&{board}&note=ways",
            ]
            outcomes[(await connection.ask(random.choice(paths))).status] += 1
    finally:
        connection.writer.close()


async def room(server: Server, size: int, k: int, heavy_users: int) -> None:
    port, outcomes = port_of(server), Counter[int]()
    heavy = [asyncio.create_task(heavy_user(port, outcomes)) for _ in range(heavy_users)]
    students = await asyncio.gather(*(in_the_room(port, k) for _ in range(size)))
    for task in heavy:
        task.cancel()
    waits = [wait for one in students for wait in one]
    memory = server.worker.memory_info().rss >> 20
    print(
        f"{size} students at k = {k}, {heavy_users} heavy users {dict(outcomes)}: a reply takes "
        f"{median(waits):.1f} ms, p99 {quantiles(waits, n=100)[-1]:.0f} ms; server {memory} MB",
        flush=True,
    )


def main() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    with serving() as server:
        asyncio.run(cpu_table(server))
    with serving() as server:
        for size, k, heavy_users in ROOMS:
            asyncio.run(room(server, size, k, heavy_users))


if __name__ == "__main__":
    main()
