"""Turn the laid-out strips of a chart into a drawing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from math import copysign, dist

from aidcard.document.change_marks import is_marked
from aidcard.layout.chart.box import ASIDE_GAP, ASIDE_PAD, NOTCH, PAD, TIP, ChartBox
from aidcard.layout.chart.graph import ChartGraph, Link
from aidcard.layout.chart.joining import ends_at
from aidcard.layout.chart.sizes import RADIUS
from aidcard.layout.chart.strip import ArrowPath, Connector, GroupFrame, Strip
from aidcard.layout.drawing import Drawing, Point, Rect, path_through
from aidcard.layout.text import LEADING, MeasuredText, WrappedText
from aidcard.model.colours import Colour

EDGE = 0.6
# The radius of a line's corners, the length of an arrowhead, and half the gap at a crossing.
_CORNER, _HEAD, _CROSSING_GAP = 0.35, 0.55, 0.22
# A straight stretch of this length, in a line between strips, gets an arrowhead in its middle.
_LONG_STRETCH = 12


def draw(
    drawing: Drawing,
    graph: ChartGraph,
    chart: Strip,
    names: Mapping[int, MeasuredText],
    caption: MeasuredText | None,
) -> None:
    """Draw a chart into an empty drawing. `names` has the connectors' letters, by target box."""
    painter = _StripPainter(drawing)
    if caption:
        line = Rect(EDGE, EDGE / 2, drawing.width - 2 * EDGE, LEADING)
        painter.text(caption.wrap(caption.max_width), line, 1, "ink")
    links = {link: f"link{n}" for n, link in enumerate(graph.links)}
    for frame in chart.frames:
        with painter.in_colour(frame.group.colour):
            painter.frame(frame)
    painter.arrows(chart, links, _links_by_connector(chart, links))
    for number, rect in chart.boxes.items():
        with painter.in_colour(graph.boxes[number].colour):
            painter.box(graph.boxes[number], rect, f"box{number}")
    for label in chart.labels:
        painter.text(label.wrapped, label.rect, label.align, "strong")
    for connector in chart.connectors:
        painter.connector(connector, names[connector.box])


def _links_by_connector(chart: Strip, links: Mapping[Link, str]) -> dict[int, str]:
    """Return, for each box, the names of the links that reach it through a connector."""
    found: dict[int, list[str]] = defaultdict(list)
    exits = [connector for connector in chart.connectors if not connector.entry]
    for arrow in chart.arrows:
        if arrow.link and any(ends_at(arrow, connector) for connector in exits):
            found[arrow.target].append(links.get(arrow.link, ""))
    return {box: " ".join(names) for box, names in found.items()}


