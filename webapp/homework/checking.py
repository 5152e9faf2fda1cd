"""One way in to every check. Each is imported when asked for, to keep the command quick."""

from webapp.homework.printout import cleaned
from webapp.homework.report import Report

CHECKED_JUDGES = ("p1228", "p1259", "ybt1327")


def check(printout: str, judge: str | None = None, base: int = 0) -> list[Report]:
    """A report for each board in the printout, or one for the named judge."""
    text = cleaned(printout)
    if judge == "p1228":
        from webapp.homework.tile_list import check_tile_list

        return [check_tile_list(text)]
    if judge:
        from webapp.homework.piece_rows import check_piece_rows

        return [check_piece_rows(text, labelled=judge == "ybt1327")]
    from webapp.homework.boards import check_boards

    return check_boards(text, base)
