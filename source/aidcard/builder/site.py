"""Makes a game's web pages."""

from dataclasses import replace
from typing import TYPE_CHECKING

from aidcard.builder.documents import Documents
from aidcard.builder.switches import Switches
from aidcard.document.frame import Frame, resolve_frame
from aidcard.document.inline import Inline
from aidcard.errata.differences import BOOKLET
from aidcard.pdf.merge import MergedPdf
from aidcard.web import pages
from aidcard.web.block_cache import BlockCache
from aidcard.web.reference import ContentsLink, Switch, resolve_reference
from aidcard.web.scripts import WORKER, offline_worker

if TYPE_CHECKING:
    from aidcard.errata.history import History

# No id has an underscore, so no card's page has this name.
HISTORY_PAGE = "what_changed.html"


class SiteBuilder:
    """Makes web pages in memory. A mistake in the game's templates raises `GameError`."""

    def __init__(self, documents: Documents) -> None:
        self._documents, self._draft = documents, documents.options.draft
        self._theme = documents.fonts, documents.templates
        say = documents.checked.game.say
        also = f"{say('errata')} · {say('errata-questions')}"
        self._history_link = ContentsLink(HISTORY_PAGE, say("errata-history"), also=also)

    def build(self, pdfs: dict[str, MergedPdf], history: "History") -> dict[str, bytes]:
        """Return the site's files by name. The reference links to or embeds the public PDFs."""
        documents, single_file = self._documents, self._documents.options.single_file
        public = {name: pdf.data for name, pdf in documents.public_pdfs(pdfs).items()}
        reference = resolve_reference(documents.web_context, self._draft)
        if BOOKLET in public:
            title = (Inline(documents.checked.game.say("differences")),)
            reference = replace(reference, booklets=((BOOKLET, title),))
        if not single_file:
            switches = Switches(documents.checked, documents.options.languages)
            links = (self._history_link,) if history else ()
            reference = replace(reference, links=links, switches=switches.of_page(frozenset()))
        with documents.reporting_template_errors():
            index = pages.index_page(reference, *self._theme, public, single_file)
        if single_file:
            return {"index.html": index}
        card_ids = (card.id for card in documents.cards if card.id not in documents.private_ids)
        files = {f"{card_id}.html": self.card_page(card_id) for card_id in card_ids}
        files["index.html"] = index
        for off, checked in switches.games.items():
            other = SiteBuilder(Documents(checked, documents.options))
            files[switches.page_name(off)] = other._reference_alone(switches.of_page(off))
        if history:
            files[HISTORY_PAGE] = self.history_page(history)
        offline = files | {f"{name}.pdf": data for name, data in public.items()}
        return files | {WORKER: offline_worker(offline)}

    def _reference_alone(self, switches: tuple[Switch, ...]) -> bytes:
        """Return a reference with no links to cards, since those of another game are beside it."""
        reference = resolve_reference(self._documents.web_context, self._draft)
        reference = replace(reference, cards=(), switches=switches)
        with self._documents.reporting_template_errors():
            return pages.index_page(reference, *self._theme, {})

    def preview_reference(self, block_cache: BlockCache) -> bytes:
        """Return the author's reference. It also shows private blocks and blocks on no card."""
        documents, context = self._documents, self._documents.whole_context
        block_cache.seen(context)
        reference = resolve_reference(context, self._draft, block_cache)
        if documents.checked.game.revisions:
            reference = replace(reference, links=(self._history_link,))
        pdfs = {document.id: b"" for document in (*documents.cards, *documents.books)}
        with documents.reporting_template_errors():
            return pages.index_page(reference, *self._theme, pdfs, offline=False)

    def card_page(self, card_id: str) -> bytes:
        with self._documents.reporting_template_errors():
            return pages.card_page(self._documents.card(card_id), *self._theme)

    def history_page(self, history: "History") -> bytes:
        frame = resolve_frame(self._documents.public_context, None, self._draft)
        title = Inline(self._documents.checked.game.say("errata-history"))
        return self.text_page(replace(frame, title=(title,)), history)

    def text_page(self, frame: Frame, sections: "History") -> bytes:
        """Return a page of running text. Each section is a heading with its passages."""
        with self._documents.reporting_template_errors():
            return pages.passages_page(frame, sections, *self._theme)
