"""Recognise files that are neither a program's text nor its output, and say what to give."""

import re

from webapp.inputs.query import InputError
from webapp.text.language import N_, _

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE = N_(
    "This is an Office document. Give the program's source file instead, "
    "or copy the program or its output out of the document as text."
)
_SIGNATURES = {
    (b"%PDF-",): N_(
        "This is a PDF. Give the program's source file instead, "
        "or copy the program or its output out of the document as text."
    ),
    (b"\xd0\xcf\x11\xe0", b"{\\rtf"): _OFFICE,
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF", b"II*\0", b"MM\0*"): N_(
        "This is a picture. Give the program's source file instead, "
        "or copy its output from the console as text."
    ),
    (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b"): N_(
        "This is a RAR, 7z or gzip archive. Unpack it, or pack the files as a zip."
    ),
    (b"MZ\x90", b"\x7fELF", b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe"): N_(
        "This is a compiled program. Give its source file instead, or what it printed."
    ),
    ZIP_SIGNATURES: N_("This is a zip. Unpack it, and give the files that it holds."),
}
_KEYWORD = re.compile(
    r"^[ \t/]{0,80}(#include|#define|import|package|using|class|public|static|def|func|function|fn"
    r"|void|int|bool|const|let|var|if|else|for|while|return|end)\b",
    re.MULTILINE,
)


def is_office_document(start: bytes) -> bool:
    """Whether a file that starts so is one of the zips that Word, WPS and LibreOffice save."""
    first_member = start[30:60]
    names = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"word/", b"xl/", b"mimetype")
    return start.startswith(ZIP_SIGNATURES) and first_member.startswith(names)


def other_format(data: bytes) -> str:
    """What a file is and what to give instead, or "" if it may be text."""
    if is_office_document(data):
        return _(_OFFICE)
    messages = (message for starts, message in _SIGNATURES.items() if data.startswith(starts))
    return next(map(_, messages), "")


def refuse_source_code(text: str) -> None:
    """A table in a program, or an example in its comments, is not something that it printed."""
    if len(set(_KEYWORD.findall(text))) >= 3:
        raise InputError(
            _(
                "This looks like source code, but not like a program in C, C++, Java or Python. "
                "Run it, and give only what it prints."
            )
        )
