"""Collects the files to import, and makes sure that no other file is read."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from aidcard.importers import ImportInput, readers
from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.records import ImportNotes, Kind
from aidcard.model.base import ParseError
from aidcard.syntax import files
from aidcard.tasks.import_pictures import PICTURE_ENDINGS

# A folder may also hold files of other kinds, such as pictures.
_OTHERS = 10


def gathered(names: Sequence[str], remarks: ImportNotes) -> Iterator[ImportInput]:
    budget = ImportBudget()
    for name in names:
        at, top = ImportLocation(name), Path(name)
        if name == "-":
            data = sys.stdin.buffer.read(budget.room(ImportLimit.BYTES) + 1)
            budget.add(ImportLimit.BYTES, len(data), ImportLocation("Pasted"))
            yield ImportInput("Pasted", data)
            continue
        folder = os.path.isdir(top)  # noqa: PTH112
        paths = list(_files_in(top, remarks)) if folder else [top]
        if not paths:
            hint = f"files end in {', '.join(readers.FORMATS)}"
            raise CannotImport(at, "this folder has nothing to import", hint)
        budget.add(ImportLimit.FILES, len(paths), at)
        for path in paths:
            data = _read(path, at, budget)
            if not folder:
                yield ImportInput(name, data)
            elif data.strip():
                folders = top.resolve().name, *path.parent.relative_to(top).parts
                yield ImportInput(str(path), data, folders)
            else:
                remarks.gather(at, "empty files were not used", path.name, Kind.LEFT_OUT)


def _read(path: Path, at: ImportLocation, budget: ImportBudget) -> bytes:
    try:
        data = files.read_bytes(path, budget.room(ImportLimit.BYTES))
    except ParseError as misread:
        if misread.code == "too-large":
            raise ImportLimit.BYTES.passed(at) from misread
        raise CannotImport(at, str(misread), misread.hint, misread.code) from misread
    budget.add(ImportLimit.BYTES, len(data), at)
    return data


def _files_in(top: Path, remarks: ImportNotes) -> Iterator[Path]:
    def order(path: Path) -> list[object]:
        """Sort as a file manager does, except that a folder's index page comes first."""
        return [
            (not re.match(r"#|(?:_?index|readme)\.", part), re.sub(r"\d+", _padded, part))
            for part in (step.casefold() for step in path.relative_to(top).parts)
        ]

    at, found = ImportLocation(str(top)), list[Path]()
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name[0] != "."]
        linked = [name for name in inner if Path(folder, name).is_symlink()]
        found += [Path(folder, name) for name in names + linked if not name.startswith((".", "~$"))]
        ImportLimit.FILES.check(len(found) // _OTHERS, at)
        ImportLimit.LEVELS.check(len(Path(folder).relative_to(top).parts), at)
    for path in sorted(found, key=order):
        name = str(path.relative_to(top))
        if path.is_symlink():
            remarks.gather(at, "links to other files were not followed", name, Kind.LEFT_OUT)
        elif path.suffix.lower() in readers.FORMATS:
            yield path
        elif path.suffix.lower() not in PICTURE_ENDINGS:
            remarks.gather(at, "files of other kinds were not used", name, Kind.LEFT_OUT)


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(9)
