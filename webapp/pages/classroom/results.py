"""What a class answered: how many were right, the mistakes, the charts, and all of it as CSV."""

import csv
from collections import Counter
from io import StringIO
from typing import NamedTuple

from solver import Tile
from webapp.pages.classroom.rooms import Tally, Vote
from webapp.pages.classroom.steps import ClassStep, step_at
from webapp.text.maths import plain
from webapp.web.questions import LETTERS, Question, TileQuestion

COLUMNS = ("question", "round", "title", "answers", "right", "percent_right", "mistake", "link")
_MISTAKES_SHOWN = 3


def percent(part: int, whole: int) -> int:
    """A rounded percentage that is 0 only for none, and 100 only for all."""
    if part == 0:
        return 0
    return 100 if part == whole else min(max(round(100 * part / whole), 1), 99)


class Bar(NamedTuple):
    label: str
    votes: int
    percent: int


class RoundResult(NamedTuple):
    """The answers to one round of a question."""

    question: Question
    address: str
    attempt: int
    """1 for the first round of this question, 2 when it is asked again, and so on."""
    counts: Counter[Vote]

    @property
    def answers(self) -> int:
        return self.counts.total()

    @property
    def right(self) -> int:
        return self.counts[self.question.answer]

    @property
    def percent_right(self) -> int:
        return percent(self.right, self.answers)

    @property
    def commonest_wrong(self) -> Vote | None:
        ranked = (answer for answer, _count in self.counts.most_common())
        return next((answer for answer in ranked if answer != self.question.answer), None)

    def mistakes(self) -> list[Bar]:
        """The commonest kinds of wrong answer, the commonest first."""
        kinds = Counter[str]()
        for answer, count in self.counts.items():
            if answer != self.question.answer:
                kinds[self._mistake(answer)] += count
        return [self._bar(*kind) for kind in kinds.most_common(_MISTAKES_SHOWN)]

    def option_bars(self) -> list[Bar]:
        return [self._bar(letter, self.counts[place]) for place, letter in enumerate(LETTERS)]

    def _bar(self, label: str, votes: int) -> Bar:
        return Bar(label, votes, percent(votes, self.answers))

    def _mistake(self, answer: Vote) -> str:
        question = self.question
        if isinstance(question, TileQuestion):
            mistake = isinstance(answer, Tile) and question.mistake(answer)
            return mistake.verdict if mistake else ""
        assert isinstance(answer, int)
        return f"{LETTERS[answer]}. {plain(question.options[answer].text)}"


def results_of(step: ClassStep, tallies: list[Tally]) -> list[RoundResult]:
    """The results of the rounds that asked this step's question."""
    if not step.question:
        return []
    own = [tally for tally in tallies if tally.asked.identity == step.identity]
    return [
        RoundResult(step.question, asked.address, attempt, counts)
        for attempt, (asked, counts) in enumerate(own, 1)
    ]


def by_question(tallies: list[Tally]) -> list[list[RoundResult]]:
    """For each question that got an answer, in the order asked, the rounds that got one."""
    addresses = {asked.identity: asked.address for asked, _counts in tallies}
    questions = [results_of(step_at(address), tallies) for address in addresses.values()]
    answered = [[result for result in rounds if result.answers] for rounds in questions]
    return [rounds for rounds in answered if rounds]


def as_csv(questions: list[list[RoundResult]], root: str) -> bytes:
    text = StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS)
    for number, rounds in enumerate(questions, 1):
        for result in rounds:
            mistake = next((bar.label for bar in result.mistakes()), "")
            counts = result.answers, result.right, result.percent_right
            link = root + result.address[1:]
            table.writerow([number, result.attempt, result.question.title, *counts, mistake, link])
    # Without a byte order mark, Excel misreads Chinese.
    return text.getvalue().encode("utf-8-sig")
