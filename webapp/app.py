"""The application factory."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, request
from flask_compress import Compress
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BaseResponse

from solver import Tile
from webapp import ROOT
from webapp.drawing import palette, vector
from webapp.drawing.markup import Grid
from webapp.homework import printout
from webapp.inputs import settings
from webapp.inputs.query import InputError
from webapp.lesson.story import PHASES
from webapp.pages import classroom, downloads, sitemap
from webapp.text import maths, words
from webapp.text.language import LANGUAGES, _, language
from webapp.web import assets, heavy, sharing
from webapp.web.network import Network
from webapp.web.remembered import remembered
from webapp.web.responses import MAX_REQUEST_BYTES, choose_language, page

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'"
)


def create_app(
    public_url: str = "", networks: Callable[[], list[Network]] = list, data: Path | None = None
) -> Flask:
    """Make the Flask application.

    Shared links start with `public_url` if it is given, or else with this computer's address on
    one of `networks`. `data` is the folder for live classes; the default is the user's own.
    """
    # Windows reads these types from its registry, where they can be wrong. A browser would then
    # refuse the file, because every reply says `nosniff`.
    for ending, mimetype in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(mimetype, ending)
    app = Flask(__name__, root_path=str(ROOT))
    app.config.update(
        DEBUG=False,
        PUBLIC_URL=public_url,
        NETWORKS=networks,
        DATA=data,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=2 * printout.MAX_BYTES,
        MAX_FORM_PARTS=2 * printout.MAX_FILES,
        SEND_FILE_MAX_AGE_DEFAULT=assets.A_YEAR,
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="deflate",
        COMPRESS_LEVEL=1,
    )
    Compress(app)
    services = [module.blueprint for module in (assets, classroom, downloads, sharing)]
    for blueprint in (*sitemap.blueprints(), *services):
        app.register_blueprint(blueprint)
    app.before_request(lambda: choose_language(request.args.get("lang", "")))
    app.after_request(_add_security_headers)
    app.register_error_handler(InputError, _on_bad_input)
    app.register_error_handler(HTTPException, _on_http_error)
    app.register_error_handler(heavy.Busy, _on_busy)

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint in ("static", "assets.styles", "assets.scripts"):
            values["v"] = assets.version()

    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.filters.update(formula=maths.formula, prose=maths.prose, plain=maths.plain)
    env.filters.update(grouped="{:,}".format)
    env.globals.update(
        sitemap=sitemap,
        _=_,
        language=language.get,
        share=sharing.share,
        remembered=remembered,
        palette=palette,
        svg=vector,
        words=words,
        Tile=Tile,
        Grid=Grid,
        LANGUAGES=LANGUAGES,
        PHASES=PHASES,
        LASTING_SETTINGS=settings.LASTING,
        CODE_LANGUAGES=settings.CODE_LANGUAGES,
        SPEEDS=settings.SPEEDS,
    )
    return app


def _add_security_headers(response: BaseResponse) -> BaseResponse:
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _error_page(status: int, title: str, message: str) -> Response:
    """The error page. Its button opens the page that was asked for, with no parameters."""
    path = "/" + request.path.strip("/").partition(".")[0]
    if path not in sitemap.paths():
        path = "/"
    kept = settings.Settings(lang=language.get() if "lang" in request.args else "")
    restart = request.script_root + path + (kept.lang and f"?lang={kept.lang}")
    values = {"title": title, "message": message, "restart": restart, "settings": kept}
    return page("pages/problem.html", {"status": status, **values})


def _on_bad_input(error: InputError) -> Response:
    return _error_page(400, _("That cannot be used"), str(error))


def _on_http_error(error: HTTPException) -> Response:
    if error.code == 413:
        return _error_page(413, _("That cannot be used"), str(printout.upload_too_large()))
    if error.code == 404:
        return _error_page(404, _("No such page"), _("Check that the address is typed correctly."))
    message = _("The server could not answer that request (status {n}).", n=error.code)
    response = _error_page(error.code or 500, _("That did not work"), message)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _on_busy(_error: heavy.Busy) -> Response:
    message = _("Other large jobs are ahead of yours. Reload this page in a few seconds.")
    return _error_page(503, _("The server is busy"), message)
