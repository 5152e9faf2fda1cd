"""The server's one cache of replies: those that are the same for everyone.

A class of hundreds asks for the same few steps, and for the same news of the class, within a
second. Such a reply is rendered and compressed once, and sent again without going through Flask.
"""

import threading
from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import TLRUCache
from flask import request
from werkzeug.wrappers import Response

from webapp.web import turns

KEPT_BYTES = 16 * 2**20
_OVERHEAD_BYTES = 2048
"""What the key and the headers of a kept reply take, beside its body."""
_ALLOWED = "tromino.repeat_seconds"
_DEPENDED_ON = (
    "REQUEST_METHOD",
    "SCRIPT_NAME",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_HX_REQUEST",
    "HTTP_HX_TARGET",
)
_Key = tuple[str, ...]


def allow(seconds: float) -> None:
    """Let the reply to this GET be sent again for so long.

    It must depend on no cookie, and on no header but those that `_DEPENDED_ON` lists.
    """
    request.environ.get(_ALLOWED, []).append(seconds)


class _Reply(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    seconds: float
    size: int


class Repeats:
    """WSGI middleware that keeps the replies for which the application calls `allow`."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._kept: TLRUCache[_Key, _Reply] = TLRUCache(
            KEPT_BYTES,
            ttu=lambda _key, reply, now: now + reply.seconds,
            getsizeof=lambda reply: reply.size,
        )

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        key = tuple(environ.get(name, "") for name in _DEPENDED_ON)
        if not (reply := self._kept_reply(key)):
            with turns.taken():
                # The same reply may have been made while this request waited for its turn.
                reply = self._kept_reply(key) or self._fresh(key, environ)
        start(reply.status, list(reply.headers))
        return [reply.body]

    def _kept_reply(self, key: _Key) -> _Reply | None:
        with self._lock:
            return self._kept.get(key)

    def _fresh(self, key: _Key, environ: WSGIEnvironment) -> _Reply:
        # The application may be given a copy of the environment, but this list is shared.
        allowed = environ[_ALLOWED] = list[float]()
        response = Response.from_app(self._app, environ, buffered=True)
        body = response.get_data()
        size = len(body) + sum(map(len, key)) + _OVERHEAD_BYTES
        reply = _Reply(response.status, response.headers.to_wsgi_list(), body, sum(allowed), size)
        if allowed and response.status_code == 200:
            with self._lock:
                self._kept[key] = reply
        return reply
