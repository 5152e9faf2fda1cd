"""What the templates need to draw one screen, with whatever a student has tapped on it."""

from typing import NamedTuple

from webapp.lesson import listings
from webapp.lesson.lecture.screens import Screen
from webapp.pages.lecture.state import ORDERS, Lecture
from webapp.text.language import _
from webapp.web.questions import ChoiceQuestion


class Remark(NamedTuple):
    """A line that says how to use the board, or how a student's answer fared."""

    text: str
    tone: str = "hint"
    """One of hint, good and bad."""


class View(NamedTuple):
    screen: Screen
    eyebrow: str
    choices: ChoiceQuestion | None = None
    pick: int | None = None
    remark: Remark | None = None


def context(state: Lecture) -> dict[str, object]:
    return {"view": view_of(state), "orders": ORDERS, "codes": listings.LANGUAGES}


def view_of(state: Lecture) -> View:
    screen = state.screen
    eyebrow = f"{state.number} · {_(state.part.title)}"
    return View(screen, eyebrow, choices=state.choices(screen), pick=state.pick)
