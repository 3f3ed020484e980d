"""Rejoins a table that continues in the next column or on the next page."""

import re

from aidcard.importers.readers.pdf.page import Grid, GridCell
from aidcard.importers.readers.pdf.paragraphs import Flowing


def with_tables_joined(flow: list[Flowing]) -> list[Flowing]:
    found: list[Flowing] = []
    latest = None
    for column, block in flow:
        before = found[-1][1] if found else None
        if (
            isinstance(before, Grid)
            and isinstance(block, Grid)
            and latest is not column
            and _continues(before, block)
        ):
            _append(before, block)
        else:
            found.append((column, block))
        latest = column
    return found


def _row(grid: Grid, row: int) -> list[GridCell]:
    return [cell for (r, _), cell in sorted(grid.cells.items()) if r == row]


def _words(grid: Grid, row: int) -> list[str]:
    return [word.text for cell in _row(grid, row) for word in cell.words]


def _continues(first: Grid, second: Grid) -> bool:
    if first.width != second.width:
        return False
    if _words(first, 0) == _words(second, 0):
        return True
    # A table with a header of its own is another table.
    bold = [all(w.style.bold for c in _row(grid, 0) for w in c.words) for grid in (first, second)]
    return bold == [True, False] and abs(first.box.width - second.box.width) < first.box.width / 5


def _is_rest(last: list[GridCell], rest: list[GridCell]) -> bool:
    """Return whether a row with no key is the rest of one that the page's end cut in two."""
    is_prose = any(len(a.words) > 1 and b.words for a, b in zip(last, rest, strict=True))
    has_figures = any(all(re.search(r"\d", w.text) for w in c.words) for c in rest if c.words)
    return bool(last[0].words) and not rest[0].words and is_prose and not has_figures


def _append(first: Grid, second: Grid) -> None:
    repeated = 0
    while repeated < 3 and _words(first, repeated) == _words(second, repeated) != []:
        repeated += 1
    end = max(row + cell.down for (row, _), cell in first.cells.items())
    last, rest = _row(first, end - 1), _row(second, repeated)
    if len(last) == len(rest) > 1 and _is_rest(last, rest):
        drop = first.box.bottom - second.box.top
        for cell, more in zip(last, rest, strict=True):
            for word in more.words:
                word.move_down(drop)
            cell.words += more.words
        repeated += 1
    start = end - repeated
    first.labels += ((label, start + a, start + b) for label, a, b in second.labels)
    first.cells |= {(start + r, c): cell for (r, c), cell in second.cells.items() if r >= repeated}
