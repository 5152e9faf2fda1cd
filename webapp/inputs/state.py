"""A page's state is its address, and a control is an action on it.

An action is a small query, such as `go=next` or `theme=dark`. A request is an address plus any
actions, and its reply is the page for the state that they lead to. That makes every request
safe to repeat, and lets presses queue up without one being lost.

Code makes one state from another with `dataclasses.replace`, whose fields mypy checks. What a
user typed goes through `edited`, which checks it as it would an address.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self
from urllib.parse import urlencode

from solver import Tiling
from webapp.inputs.query import Query, parse_special
from webapp.inputs.settings import NO_TAB, Settings


@dataclass(frozen=True)
class State(ABC):
    settings: Settings

    TABS: ClassVar[Mapping[str, str]] = {}
    """Each tab's name in the address, and its title."""
    PASSING: ClassVar[tuple[str, ...]] = ("step",)
    """The fields that change as one works. A change to any other makes a history entry."""
    CARRIED: ClassVar[tuple[str, ...]] = ()
    """The fields that a link passes on to another page that has them, most important first."""

    @classmethod
    @abstractmethod
    def parse(cls, query: Query) -> Self: ...

    @abstractmethod
    def own_fields(self) -> dict[str, object]:
        """The fields from which `parse` makes this state again, without the settings.

        A field whose value is None is left out of the address.
        """

    @cached_property
    def _own(self) -> dict[str, object]:
        return {name: value for name, value in self.own_fields().items() if value is not None}

    @cached_property
    def fields(self) -> dict[str, object]:
        return self._own | self.settings.fields()

    def query_string(self) -> str:
        return urlencode(self.fields, safe=",*")

    @property
    def landmark(self) -> str:
        """States with the same landmark share one entry in the browser's history."""
        lasting = [str(value) for name, value in self._own.items() if name not in self.PASSING]
        return " ".join([*lasting, str(self.settings.present)])

    @property
    def carried(self) -> tuple[tuple[str, object], ...]:
        """The names and values that links to other pages take along."""
        return tuple([(name, self._own[name]) for name in self.CARRIED if name in self._own])

    def edited(self, action: Query) -> Self:
        """The state whose address is this one's with the action's fields."""
        return self.parse(Query.of(self.fields | action.texts()))

    def after(self, action: Query) -> Self:
        """The state after an action. Choosing what is already chosen never restarts anything."""
        texts = action.texts()
        if len(texts) == 1:
            [(name, text)] = texts.items()
            if name in self.fields and str(self.fields[name]) == text:
                return self
        return self.act(action)

    def act(self, action: Query) -> Self:
        """By default, an action sets the fields that it names. A page adds its own actions."""
        if "present" in action:
            tab = self.settings.tab if self.settings.tab in self.TABS else ""
            present = action.number("present", 0, 1)
            return replace(self, settings=self.settings._replace(present=present, tab=tab))
        if action.text("tab") == "next":
            return replace(self, settings=self.settings._replace(tab=self._next_tab()))
        return self.edited(action)

    @property
    def usual_tab(self) -> str:
        return NO_TAB if self.settings.present else next(iter(self.TABS), NO_TAB)

    @property
    def tab(self) -> str:
        return self.settings.tab or self.usual_tab

    def _next_tab(self) -> str:
        tabs = list(dict.fromkeys([*self.TABS, self.usual_tab]))
        following = tabs.index(self.tab) + 1 if self.tab in tabs else 0
        return tabs[following % len(tabs)]

    def shared(self) -> Self:
        """The state that a shared link opens. A page may leave the user's own work out of it."""
        return self


def chosen_board(tiling: Tiling, action: Query, base: int, ks: range) -> Tiling | None:
    """The board after a choice in the size menu, or None if the action is not one.

    Typed coordinates count from `base`, as the page shows them.
    """
    if "k" in action:
        k = action.number("k", ks[0], ks[-1])
        row, col = (min(at, 2**k - 1) for at in tiling.special)
        return Tiling(k, row, col, tiling.order, 0)
    if special := parse_special(action, tiling.side, tiling.side, base):
        return replace(tiling, row=special.row, col=special.col)
    return None
