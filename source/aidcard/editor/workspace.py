"""The game that the editor has open, with its preview and its history."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import Literal

from aidcard.builder.options import BuildOptions
from aidcard.editing import EditableGame, EditError
from aidcard.editor import starting
from aidcard.editor.finishing import Job, Made
from aidcard.editor.preview.jobs import JobRunner
from aidcard.editor.preview.live import PreviewUpdater, PreviewWorkers
from aidcard.editor.preview.state import PreviewState
from aidcard.editor.session import Session
from aidcard.resources import GAMES
from aidcard.tasks.import_ import Imported, import_files
from aidcard.tasks.import_pictures import PICTURE_ENDINGS

# `serve` is the command of that name. An `example` or an `import` can be copied, and then edited.
Mode = Literal["edit", "serve", "example", "import"]


@dataclass
class PendingImport:
    """Imported files that the user is looking at, and has not kept yet."""

    folder: Path
    sources: list[str]
    # The user's choices, by the ids of the guesses.
    corrections: dict[str, str]
    result: Imported
    # The game that was open before, to which they can be added.
    previous: "OpenGame | None"


@dataclass
class OpenGame:
    session: Session
    updater: PreviewUpdater
    mode: Mode
    pending: PendingImport | None = None
    # The game with an edit that is still being typed.
    trial: EditableGame | None = None
    running: ExitStack = field(default_factory=ExitStack)


class Workspace:
    def __init__(self, options: BuildOptions, read_only: bool = False) -> None:
        self._options, self.read_only = options, read_only
        self.game: OpenGame | None = None
        self._no_game = PreviewState()
        self._lock, self._finisher, self.workers = Lock(), JobRunner(), PreviewWorkers()
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # The files that the latest jobs made, by a name of their own.
        self.downloads: dict[str, Mapping[str, bytes]] = {}
        # `visited` is set by every request, and `quit` when the user chooses Quit.
        self.visited, self.quit = Event(), Event()

    @property
    def state(self) -> PreviewState:
        return self.game.updater.state if self.game else self._no_game

    def open(self, file: Path, root: Path | None = None) -> None:
        mode: Mode = "example" if file.resolve().is_relative_to(GAMES) else "edit"
        self._show(Session(file, root), "serve" if self.read_only else mode)
        if mode == "edit" and not self.read_only:
            starting.remember(file)

    def close_game(self) -> None:
        """Go back to the start screen, or from an import to the game that was open before it."""
        previous = self.game.pending.previous if self.game and self.game.pending else None
        self._show(previous.session, previous.mode) if previous else self._replace(None)

    def close(self) -> None:
        self._replace(None)
        self.workers.close()
        self._finisher.close()
        self._scratch.cleanup()

    def _show(self, session: Session, mode: Mode, pending: PendingImport | None = None) -> None:
        updater = PreviewUpdater(
            self.workers, session.file, session.root, self._options, mode != "serve"
        )
        game = OpenGame(session, updater, mode, pending)
        game.running.enter_context(updater.running())
        self._replace(game)

    def _replace(self, game: OpenGame | None) -> None:
        with self._lock:
            old, self.game = self.game, game
        if old:
            # This waits for an edit that is being saved.
            with old.session.lock:
                old.running.close()
        with self._no_game.changing():
            pass

    def preview_import(self, files: Mapping[str, bytes]) -> None:
        """Import files into a temporary game, and show it."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch.name))
        for name, data in files.items():
            (folder / name).write_bytes(data)
        # Pictures are there only for the documents that name them.
        names = [name for name in files if not name.lower().endswith(PICTURE_ENDINGS)]
        self._import([str(folder / name) for name in names or files], {})

    def correct_import(self, guess: str, choice: str) -> None:
        """Import the same files again, with one more correction."""
        pending = self.game.pending if self.game else None
        if not pending:
            raise EditError("there is no import to correct", "import the files again")
        self._import(pending.sources, pending.corrections | {guess: choice})
        shutil.rmtree(pending.folder, ignore_errors=True)

    def _import(self, sources: list[str], corrections: dict[str, str]) -> None:
        file = Path(tempfile.mkdtemp(dir=self._scratch.name), "game.yaml")
        result = import_files(sources, out=file, corrections=corrections)
        previous = self.game.pending.previous if self.game and self.game.pending else self.game
        previous = previous if previous and previous.mode == "edit" else None
        pending = PendingImport(file.parent, sources, corrections, result, previous)
        self._show(Session(file, None), "import", pending)

    def add_import(self) -> None:
        """Add the imported files to the game that was open before."""
        pending = self.game.pending if self.game else None
        if not pending or not pending.previous:
            raise EditError("there is no game to add this to", "keep it as a new game")
        session = pending.previous.session
        with session.recording():
            import_files(
                pending.sources,
                into=str(session.file),
                root=session.root,
                corrections=pending.corrections,
            )
        self.close_game()
        for folder in (pending.folder, Path(pending.sources[0]).parent):
            shutil.rmtree(folder, ignore_errors=True)

    def make(self, session: Session, job: Job) -> Made:
        results: list[Made] = []
        run: partial[Iterator[Made]] = partial(job.run, session.file, session.root)
        problem = self._finisher.run(run, results.append, lambda: False)
        return results[0] if results else Made(errors=(problem.message,) if problem else ())
