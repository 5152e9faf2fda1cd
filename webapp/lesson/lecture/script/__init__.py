"""The lecture's order and words. Each part is a file in this folder, and yields its screens.

To change the lecture, reorder `PARTS`, or edit, move or delete a `yield` in a part. The page, the
offline file and the deck all follow. A part must have as many screens for every example.
"""

from functools import cache

from solver import Tiling
from webapp.lesson.lecture.screens import Example, Part
from webapp.lesson.lecture.script import (
    attempts,
    code,
    complexity,
    divide,
    pieces,
    problem,
    proof,
    recursion,
    summary,
)
from webapp.text.language import N_

PARTS = (
    Part("problem", N_("Problem"), N_("The board-covering problem"), problem.screens),
    Part("try", N_("Try"), N_("Try it by hand"), attempts.screens),
    Part("divide", N_("Idea"), N_("The divide-and-conquer idea"), divide.screens),
    Part("recursion", N_("Recursion"), N_("The recursion, step by step"), recursion.screens),
    Part("proof", N_("Proof"), N_("Why it always works"), proof.screens),
    Part("complexity", N_("Complexity"), N_("Time complexity"), complexity.screens),
    Part("code", N_("Code"), N_("The program"), code.screens),
    Part("summary", N_("Summary"), N_("Summary and homework"), summary.screens),
    Part("pieces", N_("Extra"), N_("Optional: black and white pieces"), pieces.screens),
)

USUAL_BOARD = Tiling(3, 1, 5, "rows", 0)
"""Its special square is off centre, because beside the centre it looks like part of tile 1."""


@cache
def length(part: Part) -> int:
    """How many screens the part has."""
    return len(list(part.screens(Example(USUAL_BOARD, "c"))))
