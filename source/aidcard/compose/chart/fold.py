"""Chooses a chart's layout: an order of its boxes, cut into strips that stand side by side."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from random import Random

from aidcard.compose.chart.graph import Graph
from aidcard.compose.chart.place import place
from aidcard.compose.chart.route import Routing, route
from aidcard.compose.chart.strip import Strip, lay_out

STRIP_GAP = 1.3
_NARROWEST_STRIP, _NARROWEST_COLUMN = 19.0, 8.5
_MOST_STRIPS, _MOST_COLUMNS = 6, 8
# What a reader pays for each, as a share of the chart's height.
_CONNECTOR, _CROSSING, _BEND = 0.03, 0.04, 0.004
_RETRIES = 40


@dataclass(frozen=True)
class Candidate:
    routing: Routing
    strip: Strip
    clutter: float


@dataclass(frozen=True)
class Plan:
    strips: tuple[Candidate, ...]
    strip_width: float

    @property
    def height(self) -> float:
        return max(each.strip.height for each in self.strips)

    @property
    def excess(self) -> float:
        return max(each.strip.excess for each in self.strips)

    @property
    def clutter(self) -> float:
        return sum(each.clutter for each in self.strips)

    @property
    def score(self) -> tuple[float, float]:
        return self.excess, self.height * (1 + self.clutter)


def choose_plan(graph: Graph, width: float, room: float, squeeze: bool) -> Plan:
    """The best trade of height against clutter, or a tidier plan that fits the room as well.

    With `squeeze`, any plan that fits is better than none.
    """
    counts = range(1, min(int(width // _NARROWEST_STRIP), _MOST_STRIPS, len(graph.boxes) // 3) + 1)
    planner = _Planner(graph)
    plans = [planner.plan(o, count, width) for o in graph.orders for count in counts or [1]]
    best = min(plans, key=lambda plan: plan.score)
    fitting = [plan for plan in plans if plan.height <= room and not plan.excess]
    tidier = [plan for plan in fitting if plan.clutter <= best.clutter or squeeze]
    if tidier:
        return min(tidier, key=lambda plan: (plan.clutter, plan.height))
    return min(plans, key=lambda plan: (plan.excess, plan.height)) if squeeze else best


class _Planner:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._strip = cache(self._best_strip)

    def plan(self, order: tuple[int, ...], count: int, width: float) -> Plan:
        """Cut where the strips would be level, then move each cut to a better place nearby."""
        each = (width - STRIP_GAP * (count - 1)) / count

        def cut_at(cuts: list[int]) -> Plan:
            ends = pairwise([0, *cuts, len(order)])
            return Plan(tuple(self._strip(order[a:b], each) for a, b in ends), each)

        heights = (self.graph.boxes[box].copy.set(each * 0.8).height + 2.5 for box in order)
        sums = list(accumulate(heights))
        cuts: list[int] = []
        for n in range(1, count):
            free = range((cuts or [0])[-1] + 1, len(order) - (count - n) + 1)
            cuts.append(min(free, key=lambda cut: abs(sums[cut - 1] - sums[-1] * n / count)))
        reach = 3 if count == 2 else 1
        for n in range(len(cuts)):
            low, high = [0, *cuts][n], [*cuts, len(order)][n + 1]
            near = range(max(low + 1, cuts[n] - reach), min(high, cuts[n] + reach + 1))
            cuts[n] = min(near, key=lambda cut: cut_at([*cuts[:n], cut, *cuts[n + 1 :]]).score)
        return cut_at(cuts)

    def _best_strip(self, boxes: tuple[int, ...], width: float) -> Candidate:
        found = []
        for columns in range(1, max(1, min(int(width // _NARROWEST_COLUMN), _MOST_COLUMNS)) + 1):
            side_label = min(0.13 * width / columns, 5.5)
            cells = place(self.graph, boxes, columns, side_label)
            if max(column for _, column in cells.values()) < columns - 1:
                break
            found.append(_candidate(route(self.graph, cells, side_label), width))
        return min(found, key=lambda each: Plan((each,), width).score)


def _candidate(routing: Routing, width: float) -> Candidate:
    strip = lay_out(routing, width)
    bends = sum(len(wire.points) - 2 for wire in strip.wires)
    clutter = _BEND * bends + _CROSSING * len(strip.crossings())
    # A connector costs a small chart, which needs none, more than a large one.
    clutter += _CONNECTOR * len(strip.connectors) * max(1, 24 / len(routing.graph.boxes))
    return Candidate(routing, strip, clutter)


def untangled(graph: Graph, plan: Plan, height: float) -> Plan:
    """The plan with its arrows routed anew, by seeded chance, where that saves crossings."""
    strips = []
    for best in plan.strips:
        for seed in range(_RETRIES):
            if not best.strip.crossings():
                break
            side_label = max(best.routing.side_label, seed % 2 * min(0.2 * plan.strip_width, 8))
            routing = route(graph, best.routing.cells, side_label, Random(seed))
            other = _candidate(routing, plan.strip_width)
            if (
                other.clutter < best.clutter
                and other.strip.height <= height
                and not other.strip.excess
            ):
                best = other
        strips.append(best)
    return Plan(tuple(strips), plan.strip_width)
