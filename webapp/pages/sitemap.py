"""The list of pages, and the links between them.

To add a page, add one line to PAGES. Its blueprint's view must be called `show`.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, current_app, url_for

from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.pages import (
    check,
    lab,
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


class Page(NamedTuple):
    blueprint: Blueprint
    kind: type[State]
    place: str = ""
    """The entry of the top bar that holds this page. Each entry leads to its first page."""
    mode: str = ""
    """The page's label in the row of modes under the top bar. Empty if it is not listed there."""
    fields: Mapping[str, object] = {}
    """The parameters that select this page, where several pages share one blueprint."""

    @property
    def endpoint(self) -> str:
        return f"{self.blueprint.name}.show"


class Link(NamedTuple):
    label: str
    address: str | None
    """None for the page that is open, since a link to it could only lose the user's place."""
    current: bool


BOARD, LESSON, PRACTICE = N_("Board"), N_("Lesson"), N_("Practice")
HOMEWORK, PIECES = N_("Homework"), N_("Pieces")
PAGES = [
    Page(watch.blueprint, watch.Watch, BOARD),
    Page(trace.blueprint, trace.Trace, BOARD),
    Page(rectangle.blueprint, rectangle.Rectangle, BOARD),
    Page(slides.blueprint, slides.Slides, BOARD),
    Page(lecture.blueprint, Lecture, LESSON),
    Page(proof.blueprint, proof.Proof, LESSON),
    Page(practice.blueprint, Predict, PRACTICE, N_("Predict")),
    Page(practice.blueprint, Hand, PRACTICE, N_("Tile by hand"), {"mode": "hand"}),
    Page(trace.blueprint, trace.Trace, PRACTICE, N_("Find the bug"), {"k": 2, "find": 1}),
    Page(worksheet.blueprint, worksheet.Worksheet, PRACTICE),
    Page(check.blueprint, check.Check, HOMEWORK),
    Page(lab.blueprint, lab.Lab, HOMEWORK),
    Page(trace.blueprint, trace.Trace, HOMEWORK, fields={"source": ""}),
    Page(pieces.blueprint, pieces.Recursion, PIECES, N_("Watch")),
    Page(pieces.blueprint, Play, PIECES, N_("Play it yourself"), {"mode": "play"}),
    Page(pieces.blueprint, Explore, PIECES, N_("Explore"), {"mode": "explore"}),
]


def blueprints() -> list[Blueprint]:
    return list(dict.fromkeys(page.blueprint for page in PAGES))


def paths() -> set[str]:
    """The path of every page, from the site's root."""
    rules = current_app.url_map.iter_rules()
    return {rule.rule for rule in rules if rule.endpoint.endswith(".show")}


def place_links(state: State | None, settings: Settings) -> list[Link]:
    """The entries of the top bar. An error page has no state."""
    here = _page_of(state) if state else None
    first_pages: dict[str, Page] = {}
    for page in PAGES:
        first_pages.setdefault(page.place, page)

    def entry(page: Page) -> Link:
        current = here is not None and here.place == page.place
        if here and current and (here is page or here.mode):
            return Link(_(page.place), None, current)
        return Link(_(page.place), _address(page, state, settings.lasting()), current)

    return [entry(page) for place, page in first_pages.items() if place]


def mode_links(state: State) -> list[Link]:
    """The links to this page's modes, such as Predict and Tile by hand. Most pages have none."""
    here, settings = _page_of(state), state.settings.lasting()
    modes = [page for page in PAGES if here.mode and page.mode and page.place == here.place]
    return [
        Link(_(page.mode), None if page is here else _address(page, state, settings), page is here)
        for page in modes
    ]


def link(state: State, endpoint: str, **fields: object) -> str:
    """The address of another page, for a link in this one's text. It stays in Present."""
    page = next(page for page in PAGES if page.endpoint == endpoint)
    shown = state.settings.fields()
    kept = {name: shown[name] for name in ("present", "embed") if name in shown}
    return _address(page, state, fields | state.settings.lasting() | kept)


def state_at(address: str) -> State:
    """The state of the page that has this address, given from the site's root."""
    path, _mark, query = address.partition("?")
    fields = Query(parse_qsl(query, keep_blank_values=True))
    endpoints = {rule.endpoint for rule in current_app.url_map.iter_rules() if rule.rule == path}
    pages = [page for page in PAGES if page.endpoint in endpoints]
    if not pages:
        raise InputError(_("No such page"))
    named = (page for page in pages if page.fields.get("mode") == fields.text("mode").lower())
    return next(named, pages[0]).kind.parse(fields)


def _page_of(state: State) -> Page:
    """The page that shows this state. If several could, the state's parameters decide."""
    pages = [page for page in PAGES if isinstance(state, page.kind)]
    named = (page for page in pages if page.fields and page.fields.keys() <= state.fields.keys())
    return next(named, pages[0])


def _address(page: Page, origin: State | None, settings: Mapping[str, object]) -> str:
    """A link from `origin` to the page. It keeps the board, unless the page sets its own size."""
    carried = _accepted_fields(page.kind, origin) if origin and "k" not in page.fields else {}
    query = urlencode({**page.fields, **carried, **settings}, safe=",")
    return url_for(page.endpoint) + (query and f"?{query}")


def _accepted_fields(kind: type[State], origin: State) -> dict[str, object]:
    """The origin's carried fields, dropped from the end until `kind` can parse the rest."""
    fields = {name: value for name, value in origin.carried if name in kind.CARRIED}
    while fields:
        with suppress(InputError):
            kind.parse(Query.of(fields))
            break
        fields.popitem()
    return fields
