"""Formulas, written as one would type them, and set as MathML or as styled spans of text.

A formula is plain text, such as `T(k) = 4T(k − 1) + O(1)`, with three additions:

- `4^k`, `4^(k − 1)` and `log_2` raise and lower. The brackets of an exponent are not shown.
- `[tile|O(1)]` gives its contents the class `tint-tile`, so that they can match a picture.
- A single Latin letter is a variable, and is set in italics.

Prose holds formulas between dollar signs and code between backticks, and may tint words too.
There are no braces, so both can go through the message catalogues.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

_TINTED = r"\[(?P<tint>[a-z-]+)\|(?P<tinted>[^\]]*)\]"
_IN_DOLLARS = r"\$(?P<formula>[^$]+)\$(?P<stop>[.,:，。：])?"
_PROSE = re.compile(rf"{_IN_DOLLARS}|`(?P<code>[^`]+)`|{_TINTED}|.[^$`[]*", re.DOTALL)
_ATOM = r"\d+(?:[.,]\d{3})*|[A-Za-z]+|\s+|."
_FORMULA = re.compile(
    rf"{_TINTED}|(?P<atom>{_ATOM})(?:(?P<shift>[_^])(?:\((?P<group>[^)]*)\)|(?P<one>{_ATOM})))?"
)
_SCRIPTS = {"^": "msup", "_": "msub"}
_TIGHT = "()/"


class Span(NamedTuple):
    """A piece of text in one style, for a format that has no MathML."""

    text: str
    kind: str = "words"
    """One of words, code, formula and variable."""
    shift: str = ""
    """`^` if it is raised, and `_` if it is lowered."""
    tint: str = ""


def formula(source: str) -> Markup:
    """One formula as MathML."""
    return Markup("<math>{}</math>").format(_mathml(source))


def prose(text: str) -> Markup:
    """Prose as HTML, with its formulas as MathML. Everything else in it is escaped."""
    return Markup().join(map(_html, _PROSE.finditer(text)))


def spans(text: str, tint: str = "") -> Iterator[Span]:
    """Prose as styled spans of text."""
    for piece in _PROSE.finditer(text):
        if piece["formula"]:
            atoms = _formula_spans(piece["formula"], "", tint)
            for style, alike in groupby(atoms, key=lambda span: span[1:]):
                yield Span("".join(span.text for span in alike), *style)
            yield from spans(piece["stop"] or "", tint)
        elif piece["tint"]:
            yield from spans(piece["tinted"], piece["tint"])
        else:
            yield Span(piece["code"] or piece[0], "code" if piece["code"] else "words", "", tint)


def plain(text: str) -> str:
    """Prose with no styles, for a window's title or a label: `$4^(k − 1)$` is `4^(k − 1)`."""
    return re.sub(r"[$`]", "", re.sub(_TINTED, r"\g<tinted>", text))


def _html(piece: re.Match[str]) -> Markup:
    if piece["stop"]:
        # A browser would otherwise begin a line with the punctuation that follows a formula.
        unbroken = Markup('<span class="unbroken">{}{}</span>')
        return unbroken.format(formula(piece["formula"]), piece["stop"])
    if piece["formula"]:
        return formula(piece["formula"])
    if piece["code"]:
        return Markup("<code>{}</code>").format(piece["code"])
    if piece["tint"]:
        tinted = Markup('<span class="tint tint-{}">{}</span>')
        return tinted.format(piece["tint"], prose(piece["tinted"]))
    return escape(piece[0])


def _mathml(source: str) -> Markup:
    return Markup().join(map(_term, _FORMULA.finditer(source)))


def _term(piece: re.Match[str]) -> Markup:
    if piece["tint"]:
        tinted = Markup('<mrow class="tint tint-{}">{}</mrow>')
        return tinted.format(piece["tint"], _mathml(piece["tinted"]))
    if not piece["shift"]:
        return _atom(piece["atom"])
    script = _mathml(piece["group"] or piece["one"])
    scripted = Markup("<{0}>{1}<mrow>{2}</mrow></{0}>")
    return scripted.format(_SCRIPTS[piece["shift"]], _atom(piece["atom"]), script)


def _atom(text: str) -> Markup:
    if text.isspace():
        return Markup()
    if _is_variable(text):
        # MathML's own italics are rare characters, which many phones have no font for.
        element = '<mi mathvariant="normal" class="variable">{}</mi>'
    elif text.isalpha() or text == "…":
        element = '<mi mathvariant="normal">{}</mi>'
    elif text[0].isdigit():
        element = "<mn>{}</mn>"
    elif text in _TIGHT:
        element = '<mo stretchy="false" lspace="0" rspace="0">{}</mo>'
    else:
        element = '<mo form="infix">{}</mo>'
    return Markup(element).format(text)


def _formula_spans(source: str, shift: str, tint: str) -> Iterator[Span]:
    for piece in _FORMULA.finditer(source):
        if piece["tint"]:
            yield from _formula_spans(piece["tinted"], shift, piece["tint"])
            continue
        atom = piece["atom"]
        if atom.isspace():
            atom = "" if shift else "\u00a0"
        yield Span(atom, "variable" if _is_variable(atom) else "formula", shift, tint)
        if piece["shift"]:
            yield from _formula_spans(piece["group"] or piece["one"], piece["shift"], tint)


def _is_variable(atom: str) -> bool:
    return len(atom) == 1 and atom.isascii() and atom.isalpha()
