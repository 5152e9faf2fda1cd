"""The proof by induction. Opening a sub-board inserts the same steps for that sub-board."""

from functools import partial

from solver.board import QUADRANTS
from webapp.lesson.proofs import figures
from webapp.lesson.proofs.figures import Problem, colour_of
from webapp.lesson.proofs.steps import (
    ANYWHERE,
    ProofSlide,
    ProofStep,
    Statement,
    SubBoardPath,
    goal,
    goal_and_hypothesis,
    proved,
)
from webapp.lesson.story import Story
from webapp.text.language import N_, _
from webapp.text.words import quadrant_name, size_name

CLAIM, BASE, DIVIDE, TILE = N_("Claim"), N_("k = 1"), N_("Divide"), N_("One tile")
CONQUER, COMBINE, EVERY_K = N_("Conquer"), N_("Combine"), N_("Every k")


def steps(problem: Problem, opened: SubBoardPath) -> tuple[ProofStep, ...]:
    start = ProofStep(CLAIM, _claim, problem), ProofStep(BASE, _base, problem, own_board=False)
    end = [ProofStep(EVERY_K, _every_k, problem)] if problem.side > 2 else []
    return *start, *_argue(problem, (), opened), *end


def _argue(problem: Problem, path: SubBoardPath, opened: SubBoardPath) -> list[ProofStep]:
    step = partial(ProofStep, problem=problem, path=path)
    if problem.side == 2:
        return [step(TILE, _one_tile)]
    detour = []
    if opened:
        quadrant, inner_path = opened[0], (*path, opened[0])
        inner, corner = problem.quadrant(quadrant), f"at{quadrant}"
        detour = [
            ProofStep(
                CLAIM, partial(_opened, quadrant), inner, inner_path, zoom=f"zoom-in {corner}"
            ),
            *_argue(inner, inner_path, opened[1:]),
            step(
                CONQUER,
                partial(_closed, quadrant),
                opens=(quadrant + 1) % 4,
                zoom=f"zoom-out {corner}",
            ),
        ]
    return [
        step(DIVIDE, _divide),
        step(TILE, _tile),
        step(CONQUER, _apart, opens=0),
        *detour,
        step(CONQUER, _assume, opens=0),
        step(COMBINE, _sub_board_done if path else _done),
    ]


def _claim(problem: Problem) -> ProofSlide:
    story = Story(
        _("Can every board be covered?"),
        _("We prove by induction on k that tiles can cover every square but the special one (★)."),
    )
    return ProofSlide(story, figures.whole(problem), (goal(problem),))


def base_headline() -> str:
    return _("A 2 × 2 board takes one tile.")


def _base(problem: Problem) -> ProofSlide:
    detail = _(
        "Wherever the special square is, the other three squares form one tile. "
        "This is the base case, k = 1."
    )
    return ProofSlide(Story(base_headline(), detail), figures.base_cases(), (goal(problem),))


def divide_story(problem: Problem) -> Story:
    return Story(
        _("Divide the {size} board into four.", size=size_name(problem.side)),
        _("Three sub-boards have no special square, so the hypothesis does not apply to them."),
    )


def _divide(problem: Problem) -> ProofSlide:
    return ProofSlide(divide_story(problem), figures.divided(problem), goal_and_hypothesis(problem))


def tile_story() -> Story:
    return Story(
        _("Lay one tile at the centre."),
        _("It covers one square of each sub-board that had no special square."),
    )


def _tile(problem: Problem) -> ProofSlide:
    return ProofSlide(tile_story(), figures.with_tile(problem), goal_and_hypothesis(problem))


def _apart(problem: Problem) -> ProofSlide:
    story = Story(
        _("Now there are four smaller problems of the same kind."),
        _(
            "Each {size} sub-board has exactly one special square.",
            size=size_name(problem.side // 2),
        ),
    )
    return ProofSlide(story, figures.apart(problem), goal_and_hypothesis(problem))


def _opened(quadrant: int, problem: Problem) -> ProofSlide:
    headline = _(
        "This is the {place} {size} sub-board, on its own.",
        place=quadrant_name(quadrant),
        size=size_name(problem.side),
    )
    detail = _("Cover every square except its special one. It is the same problem, but smaller.")
    return ProofSlide(Story(headline, detail), figures.whole(problem), (goal(problem),))


def _closed(quadrant: int, problem: Problem) -> ProofSlide:
    story = Story(
        _("We are back on the {size} board.", size=size_name(problem.side)),
        _("One sub-board is covered. The other three can be covered in the same way."),
    )
    return ProofSlide(story, figures.apart(problem, [quadrant]), goal_and_hypothesis(problem))


def _assume(problem: Problem) -> ProofSlide:
    if problem.side == 4:
        story = Story(_("The base case covers all four."), base_headline())
    else:
        story = Story(
            _("The inductive hypothesis covers all four."),
            _("It holds wherever the special square is, so we do not need to ask how."),
        )
    statements = goal_and_hypothesis(problem, status="used")
    return ProofSlide(story, figures.apart(problem, QUADRANTS), statements)


def _together(problem: Problem, detail: str) -> ProofSlide:
    headline = _("Together, they cover the {size} board.", size=size_name(problem.side))
    return ProofSlide(Story(headline, detail), figures.finished(problem), (proved(problem),))


def _done(problem: Problem) -> ProofSlide:
    return _together(problem, _("The special square could have been anywhere."))


def _sub_board_done(problem: Problem) -> ProofSlide:
    return _together(problem, _("It was the same argument, on a smaller board."))


def _every_k(problem: Problem) -> ProofSlide:
    story = Story(
        _("The same step leads from k − 1 to k, for every k."),
        _("The claim holds for k = 1, then for k = 2, and so on. So every board can be covered."),
    )
    base = _("Every {size} board can be covered,", size=size_name(2))
    statements = (
        Statement(_("Base case (k = 1)"), base, _(ANYWHERE), colour_of(2), "proved"),
        Statement(
            _("Inductive step"),
            _("If every board of side $2^(k − 1)$ can be covered,"),
            _("then so can every board of side $2^k$."),
            problem.colour,
            "proved",
        ),
    )
    return ProofSlide(story, figures.every_size(problem), statements)


def _one_tile(problem: Problem) -> ProofSlide:
    story = Story(
        _("One tile covers the rest."), _("A 2 × 2 board is the base case, so it is not divided.")
    )
    return ProofSlide(story, figures.with_tile(problem), (proved(problem),))
