"""Text at a size: how wide it is, where its glyphs go, and where its lines break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from aidcard.text import unicode
from aidcard.text.shaping import Run, Style

SOFT_HYPHEN = "\xad"
_FORCED_BREAK = re.compile("[\n\f\x85\u2028\u2029]")
# Letters, with the accents and vowel signs that `\w` leaves out.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])+")
# Unicode allows a break after an en dash, but here it is the sign of a number.
_SIGNED_NUMBER = re.compile(r"(?<![^\s(\[/])[‐‒–]\d")
_COMPOUND = re.compile(r"(?<=\S[-/])[^\W\d]{3}")
# Allows for rounding, when a box is made exactly as wide as its text.
_SLACK = 1e-9
# A run, and where it starts in its line.
PlacedRun = tuple[Run, float]


@dataclass(frozen=True)
class Type:
    """A text style with a font size and spacing. All lengths are in the unit of `size`."""

    style: Style
    size: float = 1
    letter_spacing: float = 0
    word_spacing: float = 0
    # The distance between tab stops, or None for that of eight spaces.
    tab: float | None = None

    def width(self, text: str) -> float:
        if self.letter_spacing or "\t" in text:
            return self.place(text)[1]
        width = self.style.width(text) * self.size
        if self.word_spacing:
            width += self.word_spacing * (text.count(" ") + text.count("\xa0"))
        return width

    def place(self, text: str) -> tuple[list[PlacedRun], float]:
        """Shape one line. Return its positioned runs from left to right, and its width."""
        style = self.style.without_ligatures if self.letter_spacing else self.style
        placed, x, is_spaced = [], 0.0, self.letter_spacing or self.word_spacing
        parts = text.split("\t")
        for index, part in enumerate(parts[::-1] if style.direction.endswith("rtl") else parts):
            if index and (tab := 8 * self.width(" ") if self.tab is None else self.tab) > 0:
                x = ((x + _SLACK) // tab + 1) * tab
            for run in style.shape(part):
                placed.append((run, x))
                x += self.pens(run)[-1] if is_spaced else run.width * self.size
        return placed, x

    def pens(self, run: Run) -> list[float]:
        """Return where the pen is before each glyph and after the last, from the run's start."""
        xs = [0.0]
        for glyph in run.glyphs:
            spacing = self.letter_spacing if glyph.spaced else 0
            spacing += self.word_spacing if glyph.text in (" ", "\xa0") else 0
            xs.append(xs[-1] + glyph.advance * self.size + spacing)
        return xs


@dataclass(frozen=True)
class Hyphenation:
    language: str
    # The fewest letters in a word, before the hyphen, and after it.
    min_word: int = 5
    min_before: int = 2
    min_after: int = 2

    def points(self, text: str) -> list[int]:
        """Return the offsets in `text` at which the dictionary allows a hyphen.

        Those that would change a word's spelling are left out.
        """
        words = [word for word in _WORD.finditer(text) if len(word[0]) >= self.min_word]
        if not words or not (dictionary := _dictionary(self)):
            return []
        return [
            word.start() + point
            for word in words
            for point in dictionary.positions(word[0])
            if not point.data
        ]


@cache
def _dictionary(rules: Hyphenation) -> Any:
    if not rules.language:
        return None
    import pyphen

    known = pyphen.language_fallback(rules.language)
    return known and pyphen.Pyphen(lang=known, left=rules.min_before, right=rules.min_after)


@dataclass(frozen=True)
class Wrapping:
    hyphen: str = "-"
    soft_hyphens: bool = True
    hyphenation: Hyphenation | None = None
    # A word is hyphenated only if the line would otherwise fall short by more than this.
    hyphenation_zone: float = 0
    # Lines may break between any two characters: always, or in a word that is too long.
    break_all: bool = False
    break_long_words: bool = False


class Line(NamedTuple):
    # It shows the text up to `end`, and then `hyphen`.
    end: int
    hyphen: str
    # Where the next line starts, or None if there is no other.
    resume: int | None


