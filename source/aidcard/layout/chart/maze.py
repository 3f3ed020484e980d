"""Find a way for one more line through a finished chart.

The line runs along a grid whose coordinates are just clear of each box, label and line. An A*
search finds the way with the least length, bends and crossings.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from aidcard.layout.chart.sizes import RADIUS
from aidcard.layout.chart.strip import Strip
from aidcard.layout.drawing import Point, Rect

# A line keeps these distances from a box, from a label, and from a line beside it.
_BOX_GAP, _LABEL_GAP, _LINE_GAP = 0.45, 0.15, 0.5
# The least length of the last stretch, which has the arrowhead.
_APPROACH = 0.95
# As lengths: the cost of a bend, and of a crossing.
_BEND, _CROSSING = 3.0, 25.0
# Following a line across more than this many others is harder than finding a letter.
_MAX_CROSSINGS = 2
_TINY = 1e-4
Way = Sequence[Point]
# An axis (0 for across, 1 for down), and -1 or 1.
Direction = tuple[int, int]
_DIRECTIONS = [(axis, sign) for axis in (0, 1) for sign in (-1, 1)]


class _Segment(NamedTuple):
    axis: int
    # Its place on the other axis, and its ends on its own.
    level: float
    low: float
    high: float
    # The side of a group's frame can be crossed freely.
    is_line: bool = True


class _Obstacles(NamedTuple):
    """What lies along one line of the grid, in order."""

    # Where each blocked stretch starts, and how far those before it reach.
    starts: list[float]
    stops: list[float]
    crossings: list[float]


def _segments(points: Way, is_line: bool = True) -> Iterator[_Segment]:
    for a, b in pairwise(points):
        axis = int(abs(a[1] - b[1]) > abs(a[0] - b[0]))
        low, high = sorted((a[axis], b[axis]))
        yield _Segment(axis, a[1 - axis], low, high, is_line)


def _direction(a: Point, b: Point) -> Direction:
    axis = int(abs(a[1] - b[1]) > abs(a[0] - b[0]))
    return axis, 1 if b[axis] > a[axis] else -1


def find_way(
    chart: Strip, area: Rect, target: int, start: Way, ways_in: Sequence[Way]
) -> Way | None:
    """Return the points from the end of `start` to the box `target`, or None if there is no way.

    The line stays in `area`. It enters the box at a side, or joins one of `ways_in` and follows it.
    """
    labels = [*chart.labels, *(frame.title for frame in chart.frames)]
    circles = (Rect(x, y, 0, 0).inset(-RADIUS) for x, y in (c.centre for c in chart.connectors))
    blocks = [box.inset(-_BOX_GAP) for box in chart.boxes.values()]
    blocks += (r.inset(-_LABEL_GAP) for r in (*(each.rect for each in labels), *circles))
    heads = (a.points[-1] for a in chart.arrows if a.target != target)
    blocks += (Rect(x, y, 0, 0).inset(-_APPROACH) for x, y in heads)
    # A line may run into another to the same box, but not where that one has its label.
    paths = (a.points[:2] if a.target == target else a.points for a in chart.arrows)
    lines = [segment for points in (*paths, start[:-1]) for segment in _segments(points)]
    for r in (frame.rect for frame in chart.frames):
        corners = [(r.x, r.y), (r.right, r.y), (r.right, r.bottom), (r.x, r.bottom)]
        lines += _segments([*corners, corners[0]], is_line=False)
    ways = tuple(map(tuple, (start, *ways_in)))
    return _search(area, chart.boxes[target], tuple(blocks), tuple(lines), ways)


# The same chart is drawn for several web pages, and in the editor after each edit of its card.
@lru_cache(maxsize=200)
def _search(
    area: Rect, box: Rect, blocks: Sequence[Rect], lines: Sequence[_Segment], ways: Sequence[Way]
) -> Way | None:
    return _Maze(area, box, blocks, lines).route(ways[0], ways[1:])


class _Maze:
    """The free space in `area` for a line to `box`."""

    def __init__(
        self, area: Rect, box: Rect, blocks: Sequence[Rect], lines: Sequence[_Segment]
    ) -> None:
        self._area, self._box, self._blocks, self._lines = area, box, blocks, lines
        # For each axis and block: the levels at which it is in the way, and its stretch.
        self._spans = (
            [(r.y + _TINY, r.bottom - _TINY, (r.x, r.right)) for r in self._blocks],
            [(r.x + _TINY, r.right - _TINY, (r.y, r.bottom)) for r in self._blocks],
        )
        self._along: dict[tuple[int, float], _Obstacles] = {}

    def route(self, start: Way, ways_in: Sequence[Way]) -> Way | None:
        ways_in = [*ways_in, *self._side_doors()]
        grid = self._grid([start[-1], *(point for way in ways_in for point in way)])
        goals = self._goals(grid, ways_in)
        places = [{value: n for n, value in enumerate(values)} for values in grid]
        far_x, far_y = (_distances(grid[n], [point[n] for point in goals]) for n in (0, 1))

        @cache
        def steps_from(point: Point) -> list[tuple[Point, Direction, int, float]]:
            """Return each free neighbour, its direction, and the crossings and cost on the way."""
            steps = []
            for axis, sign in _DIRECTIONS:
                if 0 <= (index := places[axis][point[axis]] + sign) < len(grid[axis]):
                    to = (point[0], grid[1][index]) if axis else (grid[0][index], point[1])
                    if (crossed := self._crossings(point, to, axis, to in goals)) is not None:
                        cost = abs(to[axis] - point[axis]) + _CROSSING * crossed
                        steps.append((to, (axis, sign), crossed, cost))
            return steps

        queue = [(0.0, 0.0, 0, start[-1], _direction(*start[-2:]), start[-1], (0, 0))]
        came: dict[tuple[Point, Direction], tuple[Point, Direction]] = {}
        while queue:
            _, cost, crossings, point, heading, before, old_heading = heappop(queue)
            if (point, heading) in came:
                continue
            came[point, heading] = before, old_heading
            back = heading[0], -heading[1]
            for rest in goals.get(point, ()):
                if _direction(point, rest[0]) != back:
                    return [*_path(came, (point, heading)), *rest]
            for to, onward, crossed, more in steps_from(point):
                crossed += crossings
                if onward != back and crossed <= _MAX_CROSSINGS and (to, onward) not in came:
                    total = cost + (more + _BEND * (onward != heading))
                    least = total + (far_x[to[0]] + far_y[to[1]])
                    heappush(queue, (least, total, crossed, to, onward, point, heading))
        return None

    def _side_doors(self) -> Iterator[list[Point]]:
        box = self._box
        y = round(box.y + box.height / 2, 6)
        for edge, sign in ((box.x, -1), (box.right, 1)):
            outer, inner = (round(edge + sign * gap, 6) for gap in (_APPROACH, _BOX_GAP))
            inside = self._area.x <= outer <= self._area.right
            if inside and self._crossings((outer, y), (inner, y), 0, False) == 0:
                yield [(outer, y), (round(edge, 6), y)]

    def _grid(self, points: list[Point]) -> tuple[list[float], list[float]]:
        area = self._area
        values = {area.x, area.right}, {area.y, area.bottom}
        for block in self._blocks:
            values[0].update((block.x, block.right))
            values[1].update((block.y, block.bottom))
        for line in self._lines:
            values[1 - line.axis].update((line.level - _LINE_GAP, line.level + _LINE_GAP))
        ends = (area.x, area.right), (area.y, area.bottom)
        xs, ys = (
            sorted({round(v, 6) for v in values[n] if low <= v <= high} | {p[n] for p in points})
            for n, (low, high) in enumerate(ends)
        )
        return xs, ys

    def _goals(
        self, grid: tuple[list[float], list[float]], ways_in: Sequence[Way]
    ) -> dict[Point, list[Way]]:
        """Map each point at which a line may join a way in to the rest of that way."""
        goals = defaultdict(list)
        # For each point that ways run into, the longest stretch so far. Many ways share their end.
        longest: dict[tuple[Point, Direction], float] = {}
        for way in ways_in:
            for n, segment in enumerate(_segments(way)):
                axis, end = segment.axis, way[n + 1]
                key, length = (end, _direction(way[n], end)), segment.high - segment.low
                if n and length <= longest.get(key, -1):
                    continue
                longest[key], values = max(length, longest.get(key, 0)), grid[axis]
                first, stop = bisect_left(values, segment.low), bisect_right(values, segment.high)
                # A line joins clear of the next bend, and of the arrowhead.
                for value in values[first:stop]:
                    point = (segment.level, value) if axis else (value, segment.level)
                    if abs(value - end[axis]) > _APPROACH - _TINY or point == way[0] != end:
                        goals[point].append(way[n + 1 :])
        return goals

    def _crossings(self, a: Point, b: Point, axis: int, is_goal: bool) -> int | None:
        """Return how many lines a step of the grid crosses, or None if something is in its way."""
        if (key := (axis, a[1 - axis])) not in self._along:
            self._along[key] = self._obstacles(*key)
        starts, stops, crossing = self._along[key]
        low, high = (a[axis], b[axis]) if a < b else (b[axis], a[axis])
        if low + _TINY < stops[bisect_left(starts, high - _TINY)]:
            return None
        met = crossing[bisect_right(crossing, low - _TINY) : bisect_left(crossing, high + _TINY)]
        if not met:
            return 0
        # A line counts once it is reached, unless the step joins it.
        return sum(
            abs(at - a[axis]) > _TINY and not (is_goal and abs(at - b[axis]) < _TINY) for at in met
        )

    def _obstacles(self, axis: int, level: float) -> _Obstacles:
        crossing = set()
        blocked = [along for low, high, along in self._spans[axis] if low < level < high]
        for line in self._lines:
            if line.axis == axis:
                if abs(line.level - level) < _LINE_GAP - _TINY:
                    blocked.append((line.low - _LINE_GAP, line.high + _LINE_GAP))
            elif line.is_line and line.low < level < line.high:
                # A crossing must be clear of a bend.
                if min(level - line.low, line.high - level) < _LINE_GAP - _TINY:
                    blocked.append((line.level - _LINE_GAP, line.level + _LINE_GAP))
                crossing.add(line.level)
        blocked.sort()
        stops = accumulate((stop for _, stop in blocked), max, initial=-inf)
        return _Obstacles([start for start, _ in blocked], list(stops), sorted(crossing))


def _distances(values: list[float], goals: list[float]) -> dict[float, float]:
    """Return how far each value on one axis is from the range of the goals."""
    low, high = min(goals), max(goals)
    return {value: max(low - value, 0, value - high) for value in values}


def _path(
    came: dict[tuple[Point, Direction], tuple[Point, Direction]], last: tuple[Point, Direction]
) -> list[Point]:
    points = []
    while last in came:
        points.append(last[0])
        last = came[last]
    return points[::-1]
