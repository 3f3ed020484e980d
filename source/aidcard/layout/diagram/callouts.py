"""Place labels around a picture, with arrows that never cross.

A label for the middle of the top or bottom edge goes above or below the picture. A vertical line
then splits the rest into those for the left and the right, and no arrow crosses that line.

Each side's labels get places of equal height along one vertical line. If two lines cross, their
labels change places. That makes the lines shorter in total, so the swapping always ends.
"""

from dataclasses import dataclass
from itertools import combinations
from math import dist

from aidcard.document.diagram import CalloutContent
from aidcard.document.inline import Inlines
from aidcard.layout.drawing import Point, Rect
from aidcard.layout.text import MeasuredText

# The gap between the labels and the picture, and between two labels.
REACH, _GAP = 1.3, 0.35
# How far before its point an arrow ends, and the length of its head.
_SHORT, _HEAD = 0.45, 0.5
# A browser and our own line breaking may differ a little, so each label gets this much more width.
SLACK = 0.5


@dataclass(frozen=True)
class PlacedCallout:
    words: Inlines
    rect: Rect
    # `left`, `right`, `top` or `bottom`.
    side: str
    # Its arrow runs from the label towards the point that it names.
    start: Point
    end: Point

    @property
    def arrow(self) -> tuple[Point, Point, Point, Point]:
        """The end of the arrow's line, its tip and its barbs. It stops short, to cover nothing."""
        length = dist(self.start, self.end)
        dx, dy = ((b - a) / length for a, b in zip(self.start, self.end, strict=True))
        x, y = self.end[0] - dx * _SHORT, self.end[1] - dy * _SHORT
        u, v, half = x - dx * _HEAD, y - dy * _HEAD, _HEAD * 0.4
        return (u, v), (x, y), (u + dy * half, v - dx * half), (u - dy * half, v + dx * half)


Labelled = list[tuple[CalloutContent, MeasuredText]]


def by_side(callouts: Labelled) -> tuple[Labelled, Labelled, Labelled]:
    """Split call-outs into those for the left, for the right, and for above or below."""
    ordered = sorted(callouts, key=lambda pair: (pair[0].x, pair[0].y))
    middle = [pair for pair in ordered if 0.4 <= pair[0].x <= 0.6]
    lowest = sorted((pair for pair in middle if pair[0].y > 0.7), key=lambda pair: pair[0].y)[-1:]
    highest = sorted((pair for pair in middle if pair[0].y < 0.3), key=lambda pair: pair[0].y)[:1]
    upright = lowest + highest
    upright = [pair for pair in upright if pair[0].x == upright[0][0].x]
    rest = [pair for pair in ordered if not any(pair is other for other in upright)]
    low, high = (upright[0][0].x,) * 2 if upright else (0.4, 0.6)
    fewest = sum(callout.x < low for callout, _ in rest)
    most = sum(callout.x <= high for callout, _ in rest)
    count = min(max(len(rest) // 2, fewest), most)
    return rest[:count], rest[count:], upright


def place_upright(
    callouts: Labelled, art: Rect, width: float, beside: list[PlacedCallout]
) -> list[PlacedCallout]:
    """Place labels above and below `art`, and clear of the labels `beside` it."""
    placed = []
    for callout, text in callouts:
        x, y = art.x + callout.x * art.width, art.y + callout.y * art.height
        height, is_below = text.wrap(width - SLACK).height, callout.y > 0.5
        if is_below:
            top = max([art.bottom + 0.7, *(other.rect.bottom + _GAP for other in beside)])
        else:
            top = min([art.y - 0.7, *(other.rect.y - _GAP for other in beside)]) - height
        rect = Rect(art.x + (art.width - width) / 2, top, width, height)
        side, start = ("bottom", (x, top)) if is_below else ("top", (x, rect.bottom))
        placed.append(PlacedCallout(callout.words, rect, side, start, (x, y)))
    return placed


def place_side(callouts: Labelled, art: Rect, width: float, is_left: bool) -> list[PlacedCallout]:
    """Place one side's labels, each at most `width` wide. They may reach above or below `art`."""
    heights = [text.wrap(width - SLACK).height for _, text in callouts]
    ends = [(art.x + c.x * art.width, art.y + c.y * art.height) for c, _ in callouts]
    order = sorted(range(len(callouts)), key=lambda n: ends[n][1])
    x = art.x - REACH + 0.25 if is_left else art.right + REACH - 0.25
    step = max(heights, default=0) + _GAP
    starts = [(x, y) for y in _spread([ends[n][1] for n in order], step, art)]

    def is_shorter_swapped(a: int, b: int) -> bool:
        now = dist(starts[a], ends[order[a]]) + dist(starts[b], ends[order[b]])
        return dist(starts[a], ends[order[b]]) + dist(starts[b], ends[order[a]]) < now - 1e-9

    pairs = list(combinations(range(len(order)), 2))
    while swap := next((pair for pair in pairs if is_shorter_swapped(*pair)), None):
        a, b = swap
        order[a], order[b] = order[b], order[a]
    left = art.x - REACH - width if is_left else art.right + REACH
    return [
        PlacedCallout(
            callouts[n][0].words,
            Rect(left, start[1] - heights[n] / 2, width, heights[n]),
            "left" if is_left else "right",
            start,
            ends[n],
        )
        for n, start in zip(order, starts, strict=True)
    ]


def _spread(wanted: list[float], step: float, art: Rect) -> list[float]:
    """Return positions as near to the sorted `wanted` as possible, at least `step` apart."""
    # Each block is some neighbours that touch: the mean position of its first, and their number.
    blocks: list[tuple[float, int]] = []
    for y in wanted:
        count = 1
        while blocks and blocks[-1][0] + blocks[-1][1] * step > y:
            before, more = blocks.pop()
            y, count = (before * more + (y - more * step) * count) / (more + count), more + count
        blocks.append((y, count))
    spread = [y + n * step for y, count in blocks for n in range(count)]
    # Labels stay within the picture's height if they can, and are otherwise centred on it.
    spare = art.height - len(spread) * step
    first = art.y + step / 2 + min(spare / 2, 0)
    return [
        min(max(y, first + n * step), first + n * step + max(spare, 0))
        for n, y in enumerate(spread)
    ]
