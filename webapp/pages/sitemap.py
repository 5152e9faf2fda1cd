"""The list of pages: the top bar's entries, and the modes under each."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

from flask import current_app, url_for

from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.pages import (
    check,
    lecture,
    pieces,
    practice,
    proof,
    rectangle,
    slides,
    trace,
    watch,
    worksheet,
)
from webapp.pages.lecture.state import Lecture
from webapp.pages.pieces.explore import Explore
from webapp.pages.pieces.play import Play
from webapp.pages.practice.hand import Hand
from webapp.pages.practice.predict import Predict
from webapp.text.language import N_, _


class Mode(NamedTuple):
    label: str
    kind: type[State]
    endpoint: str
    mode: str | None = None
    """What `mode` is in its address, where several share an endpoint."""


class Link(NamedTuple):
    label: str
    address: str | None
    """None for the page that is open: a link to it could only lose the user's place."""


ENTRIES = {
    N_("Watch"): (
        Mode(N_("Tiles"), watch.Watch, "watch.show"),
        Mode(N_("Line by line"), trace.Trace, "trace.show"),
        Mode(N_("Proof"), proof.Proof, "proof.show"),
        Mode(N_("Any size"), rectangle.Rectangle, "rectangle.show"),
    ),
    N_("Lesson"): (Mode(N_("Lesson"), Lecture, "lesson.show"),),
    N_("Practice"): (
        Mode(N_("Predict"), Predict, "practice.show"),
        Mode(N_("Tile by hand"), Hand, "practice.show", "hand"),
    ),
    N_("Check"): (Mode(N_("Check"), check.Check, "check.show"),),
    N_("Pieces"): (
        Mode(N_("Watch"), pieces.Recursion, "pieces.show"),
        Mode(N_("Play it yourself"), Play, "pieces.show", "play"),
        Mode(N_("Explore"), Explore, "pieces.show", "explore"),
    ),
}
BLUEPRINTS = [
    page.blueprint
    for page in (
        watch,
        trace,
        proof,
        rectangle,
        practice,
        check,
        pieces,
        slides,
        worksheet,
        lecture,
    )
]


def paths() -> set[str]:
    rules = current_app.url_map.iter_rules()
    return {rule.rule for rule in rules if rule.endpoint.endswith(".show")}


def entry_links(kind: type[State] | None, settings: Settings) -> list[Link]:
    def link(label: str, modes: tuple[Mode, ...]) -> Link:
        here = _mode_of(kind, modes)
        return Link(_(label), None if here else _address(modes[0], settings.lasting()))

    return [link(label, modes) for label, modes in ENTRIES.items()]


def mode_links(
    kind: type[State], carried: tuple[tuple[str, object], ...], settings: Settings
) -> list[Link]:
    """The modes beside this one. Each takes as much of the present problem as it can."""
    modes = next((modes for modes in ENTRIES.values() if _mode_of(kind, modes)), ())
    here = _mode_of(kind, modes)

    def link(mode: Mode) -> Link:
        if mode is here:
            return Link(_(mode.label), None)
        return Link(_(mode.label), _address(mode, _taken(mode.kind, carried) | settings.lasting()))

    return [link(mode) for mode in modes] if len(modes) > 1 else []


def state_at(address: str) -> State:
    """The state of one of the top bar's pages, by its address from the site's root."""
    path, _mark, query = address.partition("?")
    fields = Query(parse_qsl(query, keep_blank_values=True))
    endpoints = {rule.endpoint for rule in current_app.url_map.iter_rules() if rule.rule == path}
    modes = [mode for entry in ENTRIES.values() for mode in entry if mode.endpoint in endpoints]
    if not modes:
        raise InputError(_("No such page"))
    named = (mode for mode in modes if mode.mode == fields.text("mode").lower())
    return next(named, modes[0]).kind.parse(fields)


def _mode_of(kind: type[State] | None, modes: tuple[Mode, ...]) -> Mode | None:
    return next((mode for mode in modes if kind and issubclass(kind, mode.kind)), None)


def _address(mode: Mode, fields: dict[str, object]) -> str:
    values = {"mode": mode.mode, **fields}
    return url_for(mode.endpoint, **values)  # type: ignore[arg-type]


def _taken(kind: type[State], carried: tuple[tuple[str, object], ...]) -> dict[str, object]:
    fields = {name: value for name, value in carried if name in kind.CARRIED}
    while fields:
        with suppress(InputError):
            kind.parse(Query.of(fields))
            break
        fields.popitem()
    return fields
