"""When divide and conquer applies, the homework, and links to go further."""

from collections.abc import Iterator

from webapp.lesson.lecture.figures import Board, divided
from webapp.lesson.lecture.screens import Example, Link, Numbered, Screen, Table
from webapp.text.language import _


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    finished = board.at(board.total)
    yield Screen(
        _("When does divide and conquer apply?"),
        divided(board.at(1)),
        (
            Numbered(
                (
                    _("A small enough problem is easy."),
                    _("A large one splits into smaller problems of the same kind."),
                    _("Their solutions combine into its solution."),
                    _("The subproblems are independent."),
                )
            ),
        ),
        _(
            "The second condition was the hard one today: the subproblems were not of the same "
            "kind until we made them so, with one tile. If the fourth fails, and subproblems "
            "share work, dynamic programming is usually better."
        ),
    )
    rows = (
        (_("Algorithm"), _("Subproblems"), _("Recurrence"), _("Time")),
        (_("Binary search"), _("1 half"), "$T(n) = [parts|T(n/2)] + [tile|O(1)]$", "$O(log n)$"),
        (_("Merge sort"), _("2 halves"), "$T(n) = [parts|2T(n/2)] + [tile|O(n)]$", "$O(n log n)$"),
        (
            _("Board covering"),
            _("4 quarters"),
            "$T(n) = [parts|4T(n/2)] + [tile|O(1)]$",
            "$O(n^2)$",
        ),
    )
    yield Screen(
        _("Three algorithms, one pattern"),
        None,
        (
            Table(rows),
            _("Time = [parts|the recursive calls] + [tile|the work to divide and combine]."),
        ),
        _(
            "Here $n$ is the length of the array, or the side of the board. Binary search throws "
            "one half away. Merge sort divides for free and works to combine. Board covering does "
            "its thinking when it divides, and combines for free."
        ),
    )
    yield Screen(
        _("Homework"),
        Board(finished, numbers=True),
        (
            Numbered(
                (
                    _("Write the program, and print the board."),
                    _("Test it with ★ in each of the four sub-boards."),
                    _("Write a recurrence for the number of tiles, and solve it."),
                )
            ),
            Link(_("The lab sheet"), "lab", f"code={example.code}"),
            Link(_("Check your program"), "check"),
        ),
        _(
            "The lab sheet has the input and output, an example and a starter file. For the third "
            "task, take care with the base case. You know from the start of the lesson what the "
            "answer must be."
        ),
    )
    here = f"k={board.k}&row={board.row}&col={board.col}&order={board.order}"
    yield Screen(
        _("To go further"),
        Board(finished),
        (
            Link(_("Predict each tile yourself"), "practice", here),
            Link(_("Step the program line by line"), "trace", f"{here}&code={example.code}"),
            Link(_("Follow the proof into any sub-board"), "proof", here),
            Link(_("A second proof, with large L shapes"), "proof", "mode=big-ls"),
            Link(_("Boards whose side is not a power of two"), "rectangle"),
        ),
        _(
            "That is the end of the lesson. One idea did all the work: make the subproblems the "
            "same as the problem. An optional part follows, on a recursion of a different shape."
        ),
    )
