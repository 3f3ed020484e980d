"""Measure the heights of panels, and estimate them at other sizes from earlier measurements."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import ceil

from aidcard.layout.panel import PanelLayout
from aidcard.layout.piece import PanelPiece
from aidcard.layout.regions import PageRegion, WrappedLines

# In em: the typical empty space at the end of a wrapped line.
_RAGGED = 1.4


@dataclass(frozen=True)
class MeasureRequest:
    panel: PanelLayout
    width: float
    size: float
    # The height available to a chart; 0 for other content.
    room: float

    @property
    def ems(self) -> float:
        return self.width / self.size


@dataclass(frozen=True, eq=False)
class PanelMetrics:
    """A panel's measurements at one width and font size, in points."""

    request: MeasureRequest
    # The top of each unit, then of each footnote, then the panel's whole height.
    tops: tuple[float, ...]
    # The height of the title bar on a piece that continues the panel.
    continued_title: float
    # The units above which a table's header is repeated, and the header's height.
    repeat: tuple[range, float]
    # How far the widest word sticks out.
    excess: float
    passages: tuple[WrappedLines, ...]
    # By unit, the height of each reminder, in em.
    reminders: dict[int, float]
    # For each side box: the unit that it starts in, and its bottom.
    side_boxes: tuple[tuple[int, float], ...] = ()
    exact: bool = True

    @property
    def panel(self) -> PanelLayout:
        return self.request.panel

    @property
    def width(self) -> float:
        return self.request.width

    def height(self, start: int = 0, stop: int | None = None) -> float:
        """Return the height of the piece with units `start` to `stop`, and its footnotes."""
        panel, tops = self.panel, self.tops
        stop = panel.units if stop is None else stop
        if not start and stop == panel.units:
            return tops[-1]
        footnotes = panel.footnotes_for(range(start, stop))
        notes = [note.unit for note in footnotes if note.original < 0]
        # A piece that ends beside a side box is as tall as that box.
        bottoms = (bottom for unit, bottom in self.side_boxes if start <= max(unit, 0) < stop)
        height = (
            max([tops[stop], *bottoms])
            + sum(tops[n + 1] - tops[n] for n in notes)
            + 0.4 * self.request.size
        )
        height += (
            sum(self.reminders[n.unit] for n in footnotes if n.original >= 0) * self.request.size
        )
        if not start:
            return height + 1.2
        header = self.repeat[1] if start in self.repeat[0] else 0
        return height - tops[start] + self.continued_title + header


@dataclass(frozen=True)
class PieceReading:
    """The raw measurements of one laid-out piece, in the form that is cached."""

    height: float
    units: dict[int, float]
    # The first unit under a table's header, the unit after the last, and the header's height.
    repeat: tuple[int, int, float]
    excess: float
    passages: list[WrappedLines]
    side_boxes: dict[int, float]

    @classmethod
    def of(cls, region: PageRegion) -> "PieceReading":
        units, height = region.repeat
        excess = max([0.0, *(mark.excess for mark in region.marks)])
        repeat = units.start, units.stop, height
        return cls(
            region.rect.height, region.units, repeat, excess, region.passages, region.side_boxes
        )


# Pieces, each with its width.
Sample = list[tuple[PanelPiece, float]]
# Lays out samples at one font size, and returns a reading for every piece of every sample.
ReadSamples = Callable[[list[Sample], float], list[list[PieceReading]]]


class PanelMeasurer:
    """Measures panels, or estimates their size.

    Estimates use only this object's own requests, so the disk cache cannot change a layout.
    """

    def __init__(self, read: ReadSamples) -> None:
        self._read = read
        self._known: dict[PanelLayout, dict[MeasureRequest, PanelMetrics]] = defaultdict(dict)

    def measure(self, requests: list[MeasureRequest]) -> list[PanelMetrics]:
        """Measure panels exactly. All requests in one call must have the same font size."""
        if new := [r for r in dict.fromkeys(requests) if r not in self._known[r.panel]]:
            readings = self._read([_sample(request) for request in new], new[0].size)
            for request, (whole, continued) in zip(new, readings, strict=True):
                self._known[request.panel][request] = _metrics(request, whole, continued)
        return [self._known[request.panel][request] for request in requests]

    def estimate(self, requests: list[MeasureRequest]) -> list[PanelMetrics]:
        """Return estimated metrics for each request, scaled from earlier measurements.

        A panel that was never measured is measured now. So is a drawing, since that is quick.
        """
        self.measure(
            [r for r in requests if r.panel.content.is_drawing or not self._known[r.panel]]
        )
        return [self._known[r.panel].get(r) or self._scale_nearest(r) for r in requests]

    def _scale_nearest(self, request: MeasureRequest) -> PanelMetrics:
        """Scale the nearest measurement, and estimate how its text wraps at the new width."""
        known = self._known[request.panel].values()
        base = min(known, key=lambda metrics: abs(metrics.request.ems - request.ems))
        scale, size = request.size / base.request.size, base.request.size
        wider = request.ems / base.request.ems
        heights = [b - a for a, b in pairwise((0, *base.tops))]
        rows: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
        for text in base.passages:
            room = text.room * wider if text.in_cell else text.room + base.width * (wider - 1)
            length = text.length + (text.lines - 1) * _RAGGED * size
            length = min(
                max(length, (text.lines - 1) * text.room + 1), text.lines * text.room - 0.01
            )
            lines = max(1, ceil(length / max(room, size)))
            if text.in_cell:
                rows[text.unit].append((text.lines, lines, text.leading))
            else:
                heights[text.unit + 1] += (lines - text.lines) * text.leading
        for unit, cells in rows.items():
            before, after, leading = map(max, zip(*cells, strict=True))
            heights[unit + 1] += (after - before) * leading
        excess = max(0, (base.width + base.excess) * scale - request.width)
        return replace(
            base,
            request=request,
            tops=tuple(top * scale for top in accumulate(heights)),
            continued_title=base.continued_title * scale,
            repeat=(base.repeat[0], base.repeat[1] * scale),
            side_boxes=tuple((unit, bottom * scale) for unit, bottom in base.side_boxes),
            excess=excess if base.excess > 0 else 0,
            exact=False,
        )


def _sample(request: MeasureRequest) -> Sample:
    """Return the two pieces to measure: the whole panel, and its "continued" title bar."""
    panel, units = request.panel, range(request.panel.units)
    context = max(map(panel.content.context, units), key=len, default="")
    whole = PanelPiece.of(panel, units, request.width, request.size, request.room)
    continued = PanelPiece(panel, range(0), None, continued=True, context=context)
    return [(whole, request.width), (continued, request.width)]


def _metrics(request: MeasureRequest, whole: PieceReading, continued: PieceReading) -> PanelMetrics:
    panel = request.panel
    tops = [whole.height]
    for unit in reversed(range(panel.units + len(panel.footnotes))):
        tops.append(whole.units.get(unit, tops[-1]))
    ends = pairwise([*continued.units.values(), continued.height - 0.25 * request.size])
    heights = {unit: b - a for unit, (a, b) in zip(continued.units, ends, strict=True)}
    return PanelMetrics(
        request=request,
        tops=tuple(reversed(tops)),
        continued_title=continued.height - sum(heights.values()),
        reminders={unit: height / request.size for unit, height in heights.items()},
        repeat=(range(*whole.repeat[:2]), whole.repeat[2]),
        excess=whole.excess if whole.excess > 0.3 else 0,
        passages=tuple(whole.passages),
        side_boxes=tuple(whole.side_boxes.items()),
    )