def breaks(text: str) -> Iterator[int]:
    """Yield each offset at which a line may end, after any spaces. The last is `len(text)`."""
    ends = unicode.line_breaks(text)
    if text.isascii():
        return ends
    return (end for end in ends if not _SIGNED_NUMBER.match(text, end - 1))


def label_breaks(text: str) -> Iterator[int]:
    """Like `breaks`, but for a narrow box, in which `1–3` or `2d6/x` must stay whole."""
    for end in breaks(text):
        if (
            end == len(text)
            or text[end - 1] in " \u200b"
            or _COMPOUND.match(text, end)
            or any(map(unicode.is_unspaced, text[end - 1 : end + 1]))
        ):
            yield end


def unspaced_words(text: str) -> list[str]:
    """Splits Japanese, Chinese or Thai wherever a line may break. Other text stays whole."""
    if text.isascii() or not any(map(unicode.is_unspaced, text)):
        return [text]
    ends = list(label_breaks(text))
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def first_line(text: str, type_: Type, room: float | None, wrapping: Wrapping) -> Line:
    """Return the longest first line of `text` that fits the width `room`.

    If none fits, return the shortest that can be broken off. Spaces at the end of a line take no
    room.
    """
    forced = _FORCED_BREAK.search(text)
    text = text[: forced.start()] if forced else text
    whole = Line(len(text), "", forced.end() if forced else None)
    if room is None or not text:
        return whole

    def line_to(end: int) -> Line:
        if end == len(text):
            return whole
        hyphen = wrapping.hyphen if text[end - 1] == SOFT_HYPHEN and wrapping.soft_hyphens else ""
        return Line(len(text[:end].rstrip(" ")), hyphen, end)

    def spare(line: Line) -> float:
        return room + _SLACK - type_.width(text[: line.end].rstrip(" ") + line.hyphen)

    # Most texts are short, and a long one is never shaped whole.
    if len(text) * type_.size < 3 * room and spare(whole) >= 0:
        return whole
    # Only lines of about the right length are measured.
    sample = text[: max(int(3 * room / (type_.size or 1)), 0)]
    sample = sample.rpartition(" ")[0] or sample
    ends, length = [0], len(sample) * room / (type_.width(sample) or 1)
    is_usual = wrapping.soft_hyphens and not wrapping.break_all
    for end in breaks(text) if is_usual else _opportunities(text, wrapping):
        ends.append(end)
        if end > length and spare(line_to(end)) < 0:
            break
    else:
        if spare(whole) >= 0:
            return whole
    too_far = ends.pop()
    while ends[-1] and spare(line_to(ends[-1])) < 0:
        too_far = ends.pop()
    start = ends[-1]
    line = line_to(start or too_far)
    has_soft_hyphen = SOFT_HYPHEN in text[max(start - 1, 0) : too_far]
    if (
        wrapping.hyphenation
        and not has_soft_hyphen
        and (not start or spare(line) > wrapping.hyphenation_zone)
    ):
        for point in reversed(wrapping.hyphenation.points(text[start:too_far])):
            hyphenated = Line(start + point, wrapping.hyphen, start + point)
            if spare(hyphenated) >= 0:
                return hyphenated
            line = line if start else hyphenated
    if not start and wrapping.break_long_words:
        first, *others = accumulate(
            map(len, unicode.graphemes(text[: line.end].rstrip(" ") or " "))
        )
        for end in others:
            if spare(Line(end, "", end)) < 0:
                break
            first = end
        if line.hyphen or text[first:too_far].strip(" "):
            return Line(first, "", first)
    return line


def _opportunities(text: str, wrapping: Wrapping) -> Iterator[int]:
    start = 0
    for end in breaks(text):
        if wrapping.break_all:
            for inside in accumulate(map(len, unicode.graphemes(text[start:end]))):
                if start + inside < end and text[start + inside].isalnum():
                    yield start + inside
        if wrapping.soft_hyphens or text[end - 1] != SOFT_HYPHEN or end == len(text):
            yield end
        start = end
