"""A saved /trace link keeps its meaning. The values were read before programs ran as source."""

import re

import pytest

# The bug, the order, the number of steps; then a step, with its line and its call's arguments.
SAVED_STEPS = [
    ("", "rows", 359, 239, "inside1", "6 0 6 1 2"),
    ("br-test-row-boundary", "columns", 363, 242, "test2", "0 6 1 6 2"),
    ("tl-test-col-boundary", "rows", 354, 236, "base", "6 1 6 1 1"),
    ("tr-test-or", "columns", 346, 230, "test2", "0 6 1 6 2"),
    ("bl-write-missing", "columns", 359, 239, "inside2", "0 6 1 6 2"),
    ("br-square-col-more", "rows", 137, 91, "base", "3 3 3 4 1"),
    ("tr-else-origin-col-half", "columns", 359, 239, "test2", "0 0 1 2 2"),
    ("br-else-missing", "columns", 230, 153, "write3", "4 2 4 3 2"),
    ("base-2", "rows", 87, 58, "test2", "4 0 4 3 4"),
    ("counter-by-value", "rows", 359, 239, "inside1", "6 0 6 1 2"),
    ("midpoint", "columns", 359, 239, "test2", "0 2 1 2 2"),
    ("counter-after", "rows", 359, 239, "test2", "6 0 6 1 2"),
    ("tr-write-next-after", "columns", 359, 239, "test1", "0 6 1 6 2"),
    ("bl-missing", "rows", 210, 140, "write2", "0 0 2 3 8"),
    ("tl-calls-missing", "columns", 210, 140, "outside3", "2 6 2 6 2"),
]
SAVED_EXERCISES = [
    ("find=1&k=2&row=1&col=2", "tr-write-special", 15),
    ("find=2&k=2&row=1&col=2", "br-else-square-col-from-special", 15),
    ("find=3", "bl-write-counter", 63),
    ("find=7&k=3&row=6&col=1&order=columns", "br-write-row-other-axis", 63),
    ("find=41&k=4&row=9&col=2", "tl-midpoint-tests", 271),
    ("find=1000000&k=2&row=0&col=0&order=columns", "tr-else-square-origin", 15),
    ("find=5&k=5&row=20&col=11", "tr-if-swapped", 1023),
]


@pytest.mark.parametrize("code", ["python", "c", "java"])
@pytest.mark.parametrize("saved", SAVED_STEPS, ids=lambda saved: saved[0])
def test_a_saved_step_opens_at_the_same_line_of_the_same_call(visit, saved, code):
    slip, order, total, step, line, arguments = saved
    page = visit(f"/trace?k=3&row=2&col=3&slip={slip}&order={order}&step={step}&code={code}")
    assert page.attributes("#slider", "max") == [str(total)]
    assert page.attributes("#listing .current", "data-line") == [line]
    shown = re.findall(r"-?\d+", " ".join(page.texts("#variables .current td")))
    assert shown[:5] == arguments.split()


@pytest.mark.parametrize(("query", "slip", "writes"), SAVED_EXERCISES)
def test_a_saved_exercise_hides_the_same_bug(visit, query, slip, writes):
    asked = visit(f"/trace?{query}")
    assert asked.fields["step"] == str(writes)
    assert visit(asked.address, "find=answer").fields["slip"] == slip
