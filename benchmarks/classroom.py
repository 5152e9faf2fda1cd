"""A live class of 500 phones on one process, which make the requests that htmx makes.

Given a port and perhaps a number of phones, it uses the server that runs there, on loopback.
"""

import asyncio
import gzip
import random
import re
import sys
import time
from collections.abc import Awaitable
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import psutil

from scripts.harness import serving
from webapp.inputs.query import Query
from webapp.pages.lecture.state import Lecture
from webapp.web.processes import allow_many_connections
from webapp.web.questions import ChoiceQuestion

PHONES = 500
POLL_SECONDS = 1
ANSWER_SECONDS = 2


def choice_address() -> str:
    """The first step of the lesson that asks a multiple-choice question."""
    first = Lecture.parse(Query([]))
    steps = map(first.at, range(first.total + 1))
    asking = next(step for step in steps if isinstance(step.question(), ChoiceQuestion))
    return f"/lesson?{asking.query_string()}"


class Browser:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.lock = asyncio.Lock()
        self.cookie = self.panel = self.step = ""
        self.changed = 0.0

    async def ask(self, path: str, form: dict[str, object] | None = None, headers: str = "") -> str:
        body = urlencode(form or {})
        async with self.lock:
            self.writer.write(
                f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
                f"HX-Request: true\r\nAccept-Encoding: gzip\r\nCookie: {self.cookie}\r\n{headers}"
                "Content-Type: application/x-www-form-urlencoded\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"Content-Length: (\d+)", head, re.I)
            content = await self.reader.readexactly(int(length[1]) if length else 0)
        assert head.split()[1] == "200", head
        assert "connection: close" not in head.lower(), (
            "a phone would have to connect for every poll"
        )
        if cookie := re.search(r"Set-Cookie: ([^;]+)", head, re.I):
            self.cookie = cookie[1]
        return (gzip.decompress(content) if "gzip" in head else content).decode()

    def field(self, name: str) -> str:
        return str(re.findall(f'data-{name}="([^"]*)"', self.panel)[0]).replace("&amp;", "&")

    @property
    def path(self) -> str:
        return f"/class/{self.field('code')}"

    async def show(self, address: str) -> None:
        await self.ask(address, headers="HX-Target: div#page\r\n")
        self.step = address

    async def follow(self, path: str) -> None:
        await asyncio.sleep(POLL_SECONDS * random.random())
        while True:
            [seen] = re.findall('name="seen" value="([^"]*)"', self.panel)
            if panel := await self.ask(f"{path}/phone?{urlencode({'seen': seen})}"):
                self.panel = panel
                if self.field("address") != self.step:
                    await self.show(self.field("address"))
                self.changed = time.perf_counter()
            await asyncio.sleep(POLL_SECONDS)


async def browser(port: int) -> Browser:
    return Browser(*await asyncio.open_connection("127.0.0.1", port))


async def steer(teacher: Browser, **form: object) -> None:
    form["version"] = teacher.field("version")
    teacher.panel = await teacher.ask(teacher.path + "/teacher", form)


async def watch(teacher: Browser) -> None:
    """The teacher's page polls too."""
    while True:
        await teacher.ask(f"{teacher.path}/teacher")
        await asyncio.sleep(POLL_SECONDS)


async def teachers_steps(teacher: Browser, row: int) -> float:
    """The median time, in ms, of a step that was not fetched ahead. The class follows each."""
    times = []
    for step in range(1, 17):
        address, start = f"/?k=3&row={row}&col=5&step={step}&order=rows", time.perf_counter()
        await teacher.show(address + "&present=1")
        times.append(1000 * (time.perf_counter() - start))
        await steer(teacher, address=address)
        await asyncio.sleep(0.5)
    return median(times)


async def spread(name: str, teacher: Browser, phones: list[Browser], **form: object) -> None:
    start = time.perf_counter()
    await steer(teacher, **form)
    while any(phone.changed < start for phone in phones):
        await asyncio.sleep(0.1)
    for name_of_field in ("address", "phase"):
        assert {phone.field(name_of_field) for phone in phones} == {teacher.field(name_of_field)}
    delays = [phone.changed - start for phone in phones]
    p95 = quantiles(delays, n=20)[-1]
    print(f"{name} reaches 95% in {p95:.2f} s (2 s), and all in {max(delays):.2f} s")


async def answers(teacher: Browser, phones: list[Browser]) -> None:
    path, number, start = teacher.path, teacher.field("round"), time.perf_counter()

    async def answer(phone: Browser) -> None:
        await asyncio.sleep(ANSWER_SECONDS * random.random())
        at = f"at={random.randrange(8)},{random.randrange(8)}"
        tap = f"pick={random.randrange(3)}" if "options" in phone.panel else at
        await phone.ask(
            f"{path}/phone", {"round": number, "do": tap, "missing": random.randrange(4)}
        )

    await asyncio.gather(*map(answer, phones))
    taken = time.perf_counter() - start
    [count] = re.findall(r"\d+ of \d+ answered", await teacher.ask(f"{path}/teacher"))
    print(f"answers sent within {ANSWER_SECONDS} s: {count}, the last confirmed at {taken:.2f} s")


async def measure(port: int, size: int = PHONES, *, server: psutil.Process | None = None) -> None:
    teacher = await browser(port)
    teacher.panel = await teacher.ask("/class", {"address": "/?k=3"})
    path = teacher.path
    await steer(teacher, phase="showing")
    alone = await teachers_steps(teacher, 1)
    phones = [await browser(port) for _ in range(size)]
    for phone in phones:
        await phone.ask(path)
        phone.panel = await phone.ask(f"{path}/phone", {})
        phone.step = phone.field("address")
    async with asyncio.TaskGroup() as group:
        following = [group.create_task(phone.follow(path)) for phone in phones]
        following.append(group.create_task(watch(teacher)))
        await lesson(server, teacher, phones, alone)
        for task in following:
            task.cancel()
    for one in (teacher, *phones):
        one.writer.close()


async def report_cpu(server: psutil.Process | None, event: Awaitable[None]) -> None:
    before = sum(server.cpu_times()[:2]) if server else 0
    await event
    if server:
        print(f"  the server's CPU meanwhile: {sum(server.cpu_times()[:2]) - before:.2f} s")


async def lesson(
    server: psutil.Process | None, teacher: Browser, phones: list[Browser], alone: float
) -> None:
    await asyncio.sleep(1)
    print(f"Targets are in brackets. {len(phones)} phones are at rest for 3 s.")
    await report_cpu(server, asyncio.sleep(3))
    full = await teachers_steps(teacher, 2)
    print(f"the teacher's step: {alone:.1f} ms alone, {full:.1f} ms now: {full / alone:.1f}× (2×)")
    await asyncio.sleep(2 * POLL_SECONDS)
    for event in (
        spread("a step", teacher, phones, address="/?k=3&row=1&col=5&step=6"),
        spread("a question", teacher, phones, phase="asking"),
        answers(teacher, phones),
        spread("the reveal", teacher, phones, phase="revealed"),
        spread("a multiple-choice question", teacher, phones, address=choice_address()),
        answers(teacher, phones),
        spread("its bar chart", teacher, phones, phase="revealed"),
    ):
        await report_cpu(server, event)


if __name__ == "__main__":
    allow_many_connections()
    if sys.argv[1:]:
        asyncio.run(measure(*map(int, sys.argv[1:])))
    else:
        with TemporaryDirectory() as folder, serving("--data", folder) as started:
            asyncio.run(measure(urlsplit(started.url).port or 80, server=started.worker))
