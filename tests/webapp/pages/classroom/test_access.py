from datetime import datetime
from types import SimpleNamespace

import pytest

from tests.classes import RIGHT, STEP_6, Phone, Teacher
from tests.conftest import Seen
from webapp.pages.classroom import rooms


def test_the_key_is_only_in_a_cookie_that_scripts_and_other_sites_cannot_use(app, teacher):
    cookie = teacher.client.get_cookie("tromino-teacher", path="/class")
    assert (cookie.http_only, cookie.same_site) == (True, "Strict")
    assert cookie.value not in teacher.started.text
    stored = b"".join(path.read_bytes() for path in app.extensions["classes"].path.parent.iterdir())
    assert teacher.path[-6:].encode() in stored
    assert cookie.value.encode() not in stored


def test_nobody_else_can_steer_or_see_the_results(app, asking):
    others = [app.test_client(), Teacher(app).client, Phone(app, asking.path).client]
    for client in others:
        form = {"phase": "revealed", "version": asking.field("version"), "address": "/?k=1"}
        assert client.post(asking.url, data=form).status_code == 403
        for ending in ("/teacher", "/results", "/results.csv"):
            assert client.get(asking.path + ending).status_code == 403
    asking.look()
    assert (asking.field("phase"), asking.field("address")) == ("asking", STEP_6)


@pytest.mark.parametrize("origin", ["https://other.example", "http://localhost:81", "null"])
def test_another_site_cannot_post_and_looking_changes_nothing(app, teacher, origin):
    for url in ("/class", teacher.url, teacher.path + "/phone"):
        reply = teacher.client.post(url, data={"address": "/?k=1"}, headers={"Origin": origin})
        assert reply.status_code == 403
    teacher.client.get(teacher.url + "?address=/?k=1&phase=ended&version=1")
    app.test_client().get(teacher.path)
    assert teacher.look().text("#class-joined") == "0 joined"
    assert (teacher.field("version"), teacher.field("address")) == ("1", STEP_6)


@pytest.mark.parametrize(
    "address",
    [
        "https://other.example/",
        "//other.example/",
        "/\\other.example",
        "javascript:alert(1)",
        "http://[",
        "//pieces",
        "/board.gif?k=7",
        "/class/123456",
        "/?k=99",
        "",
    ],
)
def test_a_class_points_only_at_our_pages(teacher, address):
    assert teacher.send(address=address).status_code == 400
    assert teacher.phones(None)[0].field("address") == STEP_6


def test_a_code_can_be_typed_with_spaces_or_on_a_chinese_keyboard(app, teacher):
    code = teacher.path[-6:]
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed in (
        f"/class/{code[:3]} {code[3:]}",
        f"/class/{wide}",
        f"/class?code={code[:3]}-{code[3:]}",
    ):
        assert app.test_client().get(typed).location == teacher.path


@pytest.mark.parametrize("code", ["12", "hello", "0" * 6])
@pytest.mark.parametrize("any_class", [False, True])
def test_a_wrong_code_gets_a_page_to_try_again_on(app, code, any_class):
    if any_class:
        Teacher(app)
    page = Seen(app.test_client().get(f"/class/{code}"))
    assert (page.status, page.text("h1")) == (404, "No class has this code")
    assert page.attributes("#entrance input", "name") == ["code"]


def test_starting_again_asks_whether_to_resume_and_a_new_class_ends_the_old(teacher):
    [phone] = teacher.phones(None)
    old, teacher.url = teacher.field("code"), "/class"
    teacher.send(address=STEP_6)
    assert (teacher.field("role"), teacher.field("code")) == ("resume", old)
    assert teacher.panel.text(".class-past").endswith("1 joined")
    assert teacher.panel.attributes("#class-resume", "hx-get") == [f"/class/{old}/teacher"]
    assert phone.look().attributes("#class", "data-phase") == ["joining"]
    teacher.send(address=STEP_6, anew=1)
    assert teacher.field("code") != old
    assert teacher.panel.text("#class-joined") == "0 joined"
    assert phone.look().text("h1") == "The class has ended"


def test_after_a_class_has_ended_a_new_one_starts_without_a_question(teacher):
    teacher.move("ended")
    old, teacher.url = teacher.field("code"), "/class"
    teacher.send(address=STEP_6)
    assert (teacher.field("role"), teacher.field("code") == old) == ("teacher", False)


