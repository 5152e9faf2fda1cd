"""The whole lecture on one button: as a page, and as files to carry to the hall."""

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.pages.lecture.state import Lecture
from webapp.pages.lecture.view import context
from webapp.web.responses import respond

blueprint = Blueprint("lesson", __name__)


@blueprint.get("/lesson")
def show() -> Response:
    return respond(Lecture, "pages/lecture.html", context)
