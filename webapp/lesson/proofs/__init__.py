"""The three arguments that every board can be covered, step by step."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.lesson.proofs import big_ls, induction, weak
from webapp.lesson.proofs.figures import Problem
from webapp.lesson.proofs.steps import ProofStep, SubBoardPath
from webapp.text.language import N_


class Argument(NamedTuple):
    title: str
    steps: Callable[[Problem, SubBoardPath], tuple[ProofStep, ...]]


INDUCTION = "induction"
ARGUMENTS = {
    INDUCTION: Argument(N_("Induction"), induction.steps),
    "weak": Argument(N_("A weaker claim"), lambda problem, _path: weak.steps(problem)),
    "big-ls": Argument(N_("Big L shapes"), lambda problem, _path: big_ls.steps(problem)),
}
