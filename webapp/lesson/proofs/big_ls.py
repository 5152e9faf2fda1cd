"""The proof by big L shapes: one of each size fills the board, and four make the next size."""

from functools import partial

from webapp.drawing.palette import SPECIAL
from webapp.lesson.proofs import figures
from webapp.lesson.proofs.figures import Problem
from webapp.lesson.proofs.induction import CLAIM, base_headline
from webapp.lesson.proofs.steps import ProofSlide, ProofStep, Statement, goal, proved
from webapp.lesson.story import Story
from webapp.text.language import N_, _
from webapp.text.words import size_name

_NEST, _FOUR, _DONE = N_("One of each size"), N_("Four make one"), N_("Done")


def steps(problem: Problem) -> tuple[ProofStep, ...]:
    k = problem.side.bit_length() - 1
    found = [ProofStep(CLAIM, _claim, problem)]
    found += [ProofStep(_NEST, partial(_nest, level), problem) for level in range(1, k + 1)]
    for level in range(2, k + 1):
        found.append(ProofStep(_FOUR, partial(_quartered, level), problem))
        if level > 2:
            found.append(ProofStep(_FOUR, partial(_tiled, level), problem))
    return *found, ProofStep(_DONE, _done, problem)


def _fact(status: str = "") -> Statement:
    claim, condition = _("Four equal L shapes make one L shape"), _("that is twice as wide.")
    return Statement(_("The key fact"), claim, condition, SPECIAL, status, figures.four_ls())


def _claim(problem: Problem) -> ProofSlide:
    story = Story(
        _("Another proof starts at the special square."),
        _("Wrap it in larger and larger L shapes, until the board is full."),
    )
    return ProofSlide(story, figures.whole(problem), (goal(problem),))


def _nest(level: int, problem: Problem) -> ProofSlide:
    size, inner = size_name(2**level), size_name(2 ** (level - 1))
    if level == 1:
        story = Story(
            _("One tile fits around the special square."), _("Together they fill a 2 × 2 block.")
        )
    elif 2**level < problem.side:
        story = Story(
            _("A larger L shape fits around the {size} block.", size=inner),
            _("It is twice as wide as the last one. Now the {size} block is full.", size=size),
        )
    else:
        story = Story(
            _("The largest L shape fills the rest."),
            _("The board holds one L shape of each size. Can tiles cover each of them?"),
        )
    return ProofSlide(story, figures.nest(problem, level), (goal(problem),))


def _quartered(level: int, problem: Problem) -> ProofSlide:
    if level == 2:
        story = Story(
            _("Four tiles make the second L shape."),
            _("One lies in its inner corner, and three lie around that one."),
        )
    else:
        story = Story(
            _("Four L shapes make the next one, too."),
            _("It is the same pattern, twice as wide."),
        )
    return ProofSlide(story, figures.quartered(problem, level), (goal(problem), _fact("used")))


def _tiled(level: int, problem: Problem) -> ProofSlide:
    story = Story(
        _("Tiles cover each of the four."),
        _("Each is a copy of the shape that we covered last, with {n} tiles.", n=4 ** (level - 2)),
    )
    return ProofSlide(story, figures.tiled(problem, level), (goal(problem), _fact()))


def _done(problem: Problem) -> ProofSlide:
    if problem.side == 2:
        story = Story(base_headline(), _("Choose a larger board to see larger L shapes."))
        return ProofSlide(story, figures.finished(problem), (proved(problem),))
    story = Story(
        _("These are the recursion's tiles."),
        _("Tiles cover every L shape, and so every board. The induction lays the very same tiles."),
    )
    return ProofSlide(story, figures.nest_of_tiles(problem), (proved(problem), _fact()))
