"""The whole lecture on one button: as a page, and as files to carry to the hall."""

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.pages.lecture.offline import offline_file
from webapp.pages.lecture.state import Lecture
from webapp.pages.lecture.view import context
from webapp.text.language import language
from webapp.web import heavy
from webapp.web.responses import download, request_query, respond

FORMATS = {
    "html": "text/html",
    "pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}
blueprint = Blueprint("lesson", __name__)


@blueprint.get("/lesson")
def show() -> Response:
    return respond(Lecture, "pages/lecture.html", context)


@blueprint.get("/lesson.<any(html, pptx):ending>")
def file(ending: str) -> Response:
    content = lecture_file(Lecture.parse(request_query()), ending, alone=False)
    response = download(content, FORMATS[ending], f"tromino-lesson-{language.get()}.{ending}")
    response.vary.add("Accept-Language")
    return response


def lecture_file(lecture: Lecture, ending: str, *, alone: bool) -> bytes:
    """`alone` says that this process serves nobody else, and so can build a deck itself."""
    if ending == "html":
        return offline_file(lecture)
    # Imported here so that the server starts without python-pptx.
    from webapp.lesson.lecture import deck

    return heavy.run(deck.deck, deck.pages(lecture.example), light=alone, large=True)
