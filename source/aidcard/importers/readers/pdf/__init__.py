"""Reads a PDF that has a text layer.

| Module | Its step |
|---|---|
| `streams` | Refuses a huge page, and reports a damaged one |
| `library`, `strokes` | Characters, rules and images, from PDFium |
| `lines` | Words and lines |
| `running` | Running heads, page numbers and ornaments, which are left out |
| `figures` | Pictures, with their labels |
| `ruled`, `striped`, `unruled`, `cells`, `continued`, `sheets` | Tables |
| `panels`, `columns` | Columns and panels in reading order |
| `paragraphs`, `footnotes`, `outline` | Paragraphs, lists and headings |
| `links` | Links and bookmarks |
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from itertools import groupby

from aidcard.importers.geometry import Rect
from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation, Item, Part
from aidcard.importers.readers.pdf import figures, footnotes, library, rules, running, streams
from aidcard.importers.readers.pdf.cells import takes_picture, with_ranges_joined, with_tops_level
from aidcard.importers.readers.pdf.columns import in_reading_order
from aidcard.importers.readers.pdf.continued import with_tables_joined
from aidcard.importers.readers.pdf.lines import phrases, readable, rows_of, words_in
from aidcard.importers.readers.pdf.outline import parts_of
from aidcard.importers.readers.pdf.page import Figure, Glyph, Grid, Line, Page, Style, Word
from aidcard.importers.readers.pdf.panels import Block, Panel, with_panels
from aidcard.importers.readers.pdf.paragraphs import Column, paragraphs
from aidcard.importers.readers.pdf.ruled import ruled_tables
from aidcard.importers.readers.pdf.striped import striped_tables
from aidcard.importers.readers.pdf.unruled import with_tables
from aidcard.importers.records import ImportNotes, Kind, quoted
from aidcard.importers.wrapping import Spelling
from aidcard.model.markup import Run

_OCR = (
    "add a text layer with OCR, for example with Acrobat's Recognize Text or the free OCRmyPDF, "
    "and import the new file"
)
# In ems: the tallest picture that stands in a line of text.
_TALLEST_ICON = 2.2


def read(data: bytes, at: ImportLocation, remarks: ImportNotes) -> list[Part]:
    with library.opened(data, at) as document:
        streams.check(data, at, remarks)
        document.check_size()
        reader = _Reader(document, at, remarks)
        pages = [reader.page(number) for number in range(1, document.length + 1)]
        reader.check_text(pages)
        remarks.pages[at.file] = [(page.box.width, page.box.height) for page in pages]
        _set_ems(pages)
        reader.leave_out_running(pages)
        columns = [column for page in pages for column in reader.columns(page)]
        bookmarks = document.bookmarks()
    lines = (block for column in columns for block in column.blocks if isinstance(block, Line))
    spelling = Spelling(line.text for line in lines)
    notes = footnotes.taken_from(columns)
    flow = footnotes.with_footnotes(with_tables_joined(paragraphs(columns)), notes)
    parts = list(parts_of(flow, at.file, spelling, pages, bookmarks))
    remarks.used_up += {
        part.marker for part in parts if isinstance(part, Item) and part.marker.isalpha()
    }
    remarks.used_up += {note.sign for note in notes}
    return parts


def page_picture(data: bytes, number: int, width: int) -> bytes:
    """Return a page as a JPEG file, turned as it was read."""
    with library.opened(data, ImportLocation("")) as document:
        box = document.read(number)[0].box
        with document.canvas(number) as canvas:
            image = canvas.draw(box, width / max(box.width, box.height / 2))
    return figures.as_jpeg(image)


def _set_ems(pages: list[Page]) -> None:
    """Give each page the size of its ordinary text: the book's, unless it has little of that."""
    sizes = [Counter[float]() for _ in pages]
    for page, counts in zip(pages, sizes, strict=True):
        for word in page.words:
            counts[word.style.size] += len(word.text)
    ((usual, _),) = sum(sizes, Counter[float]()).most_common(1)
    for page, counts in zip(pages, sizes, strict=True):
        own, count = counts.most_common(1)[0] if counts else (usual, 0)
        is_own = count > 150 and counts[usual] < count / 10 and (len(pages) < 5 or own > usual)
        page.em = own if is_own else usual


