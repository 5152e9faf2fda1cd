"""List the files in folders and zips. A zip is read in memory, and nothing is written to disk."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from webapp.homework import printout
from webapp.homework.formats import ZIP_SIGNATURES, is_office_document, other_format
from webapp.inputs.encoding import to_text
from webapp.inputs.query import InputError
from webapp.text.language import N_, _

MAX_UNPACKED_MEGABYTES = 256
MAX_ENTRIES = 50_000
MAX_NESTING = 3
"""A class's zip, a student's zip in that, and one more."""
_PROGRAM_ENDINGS = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".java", ".py"}
_PRINTOUT_ENDINGS = {".txt", ".out", ".log", ".csv", ".json", ""}
_BUILD_FOLDERS = {
    "CMakeFiles",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "obj",
    "x64",
}
_DAMAGED = N_("The zip is damaged. Pack it again.")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class File(NamedTuple):
    source: str
    """The name of the file, folder or zip that was chosen."""
    path: str
    """`source`, and then any folders and zips inside it, joined by slashes.

    A folder is listed too, with a slash at its end, so that an empty one is noticed.
    """
    data: bytes | Path | None = None
    """The contents or where to find them. It is None for a file that is not worth reading."""
    problem: str = ""
    """Why the file could not be read."""

    def read(self) -> bytes:
        """The contents, cut off one byte past the limit so that a larger file is noticed."""
        if self.problem:
            raise InputError(self.problem)
        if not isinstance(self.data, Path):
            return self.data or b""
        try:
            with self.data.open("rb") as stream:
                return stream.read(printout.MAX_BYTES + 1)
        except OSError as error:
            raise InputError(_cannot_read(self.path, error)) from error


@dataclass
class Unpacker:
    """Lists everything that was chosen for one check, within one set of limits."""

    bytes_left: int = MAX_UNPACKED_MEGABYTES * 2**20
    entries_left: int = MAX_ENTRIES

    def from_stream(self, name: str, stream: IO[bytes]) -> list[File]:
        """The files in an upload, which is one file unless it is a zip."""
        if _is_zip(name, stream):
            return list(self._members(File(name, name), stream, 1))
        return [File(name, name, stream.read(printout.MAX_BYTES + 1))]

    def from_disk(self, name: str) -> list[File]:
        """The files at a path. Only the zips among them are read now."""
        path = Path(name)
        if not path.is_dir():
            file = File(name, name, path)
            return self._disk_file(file, path) if path.is_file() else [_read_now(file)]
        name, files = name.rstrip("/\\"), []
        for inner in _walk(path):
            self._spend(entries=1)
            # Unpacking a zip from Windows on Linux can leave names in GBK.
            file = File(name, f"{name}/{to_text(os.fsencode(inner))}")
            if (path / inner).is_file() and _is_worth_reading(inner):
                files += self._disk_file(file._replace(data=path / inner), path / inner)
            else:
                files.append(file)
        return files or [File(name, name, problem=_("The folder is empty."))]

    def _disk_file(self, file: File, path: Path) -> list[File]:
        try:
            with path.open("rb") as stream:
                is_zip = _is_zip(file.path, stream)
                return (
                    list(self._members(file._replace(data=None), stream, 1)) if is_zip else [file]
                )
        except OSError as error:
            return [file._replace(problem=_cannot_read(file.path, error))]

    def _members(self, archive: File, stream: IO[bytes], depth: int) -> Iterator[File]:
        try:
            opened = zipfile.ZipFile(stream)
        except _ZIP_ERRORS:
            yield archive._replace(problem=_(_DAMAGED))
            return
        self._spend(entries=len(opened.infolist()))
        listed = [(_name_of(member), member) for member in opened.infolist()]
        listed = [(name, member) for name, member in listed if name and not _is_hidden(name)]
        if not listed:
            yield archive._replace(problem=_("The zip is empty."))
        for name, member in listed:
            file = File(archive.source, f"{archive.path}/{name}")
            if member.is_dir():
                yield file._replace(path=f"{file.path}/")
            elif _is_worth_reading(name):
                yield from self._member(file, opened, member, depth)
            else:
                yield file

    def _member(
        self, file: File, opened: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[File]:
        is_zip = file.path.lower().endswith(".zip")
        if problem := _obstacle(member, is_zip, depth):
            yield file._replace(problem=problem)
            return
        self._spend(size=member.file_size)
        try:
            with opened.open(member) as stream:
                data = stream.read(member.file_size)
        except _ZIP_ERRORS:
            yield file._replace(problem=_(_DAMAGED))
            return
        if data.startswith(ZIP_SIGNATURES) and is_zip:
            yield from self._members(file, io.BytesIO(data), depth + 1)
        elif is_zip or not other_format(data):
            yield file._replace(data=data)
        else:
            yield file  # It is a compiled program, such as a.out, or another file that is not text.

    def _spend(self, size: int = 0, entries: int = 0) -> None:
        """Count bytes and entries against the limits, and raise an error past them."""
        self.bytes_left -= size
        self.entries_left -= entries
        if self.bytes_left < 0 or self.entries_left < 0:
            raise InputError(
                _(
                    "That is too much to unpack: the limits are {size} MB and {n:,} files.",
                    size=MAX_UNPACKED_MEGABYTES,
                    n=MAX_ENTRIES,
                )
            )


def _read_now(file: File) -> File:
    """Read a pipe at once, since a worker process could not. A missing file gets its problem."""
    try:
        return file._replace(data=file.read())
    except InputError as error:
        return file._replace(problem=str(error))


def _obstacle(member: zipfile.ZipInfo, is_zip: bool, depth: int) -> str:
    """Why a member of a zip is left unread, if it is."""
    if member.flag_bits & _ENCRYPTED:
        return _("The zip has a password. Pack it again without one.")
    # Python unpacks the other methods without any bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return _("The zip uses an unusual compression. Pack it again as an ordinary zip.")
    if is_zip and depth >= MAX_NESTING:
        return _("Zips inside zips are read only {n} deep.", n=MAX_NESTING)
    return str(printout.too_large()) if not is_zip and member.file_size > printout.MAX_BYTES else ""


def _is_zip(name: str, stream: IO[bytes]) -> bool:
    start = stream.read(64)
    stream.seek(0)
    is_document = is_office_document(start) or name.lower().endswith((".docx", ".xlsx", ".pptx"))
    return start.startswith(ZIP_SIGNATURES) and not is_document


def _name_of(member: zipfile.ZipInfo) -> str:
    """The member's path. Windows writes it in GBK or Big5, which zipfile decodes as cp437."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_NAME:
        name = to_text(name.encode("cp437"))
    return name.replace("\\", "/").strip("/").removeprefix("./")


def _is_hidden(path: str) -> bool:
    parts = path.split("/")
    is_debris = parts[-1] in ("Thumbs.db", "desktop.ini")
    return is_debris or any(part.startswith((".", "__MACOSX", "~$")) for part in parts)


def _is_worth_reading(path: str) -> bool:
    inner = PurePosixPath(path)
    is_built = not _BUILD_FOLDERS.isdisjoint(inner.parts[:-1])
    return inner.suffix.lower() in {*_PROGRAM_ENDINGS, *_PRINTOUT_ENDINGS, ".zip"} and not is_built


def _walk(folder: Path) -> Iterator[str]:
    """The paths below a folder, in order of name. That of a folder ends with a slash."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        here = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        yield from filter(None, [here])
        yield from (here + name for name in sorted(names) if not _is_hidden(name))


def _cannot_read(name: str, error: OSError) -> str:
    return _("Cannot read {path}: {why}.", path=name, why=error.strerror)
