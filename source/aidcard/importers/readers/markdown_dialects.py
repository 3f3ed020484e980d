"""Rewrites what Homebrewery and Pandoc add to Markdown, keeping each line's number."""

import re

from aidcard.importers.aligned import typed_cells
from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import ImportNotes, Kind

_FENCE = re.compile(r" {0,3}(```+|~~~+)\s*(\S*)")
_HOMEBREWERY = re.compile(r"^(?:\\(?:page|column)(?:break)?\s*$|\{\{[\w,:#-]*\s*$)|\^\|", re.M)
_LAYOUT = re.compile(r"\s*(?:\\(?:page|column)(?:break)?|\{\{\S*|\}\}|:+|\{[\w#:-][^{}]*\})\s*")
_SPAN = re.compile(r"\{\{[^\s{}]*+ ?([^{}]*)\}\}")
_BAR_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_DASH_RULE = re.compile(r" *-{2,}(?: +-{2,})+ *")
_GRID_RULE = re.compile(r" *\+(?:[-=:]+\+)+ *")
_LONGEST_TABLE = 2_000


def is_homebrewery(text: str) -> bool:
    return bool(_HOMEBREWERY.search(text))


def standard(text: str, at: ImportLocation, remarks: ImportNotes) -> str:
    lines, brewed = _with_fences_closed(text.split("\n"), at, remarks), is_homebrewery(text)
    fenced, done = False, 0
    for n, line in enumerate(lines):
        fenced ^= bool(_FENCE.match(line))
        if fenced or n < done:
            continue
        if brewed and _LAYOUT.fullmatch(line):
            lines[n] = ""
        elif brewed:
            lines[n] = _SPAN.sub(r"\1", line)
        if _DASH_RULE.fullmatch(line) or _GRID_RULE.fullmatch(line):
            done = _rewrite_table(lines, n, done)
        elif _BAR_RULE.fullmatch(line) and brewed:
            # The line of dashes must be the second, however many rows the header has.
            first = next((k for k in range(n, 0, -1) if lines[k - 1][:1] != "|"), 0)
            lines.insert(min(first + 1, n), lines.pop(n))
    return "\n".join(lines)


def _with_fences_closed(lines: list[str], at: ImportLocation, remarks: ImportNotes) -> list[str]:
    """End a chart's fence before the next heading, if another fence opens before it closes."""
    opened, heading, closes = (0, ""), 0, dict[int, str]()
    for n, line in enumerate(lines):
        fence = _FENCE.match(line)
        if opened[1] and not heading and re.match(r"#{1,6} ", line):
            heading = n
        if not fence or (opened[1] and not fence[1].startswith(opened[1])):
            continue
        if opened[1] and fence[2]:
            words = "the fence that opens on this line is not closed; see if its chart is whole"
            remarks.say(at.on(opened[0] + 1), words, Kind.CHECK)
            closes[heading or n] = opened[1]
        opened, heading = (n, fence[1] if fence[2] or not opened[1] else ""), 0
    found, extra = [], 0
    for n, line in enumerate(lines):
        if n in closes:
            found.append(closes[n])
            extra += 1
        # Leaving out an empty line after a heading or a fence gives the later lines their numbers.
        if extra and not line.strip() and found[-1].startswith(("#", "```")):
            extra -= 1
        else:
            found.append(line)
    return found


def _rewrite_table(lines: list[str], rule: int, earliest: int) -> int:
    """Write the table around a line of dashes with bars, and return where it ends."""
    start, end, last = rule, rule + 1, min(len(lines), rule + _LONGEST_TABLE)
    is_grid = lines[rule].lstrip()[0] == "+"
    while (
        not is_grid and start > earliest and lines[start - 1].strip() and lines[start - 1][0] != "#"
    ):
        start -= 1
    # A table that starts with a line of dashes may have empty lines between its rows.
    is_framed = start < rule and not lines[start].strip(" -")
    while end < last and (lines[end].strip() or is_framed):
        end += 1
        if is_framed and lines[end - 1].strip() and not lines[end - 1].strip(" -"):
            break
    typed = [
        line for line in lines[start:end] if line.strip(" -") and not _GRID_RULE.fullmatch(line)
    ]
    if is_grid:
        rows = [line.strip().strip("|").split("|") for line in typed]
    else:
        rows = typed_cells(typed, lines[rule])
        rows = [[""] * len(rows[0]), *rows] if rows and start == rule else rows
    if len(rows) < 2:
        return end
    written = [f"|{'|'.join(f' {cell} ' for cell in row)}|" for row in rows]
    written.insert(1, "|" + "---|" * len(rows[0]))
    lines[start:end] = written + [""] * (end - start - len(written))
    return start + max(len(written), end - start)
