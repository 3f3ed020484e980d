"""Measure a grid's cells, to find the width and the alignment of each column."""

import re
from collections import defaultdict

from aidcard.document.change_marks import has_changed
from aidcard.document.grid import GridCell, GridContent, RowGroup
from aidcard.document.inline import Inlines, Paragraph, plain, styled
from aidcard.layout.context import LayoutContext
from aidcard.layout.panel import UnitCounter
from aidcard.layout.table.columns import ColumnSizer, are_names, is_wordy
from aidcard.layout.table.content import CellLayout, GridLayout, RowLayout
from aidcard.layout.text import LEADING
from aidcard.text.fonts import Fonts

# Group 1 is the whole number (or a fraction alone); group 2 is the decimals, fraction and unit.
_AMOUNT = re.compile(
    r"([+−]?[$€£¥]?(?:\d{1,3}(?:[,.\s]\d{3})+(?!\d)|\d+|[¼½¾]))"
    r"((?:[.,]\d+|[¼½¾])?(?:\s?[%€]|\s[^\W\d]{1,4}\.?)?[*†‡]*)"
)
_MIN_AMOUNTS = 3
# In em: the length at which a turned heading wraps, the least height of a row, and the padding
# around turned text.
_TURNED_LENGTH, _ROW_HEIGHT, _TURNED_PAD = 7.5, 1.4, 0.5
# In characters: the usual length of a line in a wordy cell.
_LINE_LENGTH = 45
# In em: row keys that are wider than this are sentences, not titles.
_MAX_TITLE = 20


def lay_out_grid(grid: GridContent, context: LayoutContext, units: UnitCounter) -> GridLayout:
    sizer = _measure_cells(grid, context)
    shifts = _align_columns(grid, sizer, context.fonts)
    columns = sizer.columns()
    # The rows of a wordy table that is not rolled on are topics, and their keys are titles.
    has_titles = is_wordy(columns) and not grid.rolled and columns[0].max_width < _MAX_TITLE
    if has_titles:
        sizer.make_titles([row.key for row in grid.rows])
        columns = sizer.columns()
    group_starts = set(range(1, grid.column_count, grid.parts) if grid.split else ())
    for title in (cell for cell in grid.head[0] if "over" in cell.styles):
        group_starts |= {title.column, title.column + title.across}

    def placed(cell: GridCell, row: int = -1) -> CellLayout:
        prose = columns[cell.column].prose
        classes = {
            "changed": has_changed(cell.words),
            "prose": prose
            and (cell.across == 1 or (row >= 0 and len(plain(cell.words)) > _LINE_LENGTH)),
            "group": cell.column and cell.column in group_starts,
            "later-part": grid.split and cell.column and cell.column not in group_starts,
            "short": prose and cell.body and not sizer.has_words[cell.column],
            "pictures": cell.words and all(w.image or not w.text.strip() for w in cell.words),
            "topic": has_titles and row >= 0 and not cell.column,
            "filled": cell.colour and "tinted" not in cell.styles,
        }
        names = " ".join([*(name for name in classes if classes[name]), *cell.styles])
        shift = 0 if prose else shifts.get((row, cell.column), 0)
        turned = _turned(cell.words, _TURNED_LENGTH, context) if "turned" in cell.styles else None
        place = cell.across, cell.down, cell.column, shift
        body = cell.body or ((Paragraph(cell.words),) if classes["topic"] else ())
        return CellLayout(cell.words, names, *place, body, cell.colour, turned, at=cell.at)

    # A panel does not break inside a tall cell, after a heading, or beside its first or last row.
    count = len(grid.rows)
    kept = {0, count - 2} if count > 1 else set()
    for r, row in enumerate(grid.rows):
        kept.update(range(r, r + max((cell.down - 1 for cell in row.cells), default=0)))
    labels: dict[int, CellLayout] = {}
    for group in grid.groups:
        length, thickness = _turned(group.title, _height_of(group, grid, context), context)
        label = CellLayout(group.title, "filled", colour=group.colour, turned=(length, thickness))
        labels |= dict.fromkeys(group.rows, label)
        # Each piece of a group that is split must be tall enough for the label.
        rows_needed = int(length / _ROW_HEIGHT)
        kept.update(group.rows[:-1][:rows_needed], group.rows[:-1][::-1][:rows_needed])
    thicknesses = (label.turned[1] + _TURNED_PAD for label in labels.values() if label.turned)
    rows = tuple(
        RowLayout(
            units.add(keep_with_next=row.heads or r in kept),
            placed(row.key, r),
            tuple(placed(cell, r) for cell in row.cells),
            row.heads,
            row.colour,
            labels.get(r),
        )
        for r, row in enumerate(grid.rows)
    )
    head = tuple(tuple(map(placed, line)) for line in grid.head)
    corner, labels_width = placed(grid.corner), max(thicknesses, default=0)
    return GridLayout(grid.over, corner, head, rows, columns, grid.parts, grid.widths, labels_width)


