"""`allow`: findings that the author has seen and accepts."""

from collections import defaultdict

from aidcard.checks.subject import Subject
from aidcard.diagnostics import CODES, Problem, suggest
from aidcard.model.base import Element, Waiver
from aidcard.model.table import Mark, Table
from aidcard.model.walk import walk


def apply_waivers(subject: Subject, problems: list[Problem]) -> list[Problem]:
    waivable = [name for name, code in CODES.items() if code.waivable]
    covered: dict[tuple[str, str], list[Waiver]] = defaultdict(list)
    faults = []
    for element in subject.every(Element):
        reach = _reach(subject, element) if element.allow else set()
        for waiver in element.allow:
            if waiver.name in waivable:
                for at in reach:
                    covered[waiver.name, at].append(waiver)
            elif waiver.name in CODES:
                hint = "mend the fault: the card would lose or garble something"
                message = f"`{waiver.name}` cannot be waived"
                faults.append(Problem("bad-value", waiver.at, message, hint))
            else:
                hint = suggest(waiver.name, waivable, "use the code in brackets in the finding")
                message = f"no finding has the code `{waiver.name}`"
                faults.append(Problem("unknown-key", waiver.at, message, hint))
    return [each for each in problems if (each.code, each.at) not in covered] + faults


def _reach(subject: Subject, element: Element) -> set[str]:
    """The addresses of all that an element holds, or that a mark points to."""
    reach = {thing.at for thing in walk(element, object) if hasattr(thing, "at")}
    for table in subject.every(Table) if isinstance(element, Mark) else ():
        for mark in table.marks:
            if mark is element and table.grid:
                for area in mark.cells:
                    reach |= _marked(table, table.cells_in(area), bool(area.row), bool(area.column))
    return reach


def _marked(table: Table, cells: list[tuple[int, int]], rows: bool, columns: bool) -> set[str]:
    assert table.grid
    reach = set()
    for r, c in cells:
        row = table.grid.rows[r]
        reach |= {cell.at for cell in row.cells[c : c + 1]}
        reach |= {row.at} if rows and not columns else set()
        reach |= {table.grid.keys[c // table.parts].at} if columns and not rows else set()
    return reach
