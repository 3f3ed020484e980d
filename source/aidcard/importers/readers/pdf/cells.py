"""Puts the text of a table into rows and cells, whether or not it is ruled."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, count, groupby, pairwise, product, takewhile

from aidcard.importers.geometry import Rect, around, touching
from aidcard.importers.markers import is_dotted, split_marker
from aidcard.importers.readers.pdf.lines import phrases, whole
from aidcard.importers.readers.pdf.page import Figure, Grid, GridCell, Line, Mark, Page, Word

Row = list[Line]
Place = tuple[int, int]
_SIGN, _ROMAN = re.compile("[†‡]+[¹²³⁴-⁹]?"), re.compile("[IVX]{1,5}")


def all_bold(row: Row) -> bool:
    return all(line.style.bold for line in row)


def with_markers_joined(row: Row) -> Row:
    """Join a bullet or a number to the text after it, so that a list is not taken for a table."""
    if len(row) < 2:
        return row
    first, *gaps = ((b.box.left - a.box.right) / a.size for a, b in pairwise(row))
    is_close = first < (4.5 if is_dotted(row[0].text) else 3) and max(gaps, default=0) < 2
    is_marker = split_marker(f"{row[0].text} X") == (row[0].text, "X")
    is_marker |= bool(_SIGN.fullmatch(row[0].text))
    is_marker |= row[0].style.bold and row[1].style.bold and bool(_ROMAN.fullmatch(row[0].text))
    if is_close and is_marker and len(row[1].text) > 2:
        return [whole(row[:2]), *row[2:]]
    return row


def with_tops_level(lines: list[Line]) -> list[Line]:
    """Raise the cells that are centred in the height of their row, so that all start level.

    They show in the order of the file, which draws all the lines of a cell before the next cell.
    """
    cells: list[list[Line]] = []
    for line in lines:
        last = cells[-1][-1] if cells else None
        is_below = last and 0.8 < (line.baseline - last.baseline) / line.size < 1.6
        if last and is_below and last.box.within(line.box).width > 0:
            cells[-1].append(line)
        else:
            cells.append([line])
    rows: list[list[list[Line]]] = []
    for before, cell in pairwise([None, *cells]):
        assert cell
        a, b = (whole(each or cell) for each in (before, cell))
        is_alike = (
            abs(a.size - b.size) < 1 and a.text and b.text and max(len(cell), len(before or ())) < 9
        )
        if is_alike and b.box.left > a.box.right and abs(a.box.y - b.box.y) < b.size / 5:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    for row in rows:
        top = min(cell[0].baseline for cell in row)
        for cell in (cell for cell in row if cell[0].baseline - top > cell[0].size / 3):
            rise = cell[0].baseline - top
            for word in (word for line in cell for word in line.words):
                word.move_down(-rise)
    return [Line(line.words) for line in lines]


def with_ranges_joined(lines: list[Line]) -> list[Line]:
    """Rejoin each range that a narrow column has broken after its dash."""
    found = lines[:1]
    for above, line in pairwise(lines):
        is_below = 0.8 < (line.baseline - above.baseline) / line.size < 1.6
        is_range = re.fullmatch(r"\d+[-–]\n\d+", f"{above.text}\n{line.text}")
        if is_range and is_below and above.box.within(line.box).width > 0:
            above.words[-1].runs += (run for word in line.words for run in word.runs)
            found[-1] = Line(above.words)
        else:
            found.append(line)
    return found


def row_dividers(rows: list[Row], xs: Sequence[float], rules: Sequence[float]) -> list[float]:
    """Return the heights between the table's rows. `rows` are lines of text, and may be wrapped."""
    bands = [list(band) for _, band in groupby(rows, lambda r: bisect(rules, whole(r).box.y))]
    # A bold header may have no rule below it.
    bold = len(list(takewhile(all_bold, bands[0])))
    lines = [whole(row) for row in bands[0][:bold]]
    spaced = (
        n for n, (a, b) in enumerate(pairwise(lines), 1) if b.box.top - a.box.bottom > 0.6 * a.size
    )
    bold = next((n for n in spaced if bands[0][n - 1][1:] and not bands[0][n][1:]), bold)
    if 0 < bold < len(bands[0]) and any(row[1:] for row in bands[0][:bold]):
        bands[:1] = [bands[0][:bold], bands[0][bold:]]
    steps = [whole(b[0]).baseline - whole(a[-1]).baseline for a, b in pairwise(bands)]
    groups: list[list[Row]] = []
    first = next((n for n, band in enumerate(bands) if any(row[1:] for row in band)), 0)
    for n, band in enumerate(bands):
        is_header = n == first and len(bands) > 1 and len(band) < 5 and len(band) * 2 < len(rows)
        is_plain = band[1:] and not any(line.style.bold for line in band[0])
        if is_header and not (is_plain and _are_rows(band, xs, steps)):
            # A heading across several columns is a row of its own.
            runs = groupby(band, partial(_is_above_columns, xs=xs, below=len(band[-1])))
            groups += (list(run) for _, run in runs)
        elif len(bands) < 3 or (len(band) * 2 > len(rows) and _keyed(_full(band, xs), xs) > 2):
            groups += _by_keys(band, xs)
        else:
            groups += [[row] for row in band] if _are_rows(band, xs, steps) else [band]
    found = []
    for above, below in pairwise(around(line.box for row in g for line in row) for g in groups):
        middle = (above.bottom + below.top) / 2
        found.append(next((y for y in rules if above.bottom - 2 <= y <= below.top + 2), middle))
    return found


