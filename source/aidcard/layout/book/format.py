"""The margins, columns and type size that all pages of a book share."""

from dataclasses import dataclass, replace

from aidcard.document.book import BookDocument
from aidcard.document.book.lists import ListLine
from aidcard.document.frame import DOT, Frame
from aidcard.document.inline import Inlines, spaced, without_footnote_signs
from aidcard.layout.page import PageSize
from aidcard.model.scalars import MM
from aidcard.text.fonts import Fonts

_TWO_COLUMNS = 180 * MM


@dataclass(frozen=True)
class BookFormat:
    """The settings that all pages of a book share. Lengths are in points."""

    id: str
    at: str
    frame: Frame
    # The game and its revision, for the foot of each page.
    edition: Inlines
    page: PageSize
    columns: int
    size: float
    # The ids of the book and of the blocks that it shows.
    present: frozenset[str]
    # From the paper's edge to the running head, and to the footer.
    edge: float

    @property
    def margin(self) -> float:
        return max((16 if self.page.width >= _TWO_COLUMNS else 13) * MM, self.edge)

    @property
    def measure(self) -> float:
        return self.page.width - 2 * self.margin

    @property
    def gap(self) -> float:
        return 6 * MM

    @property
    def column(self) -> float:
        return (self.measure - self.gap * (self.columns - 1)) / self.columns


def book_format(book: BookDocument) -> BookFormat:
    wide = book.paper.width >= _TWO_COLUMNS
    return BookFormat(
        id=book.id,
        at=book.at,
        frame=book.frame,
        edition=without_footnote_signs(spaced(book.frame.game, book.frame.revision, gap=DOT)),
        page=PageSize(book.paper.width, book.paper.height),
        columns=book.columns or (2 if wide else 1),
        size=book.type_size or (10 if wide else 9.5),
        present=book.present,
        edge=max(10 * MM, book.printer.safe),
    )


def indented(contents: tuple[ListLine, ...], fonts: Fonts) -> tuple[ListLine, ...]:
    """Give every line of the contents a margin that is wide enough for the longest number."""
    hang = max((fonts.width(line.passage.number, bold=True) for line in contents), default=0)
    return tuple(
        replace(line, passage=replace(line.passage, width=hang + 0.6))
        if hang and line.target
        else line
        for line in contents
    )
