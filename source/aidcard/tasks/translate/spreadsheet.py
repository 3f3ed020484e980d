"""Writes a translation as an Excel workbook, and reads what the translator has changed in it."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils.escape import escape, unescape

from aidcard.diagnostics import GameError, Source, Span
from aidcard.importers.limits import ImportBudget
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.readers.archive import damage_refused, repacked
from aidcard.model.base import ParseError
from aidcard.syntax import files
from aidcard.tasks.translate import Translated, TranslationFile
from aidcard.translation.catalog import ADDRESS, MAX_ENTRIES, Key

_SOURCE, _STATUS, _NOTES, _CONTEXT, _SENT = "Source", "Needs work", "Notes", "Context", "As sent"
_MARK = "x"
# Excel's limit.
_LONGEST_CELL = 32_767
_TO_DO = PatternFill("solid", fgColor="FFF2CC")


def workbook_of(file: TranslationFile) -> bytes:
    """Return a row for each text. Two hidden columns tell later what the translator changed."""
    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = file.language, "A2"
    rows = [(_SOURCE, _heading(file.language), _STATUS, _NOTES, _CONTEXT, _SENT)]
    for entry in (entry for entry in file.entries.values() if not entry.obsolete):
        notes = [note for note in entry.notes if not note.startswith(ADDRESS)]
        if entry.fuzzy:
            notes.insert(0, f"Correct the translation, or delete the {_MARK} if it is still right.")
        mark, words = _MARK if entry.fuzzy else "", entry.translation
        sent = _as_sent(words, entry.fuzzy)
        rows.append((entry.key.text, words, mark, "\n".join(notes), entry.key.context, sent))
    for r, row in enumerate(rows, 1):
        for c, text in enumerate(row, 1):
            if len(text) > _LONGEST_CELL:
                message = f"the text that starts “{row[0][:40]}” is too long for a spreadsheet"
                raise _error(file.path, 0, message, "divide it into several rules", "too-large")
            cell = sheet.cell(r, c, escape(text).replace("_x000a_", "\n"))
            # As text, `=x` and `+1 in rain` are no formulas, and `1-2` is no date.
            cell.data_type, cell.number_format = "s", "@"
            cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=r == 1)
        if not row[1] or row[2] == _MARK:
            sheet.cell(r, 2).fill = _TO_DO
    for letter, width in zip("ABCDEF", (60, 60, 12, 50, 20, 20), strict=True):
        sheet.column_dimensions[letter].width = width
        sheet.column_dimensions[letter].hidden = letter in "EF"
    sheet.auto_filter.ref = sheet.dimensions
    book.save(data := io.BytesIO())
    return data.getvalue()


def read_workbook(path: Path, language: str) -> dict[Key, Translated]:
    """Return the rows that the translator has changed, or raise `GameError`."""
    found: dict[Key, Translated] = {}
    for number, row in _rows(path, language):
        for name in (name for name, value in row.items() if not isinstance(value, str)):
            hint = "format the cell as text, and type it again"
            raise _error(path, number, f"row {number} has a date or a formula under “{name}”", hint)
        words, sent = row[_heading(language)].strip(), row.get(_SENT, "")
        was, was_marked = sent[2:], sent.startswith(_MARK)
        # A translation that was corrected needs no more work, even if its mark is still there.
        needs_work = bool(row.get(_STATUS, "").strip()) and not (was_marked and words != was)
        if row[_SOURCE] and words and _as_sent(words, needs_work) != sent:
            key, new = Key(row[_SOURCE], row.get(_CONTEXT, "")), Translated(words, needs_work, was)
            if found.setdefault(key, new).translation != words:
                message = f"row {number} translates a text that an earlier row does too"
                raise _error(path, number, message, "keep one of the two", "duplicate-key")
    return found


def _rows(path: Path, language: str) -> Iterator[tuple[int, dict[str, Any]]]:
    at, wanted = ImportLocation(str(path)), (_SOURCE, _heading(language), _STATUS, _CONTEXT, _SENT)
    try:
        _, data = repacked(files.read_bytes(path, files.LARGEST_ASSET), at, ImportBudget())
        with damage_refused(at, "a workbook"):
            sheets = load_workbook(io.BytesIO(data), read_only=True).worksheets
            tables = [list(s.iter_rows(max_row=MAX_ENTRIES + 1, max_col=20)) for s in sheets[:5]]
    except ParseError as error:
        raise _error(path, 0, str(error), error.hint, error.code) from error
    except CannotImport as error:
        hint = "save the spreadsheet as an Excel workbook, whose name ends in .xlsx"
        raise _error(path, 0, f"`{path.name}` cannot be read as a workbook", hint) from error
    for table in tables:
        texts = [[_text(cell) for cell in row] for row in table]
        for n, names in enumerate(texts[:10]):
            if wanted[0] in names and wanted[1] in names:
                places = {name: names.index(name) for name in wanted if name in names}
                for number, row in enumerate(texts[n + 1 :], n + 2):
                    yield number, {name: row[c] for name, c in places.items()}
                return
    hint = f"use a spreadsheet that `aidcard translate` wrote for `{language}`, with its headings"
    raise _error(path, 0, f"no sheet has the columns “{wanted[0]}” and “{wanted[1]}”", hint)


def _text(cell: Any) -> str | None:
    """Return a cell's text, or None if the program has made something else of what was typed."""
    if cell.value is None or (cell.data_type == "n" and isinstance(cell.value, int)):
        return "" if cell.value is None else str(cell.value)
    return str(unescape(cell.value)).replace("\r\n", "\n") if cell.data_type == "s" else None


def _heading(language: str) -> str:
    return f"Translation ({language})"


def _as_sent(words: str, is_marked: bool) -> str:
    return f"{_MARK if is_marked else '.'} {words}" if words else ""


def _error(path: Path, row: int, message: str, hint: str, code: str = "bad-value") -> GameError:
    return GameError([Span(Source(str(path)), max(row - 1, 0)).finding(code, message, hint)])
