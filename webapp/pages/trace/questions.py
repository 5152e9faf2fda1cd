"""What a live class can be asked on /trace. Every wrong option is what a real bug would do."""

import random

from solver import Square, Tiling
from solver.programs.results import Activation
from solver.textbook.program import TEXTBOOK, TextbookLine, Variant, effect_of
from solver.textbook.slips import Slip
from solver.textbook.source import call_of, statement
from webapp.drawing.scenes import Scene
from webapp.lesson.trace import board, bugs, story
from webapp.lesson.trace.timeline import Timeline, variables
from webapp.text.language import _
from webapp.text.slips import line_name
from webapp.text.words import quadrant_name, square_name
from webapp.web.questions import ChoiceQuestion, Option

_OPTIONS = 4


def _identity(tiling: Tiling, *more: object) -> str:
    return " ".join(map(str, ("trace", tiling.k, *tiling.special, tiling.order, *more)))


def _shuffled(identity: str, right: Option, wrong: list[Option]) -> tuple[tuple[Option, ...], int]:
    """The options, in an order that the identity fixes, and the place of the right one."""
    options = [right, *wrong]
    random.Random(identity).shuffle(options)
    return tuple(options), options.index(right)


def about_next_line(
    tiling: Tiling, code: str, timeline: Timeline, step: int, line: TextbookLine, scene: Scene
) -> ChoiceQuestion | None:
    """What will the next line do? It is asked of a block's test, its write and its calls."""
    if line.quadrant is None:
        return None
    call, identity = timeline.running(step + 1)[-1], _identity(tiling, step)
    if line.kind == "test":
        prompt = _("Is this test true or false?")
        options, answer = _true_or_false(
            bool(timeline.steps[step + 1].outcome), call, line.quadrant
        )
    else:
        is_write = line.kind == "write"
        prompt = (
            _("Which square does this line write on?")
            if is_write
            else _("Which call does this line make?")
        )
        options, answer = _shuffled(identity, *_effects(line, code, call, identity))
    return ChoiceQuestion(
        identity,
        _("Step {n}: {line}", n=step + 1, line=line_name(line)),
        prompt,
        options,
        answer,
        scene,
        statement(TEXTBOOK, line, code),
        detail=f"`{board.assignments(variables(call).items())}`",
    )


def _true_or_false(
    outcome: bool, call: Activation, quadrant: int
) -> tuple[tuple[Option, ...], int]:
    assert call.special
    name = quadrant_name(quadrant)
    asks = _(
        "The test asks whether the special square is in the {quadrant} sub-board.", quadrant=name
    )
    fact = story.special_square_sentence(call.special, quadrant, outcome)
    options = (Option(story.truth(one), fact if one == outcome else asks) for one in (True, False))
    return tuple(options), int(not outcome)


def _effects(
    line: TextbookLine, code: str, call: Activation, identity: str
) -> tuple[Option, list[Option]]:
    """What the line does in this call, and what some of its bugs would do."""
    values = [int(variables(call)[name]) for name in ("tr", "tc", "dr", "dc", "size", "s")]

    def effect(program: Variant) -> str:
        assert line.quadrant is not None
        _inside, square, made = effect_of(program.blocks[line.quadrant])(*values)
        if line.kind == "write":
            return square_name(Square(*square)) if square else ""
        return f"`{call_of(made, code)}`" if made else ""

    right, by_effect = effect(TEXTBOOK), {effect(bug.program): bug for bug in bugs.bugs_in(line)}
    others = sorted(text for text in by_effect if text not in ("", right))
    wrong = []
    for text in random.Random(identity).sample(others, min(len(others), _OPTIONS - 1)):
        changed = statement(by_effect[text].program, line, code)
        wrong.append(Option(text, _("That is what `{line}` would do.", line=changed)))
    return Option(right, _("Put the values of the variables into the line.")), wrong


def about_hidden_bug(
    tiling: Tiling, code: str, number: int, hidden: Slip, scene: Scene
) -> ChoiceQuestion:
    """Which line has the bug? No bug in the other lines on offer prints this board."""
    identity, [changed] = _identity(tiling, "find", number), hidden.lines
    wrong: list[Option] = []
    for line in random.Random(identity).sample(list(bugs.LINES.values()), len(bugs.LINES)):
        if len(wrong) < _OPTIONS - 1 and not bugs.alike_bug(line, hidden, tiling):
            why = _("No common bug in this line prints this board.")
            wrong.append(Option(f"`{statement(TEXTBOOK, line, code)}`", why))
    if bug := statement(hidden.program, changed, code):
        why = _("The line was changed to `{line}`.", line=bug)
    else:
        why = _("This line was left out.")
    options, answer = _shuffled(
        identity, Option(f"`{statement(TEXTBOOK, changed, code)}`", why), wrong
    )
    title, prompt = _("Find the bug, board {n}", n=number), _("Which line has the bug?")
    return ChoiceQuestion(identity, title, prompt, options, answer, scene)
