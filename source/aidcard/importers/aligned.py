"""Finds the columns of a table that has only white space between them, on a page or in text."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise

# The left and the right end of some words.
Extent = tuple[float, float]


def dividers(rows: Sequence[Sequence[Extent]], narrowest: float, space: float = 0) -> list[float]:
    """Return where to divide the columns: in gaps at least `narrowest` wide that most rows leave.

    A few rows may cross a gap, as a heading above two columns does. `space` is the widest
    that a space between two words may be.
    """
    changes = sorted((x, step) for row in rows for e in row for x, step in ((e[0], 1), (e[1], -1)))
    stretches, depth = [], 0
    for (x, step), (end, _) in pairwise(changes):
        depth += step
        if end > x:
            stretches.append((x, end, depth))
    allowed = (len(rows) + 1) // 5
    found: list[float] = []
    for clear, run in groupby(stretches, lambda stretch: stretch[2] <= allowed):
        gap = list(run)
        for most in range(allowed + 1) if clear else ():
            groups = (list(g) for free, g in groupby(gap, lambda s: s[2] <= most) if free)  # noqa: B023
            wide = [(g[0][0], g[-1][1]) for g in groups if g[-1][1] - g[0][0] >= narrowest]
            inner = [(a + b) / 2 for a, b in wide if a > changes[0][0] and b < changes[-1][0]]
            if inner := [x for x in inner if _parted(rows, x) > 2 * most]:
                found += inner
                break
    return _without_strays(rows, [x for x in found if not _is_space(rows, x, space)])


def _is_space(rows: Sequence[Sequence[Extent]], x: float, space: float) -> bool:
    """Return whether a gap is only between the words of a few cells that happen to line up."""
    near = [
        b[0] - a[1] for row in rows for a, b in pairwise(row) if a[1] <= x <= b[0] < x + 2 * space
    ]
    # The wrapped lines of a cell on the right say nothing about the gap.
    reaching = sum(row[0][0] < x for row in rows if row)
    return 0 < len(near) < reaching / 2 and max(near) < space


def _parted(rows: Sequence[Sequence[Extent]], x: float) -> int:
    """Count the rows that have words on both sides of `x`, and none across it."""
    return sum(any(a[1] <= x <= b[0] for a, b in pairwise(row)) for row in rows)


def _without_strays(rows: Sequence[Sequence[Extent]], found: list[float]) -> list[float]:
    """Join neighbouring columns that no row fills both of, as when a heading is not in line."""
    filled = [{bisect(found, (a + b) / 2) for a, b in row} for row in rows]
    kept, previous = [], {n for n, columns in enumerate(filled) if 0 in columns}
    for column, x in enumerate(found, 1):
        used = {n for n, columns in enumerate(filled) if column in columns}
        fewer, more = sorted((used, previous), key=len)
        is_heading = max(fewer, default=0) < min(3, *more, len(more) / 2)
        if used & previous or (len(fewer) > 1 and not is_heading):
            kept.append(x)
            previous = used
        else:
            previous |= used
    return kept


def typed_cells(lines: Sequence[str], ruling: str = "") -> list[list[str]]:
    """Cut lines of text that are aligned with spaces into cells, or return [] if they are not.

    `ruling` is a line with a run of dashes under each column.
    """
    phrase = r"\S+" if ruling else r"\S+(?: \S+)*"
    rows = [list(re.finditer(phrase, line.expandtabs(8))) for line in lines]
    guides = [list(re.finditer(r"\S+", ruling))] if ruling else rows
    found = dividers([[match.span() for match in row] for row in guides], 1)
    cells = [[list[str]() for _ in range(len(found) + 1)] for _ in rows]
    for row, columns in zip(rows, cells, strict=True):
        for match in row:
            columns[bisect(found, sum(match.span()) / 2)].append(match[0])
    return [[" ".join(words) for words in columns] for columns in cells] if found else []
