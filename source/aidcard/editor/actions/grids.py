"""Actions on the grid `at`. Row 0 has the column keys, and column 0 has the row keys."""

import csv
import io
from typing import Literal

from aidcard.editing import Edit, EditableGame, EditError, Insert, Move, Remove, Set
from aidcard.editing.writer import OneLine
from aidcard.editor.actions.base import Action, Done, find, gone, model_of, unique
from aidcard.editor.actions.references import Axis, following_lines, key_names, stretch
from aidcard.model.table import Grid, Table
from aidcard.model.text import Line
from aidcard.model.walk import walk

# The first and the last index.
Span = tuple[int, int]
_MAX_PASTED_CELLS = 20_000


def lines_of(grid: Grid) -> list[tuple[Line, ...]]:
    return [(grid.corner, *grid.keys), *((row.key, *row.cells) for row in grid.rows)]


def parts_of(game: EditableGame, grid: str) -> int:
    """Return how many cells a row has under each column key."""
    return game.tree.nodes[grid].cells_per_column


def find_cell(game: EditableGame, at: str) -> tuple[str, int, int] | None:
    """Return the grid, the row and the column of an address, if it is that of a cell or a key."""
    for grid in walk(model_of(game), Grid) if "/grid/" in at else ():
        for r, lines in enumerate(lines_of(grid) if at.startswith(f"{grid.at}/") else ()):
            for c, line in enumerate(lines):
                if line.at == at:
                    return grid.at, r, c
    return None


def _cell_at(game: EditableGame, grid: str, row: int, column: int) -> str:
    lines = lines_of(find(game, Grid, grid))
    cells = lines[min(row, len(lines) - 1)]
    return cells[min(column, len(cells) - 1)].at


def with_cells(game: EditableGame, at: str, texts: dict[tuple[int, int], str]) -> Done:
    """Set some cells and keys. Marks follow a key that is renamed."""
    grid = find(game, Grid, at)
    lines = lines_of(grid)
    if any(r >= len(lines) or c >= len(lines[r]) for r, c in texts):
        raise EditError("a row of this table has too few cells", "correct that row first", [at])
    changed = {
        (r, c): text for (r, c), text in texts.items() if text.strip() != lines[r][c].source.strip()
    }
    new = game.edited(*(Set(lines[r][c].at, text) for (r, c), text in changed.items()))
    renamed = new
    if any(r and not c for r, c in changed):
        new = following_lines(game, new, at, "row", range(len(grid.rows)))
    if any(c and not r for r, c in changed):
        new = following_lines(game, new, at, "column", range(len(grid.keys)))
    return Done(new, _cell_at(renamed, at, *min(texts)))


def _keys(grid: Grid, axis: Axis) -> list[Line]:
    return [row.key for row in grid.rows] if axis == "row" else list(grid.keys)


def _with_new_lines(
    game: EditableGame, at: str, axis: Axis, index: int, count: int
) -> EditableGame:
    """Insert empty rows or columns, the first of which gets the number `index`."""
    grid, parts = find(game, Grid, at), parts_of(game, at)
    keys = _keys(grid, axis)
    names = [key.source for key in keys]
    before = keys[index - 1].at if 0 < index <= len(keys) else None
    empty = [""] * parts * (len(grid.keys) if axis == "row" else len(grid.rows))
    edits = []
    for _ in range(count):
        is_numbered = not before and names and names[-1].isdecimal() and len(names[-1]) < 9
        names.append(unique(str(int(names[-1]) + 1) if is_numbered else f"New {axis}", names))
        edits.append(Insert(f"{at}/{axis}s", [names[-1], *empty], before=before))
    return game.edited(*edits) if edits else game


class AddLine(Action, kw_only=True):
    """Insert a row or a column, which gets the number `index`."""

    axis: Literal["row", "column"]
    index: int

    def apply(self, game: EditableGame) -> Done:
        index = max(self.index, 1)
        new = _with_new_lines(game, self.at, self.axis, index, 1)
        return Done(
            new, _cell_at(new, self.at, *((index, 0) if self.axis == "row" else (0, index)))
        )


class RemoveLines(Action, kw_only=True):
    axis: Literal["row", "column"]
    span: Span

    def apply(self, game: EditableGame) -> Done:
        keys = _keys(find(game, Grid, self.at), self.axis)
        first, last = max(self.span[0], 1), self.span[1]
        kept = [n for n in range(len(keys)) if not first <= n + 1 <= last]
        if not kept:
            raise EditError(f"a table needs at least one {self.axis}", "delete the table instead")
        if len(kept) == len(keys):
            raise EditError("the headings cannot be deleted", "select a cell inside the table")
        new = game.edited(*(Remove(key.at) for key in keys[first - 1 : last]))
        new = following_lines(game, new, self.at, self.axis, kept)
        return Done(
            new, _cell_at(new, self.at, *((first, 0) if self.axis == "row" else (0, first)))
        )


