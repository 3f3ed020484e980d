"""The straight lines of a page, which divide its panels and the cells of its tables."""

from bisect import bisect
from collections.abc import Iterable
from itertools import groupby

from aidcard.importers.geometry import Rect, around, levels, touching
from aidcard.importers.readers.pdf.page import Mark, Page

_SLACK = 2.0


def _joined(pieces: Iterable[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    """Join pieces that are in line and touch. Each is its position, its start and its end."""
    lanes, position = [], -1e9
    for at, start, end in sorted(pieces):
        position = at if at - position > _SLACK / 2 else position
        lanes.append((position, start, end))
    found: list[tuple[float, float, float]] = []
    for at, lane in groupby(sorted(lanes), lambda piece: piece[0]):
        for n, (_, start, end) in enumerate(lane):
            if n and start <= found[-1][2] + _SLACK:
                found[-1] = at, found[-1][1], max(end, found[-1][2])
            else:
                found.append((at, start, end))
    return found


def level_rules(marks: Iterable[Mark], *, fills: bool = False) -> list[Rect]:
    """With `fills`, the top and the bottom of a coloured box count too."""
    pieces = []
    for kind, box, *_ in marks:
        if kind == "rule" and box.width >= box.height:
            pieces.append((box.y, box.left, box.right))
        elif kind == "fill" and fills:
            pieces += ((y, box.left, box.right) for y in (box.top, box.bottom))
    return [Rect(start, y, end, y) for y, start, end in _joined(pieces)]


def upright_rules(marks: Iterable[Mark]) -> list[Rect]:
    boxes = (m.box for m in marks if m.kind == "rule" and m.box.height > m.box.width)
    return [Rect(x, a, x, b) for x, a, b in _joined((b.x, b.top, b.bottom) for b in boxes)]


def between_tiles(page: Page) -> list[Mark]:
    """Return rules around cells that are boxes side by side, and have no lines between them."""
    boxes = [m for m in page.marks if m.kind in ("fill", "blank") and m.box.height > 0.8 * page.em]
    boxes = _without_repeats(boxes[:1500])
    tiles = [
        m.box
        for m in boxes
        if not any(m.box.encloses(o.box) and o.box.area < 0.9 * m.box.area for o in boxes)
    ]
    walls, found = upright_rules(page.marks), list[Mark]()
    for group in touching(tiles, 3):
        own = [tiles[n] for n in group]
        box = around(own)
        across, down = levels((t.left for t in own), 3), levels((t.top for t in own), 3)
        is_grid = (
            len(own) > len(down) + 2 > 4
            and len(across) > 1
            and box.height < 4 * page.em * len(down)
        )
        is_full = sum(tile.grown(1).area for tile in own) > 0.9 * box.area
        # Stripes below a header that is not shaded are only a part of their table.
        above = box._replace(top=box.top - 1.2 * page.em, bottom=box.top)
        is_whole = is_grid and is_full and not _is_header(above, across, page)
        if is_whole and not any(box.grown(-4).meets(wall) for wall in walls):
            found += (Mark("rule", side, -1) for tile in own for side in tile.grown(0.7).sides)
    return found


def _is_header(band: Rect, starts: list[float], page: Page) -> bool:
    """Return whether most columns have words in a band, and no word is in two of them."""
    words = (word.box for word in page.words if band.holds(word.box))
    spans = {(bisect(starts, box.left + 2), bisect(starts, box.right - 2)) for box in words}
    return len(spans) > max(len(starts) / 2, 1) and all(a == b for a, b in spans)


def _without_repeats(fills: list[Mark]) -> list[Mark]:
    """Word shades each line of a shaded cell again."""
    return [
        mark
        for mark in fills
        if not any(
            other.colour == mark.colour
            and other.box.area > mark.box.area
            and other.box.encloses(mark.box, 0.5)
            for other in fills
        )
    ]


def edges(page: Page) -> list[Rect]:
    """Return the level lines that divide things, without those that only underline words."""
    fills = [mark for mark in page.marks if mark.kind == "fill"][:1500]
    repeated = set(fills).difference(_without_repeats(fills))
    found = level_rules((mark for mark in page.marks if mark not in repeated), fills=True)
    return [rule for rule in found if rule.width > 2 * page.em and not _underlines(rule, page)]


def _underlines(rule: Rect, page: Page) -> bool:
    above = [
        word.box
        for word in page.words
        if -1 < rule.y - word.baseline < 0.4 * word.style.size and word.box.meets(rule, 4)
    ]
    return sum(box.width for box in above) > 0.75 * rule.width


def struck(page: Page) -> set[float]:
    """Return the order of each word that has a line through it."""
    found = set()
    for rule in level_rules(page.marks):
        words = [
            word
            for word in page.words
            if word.turn == 0
            and 0.15 < (word.baseline - rule.y) / word.style.size < 0.45
            and rule.left - 1 < word.box.left
            and word.box.right < rule.right + 1
        ]
        if sum(word.box.width for word in words) > 0.65 * rule.width:
            found |= {word.order for word in words}
    return found
