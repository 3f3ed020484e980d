"""Print a book's covers and blank pages."""

from aidcard.diagnostics import Problem
from aidcard.document.book import BookDocument
from aidcard.layout.book.covers import COVER_MARGIN, CoverPage
from aidcard.layout.verify import region_faults
from aidcard.pdf.weasy import PdfFragment, WeasyBackend


def print_covers(
    backend: WeasyBackend, book: BookDocument, pages: list[CoverPage], first_page: int
) -> tuple[list[PdfFragment], list[Problem]]:
    """Print pages of one size as a fragment. Without pages, there is no fragment."""
    if not pages:
        return [], []
    backend, last = backend.for_fragment(), pages[0][-1]
    values = {"book": book, "pages": pages, "width": last.x + last.width, "margin": COVER_MARGIN}
    document = backend.lay_out(backend.templates.fill("pages/covers.html", **values))
    faults: list[str] = []
    for region in (region for page in document.regions() for region in page):
        is_too_long = region.rect.bottom > book.paper.height - COVER_MARGIN
        faults += ["is too long for the page"] if is_too_long else region_faults(region)
    fragment = document.to_fragment(first_page, book.present, {})
    hint = "shorten the titles or `back-text`, or use a larger `size`"
    problems = [
        Problem("overflow", book.at, f"the text on a cover of `{book.id}` {fault}", hint)
        for fault in faults
    ]
    return [fragment], [*problems, *backend.problems(f"the book `{book.id}`", book.at)]
