"""A strip's measures from left to right, in em: gutters, lanes, columns and boxes."""

from collections import defaultdict
from dataclasses import dataclass

from aidcard.compose.chart.graph import Box
from aidcard.compose.chart.route import LEFT, RIGHT, Route, Routing

PAD = 0.55
# How far a question's points, and an ending's round ends, reach past the text's margin.
TIP = 0.7
RADIUS = 0.72
LANE, CLEAR = 0.75, 1.15
STUB, STUB_GAP = 1.7, 1.05
LABEL_GAP = 0.42
WIDEST = 36.0


@dataclass(frozen=True)
class Across:
    # Each column's left edge and width.
    columns: list[tuple[float, float]]
    # By gutter and target.
    lanes: dict[tuple[int, int], float]
    # How much narrower than its column a box is on either side, to make room for labels.
    insets: dict[int, float]
    # By box and heading: the arrows that leave from under it, outermost first.
    stubs: dict[tuple[int, int], list[Route]]
    # By how much the strip is too narrow for its longest words.
    excess: float

    def middle(self, column: int) -> float:
        left, width = self.columns[column]
        return left + width / 2


def margin(box: Box) -> float:
    """From a box's edge to its text."""
    return PAD + (TIP if box.outline in ("question", "end") else 0)


def measure_across(routing: Routing, width: float) -> Across:
    graph, cells = routing.graph, routing.cells
    count = 1 + max(column for _, column in cells.values())
    slots = [_slots(routing, gutter) for gutter in range(count + 1)]
    gutters = []
    for gutter, taken in enumerate(slots):
        lanes = sum(1 + max(side.values(), default=-1) for side in taken)
        if 0 < gutter < count:
            gutters.append(2 * CLEAR + (lanes - 1) * LANE if lanes else 1.7)
        else:
            gutters.append(CLEAR + (lanes - 1) * LANE + 0.1 if lanes else 0)
    insets, stubs = _exits(routing)
    least, most, weight = [0.0] * count, [0.0] * count, [0.0] * count
    for number, (_, column) in cells.items():
        box = graph.boxes[number]
        frame = 2 * (margin(box) + insets[number])
        copies = [(box.copy, 0.0), *((aside, 2 * PAD) for aside in box.asides)]
        under = 2 * _half_for_labels(routing, stubs, number, insets[number])
        least[column] = max(least[column], under, *(c.least + pad + frame for c, pad in copies))
        most[column] = max(most[column], *(c.most + pad + frame for c, pad in copies))
        weight[column] = max(weight[column], box.copy.length**0.5, 1)
    room = width - sum(gutters)
    widths = _share(least, [min(max(each * 1.15, 13), WIDEST) for each in most], weight, room)
    x = max(0, (room - sum(widths)) / 2)
    columns = []
    places: dict[tuple[int, int], float] = {}
    for gutter, (from_left, from_right) in enumerate(slots):
        places |= {(gutter, t): x + CLEAR + n * LANE for t, n in from_left.items()}
        x += gutters[gutter]
        places |= {(gutter, t): x - CLEAR - n * LANE for t, n in from_right.items()}
        if gutter < count:
            columns.append((x, widths[gutter]))
            x += widths[gutter]
    return Across(columns, places, insets, stubs, max(0, sum(least) - room))


def _share(least: list[float], most: list[float], weight: list[float], room: float) -> list[float]:
    widths = list(least)
    for _ in widths:
        growing = [n for n, width in enumerate(widths) if width < most[n] - 0.01]
        spare = max(0, room - sum(widths)) / (sum(weight[n] for n in growing) or 1)
        for n in growing:
            widths[n] = min(most[n], widths[n] + spare * weight[n])
    return widths


def _slots(routing: Routing, gutter: int) -> tuple[dict[int, int], dict[int, int]]:
    """Each lane's place, counted out from its target's column. Short ones lie nearest."""
    sides: tuple[dict[int, int], dict[int, int]] = {}, {}
    lanes = routing.lanes[gutter]
    for target, (low, high) in sorted(lanes.items(), key=lambda lane: lane[1][1] - lane[1][0]):
        side = sides[routing.cells[target][1] == gutter]
        met = [slot for t, slot in side.items() if lanes[t][0] <= high and low <= lanes[t][1]]
        side[target] = max(met, default=-1) + 1
    return sides


def _exits(routing: Routing) -> tuple[dict[int, float], dict[tuple[int, int], list[Route]]]:
    insets: dict[int, float] = defaultdict(float)
    stubs: dict[tuple[int, int], list[Route]] = defaultdict(list)
    for route in routing.routes:
        source, label = route.link.source, route.link.label
        if route.start == "under":
            stubs[source, route.heading].append(route)
        elif route.start == "side":
            inset = label.most + 2 * LABEL_GAP if label else 0
            if route.end == "connector":
                inset = max(inset, 1) + 2 * RADIUS + 0.1
            insets[source] = max(insets[source], inset)
    for (source, _), routes in stubs.items():
        routes.sort(key=lambda route: _nesting(route, 2 * routing.cells[source][0] + 1))
    return insets, stubs


def _nesting(route: Route, channel: int) -> tuple[int, int]:
    """The outermost stub turns first, so this order keeps a box's own arrows from crossing."""
    low, high = route.span
    if route.end == "connector":
        return 2, 0
    return (0, high - low) if low < channel else (1, low - high)


def _half_for_labels(
    routing: Routing, stubs: dict[tuple[int, int], list[Route]], box: int, inset: float
) -> float:
    """How wide half a column must be for the arrows and labels below a box."""
    half = 0.0
    for heading in (LEFT, RIGHT):
        if routes := stubs[box, heading]:
            reach = STUB + STUB_GAP * (len(routes) - 1)
            words = max((r.link.label.least for r in routes if r.link.label), default=0)
            half = max(half, reach + words + 2 * LABEL_GAP, reach + TIP + 0.5 + inset)
    for route in routing.routes:
        if route.link.source == box and route.start == "down" and route.link.label:
            half = max(half, route.link.label.least + 2 * LABEL_GAP)
    return half
