"""Explore: the shortest solutions from any row of pieces to any other."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from werkzeug.utils import cached_property

from solver.pieces import rules
from solver.pieces.rules import BASE_N, MAX_SEARCH_N
from solver.pieces.search import Solutions, shortest
from webapp.inputs.puzzle import Puzzle, parse_puzzle, under_rule
from webapp.inputs.query import Query, quoted
from webapp.inputs.settings import Settings
from webapp.lesson import moves
from webapp.lesson.story import Story
from webapp.text.language import N_, _, ngettext, sentences
from webapp.web import heavy
from webapp.web.run import Run

_LIGHT_PLACES = 14
"""A row of up to this many places is quick enough to search without a worker process."""


def search(start: str, goal: str) -> Solutions | None:
    return heavy.run(shortest, start, goal, light=len(start) <= _LIGHT_PLACES)


@dataclass(frozen=True)
class SearchResult:
    """Holds a puzzle's solutions, so that an action on the state does not search again."""

    puzzle: Puzzle

    @cached_property
    def solutions(self) -> Solutions | None:
        return search(self.puzzle.start, self.puzzle.goal)


@dataclass(frozen=True)
class Explore(Run):
    search: SearchResult
    typed: bool
    """Whether the rows are the user's own, which a change of rule must keep."""
    solution: int
    """Which of the shortest solutions is shown, counting from 1."""
    made: int

    NEXT: ClassVar = N_("Next move")
    PASSING: ClassVar = ("step", "solution")
    CARRIED: ClassVar = ("n",)

    @classmethod
    def parse(cls, query: Query) -> Self:
        typed = "start" in query or "goal" in query
        puzzle = parse_puzzle(query, _field_names())
        first = cls(Settings.parse(query), SearchResult(puzzle), typed, 1, 0)
        if "solution" not in query and "step" not in query:
            return first  # A link from another page is checked without a search.
        solution = query.number("solution", 1, first.count, 1)
        return replace(first, solution=solution, made=query.number("step", 0, first.total, 0))

    def own_fields(self) -> dict[str, object]:
        usual = {"n": self.puzzle.n, "rule": self.puzzle.rule}
        puzzle = self.puzzle._asdict() if self.typed else usual
        return {"mode": "explore", **puzzle, "solution": self.solution, "step": self.step}

    @property
    def carried(self) -> tuple[tuple[str, object], ...]:
        return (("n", self.puzzle.n),)

    @property
    def holds_own_work(self) -> bool:
        return self.typed

    @property
    def puzzle(self) -> Puzzle:
        return self.search.puzzle

    @property
    def solutions(self) -> Solutions | None:
        return self.search.solutions

    @property
    def count(self) -> int:
        """How many solutions there are to choose from. An unsolvable puzzle has one empty one."""
        return self.solutions.count if self.solutions else 1

    @property
    def step(self) -> int:
        return self.made

    @property
    def total(self) -> int:
        return self.solutions.moves if self.solutions else 0

    def at(self, step: int) -> Self:
        return replace(self, made=step)

    @property
    def has_recursion(self) -> bool:
        """Whether the textbook's recursion solves this puzzle too, so the two can be compared."""
        return self.puzzle.textbook and self.puzzle.n >= BASE_N

    def story(self) -> Story:
        return _story(self)

    @cached_property
    def rows(self) -> list[str]:
        return self.solutions.rows(self.solution - 1) if self.solutions else []

    def act(self, action: Query) -> Self:
        if "other" in action:
            following = self.solution - 1 + action.number("other", -1, 1)
            return replace(self, solution=following % self.count + 1)
        if "start" in action or "goal" in action or "rule" in action:
            return self._searching(action)
        if "n" in action:
            n = action.number("n", 1, MAX_SEARCH_N)
            usual = Puzzle.usual(n, self.puzzle.rule)
            return self if n == self.puzzle.n else self._with(usual, typed=False)
        return super().act(action)

    def _searching(self, action: Query) -> Self:
        """Search for the typed rows. A change of rule first fits their gaps to the new rule."""
        shown = {"start": self.puzzle.start, "goal": self.puzzle.goal}
        rows = {name: action.text(name) for name in shown if name in action} or shown
        if "rule" not in action:
            return self._with(parse_puzzle(action, _field_names()), typed=True)
        rule = action.choice("rule", rules.RULES)
        if rows == shown and not self.typed:
            return self._with(Puzzle.usual(self.puzzle.n, rule), typed=False)
        return self._with(under_rule(rule, rows, _field_names()), typed=True)

    def _with(self, puzzle: Puzzle, *, typed: bool) -> Self:
        if puzzle == self.puzzle:
            return self
        return replace(self, search=SearchResult(puzzle), typed=typed, solution=1, made=0)


def _field_names() -> dict[str, str]:
    return {"start": quoted(_("From")), "goal": quoted(_("To"))}


def context(state: Explore) -> dict[str, object]:
    puzzle, rows, step = state.puzzle, state.rows, state.step
    row = rows[step] if rows else puzzle.start
    move = rules.move_between(rows[step - 1], row) if step else None
    return {
        "n": puzzle.n,
        "rule": moves.rule_in_words(puzzle.rule),
        "ns": range(1, MAX_SEARCH_N + 1),
        "places": moves.places(row, move, len(row)),
        "ladder": moves.ladder(rows) if rows else [],
        "recursion": moves.recursion_ladder(puzzle.n) if state.has_recursion else [],
    }


def _story(state: Explore) -> Story:
    if not state.solutions:
        detail = _(
            "The search tried every row that can be reached from the start, and none is the goal."
        )
        return Story(_("This puzzle has no solution."), detail)
    fewest, count = state.solutions.moves, state.solutions.count
    headline = ngettext(
        "The shortest solution has {n} move.", "The shortest solution has {n} moves.", fewest
    )
    detail = ngettext(
        "Only {n:,} solution is that short.", "{n:,} different solutions are that short.", count
    )
    if state.has_recursion and (usual := rules.recursion_moves(state.puzzle.n)) > fewest:
        detail = sentences(
            detail, _("The recursion takes {n} moves, so it is not the shortest.", n=usual)
        )
    elif state.has_recursion:
        detail = sentences(detail, _("The recursion finds exactly this one."))
    return Story(headline, detail)
