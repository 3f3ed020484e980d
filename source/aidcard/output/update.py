"""Updates a game's output folder: decides which files may be replaced, and removes old ones."""

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

from aidcard.diagnostics import NOWHERE, Problem
from aidcard.output.manifest import MANIFEST, UNKNOWN_GAME, Manifest, ManifestEntry, file_digests
from aidcard.output.origin import Origin
from aidcard.project.revisions import RECORD_FILE
from aidcard.runtime.replacing import remove_temporary_files, replace_all
from aidcard.syntax.files import plain_file, read_plain

_KEEP = "move or rename what you want to keep, use another `-o`, or add `--force` to overwrite"
# Each pair is a reason why a file may not be replaced, and a hint.
_SOURCE = "the game itself reads", "use another `-o`; not even `--force` replaces a game's own file"
_UNLISTED = "aidcard has no record of writing", _KEEP
_CHANGED = "someone has changed", _KEEP
_OTHER_GAME = (
    "another game of the same name wrote",
    "rename one of the games or use another `-o`; if you moved this game, add `--force` once,"
    " to replace or remove the files that it wrote before the move",
)


@dataclass(frozen=True)
class CleanupPolicy:
    """Says what a command removes, besides files made from an earlier state of the game."""

    command: str
    # Remove the files that these commands wrote in the same folder, unless they are written again.
    supersedes: Collection[str] = ()
    # Remove private files, whichever command or game wrote them.
    removes_private: bool = False


@dataclass(frozen=True, kw_only=True)
class Cleanup:
    """What happened to the files that were outdated or private."""

    removed: tuple[Path, ...] = ()
    # Each file that could not be removed, and why.
    kept: tuple[tuple[Path, str], ...] = ()
    # Which of the removed and kept files are private.
    private: frozenset[Path] = frozenset()

    def __add__(self, other: "Cleanup") -> "Cleanup":
        removed, kept = self.removed + other.removed, tuple(dict(self.kept + other.kept).items())
        return Cleanup(removed=removed, kept=kept, private=self.private | other.private)

    def apart_from(self, written: Collection[Path]) -> "Cleanup":
        """Leave out the files that were removed as outdated, and then written again."""
        return replace(self, removed=tuple(path for path in self.removed if path not in written))