def _is_above_columns(row: Row, xs: Sequence[float], below: int) -> bool:
    crosses = any(bisect(xs, n.box.left + 1) != bisect(xs, n.box.right - 1) for n in row)
    return crosses or (len(row) > 2 and len(row) * 1.8 < below)


def _filled(row: Row, xs: Sequence[float]) -> set[int]:
    return {bisect(xs, line.box.x) for line in row}


def _full(rows: list[Row], xs: Sequence[float]) -> list[Row]:
    return [row for row in rows if len(_filled(row, xs)) > max(0.7 * (len(xs) + 1), 1)]


def _keyed(rows: list[Row], xs: Sequence[float]) -> int:
    return sum(0 in _filled(row, xs) and not row[0].text[:1].islower() for row in rows)


def _are_rows(band: list[Row], xs: Sequence[float], steps: list[float]) -> bool:
    """Return whether the lines between two rules are each a row, as under a stripe of shading."""
    pitch = (whole(band[-1]).baseline - whole(band[0]).baseline) / max(len(band) - 1, 1)
    if any(map(_has_wrapped, band[1:])) and not _has_wrapped(band[0]):
        return False
    return _keyed(_full(band, xs), xs) == len(band) and pitch > 0.85 * min(steps, default=0)


def _by_keys(rows: list[Row], xs: Sequence[float]) -> list[list[Row]]:
    """Start a row at each wider space, if the lines are not evenly spaced, and at each key."""
    steps = [whole(b).baseline - whole(a).baseline for a, b in pairwise(rows)]
    least = 1.1 * max(min(steps, default=0), whole(rows[0]).size)
    spaced = [0, *(n for n, step in enumerate(steps, 1) if step > least)]
    keyed = [n for n, row in enumerate(rows) if _keyed([row], xs)]
    full = [n for n, row in enumerate(rows) if _full([row], xs)]
    if len(spaced) < max(3, len(full) / 2):
        # Keys in lower case are keys all the same, if each has a whole row.
        starts = {0, *(keyed if len(keyed) > 1 else full)}
    else:
        starts = set(spaced)
        for start, end in pairwise([*spaced, len(rows)]):
            new = [n for n in range(start, end) if n in full and not _has_wrapped(rows[n])]
            starts.update(new[1:])
    return [rows[a:b] for a, b in pairwise(sorted({*starts, len(rows)}))]


def _has_wrapped(row: Row) -> bool:
    return any(line.text[:1].islower() for line in row)


def grid_of(
    lines: list[Line],
    box: Rect,
    xs: Sequence[float],
    ys: Sequence[float],
    marks: Iterable[Mark],
    merged: Iterable[tuple[Place, Place]] = (),
) -> Grid:
    """`xs` and `ys` are between the cells. `merged` has neighbours with no rule between them."""
    joins, placed, fills = (
        list(merged),
        [],
        [m for m in marks if m.kind == "fill" and m.box.meets(box)],
    )
    start = min((line.box.left for line in lines if not line.words[0].turn), default=0)
    beside = [n for n in lines if n.words[0].turn and n.box.right < start and bisect(ys, n.box.y)]
    labels = [(line, *rows) for line in beside if (rows := _labelled_rows(line, fills, ys))]
    lines = [line for line in lines if all(line is not label for label, _, _ in labels)]
    for line in lines:
        row, slack = bisect(ys, line.box.y), min(line.size / 3, line.box.width / 2)
        first, last = bisect(xs, line.box.left + slack), bisect(xs, line.box.right - slack)
        joins += [((row, first), (row, last))] if first < last else []
        placed.append((line, (row, first)))
    areas = [Rect(a[1], a[0], b[1], b[0]) for a, b in joins]
    cells, first_of = dict[Place, GridCell](), dict[Place, Place]()
    for group in touching(areas, 0):
        left, top, right, bottom = map(int, around(areas[n] for n in group))
        places = list(product(range(top, bottom + 1), range(left, right + 1)))
        if not any(place in first_of for place in places):
            cells[top, left] = GridCell(across=right - left + 1, down=bottom - top + 1)
            first_of |= dict.fromkeys(places, (top, left))
    for place in product(range(len(ys) + 1), range(len(xs) + 1)):
        if place not in first_of:
            cells[place] = GridCell()
    for line, place in placed:
        cells[first_of.get(place, place)].words += line.words
    across, down = [box.left, *xs, box.right], [box.top, *ys, box.bottom]
    for (row, column), cell in cells.items():
        area = Rect(across[column], down[row], across[column + cell.across], down[row + cell.down])
        behind = (m.colour for m in fills[::-1] if m.box.within(area).area > 0.6 * area.area)
        cell.colour = next(behind, "")
    return Grid(box, min(line.order for line in lines), cells, labels=labels)


