import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.classes import RIGHT, STEP_6, WRONG_TURN, Phone, Teacher
from tests.conftest import Seen
from webapp.app import create_app
from webapp.pages.classroom import rooms, store
from webapp.pages.classroom.schema import FORMAT
from webapp.pages.classroom.store import Store


def set_clock(monkeypatch, now):
    monkeypatch.setattr(rooms, "time", SimpleNamespace(time=lambda: now))


def run_sql(app, script):
    path = app.extensions["classes"].path
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def stored_rows(app):
    with closing(sqlite3.connect(app.extensions["classes"].path)) as db:
        return [line for line in db.iterdump() if line.startswith("INSERT")]


def restart(app):
    """Open the store as a new server would, and return its file."""
    path = app.extensions["classes"].path
    app.extensions["classes"]._close()  # Windows cannot rename a file that is still open.
    app.extensions["classes"] = Store(path.parent)
    return path


def test_nothing_is_stored_until_a_class_starts(app, tmp_path):
    for address in ("/", "/class", "/class/123456", "/class/123456/phone"):
        app.test_client().get(address)
    app.test_client().post("/class/123456/phone")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_class_stored_in_each_format_opens_whole(app, monkeypatch, number):
    """A change to the tables needs a new FORMAT, a way up from the last, and a new file here."""
    run_sql(app, Path(__file__).with_name(f"format-{number}.sql").read_text())
    set_clock(monkeypatch, 1_800_000_000)
    teacher, phone = app.test_client(), app.test_client()
    teacher.set_cookie("tromino-teacher", "a" * 32)
    phone.set_cookie("tromino-phone", "b" * 32)
    panel = Seen(teacher.get("/class/246810/teacher"))
    assert panel.texts("figcaption") == ["Round 1 50% correct", "Round 2 100% correct"]
    assert panel.text("#class-code") == "2 joined246810"
    assert Seen(phone.get("/class/246810")).text("#class-verdict") == "You were right!"
    assert Teacher(app).started.status_code == 200
    again = {"phase": "asking", "version": 6, "address": STEP_6 + "&tab=code"}
    teacher.post("/class/246810/teacher", data=again)
    phone.post("/class/246810/phone", data={"round": 3, "do": "at=5,1", "missing": 3})
    assert Seen(teacher.get("/class/246810/results")).texts("tbody tr") == [
        "1 Tile 7 on the 8 × 8 board 2 50%",
        "Round 2 2 100%",
        "Round 3 1 0%",
    ]
    set_clock(monkeypatch, 1_900_000_000)
    assert phone.get("/class/246810").status_code == 404
    assert stored_rows(app) == []


def test_a_newer_format_is_refused_and_left_as_it_is(app):
    run_sql(app, f"PRAGMA user_version = {FORMAT + 1}")
    before = app.extensions["classes"].path.read_bytes()
    reply = Teacher(app).started
    assert (reply.status_code, "newer version" in reply.text) == (503, True)
    assert app.extensions["classes"].path.read_bytes() == before


def test_a_store_that_cannot_be_written_stops_only_classes(app, tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    reply = Teacher(app).started
    assert (reply.status_code, "--data" in reply.text) == (503, True)
    assert (
        app.test_client().get("/").status_code == app.test_client().get("/class").status_code == 200
    )


def overwritten(content):
    return b"something else" * 100


def cut_short(content):
    return content[: len(content) // 2]


def with_blank_tables(content):
    return content[:4096].ljust(len(content), b"\0")


@pytest.mark.parametrize("damage", [overwritten, cut_short, with_blank_tables])
@pytest.mark.parametrize("phone_finds_it", [False, True])
def test_a_damaged_store_is_set_aside_and_the_teacher_is_told(app, asking, damage, phone_finds_it):
    [phone] = asking.phones(RIGHT)
    path = restart(app)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    if phone_finds_it:
        assert phone.look().status == 404
        assert "was damaged" in asking.send().text
    warning = Teacher(app).panel.text("#class-damage")
    [kept] = path.parent.glob("damaged-*.sqlite3")
    assert (kept.name in warning, kept.read_bytes() == damaged) == (True, True)


def test_a_store_without_its_tables_counts_as_damaged(app):
    run_sql(app, f"PRAGMA user_version = {FORMAT}")
    assert "was damaged" in Teacher(app).panel.text("#class-damage")


def test_a_full_disk_is_named_to_the_teacher_and_students_get_no_advice_on_servers(app, asking):
    [phone] = asking.phones(None)
    with app.extensions["classes"].transaction(write=True) as db:
        # SQLite reports a file that may not grow in the same way as a full disk.
        db.execute("CREATE TABLE ballast (weight)")
        for change in ("INSERT ON answers", "UPDATE ON classes"):
            fill = "INSERT INTO ballast VALUES (zeroblob(99999))"
            db.execute(f"CREATE TRIGGER fill_{change[:6]} AFTER {change} BEGIN {fill}; END")
        db.execute("PRAGMA max_page_count = 1")
    to_phone, to_teacher = phone.answer(*RIGHT), asking.move("revealed")
    assert (to_phone.status_code, to_teacher.status_code) == (503, 503)
    assert ("not counted" in to_phone.text, "disk is full" in to_teacher.text) == (True, True)
    assert "--data" not in to_phone.text + to_teacher.text


def test_a_locked_store_is_waited_for_once_and_then_recovers(app, asking, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.02)
    [phone] = asking.phones(None)
    with closing(sqlite3.connect(app.extensions["classes"].path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has locked" in asking.move("revealed").text
        monkeypatch.setattr(store, "PATIENCE_SECONDS", 30)
        started = time.monotonic()
        assert phone.answer(*RIGHT).status_code == 503
        assert time.monotonic() - started < 15
        assert phone.look().status == 200
    assert phone.answer(*RIGHT).status_code == 200


def test_adapters_are_never_looked_up_while_the_store_is_held(app, monkeypatch):
    was_held = []

    def networks():
        was_held.append(app.extensions["classes"]._lock.locked())
        return []

    monkeypatch.setitem(app.config, "NETWORKS", networks)
    teacher = Teacher(app)
    assert (teacher.look().status, teacher.move("showing", "joining").status_code) == (200, 200)
    assert set(was_held) == {False}


def test_a_class_is_forgotten_a_day_after_its_last_use(app, asking, monkeypatch):
    start, hour = time.time(), 3600
    set_clock(monkeypatch, start + 23 * hour)
    [phone] = asking.phones(RIGHT)
    set_clock(monkeypatch, start + 46 * hour)
    assert phone.look().status == 200
    set_clock(monkeypatch, start + 48 * hour)
    assert phone.look().status == 404
    assert stored_rows(app) == []


def test_a_class_outlives_its_server(app, asking):
    phone, _other = asking.phones(RIGHT, WRONG_TURN)
    restart(app)
    asking.move("revealed")
    assert asking.panel.text("#class-right") == "50% correct"
    assert phone.look().text("h1") == "You were right!"


@pytest.mark.slow
def test_two_servers_take_answers_at_once(app, asking):
    apps = [app, create_app(data=app.extensions["classes"].path.parent)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda one: Phone(one, asking.path).answer(*RIGHT), apps * 40))
    assert asking.look().text("#class-answered") == "80 of 80 answered"


def test_the_first_class_makes_every_missing_folder(app, tmp_path):
    app.extensions["classes"] = Store(tmp_path / "share" / "tromino")
    assert Teacher(app).started.status_code == 200
