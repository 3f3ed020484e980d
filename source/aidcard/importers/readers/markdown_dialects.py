"""Rewrites what other programs add to Markdown, keeping each line's number."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, zip_longest

from aidcard.importers.aligned import typed_cells
from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import ImportNotes, Kind, quoted

_FENCE = re.compile(r" {0,3}(```+|~~~+)\s*(\S*)")
_HOMEBREWERY = re.compile(r"^(?:\\(?:page|column)(?:break)?\s*$|\{\{[\w,:#-]*\s*$)|\^\|", re.M)
_LAYOUT = re.compile(r"\s*(?:\\(?:page|column)(?:break)?|\{\{\S*|\}\}|:+|\{[\w#:-][^{}]*\})\s*")
_SPAN = re.compile(r"\{\{[^\s{}]*+ ?([^{}]*)\}\}")
_BAR_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
_DASH_RULE = re.compile(r" *-{2,}(?: +-{2,})+ *")
_GRID_RULE = re.compile(r" *\+(?:[-=:]+\+)+ *")
_LONGEST_TABLE = 2_000
# A line of LaTeX commands, Obsidian's block id or tags, Kramdown's attributes, or Pandoc's `:::`.
_COMMANDS = re.compile(
    r"\s*+(?:(?:\\[a-zA-Z]{2,}+\*?(?:\{[^{}]*\}|\[[^\[\]]*\])*+\s*+)++"
    r"|\^[a-zA-Z0-9-]+\s*|#[^\W\d][\w/-]*(?: #[^\W\d][\w/-]*)+\s*"
    r"|\{:[^{}]*\}\s*|:{3,}+[\w\s{}.#=\"-]*|(?:[-*] )?\[*(?:TOC|toc)\]*\s*)"
)
# Older programs need no space after the signs of a heading.
_TIGHT = re.compile(r"^#+(?=[^\W\d])"), r"\g<0> "
_TERM = re.compile(r"^\*{0,2}([^*|:]{1,60}?)\*{0,2} *:: *(.*)"), r"**\1** \2\\"
_CALLOUT = r"^(?:(?:!!!|\?\?\?\+?) [a-z][\w -]*+|> ?\[!\w+\][-+]?)\s*+"
_REWRITES = [
    (re.compile(rf'{_CALLOUT}(?:"")?\s*$'), ""),
    (re.compile(rf'{_CALLOUT}"?(.{{1,200}}?)"?\s*$'), r"**\1**\\"),
    # Attributes after a heading, a link or a picture
    (re.compile(r"(?<=\))\{(?::|[#.]\w)[^{}]{0,200}\}"), ""),
    (re.compile(r"^(#.{0,200}?) ?\{(?:[#.]\w[^{}]*|-)\}\s*$"), r"\1"),
    # Numbers that are set as a formula
    (re.compile(r"(?<![\w\\$])\$([-+−]?\d[-+−–\d dD]{0,20}(?<=\d)\+?)\$(?![\d$])"), r"\1"),
    # Pandoc's dash, as in `2--5`, unless the range may be `-5--2`
    (re.compile(r"(?<![^\s|(*])(\d{1,4})--(?=\d)"), r"\1–"),
    # Obsidian's buttons for dice
    (re.compile(r"`dice: ?([^`]{1,200})`"), r"\1"),
]


def is_homebrewery(text: str) -> bool:
    return bool(_HOMEBREWERY.search(text))


def standard(text: str, at: ImportLocation, remarks: ImportNotes) -> str:
    lines, brewed = _with_fences_closed(text.split("\n"), at, remarks), is_homebrewery(text)
    done = 0
    for n, line in _unfenced(lines):
        if n < done:
            continue
        if brewed:
            lines[n] = "" if _LAYOUT.fullmatch(line) else _SPAN.sub(r"\1", line)
        if _COMMANDS.fullmatch(lines[n]):
            remarks.gather(at, "commands were not used", quoted(line.strip()), Kind.LEFT_OUT)
            lines[n] = ""
        elif _DASH_RULE.fullmatch(line) or _GRID_RULE.fullmatch(line):
            done = _rewrite_table(lines, n, done)
        elif _BAR_RULE.fullmatch(line) and brewed:
            # The line of dashes must be the second, however many rows the header has.
            first = next((k for k in range(n, 0, -1) if lines[k - 1][:1] != "|"), 0)
            lines.insert(min(first + 1, n), lines.pop(n))
        elif n and _BAR_RULE.fullmatch(line) and "|" not in "".join(lines[max(n - 2, 0) : n - 1]):
            lines[n] = re.sub(r"(?<=[-:]) (?=[-:])", "", line.replace("+", "|"))
    # These change the length of a line, so they wait until the aligned tables have been read.
    rewrites = [_TIGHT] * bool(re.search(r"(?m)^##+[^\W\d]", text)) + [_TERM] * brewed + _REWRITES
    for n, _ in _unfenced(lines):
        for pattern, replacement in rewrites:
            lines[n] = pattern.sub(replacement, lines[n])
    return "\n".join(lines)


def _unfenced(lines: list[str]) -> Iterator[tuple[int, str]]:
    fenced = False
    for n, line in enumerate(lines):
        fenced ^= bool(_FENCE.match(line))
        yield from [] if fenced else [(n, line)]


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
    # The lines of each row. In a grid or a frame, a row may have several.
    groups = groupby(lines[start:end], lambda line: not line.strip(" -+=:"))
    typed = [list(group) for is_rule, group in groups if not is_rule]
    if not (is_grid or is_framed) or len(typed) < 3:
        typed = [[line] for group in typed for line in group]
    flat = [line for group in typed for line in group]
    cut = iter(
        [s.strip().strip("|").split("|") for s in flat]
        if is_grid
        else typed_cells(flat, lines[rule])
    )
    rows = [
        [" ".join(parts) for parts in zip_longest(*islice(cut, len(group)), fillvalue="")]
        for group in typed
    ]
    rows = [[""] * len(rows[0]), *rows] if rows and start == rule and not is_grid else rows
    if len(rows) < 2 or not rows[0]:
        return end
    written = [f"|{'|'.join(f' {cell} ' for cell in row)}|" for row in rows]
    written.insert(1, "|" + "---|" * len(rows[0]))
    lines[start:end] = written + [""] * (end - start - len(written))
    return start + max(len(written), end - start)
