"""Identifies the game, and the state of that game, that an output file was made from."""

import os
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from aidcard.loader import LoadedGame
from aidcard.project.games import CheckedGame
from aidcard.project.named_files import named_by
from aidcard.resources import GAMES
from aidcard.runtime.cache import digest
from aidcard.syntax.files import readable


@dataclass(frozen=True)
class Origin:
    """The game that an output was made from. The defaults mean none, as for the front page."""

    # The game's main file, as the user named it.
    file: Path | None = None
    title: str = ""
    # A digest of the game as loaded, so comments and spacing do not count.
    # It is empty for an output that no edit makes outdated.
    state: str = ""
    # The files that the game reads. No command may replace or remove them.
    sources: frozenset[str] = frozenset()
    # The name of the game's output folder.
    name: str = ""
    # For a translation: its code, which is the name of its subfolder.
    language: str = ""

    @classmethod
    def of(cls, checked: CheckedGame) -> "Origin":
        # All languages have one state, so that building one does not make another outdated.
        loaded = checked.loaded.source or checked.loaded
        file, layouts = loaded.file, loaded.assets.layouts
        sources = {*named_by(file, Path(file.resolve().anchor), loaded)}
        sources |= {Path(source.name) for source in layouts.values()}
        paths = frozenset(map(_comparable, sources))
        title, language = checked.game.title.original.source, checked.game.language
        language = language if checked.loaded.source else ""
        return cls(file, title, state_of(loaded), paths, loaded.name, language)

    def folder(self, out: Path) -> Path:
        """Return the folder that the game's files go to in this language."""
        return out / self.name / self.language

    def is_source(self, path: Path) -> bool:
        return _comparable(path) in self.sources

    def game_id(self, folder: Path) -> str:
        """Return a digest of the relative path from the output folder to the game's file.

        The digest stays the same when both move together, and reveals no folder name.
        """
        if not self.file:
            return ""
        file, start = _as_on_disk(self.file), _as_on_disk(folder)
        if file.is_relative_to(bundled := _as_on_disk(GAMES)):
            route = f"bundled:{file.relative_to(bundled).as_posix()}"
        elif file.drive == start.drive:
            route = Path(os.path.relpath(file, start)).as_posix()
        else:
            route = file.as_posix()
        return digest(unicodedata.normalize("NFC", readable(route)))[:16]


def state_of(loaded: LoadedGame) -> str:
    """Return a digest of a game as loaded, and not only of the part that is shared."""
    # A layout's `Source` has a path, which depends on where the command is run.
    lines = sorted((name, source.lines) for name, source in loaded.assets.layouts.items())
    layers = [
        (layer.title, [(o.name, o.base_text) for o in layer.overrides]) for layer in loaded.layers
    ]
    base = loaded.base and (state_of(loaded.base), layers)
    return digest(
        loaded.game, replace(loaded.assets, layouts={}), lines, base, loaded.translation_files
    )


def without_case(name: str) -> str:
    """Normalise a file name in the way that most Windows and macOS disks compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def _comparable(path: Path) -> str:
    return without_case(os.path.realpath(path))


def _as_on_disk(path: Path) -> Path:
    """Resolve a path to the letter case on disk. On macOS, `resolve` keeps the typed case."""
    anchor, *parts = path.resolve().parts
    found = Path(anchor)
    for part in parts:
        ignores_case = os.path.lexists(found / part.swapcase())
        names = [entry.name for entry in found.glob("*")] if ignores_case else []
        matches = (name for name in names if without_case(name) == without_case(part))
        found /= part if part in names else next(matches, part)
    return found
