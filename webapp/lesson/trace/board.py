"""The board as the program has filled it so far, and the table of its calls' variables."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from solver import Rect, Square
from solver.programs.results import Activation, Event
from webapp.drawing import palette
from webapp.drawing.layout import Layout
from webapp.drawing.scenes import Outline, Scene, Written, written_scene
from webapp.lesson.trace.timeline import Timeline, recursive_calls, variables

_MOST_ROWS = 6
_LARGEST_NUMBER = 9999
_BEYOND = 0.04
"""How far past the edge a write off the board is marked, as a fraction of the board's side."""


class Tag(NamedTuple):
    """A label beside the board. Its place is in percentages of the board's side."""

    text: str
    x: float
    y: float
    css: str


class CallRow(NamedTuple):
    values: list[str]
    """The value under each name. A helper function has a single text for the whole row."""
    colour: int
    rect: Rect | None
    current: bool


class VariableTable(NamedTuple):
    names: list[str]
    rows: list[CallRow]
    height: int
    """The number of rows to make room for, so that the page stays still."""
    shared: str
    """The variables that all calls share, with their values."""


def _colour_for(size: int) -> int:
    """The colour of the tile of a sub-board of this size. A single square has none."""
    return palette.level_colour(size.bit_length() - 1) if size > 1 else palette.BLANK


def squares_scene(timeline: Timeline, step: int, newest: int | None = None) -> Scene:
    """What has been written so far. The squares of call number `newest` are a deeper shade."""
    contents, labels = {}, {}
    for square, stroke in timeline.written(step).items():
        colour = _colour_for(max(2, stroke.size))
        colour = palette.fresh(colour) if stroke.call == newest else colour
        number = stroke.label if isinstance(stroke.label, int) else 0
        if not 0 < number <= _LARGEST_NUMBER:
            number, labels[square] = 0, str(stroke.label)[:4]
        elif square == timeline.special:
            labels[square] = str(number)  # The ★ would otherwise hide the number.
        contents[square] = Written(number, colour, (stroke.call, stroke.label))
    return replace(written_scene(timeline.board.rect, timeline.special, contents), labels=labels)


def step_scene(timeline: Timeline, step: int, divides: bool = False) -> Scene:
    """The board at a step. At the end, its uncovered squares are red.

    A call's four sub-boards are drawn apart from its first write or call until it returns. With
    `divides`, those of the innermost call are drawn apart already.
    """
    calls = recursive_calls(timeline.stack(step))
    if not calls:
        scene = squares_scene(timeline, step)
        overwritten = {timeline.special} & timeline.written(step).keys()
        is_over = step == len(timeline.steps)
        return with_faults(scene, [*uncovered(timeline), *overwritten]) if is_over else scene
    newest, region = calls[-1]
    apart = calls if divides or _is_apart(timeline, step, newest) else calls[:-1]
    return replace(
        squares_scene(timeline, step, newest.number),
        divided=frozenset(region.rect for _call, region in apart),
        focus=region.rect if region.size > 0 else None,
        stars=frozenset(call.special for call, _region in calls if call.special),
    )


def _is_apart(timeline: Timeline, step: int, call: Activation) -> bool:
    if timeline.steps[step].event is Event.RETURN and timeline.stack(step)[-1] is call:
        return False
    return timeline.first_actions.get(call.number, step + 1) <= step


def uncovered(timeline: Timeline) -> list[Square]:
    covered = {timeline.special, *timeline.written(timeline.total)}
    squares = map(Square._make, product(range(timeline.side), repeat=2))
    return [square for square in squares if square not in covered]


def with_faults(scene: Scene, squares: Iterable[Square]) -> Scene:
    """An empty square at fault is painted red, and one with something on it is outlined."""
    on_board = list(filter(scene.rect.holds, squares))
    filled = [square for square in on_board if scene.looks[square]]
    painted = scene.painted([at for at in on_board if not scene.looks[at]], palette.WRONG)
    return painted.marked(*(Outline(Rect(*square, 1, 1), "wrong") for square in filled))


def _place(scene: Scene, square: Square) -> tuple[float, float]:
    """The middle of a square, as percentages across and down."""
    side = scene.side
    nearest = Square(*(max(0, min(at, side - 1)) for at in square))

    def percent(at: int, middle: float) -> float:
        share = -_BEYOND if at < 0 else 1 + _BEYOND if at >= side else middle / side
        return round(100 * share, 2)

    x, y = Layout(scene).square_box(nearest).centre
    return percent(square.col, x), percent(square.row, y)


def off_board_tags(timeline: Timeline, step: int, scene: Scene) -> list[Tag]:
    """A mark at the edge that a write of this step has crossed."""
    squares = [stroke.square for stroke in timeline.strokes if stroke.step == step]
    outside = [square for square in squares if not timeline.board.holds(square)]
    return [Tag("!", *_place(scene, square), "overrun") for square in outside]


def argument_tags(call: Activation, scene: Scene) -> list[Tag]:
    """Where the textbook's tr, tc, dr and dc point, on the board's edges."""
    assert call.region and call.special
    left, top = _place(scene, Square(call.region.top, call.region.left))
    col, row = _place(scene, call.special)
    return [
        Tag("tc", left, 0, "top"),
        Tag("tr", 0, top, "left"),
        Tag("dc", col, 100, "bottom"),
        Tag("dr", 100, row, "right"),
    ]


def call_text(call: Activation) -> str:
    return f"{call.function}({', '.join(value for _name, value in call.arguments)})"


def assignments(values: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values)


def variable_table(timeline: Timeline, step: int) -> VariableTable:
    """A row for each unfinished call, or for the innermost few."""
    names, height = timeline.names, min(timeline.depth, _MOST_ROWS)
    stack, running = timeline.stack(step), timeline.running(step)

    def row(call: Activation) -> CallRow:
        current = bool(running) and call is running[-1]
        if not call.region:
            return CallRow([f"{call_text(call)} {assignments(call.values)}"], 0, None, current)
        values = [variables(call).get(name, "") for name in names]
        return CallRow(values, _colour_for(call.region.size), call.region.rect, current)

    shared = assignments(timeline.steps[step].shared) if stack else ""
    return VariableTable(names, [row(call) for call in stack[-height:]], height, shared)