class _Reader:
    def __init__(self, document: library.Document, at: ImportLocation, remarks: ImportNotes):
        self.document, self.file, self.remarks = document, at, remarks
        self.budget = ImportBudget()
        # Pictures of the characters that have no text, by font and character.
        self.signs: dict[tuple[str, str], Run] = {}
        self.unreadable: list[int] = []

    def at(self, page: Page, box: Rect | None = None) -> ImportLocation:
        return ImportLocation(self.file.file, 0, page.number, box)

    def page(self, number: int) -> Page:
        page, glyphs = self.document.read(number)
        if sum(not readable(glyph) for glyph in glyphs) > max(len(glyphs) / 3, 20):
            self.unreadable.append(number)
            return page
        with ExitStack() as stack:
            canvas = cache(lambda: stack.enter_context(self.document.canvas(number)))

            def drawn(glyph: Glyph) -> Run:
                if (key := (glyph.style.font, glyph.text)) not in self.signs:
                    box, rise = glyph.box, glyph.style.size / 8
                    box = box._replace(top=box.top - rise, bottom=box.bottom + rise / 2)
                    self.signs[key] = self.picture(canvas(), box, 8, {glyph.source}, "", page)
                    words = "signs that only their own font can show are now pictures, from"
                    self.remarks.gather(self.at(page, box), words, key[0], Kind.PICTURE)
                return self.signs[key]

            page.words = words_in(glyphs, drawn)
        ImportLimit.PAGE_WORDS.check(len(page.words), self.at(page))
        return page

    def picture(
        self,
        canvas: library.Canvas,
        box: Rect,
        scale: float,
        only: set[int] | None,
        words: str,
        page: Page,
    ) -> Run:
        """Return the run of a new picture, which is empty if nothing in it can be seen."""
        self.budget.add(ImportLimit.PIXELS, round(box.area * scale**2), self.at(page))
        file = figures.encoded(canvas.draw(box, scale, only)) if box.area else None
        if not file:
            return Run("")
        return self.remarks.pictures.add(*file, words, (box.width, box.height), self.at(page, box))

    def check_text(self, pages: list[Page]) -> None:
        if not any(re.search(r"\w", word.text) for page in pages for word in page.words):
            if not self.unreadable and not any(page.marks for page in pages):
                raise CannotImport(
                    self.file, "the pages of this PDF are blank", "name another file"
                )
            what = "this PDF has no text, only pictures of it, as a scan has"
            garbled = "this PDF's fonts do not say which letters they show"
            raise CannotImport(self.file, garbled if self.unreadable else what, _OCR)
        for page in pages:
            if page.number in self.unreadable:
                words = "the fonts of these pages do not say which letters they show; use OCR"
                self.remarks.gather(self.at(page), words, str(page.number), Kind.LOST)
            elif not page.words and any(m.box.area > page.box.area / 2 for m in page.marks):
                words = "these pages have only a picture; if one is a scan of text, use OCR"
                self.remarks.gather(self.at(page), words, str(page.number), Kind.CHECK)

    def leave_out(self, page: Page, line: Line, what: str) -> None:
        at = self.at(page, line.box)
        if self.remarks.choose(Kind.LEFT_OUT, at, line.text, "left-out", ["text"]) == "left-out":
            named = quoted(re.sub(r"\d+", "#", line.text) if "heads" in what else line.text)
            self.remarks.gather(at, f"left out {what}", f"`{named}`", Kind.LEFT_OUT)
            page.words = [word for word in page.words if word not in line.words]

    def leave_out_running(self, pages: list[Page]) -> None:
        for page, line in running.running_heads(pages):
            self.leave_out(page, line, "running heads and page numbers")
            band = line.box.grown(1.5 * line.size)._replace(left=0, right=page.box.right)
            page.marks = [m for m in page.marks if m.kind == "rule" or not band.encloses(m.box)]
        ornaments = running.ornaments(pages) | running.borders(pages, self.thumbnail)
        for page in pages:
            gone = {mark.source for mark in figures.backgrounds(page)}
            gone |= {source for number, source in ornaments if number == page.number}
            page.marks = [mark for mark in page.marks if mark.source not in gone]
            if gone:
                words = "left out backgrounds and repeated ornaments, on pages"
                self.remarks.gather(self.at(page), words, str(page.number), Kind.LEFT_OUT)

    def thumbnail(self, page: Page, box: Rect, only: set[int]) -> list[float]:
        with self.document.canvas(page.number) as canvas:
            return figures.thumbnail(canvas.draw(box, 200 / box.width, only))

    def columns(self, page: Page) -> Iterator[Column]:
        pictures = self.pictures(page)
        struck = rules.struck(page)
        for line in phrases(word for word in page.words if word.order in struck):
            self.leave_out(page, line, "struck-out text")
        for line in phrases(word for word in page.words if word.turn is None):
            self.leave_out(page, line, "slanted text, such as a watermark")
        for line in phrases(page.words, cells=False):
            self.remarks.passages.append((self.at(page, line.box), line.text))
        by_height = sorted((w for w in page.words if w.turn == 0), key=lambda word: word.box.y)
        page.words += [_as_word(picture, by_height, page) for picture in pictures]
        grids = list(ruled_tables(page, self.at(page)))
        used = {word for grid in grids for word in grid.words}
        words = [word for word in page.words if word not in used]
        large = [w for w in words if not w.text and w.box.height > _TALLEST_ICON * page.em]
        lines, edges = phrases((w for w in words if w not in large), page.marks), rules.edges(page)
        lines = with_ranges_joined(with_tops_level(lines))
        grids += striped_tables(lines, edges, page)
        used = {word for grid in grids for word in grid.words}
        blocks: list[Block] = [*(line for line in lines if line.words[0] not in used), *grids]
        blocks += (Figure(word.box, word.order, word.runs[0]) for word in large)
        for column in _columns(with_panels(blocks, page), page, edges, None):
            column.blocks = [
                self.shown(b, page) if isinstance(b, Grid) else b for b in column.blocks
            ]
            yield column

    def shown(self, grid: Grid, page: Page) -> Grid | Figure:
        """Return a table, or a picture of it if its cells are too irregular to be one."""
        ordered = sorted(grid.words, key=lambda w: w.order)
        words, at = " ".join(word.text for word in ordered), self.at(page, grid.box)
        merged = {row for (row, _), cell in grid.cells.items() if cell.across > 1 and cell.words}
        rows = 1 + max(row for row, _ in grid.cells)
        guess = "picture" if not grid.ruled and len(merged) > max(rows / 3, 4) else "table"
        said = f"kept “{quoted(words)}” as a picture" * (guess == "picture")
        if (
            self.remarks.choose(Kind.PICTURE, at, words, guess, ["table", "picture"], said)
            == "table"
        ):
            return grid
        with self.document.canvas(page.number) as canvas:
            run = self.picture(canvas, grid.box.grown(3), 3.5, None, words, page)
        return Figure(grid.box, grid.order, run)

    def pictures(self, page: Page) -> list[Figure]:
        """Take the pictures off a page, with their labels. A dot before a line is its bullet."""
        dots = (mark.box for mark in page.marks if mark.kind == "dot")
        found = [Figure(box, 0, Run("▪")) for box in dots if figures.is_bullet(box, page)]
        if not (drawings := list(figures.drawings(page))):
            return found
        with self.document.canvas(page.number) as canvas:
            for drawing in drawings:
                box, at = drawing.box, self.at(page, drawing.box)
                labels = " ".join(word.text for word in drawing.labels)
                if max(box.width, box.height) < 0.6 * page.em:
                    found += [Figure(box, 0, Run("•"))] * figures.is_bullet(box, page)
                    continue
                if min(box.width, box.height) < 4 and max(box.width, box.height) > page.em:
                    continue
                said = f"kept “{quoted(labels)}” as part of a picture" * (len(drawing.labels) > 8)
                choices = ["picture", *["text"] * bool(labels), "left-out"]
                chosen = self.remarks.choose(Kind.PICTURE, at, labels, "picture", choices, said)
                if chosen == "text":
                    continue
                page.words = [word for word in page.words if word not in drawing.labels]
                inner = {mark for mark in page.marks if box.encloses(mark.box, 1)}
                only = {mark.source for mark in (*drawing.marks, *inner)}
                page.marks = [mark for mark in page.marks if mark not in inner]
                only = only.union(*(word.sources for word in drawing.labels))
                if chosen == "picture":
                    self.remarks.passages.append((at, labels))
                    run = self.picture(canvas, box, drawing.scale, only, labels, page)
                    found += [Figure(box, 0, run)] if run.image else []
        return found