def test_past_classes_are_listed_with_the_time_they_started(app, monkeypatch):
    monkeypatch.setattr(rooms, "time", SimpleNamespace(time=lambda: 1_800_000_000))
    teacher = Teacher(app)
    monkeypatch.setattr(rooms, "time", SimpleNamespace(time=lambda: 1_800_003_000))
    teacher.move("ended")
    for address in ("/class", teacher.path + "/results"):
        [when] = Seen(teacher.client.get(address)).attributes("time", "datetime")
        assert datetime.fromisoformat(when).timestamp() == 1_800_000_000


def test_leaving_lowers_the_count_and_keeps_the_answer(asking):
    answerer, silent, _stays = asking.phones(RIGHT, None, None)
    silent.client.post(asking.path + "/leave")
    assert asking.look().text("#class-answered") == "1 of 2 answered"
    answerer.client.post(asking.path + "/leave")
    assert asking.look().text("#class-answered") == "1 of 2 answered"
    asking.move("revealed")
    assert asking.panel.text("#class-code span") == "1 joined"
    assert asking.panel.text("#class-right") == "100% correct"


def test_a_new_tab_is_told_that_it_is_outside_until_the_class_ends(teacher):
    def bar(client):
        query = {"code": teacher.field("code"), "role": "outside"}
        return Seen(client.get("/class/panel", query_string=query, follow_redirects=True))

    [phone] = teacher.phones(None)
    assert bar(teacher.client).texts("#class-resume, #class-return") == ["Teach from this tab"]
    assert bar(phone.client).texts("#class-resume, #class-return") == ["Back to the class"]
    teacher.move("ended")
    assert bar(phone.client).texts("#class") == []


def test_a_phone_keeps_its_language_and_theme_in_the_address(app, teacher):
    code = teacher.field("code")
    reply = app.test_client().get(f"/class?code={code}&lang=zh-Hant&theme=dark")
    assert reply.location == f"{teacher.path}?lang=zh-Hant&theme=dark"
    assert (
        Seen(app.test_client().get(reply.location)).address == f"{STEP_6}&lang=zh-Hant&theme=dark"
    )


def test_past_a_limit_newcomers_are_refused_and_the_class_goes_on(app, asking, monkeypatch):
    for limit in ("MAX_CLASSES", "MAX_PHONES", "MAX_ROUNDS"):
        monkeypatch.setattr(rooms, limit, 1)
    inside, outside = asking.phones(None, None)
    refusals = [Teacher(app).started, outside.arrived, asking.move("discussing", "asking")]
    assert [(reply.status_code, " 1 " in reply.text) for reply in refusals] == [(429, True)] * 3
    assert inside.send().status_code == asking.move("revealed").status_code == 200


def test_a_full_server_makes_room_only_from_old_classes_that_nobody_joined(
    app, asking, monkeypatch
):
    asking.phones(RIGHT)
    empty = Teacher(app)
    monkeypatch.setattr(rooms, "MAX_CLASSES", 2)
    assert Teacher(app).started.status_code == 429
    monkeypatch.setattr(rooms, "IDLE_SECONDS", -1)
    assert Teacher(app).started.status_code == 200
    assert (empty.look().status, asking.look().status) == (404, 200)


def test_our_own_site_can_post(teacher):
    form, headers = {"address": "/?k=1"}, {"Origin": "http://localhost"}
    assert teacher.client.post(teacher.url, data=form, headers=headers).status_code == 200
    assert teacher.look().attributes("#class", "data-address")[0].startswith("/?k=1&")


def test_phones_that_answer_and_leave_cannot_pass_the_limit(asking, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_PHONES", 2)
    gone, staying = asking.phones(RIGHT, RIGHT)
    gone.client.post(asking.path + "/leave")
    [newcomer] = asking.phones(None)
    assert newcomer.answer(*RIGHT).status_code == 429
    assert staying.answer(0, 0, 0).status_code == 200
    assert asking.look().text("#class-answered") == "2 of 3 answered"


def test_an_overlong_address_is_not_stored(teacher):
    assert teacher.send(address="/trace?source=" + "A" * 8000).status_code == 400
    assert teacher.phones(None)[0].field("address") == STEP_6


def test_a_reopened_class_follows_the_teacher_to_where_they_are_now(teacher):
    teacher.move("ended")
    elsewhere = STEP_6.replace("step=6", "step=2")
    teacher.send(address=elsewhere)
    teacher.send(address=elsewhere, phase="showing", version=teacher.field("version"))
    assert teacher.phones(None)[0].field("address") == elsewhere


def test_a_guess_on_the_projector_does_not_reach_the_phones(app):
    teacher = Teacher(app, "/trace?k=2&find=1&guess=test0")
    teacher.move("showing", "asking")
    address = teacher.phones(None)[0].field("address")
    assert "find=1" in address and "guess" not in address
