"""`tromino serve`: choose a port, say where the lessons are, and serve them until Ctrl+C."""

import gc
import os
import re
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click

from webapp.inputs.query import InputError, quoted
from webapp.text.language import _
from webapp.web import http_servers, processes
from webapp.web.network import Site, free_address, is_local

if TYPE_CHECKING:
    from flask import Flask

AppFactory = Callable[[str, Site], "Flask"]


def run(
    create_app: AppFactory,
    host: str,
    port: int | None,
    public_url: str,
    *,
    open_browser: bool,
    reload: bool,
) -> None:
    public_url = _checked(public_url)
    site = Site(*free_address(host, port), prefix=urlsplit(public_url).path.rstrip("/"))
    # A worker process would otherwise import a student's random.py from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    processes.allow_many_connections()
    threading.Thread(target=_announce, args=[site, public_url, open_browser], daemon=True).start()
    load = partial(_load, create_app, site, public_url)
    if reload:
        _restart_after_edits(partial(http_servers.serve, load, site))
    else:
        http_servers.serve(load, site)


def _announce(site: Site, public_url: str, open_browser: bool) -> None:
    site.wait_until_listening()
    click.echo(f"Tromino is running at {site.here}  (Ctrl+C stops it)")
    if public_url:
        click.echo(f"Students can open {public_url}")
    elif is_local(site.host) and not site.everywhere:
        click.echo("Only this computer can reach it. For a class: tromino serve --host 0.0.0.0")
    elif networks := site.networks():
        for network in networks:
            click.echo(f"Students can open {network.url}  {network.adapter}".rstrip())
    else:
        click.echo("This computer is on no network yet, so students cannot reach it.")
    if open_browser:
        webbrowser.open(site.here)


def _restart_after_edits(serve: Callable[[], None]) -> None:
    import watchfiles

    from webapp.web import assets

    watchfiles.run_process(
        *{path.parent for path in assets.sources()},
        target=serve,
        callback=lambda _changes: click.echo("A file has changed. Restarting."),
    )


def _load(create_app: AppFactory, site: Site, public_url: str) -> WSGIApplication:
    """Make the application, in the process that will answer the requests."""
    from webapp.web.repeats import Repeats

    processes.return_freed_memory()
    app = create_app(public_url, site)
    # Compile the board's templates once, or each of a class's first requests would do it at once.
    app.test_client().get("/?step=1")
    # What exists now lasts for good, so the garbage collector need not search it again.
    gc.freeze()
    # Requests are short. In a rush it is quicker to let each finish than to switch between them.
    sys.setswitchinterval(0.02)
    return partial(_under_prefix, Repeats(app), site.prefix)


def _under_prefix(
    app: WSGIApplication, prefix: str, environ: WSGIEnvironment, start: StartResponse
) -> Iterable[bytes]:
    """Answer whether or not a proxy has already taken the prefix off the path."""
    environ["SCRIPT_NAME"] = prefix
    if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)
    return app(environ, start)


def _checked(public_url: str) -> str:
    if public_url and not re.fullmatch(
        r"https?://[^/\s?#\[\]]+(/[\w/.~-]*)?", public_url, re.ASCII
    ):
        raise InputError(
            _(
                "--public-url must look like https://school.example/tromino, not {value}.",
                value=quoted(public_url),
            )
        )
    return public_url and public_url.rstrip("/") + "/"
