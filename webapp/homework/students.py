"""Work out whose each file is, from the ways that course sites name a class's work."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from webapp.homework import printout
from webapp.homework.archives import File

MIN_STUDENTS_TO_SHARE = 16
"""With fewer students than this, starting more processes takes longer than it saves."""
_EXPORTED = re.compile(
    r"(?P<moodle>.+?)_\d+_assignsubmission_.*"
    r"|(?P<canvas>[^_]*[^_\d][^_]*)(?:_(?:LATE|late))?_\d{3,}_(?:\d{3,}|text|link)[_.].*"
)
_ENDING = re.compile(
    r"\.(c|cc|cpp|h|java|py|txt|out|csv|zip|rar|7z|docx?|pdf|png|jpe?g|exe)$", re.I
)
_STUDENT_NUMBER = re.compile(r"\d{5}")
_LARGEST_PROJECT = 10
"""With more entries than this at its top, a folder is a class and not one student's project."""


class HandIn(NamedTuple):
    """One student's files."""

    student: str
    files: tuple[File, ...]

    @property
    def was_chosen(self) -> bool:
        """Whether it is a single file that was chosen by itself."""
        return self.files[0].path == self.files[0].source


def hand_ins(files: list[File]) -> list[HandIn]:
    """The files by student, in the order given. A file that was chosen by itself stands alone."""
    if sum(file.data is not None for file in files) > printout.MAX_FILES:
        raise printout.too_many_files()
    sources: dict[str, list[File]] = {}
    for file in files:
        sources.setdefault(file.source, []).append(file)
    containers = sum(inner[0].path != source for source, inner in sources.items())
    found = []
    for source, inner in sources.items():
        if inner[0].path == source:
            found.append(HandIn(_student_in(source) if source != "-" else "", (inner[0],)))
        else:
            found += _by_student(inner, alone=containers == 1)
    return found


def _by_student(files: list[File], alone: bool) -> list[HandIn]:
    """The hand-ins in one folder or zip.

    `alone` says that no other folder or zip was chosen. If others were, this one may be a single
    student's.
    """
    source = files[0].source
    paths = [file.path.removeprefix(f"{source}/").split("/") for file in files]
    depth = _class_depth(paths, files)
    names = {parts[depth] for parts in paths if len(parts) > depth}
    is_class = not _EXPORTED.fullmatch(_last(source)) and (alone or _are_students(names))
    students: dict[tuple[str, str], list[File]] = {}
    for file, parts in zip(files, paths, strict=True):
        exported = next(filter(_EXPORTED.fullmatch, parts[: depth + 1]), "")
        if not exported and parts[-1] == "" and len(parts) <= depth + 1:
            continue  # It is a folder above those of the students.
        own = exported or parts[min(depth, len(parts) - 1)]
        students.setdefault(_owner(own if is_class or exported else source), []).append(file)
    return [HandIn(name, tuple(its)) for (name, _number), its in students.items()]


def _class_depth(paths: list[list[str]], files: list[File]) -> int:
    """How many folders wrap the whole class. A list of marks may lie beside such a folder."""
    depth = 0
    while True:
        folders = {parts[depth] for parts in paths if len(parts) > depth + 1}
        loose = (file for file, parts in zip(files, paths, strict=True) if len(parts) == depth + 1)
        if len(folders) != 1 or any(file.data is not None for file in loose):
            return depth
        depth += 1


def _are_students(names: set[str]) -> bool:
    like_students = [n for n in names if n.lower().endswith(".zip") or _STUDENT_NUMBER.search(n)]
    return len(like_students) > 1 or len(names) > _LARGEST_PROJECT


def _owner(name: str) -> tuple[str, str]:
    """The student's name, and any number in an export that tells two of that name apart."""
    number = re.search(r"_(\d+)_", name) if _EXPORTED.fullmatch(name) else None
    return _student_in(name), number[1] if number else ""


def _student_in(path: str) -> str:
    name = _last(path)
    if exported := _EXPORTED.fullmatch(name):
        return exported["moodle"] or exported["canvas"]
    return _ENDING.sub("", name)


def _last(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name
