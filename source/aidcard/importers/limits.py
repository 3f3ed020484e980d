"""The limits on what can be imported. A test keeps the manual's list of them up to date."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum

from aidcard.importers.parts import CannotImport, Cell, Graph, ImportLocation, Part, Sheet
from aidcard.importers.text import TooLong
from aidcard.loader.grid import MAX_CELLS
from aidcard.loader.sizes import MAX_NODES
from aidcard.syntax.lengths import LONGEST_TEXT


class ImportLimit(Enum):
    FILES = 5_000, "files in an import"
    BYTES = 100_000_000, "bytes in an import"
    TEXT_BYTES = 10_000_000, "bytes in a text file"
    CHARACTERS = 4_000_000, "characters of text in an import"
    SIGNS = 300_000, "stars, underscores and `[` in an import"
    LINES = 100_000, "lines in an import"
    PARAGRAPHS = 50_000, "paragraphs, headings, items, nodes and arrows in an import"
    CELLS = 200_000, "cells in an import"
    BLOCKS = 2_000, "tables and charts in an import"
    TAGS = 1_500_000, "tags and attributes in an import"
    UNPACKED = 50_000_000, "bytes of unpacked XML in an import"
    MEMBERS = 5_000, "files inside a workbook or a Word file"
    PICTURES = 1_000, "different pictures in an import"
    PAGES = 500, "pages in a PDF"
    PDF_CHARACTERS = 2_000_000, "characters in a PDF"
    OBJECTS = 1_000_000, "texts, lines, shapes and images in a PDF"
    PAGE_BYTES = 30_000_000, "bytes in the unpacked drawing of a page"
    PAGE_WORDS = 10_000, "words on a page"
    PIXELS = 800_000_000, "pixels in the pictures of a PDF"
    PARAGRAPH = LONGEST_TEXT, "characters in a paragraph or a cell"
    TABLE_CELLS = MAX_CELLS, "cells in a table"
    COLUMNS = 1_000, "columns in a table or a sheet"
    LEVELS = 20, "levels in an outline, a book or a chart"
    TAG_DEPTH = 256, "tags one inside another"
    ATTRIBUTES = 1_000, "attributes in a tag of HTML"
    CHART_TEXT = 300_000, "characters in a chart"
    ARROWS = 3_000, "arrows in a chart"
    NODES = MAX_NODES, "nodes in a chart"

    def __init__(self, most: int, what: str) -> None:
        self.most, self.what = most, what

    def check(self, count: int, at: ImportLocation) -> None:
        if count > self.most:
            raise self.passed(at)

    def passed(
        self, at: ImportLocation, hint: str = "divide it, or leave some out"
    ) -> CannotImport:
        message = f"there may be at most {self.most:,} {self.what}"
        return CannotImport(at, message, hint, "too-large")


@contextmanager
def long_text_refused(at: ImportLocation) -> Iterator[None]:
    try:
        yield
    except TooLong as long:
        raise ImportLimit.PARAGRAPH.passed(at, f"divide the one that starts `{long}`") from long


class ImportBudget:
    """Counts what has been read, and raises `CannotImport` when a limit is exceeded."""

    def __init__(self) -> None:
        self._counts: Counter[ImportLimit] = Counter()

    def add(self, limit: ImportLimit, count: int, at: ImportLocation) -> None:
        self._counts[limit] += count
        limit.check(self._counts[limit], at)

    def text(self, text: str, at: ImportLocation) -> None:
        """Count a text's characters, and also its `*`, `_` and `[`, which are slow to parse."""
        self.add(ImportLimit.CHARACTERS, len(text), at)
        self.add(ImportLimit.SIGNS, sum(map(text.count, "*_[")), at)

    def room(self, limit: ImportLimit) -> int:
        return limit.most - self._counts[limit]

    def cells(self, cells: Iterable[Cell], at: ImportLocation) -> None:
        """Count cells. A merged cell counts once for each place that it covers."""
        lengths = [len((cell.under or cell).text) for cell in cells]
        self.add(ImportLimit.CELLS, len(lengths), at)
        self.add(ImportLimit.CHARACTERS, sum(lengths), at)

    def part(self, part: Part) -> None:
        if isinstance(part, Sheet | Graph):
            self.add(ImportLimit.BLOCKS, 1, part.at)
        if isinstance(part, Sheet):
            self.cells((cell for row in part.rows for cell in row), part.at)
            return
        if isinstance(part, Graph):
            boxes = (sum(map(len, (*box.lines, *box.asides))) for box in part.boxes.values())
            lengths = [*boxes, *(len(label) for _, _, label in part.arrows)]
        else:
            lengths = [len(part.text)]
        self.add(ImportLimit.PARAGRAPHS, len(lengths), part.at)
        self.add(ImportLimit.CHARACTERS, sum(lengths), part.at)
