"""Check the rows, spans and marks of grids."""

from collections.abc import Iterator

from aidcard.checks.context import CheckContext
from aidcard.checks.describe import count_of
from aidcard.diagnostics import Problem, listed, suggest
from aidcard.model.base import heading
from aidcard.model.display import Display
from aidcard.model.table import Area, Table
from aidcard.model.walk import walk


def check_row_lengths(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        if not table.grid:
            continue
        wanted = len(table.grid.keys) * table.parts
        for row in table.grid.rows:
            if (extra := len(row.cells) - wanted) == 0:
                continue
            message = (
                f"row {row.key.source} of {heading(table).source} has "
                f"{count_of(len(row.cells), 'cell')} after its key, but the columns need {wanted}"
            )
            hint = (
                f"remove {count_of(extra, 'cell')} or add a column key; "
                "for a | in a cell, write \\|"
                if extra > 0
                else f"add {count_of(-extra, 'cell')}; write - where there is no result"
            )
            yield Problem("ragged-row", row.at, message, hint)


def check_areas(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        areas = (*walk(table, Area), *(group.area for group in table.groups))
        for area in areas if table.grid else ():
            for axis, picks, keys in table.axes(area):
                for end in {end.at: end for pick in picks for end in pick.ends}.values():
                    if not keys.find(end.name):
                        names = [key.source for key in keys]
                        hint = f"write one of these: {listed(names)}" if names else "remove it"
                        hint = suggest(end.name, names, hint)
                        message = f"{heading(table).source} has no {axis} `{end.name}`"
                        yield Problem("unknown-link", end.at, message, hint)


def check_groups(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        taken: set[tuple[str, int]] = set()
        for group in table.groups if table.grid else ():
            axis, members = "row" if group.row else "column", table.members(group)
            if members and len(members) != members[-1] - members[0] + 1 and group.title:
                message = f"the {axis}s of this group are not next to each other"
                hint = f"move them together, and write `{axis}: {{from: …, to: …}}`"
                yield Problem("bad-value", group.at, message, hint)
            elif not taken.isdisjoint((axis, n) for n in members):
                message = f"this group shares a {axis} with another"
                yield Problem("bad-value", group.at, message, "make one of them smaller")
            taken.update((axis, n) for n in members)


def check_mark_styles(context: CheckContext) -> Iterator[Problem]:
    blocks: list[Display | Table] = [*context.game.displays, *context.game.tables]
    for block in blocks:
        place = "cell" if isinstance(block, Table) else "space"
        meanings: dict[str, str] = {}
        for mark, look in block.looks:
            if mark.text and meanings.setdefault(look, mark.text.source) != mark.text.source:
                message = f"two marks are {look}, so players cannot see which one a {place} has"
                yield Problem("like-marks", mark.at, message, "give one of them another `style`")


def check_spans(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        taken: set[tuple[int, int]] = set()
        for area in table.spans:
            cells = table.cells_in(area)
            if problem := _span_problem(table, cells, taken):
                yield Problem("bad-value", area.at, *problem)
            taken.update(cells)


def _span_problem(
    table: Table, cells: list[tuple[int, int]], taken: set[tuple[int, int]]
) -> tuple[str, str] | None:
    if not cells or not table.grid:
        return None
    (top, left), (bottom, right) = cells[0], cells[-1]
    if len(cells) != (bottom - top + 1) * (right - left + 1):
        return "these cells do not form a rectangle", "write one span for each rectangle"
    if taken.intersection(cells):
        return "this span shares cells with another", "make one of them smaller"
    rows = table.grid.rows
    texts = [cell.source for r, c in cells for cell in rows[r].cells[c : c + 1]]
    if other := next((text for text in texts if text and text != texts[0]), None):
        message = f"this span would hide the cell `{other}`"
        return message, "write the text in the first cell, and leave the other cells empty"
    return None
