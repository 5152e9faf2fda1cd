"""The recursion as a scene.

A call that has laid its tile holds its four sub-boards apart, as cards, until it returns. Each
unfinished card has a star on its special square. A view that is too large for cards has one
outline for each call on the stack.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from solver import Call, Region, Square, Tiling, bulk
from solver.board import tiles_in
from solver.overview import coarsened, shares_laid
from solver.progress import at_work
from solver.tiling import MAX_K
from webapp.drawing import palette
from webapp.drawing.scenes.model import (
    MAX_GRID,
    Beacon,
    Looks,
    Outline,
    Scene,
    look,
    tile_joins,
)
from webapp.inputs.settings import Settings

MAX_DETAIL = 128
"""The most squares a side that a page shows one by one. Beyond that, it shows an overview."""
OVERVIEW = 64
"""How many blocks a side an overview has."""


def tiling_scene(
    tiling: Tiling,
    view: Region | None = None,
    colours: str = "level",
    numbers: bool = True,
    cards: bool = True,
) -> Scene:
    """One step, square by square. Without `cards` it is the plain board."""
    view = view or tiling.region
    call = at_work(tiling)
    # Working out the numbers is most of the cost of a large finished picture.
    scene = _laid(tiling, view, colours, numbers or view.size <= MAX_GRID or not tiling.finished)
    if call:
        scene = scene.with_newest(call.tile)
    if not numbers:
        scene = replace(scene, numbering="none")
    return _with_calls(scene, tiling, view) if cards else scene


def question_scene(tiling: Tiling, colours: str = "level", hint: bool = False) -> Scene:
    """The board before its next tile. With a `hint`, the card of the next call has the focus."""
    scene = _laid(tiling, tiling.region, colours, with_numbers=True)
    if tiling.finished:
        return scene
    scene = _with_cards(scene, tiling.at(tiling.step + 1), tiling.root)
    return scene if hint else replace(scene, focus=None)


def overview_scene(tiling: Tiling, view: Region, colours: str, cards: bool = True) -> Scene:
    """A view block by block: the big Ls that its tiles form, paler where less is covered."""
    block = view.size // OVERVIEW
    coarse = coarsened(tiling, block)
    blocks = _laid(coarse, view.in_blocks(block), colours, with_numbers=True)
    tints = np.digitize(shares_laid(tiling, view, block), [1, 0.5, 0.15, 0.02]).astype(np.uint8)
    if (call := at_work(tiling)) and call.size > block:
        blocks = blocks.with_newest(coarse.tile(coarse.step))
    # The newest tile and the special square are never pale, so that they can be found.
    shown = blocks.looks >> 4
    tints[(shown == palette.BLANK) | (shown >= palette.SPECIAL)] = 0
    scene = Scene(view.rect, blocks.looks, special=tiling.special, tints=tints)
    return _with_calls(scene, tiling, view) if cards else scene


def screen_scene(tiling: Tiling, view: Region, settings: Settings) -> Scene:
    """What the page shows of a view of any size."""
    if view.size > MAX_DETAIL:
        return overview_scene(tiling, view, settings.colours, bool(settings.frames))
    numbers = bool(settings.numbers) and view.size <= MAX_GRID
    return tiling_scene(tiling, view, settings.colours, numbers, bool(settings.frames))


def _with_calls(scene: Scene, tiling: Tiling, view: Region) -> Scene:
    """Add the call stack: as cards if the view is a small sub-board, or else as outlines."""
    if view.size > MAX_GRID and view.holds(tiling.special):
        scene = scene.marked(Beacon(tiling.special))
    if not (current := at_work(tiling)):
        return scene
    corner = Square(view.top, view.left)
    if view.size <= MAX_GRID and view == Region.around(corner, view.size):
        call = tiling.root
        while call.size > view.size:
            call = tiling.child(call, tiling.visit_of(call, corner))
        return _with_cards(scene, tiling, call)
    waiting = tiling.calls[:-1] if tiling.depth_first else []
    visible = (call for call in waiting if view.size // MAX_GRID < call.size < view.size)
    scene = scene.marked(*(Outline(call.region.rect) for call in visible))
    stars = frozenset([current.board.covered] if view.size <= MAX_GRID else [])
    return replace(scene, focus=current.region.rect, stars=stars)


def _with_cards(scene: Scene, tiling: Tiling, top: Call) -> Scene:
    """The cards as they are when the newest tile is laid. `top` is the call on the whole view."""
    if not tiling.step:
        return scene
    calls = list(_unfinished(tiling, top))
    divided = frozenset(call.region.rect for call in calls if call.number < tiling.step)
    stars = frozenset(
        call.board.covered for call in calls if call.covered_by <= tiling.step <= call.number
    )
    focus = next((call.region.rect for call in calls if call.number == tiling.step), None)
    return replace(scene, divided=divided, stars=stars, focus=focus)


def _unfinished(tiling: Tiling, call: Call) -> Iterator[Call]:
    """This call and those below it that are divided, current, or waiting on a card."""
    if call.number >= tiling.step:
        yield call
    elif call.laid(tiling.order, tiling.step - 1) < tiles_in(call.size):
        yield call
        for child in tiling.children(call):
            yield from _unfinished(tiling, child)


def _laid(tiling: Tiling, view: Region, colours: str, with_numbers: bool) -> Scene:
    """The tiles laid so far. `with_numbers` may be false only if the board is finished."""
    looks = _finished_looks(tiling.root, view, colours)
    if not with_numbers:
        return Scene(view.rect, looks, special=tiling.special)
    numbers = bulk.numbers(tiling.root, tiling.order, tiling.step, view)
    largest = tiling.total if view == tiling.region else max(numbers.max(), 1)
    return Scene(view.rect, looks * (numbers != 0), numbers, tiling.special, len(str(largest)))


def _finished_looks(root: Call, view: Region, colours: str) -> Looks:
    kinds, table = bulk.kinds(root, view), _look_table(colours)
    looks = np.empty_like(kinds)
    columns = (view.left + np.arange(view.size)) % 4 * table.shape[-1]
    for row in range(view.size):
        looks[row] = table[(view.top + row) % 4].take(columns + kinds[row])
    if view.holds(special := root.board.covered):
        looks[special.row - view.top, special.col - view.left] = look(palette.SPECIAL)
    return looks


@cache
def _look_table(colours: str) -> Looks:
    """A square's look, by its row and column modulo 4 and the kind of its tile."""
    table = np.zeros((4, 4, bulk.kind(MAX_K + 1, 0)), np.uint8)
    for row, col, below, missing in np.ndindex(4, 4, MAX_K, 4):
        # The block of a 2 × 2 sub-board's tile starts on an even square; any other, on an odd one.
        quadrant = (2 * (row % 2) + col % 2) ^ (3 if below else 0)
        colour = palette.tile_colour(colours, below + 1, missing, (row // 2 + col // 2) % 2)
        table[row, col, bulk.kind(below + 1, missing)] = look(colour, tile_joins(missing, quadrant))
    return table
