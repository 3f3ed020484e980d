"""A table's grid: its cells, their marks, and the widths of its columns."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from aidcard.compose.columns import Column, Sizer, share_out
from aidcard.compose.panel import Content, PanelMaker
from aidcard.compose.words import Ink, Words, plain
from aidcard.model.ranges import DASHES, parse_numbers
from aidcard.model.table import Grid, Mark, Table
from aidcard.model.text import Line


@dataclass(frozen=True)
class Cell:
    words: Words
    classes: str = ""
    across: int = 1
    down: int = 1


@dataclass(frozen=True)
class GridRow:
    unit: int
    key: Cell
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class GridView(Content):
    narrowing = "part it into two tables"

    # The columns' title.
    over: Words
    corner: Cell
    # The lines of the header: the columns' keys, then their parts.
    head: tuple[tuple[Cell, ...], ...]
    rows: tuple[GridRow, ...]
    columns: tuple[Column, ...]
    # Each column's share of the width, in percent.
    shares: tuple[float, ...] = ()

    @property
    def least(self) -> float:
        return sum(column.least for column in self.columns)

    @property
    def comfortable(self) -> float:
        return sum(max(c.least, min(c.most, 8)) if c.prose else c.least for c in self.columns)

    def spans(self, column: float, size: float) -> bool:
        return self.comfortable * size > column

    def excess(self, width: float, size: float, room: float) -> float:
        return max(0, self.least * size - width)

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> "GridView":
        widths = share_out(self.columns, max(width / size, self.least))
        return replace(self, shares=tuple(100 * each / sum(widths) for each in widths))


def compose_grid(maker: PanelMaker, table: Table, grid: Grid) -> GridView:
    parts = table.parts
    count = max([len(grid.keys) * parts, *(len(row.cells) for row in grid.rows)])
    rolled = table.roll_in if table.roll else ""
    styles, on_rows, on_columns, on_cells = _marks(table)

    def text(line: Line, numeric: bool, marks: list[Mark]) -> Words:
        words = maker.words(line)
        if len(words) == 1 and not words[0].role:
            words = (replace(words[0], text=_figures(words[0].text, numeric)),)
        return words + maker.mark(*marks)

    corner = maker.words(grid.corner)
    title = maker.words(table.columns.title)
    doubt = maker.mark(table.columns, table.target)
    title, corner = (title + doubt, corner) if title else (title, corner + doubt)
    numeric = rolled == "columns" or table.columns.keys == "numbers"
    keys = [text(key, numeric, on_columns[n]) for n, key in enumerate(grid.keys)]
    split = [maker.words(part) for part in table.columns.split]
    spans = {cells[0]: cells for area in table.spans if (cells := table.cells_in(area))}
    hidden = {cell for cells in spans.values() for cell in cells[1:]} - set(spans)
    body: list[list[Words]] = []
    for r, row in enumerate(grid.rows):
        cells = [text(cell, rolled == "cells", on_cells[r, c]) for c, cell in enumerate(row.cells)]
        # Only a draft has ragged rows; it shows where their cells ran out.
        cells += [(Ink("?", role="mark"),)] * (count - len(cells))
        body.append([text(row.key, rolled == "rows", on_rows[r]), *cells])

    sizer = Sizer(maker.fonts, count + 1)
    sizer.note(0, 1, corner, head=True)
    for n, key in enumerate(keys):
        for p, part in enumerate(split):
            sizer.note(1 + n * parts + p, 1, part, head=True)
    places: list[list[tuple[int, int, int]]] = []
    for r, line in enumerate(body):
        sizer.note(0, 1, line[0], bold=True)
        places.append([])
        for c in (c for c in range(count) if (r, c) not in hidden):
            bottom, right = spans.get((r, c), [(r, c)])[-1]
            places[r].append((c, right - c + 1, bottom - r + 1))
            sizer.note(
                1 + c, right - c + 1, line[1 + c], bold=bool({"bold", "dark"} & styles[r, c])
            )
    for n, key in enumerate(keys):
        sizer.note(1 + n * parts, parts, key, head=True)
    sizer.note(1, count, title, head=True)
    columns = sizer.columns()

    def classes(c: int, across: int = 1, *more: str) -> str:
        align = "prose" if columns[1 + c].prose and across == 1 else ""
        return " ".join(filter(None, [align, "group" if split and c % parts == 0 else "", *more]))

    rows = []
    for r, line in enumerate(body):
        cells_ = []
        for c, across, down in places[r]:
            empty = "nil" if plain(line[1 + c]) in ("-", *DASHES) else ""
            names = classes(c, across, empty, *sorted(styles[r, c]))
            cells_.append(Cell(line[1 + c], names, across, down))
        tied = any(cells[0][0] <= r < cells[-1][0] for cells in spans.values())
        unit = maker.unit(keep=tied or (r in (0, len(body) - 2) and len(body) > 1))
        rows.append(GridRow(unit, Cell(line[0], "prose" * columns[0].prose), tuple(cells_)))
    spare = (Cell((), "", count - len(keys) * parts),) * (count > len(keys) * parts)
    head = [
        (*(Cell(key, classes(n * parts, parts), parts) for n, key in enumerate(keys)), *spare),
        (*(Cell(part, classes(p, 1, "part")) for _ in keys for p, part in enumerate(split)), *spare)
        if split
        else (),
    ]
    lines = tuple(filter(None, head))
    return GridView(
        title, Cell(corner, "prose" * columns[0].prose, 1, len(lines)), lines, tuple(rows), columns
    )


def _marks(
    table: Table,
) -> tuple[
    dict[tuple[int, int], set[str]],
    dict[int, list[Mark]],
    dict[int, list[Mark]],
    dict[tuple[int, int], list[Mark]],
]:
    """Each cell's styles, and where the signs go: on the key for a whole row or column."""
    styles: dict[tuple[int, int], set[str]] = defaultdict(set)
    rows: dict[int, list[Mark]] = defaultdict(list)
    columns: dict[int, list[Mark]] = defaultdict(list)
    cells: dict[tuple[int, int], list[Mark]] = defaultdict(list)
    for mark in table.marks:
        for area in mark.cells:
            for r, c in table.cells_in(area):
                if mark.look:
                    styles[r, c].add(mark.look)
                elif area.part or (area.row and area.column):
                    cells[r, c].append(mark)
                else:
                    (rows[r] if area.row else columns[c // table.parts]).append(mark)
    return styles, rows, columns, cells


def _figures(text: str, numeric: bool) -> str:
    """A minus sign for a negative number and, among rolls, a dash for a range."""
    if not numeric or parse_numbers(text) is None:
        return re.sub(r"^-(?=\d+(\.\d+)?$)", "−", text)
    text = re.sub(rf"(?<=\d) ?(?:[{DASHES}-]|\.\.) ?(?=[+{DASHES}-]?\d)", "\0", text)
    return re.sub(rf"[{DASHES}-]", "−", text).replace("\0−", " to −").replace("\0", "–")
