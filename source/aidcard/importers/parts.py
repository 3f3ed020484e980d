"""The parts of a document that readers produce, such as headings and tables.

Their text is already in the game's markup, which also holds pictures and line breaks.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from aidcard.importers.geometry import Rect
from aidcard.importers.text import words_of


class ImportLocation(NamedTuple):
    file: str
    # Lines count from 1. It is 0 for a format without lines.
    line: int = 0
    # In a PDF: the page, counted from 1, and the place on it.
    page: int = 0
    box: Rect | None = None

    def __str__(self) -> str:
        if self.page:
            return f"{self.file}, page {self.page}"
        return f"{self.file}:{self.line}" if self.line else self.file

    def on(self, line: int) -> "ImportLocation":
        return ImportLocation(self.file, line)


class CannotImport(Exception):
    """A file cannot be imported. It prints as one line."""

    def __init__(
        self, at: ImportLocation, message: str, hint: str, code: str = "cannot-import"
    ) -> None:
        super().__init__(f"error[{code}]: {at}: {message}; {hint}")
        self.at, self.message, self.hint, self.code = at, message, hint, code


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    at: ImportLocation
    column: int = 0
    # The merged cell that covers this one, which then has no text.
    under: "Cell | None" = None
    # Whether the cell was saved in a way that a spreadsheet cannot have changed.
    exact: bool = False
    # It is empty because all its text was struck out or hidden.
    emptied: bool = False
    # The colour behind it, as `#rrggbb`.
    colour: str = ""
    # For the first cell of a row: the label that stands beside this row and its neighbours.
    group: str = ""

    @cached_property
    def words(self) -> str:
        return words_of(self.text)

    def holding(self, text: str) -> "Cell":
        return Cell(
            text.strip(), self.at, self.column, None, self.exact, False, self.colour, self.group
        )


Row: TypeAlias = list[Cell]


@dataclass
class Sheet:
    """Rows of cells, which hold one or more tables and the text around them."""

    at: ImportLocation
    rows: list[Row]
    title: str = ""
    # Whether a spreadsheet may have changed its cells, for example `1-2` into a date.
    spreadsheet: bool = False
    # The worksheet's name, which is used if the table has no title.
    name: str = ""
    names: tuple[str, ...] = ()
    # Lines that the layout shows to be the table's own, above it and below it.
    intro: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Whether the source has an empty header, as Markdown must for a table with none.
    unheaded: bool = False
    # Whether its headings read upward.
    turned: bool = False
    # The die that the text just above says to roll.
    die: str = ""


@dataclass
class Heading:
    at: ImportLocation
    text: str
    level: int
    # Other names that links can use for it, such as its HTML id.
    names: tuple[str, ...] = ()


@dataclass
class Paragraph:
    at: ImportLocation
    text: str
    # If above 0, the paragraph belongs to the last item that is indented less.
    indent: int = 0
    # For a caption: the names that links can use for its table.
    names: tuple[str, ...] = ()


@dataclass
class Item:
    """A line of an outline. Its marker is as printed: `IV.`, `b)`, `5.37`, or `-` for a bullet."""

    at: ImportLocation
    text: str
    marker: str
    indent: int = 0
    names: tuple[str, ...] = ()


@dataclass
class Box:
    # Lines as they are broken in the chart.
    lines: list[str] = field(default_factory=list)
    title: str = ""
    group: str = ""
    asides: list[str] = field(default_factory=list)
    # For a group: the boxes at which arrows enter and leave it, if the chart names them.
    entry: str = ""
    exits: list[str] = field(default_factory=list)
    # Whether it is drawn as an off-page connector.
    away: bool = False


@dataclass
class Graph:
    at: ImportLocation
    title: str = ""
    boxes: dict[str, Box] = field(default_factory=dict)
    # Each arrow's source, target and label.
    arrows: list[tuple[str, str, str]] = field(default_factory=list)
    groups: dict[str, Box] = field(default_factory=dict)
    start: str = ""


Part: TypeAlias = Sheet | Heading | Paragraph | Item | Graph
