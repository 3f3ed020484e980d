"""A flow chart as the content of a panel, whole or divided into parts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from aidcard.document.chart.content import ChartContent
from aidcard.document.inline import Inline, Inlines, Paragraph, inlines_of
from aidcard.layout.chart.arrange import Candidate
from aidcard.layout.chart.box import BoxGroup, ChartBox, ChartText
from aidcard.layout.chart.draw import EDGE, draw
from aidcard.layout.chart.graph import ChartGraph, Link
from aidcard.layout.chart.joining import side_by_side, with_lines
from aidcard.layout.chart.plan import ChartPlanner, Plan
from aidcard.layout.chart.sizes import STRIP_GAP
from aidcard.layout.chart.strip import Strip
from aidcard.layout.context import LayoutContext
from aidcard.layout.drawing import Drawing, Rect
from aidcard.layout.panel import ContentLayout, UnitCounter
from aidcard.layout.text import LEADING, MeasuredText
from aidcard.model.numbering import letters
from aidcard.model.phrases import Phrases
from aidcard.text.fonts import Fonts

# A chart with at most this many boxes may go in a column that is at least this wide.
_MAX_BOXES_IN_COLUMN, _MIN_COLUMN_WIDTH = 7, 19
# Below `_SMALL_TYPE` points, fitting matters more than penalties. Above `_LARGE_TYPE`, a larger
# font helps a reader little, so each point adds to the weight of penalties.
_SMALL_TYPE, _LARGE_TYPE, _WEIGHT_PER_POINT = 7.5, 11.0, 0.6
# In em: how near to the edge of the drawing a line may run.
_LANE_EDGE = 0.1
# A width, a font size and a height, in points.
_Room = tuple[float, float, float]


@dataclass(frozen=True)
class DrawnChart:
    unit: int
    # Measuring needs only the size, and drawing the lines between strips is slow.
    blank: Drawing
    draw: Callable[[], Drawing]
    # Each box and its arrows in words, for screen readers.
    described: tuple[str, ...]
    anchors: tuple[str, ...]

    @cached_property
    def drawing(self) -> Drawing:
        return self.draw()


class ChartPart:
    """The part of a divided chart that one panel holds."""

    def __init__(self, plan: Plan, number: int) -> None:
        self.plan, self.number = plan, number


@dataclass(frozen=True, eq=False)
class ChartLayout(ContentLayout):
    is_drawing = stretches = True

    unit: int
    # All the text that this part prints. `find_footnote_signs` searches every dataclass field, so
    # no other field may be a dataclass that leads to the text of another part.
    texts: tuple[MeasuredText, ...]
    planner: ChartPlanner
    fonts: Fonts
    say: Phrases
    part: ChartPart | None = None
    _plans: dict[_Room, Plan] = field(default_factory=dict, init=False)
    _parts: "dict[_Room, tuple[ChartLayout, ...]]" = field(default_factory=dict, init=False)

    @property
    def graph(self) -> ChartGraph:
        return self.planner.graph

    def spans(self, column: float, size: float) -> bool:
        wide = len(self.graph.boxes) > _MAX_BOXES_IN_COLUMN or self.graph.pinned_columns > 1
        return wide or column < _MIN_COLUMN_WIDTH * size

    def excess(self, width: float, size: float, room: float) -> float:
        planned, strip_width = self._planned_strips(width, size, room)
        return max(candidate.stretched(strip_width, 0).excess for candidate in planned) * size

    def too_wide(self) -> tuple[str, str]:
        if self.graph.pinned_columns > 1:
            return "", "pin its nodes to fewer columns"
        return super().too_wide()

    def divided(self, width: float, size: float, room: float) -> "tuple[ChartLayout, ...]":
        key = width, size, room
        across, down = width / size - 2 * EDGE, room / size - 2 * EDGE
        if self.part or down <= 2 * LEADING or self.plan(*key).fits(down):
            return (self,)
        if key not in self._parts:
            plan = self.planner.plan_in_parts(across, down - LEADING, _penalty_weight(size))
            parts = [self._part(plan, n) for n in range(plan.scheme.parts)] if plan else [self]
            self._parts[key] = tuple(parts)
        return self._parts[key]

    def _part(self, plan: Plan, number: int) -> "ChartLayout":
        boxes = (box for candidate in plan.part(number) for box in candidate.strip.boxes)
        return replace(self, texts=_texts(self.graph, boxes), part=ChartPart(plan, number))

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> DrawnChart:
        strips, top = self.strips(width, size, room, extra), EDGE + (LEADING if self.part else 0)
        blank = Drawing(width / size, top + max(strip.height for strip in strips) + EDGE, size)
        boxes = sorted(box for strip in strips for box in strip.boxes)
        anchors = tuple(anchor for box in boxes for anchor in self.graph.boxes[box].anchors)
        every = [candidate.strip for candidate in self.plan(width, size, room).strips]
        drawn = partial(self._draw, blank, strips, every, top)
        return DrawnChart(self.unit, blank, drawn, tuple(map(self._describe, boxes)), anchors)

    def joined(self, blank: Drawing, strips: list[Strip], top: float) -> Strip:
        """Return this part's strips side by side, with lines between them where possible."""
        step = (blank.width - 2 * EDGE + STRIP_GAP) / len(strips)
        chart = side_by_side(strips, [(EDGE + n * step, top) for n in range(len(strips))])
        homes = {box: n for n, strip in enumerate(strips) for box in strip.boxes}
        # A letter that another part uses must stay, and so must one that only avoids a crossing.
        wanted = {
            link.target
            for link in self.graph.links
            if link.target in homes and homes.get(link.source) != homes[link.target]
        } - {link.target for link in self.graph.links if link.source not in homes}
        area = Rect(0, top - EDGE, blank.width, blank.height - top + EDGE).inset(_LANE_EDGE)
        return with_lines(chart, area, wanted)

    def _draw(self, blank: Drawing, strips: list[Strip], every: list[Strip], top: float) -> Drawing:
        chart = self.joined(blank, strips, top)
        # The parts of a divided chart must agree on the letters, so they skip those not printed.
        lettered = every if self.part else [chart]
        named = {connector.box for strip in lettered for connector in strip.connectors}
        in_order = (box for strip in every for box in _top_to_bottom(strip) if box in named)
        names = {
            box: MeasuredText.of(self.fonts, (Inline(letters(n), bold=True),))
            for n, box in enumerate(in_order, 1)
        }
        draw(drawing := blank.blank(), self.graph, chart, names, self._caption())
        return drawing

    def drawings(self, shape: DrawnChart) -> list[Drawing]:
        return [shape.drawing]

    def plan(self, width: float, size: float, room: float) -> Plan:
        if self.part:
            return self.part.plan
        key = width, size, room
        if key not in self._plans:
            inner = width / size - 2 * EDGE, room / size - 2 * EDGE
            self._plans[key] = self.planner.plan_whole(*inner, _penalty_weight(size))
        return self._plans[key]

    def strips(self, width: float, size: float, room: float, extra: float = 0) -> list[Strip]:
        """Return the strips, each stretched towards the tallest strip's height plus `extra`."""
        planned, strip_width = self._planned_strips(width, size, room)
        height = max(candidate.strip.height for candidate in planned) + extra / size
        return [candidate.stretched(strip_width, height) for candidate in planned]

    def _planned_strips(
        self, width: float, size: float, room: float
    ) -> tuple[tuple[Candidate, ...], float]:
        """Return this part's strips as they were planned, and their common width."""
        planned = self.plan(width, size, room).part(self.part.number if self.part else 0)
        return planned, (width / size - 2 * EDGE - STRIP_GAP * (len(planned) - 1)) / len(planned)

    def _caption(self) -> MeasuredText | None:
        if not self.part:
            return None
        parts = self.part.plan.scheme.parts
        caption = self.say("chart-part", part=self.part.number + 1, parts=parts)
        return MeasuredText.of(self.fonts, (Inline(caption, italic=True, role="rule"),))

    def _describe(self, number: int) -> str:
        box = self.graph.boxes[number]
        phrases = [*(group.title for group in box.groups[-1:]), box.text, *box.asides]
        exits = map(self._describe_arrow, self.graph.exits[number])
        return " ".join([f"{number + 1}.", " · ".join(map(_plain, phrases)), *exits])

    def _describe_arrow(self, link: Link) -> str:
        label = f"{self.say('colon', words=_plain(link.label))} " if link.label else ""
        return f"({label}{self.say('goto-when')} {link.target + 1})"


