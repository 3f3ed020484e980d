"""Joins characters into words, and words into lines."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from aidcard.importers.geometry import Rect, around
from aidcard.importers.readers.appearance import shifted
from aidcard.importers.readers.pdf.page import Glyph, Line, Mark, Word
from aidcard.importers.readers.symbol_fonts import symbol_at
from aidcard.model.markup import Run

# In ems: the widest space between two words of a phrase.
WORD_SPACE = 0.7
# A drop cap is more than this many times as large as its text.
_CAP = 1.9
_UNKNOWN = re.compile("[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_SYMBOL_FONT = re.compile(r"(?:open)?(symbol)|(wingdings)[ -]?([23]?)", re.I)
_CITED = re.compile(r"((?:[A-Z]?\d+(?:\.\d+)+[a-z]?[,–-]? ?){1,6})?(\d?d\d+\S*(?: \(0.\d+\))?)?")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a", strict=True))


def readable(glyph: Glyph) -> str:
    """Return a character's text, or "" if only its own font can show it."""
    if "\ufb00" <= glyph.text <= "\ufb06":
        return unicodedata.normalize("NFKC", glyph.text)
    if not _UNKNOWN.match(glyph.text):
        return glyph.text
    font = _SYMBOL_FONT.match(glyph.style.font)
    return symbol_at(glyph.text, " ".join(filter(None, font.groups()))) if font else ""


def words_in(glyphs: Sequence[Glyph], drawn: Callable[[Glyph], Run]) -> list[Word]:
    """`drawn` makes a picture of a character that has no text."""
    groups: list[list[Glyph]] = []
    for glyph in glyphs:
        # The library may put a drop cap in the middle of a word beside it.
        after_cap = groups[1:] and groups[-1][0].style.size > _CAP * glyph.style.size
        if groups and _same_word(group := groups[-2 if after_cap else -1], glyph):
            group.append(glyph)
        else:
            groups.append([glyph])
    groups = list(_unspaced(groups))
    words: list[Word] = []
    seen: dict[str, list[Rect]] = {}
    for n, group in enumerate(groups):
        word, is_new = _word(group, n, drawn), group[0].source != groups[n - 1][-1].source
        word.detached = is_new and group[0].space < 2
        # A shadow or an outline is the same word again, in nearly the same place.
        earlier = seen.setdefault(word.text, [])
        if any(box.within(word.box).area > 0.6 * word.box.area for box in earlier[-200:]):
            continue
        earlier.append(word.box)
        if words[1:] and _is_fraction(words[-2], words[-1], word):
            upper, before = words.pop(), words[-1]
            box = word.box._replace(top=before.box.top, bottom=before.box.bottom)
            word = replace(before, runs=[Run(f"{upper.text}/{word.text}")], box=box, order=n)
        words.append(word)
    starts = [
        n
        for n, (a, b) in enumerate(pairwise(words), 1)
        if not a.sources & b.sources or abs(a.baseline - b.baseline) > 1
    ]
    for start, end in pairwise([0, *starts, len(words)] if words else []):
        _mark_justified(words[start:end])
    joined = {word for word in words if _joins_as_drop_cap(word, words)}
    return [word for word in words if word not in joined]


def _unspaced(groups: list[list[Glyph]]) -> Iterator[list[Glyph]]:
    """Join the letters of a word that is spaced out, as in "R U L E S". Digits stay apart."""
    runs: list[list[list[Glyph]]] = []
    for before, group in pairwise([groups[0], *groups] if groups else []):
        a, b = before[-1], group[0]
        is_near = 0 <= b.box.left - a.box.right < 0.35 * b.style.size and a.baseline == b.baseline
        # Kerning may bring two capitals together.
        are_letters = all(
            len(each) == 1 or (len(each) == 2 and each[0].text.isupper() and each[1].text.isupper())
            for each in (before, group)
        )
        is_supposed = b.space == 1 and a.style == b.style and not (a.text + b.text).isdecimal()
        if runs and is_near and are_letters and is_supposed:
            runs[-1].append(group)
        else:
            runs.append([group])
    for run in runs:
        is_word = sum(len(group) == 1 for group in run) > max(2, len(run) / 2)
        yield from [[glyph for group in run for glyph in group]] if is_word else run


