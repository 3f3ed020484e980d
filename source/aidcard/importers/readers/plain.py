"""Reads plain text: outlines, pasted tables, and the lines between them."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby

from aidcard.importers.aligned import typed_cells
from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.markers import PHASE, is_bullet, split_marker
from aidcard.importers.parts import Cell, Heading, ImportLocation, Item, Paragraph, Part, Sheet
from aidcard.importers.readers import delimited
from aidcard.importers.readers.appearance import Visible
from aidcard.importers.readers.labels import convert_tags, visible_source
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.keys import numbers_in, starts_with_die
from aidcard.importers.text import is_ruling, unstressed
from aidcard.importers.wrapping import Spelling, runs_on

Lines = list[tuple[int, str]]
_LONGEST_HEADING = 60
_SHORT = 45
_SAMPLE = 50_000
_UNDERLINE = re.compile(r"\s*(?:[-=_*] ?){3,}\s*")
_KEYED = re.compile(r"([<>≤≥]?\d+(?: ?[-–—] ?\d+|\+| or \w+)?):? +(.+)")


def _marked(line: str) -> bool:
    marker, rest = split_marker(line.strip())
    return bool(marker) and "\t" not in rest.strip()


def is_delimited(text: str) -> bool:
    """Return whether the whole text is rows from a spreadsheet, rather than a document."""
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    delimiter, share = delimited.sniff(text)
    if sum(map(_marked, lines)) * 5 > len(lines):
        return False
    if delimiter == "\t":
        return sum("\t" in line.strip() for line in lines) > 0.8 * len(lines)
    tight = sum(bool(re.search(rf"[{delimiter}]\S", line)) for line in lines)
    keyed = sum(bool(numbers_in(line.partition(delimiter)[0].strip())) for line in lines)
    return share > 0.6 and (delimiter == "|" or max(tight, keyed) * 2 > len(lines))


def read(text: str, at: ImportLocation, remarks: ImportNotes) -> list[Part]:
    lines = list(enumerate(text.split("\n"), at.line or 1))
    parts: list[Part] = []
    budget, spelling = ImportBudget(), Spelling(line for _, line in lines)
    for empty, run in groupby(lines, lambda line: not line[1].strip()):
        if not empty:
            for part in _block(list(run), at, Visible(remarks), spelling):
                budget.part(part)
                parts.append(part)
    return with_headings(parts)


def _block(lines: Lines, at: ImportLocation, visible: Visible, spelling: Spelling) -> list[Part]:
    """Read a group of lines that has no empty line in it."""
    ways: list[Callable[[str], list[str]]] = [
        lambda line: line.split("\t"),
        lambda line: line.split("|"),
        lambda line: re.split(r" {2,}", line.strip()),
        _keyed,
    ]
    marked = [_marked(line) for _, line in lines]
    for way in ways if lines[1:] else ():
        cut = [[] if item else way(line) for item, (_, line) in zip(marked, lines, strict=True)]
        wide = [n for n, cells in enumerate(cut) if sum(bool(c.strip()) for c in cells) > 1]
        # Two spaces also follow a full stop, so they separate cells only if every line has as many.
        even = way in ways[:2] or (len(wide) > 2 and len({len(cut[n]) for n in wide[1:]}) == 1)
        if len(wide) < 2 or not even or not all(cut[wide[0] : wide[-1]]):
            continue
        first, end = wide[0], wide[-1] + 1
        while first and len(cut[first - 1]) > 1:
            first -= 1
        ImportLimit.CELLS.check(sum(map(len, cut[first:end])), at.on(lines[first][0]))
        rows = [
            [_cell(cell, at.on(number), n, visible) for n, cell in enumerate(cells)]
            for (number, line), cells in zip(lines[first:end], cut[first:end], strict=True)
            if not is_ruling(line)
        ]
        sheet = Sheet(at.on(lines[first][0]), rows, spreadsheet=True)
        return [
            *_prose(lines[:first], at, visible, spelling),
            sheet,
            *_prose(lines[end:], at, visible, spelling),
        ]
    typed, first_at = [line for _, line in lines], at.on(lines[0][0])
    aligned = (
        None if any(marked) else aligned_table(typed, first_at, partial(_cell, visible=visible))
    )
    return [aligned] if aligned else _prose(lines, at, visible, spelling)


def aligned_table(
    lines: list[str], at: ImportLocation, cell: Callable[[str, ImportLocation, int], Cell]
) -> Sheet | None:
    """Return lines as a table, if spaces put them in columns. Some cells may be empty."""
    gaps = sum(bool(re.search(r"[^\s.!?]  +\S", line)) for line in lines)
    if len(lines) < 3 or gaps < 0.7 * len(lines) or any(map(_marked, lines)):
        return None
    ImportLimit.TABLE_CELLS.check(sum(len(line.split()) for line in lines) // 10, at)
    numbered = [(n, line) for n, line in enumerate(lines, at.line) if not is_ruling(line)]
    rows = typed_cells([line for _, line in numbered])
    cells = [
        [cell(text, at.on(number), column) for column, text in enumerate(row)]
        for (number, _), row in zip(numbered, rows, strict=False)
    ]
    return Sheet(at, cells) if cells else None


def _cell(source: str, at: ImportLocation, column: int, visible: Visible) -> Cell:
    removed = visible.removed
    text = convert_tags(visible_source(source, visible, at))
    return Cell(text, at, column, emptied=not text and visible.removed > removed)


def _keyed(line: str) -> list[str]:
    """Split a line such as `1-2 Miss`, as copied from a PDF, into its key and its result."""
    if match := _KEYED.fullmatch(line.strip()):
        return list(match.groups())
    words = line.split(maxsplit=1)
    return words if starts_with_die(words[0]) and len(line) < 40 else [line]


def _prose(lines: Lines, at: ImportLocation, visible: Visible, spelling: Spelling) -> list[Part]:
    parts: list[Heading | Paragraph | Item] = []
    # The lines of each part.
    typed_in: list[list[str]] = []
    before, hang = "", 0
    for number, line in lines:
        typed = line.expandtabs(4)
        indent = len(typed) - len(typed.lstrip())
        marker, rest = split_marker(line.strip())
        last = parts[-1] if parts else None
        if _UNDERLINE.fullmatch(line):
            if isinstance(last, Paragraph):
                parts[-1] = Heading(last.at, "", 1 + ("=" not in line))
            continue
        if marker or not (last and _wraps(last, before, rest, indent - hang)):
            line_at = at.on(number)
            parts.append(
                Item(line_at, "", marker, indent) if marker else Paragraph(line_at, "", indent)
            )
            typed_in.append([])
        typed_in[-1].append(rest)
        before, hang = line.strip(), indent
    ImportLimit.PARAGRAPHS.check(len(parts), at)
    for part, words in zip(parts, typed_in, strict=True):
        part.text = convert_tags(visible_source(spelling.joined(words), visible, part.at))
    return list(parts)


def _is_title(line: str) -> bool:
    if len(line) > _LONGEST_HEADING:
        return False
    return not re.search(r"[.!?;,]$|: \S|=|^\W", line) or bool(PHASE.match(line))


def _wraps(last: Part, before: str, line: str, deeper: int) -> bool:
    if isinstance(last, Item):
        # A short line was not wrapped, so a capital below it starts something new.
        return deeper > 0 or len(before) > _SHORT or not (line[0].isupper() and _is_title(line))
    unfinished = len(before) > _LONGEST_HEADING and before[-1] not in ".!?:"
    return isinstance(last, Paragraph) and (
        unfinished or ((runs_on(before, line) or line[:1].islower()) and not deeper)
    )


def with_headings(parts: list[Part]) -> list[Part]:
    """Turn a short line into a heading if it starts the file or is above a table or list."""
    for n in reversed(range(len(parts) - 1)):
        part, after = parts[n], parts[n + 1]
        if not isinstance(part, Paragraph) or not 0 < len(part.text) <= _LONGEST_HEADING:
            continue
        if (bare := unstressed(part.text)) != part.text and bare[-1] not in ".!?;,":
            parts[n] = Heading(part.at, bare.rstrip(":"), 2 if n else 1)
            continue
        if not _is_title(part.text) and (n or part.text[-1] in ".!?;,"):
            continue
        starts = isinstance(after, Item) and (
            is_bullet(after.marker)
            or after.marker.strip("().") in ("1", "I", "A", "a", "1.0", "1.1")
        )
        labelled = isinstance(after, Paragraph) and re.fullmatch(r"Modifiers|Notes", part.text)
        leads = starts or isinstance(after, Sheet) or labelled
        above = isinstance(after, Heading) and part.text.istitle()
        apart = not isinstance(after, Paragraph) or after.at.line > part.at.line + 1
        if (leads or above or (not n and apart)) and not re.search(r"\d/\d+/\d", part.text):
            parts[n] = Heading(
                part.at, part.text.rstrip(":"), 2 if n or (starts and PHASE.match(part.text)) else 1
            )
    return parts
