"""Repairs a document that was converted from a PDF with each printed line as a paragraph."""

import re
from itertools import pairwise

from aidcard.importers.markers import is_dotted
from aidcard.importers.parts import Heading, Item, Paragraph, Part
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import marked_up, runs_of, unstressed, words_of
from aidcard.importers.wrapping import Spelling, is_finished, runs_on

_LONGEST_LINE = 130


def rejoined(parts: list[Part], remarks: ImportNotes) -> list[Part]:
    lines = [words_of(part.text) for part in parts if isinstance(part, Paragraph | Item)]
    wrapped = [
        len(before)
        for a, b in pairwise(part for part in parts if not _is_page_number(part))
        if isinstance(a, Paragraph | Item) and isinstance(b, Paragraph)
        if len(before := words_of(a.text)) > 25 and runs_on(before, words_of(b.text))
    ]
    long = sum(len(line) > _LONGEST_LINE for line in lines)
    if len(wrapped) < max(2, len(lines) / 6) or long > len(lines) / 20:
        return parts
    message = "joined its lines into paragraphs, since it looks copied from a PDF"
    at = parts[0].at.on(0)
    if remarks.choose(Kind.GUESS, at, "", "joined", ["apart"], message) == "apart":
        return parts
    full, spelling = sorted(wrapped)[len(wrapped) // 2], Spelling(lines)
    groups: list[tuple[Part, list[str]]] = []
    for part in parts:
        if not isinstance(part, Paragraph | Item):
            groups.append((part, []))
        elif _is_page_number(part):
            remarks.gather(part.at, "left out page numbers", words_of(part.text), Kind.LEFT_OUT)
        elif groups and groups[-1][1] and _continues(groups[-1][1][-1], part, full):
            groups[-1][1].append(part.text)
        elif heading := _heading(part):
            groups.append((heading, []))
        else:
            groups.append((part, [part.text]))
    for part, texts in groups:
        if isinstance(part, Paragraph | Item):
            part.text = marked_up(spelling.joined_runs(map(runs_of, texts)))
    return [part for part, _ in groups]


def _is_page_number(part: Part) -> bool:
    return isinstance(part, Paragraph) and bool(re.fullmatch(r"\**\d{1,3}\**", part.text))


def _continues(above: str, part: Paragraph | Item, full: int) -> bool:
    before = words_of(above)
    if isinstance(part, Item) or _heading(part):
        return False
    is_cut = len(before) > 0.85 * full and not is_finished(before) and ".." not in before
    return is_cut or runs_on(before, words_of(part.text))


def _heading(part: Paragraph | Item) -> Heading | None:
    """Return a short bold line as a heading, on the level that its number gives."""
    title, marker = unstressed(part.text), part.marker if isinstance(part, Item) else ""
    if title == part.text or len(title) > 60 or is_finished(title) or title[0].islower():
        return None
    if marker and not is_dotted(marker):
        return None
    level = 2 + marker.rstrip(".").removesuffix(".0").count(".") if marker else 5
    return Heading(part.at, f"{marker} {title}".strip(), level)
