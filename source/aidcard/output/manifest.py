"""The list of the files that aidcard wrote in a folder.

The manifest is published with the folder, so it holds no paths. It may also come with a
downloaded game, so it can name only files in its own folder, of the types that aidcard writes.
"""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from aidcard.syntax.files import disk_name, plain_file, read_plain, readable

_PIECE = 1_000_000
MANIFEST = ".aidcard-files.json"
# The game id of an entry in the older manifest format, which has none.
UNKNOWN_GAME = "unknown"
_OUTPUT_NAME = re.compile(r"[^./\\:\0][^/\\:\0]*\.(pdf|html|js|json|md|mmd|csv|png|vmod)")


@dataclass(frozen=True)
class ManifestEntry:
    digest: str
    # See `Origin` for these two.
    game: str
    state: str
    command: str
    private: bool = False
    # The code of the translation that the file is in, if any.
    language: str = ""


@dataclass
class Manifest:
    folder: Path
    # By file name, the latest last. While a file is being replaced it has both its old and its new
    # entry, so that it is recognised even if the process is killed.
    entries: dict[str, list[ManifestEntry]]

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """Read a folder's manifest. A missing or damaged one counts as empty."""
        data = plain_file(folder / MANIFEST, 10_000_000) or b"{}"
        try:
            listed = msgspec.json.decode(data, type=dict[str, list[ManifestEntry | str]])
        except (msgspec.MsgspecError, ValueError, RecursionError):
            listed = {}
        entries = {}
        for name, items in listed.items():
            match items:
                case [str(command), str(digest)]:
                    items = [ManifestEntry(digest, UNKNOWN_GAME, UNKNOWN_GAME, command)]
            if _OUTPUT_NAME.fullmatch(name) and (
                valid := [i for i in items if isinstance(i, ManifestEntry)]
            ):
                entries[disk_name(name)] = valid
        return cls(folder, entries)

    @property
    def path(self) -> Path:
        return self.folder / MANIFEST

    def encode(self) -> bytes:
        listed = {readable(name): entries for name, entries in sorted(self.entries.items())}
        return msgspec.json.format(msgspec.json.encode(listed), indent=1) + b"\n"

    def current_entry(self, name: str) -> ManifestEntry | None:
        """Return the entry that matches a file's bytes, or None if it is unlisted or changed."""
        digests = read_plain(self.folder / name, file_digests) or ()
        return next((e for e in reversed(self.entries.get(name, ())) if e.digest in digests), None)

    def match_case(self, names: list[str]) -> None:
        """Rename the entries that differ from one of `names` only in case, if both are one file.

        For example, `Aid.pdf` becomes `aid.pdf` on a disk that ignores case.
        """
        by_case = {name.casefold(): name for name in names}
        for old in list(self.entries):
            new = by_case.get(old.casefold(), old)
            paths = self.folder / old, self.folder / new
            if new != old and all(map(Path.exists, paths)) and paths[0].samefile(paths[1]):
                self.entries.setdefault(new, []).extend(self.entries.pop(old))


def file_digests(file: BinaryIO) -> tuple[str, str]:
    """Hash a file without the style of its line ends, which Git changes, and then exactly."""
    loose, exact = hashlib.sha256(), hashlib.sha256()
    # A file with photographs is too large to copy. A piece ends with a whole line.
    while piece := file.read(_PIECE) + file.readline():
        loose.update(piece.replace(b"\r\n", b"\n"))
        exact.update(piece)
    return loose.hexdigest(), exact.hexdigest()