class MoveLine(Action, kw_only=True):
    axis: Literal["row", "column"]
    index: int
    to: int

    def apply(self, game: EditableGame) -> Done:
        keys = _keys(find(game, Grid, self.at), self.axis)
        if not (0 < self.index <= len(keys) and 0 < self.to <= len(keys)):
            raise EditError(f"this {self.axis} cannot move further", "")
        order = list(range(len(keys)))
        order.insert(self.to - 1, order.pop(self.index - 1))
        before = keys[order[self.to]].at if self.to < len(keys) else None
        new = game.edited(Move(keys[self.index - 1].at, f"{self.at}/{self.axis}s", before))
        new = following_lines(game, new, self.at, self.axis, order)
        place = (self.to, 0) if self.axis == "row" else (0, self.to)
        return Done(new, _cell_at(new, self.at, *place))


class Paste(Action, kw_only=True):
    """Paste cells as a spreadsheet copies them. The grid grows to hold them."""

    row: int
    column: int
    text: str

    def apply(self, game: EditableGame) -> Done:
        rows = _pasted_cells(self.text)
        grid, parts = find(game, Grid, self.at), parts_of(game, self.at)
        width = self.column + max(map(len, rows)) - 1
        if self.row == 0 and parts > 1:
            raise EditError("these columns are split", "paste the headings and the cells apart")
        missing = -(-width // parts) - len(grid.keys)
        game = _with_new_lines(game, self.at, "column", 0, missing)
        game = _with_new_lines(game, self.at, "row", 0, self.row + len(rows) - 1 - len(grid.rows))
        cells = {
            (r, c): text
            for r, texts in enumerate(rows, self.row)
            for c, text in enumerate(texts, self.column)
        }
        return with_cells(game, self.at, cells)


def _pasted_cells(text: str) -> list[list[str]]:
    if len(text) > 1_000_000 or text.count("\t") + text.count("\n") > _MAX_PASTED_CELLS:
        raise EditError("that is too much to paste", "import the spreadsheet instead")
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), csv.excel_tab, strict=True))
    except csv.Error:
        # Spreadsheets do not escape the quotes of a cell such as `"Hidden" units`.
        rows = [line.split("\t") for line in text.splitlines()]
    return [row or [""] for row in rows] or [[""]]


class _OnCells(Action, kw_only=True):
    rows: Span
    columns: Span

    def _selection(self, game: EditableGame) -> tuple[Table, set[tuple[int, int]], OneLine]:
        """Return the table, the selected cells as the model counts them, and their area."""
        if not self.at.startswith("tables/"):
            raise gone(self.at)
        table = find(game, Table, self.at.rpartition("/")[0])
        row_names, column_names, parts = (
            key_names(table, "row"),
            key_names(table, "column"),
            table.parts,
        )
        rows = range(max(self.rows[0], 1) - 1, min(self.rows[1], len(row_names)))
        cells = range(max(self.columns[0], 1) - 1, min(self.columns[1], len(column_names) * parts))
        if not rows or not cells:
            raise EditError("this works on cells, not on headings", "select cells inside the table")
        columns = range(cells[0] // parts, cells[-1] // parts + 1)
        area = OneLine(row=stretch(row_names, rows), column=stretch(column_names, columns))
        if len(columns) == 1 and len(cells) < parts:
            names = [part.source for part in table.columns.split]
            area["part"] = stretch(names, [c % parts for c in cells])
        else:
            cells = range(columns[0] * parts, columns.stop * parts)
        return table, {(r, c) for r in rows for c in cells}, area


class Merge(_OnCells):
    """Merge some cells, or split them if any is merged already."""

    def apply(self, game: EditableGame) -> Done:
        table, cells, area = self._selection(game)
        spans = [span for span in table.spans if cells & set(table.cells_in(span))]
        first = tuple(n + 1 for n in min(cells))
        if spans:
            whole = [f"{table.at}/spans"] if len(spans) == len(table.spans) else []
            new = game.edited(*map(Remove, whole or [span.at for span in spans]))
            return Done(new, _cell_at(new, self.at, *first))
        if len(cells) < 2:
            raise EditError("one cell cannot be merged", "hold Shift, and click another cell")
        filled = table.filled_cells()
        words = dict.fromkeys(filled[r][c].source.strip() for r, c in sorted(cells))
        texts = {(r + 1, c + 1): "" for r, c in cells}
        texts[first[0], first[1]] = " ".join(filter(None, words))
        game, select = with_cells(game, self.at, texts)
        return Done(game.edited(Insert(f"{table.at}/spans", area)), select)


class ColourCells(_OnCells, kw_only=True):
    """Colour some cells. With no colour, remove the colour that this gave them."""

    colour: str

    def apply(self, game: EditableGame) -> Done:
        table, cells, area = self._selection(game)
        edits: list[Edit] = []
        for mark in table.marks:
            covered = {cell for part in mark.cells for cell in table.cells_in(part)}
            is_bare = not (mark.text or mark.style or mark.unsure or mark.allow)
            if mark.colour and (covered <= cells or (covered & cells and not self.colour)):
                edits.append(Remove(mark.at if is_bare else f"{mark.at}/colour"))
        if self.colour:
            edits.append(Insert(f"{table.at}/marks", OneLine(cells=area, colour=self.colour)))
        elif edits and edits == [Remove(mark.at) for mark in table.marks]:
            edits = [Remove(f"{table.at}/marks")]
        return Done(game.edited(*edits), _cell_at(game, self.at, self.rows[0], self.columns[0]))
