"""Opens an author's game for editing, and saves it so that either all files change or none."""

import errno
import os
from pathlib import Path

from aidcard.diagnostics import GameError, Source, Span
from aidcard.editing import EditableGame
from aidcard.project.games import find_game, load_and_check
from aidcard.resources import GAMES
from aidcard.runtime.replacing import locked, replace_all


def open_for_editing(game: str, root: Path | None) -> EditableGame:
    """Load a game as an `EditableGame`. Raise `GameError` if a file is not valid YAML."""
    try:
        return EditableGame(*find_game(game), root)
    except GameError as error:
        # An ordinary load explains wrong indentation better.
        raise GameError(load_and_check(game, root).loaded.findings) from error


def save(old: EditableGame, new: EditableGame) -> list[Path]:
    """Write the files that differ and return their paths, or raise `GameError`."""
    return save_changes(new.changes_since(old))


def save_changes(changes: dict[Path, tuple[bytes, bytes]]) -> list[Path]:
    """Like `save`, given the old and the new bytes of each file. A new file was empty."""
    for path in changes:
        if path.is_relative_to(GAMES):
            hint = "copy its folder, and work on the copy"
            raise cannot_save(path, "a bundled game cannot be changed", hint)
    try:
        _replace(changes)
    except OSError as error:
        hint = "check that you may change the file and its folder, and that the disk has room"
        message = f"cannot write to `{error.filename}`: {error.strerror}"
        raise cannot_save(error.filename, message, hint) from error
    return list(changes)


def cannot_save(path: Path | str, message: str, hint: str, code: str = "cannot-write") -> GameError:
    return GameError([Span(Source(str(path))).finding(code, message, hint)])


def _replace(changes: dict[Path, tuple[bytes, bytes]]) -> None:
    # A symbolic link stays, and the file that it leads to is replaced.
    real = {path.resolve(): new for path, (_, new) in changes.items()}
    for path in (path for path, (old, _) in changes.items() if not old):
        path.parent.mkdir(exist_ok=True)
    with locked(path.parent for path in real):
        for path, (old, _) in changes.items():
            if not old and not os.path.lexists(path):
                continue
            if path.read_bytes() != old:
                raise OSError(errno.EBUSY, "it has changed since it was read", str(path))
            if not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        replace_all(real, keep_modes=True)
