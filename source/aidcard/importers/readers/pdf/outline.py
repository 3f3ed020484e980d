"""Decides which paragraphs are headings and items, and makes the parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from aidcard.importers.markers import is_bullet, is_dotted
from aidcard.importers.parts import Heading, ImportLocation, Item, Paragraph, Part, Sheet
from aidcard.importers.readers.pdf.lines import runs_in, split_tail
from aidcard.importers.readers.pdf.links import add_links, bookmarked
from aidcard.importers.readers.pdf.page import (
    Bookmark,
    Figure,
    Grid,
    Page,
    Style,
    usual_style,
)
from aidcard.importers.readers.pdf.paragraphs import Column, Flowing, Text, is_bold
from aidcard.importers.readers.pdf.sheets import sheet_of
from aidcard.importers.text import (
    definition,
    literal,
    marked_up,
    unlinked,
    unstressed,
    without_start,
    words_of,
)
from aidcard.importers.wrapping import Spelling
from aidcard.model.markup import Run

_LONGEST_HEADING = 90
_CAPTION = re.compile(r"Tab(?:le|elle|leau|la|ella) \d[\d.]* ?[:–—-] ")
_BYLINE = re.compile(r"(?:by|von|par|por|di) [A-Z]\S+ [A-Z]")
# A heading's look: its size as a share of the text's, whether it is bold, and whether in capitals.
_Look = tuple[float, bool, bool]


def parts_of(
    flow: list[Flowing], file: str, spelling: Spelling, pages: list[Page], bookmarks: list[Bookmark]
) -> Iterator[Part]:
    flow = _with_captions_above(flow)
    made = _parts(flow, file, spelling, pages, bookmarks)
    pairs = zip((column for column, _ in flow), made, strict=True)
    for panel, run in groupby(pairs, lambda pair: pair[0].panel):
        parts = [part for _, part in run if part]
        yield from _as_one_table(parts) if panel else parts


def _with_captions_above(flow: list[Flowing]) -> list[Flowing]:
    def is_caption(block: object) -> bool:
        return isinstance(block, Text) and bool(_CAPTION.match(block.words))

    found = list(flow)
    for n, ((_, grid), (_, below)) in enumerate(pairwise(flow)):
        if isinstance(grid, Grid) and is_caption(below) and not (n and is_caption(found[n - 1][1])):
            found[n : n + 2] = flow[n + 1], flow[n]
    return found


def _as_one_table(parts: list[Part]) -> list[Part]:
    """Give the title and the notes in a panel to its table, if it has just one."""
    sheets = [n for n, part in enumerate(parts) if isinstance(part, Sheet)]
    if len(sheets) != 1 or any(isinstance(p, Item) and is_dotted(p.marker) for p in parts):
        return parts
    sheet, lines = parts[sheets[0]], [_as_line(part) for part in parts]
    assert isinstance(sheet, Sheet)
    sheet.intro, sheet.notes = lines[: sheets[0]], lines[sheets[0] + 1 :]
    sheet.names += tuple(name for p in parts if isinstance(p, Heading) for name in p.names)
    if sheet.intro and not sheet.title and len(words_of(sheet.intro[0])) < _LONGEST_HEADING:
        sheet.title = unstressed(unlinked(sheet.intro.pop(0)))
    return [sheet]


def _as_line(part: Part) -> str:
    if isinstance(part, Item):
        return f"{literal(part.marker)} {part.text}".removeprefix("• ")
    return part.text if isinstance(part, Heading | Paragraph) else ""


def _is_aside(column: Column) -> bool:
    return bool(column.panel and column.panel.box.area < column.page.box.area / 2)


def _titles(looks: dict[Text, _Look], texts: list[Text]) -> tuple[Text | None, Text | None]:
    """Return the title on the first page, and the smaller heading right below it, if there are."""
    title = max(looks, key=lambda text: looks[text][0], default=None)
    if not title or title.column.page.number > 1 or title.marker or looks[title][0] < 1.5:
        return None, None
    below = [text for text in texts[texts.index(title) + 1 :][:1] if text in looks]
    subtitle = next((text for text in below if not text.marker and len(text.words) > 25), None)
    is_largest = sum(look[0] > 0.97 * looks[title][0] for look in looks.values()) == 1
    return (title, subtitle) if is_largest or subtitle else (None, None)


def _headings(
    flow: list[Flowing], terms: set[Text], pages: int, bookmarks: list[Bookmark]
) -> tuple[dict[Text, int], set[Text]]:
    """Return the headings with their levels, and the captions of tables."""
    texts = [block for _, block in flow if isinstance(block, Text)]
    body = usual_style(word for text in texts for line in text.lines for word in line.words)
    looks = {text: look for text in texts if text not in terms and (look := _look(text, body))}
    depths = bookmarked([text for text in texts if text not in terms], bookmarks)
    for text in (text for text in depths if len(text.words) <= _LONGEST_HEADING):
        looks.setdefault(text, (round(text.style.size / body.size, 2), False, text.words.isupper()))
    captions = set[Text]()
    if pages > 2:
        # In a book, the headings of a cover and of side panels are not chapters.
        title, subtitle = _titles(looks, texts)
        cover = sum(len(text.words) for text in texts if text.column.page.number == 1) < 500
        captions = _captions(flow, looks)

        def is_minor(text: Text) -> bool:
            on_cover = bool(cover and title) and text.column.page.number == 1
            aside = _is_aside(text.column) and not (is_dotted(text.marker) or text in depths)
            return text in captions or aside or on_cover or text is subtitle

        looks = {
            text: (99, True, True) if text is title else look
            for text, look in looks.items()
            if text is title or not is_minor(text)
        }
    levels = _levels(looks, pages)
    return _by_bookmarks({text: levels[look] for text, look in looks.items()}, depths), captions


def _by_bookmarks(levels: dict[Text, int], depths: dict[Text, int]) -> dict[Text, int]:
    """Divide a level whose headings look alike, but have bookmarks at different depths."""
    usual: dict[int, Counter[int]] = defaultdict(Counter)
    for text in depths.keys() & levels.keys():
        usual[levels[text]][depths[text]] += 1
    ranks = {
        text: (level, depths.get(text, max(usual[level], default=0)))
        for text, level in levels.items()
    }
    ordered = sorted(set(ranks.values()))
    return {text: ordered.index(rank) + 1 for text, rank in ranks.items()}


def _parts(
    flow: list[Flowing], file: str, spelling: Spelling, pages: list[Page], bookmarks: list[Bookmark]
) -> Iterator[Part | None]:
    """Yield a part for each block, or None if the block is part of the next."""
    terms = _terms(flow)
    levels, captions = _headings(flow, terms, len(pages), bookmarks)
    texts = (block for _, block in flow if isinstance(block, Text))
    targets = [
        text for text in texts if text in levels or text in captions or is_dotted(text.marker)
    ]
    names = {text: (name,) for text, name in add_links(pages, targets, file).items()}
    item: Text | None = None
    lead, named = "", tuple[str, ...]()
    for column, block in flow:
        at = ImportLocation(file, 0, column.page.number, block.box)
        if isinstance(block, Figure):
            yield Paragraph(at, marked_up([block.run]))
        elif isinstance(block, Grid):
            yield replace(sheet_of(block, at, lead, spelling), names=named)
            lead, item, named = "", None, ()
        elif block in captions:
            lead, named = _title(block, spelling), names.get(block, ())
            yield None
        elif block in terms:
            lead = marked_up(block.runs(spelling))
            yield None
        elif block in levels:
            yield Heading(at, _title(block, spelling), levels[block], names.get(block, ()))
            item = None
        elif lead:
            yield Paragraph(at, definition(lead, marked_up(block.runs(spelling))))
            lead, item = "", None
        elif (
            block.column.panel
            and split_tail(block.lines[-1])[1]
            and is_bold(split_tail(block.lines[0])[0])
        ):
            yield Paragraph(at, f"**{_title(block, spelling)}**")
        elif marker := block.marker:
            runs = without_start(block.runs(spelling), len(marker))
            yield Item(at, marked_up(runs), marker, _indent(block), names.get(block, ()))
            item = None if is_dotted(marker) else block
        else:
            left = min(line.box.left for line in block.lines[: block.here]) - column.left
            hang = item.lines[0].words[:2][-1].box.left - item.column.left if item else 0
            item = item if abs(left - hang) < 0.4 * block.style.size else None
            yield Paragraph(at, marked_up(block.runs(spelling)), _indent(item) + 2 if item else 0)


def _indent(text: Text) -> int:
    return max(round(1.6 * (text.lines[0].box.left - text.column.left) / text.column.page.em), 0)


def _look(text: Text, body: Style) -> _Look | None:
    """Return how a heading looks, or None for other text."""
    words, style, marker = text.words, text.style, text.marker
    if len(words) > _LONGEST_HEADING or len(text.lines) > 3 or not re.search(r"[^\W\d_]{2}", words):
        return None
    is_step = marker and not is_dotted(marker) and _is_aside(text.column)
    if is_step or (marker and is_bullet(marker)) or re.search(r"(?:\. ?){5}|[,;]$", words):
        return None
    if _BYLINE.match(words):
        return None
    size = style.size / text.column.page.em
    bold = all(is_bold(line) or is_bold(split_tail(line)[0]) for line in text.lines)
    fonts = {word.style.font for line in text.lines for word in line.words if word.text.isalpha()}
    other_font = _family(body.font) not in map(_family, fonts) and size > 1.04
    is_sentence = words[-1] in ".!?" or (words[0].islower() and not other_font)
    # On a page of tables or small print, even a rule's text is larger than most.
    is_rule = is_dotted(marker) and words[-1] == "." and not bold
    if is_rule or (size < 1.14 and (is_sentence or text.broken)):
        return None
    if size >= 1.14 or ((bold or other_font) and size > 0.85):
        return round(style.size / body.size, 2), bold, words.isupper()
    return None


def _family(font: str) -> str:
    return re.split(r"[-,\d]|PS|MT|Bold|Italic", font)[0]


def _levels(looks: dict[Text, _Look], pages: int) -> dict[_Look, int]:
    """Number the looks from the largest. Sizes that are nearly the same are one level."""
    levels, level, top = {}, 0, (999.0, False, False)
    used = Counter[int]()
    for look in sorted(set(looks.values()), reverse=True):
        # A few large headings in a long book are chapters like the others, and not above them.
        is_rare = pages > 8 and used[level] < 4 and top[0] < 99
        if look[0] < 0.94 * top[0] or (look[0] < 1.14 and look[1:] != top[1:]):
            level, top = level + (not is_rare), look
        levels[look] = level
        used[level] += len({text.column.page.number for text in looks if looks[text] == look})
    return levels


def _terms(flow: list[Flowing]) -> set[Text]:
    """Return the terms of definition lists: bold lines, each with an indented text close below."""
    found = []
    for n, ((_, term), (_, meaning)) in enumerate(pairwise(flow)):
        if isinstance(term, Text) and isinstance(meaning, Text) and len(term.lines) == 1:
            line, box = term.lines[0], meaning.box
            is_set_in = 1.5 < (box.left - line.box.left) / line.size < 5
            plain = abs(line.size - meaning.style.size) < 0.3 and not meaning.marker
            if (
                is_bold(line)
                and not term.marker
                and is_set_in
                and plain
                and ". . ." not in line.text
            ):
                found.append((n, term))
    places = {n for n, _ in found}
    return {term for n, term in found if places & {n - 2, n + 2}}


def _captions(flow: list[Flowing], looks: dict[Text, _Look]) -> set[Text]:
    """Return the headings above tables, if their look is used mostly for that."""
    above = [
        text
        for (_, text), (_, grid) in pairwise(flow)
        if isinstance(text, Text) and text in looks and isinstance(grid, Grid) and not text.marker
    ]
    uses, captions = Counter(looks.values()), Counter(looks[text] for text in above)
    return {text for text in above if captions[looks[text]] * 2 >= uses[looks[text]]}


def _title(text: Text, spelling: Spelling) -> str:
    lines = [split_tail(line) for line in text.lines]
    words = spelling.joined([line.text for line, _ in lines])
    icons = [run for line in text.lines for run in runs_in(line) if run.image]
    tails = "".join(tail for _, tail in lines)
    return marked_up([Run(f"{words} "), *icons, Run(tails)]) if icons else literal(words + tails)
