"""What a room needs of the HTTP server. Each test runs on Granian and on waitress."""

import http.client
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from scripts import harness
from scripts.harness import serving
from tests.waiting import until
from webapp.web import processes
from webapp.web.responses import MAX_REQUEST_BYTES

pytestmark = pytest.mark.slow
WITHOUT_GRANIAN = "import sys; sys.modules['granian'] = None; from webapp.cli import main; main()"


@pytest.fixture(scope="module", params=["granian", "waitress"])
def library(request):
    pytest.importorskip(request.param)
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "waitress":
            patch.setattr(harness, "TROMINO", [sys.executable, "-c", WITHOUT_GRANIAN])
        yield request.param


@pytest.fixture(scope="module")
def server(library):
    with serving("--public-url", "http://school.example/cs") as started:
        assert urlopen(started.url).headers["Server"] == library
        yield started


def connect(server):
    return closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60))


def get(connection, path):
    connection.request("GET", path)
    reply = connection.getresponse()
    return reply.status, reply.read()


def have_ended(family):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return until(lambda: all(map(has_ended, family)))


def test_five_hundred_phones_keep_three_connections_each(server):
    processes.allow_many_connections()
    with ExitStack() as stack:
        phones = [stack.enter_context(connect(server)) for _ in range(1500)]
        for _round in range(2):
            assert {get(phone, "/cs/static/icon.svg")[0] for phone in phones} == {200}


def test_a_reply_too_large_for_one_send_arrives_whole_and_the_connection_goes_on(server):
    with connect(server) as connection:
        rows = get(connection, "/cs/board.txt?k=10&row=0&col=0")[1].splitlines()
        assert [len(row.split()) for row in rows] == [1024] * 1024
        assert get(connection, "/cs/")[0] == 200


def test_a_page_is_the_same_whether_or_not_the_proxy_takes_the_prefix_off(server):
    with connect(server) as connection:
        status, page = get(connection, "/cs/pieces")
        assert (status, b'href="/cs/' in page) == (200, True)
        assert get(connection, "/pieces") == (200, page)


def test_an_upload_that_is_too_large_gets_its_refusal_and_not_a_broken_connection(server):
    with connect(server) as connection:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", "/cs/check", b"0" * (MAX_REQUEST_BYTES + 1), form)
        assert connection.getresponse().status == 413


def test_requests_sent_together_are_all_answered_and_the_last_closes(server):
    request = "GET /cs/static/icon.svg HTTP/1.1\r\nHost: x\r\nConnection: {}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 60) as client:
        client.sendall((request.format("keep-alive") * 4 + request.format("close")).encode())
        assert client.makefile("rb").read().count(b"200 OK") == 5


def test_clients_that_leave_in_the_middle_do_no_harm(server):
    for sent in [b"", b"GET / HT", b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"] * 30:
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as client:
            client.sendall(sent)
    assert urlopen(server.url, timeout=60).status == 200


def test_a_killed_server_leaves_no_process_and_comes_back_on_its_port(library):
    with serving() as server, connect(server) as phone:
        assert get(phone, "/board.gif?k=1")[0] == 200
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        assert family
        assert have_ended(family)
        with serving(port=urlsplit(server.url).port) as again:
            assert (again.url, urlopen(again.url).status) == (server.url, 200)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_server_stops_quietly_without_finishing_its_jobs(library, ending, capfd):
    with serving() as server, ExitStack() as stack:
        clients = [stack.enter_context(connect(server)) for _ in range(8)]
        for row, client in enumerate(clients):
            client.request("GET", f"/board.gif?k=7&cell=8&row={row}&col=0")
        until(lambda: any(one.nice() > server.worker.nice() for one in server.worker.children()))
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.Signals[ending])
        status = server.process.wait(20)
        assert have_ended(family)
        # The jobs may be started in any order, and the first of them may finish.
        with suppress(ConnectionError):
            assert any(client.getresponse().status != 200 for client in clients)
        if ending != "SIGHUP":
            assert (status, server.process.stdout.read().count("\n")) == (0, 1)
            assert capfd.readouterr().err == ""
