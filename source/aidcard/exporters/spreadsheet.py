"""Export `csv`: one file for each table."""

import csv
import io
import re

from aidcard.analysis.odds.keys import SIGNS
from aidcard.document.resolver import DocumentContext
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.text import ExportText
from aidcard.model.base import heading
from aidcard.model.ranges import parse_numbers, plain_dashes
from aidcard.model.table import Grid, Table
from aidcard.model.text import Line
from aidcard.model.walk import walk

# Excel refuses a longer string in a formula.
_LONGEST_STRING = 255
_FORMULA = re.compile(r"[=+\-@＝＋－＠'#\t\r]")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,10}")
# In the languages that aidcard prints. Spreadsheets also accept the start of such a name.
_CALENDAR = (
    "january february march april may june july august september october november december "
    "januar jänner februar märz mrz mai juni juli oktober dezember janvier février mars avril "
    "juin juillet août septembre octobre novembre décembre enero febrero marzo abril mayo junio "
    "julio agosto septiembre octubre noviembre diciembre gennaio febbraio aprile maggio giugno "
    "luglio settembre ottobre dicembre "
    "monday tuesday wednesday thursday friday saturday sunday"
)
# The words that may appear in a date, a time, an amount of money or a number such as 1E3.
_VALUE_WORDS = {name[:n] for name in _CALENDAR.split() for n in range(3, len(name) + 1)}
_VALUE_WORDS |= {"e", "a", "p", "m", "am", "pm", "t", "z", "de", "eur", "usd", "chf", "fr", "kr"}
_BOOLEANS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero"}


def export_csv(context: DocumentContext) -> ExportBundle:
    texts, bundle, game = ExportText(context), ExportBundle(), context.index.game
    for table in game.tables:
        if table.grid:
            text = io.StringIO()
            rows = _rows(texts, table, table.grid)
            csv.writer(text).writerows([protect_cell(cell) for cell in row] for row in rows)
            bundle.add(table.id, ".csv", text.getvalue().encode("utf-8-sig"))
            _record_omissions(texts, bundle, table)
    bundle.omit("the tables with no grid:", (table for table in game.tables if not table.grid))
    others = (item for item in (*game.blocks, *game.books) if not isinstance(item, Table))
    bundle.omit("everything that is not a table:", others)
    return bundle


def protect_cell(cell: str) -> str:
    """Write a cell like `="1-3"` if a spreadsheet would run it or convert it, such as to a date."""
    if not _needs_protection(cell):
        return cell
    # Excel counts in UTF-16, where a character above U+FFFF counts as two.
    step = _LONGEST_STRING if max(cell) <= "\uffff" else _LONGEST_STRING // 2
    strings = (cell[n : n + step].replace('"', '""') for n in range(0, len(cell), step))
    return "=" + "&".join(f'"{string}"' for string in strings)


def _needs_protection(cell: str) -> bool:
    if cell == "-" or _INTEGER.fullmatch(cell):
        return False
    if _FORMULA.match(cell.lstrip()) or cell.casefold() in _BOOLEANS:
        return True
    words = re.findall(r"[^\W\d_]+", cell.casefold())
    # `import` turns the dashes in keys and numbers into hyphens, unless the cell is protected.
    if plain_dashes(cell) != cell and (not words or parse_numbers(cell.rstrip(SIGNS))):
        return True
    return any(map(str.isdigit, cell)) and all(word in _VALUE_WORDS for word in words)


def _rows(texts: ExportText, table: Table, grid: Grid) -> list[list[str]]:
    def plain(line: Line | None) -> str:
        # A picture with no description leaves spaces behind.
        return re.sub(r"[^\S\n]{2,}", " ", texts.plain(line)).strip()

    gap = [""] * (table.parts - 1)
    title, heads = plain(heading(table)), (plain(grid.corner), plain(table.columns.title))
    if table.roll and (table.roll.source not in heads or _zero_based_note(texts, table)):
        title += f" ({table.roll.source}{_zero_based_note(texts, table)})"
    rows = [[title]]
    if table.columns.title:
        rows.append(["", plain(table.columns.title)])
    rows.append([plain(grid.corner), *(cell for key in grid.keys for cell in (plain(key), *gap))])
    if table.columns.split:
        rows.append(["", *map(plain, table.columns.split * len(grid.keys))])
    for row, cells in zip(grid.rows, table.filled_cells(), strict=True):
        rows.append([plain(row.key), *map(plain, cells)])
    rows += [], [texts.edition]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _zero_based_note(texts: ExportText, table: Table) -> str:
    """Return a note such as `, 0-9` for `import`, if the roll's only die counts from zero."""
    dice, throws = [*texts.game.dice_in(table.roll)], table.roll.throws if table.roll else ()
    if len(throws) != 1 or not dice or sorted(dice[0].numbers) != [*range(throws[0].sides)]:
        return ""
    return f", 0-{throws[0].sides - 1}"


def _record_omissions(texts: ExportText, bundle: ExportBundle, table: Table) -> None:
    keys = "legend", "footnotes", "marks", "spans", "modifiers", "shifts", "beyond", "procedure"
    used: dict[str, object] = {
        key: getattr(table, key) for key in (*keys, "chances", "groups", "sidebar")
    }
    used |= {
        "widths": table.columns.widths,
        "dice": texts.game.dice_in(table.roll) and not _zero_based_note(texts, table),
    }
    bundle.omit_keys(table, used)
    shown = heading(table), table.columns.title, table.grid, *table.columns.split
    texts.omit_markup(bundle, table, (line for part in shown for line in walk(part, Line)))
