"""Reads each sheet of an Excel workbook, with its cells as Excel shows them."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import Cell, ImportLocation, Part, Row, Sheet
from aidcard.importers.readers import xlsx_pictures
from aidcard.importers.readers.appearance import Appearance, Visible
from aidcard.importers.readers.xlsx_formats import CannotShow, general, shown_number, shown_text
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import lines_kept, literal
from aidcard.model.numbering import letters

# Excel shows these dates differently on each computer, so we use a format that cannot be misread.
_FORMATS = BUILTIN_FORMATS | dict.fromkeys((14, *range(27, 37), *range(50, 59)), "yyyy-mm-dd")
_FORMATS |= {22: "yyyy-mm-dd h:mm", 44: BUILTIN_FORMATS[43].replace("* ", '"$"* ')}
_LAST_COLUMN = 16_384
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s[^<>]*?ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_THEME_COLOUR = re.compile(rb'(?:srgbClr val|lastClr)="([0-9A-Fa-f]{6})"')
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad) ?\d*", re.I)
# The key is the row and the column, both counted from 1.
Cells = dict[tuple[int, int], Cell]


def read(data: bytes, at: ImportLocation, remarks: ImportNotes) -> Iterator[Part]:
    # `load_workbook` would fill in every cell up to the last, and every cell of a merged range.
    book = ExcelReader(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True
    )
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    apply_stylesheet(book.archive, book.wb)
    found = (pair for pair in book.parser.find_sheets() if "chartsheet" not in pair[1].Type)
    sheets = {relation.target: sheet for sheet, relation in found}
    ImportLimit.BLOCKS.check(len(sheets), at)
    for member, sheet in sheets.items():
        place = ImportLocation(f"{at.file}[{sheet.name}]" if len(sheets) > 1 else at.file)
        if sheet.state not in (None, "visible"):
            remarks.gather(at, "left out hidden sheets", sheet.name, Kind.LEFT_OUT)
            continue
        xml = book.archive.read(member)
        reader = _SheetReader(book, xml, place, remarks)
        rows, loose = reader.rows(list(xlsx_pictures.read(book.archive, member, place, remarks)))
        name = "" if _UNNAMED.fullmatch(sheet.name) else literal(sheet.name)
        if rows or loose:
            yield Sheet(place, rows, spreadsheet=True, name=name, notes=loose)
        else:
            remarks.gather(at, "empty sheets were not used", sheet.name, Kind.LEFT_OUT)
        if re.search(rb"<(?:\w+:)?legacyDrawing\b", xml):
            remarks.say(place, "comments were not used", Kind.LEFT_OUT)


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> Any:
        """Read a cell. A formula with no stored result gives the text of the formula."""
        cell = super().parse_cell(element)
        empty = cell["value"] is None and element.get("t") != "str"
        if empty and element.find(FORMULA_TAG) is not None:
            formula = self.parse_formula(element)
            cell |= {"data_type": "f", "value": str(getattr(formula, "text", formula))}
        return cell


class _SheetReader:
    def __init__(self, book: Any, xml: bytes, at: ImportLocation, remarks: ImportNotes) -> None:
        self.wb, self.at, self.remarks, self.visible = book.wb, at, remarks, Visible(remarks)
        self.theme = _theme_colours(book)
        self.merged = [found.decode() for found in _MERGED.findall(xml)]
        parser = _Parser(io.BytesIO(xml), book.shared_strings, True, self.wb.epoch, rich_text=True)
        # The key is the row and the column, both counted from 1.
        self.values = {
            (cell["row"], cell["column"]): cell
            for _, row in parser.parse()
            for cell in row
            if cell["value"] is not None
        }
        rows = parser.row_dimensions.items()
        self.hidden_rows = {int(float(r)) for r, keys in rows if _is_hidden(keys, "ht")}
        self.hidden_columns: set[int] = set()
        for letter, keys in parser.column_dimensions.items():
            first = column_index_from_string(letter)
            if _is_hidden(keys, "width"):
                last = min(int(keys.get("max", first)), _LAST_COLUMN)
                self.hidden_columns.update(range(first, last + 1))
        for conditional in parser.formatting:
            numbers = (rule.dxfId for rule in conditional.rules if rule.dxfId is not None)
            styles = (self.wb._differential_styles[number] for number in numbers)
            if any(style.numFmt or (style.font and style.font.strike) for style in styles):
                words = "conditional formatting may strike out or reformat these cells, "
                words += "and was not applied; compare them with the sheet"
                remarks.gather(at, words, str(conditional.sqref), Kind.CHECK)

    def rows(self, pictures: list[xlsx_pictures.Placed]) -> tuple[list[Row], list[str]]:
        """Return the rows, and the pictures in no cell. Several empty rows in a run become one."""
        areas = self.merged_areas()
        cells = Cells()
        budget = ImportBudget()
        for (r, c), value in sorted(self.values.items()):
            if r in self.hidden_rows:
                self.remarks.gather(self.at, "left out hidden rows", str(r), Kind.LEFT_OUT)
            elif c in self.hidden_columns:
                self.remarks.gather(self.at, "left out hidden columns", letters(c), Kind.LEFT_OUT)
            else:
                removed = self.visible.removed
                budget.text(words := self.shown(value, r, c), self.at.on(r))
                if (text := lines_kept(words)) or self.visible.removed > removed:
                    cells[r, c] = Cell(
                        text, self.at.on(r), c - 1, emptied=not text, colour=self.colour(value)
                    )
        shown = [
            p
            for p in pictures
            if p.row not in self.hidden_rows and p.column not in self.hidden_columns
        ]
        loose = xlsx_pictures.into_cells(shown, cells, self.at)
        if not any(cell.text for cell in cells.values()):
            return [], loose
        numbers, width = sorted({r for r, _ in cells}), max(c for _, c in cells)
        ImportLimit.COLUMNS.check(width, self.at)
        ImportLimit.CELLS.check(width * len(numbers), self.at)
        for left, top, right, bottom in areas:
            if (first := cells.get((top, left))) and first.text:
                down = numbers[bisect_left(numbers, top) : bisect_left(numbers, bottom + 1)]
                across = range(left, min(right, width) + 1)
                budget.add(ImportLimit.CELLS, len(down) * max(len(across), 1), self.at)
                for r, c in product(down, across):
                    cells.setdefault((r, c), Cell("", self.at.on(r), c - 1, first.under or first))
        columns = [c for c in range(1, width + 1) if c not in self.hidden_columns]
        rows: list[Row] = []
        for before, r in pairwise([0, *numbers]):
            if any(between not in self.hidden_rows for between in range(before + 1, r)):
                rows.append([])
            rows.append([cells.get((r, c)) or Cell("", self.at.on(r), c - 1) for c in columns])
        return rows, loose

    def merged_areas(self) -> list[tuple[int, int, int, int]]:
        """Return the visible area of each merged cell, even if its first cell is hidden."""
        areas, budget = [], ImportBudget()
        for name in self.merged:
            left, top, right, bottom = (end or 1 for end in range_boundaries(name))
            r = next((r for r in range(top, bottom + 1) if r not in self.hidden_rows), 0)
            c = next((c for c in range(left, right + 1) if c not in self.hidden_columns), 0)
            budget.add(ImportLimit.CELLS, (r or bottom) - top + (c or right) - left, self.at)
            if r and c and (top, left) in self.values:
                self.values[r, c] = self.values.pop((top, left))
                areas.append((c, r, right, bottom))
        return areas

    def colour(self, cell: dict[str, Any]) -> str:
        fill = self.wb._fills[self.wb._cell_styles[cell["style_id"] or 0].fillId]
        if getattr(fill, "patternType", None) != "solid":
            return ""
        colour = fill.fgColor
        known = {"indexed": COLOR_INDEX, "theme": self.theme}.get(colour.type, ())
        digits = colour.rgb if colour.type == "rgb" else "".join(known[colour.value :][:1])
        goal, share = 255 * (colour.tint > 0), abs(colour.tint)
        parts = (round(part + (goal - part) * share) for part in bytes.fromhex(digits[-6:]))
        return f"#{bytes(parts).hex()}" if digits else ""

    def shown(self, cell: dict[str, Any], r: int, c: int) -> str:
        wb, at, name, value = self.wb, self.at.on(r), f"{letters(c)}{r}", cell["value"]
        style = wb._cell_styles[cell["style_id"] or 0]
        custom = style.numFmtId - BUILTIN_FORMATS_MAX_SIZE
        form = (wb._number_formats[custom] if custom >= 0 else _FORMATS.get(style.numFmtId)) or ""
        font = wb._fonts[style.fontId]
        appearance = _look(font, font.name)
        if cell["data_type"] == "f":
            words = "these formulas have no saved result, and are kept as text"
            self.remarks.gather(self.at, words, name, Kind.CHECK)
        if isinstance(value, CellRichText):
            runs = (
                (run.text, _look(run.font, run.font.rFont))
                if isinstance(run, TextBlock)
                else (run, appearance)
                for run in value
            )
            value = "".join(self.visible.text(text, font, at, name) for text, font in runs)
            appearance = Appearance()
        if isinstance(value, bool):
            text = str(value).upper()
        elif isinstance(value, str):
            text = shown_text(value, form) if value else ""
        else:
            number = value if isinstance(value, int | float) else to_excel(value, wb.epoch)
            try:
                text = shown_number(number, form, wb.epoch)
            except CannotShow:
                words = "kept these as plain numbers, since their formats cannot show them"
                self.remarks.gather(self.at, words, name)
                text = general(number)
        if value and not text.strip():
            return self.visible.text(str(value), Appearance(hidden=True), at, name)
        return self.visible.text(text, appearance, at, name)


def _theme_colours(book: Any) -> list[str]:
    names = [name for name in book.archive.namelist() if name.startswith("xl/theme/theme")]
    xml = book.archive.read(names[0]).partition(b"clrScheme")[2] if names else b""
    found = [digits.decode() for digits in _THEME_COLOUR.findall(xml)[:12]]
    # Cells count the light colour of each of the first two pairs before the dark one.
    return [found[n ^ 1 if n < 4 else n] for n in range(len(found) // 2 * 2)]


def _look(font: Any, name: str | None) -> Appearance:
    return Appearance(bool(font.strike), False, font.vertAlign or "", name or "")


def _is_hidden(keys: dict[str, str], size: str) -> bool:
    return keys.get("hidden") in ("1", "true") or float(keys.get(size, 1)) == 0
