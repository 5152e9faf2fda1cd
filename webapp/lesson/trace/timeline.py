"""The steps of one recorded run, and what has happened by each of them.

Step 0 is the first call. At any later step one line has just had its effect. A run that does not
crash has one step more, after the first call has returned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver import Region, Square
from solver.programs.results import Activation, Event, Step


class Stroke(NamedTuple):
    """One write on the board."""

    step: int
    square: Square
    label: int | str
    call: int
    """The number of the recursive call whose tile it is part of."""
    size: int
    """The side of that call's sub-board."""


def recursive_calls(stack: Sequence[Activation]) -> list[tuple[Activation, Region]]:
    """The calls that have a sub-board, as opposed to helpers, each with its sub-board."""
    return [(call, call.region) for call in stack if call.region]


def variables(call: Activation) -> dict[str, str]:
    return dict(call.arguments + call.values)


@dataclass(frozen=True)
class Timeline:
    steps: Sequence[Step]
    side: int
    special: Square
    finishes: bool
    """Whether the first call returns."""
    base: int = 0
    """The number that the program gives to the first row and column."""

    @property
    def total(self) -> int:
        return len(self.steps) if self.finishes else len(self.steps) - 1

    @property
    def board(self) -> Region:
        return Region(0, 0, self.side)

    def stack(self, step: int) -> tuple[Activation, ...]:
        """The unfinished calls, outermost first."""
        return self.steps[step].stack if step < len(self.steps) else ()

    def running(self, step: int) -> tuple[Activation, ...]:
        """The stack up to the call whose line has just run. A call that it makes is left out."""
        stack = self.stack(step)
        return stack[:-1] if stack and self.steps[step].event is Event.CALL else stack

    @cached_property
    def strokes(self) -> list[Stroke]:
        """Every write, except one that only marks the special square, as with 0 or -1."""
        return [
            Stroke(index, square, label, *self._owner(index, square))
            for index, step in enumerate(self.steps)
            for square, label in step.writes
            if square != self.special or (isinstance(label, int) and label > 0)
        ]

    def _owner(self, step: int, square: Square) -> tuple[int, int]:
        """The number and the size of the call whose tile a write belongs to.

        Some programs pass a tile's number down, and write it only in the base case. The tile is
        then that of the call which made this square special.
        """
        calls = recursive_calls(self.running(step))
        if calls and calls[-1][1].size == 1:
            calls = [(call, region) for call, region in calls if call.special != square]
        return (calls[-1][0].number, calls[-1][1].size) if calls else (0, self.side)

    @cached_property
    def first_actions(self) -> dict[int, int]:
        """The step at which each recursive call first writes or recurses, by the call's number."""
        firsts: dict[int, int] = {}
        for index, step in enumerate(self.steps):
            recurses = step.event is Event.CALL and step.stack[-1].region
            if (step.writes or recurses) and (calls := recursive_calls(self.running(index))):
                firsts.setdefault(calls[-1][0].number, index)
        return firsts

    @cached_property
    def names(self) -> list[str]:
        """Every variable that the recursive function ever sets, its parameters first."""
        calls = (step.stack[-1] for step in self.steps if step.stack[-1].region)
        return list({name: None for call in calls for name in variables(call)})

    @cached_property
    def depth(self) -> int:
        return max(len(step.stack) for step in self.steps)

    def written(self, step: int) -> dict[Square, Stroke]:
        """The last write on each square of the board, up to this step."""
        holds = self.board.holds
        return {s.square: s for s in self.strokes if s.step <= step and holds(s.square)}

    def over(self, step: int) -> int:
        """The next step that is not inside a call made by this one."""
        return self._next_within(step, max(1, len(self.running(step))))

    def out(self, step: int) -> int:
        """The first step after the running call has returned."""
        return self._next_within(step, len(self.running(step)) - 1)

    def _next_within(self, step: int, depth: int) -> int:
        later = range(step + 1, self.total)
        return next((one for one in later if len(self.running(one)) <= depth), self.total)
