"""Finds the number of columns and the largest type at which a run of panels fits its pages.

A layout is slow and a guess is quick, so guesses choose what to measure. The answer is a size
that was measured to fit, in columns where the next size was measured not to.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from aidcard.compose.card import Run
from aidcard.compose.panel import Panel
from aidcard.render.gauge import Extent, Gauge, Request
from aidcard.render.pack import WORTH_MOVING, Band, Packer, Slot
from aidcard.render.templates import BORDERS

# Sizes of type are counted in tenths of a point.
SMALLEST, USUAL = 60, 90
# A column's width in em: the least that reads well, and the best.
_NARROWEST, _BEST = 14, 27
# Each em by which a column is narrower than this must buy type that is larger by this share.
_NARROW, _NARROW_COST = 24, 0.015
# Height goes roughly with this power of the size, since lines grow both taller and more.
_POWER = 1.6
_ANY_PAGES = 1_000_000
_LARGEST_ON_SMALL_CARDS = 110
# In em: no piece of a panel is cut to less than this.
_LEAST_PIECE = 12
TERMS_GAP = 2.0


@dataclass(frozen=True)
class TooWide:
    panel: Panel
    width: float
    excess: float


@dataclass(frozen=True)
class Trial:
    """A run at one size of type in one number of columns."""

    tenths: int
    packer: Packer
    # Of a page, less its line of terms.
    height: float
    slots: list[tuple[Slot, bool]]
    # The height that it needs, as a share of what there is.
    load: float
    too_wide: TooWide | None = None
    # Measured, and not guessed.
    exact: bool = True

    @property
    def size(self) -> float:
        return self.tenths / 10

    @property
    def fits(self) -> bool:
        return self.load <= 1 and not self.too_wide

    @property
    def area(self) -> float:
        return sum(slot.height * slot.extent.width for slot, _ in self.slots)

    @property
    def promising(self) -> int:
        """The size that would just fit, going by this one."""
        if wide := self.too_wide:
            return int(self.tenths * wide.width / (wide.width + wide.excess))
        return int(self.tenths * max(self.load, 0.01) ** (-1 / _POWER))


@dataclass(frozen=True)
class Fit:
    trial: Trial
    pages: list[list[Band]]


class Fitter:
    def __init__(self, gauge: Gauge, run: Run, height: float, gap: float) -> None:
        self.gauge, self.run, self.height, self.gap = gauge, run, height, gap
        self.width = run.page.measure
        limits = [int(10 * panel.content.largest) for panel in run.panels]
        self.largest = min(limits + [_LARGEST_ON_SMALL_CARDS] * run.page.small)
        most = max(1, int(self.width / (_NARROWEST * 0.9 * USUAL / 10)))
        ideal = self.width / (_BEST * USUAL / 10)
        self.counts = sorted(range(1, most + 1), key=lambda count: abs(count - ideal))[:4]

    def fit(self) -> Fit:
        """The best that can be done, which at the smallest type may still not fit."""
        pages = self.run.pages or self._pages_needed()
        if best := self._best(pages, self.largest):
            count, above = best.packer.columns, best.tenths + 1
            best = self._largest(count, pages, above, above, self.largest, exact=True) or best
        else:
            trials = [self._try(count, SMALLEST, pages, exact=True) for count in self.counts]
            best = min(trials, key=lambda t: (t.too_wide.excess if t.too_wide else 0, t.load))
            best = self._try(best.packer.columns, SMALLEST, pages, exact=True, regardless=True)
        return Fit(best, self._pour(best, pages))

    def _best(self, pages: int, ceiling: int) -> Trial | None:
        """Measure the best guess until one holds; each measurement sharpens the guesses."""
        ceilings = dict.fromkeys(self.counts, ceiling)
        start = USUAL
        while True:
            found = [self._largest(n, pages, SMALLEST, start, top) for n, top in ceilings.items()]
            best = max(filter(None, found), key=self._merit, default=None)
            if not best or best.exact:
                return best
            count, start = best.packer.columns, best.tenths
            if not self._try(count, start, pages, exact=True).fits:
                ceilings[count] = start - 1

    def _merit(self, trial: Trial) -> tuple[float, float]:
        count = trial.packer.columns
        short = max(0, _NARROW - self._column(count) / trial.size) if count > 1 else 0
        return trial.tenths * (1 - _NARROW_COST * short), trial.area

    def _pour(self, trial: Trial, pages: int) -> list[list[Band]]:
        if not trial.fits:
            slots = [(replace(slot, splits=True), wide) for slot, wide in trial.slots]
            return trial.packer.pour(slots, trial.height) or [[[[slot]]] for slot, _ in slots]
        # Pages that are nearly full share what is spare; else the last one is left short.
        shared = trial.height * trial.load + 0.01
        full = trial.packer.pour(trial.slots, trial.height + 0.01) or []
        if pages > 1 and (trial.load > 0.85 or not 0 < len(full) <= pages):
            return trial.packer.pour(trial.slots, shared) or full
        return full

    def _pages_needed(self) -> int:
        """At the usual size of type, or else at the largest at which each panel fits a page."""
        best = self._best(_ANY_PAGES, USUAL)
        if not best:
            return _ANY_PAGES
        trials = [best, *(self._try(count, best.tenths, _ANY_PAGES) for count in self.counts)]
        needs = [(len(t.packer.pour(t.slots, t.height) or ()), t) for t in trials if t.fits]
        _, fewest = min(needs, key=lambda need: need[0] or inf)
        fewest = self._try(fewest.packer.columns, best.tenths, _ANY_PAGES, exact=True)
        kept = fewest if fewest.fits else best
        return len(kept.packer.pour(kept.slots, kept.height) or ()) or 1

    def _largest(
        self, count: int, pages: int, floor: int, tenths: int, ceiling: int, exact: bool = False
    ) -> Trial | None:
        """Each trial suggests the next size, until two sizes side by side tell."""
        if count > 1:
            ceiling = min(ceiling, int(10 * self._column(count) / _NARROWEST))
        best, tries = None, 0
        while floor <= ceiling:
            trial = self._try(count, min(max(tenths, floor), ceiling), pages, exact)
            if trial.fits:
                best, floor = trial, trial.tenths + 1
            else:
                ceiling = trial.tenths - 1
            tries += 1
            tenths = trial.promising if tries < 6 else (floor + ceiling) // 2
        return best

    def _column(self, count: int) -> float:
        return (self.width - self.gap * (count - 1)) / count

    def terms(self, panels: Iterable[Panel], size: float, exact: bool = True) -> Extent | None:
        if not (terms := self.run.terms(panels)):
            return None
        return self._extents([Request(terms, self.width, size, 0)], exact)[0]

    def _extents(self, requests: list[Request], exact: bool) -> list[Extent]:
        return self.gauge.measure(requests) if exact else self.gauge.guess(requests)

    def _try(
        self, count: int, tenths: int, pages: int, exact: bool = False, regardless: bool = False
    ) -> Trial:
        run, size, column = self.run, tenths / 10, self._column(count)
        wide = [count == 1 or each.content.spans(column - BORDERS, size) for each in run.panels]
        requests = [
            Request(panel, self.width if spans else column, size, 0)
            for panel, spans in zip(run.panels, wide, strict=True)
        ]
        packer = Packer(count, self.gap, run.any_order, min(_LEAST_PIECE * size, self.height / 2))
        rigid = [each for each in requests if not each.panel.content.stretches]
        too_wide = _widest(rigid)
        if too_wide and not regardless:
            return Trial(tenths, packer, self.height, [], inf, too_wide)
        # Every page leaves room for all the run's terms, since it may need them.
        terms = self.terms(run.panels, size, exact)
        height = max(self.height - (terms.height() + TERMS_GAP if terms else 0), 1)
        others = self._extents(rigid, exact)
        taken = sum((each.height() + self.gap) * each.width / self.width for each in others)
        requests = _with_room(requests, height - taken if pages == 1 else height, pages == 1)
        extents = self._extents(requests, exact)
        too_wide = _widest(requests, extents)
        slots = self._slots(list(zip(extents, wide, strict=True)), height, pages)
        load = packer.least_height(slots, pages) / height
        if run.any_order and (gathered := _gathered(slots)) != slots:
            other = packer.least_height(gathered, pages) / height
            slots, load = (gathered, other) if other < load * (1 - WORTH_MOVING) else (slots, load)
        measured = all(each.exact for each in (*extents, *filter(None, [terms])))
        return Trial(tenths, packer, height, slots, load, too_wide, measured)

    def _slots(
        self, extents: list[tuple[Extent, bool]], height: float, pages: int
    ) -> list[tuple[Slot, bool]]:
        """A panel splits only if it is taller than a column. Wide ones shorten a lone page's."""
        across = sum(extent.height() + self.gap for extent, wide in extents if wide)
        short = max(height - across, height / 2) if pages == 1 else height
        return [
            (Slot(each, 0, each.panel.units, each.height() > (height if wide else short), n), wide)
            for n, (each, wide) in enumerate(extents)
        ]


