"""The recurrence, read off the picture and unrolled beside the recursion tree."""

from collections.abc import Iterator

from webapp.lesson.lecture.diagrams import Tree
from webapp.lesson.lecture.figures import BoardFigure, divided
from webapp.lesson.lecture.screens import Choice, Example, Formulas, Screen, ScreenTable, asked
from webapp.text.language import _

UNROLLED = (
    "T(k) = [parts|4T(k − 1)] + [tile|1]",
    "= [base|4^2 T(k − 2)] + [parts|4] + [tile|1]",
    "= [leaf|4^3 T(k − 3)] + [base|4^2] + [parts|4] + [tile|1]",
    "= [leaf|4^k T(0)] + 4^(k − 1) + … + [parts|4] + [tile|1]",
)


def screens(example: Example) -> Iterator[Screen]:
    yield from _finding(example)
    yield from _solving()
    yield from _practising()
    yield from _judging(example)


def _finding(example: Example) -> Iterator[Screen]:
    board = example.board
    yield Screen(
        _("How long does it take?"),
        BoardFigure(board),
        (
            _("Let $T(k)$ be the time to cover a $2^k × 2^k$ board."),
            _("Ask: how many calls, on what boards, and how much other work?"),
            _("$O(f)$ means at most a constant times $f$."),
        ),
        _(
            "The time of a recursive algorithm is written as a recurrence: an equation that gives "
            "$T$ for one size in terms of $T$ for smaller sizes. Note that $k$ is the exponent, "
            "not the side. We write $O(1)$ for a time that does not grow with the board."
        ),
    )
    yield from asked(
        Screen(
            _("Which recurrence does the picture show?"),
            divided(board.at(1)),
            (),
            _("The whole board has side $2^k$. What is the side of each sub-board?"),
        ),
        Choice(
            "$T(k) = 4T(k/2) + O(1)$",
            _("The side is halved, not $k$. Half of $2^k$ is $2^(k − 1)$, so $k$ goes down by 1."),
        ),
        Choice(
            "$T(k) = 3T(k − 1) + O(1)$",
            _("The tile touches three sub-boards, but the one with ★ needs a call too."),
        ),
        Choice(
            "$T(k) = 4T(k − 1) + O(4^k)$",
            _("A call does not visit every square. It lays one tile, and its calls do the rest."),
        ),
        Choice(
            "$T(k) = 4T(k − 1) + O(1)$",
            _("There are four calls on boards of side $2^(k − 1)$, and one tile to lay."),
            right=True,
        ),
    )
    yield Screen(
        _("Read the recurrence off the picture"),
        divided(board.at(board.total)),
        (
            Formulas(("T(k) = [parts|4T(k − 1)] + [tile|O(1)]", "T(0) = O(1)")),
            _("[parts|Four sub-boards] of side $2^(k − 1)$, and [tile|one tile]."),
            _("A 1 × 1 board returns at once."),
        ),
        _(
            "The 4 is the number of recursive calls, and $k − 1$ says that their side is $2^(k − "
            "1)$. The $O(1)$ is the call's own work: it compares two coordinates and writes three "
            "squares, however large the board is. Always write the base case too. The program "
            "stops at $k = 0$, so it is $T(0)$."
        ),
    )


def _solving() -> Iterator[Screen]:
    yield Screen(
        _("Count one unit of time for each call"),
        Tree(1),
        (Formulas(UNROLLED[:1]), _("[tile|One call] makes [parts|four calls].")),
        _(
            "A constant factor does not change the answer in $O$ notation, so we replace $O(1)$ "
            "by 1, and take $T(0) = 1$. Then $T(k)$ is simply the number of calls. The recursion "
            "tree shows each call with the calls that it makes below it."
        ),
    )
    yield Screen(
        _("Substitute the recurrence into itself"),
        Tree(2),
        (
            Formulas((UNROLLED[0], "= 4(4T(k − 2) + 1) + 1", UNROLLED[1])),
            _("We used $T(k − 1) = 4T(k − 2) + 1$."),
        ),
        _(
            "The recurrence holds for every size, so write it with $k − 1$ in place of $k$. Put "
            "that in, and multiply out the bracket. The 4 outside multiplies the 1 inside too: "
            "each of the four calls does one unit of work."
        ),
    )
    yield Screen(
        _("Substitute again, and see the pattern"),
        Tree(3),
        (Formulas(UNROLLED[:3]), _("Each level has four times as many calls as the one above.")),
        _(
            "This time we used $T(k − 2) = 4T(k − 3) + 1$. Each substitution adds one level to the "
            "tree and one term to the sum. Call the top level 0. At level $i$, the first term is "
            "$4^i T(k − i)$."
        ),
    )
    yield Screen(
        _("Stop at the base case"),
        Tree(3, general=True),
        (
            Formulas(UNROLLED),
            _("At level $k$ we reach $T(0) = 1$."),
        ),
        _(
            "$T(k − i)$ becomes $T(0)$ when $i = k$. That bottom level has $4^k$ calls, one for "
            "each square of the board. No unknown $T$ is left, only a sum. For $k = 3$, it is $64 "
            "+ 16 + 4 + 1 = 85$."
        ),
    )
    yield Screen(
        _("Add up the levels"),
        Tree(3, general=True),
        (
            _("Call the sum $S$, and multiply it by 4."),
            Formulas(
                ("S = [leaf|4^k + … + 4^2 + 4] + 1", "4S = 4^(k + 1) + [leaf|4^k + … + 4^2 + 4]")
            ),
            _("Subtract, and [leaf|the shared terms] cancel."),
            Formulas(("4S − S = 4^(k + 1) − 1",)),
        ),
        _(
            "Each term is 4 times the next, so this is a geometric series. Multiplying by 4 moves "
            "every term up one place: 1 becomes 4, and $4^k$ becomes $4^(k + 1)$. Only the two "
            "ends differ."
        ),
    )
    yield Screen(
        _("The time is $O(4^k)$"),
        Tree(3, general=True),
        (
            Formulas(("3S = 4^(k + 1) − 1", "T(k) = (4^(k + 1) − 1)/3 = O(4^k)")),
            _("The same works for any $a > 1$:"),
            "$a^k + … + a + 1$ $= (a^(k + 1) − 1)/(a − 1)$",
        ),
        _(
            "$4S − S$ is $3S$, so we divide by 3. Check with $k = 3$: $(256 − 1)/3 = 85$. The "
            "result is less than $4/3$ times $4^k$. That is a constant times $4^k$, so it is "
            "$O(4^k)$."
        ),
    )


