"""What was pasted and uploaded. The server stores none of it, so the page carries it along."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from flask import request
from werkzeug.exceptions import BadRequest
from werkzeug.utils import cached_property

from webapp.homework import printout
from webapp.homework.archives import File, Unpacker
from webapp.inputs.query import InputError
from webapp.inputs.source import unpacked
from webapp.text.language import _

PASTED = "-"
"""The path of the text in the box."""
MAX_IN_BOX = 2**18
"""A paste with more characters would slow the browser, so it comes back as a file does."""
MAX_KEPT = 4 * 2**20
"""The most characters that a hidden field carries."""
_LONGEST_NAME = 255


@dataclass(frozen=True)
class Work:
    box: str = ""
    files: tuple[File, ...] = ()
    """The chosen files, and a paste that is too long for the box."""
    replaced: tuple[str, ...] = ()
    """The names of the files that have just taken the place of earlier ones."""
    problem: str = ""
    """Why the newly chosen files were refused, if they were."""

    def everything(self) -> list[File]:
        in_box = [File(PASTED, PASTED, self.box.encode())] if self.box.strip() else []
        return [*in_box, *self.files]

    @property
    def sources(self) -> list[str]:
        """The names of what was chosen."""
        return list(dict.fromkeys(file.source for file in self.files))

    @cached_property
    def kept(self) -> str:
        """The files as the value of a hidden field. It is empty if they are too large for one."""
        if not self.files:
            return ""
        index = [(file.source, file.path, _size(file), file.problem) for file in self.files]
        contents = (file.data for file in self.files if isinstance(file.data, bytes))
        return to_field(b"".join([json.dumps(index).encode(), b"\n", *contents]))


def _size(file: File) -> int | None:
    return len(file.data) if isinstance(file.data, bytes) else None


def to_field(data: bytes) -> str:
    value = urlsafe_b64encode(zlib.compress(data, 1)).decode()
    return value if len(value) <= MAX_KEPT else ""


def from_field(value: str) -> bytes:
    """What `to_field` was given. A damaged value raises ValueError."""
    try:
        return zlib.decompressobj().decompress(urlsafe_b64decode(value), 2 * printout.MAX_BYTES)
    except zlib.error as error:
        raise ValueError from error


def posted_work() -> Work:
    """The request's work. A newly chosen file joins the kept ones, or replaces one of its name."""
    if request.method == "GET":
        return Work(unpacked(request.args["source"]) if "source" in request.args else "")
    if not request.form and not request.files:
        raise BadRequest  # Werkzeug reads a form that was cut off as an empty one.
    box = request.form.get("text", "")
    try:
        kept = _kept_files(request.form.get("kept", ""))
    except (ValueError, TypeError, RecursionError):
        return Work(box, problem=_("The page's copy of your files is damaged. Choose them again."))
    forgotten = request.form.getlist("forget")
    kept = [file for file in kept if file.source not in forgotten and "" not in forgotten]
    if box.strip():
        kept = [file for file in kept if file.source != PASTED]
    if len(box) > MAX_IN_BOX:
        box, kept = "", [File(PASTED, PASTED, box.encode()), *kept]
    if "edit" in request.form and len(kept) == 1 and not box.strip():
        box, kept = printout.decoded(kept[0].read()), []
    try:
        return _with_uploads(box, kept)
    except InputError as error:
        return Work(box, tuple(kept), problem=str(error))


def _with_uploads(box: str, kept: list[File]) -> Work:
    new = list(_uploads())
    names = {file.source for file in new}
    files = [file for file in kept if file.source not in names] + new
    if sum(_size(file) or 0 for file in files) > printout.MAX_BYTES:
        raise printout.too_large()
    replaced = dict.fromkeys(file.source for file in kept if file.source in names)
    return Work(box, tuple(files), tuple(replaced))


def _uploads() -> Iterator[File]:
    uploads = [upload for upload in request.files.getlist("file") if upload.filename]
    if len(uploads) > printout.MAX_FILES:
        raise printout.too_many_files()
    unpacker, names = Unpacker(), set[str]()
    for number, upload in enumerate(uploads, 1):
        name = str(upload.filename)[:_LONGEST_NAME]
        name = f"{number}-{name}" if name in names else name
        names.add(name)
        for file in unpacker.from_stream(name, upload.stream):
            yield _slimmed(file) if file.path == name else file


def _slimmed(file: File) -> File:
    """The file without its contents, if they are not text and so need not be carried."""
    try:
        printout.refuse_unreadable(file.read())
    except InputError as error:
        return file._replace(data=None, problem=str(error))
    return file


def _kept_files(value: str) -> list[File]:
    if not value:
        return []
    stream = BytesIO(from_field(value))
    return [
        File(str(source), str(path), None if size is None else stream.read(size), str(problem))
        for source, path, size, problem in json.loads(stream.readline())
    ]
