"""The Call stack and Complexity tabs, against a count of the plain recursion's calls."""

import re
from collections import Counter

import pytest

from tests.figures import colour, numbers
from tests.reference import LEVEL_COLOURS, recursive_run

RUNS = [
    (1, "rows", [0, 1]),
    (2, "levels", [0, 1, 2, 5]),
    (3, "rows", [0, 1, 3, 6, 7, 21]),
    (3, "levels", [1, 5, 17, 18]),
    (4, "columns", [0, 24, 43]),
    (5, "rows", [90]),
    (6, "rows", [0, 700]),
    (7, "levels", [30]),
]


@pytest.fixture(scope="module", params=RUNS, ids=str)
def run(request):
    """The address but for its step, the order, the stack at each tile, and the steps to look at."""
    k, order, steps = request.param
    row, col = 2**k // 3, 2**k - 1
    stacks = recursive_run(k, row, col, order)[1]
    return f"/?k={k}&row={row}&col={col}&order={order}&step=", order, stacks, steps


def whole_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text.replace(",", ""))]


def test_the_cost_counts_the_tiles_and_calls_of_each_size(visit, run):
    address, order, stacks, steps = run
    totals, side = Counter(stack[-1][4] for stack in stacks), stacks[0][0][4]
    for step in steps:
        page = visit(f"{address}{step}&tab=cost")
        laid = Counter(stack[-1][4] for stack in stacks[:step])
        calls = step + 4 * laid[2] if order != "levels" or not step else 1 + 4 * step
        figures = [step, len(stacks), calls, 1 + 4 * len(stacks)]
        assert whole_numbers(page.text(".figures")) == figures

    [k], *terms, [total] = filter(None, map(whole_numbers, page.texts("#unrolled math")))
    assert (2**k, total) == (side, 1 + 4 * len(stacks))
    if k > 3:
        assert terms.pop() == [int(f"4{k}"), 0, int(f"4{k}"), 1, 3]  # 4^k T(0) + (4^k − 1)/3
    assert [level for _count, level, _above in terms] == ([k - 1] if k > 3 else [*range(k)][::-1])
    for count, level, above in terms:
        assert count == (side >> level) ** 2
        assert above == sum(totals[larger] for larger in totals if larger > 2**level)


def test_the_tree_joins_each_call_to_its_caller_and_tells_how_far_it_is(visit, run):
    address, order, stacks, steps = run
    number_of = {stack[-1]: number for number, stack in enumerate(stacks, 1)}
    for step in steps:
        page = visit(f"{address}{step}&tab=cost")
        nodes = {int(node.text()): node for node in page.html.css("#tree a")}
        at = {tuple(numbers(node.attributes["transform"])): n for n, node in nodes.items()}
        assert len(at) == len(nodes)
        width = numbers(page.attributes("#tree", "viewBox")[0])[2]
        for level in {y for _x, y in at}:
            row = {x: n for (x, y), n in sorted(at.items()) if y == level}
            assert list(row.values()) == sorted(row.values())
            assert min(row) + max(row) == pytest.approx(width)
        is_running = 0 < step < len(stacks)
        path = [number_of[call] for call in stacks[step - 1]] if is_running else []
        callers = {n: number_of[stacks[n - 1][-2]] for n in nodes if n > 1}
        for n, node in nodes.items():
            top, left, _row, _col, size = call = stacks[n - 1][-1]
            status = "has returned" if n <= step else "not yet called"
            if n <= step and order != "levels" and any(call in later for later in stacks[step:]):
                status = "waits for its sub-boards"
            if [n] == path[-1:]:
                status = "current call"
            assert node.attributes["aria-label"] == f"{n}: {status}"
            assert node.attributes["data-region"] == f"{top} {left} {size} {size}"
            assert colour(node) == LEVEL_COLOURS[size]
            assert bool(node.css("path")) == (size > 2 and n not in callers.values())
        assert set(path[-1:]) <= set(nodes)

        def joined(lines, at=at):
            ends = map(numbers, lines.split("M")[1:])
            return {at[x, y]: at.get((up_x, up_y)) for x, y, _bend, up_x, up_y in ends}

        plain, bold = (joined(d or "") for d in page.attributes("#tree .edges", "d"))
        assert plain | bold == {n: up if up in nodes else None for n, up in callers.items()}
        assert set(bold) == set(path) & set(callers)


def test_the_stack_says_what_each_call_is_doing(visit, run):
    address, order, stacks, steps = run
    for step in (step for step in steps if 0 < step < len(stacks)):
        page, stack = visit(f"{address}{step}&tab=calls&base=1"), stacks[step - 1]
        if order == "levels":
            started = {one[-1] for one in stacks[:step]}
            queue = [one[-1] for one in stacks[step:] if one[-2] in started]
            calls = [stack[-1], *(queue if len(queue) < 5 else queue[:3])]
            notes = [f"lays tile {step}", *["queued"] * (len(calls) - 1)]
            more = [f"{len(queue) - 3} more calls"] if len(queue) >= 5 else []
        else:
            calls, notes, more = stack, [], []
            for depth, below in enumerate(stack[1:], 1):
                siblings = [one[-1] for one in stacks if one[:-1] == stack[:depth]]
                notes.append(f"{siblings.index(below)} of 4 parts done")
            notes.append(f"lays tile {step}")
        names = [f"chessBoard{(*(n + 1 for n in call[:4]), call[4])}" for call in calls]
        assert page.texts(".call-stack :is(code, .folded:not(:has(details)))") == names + more
        assert page.texts(".call-stack small") == (
            notes if len(calls) <= 5 else [notes[0], *notes[-3:]]
        )
        assert page.texts(".call-stack .current small") == [f"lays tile {step}"]


def test_an_edge_of_the_tree_turns_between_the_two_rows_that_it_joins(visit):
    lines = "".join(visit("/?k=3&step=8&tab=cost").attributes("#tree .edges", "d"))
    edges = list(map(numbers, lines.split("M")[1:]))
    assert [up_y < bend < y for _x, y, bend, _up_x, up_y in edges] == [True] * 20


@pytest.mark.parametrize("depth", [5, 6, 7, 8, 9])
def test_a_deep_stack_folds_all_but_its_first_call_and_its_last_three(visit, depth):
    page = visit(f"/?k=10&row=0&col=0&step={depth}&tab=calls")
    calls = [f"chessBoard(0, 0, 0, 0, {1024 >> level})" for level in range(depth)]
    folded = calls[1:-3] if depth > 5 else []
    assert (page.texts(".call-stack code"), page.texts("#folded code")) == (calls, folded)
    assert page.texts("#folded summary") == ([f"{len(folded)} more calls"] if folded else [])


@pytest.mark.parametrize(("k", "note"), [(0, "has returned"), (1, "about to start")])
def test_before_the_run_the_stack_says_whether_the_first_call_has_work(visit, k, note):
    assert visit(f"/?k={k}&tab=calls").texts(".call-stack small") == [note]


@pytest.mark.parametrize("k", [10, 11])
def test_an_input_is_suggested_only_if_the_listings_array_holds_the_board(visit, k):
    page = visit(f"/?k={k}&tab=code&code=c")
    room = int(re.search(r"int board\[(\d+)\]", page.text("#source"))[1])
    assert bool(page.html.css("#typed")) == (2**k <= room)
