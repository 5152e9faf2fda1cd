"""`tromino serve`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from flask import Flask

    from webapp.web.network import Site


@click.command()
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="The address to listen on. 0.0.0.0 lets students on your network in. "
    "Default: 127.0.0.1, this computer only.",
)
@click.option(
    "--port",
    metavar="PORT",
    type=click.IntRange(0, 65535),
    help="Default: the first free port from 8000.",
)
@click.option(
    "--public-url",
    metavar="URL",
    default="",
    help="The site's address, if it is behind a proxy such as nginx.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="The folder in which live classes are kept. Default: your user's data folder.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--reload", is_flag=True, help="For development: restart after every edit.")
def serve(
    host: str, port: int | None, public_url: str, data: Path | None, no_browser: bool, reload: bool
) -> None:
    """Start the site, and open it in a browser."""
    from webapp.web.server import run

    run(
        partial(_create_app, data),
        host,
        port,
        public_url,
        open_browser=not no_browser,
        reload=reload,
    )


def _create_app(data: Path | None, public_url: str, site: "Site") -> "Flask":
    """Only the process that answers requests imports the application, which saves memory."""
    from webapp.app import create_app

    return create_app(public_url, site.networks, data)
