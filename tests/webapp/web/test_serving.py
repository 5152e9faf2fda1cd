import gzip
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.conftest import Seen
from tests.pages import PAGES
from webapp.app import create_app
from webapp.web.network import Network

WIFI, CABLE = Network("wlan0", "http://192.0.2.7:8000/"), Network("eth0", "http://192.0.2.9:8000/")


@pytest.mark.parametrize("address", PAGES)
def test_every_page_is_compressed_strict_and_stays_under_its_prefix(client, address):
    reply = client.get(
        f"/{address}", base_url="http://school/cs/", headers={"Accept-Encoding": "gzip"}
    )
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert {"HX-Request", "Accept-Language"} < set(reply.vary)
    html = gzip.decompress(reply.data) if reply.status_code == 200 else reply.data
    page = Seen(SimpleNamespace(status_code=200, text=html.decode()))
    names = ("href", "src", "action", "formaction", "data-address")
    urls = [url for name in names for url in page.attributes(f"[{name}]", name)]
    assert [url for url in urls if not url.startswith(("/cs/", "?", "qr.svg", "data:"))] == []
    assert page.html.css("script:not([src]), style, [style]") == []


def test_static_files_and_pictures_cache(client, visit):
    for url in visit("/").attributes("link", "href"):
        assert ("?v=" in url, client.get(url).cache_control.max_age) == (True, 31_536_000)
    picture = client.get("/board.png")
    assert picture.cache_control.max_age > 0
    assert (
        client.get("/board.png", headers={"If-None-Match": picture.headers["ETag"]}).status_code
        == 304
    )


def test_debug_mode_stays_off(monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert not create_app().debug


@pytest.mark.slow
def test_threads_do_not_disturb_each_others_pages(server):
    urls = [f"{server.url}?k=4&step={n}&lang={lang}" for n in range(1, 40) for lang in ("en", "zh")]
    alone = [urlopen(url).read() for url in urls]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda url: urlopen(url).read(), urls * 3)) == alone * 3


@pytest.mark.slow
def test_sixty_downloads_beside_idle_connections(server):
    address = ("127.0.0.1", urlsplit(server.url).port)
    idle = [socket.create_connection(address) for _ in range(150)]
    with ThreadPoolExecutor(60) as pool:
        statuses = pool.map(lambda _: urlopen(server.url + "board.png").status, range(60))
        assert list(statuses) == [200] * 60
    for connection in idle:
        connection.close()


@pytest.mark.parametrize(
    ("options", "opened_at", "root", "warned"),
    [
        ({}, "http://localhost:8000", "http://localhost:8000/", True),
        ({}, "http://[::1]:8000", "http://[::1]:8000/", True),
        (
            {"networks": lambda: [WIFI]},
            "http://127.0.0.1:8000",
            "http://192.0.2.7:8000/",
            False,
        ),
        (
            {"networks": lambda: [WIFI]},
            "http://lab.example",
            "http://lab.example/",
            False,
        ),
        (
            {"public_url": "https://school.example/t/"},
            "http://localhost",
            "https://school.example/t/",
            False,
        ),
    ],
)
def test_a_shared_link_is_one_that_students_can_reach(
    client, monkeypatch, options, opened_at, root, warned
):
    # A new application would compile its templates again.
    monkeypatch.setattr(client.application, "config", create_app(**options).config)
    page = Seen(client.get("/?step=5&present=1", base_url=opened_at))
    assert page.attributes("#share-link", "value") == [f"{root}?k=3&row=3&col=4&step=5&order=rows"]
    assert page.texts(".warning code") == ["tromino serve --host 0.0.0.0"] * warned


def test_the_teacher_chooses_among_the_networks_that_there_are_just_now():
    networks = [WIFI, CABLE]
    client = create_app(networks=networks.copy).test_client()

    def shared():
        page = Seen(client.get("/?k=1&lang=zh-Hans"))
        [link], [qr] = page.attributes("#share-link", "value"), page.attributes(".qr", "src")
        assert "lang" not in link
        return link.partition("?")[0], page.attributes("[data-network] option", "value"), qr

    first = shared()
    assert first[:2] == (WIFI.url, ["192.0.2.7", "192.0.2.9"])
    client.set_cookie("tromino-network", "192.0.2.9")
    chosen = shared()
    assert chosen[0] == CABLE.url
    picture = client.get(chosen[2]).data
    networks.remove(CABLE)
    assert shared()[:2] == (WIFI.url, [])
    assert chosen[2] != first[2]
    assert picture != client.get(first[2]).data
