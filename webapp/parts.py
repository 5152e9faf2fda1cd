"""Pieces of a page that are rendered only when the browser does not already have them.

A part carries a digest of all that it depends on. The script lists the digests that it holds,
and for each of those a stub takes the part's place, which the morph passes over. Any other
part is rendered in full, so the page cannot drift from the server.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from markupsafe import Markup

HEADER = "Tromino-Parts"


class Held(NamedTuple):
    digests: set[str]
    edition: str
    """What every part depends on: the language and the version."""


held = ContextVar[Held]("held")


def part(name: str, inputs: object, css: str = "", *, caller: Callable[[], str]) -> Markup:
    """For a template's `call` block, whose body may depend on `inputs` alone."""
    return Markup(_part("div", name, css, inputs, caller))


def parts(
    tag: str, prefix: str, items: Iterable[object], macro: Callable[..., str], *shared: object
) -> Markup:
    """A part for each item, which `macro(item, *shared)` renders."""
    common = repr(shared)
    return Markup(
        "".join(
            _part(tag, f"{prefix}-{i}", "", (item, common), partial(macro, item, *shared))
            for i, item in enumerate(items)
        )
    )


def _part(tag: str, name: str, css: str, inputs: object, render: Callable[[], str]) -> str:
    digests, edition = held.get()
    digest = blake2b(f"{name}{css}{edition}{inputs!r}".encode(), digest_size=6).hexdigest()
    if digest in digests:
        return f'<{tag} id="{name}" data-kept></{tag}>'
    return f'<{tag} id="{name}" class="{css}" data-part="{digest}">{render()}</{tag}>'
