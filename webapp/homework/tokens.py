"""The ways to cut a printout into lines of tokens."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from operator import eq
from typing import NamedTuple

from solver.judging.verdict import Label

BLANK = "□"
"""The token for a square that was printed as nothing."""
Tokens = list[str]

_SEPARATORS = r"""\s,;|&"'`“”‘’、()\[\]{}\u2500-\u257f"""
_NUMBER = r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?"
# A number (even with a prompt stuck to it, but not the start of 1f), a word, or a run of signs.
_TOKEN = re.compile(
    rf"(?>{_NUMBER})(?![a-fA-F][a-fA-F\d]*\b(?!:))|[A-Za-z\d]+|[^\W\d]+"
    rf"|(?:(?!-\d)[^\w:{_SEPARATORS}])+|_+|:"
)
_DIGITS = re.compile(r"[\d \t]*")
# One bracketed row, and several such rows inside one more pair of brackets.
_LIST = re.compile(r"\[[^\[\]]*+\]|\{[^{}\[\]]*+\}|\([^()\[\]{}]*+\)")
_TABLE = re.compile(rf"[\[{{(]\s*+((?:(?:{_LIST.pattern})[,\s]*+){{2,}}+)[\]}})]")
# A row that NumPy has wrapped onto a second line.
_WRAPPED = re.compile(r"(?<![^\s=:,] )\[[^\[\]\n]*+\n[^\[\];]*+\]")
# The board in Tromino's own JSON download.
_GRID_KEY = re.compile(r'"grid"\s*:\s*\[((?:\s*+\[[^\[\]]*+\]\s*+,?)++)\s*\]')
# A piece of a horizontal line between rows.
_RULE = re.compile(rf"[-=+_~]{{2,}}|[-=+:{BLANK}]")
_STROKES = re.compile(r"[-+|_ \u2500-\u257f]")
# MATLAB's [1 1; 1 0].
_SEMICOLONS = re.compile(r"\[(?:[-\d ,]++;)++[-\d ,]++\]")
# A row such as 2-2-3-3, whose hyphens are not minus signs.
_HYPHENATED = re.compile(r"^-?\d++(?:--?\d++){3,}+-?$", re.MULTILINE)
_WIDEST_COLUMN = 12

is_number = re.compile(_NUMBER).fullmatch
_is_word = re.compile(r"^[A-Za-z]{3,}$|[^\x00-\x7f]{2}|[\u3400-\u9fff]|[:=>?!]").search


class Line(NamedTuple):
    number: int
    tokens: Tokens
    words: tuple[int, ...] = ()
    """The places of the tokens that are prose."""

    @property
    def non_numbers(self) -> int:
        """How many of the tokens are not numbers."""
        return sum(not token.isdecimal() and not is_number(token) for token in self.tokens)

    @property
    def after_words(self) -> Tokens:
        """The tokens after the last word, which may be a row that follows a prompt."""
        return self.tokens[max(self.words, default=-1) + 1 :]

    @property
    def is_numbers(self) -> bool:
        """Whether it has four or more numbers, and at most one mark. Fewer could be an input."""
        return len(self.tokens) >= 4 and not self.words and self.non_numbers <= 1


def label_of(token: str) -> Label:
    """3, 03, 3. and 3.0e+00 are one label."""
    if token.isdecimal() and len(token) < 16:
        return int(token)
    if is_number(token) and abs(value := float(token)) < 2**53 and value.is_integer():
        return int(value)
    return token


def text_lines(text: str) -> list[str]:
    """The text's lines, with each row of a list of lists on a line to itself."""
    if grids := _GRID_KEY.findall(text):
        text = "grid:".join(map(_a_line_each, grids))
    text = _TABLE.sub(_as_rows, text)
    text = _HYPHENATED.sub(lambda row: re.sub(r"(?<=\d)-", " ", row[0]), text)
    text = _WRAPPED.sub(lambda row: row[0].replace("\n", " "), text)
    return _SEMICOLONS.sub(lambda rows: f";{rows[0]};".replace(";", "\n"), text).split("\n")


