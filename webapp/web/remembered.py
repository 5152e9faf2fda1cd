"""Keeps the HTML of the board's menus, which would take a quarter of every step's time."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached
from flask import request

from webapp.text.language import language

_KEPT_BYTES = 2 * 2**20


def _key(*macro_and_arguments: Hashable) -> Hashable:
    return language.get(), request.script_root, macro_and_arguments


@cached(LRUCache(_KEPT_BYTES, getsizeof=sys.getsizeof), _key, Lock())
def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """`macro(*arguments)`, for a macro that depends only on those and on the language."""
    return macro(*arguments)
