"""Is heavy work fair? A server on loopback: busy cores, a rush, overload, and stopping."""

import asyncio
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from statistics import median
from urllib.parse import urlsplit

from benchmarks.load import Connection
from scripts.harness import Server, serving
from webapp.web.processes import allow_many_connections

RUSH = 300
SMALL_GIF, LARGE_PNG = "/board.gif?k=3", "/board.png?k=12"
LARGE_GIF = "/board.gif?k=7&cell=8"
_FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
_fresh = count()


def unseen(path: str) -> str:
    """Another special square each time, so that no reply is remembered."""
    row, col = divmod(next(_fresh) % 64, 8)
    return f"{path}&row={row}&col={col}"


async def timed(port: int, path: str, body: bytes = b"") -> tuple[int, float]:
    connection = await Connection.open(port)
    start = time.perf_counter()
    reply = await connection.ask(path, _FORM, body)
    connection.writer.close()
    return reply.status, 1000 * (time.perf_counter() - start)


async def usual(port: int, path: str, times: int) -> float:
    """The median time of so many requests, in ms."""
    return median([(await timed(port, unseen(path)))[1] for _ in range(times)])


@contextmanager
def busy_cores() -> Iterator[None]:
    spin = "import time\nend = time.time() + 30\nwhile time.time() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(os.cpu_count() or 2)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


async def starving(port: int) -> None:
    for path in (SMALL_GIF, LARGE_PNG):
        await usual(port, path, 1)
        quiet = await usual(port, path, 3)
        with busy_cores():
            busy = await usual(port, path, 3)
        print(f"{path}: {quiet:.0f} ms, {busy:.0f} ms on busy cores: {busy / quiet:.1f}× (5×)")


async def rush(port: int) -> None:
    hint = "/practice?mode=hand&k=4&note=hint&row={}&col={}"
    jobs = {
        "the same GIF": [(SMALL_GIF + "&order=levels", b"")] * RUSH,
        "256 different hints": [(hint.format(*divmod(n % 256, 16)), b"") for n in range(RUSH)],
        "pieces at n = 8": [("/pieces?mode=explore&n=8", b"")] * RUSH,
        "different checks": [("/check", b"judge=p1228&text=2+2+%d" % n) for n in range(RUSH)],
    }
    for name, requests in jobs.items():
        replies = await asyncio.gather(*(timed(port, *request) for request in requests))
        refused = Counter(status for status, _ in replies)[503]
        slowest = max(taken for _, taken in replies)
        print(f"{RUSH} at once, {name}: {refused} refused (0), the last in {slowest:.0f} ms")


async def large_jobs(port: int) -> list[asyncio.Task[object]]:
    async def ask() -> object:
        connection = await Connection.open(port)
        try:
            return await connection.ask(unseen(LARGE_GIF))
        finally:
            connection.writer.close()

    tasks = [asyncio.create_task(ask()) for _ in range(6)]
    await asyncio.sleep(1)
    return tasks


async def beside_large_jobs(server: Server, port: int) -> None:
    alone = await usual(port, "/?k=4&step=9", 30)
    tasks = await large_jobs(port)
    beside = await usual(port, "/?k=4&step=10", 30)
    print(f"a step: {alone:.1f} ms, {beside:.1f} ms beside large jobs: {beside / alone:.1f}× (3×)")
    print(f"a small GIF beside them: {await usual(port, SMALL_GIF + '&step=20', 1):.0f} ms")
    start = time.perf_counter()
    server.process.terminate()
    server.process.wait()
    print(f"stopping beside them: {time.perf_counter() - start:.2f} s (2 s)")
    await asyncio.gather(*tasks, return_exceptions=True)


async def overload(server: Server, port: int) -> None:
    """Each student steps once a second, or as soon as the last step has come."""
    process, seconds = server.worker, 3

    async def student(connection: Connection, due: float) -> None:
        for second in range(seconds):
            await asyncio.sleep(due + second - time.perf_counter())
            row, col, step = (random.randrange(limit) for limit in (8, 8, 21))
            await connection.ask(f"/?k=3&row={row}&col={col}&step={step}", "HX-Request: true\r\n")

    for students in (100, 300, 1500):
        connections = [await Connection.open(port) for _ in range(students)]
        before, start = sum(process.cpu_times()[:2]), time.perf_counter()
        dues = [start + place / students for place in range(students)]
        await asyncio.gather(*map(student, connections, dues))
        steps = students * seconds
        cpu = 1000 * (sum(process.cpu_times()[:2]) - before) / steps
        rate = steps / (time.perf_counter() - start)
        print(f"{students} students: {rate:.0f} steps a second, {cpu:.2f} ms of CPU each")
        for connection in connections:
            connection.writer.close()


async def measure(server: Server) -> None:
    port = urlsplit(server.url).port or 80
    print("Targets are in brackets.")
    await starving(port)
    await rush(port)
    await overload(server, port)
    await beside_large_jobs(server, port)


if __name__ == "__main__":
    allow_many_connections()
    with serving() as started:
        asyncio.run(measure(started))
