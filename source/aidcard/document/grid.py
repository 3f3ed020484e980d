"""Resolve a table's grid: its header, its rows, and the marks on its cells."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from aidcard.analysis.odds.results import read_cell
from aidcard.document.inline import (
    SPACE,
    Body,
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    address_field,
    inlines_of,
    on_lines,
    plain,
    with_lead_and_tail,
)
from aidcard.document.panel import PanelContent
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.typography import signed
from aidcard.model.colours import Colour
from aidcard.model.ranges import DASHES
from aidcard.model.table import Grid, Mark, Row, Table
from aidcard.model.text import Cell, Line

_AMOUNT = re.compile(r"([+−-][\d½?][\w/.%½]{0,4}|[x×][\d½][\d./]*):? +(?=\S|$)")
# How many styles `themes/ink-saver.css` has for marks that are only a colour.
_STAND_INS = 3


@dataclass(frozen=True)
class GridCell:
    words: Inlines
    # The row keys are column 0.
    column: int
    across: int = 1
    down: int = 1
    # The styles of its marks, and `nil` if it holds only a dash.
    styles: tuple[str, ...] = ()
    # The cell is in the row or the column that `chances` adds.
    is_chance: bool = False
    # The paragraphs of a cell that has several lines, or pictures beside its text.
    body: Body = ()
    # The cell is filled with its colour, or only tinted if it has the style `tinted`.
    colour: Colour | None = None
    # An empty cell has no words to carry its address.
    at: str = address_field()


@dataclass(frozen=True)
class GridRow:
    key: GridCell
    cells: tuple[GridCell, ...]
    # The row is a heading for the rows below it.
    heads: bool = False
    colour: Colour | None = None


@dataclass(frozen=True)
class RowGroup:
    title: Inlines
    rows: range
    colour: Colour | None


@dataclass(frozen=True)
class GridContent(PanelContent):
    # The title over the columns.
    over: Inlines
    corner: GridCell
    # The lines of the header: the groups of columns, their keys, then the parts of split columns.
    head: tuple[tuple[GridCell, ...], ...]
    rows: tuple[GridRow, ...]
    column_count: int
    # Whether the columns are split, and how many cells are under each key.
    split: bool
    parts: int
    rolled: bool
    # Each column's share of the width, if the author gave `widths`.
    widths: tuple[float, ...]
    # The groups that have a label.
    groups: tuple[RowGroup, ...] = ()

    @property
    def length(self) -> int:
        return len(self.rows)


def resolve_grid(
    builder: PanelBuilder, table: Table, grid: Grid, chances: dict[str | int, Inlines]
) -> GridContent:
    return _GridBuilder(builder, table, grid, chances).build()


class _GridBuilder:
    def __init__(
        self, builder: PanelBuilder, table: Table, grid: Grid, chances: dict[str | int, Inlines]
    ) -> None:
        self.builder, self.table, self.grid, self.parts = builder, table, grid, table.parts
        self.count = max([len(grid.keys) * self.parts, *(len(row.cells) for row in grid.rows)])
        self.rolled = table.roll_in if table.roll else ""
        self.chances = chances
        areas = [cells for area in table.spans if (cells := table.cells_in(area))]
        # Maps the first cell of each span to the last.
        self.spans = {cells[0]: cells[-1] for cells in areas}
        self.hidden = {cell for cells in areas for cell in cells[1:]}
        self.styles: dict[tuple[int, int], set[str]] = defaultdict(set)
        # By row and column. With None for either, the footnote sign goes on the other's key.
        self.doubts: dict[tuple[int | None, int | None], list[Mark]] = defaultdict(list)
        self.colours: dict[tuple[int, int], Colour] = {}
        self.row_colours, self.column_colours = (
            {
                n: colour
                for group in table.groups
                if getattr(group, axis) and (colour := builder.colour(group.colour, group.title))
                for n in table.members(group)
            }
            for axis in ("row", "column")
        )
        self.result_colour = cache(self._result_colour)
        stand_ins: dict[Colour, str] = {}
        for mark, style in table.looks:
            colour = builder.colour(mark.colour)
            if colour and not style:
                style = stand_ins.setdefault(colour, f"plain{len(stand_ins) % _STAND_INS}")
            for area in mark.cells:
                for r, c in table.cells_in(area):
                    if colour:
                        self.colours[r, c] = colour
                    if style:
                        self.styles[r, c].add(style)
                    elif area.part or (area.row and area.column):
                        self.doubts[r, c].append(mark)
                    else:
                        self.doubts[(r, None) if area.row else (None, c)].append(mark)

    def build(self) -> GridContent:
        builder, table = self.builder, self.table
        corner, over = builder.words(self.grid.corner), builder.words(table.columns.title)
        doubt = builder.mark(table.columns, table.target, *builder.index.game.dice_in(table.roll))
        over, corner = (over + doubt, corner) if over else (over, corner + doubt)
        head = self._head()
        groups = tuple(
            RowGroup(title, range(rows[0], rows[-1] + 1), self.row_colours.get(rows[0]))
            for group in table.groups
            if group.row and (rows := table.members(group))
            if (title := builder.words(group.title) + builder.mark(group))
        )
        body = [self._row(r, row) for r, row in enumerate(self.grid.rows)]
        column_count = self.count + 1
        title = builder.phrase("chance", "rule")
        if self.chances and self.rolled == "rows":
            head[0] += (GridCell(title, column_count, down=len(head), is_chance=True),)
            for r, row in enumerate(body):
                chance = GridCell(self.chances.get(r, ()), column_count, is_chance=True)
                body[r] = replace(row, cells=(*row.cells, chance))
            column_count += 1
        elif self.chances and self.rolled == "columns":
            cells = (
                GridCell(self.chances.get(n, ()), 1 + n * self.parts, self.parts, is_chance=True)
                for n in range(len(self.grid.keys))
            )
            body.append(GridRow(GridCell(title, 0, is_chance=True), tuple(cells)))
        return GridContent(
            over=over,
            corner=GridCell(corner, 0, down=len(head), at=self.grid.corner.at),
            head=tuple(head),
            rows=tuple(body),
            column_count=column_count,
            split=bool(table.columns.split),
            parts=self.parts,
            rolled=bool(self.rolled),
            widths=self._widths(column_count),
            groups=tuple(sorted(groups, key=lambda group: group.rows.start)),
        )

    def _widths(self, column_count: int) -> tuple[float, ...]:
        """Return each printed column's share of the width, from the author's `widths`.

        The parts of a split column divide its share equally. An added column of chances gets 0.
        """
        if len(self.table.columns.widths) != 1 + len(self.grid.keys):
            return ()
        keys, *rest = (share.size for share in self.table.columns.widths)
        shares = [keys, *(share / self.parts for share in rest for _ in range(self.parts))]
        return (*shares, *[0] * (column_count - len(shares)))

    def _cell(
        self, line: Line, column: int, numeric: bool, marks: list[Mark], after: Inlines = ()
    ) -> GridCell:
        """Resolve a cell or a key, with true minus signs and dashes, and its footnote signs."""
        builder = self.builder
        if isinstance(line, Cell):
            body, marker = _with_amounts(builder.body(line)), builder.context.marker
            signs = builder.mark(*marks) + (marker.signs(line.at) if marker else ())
            body = with_lead_and_tail(body, (), after, signs)
            return GridCell(on_lines(body), column, body=body, at=line.at)
        words = builder.words(line)
        current = [
            inline for inline in words if inline.change in ("", "new") and inline.text.strip()
        ]
        if current and not current[0].role:
            text = signed(current[0].text, numeric and len(current) == 1)
            words = tuple(
                replace(inline, text=text) if inline is current[0] else inline for inline in words
            )
        words += builder.mark(*marks) + (SPACE + after if words and after else after)
        has_sides = any(inline.image and inline.image.side for inline in words)
        return GridCell(words, column, body=(Paragraph(words),) if has_sides else (), at=line.at)

    def _key(self, key: Line, column: int, axis: str, marks: list[Mark]) -> GridCell:
        """Resolve a row's or column's key. It has a colour if it is a side's name or a result."""
        table = self.table
        numeric = self.rolled == axis or (axis == "columns" and table.columns.keys == "numbers")
        cell, colour = self._cell(key, column, numeric, marks), self.builder.colour(None, key)
        if self.rolled == "cells" and table.result_in == axis:
            colour = self.result_colour(self.builder.index.original.plain(key)) or colour
        return replace(cell, colour=colour) if colour else cell

    def _result_colour(self, text: str) -> Colour | None:
        """Return the colour of the first code in the legend that a result has."""
        table = self.table
        counts = read_cell(text, [entry.name for entry in (*table.legend, *table.footnotes)]).counts
        codes = (code for code in table.legend if code.name == text or counts.get(code.name))
        return next(filter(None, (self.builder.colour(code.colour) for code in codes)), None)

    def _head(self) -> list[tuple[GridCell, ...]]:
        builder, table = self.builder, self.table
        titles, grouped = [], set[int]()
        for group in (group for group in table.groups if group.column):
            members, title = table.members(group), builder.words(group.title) + builder.mark(group)
            # Groups overlap only in a draft.
            if title and members and grouped.isdisjoint(span := range(members[0], members[-1] + 1)):
                column, across = 1 + span[0] * self.parts, len(span) * self.parts
                colour = self.column_colours.get(span[0])
                titles.append(GridCell(title, column, across, styles=("over",), colour=colour))
                grouped.update(span)
        split = [(builder.words(part), part.at) for part in table.columns.split]
        keys: list[GridCell] = []
        parts: list[GridCell] = []
        turned = ("turned",) if table.columns.turned else ()
        for n, line in enumerate(self.grid.keys):
            c = n * self.parts
            key = self._key(line, 1 + c, "columns", self.doubts[None, c])
            key = _tinted(
                replace(key, across=self.parts, styles=turned), self.column_colours.get(n)
            )
            if grouped and n not in grouped:
                titles.append(replace(key, down=2))
            else:
                keys.append(key)
            parts += (
                _tinted(GridCell(part, 1 + c + p, at=at), self.column_colours.get(n))
                for p, (part, at) in enumerate(split)
            )
        named = len(self.grid.keys) * self.parts
        unnamed = [GridCell((), 1 + named, self.count - named)] if self.count > named else []
        titles.sort(key=lambda cell: cell.column)
        return [(*line, *unnamed) for line in (titles, keys, parts) if line]

    def _row(self, r: int, row: Row) -> GridRow:
        key = self._key(row.key, 0, "rows", self.doubts[r, None])
        has_colours = self.rolled != "cells" and any(code.colour for code in self.table.legend)
        cells = []
        for c in (c for c in range(self.count) if (r, c) not in self.hidden):
            colour = self.colours.get((r, c))
            if c < len(row.cells):
                line, numeric = row.cells[c], self.rolled == "cells"
                chance = self.chances.get(line.at, ())
                cell = self._cell(line, 1 + c, numeric, self.doubts[r, c], chance)
                if has_colours and not colour:
                    colour = self.result_colour(self.builder.index.original.plain(line))
            else:
                # Only a draft can have a row that is too short.
                cell = GridCell((Inline("?", role="cue", at=row.at),), 1 + c, at=row.at)
            bottom, right = self.spans.get((r, c), (r, c))
            is_nil = plain(cell.words) in ("-", *DASHES)
            styles = tuple(sorted(self.styles[r, c] | ({"nil"} if is_nil else set())))
            across, down = right - c + 1, bottom - r + 1
            if styles or colour or across * down > 1:
                cell = replace(cell, across=across, down=down, styles=styles, colour=colour)
            if r not in self.row_colours:
                cell = _tinted(cell, self.column_colours.get(c // self.parts))
            cells.append(cell)
        # A row with a bold key and nothing else is a heading, unless it is the last.
        marked = (cell.words or set(cell.styles) - {"tinted"} for cell in cells)
        heads = len(cells) == self.count and not any(marked) and r < len(self.grid.rows) - 1
        heads = heads and any(inline.bold for inline in key.words)
        return GridRow(key, tuple(cells), heads, self.row_colours.get(r))


def _tinted(cell: GridCell, colour: Colour | None) -> GridCell:
    """Give a cell the tint of its group of columns, unless it has a colour or shading already."""
    if not colour or cell.colour or {"shaded", "dark"} & set(cell.styles):
        return cell
    return replace(cell, colour=colour, styles=(*cell.styles, "tinted"))


def _with_amounts(body: Body) -> Body:
    """Turn the lines that start with an amount, such as `+1 uphill`, into a list of modifiers."""

    def item(part: Paragraph | Bullets) -> tuple[str, Body] | None:
        first, *rest = (part.words if isinstance(part, Paragraph) else ()) or (Inline(""),)
        match = None if first.image or first.change else _AMOUNT.match(first.text)
        if not match:
            return None
        words = (replace(first, text=first.text[match.end() :]), *rest)
        return match[1].replace("-", "−", 1), (Paragraph(words),)

    parts: list[Paragraph | Bullets] = []
    for is_amount, group in groupby(body, lambda part: bool(item(part))):
        lines = list(group)
        if is_amount:
            at = next(inlines_of((lines[0],))).at
            parts.append(Bullets(tuple(filter(None, map(item, lines))), at=at))
        else:
            parts += lines
    return tuple(parts)
