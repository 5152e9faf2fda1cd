"""Links that work on other people's devices."""

from dataclasses import replace
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import segno
from flask import Blueprint, Response, current_app, request
from werkzeug.wrappers import Response as BaseResponse

from webapp.inputs.query import InputError
from webapp.inputs.state import State
from webapp.text.language import _
from webapp.web.network import Network, is_local
from webapp.web.responses import cached, request_query

MAX_QR_CHARACTERS = 2400
"""Enough for a link that carries a program. The largest QR code holds 2,953 bytes."""
NETWORK_COOKIE = "tromino-network"
"""Set by the script, when a teacher chooses one of this computer's networks."""
blueprint = Blueprint("sharing", __name__)


class Reach(NamedTuple):
    """How others reach this site."""

    root: str
    reachable: bool = True
    networks: tuple[Network, ...] = ()
    """Those to choose from, when the page is open on the computer that serves it."""

    def qr(self, page: str) -> str:
        """The root is in the address only so that a browser fetches the picture anew."""
        return f"{request.script_root}/qr.svg?{urlencode({'page': page, 'for': self.root})}"


class Share(NamedTuple):
    site: Reach
    page: str

    @property
    def link(self) -> str:
        return self.site.root + self.page


def share(state: State) -> Share:
    """The language is left to each student's browser."""
    settings = state.settings._replace(present=0, embed=0, lang="")
    query = replace(state.shared(), settings=settings).query_string()
    return Share(site(), f"{request.path[1:]}?{query}")


def site() -> Reach:
    """The networks are looked up each time, since a laptop moves from room to room."""
    config = current_app.config
    if config["PUBLIC_URL"]:
        return Reach(config["PUBLIC_URL"])
    if not is_local(urlsplit(request.root_url).hostname or "localhost"):
        return Reach(request.root_url)
    networks = tuple(config["NETWORKS"]())
    if not networks:
        return Reach(request.root_url, reachable=False)
    wanted = request.cookies.get(NETWORK_COOKIE)
    chosen = next((network for network in networks if network.host == wanted), networks[0])
    return Reach(chosen.url, networks=networks)


@blueprint.get("/qr.svg")
def qr() -> BaseResponse:
    page = request_query().text("page")
    if len(page.encode()) > MAX_QR_CHARACTERS:
        raise InputError(_("page can be {n} characters long at most.", n=MAX_QR_CHARACTERS))
    picture = BytesIO()
    # A fixed mask saves trying all eight, which is most of the work.
    code = segno.make_qr(site().root + page, mask=2)
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    response = cached(Response(picture.getvalue(), mimetype="image/svg+xml"))
    # The server's address is in the picture, and changes from one classroom to the next.
    response.headers["Cache-Control"] = "no-cache"
    return response
