"""When divide and conquer applies, the homework, and links to go further."""

from collections.abc import Iterator

from webapp.lesson.lecture.figures import BoardFigure, divided
from webapp.lesson.lecture.screens import Example, Numbered, OnwardLink, Screen, ScreenTable
from webapp.text.language import _


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    finished = board.at(board.total)
    counts = (
        (_("What we count"), "$2^k × 2^k$", "$8 × 8$", "$16 × 16$"),
        (_("Tiles laid"), "$(4^k − 1)/3$", "$21$", "$85$"),
        (_("Calls made"), "$(4^(k + 1) − 1)/3$", "$85$", "$341$"),
        (_("Depth of the stack"), "$k + 1$", "$4$", "$5$"),
    )
    yield Screen(
        _("The results to remember"),
        None,
        (
            ScreenTable(counts),
            "$T(k) = [parts|4T(k − 1)] + [tile|O(1)] = O(4^k)$",
        ),
        _(
            "Do not confuse tiles with calls. There is one call for each tile, and also one 1 × 1 "
            "call for each square, which lays nothing. On the 8 × 8 board, that is $21 + 64 = 85$ "
            "calls."
        ),
    )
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
            "kind until we made them so, with one tile. If the fourth fails, and subproblems share "
            "work, it is better to solve each once and store its answer. That is called dynamic "
            "programming."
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
            ScreenTable(rows),
            _("Time = [parts|the recursive calls] + [tile|the work to divide and combine]."),
        ),
        _(
            "Here $n$ is the length of the array, or the side of the board, and $log_2 n$ is the "
            "number of halvings from $n$ down to 1. Binary search throws one half away. Merge sort "
            "divides for free and works to combine. Board covering does its thinking when it "
            "divides, and combines for free."
        ),
    )
    yield Screen(
        _("Homework"),
        BoardFigure(finished, numbers=True),
        (
            Numbered(
                (
                    _("Write the program, and print the board."),
                    _("Test it with ★ in each of the four sub-boards."),
                    _("Write a recurrence for the number of tiles, and solve it."),
                )
            ),
            OnwardLink(_("The lab sheet"), "lab", f"code={example.code}"),
            OnwardLink(_("Check your program"), "check"),
        ),
        _(
            "The lab sheet has the input and output, an example and a starter file. For the third "
            "task, take care with the base case. You know from the start of the lesson what the "
            "answer must be."
        ),
    )
    here = example.query()
    yield Screen(
        _("To go further"),
        BoardFigure(finished),
        (
            OnwardLink(_("Predict each tile yourself"), "practice", here),
            OnwardLink(_("Step the program line by line"), "trace", f"{here}&code={example.code}"),
            OnwardLink(_("Follow the proof into any sub-board"), "proof", here),
            OnwardLink(_("A second proof, with large L shapes"), "proof", "mode=big-ls"),
            OnwardLink(_("Boards whose side is not a power of two"), "rectangle"),
        ),
        _(
            "That is the end of the lesson. One idea did all the work: make the subproblems the "
            "same as the problem. An optional part follows, on a recursion of a different shape."
        ),
    )
