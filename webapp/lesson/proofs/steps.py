"""The parts of a proof. Listing its steps is quick, because each is drawn only when shown."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.drawing.scenes import Scene
from webapp.lesson.proofs.figures import Problem, colour_of
from webapp.lesson.story import Story
from webapp.text.language import N_, _
from webapp.text.words import size_name

SubBoardPath = tuple[int, ...]
"""The quadrants, from 0 to 3, that lead from the whole board down to one sub-board."""
ANYWHERE = N_("wherever its special square is.")


class Statement(NamedTuple):
    """A claim that stays in view beside the figure. Its words may hold $formulas$."""

    title: str
    claim: str
    condition: str
    """The end of the sentence, which is stressed."""
    colour: int
    status: str = ""
    """`used` by this step, `useless` to it, or `proved`."""
    scene: Scene | None = None


class ProofSlide(NamedTuple):
    story: Story
    scene: Scene
    statements: tuple[Statement, ...]


class ProofStep(NamedTuple):
    stop: str
    """Its name in the outline of the argument. Consecutive steps may share a name."""
    show: Callable[[Problem], ProofSlide]
    problem: Problem
    path: SubBoardPath = ()
    """Where `problem` is on the board."""
    opens: int | None = None
    """The sub-board that the B key opens, or None if none can be opened at this step."""
    own_board: bool = True
    """Whether the figure shows `problem`, and not some other board."""
    zoom: str = ""
    """How the figure arrives: `zoom-in` or `zoom-out`, and about which corner."""

    def slide(self) -> ProofSlide:
        return self.show(self.problem)


def goal(problem: Problem, where: str = ANYWHERE) -> Statement:
    title = _("To prove (here {size})", size=size_name(problem.side))
    return Statement(
        title, _("Every board of side $2^k$ can be covered,"), _(where), problem.colour
    )


def proved(problem: Problem) -> Statement:
    claim = _("Every {size} board can be covered,", size=size_name(problem.side))
    return Statement(_("Proved"), claim, _(ANYWHERE), problem.colour, "proved")


def goal_and_hypothesis(
    problem: Problem, where: str = ANYWHERE, status: str = ""
) -> tuple[Statement, Statement]:
    half = problem.side // 2
    title = _("Inductive hypothesis (here {size})", size=size_name(half))
    claim = _("Every board of side $2^(k − 1)$ can be covered,")
    return goal(problem, where), Statement(title, claim, _(where), colour_of(half), status)
