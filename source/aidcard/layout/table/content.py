"""The layout of a table's grid: whole, folded side by side, or divided between its columns."""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from math import ceil

from aidcard.document.inline import Body, Inlines, address_field, plain
from aidcard.document.panel import SectionEntry
from aidcard.layout.panel import ContentLayout
from aidcard.layout.table.columns import ColumnWidths, apply_shares, is_wordy, share_width
from aidcard.model.colours import Colour

# Automatic folding needs at least this many rows in each group, and makes at most this many groups.
_MIN_FOLD_ROWS, _MAX_FOLDS = 8, 4
# In em.
_ROW_HEIGHT, _USUAL_COLUMN, _PHONE_WIDTH = 1.45, 18, 23
# The height of the title band, the footer and the table's header, in rows.
_FRAME_ROWS = 10


@dataclass(frozen=True)
class CellLayout:
    words: Inlines
    classes: str = ""
    across: int = 1
    down: int = 1
    # Column 0 holds the row keys.
    column: int = 0
    # The offset to the right of centre, in em.
    shift: float = 0
    body: Body = ()
    colour: Colour | None = None
    # For text that reads upward: the length of its lines, and their height together, in em.
    turned: tuple[float, float] | None = None
    at: str = address_field()


@dataclass(frozen=True)
class RowLayout:
    unit: int
    key: CellLayout
    cells: tuple[CellLayout, ...]
    # Whether this row is a heading for the rows below.
    heads: bool = False
    colour: Colour | None = None
    # The label of its group of rows, with `down` not yet set. Rows of one group share the object.
    label: CellLayout | None = None


