"""What /trace steps through: the textbook's program, an exercise, or a student's own program."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from solver import Tiling
from webapp.drawing.scenes import Scene
from webapp.inputs.query import Query
from webapp.inputs.source import MAX_TRACED_K
from webapp.lesson.listings import Listing, Mark
from webapp.lesson.story import Story
from webapp.lesson.trace.board import Tag, VariableTable
from webapp.lesson.trace.timeline import Timeline
from webapp.web.questions import Question

ORDERS = ("rows", "columns")


class StepView(NamedTuple):
    """What the page shows of one step, besides its story."""

    scene: Scene
    listing: Listing
    marks: dict[str, Mark]
    eyebrow: str
    is_wrong: bool = False
    """Whether this is the step that goes wrong."""
    tags: tuple[Tag, ...] = ()
    variables: VariableTable | None = None


@dataclass(frozen=True)
class TracedProgram(ABC):
    """A program on one board. It is run when a property first needs that, and then only once.

    It is separate from the page's state, so that moving to another step keeps the recorded run.
    """

    tiling: Tiling
    """The board, and the order of the textbook's blocks."""

    KS: ClassVar[range] = range(1, MAX_TRACED_K + 1)
    NAME: ClassVar[str]
    """The name by which the template tells the kinds apart."""

    @abstractmethod
    def fields(self) -> dict[str, object]:
        """What the address holds besides the board and the step. Empty values are left out."""

    def without_answer(self) -> Self:
        """With no guess at an exercise and no fix for a program, for sharing."""
        return self

    @property
    @abstractmethod
    def timeline(self) -> Timeline: ...

    @abstractmethod
    def story(self, step: int) -> Story: ...

    @abstractmethod
    def shown(self, step: int) -> StepView: ...

    @property
    def total(self) -> int:
        return self.timeline.total

    @property
    def base(self) -> int:
        """The number that the program gives to the first row and column."""
        return 0

    @property
    def wrong_step(self) -> int | None:
        """The first step that goes wrong, if any. An exercise keeps it hidden."""
        return None

    def question(self, step: int) -> Question | None:
        return None

    def after(self, action: Query) -> "TracedProgram | None":
        """The result of an action that only this kind of program has. None for any other."""
        return None


def stack_marks(timeline: Timeline, step: int, listing: Listing) -> dict[str, Mark]:
    """The line that has just run, and each line at which a call is waiting."""
    names = {line.number: line.name for line in listing.lines}
    marks = {call.line: Mark() for call in timeline.running(step)[:-1]}
    if step < len(timeline.steps):
        marks[timeline.steps[step].line] = Mark(current=True)
    return {names.get(number, ""): mark for number, mark in marks.items()}
