"""Packs measured panels into columns and pages. Lengths are in points."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations, groupby
from math import inf

from aidcard.render.gauge import Extent

# Panels leave the author's order only where that saves this share of a column.
WORTH_MOVING = 0.03
_MOST_MOVED = 24


@dataclass(frozen=True)
class Slot:
    """Some or all of a panel's units."""

    extent: Extent
    start: int
    stop: int
    splits: bool
    rank: int

    @property
    def height(self) -> float:
        return self.extent.height(self.start, self.stop)


Column = list[Slot]
# Columns side by side, or one as wide as the page.
Band = list[Column]


@dataclass(frozen=True)
class Packer:
    columns: int
    gap: float
    any_order: bool
    # A panel is not cut to fit less room than this.
    least_piece: float

    def column_height(self, column: Column) -> float:
        return sum(slot.height + self.gap for slot in column) - self.gap * bool(column)

    def band_height(self, band: Band) -> float:
        return max(map(self.column_height, band))

    def page_height(self, bands: list[Band]) -> float:
        return sum(self.band_height(band) + self.gap for band in bands) - self.gap * bool(bands)

    def pour(self, slots: list[tuple[Slot, bool]], height: float) -> list[list[Band]] | None:
        """Pages of that height for slots, each with whether it spans; None if one fits no page."""
        pages: list[list[Band]] = [[]]
        for (wide, _), group in groupby(slots, lambda each: (each[1], each[1] and each[0].rank)):
            waiting, count = [slot for slot, _ in group], 1 if wide else self.columns
            while waiting:
                left = height - self.page_height(pages[-1]) - self.gap * bool(pages[-1])
                if band := self._level(waiting, count, left):
                    pages[-1].append(band)
                    break
                band, waiting = self._fill(waiting, count, left)
                if any(band):
                    pages[-1].append(self._level(_joined(band), count, left) or band)
                elif not pages[-1]:
                    return None
                pages.append([])
        return pages

    def least_height(self, slots: list[tuple[Slot, bool]], pages: int) -> float:
        """The height of the shortest pages of which that many hold the slots."""
        whole = self.page_height((self.pour(slots, inf) or [[]])[0])
        if pages == 1:
            return whole
        return _least(
            lambda h: 0 < len(self.pour(slots, h) or ()) <= pages, whole / pages / 2, whole
        )

    def _fill(self, slots: list[Slot], count: int, height: float) -> tuple[Band, list[Slot]]:
        """Fill columns in order. Returns them, and what is left over."""
        band: Band = []
        waiting = slots[::-1]
        for _ in range(count):
            band.append(column := [])
            left = height + 0.001
            while waiting and waiting[-1].height <= left:
                column.append(waiting.pop())
                left -= column[-1].height + self.gap
            roomy = waiting and left >= self.least_piece / (2 if column else 1)
            if roomy and (cut := _cut(waiting[-1], left, bool(column))):
                column.append(replace(waiting[-1], stop=cut))
                waiting[-1] = replace(waiting[-1], start=cut)
        return band, waiting[::-1]

    def _level(self, slots: list[Slot], count: int, most: float) -> Band | None:
        """All the slots in columns as level as can be, if those are no taller than `most`."""
        total = self.column_height(slots)
        if total > (most + self.gap) * count:
            return None
        height = _least(
            lambda h: not self._fill(slots, count, h)[1], total / count - self.gap, total
        )
        band = self._fill(slots, count, height)[0]
        if not any(slot.splits or slot.start for slot in slots) and len(slots) <= _MOST_MOVED:
            band = self._evened(band, keep_order=True)
            if self.any_order:
                moved = self._moved(band, slots)
                saved = 1 - self.band_height(moved) / self.band_height(band)
                band = moved if saved >= WORTH_MOVING or self.band_height(band) > most else band
        return band if self.band_height(band) <= most + 0.001 else None

    def _evened(self, band: Band, keep_order: bool) -> Band:
        """Move and swap panels between columns while that brings two of them nearer level."""
        band = [list(column) for column in band]
        improved = True
        while improved:
            improved = False
            for a, b in combinations(range(len(band)), 2):
                if keep_order and b != a + 1:
                    continue
                now = max(self.column_height(band[a]), self.column_height(band[b]))
                for one, other in _trades(band[a], band[b], keep_order):
                    if max(self.column_height(one), self.column_height(other)) < now - 0.01:
                        band[a], band[b], improved = one, other, True
                        break
        return band

    def _moved(self, band: Band, slots: list[Slot]) -> Band:
        tallest_first: Band = [[] for _ in band]
        for slot in sorted(slots, key=lambda slot: -slot.height):
            min(tallest_first, key=self.column_height).append(slot)
        near, far = (self._evened(start, keep_order=False) for start in (band, tallest_first))
        best = far if self.band_height(far) < self.band_height(near) * 0.99 else near
        columns = [sorted(column, key=lambda slot: slot.rank) for column in best]
        return sorted(columns, key=lambda column: column[0].rank if column else inf)


def _trades(one: Column, other: Column, keep_order: bool) -> list[tuple[Column, Column]]:
    if keep_order:
        return [(one[:-1], one[-1:] + other), (one + other[:1], other[1:])]
    gives: list[Column] = [[], *([slot] for slot in one)]
    takes: list[Column] = [[], *([slot] for slot in other)]
    return [
        ([s for s in one if s not in give] + take, [s for s in other if s not in take] + give)
        for give in gives
        for take in takes
    ]


def _cut(slot: Slot, room: float, below_another: bool) -> int | None:
    """The last unit before which a panel may break so that its first part fits the room."""
    if not slot.splits:
        return None
    cuts = range(slot.start + 1, slot.stop)
    count = bisect_left(cuts, True, key=lambda cut: slot.extent.height(slot.start, cut) > room)
    keeps = slot.extent.panel.keeps
    # A panel does not start with a line or two at the foot of a column.
    fitting = cuts[2 if below_another else 0 : count]
    return next((cut for cut in reversed(fitting) if not keeps[cut - 1]), None)


def _joined(band: Band) -> list[Slot]:
    """A band's slots in one row, with the pieces of each panel put together again."""
    slots: list[Slot] = []
    for slot in (slot for column in band for slot in column):
        if slots and slots[-1].rank == slot.rank:
            slots[-1] = replace(slots[-1], stop=slot.stop)
        else:
            slots.append(slot)
    return slots


def _least(enough: Callable[[float], bool], low: float, high: float) -> float:
    while high - low > 0.25:
        middle = (low + high) / 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
