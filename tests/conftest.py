import io
import sys
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import HealthCheck, settings
from selectolax.lexbor import LexborHTMLParser

from scripts.harness import serving
from tests.squares import SQUARES, grid_of
from webapp import cli
from webapp.app import create_app
from webapp.text.language import language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


class Seen:
    """A reply, as a reader of the page sees it."""

    def __init__(self, response):
        self.status = response.status_code
        self.html = LexborHTMLParser(response.text)

    def text(self, selector):
        return " ".join(self.html.css_first(selector).text().split())

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.html.css(selector)]

    def attributes(self, selector, name):
        return [node.attributes[name] for node in self.html.css(selector)]

    @property
    def address(self):
        return self.attributes("#page", "data-address")[0]

    @property
    def fields(self):
        return dict(parse_qsl(urlsplit(self.address).query))

    @property
    def grid(self):
        return grid_of([square.attributes for square in self.html.css(SQUARES)])


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def english():
    language.set("en")


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def visit(client):
    """Open an address, and press the buttons that have these actions."""

    def visit(address, *actions, **options):
        address += "" if "?" in address else "?"
        pressed = "".join("&do=" + one.replace("&", "%26") for one in actions)
        return Seen(client.get(address + pressed, follow_redirects=True, **options))

    return visit


@pytest.fixture(scope="session")
def submit(client):
    return lambda **form: Seen(client.post("/check", data=form, content_type="multipart/form-data"))


@pytest.fixture(scope="session")
def tromino():
    """Run the command in this process."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        streams = {
            name: io.TextIOWrapper(io.BytesIO(content), "utf-8", "replace")
            for name, content in (("stdin", data), ("stdout", b""), ("stderr", b""))
        }
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "argv", ["tromino", *map(str, arguments)])
            for name, stream in streams.items():
                patch.setattr(sys, name, stream)
            cli.main()
        for stream in streams.values():
            stream.seek(0)
        return Outcome(ended.value.code or 0, streams["stdout"].read(), streams["stderr"].read())

    return run


@pytest.fixture(scope="session")
def server():
    with serving() as started:
        yield started
