"""Which inputs a program is given, and how each one is handed to it."""

import random
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from solver import Tiling
from webapp.homework.judges import JUDGES

Given = Tiling | int
"""One input: a board, or n for an online judge of the black-and-white pieces."""

USUAL_TEMPLATE = "{k} {row} {col}"
BOARD_PLACEHOLDERS = ("k", "side", "row", "col", "y")
PLACEHOLDER = re.compile(r"\{(k|side|row|col|y|n)\}")
EXHAUSTIVE_K = 4
_SAMPLED = 32


def inputs(max_k: int, judge: str) -> list[Given]:
    """The inputs of a whole test, the smallest first."""
    if judge and JUDGES[judge].pieces:
        return list(JUDGES[judge].sizes)
    return [given for k in range(1, max_k + 1) for given in boards_of(k)]


def boards_of(k: int) -> list[Given]:
    return [Tiling(k, *square) for square in _squares(k)]


def _squares(k: int) -> list[tuple[int, int]]:
    side = 2**k
    if k <= EXHAUSTIVE_K:
        return list(product(range(side), range(side)))
    ends, middle, rng = (0, side - 1), (side // 2 - 1, side // 2), random.Random(k)
    squares = {*product(ends, ends), *product(middle, middle)}
    while len(squares) < _SAMPLED:
        squares.add((rng.randrange(side), rng.randrange(side)))
    return sorted(squares)


class Invocation(NamedTuple):
    """A way to run a program. Placeholders may stand in the command and in the template."""

    command: tuple[str, ...]
    template: str = USUAL_TEMPLATE
    """What the program reads on standard input."""
    base: int = 0
    judge: str = ""

    @property
    def uses_arguments(self) -> bool:
        return any(map(PLACEHOLDER.search, self.command))

    def arguments(self, given: Given) -> list[str]:
        return [_filled(word, self._values(given)) for word in self.command]

    def typed(self, given: Given) -> str:
        """What the program reads on standard input, without the last line's end."""
        return _filled(self.template, self._values(given))

    def name(self, given: Given) -> str:
        """The input on one line."""
        if PLACEHOLDER.search(self.template):
            return " ".join(self.typed(given).split())
        words = zip(self.command, self.arguments(given), strict=True)
        return " ".join(filled for word, filled in words if filled != word)

    def _values(self, given: Given) -> Mapping[str, int]:
        if isinstance(given, int):
            return {"n": given}
        row, col, y = (at + self.base for at in (*given.special, given.side - 1 - given.row))
        return dict(zip(BOARD_PLACEHOLDERS, (given.k, given.side, row, col, y), strict=True))

    def strict_command(self) -> str:
        """The command that tests the program in this way and no other."""
        if self.judge:
            options = ["--judge", self.judge]
        else:
            options = ["--input", self.template.replace("\n", r"\n")] if self.template else []
            options += ["--base", "1"] if self.base else []
        return command_line(["tromino", "test", *options, "--", *self.command])


def _filled(text: str, values: Mapping[str, int]) -> str:
    """Other braces stay as they are, since an argument may be a program's text."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def command_line(words: Iterable[str]) -> str:
    """Words as a line to type. Command Prompt, PowerShell and sh all take double quotes."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if shlex.quote(word) == word:
        return word
    if sys.platform != "win32" and re.search(r'["$`!]|\\[^n]|\\$', word):
        return shlex.quote(word)
    # PowerShell takes a program's name in quotes for a string, so a plain path stays bare.
    is_path = sys.platform == "win32" and re.fullmatch(r"[\w.:\\/-]+", word)
    return word if is_path else '"' + word.replace('"', r"\"") + '"'
