"""Puts the columns and panels of a page in reading order.

The page is cut at its tallest gutter, and each part is cut again. The hard part is to tell a gutter
from the gap between two columns of a table.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from aidcard.importers.geometry import Rect, around
from aidcard.importers.readers.pdf.lines import rows_of, whole
from aidcard.importers.readers.pdf.page import Figure, Line
from aidcard.importers.readers.pdf.panels import Block, Panel
from aidcard.importers.wrapping import runs_on

Strip = list[Block]
# In ems.
_NARROWEST_GUTTER, _NARROWEST_COLUMN, _TALLEST_ROW = 0.6, 7, 9
_DEEPEST = 40


def in_reading_order(
    blocks: list[Block], edges: list[Rect], em: float, depth: int = 0
) -> Iterator[list[Block]]:
    """Yield parts of the page that are each read from top to bottom. A panel stays one block."""
    strips = _strips(blocks, em)
    gutters = (
        gutter
        for channel in (_channels(strips, em) if depth < _DEEPEST else ())
        for gutter in _gutters(strips, *channel, edges, em)
    )
    best = max(gutters, key=lambda g: round(_box(strips[g[0] : g[1]]).height / em), default=None)
    if best is None:
        yield from [blocks] if blocks else []
        return
    start, end, x = best
    for part in (_flat(strips[:start]), *_sides(strips[start:end], x), _flat(strips[end:])):
        yield from in_reading_order(part, edges, em, depth + 1)


def _flat(strips: Sequence[Strip]) -> list[Block]:
    return [block for strip in strips for block in strip]


def _box(strips: Sequence[Strip]) -> Rect:
    return around(block.box for block in _flat(strips))


def _sides(strips: Sequence[Strip], x: float) -> tuple[list[Block], list[Block]]:
    blocks = _flat(strips)
    return [b for b in blocks if b.box.x < x], [b for b in blocks if b.box.x >= x]


def _inked(block: Block, em: float) -> Rect:
    """A picture's white margin often reaches into the gutter, or under a line of text."""
    return block.box.grown(-em * 0.7) if isinstance(block, Figure) else block.box


def _strips(blocks: list[Block], em: float) -> list[Strip]:
    """Cut wherever white space runs across the whole width."""
    strips: list[Strip] = []
    bottom = -1e9
    for block in sorted(blocks, key=lambda block: _inked(block, em).top):
        if _inked(block, em).top > bottom - 1:
            strips.append([])
        strips[-1].append(block)
        bottom = max(bottom, _inked(block, em).bottom)
    return strips


def _channels(strips: list[Strip], em: float) -> Iterator[tuple[int, int, float, float]]:
    """Yield each tall white gap: its first strip, the strip after its last, and its two sides."""
    least = _NARROWEST_GUTTER * em
    active: dict[tuple[float, float], int] = {}
    for n, strip in enumerate([*strips, None]):
        free, reached = [], -1e9
        for box in sorted(_inked(block, em) for block in strip or ()):
            free += [(reached, box.left)] if box.left - reached >= least else []
            reached = max(reached, box.right)
        free += [(reached, 1e9)] if strip else []
        following = dict.fromkeys(free, n)
        for (left, right), start in active.items():
            parts = [(max(left, a), min(right, b)) for a, b in free]
            parts = [(a, b) for a, b in parts if b - a >= least and (a > -1e9 or left == -1e9)]
            for part in parts:
                following[part] = min(start, following.get(part, n))
            if not parts and left > -1e9 and right < 1e9:
                yield start, n, left, right
        active = following


def _gutters(
    strips: list[Strip],
    start: int,
    end: int,
    left: float,
    right: float,
    edges: list[Rect],
    em: float,
) -> Iterator[tuple[int, int, float]]:
    """Yield the stretches of a channel that are between columns or panels."""
    x = (left + right) / 2
    # A short title above three columns may be wholly in the middle one.
    is_title = all(isinstance(b, Line) and b.size > 1.7 * em for b in strips[start])
    start += is_title and end - start > 1 and not all(_sides(strips[start : start + 1], x))
    run = strips[start:end]
    box = _box(run)
    near = [edge for edge in edges if edge.meets(box, em)]
    crossing = [e.y for e in near if e.left <= left + 1 and e.right >= right - 1]
    ruled = {
        n
        for n, (above, below) in enumerate(pairwise(_box([strip]) for strip in run), 1)
        if any(above.bottom - 2 <= y <= below.top + 2 for y in crossing)
    }
    apart = (
        n
        for n in range(1, len(run))
        if _box(run[n : n + 1]).top - _box(run[n - 1 : n]).bottom > 4 * em
    )
    cuts = sorted({0, len(run), *ruled, *apart, *_restarts(run, x, em)})
    pieces = [(a, b) for a, b in pairwise(cuts) if all(_sides(run[a:b], x))]
    is_low = [_box(run[a:b]).height < _TALLEST_ROW * em for a, b in pieces]
    found: list[tuple[int, int]] = []
    for n, (a, b) in enumerate(pieces):
        sides = _sides(run[a:b], x)
        beside = (k for k in (n - 1, n + 1) if 0 <= k < len(pieces) and {a, b} & set(pieces[k]))
        is_row = is_low[n] and any(is_low[k] for k in beside)
        if _are_panels(sides, near, left, right, em) or (not is_row and _are_columns(sides, em)):
            # Without a rule or a space across both columns, they simply continue.
            above = found[-1][1] if found else a
            is_break = not found or any(above <= cut <= a for cut in ruled)
            is_break = is_break or _is_new_section(run[a - 1], run[a], em)
            is_break = is_break or (above < a and _is_new_section(run[above - 1], run[above], em))
            # The first lines of the columns may have been drawn apart from the rest.
            is_close = n == 1 and not found and pieces[0][1] == a and a not in ruled
            if is_close and _box(run[pieces[0][0] : a]).height < 3 * em:
                gap = _box(run[a : a + 1]).top - _box(run[a - 1 : a]).bottom
                a = pieces[0][0] if gap < 0.4 * em else a
            found.append((a if is_break else found.pop()[0], b))
    yield from ((start + a, start + b, x) for a, b in found)
    # Some programs draw each line across all the columns, and OCR may draw them in any order.
    covered = sum(_box(run[a:b]).height for a, b in found)
    if len(ruled) < 2 and len(pieces) > 2 and covered < box.height / 2:
        first, second = (_beside(side, n, em) for n, side in enumerate(_sides(run, x)))
        by_line = len(pieces) > len(run) / 2 and _is_prose(second)
        sizes = [whole(lines).size for lines in (first, second) if lines]
        is_apart = _is_prose(first) or (_is_prose(second) and max(sizes) > 1.2 * min(sizes))
        if is_apart and (by_line or not _pair_up(first, second, em)):
            yield start, end, x


