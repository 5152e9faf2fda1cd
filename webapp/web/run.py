"""A run: anything that steps.

The player, its keys, Present, Share, fetching ahead and the live class know a page only as a Run.
"""

from abc import abstractmethod
from typing import ClassVar, NamedTuple, Self

from webapp.inputs.query import Query
from webapp.inputs.state import State
from webapp.lesson.story import Story
from webapp.text.language import N_
from webapp.web.questions import Question


class Skip(NamedTuple):
    """A control that moves several steps. `Run.skipped` says where to."""

    name: str
    label: str
    key: str
    folded: bool = True
    """Whether it is in the player's menu, and not beside Next."""


class Run(State):
    NEXT: ClassVar[str] = N_("Next")
    """The label of the button that steps."""

    @property
    @abstractmethod
    def step(self) -> int: ...

    @property
    @abstractmethod
    def total(self) -> int: ...

    @abstractmethod
    def at(self, step: int) -> Self: ...

    @abstractmethod
    def story(self) -> Story: ...

    @property
    def holds_own_work(self) -> bool:
        """Whether the address holds what a user wrote. The server then keeps no copy of a step."""
        return False

    @property
    def next_label(self) -> str:
        return self.NEXT

    @property
    def skips(self) -> tuple[Skip, ...]:
        return ()

    def skipped(self, name: str) -> int:
        """The step that the skip of this name leads to."""
        raise NotImplementedError

    def question(self) -> Question | None:
        """What a class can be asked at this step, if anything."""
        return None

    def act(self, action: Query) -> Self:
        if "go" not in action:
            return super().act(action)
        steps = {
            "start": 0,
            "back": max(self.step - 1, 0),
            "next": min(self.step + 1, self.total),
            "end": self.total,
        }
        way = action.choice("go", [*steps, *(skip.name for skip in self.skips)])
        return self.at(steps[way] if way in steps else self.skipped(way))