def _as_rows(table: re.Match[str]) -> str:
    rows = _LIST.findall(table[1][:2000]) or [table[1]]
    are_coordinates = len(rows) > 2 and len(_TOKEN.findall(rows[0])) < 4
    return table[0].replace("\n", " ") if are_coordinates else _a_line_each(table[1])


def _a_line_each(lists: str) -> str:
    return "\n{}\n".format("\n".join(row.replace("\n", " ") for row in _LIST.findall(lists)))


def _at_separators(texts: list[str]) -> Iterable[Tokens]:
    return (text.split() if _DIGITS.fullmatch(text) else _TOKEN.findall(text) for text in texts)


def _is_rule(tokens: Tokens) -> bool:
    if len(tokens) == 1:
        return len(tokens[0]) > 1 and not any(map(str.isalnum, tokens[0]))
    return all(map(_RULE.fullmatch, tokens))


def _at_spaces(texts: list[str]) -> Iterable[Tokens]:
    """Cut only at spaces, for labels such as [ and | that are separators elsewhere."""
    return map(str.split, texts)


def _at_delimiters(texts: list[str]) -> Iterator[Tokens]:
    """Cut as a spreadsheet would, so that an empty field is a square."""
    for text in texts:
        delimiter = max("\t,;|", key=text.count)
        cells = text.partition("[")[2] if text.count("[") == 1 else text
        yield [field.strip(" \"'[]") or BLANK for field in cells.split(delimiter)]


def _at_fixed_widths(texts: list[str]) -> Iterator[Tokens]:
    """Cut columns that run together. Lines of about the same length are taken as one board."""
    block: list[str] = []
    for text in texts:
        if block and abs(len(text) - len(block[0])) > max(1, len(block[0]) // 7):
            yield from _in_columns(block)
            block = []
        block.append(text)
    yield from _in_columns(block)


def _in_columns(block: list[str]) -> Iterable[Tokens]:
    longest = max(len(text.rstrip()) for text in block)
    width = -(-longest // len(block)) if "".join(block).count(" ") > 1 else 1
    if len(block) < 2 or _is_drawing(block) or not 0 < width <= _WIDEST_COLUMN:
        return ([] for _text in block)
    starts = range(0, longest, width)
    return ([text[i : i + width].strip() or BLANK for i in starts] for text in block)


def _is_drawing(block: list[str]) -> bool:
    """Whether the lines only outline the tiles with strokes, and have no labels."""
    return len(_STROKES.sub("", "".join(block))) <= 1


Splitter = Callable[[list[str]], Iterable[Tokens]]
CUTS: tuple[Splitter, ...] = (_at_separators, _at_delimiters, _at_spaces, _at_fixed_widths)
"""The first reads nearly every printout. Each of the others is tried on the lines still left."""


def cut_lines(texts: list[str], cut: Splitter, start: int = 0) -> list[Line]:
    """The lines from `start` on as tokens, without horizontal rules.

    A line is left out if one of its tokens would hold a space, since this cut does not suit it.
    """
    # Equal tokens share one string, or a large board would take ten times its size in memory.
    cuts = enumerate(cut(texts[start:]), start)
    numbered = (
        (number, row) for number, row in cuts if not _is_rule(row) and " " not in "".join(row)
    )
    share = dict[str, str]().setdefault
    rows = [(number, list(map(share, row, row))) for number, row in numbered]
    words = _words(row for _number, row in rows)
    return [
        Line(number, row)
        if words.isdisjoint(row)
        else Line(number, row, tuple(i for i, token in enumerate(row) if token in words))
        for number, row in rows
    ]


def _words(rows: Iterable[Tokens]) -> set[str]:
    """The tokens that are prose. A word that stands next to itself is a tile's label."""
    tokens, doubled = set[str](), set[str]()
    for row in rows:
        if not "".join(row).isdecimal():
            tokens.update(row)
            doubled.update(compress(row, map(eq, row, row[1:])))
    return set(filter(_is_word, tokens - doubled))