def lay_out_chart(chart: ChartContent, context: LayoutContext, units: UnitCounter) -> ChartLayout:
    fonts, say, size = context.fonts, context.say, context.size

    def line(words: Inlines) -> ChartText:
        return ChartText(fonts, (Paragraph(words),), size)

    groups = [
        BoxGroup(line(group.title), line(group.continued), group.faint, group.colour)
        for group in chart.groups
    ]
    boxes = tuple(
        ChartBox(
            box.outline,
            ChartText(fonts, box.body, size),
            tuple(ChartText(fonts, aside, size) for aside in box.asides),
            tuple(groups[index] for index in box.groups),
            box.column,
            box.faint,
            box.anchors,
            box.colour,
        )
        for box in chart.boxes
    )
    links = tuple(
        Link(arrow.source, arrow.target, line(arrow.label) if arrow.label else None)
        for arrow in chart.arrows
    )
    graph = ChartGraph(boxes, links, chart.fixed)
    planner = ChartPlanner(graph, partial(_link_to_part, context))
    return ChartLayout(units.add(), _texts(graph, range(len(boxes))), planner, fonts, say)


def _penalty_weight(size: float) -> float:
    return 0 if size < _SMALL_TYPE else 1 + _WEIGHT_PER_POINT * max(0, size - _LARGE_TYPE)


def _link_to_part(context: LayoutContext, link: Link, part: int) -> Link:
    """Add "to part N" to a link's label. The page number is not known at this stage."""
    hint = (Inline(context.say("chart-to-part", part=part), italic=True, role="rule", whole=True),)
    body = (*(link.label.body if link.label else ()), Paragraph(hint))
    return replace(link, label=ChartText(context.fonts, body, context.size))


def _texts(graph: ChartGraph, boxes: Iterable[int]) -> tuple[MeasuredText, ...]:
    texts: list[MeasuredText] = []
    for number in boxes:
        box = graph.boxes[number]
        texts += (box.text, *box.asides, *(group.title for group in box.groups))
        texts += (link.label for link in graph.exits[number] if link.label)
    return tuple(texts)


def _top_to_bottom(strip: Strip) -> list[int]:
    return sorted(strip.boxes, key=lambda box: (strip.boxes[box].y, strip.boxes[box].x))


def _plain(text: MeasuredText) -> str:
    return " ".join(" ".join(inline.text for inline in inlines_of(text.body)).split())
