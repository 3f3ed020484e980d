"""Decides each arrow's way through the grid, before anything has a size.

Upright lines run only down the middle of a column, through empty cells, or in the gutters
between columns. Level lines run only beside their own boxes or in the channels between rows.
So no line can meet a box. Heights are in half steps: row r is 2r, the channel below it 2r + 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Literal

from aidcard.compose.chart.graph import Graph, Link
from aidcard.compose.chart.place import Cells, fits_beside

LEFT, RIGHT = -1, 1


@dataclass(frozen=True, eq=False)
class Route:
    link: Link
    # `down` from the middle of the box, from its `side`, or from `under` it and then sideways.
    start: Literal["down", "side", "under"]
    # Which way it sets off, unless it goes down.
    heading: int
    # It ends on the target's `top` or `side`, or in a `connector` to another strip.
    end: Literal["top", "side", "connector"]
    # It runs upright in this gutter (g lies left of column g), or else in this column.
    gutter: int | None = None
    column: int = 0
    span: tuple[int, int] = (0, 0)


@dataclass
class Routing:
    graph: Graph
    cells: Cells
    side_label: float
    routes: list[Route] = field(default_factory=list)
    # By gutter and target: arrows to one box share a lane.
    lanes: dict[int, dict[int, tuple[int, int]]] = field(default_factory=lambda: defaultdict(dict))
    # By column and half step: whose target the line there has. Boxes and connectors have none.
    _middles: dict[tuple[int, int], int | None] = field(default_factory=dict)
    _ports: set[tuple[int, int]] = field(default_factory=set)
    # By gutter: the half steps at which a level line runs right across it.
    _across: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add_all(self, chance: Random | None) -> None:
        for row, column in self.cells.values():
            self._middles[column, 2 * row] = None
        links = [link for box in self.cells for link in self.graph.exits[box]]

        def luck() -> float:
            return 1.5 * chance.random() if chance else 0

        # Straight arrows and connectors choose first; chance may reorder the others.
        urgency = {link: self._urgency(link) for link in links}
        for link in sorted(links, key=lambda k: (urgency[k][0], urgency[k][1] * (1 + 4 * luck()))):
            inside = link.target in self.cells
            options = self._options(link) if inside else self._connectors(link)
            self._take(min(options, key=lambda way: self._cost(way) + luck()))

    def _urgency(self, link: Link) -> tuple[int, int]:
        """Straight arrows choose first, then connectors, then the rest from short to long."""
        if link.target not in self.cells:
            return 1, 0
        (row, column), (to_row, to_column) = self.cells[link.source], self.cells[link.target]
        straight = column == to_column and to_row > row
        straight = straight and self._clear(column, (2 * row + 1, 2 * to_row - 1), link.target)
        return (0 if straight else 2), abs(to_row - row) + abs(to_column - column)

    def _clear(self, column: int, span: tuple[int, int], target: int) -> bool:
        steps = range(span[0], span[1] + 1)
        return all(self._middles.get((column, step), target) == target for step in steps)

    def _may_leave(self, link: Link, heading: int) -> bool:
        if (link.source, heading) in self._ports:
            return False
        # A label or a connector at its side narrows a box, which suits only one with few words.
        most = 8 if link.target not in self.cells else 13 if link.label else inf
        brief = self.graph.boxes[link.source].copy.length < most * self.side_label
        return not heading or (brief and fits_beside(link, self.side_label))

    def _connectors(self, link: Link) -> Iterator[Route]:
        row, column = self.cells[link.source]
        below = 2 * row + 1, 2 * row + 1
        if self._may_leave(link, 0) and (column, below[0]) not in self._middles:
            yield Route(link, "down", 0, "connector", None, column, below)
        for heading in (RIGHT, LEFT):
            if self._may_leave(link, heading):
                yield Route(link, "side", heading, "connector", None, column, (0, -1))
            yield Route(link, "under", heading, "connector", None, column, (0, -1))

    def _options(self, link: Link) -> Iterator[Route]:
        (row, column), (to_row, to_column) = self.cells[link.source], self.cells[link.target]
        apart, below = to_column - column, 2 * row + 1
        if to_row > row:
            top, heading = 2 * to_row - 1, (apart > 0) - (apart < 0)
            ways = [
                Route(
                    link,
                    "under" if apart else "down",
                    heading,
                    "top",
                    None,
                    to_column,
                    (below, top),
                )
            ]
            if abs(apart) == 1:
                ways.append(Route(link, "side", heading, "top", None, to_column, (2 * row, top)))
                ways.append(Route(link, "down", 0, "side", None, column, (below, 2 * to_row)))
            for way in ways:
                leaves = way.start == "under" or self._may_leave(link, way.heading)
                if leaves and self._clear(way.column, way.span, link.target):
                    yield way
        for gutter in (to_column, to_column + 1):
            heading = LEFT if gutter <= column else RIGHT
            if gutter in (column, column + 1) and self._may_leave(link, heading):
                yield Route(link, "side", heading, "side", gutter, span=_span(2 * row, 2 * to_row))
            yield Route(link, "under", heading, "side", gutter, span=_span(below, 2 * to_row))

    def _passed(self, route: Route) -> tuple[range, range]:
        """The gutters that a route runs right across, and the columns whose middles it passes."""
        column = self.cells[route.link.source][1]
        if route.end == "connector":
            return range(0), range(0)
        to_column = self.cells[route.link.target][1]
        low, high = sorted((column, to_column))
        if route.gutter is None:
            return range(low + 1, high + 1), range(low + 1, high)
        if route.gutter > column:
            return range(column + 1, route.gutter + (to_column == route.gutter)), range(
                column + 1, route.gutter
            )
        return range(route.gutter + (to_column >= route.gutter), column + 1), range(
            route.gutter, column
        )

    def _level(self, route: Route) -> int:
        """The half step at which it runs across."""
        if route.start == "down":
            return route.span[1]
        return 2 * self.cells[route.link.source][0] + (route.start == "under")

    def _cost(self, route: Route) -> float:
        link, (low, high) = route.link, route.span
        cost = {"down": 0, "side": 1, "under": 2.0}[route.start] + (route.end == "side")
        if route.start == "under":
            rivals = [r for r in self.routes if r.link.source == link.source and r.start == "under"]
            cost += 0.6 * sum(rival.heading == route.heading for rival in rivals)
        gutters, columns = self._passed(route)
        level = self._level(route)
        crossed = sum(self._middles.get((c, level), link.target) != link.target for c in columns)
        for gutter in gutters:
            others = [span for target, span in self.lanes[gutter].items() if target != link.target]
            crossed += sum(a < level < b for a, b in others)
        if route.gutter is not None and low < high:
            lanes = self.lanes[route.gutter]
            others = [span for target, span in lanes.items() if target != link.target]
            crossed += sum(a < low < b < high or low < a < high < b for a, b in others)
            crossed += sum(low < step < high for step in self._across[route.gutter])
            backward = self.cells[link.target][0] <= self.cells[link.source][0]
            # Loops go on the left and skips on the right, where nothing else decides.
            cost += (link.target not in lanes) + 0.2 * (backward == (route.heading == RIGHT))
        return cost + 4 * crossed + len(columns)

    def _take(self, route: Route) -> None:
        link, (low, high) = route.link, route.span
        self.routes.append(route)
        if route.start != "under":
            self._ports.add((link.source, route.heading))
        for gutter in self._passed(route)[0]:
            self._across[gutter].append(self._level(route))
        if route.gutter is None:
            for step in range(low, high + 1):
                self._middles[route.column, step] = (
                    None if route.end == "connector" else link.target
                )
        elif low < high or link.source == link.target:
            first, last = self.lanes[route.gutter].get(link.target, route.span)
            self.lanes[route.gutter][link.target] = min(first, low), max(last, high)


def _span(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def route(graph: Graph, cells: Cells, side_label: float, chance: Random | None = None) -> Routing:
    routing = Routing(graph, cells, side_label)
    routing.add_all(chance)
    return routing