@dataclass(frozen=True)
class GridLayout(ContentLayout):
    # The title above the column keys.
    over: Inlines
    corner: CellLayout
    # The lines of the header: the columns' keys, then their parts.
    head: tuple[tuple[CellLayout, ...], ...]
    rows: tuple[RowLayout, ...]
    columns: tuple[ColumnWidths, ...]
    # The number of cells under each column key.
    parts: int
    # The author's share for each column, if any.
    author_shares: tuple[float, ...]
    # The width of the column for the labels of groups, in em.
    labels_width: float = 0
    # Each column's share of the width, in percent.
    shares: tuple[float, ...] = ()
    folds: int = 1
    _variants: "dict[object, GridLayout]" = field(default_factory=dict, init=False, compare=False)

    @property
    def min_width(self) -> float:
        return self.labels_width + sum(column.min_width for column in self.columns)

    @property
    def comfortable(self) -> float:
        return self.labels_width + sum(column.comfortable for column in self.columns)

    @property
    def is_wordy(self) -> bool:
        return is_wordy(self.columns)

    @property
    def has_large_pictures(self) -> bool:
        words = (inline for row in self.rows for c in (row.key, *row.cells) for inline in c.words)
        return any(inline.image and inline.image.height for inline in words)

    @property
    def row_units(self) -> range:
        return range(self.rows[0].unit, self.rows[-1].unit + 1)

    @property
    def joined_units(self) -> frozenset[int]:
        return frozenset(self.row_units[:-1])

    @property
    def stacks(self) -> bool:
        """Whether a phone shows each row as a list of its cells, since the table is too wide."""
        is_plain = self.parts == 1 and all(c.down == 1 for row in self.rows for c in row.cells)
        return self.is_wordy and is_plain and self.comfortable > _PHONE_WIDTH

    def name_of(self, cell: CellLayout) -> str:
        """Return the headings of the columns that a cell is in."""
        keys = (key for line in self.head for key in line if "over" not in key.classes.split())
        above = (key for key in keys if cell.column <= key.column < cell.column + cell.across)
        return " / ".join(" ".join(plain(key.words).split()) for key in above)

    def labels(self, rows: list[RowLayout]) -> list[CellLayout | None]:
        """Return the cell that starts each of some rows, or None if the one above reaches down."""
        cells: list[CellLayout | None] = []
        for _, group in groupby(rows, lambda row: id(row.label) if row.label else row.unit):
            first, *rest = group
            label = replace(first.label, down=1 + len(rest)) if first.label else CellLayout(())
            cells += [label, *[None] * len(rest)]
        return cells

    def spans(self, column: float, size: float) -> bool:
        return self.comfortable * size > column

    def fits_page(self, width: float, height: float, size: float) -> bool:
        unwrapped = sum(column.max_width for column in self.columns)
        runs = max(int(width / size / max(unwrapped, _USUAL_COLUMN)), 1)
        lines = len(self.rows) * max(unwrapped * size / width, 1) / runs
        return (lines + _FRAME_ROWS) * _ROW_HEIGHT * size < height

    def excess(self, width: float, size: float, room: float) -> float:
        return max(0, self.min_width * size * self.folds - width)

    def units_with(self, entry: SectionEntry) -> frozenset[int]:
        def has(cell: CellLayout) -> bool:
            if entry.style:
                return entry.style in cell.classes.split()
            return plain(entry.key) in plain(cell.words)

        in_header = any(has(cell) for line in ((self.corner,), *self.head) for cell in line)
        rows = (row for row in self.rows if in_header or any(map(has, (row.key, *row.cells))))
        return frozenset(row.unit for row in rows)

    def too_wide(self) -> tuple[str, str]:
        return "", "lower its `fold`" if self.folds > 1 else "shorten its longest words"

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> "GridLayout":
        ems = max(width / size / self.folds, self.min_width)
        if self.author_shares:
            least = [column.min_width for column in self.columns]
            widths = apply_shares(least, self.author_shares, ems - self.labels_width)
        else:
            widths = share_width(self.columns, ems - self.labels_width)
        widths = [self.labels_width, *widths] if self.labels_width else widths
        return replace(self, shares=tuple(100 * column / sum(widths) for column in widths))

    def folded(self, width: float, size: float, room: float, folds: int) -> "GridLayout":
        count = min(folds, len(self.rows))
        if not folds:
            unwrapped = (self.labels_width + sum(c.max_width for c in self.columns)) * size
            count = min(int(width // unwrapped), len(self.rows) // _MIN_FOLD_ROWS, _MAX_FOLDS)
            # A table that would still be taller than a column is split across columns instead.
            if count and (len(self.rows) / count + 3) * _ROW_HEIGHT * size >= room:
                return self
        if count < 2:
            return self
        if count not in self._variants:
            self._variants[count] = replace(self, folds=count)
        return self._variants[count]

    @property
    def folded_rows(self) -> list[tuple[RowLayout, ...]]:
        """Return the rows of each side-by-side group of a folded table.

        No group ends with a heading, or inside a cell or a label that spans several rows.
        """
        inside = {
            r + n for r, row in enumerate(self.rows) for c in row.cells for n in range(1, c.down)
        }
        inside |= {r + 1 for r, row in enumerate(self.rows) if row.heads}
        inside |= {
            r
            for r, row in enumerate(self.rows[1:], 1)
            if row.label and row.label is self.rows[r - 1].label
        }
        cuts = [0]
        for left in range(self.folds, 0, -1):
            cut = cuts[-1] + ceil((len(self.rows) - cuts[-1]) / left)
            while cut in inside:
                cut += 1
            cuts.append(cut)
        return [self.rows[start:stop] for start, stop in pairwise(cuts) if start < stop]

    @property
    def hidden_units(self) -> frozenset[int]:
        return frozenset(row.unit for fold in self.folded_rows[1:] for row in fold)

    def divided(self, width: float, size: float, room: float) -> "tuple[GridLayout, ...]":
        """Divide between columns into few, even parts. Every part repeats the row keys."""
        starts = range(1, len(self.columns), self.parts)
        if self.min_width * size <= width or len(starts) < 2:
            return (self,)
        needs = [sum(c.comfortable for c in self.columns[n : n + self.parts]) for n in starts]
        free = width / size - self.labels_width - self.columns[0].comfortable
        cuts = _group_starts(needs, free)
        while free > 0 and len(tighter := _group_starts(needs, free - 0.5)) == len(cuts):
            cuts, free = tighter, free - 0.5
        ends = [*(starts[cut] for cut in cuts), len(self.columns)]
        return tuple(self._column_range(first, stop) for first, stop in pairwise(ends))

    def _column_range(self, first: int, stop: int) -> "GridLayout":
        def cut(cells: tuple[CellLayout, ...]) -> tuple[CellLayout, ...]:
            across = (min(c.column + c.across, stop) - max(c.column, first) for c in cells)
            return tuple(replace(c, across=n) for c, n in zip(cells, across, strict=True) if n > 0)

        if (first, stop) not in self._variants:
            self._variants[first, stop] = replace(
                self,
                head=tuple(map(cut, self.head)),
                rows=tuple(replace(row, cells=cut(row.cells)) for row in self.rows),
                columns=self.columns[:1] + self.columns[first:stop],
                author_shares=self.author_shares[:1] + self.author_shares[first:stop],
            )
        return self._variants[first, stop]


def _group_starts(needs: list[float], room: float) -> list[int]:
    """Split the widths in `needs` into runs that fit `room`, and return each first index."""
    cuts, used = [0], 0.0
    for n, need in enumerate(needs):
        if used and used + need > room:
            cuts.append(n)
            used = 0
        used += need
    return cuts
