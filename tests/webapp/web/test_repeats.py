import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest
from flask import Flask, request
from werkzeug.test import Client

from webapp.web import repeats, turns


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr(repeats, "KEPT_BYTES", 12_000)
    app, numbers = Flask(__name__), count()

    @app.get("/")
    def counter():
        if "seconds" in request.args:
            repeats.allow(float(request.args["seconds"]))
        return str(next(numbers)), int(request.args.get("status", 200))

    client = Client(repeats.Repeats(app))
    return lambda query, **headers: client.get(f"/?{query}", headers=headers).text


def test_a_reply_is_repeated_only_if_allowed_sound_and_fresh(ask):
    assert ask("seconds=60") == ask("seconds=60", Cookie="other=1")
    for query in ("", "seconds=0", "seconds=60&status=400"):
        assert ask(query) != ask(query)


def test_each_header_that_a_step_depends_on_gets_its_own_reply(ask):
    names = ["Accept-Language", "Accept-Encoding", "HX-Target", "HX-Request"]
    replies = [ask("seconds=60"), *(ask("seconds=60", **{name: "1"}) for name in names)]
    assert len(set(replies)) == 5


def test_old_replies_make_room(ask):
    first = [ask(f"seconds=60&n={n}") for n in range(6)]
    assert (ask("seconds=60&n=5"), ask("seconds=60&n=0")) == (first[5], "6")


def ask_at_once(view, requests):
    app = Flask(__name__)
    app.get("/")(view)
    server = repeats.Repeats(app)
    with ThreadPoolExecutor(requests) as pool:
        return list(pool.map(lambda _: Client(server).get("/").text, range(requests)))


def test_a_rush_for_one_step_renders_it_only_a_few_times(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 60)
    numbers = count()

    def step():
        repeats.allow(60)
        time.sleep(0.05)
        return str(next(numbers))

    assert len(set(ask_at_once(step, 30))) <= turns.AT_ONCE


def test_requests_that_wait_do_not_keep_others_from_their_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 60)
    everyone = Barrier(30, timeout=20)

    def waiting():
        with turns.given_up():
            return str(everyone.wait())

    assert sorted(map(int, ask_at_once(waiting, 30))) == list(range(30))


def test_requests_that_are_stuck_in_their_turn_do_not_stop_the_server():
    everyone = Barrier(5, timeout=20)
    assert sorted(map(int, ask_at_once(lambda: str(everyone.wait()), 5))) == list(range(5))
