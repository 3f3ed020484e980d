"""Reads plain text: outlines, pasted tables, and the lines between them."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import inf

from aidcard.importers.aligned import typed_cells
from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.markers import PHASE, is_bullet, is_dotted, label_of, split_marker
from aidcard.importers.parts import Cell, Heading, ImportLocation, Item, Paragraph, Part, Sheet
from aidcard.importers.readers import delimited
from aidcard.importers.readers.appearance import Visible
from aidcard.importers.readers.labels import convert_tags, visible_source
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.keys import numbers_in, starts_with_die
from aidcard.importers.text import is_ruling, literal, unstressed
from aidcard.importers.wrapping import Spelling, is_finished, runs_on

Lines = list[tuple[int, str]]
_LONGEST_HEADING = 60
_SHORT = 45
# The level of a heading that has no number, below all that have one.
_UNNUMBERED = 9
_SAMPLE = 50_000
_UNDERLINE = re.compile(r"\s*(?:[-=_*] ?){3,}\s*")
_LOOSE_HYPHEN = re.compile(r"(?<=[a-z]) -(?=\n[a-z])")
_KEYED = re.compile(r"([<>≤≥]?\d+(?: ?[-–—] ?\d+|\+| or \w+)?):? +(.+)")


def _marked(line: str) -> bool:
    marker, rest = split_marker(line.strip())
    return bool(marker) and not re.search(r"\t|[^.!?:] {4}", rest.strip())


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
    # Some programs that copy from a PDF put a space before each hyphen that ends a line.
    if len(_LOOSE_HYPHEN.findall(text)) > 2 + len(re.findall(r"[a-z] - [a-z]", text)):
        text = _LOOSE_HYPHEN.sub("-", text)
    lines = list(enumerate(text.split("\n"), at.line or 1))
    parts: list[Part] = []
    budget, reader = ImportBudget(), _Reader([line for _, line in lines], at, Visible(remarks))
    for empty, run in groupby(lines, lambda line: not line[1].strip()):
        for part in () if empty else reader.block(list(run)):
            budget.part(part)
            parts.append(part)
    return with_headings(parts)


class _Reader:
    def __init__(self, lines: list[str], at: ImportLocation, visible: Visible) -> None:
        self.at, self.visible, self.spelling = at, visible, Spelling(lines)
        cut = sorted(len(a) for a, b in pairwise(map(str.strip, lines)) if runs_on(a, b))
        is_wrapped = len(cut) > max(3, len(lines) / 6) and cut[len(cut) // 2] > 30
        # A line that is longer than this may have been wrapped.
        self.full = min(_LONGEST_HEADING, 0.85 * cut[len(cut) // 2] if is_wrapped else inf)

    def block(self, lines: Lines) -> Iterator[Part]:
        """Read a group of lines that has no empty line in it."""
        lines = self.with_rows_whole(lines)
        typed, at = [line for _, line in lines], self.at.on(lines[0][0])
        cut, spans, is_even = _tables(typed)
        if not is_even and (aligned := aligned_table(typed, at, self.cell)):
            yield aligned
            return
        done = 0
        for first, end in spans:
            ImportLimit.CELLS.check(sum(map(len, cut[first:end])), at)
            rows = [
                [self.cell(cell, at.on(number), n) for n, cell in enumerate(cells)]
                for (number, line), cells in zip(lines[first:end], cut[first:end], strict=True)
                if not is_ruling(line)
            ]
            yield from self.prose(lines[done:first])
            yield Sheet(at.on(lines[first][0]), rows, spreadsheet=True)
            done = end
        yield from self.prose(lines[done:])

    def with_rows_whole(self, lines: Lines) -> Lines:
        """Rejoin the wrapped rows below a header that names a die, as copied from a PDF."""
        cut = [_keyed(line) for _, line in lines]
        keys = [numbers_in(key) if result else None for key, *result in cut]
        starts = {key.low: n for n, key in enumerate(keys) if key}
        rows: list[tuple[int, list[str]]] = []
        # The highest roll so far, or None outside a table.
        last = None
        for n, ((number, line), key) in enumerate(zip(lines, keys, strict=True)):
            before = rows[-1][1][-1] if rows else ""
            if last is not None and key and key.high > last:
                last = key.high
            elif cut[n][1:] and starts_with_die(cut[n][0]) and not cut[n][1][0].islower():
                last = -inf
            elif last is not None and last > -inf and "\t" not in line:
                is_cut = runs_on(before, line.strip()) or (
                    len(before) > 30 and not is_finished(before)
                )
                if is_cut or starts.get(last + 1, 0) > n:
                    rows[-1][1].append(line.strip())
                    continue
                last = None
            else:
                last = None
            rows.append((number, [line.rstrip(" ")]))
        return [(number, self.spelling.joined(row)) for number, row in rows]

    def cell(self, source: str, at: ImportLocation, column: int) -> Cell:
        removed = self.visible.removed
        text = convert_tags(visible_source(source, self.visible, at))
        return Cell(text, at, column, emptied=not text and self.visible.removed > removed)

    def prose(self, lines: Lines) -> list[Part]:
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
            if marker or not (last and self.wraps(last, before, rest, indent - hang)):
                at = self.at.on(number)
                parts.append(Item(at, "", marker, indent) if marker else Paragraph(at, "", indent))
                typed_in.append([])
            typed_in[-1].append(rest)
            before, hang = line.strip(), indent
        ImportLimit.PARAGRAPHS.check(len(parts), self.at)
        for part, words in zip(parts, typed_in, strict=True):
            text = visible_source(self.spelling.joined(words), self.visible, part.at)
            part.text = convert_tags(text)
        return list(parts)

    def wraps(self, last: Part, before: str, line: str, deeper: int) -> bool:
        if isinstance(last, Item):
            # Below a line that was not wrapped, a title starts something new.
            is_cut = len(before) > _SHORT and not (is_finished(before) and len(line) < _SHORT)
            return (
                deeper > 0
                or is_cut
                or not (line[0].isupper() and (_is_title(line) or _is_loud(before)))
            )
        is_cut = len(before) > self.full and before[-1] not in ".!?:"
        return isinstance(last, Paragraph) and (
            is_cut
            or ((runs_on(before, line) or line[:1].islower()) and (not deeper or len(before) > 30))
        )


def _tables(lines: list[str]) -> tuple[list[list[str]], list[tuple[int, int]], bool]:
    """Return the cells of each line, the start and end of each table, and if one has all cells."""
    ways: list[Callable[[str], list[str]]] = [
        lambda line: line.split("\t"),
        lambda line: line.split("|"),
        lambda line: re.split(r" {2,}", line.strip()),
        _keyed,
    ]
    marked = list(map(_marked, lines))
    for way in ways if lines[1:] else ():
        cut = [[] if item else way(line) for item, line in zip(marked, lines, strict=True)]
        wide = [n for n, cells in enumerate(cut) if sum(bool(c.strip()) for c in cells) > 1]
        if way in ways[:2] and len(wide) > 1 and all(cut[wide[0] : wide[-1]]):
            first = wide[0]
            while first and len(cut[first - 1]) > 1:
                first -= 1
            is_padded = way is ways[0] and len({len(cut[n]) for n in wide}) > 1
            is_padded = is_padded and any("\t\t" in line for line in lines)
            return cut, [(first, wide[-1] + 1)], not is_padded
        # Prose has double spaces and lines that start with a number too, so rows must be alike.
        runs = ([n for _, n in run] for _, run in groupby(enumerate(wide), lambda p: p[1] - p[0]))
        spans = [
            (run[0], run[-1] + 1)
            for run in runs
            if len(run) > 2 and len({len(cut[n]) for n in run[1:]}) == 1
            if not _is_prose([lines[n] for n in run])
        ]
        if spans:
            return cut, spans, spans == [(wide[0], wide[-1] + 1)]
    return [], [], False


def _is_prose(lines: list[str]) -> bool:
    """Return whether most lines are long and run on, and have no gap as wide as a table's."""
    pairs = pairwise(map(str.strip, lines))
    flowing = sum(
        len(a) > _SHORT and "    " not in a.expandtabs() and runs_on(a, b) for a, b in pairs
    )
    return flowing * 2 >= len(lines) - 1


