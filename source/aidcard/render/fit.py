"""Finds the number of columns and the largest type at which a run of panels fits its pages."""

from dataclasses import dataclass, replace
from math import inf

from aidcard.compose.card import Run
from aidcard.compose.panel import Panel
from aidcard.render.gauge import Gauge, Request
from aidcard.render.pack import Band, Packer, Slot
from aidcard.render.templates import BORDERS

# Sizes of type are counted in tenths of a point.
SMALLEST, USUAL, LARGEST = 60, 90, 140
# A column's width in em: the least that reads well, and the best.
_NARROWEST, _BEST = 14, 27
# Height goes roughly with this power of the size, since lines grow both taller and more.
_POWER = 1.6
_SLACK = 0.3


@dataclass(frozen=True)
class Trial:
    """A run at one size of type in one number of columns."""

    tenths: int
    packer: Packer
    room: float
    slots: list[tuple[Slot, bool]]
    # The height that it needs, as a share of what there is.
    load: float
    # A panel that is too wide, by how much, and the share of this size that might do.
    too_wide: tuple[Panel, float, float] | None = None

    @property
    def size(self) -> float:
        return self.tenths / 10

    @property
    def fits(self) -> bool:
        return self.load <= 1 and not self.too_wide

    @property
    def area(self) -> float:
        return sum(slot.height * slot.extent.width for slot, _ in self.slots)


@dataclass(frozen=True)
class Fit:
    trial: Trial
    pages: list[list[Band]]


class Fitter:
    def __init__(self, gauge: Gauge, run: Run, height: float, gap: float) -> None:
        self.gauge, self.run, self.height, self.gap = gauge, run, height, gap
        self.width = run.page.measure
        most = max(1, int(self.width / (_NARROWEST * 0.9 * USUAL / 10)))
        ideal = self.width / (_BEST * USUAL / 10)
        self.counts = sorted(range(1, most + 1), key=lambda count: abs(count - ideal))[:4]

    def fit(self) -> Fit:
        """The best that can be done, which at the smallest type may still not fit."""
        pages = self.run.pages or self._pages_needed()
        best: Trial | None = None
        for count in self.counts:
            floor = min(best.tenths + 1, LARGEST) if best else SMALLEST
            trial = self._largest(count, pages, floor, floor if best else USUAL)
            if trial and (not best or (trial.tenths, trial.area) > (best.tenths, best.area)):
                best = trial
        if best is None:
            trials = [self._try(count, SMALLEST, pages) for count in self.counts]
            best = min(trials, key=lambda t: (t.too_wide[1] if t.too_wide else 0, t.load))
            best = self._try(best.packer.columns, SMALLEST, pages, regardless=True)
        return Fit(best, self._pour(best, pages))

    def _pour(self, trial: Trial, pages: int) -> list[list[Band]]:
        # Pages that are nearly full share what is spare; else the last one is left short.
        height = self.height * (trial.load if 0.85 < trial.load < 1 and pages > 1 else 1)
        if not trial.fits:
            slots = [(replace(slot, splits=True), wide) for slot, wide in trial.slots]
            return trial.packer.pour(slots, height) or [[[[slot]]] for slot, _ in slots]
        for tried in (height + 0.01, self.height + 0.01):
            if (poured := trial.packer.pour(trial.slots, tried)) and len(poured) <= pages:
                return poured
        return trial.packer.pour(trial.slots, self.height * trial.load + 0.01) or []

    def _pages_needed(self) -> int:
        """At the usual size of type, or else at the largest at which each panel fits a page."""
        many = 1_000_000
        for counts in (self.counts[:2], self.counts):
            trials = [self._largest(count, many, SMALLEST, USUAL, USUAL) for count in counts]
            if found := [trial for trial in trials if trial]:
                size = max(trial.tenths for trial in found)
                poured = [t.packer.pour(t.slots, self.height) for t in found if t.tenths == size]
                return min(len(pages or ()) for pages in poured) or 1
        return many

    def _largest(
        self, count: int, pages: int, floor: int, tenths: int, ceiling: int = LARGEST
    ) -> Trial | None:
        """Each trial's load suggests the next size, until two sizes side by side tell."""
        if count > 1:
            ceiling = min(ceiling, int(10 * self._column(count) / _NARROWEST))
        best, tries = None, 0
        while floor <= ceiling:
            trial = self._try(count, min(max(tenths, floor), ceiling), pages)
            if trial.fits:
                best, floor = trial, trial.tenths + 1
            else:
                ceiling = trial.tenths - 1
            scale = trial.too_wide[2] if trial.too_wide else max(trial.load, 0.01) ** (-1 / _POWER)
            tries += 1
            tenths = int(trial.tenths * scale) if tries < 5 else (floor + ceiling) // 2
        return best

    def _column(self, count: int) -> float:
        return (self.width - self.gap * (count - 1)) / count

    def _try(self, count: int, tenths: int, pages: int, regardless: bool = False) -> Trial:
        run, size, column = self.run, tenths / 10, self._column(count)
        panels = [*run.panels, *([run.terms] if run.terms else [])]
        wide = [
            p is run.terms or count == 1 or p.content.spans(column - BORDERS, size) for p in panels
        ]
        # What is left for a drawing, after a title bar and a line or two for each other unit.
        others = max((p.units - 1 for p in run.panels if p.content.stretches), default=0)
        room = self.height - size * (2.2 + 1.5 * others + 3 * bool(run.terms))
        requests = [
            Request(panel, self.width if spans else column, size, room)
            for panel, spans in zip(panels, wide, strict=True)
        ]
        packer = Packer(count, self.gap, run.any_order)
        too_wide = _widest(
            requests, [r.panel.content.excess(r.width - BORDERS, size, room) for r in requests]
        )
        if too_wide and not regardless:
            return Trial(tenths, packer, room, [], inf, too_wide)
        extents = self.gauge.measure(requests)
        too_wide = too_wide or _widest(requests, [e.excess * (e.excess > _SLACK) for e in extents])
        # A panel splits only if it is taller than a column. Wide panels shorten a lone page's.
        across = sum(e.height() + self.gap for e, spans in zip(extents, wide, strict=True) if spans)
        slots = []
        for rank, (extent, spans) in enumerate(zip(extents, wide, strict=True)):
            tallest = self.height - (across if pages == 1 and not spans else 0)
            splits = extent.height() > tallest and bool(extent.panel.title or len(run.panels) == 1)
            slots.append((Slot(extent, 0, extent.panel.units, splits, rank), spans))
        load = packer.least_height(slots, pages) / self.height
        return Trial(tenths, packer, room, slots, load, too_wide)


def _widest(requests: list[Request], excesses: list[float]) -> tuple[Panel, float, float] | None:
    excess, request = max(zip(excesses, requests, strict=True), key=lambda pair: pair[0])
    if excess <= 0:
        return None
    return request.panel, excess, request.width / (request.width + excess)
