"""Join a chart's strips into one, and replace its lettered connectors with lines where possible.

A letter stays only if one of its lines would have to cross too many others, or if it leads to
another part of a divided chart.
"""

from collections.abc import Collection
from dataclasses import replace
from math import dist

from aidcard.layout.chart.maze import Way, find_way
from aidcard.layout.chart.sizes import RADIUS
from aidcard.layout.chart.strip import ArrowPath, Connector, Label, Strip
from aidcard.layout.drawing import Point, Rect

# A chart with more letters than this would be a tangle, and slow to route.
_MAX_LETTERS = 12


def side_by_side(strips: list[Strip], offsets: list[Point]) -> Strip:
    """Return one strip with everything in `strips`, each moved by its offset."""
    whole = Strip()
    for strip, (dx, dy) in zip(strips, offsets, strict=True):

        def point(at: Point, dx: float = dx, dy: float = dy) -> Point:
            return round(at[0] + dx, 6), round(at[1] + dy, 6)

        def rect(old: Rect) -> Rect:
            return Rect(*point((old.x, old.y)), old.width, old.height)

        def label(old: Label) -> Label:
            return replace(old, rect=rect(old.rect))

        whole.boxes |= {number: rect(box) for number, box in strip.boxes.items()}
        whole.arrows += (replace(a, points=list(map(point, a.points))) for a in strip.arrows)
        whole.labels += map(label, strip.labels)
        whole.connectors += (replace(c, centre=point(c.centre)) for c in strip.connectors)
        whole.frames += (replace(f, rect=rect(f.rect), title=label(f.title)) for f in strip.frames)
    return whole


def with_lines(chart: Strip, area: Rect, wanted: Collection[int]) -> Strip:
    """Return the chart with lines in place of the connectors that lead to the `wanted` boxes."""
    entries = [c for c in chart.connectors if c.entry and c.box in wanted]
    if not 0 < len(entries) <= _MAX_LETTERS:
        return chart

    def reach(entry: Connector) -> float:
        exits = (c for c in chart.connectors if c.box == entry.box)
        return max(abs(entry.centre[0] - c.centre[0]) for c in exits)

    def joined(order: list[Connector]) -> Strip:
        result = chart
        for entry in order:
            result = _without_letter(result, entry, area) or result
        return result

    # An early line may block a later one, so try the short lines first, and then the long ones.
    nearest = sorted(entries, key=reach)
    results = map(joined, [nearest, nearest[::-1]][: len(nearest)])
    return min(results, key=lambda strip: (len(strip.connectors), strip.crossing_count))


def ends_at(arrow: ArrowPath, connector: Connector) -> bool:
    return arrow.target == connector.box and dist(arrow.points[-1], connector.centre) < RADIUS * 1.2


def _without_letter(chart: Strip, entry: Connector, area: Rect) -> Strip | None:
    """Return the chart with a line from each exit to `entry`'s box, or None if one has no way."""
    exits = [c for c in chart.connectors if c.box == entry.box and not c.entry]
    stub = next(a for a in chart.arrows if a.target == entry.box and not a.link)
    loose = {a: c for c in exits for a in chart.arrows if a.link and ends_at(a, c)}
    arrows = [arrow for arrow in chart.arrows if arrow is not stub and arrow not in loose]
    chart = replace(chart, arrows=arrows, connectors=[c for c in chart.connectors if c != entry])
    # A line may end as the connector's own arrow did, or join any line to the same box.
    ways_in = [[entry.centre, *stub.points[1:]]]
    ways_in += (a.points[1:] for a in arrows if a.target == entry.box and len(a.points) > 2)
    for connector in sorted(exits, key=lambda c: dist(c.centre, entry.centre)):
        chart.connectors.remove(connector)
        own = [arrow for arrow, end in loose.items() if end == connector]
        waiting = [arrow for arrow, end in loose.items() if end in chart.connectors]
        start = [*own[0].points[:-1], connector.centre]
        drawn = replace(chart, arrows=[*arrows, *waiting])
        if not (found := find_way(drawn, area, entry.box, start, ways_in)):
            return None
        arrows += (
            replace(a, points=_straightened([*a.points[:-1], *found]), is_long=True) for a in own
        )
        ways_in.append(_straightened(found))
    return chart


def _straightened(points: Way) -> list[Point]:
    """Remove repeated points, and those in the middle of a straight line."""
    kept: list[Point] = []
    for point in points:
        while len(kept) > 1 and any(kept[-2][n] == kept[-1][n] == point[n] for n in (0, 1)):
            kept.pop()
        if point not in kept[-1:]:
            kept.append(point)
    return kept
