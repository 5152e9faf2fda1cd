"""Who a request comes from, which class it is for, and whether it is allowed."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from urllib.parse import urlsplit

import platformdirs
from flask import current_app, request
from flask.sansio.app import App
from werkzeug.wrappers import Response

from webapp.pages.classroom.rooms import CODE_DIGITS, KEPT_SECONDS, LimitReached, Room, forget_old
from webapp.pages.classroom.store import NoStore, Store, StoreError, StoreFault
from webapp.text.language import N_, _, sentences

TEACHER_COOKIE, PHONE_COOKIE = "tromino-teacher", "tromino-phone"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_REMEDIES = {
    StoreFault.BUSY: N_("Another program has locked its file of classes. Close that program."),
    StoreFault.DISK_FULL: N_("Its disk is full. Free some space, and the class will carry on."),
    StoreFault.NEWER_FORMAT: N_(
        "Its folder for classes was written by a newer version of Tromino. "
        "Start it with --data and another folder."
    ),
    StoreFault.UNWRITABLE: N_(
        "It cannot write to its folder for classes. Start it with --data and another folder."
    ),
}


class ClassError(Exception):
    """A refused request: its HTTP status, and what to tell the user."""

    def __init__(self, status: int, title: str, message: str) -> None:
        self.status, self.title, self.message = status, title, message

    @property
    def words(self) -> str:
        return _("{title}. {message}", title=self.title, message=self.message)


def attach_store(app: App) -> None:
    folder = app.config["DATA"] or platformdirs.user_data_path("tromino", appauthor=False)
    app.extensions["classes"] = Store(folder)


def _store() -> Store:
    store: Store = current_app.extensions["classes"]
    return store


@contextmanager
def _store_errors_explained(for_teacher: bool) -> Iterator[None]:
    """Turn the store's errors into refusals. Only a teacher is told how to repair the server."""
    try:
        yield
    except NoStore as error:
        raise _no_such_class(for_teacher) from error
    except LimitReached as error:
        raise ClassError(429, _("A limit has been reached"), str(error)) from error
    except StoreError as error:
        if error.fault is StoreFault.DAMAGED:
            raise _no_such_class(for_teacher) from error
        if not for_teacher:
            message = _("Until it is back, answers are not counted. Tell your teacher.")
            raise ClassError(503, _("The class has stopped responding"), message) from error
        message = sentences(_(_REMEDIES[error.fault]), _("Everything else still works."))
        raise ClassError(503, _("This server cannot keep a class"), message) from error


def _no_such_class(for_teacher: bool) -> ClassError:
    if for_teacher and (damage := damage_report()):
        return ClassError(404, _("This class is lost"), damage)
    message = _("Check the {n} digits on the teacher's screen.", n=CODE_DIGITS)
    return ClassError(404, _("No class has this code"), message)


def damage_report() -> str:
    """What to tell a teacher if the store was found damaged within the last hour, or ""."""
    name = _store().lately_set_aside()
    return name and _(
        "The file of earlier classes was damaged, and has been set aside as {name}. "
        "New classes are kept in a new file.",
        name=name,
    )


def start(token: str, address: str) -> str:
    """Start a class in place of any that this teacher has under way, and return its code."""
    with (
        _store_errors_explained(for_teacher=True),
        _store().transaction(write=True, create=True) as db,
    ):
        return Room.start(db, _digest(token), address).code


def own_classes() -> list[Room]:
    """The classes that this browser started, or none if the store cannot be read.

    Starting a class calls this first, so a damaged file is set aside before the class is stored.
    """
    with suppress(NoStore, StoreError), _store().transaction(write=False) as db:
        return Room.taught_by(db, _digest(_token(TEACHER_COOKIE)))
    return []


@contextmanager
def entered(code: str, *, write: bool = False, as_teacher: bool = False) -> Iterator[Room]:
    """Hold the store, and give the class that has this code. Do no slow work in the block."""
    with _store_errors_explained(as_teacher):
        with _store().transaction(write=write) as db:
            if room := Room.find(db, code):
                if as_teacher and not is_teacher_of(room):
                    message = _(
                        "Only the browser that started this class "
                        "can control it or see its results."
                    )
                    raise ClassError(403, _("That is for the teacher"), message)
                yield room
                return
        with suppress(StoreError), _store().transaction(write=True) as db:
            forget_old(db)
    raise _no_such_class(as_teacher)


def is_teacher_of(room: Room) -> bool:
    return secrets.compare_digest(room.teacher, _digest(_token(TEACHER_COOKIE)))


def refuse_other_sites() -> None:
    """Refuse a post from another site's page. A browser sends Origin with every post."""
    ours = (request.host, urlsplit(current_app.config["PUBLIC_URL"]).netloc or request.host)
    sender = request.origin
    if request.method == "POST" and sender and sender.partition("://")[2] not in ours:
        raise ClassError(
            403, _("That cannot be used"), _("A class cannot be changed by another site.")
        )


def phone() -> str:
    """The digest that identifies this phone in the store, or "" if it has no cookie."""
    token = _token(PHONE_COOKIE)
    return token and _digest(token)


def token_for(cookie: str) -> str:
    """The secret in the request's cookie of this name, or a new one."""
    return _token(cookie) or secrets.token_hex(16)


def give_teacher_cookie(response: Response, token: str, path: str) -> None:
    """The cookie is renewed at every change, so that it lasts as long as the class does."""
    secure = (request.origin or "").startswith("https:")
    response.set_cookie(
        TEACHER_COOKIE,
        token,
        KEPT_SECONDS,
        path=path,
        secure=secure,
        httponly=True,
        samesite="Strict",
    )


def give_phone_cookie(response: Response, path: str) -> None:
    """The cookie is for one class. It is Lax so that a course page's link finds the same phone."""
    token = token_for(PHONE_COOKIE)
    response.set_cookie(PHONE_COOKIE, token, KEPT_SECONDS, path=path, httponly=True, samesite="Lax")


def _token(cookie: str) -> str:
    token = request.cookies.get(cookie, "")
    return token if _TOKEN.fullmatch(token) else ""


def _digest(token: str) -> str:
    return blake2b(token.encode(), digest_size=16).hexdigest()