def _is_new_section(above: Strip, below: Strip, em: float) -> bool:
    is_heading = any(isinstance(block, Line) and block.size > 1.1 * em for block in below)
    space = _box([below]).top - _box([above]).bottom
    return space > (0.5 if is_heading else 1.5) * em


def _restarts(run: list[Strip], x: float, em: float) -> Iterator[int]:
    """Yield the strips at which the file, having drawn the right side, goes back to the left."""
    orders = [[block.order for block in strip if not isinstance(block, Figure)] for strip in run]
    latest = list(accumulate((max(o, default=-1) for o in orders), max))
    earliest = list(accumulate((min(o, default=10**9) for o in orders[::-1]), min))[::-1]
    has_right = False
    for n in range(1, len(run)):
        has_right = has_right or any(b.box.x > x for b in run[n - 1] if not isinstance(b, Figure))
        # A heading across three columns may stand in the middle one only.
        is_heading = all(isinstance(b, Line) and b.size > 1.3 * em for b in run[n])
        goes_back = any(b.box.x < x for b in _flat(run[n : n + 1 + is_heading]))
        if has_right and latest[n - 1] < earliest[n] and goes_back:
            has_right = False
            yield from () if _runs_across(run[n - 1], run[n]) else (n,)


def _runs_across(above: Strip, below: Strip) -> bool:
    """Return whether a sentence continues from the last line of one strip in the next."""
    upper, lower = ([b for b in strip if isinstance(b, Line)] for strip in (above, below))
    return any(
        b.baseline - a.baseline < 1.4 * a.size
        and -1.5 * a.size < b.box.left - a.box.left < a.size
        and len(a.words) > 4
        and runs_on(a.text, b.text)
        for a in upper[-6:]
        for b in lower[:6]
    )


def _are_panels(
    sides: tuple[list[Block], list[Block]], edges: list[Rect], left: float, right: float, em: float
) -> bool:
    """Return whether a side has a frame, or each has lines that stop at the channel."""
    if any(isinstance(block, Panel) for side in sides for block in side):
        return True
    box = around(block.box for side in sides for block in side).grown(em / 2)
    long = [e for e in edges if e.width > _NARROWEST_COLUMN * em and box.top < e.y < box.bottom]
    ending = sum(left - em / 2 <= edge.right < right for edge in long)
    starting = sum(left < edge.left <= right + em / 2 for edge in long)
    return min(ending, starting) > 1


def _beside(side: list[Block], is_right: int, em: float) -> list[Line]:
    """Return the part of each line on one side that is next to the channel."""
    found = []
    for row in rows_of(block for block in side if isinstance(block, Line)):
        gaps = [n for n, (a, b) in enumerate(pairwise(row), 1) if b.box.left - a.box.right > 2 * em]
        found.append(whole(row[: gaps[0]] if is_right else row[gaps[-1] :]) if gaps else whole(row))
    return found


def _is_prose(lines: list[Line]) -> bool:
    wrapped = sum(len(a.words) > 3 and runs_on(a.text, b.text) for a, b in pairwise(lines))
    return wrapped >= max(2, len(lines) / 5)


def _are_columns(sides: tuple[list[Block], list[Block]], em: float) -> bool:
    widths = [around(block.box for block in side).width for side in sides]
    left, right = (_beside(side, n, em) for n, side in enumerate(sides))
    if widths[0] < _NARROWEST_COLUMN * em or (widths[1] < 4 * em and not _is_prose(left)):
        return False
    # The last word of a justified line may stand out beyond the lines around it.
    ends = [
        any(a.box.meets(b.box, 2 * em) and a.baseline == b.baseline for a in left) for b in right
    ]
    if widths[1] < 4 * em and ends and all(ends):
        return False
    if any(not isinstance(b, Line) and b.box.width > 6 * em for side in sides for b in side):
        return True
    if _is_prose(left) or (_is_prose(right) and len(left) > 2):
        return True
    # Short lines that pair up are a table, in whatever order they were drawn.
    return max(len(left), len(right)) > 2 and not _pair_up(left, right, em)


def _pair_up(left: list[Line], right: list[Line], em: float) -> bool:
    fewer, more = sorted((left, right), key=len)
    in_line = sum(any(abs(a.baseline - b.baseline) < em / 4 for b in more) for a in fewer)
    return in_line >= 0.8 * len(fewer)
