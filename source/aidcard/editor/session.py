"""Changes one game's files, and keeps the history for undo.

The files are the only state: each change starts from what is on disk, and is saved before the
browser gets an answer.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import RLock

from aidcard.diagnostics import GameError
from aidcard.editing import EditableGame, EditError, base_is_read_only
from aidcard.editor.actions import Action, Done
from aidcard.loader import load_file
from aidcard.model.base import ParseError, block_of
from aidcard.project.games import find_game
from aidcard.project.saving import save_changes
from aidcard.runtime.cache import digest
from aidcard.syntax import files

# The old and the new bytes of each file that a change touches.
Changes = dict[Path, tuple[bytes, bytes]]
_REMEMBERED_VERSIONS, _MAX_HISTORY_BYTES = 100, 200_000_000


@dataclass(frozen=True)
class Snapshot:
    """The game's YAML files at one moment. `game` is None if they are not valid YAML."""

    contents: dict[Path, bytes]
    game: EditableGame | None

    def valid_game(self) -> EditableGame:
        """Return `game`, or raise `EditError` if there is none."""
        if not self.game:
            raise EditError("the game's YAML has an error", "correct it in the YAML pane first")
        return self.game

    @cached_property
    def version(self) -> str:
        return digest([(str(path), data) for path, data in self.contents.items()])[:20]

    @cached_property
    def block_digests(self) -> dict[str, int]:
        """A hash of each top-level key, and of each block, card, book and the like."""
        nodes = self.game.tree.nodes.items() if self.game else ()
        return {at: hash(repr(node.value)) for at, node in nodes if at and at.count("/") < 2}


class Session:
    def __init__(self, file: Path, root: Path | None) -> None:
        self.file, self.root = file, root
        self.lock = RLock()
        self._snapshot: Snapshot | None = None
        self._acted_on: Snapshot | None = None
        self._watched: dict[Path, bytes | None] = {}
        self._versions: OrderedDict[str, dict[str, int]] = OrderedDict()
        self.undoable: list[Changes] = []
        self.redoable: list[Changes] = []

    def current(self) -> Snapshot:
        """Return the game as it is on disk now."""
        with self.lock:
            if not self._snapshot or any(_read(p) != data for p, data in self._watched.items()):
                return self._load()
            return self._snapshot

    def latest(self) -> Snapshot:
        """Like `current`, but do not wait for an action. Its answer brings the new game."""
        return self._acted_on or self.current()

    def _load(self) -> Snapshot:
        name = find_game(str(self.file))[0]
        try:
            game = EditableGame(name, self.file, self.root)
        except GameError:
            paths = {self.file: None} | dict.fromkeys(load_file(name, self.file, self.root).files)
            contents = {path: data for path in paths if (data := _read(path)) is not None}
            return self._keep(Snapshot(contents, None), [*paths])
        return self._keep(Snapshot(game.contents, game), [*game.loaded.files])

    def _keep(self, snapshot: Snapshot, paths: list[Path]) -> Snapshot:
        self._snapshot = snapshot
        self._watched = {path: snapshot.contents.get(path) for path in paths}
        self._versions[snapshot.version] = snapshot.block_digests
        self._versions.move_to_end(snapshot.version)
        while len(self._versions) > _REMEMBERED_VERSIONS:
            self._versions.popitem(last=False)
        return snapshot

    def tried(self, action: Action, version: str) -> tuple[Done, Changes]:
        """Return what an action would do. `version` is that of the game that the user saw."""
        with self.lock:
            now = self.current()
            game = now.valid_game()
            seen, block = self._versions.get(version), block_of(action.at)
            if seen is None or seen.get(block) != now.block_digests.get(block):
                message = "someone else has just changed this part of the game"
                raise EditError(message, "look at it, and try again", code="conflict")
            self._acted_on = now
            try:
                done = action.apply(game)
            finally:
                self._acted_on = None
            return done, done.game.changes_since(game)

    def apply(self, action: Action, version: str) -> str:
        """Make and save a change, and return the address to select."""
        with self.lock:
            done, changes = self.tried(action, version)
            self.save(changes)
            self._keep(Snapshot(done.game.contents, done.game), [*done.game.loaded.files])
            return done.select

    def text_of(self, path: Path) -> str:
        """Return a file's text, with plain line ends."""
        data = self.current().contents[path]
        return _decoded(data)[0].removeprefix("\ufeff").replace("\r\n", "\n")

    def write(self, path: Path, text: str, was: str) -> None:
        """Replace a whole file, unless it differs from `was`. Its encoding and line ends stay."""
        with self.lock:
            old = self.current().contents.get(path)
            if old is None or self.text_of(path) != was:
                message = "someone else has changed this file"
                raise EditError(message, "choose which version to keep", code="conflict")
            if self._is_of_base(path):
                raise base_is_read_only(path)
            typed, encoding = _decoded(old)
            text = text.replace("\n", "\r\n") if "\r\n" in typed else text
            text = f"\ufeff{text}" if typed.startswith("\ufeff") else text
            new = text.encode()
            # A file whose encoding lacks a new character becomes UTF-8.
            with suppress(UnicodeError):
                new = files.encode_like(text, old, encoding)
            self.save({path: (old, new)} if new != old else {})

    def _is_of_base(self, path: Path) -> bool:
        if game := self.current().game:
            return any(path in layer.files for layer in game.loaded.layers[:-1])
        # While a file is not valid YAML, only its folder tells whose it is.
        is_outside = not path.resolve().is_relative_to(self.file.parent.resolve())
        return is_outside and "extends" in self.text_of(self.file)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Make whatever the `with` block saves one step of undo."""
        with self.lock:
            before = self.current().contents
            yield
            after = self.current().contents
            self._remember({p: (d, after[p]) for p, d in before.items() if after.get(p, d) != d})

    def undo(self) -> None:
        self._reverse(self.undoable, self.redoable.append)

    def redo(self) -> None:
        self._reverse(self.redoable, self.undoable.append)

    def _reverse(self, history: list[Changes], remember: Callable[[Changes], None]) -> None:
        with self.lock:
            if not history:
                return
            reverse = {path: (new, old) for path, (old, new) in history[-1].items()}
            if any(_read(path) != now for path, (now, _) in reverse.items()):
                history.clear()
                message = "another program has changed the file since, and its change would be lost"
                raise EditError(message, "make the change by hand")
            save_changes(reverse)
            history.pop()
            remember(reverse)

    def save(self, changes: Changes) -> None:
        if changes:
            save_changes(changes)
            self._remember(changes)

    def _remember(self, changes: Changes) -> None:
        if not changes:
            return
        self.undoable.append(changes)
        self.redoable.clear()
        size = sum(len(new) for step in self.undoable for _, new in step.values())
        if size > _MAX_HISTORY_BYTES:
            del self.undoable[: len(self.undoable) // 2]


def _read(path: Path) -> bytes | None:
    try:
        return files.read_bytes(path, files.LARGEST_YAML)
    except ParseError:
        return None


def _decoded(data: bytes) -> tuple[str, str]:
    try:
        encoding = files.decode_text(data)[1]
    except ParseError:
        # The pane shows a stray byte as a replacement character, so that it can be corrected.
        return data.decode(errors="replace"), "utf-8"
    return data.decode(encoding), encoding
