"""Play: move the pieces yourself."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from werkzeug.utils import cached_property

from solver.pieces import rules
from solver.pieces.rules import BASE_N, MAX_N, MAX_SEARCH_N, Breach, Move
from webapp.inputs.puzzle import BREACHES, move_name
from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.lesson import moves
from webapp.lesson.story import Story
from webapp.pages.pieces.explore import search
from webapp.text.language import _, ngettext, sentences

USUAL_N = 6
MAX_MOVES = 400
_NOTES = ("", "hint", *(breach.name.lower() for breach in Breach))


class Hint(NamedTuple):
    move: Move
    distance: int
    """The fewest moves to the goal, this one included."""

    @property
    def places(self) -> tuple[int, int]:
        return self.move.source + 1, self.move.source + 2


@dataclass(frozen=True)
class Play(State):
    n: int
    rows: list[str]
    note: str

    PASSING: ClassVar = ("moves", "note")
    CARRIED: ClassVar = ("n",)

    @classmethod
    def parse(cls, query: Query) -> Self:
        """`moves` lists the place, from 1, at which each move lifted its pair."""
        n = query.number("n", BASE_N, MAX_N, USUAL_N)
        rows = [rules.start_row(n)]
        places = query.text("moves").split(",") if query.text("moves") else []
        _check_move_count(len(places))
        for place in places:
            source = Query.of({"moves": place}).number("moves", 1, len(rows[0])) - 1
            if breach := rules.breach(rows[-1], source):
                illegal = _("Move {step} is illegal.", step=len(rows))
                raise InputError(sentences(illegal, _(BREACHES[breach])))
            rows.append(rules.moved(rows[-1], source))
        return cls(Settings.parse(query), n, rows, query.choice("note", _NOTES))

    def own_fields(self) -> dict[str, object]:
        return {
            "mode": "play",
            "n": self.n,
            "moves": _written(self.rows),
            "note": self.note or None,
        }

    def shared(self) -> Self:
        return self._with(self.rows[:1])

    @property
    def won(self) -> bool:
        return self.rows[-1] == rules.goal_row(self.n)

    @cached_property
    def hint(self) -> Hint | None:
        """The first move of a shortest solution from here, if the user has asked for a hint."""
        if self.note != "hint" or self.n > MAX_SEARCH_N or self.won:
            return None
        found = search(self.rows[-1], rules.goal_row(self.n))
        assert found, "every move can be taken back, and the start leads to the goal"
        return Hint(rules.move_between(*found.rows()[:2]), found.moves)

    def act(self, action: Query) -> Self:
        if "lift" in action:
            return self._lifted(action.number("lift", 1, len(self.rows[0])))
        if "go" in action:
            undoing = action.choice("go", ("undo", "again")) == "undo"
            return self._with(self.rows[:-1]) if undoing and len(self.rows) > 1 else self.shared()
        if "n" in action:
            n = action.number("n", BASE_N, MAX_N)
            return self if n == self.n else replace(self._with([rules.start_row(n)]), n=n)
        return super().act(action)

    def _lifted(self, place: int) -> Self:
        """Move the pair that starts at `place`. A click on either hinted piece moves that pair."""
        hint = self.hint
        source = hint.move.source if hint and place in hint.places else place - 1
        if breach := rules.breach(self.rows[-1], source):
            return replace(self, note=breach.name.lower())
        _check_move_count(len(self.rows))
        return self._with([*self.rows, rules.moved(self.rows[-1], source)])

    def _with(self, rows: list[str]) -> Self:
        return replace(self, rows=rows, note="")


def _check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InputError(
            _("A game can have at most {n} moves. Undo some, or start again.", n=MAX_MOVES)
        )


def _written(rows: list[str]) -> str | None:
    return ",".join(str(row.index(rules.EMPTY) + 1) for row in rows[1:]) or None


def context(state: Play) -> dict[str, object]:
    row = state.rows[-1]
    just_moved = len(state.rows) > 1 and not state.note
    move = rules.move_between(*state.rows[-2:]) if just_moved else None
    hint = state.hint
    # Empty lines show how many moves the recursion would take.
    steps = range(len(state.rows), rules.recursion_moves(state.n) + 1)
    to_come = [moves.Rung(step, "", "") for step in steps]
    return {
        "n": state.n,
        "places": moves.places(row, move, len(row)),
        "story": _hint_story(hint) if hint else _story(state),
        "hints": state.n <= MAX_SEARCH_N,
        "hinted": hint.places if hint else (),
        "goal": moves.Rung(0, rules.goal_row(state.n), ""),
        "made": len(state.rows) - 1,
        "ladder": moves.ladder(state.rows) + to_come,
    }


def _hint_story(hint: Hint) -> Story:
    detail = ngettext("The goal is {n} move away.", "The goal is {n} moves away.", hint.distance)
    return Story(_("Try {move}.", move=move_name(hint.move)), detail)


def _story(state: Play) -> Story:
    made = len(state.rows) - 1
    if state.won:
        detail = _("The recursion takes {n} moves.", n=rules.recursion_moves(state.n))
        return Story(_("Solved in {n} moves.", n=made), detail)
    if state.note not in ("", "hint"):
        refusal = _("That move is not allowed.")
        return Story(refusal, _(BREACHES[Breach[state.note.upper()]]), refusal)
    how = _("Click a piece to move it and the piece on its right into the gap.")
    if made:
        return moves.move_story(made, rules.move_between(*state.rows[-2:]), how)
    return Story(_("Make {n} white and {n} black pieces alternate.", n=state.n), how)
