"""Finds what is repeated around the pages: running heads, page numbers and ornaments."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import sub

from aidcard.importers.geometry import Rect, around, touching
from aidcard.importers.readers.pdf.lines import phrases, rows_of, whole
from aidcard.importers.readers.pdf.page import Line, Mark, Page

# The share of a page's height, at its top and at its foot, in which they may be.
_MARGIN = 0.13
# Two scans of one picture differ by fewer levels of grey than this in each part.
_ALIKE = 18
_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|seite|página|pagina|p\.) ?)?(?:\d{1,3}|[ivx]{1,5})"
    r"(?: ?(?:/|of|von|de|sur|di) ?\d{1,3})?[-–—\]) ]*",
    re.I,
)
_PAGED = re.compile(
    r"(?:^|[-–—|·•] )(?:page|seite|página|pagina) \d{1,3}(?: ?(?:/|of) ?\d+)?$", re.I
)


def running_heads(pages: list[Page]) -> list[tuple[Page, Line]]:
    places: dict[tuple[bool, int], list[tuple[Page, Line]]] = defaultdict(list)
    for page in pages:
        for at_foot, line in _outermost(page):
            distance = round(page.box.bottom - line.baseline if at_foot else line.baseline)
            near = (d for d in range(distance - 3, distance + 4) if (at_foot, d) in places)
            places[at_foot, next(near, distance)].append((page, line))
    found = []
    for (at_foot, _), lines in places.items():
        texts = Counter(_pattern(line) for _, line in lines)
        usual = Counter(word for _, line in lines for word in set(_pattern(line).split()))
        # The chapter's name changes, but then the book's name or a number stays.
        steady = len(lines) >= max(3, len(pages) / 3)
        # A very short book has them on every page but the first.
        steady |= len(pages) == 3 and [page.number for page, _ in lines] == [2, 3]
        # Where one page has a line of its text, the short lines of others are text too.
        steady &= all(_is_label(line, page) or line.size > page.em for page, line in lines)
        seen = set()
        for page, line in lines:
            pattern, is_small = _pattern(line), line.size <= 1.25 * page.em
            shared = any(usual[word] > 0.6 * len(lines) for word in pattern.split())
            repeated = texts[pattern] >= max(2, min(3, len(pages) / 3))
            is_number = _NUMBER.fullmatch(line.text) and (is_small or repeated)
            is_head = is_small and (repeated or (steady and shared and _is_label(line, page)))
            # A large one is the title. Numbered headings may differ only in their numbers.
            is_title_again = repeated and not at_foot and line.text in seen
            is_footer = at_foot and line.size < 0.8 * page.em and len(pages) < 3
            is_footer = is_footer and line.baseline > 0.95 * page.box.bottom
            is_footer = is_footer or (at_foot and is_small and _on_every_page(line, lines, pages))
            is_footer = is_footer or bool(line.size <= page.em and _PAGED.search(line.text))
            # Rules repeat themselves, and the last line of one may be alone at the top of a page.
            is_sentence = line.size > 0.95 * page.em and line.text[-1:] == "." and line.words[4:]
            if is_sentence and texts[pattern] < max(3, len(pages) / 2):
                continue
            if is_number or is_head or is_title_again or is_footer:
                found.append((page, line))
            seen.add(line.text)
    for page in (page for page in pages if page.turned):
        inner = page.box.grown(-_MARGIN * page.box.height)._replace(top=0, bottom=page.box.bottom)
        upright = (word for word in page.words if word.turn in (1, 3))
        found += ((page, Line([word])) for word in upright if not inner.holds(word.box))
    return found


def _on_every_page(line: Line, lines: list[tuple[Page, Line]], pages: list[Page]) -> bool:
    """Return whether all pages have a long line that differs only in a word such as "Front"."""
    words = set(line.text.split())
    alike = {page.number for page, other in lines if len(words - set(other.text.split())) < 2}
    return len(words) > 6 and len(alike) == len(pages) > 1


def _is_label(line: Line, page: Page) -> bool:
    """Return whether a line is smaller than the text, or too short to be a wrapped line of it."""
    is_short = len(line.words) < 9 and not line.text[:1].islower()
    return line.size < 0.95 * page.em or (line.size <= page.em and is_short)


def _pattern(line: Line) -> str:
    """Return a line's words in an order that is the same on left and right pages."""
    return " ".join(sorted(re.findall(r"\w+", re.sub(r"\d[\d.–-]*", " 0 ", line.text))))


