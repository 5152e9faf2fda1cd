"""What a program printed, from bytes to plain text, and the limits on it."""

import re

from webapp.homework.formats import other_format
from webapp.inputs.encoding import to_text
from webapp.inputs.query import HALF_WIDTH, InputError
from webapp.text.language import _

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_UPLOAD_BYTES = 128 * 2**20
"""A class's zip is mostly reports, which are not read."""
MAX_LINES = 1_100_000
"""Room for the largest board with each square on a line of its own, as in indented JSON."""
MAX_SIDE = 1024
MAX_BOARDS = 100
"""The finished boards in one printout."""
MAX_MOMENTS = 5000
"""All the boards in one printout, including those that show a run under way."""
MAX_FILES = 2000
_INVISIBLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\ufeff\u200b\ufe0f\x1a\x1f]")


def too_large() -> InputError:
    return InputError(
        _(
            "That is too much to check: the limits are {size} MB and {lines:,} lines.",
            size=MAX_MEGABYTES,
            lines=MAX_LINES,
        )
    )


def too_many_boards() -> InputError:
    return InputError(
        _(
            "Check at most {n} boards at a time, or {moments:,} with the unfinished ones.",
            n=MAX_BOARDS,
            moments=MAX_MOMENTS,
        )
    )


def no_board() -> InputError:
    return InputError(_("No board found. Print one row a line, with a label for every square."))


def too_many_files() -> InputError:
    return InputError(_("Check at most {n:,} files at a time.", n=MAX_FILES))


def upload_too_large() -> InputError:
    return InputError(
        _(
            "An upload can have at most {size} MB. Check the class in parts, "
            "or use the tromino command.",
            size=MAX_UPLOAD_BYTES // 2**20,
        )
    )


def refuse_unreadable(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise too_large()
    if message := other_format(data):
        raise InputError(message)


def decoded(data: bytes) -> str:
    refuse_unreadable(data)
    return to_text(data)


def _with_plain_ends(text: str) -> str:
    if len(text) > MAX_BYTES or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise too_large()
    return re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))


def raw_lines(text: str) -> list[str]:
    """The lines as a judge would get them."""
    return _with_plain_ends(text).split("\n")


def plain(text: str) -> str:
    """The text with ordinary digits and signs, and without terminal colours."""
    # A few NULs are squares of a char array that were never set. Many are left over from UTF-16.
    text = _INVISIBLE.sub("", text).replace("\0", " " if 3 * text.count("\0") < len(text) else "")
    return text if text.isascii() else text.translate(HALF_WIDTH)


def cleaned(text: str) -> str:
    """The plain text with ordinary line ends. An empty printout is refused."""
    words = plain(_with_plain_ends(text))
    if words and not words.isspace():
        return words
    if "\x1b[" in text:
        raise InputError(_("The input has only colours. Print a label on every square."))
    raise InputError(_("The input is empty."))
