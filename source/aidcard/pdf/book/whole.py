"""Makes a book's PDF: fits it to its pages, prints its text, and adds its covers."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from aidcard.diagnostics import Problem
from aidcard.document.book import BookDocument
from aidcard.document.book.passages import Passage
from aidcard.document.inline import plain
from aidcard.layout.book.budget import fit_to_budget
from aidcard.layout.book.chunks import chunks_of
from aidcard.layout.book.covers import end_pages, front_pages, reserved_pages, wrap_around
from aidcard.layout.book.format import BookFormat, book_format, indented
from aidcard.pdf.book.covers import print_covers
from aidcard.pdf.book.scheduler import ChunkScheduler
from aidcard.pdf.merge import Bookmark, MergedPdf, merge, some_pages, sources_of
from aidcard.pdf.weasy import PdfFragment, WeasyBackend
from aidcard.runtime.progress import Progress
from aidcard.runtime.workers import WorkerPool

# Gets some new pages of a long book, and the number of the first, before the rest are ready.
OnPages = Callable[[int, MergedPdf], None]


def print_book(
    book: BookDocument,
    backend: WeasyBackend,
    pool: WorkerPool,
    write: bool,
    progress: Progress | None = None,
    on_pages: OnPages | None = None,
) -> MergedPdf:
    def pass_on(fragment: PdfFragment) -> None:
        if on_pages:
            on_pages(fragment.first_page, some_pages(fragment, book.frame, page_format.size))

    if len(list(chunks_of(book.passages))) <= 1:
        pool, progress, on_pages = WorkerPool(1), None, None
    book = replace(book, contents=indented(book.contents, backend.fonts))
    page_format, anchor_pages, problems = book_format(book), dict[str, int](), list[Problem]()
    if book.pages:
        page_format, anchor_pages, problems = _fit(book, page_format, backend, pool)
    text = ChunkScheduler(
        book, page_format, backend, pool, write, progress, anchor_pages, pass_on
    ).run()
    ending = end_pages(book, text.pages)
    count, fragments, wrap = text.pages + len(ending), text.fragments, b""
    for pages, first in ((front_pages(book), 1), (ending, text.pages + 1)):
        printed, faults = print_covers(backend, book, pages, first)
        fragments, problems = fragments + printed, problems + faults
    if book.covers.wraps:
        printed, faults = print_covers(backend, book, [wrap_around(book, count, backend.fonts)], 1)
        wrap, problems = merge(printed, book.frame, []), problems + faults
    bookmarks = _bookmarks([*book.passages, *(line.passage for line in book.index[:1])])
    return MergedPdf(
        merge(fragments, book.frame, bookmarks) if write else b"",
        (page_format.size,) * count,
        tuple(sorted({*problems, *text.problems}, key=lambda each: (each.at, each.message))),
        sources=sources_of(fragments),
        wrap=wrap,
        blanks=sum(page[0].kind == "blank" for page in ending),
        rules=text.rules,
    )


def _fit(
    book: BookDocument, usual: BookFormat, backend: WeasyBackend, pool: WorkerPool
) -> tuple[BookFormat, dict[str, int], list[Problem]]:
    """Return the format in which a book fills its pages, and the page of each anchor in it."""
    anchor_pages: dict[float, dict[str, int]] = {}

    def length_at(size: float) -> float:
        text = ChunkScheduler(book, replace(usual, size=size), backend, pool, False, None, {}).run()
        anchor_pages[size] = text.anchor_pages
        is_too_large = text.problems and size > max(usual.size, book.type_limits[0])
        return inf if is_too_large else text.pages - text.unused + reserved_pages(book)

    size, problems = fit_to_budget(book, usual.size, length_at)
    return replace(usual, size=size), anchor_pages[size], problems


def _bookmarks(passages: list[Passage]) -> list[Bookmark]:
    bookmarks = []
    for heading in (passage for passage in passages if passage.kind in ("chapter", "section")):
        title = plain(run for run in heading.title if run.role != "mark")
        label = f"{heading.number} {title}".strip()
        bookmarks.append((min(heading.depth, 1), label, heading.anchors[0]))
    return bookmarks