def _is_fraction(before: Word, upper: Word, lower: Word) -> bool:
    return (
        (upper.text + lower.text).isdecimal()
        and lower.style.size < 0.85 * before.style.size
        and abs(upper.box.x - lower.box.x) < 0.2 * lower.style.size
        and 0 < upper.box.left - before.box.right < before.style.size
        and upper.baseline < before.baseline < lower.baseline < upper.baseline + before.style.size
    )


def _mark_justified(line: list[Word]) -> None:
    gaps = [b.box.left - a.box.right for a, b in pairwise(line)]
    em, lower = line[0].style.size, sum(word.text[:1].islower() for word in line)
    is_wrapped = gaps[1:] or (gaps and line[-1].text[-1:] in "-‐\u00ad" and line[-1].text.islower())
    if is_wrapped and max(gaps) < min(min(gaps) + em / 8, 4 * em) and lower * 3 >= len(line):
        for word in line[1:]:
            word.justified = True


def _same_word(word: list[Glyph], glyph: Glyph) -> bool:
    last = word[-1]
    em = max(last.style.size, glyph.style.size)
    if glyph.turn != last.turn or (
        em > max(_CAP * min(last.style.size, glyph.style.size), 14)
        and max(last, glyph, key=lambda each: each.style.size).text.isupper()
    ):
        return False
    # Text that is not level is kept in whole phrases.
    if glyph.turn != 0:
        in_line = glyph.turn is None or abs(glyph.baseline - last.baseline) < em / 2
        return in_line and last.box.meets(glyph.box, em / 2)
    gap = glyph.box.left - last.box.right
    if abs(glyph.baseline - last.baseline) > 0.55 * em or glyph.box.right < last.box.left - em / 4:
        return False
    if glyph.space:
        # The library also supposes a space before raised or lowered text.
        is_moved = abs(glyph.baseline - last.baseline) > 0.1 * em
        return glyph.space == 1 and gap < 0.1 * em and (is_moved or not last.style.italic)
    return gap < (WORD_SPACE if glyph.source == last.source else 0.25) * em


def _word(glyphs: list[Glyph], order: int, drawn: Callable[[Glyph], Run]) -> Word:
    main = max(
        glyphs, key=lambda glyph: (glyph.text.isalnum() or glyph.text in ".,)»”", glyph.style.size)
    )

    def look(glyph: Glyph) -> tuple[bool, bool, str]:
        rise = (main.baseline - glyph.baseline) / main.style.size
        moved = not glyph.turn and glyph.style.size < 0.85 * main.style.size and abs(rise) > 0.12
        position = ("superscript" if rise > 0 else "subscript") * moved
        return glyph.style.bold, glyph.style.italic, position if readable(glyph) else "drawn"

    runs: list[Run] = []
    for (bold, italic, position), alike in groupby(glyphs, look):
        if position == "drawn":
            runs += map(drawn, alike)
            continue
        text = "".join(" " * bool(g.space and g.turn != 0) + readable(g) for g in alike)
        # TeX draws an accent as a character of its own, before its letter.
        text = re.sub("([´`¨ˆ˜ˇ˚])([aeiouncszAEIOU])", lambda m: m[2] + _ACCENTS[m[1]], text)
        text = re.sub("\u00ad(?=.)", "", text)
        text = unicodedata.normalize("NFC", text if runs else text.lstrip())
        runs.append(Run(shifted(text, position), bold, italic))
    box = around(glyph.box for glyph in glyphs)
    baseline = main.baseline if main.turn == 0 else box.bottom
    return Word(runs, box, baseline, main.style, order, {g.source for g in glyphs}, main.turn)


