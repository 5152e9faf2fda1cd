"""What a room answered: the map, the share that was right, the mistakes, and all of it as CSV."""

import csv
from collections import Counter
from io import StringIO
from typing import NamedTuple

from solver import Square, Tile
from webapp.pages import sitemap
from webapp.pages.classroom.rooms import Round
from webapp.web.questions import TileQuestion
from webapp.web.run import Run

COLUMNS = ("question", "round", "title", "answers", "right", "percent_right", "mistake", "link")
_MISTAKES_SHOWN = 3


def question_at(address: str) -> TileQuestion | None:
    state = sitemap.state_at(address)
    question = state.question() if isinstance(state, Run) else None
    return question if isinstance(question, TileQuestion) else None


def asked_at(address: str) -> TileQuestion:
    question = question_at(address)
    assert question, "only a step that has a question can be asked"
    return question


def percent(part: int, whole: int) -> int:
    """0 and 100 are kept for none and all."""
    if part == 0:
        return 0
    return 100 if part == whole else min(max(round(100 * part / whole), 1), 99)


class Heat(NamedTuple):
    square: Square
    answers: int
    """Those that cover the square."""
    share: float


class Result(NamedTuple):
    """One round. It is hashable, so that a room's phones share its rendering."""

    address: str
    attempt: int
    tiles: tuple[tuple[Tile, int], ...]

    @classmethod
    def of(cls, asked: Round) -> "Result":
        return cls(asked.address, asked.attempt, tuple(sorted(asked.tiles.items())))

    @property
    def question(self) -> TileQuestion:
        return asked_at(self.address)

    @property
    def title(self) -> str:
        return self.question.title

    @property
    def answers(self) -> int:
        return sum(count for _tile, count in self.tiles)

    @property
    def right(self) -> int:
        return dict(self.tiles).get(self.question.answer, 0)

    @property
    def percent_right(self) -> int:
        return percent(self.right, self.answers)

    def mistakes(self) -> list[tuple[str, int]]:
        """The commonest first."""
        question, counts = self.question, Counter[str]()
        for tile, count in self.tiles:
            if mistake := question.mistake(tile):
                counts[mistake.verdict] += count
        return counts.most_common(_MISTAKES_SHOWN)

    def heat(self) -> list[Heat]:
        counts, answers = Counter[Square](), self.answers
        for tile, count in self.tiles:
            counts.update(dict.fromkeys(tile.squares, count))
        return [Heat(square, count, count / answers) for square, count in counts.items()]


def numbered(rounds: list[Round]) -> list[tuple[int, Result]]:
    """The rounds that had answers, each with its question's number."""
    rows, number, counted = [], 0, False
    for result in map(Result.of, rounds):
        counted = counted and result.attempt > 1
        if result.tiles:
            if not counted:
                number, counted = number + 1, True
            rows.append((number, result))
    return rows


def as_csv(rounds: list[Round], root: str) -> bytes:
    text = StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS)
    for number, result in numbered(rounds):
        mistake = next((words for words, _count in result.mistakes()), "")
        shares = result.answers, result.right, result.percent_right
        link = root + result.address[1:]
        table.writerow([number, result.attempt, result.title, *shares, mistake, link])
    # Without the mark in front, Excel misreads Chinese.
    return text.getvalue().encode("utf-8-sig")
