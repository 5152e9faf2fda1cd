"""Turn the bytes of a file, or of a program's output, into text."""

import math

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gbk", "cp950", "latin_1"]
"""What editors and consoles save, the likeliest first. The last one fits any bytes."""


def to_text(data: bytes) -> str:
    # A board of signs looks like noise to the library, and a short comment is too little for it
    # to rank by language. So it rules out only what cannot be decoded, and our order decides.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))
