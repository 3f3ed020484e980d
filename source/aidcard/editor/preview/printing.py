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
from aidcard.pdf.card import get_ready
from aidcard.pdf.fingerprints import fingerprints_of
from aidcard.pdf.merge import MergedPdf
from aidcard.runtime.cache import digest
from aidcard.runtime.memory import gc_paused

_RULE_TEXT = re.compile(r"books/[^/]+/rules/.+/text")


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
    yield PreviewFile(pdf.data, checked.with_problems(pdf.problems), pages)
    # If everything came from the cache, the first edit would have to wait for WeasyPrint to load.
    if stay_ready:
        get_ready(builder.backend)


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
    items = _items_by_page(pdf)
    for n, page in enumerate(fingerprints_of(pdf.data, digest(documents.fonts).encode())):
        sources = msgspec.json.encode(pdf.sources[n])
        yield Page(
            fingerprint=page.print,
            name=pdf.record.pages[n].name if pdf.record.pages else "",
            width=page.width,
            height=page.height,
            font_size=pdf.sizes[n],
            fullness=pdf.fullness[n] if pdf.fullness else None,
            sources=sources,
            sources_digest=digest(sources)[:20],
            items=items[n],
        )
