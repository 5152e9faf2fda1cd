"""The induction from k − 1 to k, and the claim that is too weak."""

from collections.abc import Iterator

from solver import Region, Tiling
from webapp.drawing.palette import ALLOWED
from webapp.lesson.lecture.figures import BoardFigure, Gallery, divided
from webapp.lesson.lecture.screens import Choice, Example, Screen, asked
from webapp.lesson.lecture.script.problem import four_tiles
from webapp.text.language import _


def screens(example: Example) -> Iterator[Screen]:
    board = example.board
    yield Screen(
        _("Claim: every board can be covered"),
        BoardFigure(board),
        (
            _("Every $2^k × 2^k$ board can be covered, wherever its special square is."),
            _("We prove it by induction on $k$."),
        ),
        _(
            "One example proves nothing about the others, and there are infinitely many. "
            "Induction needs two things: a smallest case, and a step from each size to the next. "
            "The recursion has already shown us both."
        ),
        taps="special",
    )
    yield Screen(
        _("Base case: $k = 1$"),
        four_tiles(),
        (
            _("Wherever ★ is on a 2 × 2 board, the other three squares are [base|one tile]."),
            _("The program goes down to $k = 0$, which is true too: 1 × 1 needs no tile."),
        ),
        _(
            "There are only four cases, and here they all are. A proof may start at $k = 1$ or at "
            "$k = 0$. Either is right, as long as you say which."
        ),
    )
    yield Screen(
        _("Inductive hypothesis: it is true for $k − 1$"),
        Gallery(tuple(BoardFigure(Tiling(2, *at)) for at in ((0, 0), (0, 2), (2, 1), (2, 3)))),
        (
            _(
                "Assume that [parts|every board of side $2^(k − 1)$] can be covered, wherever "
                "its special square is."
            ),
        ),
        _(
            "We are not assuming what we want to prove. We assume the claim only for the next "
            "smaller size. The pictures show 4 × 4 boards, but nothing that follows depends on "
            "their size."
        ),
    )
    yield Screen(
        _("Inductive step: take any board of side $2^k$"),
        divided(board.at(1)),
        (
            _("Lay [tile|one tile] at the centre, on the three sub-boards that have no ★."),
            _("That leaves four boards of side $2^(k − 1)$, each with one special square."),
        ),
        _(
            "The special square lies in exactly one of the four sub-boards. The centre tile gives "
            "each of the other three a special square. This works for every size and position."
        ),
        taps="special",
    )
    yield Screen(
        _("The hypothesis covers all four"),
        divided(board.at(board.total)),
        (
            _("Each is [parts|a board of side $2^(k − 1)$] with one special square."),
            _("With [tile|the centre tile], they cover the board of side $2^k$."),
        ),
        _(
            "We need not ask how the sub-boards are covered. The hypothesis says that they can "
            "be. Using the hypothesis in the proof is the same act as making a recursive call in "
            "the program."
        ),
    )
    sizes = [Tiling(k, board.row << k >> 3, board.col << k >> 3) for k in range(1, 5)]
    yield Screen(
        _("So the claim holds for every $k$"),
        Gallery(tuple(BoardFigure(tiling, caption=f"$k = {tiling.k}$") for tiling in sizes)),
        (
            _("It is true for $k = 1$."),
            _("If it is true for $k − 1$, then it is true for $k$."),
            _("So it is true for $k = 2, 3, 4$, and so on without end."),
        ),
        _(
            "The special square could have been anywhere. So if every board of side $2^(k − 1)$ "
            "can be covered, every board of side $2^k$ can. That completes the proof, and it also "
            "proves that the algorithm is correct."
        ),
    )
    yield from _weak_claim()


def _weak_claim() -> Iterator[Screen]:
    centred = Tiling(3, 3, 4, step=0)
    yield Screen(
        _("Would a weaker claim be easier?"),
        BoardFigure(centred, shaded=(Region(3, 3, 2),), shade=ALLOWED),
        (_("Claim only this: a board can be covered if ★ is [parts|at its centre]."),),
        _(
            "The proof is complete, so you may skip this aside. Suppose that we care only about a "
            "special square on one of the four middle squares. It looks like less to prove. Let us "
            "try the same induction."
        ),
    )
    centres = tuple(Region(top, left, 2) for top in (1, 5) for left in (1, 5))
    stuck = divided(centred.at(1))._replace(shaded=centres, shade=ALLOWED)
    yield from asked(
        Screen(
            _("Where does the same proof fail?"),
            stuck,
            (),
            _(
                "The hypothesis is now weaker too: a smaller board can be covered if its special "
                "square is at its centre. Go through the steps of the proof one by one."
            ),
        ),
        Choice(
            _("At the base case"),
            _("All four squares of a 2 × 2 board are at its centre, so the base case holds."),
        ),
        Choice(
            _("At laying the centre tile"),
            _("The tile still fits: ★ is on one middle square, and it covers the other three."),
        ),
        Choice(
            _("At using the hypothesis"),
            _("Each sub-board has its ★ in a corner. The hypothesis says nothing about corners."),
            right=True,
        ),
        Choice(
            _("Nowhere: it works"),
            _("One step does fail. Look at where each sub-board has its ★."),
        ),
    )
    quarters = tuple(call.region for call in centred.children(centred.root))
    yield Screen(
        _("A stronger claim can be easier to prove"),
        stuck._replace(shaded=quarters),
        (
            _("Claim it for [parts|every square], and we may assume it for every square."),
            _("That is why the recursive function takes the position of ★ as a parameter."),
        ),
        _(
            "In induction, the claim is also the tool. The same holds when you design a "
            "recursion: state the problem so generally that its subproblems are cases of it."
        ),
    )
