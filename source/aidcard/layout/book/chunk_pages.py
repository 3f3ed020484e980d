"""Place the measured passages of one chunk of a book on its pages.

Chunks are measured in parallel. Only breaking pages must be done in order, and that is quick:
each chunk passes the passages of its unfinished last page to the next, which measures them again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from aidcard.diagnostics import Problem
from aidcard.document.book.passages import Passage
from aidcard.layout.book.format import BookFormat
from aidcard.layout.book.pages import BookPage, book_page
from aidcard.layout.book.paginate import BookPosition, MeasuredPassage, Paginator, PlannedPage
from aidcard.layout.book.panels import cuts_of
from aidcard.layout.card.placing import PlacedPiece
from aidcard.layout.drawing import Rect
from aidcard.layout.metrics import PanelMetrics
from aidcard.layout.piece import BORDERS, PanelPiece
from aidcard.layout.regions import PagePoint
from aidcard.model.scalars import MM
from aidcard.text.fonts import Fonts

# A passage's index, and the index of the piece if the passage is a panel that was split.
ItemKey = tuple[int, int]
# An example or a note of up to this many lines is not split.
_MAX_UNSPLIT_LINES = 7


class TextMetrics(Protocol):
    """What page breaking needs to know of a passage of text. Lengths are in points."""

    @property
    def lines(self) -> Sequence[object]: ...
    @property
    def cuts(self) -> Sequence[int]: ...
    @property
    def space_above(self) -> float: ...
    @property
    def space_below(self) -> float: ...
    def height(self, start: int, stop: int) -> float: ...


class PageStart(NamedTuple):
    """The number of a page, and the item and the line with which it starts."""

    page: int
    key: ItemKey = (0, 0)
    line: int = 0
    # Floating panels and pictures that did not fit on an earlier page.
    waiting: tuple[ItemKey, ...] = ()


@dataclass(frozen=True)
class Pagination:
    """The result of breaking one chunk into pages."""

    # Where each page starts, and then the page after them.
    starts: list[PageStart]
    anchor_pages: dict[str, int]
    # The heights that the last page leaves empty, and that it uses.
    spare: float
    used: float

    @property
    def next_start(self) -> PageStart:
        return self.starts[-1]


@dataclass(frozen=True)
class ChunkItem:
    """A passage of text, a panel, or one piece of a split panel."""

    key: ItemKey
    passage: Passage
    measured: MeasuredPassage
    panel: PanelMetrics | None = None


def set_widths(
    book: BookFormat, passages: Mapping[int, Passage], panels: Mapping[int, list[PanelMetrics]]
) -> dict[int, Passage]:
    """Decide which passages span all columns. A heading is as wide as the passage after it."""
    wide, result = False, {}
    for n, passage in reversed(list(passages.items())):
        wide = passage.wide or (wide and passage.keeps)
        if n in panels:
            wide = panels[n][0].width > book.column + 0.01
        elif passage.image and passage.width:
            wide = wide or passage.width > book.column
        spans = wide and book.columns > 1
        result[n] = passage if spans == passage.wide else replace(passage, wide=spans)
    return dict(reversed(result.items()))


def text_item(n: int, passage: Passage, text: TextMetrics, may_float: bool) -> ChunkItem:
    is_picture = passage.kind == "illustration"
    is_short_box = text.space_below > 0 and len(text.lines) <= _MAX_UNSPLIT_LINES
    cuts = () if is_picture or is_short_box or passage.keeps or passage.folio else text.cuts
    measured = MeasuredPassage(text.space_above, len(text.lines), cuts, text.height)
    measured = replace(measured, below=text.space_below, floats=is_picture and may_float)
    return ChunkItem((n, 0), passage, _with_breaks(measured, passage))


def panel_item(
    key: ItemKey, passage: Passage, panel: PanelMetrics, may_float: bool, size: float, height: float
) -> ChunkItem:
    """Return a panel as an item for page breaking.

    `size` is the book's font size, and `height` is the height of a column.
    """
    space, cuts = 0.9 * size, cuts_of(panel, height)
    measured = MeasuredPassage(space, panel.panel.units, cuts, panel.height, below=space)
    measured = replace(measured, floats=may_float and not cuts)
    return ChunkItem(key, passage, _with_breaks(measured, passage), panel)


def _with_breaks(measured: MeasuredPassage, passage: Passage) -> MeasuredPassage:
    return replace(measured, wide=passage.wide, keeps=passage.keeps, opens=passage.opens)


def width_problems(book: BookFormat, metrics: PanelMetrics) -> Iterator[Problem]:
    panel, request = metrics.panel, metrics.request
    if excess := panel.content.excess(request.width - BORDERS, request.size, request.room):
        cause, fix = panel.content.too_wide()
        cause = cause or f"is too wide for the book `{book.id}`"
        message = f"`{panel.id}` {cause}, by {max(excess / MM, 0.1):.1f} mm"
        yield Problem("overflow", panel.at, message, f"use a larger `size`, or {fix}")


class ChunkPages:
    """The pages of one chunk. `area` is the space between the running head and the footer."""

    def __init__(
        self, book: BookFormat, area: Rect, items: list[ChunkItem], start: PageStart, last: bool
    ) -> None:
        """Break items into pages. Only the `last` chunk keeps a page that is not full."""
        self._book, self._area, self._items, self.first_page = book, area, items, start.page
        index = {item.key: n for n, item in enumerate(items)}
        first = next((n for n, item in enumerate(items) if item.key >= start.key), len(items))
        position = BookPosition(first, start.line, tuple(index[key] for key in start.waiting))
        paginator = Paginator([item.measured for item in items], book.columns, area.height)
        self.pages: list[PlannedPage] = []
        positions = [position]
        while not paginator.done(position) and (last or position.item < len(items)):
            page = paginator.page(position)
            if page.unfinished and not last:
                break
            self.pages.append(page)
            positions.append(position := page.after)
        end = (items[-1].key[0] + 1, 0) if items else start.key
        keys = [*(item.key for item in items), end]
        starts = [
            PageStart(number, keys[item], line, tuple(keys[n] for n in waiting))
            for number, (item, line, waiting) in enumerate(positions, start.page)
        ]
        anchor_pages = {name: page for name, (page, _, _) in self.anchors().items()}
        used = self.pages[-1].used if self.pages else 0
        self.pagination = Pagination(starts, anchor_pages, area.height - used, used)

    def slices(self, page: PlannedPage) -> Iterator[tuple[ChunkItem, range, Rect]]:
        """Yield each item on `page`, the range of its lines on that page, and their rectangle."""
        book, area = self._book, self._area
        for part in page.slices:
            item = self._items[part.item]
            x = area.x + part.column * (book.column + book.gap)
            width = book.measure if item.measured.wide else book.column
            height = item.measured.height(part.start, part.stop)
            yield item, range(part.start, part.stop), Rect(x, area.y + part.top, width, height)

    def anchors(self) -> dict[str, PagePoint]:
        """Return the point at which each link target begins."""
        return {
            name: (number, rect.x, self._book.page.height - rect.y)
            for number, page in enumerate(self.pages, self.first_page)
            for item, lines, rect in self.slices(page)
            if not lines.start and not item.key[1]
            for name in item.passage.anchors
        }

    def frames(self, fonts: Fonts) -> Iterator[BookPage]:
        """Yield everything on each page but its text: the running head, footer and panels."""
        for number, page in enumerate(self.pages, self.first_page):
            placed, passages, band = [], [], 0.0
            for item, units, rect in self.slices(page):
                if not item.measured.floats:
                    passages.append(item.passage)
                if item.passage.kind == "title":
                    band = rect.bottom
                if item.panel:
                    r = item.panel.request
                    piece = PanelPiece.of(r.panel, units, r.width, r.size, r.room)
                    placed.append((PlacedPiece(piece, rect, 0), r.size))
            passages = passages or [item.passage for item, _, _ in self.slices(page)]
            yield book_page(self._book, fonts, number, passages, tuple(placed), band)
