"""The step that a class is on: its address, and the question that can be asked there.

Parsing an address can be slow, so views never do it while they hold the store.
"""

from dataclasses import replace
from typing import NamedTuple

from flask import request

from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.pages import sitemap
from webapp.text.language import _
from webapp.web.questions import Question
from webapp.web.run import Run

MAX_ADDRESS = 8000
"""Phones request the address, and nginx by default takes little more than this."""
PERSONAL = ("lang", "theme", "speed", "present", "embed")
"""The settings that each screen keeps for itself."""


class ClassStep(NamedTuple):
    address: str
    question: Question | None = None
    base: int = 0
    """The number of the first row and column."""
    is_last: bool = True

    @property
    def identity(self) -> str:
        return self.question.identity if self.question else ""


def step_at(address: str) -> ClassStep:
    """The step at a stored address. It has no question if the address is no longer valid."""
    try:
        state = sitemap.state_at(address)
    except InputError:
        return ClassStep(address)
    if not isinstance(state, Run):
        return ClassStep(address)
    return ClassStep(address, state.question(), state.settings.base, state.step == state.total)


def common_address(given: str) -> str:
    """The teacher's address as phones get it: with no personal setting and no chosen answer.

    Raises InputError unless it is one of our pages.
    """
    if len(given) > MAX_ADDRESS:
        raise InputError(_("This page's address is too long for a class to follow."))
    address = given.removeprefix(request.script_root)
    state = sitemap.state_at(address)
    if isinstance(state, Run) and state.question():
        # Drop any answer that was tried on the projector.
        state = state.at(state.step).shared()
    usual = {name: Settings._field_defaults[name] for name in PERSONAL}
    common = replace(state, settings=state.settings._replace(**usual))
    return f"{address.partition('?')[0]}?{common.query_string()}"


def personal_settings() -> Settings:
    """The personal settings that the request names. If one is invalid, the defaults are used."""
    try:
        return Settings.parse(Query.of({name: request.args.get(name) for name in PERSONAL}))
    except InputError:
        return Settings()
