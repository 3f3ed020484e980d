"""Compares the words and pictures of the source with those of the game that was made from it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from aidcard.editing.writer import BarGrid
from aidcard.importers.draft import GameDraft
from aidcard.importers.geometry import Rect
from aidcard.importers.markers import split_marker
from aidcard.importers.parts import Graph, ImportLocation, Part, Sheet
from aidcard.importers.records import Kind, quoted
from aidcard.importers.text import words_of

# A raised digit is the sign of a footnote, which may or may not touch its word.
_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]+|\d+")
_PICTURE = re.compile(r"art/picture-\w+\.\w+")
# The target of a link, and the file and the size of a picture
_UNPRINTED = re.compile(r"\[\[[^\[\]|]*\||\]\([^()\s]*\)(?:\{[^{}]*\})?|<br>")


@dataclass(frozen=True)
class Comparison:
    """How many words and pictures the source has, and how many of them the game has."""

    words: int = 0
    words_kept: int = 0
    pictures: int = 0
    pictures_kept: int = 0


def passages(part: Part) -> Iterator[tuple[ImportLocation, str]]:
    if isinstance(part, Sheet):
        yield from ((part.at, words_of(text)) for text in (part.title, *part.intro, *part.notes))
        yield from ((cell.at, cell.words) for row in part.rows for cell in row if cell.text)
    elif isinstance(part, Graph):
        boxes = part.boxes.values()
        texts = [text for box in boxes for text in (box.title, *box.lines, *box.asides)]
        yield from ((part.at, words_of(text)) for text in (*texts, *(a[2] for a in part.arrows)))
    else:
        yield part.at, words_of(part.text)


def texts_in(value: Any) -> Iterator[str]:
    """Yield every text of a draft, and its keys too, since "Modifiers" becomes one."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BarGrid):
        yield from texts_in(value.rows)
    elif isinstance(value, dict):
        yield from texts_in(list(value.values()))
        yield from value
    elif isinstance(value, list | tuple):
        yield from (text for item in value for text in texts_in(item))


def pictures_in(value: Any) -> set[str]:
    return {name for text in texts_in(value) for name in _PICTURE.findall(text)}


class _Result:
    def __init__(self, text: str) -> None:
        words = _WORD.findall(_UNPRINTED.sub(" ", text).casefold())
        self.words, self.pairs = set(words), set(pairwise(words))
        self._starts, self._ends = sorted(self.words), sorted(word[::-1] for word in self.words)

    def missing(self, words: list[str]) -> list[str]:
        """Return the words that are nowhere, or all if hardly any has its neighbour beside it."""
        lost = [
            word
            for n, word in enumerate(words)
            if word not in self.words
            # A line of a page may start or end with half a word.
            if n or not _has_prefix(self._ends, word[::-1])
            if n < len(words) - 1 or not _has_prefix(self._starts, word)
        ]
        together = sum(pair in self.pairs for pair in pairwise(words))
        return words if len(words) > 4 and together * 4 < len(words) - 1 else lost


def _has_prefix(ordered: list[str], start: str) -> bool:
    n = bisect_left(ordered, start)
    return n < len(ordered) and ordered[n].startswith(start)


def compare(draft: GameDraft) -> Comparison:
    """Add a record for each passage and picture that is missing, and that has no record yet."""
    remarks = draft.remarks
    result = _Result(" ".join([*texts_in(draft.game), draft.subtitle, *remarks.explained()]))
    omitted: dict[tuple[str, int], list[Rect]] = defaultdict(list)
    for at in remarks.omitted:
        omitted[at.file, at.page] += [at.box.grown(2)] if at.box else []
    total = kept = 0
    for at, text in remarks.passages:
        if at.box and any(box.holds(at.box) for box in omitted[at.file, at.page]):
            continue
        # A list's numbers are assigned automatically, and are not in its texts.
        words = _WORD.findall(split_marker(f"{text} X")[1][:-1].casefold())
        lost = result.missing(words)
        total, kept = total + len(words), kept + len(words) - len(lost)
        if lost:
            named = "" if len(lost) == len(words) else f"`{quoted(' '.join(lost))}` of "
            remarks.say(at, f"the game does not have {named}“{quoted(text)}”", Kind.LOST)
    used, pictures = pictures_in(draft.game), remarks.pictures
    for name in pictures.files.keys() - used:
        remarks.say(pictures.places[name], "the game does not have this picture", Kind.LOST)
    return Comparison(total, kept, len(pictures.files) + pictures.refused, len(used))
