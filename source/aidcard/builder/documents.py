"""Chooses what players may see of a game, and resolves its cards and books."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property

from aidcard.analysis.index import GameIndex
from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import GameError
from aidcard.document.book import BookDocument, resolve_book, resolve_retyped
from aidcard.document.book.covers import PrinterRules
from aidcard.document.book.passages import Passage
from aidcard.document.card import CardDocument, resolve_card
from aidcard.document.change_marks import ChangeMarker
from aidcard.document.resolver import DocumentContext
from aidcard.errata.differences import booklet_of, marker_of
from aidcard.layout.card.record import BuildRecord
from aidcard.layout.sources import source_mark
from aidcard.model.base import ID
from aidcard.model.book import Book
from aidcard.model.game import Game
from aidcard.pdf.merge import MergedPdf
from aidcard.project.games import CheckedGame
from aidcard.runtime.memory import lasting_objects
from aidcard.sharing import Sharing, report
from aidcard.text.fonts import Fonts
from aidcard.theme.greyscale import in_grey
from aidcard.theme.palette import black_only, palette_of
from aidcard.theme.templates import BadLayout, ThemeTemplates


class Documents:
    """The input of `PdfBuilder` and `SiteBuilder`: a game's cards, books, fonts and templates.

    `marker` marks changed text, for errata. `for_editor` prints the `unsure` notes, as a draft
    does, and makes each PDF record where the game's texts are.
    """

    def __init__(
        self,
        checked: CheckedGame,
        options: BuildOptions,
        marker: ChangeMarker | None = None,
        for_editor: bool = False,
    ) -> None:
        self.checked, self.options = checked, options
        marker = marker or marker_of(checked)
        game, assets = checked.game, checked.loaded.assets
        self._sharing = Sharing(game, for_editor or options.draft)
        self.private_ids = list(self._sharing.privacy.documents)
        # A draft may have a card or book whose id is not safe as a file name.
        whole = self._sharing.whole
        self.books = [book for book in whole.books if book.rules and ID.fullmatch(book.id)]
        self.cards = [card for card in whole.printed_cards if ID.fullmatch(card.id)]
        theme = replace(game.theme, base=options.theme or game.theme.base)
        self.fonts = checked.fonts
        if options.theme:
            self.fonts = Fonts(theme.base, assets.fonts, game.language)
        self.templates = ThemeTemplates(
            theme=theme.base,
            palette=palette_of(theme),
            families=self.fonts.families,
            title_families=self.fonts.title_families,
            say=game.say,
            hyphens=bool(game.language),
            black_only=black_only(theme),
            custom=assets.layouts,
            bleed=options.bleed,
            marked=bool(marker),
            marks_own=bool(marker and marker.is_own),
            source_marker=source_mark if for_editor else None,
            books=frozenset(book.id for book in self.books if book.id not in self.private_ids),
        )
        assets = in_grey(assets) if black_only(theme) else assets
        # The whole game. Only private PDFs and the preview may be made from it.
        index = self._sharing.privacy.index
        self.whole_context = DocumentContext(index, assets, marker=marker, typeset=True)
        self.card = cache(self._resolve_card)

    @cached_property
    def web_context(self) -> DocumentContext:
        """The part of the game that the web reference shows."""
        # The web reference can switch an expansion off, so it needs no marks.
        return replace(self._context_for(self._sharing.game), marker=None)

    @cached_property
    def public_context(self) -> DocumentContext:
        """The part of the game that public cards and books are made from."""
        return self._context_for(self._sharing.printed)

    def _context_for(self, game: Game) -> DocumentContext:
        whole = self.whole_context
        return whole if game is whole.index.game else replace(whole, index=GameIndex(game))

    def _resolve_card(self, card_id: str) -> CardDocument:
        context = self.whole_context if card_id in self.private_ids else self.public_context
        card = next(card for card in context.index.game.printed_cards if card.id == card_id)
        return resolve_card(context, card, self.options.paper, self.options.draft)

    def _find_book(self, book_id: str) -> tuple[DocumentContext, Book]:
        context = self.whole_context if book_id in self.private_ids else self.public_context
        return context, next(book for book in context.index.game.books if book.id == book_id)

    @lasting_objects()
    def book(self, book_id: str) -> BookDocument:
        options = self.options
        return resolve_book(*self._find_book(book_id), options.paper, options.draft, self._printer)

    def retyped_rule(self, book_id: str, at: str, text: str) -> list[Passage]:
        """Return the passages of a rule with one text changed, or none if no rule has that text."""
        context, book = self._find_book(book_id)
        # The marks of what an expansion changes are made for the old text.
        return [] if context.marker else resolve_retyped(context, book, at, text)

    @property
    def _printer(self) -> PrinterRules:
        if not self.options.shop:
            return PrinterRules(multiple=4 if self.options.bleed else 1)
        shop = self.options.shop.shop
        return PrinterRules(
            shop.page_multiple, shop.last_page_blank, shop.safe, shop.binding, shop.separate_cover
        )

    def booklet(self) -> BookDocument | None:
        """For a game that extends another: the booklet of what differs."""
        options = self.options
        return booklet_of(self.checked, self.whole_context, options.paper, options.draft)

    def public_pdfs(self, pdfs: dict[str, MergedPdf]) -> dict[str, MergedPdf]:
        return {
            name: pdf for name, pdf in pdfs.items() if pdf.data and name not in self.private_ids
        }

    def panel_record(self, pdfs: dict[str, MergedPdf]) -> BuildRecord:
        """Return the position of each panel on the public cards. Errata patches need it."""
        game, paper = self.public_context.index.game, self.options.paper or ""
        cards = {
            name: pdf.record for name, pdf in self.public_pdfs(pdfs).items() if pdf.record.panels
        }
        revision = game.revision.source if game.revision else ""
        return BuildRecord(game.title.source, revision, self.templates.theme, paper, cards)

    def remarks(self) -> tuple[str, ...]:
        """Return sentences that tell the author what the build keeps from players."""
        left_out = [] if self.options.only == "pdf" else report.left_out(self._sharing)
        return (
            *(f"the web reference leaves out {content}" for content in left_out),
            *report.private_files(self._sharing, self.options.prints_private),
            *report.doubts(self._sharing),
        )

    @contextmanager
    def reporting_template_errors(self) -> Iterator[None]:
        """Raise `GameError` for a mistake in the game's templates. It stops even a draft."""
        try:
            yield
        except BadLayout as error:
            raise GameError(self.checked.with_problems([error.problem])) from error
