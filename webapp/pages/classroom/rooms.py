"""A class as it is stored, and the changes that its teacher and its phones can make.

Every method runs inside one transaction. `teacher` and `phone` are digests of cookies. A *round* is
one asking of a question: it takes answers until it is closed, and asking again starts another.
"""

import secrets
import time
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple, Self

from solver import Tile
from webapp.pages.classroom.steps import ClassStep
from webapp.text.language import _

CODE_DIGITS = 6
MAX_CLASSES, MAX_PHONES, MAX_ROUNDS = 1000, 1000, 200
KEPT_SECONDS = 24 * 3600
IDLE_SECONDS = 3600
"""After this long unused, a class is no longer under way, even if nobody ended it."""

Vote = Tile | int
"""A placed tile, or the position of a chosen option."""


class Phase(StrEnum):
    JOINING = auto()
    """The projector shows the large QR code. Phones follow, as in SHOWING."""
    SHOWING = auto()
    ASKING = auto()
    DISCUSSING = auto()
    """The students' answers are shown, but not the right one."""
    REVEALED = auto()
    ENDED = auto()


QUESTION_PHASES = (Phase.ASKING, Phase.DISCUSSING, Phase.REVEALED)


class LimitReached(Exception):
    """A limit has been reached. The message is for the user."""


class Round(NamedTuple):
    number: int
    address: str
    identity: str
    closed: bool


class Tally(NamedTuple):
    """A round, and how many phones gave each answer in it."""

    asked: Round
    counts: Counter[Vote]