class FolderUpdate:
    """One write to `target`, which is a game's `folder` or a subfolder. Lock `folder` first."""

    def __init__(
        self, folder: Path, target: Path, files: Mapping[str, bytes], origin: Origin, force: bool
    ) -> None:
        self._folder, self._files, self._origin, self._force = folder, files, origin, force
        self._manifest = Manifest.read(target)
        self._manifest.match_case(list(files))
        self._existing = {name: self._manifest.current_entry(name) for name in files}
        self._digests = {name: file_digests(BytesIO(data)) for name, data in files.items()}
        self._differing = [
            name
            for name, data in files.items()
            if read_plain(target / name, file_digests, len(data)) != self._digests[name]
        ]
        self._game_id = origin.game_id(folder)
        # A file with any of these game ids belongs to this game.
        self._our_ids = {self._game_id}
        if origin.file and _recorded_title(folder) in (None, origin.title):
            self._our_ids.add(UNKNOWN_GAME)
        if force:
            self._our_ids |= {entry.game for entry in self._existing.values() if entry}
        # For each file to remove: why it is still there, or "" if it is gone.
        self._removals: dict[Path, str] = {}
        self._private: set[Path] = set()

    def conflicts(self) -> list[Problem]:
        """Return a problem for each reason why files may not be replaced."""
        by_reason: dict[tuple[str, str], list[str]] = {}
        for name in self._differing:
            path, entry = self._manifest.folder / name, self._existing[name]
            # A folder is never replaced. Writing fails on it, and reports that.
            if not os.path.lexists(path) or (path.is_dir() and not path.is_symlink()):
                continue
            if self._origin.is_source(path):
                reason = _SOURCE
            elif self._force or (entry and entry.game in self._our_ids):
                continue
            elif entry:
                reason = _OTHER_GAME
            else:
                reason = _CHANGED if name in self._manifest.entries else _UNLISTED
            by_reason.setdefault(reason, []).append(f"`{path}`")
        problems = []
        for (why, hint), paths in by_reason.items():
            files = "files" if len(paths) > 1 else "a file"
            message = f"this would overwrite {files} that {why}: {', '.join(paths)}"
            problems.append(Problem("would-overwrite", NOWHERE, message, hint))
        return problems

    def write(self, policy: CleanupPolicy, private: Collection[str]) -> Cleanup:
        """Write all the files or none, then remove old ones. Raise `OSError` if writing fails."""
        manifest, written = self._manifest, {}
        for name in self._files:
            entry = self._existing[name]
            # Writing the same bytes does not take a file away from another game.
            if not entry or entry.game in self._our_ids:
                entry = ManifestEntry(
                    self._digests[name][0], self._game_id, self._origin.state, policy.command
                )
            written[name] = [
                replace(entry, private=name in private, language=self._origin.language)
            ]
        if self._differing:
            for name in self._differing:
                manifest.entries[name] = [*manifest.entries.get(name, ()), *written[name]]
            manifest.folder.mkdir(exist_ok=True)
            new = {manifest.folder / name: self._files[name] for name in self._differing}
            replace_all({manifest.path: manifest.encode()} | new)
        manifest.entries |= written
        self._clean(manifest, policy, private)
        # A front page has no game file. The subfolders beside it belong to the games.
        if self._origin.file:
            folders = {self._folder, *(path.parent for path in self._folder.glob(f"*/{MANIFEST}"))}
            for folder in sorted(folders - {manifest.folder}):
                if not folder.is_symlink():
                    self._clean(Manifest.read(folder), replace(policy, supersedes=()), ())
        return Cleanup(
            removed=tuple(path for path, why in self._removals.items() if not why),
            kept=tuple((path, why) for path, why in self._removals.items() if why),
            private=frozenset(self._private),
        )

    def _clean(self, manifest: Manifest, policy: CleanupPolicy, private: Collection[str]) -> None:
        """Remove the unwanted files of one folder, and save its manifest."""
        at_top = manifest.folder == self._folder
        written = self._files if manifest is self._manifest else ()

        def must_hide(name: str, entry: ManifestEntry) -> bool:
            return policy.removes_private and (entry.private or name in private)

        def is_unwanted(name: str, entry: ManifestEntry) -> bool:
            if must_hide(name, entry):
                return True
            # Any other subfolder is the output of a game that was built into this game's folder.
            is_ours = at_top or entry.command == "export" or entry.language
            if entry.game not in self._our_ids or not is_ours:
                return False
            edited = bool(self._origin.state and entry.state) and entry.state != self._origin.state
            # Errata patches need the old record of panels. It has no rules, but it has ids that
            # may have become private.
            is_needed = name == RECORD_FILE and not policy.removes_private
            return (edited and not is_needed) or entry.command in policy.supersedes

        if policy.removes_private:
            remove_temporary_files(manifest.folder)
        before = dict(manifest.entries)
        for name, entries in before.items():
            path = manifest.folder / name
            if (
                name not in written
                and os.path.lexists(path)
                and any(is_unwanted(name, e) for e in entries)
            ):
                current = manifest.current_entry(name)
                if is_unwanted(name, entry := current or entries[-1]):
                    self._removals[path] = (
                        self._remove(path) if current else "someone has changed it"
                    )
                    if must_hide(name, entry):
                        self._private.add(path)
            if not os.path.lexists(path):
                del manifest.entries[name]
                continue
            # Files taken over with `--force` get this game's id, so that a later edit removes them.
            manifest.entries[name] = [
                replace(e, game=self._game_id) if e.game in self._our_ids - {UNKNOWN_GAME} else e
                for e in entries
            ]
        # If this fails, the manifest on disk still recognises every file.
        with suppress(OSError):
            if before and not manifest.entries:
                manifest.path.unlink()
                if not at_top:
                    manifest.folder.rmdir()
            elif (written or manifest.entries != before) and (
                plain_file(manifest.path) != (data := manifest.encode())
            ):
                replace_all({manifest.path: data})

    def _remove(self, path: Path) -> str:
        """Delete a file. Return the reason if that is not possible, or else ""."""
        if self._origin.is_source(path):
            return "the game itself reads it"
        try:
            path.unlink()
        except OSError as error:
            return f"it could not be deleted ({error.strerror})"
        return ""


def _recorded_title(folder: Path) -> object:
    """Return the game's title from a folder's `panels.json`, or None if it cannot be read."""
    try:
        return json.loads(plain_file(folder / RECORD_FILE, 10_000_000) or b"")["title"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
