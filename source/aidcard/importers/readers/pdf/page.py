"""What is on a page of a PDF, as the steps of the reader hand it on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from aidcard.importers.geometry import Rect, around
from aidcard.model.markup import Run


class Style(NamedTuple):
    font: str = ""
    size: float = 10
    bold: bool = False
    italic: bool = False
    colour: str = ""


class Glyph(NamedTuple):
    text: str
    box: Rect
    baseline: float
    style: Style
    # Quarter turns to the left. It is None for text at another angle.
    turn: int | None
    # The space before it: 0 for none, 1 if the library supposes one, and 2 if the file has one.
    space: int
    # The index of the page's object that draws it.
    source: int


class Mark(NamedTuple):
    """Something drawn. A `shape` is no line or box, and a `blank` is white and has no outline."""

    kind: Literal["rule", "dot", "fill", "shape", "image", "blank"]
    box: Rect
    source: int
    colour: str = ""
    # For an image, its pixels in each point.
    resolution: float = 0


@dataclass(eq=False)
class Word:
    runs: list[Run]
    box: Rect
    baseline: float
    style: Style
    # Its place in the order in which the file draws the page, which is often the reading order.
    order: float
    sources: set[int] = field(default_factory=set)
    turn: int | None = 0
    # Whether it is a new text in the file, with no space before it, as the next cell of a row is.
    detached: bool = False
    # Whether the space before it is one of the equal spaces of a justified line.
    justified: bool = False
    # Whether it is a picture that is too tall to be a word of a sentence.
    tall: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs if not run.image)

    def move_down(self, by: float) -> None:
        self.baseline += by
        self.box = self.box._replace(top=self.box.top + by, bottom=self.box.bottom + by)


class Line:
    """Words on one baseline, from left to right."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.box = around(word.box for word in words)
        self.style = usual_style(words)
        self.size = self.style.size
        self.baseline = max(words, key=lambda word: len(word.text)).baseline
        self.order = min(word.order for word in words)
        self.text = " ".join(filter(None, (word.text for word in words)))


@dataclass(eq=False)
class Figure:
    box: Rect
    order: float
    run: Run


@dataclass
class GridCell:
    words: list[Word] = field(default_factory=list)
    across: int = 1
    down: int = 1
    colour: str = ""


@dataclass(eq=False)
class Grid:
    """A table. Its cells are keyed by row and column. A merged cell has only its first place."""

    box: Rect
    order: float
    cells: dict[tuple[int, int], GridCell]
    ruled: bool = False
    # Turned labels at its side, each with its first and its last row.
    labels: list[tuple[Line, int, int]] = field(default_factory=list)

    @property
    def words(self) -> list[Word]:
        labels = [word for label, _, _ in self.labels for word in label.words]
        return [word for cell in self.cells.values() for word in cell.words] + labels

    @property
    def width(self) -> int:
        return max(column + cell.across for (_, column), cell in self.cells.items())


class Destination(NamedTuple):
    page: int
    x: float | None
    y: float | None


class Link(NamedTuple):
    box: Rect
    # A web address, or a place in the same file.
    to: str | Destination


class Bookmark(NamedTuple):
    title: str
    depth: int
    page: int


@dataclass
class Page:
    number: int
    box: Rect
    marks: list[Mark]
    words: list[Word] = field(default_factory=list)
    # The size of its ordinary text.
    em: float = 10
    links: list[Link] = field(default_factory=list)
    # Whether it was turned, because its text is printed sideways.
    turned: bool = False


def usual_style(words: Iterable[Word]) -> Style:
    counts: Counter[Style] = Counter()
    for word in words:
        counts[word.style] += len(word.text)
    return max(counts, key=counts.__getitem__, default=Style())
