"""Say what is wrong with lines that were meant as a board and are not one."""

from webapp.homework.tables import CLEAR, TILED, Table, numbers_columns, usual_length
from webapp.inputs.query import InputError, quoted
from webapp.text.language import _, sentences


def refuse_misshapen(table: Table, sides: set[int], base: int) -> None:
    """Raise an error if the table is a damaged board. `sides` are those of the whole boards."""
    (height, width), usual = table.shape, usual_length(table.lines)
    # Beside a board, five or six numbers to a line are the arguments of calls.
    if width < 4 or (sides and width not in sides and width.bit_count() > 1):
        return
    odd = [(i, line.tokens) for i, line in enumerate(table.lines) if len(line.tokens) != usual]
    is_tiled = table.likeness >= (CLEAR if sides and width not in sides else TILED)
    first = quoted(" ".join(table.lines[0].tokens))
    if odd and (is_tiled or (abs(height - width) <= 1 and table.likeness > TILED / 2)):
        told = [
            _(
                "Row {row} has {found} squares, not {expected}: {text}.",
                row=index + base,
                found=len(row) - usual + width,
                expected=width,
                text=quoted(" ".join(row)),
            )
            for index, row in odd[:3]
        ]
        raise InputError(sentences(*told, _("Rows count from {base}.", base=base)))
    if is_tiled and height != width:
        raise InputError(
            _(
                "The board that starts {text} has {rows} rows of {side} squares. It is not square, "
                "and its labels do not show a whole tiling of that rectangle.",
                text=first,
                rows=height,
                side=width,
            )
        )
    if height < width in sides and table.lines[0].is_numbers and not numbers_columns(table.rows[0]):
        raise InputError(_("This row belongs to no whole board: {text}.", text=first))
