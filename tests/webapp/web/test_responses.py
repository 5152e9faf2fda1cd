from urllib.parse import parse_qsl

import pytest
from werkzeug.test import Client

from tests.pages import PAGES
from webapp.app import create_app
from webapp.inputs.query import Query
from webapp.pages.watch import Watch
from webapp.web.repeats import Repeats

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("address", [page for page in PAGES if page not in ("?k=99", "nowhere")])
def test_htmx_gets_html_with_no_document_around_it(client, address):
    reply = client.get(f"/{address}", headers=HTMX)
    assert (reply.status_code, reply.mimetype) == (200, "text/html")
    assert reply.text.startswith("<title>") and "<body" not in reply.text


def test_a_step_is_the_page_that_its_address_gives(visit):
    step = visit("/?step=3", "go=next", headers=HTMX)
    whole = visit(step.address)
    assert step.fields["step"] == "4"
    assert step.html.css_first("main").html == whole.html.css_first("main").html


def test_the_template_says_where_a_press_goes(visit):
    page = visit("/proof")
    assert page.attributes("#state", "hx-get") == ["/proof"]
    assert page.attributes("#page", "hx-target:inherited") == ["#page"]


def test_a_refused_action_is_reported_on_the_page_that_it_leaves(visit):
    page = visit("/?step=3", "step=99", headers=HTMX)
    assert (page.status, page.fields["step"]) == (400, "3")
    assert "from 0 to 21" in page.text("#refused")


@pytest.mark.parametrize(("own_work", "renders"), [(False, 1), (True, 2)])
def test_a_step_is_rendered_once_unless_it_holds_a_users_work(monkeypatch, own_work, renders):
    stories, story = [], Watch.story
    monkeypatch.setattr(Watch, "holds_own_work", own_work)
    monkeypatch.setattr(Watch, "story", lambda state: stories.append(state) or story(state))
    browser = Client(Repeats(create_app()))
    assert len({browser.get("/?step=3", headers=HTMX).text for _ in range(2)}) == 1
    assert len(stories) == renders


def test_an_address_quotes_its_values(monkeypatch):
    monkeypatch.setattr(Watch, "own_fields", lambda _state: {"name": "a&b=c #1+", "view": "0,4"})
    query = Watch.parse(Query([])).query_string()
    assert parse_qsl(query) == [("name", "a&b=c #1+"), ("view", "0,4")]
    assert query.endswith("view=0,4")
