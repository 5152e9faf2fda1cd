"""The Homework page: paste or upload programs, or what they printed, and see the verdicts."""

from base64 import b64encode
from contextlib import nullcontext
from dataclasses import replace

from flask import Blueprint, request
from werkzeug.wrappers import Response

from solver.programs.results import Role
from webapp.homework import printout
from webapp.homework.archives import File
from webapp.homework.expected import KS
from webapp.homework.judges import JUDGES
from webapp.homework.report import Task
from webapp.homework.source import role_name
from webapp.homework.students import hand_ins
from webapp.inputs.query import InputError, Query
from webapp.pages.check.state import Check
from webapp.pages.check.table import marked_table
from webapp.pages.check.verdicts import FileView, file_view
from webapp.pages.check.work import MAX_IN_BOX, PASTED, Work, posted_work
from webapp.text.language import _
from webapp.web import heavy
from webapp.web.responses import is_fragment, respond

__all__ = ["Check", "blueprint"]
blueprint = Blueprint("check", __name__)
_LARGE_UPLOAD = 2**20
_ROUND_SECONDS = 2.5
"""How long a class is marked before htmx gets the table so far, and asks for more."""
_WHOLE_SECONDS = 25
"""How long it is marked if there is no script to ask for more, or the files cannot be carried."""


@blueprint.route("/check", methods=["GET", "POST"])
def show() -> Response:
    is_large = (request.content_length or 0) > _LARGE_UPLOAD
    with heavy.upload_turn() if is_large else nullcontext():
        work = posted_work()
        return respond(Check, "pages/check.html", lambda state: _context(state, work))


def _context(state: Check, work: Work) -> dict[str, object]:
    values: dict[str, object] = {
        "work": work,
        "problem": "",
        "view": None,
        "table": None,
        "judges": JUDGES,
        "ks": KS,
        "limits": printout,
        "roles": {role: role_name(role) for role in Role},
        "pasted": PASTED,
    }
    try:
        return values | _verdicts(state.task(), work)
    except InputError as error:
        return values | {"problem": str(error), "status": 400}
    except heavy.Busy:
        message = _("The server is busy. Press “Check it” again in a few seconds.")
        return values | {"problem": message, "status": 503}


def _verdicts(task: Task, work: Work) -> dict[str, object]:
    """One file gets a view of its own. Several get a table, from which one can be opened."""
    files = work.everything()
    if work.problem:
        raise InputError(work.problem)
    if not files and "check" in request.form:
        raise InputError(_("Paste a program or its output, or choose a file."))
    if not files or request.method == "GET":
        return {}
    students = hand_ins(files)
    if len(students) == 1 and students[0].was_chosen:
        view = _view(files[0], task)
        if view.marked.unusable:
            raise InputError(view.marked.worst.headline)
        return {
            "view": view,
            "editable": not work.box.strip() and len(files[0].read()) < MAX_IN_BOX,
        }
    seconds = _ROUND_SECONDS if is_fragment() and work.kept else _WHOLE_SECONDS
    table = marked_table(students, task, request.form.get("marked", ""), seconds)
    opened = next((file for file in files if file.path == _opened()), None)
    csv = b64encode(table.csv()).decode() if table.finished or not work.kept else ""
    return {"table": table, "csv": csv, "view": opened and _view(opened, task), "editable": False}


def _opened() -> str:
    """The path of the row to show. It stays open until another button says otherwise."""
    form = request.form
    return "" if "check" in form else form.get("open", form.get("opened", ""))


def _view(file: File, task: Task) -> FileView:
    """The verdict on one file.

    The form always sends the menus of what the parameters mean. They count only once the student
    has confirmed them, which also sends `stated`.
    """
    parameters = tuple(request.form.get("stated", "").split())
    chosen = request.form.getlist("role") if parameters else []
    roles = tuple(Role(Query.of({"role": name}).choice("role", [*Role])) for name in chosen)
    return heavy.run(file_view, file, replace(task, roles=roles), parameters)
