"""Pack measured panels into columns and pages. Lengths are in points.

Each group of slots becomes a band of columns. The columns are filled in order, at the smallest
height that bisection finds to hold them, and panels are then moved between columns to balance
them. A group that does not fit on the page continues on the next.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations
from math import inf

from aidcard.layout.card.columns import ColumnGrid, ColumnSpan
from aidcard.layout.card.slots import Slot, SlotGroup

# Panels leave the author's order only if that saves this share of the height.
MIN_REORDER_GAIN = 0.03
_MAX_REORDERED = 24

Column = list[Slot]
# Columns side by side, or a single column as wide as the page.
Band = list[Column]
Areas = tuple[ColumnSpan, ...]


@dataclass(frozen=True)
class Packer:
    grid: ColumnGrid
    any_order: bool
    # A panel is not split to fill less height than this.
    min_piece: float
    _balanced: dict[object, list[tuple[Band, float]]] = field(default_factory=dict, init=False)

    @property
    def gap(self) -> float:
        return self.grid.gap

    def column_height(self, column: Column, area: ColumnSpan | None = None) -> float:
        gap = self.grid.gap
        return sum([s.height_in(area or s.area) + gap for s in column]) - gap if column else 0

    def band_height(self, band: Band) -> float:
        return max(map(self.column_height, band))

    def page_height(self, bands: list[Band]) -> float:
        return sum(self.band_height(band) + self.gap for band in bands) - self.gap if bands else 0

    def paginate(self, groups: list[SlotGroup], height: float) -> list[list[Band]] | None:
        """Pack the groups into pages of this height. Return None if a panel fits on no page."""
        return self._pages(groups, height, balance=True)

    def min_height(self, groups: list[SlotGroup], pages: int) -> float:
        """Return the smallest page height at which the groups fit on this many pages."""
        unlimited = self.paginate(groups, inf) or []
        if not 0 < len(unlimited) <= pages:
            return inf
        whole = max(map(self.page_height, unlimited))
        if pages == 1:
            return whole

        def enough(height: float) -> bool:
            return 0 < len(self._pages(groups, height, balance=False) or ()) <= pages

        return _bisect_height(enough, whole / pages / 2, whole)

    def _pages(
        self, groups: list[SlotGroup], height: float, balance: bool
    ) -> list[list[Band]] | None:
        """Pack the groups into pages, or return None if a panel fits on no page.

        Without `balance`, the columns of full pages stay uneven. The number of pages is the same.
        """
        pages: list[list[Band]] = [[]]
        used = 0.0
        for group in groups:
            waiting, areas = group.slots, group.areas
            if waiting[0].opens == "page" and pages[-1]:
                pages.append([])
            while waiting:
                if not pages[-1]:
                    used = 0.0
                left = height - used
                if band := self._balance(waiting, areas, left):
                    waiting = []
                else:
                    band, waiting = self._fill_page(waiting, areas, left)
                    if any(band) and (balance or not waiting):
                        band = self._balance(_rejoin_pieces(band), areas, left) or band
                if any(band):
                    pages[-1].append(band)
                    used += self.band_height(band) + self.gap
                elif not pages[-1]:
                    return None
                if waiting:
                    pages.append([])
        return pages

    def _fill_page(self, slots: list[Slot], areas: Areas, height: float) -> tuple[Band, list[Slot]]:
        """Fill a page's columns, and return them with the slots that are left over.

        A table that would break across pages, but must not, is left over whole. If the panels may
        be in any order, later ones can take its place.
        """
        held: list[Slot] = []
        while True:
            band, rest = self._fill_band(slots, areas, height, prioritise=False)
            if not (rest and rest[0].start and rest[0].stays_on_one_page):
                return band, _merge_by_rank(rest, held)
            n = len(slots) - len(rest)
            may_pass = self.any_order and slots[n].rank and not any(s.opens for s in slots[n:])
            stop = n + 1 if may_pass else len(slots)
            held, slots = held + slots[n:stop], slots[:n] + slots[stop:]

    def _fill_band(
        self, slots: list[Slot], areas: Areas, height: float, prioritise: bool = True
    ) -> tuple[Band, list[Slot]]:
        """Fill columns in order, and return them with the slots that are left over.

        With `prioritise`, a panel that is allowed in only some columns may be placed out of order.
        """
        band: Band = []
        for n, area in enumerate(areas):
            urgent, skipped = [], []
            if prioritise and any(area not in s.areas or areas[-1] not in s.areas for s in slots):
                skipped = [slot for slot in slots if area not in slot.areas]
                last_chance = [s for s in slots if not any(a in s.areas for a in areas[n + 1 :])]
                urgent = [slot for slot in last_chance if slot not in skipped]
                if self.column_height(urgent, area) > height + 0.001:
                    return band, slots
                slots = [slot for slot in slots if slot not in skipped and slot not in urgent]
            room = height - self.column_height(urgent, area) - (self.gap if urgent else 0)
            column, slots = self._fill_column(slots, area, room)
            band.append(_merge_by_rank(column, [slot.at(area) for slot in urgent]))
            slots = _merge_by_rank(slots, skipped)
        return band, slots

    def _fill_column(
        self, slots: list[Slot], area: ColumnSpan, height: float
    ) -> tuple[Column, list[Slot]]:
        column: Column = []
        left = height + 0.001
        for n, slot in enumerate(slots):
            if area not in slot.areas or (column and slot.opens):
                return column, slots[n:]
            slot = slot.at(area)
            if slot.height > left:
                roomy = left >= self.min_piece / (2 if column else 1)
                if roomy and (halves := slot.cut(left, bool(column))):
                    return [*column, halves[0]], [halves[1], *slots[n + 1 :]]
                return column, slots[n:]
            column.append(slot)
            left -= slot.height + self.gap
        return column, []

    def _balance(self, slots: list[Slot], areas: Areas, limit: float) -> Band | None:
        """Put all slots into balanced columns. Return None if these are taller than `limit`."""
        needed = accumulate(min(map(slot.height_in, areas)) + self.gap for slot in slots)
        if any(total - self.gap > (limit + self.gap) * len(areas) for total in needed):
            return None
        if (key := (*slots, areas)) not in self._balanced:
            self._balanced[key] = self._balanced_bands(slots, areas)
        return next((band for band, height in self._balanced[key] if height <= limit + 0.001), None)

    def _balanced_bands(self, slots: list[Slot], areas: Areas) -> list[tuple[Band, float]]:
        """Return balanced arrangements with their heights, the preferred one first."""
        heights = [[s.height_in(area) for area in areas if area in s.areas] for s in slots]
        low, high = (sum(end(options) + self.gap for options in heights) for end in (min, max))
        height = _bisect_height(
            lambda h: not self._fill_band(slots, areas, h)[1],
            (low - self.gap) / len(areas) - self.gap,
            high - self.gap,
        )
        band, rest = self._fill_band(slots, areas, height)
        if rest:
            return []
        bands = [band]
        has_break = any(slot.opens == "column" for slot in slots)
        has_split = any(slot.splits or slot.start for slot in slots)
        if not (has_break or has_split or len(slots) > _MAX_REORDERED):
            bands = [band := self._exchange_panels(band, areas, keep_order=True)]
            if self.any_order:
                moved = self._reorder(band, areas, slots)
                saved = 1 - self.band_height(moved) / self.band_height(band)
                bands = [moved] if saved >= MIN_REORDER_GAIN else [band, moved]
        return [(band, self.band_height(band)) for band in bands]

    def _exchange_panels(self, band: Band, areas: Areas, keep_order: bool) -> Band:
        """Move and swap panels between two columns for as long as that shortens the taller."""
        band = [list(column) for column in band]

        def taller(a: int, left: Column, b: int, right: Column) -> float:
            return max(self.column_height(left, areas[a]), self.column_height(right, areas[b]))

        improved = True
        while improved:
            improved = False
            for a, b in combinations(range(len(band)), 2):
                if keep_order and b != a + 1:
                    continue
                now = taller(a, band[a], b, band[b])
                for left, right in _exchanges(band[a], band[b], keep_order):
                    if taller(a, left, b, right) < now - 0.01:
                        band[a], band[b], improved = left, right, True
                        break
        return _assign_areas(band, areas)

    def _reorder(self, band: Band, areas: Areas, slots: list[Slot]) -> Band:
        """Balance the columns by moving panels between them, ignoring the panels' order.

        Two starting points are tried: `band` as it is, and the tallest panels placed first.
        """
        anywhere = all(area in slot.areas for slot in slots for area in areas)
        free = anywhere and self.grid.equal_widths
        if not free:
            # The columns cannot be swapped afterwards, so keep the first panel in its column.
            first = next(slot for column in band for slot in column if slot.rank == slots[0].rank)
            first = replace(first, areas={first.area: first.extent})
            band = [[first if s.rank == first.rank else s for s in column] for column in band]
            slots = [first, *slots[1:]]
        greedy: dict[ColumnSpan, Column] = {area: [] for area in areas}
        for slot in sorted(slots, key=lambda slot: (len(slot.areas), -slot.height)):
            allowed = (area for area in areas if area in slot.areas)
            greedy[min(allowed, key=lambda a: self.column_height(greedy[a], a))] += [slot]
        best = self._exchange_panels(band, areas, keep_order=False)
        other = self._exchange_panels(list(greedy.values()), areas, keep_order=False)
        if self.band_height(other) < self.band_height(best) * 0.99:
            best = other
        columns = [sorted(column, key=lambda slot: slot.rank) for column in best]
        if free:
            columns.sort(key=lambda column: column[0].rank if column else inf)
        return _assign_areas(columns, areas)


def _merge_by_rank(slots: list[Slot], more: list[Slot]) -> list[Slot]:
    return sorted([*slots, *more], key=lambda slot: slot.rank) if more else slots


def _assign_areas(band: Band, areas: Areas) -> Band:
    return [[slot.at(area) for slot in column] for column, area in zip(band, areas, strict=True)]


def _exchanges(left: Column, right: Column, keep_order: bool) -> list[tuple[Column, Column]]:
    if keep_order:
        return [(left[:-1], left[-1:] + right), (left + right[:1], right[1:])]
    gives: list[Column] = [[], *([slot] for slot in left)]
    takes: list[Column] = [[], *([slot] for slot in right)]
    return [
        ([s for s in left if s not in give] + take, [s for s in right if s not in take] + give)
        for give in gives
        for take in takes
    ]


def _rejoin_pieces(band: Band) -> list[Slot]:
    """Return a band's slots as one list, with the pieces of each split panel joined again."""
    slots: list[Slot] = []
    for slot in (slot for column in band for slot in column):
        if slots and slots[-1].rank == slot.rank:
            slots[-1] = replace(slots[-1], stop=slot.stop)
        else:
            slots.append(slot)
    return slots


def _bisect_height(enough: Callable[[float], bool], low: float, high: float) -> float:
    while high - low > 0.25:
        middle = (low + high) / 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
