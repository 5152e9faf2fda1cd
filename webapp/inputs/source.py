"""A student's program in an address: compressed, and written with letters that need no quoting."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from webapp.inputs.query import InputError
from webapp.text.language import _

MAX_PACKED = 2000
"""The whole address must fit in a QR code, and with a reply's other headers in nginx's 4 KB."""
MAX_UNPACKED_BYTES = 2**16
MAX_TRACED_K = 5
"""The largest board that a program is stepped on."""


def packed(text: str) -> str:
    """The value of `source` for this text, or "" if the text is too long for an address."""
    data = text.encode(errors="replace")
    value = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return value if len(value) <= MAX_PACKED and len(data) <= MAX_UNPACKED_BYTES else ""


def unpacked(value: str) -> str:
    """The text that `packed` was given. Decompression stops at the limit."""
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(f"{value}=="), MAX_UNPACKED_BYTES)
        text = data.decode()
    except (ValueError, zlib.error) as error:
        raise _damaged() from error
    if not stream.eof or len(value) > MAX_PACKED:
        raise _damaged()
    return text


def _damaged() -> InputError:
    return InputError(
        _("The program in this link is incomplete or too long. Check the program again.")
    )
