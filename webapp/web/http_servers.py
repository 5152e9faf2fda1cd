"""The HTTP server: waitress on Windows, and Granian everywhere else.

Both are given a function that makes the application, and serve it until Ctrl+C or SIGTERM.
"""

import logging
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from webapp.web import heavy, processes
from webapp.web.network import Site, bound_socket

THREADS = heavy.MAX_WAITING + 12
"""Enough to leave some for pages, however many requests are waiting for a heavy job."""
_MAX_QUEUED_REQUESTS = 4000
_IDLE_SECONDS = 120
"""How long an unused connection stays open. It must outlast nginx's 60 seconds."""
_LARGE_UPLOAD, _MAX_UPLOAD = 2**18, 2**30
_WAITRESS_LOOPS = 16
_CONNECTIONS_A_LOOP = 250
"""On Windows a loop waits with select(), which takes 512 sockets at most."""
Loader = Callable[[], WSGIApplication]


def serve(load: Loader, site: Site) -> None:
    processes.end_with_parent()
    if sys.platform != "win32" and find_spec("granian"):
        _serve_with_granian(load, site)
    else:
        _serve_with_waitress(load, site)


def _serve_with_granian(load: Loader, site: Site) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    server = Granian(
        "tromino",
        address=site.host,
        port=site.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * _IDLE_SECONDS),
        blocking_threads=THREADS,
        backpressure=_MAX_QUEUED_REQUESTS,
        workers_kill_timeout=1,
        log_level=LogLevels.error,
    )
    # Granian takes this signal over, and would restart when its terminal is closed.
    on_hangup = signal.getsignal(signal.SIGHUP)
    server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    # A worker that still waits for a heavy job is killed. Python then tidies up, with a warning.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    server.serve(target_loader=partial(_load_in_worker, load), wrap_loader=False)


def _load_in_worker(load: Loader) -> WSGIApplication:
    # Granian's main process gets the same Ctrl+C, and then stops this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    processes.end_with_parent()
    return partial(_with_whole_upload, load())


def _with_whole_upload(
    app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse
) -> Iterable[bytes]:
    """Receive a request's whole body before answering, as waitress does. A large one goes to disk.

    Otherwise a slow sender would keep the others from their turn, and a browser that is refused
    while it still sends would show a broken connection in place of the reason.
    """
    if not 0 < int(environ.get("CONTENT_LENGTH") or 0) <= _MAX_UPLOAD:
        return app(environ, start)
    with SpooledTemporaryFile(_LARGE_UPLOAD) as upload:
        shutil.copyfileobj(environ["wsgi.input"], upload)
        upload.seek(0)
        return app(environ | {"wsgi.input": upload}, start)


def _serve_with_waitress(load: Loader, site: Site) -> None:
    """Several of its servers share the port, and one that is full leaves newcomers to the rest."""
    from waitress.server import create_server

    # It warns of a full server, and of a request that waits for a thread. Both are normal here.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    listener = bound_socket(site.host, site.port)
    listener.listen(1024)
    with suppress(KeyboardInterrupt):
        app = load()
        for _ in range(_WAITRESS_LOOPS):
            server = create_server(
                app,
                sockets=[listener],
                threads=THREADS // _WAITRESS_LOOPS,
                connection_limit=_CONNECTIONS_A_LOOP,
                asyncore_use_poll=True,
            )
            threading.Thread(target=server.run, daemon=True).start()
        while True:
            time.sleep(60)
