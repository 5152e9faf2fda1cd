"""The replies of a class's addresses: a panel, a whole page, "unchanged" or a refusal."""

from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import urlencode

from flask import Response, request

from webapp.pages.classroom import maps
from webapp.pages.classroom.rooms import Room
from webapp.pages.classroom.steps import personal_settings
from webapp.web.responses import page

_HEADERS = {"Cache-Control": "no-store", "Tromino-Class": "1"}
"""The second header lets the script tell our replies from a proxy's or a Wi-Fi sign-in's."""


def class_path(code: str = "") -> str:
    return f"{request.script_root}/class/{code}".removesuffix("/")


def personalised(address: str) -> str:
    """An address with the language, theme and other personal settings of this request."""
    query = urlencode(personal_settings().fields())
    return f"{address}{'&' if '?' in address else '?'}{query}" if query else address


def about(room: Room) -> dict[str, object]:
    """The values that every template of one class needs."""
    return {
        "room": room,
        "path": class_path(room.code),
        "address": request.script_root + room.address,
    }


def rendered(template: str, values: Mapping[str, object]) -> Response:
    common = {
        "settings": personal_settings(),
        "home": class_path(),
        "personalised": personalised,
        "marked_board": maps.marked_board,
        "heats": maps.heats,
        "local_time": _local_time,
    }
    response = page(f"pages/classroom/{template}.html", common | dict(values))
    response.headers.update(_HEADERS)
    return response


def of_html(html: bytes) -> Response:
    return Response(html, headers=_HEADERS)


def empty() -> Response:
    """A reply that removes the panel."""
    return of_html(b"")


def unchanged() -> Response:
    """A reply that changes nothing. It is not a 204, after which some servers disconnect."""
    return Response("", headers=_HEADERS | {"HX-Reswap": "none"})


def refused(words: str, status: int) -> Response:
    """A sentence for the page to show as a notice."""
    return Response(words, status, _HEADERS, mimetype="text/plain")


def _local_time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC).astimezone()
