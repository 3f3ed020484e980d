"""Turns the cells of a table on a page into the rows of a sheet."""

import re
from dataclasses import replace
from itertools import pairwise

from aidcard.importers.geometry import around
from aidcard.importers.markers import is_bullet
from aidcard.importers.parts import Cell, ImportLocation, Sheet
from aidcard.importers.readers.pdf.lines import phrases, rows_of, runs_in, whole
from aidcard.importers.readers.pdf.page import (
    Grid,
    GridCell,
    Line,
    Word,
)
from aidcard.importers.readers.pdf.paragraphs import is_bold, marker_of
from aidcard.importers.readers.spread import Spread
from aidcard.importers.text import (
    BREAK,
    literal,
    marked_up,
    without_start,
)
from aidcard.importers.wrapping import Spelling, runs_on
from aidcard.model.markup import Run

# A modifier after one of these words is in the middle of a sentence.
_LEADS_ON = re.compile(r"\b(?:an?|the|of|by|at|to|with|von|um|mit|de|une?)$")


def sheet_of(grid: Grid, at: ImportLocation, title: str, spelling: Spelling) -> Sheet:
    spread, row = Spread(at), -1
    for place, cell in sorted(grid.cells.items()):
        for _ in range(place[0] - row):
            spread.next_row()
        row, text = place[0], marked_up(_cell_runs(cell, spelling, not place[0]))
        # OCR often puts a space after a sign.
        text = re.sub(r"^([-+−]) (?=\d)", r"\1", text)
        spread.add(Cell(text, at, colour=cell.colour), cell.across, cell.down)
    for _ in range(max(r + cell.down for (r, _), cell in grid.cells.items()) - 1 - row):
        spread.next_row()
    turned = any(w.turn for (row, _), cell in grid.cells.items() if not row for w in cell.words)
    rows = spread.rows()
    for label, first, last in grid.labels:
        for cells in filter(None, rows[first : last + 1]):
            cells[0] = replace(cells[0], group=literal(label.text))
    # A first row that is labelled like all the others is no header.
    unheaded = all(row[0].words.endswith(":") for row in rows if row)
    return Sheet(at, rows, title, turned=turned, unheaded=unheaded)


def _pictures_apart(words: list[Word]) -> tuple[list[Word], list[Word], list[Word]]:
    """Return the pictures before a cell's text, the text with its icons, and the pictures after.

    A picture that stands beside several lines would otherwise be in the middle of a sentence.
    """
    texts = [word for word in words if word.text]
    if not texts:
        return [], words, []
    box, wraps = around(word.box for word in texts), len(rows_of(phrases(texts))) > 1
    pictures = (word for word in words if not word.text)
    beside = [w for w in pictures if (w.tall and wraps) or not box.left - 1 < w.box.x < box.right]
    beside.sort(key=lambda word: word.box.left)
    before = [word for word in beside if word.box.x < box.x]
    return before, [word for word in words if word not in beside], beside[len(before) :]


def _cell_runs(cell: GridCell, spelling: Spelling, is_header: bool) -> list[Run]:
    """Join a cell's wrapped lines. Items and lines that had room for more stay apart."""
    if any(word.turn for word in cell.words):
        ordered = sorted(cell.words, key=lambda word: word.order)
        return spelling.joined_runs([word.runs for word in ordered])
    before, words, after = _pictures_apart(cell.words)
    lines = [whole(row) for row in rows_of(phrases(words))]
    widest = max((line.box.width for line in lines), default=0)
    groups: list[list[list[Run]]] = []
    for above, line in pairwise([None, *lines]):
        assert line
        runs, marker = runs_in(line), marker_of(line)
        listed = bool(marker) and len(lines) > 1 and is_bullet(marker) and marker not in "+−"
        if listed:
            runs = [Run("- "), *without_start(runs, len(marker))]
        is_item = listed or bool(marker and marker_of(lines[0]) and not is_header)
        if not above or is_item or (not is_header and _is_broken(above, line, widest)):
            groups.append([])
        groups[-1].append(runs)
    joined = [run for group in groups for run in (BREAK, *spelling.joined_runs(group))]
    if before or after:
        space = Run(" ")
        joined = [
            *(r for w in before for r in (*w.runs, space)),
            *joined[1:],
            *(r for w in after for r in (space, *w.runs)),
        ]
    # A sign that a font only draws more heavily is not stressed.
    worded = any(char.isalnum() for run in joined for char in run.text)
    return joined if worded else [replace(run, bold=False) for run in joined]


def _is_broken(above: Line, line: Line, widest: float) -> bool:
    """Return whether a line of a cell starts afresh, rather than because the one above is full."""
    if re.match(r"[-+−]\d+ ", line.text):
        return not _LEADS_ON.search(above.text)
    had_room = above.box.width + line.words[0].box.width + line.size < widest
    is_lead = is_bold(above) and not line.style.bold and line.text[:1] not in "—–"
    return (had_room or is_lead) and not runs_on(above.text, line.text)
