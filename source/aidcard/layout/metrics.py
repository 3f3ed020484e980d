"""Measure the heights of panels, and estimate them at other sizes from earlier measurements."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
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


@dataclass(frozen=True)
class Continuation:
    """The heights, in em, of what a piece adds if it continues a panel."""

    title: float
    # By unit.
    reminders: dict[int, float]


@dataclass(frozen=True, eq=False)
class PanelMetrics:
    """A panel's measurements at one width and font size, in points."""

    request: MeasureRequest
    # The top of each unit, then of each footnote, then the panel's whole height.
    tops: tuple[float, ...]
    # It is measured only if the panel is split.
    continuation: Callable[[], Continuation]
    # The units above which a table's header is repeated, and the header's height.
    repeat: tuple[range, float]
    # How far the widest word sticks out.
    excess: float
    passages: tuple[WrappedLines, ...]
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
        reminders = (self.continuation().reminders[n.unit] for n in footnotes if n.original >= 0)
        height += sum(reminders) * self.request.size
        if not start:
            return height + 1.2
        header = self.repeat[1] if start in self.repeat[0] else 0
        return height - tops[start] + self.continuation().title * self.request.size + header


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


# A piece and its width.
Sample = tuple[PanelPiece, float]
# Lays out samples at one font size.
ReadSamples = Callable[[list[Sample], float], list[PieceReading]]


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
            for request, reading in zip(new, readings, strict=True):
                continuation = cache(partial(_continuation, self._read, request))
                self._known[request.panel][request] = _metrics(request, reading, continuation)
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
            repeat=(base.repeat[0], base.repeat[1] * scale),
            side_boxes=tuple((unit, bottom * scale) for unit, bottom in base.side_boxes),
            excess=excess if base.excess > 0 else 0,
            exact=False,
        )


def _sample(request: MeasureRequest) -> Sample:
    units, width = range(request.panel.units), request.width
    return PanelPiece.of(request.panel, units, width, request.size, request.room), width


def _continuation(read: ReadSamples, request: MeasureRequest) -> Continuation:
    panel, size = request.panel, request.size
    context = max(map(panel.content.context, range(panel.units)), key=len, default="")
    piece = PanelPiece(panel, range(0), None, continued=True, context=context)
    (reading,) = read([(piece, request.width)], size)
    ends = pairwise([*reading.units.values(), reading.height - 0.25 * size])
    heights = {unit: (b - a) / size for unit, (a, b) in zip(reading.units, ends, strict=True)}
    return Continuation(reading.height / size - sum(heights.values()), heights)


def _metrics(
    request: MeasureRequest, whole: PieceReading, continuation: Callable[[], Continuation]
) -> PanelMetrics:
    panel = request.panel
    tops = [whole.height]
    for unit in reversed(range(panel.units + len(panel.footnotes))):
        tops.append(whole.units.get(unit, tops[-1]))
    return PanelMetrics(
        request=request,
        tops=tuple(reversed(tops)),
        continuation=continuation,
        repeat=(range(*whole.repeat[:2]), whole.repeat[2]),
        excess=whole.excess if whole.excess > 0.3 else 0,
        passages=tuple(whole.passages),
        side_boxes=tuple(whole.side_boxes.items()),
    )
