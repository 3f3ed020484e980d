"""Finds the tables in a column that show only by how their text lines up."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from aidcard.importers.aligned import Extent, dividers
from aidcard.importers.geometry import Rect, around, levels
from aidcard.importers.markers import split_marker
from aidcard.importers.readers.pdf.cells import (
    Row,
    all_bold,
    grid_of,
    row_dividers,
    with_header_split,
    with_markers_joined,
)
from aidcard.importers.readers.pdf.lines import WORD_SPACE, split_tail, whole
from aidcard.importers.readers.pdf.page import Grid, Line, Page, Word
from aidcard.importers.wrapping import runs_on

_SIGNED = re.compile(r"[-+−–±×] ?[\d?½]+|=")
_RANGED = re.compile(r"\d+[-–]\d+\|[^a-z]")
_LEADER = re.compile(r"(?:\. ?){5}")
# In ems: the narrowest gap between two columns, and the widest between two rows.
GAP, _LEAP = 0.28, 2.2


def with_tables(rows: list[Row], page: Page, edges: list[Rect]) -> Iterator[Line | Grid]:
    """Yield the whole lines and the tables of a column, from top to bottom."""
    cut = [cells_in(row) for row in rows]
    for order in (range(len(cut)), range(len(cut))[::-1]):
        model: Row = []
        for before, n in pairwise(order):
            # The wrapped lines of a cell may be between two rows.
            is_wrapped = model[1:] and cut[before][0].box.left > model[0].box.right
            model = model if is_wrapped else cut[before]
            if abs(cut[n][0].baseline - cut[before][0].baseline) <= 2.4 * cut[n][0].size:
                cut[n] = _cut_like(cut[n], model)
    done = start = 0
    while start < len(rows):
        end = _end(cut, start, edges) if len(cut[start]) > 1 else start
        xs = _dividers(cut[start:end], edges)
        if not xs:
            start += 1
            continue
        while start > done and _is_heading(cut[start - 1], cut[start], xs):
            start -= 1
        start -= _lines_below_top_rule(cut[done:start], cut[start:end], edges)
        lines = [line for row in cut[start:end] for line in row]
        box = around(line.box for line in lines)
        ys = row_dividers(cut[start:end], xs, _floors(box, edges))
        yield from map(whole, rows[done:start])
        yield with_header_split(grid_of(lines, box.grown(2), xs, ys, page.marks))
        done = start = end
    yield from map(whole, rows[done:])


def cells_in(row: Row) -> Row:
    """Return a line's cells. A list's item, a modifier and an entry of the contents have one."""
    row = with_markers_joined(row)
    if len(row) == 2 and _RANGED.match(f"{row[0].text}|{row[1].text}"):
        return row
    spaces = [b.box.left - a.box.right for a, b in pairwise(row)]
    is_tight = max(spaces, default=0) < WORD_SPACE * row[0].size
    is_phrase = len(row) < 4 and not any(char.isdigit() for line in row for char in line.text)
    if len(row) < 2 or (is_tight and (is_phrase or len(row) * 2 < len(whole(row).words))):
        return [whole(row)]
    is_close = len(row) == 2 and spaces[0] < 1.3 * row[0].size
    is_modifier = _SIGNED.fullmatch(row[0].text) and (is_close or row[1].text[:1].islower())
    is_code = is_close and row[0].style.bold and re.fullmatch(r"[A-Z]{1,3}", row[0].text)
    is_entry = row[1].text.startswith("= ") or any(_LEADER.search(line.text) for line in row)
    if (is_modifier and len(row) == 2) or is_code or is_entry or split_tail(whole(row))[1]:
        return [whole(row)]
    # The spaces of a justified line are all as wide, and may be very wide.
    words = whole(row).words
    gaps = sorted(b.box.left - a.box.right for a, b in pairwise(words))
    lower = sum(word.text[:1].islower() for word in words)
    if len(gaps) > 1 and gaps[-1] < min(1.7 * gaps[len(gaps) // 3], 3 * row[0].size):
        return [whole(row)] if lower * 2 >= len(words) else row
    return row


def _cut_like(row: Row, model: Row) -> Row:
    """Cut a line where a cell of the next one starts, if a wide space is there too."""
    if len(row) >= len(model):
        return row
    cells: list[list[Word]] = []
    for line in row:
        cells.append(line.words[:1])
        for before, word in pairwise(line.words):
            is_wide = word.box.left - before.box.right > 0.4 * line.size
            if is_wide and any(abs(word.box.left - cell.box.left) < 1.5 for cell in model[1:]):
                cells.append([])
            cells[-1].append(word)
    return list(map(Line, cells)) if len(cells) == len(model) and not _is_listed(row) else row


def _is_listed(row: Row) -> bool:
    return bool(split_marker(row[0].text)[0] or _SIGNED.fullmatch(row[0].words[0].text))


def _extents(row: Row) -> list[Extent]:
    return [(line.box.left, line.box.right) for line in row]


def _floors(box: Rect, edges: list[Rect]) -> list[float]:
    inside = (edge for edge in edges if box.top < edge.y < box.bottom)
    return levels((e.y for e in inside if e.within(box).width > 0.7 * box.width), 2)


def _end(rows: list[Row], start: int, edges: list[Rect]) -> int:
    """Return the end of the rows from `start` that keep to the same columns."""
    size, end = whole(rows[start]).size, start + 1
    xs = dividers([_extents(rows[start])], GAP * size)
    for n in range(start + 1, len(rows)):
        row, line, above = rows[n], whole(rows[n]), whole(rows[n - 1])
        leap = _LEAP * (1.5 if _floors(around([line.box, above.box]), edges) else 1)
        if line.box.top - above.box.bottom > leap * size or not 0.87 < line.size / size < 1.2:
            break
        if line.style.bold and n - start > 1 and line.size > 1.08 * size:
            break
        # A caption and another header start the next table.
        if start + 1 < end < n and row[1:] and all_bold(row) and not all_bold(rows[end - 1]):
            break
        trial = dividers([_extents(r) for r in rows[start : n + 1][-30:]], GAP * size)
        crossed = sum(any(c.box.left < x < c.box.right for c in row) for x in xs)
        if not trial or (len(trial) <= len(xs) / 2 and crossed and n - start > 1):
            break
        if len(row) > 1:
            if crossed * 2 > len(xs) and n - start > 2 and len(row) <= len(xs):
                break
            xs, end = trial, n + 1
        elif crossed and line.box.left < xs[0] and line.box.right > xs[0] + 3 * size:
            break
        elif line.box.left > xs[0] and end == n and line.box.top - above.box.bottom < 0.8 * size:
            end = n + 1
        # A key may be beside the last of its row's many lines.
        elif n - end > (8 if line.box.left > xs[0] else 2):
            break
    return end


def _dividers(rows: list[Row], edges: list[Rect]) -> list[float]:
    """Return where the columns are divided, or nothing if these lines are not a table."""
    wide = [row for row in rows if len(row) > 1]
    if len(wide) < 2:
        return []
    box, size = around(line.box for row in rows for line in row), rows[0][0].size
    xs = dividers([_extents(row) for row in rows], GAP * size, size)
    gaps = [b.box.left - a.box.right for row in wide for a, b in pairwise(row)]
    is_clear = len(xs) > 1 and min(gaps) > 1.5 * size
    is_headed = all_bold(wide[0]) and not wide[1][-1].style.bold
    if len(wide) < 3 and not (is_clear or is_headed or _floors(box, edges)):
        return []
    first = [row[0] for row in rows if xs and row[0].box.right < xs[0]]
    if (
        sum(len(a.words) > 4 and runs_on(a.text, b.text) for a, b in pairwise(first))
        > 5 + len(first) / 5
    ):
        return []
    # Wide spaces in a few lines of prose may happen to line up.
    lines = [whole(row) for row in rows]
    wrapped = sum(
        runs_on(a.text, b.text) and len(b.words) > 3 and b.box.left < box.left + size
        for a, b in pairwise(lines)
    )
    return [] if wrapped * 2 >= len(rows) - 1 and max(gaps) < 3 * size else xs


def _lines_below_top_rule(above: list[Row], rows: list[Row], edges: list[Rect]) -> int:
    """Count the lines above some rows that are inside the same top and bottom rules."""
    box, size = around(line.box for row in rows for line in row), rows[0][0].size
    across = [e for e in edges if -2 < box.left - e.left < 4 * size > e.right - box.right > -2]
    ruled = [
        n
        for n, row in enumerate([rows[0], *above[:-4:-1]])
        if any(-2 < whole(row).box.top - edge.y < size for edge in across)
    ]
    is_closed = any(-2 < edge.y - box.bottom < size for edge in across)
    count = max(ruled) if is_closed and ruled and ruled[0] else 0
    is_short = all(len(whole(row).words) < 5 for row in above[len(above) - count :])
    return count if is_short else 0


def _is_heading(row: Row, below: Row, xs: list[float]) -> bool:
    """Return whether a line above a table is part of its header."""
    line, under = whole(row), whole(below)
    reach = (1.3 if line.style.bold and line.box.left > xs[0] else 0.8) * under.size
    if under.box.top - line.box.bottom > reach or abs(line.size - under.size) > 0.6:
        return False
    first, last = bisect(xs, line.box.left), bisect(xs, line.box.right)
    is_set_in = first > 0 and len(line.words) < 7 and line.text[-1:] not in ".:"
    alike = line.style == under.style and line.style.bold and len(below) > 1
    return is_set_in or (alike and first == last and line.box.width < 1.3 * below[0].box.width)
