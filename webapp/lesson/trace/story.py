"""What a line of any program has just done, in words."""

import re
from collections import defaultdict

from solver import Region, Square
from solver.board import QUADRANTS, tiles_in
from solver.programs.results import Activation, Event, Step
from webapp.lesson.story import Story
from webapp.lesson.trace.board import assignments, call_text, uncovered
from webapp.lesson.trace.timeline import Stroke, Timeline, recursive_calls, variables
from webapp.text.language import _, ngettext, sentences
from webapp.text.words import quadrant_name, size_name, square_name

_NAME = re.compile(r"(?<![\w.'\"])(?<!->)[^\W\d]\w*(?![\w(\[.])")
_CHANGES_A_VALUE = re.compile(r"\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)")
_LONGEST_TEST = 70


def narrate(timeline: Timeline, step: int) -> Story:
    if step == len(timeline.steps):
        return ending(timeline)
    now = timeline.steps[step]
    if not step:
        detail = _("Each step runs one line. Click any square to make it the special one.")
        return Story(_("First call: {call}", call=call_text(now.stack[-1])), detail)
    if now.event is Event.CALL:
        return _call(timeline, now)
    if now.writes:
        return _write(timeline, step)
    where = _current_call_sentence(timeline, now)
    if now.event is Event.TEST:
        answer = truth(now.outcome)
        return Story(
            _("{test}: {answer}", test=_test_with_values(now), answer=answer), where, answer
        )
    if now.event is Event.RETURN:
        return Story(_("{call} returns", call=call_text(now.stack[-1])), where)
    changed = assignments(_changes(timeline.steps[step - 1], now))
    return Story(changed or _("Line {n} has run", n=now.line), where)


def truth(outcome: bool | None) -> str:
    return _("true") if outcome else _("false")


def special_square_sentence(special: Square, quadrant: int, is_inside: bool) -> str:
    names = {"at": square_name(special), "quadrant": quadrant_name(quadrant)}
    if is_inside:
        return _("The special square {at} is in the {quadrant} sub-board.", **names)
    return _("The special square {at} is not in the {quadrant} sub-board.", **names)


def _test_with_values(step: Step) -> str:
    """The test with the value of each variable in place of its name."""
    values, text = dict(step.shared) | variables(step.stack[-1]), " ".join(step.text.split())
    if len(text) > _LONGEST_TEST:
        return _("The test on line {n}", n=step.line)
    if _CHANGES_A_VALUE.search(text):
        return text
    return _NAME.sub(lambda name: values.get(name[0], name[0]), text)


def _changes(before: Step, now: Step) -> list[tuple[str, str]]:
    """The name and the new value of each variable that the step has changed."""
    call = now.stack[-1]
    same = [one for one in before.stack if one.number == call.number]
    old = dict(before.shared) | (variables(same[0]) if same else {})
    new = variables(call) | dict(now.shared)
    return [(name, value) for name, value in new.items() if old.get(name) != value]


def _current_call_sentence(timeline: Timeline, step: Step) -> str:
    if not (calls := recursive_calls(step.stack)):
        return ""
    call, region = calls[-1]
    corner = square_name(Square(region.top, region.left), timeline.base)
    covers = _(
        "This call is for the {size} sub-board that starts at {at}.",
        size=size_name(region.size),
        at=corner,
    )
    return sentences(covers, _special_sentence(call, timeline.base))


def _special_sentence(call: Activation, base: int) -> str:
    return (
        _("Its special square is {at}.", at=square_name(call.special, base)) if call.special else ""
    )


def _call(timeline: Timeline, step: Step) -> Story:
    called, calls = step.stack[-1], recursive_calls(step.stack)
    if not called.region or len(calls) < 2:
        return Story(call_text(called), _current_call_sentence(timeline, step))
    quadrant = _quadrant_in(calls[-2][1], called.region)
    if quadrant is None:
        detail = _("This call's area is not one of its caller's four sub-boards.")
    else:
        detail = _(
            "A recursive call for the {quadrant} sub-board.", quadrant=quadrant_name(quadrant)
        )
    return Story(call_text(called), sentences(detail, _special_sentence(called, timeline.base)))


def _quadrant_in(whole: Region, part: Region) -> int | None:
    return next((quadrant for quadrant in QUADRANTS if whole.quadrant(quadrant) == part), None)


def _write(timeline: Timeline, step: int) -> Story:
    writes = timeline.steps[step].writes
    square, label = writes[-1]
    headline = _("Write {label} on {at}", label=label, at=square_name(square, timeline.base))
    if len(writes) > 1:
        headline = _("Write on {n} squares", n=len(writes))
    strokes = [one for one in timeline.strokes if one.step <= step]
    if not strokes or strokes[-1].step < step:
        return Story(headline, _("That is the special square."))
    return Story(headline, _write_detail(timeline, strokes[-1], strokes[:-1]))


def _write_detail(timeline: Timeline, stroke: Stroke, earlier: list[Stroke]) -> str:
    if not timeline.board.holds(stroke.square):
        return _("That is off the board. The program would crash, or write somewhere else.")
    if over := [one for one in earlier if one.square == stroke.square]:
        return _("That writes over tile {n}.", n=over[-1].label)
    if stroke.square == timeline.special:
        return _("That writes over the special square.")
    own = [one for one in earlier if one.call == stroke.call]
    if own and own[-1].label != stroke.label:
        return _("But this tile's previous square has the number {n}.", n=own[-1].label)
    if len(own) >= 3:
        return _("Tile {t} gets more than 3 squares.", t=stroke.label)
    return _("Tile {t} now has {n} of its 3 squares.", n=len(own) + 1, t=stroke.label)


def _is_tile(squares: list[Square]) -> bool:
    rows, cols = zip(*squares, strict=True)
    return len(squares) == 3 and max(rows) - min(rows) == max(cols) - min(cols) == 1


def faults(timeline: Timeline) -> str:
    """What is wrong with the finished board, judged by its numbers. It is empty if nothing is."""
    written, groups = timeline.written(timeline.total), defaultdict(list)
    for square, stroke in written.items():
        groups[stroke.call, stroke.label].append(square)
    labels = [label for (_call, label), squares in groups.items() if _is_tile(squares)]
    holes, stray = len(uncovered(timeline)), len(written) - 3 * len(labels)
    return sentences(
        _("Squares left uncovered: {n:,}.", n=holes) if holes else "",
        _("Squares that are not part of an L-shaped tile: {n:,}.", n=stray) if stray else "",
        _("The special square is written over.") if timeline.special in written else "",
        _("Different tiles have the same number.") if len(set(labels)) < len(labels) else "",
    )


def ending(timeline: Timeline) -> Story:
    """The end of a run whose board is right."""
    count = tiles_in(timeline.side)
    headline = ngettext("Done: {n:,} tile is laid.", "Done: all {n:,} tiles are laid.", count)
    return Story(headline, _("Click another square to run the program for it."))
