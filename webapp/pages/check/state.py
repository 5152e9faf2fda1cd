"""What a printout is checked against. This much is in the address, so it can be handed out."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from solver import Tiling
from webapp.homework.expected import FIELDS, KS, parse_expected
from webapp.homework.judges import JUDGES
from webapp.homework.report import Task
from webapp.inputs.query import InputError, Query
from webapp.inputs.settings import Settings
from webapp.inputs.state import State
from webapp.text.language import _


class Typed(NamedTuple):
    """The expected input as it stands in the form."""

    k: str = ""
    row: str = ""
    col: str = ""
    base: int = 0

    def board(self, judge: str) -> Tiling | None:
        """The board that the fields name. An error calls each field by its label."""
        if not (self.k or self.row or self.col):
            return None
        if not self.k:
            raise InputError(_("Choose the size of the board, or leave Row and Column empty."))
        k = Query.of({"k": self.k}).number("k", KS[0], KS[-1])
        counting = Task(judge, base=self.base).counting(2**k)
        first, last = counting.base, counting.base + 2**k - 1
        typed = {_("Row"): self.row, _("Column"): self.col}
        row, col = (Query.of(typed).number(label, first, last) for label in typed)
        return Tiling(k, *counting.square(row, col))


@dataclass(frozen=True)
class Check(State):
    judge: str = ""
    expect: Tiling | None = None
    mistyped: Typed | None = None
    """Fields that name no board. The page shows them again, and gives no verdict."""

    @classmethod
    def parse(cls, query: Query) -> Self:
        expects = any(name in query for name in FIELDS)
        return cls(Settings.parse(query), _judge(query), parse_expected(query) if expects else None)

    def own_fields(self) -> dict[str, object]:
        board = {name: getattr(self.expect, name) for name in FIELDS} if self.expect else {}
        return {"judge": self.judge or None, **board}

    def act(self, action: Query) -> Self:
        """Apply the form's fields. `from` says whether they were typed counting from 0 or 1."""
        if "from" not in action:
            return super().act(action)
        k, row, col = map(action.text, FIELDS)
        typed, judge = Typed(k, row, col, action.number("from", 0, 1)), _judge(action)
        try:
            return replace(self, judge=judge, expect=typed.board(judge))
        except InputError:
            return replace(self, judge=judge, expect=None, mistyped=typed)

    @property
    def typed(self) -> Typed:
        base = self.settings.base
        if not self.expect:
            return self.mistyped or Typed(base=base)
        counting = Task(self.judge, base=base).counting(self.expect.side)
        row, col = counting.row_and_col(self.expect.special)
        return Typed(str(self.expect.k), str(row), str(col), base)

    def task(self) -> Task:
        board = self.typed.board(self.judge)
        is_pieces = bool(self.judge) and JUDGES[self.judge].pieces
        return Task(self.judge, None if is_pieces else board, self.settings.base)


def _judge(query: Query) -> str:
    return query.choice("judge", JUDGES) if query.text("judge") else ""