def _turned(words: Inlines, length: float, context: LayoutContext) -> tuple[float, float]:
    """Return the length and the thickness of bold text that wraps, if needed, at about `length`."""
    text = context.text((Paragraph(styled(words, bold=True)),))
    # Three lines or more would be hard to read sideways.
    wrapped = text.balanced(max(length - _TURNED_PAD, text.min_width, text.max_width * 0.65))
    return wrapped.width * 1.04 + _TURNED_PAD, max(wrapped.height, LEADING)


def _height_of(group: RowGroup, grid: GridContent, context: LayoutContext) -> float:
    """Estimate the least height of a group's rows, in em."""

    def height(cell: GridCell) -> float:
        lines = sum(1 + len(line) // _LINE_LENGTH for line in plain(cell.words).split("\n"))
        pictures = (inline.image.ems(context.size)[1] for inline in cell.words if inline.image)
        return max([_ROW_HEIGHT, lines * LEADING, *pictures]) / cell.down

    return sum(max(map(height, (grid.rows[r].key, *grid.rows[r].cells))) for r in group.rows)


def _measure_cells(grid: GridContent, context: LayoutContext) -> ColumnSizer:
    sizer = ColumnSizer(context, grid.column_count)
    head = [grid.corner, *(cell for line in reversed(grid.head) for cell in line)]
    for cell in head:
        if "turned" in cell.styles:
            sizer.add_turned(cell, _turned(cell.words, _TURNED_LENGTH, context)[1])
        else:
            sizer.add_cell(cell, head=not cell.is_chance)
    chance_columns = sum(cell.is_chance for cell in head)
    sizer.add_cell(GridCell(grid.over, 1, grid.column_count - 1 - chance_columns), head=True)
    for row in grid.rows:
        sizer.add_cell(row.key, bold=not row.key.is_chance)
        for cell in row.cells:
            sizer.add_cell(cell, bold="bold" in cell.styles)
    return sizer


def _align_columns(
    grid: GridContent, sizer: ColumnSizer, fonts: Fonts
) -> dict[tuple[int, int], float]:
    """Left-align columns of names, and line up the digits in columns of amounts.

    Return how far right of centre each amount goes, in em, by row and column.
    """
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    for r, row in enumerate(grid.rows):
        for cell in () if row.heads else (row.key, *row.cells):
            text = plain(inline for inline in cell.words if not inline.image).strip()
            if text and cell.across == 1 and "nil" not in cell.styles and not cell.is_chance:
                texts[cell.column][r] = text
            has_sides = any(inline.image and inline.image.side for inline in cell.words)
            has_list = any(not isinstance(part, Paragraph) for part in cell.body)
            if (has_sides or has_list) and cell.across == 1:
                sizer.align_left(cell.column)
    shifts: dict[tuple[int, int], float] = {}
    for column, by_row in texts.items():
        if are_names(list(by_row.values())):
            sizer.align_left(column)
        elif column and not grid.rolled and (found := align_amounts(list(by_row.values()), fonts)):
            sizer.widen(column, found[1])
            shifts |= {(r, column): shift for r, shift in zip(by_row, found[0], strict=True)}
    return shifts


def align_amounts(texts: list[str], fonts: Fonts) -> tuple[list[float], float] | None:
    """Return the offsets from centre that line up the amounts' last digits, and the total width.

    Lengths are in em. Return None unless all texts are amounts, such as `2 gp` or `1,250.5`.
    """
    amounts = [found for text in texts if (found := _AMOUNT.fullmatch(text))]
    if len(amounts) < max(len(texts), _MIN_AMOUNTS):
        return None
    # If only some have a word after the number, as in `3 each`, that word is not a unit.
    if len({any(map(str.isalpha, amount[2])) for amount in amounts}) > 1:
        return None
    sides = [(fonts.width(amount[1]), fonts.width(amount[2])) for amount in amounts]
    left, right = map(max, zip(*sides, strict=True))
    shifts = [round((left - before - right + after) / 2, 3) for before, after in sides]
    return shifts, left + right
