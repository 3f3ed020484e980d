"""Lays out cards and books, and makes their PDFs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aidcard.builder.documents import Documents
from aidcard.diagnostics import GameError
from aidcard.document.book import BookDocument
from aidcard.errata.differences import BOOKLET
from aidcard.pdf.book.whole import OnPages, print_book
from aidcard.pdf.card import get_ready, start_cards
from aidcard.pdf.merge import MergedPdf
from aidcard.pdf.weasy import WeasyBackend
from aidcard.runtime.progress import Progress
from aidcard.runtime.workers import WorkerPool, WorkerStopped, cores


class PdfBuilder:
    """Makes PDFs in memory. Each lists its layout problems, and may have no data because of them.

    A mistake in the game's templates, or a worker that dies, raises `GameError`.
    """

    def __init__(self, documents: Documents, on_pages: OnPages | None = None) -> None:
        self.documents, self._on_pages, options = documents, on_pages, documents.options
        self.backend = WeasyBackend(documents.fonts, documents.templates, options.open_cache())
        self._cores = options.cores or cores()

    def build(
        self, only: str | None = None, progress: Progress | None = None, write: bool = True
    ) -> dict[str, MergedPdf]:
        """Return the PDF of each card and book, by id. Without `write`, only lay them out."""
        documents = self.documents
        skipped = [] if documents.options.prints_private else [*documents.private_ids]
        if order := documents.options.shop:
            skipped += (card.id for card in documents.cards if "cards" not in order.shop.takes)
            skipped += (book.id for book in documents.books if "books" not in order.shop.takes)

        def is_wanted(document_id: str) -> bool:
            return only in (None, document_id) and document_id not in skipped

        cards = [documents.card(card.id) for card in documents.cards if is_wanted(card.id)]
        cards = [card for card in cards if card.faces]
        with self._worker_pool() as pool:
            finish_cards = start_cards(cards, self.backend, pool, write, parallel=self._cores > 1)
            books = {}
            for book_id in (book.id for book in documents.books if is_wanted(book.id)):
                book = documents.book(book_id)
                books[book_id] = print_book(
                    book, self.backend, pool, write, progress, self._on_pages
                )
            if is_wanted(BOOKLET) and (booklet := documents.booklet()):
                books[BOOKLET] = print_book(booklet, self.backend, pool, write)
            return finish_cards() | books

    def build_one(self, document_id: str, progress: Progress | None = None) -> MergedPdf:
        """Return the PDF of one card or book. A card with no faces gives an empty PDF."""
        return self.build(document_id, progress).get(document_id, MergedPdf(b"", (), ()))

    def build_extra_book(self, book: BookDocument) -> MergedPdf:
        """Return the PDF of a book that is not in the game, such as the errata sheet."""
        with self._worker_pool() as pool:
            return print_book(book, self.backend, pool, write=True)

    @contextmanager
    def _worker_pool(self) -> Iterator[WorkerPool]:
        # A long book is worth a second process even while other games use the other cores.
        size = min(max(self._cores, 2), cores())
        try:
            with (
                self.documents.reporting_template_errors(),
                WorkerPool(size, partial(get_ready, self.backend)) as pool,
            ):
                yield pool
        except WorkerStopped as error:
            raise GameError(self.documents.checked.with_problems([error.problem])) from error
        self.backend.cache.trim()