def _with_room(requests: list[Request], height: float, shared: bool) -> list[Request]:
    """Tell each chart what height it may hope for, after its title bar and its lines of text."""
    charts = [each for each in requests if each.panel.content.stretches]
    given = []
    for each in requests:
        lines = each.panel.units - 1 + len(each.panel.footnotes)
        room = height / (len(charts) if shared and charts else 1) - each.size * (2.2 + 1.4 * lines)
        # In whole lines, so that a chart is not planned again for a hair's difference.
        given.append(replace(each, room=room // each.size * each.size) if each in charts else each)
    return given


def _gathered(slots: list[tuple[Slot, bool]]) -> list[tuple[Slot, bool]]:
    """With no wide panel between two narrow ones, where it would leave a hole beside each."""
    first = next((n for n, (_, wide) in enumerate(slots) if not wide), 0)
    return slots[:first] + sorted(slots[first:], key=lambda each: each[1])


def _widest(requests: list[Request], extents: Iterable[Extent] = ()) -> TooWide | None:
    found = [TooWide(each.panel, each.width, each.excess) for each in extents]
    for each in requests:
        excess = each.panel.content.excess(each.width - BORDERS, each.size, each.room)
        found.append(TooWide(each.panel, each.width, excess))
    return max((each for each in found if each.excess > 0), key=lambda e: e.excess, default=None)
