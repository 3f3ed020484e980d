"""Leaves out a document's table of contents and its index, because a book makes its own."""

import re
from itertools import groupby

from aidcard.importers.parts import Graph, Heading, Paragraph, Part, Sheet
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import is_picture, words_of

_TITLE = re.compile(
    r"(?:table of )?contents|index|inhalt(?:sverzeichnis)?|(?:stichwort)?(?:verzeichnis|register)"
    r"|sommaire|table des matières|[ií]ndice(?: analitico)?|contenidos?|sommario",
    re.I,
)
_LEADER = re.compile(r"(?:[.·…_] ?){4}\d{1,3}$")
_PAGE = re.compile(r"(?:^|[\s.])\d{1,3}(?:\.\d+)*[a-z]?$")


def _key(words: str) -> str:
    return re.sub(r"[\W\d_]+", "", words).casefold()


def _lines(part: Part) -> list[str]:
    if isinstance(part, Sheet):
        return [" ".join(cell.words for cell in row).strip() for row in part.rows]
    if isinstance(part, Graph) or is_picture(part.text):
        return []
    return [words_of(line) for line in part.text.split("<br>")]


def without_contents(parts: list[Part], remarks: ImportNotes) -> list[Part]:
    titles = {_key(words_of(part.text)) for part in parts if isinstance(part, Heading)}
    gone: set[int] = set()

    def leave_out(places: list[int], name: str) -> None:
        message = f"left out “{name}”, because a book makes its own"
        at = parts[places[0]].at
        if remarks.choose(Kind.LEFT_OUT, at, name, "left-out", ["text"], message) == "left-out":
            gone.update(places)
            remarks.omitted += (parts[n].at for n in places)
        seen.update(places)

    seen: set[int] = set()
    for start, part in enumerate(parts):
        name = "".join(_lines(part)[:1]) if not isinstance(part, Sheet) else words_of(part.title)
        if start not in seen and _TITLE.fullmatch(name.rstrip(":")):
            end = _end(parts, start, titles)
            if end > start + 1 or isinstance(part, Sheet):
                leave_out(list(range(start, end)), name)
    for is_entry, run in groupby(range(len(parts)), lambda n: n not in seen and _is_led(parts[n])):
        if len(places := list(run)) > 1 and is_entry:
            leave_out(places, "Contents")
    return [part for n, part in enumerate(parts) if n not in gone]


def _is_led(part: Part) -> bool:
    lines = _lines(part)
    return bool(lines) and all(_LEADER.search(line[-30:]) for line in lines)


def _end(parts: list[Part], start: int, titles: set[str]) -> int:
    """Return where the entries after `start` end. Each names a heading, or ends in a number."""
    end, entries, others, is_led, is_described = start + 1, 0, 0, False, False
    for n in range(start + 1, len(parts)):
        part, lines = parts[n], _lines(parts[n])
        # Where dots lead to the page numbers, other numbers are not entries.
        is_led = is_led or _is_led(part)
        paged = sum(bool((_LEADER if is_led else _PAGE).search(line[-30:])) for line in lines)
        named = 0 if is_led else sum(_key(line) in titles for line in lines)
        if isinstance(part, Heading) and not paged and len(lines and lines[0]) > 1:
            break
        if lines and max(paged, named) * 2 > len(lines):
            is_described = is_described or (is_led and others > 0 and entries > 0)
            end, entries, others = n + 1, entries + len(lines), 0
        elif (others := others + 1) > 2 or not lines:
            break
    # If entries have a few words below them, so may the last.
    end += is_described and [type(part) for part in parts[end : end + 2]] == [Paragraph, Heading]
    # The "Contents" of a box are its pieces, which are not headings and have no page.
    return end if entries > 1 and entries * 2 >= end - start - 1 else start + 1
