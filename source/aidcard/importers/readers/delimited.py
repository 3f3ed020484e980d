"""Reads CSV and similar text, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import CannotImport, Cell, ImportLocation, Sheet
from aidcard.importers.records import ImportNotes
from aidcard.importers.text import is_ruling, lines_kept

_DELIMITERS = "\t|;,"
# `="1-2"`, which a spreadsheet shows as 1-2. A long one is several strings joined by `&`.
_STRING = r'"((?:[^"]|"")*)"'
_FORMULA = re.compile(rf"={_STRING}(?:&{_STRING})*")
_SAMPLE = 50_000


def sniff(text: str) -> tuple[str, float]:
    """Return the delimiter that gives most rows the same width, and the share of such rows.

    `csv.Sniffer` fails on titles above the header, and on rows of different lengths.
    """
    best = (0.0, ",", 0.0)
    for rank, delimiter in enumerate(_DELIMITERS):
        try:
            rows = [row for _, row in _rows(text[:_SAMPLE], delimiter) if "".join(row).strip()]
        except csv.Error:
            continue
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        # In prose a space follows a comma, and a wrong delimiter leaves quotes in its cells.
        spaced = sum(delimiter + " " in line for line in text[:_SAMPLE].split("\n"))
        quotes = sum(any(cell.count('"') % 2 for cell in row) for row in rows)
        score = widths.total() + max(widths.values()) / 2 - quotes - rank / 10
        score -= min(spaced, widths.total()) / 4 if delimiter in ",;" else 0
        if score > best[0]:
            best = score, delimiter, widths.total() / len(rows)
    return best[1], best[2]


def _rows(text: str, delimiter: str, strict: bool = False) -> list[tuple[int, list[str]]]:
    if delimiter == "|":
        text = re.sub(r'(?<=") +(?=\||$)', "", text, flags=re.M)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    rows, line = [], 1
    for row in reader:
        rows.append((line, row))
        line = reader.line_num + 1
    return rows


def read(text: str, at: ImportLocation, remarks: ImportNotes) -> list[Sheet]:
    delimiter = "\t" if at.file.lower().endswith((".tsv", ".tab")) and "\t" in text else ""
    if named := re.match(r'"?sep=([^\w" ])"?[,;\t]*(?=\n)', text, re.I):
        delimiter, text = named[1], text[named.end() :]
    delimiter = delimiter or sniff(text)[0]
    try:
        rows = _quoted_or_not(text, delimiter, at)
    except csv.Error as error:
        hint = "look for a quotation mark that is not closed"
        raise ImportLimit.PARAGRAPH.passed(at, hint) from error
    ImportLimit.CELLS.check(sum(len(row) for _, row in rows), at)
    if delimiter == "|":
        rows = [(line, row) for line, row in rows if not _is_rule(row, line - rows[0][0])]
    cells = [[_cell(value, at.on(line), n) for n, value in enumerate(row)] for line, row in rows]
    return [Sheet(at, cells, spreadsheet=True)]


def _is_rule(row: list[str], place: int) -> bool:
    return place < 5 and all(is_ruling(cell) for cell in row if cell) and any(row)


def _quoted_or_not(text: str, delimiter: str, at: ImportLocation) -> list[tuple[int, list[str]]]:
    """Split text into rows. In pasted text, quotation marks may be just part of the words."""
    try:
        return _rows(
            re.sub(rf'(?<=") +(?=$|{re.escape(delimiter)})', "", text, flags=re.M), delimiter, True
        )
    except csv.Error as error:
        if "limit" in str(error):
            raise
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            rows += [(number, row) for _, row in _rows(line + "\n", delimiter, True)]
        except csv.Error as error:
            if "end of data" in str(error) and delimiter in ",;":
                message = "a quotation mark opens a cell here, and none closes it"
                raise CannotImport(at.on(number), message, "close it, or remove it") from error
            rows.append((number, line.split(delimiter)))
    return rows


def _cell(text: str, at: ImportLocation, column: int) -> Cell:
    exact = bool(_FORMULA.fullmatch(text))
    if exact:
        text = "".join(re.findall(_STRING, text)).replace('""', '"')
    return Cell(lines_kept(text), at, column, exact=exact)
