"""The files of a build while they are in memory, and their cache."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import Finding, Problem
from aidcard.output import Origin
from aidcard.output.origin import state_of
from aidcard.project.games import CheckedGame, StrPath
from aidcard.project.revisions import RECORD_FILE
from aidcard.runtime.cache.store import LARGEST_ENTRY

if TYPE_CHECKING:
    from aidcard.builder.documents import Documents
    from aidcard.errata.history import History
    from aidcard.pdf.merge import MergedPdf


@dataclass(frozen=True)
class BuildContents:
    """The part of a build that is cached. It has no paths and no line numbers."""

    # These three use file names.
    files: dict[str, bytes]
    type_sizes: dict[str, tuple[float, ...]]
    private: tuple[str, ...]
    problems: tuple[Problem, ...]
    remarks: tuple[str, ...]

    @classmethod
    def of(
        cls, documents: "Documents", pdfs: dict[str, "MergedPdf"], pages: dict[str, bytes]
    ) -> "BuildContents":
        files = {}
        if not documents.options.single_file:
            files = {f"{name}.pdf": pdf.data for name, pdf in pdfs.items() if pdf.data}
        files |= pages
        record = documents.panel_record(pdfs)
        if record.cards and not documents.options.single_file:
            files[RECORD_FILE] = record.dumped()
        return cls(
            files,
            type_sizes={f"{name}.pdf": pdf.sizes for name, pdf in pdfs.items()},
            private=tuple(f"{name}.pdf" for name in documents.private_ids),
            problems=tuple(problem for pdf in pdfs.values() for problem in pdf.problems),
            remarks=documents.remarks(),
        )


class PendingBuild(NamedTuple):
    """A build that is ready to be written."""

    # One for each language.
    folders: tuple[tuple[Origin, BuildContents], ...]
    findings: tuple[Finding, ...]
    # The record of overrides to save beside the game, if that has changed.
    record: dict[Path, bytes]


class BuildCache:
    """The cache entry for one state of a game with one set of options."""

    def __init__(self, checked: CheckedGame, options: BuildOptions, history: "History") -> None:
        self.origin, self._cache = Origin.of(checked), options.open_cache()
        state = state_of(checked.loaded) if checked.loaded.source else self.origin.state
        self._key = self._cache.key("build", state, history, replace(options, cores=0))

    def get(self) -> BuildContents | None:
        return self._cache.get(self._key, BuildContents)

    def put(self, contents: BuildContents) -> None:
        size = sum(map(len, contents.files.values()))
        # Encoding would copy all the files, only to find that they are too large.
        if self._cache.lasts(contents.problems) and size < LARGEST_ENTRY:
            self._cache.put(self._key, contents)
            self._cache.trim()


def read_history(
    checked: CheckedGame, options: BuildOptions, root: StrPath | None
) -> tuple["History", list[Problem]]:
    """Return what changed in each released revision, if the build has a page for that."""
    if not checked.game.revisions or options.only == "pdf":
        return [], []
    from aidcard.errata.history import history_of

    return history_of(checked, root)
