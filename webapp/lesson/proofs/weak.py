"""The claim that is too weak: the same induction, for a special square at the centre only."""

from functools import partial

from solver import Region, Square
from solver.board import QUADRANTS
from webapp.drawing.scenes import Note, Scene
from webapp.lesson.proofs import figures, induction
from webapp.lesson.proofs.figures import Problem
from webapp.lesson.proofs.induction import BASE, CLAIM, CONQUER, DIVIDE, TILE
from webapp.lesson.proofs.steps import ProofSlide, ProofStep, Statement, goal, goal_and_hypothesis
from webapp.lesson.story import Story
from webapp.text.language import N_, _
from webapp.text.words import size_name

_AT_THE_CENTRE = N_("if its special square is at the centre.")
_STUCK_FROM = 8
"""Every square of a 2 × 2 sub-board is at its centre, so the argument first fails on 8 × 8."""


def steps(given: Problem) -> tuple[ProofStep, ...]:
    problem = _centred(given, given.side)
    found = [
        ProofStep(CLAIM, partial(_claim, given.special), problem),
        ProofStep(BASE, _base, problem, own_board=False),
    ]
    if problem.side == 4:
        found += [*_dividing(problem), ProofStep(N_("Lucky"), _lucky, problem)]
    if problem.side < _STUCK_FROM:
        problem = _centred(given, _STUCK_FROM)
        found.append(ProofStep(CLAIM, _larger, problem))
    end = ProofStep(N_("Stuck"), _stuck, problem), ProofStep(N_("Way out"), _stronger, problem)
    return *found, *_dividing(problem), *end


def _centred(given: Problem, side: int) -> Problem:
    """The special square moves to the centre, staying in its own sub-board."""
    square = figures.centre(Region(0, 0, side)).quadrant(given.board.tile.missing)
    return Problem(side, Square(square.top, square.left))


def _dividing(problem: Problem) -> list[ProofStep]:
    shown = (DIVIDE, _divide), (TILE, _tile), (CONQUER, _apart)
    return [ProofStep(stop, show, problem) for stop, show in shown]


def _with_centre(problem: Problem) -> Scene:
    return figures.allowing(figures.whole(problem), [figures.centre(problem.board.region)])


def _statements(problem: Problem, status: str = "") -> tuple[Statement, Statement]:
    return goal_and_hypothesis(problem, _AT_THE_CENTRE, status)


def _claim(chosen: Square, problem: Problem) -> ProofSlide:
    if chosen == problem.special:
        detail = _("Allow the special square only at the centre. Is that easier to prove?")
    else:
        detail = _("Move the special square to the centre. Is that easier to prove?")
    story = Story(_("What if we claim less?"), detail)
    return ProofSlide(story, _with_centre(problem), (goal(problem, _AT_THE_CENTRE),))


def _base(problem: Problem) -> ProofSlide:
    detail = _("All four of its squares are at the centre, so the base case holds.")
    story = Story(induction.base_headline(), detail)
    return ProofSlide(story, figures.base_cases(), (goal(problem, _AT_THE_CENTRE),))


def _larger(problem: Problem) -> ProofSlide:
    story = Story(
        _("Now try an 8 × 8 board."),
        _("The special square is at the centre again. Does the argument still work?"),
    )
    return ProofSlide(story, _with_centre(problem), (goal(problem, _AT_THE_CENTRE),))


def _divide(problem: Problem) -> ProofSlide:
    return ProofSlide(
        induction.divide_story(problem), figures.divided(problem), _statements(problem)
    )


def _tile(problem: Problem) -> ProofSlide:
    return ProofSlide(induction.tile_story(), figures.with_tile(problem), _statements(problem))


def _apart(problem: Problem) -> ProofSlide:
    story = Story(
        _("Where are the special squares?"),
        _("Each {size} sub-board has one, in a corner.", size=size_name(problem.side // 2)),
    )
    return ProofSlide(story, figures.apart(problem), _statements(problem))


def _lucky(problem: Problem) -> ProofSlide:
    story = Story(
        _("This time we are lucky."),
        _("On a 2 × 2 board, a corner is also at the centre. So one tile covers each sub-board."),
    )
    return ProofSlide(story, figures.apart(problem, QUADRANTS), _statements(problem, "used"))


def _stuck(problem: Problem) -> ProofSlide:
    story = Story(
        _("We are stuck."),
        _("The hypothesis needs the special square at the centre. It says nothing about a corner."),
    )
    centres = [figures.centre(quadrant) for quadrant in problem.quadrants]
    scene = figures.allowing(figures.apart(problem), centres)
    doubts = (Note(one.rect, "?") for one in centres)
    return ProofSlide(story, scene.marked(*doubts), _statements(problem, "useless"))


def _stronger(problem: Problem) -> ProofSlide:
    story = Story(
        _("A stronger claim is easier to prove."),
        _("If the claim allows the special square anywhere, the hypothesis allows a corner too."),
    )
    scene = figures.allowing(figures.apart(problem), problem.quadrants)
    return ProofSlide(story, scene, goal_and_hypothesis(problem, status="used"))
