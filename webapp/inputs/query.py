"""Named values from an address, a form or the command line, checked as they are read."""

import re
from collections.abc import Collection, Iterable, Mapping

from solver import ORDERS, Region, Square, Tiling
from solver.tiling import MAX_K
from webapp.text.language import N_, _, listed

MIN_VIEW = 4
VIEW_PLACES = 32
"""A view starts at a multiple of its side divided by this number."""
HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "\u3000\xa0−", "  -"
)
"""For `str.translate`: the ASCII characters behind those that Chinese keyboards type."""
_TERMS = (N_("step"), N_("row"), N_("col"), N_("start"), N_("goal"))
_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,18}|\d{1,3}(,\d{3}){1,5})")


class InputError(Exception):
    """Input that cannot be used. The message is for the user, in their language."""


def quoted(text: object) -> str:
    """A user's text, short enough and on one line, for a message."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[:41])
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"


def term(name: str) -> str:
    """A field's name for a message. Chinese adds a translation to the common names."""
    return _(name) if name in _TERMS else name


class Query:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in pairs:
            self._values.setdefault(name, []).append(value.strip())

    @classmethod
    def of(cls, values: Mapping[str, object]) -> "Query":
        """None stands for a value that was not given."""
        return cls((name, str(value)) for name, value in values.items() if value is not None)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def texts(self) -> dict[str, str]:
        return {name: self.text(name) for name in self._values}

    def text(self, name: str, default: str = "") -> str:
        first, *others = self._values.get(name, [default])
        if any(other != first for other in others):
            raise InputError(_("{name} is given twice, with different values.", name=name))
        return first

    def number(self, name: str, low: int, high: int, default: int | None = None) -> int:
        if name not in self and default is not None:
            return default
        text = self.text(name).translate(HALF_WIDTH)
        if _WHOLE_NUMBER.fullmatch(text) and low <= (value := int(text.replace(",", ""))) <= high:
            return value
        wanted = {"name": term(name), "low": low, "high": high}
        if not text:
            raise InputError(_("{name} is missing: give a number from {low} to {high}.", **wanted))
        raise InputError(
            _(
                "{name} must be a whole number from {low} to {high}, not {value}.",
                value=quoted(text),
                **wanted,
            )
        )

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self.number(name, 0, 1, default))

    def choice(self, name: str, options: Collection[str], default: str = "") -> str:
        text = self.text(name, default)
        if text.lower() in options:
            return text.lower()
        raise not_one_of(name, options, text)

    def parts(self, name: str, *names: str) -> "Query":
        """A value such as 3,4 as a query of its own, with names such as `at.row`."""
        values = self.text(name).split(",", len(names) - 1)
        return Query((f"{name}.{part}", value) for part, value in zip(names, values, strict=False))

    def square(self, name: str, height: int, width: int | None = None) -> Square:
        parts = self.parts(name, "row", "col")
        row = parts.number(f"{name}.row", 0, height - 1)
        return Square(row, parts.number(f"{name}.col", 0, (width or height) - 1))


def not_one_of(name: str, options: Iterable[str], value: str) -> InputError:
    message = _(
        "{name} must be one of {options}, not {value}.",
        name=name,
        options=listed(list(options)),
        value=quoted(value),
    )
    return InputError(message)


def parse_special(query: Query, height: int, width: int, base: int = 0) -> Square | None:
    """The square that `row` and `col` name, counted from `base`. None if neither is given."""
    if "row" not in query and "col" not in query:
        return None
    row = query.number("row", base, height - 1 + base)
    col = query.number("col", base, width - 1 + base)
    return Square(row - base, col - base)


def parse_tiling(query: Query, *, finished: bool = False, ks: range = range(MAX_K + 1)) -> Tiling:
    """With no `step`, the run is at its start, or at its end if `finished`."""
    k = query.number("k", ks[0], ks[-1], 3)
    side = 2**k
    special = parse_special(query, side, side) or Square((side - 1) // 2, side // 2)
    tiling = Tiling(k, *special, query.choice("order", ORDERS, "rows"))
    return tiling.at(query.number("step", 0, tiling.total, tiling.total if finished else 0))


def tiling_fields(tiling: Tiling) -> dict[str, object]:
    return {name: getattr(tiling, name) for name in ("k", "row", "col", "step", "order")}


def parse_view(query: Query, tiling: Tiling) -> Region:
    """The region that `view=top,left,size` names, or the whole board."""
    if "view" not in query:
        return tiling.region
    parts = query.parts("view", "top", "left", "size")
    size = parts.number("view.size", min(MIN_VIEW, tiling.side), tiling.side)
    top, left = (parts.number(name, 0, tiling.side - size) for name in ("view.top", "view.left"))
    if size.bit_count() != 1 or VIEW_PLACES * top % size or VIEW_PLACES * left % size:
        raise InputError(
            _(
                "view must be top,left,size: size a power of two, "
                "and top and left multiples of size / {n}.",
                n=VIEW_PLACES,
            )
        )
    return Region(top, left, size)


def view_field(region: Region) -> str:
    return ",".join(map(str, region))
