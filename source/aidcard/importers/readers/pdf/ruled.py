"""Finds the tables that have rules between their rows and between their columns."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from aidcard.importers.aligned import dividers
from aidcard.importers.geometry import Rect, around, levels, touching
from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import ImportLocation
from aidcard.importers.readers.pdf.cells import Place, grid_of, row_dividers, with_markers_joined
from aidcard.importers.readers.pdf.lines import phrases, rows_of, split_tail, whole
from aidcard.importers.readers.pdf.page import Grid, Line, Page
from aidcard.importers.readers.pdf.rules import between_tiles, level_rules, upright_rules

_SLACK = 3
# A cell with more lines than this is a column of text in a frame.
_MOST_LINES = 24


def ruled_tables(page: Page, at: ImportLocation) -> Iterator[Grid]:
    marks = [*page.marks, *between_tiles(page)]
    upright = [rule for rule in upright_rules(marks) if rule.height > page.em]
    rules = [*level_rules(marks), *upright] if upright else []
    lines = phrases(page.words, marks) if upright else []
    stripes = level_rules((mark for mark in page.marks if mark.kind == "fill"), fills=True)
    for group in sorted(touching(rules, _SLACK - 1), key=len, reverse=True):
        members = [rules[n] for n in group]
        frame = around(members)
        # The edge of a stripe divides rows as a rule does.
        members += (e for e in stripes if e.width > 0.9 * frame.width and frame.encloses(e, _SLACK))
        for box in _stretches(members, lines, page.em):
            inside = [line for line in lines if box.holds(line.box)]
            if grid := _grid(box, members, inside, page, at):
                lines = [line for line in lines if line not in inside]
                yield grid


def _walls(rules: list[Rect], box: Rect) -> list[float]:
    """Return where upright rules divide a box."""
    inner = box.grown(-_SLACK)
    upright = (rule for rule in rules if box.left + 2 * _SLACK < rule.x < box.right - 2 * _SLACK)
    return levels((rule.x for rule in upright if rule.within(inner).height > 0), _SLACK)


def _is_divided(rules: list[Rect], band: Rect) -> bool:
    return bool(_walls([r for r in rules if r.within(band).height > 0.8 * band.height], band))


def _stretches(rules: list[Rect], lines: list[Line], em: float) -> Iterator[Rect]:
    """Yield the parts of a frame that are divided into columns, without its title and notes."""
    box = around(rules)
    ys = levels([box.top, box.bottom, *(rule.y for rule in rules if rule.width)], _SLACK)
    bands = [Rect(box.left, top, box.right, bottom) for top, bottom in pairwise(ys)]
    divided = [_is_divided(rules, band) for band in bands]
    if not any(divided):
        return
    xs, last = _walls(rules, box), max(n for n, is_divided in enumerate(divided) if is_divided)
    for n in reversed(range(last)):
        if divided[n] or not divided[n + 1]:
            continue
        inside = [line for line in lines if bands[n].holds(line.box)]
        columns = [
            {bisect(xs, line.box.left + 1), bisect(xs, line.box.right - 1)} for line in inside
        ]
        is_header = len(inside) > 1 and len(set.union(*columns)) > len(xs)
        if not inside or split_tail(whole(rows_of(inside)[0]))[1]:
            continue
        is_subhead = len(rows_of(inside)) == 1 and n > 0 and divided[n - 1]
        is_over = len(inside) == 1 and inside[0].box.left > xs[0] and inside[0].size < 1.05 * em
        divided[n] = (
            is_subhead
            or (is_over and len(xs) > 1)
            or (is_header and all(len(c) == 1 for c in columns))
        )
    for is_table, run in groupby(zip(divided, bands, strict=True), lambda pair: pair[0]):
        if is_table:
            yield around(band for _, band in run)


def _grid(
    box: Rect, rules: list[Rect], lines: list[Line], page: Page, at: ImportLocation
) -> Grid | None:
    walls, inner = _walls(rules, box), box.grown(-_SLACK)
    floors = levels((r.y for r in rules if r.width and inner.top < r.y < inner.bottom), _SLACK)
    ImportLimit.TABLE_CELLS.check((len(walls) + 1) * (len(floors) + 1), at)
    rows = rows_of(line for line in lines if line.text and not line.words[0].turn)
    if rows and walls and not floors and box.height < 5 * page.em and len(rules) > 4:
        # The end of a page may leave one row on its own.
        return replace(grid_of(lines, box, walls, [], page.marks), ruled=True)
    if len(rows) < 2 or not walls or not floors:
        return None
    # The lines of a chart also meet at right angles, but they run through no more than a few cells.
    across = sum(rule.width for rule in rules if inner.top < rule.y < inner.bottom)
    down = sum(
        rule.within(box).height
        for rule in rules
        if inner.left < rule.x < inner.right and not rule.width and rule.meets(box)
    )
    if across < 0.4 * len(floors) * box.width or down < 0.35 * len(walls) * box.height:
        return None
    xs = list(walls)
    for left, right in pairwise([box.left, *walls, box.right]):
        parts = (with_markers_joined([n for n in row if left < n.box.x < right]) for row in rows)
        extents = [[(n.box.left, n.box.right) for n in part] for part in parts if part]
        if sum(len(row) > 1 for row in extents) > max(2, 0.6 * len(extents)):
            widest = max(b - a for row in extents for a, b in row)
            xs += dividers(extents, page.em * (0.28 if widest < 4 * page.em else 1))
    xs.sort()
    # A heading in the middle of two rows is on a line of its own, but makes no third row.
    more = row_dividers(rows, xs, floors)
    least = 0.7 * min(whole(row).size for row in rows)
    ys = sorted([*floors, *levels((y for y in more if _distance(y, floors) > least), _SLACK)])
    filled = {(bisect(ys, line.box.y), bisect(xs, line.box.x)) for line in lines}
    # A board or a track has only a few labels.
    if len(filled) < max(3, (len(xs) + 1) * (len(ys) + 1) / 6):
        return None
    merged = _merged(box, rules, xs, ys, set(walls), set(floors), filled)
    grid = grid_of(lines, box, xs, ys, page.marks, merged)
    grid.ruled = True
    fullest = max(len(rows_of(phrases(cell.words))) for cell in grid.cells.values())
    has_figure = any(not line.text and line.box.width > 15 * page.em for line in lines)
    return grid if fullest <= _MOST_LINES and not has_figure else None


def _distance(y: float, others: list[float]) -> float:
    return min(abs(y - other) for other in others)


def _merged(
    box: Rect,
    rules: list[Rect],
    xs: list[float],
    ys: list[float],
    walls: set[float],
    floors: set[float],
    filled: set[Place],
) -> Iterator[tuple[Place, Place]]:
    """Yield neighbours between which a rule is missing that other cells have."""
    middles_x = [(a + b) / 2 for a, b in pairwise([box.left, *xs, box.right])]
    middles_y = [(a + b) / 2 for a, b in pairwise([box.top, *ys, box.bottom])]
    down = []
    for row, y in enumerate(ys):
        near = [rule for rule in rules if rule.width and abs(rule.y - y) <= _SLACK]
        for column, x in enumerate(middles_x) if y in floors else ():
            if not any(rule.left < x < rule.right for rule in near):
                down.append(((row, column), (row + 1, column)))
    for pair in (*down, *down[::-1]):
        filled.update(pair if filled & set(pair) else ())
    yield from down
    for column, x in enumerate(xs):
        near = [rule for rule in rules if rule.height and abs(rule.x - x) <= _SLACK]
        # Between the parts of a split column there is no rule, and only its heading is merged.
        for row, y in enumerate(middles_y if x in walls else middles_y[:2] * (len(walls) > 2)):
            both = {(row, column), (row, column + 1)} <= filled
            if not both and not any(rule.top < y < rule.bottom for rule in near):
                yield (row, column), (row, column + 1)
