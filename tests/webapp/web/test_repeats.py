from itertools import count

import pytest
from flask import Flask, request
from werkzeug.test import Client

from webapp.web import repeats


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
