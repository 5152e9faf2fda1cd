"""The server's memory after 50,000 mixed requests, few of them alike. Takes about five minutes."""

import asyncio
import random
from collections import Counter
from urllib.parse import urlsplit

import psutil

from benchmarks.load import Connection
from scripts.harness import Server, serving

REQUESTS, CLIENTS, REPORTS = 50_000, 20, 5
_FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
_PARTS = ("problem", "try", "divide", "recursion", "proof", "complexity", "code", "summary")


def board(k: int) -> str:
    return f"k={k}&row={random.randrange(2**k)}&col={random.randrange(2**k)}"


def stepped(k: int) -> str:
    return f"{board(k)}&step={random.randint(0, 4**k // 3)}"


def any_path() -> str:
    """Mostly steps, on every kind of page. One request in fifty is for a download."""
    pick = random.choice
    weights = {
        f"/?{stepped(pick([2, 3, 3, 4]))}&tab={pick(['calls', 'code', 'cost', 'why'])}": 50,
        f"/?{stepped(pick([5, 6, 10, 20]))}&follow={pick([0, 1])}": 8,
        f"/lesson?part={pick(_PARTS)}&step={pick([0, 1])}&row={pick(range(8))}&col=2": 10,
        f"/proof?{board(3)}&step={pick(range(6))}": 6,
        f"/trace?{stepped(3)}&code={pick(['c', 'java', 'python'])}": 6,
        f"/rectangle?rows={3 * pick(range(1, 8))}&cols={2 * pick(range(1, 11))}&step=2": 4,
        f"/pieces?n={pick(range(4, 101))}&step={pick(range(4))}": 4,
        f"/practice?{stepped(3)}": 6,
        f"/practice?mode=hand&{board(3)}&note=hint": 2,
        "/check": 2,
        f"/board.{pick(['png', 'svg', 'txt'])}?{board(pick(range(2, 8)))}": 1.9,
        f"/board.gif?{board(3)}": 0.09,
        f"/board.png?{board(11)}": 0.01,
    }
    return random.choices(list(weights), list(weights.values()))[0]


async def client(port: int, requests: int, statuses: Counter[int]) -> None:
    connection = await Connection.open(port)
    for _ in range(requests):
        path = any_path()
        headers = f"Accept-Language: {random.choice(['en', 'zh-CN', 'zh-TW'])}\r\n"
        headers += random.choice(["", "HX-Request: true\r\n"]) + _FORM
        homework = b"text=-1+%d%%0A1+1" % random.randrange(10**6) if path == "/check" else b""
        statuses[(await connection.ask(path, headers, homework)).status] += 1
    connection.writer.close()


def megabytes(processes: list[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes) >> 20


async def measure(server: Server) -> None:
    port, statuses = urlsplit(server.url).port or 80, Counter[int]()
    main = psutil.Process(server.process.pid)
    for _ in range(REPORTS):
        each = REQUESTS // REPORTS // CLIENTS
        await asyncio.gather(*(client(port, each, statuses) for _ in range(CLIENTS)))
        jobs = server.worker.children()
        own = [one for one in (main, *main.children()) if one not in jobs]
        print(
            f"{statuses.total():,} requests {dict(statuses)}: the server holds {megabytes(own)} MB "
            f"(target 200), and its workers for heavy jobs {megabytes(jobs)} MB",
            flush=True,
        )


if __name__ == "__main__":
    random.seed(0)
    with serving() as started:
        asyncio.run(measure(started))
