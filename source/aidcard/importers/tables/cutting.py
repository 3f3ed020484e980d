"""Splits a sheet into its tables, each with its title, its header and its notes."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import Cell, Row, Sheet
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.damage import may_be_key
from aidcard.importers.tables.folding import unwrapped
from aidcard.importers.tables.headers import is_scale, take_header
from aidcard.importers.tables.keys import is_key, starts_with_die
from aidcard.importers.tables.piece import Piece, check_size, filled, reach
from aidcard.importers.text import unstressed


def _is_line(row: Row) -> bool:
    """Return whether a row is a title or a note, rather than cells of the table."""
    return len(filled(row)) == 1 and not may_be_key(filled(row)[0])


def cut(sheet: Sheet, remarks: ImportNotes) -> list[Piece]:
    ImportLimit.COLUMNS.check(max(map(reach, sheet.rows)), sheet.at)
    bands = _bands(unwrapped(sheet.rows, remarks))
    stacks = [stack for band in bands for stack in _stacks(band)]
    ImportLimit.BLOCKS.check(len(stacks), sheet.at)
    pieces = [_piece(rows, sheet, remarks) for stack in stacks for rows in _bands(stack)]
    if len(stacks) > len(bands):
        remarks.say(sheet.at, f"found {len(stacks)} headers, one below another")
    if len(bands) > 1 or len(pieces) > len(stacks):
        remarks.say(sheet.at, "found tables side by side, with an empty column between them")
    for piece in pieces[1:]:
        piece.stacked = True
    return pieces


def is_table(sheet: Sheet) -> bool:
    wide = [row for row in sheet.rows if len(filled(row)) > 1]
    below = sum(bool(filled(row)) for row in sheet.rows)
    return bool(wide) and below > 1


def _bands(rows: list[Row]) -> list[list[Row]]:
    """Split rows that hold several tables side by side, each with its own header."""
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell.text})
    wide = (row for row in rows if len(filled(row)) > 1)
    spanned = {n for row in wide for n, cell in enumerate(row) if cell.under}
    starts = [b for a, b in pairwise(used) if b > a + 1 and b - 1 not in spanned]
    if not starts or len(rows) * len(starts) > ImportLimit.CELLS.most:
        return [rows]
    bands = [[row[a:b] for row in rows] for a, b in pairwise([0, *starts, None])]
    tables = [[row for row in band if len(filled(row)) > 1] for band in bands]
    if any(len(table) < 2 for table in tables):
        return [rows]
    headers = [tuple(cell.words.casefold() for cell in filled(table[0])) for table in tables]
    # Tables with the same header, or with a die each, may be halves of one table. `folding` handles
    # those.
    if len(set(headers)) < len(headers) or all(starts_with_die(header[0]) for header in headers):
        return [rows]
    are_separate = all(_stands_alone(table, before) for before, table in pairwise(tables))
    return bands if are_separate else [rows]


def _stands_alone(table: list[Row], before: list[Row]) -> bool:
    """Return whether this is a separate table, rather than more columns of the previous one."""
    corner, *keys = (filled(row)[0] for row in table)
    if may_be_key(corner):
        return False
    names = [key.words for key in keys if any(map(str.islower, key.words)) and not is_key(key)]
    return (
        len(table) != len(before) or starts_with_die(corner.words) or len(set(names)) == len(keys)
    )


def _stacks(all_rows: list[Row]) -> list[list[Row]]:
    gaps = {id(row) for before, row in pairwise(all_rows) if not filled(before)}
    rows = [row for row in all_rows if filled(row)]
    stacks: list[list[Row]] = [[]]
    wide: list[Row] = []
    for n, row in enumerate(rows):
        if len(wide) > 1 and not _is_line(row):
            lines = 0
            while _is_line(rows[n - 1 - lines]):
                lines += 1
            apart = any(id(line) in gaps for line in rows[n - lines : n + 1])
            if _is_header(row, rows[n + 1 : n + 3], wide, apart, bool(lines)):
                # The lines after the last empty row belong to the new table. The earlier ones are
                # notes.
                starts = [k for k in range(1, lines + 1) if id(rows[n - k]) in gaps]
                title_lines = starts[0] if starts else min(lines, 1)
                stacks[-1], new = (
                    stacks[-1][: len(stacks[-1]) - title_lines],
                    rows[n - title_lines : n],
                )
                stacks.append(new)
                wide = []
        stacks[-1].append(row)
        wide += [] if _is_line(row) else [row]
    return stacks


def _is_header(row: Row, below: list[Row], above: list[Row], apart: bool, titled: bool) -> bool:
    if not below or len(filled(row)) < 2 or _is_line(below[0]):
        return False
    pairs = zip_longest(filled(row), (cell for cell in above[0] if cell.text))
    if all(cell and other and cell.words.lower() == other.words.lower() for cell, other in pairs):
        return not may_be_key(filled(row)[0])
    first, last, following = (filled(line)[0] for line in (row, above[-1], below[0]))
    if starts_with_die(first.words) and may_be_key(following):
        return may_be_key(last) or apart
    if not apart or (may_be_key(first) and first.column == last.column):
        return titled and apart and may_be_key(last) and first.words in ("1", "01", "2")
    if titled or (may_be_key(following) and not may_be_key(first) and may_be_key(last)):
        return True
    if len({reach(line) for line in above[-3:]} | {reach(above[0])}) == 1:
        if {reach(line) for line in below} == {reach(row)} != {reach(above[0])}:
            return True
        # A header has words in a column that has numbers above and below it.
        columns = zip(above[-1], row, below[0], strict=False)
        return (
            len(above) > 2
            and not any(map(is_key, row))
            and any(is_key(a) and b.words[:2].isalpha() and is_key(c) for a, b, c in columns)
        )
    return False


def _piece(rows: list[Row], sheet: Sheet, remarks: ImportNotes) -> Piece:
    rows = [row for row in rows if filled(row)]
    top = next((n for n, row in enumerate(rows) if not _is_line(row)), 0)
    # A header may name only the die.
    if top and starts_with_die(filled(rows[top - 1])[0].words) and may_be_key(rows[top][0]):
        top -= 1
    end = len(rows)
    keyed = sum(may_be_key(filled(row)[0]) for row in rows) > len(rows) / 3
    while (
        end > top + 2 and _is_line(rows[end - 1]) and _is_note(rows[end - 1], rows[end - 2], keyed)
    ):
        end -= 1
    grid = _without_empty_columns(rows[top:end])
    check_size(grid, grid[0][0].at)
    piece = Piece(
        grid[0][0].at, grid, spreadsheet=sheet.spreadsheet, turned=sheet.turned, die=sheet.die
    )
    piece.notes = [filled(row)[0].text for row in rows[end:]]
    lines = [filled(row)[0] for row in rows[:top]]
    set_in = lines and lines[-1].column > grid[0][0].column
    is_scaled = all(map(is_scale, filled(grid[0][1:])))
    if (set_in and (len(lines) > 1 or is_scaled)) or (lines and sheet.title and is_scaled):
        piece.over = unstressed(lines.pop().text)
    take_header(piece, remarks, sheet.unheaded)
    if len(lines) > 1 and piece.split and not piece.over:
        piece.over = unstressed(lines.pop().text)
    if lines:
        piece.title = unstressed(lines[0].text).replace("<br>", " ")
        piece.text[:0] = [line.text for line in lines[1:]]
        remarks.say(lines[0].at, "used this line as the table's title")
    if piece.notes:
        remarks.say(filled(rows[end])[0].at, "read this as a note, not as a row of the table")
    _trim(piece)
    return piece


def _is_note(row: Row, above: Row, keyed: bool) -> bool:
    """Return whether a row is a note, rather than a last row that has only its key."""
    cell = filled(row)[0]
    signed = re.match(r"[*†‡(#]|\S{1,4} = |notes?\b|source\b", cell.words, re.I)
    worded = len(cell.words.split()) > 3 or cell.at.line > filled(above)[0].at.line + 1
    return not cell.exact and bool(signed or worded or (keyed and " " in cell.words))


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {n for row in rows for n, cell in enumerate(row) if cell.text}
    return [[cell for n, cell in enumerate(row) if n in used] for row in rows]


def _trim(piece: Piece) -> None:
    """Remove the empty cells that a spreadsheet adds to make all rows equally long."""
    usual = Counter(map(reach, piece.rows)).most_common(1)[0][0]
    if piece.split:
        width = 1 + (len(piece.header) - 1) * len(piece.split)
    elif piece.at.page:
        # A page has no ragged rows, only empty cells.
        width = len(piece.header)
    else:
        width = max(reach(piece.header), min(usual, len(piece.header)), 2)
        piece.header = [*piece.header, Cell("", piece.at)][:width]
    # If some rows are too long, and no row has a gap, then a row that ends early is really too
    # short.
    overrun = sum(reach(row) > width for row in piece.rows) > 1
    padded = overrun and all(len(filled(row)) == reach(row) for row in piece.rows)
    piece.rows = [row[: reach(row) if padded else max(reach(row), width)] for row in piece.rows]
