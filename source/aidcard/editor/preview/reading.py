"""The preview's jobs that load a game and make its web pages. They run in a worker process."""

import gc
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from aidcard.builder.documents import Documents
from aidcard.builder.options import BuildOptions
from aidcard.builder.site import HISTORY_PAGE, SiteBuilder
from aidcard.checks.notices import unplaced_blocks
from aidcard.diagnostics import GameError, Problem
from aidcard.document.frame import resolve_frame
from aidcard.document.inline import plain
from aidcard.editor.preview.results import (
    INDEX,
    UNPLACED,
    Document,
    Named,
    PreviewFile,
    Read,
    Version,
)
from aidcard.errata.differences import BOOKLET
from aidcard.errata.history import history_of
from aidcard.model.base import heading
from aidcard.project.games import CheckedGame, has_errors, sorted_findings, try_load_and_check
from aidcard.project.languages import in_language
from aidcard.project.named_files import named_by
from aidcard.syntax.files import root_of
from aidcard.web.block_cache import BlockCache


def read(
    file: Path,
    root: Path | None,
    options: BuildOptions,
    unsaved: Mapping[Path, bytes] | None = None,
) -> Iterator[Read | Version | Named]:
    """Load a game. Yield its findings, its summary, and the files to watch.

    A game with errors gets no summary, unless `options.draft` allows a draft.
    """

    def files_to_watch() -> Named:
        return Named(frozenset(named_by(file, root_of(file, root), loaded)))

    # Nearly every object lives until the job ends, and the worker collects them then.
    gc.disable()
    loaded = None
    try:
        result = try_load_and_check(file, root, unsaved)
        loaded = result.loaded if isinstance(result, CheckedGame) else result
        if isinstance(result, CheckedGame):
            try:
                result = in_language(result, next(iter(options.languages), None))
            except GameError as error:
                result = replace(loaded, findings=[*result.findings, *error.findings])
        yield Read(sorted_findings(result.findings))
        broken = has_errors(result.findings)
        if isinstance(result, CheckedGame) and (options.draft or not broken):
            documents = Documents(result, replace(options, draft=broken), for_editor=True)
            yield _summary(documents)
        yield files_to_watch()
    except Exception:
        # The preview must also notice the edit that fixes this.
        yield files_to_watch()
        raise
    finally:
        gc.enable()


def write(version: Version, name: str, root: Path | None) -> Iterator[PreviewFile]:
    """Yield the web reference, or a page that it links to."""
    yield _web_page(Documents(version.checked(), version.options, for_editor=True), name, root)


@lru_cache(maxsize=1)
def _block_cache(options: BuildOptions) -> BlockCache:
    """Return a cache that lasts from one save to the next, until the options change."""
    return BlockCache()


def _summary(documents: Documents) -> Version:
    context, index = documents.whole_context, documents.whole_context.index
    listed = [
        Document(card.id, "card", plain(resolve_frame(context, card, False).title) or card.id)
        for card in documents.cards
    ]
    listed += (Document(book.id, "book", index.plain(heading(book))) for book in documents.books)
    unplaced = tuple(block.id for block in unplaced_blocks(documents.checked.check_context))
    if documents.booklet():
        listed.append(Document(BOOKLET, "book", index.game.say("differences")))
    if unplaced:
        listed.append(Document(UNPLACED, "unplaced", "On no card"))
    pages = [INDEX, *(f"{card.id}.html" for card in documents.cards)]
    if index.game.revisions:
        pages.append(HISTORY_PAGE)
    return Version(
        title=index.plain(index.game.title),
        revision=index.plain(index.game.revision) if index.game.revision else "",
        documents=tuple(listed),
        pages=tuple(pages),
        options=documents.options,
        loaded=pickle.dumps(documents.checked.loaded),
        unplaced=unplaced,
    )


def _web_page(documents: Documents, name: str, root: Path | None) -> PreviewFile:
    checked, site = documents.checked, SiteBuilder(documents)
    problems: list[Problem] = []
    try:
        if name == INDEX:
            data = site.preview_reference(_block_cache(documents.options))
        elif name == HISTORY_PAGE:
            history, problems = history_of(checked, root)
            data = site.history_page(history)
        else:
            data = site.card_page(name.removesuffix(".html"))
    except GameError as error:
        return PreviewFile(findings=tuple(f for f in error.findings if f not in checked.findings))
    return PreviewFile(data, tuple(map(checked.loaded.places.locate, problems)))