@dataclass
class Room:
    """One live class. (`class` is a keyword.)"""

    db: Connection
    code: str
    teacher: str
    started: float
    used: float
    version: int
    """Goes up with each of the teacher's changes."""
    address: str
    phase: str
    round: int
    """The number of the round that was asked last, or 0."""
    asks_first: bool
    """Whether the forward button asks the step's question before it takes the step."""

    @classmethod
    def find(cls, db: Connection, code: str) -> Self | None:
        query = "SELECT * FROM classes WHERE code = ? AND used > ?"
        row = db.execute(query, (code, time.time() - KEPT_SECONDS)).fetchone()
        return cls(db, *row) if row else None

    @classmethod
    def taught_by(cls, db: Connection, teacher: str) -> list[Self]:
        """This teacher's classes, the latest first."""
        query = "SELECT * FROM classes WHERE teacher = ? AND used > ? ORDER BY started DESC"
        return [cls(db, *row) for row in db.execute(query, (teacher, time.time() - KEPT_SECONDS))]

    @classmethod
    def start(cls, db: Connection, teacher: str, address: str) -> Self:
        """Start a class, and end any that this teacher has under way."""
        forget_old(db)
        for earlier in cls.taught_by(db, teacher):
            if earlier.is_under_way:
                earlier.enter(Phase.ENDED)
        _drop_unused(db)
        code = _new_code()
        while _count(db, "classes WHERE code = ?", code):
            code = _new_code()
        row = (code, teacher, time.time(), time.time(), 1, address, Phase.JOINING, 0, False)
        db.execute("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return cls(db, *row)

    @property
    def is_under_way(self) -> bool:
        return self.phase != Phase.ENDED and self.used > time.time() - IDLE_SECONDS

    @property
    def shows_votes(self) -> bool:
        return self.phase in (Phase.DISCUSSING, Phase.REVEALED)

    # What the teacher does

    def enter(self, phase: str) -> None:
        """Move to a phase, and store this room's fields."""
        self.phase, self.version, self.used = phase, self.version + 1, time.time()
        if self.shows_votes:
            self.db.execute("UPDATE rounds SET closed = 1 WHERE code = ? AND round = ?", self._key)
        self.db.execute(
            "UPDATE classes SET used = :used, version = :version, address = :address,"
            " phase = :phase, round = :round, asks_first = :asks_first WHERE code = :code",
            vars(self),
        )

    def show(self, step: ClassStep) -> None:
        """Follow the teacher. A question stays up for as long as the step has that question."""
        if step.address == self.address or self.phase == Phase.ENDED:
            return
        self.address = step.address
        asked = self.round_at(self.round) if self.phase in QUESTION_PHASES else None
        if self.phase == Phase.JOINING or (asked and asked.identity == step.identity):
            self.enter(self.phase)
        else:
            self.present(step)

    def present(self, step: ClassStep) -> None:
        """Show the lesson. If it plans a question here that has no closed round, ask it."""
        is_due = step.question and step.question.planned and self._round_count() < MAX_ROUNDS
        if is_due and not any(one.closed for one in self.rounds_of(step.identity)):
            self.ask(step)
        else:
            self.enter(Phase.SHOWING)

    def ask(self, step: ClassStep) -> None:
        """Open a new round, or go back to this question's open one if it was put aside."""
        still_open = [one for one in self.rounds_of(step.identity) if not one.closed]
        if still_open:
            self.round = still_open[-1].number
        elif self._round_count() < MAX_ROUNDS:
            self.round = self._round_count() + 1
            row = (*self._key, step.address, step.identity)
            self.db.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, 0)", row)
        else:
            raise LimitReached(
                _("A class can have {n} questions. Start a new class.", n=MAX_ROUNDS)
            )
        self.enter(Phase.ASKING)

    # What a phone does

    def needs_place(self, phone: str) -> bool:
        """Whether the phone has yet to join. Raises LimitReached if there is no place for it."""
        known = _count(self.db, "phones WHERE code = ? AND phone = ?", self.code, phone)
        if known or self.phase == Phase.ENDED:
            return False
        if self.joined() >= MAX_PHONES:
            raise _class_is_full()
        return True

    def join(self, phone: str) -> None:
        if self.needs_place(phone):
            self.db.execute("INSERT INTO phones VALUES (?, ?)", (self.code, phone))
            self._touch()

    def leave(self, phone: str) -> None:
        """The phone's answers stay in the results."""
        self.db.execute("DELETE FROM phones WHERE code = ? AND phone = ?", (self.code, phone))

    def answer(self, phone: str, number: int, answer: Vote) -> bool:
        """Store an answer if its round is open. Returns whether it is now the one that counts."""
        asked = self.round_at(number)
        if not asked or asked.closed or self.phase == Phase.ENDED:
            return answer == self.answer_of(phone, number)
        # Answers outlive the phones that leave, so the limit on phones does not bound them.
        others = "answers WHERE code = ? AND round = ? AND phone != ?"
        if _count(self.db, others, self.code, number, phone) >= MAX_PHONES:
            raise _class_is_full()
        row = (self.code, number, phone, _as_text(answer))
        self.db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", row)
        self._touch()
        return True

    # What there is to show

    def answer_of(self, phone: str, number: int) -> Vote | None:
        query = "SELECT answer FROM answers WHERE code = ? AND round = ? AND phone = ?"
        row = self.db.execute(query, (self.code, number, phone)).fetchone()
        return _from_text(row[0]) if row else None

    def joined(self) -> int:
        return _count(self.db, "phones WHERE code = ?", self.code)

    def answered(self) -> int:
        return _count(self.db, "answers WHERE code = ? AND round = ?", *self._key)

    def unanswered(self) -> int:
        """How many of the phones that are in the class have not answered this round."""
        answerers = "SELECT phone FROM answers WHERE code = ? AND round = ?"
        rows = f"phones WHERE code = ? AND phone NOT IN ({answerers})"
        return _count(self.db, rows, self.code, *self._key)

    def round_at(self, number: int) -> Round | None:
        return next(iter(self._rounds("round = ?", number)), None)

    def rounds_of(self, identity: str) -> list[Round]:
        return self._rounds("identity = ?", identity)

    def tallies(self) -> list[Tally]:
        """Every round of the class, in order."""
        return [self._tally(one) for one in self._rounds("true")]

    def tallies_up_to(self, number: int) -> list[Tally]:
        """The round with this number, after any earlier rounds of the same question."""
        asked = self.round_at(number)
        rounds = (
            self._rounds("identity = ? AND round <= ?", asked.identity, number) if asked else []
        )
        return [self._tally(one) for one in rounds]

    def _tally(self, asked: Round) -> Tally:
        query = "SELECT answer, count(*) FROM answers WHERE code = ? AND round = ? GROUP BY answer"
        rows = self.db.execute(query, (self.code, asked.number))
        return Tally(asked, Counter({_from_text(text): count for text, count in rows}))

    def _rounds(self, condition: str, *values: object) -> list[Round]:
        query = (
            "SELECT round, address, identity, closed FROM rounds"
            f" WHERE code = ? AND {condition} ORDER BY round"
        )
        return [Round(*row) for row in self.db.execute(query, (self.code, *values))]

    def _round_count(self) -> int:
        return _count(self.db, "rounds WHERE code = ?", self.code)

    @property
    def _key(self) -> tuple[str, int]:
        return self.code, self.round

    def _touch(self) -> None:
        self.db.execute("UPDATE classes SET used = ? WHERE code = ?", (time.time(), self.code))


def forget_old(db: Connection) -> None:
    db.execute("DELETE FROM classes WHERE used <= ?", [time.time() - KEPT_SECONDS])


def _class_is_full() -> LimitReached:
    return LimitReached(_("This class is full: it takes {n} phones.", n=MAX_PHONES))


def _drop_unused(db: Connection) -> None:
    """On a full server, drop the idle classes that have neither phones nor answers."""
    if _count(db, "classes") >= MAX_CLASSES:
        db.execute(
            "DELETE FROM classes WHERE used <= ?"
            " AND code NOT IN (SELECT code FROM phones UNION SELECT code FROM answers)",
            [time.time() - IDLE_SECONDS],
        )
    if _count(db, "classes") >= MAX_CLASSES:
        raise LimitReached(
            _("This server already has its {n} classes. Try again later.", n=MAX_CLASSES)
        )


def _count(db: Connection, rows: str, *values: object) -> int:
    return int(db.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0])


def _new_code() -> str:
    """A code never starts with 0, because people leave that out."""
    lowest = 10 ** (CODE_DIGITS - 1)
    return str(lowest + secrets.randbelow(9 * lowest))


def _as_text(answer: Vote) -> str:
    return str(answer) if isinstance(answer, int) else " ".join(map(str, answer))


def _from_text(text: str) -> Vote:
    return Tile(*map(int, text.split())) if " " in text else int(text)