class _StripPainter:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing

    @contextmanager
    def in_colour(self, colour: Colour | None) -> Iterator[None]:
        """Give a colour to everything that is drawn in a `with` block."""
        whole, self.drawing = self.drawing, Drawing(0, 0)
        yield
        part, self.drawing = self.drawing.coloured(colour), whole
        whole.figures += part.figures
        whole.lines += part.lines

    def text(self, wrapped: WrappedText, frame: Rect, align: float, tone: str) -> None:
        self.drawing.lines += wrapped.lines(frame.x, frame.y, frame.width, align, tone)

    def _rect(self, role: str, rect: Rect, radius: float, part: str = "") -> None:
        self.drawing.add(role, rect, radius, part=part)

    def _polygon(self, role: str, points: list[Point], part: str) -> None:
        self.drawing.add(role, path=path_through(points, close=True), part=part)

    def frame(self, frame: GroupFrame) -> None:
        self._rect("frame", frame.rect, 0.45)
        tone = "faint" if frame.group.faint else "ink"
        self.text(frame.title.wrapped, frame.title.rect, 0, tone)

    def connector(self, connector: Connector, name: MeasuredText) -> None:
        x, y = connector.centre
        role, tone = ("entry", "strong") if connector.entry else ("connector", "on-accent")
        self._rect(role, Rect(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS), RADIUS)
        self.text(name.wrap(9), Rect(x - 1, y - LEADING / 2, 2, LEADING), 0.5, tone)

    def box(self, box: ChartBox, rect: Rect, part: str) -> None:
        left, right, top, bottom = rect.x, rect.right, rect.y, rect.bottom
        role: str = "faint" if box.faint else box.outline
        if any(is_marked(text.body) for text in (box.text, *box.asides)):
            self._rect("changed", rect.inset(-0.3), 0.4)
        if box.outline == "question":
            middle = top + rect.height / 2
            upper = [(left, middle), (left + TIP, top), (right - TIP, top), (right, middle)]
            self._polygon(role, [*upper, (right - TIP, bottom), (left + TIP, bottom)], part)
        elif box.outline == "away":
            bottom -= NOTCH
            foot = [(right, bottom), (left + rect.width / 2, rect.bottom), (left, bottom)]
            self._polygon(role, [(left, top), (right, top), *foot], part)
        else:
            radius = min(rect.height / 2, 0.95) if box.outline == "end" else 0.2
            self._rect(role, rect, radius, part)
        inner = rect.width - 2 * box.margin
        # Text with bullets is left-aligned, and so is an action of several lines.
        long_action = box.outline == "action" and box.text.length >= 2.5 * inner
        centred = not (box.text.has_list or long_action)
        text = box.text.balanced(inner) if centred else box.text.wrap(inner)
        asides = [aside.wrap(inner - 2 * PAD) for aside in box.asides]
        height = text.height + sum(aside.height + 2 * ASIDE_PAD + ASIDE_GAP for aside in asides)
        y = (top + bottom - height) / 2
        tone = "faint" if box.faint else "reverse" if box.outline == "end" else "ink"
        self.text(text, Rect(left + box.margin, y, inner, 0), 0.5 if centred else 0, tone)
        y += text.height
        for aside in asides:
            y += ASIDE_GAP
            width = aside.width + 2 * PAD
            x = left + box.margin + (inner - width) * (0.5 if centred else 1)
            role = "faint" if box.faint else "aside"
            self._rect(role, Rect(x, y, width, aside.height + 2 * ASIDE_PAD), 0.3)
            self.text(aside, Rect(x, y + ASIDE_PAD, width, 0), 0.5, role)
            y += aside.height + 2 * ASIDE_PAD

    def arrows(
        self, strip: Strip, links: Mapping[Link, str], via_connector: Mapping[int, str]
    ) -> None:
        for arrow in sorted(strip.arrows, key=lambda arrow: not arrow.is_long):
            # A link to another part of a divided chart is a copy, and so is not in `links`.
            part = links.get(arrow.link, "") if arrow.link else via_connector.get(arrow.target, "")
            crossings = list({point for crosser, _, point in strip.crossings if crosser is arrow})
            path = self._path(arrow, crossings)
            if arrow.link and arrow.link.label and is_marked(arrow.link.label.body):
                self.drawing.add("changed-wire", path=path)
            # A line back to an earlier strip has its own colour, to be easier to follow.
            is_back = arrow.is_long and arrow.points[-1][0] < arrow.points[0][0]
            self.drawing.add("back-wire" if is_back else "wire", path=path, part=part)
            self._head(arrow.points[-2], arrow.points[-1], part)
            for a, b in pairwise(arrow.points) if arrow.is_long else ():
                middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
                is_clear = all(dist(middle, point) > 1 for *_, point in strip.crossings)
                if dist(a, b) > _LONG_STRETCH and is_clear:
                    self._head(a, middle, part, "back-head" if is_back else "head")

    def _head(self, start: Point, tip: Point, part: str, role: str = "head") -> None:
        dx, dy = _direction(start, tip)
        x, y, half = tip[0] - dx * _HEAD, tip[1] - dy * _HEAD, _HEAD * 0.42
        barbs = (x + dy * half, y + dx * half), (x - dy * half, y - dx * half)
        self._polygon(role, [tip, *barbs], part)

    def _path(self, arrow: ArrowPath, crossings: list[Point]) -> str:
        """Return an SVG path with round corners, and a gap wherever another arrow crosses."""

        def at(point: Point, unit: Point = (0, 0), distance: float = 0) -> str:
            x, y = point[0] + unit[0] * distance, point[1] + unit[1] * distance
            return f"{x:.3f} {y:.3f}"

        segments = list(pairwise(arrow.points))
        lengths = [abs(b[0] - a[0]) + abs(b[1] - a[1]) for a, b in segments]
        path = f"M{at(arrow.points[0])}"
        for n, (start, end) in enumerate(segments):
            unit = _direction(start, end)
            level = (point for point in crossings if point[1] == start[1])
            passed = [(x, y) for x, y in level if (x - start[0]) * (x - end[0]) < 0]
            for crossing in sorted(passed, key=lambda point: point[0] * unit[0]):
                path += f"L{at(crossing, unit, -_CROSSING_GAP)}M{at(crossing, unit, _CROSSING_GAP)}"
            if n == len(segments) - 1:
                return f"{path}L{at(end, unit, -_HEAD * 0.8)}"
            corner = min(_CORNER, lengths[n] / 2, lengths[n + 1] / 2)
            after = at(end, _direction(*segments[n + 1]), corner)
            path += f"L{at(end, unit, -corner)}Q{at(end)} {after}"
        return path


def _direction(start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (copysign(1, dx), 0) if abs(dx) > abs(dy) else (0, copysign(1, dy))
