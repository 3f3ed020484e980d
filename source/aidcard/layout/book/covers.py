"""The pages of a book that have no rules: its covers, and the blank pages before the back."""

from dataclasses import dataclass
from math import ceil
from typing import Literal

from aidcard.document.book import BookDocument
from aidcard.layout.book.pages import shorten
from aidcard.model.scalars import MM
from aidcard.text.fonts import Fonts

# From the trim to a cover's text.
COVER_MARGIN = 15 * MM
# A binder cannot keep text on a spine that is narrower than this.
_MIN_LETTERED_SPINE = 6 * MM
_MAX_SPINE_TYPE = 16


@dataclass(frozen=True)
class CoverPart:
    # A `blank` page has the colour of the paper. An `empty` one has no ink at all.
    kind: Literal["front", "back", "spine", "blank", "empty"]
    x: float
    width: float
    # For the spine: its text and font size.
    text: str = ""
    size: float = 0


CoverPage = tuple[CoverPart, ...]


def front_pages(book: BookDocument) -> list[CoverPage]:
    return [(CoverPart("front", 0, book.paper.width),)] if book.covers.is_first_page else []


def reserved_pages(book: BookDocument) -> int:
    """Return how many pages must follow the book's text."""
    return book.covers.is_last_page + book.printer.last_blank


def end_pages(book: BookDocument, used: int) -> list[CoverPage]:
    """Return the pages that follow `used` pages, up to the budget or to the printer's multiple."""
    count = used + reserved_pages(book)
    count = book.pages if 0 <= book.pages - count < 4 else count
    # A back cover must be on the outside of the first sheet, however the book is printed.
    multiple = max(book.printer.multiple, 4 * book.covers.is_last_page)
    count = ceil(count / multiple) * multiple
    width = book.paper.width
    last = [CoverPart("back", 0, width)] * book.covers.is_last_page
    last += [CoverPart("empty", 0, width)] * book.printer.last_blank
    blanks = [CoverPart("blank", 0, width)] * (count - used - len(last))
    return [(part,) for part in (*blanks, *last)]


def wrap_around(book: BookDocument, pages: int, fonts: Fonts) -> CoverPage:
    """Return the back, the spine and the front as one page, for a book of that many pages."""
    width, spine = book.paper.width, book.covers.spine + ceil(pages / 2) * book.covers.sheet
    size, text = min(spine * 0.45, _MAX_SPINE_TYPE), ""
    if spine >= _MIN_LETTERED_SPINE:
        text = shorten(book.frame.name, fonts, (book.paper.height - 4 * COVER_MARGIN) / size)
    return (
        CoverPart("back", 0, width),
        CoverPart("spine", width, spine, text, size),
        CoverPart("front", width + spine, width),
    )
