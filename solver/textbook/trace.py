"""Names that homework/causes.py imports until it links to step=wrong by itself."""

from types import SimpleNamespace

MAX_K = 5


def departure_of(*_run: object) -> SimpleNamespace:
    return SimpleNamespace(step="wrong")


trace = departure_of
