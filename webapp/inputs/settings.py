"""How a page is shown, as opposed to what it shows. Like all state, this lives in the address."""

from collections.abc import Collection
from typing import NamedTuple

from webapp.inputs.query import Query, not_one_of
from webapp.text.language import LANGUAGES, match_language

SCHEMES = ("level", "rotation", "three")
"""The ways to colour tiles."""
THEMES = ("auto", "light", "dark")
CODE_LANGUAGES = {"python": "Python", "c": "C"}
SPEEDS = ("0.5", "1", "2", "5", "20")
"""Steps a second."""
NO_TAB = "none"
LASTING = ("lang", "theme", "colours", "numbers", "frames", "base")


class Settings(NamedTuple):
    lang: str = ""
    """Empty while the browser's preference decides."""
    theme: str = "auto"
    colours: str = "level"
    numbers: int = 1
    frames: int = 1
    """Whether a divided board holds its sub-boards apart."""
    base: int = 0
    """What the first row and column are called. Addresses always count from 0."""
    tab: str = ""
    code: str = "python"
    whole: int = 0
    speed: str = "1"
    present: int = 0
    embed: int = 0

    @classmethod
    def parse(
        cls, query: Query, tabs: tuple[str, ...] = (), codes: Collection[str] = CODE_LANGUAGES
    ) -> "Settings":
        """`tabs` and `codes` are the page's tabs and programming languages."""
        lang = query.text("lang")
        if lang == "auto":
            lang = ""
        elif "lang" in query and not (lang := match_language(lang) or ""):
            raise not_one_of("lang", LANGUAGES, query.text("lang"))
        choices = {"theme": THEMES, "colours": SCHEMES, "code": codes, "speed": SPEEDS}
        choices["tab"] = (*tabs, NO_TAB)
        texts = {
            name: query.choice(name, among) for name, among in choices.items() if name in query
        }
        flags = ("numbers", "frames", "base", "whole", "present", "embed")
        numbers = {name: query.number(name, 0, 1) for name in flags if name in query}
        return cls._make((cls(lang)._asdict() | texts | numbers).values())

    def fields(self) -> dict[str, object]:
        """The settings that differ from their defaults."""
        values = zip(self._field_defaults.items(), self, strict=True)
        return {name: value for (name, usual), value in values if value != usual}

    def lasting(self) -> dict[str, object]:
        """The changed settings that follow the user from page to page."""
        return {name: value for name, value in self.fields().items() if name in LASTING}