def _outermost(page: Page) -> Iterator[tuple[bool, Line]]:
    """Yield the first and the last lines that stand apart, and whether each is at the foot."""
    rows = rows_of(phrases(word for word in page.words if word.turn == 0))
    for at_foot, ordered in ((False, rows), (True, rows[::-1])):
        lines = [whole(row) for row in ordered[:3]]
        for n, line in enumerate(lines[:2]):
            edge = page.box.bottom - line.box.top if at_foot else line.box.bottom
            is_number = _NUMBER.fullmatch(line.text)
            if edge > _MARGIN * page.box.height * (1.4 if is_number else 1) or _parts(line) > 3:
                break
            gaps = (abs(line.box.y - o.box.y) - o.box.height / 2 for o in lines[n + 1 : n + 2])
            tiny = line.size < 0.8 * page.em
            if next(gaps, 99) - line.box.height / 2 > (0.3 if tiny else 1) * line.size:
                yield from ((at_foot, outer) for outer in lines[: n + 1])
                break


def _parts(line: Line) -> int:
    return 1 + sum(b.box.left - a.box.right > line.size for a, b in pairwise(line.words))


def ornaments(pages: list[Page]) -> set[tuple[int, int]]:
    """Return the page and the source of each picture that is in one place on many pages."""

    def place(mark: Mark) -> tuple[object, ...]:
        return (mark.kind, *(round(end / 6) for end in mark.box))

    def is_outer(mark: Mark, page: Page) -> bool:
        inner = page.box.grown(-_MARGIN * min(page.box.width, page.box.height))
        return mark.kind in ("image", "shape") and not inner.holds(mark.box)

    outer = [(page, mark) for page in pages for mark in page.marks if is_outer(mark, page)]
    counts = Counter(key for key, _ in {(place(mark), page.number) for page, mark in outer})
    least = max(3, len(pages) / 5)
    found = {(page.number, mark.source) for page, mark in outer if counts[place(mark)] >= least}
    for page in pages:
        corners = [mark for mark in page.marks if _is_in_corner(mark, page)]
        if len({(m.box.x > page.box.x, m.box.y > page.box.y) for m in corners}) == 4:
            found |= {(page.number, mark.source) for mark in corners}
    return found


def _is_in_corner(mark: Mark, page: Page) -> bool:
    box, reach = mark.box, 0.07 * min(page.box.width, page.box.height)
    across = min(box.right, page.box.right - box.left)
    return (
        mark.kind in ("image", "shape")
        and max(across, min(box.bottom, page.box.bottom - box.top)) < reach
    )


def borders(
    pages: list[Page], thumbnail: Callable[[Page, Rect, set[int]], list[float]]
) -> set[tuple[int, int]]:
    """Return the page and the source of each long, narrow image along the edge of a page.

    One across the page may have a title in it, so it must look like two others.
    """
    found, banners = set[tuple[int, int]](), list[tuple[list[float], set[tuple[int, int]]]]()
    for page in pages:
        images = [mark for mark in page.marks if mark.kind == "image"]
        inner = page.box.grown(-_MARGIN * page.box.width)
        # A scan may have one picture in several strips.
        for group in touching([mark.box for mark in images], 0.5):
            box, sources = around(images[n].box for n in group), {images[n].source for n in group}
            if inner.holds(box) or any(box.holds(word.box) for word in page.words):
                continue
            if box.height > max(8 * box.width, 0.6 * page.box.height):
                found |= {(page.number, source) for source in sources}
            elif box.width > max(6 * box.height, 0.6 * page.box.width):
                banners.append((thumbnail(page, box, sources), {(page.number, n) for n in sources}))
    for look, places in banners:
        if sum(max(map(abs, map(sub, look, other))) < _ALIKE for other, _ in banners) > 2:
            found |= places
    return found
