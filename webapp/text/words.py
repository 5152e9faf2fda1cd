"""The names of things, in the language in use."""

from collections.abc import Collection

from solver import Call, Square
from webapp.text.language import N_, _

_GROUPED_FROM = 10_000
_QUADRANTS = (N_("top-left"), N_("top-right"), N_("bottom-left"), N_("bottom-right"))
_ORDERS = {"rows": N_("Rows first"), "columns": N_("Columns first"), "levels": N_("By levels")}
_ORDER_RULES = {
    "rows": N_(
        "The order is top-left, top-right, bottom-left, bottom-right, "
        "and each sub-board is finished before the next."
    ),
    "columns": N_(
        "The order is top-left, bottom-left, top-right, bottom-right, "
        "and each sub-board is finished before the next."
    ),
    "levels": N_(
        "The order is top-left, top-right, bottom-left, bottom-right, "
        "and all sub-boards of one size come before any smaller one."
    ),
}
_SCHEMES = {"level": N_("By size"), "rotation": N_("By rotation"), "three": N_("Three colours")}


def order_names(orders: Collection[str] = ()) -> dict[str, str]:
    return {order: _(_ORDERS[order]) for order in orders or _ORDERS}


def order_rule(order: str) -> str:
    return _(_ORDER_RULES[order])


def scheme_names(schemes: Collection[str] = ()) -> dict[str, str]:
    return {scheme: _(_SCHEMES[scheme]) for scheme in schemes or _SCHEMES}


def call_name(call: Call, base: int = 0) -> str:
    """The call as the textbook writes it."""
    (top, left, size), (row, col) = call.board
    return f"chessBoard({top + base}, {left + base}, {row + base}, {col + base}, {size})"


def quadrant_name(quadrant: int) -> str:
    return _(_QUADRANTS[quadrant])


def square_name(square: Square, base: int = 0) -> str:
    """The space does not break, so that a line never ends inside the brackets."""
    return f"({square.row + base},\u00a0{square.col + base})"


def number(n: int) -> str:
    return f"{n:,}" if n >= _GROUPED_FROM else str(n)


def size_name(size: int, width: int | None = None) -> str:
    return f"{number(size)}\u00a0×\u00a0{number(width or size)}"
