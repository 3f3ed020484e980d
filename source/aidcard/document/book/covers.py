"""Resolve a book's full-page covers, and say what a printer asks of its pages."""

from dataclasses import dataclass

from aidcard.document.inline import Body
from aidcard.document.panel import SectionEntry
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.assets import Image
from aidcard.model.base import Element
from aidcard.model.book import Book


@dataclass(frozen=True)
class PrinterRules:
    """What a printer asks of a book. The defaults ask nothing."""

    # The number of pages is a multiple of this.
    multiple: int = 1
    last_blank: bool = False
    # In points: how far inside the trim all text must stay.
    safe: float = 0
    # A shop's usual binding. A glued book always gets a wrap-around cover from a shop.
    binding: str = ""
    always_wraps: bool = False


@dataclass(frozen=True)
class Covers:
    front: Image | None = None
    back: Image | None = None
    # Whether the titles are printed on the front, and the picture for a front that has no art.
    titled: bool = False
    picture: Image | None = None
    text: Body = ()
    footnotes: tuple[SectionEntry, ...] = ()
    # The covers are one sheet in a file of its own, and not the book's first and last pages.
    wraps: bool = False
    # In points: the spine is this wide, and as much wider for each sheet of paper.
    spine: float = 0
    sheet: float = 0

    @property
    def is_first_page(self) -> bool:
        return bool(self.front) and not self.wraps

    @property
    def is_last_page(self) -> bool:
        return bool(self.back or self.text) and not self.wraps


def resolve_covers(context: DocumentContext, book: Book, printer: PrinterRules) -> Covers:
    builder, picture = PanelBuilder(context, Element()), context.assets.picture
    glued = bool(printer.binding) and (book.binding or printer.binding) == "glued"
    return Covers(
        front=picture(book.front_cover),
        back=picture(book.back_cover),
        titled=book.cover_title or not picture(book.front_cover),
        picture=picture(book.cover),
        text=builder.body(book.back_text),
        footnotes=builder.footnotes(),
        wraps=glued or printer.always_wraps,
        spine=book.spine.points if book.spine else 0,
        sheet=book.thickness.points if glued and not book.spine else 0,
    )
