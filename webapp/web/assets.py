"""The style sheets as one file and the scripts as another, so that a first visit is quick."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from flask import Blueprint, Response, render_template

import solver
from webapp import ROOT

A_YEAR = 365 * 24 * 3600
_STATIC = ROOT / "static"
_FIRST = ("base", "layout", "board", "lesson", "page", "notices", "ahead", "actions")
"""The files that the others build on, in order. The rest follow by name."""
blueprint = Blueprint("assets", __name__)


def sources() -> list[Path]:
    """Every file that goes into a page."""
    folders = [_STATIC, ROOT / "templates", Path(__file__).parents[1], Path(solver.__path__[0])]
    endings = (".css", ".html", ".js", ".po", ".py", ".svg", ".jinja")
    return sorted({path for top in folders for path in top.rglob("*") if path.suffix in endings})


@cache
def version() -> str:
    """A digest of the sources, so that an upgrade leaves nothing stale in a cache."""
    return blake2b(b"".join(path.read_bytes() for path in sources()), digest_size=5).hexdigest()


@blueprint.get("/page.css")
def styles() -> Response:
    return _lasting(_styles(), "text/css")


@blueprint.get("/page.js")
def scripts() -> Response:
    # gate.js has run by now. In a browser that is too old, the page works as with no script.
    gate = 'document.documentElement.classList.contains("scripting")'
    # htmx would start a moment later by itself, and a press before that would load a whole page.
    code = f"{_joined('vendor/*.js')}\n{_joined('*.js')}\nhtmx.process(document.body);"
    script = f'"use strict";\nif ({gate}) {{\n{code}\n}}\n'
    return _lasting(script, "text/javascript")


@cache
def _styles() -> str:
    return render_template("colours.css") + _joined("css/*.css")


@cache
def _joined(pattern: str) -> str:
    def place(path: Path) -> tuple[int, str]:
        return _FIRST.index(path.stem) if path.stem in _FIRST else len(_FIRST), path.stem

    files = sorted((path for path in _STATIC.glob(pattern) if path.stem != "gate"), key=place)
    return "\n".join(path.read_text("utf-8") for path in files)


def _lasting(text: str, mimetype: str) -> Response:
    response = Response(text, mimetype=mimetype)
    response.cache_control.max_age = A_YEAR
    return response
