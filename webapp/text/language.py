"""The language in use, and translation into it through gettext catalogues."""

import gettext
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
LOCALES = Path(__file__).parent / "locales"

language = ContextVar("language", default="en")


def match_language(tag: str) -> str | None:
    """Which of LANGUAGES suits a tag such as en-GB or zh_TW. zh-Hans-TW is Simplified."""
    first, *rest = tag.lower().replace("_", "-").split("-")
    if first != "zh":
        return "en" if first == "en" else None
    traditional = "hans" not in rest and not {"hant", "tw", "hk", "mo"}.isdisjoint(rest)
    return "zh-Hant" if traditional else "zh-Hans"


@cache
def _catalogue(tag: str) -> gettext.NullTranslations:
    if tag == "en":
        return gettext.NullTranslations()
    # Compiled in memory, so that no build step stands between a .po file and an install.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (LOCALES / f"{tag}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str, /, **values: object) -> str:
    return _translated(language.get(), message).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    message = _catalogue(language.get()).ngettext(singular, plural, count)
    return _unbroken(message).format(n=count, **values)


@cache
def _translated(tag: str, message: str) -> str:
    return _unbroken(_catalogue(tag).gettext(message))


def _unbroken(message: str) -> str:
    """Use no-break spaces in sizes such as 2 × 2 and n = 5, to keep each on one line."""
    return message.replace(" × ", "\u00a0×\u00a0").replace("n = ", "n\u00a0=\u00a0")


def N_(message: str) -> str:
    """Mark a message in a table for the catalogues; `_` translates it when it is used."""
    return message


def sentences(*parts: str) -> str:
    return (" " if language.get() == "en" else "").join(filter(None, parts))


def listed(items: list[str]) -> str:
    return (", " if language.get() == "en" else "、").join(items)