def aligned_table(
    lines: list[str], at: ImportLocation, cell: Callable[[str, ImportLocation, int], Cell]
) -> Sheet | None:
    """Return lines as a table, if spaces put them in columns. Some cells may be empty."""
    gaps = sum(bool(re.search(r"[^\s.!?](?:  |\t)\s*\S", line)) for line in lines)
    if len(lines) < 3 or gaps < 0.7 * len(lines) or any(map(_marked, lines)) or _is_prose(lines):
        return None
    ImportLimit.TABLE_CELLS.check(sum(len(line.split()) for line in lines) // 10, at)
    numbered = [(n, line) for n, line in enumerate(lines, at.line) if not is_ruling(line)]
    rows = typed_cells([line for _, line in numbered])
    cells = [
        [cell(text, at.on(number), column) for column, text in enumerate(row)]
        for (number, _), row in zip(numbered, rows, strict=False)
    ]
    return Sheet(at, cells) if cells else None


def _keyed(line: str) -> list[str]:
    """Split a line such as `1-2 Miss`, as copied from a PDF, into its key and its result."""
    if match := _KEYED.fullmatch(line.strip()):
        return list(match.groups())
    words = line.split(maxsplit=1)
    return words if starts_with_die(words[0]) and len(line) < 40 else [line]


def _is_title(line: str) -> bool:
    if len(line) > _LONGEST_HEADING:
        return False
    return not re.search(r"[.!?;,]$|: \S|=|^\W", line) or bool(PHASE.match(line))


def _is_loud(line: str) -> bool:
    """Return whether a line is a few words in capitals."""
    is_worded = line.isupper() and re.search(r"[^\W\d]{4}", line)
    return bool(is_worded and len(line) <= _LONGEST_HEADING and line[-1] not in ".!?;,:")


def _sections(parts: list[Part]) -> dict[int, Heading]:
    """Return the short lines that head sections, if several of them have prose below them."""
    found, with_prose = dict[int, Heading](), 0
    for n, (part, after) in enumerate(pairwise(parts)):
        if not isinstance(part, Paragraph | Item) or not 0 < len(part.text) <= _LONGEST_HEADING:
            continue
        words, marker = unstressed(part.text), part.marker if isinstance(part, Item) else ""
        is_numbered = label_of(marker)[:1].isdigit()
        if not _is_title(words) or words[-1] == ":" or not (is_numbered if marker else n):
            continue
        # The last line of a list may be above a paragraph too.
        above = parts[n - 1] if n and n - 1 not in found else None
        if marker:
            is_listed = isinstance(above, Item) and not (
                is_bullet(above.marker) or is_dotted(marker)
            )
        else:
            is_listed = n > 1 and isinstance(above, Paragraph) and not is_finished(above.text)
        is_followed = (
            isinstance(after, Paragraph) and len(after.text) > _SHORT and is_finished(after.text)
        )
        if _is_loud(words) or (is_followed and not is_listed and words[0].isupper()):
            level = 2 + label_of(marker).removesuffix(".0").count(".")
            level = level if marker else _UNNUMBERED - _is_loud(words)
            found[n] = Heading(part.at, f"{literal(marker)} {words}".strip(), level)
            with_prose += is_followed or (isinstance(after, Item) and is_dotted(after.marker))
    return found if with_prose > 1 else {}


def with_headings(parts: list[Part]) -> list[Part]:
    """Turn a short line into a heading if it starts the file or is above a table or list."""
    sections = _sections(parts)
    for n in reversed(range(len(parts) - 1)):
        part, after = parts[n], parts[n + 1]
        if heading := sections.get(n):
            parts[n] = heading
            continue
        if not isinstance(part, Paragraph) or not 0 < len(part.text) <= _LONGEST_HEADING:
            continue
        if (bare := unstressed(part.text)) != part.text and bare[-1] not in ".!?;,":
            parts[n] = Heading(part.at, bare.rstrip(":"), 2 if n else 1)
            continue
        if sections and n:
            # Among such headings, a short line may also be a table's title, or lead into a list.
            if isinstance(after, Sheet) and _is_title(part.text):
                part.text = f"**{part.text}**"
            elif isinstance(after, Item) and _is_title(part.text) and part.text[-1] != ":":
                parts[n] = Heading(part.at, part.text, _UNNUMBERED)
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
        if (leads or above or (not n and (apart or sections))) and not re.search(
            r"\d/\d+/\d", part.text
        ):
            parts[n] = Heading(
                part.at, part.text.rstrip(":"), 2 if n or (starts and PHASE.match(part.text)) else 1
            )
    return parts
