"""What the Board page shows of the recursion, against the plain recursion's own stack."""

from itertools import pairwise

import pytest

from tests.figures import block
from tests.reference import FRESH, LEVEL_COLOURS, SPECIAL, recursive_run, tiles_of
from tests.scenes import Board, svg_squares, svg_stars, svg_tiles

BOARDS = [(3, 1, 5, "rows"), (3, 6, 0, "columns"), (4, 9, 2, "rows"), (3, 4, 4, "levels")]
PLACES = ["top-left", "top-right", "bottom-left", "bottom-right"]


def rect(call):
    return (*call[:2], call[4], call[4])


def place(call):
    top, left, _row, _col, size = call
    return PLACES[2 * (top // size % 2) + left // size % 2]


class Moment:
    """One unfinished step: its page, and what the plain recursion says of it."""

    def __init__(self, page, grid, stacks, step):
        self.page, self.board, self.grid, self.stacks = page, Board(page), grid, stacks
        self.step, self.stack = step, stacks[step - 1]
        started = {one[-1] for one in stacks[: step - 1]}
        self.divided = {call for one in stacks[step - 1 :] for call in one} & started
        self.waiting = [one[-1] for one in stacks[step:] if one[-2] in started]

    def colour(self, number):
        return LEVEL_COLOURS[self.stacks[number - 1][-1][4]] + FRESH * (number == self.step)


@pytest.fixture(scope="module", params=BOARDS, ids=str)
def moments(request, visit):
    k, row, col, order = request.param
    grid, stacks = recursive_run(k, row, col, order)
    address = f"/?k={k}&row={row}&col={col}&order={order}&step="
    chosen = range(1, len(stacks), 1 if k == 3 else 5)
    return [Moment(visit(f"{address}{step}"), grid, stacks, step) for step in chosen]


def test_a_call_holds_its_sub_boards_apart_from_its_next_step_until_it_returns(moments):
    for moment in moments:
        assert moment.board.divided == set(map(rect, moment.divided))
        squares = [at for top, left, size, _ in moment.board.cards for at in block(top, left, size)]
        assert sorted(squares) == sorted(moment.board.squares)


def test_the_card_at_work_has_the_only_strong_outline(moments):
    for moment in moments:
        assert moment.board.focus == [rect(moment.stack[-1])]
        assert set(moment.board.focus) <= moment.board.cards and not moment.board.outlines()


def test_each_unfinished_card_has_exactly_one_star(moments):
    for moment in moments:
        unfinished = [moment.stack[-1], *moment.waiting]
        assert set(map(rect, unfinished)) <= moment.board.cards
        assert moment.board.stars == {call[2:4] for call in (*unfinished, moment.stack[0])}


def test_every_tile_is_one_l_in_the_colour_of_its_size_even_across_a_gap(moments):
    for moment in moments:
        numbers = {tile: moment.grid[min(tile)[0]][min(tile)[1]] for tile in tiles_of(moment.grid)}
        laid = {tile: moment.colour(n) for tile, n in numbers.items() if n <= moment.step}
        assert moment.board.shapes == laid


def test_a_number_stands_on_its_tile_and_never_on_a_star(moments):
    for moment in moments:
        board = moment.board
        assert all(text == str(moment.grid[row][col]) for (row, col), text in board.texts.items())
        assert not board.stars & set(board.texts)
        assert all(tile & (board.stars | set(board.texts)) for tile in board.shapes)


def test_a_step_changes_only_classes_text_and_bands(moments):
    def structure(moment):
        return [node.tag for node in moment.board.root.css(".squares *") if node.tag != "i"]

    assert all(structure(one) == structure(other) for one, other in pairwise(moments))


@pytest.mark.parametrize("query", ["step=9&frames=0", "step=0", "step=21"])
def test_the_plain_the_empty_and_the_finished_board_are_one_card(visit, query):
    board = Board(visit(f"/?row=1&col=5&{query}"))
    assert (board.cards, board.focus, board.stars) == ({(0, 0, 8, 8)}, [], {(1, 5)})


def test_a_question_has_stars_only_on_unfinished_cards_and_no_focus(visit):
    board = Board(visit("/practice?k=3&row=1&col=5&step=6"))
    assert (board.divided, board.focus) == ({(0, 0, 8, 8)}, [])
    assert board.stars == {(1, 5), (4, 3), (4, 4)}


def test_the_words_name_the_phase_and_say_when_calls_return(moments):
    for moment in moments:
        *_above, (_top, _left, row, col, size) = moment.stack
        page, step = moment.page, moment.step
        before = moment.stacks[step - 2][:-1] if step > 1 else []
        closed = [call for call in before if call not in moment.divided]
        story, phase = page.text("#story"), page.text("#story [aria-current]")
        assert f"Tile {step} {'covers a' if size == 2 else 'divides the'}" in story
        assert f"{size} × {size}" in story
        if closed:
            side = closed[0][4]
            assert (phase, "parts join up" in story) == ("Combine", True)
            assert f"The {place(closed[0])} {side} × {side} sub-board is covered." in story
            assert ("returns" in story) == (page.fields.get("order") != "levels")
        elif size > 2:
            assert (phase, f"its four {size // 2} × {size // 2} " in story) == ("Divide", True)
        else:
            under = moment.grid[row][col]
            assert phase == "Conquer"
            assert ("started with" if under == -1 else f"a part of tile {under}.") in story


def test_each_entry_of_the_stack_has_its_sub_board_its_tile_and_its_special_square(moments):
    for moment in moments:
        number_of = {stack[-1]: number for number, stack in enumerate(moment.stacks, 1)}
        entries = moment.page.html.css(".call-stack [data-region]")
        assert entries
        for entry in entries:
            region = tuple(map(int, entry.attributes["data-region"].split()))
            [call] = [one for one in number_of if rect(one) == region]
            (top, left, row, col, size), number = call, number_of[call]
            title = f"{place(call).capitalize()} {{}}" if number > 1 else "{} board"
            assert entry.css_first("b").text() == title.format(f"{size}\u00a0×\u00a0{size}")
            side, under = min(size, 8), moment.grid[row][col]
            special = (row - top) * side // size, (col - left) * side // size
            assert svg_stars(entry) == {special}
            assert svg_squares(entry) == {
                special: SPECIAL if under < 0 else moment.colour(under) % FRESH
            }
            tiles = svg_tiles(entry)
            assert list(tiles.values()) == [moment.colour(number)] * (number <= moment.step)
            if tiles and size == side:
                assert {moment.grid[top + r][left + c] for r, c in next(iter(tiles))} == {number}


@pytest.mark.parametrize("colours", ["rotation", "three"])
@pytest.mark.parametrize("step", [3, 4, 9, 16])
def test_the_small_boards_obey_the_colour_setting(visit, colours, step):
    page = visit(f"/?row=1&col=5&colours={colours}&step={step}")
    board = Board(page)
    for entry in page.html.css(".call-stack [data-region]"):
        top, left, *_size = map(int, entry.attributes["data-region"].split())
        [(tile, shade)] = svg_tiles(entry).items()
        shown = dict.fromkeys(tile, shade) | svg_squares(entry)
        assert shown == {(row, col): board.colours[top + row, left + col] for row, col in shown}


@pytest.mark.parametrize(("k", "step", "tiles"), [(2, 0, 0), (2, 5, 1), (1, 1, 1)])
def test_the_small_board_before_the_run_and_after_it(visit, k, step, tiles):
    [entry] = visit(f"/?k={k}&step={step}").html.css(".call-stack > li")
    assert list(svg_tiles(entry).values()) == [LEVEL_COLOURS[2**k]] * tiles


def test_a_small_board_is_ruled_only_if_it_shows_every_square(visit):
    entries = visit("/?k=5&row=0&col=0&step=5").html.css(".call-stack > li")
    ruled = [bool(entry.css("path[fill='var(--blank)']")) for entry in entries]
    assert ruled == [False, False, True, True, False]  # The last has no empty square.


def test_the_tree_marks_each_call_whose_own_calls_it_leaves_out(visit):
    page = visit("/?k=4&row=1&col=5&step=32&tab=cost")
    folded = [node.text() for node in page.html.css("#tree a") if node.css("path")]
    assert folded == ["2", "44", "65", "24", "34", "39"]


def test_the_tree_groups_long_numbers_and_its_nodes_keep_apart(visit):
    page = visit("/?k=20&step=300000000000&tab=cost")
    assert page.texts("#tree .current text") == ["300,000,000,000"]
    [width] = {round(float(width)) for width in page.attributes("#tree rect", "width")}
    assert 4 * width < float(page.attributes("#tree", "viewBox")[0].split()[2])
