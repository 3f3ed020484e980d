"""What the preview shows, and which files it still has to make."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Condition
from typing import NamedTuple

from aidcard.diagnostics import Finding
from aidcard.editor.preview.results import Page, PreviewFile, Version
from aidcard.project.games import has_errors, sorted_findings


class ShownPage(NamedTuple):
    """A page, the PDF that has it, and the save that it shows."""

    page: Page
    pdf: PreviewFile
    save: int


@dataclass
class FileState:
    """The state of a card, a book or a web page."""

    # The last result without errors or, if there has been none, the last result.
    shown: PreviewFile
    # The result shown before that, since a browser may still ask for its pictures.
    previous: PreviewFile
    # The save number and the findings of the latest attempt to make the file.
    save: int = 0
    findings: tuple[Finding, ...] = ()
    # The digest of the data that is shown, and whether a later attempt has failed.
    digest: str = ""
    outdated: bool = False
    # By number, the pages of a long book that are newer than `shown`.
    ahead: dict[int, ShownPage] = field(default_factory=dict)

    @property
    def pages(self) -> list[ShownPage]:
        return [
            self.ahead.get(number) or ShownPage(page, self.shown, self.save)
            for number, page in enumerate(self.shown.pages, 1)
        ]


class PreviewState:
    """Shared by many threads: hold its condition's lock to read, and use `changing` to write."""

    def __init__(self, shows_errors: bool = False) -> None:
        """With `shows_errors`, pages with errors replace the last good ones."""
        self.shows_errors = shows_errors
        self.condition = Condition()
        # Saves are numbered from 1. A good save is one that can be shown.
        self.last_checked_save = self.last_good_save = 0
        self.reading = self.closed = False
        # The findings from loading and checking the game.
        self.found: tuple[Finding, ...] = ()
        self.version: Version | None = None
        # The key is the id of a card or book, or the name of a web page.
        self.files: dict[str, FileState] = {}
        # The key of the file that the browser shows.
        self.viewed = ""
        # The document and the save that each printer is working on.
        self.printing: dict[str, tuple[str, int]] = {}
        # How many retyped texts are waiting for a printer. They go before all other work.
        self.retyping = 0
        self._run_id, self._change_count = secrets.token_hex(4), 0

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and afterwards wake the threads that wait for a change."""
        with self.condition:
            yield
            self._change_count += 1
            self.condition.notify_all()

    @property
    def stamp(self) -> str:
        """A string that differs after every change, and after the server is restarted."""
        return f"{self._run_id}.{self._change_count}"

    @property
    def document_ids(self) -> list[str]:
        return [document.id for document in self.version.documents] if self.version else []

    @property
    def findings(self) -> tuple[Finding, ...]:
        """All findings, except for layout findings that are about an older save."""
        findings = list(self.found)
        if self.last_good_save == self.last_checked_save or not has_errors(self.found):
            findings += (finding for file in self.files.values() for finding in file.findings)
        return sorted_findings(findings)

    @property
    def busy(self) -> bool:
        all_printed = all(map(self.is_current, self.document_ids))
        return self.reading or not self.last_checked_save or not all_printed

    def is_current(self, name: str) -> bool:
        return name in self.files and self.files[name].save >= self.last_good_save

    def set_version(self, version: Version, save: int) -> None:
        self.version, self.last_good_save = version, save
        names = {*self.document_ids, *version.pages}
        self.files = {name: file for name, file in self.files.items() if name in names}
        # A web page is made again only if it is viewed, so its findings might never go away.
        for name in self.files.keys() & version.pages:
            self.files[name].findings = ()

    def set_file(self, name: str, result: PreviewFile, save: int) -> None:
        file = self.files.setdefault(name, FileState(PreviewFile(), PreviewFile()))
        if save < file.save:
            return
        if result.first_page:
            for number, page in enumerate(result.pages, result.first_page):
                file.ahead[number] = ShownPage(page, result, save)
            return
        file.save, file.findings, file.ahead = save, result.findings, {}
        shown_is_good = bool(file.shown.data) and not has_errors(file.shown.findings)
        file.outdated = not result.data or (
            shown_is_good and has_errors(result.findings) and not self.shows_errors
        )
        if not file.outdated:
            file.previous, file.shown = file.shown, result
            file.digest = hashlib.sha256(result.data).hexdigest()[:20]

    def next_to_print(self, printer: str) -> str | None:
        """Return the document or web page that the `front` or `back` printer should make now.

        The front printer makes only the viewed one, so that it is free for the next save.
        """
        ids = self.document_ids
        started = {name for name, save in self.printing.values() if save == self.last_good_save}
        names = [*ids, *(self.version.pages if self.version else ())]
        first = self.viewed if self.viewed in names else next(iter(names), "")
        if self.retyping or not first:
            return None
        if printer == "back" and not self.is_current(first):
            return None
        wanted = [first] if printer == "front" else ids
        return next((n for n in wanted if not self.is_current(n) and n not in started), None)
