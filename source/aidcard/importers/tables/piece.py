"""A table that is still being analysed."""

from dataclasses import dataclass, field

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import ImportLocation, Row


@dataclass
class Piece:
    """One table, or a part of one."""

    at: ImportLocation
    rows: list[Row]
    title: str = ""
    spreadsheet: bool = False
    turned: bool = False
    header: Row = field(default_factory=list)
    # False if the original has no header. `header` then has only empty cells.
    headed: bool = True
    # Headings above some of the columns: each title, with its first and its last column.
    groups: list[tuple[str, int, int]] = field(default_factory=list)
    over: str = ""
    split: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # The titles of tables that are side by side in this piece, by their first column.
    titles: dict[int, str] = field(default_factory=dict)
    # Whether it is on the same sheet as the previous piece.
    stacked: bool = False
    # The die that the text just above says to roll.
    die: str = ""

    def column(self, place: int) -> Row:
        return [row[place] for row in self.rows if place < len(row)]


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.text]


def reach(row: Row) -> int:
    """Return the length of a row without the empty cells at its end."""
    return next((n + 1 for n in reversed(range(len(row))) if row[n].text or row[n].under), 0)


def check_size(rows: list[Row], at: ImportLocation) -> None:
    """Raise if there are too many cells. A short row counts in full, as the checks pad it."""
    ImportLimit.TABLE_CELLS.check(len(rows) * max(map(len, rows)), at)