def _method(a: int) -> ScreenTable:
    """The steps that solve the recurrence in which a call makes `a` calls."""
    rows = (
        (_("What to do"), _("What you get")),
        (_("1. Write the recurrence"), f"$T(k) = {a}T(k − 1) + 1$, $T(0) = 1$"),
        (_("2. Substitute, to level $i$"), f"$T(k) = {a}^i T(k − i) + {a}^(i − 1) + … + {a} + 1$"),
        (_("3. Stop at $i = k$"), f"$T(k) = {a}^k + {a}^(k − 1) + … + {a} + 1$"),
        (_("4. Add up the series"), f"$T(k) = ({a}^(k + 1) − 1)/({a} − 1) = O({a}^k)$"),
    )
    return ScreenTable(rows)


def _practising() -> Iterator[Screen]:
    yield Screen(
        _("The method, in four steps"),
        None,
        (_method(4),),
        _(
            "These four steps solve most recurrences of this kind. Say what $T$ and $k$ mean, and "
            "explain where each term of the recurrence comes from. At the end, check your formula "
            "on a small case: $T(1) = 4 + 1 = 5$, and $(4^2 − 1)/3 = 5$."
        ),
    )
    yield from asked(
        Screen(
            _("Your turn: solve $T(k) = 3T(k − 1) + 1$"),
            None,
            (_("Take $T(0) = 1$. Which is the smallest bound that holds?"),),
            _(
                "Use the same method, as you would in an exam: substitute twice, see the pattern, "
                "stop at the base case, and add up."
            ),
        ),
        Choice("$O(k)$", _("That counts the levels. Each level has three times as many calls.")),
        Choice(
            "$O(3^k)$",
            _("The levels have $1, 3, 9, …, 3^k$ calls, which add up to $(3^(k + 1) − 1)/2$."),
            right=True,
        ),
        Choice("$O(k^3)$", _("Multiplying by 3 on each of $k$ levels gives $3^k$, not $k^3$.")),
        Choice(
            "$O(k · 3^k)$",
            _("Only the last level has $3^k$ calls. All the others add less than half of that."),
        ),
    )
    yield Screen(
        _("The same four steps, with 3"),
        None,
        (
            _method(3),
            _("Now solve $T(k) = 2T(k − 1) + 1$ on your own."),
        ),
        _(
            "The first substitution gives $3(3T(k − 2) + 1) + 1$, which is $9T(k − 2) + 3 + 1$. In "
            "the last step $3S − S = 2S$, so we divide by 2. With two calls we divide by 1, and "
            "you should get $2^(k + 1) − 1$."
        ),
    )


def _judging(example: Example) -> Iterator[Screen]:
    finished = example.board.at(example.board.total)
    yield Screen(
        _("The same result, in terms of the side"),
        divided(finished),
        (
            _("Let $n = 2^k$ be the side."),
            Formulas(("4^k = 2^k · 2^k = n^2",)),
            _("Many books define $T$ by the side, which is halved:"),
            Formulas(("T(n) = [parts|4T(n/2)] + [tile|O(1)]", "= O(n^2)")),
        ),
        _(
            "This is a different function with the same name, so check what the letter stands for. "
            "Halving $n$ is the same as taking 1 from $k$. So $k$ is the number of halvings from "
            "$n$ down to 1, which is written $log_2 n$. If you know the master theorem, it gives "
            "the same bound, from $a = 4$ calls on a side that is divided by $b = 2$."
        ),
    )
    yield Screen(
        _("No algorithm can do better"),
        BoardFigure(finished),
        (
            _("Any algorithm lays $(n^2 − 1)/3$ tiles, at one step or more each."),
            _("That is at least a constant times $n^2$, written $Ω(n^2)$."),
            _("Ours takes $O(n^2)$, so it is optimal."),
        ),
        _(
            "$O$ is an upper bound and $Ω$ is a lower bound. When they meet we write $Θ$: the time "
            "is $Θ(n^2)$, or $Θ(4^k)$. Another algorithm could win only by a constant factor, "
            "which is what “asymptotically optimal” means. The time is exponential in $k$, but "
            "linear in the number of squares."
        ),
    )
