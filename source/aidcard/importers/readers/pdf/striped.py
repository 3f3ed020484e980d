"""Finds the tables whose rows are marked by stripes or level rules, and whose columns are not."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from aidcard.importers.aligned import Extent, dividers
from aidcard.importers.geometry import Rect, around, levels
from aidcard.importers.readers.pdf.cells import all_bold, grid_of, row_dividers, with_header_split
from aidcard.importers.readers.pdf.lines import rows_of, whole
from aidcard.importers.readers.pdf.page import Grid, Line, Page
from aidcard.importers.readers.pdf.unruled import GAP, cells_in

# In ems.
_TALLEST_ROW = 12
Band = tuple[Rect, list[Line]]


def striped_tables(lines: list[Line], edges: list[Rect], page: Page) -> Iterator[Grid]:
    stacks: dict[tuple[float, float], list[float]] = defaultdict(list)
    for edge in (edge for edge in edges if edge.width > 8 * page.em):
        alike = (k for k in stacks if abs(k[0] - edge.left) < 3 and abs(k[1] - edge.right) < 3)
        stacks[next(alike, (edge.left, edge.right))].append(edge.y)
    for (left, right), ys in stacks.items():
        own = [line for line in lines if left - 3 < line.box.left and line.box.x < right]
        boxes = [Rect(left, top, right, bottom) for top, bottom in pairwise(levels(ys, 2))]
        bands = [(box, [line for line in own if box.holds(line.box)]) for box in boxes]
        for run in _runs(bands, page.em):
            if grid := _grid(run, own, page):
                used = set(grid.words)
                lines = [line for line in lines if line.words[0] not in used]
                own = [line for line in own if line.words[0] not in used]
                yield grid


def _runs(bands: list[Band], em: float) -> Iterator[list[Band]]:
    """Yield the bands of each table. A caption and another bold header start the next one."""
    for is_table, group in groupby(bands, lambda band: _may_be_row(band, em)):
        run = list(group)
        wide = [n for n, (_, lines) in enumerate(run) if is_table and _columns(lines) > 1]
        starts = [
            b
            for a, b in pairwise(wide)
            if b > a + 1 and all_bold(run[b][1]) and not all_bold(run[a][1])
        ]
        yield from (run[a:b] for a, b in pairwise([0, *starts, len(run)]) if is_table)


def _columns(lines: list[Line]) -> int:
    """Count the texts that stand side by side, even if they are not on one baseline."""
    cells = [cell for row in rows_of(lines) for cell in cells_in(row)]
    count, reached = 0, -1e9
    for box in sorted(cell.box for cell in cells):
        count, reached = count + (box.left > reached), max(reached, box.right)
    return count


def _may_be_row(band: Band, em: float) -> bool:
    box, lines = band
    if box.height > _TALLEST_ROW * em or any(line.size > 1.15 * em for line in lines):
        return False
    # The space between two tables is not a row, although a stripe is above and below it.
    boxes = [whole(row).box for row in rows_of(lines)]
    if any(below.top - above.bottom > 1.1 * em for above, below in pairwise(boxes)):
        return False
    is_subhead = all(line.box.right < box.left + 0.45 * box.width for line in lines)
    return _columns(lines) > 1 or (is_subhead and box.height < 5 * em)


def _grid(bands: list[Band], near: list[Line], page: Page) -> Grid | None:
    wide = [n for n, (_, lines) in enumerate(bands) if _columns(lines) > 1]
    if len(wide) < 3:
        return None
    bands = bands[wide[0] : wide[-1] + 1]
    box, lines = around(box for box, _ in bands), [line for _, own in bands for line in own]
    extents = [[(c.box.left, c.box.right) for c in cells_in(row)] for row in _apart(bands)]
    size = whole(lines).size
    if not dividers(extents, GAP * size, size):
        return None
    gaps = (b.box.top - a.box.bottom for a, b in pairwise(map(whole, rows_of(lines))))
    leap = min(max(1.3 * size, max(gaps, default=0) + 1), 2 * size)
    above, below = (_beyond(box, near, extents, size, leap, step) for step in (-1, 1))
    xs = dividers(extents, GAP * size, size)
    lines = [*above, *lines, *below]
    floors = [box.top, *(band.bottom for band, _ in bands)]
    box = around([box, *(line.box for line in lines)])
    grid = grid_of(lines, box, xs, row_dividers(rows_of(lines), xs, floors), page.marks)
    grid.ruled = True
    return with_header_split(grid)


def _apart(bands: list[Band]) -> Iterator[list[Line]]:
    """Yield each band as one row, in which the lines of a cell are one text."""
    for _, lines in bands:
        cells: list[list[Line]] = []
        for line in sorted(lines, key=lambda line: line.box):
            if not cells or line.box.left > max(other.box.right for other in cells[-1]):
                cells.append([])
            cells[-1].append(line)
        yield from [list(map(whole, cells))] if cells else []


def _beyond(
    box: Rect, near: list[Line], extents: list[list[Extent]], size: float, leap: float, step: int
) -> list[Line]:
    """Return the lines above or below the stripes that keep to their columns.

    Those with a text in each column are added to `extents`, since a heading is often the widest.
    """
    xs = dividers(extents, GAP * size, size)
    edge = box.bottom if step > 0 else box.top
    outside = [line for line in near if 0 < (line.box.y - edge) * step < 2 * _TALLEST_ROW * size]
    groups: list[list[Line]] = [[]]
    for row in rows_of(outside)[::step]:
        line = whole(row)
        gap = line.box.top - edge if step > 0 else edge - line.box.bottom
        own = [(cell.box.left, cell.box.right) for cell in row]
        trial = dividers([*extents, own], GAP * size, size)
        is_whole = len(row) > len(xs) == len(trial)
        is_next = (
            step > 0 and row[1:] and all_bold(row) and groups[-1] and all_bold(groups[-1][-1:])
        )
        xs = trial if is_whole and not is_next else xs
        spans = [(bisect(xs, cell.box.left + 1), bisect(xs, cell.box.right - 1)) for cell in row]
        # A heading above several columns that starts in the first is a title, if it is alone.
        is_header = all_bold(row) and spans[-1][0] > spans[0][1]
        crosses = any(a != b and (step > 0 or not (a or is_header)) for a, b in spans)
        if is_next or gap > leap or crosses or abs(line.size - size) > 0.1 * size:
            break
        extents += [own] * is_whole
        groups += [[]] * (gap > 0.6 * size)
        groups[-1] += row
        edge = line.box.bottom if step > 0 else line.box.top
    while groups and all(line.box.x < xs[0] for line in groups[-1]):
        groups.pop()
    return [line for group in groups for line in group]