def with_header_split(grid: Grid) -> Grid:
    """Make two rows of an unruled header in which a heading is above several others.

    That heading is beside a column with only a lower line, and another column has no lower line.
    """
    second = [cell for (row, _), cell in sorted(grid.cells.items()) if row == 1]
    below = [word for cell in second for word in cell.words]
    is_plain = all(c.across == c.down == 1 for (row, _), c in grid.cells.items() if row < 2)
    depth = 1 + bool(
        below and is_plain and not second[0].words and all(w.style.bold for w in below)
    )
    header = [(column, cell) for (row, column), cell in sorted(grid.cells.items()) if not row]
    if depth == 2:
        header = [(n, replace(cell, words=cell.words + second[n].words)) for n, cell in header]
    words = [word for _, cell in header for word in cell.words]
    if not words or any(cell.down > 1 or not cell.words for _, cell in header[1:]):
        return grid
    foot = max(word.baseline - word.style.size / 4 for word in words)
    lower = {n: [word for word in cell.words if word.baseline > foot] for n, cell in header}
    upper = {n: [word for word in cell.words if word.baseline <= foot] for n, cell in header}
    # A cell as tall as both rows may have its text low, but is drawn before the lower row.
    for (n, _), (k, _) in combinations(header, 2):
        if (
            upper[n]
            and lower[n]
            and lower[k]
            and max(lower[k][0].sources, default=0) < max(lower[n][0].sources, default=0)
        ):
            upper[k], lower[k] = upper[k] + lower[k], []
    tops: dict[int, int] = {}
    for n, cell in header:
        if n and upper[n] and lower[n]:
            alone = takewhile(lambda k: lower.get(k) and not upper[k], count(n + cell.across))
            tops[n] = cell.across + len(list(alone))
    tops = {n: across for n, across in tops.items() if across > 1}
    if not tops or all(lower[n] for n, cell in header if cell.words):
        return grid
    cells = {(r + 2 - depth, c): cell for (r, c), cell in grid.cells.items() if r >= depth}
    for n, cell in header:
        if n in tops:
            cells[0, n] = replace(cell, words=upper[n], across=tops[n])
            parts = phrases(lower[n]) if cell.across > 1 else [Line(lower[n])]
            if len(parts) != cell.across:
                return grid
            cells |= {(1, k): GridCell(part.words) for k, part in enumerate(parts, n)}
        elif any(start < n < start + across for start, across in tops.items()):
            cells[1, n] = cell
        else:
            cells[0, n] = replace(cell, down=2)
    return replace(
        grid,
        cells=cells,
        labels=[(label, a + 2 - depth, b + 2 - depth) for label, a, b in grid.labels],
    )


def _labelled_rows(label: Line, fills: list[Mark], ys: Sequence[float]) -> Place | None:
    """Return the first and the last row beside the coloured bar that a label is on."""
    bars = (m.box for m in fills if m.box.encloses(label.box, 1) and m.box.width < 3 * label.size)
    bar = next(bars, None)
    return bar and (bisect(ys, bar.top + 3), bisect(ys, bar.bottom - 3))


def takes_picture(grid: Grid, picture: Figure, page: Page) -> bool:
    """Put a small picture that is in or beside an unruled table into the nearest cell."""
    box = picture.box
    if box.width > 8 * page.em or not grid.box.meets(box, 2 * page.em):
        return False
    if not grid.box.top - page.em < box.y < grid.box.bottom + page.em:
        return False

    def distance(cell: GridCell) -> float:
        text = around(word.box for word in cell.words)
        return 3 * abs(text.y - box.y) + max(text.left - box.right, box.left - text.right, 0)

    cell = min((cell for cell in grid.cells.values() if cell.words), key=distance)
    first = cell.words[0]
    cell.words.insert(
        0, Word([picture.run], box, first.baseline, first.style, first.order - 0.5, tall=True)
    )
    return True
