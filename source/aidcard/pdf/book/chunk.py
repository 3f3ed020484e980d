"""Print one chunk of a book: lay out its passages once, then move their lines to their pages."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from aidcard.diagnostics import Problem
from aidcard.document.book.passages import Passage
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.book.chunk_pages import (
    ChunkItem,
    ChunkPages,
    PageStart,
    Pagination,
    panel_item,
    set_widths,
    text_item,
    width_problems,
)
from aidcard.layout.book.format import BookFormat
from aidcard.layout.book.pages import BookPage
from aidcard.layout.book.panels import fit_book_panel
from aidcard.layout.drawing import Rect
from aidcard.layout.verify import page_faults, region_faults
from aidcard.model.scalars import MM
from aidcard.pdf.measuring import panel_measurer
from aidcard.pdf.weasy import LaidOutText, PdfFragment, TextSlice, WeasyBackend
from aidcard.runtime.memory import gc_paused


@dataclass(frozen=True)
class ChunkContext:
    """What a chunk can know only after the chunks before it have been broken into pages."""

    start: PageStart
    # The passages that earlier chunks left for this one's pages.
    left_over: Mapping[int, Passage]
    last: bool


@dataclass(frozen=True)
class PrintedChunk:
    pagination: Pagination
    fragment: PdfFragment | None
    problems: list[Problem]


@gc_paused()
def paginate_passages(
    backend: WeasyBackend, book: BookFormat, passages: Mapping[int, Passage]
) -> Pagination:
    """Find how many pages some passages take, without printing them."""
    context = ChunkContext(PageStart(1), {}, last=True)
    return _ChunkPrinter(backend, book, passages).paginate(context).pagination


@gc_paused()
def print_chunk(
    backend: WeasyBackend,
    book: BookFormat,
    passages: Mapping[int, Passage],
    write: bool,
    wait_for_context: Callable[[], ChunkContext],
    on_paginated: Callable[[Pagination], object],
) -> PrintedChunk:
    """Print a chunk. `on_paginated` is called before painting, so the next chunk can go on."""
    printer = _ChunkPrinter(backend, book, passages)
    pages = printer.paginate(wait_for_context())
    on_paginated(pages.pagination)
    fragment = printer.paint(pages, write) if pages.pages else None
    return PrintedChunk(pages.pagination, fragment, printer.problems)


class _ChunkPrinter:
    def __init__(
        self, backend: WeasyBackend, book: BookFormat, passages: Mapping[int, Passage]
    ) -> None:
        self._book, self._backend = book, backend.for_fragment()
        self.problems: list[Problem] = []
        self._texts: dict[int, LaidOutText] = {}
        key = backend.cache.key("text area", backend.key, book)
        self._area = backend.cache.get_or_create(key, Rect, self._measure_area)
        self._items = list(self._measure(passages))

    def _measure_area(self) -> Rect:
        """Return the space between the running head and the footer."""
        book = self._book
        (regions,) = self._backend.measure(self._frames([BookPage(888, "Chapter", "8.88", ())]))
        top, bottom = regions[0].rect.bottom + 4 * MM, regions[-1].rect.y - 4 * MM
        return Rect(book.margin, top, book.measure, max(bottom - top, 4 * book.size))

    def paginate(self, context: ChunkContext) -> ChunkPages:
        items = [*self._measure(context.left_over), *self._items]
        return ChunkPages(self._book, self._area, items, context.start, context.last)

    def paint(self, pages: ChunkPages, write: bool) -> PdfFragment | None:
        book, frames = self._book, list(pages.frames(self._backend.fonts))
        document = self._backend.lay_out(self._frames(frames))
        regions = document.regions()
        if len(regions) != len(frames):
            self._report(book.at, "has pages that overflow")
            return None
        safe_area = Rect(0, 0, book.page.width, book.page.height).inset(book.edge)
        for n, page in enumerate(pages.pages):
            placed = list(pages.slices(page))
            slices = [self._slice(*args) for args in placed]
            text_rects = [rect for item, _, rect in placed if not item.panel]
            pieces = [panel.piece for panel, _ in frames[n].placed]
            for panel, fault in page_faults(regions[n], pieces, [safe_area], text_rects):
                self._report((panel or book).at, fault)
            if sum(region.is_panel for region in regions[n]) == len(pieces):
                document.insert_slices(n, slices)
        first, anchors = pages.first_page, pages.anchors()
        fragment = document.to_fragment(first, book.present, anchors) if write else None
        self.problems += self._backend.problems(f"the book `{book.id}`", book.at)
        return fragment

    def _measure(self, passages: Mapping[int, Passage]) -> Iterator[ChunkItem]:
        book, backend, height = self._book, self._backend, self._area.height
        measurer = panel_measurer(backend, book.frame.language)
        panels = {
            n: fit_book_panel(lay_out_panel(passage.panel, backend.context), book, measurer, height)
            for n, passage in passages.items()
            if passage.panel
        }
        passages = set_widths(book, passages, panels)
        self._lay_out_texts({n: passage for n, passage in passages.items() if n not in panels})
        for n, passage in passages.items():
            may_float = not (n - 1 in passages and passages[n - 1].keeps)
            if n not in panels:
                yield text_item(n, passage, self._texts[n], may_float)
                continue
            may_float = may_float and len(panels[n]) == 1
            for piece, metrics in enumerate(panels[n]):
                self.problems += width_problems(book, metrics)
                yield panel_item((n, piece), passage, metrics, may_float, book.size, height)

    def _lay_out_texts(self, passages: dict[int, Passage]) -> None:
        # When the contents are only measured, one passage is repeated for many similar lines.
        unique = list({id(passage): passage for passage in passages.values()}.values())
        if not unique:
            return
        templates = self._backend.templates
        html = templates.fill(
            "pages/passages.html", passages=unique, book=self._book, height=self._area.height
        )
        document = self._backend.lay_out(html)
        texts, (regions, *more_pages) = document.passages(), document.regions()
        if more_pages or len(texts) != len(unique):
            raise templates.hides_panels()
        for passage, region in zip(unique, regions, strict=True):
            for fault in region_faults(region):
                self._report(passage.at, fault)
        by_id = dict(zip(map(id, unique), texts, strict=True))
        self._texts |= {n: by_id[id(passage)] for n, passage in passages.items()}

    def _frames(self, pages: list[BookPage]) -> str:
        fill = self._backend.templates.fill
        return fill("pages/book.html", book=self._book, pages=pages, edge=self._book.edge)

    def _slice(self, item: ChunkItem, lines: range, rect: Rect) -> TextSlice | None:
        """Move an item's `lines` to `rect`. Return None for a panel, which is already placed."""
        if rect.bottom > self._area.bottom + 0.6:
            self._report(item.passage.at, "is too tall for a page")
        if item.panel:
            return None
        text = self._texts[item.key[0]].slice(lines.start, lines.stop, rect.x, rect.y)
        if text.lost_lines:
            self._report(item.passage.at, "has lost a line")
        return text

    def _report(self, at: str, fault: str) -> None:
        hint = "shorten it or its longest word, or use a larger `size` or fewer `columns`"
        message = f"in the book `{self._book.id}`, this {fault}"
        self.problems.append(Problem("overflow", at, message, hint))