def _joins_as_drop_cap(letter: Word, words: list[Word]) -> bool:
    """Put a large first letter in the first of the lines beside it, and move those to its edge."""
    box, size = letter.box, letter.style.size
    if size < 14 or not re.fullmatch(r"[“„«‘]?\w[’']?", letter.text) or not letter.text.isupper():
        return False
    beside = [
        word
        for word in words
        if size > _CAP * (em := word.style.size) and -em < word.box.left - box.right < 1.2 * em
        if box.top < word.baseline < letter.baseline + em / 2 and not word.runs[0].image
    ]
    starts = [row[0].words[0] for row in rows_of(Line([word]) for word in beside)]
    if not starts:
        return False
    first, em = starts[0], starts[0].style.size
    if first.baseline > letter.baseline - em / 2 and first.box.left > box.right + 0.15 * em:
        return False
    # If the letter is a word, its space comes before the rest of the first line.
    is_word = any(first.box.left - other.box.left > 0.15 * em for other in starts[1:2])
    others = {word.text for word in words if word is not first}
    is_word |= (
        letter.text in "AIÀ"
        and len(first.text) > 3
        and first.text in others
        and (letter.text + first.text).lower() not in others
    )
    first.runs[0] = replace(first.runs[0], text=letter.text + " " * is_word + first.runs[0].text)
    for word in starts:
        word.box = word.box._replace(left=box.left)
    return True


def phrases(words: Iterable[Word], marks: Iterable[Mark] = (), *, cells: bool = True) -> list[Line]:
    """Join words that follow each other closely, with no upright rule between them.

    With `cells`, a narrower space is enough to part two texts of the file.
    """
    walls = [mark.box for mark in marks if mark.kind == "rule" and mark.box.height > 5]
    groups: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.order):
        last = groups[-1][-1] if groups else None
        em = max(word.style.size, last.style.size) if last else 0
        if (
            last
            and word.turn == last.turn == 0
            and abs(word.baseline - last.baseline) < 0.45 * em
            and -0.5 * em
            < word.box.left - last.box.right
            < (4 if word.justified else 0.3 if word.detached and cells else WORD_SPACE) * em
            and not any(
                last.box.right - 1 < wall.left < word.box.left + 1
                and wall.top < word.box.top - em / 8
                and word.box.bottom < wall.bottom
                and wall.height > 1.2 * em
                for wall in walls
            )
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return list(map(Line, groups))


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Group phrases by their baseline, from top to bottom and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        main = max(rows[-1], key=lambda other: len(other.text)) if rows else None
        if main and line.baseline - main.baseline < 0.45 * max(line.size, main.size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.box.left) for row in rows]


def whole(row: Iterable[Line]) -> Line:
    return Line([word for line in row for word in line.words])


def split_tail(line: Line) -> tuple[Line, str]:
    """Split off the rule numbers and the die at the far end of a title bar, and bracket them."""
    for n, (a, b) in enumerate(pairwise(line.words), 1):
        is_smaller = b.style.size < 0.9 * a.style.size
        if is_smaller and (cited := _CITED.fullmatch(Line(line.words[n:]).text)):
            rules, die = (part and part.strip() for part in cited.groups())
            named = (die and die.replace(" (", ", ").rstrip(")"), rules)
            return Line(line.words[:n]), "".join(f" ({part})" for part in named if part)
    return line, ""


def runs_in(line: Line) -> list[Run]:
    return list(_spaced(line.words))


def _spaced(words: list[Word]) -> Iterator[Run]:
    for n, word in enumerate(words):
        before, after = words[n - 1].runs[-1], word.runs[0]
        # A full stop follows an icon closely.
        if n and not (before.image and re.match(r"[.,;:)]", word.text)):
            space = Run(" ", before.bold and after.bold, before.italic and after.italic)
            is_in_link = (before.url, before.link) == (after.url, after.link)
            yield replace(space, url=after.url, link=after.link) if is_in_link else space
        yield from word.runs
