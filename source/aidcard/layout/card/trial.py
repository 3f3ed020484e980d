"""Test whether a face's panels fit at one font size in one column grid.

An attempt chooses the areas where each panel may go, measures the panel in each, and packs the
results. Charts are sized last, since they adapt to the height that the other panels leave.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from aidcard.layout.card.columns import ColumnGrid, ColumnSpan
from aidcard.layout.card.face import FaceLayout, PanelPlacement
from aidcard.layout.card.pack import MIN_REORDER_GAIN, Packer
from aidcard.layout.card.slots import Slot, SlotGroup, group_slots, wide_panels_last
from aidcard.layout.metrics import MeasureRequest, PanelMeasurer, PanelMetrics
from aidcard.layout.panel import PanelLayout
from aidcard.layout.piece import BORDERS

# Height grows roughly with this power of the font size: lines get taller, and there are more.
_POWER = 1.6
# In em: the minimum height of a piece of a split panel.
_MIN_PIECE = 12
# With at least this many columns, a wide panel spans only the columns that it needs.
_MANY_COLUMNS = 4
TERMS_GAP = 2.0


@dataclass(frozen=True)
class TooWide:
    panel: PanelLayout
    width: float
    excess: float


@dataclass(frozen=True)
class FitAttempt:
    # The font size, in tenths of a point.
    tenths: int
    packer: Packer
    # The height of a page, without its line of terms.
    height: float
    groups: list[SlotGroup]
    # The height needed, as a share of the height available.
    load: float
    too_wide: TooWide | None = None
    # False if any height was estimated instead of measured.
    exact: bool = True

    @property
    def size(self) -> float:
        return self.tenths / 10

    @property
    def fits(self) -> bool:
        return self.load <= 1 and not self.too_wide

    @property
    def slots(self) -> list[Slot]:
        return [slot for group in self.groups for slot in group.slots]

    @property
    def used_area(self) -> float:
        return sum(slot.height * slot.extent.width for slot in self.slots)

    @property
    def next_size(self) -> int:
        """Estimate from this attempt the font size that would just fit."""
        if wide := self.too_wide:
            return int(self.tenths * wide.width / (wide.width + wide.excess))
        return int(self.tenths * max(self.load, 0.01) ** (-1 / _POWER))


# What to measure for each area where a panel is allowed, and the break before the panel.
_AreaOptions = tuple[dict[ColumnSpan, MeasureRequest], str]


@dataclass(frozen=True)
class Trials:
    """Tries font sizes and column grids for one face. `height` is a page's room for panels."""

    measurer: PanelMeasurer
    run: FaceLayout
    height: float
    # Whether a table or a chart that is too large for a page may be divided.
    divides: bool

    def terms(
        self, panels: Iterable[PanelLayout], size: float, exact: bool = True
    ) -> PanelMetrics | None:
        if not (terms := self.run.terms(panels)):
            return None
        request = MeasureRequest(terms, self.run.page.measure, size, 0)
        return self._measure([request], exact)[request]

    def attempt(
        self, grid: ColumnGrid, tenths: int, pages: int, exact: bool = False, force: bool = False
    ) -> FitAttempt:
        """Try one grid and font size. With `force`, pack the panels even if one is too wide."""
        face, size = self.run, tenths / 10
        packer = Packer(grid, face.any_order, min(_MIN_PIECE * size, self.height / 2))
        placements = [replace(p, panel=p.panel.at_size(size)) for p in face.placements]
        charts = [p for p in placements if p.panel.content.stretches]
        areas = _add_wider_areas({p: _allowed_areas(p, grid, size) for p in placements}, grid)
        options = {
            p: _area_options(p, areas[p], grid, size, self.height, self.divides)
            for p in placements
            if p not in charts
        }
        rigid = [part for parts in options.values() for part in parts]
        too_wide = _worst_excess(_requests(rigid))
        if too_wide and not force:
            return FitAttempt(tenths, packer, self.height, [], inf, too_wide)
        # Every page leaves room for all the face's terms, since it may need them.
        terms = self.terms(face.panels, size, exact)
        height = max(self.height - (terms.height() + TERMS_GAP if terms else 0), 1)
        metrics = self._measure(_requests(rigid), exact)
        others = [metrics[next(iter(requests.values()))] for requests, _ in rigid]
        taken = sum((other.height() + grid.gap) * other.width / grid.measure for other in others)
        for chart in charts:
            # On a single page, the charts share the height that the other panels leave.
            share = grid.width(areas[chart][0]) / grid.measure
            room = min(height, (height - taken) / len(charts) / share) if pages == 1 else height
            divides = self.divides and pages > 1
            options[chart] = _area_options(chart, areas[chart], grid, size, room, divides)
        in_order = [part for placement in placements for part in options[placement]]
        metrics = self._measure(_requests(in_order), exact)
        slots = _slots(in_order, metrics, grid, height, pages)
        groups = self._widen_single_panels(group_slots(slots, grid), grid, exact)
        load = packer.min_height(groups, pages) / height
        if face.any_order and (reordered := wide_panels_last(slots, grid)) != slots:
            regrouped = self._widen_single_panels(group_slots(reordered, grid), grid, exact)
            new_load = packer.min_height(regrouped, pages) / height
            if new_load < load * (1 - MIN_REORDER_GAIN):
                groups, load = regrouped, new_load
        used = [slot.extent for group in groups for slot in group.slots]
        measured = all(m.exact for m in (*metrics.values(), *used, *filter(None, [terms])))
        too_wide = _worst_excess(metrics, metrics.values())
        return FitAttempt(tenths, packer, height, groups, load, too_wide, measured)

    def _widen_single_panels(
        self, groups: list[SlotGroup], grid: ColumnGrid, exact: bool
    ) -> list[SlotGroup]:
        """Give the full width to a panel that is alone in its band and does not split."""
        free = {p.panel.at for p in self.run.placements if not p.steered}
        widened = []
        for group in groups:
            slot, panel = group.slots[0], group.slots[0].extent.panel
            alone = len(group.slots) == 1 and not slot.splits and slot.area != grid.full_width
            keeps_width = panel.content.is_drawing or self.run.shares or grid.gutter
            if alone and panel.at in free and not keeps_width:
                request = replace(slot.extent.request, width=grid.measure)
                areas = {grid.full_width: self._measure([request], exact)[request]}
                group = SlotGroup([replace(slot, areas=areas, area=grid.full_width)], (*areas,))
            widened.append(group)
        return widened

    def _measure(
        self, requests: list[MeasureRequest], exact: bool
    ) -> dict[MeasureRequest, PanelMetrics]:
        unique = list(dict.fromkeys(requests))
        found = self.measurer.measure(unique) if exact else self.measurer.estimate(unique)
        return dict(zip(unique, found, strict=True))


