"""Check that a table explains each of its result codes and footnote signs."""

import re
from collections import Counter
from collections.abc import Iterator

from aidcard.analysis.odds.results import read_cell
from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem, hinted, listed
from aidcard.model.base import heading
from aidcard.model.modifier import Modifier
from aidcard.model.table import Grid, Table
from aidcard.model.text import Line
from aidcard.model.walk import walk

_SIGN = r"\*{1,3}|[†‡]{1,2}|§"
_SUPERSCRIPT = "[¹²³⁴⁵⁶⁷⁸⁹]"
_MARK, _MARK_OR_SUPERSCRIPT = (
    re.compile(rf"(?:^|(?<=[^\s*†‡(]))({sign})(?=$|[\s,.;:)/])|(?<=\s)({sign})$")
    for sign in (_SIGN, f"{_SIGN}|{_SUPERSCRIPT}")
)
_ANY_SIGN = re.compile(_SIGN)
_NOTE = re.compile(rf"\(?({_SIGN})\)?\s*(?=[^\s*\d])")
_SENTENCE = re.compile(r"[^\W\d]{3}\W*\s\S+\s+\S")
# If this many cells are plain numbers, numbers are valid results that need no code.
_MIN_NUMBER_CELLS = 3


def _plain_text(line: Line) -> str:
    """Return a line's text without links and images, which cannot be codes."""
    return "".join(run.text for run in line.runs if not (run.link or run.image or run.url))


def _notes(table: Table) -> dict[str, str]:
    """Map each sign to the address of its footnote, or of a line that starts with the sign."""
    lines = [note.text for note in table.notes] + [
        modifier.text for modifier in walk(table, Modifier)
    ]
    starts = [(_NOTE.match(_plain_text(line)), line.at) for line in lines if line]
    found = {match[1]: at for match, at in starts if match}
    return found | {note.name: note.at for note in table.footnotes}


def _columns_of_words(grid: Grid) -> set[int]:
    """Return the columns in which most cells are sentences, which a legend does not explain."""
    counts = Counter(
        n for row in grid.rows for n, cell in enumerate(row.cells) if _SENTENCE.search(cell.source)
    )
    return {n for n, count in counts.items() if count * 2 > len(grid.rows)}


def check_codes(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        if not table.legend or not (grid := table.grid):
            continue
        described = _columns_of_words(grid)
        cells = [
            cell for row in grid.rows for n, cell in enumerate(row.cells) if n not in described
        ]
        if table.roll and table.roll_in == "cells":
            cells = [row.key for row in grid.rows] if table.result_in == "rows" else [*grid.keys]
        legend = [entry.name for entry in table.legend]
        known = [*legend, *_notes(table)]
        typed = {source: _plain_text(Line(source)) for source in {cell.source for cell in cells}}
        readings = {text: read_cell(text, known) for text in set(typed.values())}
        numbered = sum(readings[typed[cell.source]].bare for cell in cells) >= _MIN_NUMBER_CELLS
        for cell in cells:
            text = typed[cell.source]
            reading = readings[text]
            if reading.unknown or (reading.bare and not numbered and "/" not in text):
                code = reading.unknown or text
                near = hinted(code, legend, 0.5)
                hint = f"did you mean `{near}`? " if near and near != code else ""
                hint += (
                    f"the legend has {listed(legend)}; fix the cell, or add the code to `legend`"
                )
                message = (
                    f"`{text}` in {heading(table).source} does not match the codes in its legend"
                )
                yield Problem("unknown-code", cell.at, message, hint)


def check_footnotes(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        notes, title = _notes(table), heading(table).source
        explaining, noted = (f"{table.at}/footnotes/", f"{table.at}/legend/"), set(notes.values())
        lines = [
            (line, _plain_text(line))
            for line in walk(table, Line)
            if notes or _ANY_SIGN.search(line.source)
            if line.at not in noted and not line.at.startswith(explaining)
        ]
        if not lines and not notes:
            continue
        explained = {*notes, *(entry.name for entry in table.legend)}
        coded = {cell.at for row in table.grid.rows for cell in row.cells} if table.grid else set()
        used: set[str] = set()
        # A superscript digit may be a power, unless the table has a footnote with such a digit.
        pattern = (
            _MARK_OR_SUPERSCRIPT
            if any(re.fullmatch(_SUPERSCRIPT, sign) for sign in notes)
            else _MARK
        )
        for line, text in lines:
            for match in pattern.finditer(text):
                sign = match[1] or match[2]
                # In a cell of a table with a legend, an unknown sign is reported as `unknown-code`.
                is_result = table.legend and line.at in coded
                known = sign in explained or sign in used
                if not known and not is_result and (match.start() or text == sign):
                    hint = f'add `footnotes: {{"{sign}": what it means}}`, or remove the sign'
                    message = f"the sign {sign} in {title} has no footnote"
                    yield Problem("missing-footnote", line.at, message, hint, sign)
                used.add(sign)
        everything = "\0".join({text for _, text in lines})
        for sign, at in notes.items():
            typed = sign in used and re.fullmatch(_SIGN, sign)
            plain, longer, last = map(re.escape, (sign, sign[:1] + sign, sign[-1:]))
            if not typed and not re.search(rf"{plain}(?<!{longer})(?!{last})", everything):
                message = f"the sign {sign} of this footnote is not used in {title}"
                hint = "type the sign where the footnote applies, or move the text to `notes`"
                yield Problem("unused-footnote", at, message, hint)
