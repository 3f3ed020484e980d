"""The preview's jobs that make PDFs. They run in worker processes."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import compress

import msgspec

from aidcard.builder.documents import Documents
from aidcard.builder.pdfs import PdfBuilder
from aidcard.diagnostics import GameError
from aidcard.editor.preview.jobs import send_result
from aidcard.editor.preview.results import Page, PreviewFile, Version
from aidcard.errata.differences import BOOKLET
from aidcard.pdf.book.retyping import PagedText
from aidcard.pdf.card import get_ready, import_all
from aidcard.pdf.merge import MergedPdf, some_pages
from aidcard.runtime.cache import digest
from aidcard.runtime.memory import gc_paused

_RULE_TEXT = re.compile(r"books/[^/]+/rules/.+/text")
# The book that this process has printed last, by its id.
_last_book: dict[str, tuple[PdfBuilder, PagedText]] = {}


def warm_up() -> tuple[()]:
    import_all()
    return ()


def preview_pdf(version: Version, name: str, stay_ready: bool = False) -> Iterator[PreviewFile]:
    """Yield the PDF of the card or book with the id `name`."""
    is_book = any(each.id == name and each.kind == "book" for each in version.documents)
    # A card's garbage can wait until its pages are sent. A book would make too much.
    with nullcontext() if is_book else gc_paused():
        yield from _print(version, name, stay_ready)


def _print(version: Version, name: str, stay_ready: bool) -> Iterator[PreviewFile]:
    checked = version.checked(name)
    # One core: this process has WeasyPrint loaded already, and loading the game needs the other.
    documents = Documents(checked, replace(version.options, cores=1), for_editor=True)

    def send_ahead(first: int, pdf: MergedPdf) -> None:
        send_result.get()(PreviewFile(pdf.data, (), tuple(_pages(pdf, documents)), first))

    builder = PdfBuilder(documents, send_ahead)
    try:
        pdf = builder.build_one(name)
    except GameError as error:
        yield PreviewFile(findings=error.findings)
        return
    pages = tuple(_pages(pdf, documents)) if pdf.data else ()
    # That name may be from a game that was open before.
    _last_book.pop(name, None)
    if pdf.rules and name != BOOKLET:
        _last_book.clear()
        _last_book[name] = builder, pdf.rules
    yield PreviewFile(pdf.data, checked.with_problems(pdf.problems), pages)
    # If everything came from the cache, the first edit would have to wait for WeasyPrint to load.
    if stay_ready:
        get_ready(builder.backend)


def retype(name: str, at: str, text: str) -> Iterator[PreviewFile]:
    """Yield the pages of the last book that show the address `at`, with `text` typed there.

    Nothing is loaded or checked. Pages that the change moves follow with the next whole PDF.
    """
    if name not in _last_book:
        return
    builder, paged = _last_book[name]
    rule = builder.documents.retyped_rule(name, at, text)
    if fragment := rule and paged.retype(rule, builder.backend):
        pdf = some_pages(fragment, paged.format.frame, paged.format.size)
        pages = (replace(page, retyped=(at, text)) for page in _pages(pdf, builder.documents))
        yield PreviewFile(pdf.data, (), tuple(pages), fragment.first_page)


def _is_item(at: str) -> bool:
    return at.count("/") == 1 or at.startswith("books/")


def _items_by_page(pdf: MergedPdf) -> list[tuple[str, ...]]:
    """Return each page's blocks and rules, except those that the contents or the index list."""
    items = [dict.fromkeys(a.at for a in page.areas if _is_item(a.at)) for page in pdf.sources]
    has_rules = [any(_RULE_TEXT.fullmatch(text.at) for text in page.texts) for page in pdf.sources]
    printed = {at for page in compress(items, has_rules) for at in page}
    return [
        tuple(at for at in page if is_body or at not in printed)
        for page, is_body in zip(items, has_rules, strict=True)
    ]


def _pages(pdf: MergedPdf, documents: Documents) -> Iterator[Page]:
    items, fonts = _items_by_page(pdf), digest(documents.fonts)
    for n, page in enumerate(pdf.sources):
        sources = msgspec.json.encode({"texts": page.texts, "areas": page.areas})
        yield Page(
            fingerprint=digest(fonts, page.fingerprint)[:20],
            name=pdf.record.pages[n].name if pdf.record.pages else "",
            width=page.size[0],
            height=page.size[1],
            font_size=pdf.sizes[n],
            fullness=pdf.fullness[n] if pdf.fullness else None,
            sources=sources,
            sources_digest=digest(sources)[:20],
            items=items[n],
        )
