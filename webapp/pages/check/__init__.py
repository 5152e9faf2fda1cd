"""Check my output: paste or upload what programs printed, and see the verdicts."""

from base64 import b64encode
from contextlib import nullcontext

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.homework import marking, printout
from webapp.homework.expected import KS
from webapp.homework.judges import JUDGES
from webapp.inputs.query import InputError
from webapp.pages.check.state import Check
from webapp.pages.check.verdicts import verdicts
from webapp.pages.check.work import Work, posted_work
from webapp.text.language import _
from webapp.web import heavy
from webapp.web.responses import respond

__all__ = ["Check", "blueprint"]
blueprint = Blueprint("check", __name__)
_LARGE_UPLOAD = 2**20


@blueprint.route("/check", methods=["GET", "POST"])
def show() -> Response:
    is_large = (request.content_length or 0) > _LARGE_UPLOAD
    with heavy.upload_turn() if is_large else nullcontext():
        work = posted_work()
        return respond(Check, "pages/check.html", lambda state: _context(state, work))


def _context(state: Check, work: Work) -> dict[str, object]:
    values: dict[str, object] = {
        "work": work,
        "rows": [],
        "problem": "",
        "judges": JUDGES,
        "ks": KS,
    }
    values |= {"limits": printout, "posted": request.method == "POST"}
    try:
        task = state.task()
        if not (printouts := work.printouts()):
            return values
        rows = heavy.run(verdicts, printouts, task, large=work.is_large)
    except InputError as error:
        return values | {"problem": str(error), "status": 400}
    except heavy.Busy:
        message = _("The server is busy. Press Check again in a few seconds.")
        return values | {"problem": message, "status": 503}
    table = [row.marked for row in rows]
    if len(table) == 1 and table[0].unusable:
        return values | {"problem": table[0].worst.headline, "status": 400}
    csv = b64encode(marking.as_csv(table)).decode()
    return values | {
        "rows": rows,
        "tally": marking.tally([*map(marking.table_row, table)]),
        "csv": csv,
    }
