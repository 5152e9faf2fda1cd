"""Programs and zips, as students hand them in and course sites export them."""

import io
import zipfile

PROGRAM = """// Ann Lee, student 20231234
int board[16][16], tile = 1;

void cover(int tr, int tc, int dr, int dc, int size) {
    if (size == 1) return;
    int t = tile++, s = size / 2;
    if (dr < tr + s && dc < tc + s) cover(tr, tc, dr, dc, s);
    else { board[tr + s - 1][tc + s - 1] = t; cover(tr, tc, tr + s - 1, tc + s - 1, s); }
    if (dr < tr + s && dc >= tc + s) cover(tr, tc + s, dr, dc, s);
    else { board[tr + s - 1][tc + s] = t; cover(tr, tc + s, tr + s - 1, tc + s, s); }
    if (dr >= tr + s && dc < tc + s) cover(tr + s, tc, dr, dc, s);
    else { board[tr + s][tc + s - 1] = t; cover(tr + s, tc, tr + s, tc + s - 1, s); }
    if (dr >= tr + s && dc >= tc + s) cover(tr + s, tc + s, dr, dc, s);
    else { board[tr + s][tc + s] = t; cover(tr + s, tc + s, tr + s, tc + s, s); }
}
"""
BUGGY = PROGRAM.replace("dr >= tr + s && dc >= tc + s", "dr > tr + s && dc >= tc + s")
BUGGY_LINE = 13
DOCX = b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml"


class _LegacyName(zipfile.ZipInfo):
    """A member whose name is written in a code page with no flag, as Windows writes it."""

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.comment.decode()), self.flag_bits


def zipped(files, names="", method=zipfile.ZIP_DEFLATED):
    """`names` is the code page of the members' names, if they are not in UTF-8."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = (_LegacyName if names else zipfile.ZipInfo)(name)
            member.comment = names.encode()
            archive.writestr(member, data, method)
    return stream.getvalue()
