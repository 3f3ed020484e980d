"""Keeps the preview's state up to date with a game's files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, RLock, Thread
from typing import TypeVar

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import Problem
from aidcard.editor.preview import printing, reading
from aidcard.editor.preview.jobs import Job, JobRunner
from aidcard.editor.preview.results import Named, PreviewFile, Read, Version
from aidcard.editor.preview.state import PreviewState
from aidcard.editor.preview.watcher import Watcher
from aidcard.project.games import finding_without_line
from aidcard.syntax.files import plain_file

T = TypeVar("T")
# In characters. A longer text waits for the loader, which applies the limits.
_MAX_RETYPED = 5000


class PreviewWorkers:
    """They serve one game after another, since a new worker spends seconds on its imports."""

    def __init__(self) -> None:
        # The printers get a lower CPU priority than the reader, so that findings appear first.
        self.reader, self.printers = JobRunner(), {"front": JobRunner(2), "back": JobRunner(10)}

    def warm_up(self) -> None:
        """Let the first printer do its imports while a game is being chosen or read."""
        arguments = printing.warm_up, lambda _: None, lambda: False
        Thread(target=self.printers["front"].run, args=arguments, daemon=True).start()

    def close(self) -> None:
        for runner in (self.reader, *self.printers.values()):
            runner.close()


class PreviewUpdater:
    def __init__(
        self,
        workers: PreviewWorkers,
        file: Path,
        root: Path | None,
        options: BuildOptions,
        shows_errors: bool = False,
    ) -> None:
        """Watch the game in `file`.

        `file` and `root` must be absolute, since the working folder may be deleted and created
        again.
        """
        self.file, self._root, self._options = file, root, options
        self.state = PreviewState(shows_errors)
        # The code of the translation on view, or "" for the game's own language.
        self.language = next(iter(options.languages), "")
        # Hold this from saving a file until `refresh`, or the game is read twice.
        self.saving = RLock()
        self._saves = 0
        self._trial: dict[Path, tuple[bytes, bytes]] = {}
        self._reader, self._printers = workers.reader, workers.printers
        self._watcher, self._stop = Watcher([file]), Event()
        # The worker that has made each file last, and so still has its passages.
        self._printed_by: dict[str, JobRunner] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Update the state in the background until the `with` block ends."""
        Thread(target=self._read_loop, daemon=True).start()
        for printer, runner in self._printers.items():
            Thread(target=self._print_loop, args=(runner, printer), daemon=True).start()
        try:
            yield
        finally:
            self._stop.set()
            with self.state.changing():
                self.state.closed = True

    def refresh(self, trial: dict[Path, tuple[bytes, bytes]] | None = None) -> int:
        """Read the game again, and return the number that this save will have.

        `trial` has the old and new bytes of files, for an edit that is shown but not saved yet.
        """
        with self.state.condition:
            self._trial, self._watcher.touched = trial or {}, True
            return self._saves + 1

    def retype(self, book: str, at: str, text: str) -> bool:
        """Show a changed text of a book on its page at once. Return whether that was possible."""
        state, pages = self.state, list[PreviewFile]()
        with state.condition:
            if book not in self._printed_by or len(text) > _MAX_RETYPED:
                return False
            state.retyping += 1
        try:
            job = partial(printing.retype, book, at, text)
            self._run(self._printed_by[book], job, pages.append, lambda: False)
        finally:
            with state.changing():
                state.retyping -= 1
                for file in pages if book in state.files else ():
                    state.set_file(book, file, state.files[book].save)
        return bool(pages)

    def web_page(self, name: str) -> PreviewFile | None:
        """Return a web page. It is made when it is viewed or asked for."""
        state = self.state
        with state.condition:
            state.condition.wait_for(lambda: not state.reading)
            version, save = state.version, state.last_good_save
            outdated = not state.is_current(name)
        if version and name in version.pages and outdated:
            job = partial(reading.write, version, name, self._root)
            self._make_file(self._reader, job, name, save, lambda: state.last_good_save != save)
        with state.condition:
            return state.files[name].shown if name in state.files else None

    def _run(
        self,
        runner: JobRunner,
        job: Job[T],
        on_result: Callable[[T], None],
        is_stale: Callable[[], bool],
    ) -> Problem | None:
        return runner.run(job, on_result, lambda: self._stop.is_set() or is_stale())

    def _read_loop(self) -> None:
        while self._watcher.wait_for_change(self._stop):
            with self.saving, self.state.condition:
                self._watcher.reset()
                self._saves, trial = self._saves + 1, self._trial
            # A trial must not hide what another program has saved since.
            unsaved = {path: new for path, (old, new) in trial.items() if plain_file(path) == old}
            self._read_game(self._saves, unsaved)

    def _read_game(self, save: int, unsaved: dict[Path, bytes]) -> None:
        state = self.state
        with state.changing():
            state.reading = True
            # Until the game has loaded without errors, a draft is better than nothing.
            draft = state.shows_errors or not state.version or state.version.options.draft
            options = replace(self._options, draft=draft, languages=(self.language,))
        job = partial(reading.read, self.file, self._root, options, unsaved)
        problem = self._run(
            self._reader, job, partial(self._store, save), self._watcher.has_changed
        )
        with state.changing():
            if problem:
                earlier = state.found if state.last_checked_save == save else ()
                self._store(save, Read((*earlier, finding_without_line(problem, str(self.file)))))
            state.reading = False

    def _store(self, save: int, result: Read | Version | Named) -> None:
        if isinstance(result, Named):
            self._watcher.watch(result.paths)
            return
        state = self.state
        with state.changing():
            if isinstance(result, Read):
                state.last_checked_save, state.found = save, result.findings
            else:
                state.set_version(result, save)

    def _print_loop(self, runner: JobRunner, printer: str) -> None:
        state = self.state
        while True:
            with state.condition:
                state.printing.pop(printer, None)
                state.condition.wait_for(lambda: state.closed or state.next_to_print(printer))
                if state.closed or not (name := state.next_to_print(printer)) or not state.version:
                    return
                save = state.last_good_save
                job: Job[PreviewFile] = (
                    partial(reading.write, state.version, name, self._root)
                    if name in state.version.pages
                    else partial(printing.preview_pdf, state.version, name, printer == "front")
                )
                state.printing[printer] = name, save
            self._make_file(runner, job, name, save, partial(self._is_superseded, printer, save))

    def _is_superseded(self, printer: str, save: int) -> bool:
        """Return whether a PDF job for `save` should stop for a newer save or a retyped text.

        A job of the `front` printer also stops if the document on view now needs printing.
        """
        state = self.state
        with state.condition:
            urgent = printer == "front" and bool(state.next_to_print(printer))
            return urgent or bool(state.retyping) or save != state.last_good_save

    def _make_file(
        self,
        runner: JobRunner,
        job: Job[PreviewFile],
        name: str,
        save: int,
        is_stale: Callable[[], bool],
    ) -> None:
        def store(file: PreviewFile) -> None:
            with self.state.changing():
                if self.state.last_good_save == save:
                    self.state.set_file(name, file, save)
                    if file.data and not file.first_page:
                        self._printed_by[name] = runner

        if problem := self._run(runner, job, store, is_stale):
            store(PreviewFile(findings=(finding_without_line(problem, str(self.file)),)))