def _as_word(picture: Figure, by_height: list[Word], page: Page) -> Word:
    """Put a picture on the line of the nearest word, so that it can be in a text or a cell."""
    box = picture.box
    first, end = (
        bisect(by_height, box.y + n * page.em, key=lambda w: w.box.y) for n in (-0.6, 0.6)
    )
    level = by_height[first:end]
    near = min(level, key=lambda w: abs(w.box.x - box.x) - w.box.width / 2, default=None)
    if not near:
        return Word(
            [picture.run], box, box.y + 0.3 * page.em, Style(size=page.em), 10**6, tall=True
        )
    tall = box.height > 1.6 * page.em
    if box.height <= _TALLEST_ICON * page.em:
        box = box._replace(top=near.box.top, bottom=near.box.bottom)
    order = near.order + (0.25 if box.x > near.box.x else -0.25)
    return Word([picture.run], box, near.baseline, near.style, order, tall=tall)


def _columns(
    blocks: list[Block], page: Page, edges: list[Rect], panel: Panel | None
) -> Iterator[Column]:
    for part in in_reading_order(blocks, edges, page.em):
        part.sort(key=lambda block: block.box.y)
        for is_panel, run in groupby(part, lambda block: isinstance(block, Panel)):
            if not is_panel:
                yield Column(page, _top_to_bottom(list(run), page, edges), panel)
            for inner in (block for block in run if isinstance(block, Panel)):
                yield from _columns(inner.blocks, page, edges, inner)


def _top_to_bottom(
    blocks: list[Block], page: Page, edges: list[Rect]
) -> list[Line | Figure | Grid]:
    rows = rows_of(block for block in blocks if isinstance(block, Line))
    found: list[Line | Figure | Grid] = list(with_tables(rows, page, edges))
    found += (block for block in blocks if isinstance(block, Grid))
    grids = [grid for grid in found if isinstance(grid, Grid)]
    for picture in (block for block in blocks if isinstance(block, Figure)):
        found += [] if any(takes_picture(grid, picture, page) for grid in grids) else [picture]
    return sorted(found, key=lambda b: b.baseline - b.size if isinstance(b, Line) else b.box.top)
