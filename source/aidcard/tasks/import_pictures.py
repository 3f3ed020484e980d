"""Reads the pictures that imported documents name, and writes them into the game's folder."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.model.base import ParseError
from aidcard.output import write_files
from aidcard.syntax import files

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class PictureFinder:
    """Reads pictures only from a document's own folder, or from a folder that the user named."""

    def __init__(self, names: Sequence[str]) -> None:
        self._folders = [Path(name) for name in names if os.path.isdir(name)]  # noqa: PTH112
        self._budget, self._read = ImportBudget(), dict[Path, bytes]()

    def read(self, document: str, name: str) -> bytes:
        folder = Path(document).parent
        root = next((top for top in self._folders if folder.is_relative_to(top)), folder)
        # Files that are dropped on the editor lose their folders, and the spaces in their names.
        last = PureWindowsPath(name)
        plain = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", last.stem)) + last.suffix
        for typed in (name, last.name, plain):
            with suppress(ParseError):
                path = files.inside(root, folder, typed)
                if path.suffix.lower() in PICTURE_ENDINGS and path not in self._read:
                    self._read[path] = data = files.read_bytes(path, files.LARGEST_ASSET)
                    self._budget.add(ImportLimit.BYTES, len(data), ImportLocation(document))
                if path in self._read:
                    return self._read[path]
        raise ParseError("they are not in the document's folder", "put them there")


def write_or_raise(folder: Path, contents: Mapping[str, bytes]) -> None:
    if problem := write_files(folder, contents, out=folder):
        at = ImportLocation(str(folder / next(iter(contents))))
        raise CannotImport(at, problem.message, problem.hint, problem.code)


def write_pictures(folder: Path, pictures: Mapping[str, bytes]) -> list[Path]:
    """Write the pictures that the folder does not have yet, and return their paths."""
    new = {folder / name: data for name, data in pictures.items()}
    new = {path: data for path, data in new.items() if not os.path.lexists(path)}
    if new:
        write_or_raise(next(iter(new)).parent, {path.name: data for path, data in new.items()})
    return list(new)


@contextmanager
def pictures_written(folder: Path, pictures: Mapping[str, bytes]) -> Iterator[None]:
    """Write pictures, and remove them again if the game cannot be written."""
    written = write_pictures(folder, pictures)
    try:
        yield
    except BaseException:
        with suppress(OSError):
            for path in written:
                path.unlink()
            for path in written[:1]:
                path.parent.rmdir()
        raise
