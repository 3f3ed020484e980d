"""Reads a table's grid, from lines with `|` between the cells or from a list of rows.

A row in a list is a list of cells, or a mapping from column keys to cells.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from operator import add
from typing import TypeAlias

from aidcard.diagnostics import Span, suggest
from aidcard.loader.reader import ModelReader
from aidcard.model.base import Addresses, address, escaped
from aidcard.model.markup import BAR
from aidcard.model.ranges import parse_numbers
from aidcard.model.table import Grid, Row
from aidcard.model.text import Line, cell_of
from aidcard.syntax import lengths, traps
from aidcard.syntax.budget import GameTooLarge
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar

MAX_CELLS = 100_000
REPEATED_COLUMN = "two columns have the key"
_RULE = re.compile(r":?-+:?")

Rows: TypeAlias = list[list[str]]
# Computes the span of each cell. It runs only when a finding or an edit needs one.
Locator: TypeAlias = Callable[[], list[list[Span]]]


def read_grid(reader: ModelReader, node: Node, at: str, parts: list[str]) -> Grid | None:
    """Read a grid, or report why not and return None. `parts` names the parts of split columns."""
    if isinstance(node, Items):
        read = (
            _read_mappings(reader, node, parts) if has_mappings(node) else _read_lists(reader, node)
        )
    else:
        read = _read_lines(reader, node, at)
    if read is None:
        return None
    rows, locator = read
    if len(rows) < 2 or len(rows[0]) < 2:
        message = "a grid needs a line of column keys and a row below it"
        hint = "write each row on a line of its own, with `|` between its cells"
        reader.report(reader.places.span(at), "bad-value", message, hint)
        return None
    count = max(len(rows) * len(rows[0]) * max(len(parts), 1), sum(map(len, rows)))
    if count > MAX_CELLS:
        raise _too_large(reader.places.span(at))
    reader.budget.add_cells(count, reader.places.span(at))
    grid = _grid(rows, at, parts)
    reader.places.deferred[at] = partial(_spans, grid, locator)
    if len(set(rows[0][1:])) < len(grid.keys):
        _report_repeats(reader, grid, parts)
    return grid


def _too_large(span: Span) -> GameTooLarge:
    limit = f"a grid has at most {MAX_CELLS:,} cells; split it into several tables"
    return GameTooLarge(span, "this grid is too large", limit)


def _grid(rows: Rows, at: str, parts: list[str]) -> Grid:
    (corner, *header), *body = rows
    columns = _unique(list(map(escaped, header)))
    keys = tuple(map(cell_of, header, map(f"{at}/columns/".__add__, columns)))
    names = [address(key, part) if part else key for key in columns for part in parts] or columns
    extra = [f"extra-{n}" for n in range(max(map(len, body)) - 1 - len(names))]
    endings = ["", *(f"/{name}" for name in _unique(names + extra))]
    grid_rows = []
    for row, name in zip(body, _unique([escaped(row[0]) for row in body]), strict=True):
        row_at = f"{at}/rows/{name}"
        # Most grids have no cell of several lines, and `Line` is quicker.
        make = cell_of if "<" in (joined := "".join(row)) or "\n" in joined else Line
        lines = tuple(map(make, row, map(add, repeat(row_at), endings)))
        grid_rows.append(Row(lines[0], lines[1:], row_at))
    return Grid(cell_of(corner, f"{at}/corner"), keys, tuple(grid_rows), at)


def _unique(names: list[str]) -> list[str]:
    return names if len(set(names)) == len(names) else list(map(Addresses().free, names))


def _spans(grid: Grid, locator: Locator) -> Iterator[tuple[str, Span]]:
    rows = [(grid.corner, *grid.keys), *((row.key, *row.cells) for row in grid.rows)]
    for lines, spans in zip(rows, locator(), strict=True):
        yield from zip((line.at for line in lines), spans, strict=True)


def _report_repeats(reader: ModelReader, grid: Grid, parts: list[str]) -> None:
    hint = "write each column key once" + (
        "; `split` gives it its cells"
        if parts
        else "; for several cells under one key, add `columns: {split: [A, B]}`"
    )
    seen = set()
    for key in grid.keys:
        if key.source and key.source in seen:
            message = f"{REPEATED_COLUMN} {key.source}"
            reader.report(reader.places.span(key.at), "duplicate-key", message, hint)
        seen.add(key.source)


def _read_lists(reader: ModelReader, node: Items) -> tuple[Rows, Locator] | None:
    rows = []
    for row in node.items:
        if not isinstance(row, Items) or not row.items:
            hint = "write it like `- [1-3, Miss]`, or write the whole grid as lines after `grid: |`"
            reader.report(row.span, "bad-value", "a row of this grid is not a list of cells", hint)
            return None
        cells = [reader.scalar(cell, may_be_blank=True) for cell in row.items]
        rows.append([cell.value.strip() if cell else "" for cell in cells])
    return rows, partial(_listed_spans, node)


def has_mappings(node: Items) -> bool:
    return bool(node.items) and isinstance(node.items[0], Pairs)


def _read_mappings(
    reader: ModelReader, node: Items, parts: list[str]
) -> tuple[Rows, Locator] | None:
    """Read rows that name their columns. The first row has all of them, in their order."""
    if parts:
        hint = "write the grid as lines after `grid: |`, or each row as a list"
        message = "rows that name their columns cannot have split columns"
        reader.report(node.span, "bad-value", message, hint)
        return None
    rows: Rows = []
    spans: list[list[Span]] = []
    for row in node.items:
        if not isinstance(row, Pairs) or not row.pairs:
            hint = "write it like the first row, with a column's heading before each cell"
            reader.report(row.span, "bad-value", "this row does not name its columns", hint)
            return None
        pairs = traps.commas_rejoined(row, rows[0] if rows else ()).pairs
        if not rows:
            reader.texts += (key for key, _ in pairs)
            rows.append([key.value for key, _ in pairs])
            spans.append([key.span for key, _ in pairs])
        cells: dict[str, tuple[str, Span]] = {}
        for key, value in pairs:
            if key.value in cells:
                message = f"this row has `{key.value}` twice"
                reader.report(key.span, "duplicate-key", message, "start each row with a hyphen")
            elif key.value not in rows[0]:
                hint = suggest(
                    key.value, rows[0], "name every column in the first row, even if empty"
                )
                message = f"the first row has no column `{key.value}`"
                reader.report(key.span, "unknown-key", message, hint)
            cells[key.value] = _named_cell(reader, value), value.span
        line = [cells.get(name, ("", pairs[0][0].span)) for name in rows[0]]
        rows.append([text for text, _ in line])
        spans.append([span for _, span in line])
        if len(rows) * len(line) > MAX_CELLS:
            raise _too_large(node.span)
    return rows, partial(list, spans)


def _named_cell(reader: ModelReader, node: Node) -> str:
    """Return a cell's text. A list under a column's key is read as bullets."""
    if isinstance(node, Items) and not node.bracketed:
        items = (reader.scalar(item) for item in node.items)
        return "\n".join("- " + item.value.strip().replace("\n", "\n  ") for item in items if item)
    cell = reader.scalar(node, may_be_blank=True)
    return cell.value.strip() if cell else ""


def _listed_spans(node: Items) -> list[list[Span]]:
    return [[cell.span for cell in row.items] for row in node.items if isinstance(row, Items)]


def _read_lines(reader: ModelReader, node: Node, at: str) -> tuple[Rows, Locator] | None:
    if (scalar := reader.long_scalar(node)) is None:
        return None
    span = scalar.span
    if scalar.style != "|" and "\n" not in scalar.value.strip() and span.end_line > span.line:
        message = "YAML joins the lines of this grid into one"
        reader.report(span, "syntax", message, "write `grid: |`, with the rows on the lines below")
        return None
    # This quick count is generous, since not every bar or line break separates cells.
    if sum(map(scalar.value.count, "|\t\n")) > 5 * MAX_CELLS:
        raise _too_large(reader.places.span(at))
    reader.texts.append(Scalar(span, scalar.value.replace("\n", "")))
    rows = [list(map(str.strip, pieces)) for pieces in _split_lines(scalar.value)]
    if len(scalar.value) > lengths.LONGEST_WORD:
        for cell in (cell for row in rows for cell in row if len(cell) > lengths.LONGEST_WORD):
            lengths.check_text(cell, span)
    dropped, skipped, rows = _without_markdown(rows)
    return rows, partial(_typed_spans, scalar, dropped, skipped, list(map(len, rows)))


def _split_lines(text: str) -> Rows:
    """Return the text between the bars of each line, with its spaces."""
    lines = [line for line in text.split("\n") if line.strip()]
    # Cells pasted from a spreadsheet are separated by tabs.
    if "|" not in text or ("[[" not in text and "\\" not in text):
        bar = "|" if "|" in text else "\t"
        return [line.split(bar) for line in lines]
    rows = []
    for line in lines:
        bars = [match.start() for match in BAR.finditer(line) if match["bar"]]
        rows.append([line[a + 1 : b] for a, b in zip([-1, *bars], [*bars, None], strict=True)])
    return rows


def _typed_spans(
    scalar: Scalar, dropped: slice, skipped: int, counts: list[int]
) -> list[list[Span]]:
    span = scalar.span
    if scalar.style != "|":
        return [[span] * length for length in counts]
    filled = (n for n in range(span.line + 1, span.end_line + 1) if span.source.line(n).strip())
    rows, line = [], span.line
    for pieces in _split_lines(scalar.value):
        line = next(filled, line)
        column = len(span.source.line(line)) - len("|".join(pieces))
        spans = []
        for piece in pieces:
            value = piece.strip()
            spans.append(span.on_line(line, column + piece.index(value), len(value)))
            column += len(piece) + 1
        rows.append(spans)
    del rows[dropped]
    return [(row[skipped:] or row)[:n] for row, n in zip(rows, counts, strict=True)]


def _without_markdown(rows: Rows) -> tuple[slice, int, Rows]:
    """Remove a Markdown table's outer bars, and the rule under its header.

    Return the rows that were dropped, how many cells each row lost at its start, and the rest.
    """
    dropped = slice(0)
    framed = not any(row[0] for row in rows)
    if len(rows) > 1:
        filled = list(filter(None, rows[1]))
        # A row of lone hyphens is a row of results, unless bars frame the table.
        if filled and all(map(_RULE.fullmatch, filled)) and (framed or set(filled) != {"-"}):
            dropped = slice(0 if _has_empty_header(rows) else 1, 2)
            del rows[dropped]
            framed = not any(row[0] for row in rows)
    if framed:
        rows = [row[1:] or row for row in rows]
    if rows and len(rows[0]) > 2 and not any(row[-1] for row in rows):
        rows = [row[:-1] or row for row in rows]
    return dropped, int(framed), rows


def _has_empty_header(rows: Rows) -> bool:
    """Return whether the header is empty and the next row, which is no roll, has the real keys."""
    first = next((cell for row in rows[2:3] for cell in row if cell), "")
    return not any(rows[0]) and not parse_numbers(first.strip("*_"))
