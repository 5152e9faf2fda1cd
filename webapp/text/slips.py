"""A bug of the textbook's program in words: which line it is in, and what that line should be."""

from solver.textbook.program import TEXTBOOK, TextbookLine
from solver.textbook.slips import Slip
from solver.textbook.source import statement
from webapp.text.language import N_, _, sentences
from webapp.text.words import quadrant_name

_LINES = {
    "base": N_("the base case"),
    "number": N_("the line that takes a tile's number"),
    "half": N_("the line that halves the size"),
    "test": N_("the test for the {quadrant} sub-board"),
    "inside": N_("the call after “if” for the {quadrant} sub-board"),
    "write": N_("the assignment for the {quadrant} sub-board"),
    "outside": N_("the call after “else” for the {quadrant} sub-board"),
}


def line_name(line: TextbookLine) -> str:
    quadrant = "" if line.quadrant is None else quadrant_name(line.quadrant)
    return _(_LINES[line.kind], quadrant=quadrant)


def slip_told(slip: Slip, code: str = "c") -> str:
    """What is wrong, and what would be right. Code stands between backticks."""
    if not slip.program.shares_counter:
        return _(
            "The counter is passed by value, so each call forgets the tiles that its own calls "
            "laid. All calls should share one counter."
        )
    if slip.name in ("counter-late", "counter-after"):
        return _(
            "The assignments use the counter, `tile`, after the calls have changed it. "
            "They should use `t`, the call's own copy."
        )
    if slip.of_counter:
        [line] = slip.lines
        return _(
            "In {line}, the number comes from the counter, `tile`. It should be `{right}`.",
            line=line_name(line),
            right=statement(TEXTBOOK, line, code),
        )
    if slip.name.startswith("midpoint"):
        return sentences(
            _("The middle of the sub-board is worked out without adding tr or tc."),
            _change(slip, slip.lines[0], code),
        )
    return sentences(*(_change(slip, line, code) for line in slip.lines))


def _change(slip: Slip, line: TextbookLine, code: str) -> str:
    wrong, right = statement(slip.program, line, code), statement(TEXTBOOK, line, code)
    if not wrong:
        return _("A line is missing: {line}, `{right}`.", line=line_name(line), right=right)
    return _(
        "In {line}, `{wrong}` should be `{right}`.", line=line_name(line), wrong=wrong, right=right
    )