def _area_options(
    placement: PanelPlacement,
    areas: list[ColumnSpan],
    grid: ColumnGrid,
    size: float,
    height: float,
    divides: bool,
) -> list[_AreaOptions]:
    """Return what to measure for a panel in each of `areas`, and the break before it.

    The list has one such pair for each part of the panel, so only one unless it is divided.
    """
    panel = placement.panel
    room = panel.room(height, size)
    width = min(map(grid.width, areas)) - BORDERS
    parts = panel.divided(width, size, room) if divides else (panel,)

    def request(part: PanelLayout, area: ColumnSpan) -> MeasureRequest:
        part = part.folded(grid.width(area) - BORDERS, size, room, placement.fold)
        return MeasureRequest(part, grid.width(area), size, room if part.content.stretches else 0.0)

    return [
        ({area: request(part, area) for area in areas}, "" if n else placement.opens)
        for n, part in enumerate(parts)
    ]


def _allowed_areas(placement: PanelPlacement, grid: ColumnGrid, size: float) -> list[ColumnSpan]:
    """Return the spans of columns in which a panel may be placed.

    These are the ones that the author asks for, or else the narrowest that are wide enough.
    """
    panel, count = placement.panel, grid.count

    def suits(area: ColumnSpan) -> bool:
        return not panel.spans((grid.width(area) - BORDERS) / (placement.fold or 1), size)

    if placement.column:
        span = min(placement.span or 1, count)
        return [ColumnSpan(min(placement.column - 1, count - span), span)]
    if placement.span:
        areas = grid.areas(min(placement.span, count))
        widest = max(map(grid.width, areas))
        return [area for area in areas if grid.width(area) == widest or suits(area)]
    for span in range(1, count // 2 + 1 if count >= _MANY_COLUMNS else 2):
        if areas := [area for area in grid.areas(span) if suits(area)]:
            return areas
    return [grid.full_width]


def _add_wider_areas(
    allowed: dict[PanelPlacement, list[ColumnSpan]], grid: ColumnGrid
) -> dict[PanelPlacement, list[ColumnSpan]]:
    """Let panels that the author has not placed also use the wider areas of other panels."""
    merged = sorted({a for areas in allowed.values() for a in areas if 1 < a.span < grid.count})
    return {
        p: areas + [a for a in merged if a.span > areas[0].span and not p.steered]
        for p, areas in allowed.items()
    }


def _requests(options: list[_AreaOptions]) -> list[MeasureRequest]:
    return [request for requests, _ in options for request in requests.values()]


def _slots(
    options: list[_AreaOptions],
    metrics: dict[MeasureRequest, PanelMetrics],
    grid: ColumnGrid,
    height: float,
    pages: int,
) -> list[Slot]:
    """Make a slot for each panel. A panel may split only if it is taller than a column."""
    slots = []
    for rank, (requests, opens) in enumerate(options):
        areas = {area: metrics[request] for area, request in requests.items()}
        area = min(areas, key=lambda area: (area.span, areas[area].height()))
        slots.append(Slot(areas, area, 0, areas[area].panel.units, False, rank, opens))
    wide_height = sum(slot.height + grid.gap for slot in slots if slot.area == grid.full_width)
    # On a single page, full-width panels shorten the columns.
    column_height = max(height - wide_height, height / 2) if pages == 1 else height

    def splits(slot: Slot) -> bool:
        # A table that is folded in one column but not in another cannot be split between them.
        same_layout = len({option.panel for option in slot.areas.values()}) == 1
        limit = height if slot.area == grid.full_width else column_height
        return same_layout and slot.height > limit

    return [replace(slot, splits=splits(slot)) for slot in slots]


def _worst_excess(
    requests: Iterable[MeasureRequest], metrics: Iterable[PanelMetrics] = ()
) -> TooWide | None:
    found = [TooWide(measured.panel, measured.width, measured.excess) for measured in metrics]
    for request in dict.fromkeys(requests):
        excess = request.panel.content.excess(request.width - BORDERS, request.size, request.room)
        found.append(TooWide(request.panel, request.width, excess))
    return max((wide for wide in found if wide.excess > 0), key=lambda w: w.excess, default=None)
