"""Choose a chart's reading order, and cut it into strips and parts.

Every order and number of strips gets a rough plan, with cuts that give strips of similar height
and separate few arrows. Only the best few plans are refined, by moving their cuts and trying
more layouts of each strip. A chart that is too tall is planned again in more and more parts.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import ceil, inf

from aidcard.layout.chart.arrange import CONNECTOR_COST, DETACHED_COST, Candidate, StripArranger
from aidcard.layout.chart.box import BoxGroup
from aidcard.layout.chart.graph import ChartGraph, Link, Subgraph
from aidcard.layout.chart.sizes import STRIP_GAP
from aidcard.layout.chart.tree import find_trees, is_bushy

_MIN_STRIP_WIDTH, _MAX_STRIPS = 16.5, 6
# A chart with at most this many boxes gets a wider search.
_SMALL_CHART = 26
# Refining cannot make a plan fit if it is this many times too tall.
_MAX_OVERSHOOT = 1.25
# A plan counts as nearly the best up to this multiple of the best score.
_NEARLY_BEST = 1.15
# Earlier plans are remembered until they hold this many boxes, to limit memory.
_REMEMBERED_BOXES = 20_000


@dataclass(frozen=True)
class StripScheme:
    order: tuple[int, ...]
    # The number of strips side by side, and their width.
    across: int
    width: float
    parts: int = 1


@dataclass(frozen=True)
class Plan:
    scheme: StripScheme
    cuts: tuple[int, ...]
    strips: tuple[Candidate, ...]

    @property
    def height(self) -> float:
        return max(candidate.strip.height for candidate in self.strips)

    @property
    def excess(self) -> float:
        return max(candidate.strip.excess for candidate in self.strips)

    @property
    def penalty(self) -> float:
        return sum(candidate.penalty for candidate in self.strips)

    @property
    def score(self) -> tuple[float, float]:
        return self.excess, self.height * (1 + self.penalty)

    def fits(self, room: float) -> bool:
        return self.height <= room and not self.excess

    def part(self, number: int) -> tuple[Candidate, ...]:
        return self.strips[number * self.scheme.across :][: self.scheme.across]


class ChartPlanner:
    """Plans one chart at any size. `link_to_part` relabels a link that leads to another part."""

    def __init__(self, graph: ChartGraph, link_to_part: Callable[[Link, int], Link]) -> None:
        self.graph, self._link_to_part = graph, cache(link_to_part)
        whole = Subgraph(graph, {box: graph.exits[box] for box in graph.orders[-1]}, frozenset())
        self._bushy = is_bushy(find_trees(whole))
        self._small = len(graph.boxes) <= _SMALL_CHART
        plans = _REMEMBERED_BOXES // max(len(graph.boxes), 1) + 1
        self._rough = lru_cache(plans)(self._rough_plan)
        self._arranger = lru_cache(5 * plans)(self._new_arranger)
        self._cut_costs = cache(self._compute_cut_costs)
        self._made_from = graph, link_to_part

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without the caches, since a book's charts are sent to other processes."""
        return ChartPlanner, self._made_from

    def plan_whole(self, width: float, room: float, penalty_weight: float) -> Plan:
        """Return the best plan for the undivided chart, preferably no taller than `room`.

        Plans are ranked by height and by their penalty for untidiness, which is multiplied by
        `penalty_weight`. The best is replaced by any plan with a lower penalty that fits `room`.
        With a weight of 0, any plan that fits is better than one that is too tall.
        """
        rough = self._ranked_plans(width)
        plans = [self._refine(plan, room) for plan in rough[: 4 if self._small else 2]]
        for plan in rough:
            if len(plan.strips) == 1 and plan.height < room * _MAX_OVERSHOOT:
                (arranger,) = self._arrangers(plan.scheme, ())
                every = arranger.candidates(width, thorough=True)
                plans += (replace(plan, strips=(candidate,)) for candidate in every)
        plans += rough
        tidiest = sorted((plan for plan in plans if plan.fits(room)), key=lambda p: p.penalty)
        plans += [self._reduce_crossings(plan, room) for plan in tidiest[: 3 if self._small else 1]]
        best = min(plans, key=lambda p: (p.excess, p.height * (1 + penalty_weight * p.penalty)))
        limit = best.penalty if penalty_weight else inf
        tidier = [plan for plan in plans if plan.fits(room) and plan.penalty <= limit]
        return min(tidier, key=lambda plan: (round(plan.penalty, 3), plan.height), default=best)

    def plan_in_parts(self, width: float, room: float, penalty_weight: float) -> Plan | None:
        """Plan the chart in the fewest parts that are each no taller than `room`, or return None.

        Unless `penalty_weight` is 0, the box orders and numbers of strips that scored best for the
        undivided chart are tried first.
        """
        plans = self._ranked_plans(width)
        if self.graph.pinned_columns:
            # A pinned column is counted across the page, so each part must be a single strip.
            plans = [plan for plan in plans if len(plan.strips) == 1]
        options = [*plans[:2], *{plan.scheme.across: plan for plan in reversed(plans)}.values()]
        limit = plans[0].score[1] * _NEARLY_BEST if penalty_weight else inf
        tidy = [plan for plan in options if plan.score[1] <= limit]
        return self._in_parts(tidy, room) or self._in_parts(options, room)

    def _in_parts(self, options: list[Plan], room: float) -> Plan | None:
        # For each scheme: the smallest number of parts that has not been ruled out.
        needs = {plan.scheme: max(2, ceil(0.65 * _mean_height(plan) / room)) for plan in options}
        while needs := {s: n for s, n in needs.items() if n * s.across <= len(s.order)}:
            parts = min(needs.values())
            due = [scheme for scheme, fewest in needs.items() if fewest == parts]
            plans = {scheme: self._rough(replace(scheme, parts=parts)) for scheme in due}
            for scheme in sorted(due, key=lambda scheme: plans[scheme].score):
                plan = plans[scheme]
                if _mean_height(plan) < room * 1.08:
                    plan = self._refine(plan, room)
                if plan.fits(room):
                    return plan
                needs[scheme] = max(parts + 1, int(parts * max(_mean_height(plan) / room, 1.1)))
        return None

    def _ranked_plans(self, width: float) -> list[Plan]:
        graph = self.graph
        max_strips = min(int(width // _MIN_STRIP_WIDTH), _MAX_STRIPS, len(graph.boxes) // 3)
        max_strips = 1 if self._bushy else max_strips
        schemes = [
            StripScheme(order, count, (width - STRIP_GAP * (count - 1)) / count)
            for order in graph.orders
            for count in range(1, max(max_strips, 1) + 1)
        ]
        plans = [self._rough(scheme) for scheme in schemes if all(self._cut_ranges(scheme))]
        return sorted(plans, key=lambda plan: plan.score)

    def _cut_ranges(self, scheme: StripScheme) -> list[range]:
        """Return the range of positions allowed for each cut between two strips.

        The ranges keep each box that has a `column` in the strip that the author asked for.
        """
        size, count = len(scheme.order), scheme.across * scheme.parts
        pins = [(n, self.graph.boxes[box].column) for n, box in enumerate(scheme.order)]
        pinned = [(n, pin) for n, pin in pins if pin is not None and scheme.across > 1]
        if any(pin >= count for _, pin in pinned):
            return [range(0)]
        return [
            range(
                max([cut, *(n + cut - pin for n, pin in pinned if pin < cut)]),
                min([size - count + cut, *(n + cut - pin for n, pin in pinned if pin >= cut)]) + 1,
            )
            for cut in range(1, count)
        ]

    def _rough_plan(self, scheme: StripScheme) -> Plan:
        """Cut by estimated heights, then correct the estimates from the result and cut again."""
        boxes = [self.graph.boxes[box] for box in scheme.order]
        heights = [
            box.height(scheme.width * 0.85) + 1.2 * max(1, len(self.graph.exits[number]))
            for number, box in zip(scheme.order, boxes, strict=True)
        ]
        first = self._plan(scheme, self._even_cuts(scheme, heights))
        if first.height < 1.08 * _mean_height(first):
            return first
        ranges = pairwise((0, *first.cuts, len(boxes)))
        for (a, b), candidate in zip(ranges, first.strips, strict=True):
            scale = candidate.strip.height / sum(heights[a:b])
            heights[a:b] = [height * scale for height in heights[a:b]]
        second = self._plan(scheme, self._even_cuts(scheme, heights))
        return min(first, second, key=lambda plan: plan.score)

    def _even_cuts(self, scheme: StripScheme, heights: list[float]) -> tuple[int, ...]:
        sums, cut_costs = [0, *accumulate(heights)], self._cut_costs(scheme.order)
        ranges = self._cut_ranges(scheme)
        share, cuts = sums[-1] / (len(ranges) + 1), [0]
        for n, places in enumerate(ranges, 1):
            later = (at for at in places if at > cuts[-1])
            cuts.append(min(later, key=lambda at: abs(sums[at] / share - n) + cut_costs[at]))
        return tuple(cuts[1:])

    def _compute_cut_costs(self, order: tuple[int, ...]) -> list[float]:
        """Return the cost of a cut before each box, from the arrows and groups it separates."""
        rank = {box: n for n, box in enumerate(order)}
        costs = [0.0] * (len(order) + 1)
        for link in self.graph.links:
            low, high = sorted((rank[link.source], rank[link.target]))
            cost = CONNECTOR_COST + (DETACHED_COST if self.graph.is_branch(link.target) else 0)
            costs[low + 1] += cost
            costs[high + 1] -= cost
        costs = list(accumulate(costs))
        for n, pair in enumerate(pairwise(order), 1):
            before, after = (self.graph.boxes[box].groups for box in pair)
            costs[n] += 2 * CONNECTOR_COST * len({*before} & {*after})
        return costs

    def _refine(self, plan: Plan, room: float) -> Plan:
        """Move each cut to the best position nearby, and try more layouts of each strip."""
        if plan.height > room * _MAX_OVERSHOOT and not self._small and plan.scheme.parts == 1:
            return self._reduce_crossings(plan, room)
        scheme, reach = plan.scheme, 2 if self._small else 1
        cut_costs = self._cut_costs(scheme.order)
        for n, places in enumerate(self._cut_ranges(scheme)):
            low, cut, high = (0, *plan.cuts, len(scheme.order))[n : n + 3]
            near = [at for at in places if low < at < high and abs(at - cut) <= reach]
            # Do not separate a small branch from its tree just to save a line.
            if self._bushy:
                near = [at for at in near if cut_costs[at] < cut_costs[cut] + CONNECTOR_COST]
            moved = [self._plan(scheme, (*plan.cuts[:n], at, *plan.cuts[n + 1 :])) for at in near]
            plan = min(moved, key=lambda p: _evenness(p, room))
        thorough = self._plan(scheme, plan.cuts, thorough=True)
        return self._reduce_crossings(min(thorough, plan, key=lambda p: _evenness(p, room)), room)

    def _reduce_crossings(self, plan: Plan, room: float) -> Plan:
        pairs = zip(self._arrangers(plan.scheme, plan.cuts), plan.strips, strict=True)
        height = room if plan.height <= room else plan.height * 1.1
        strips = (arranger.reduce_crossings(strip, height) for arranger, strip in pairs)
        return replace(plan, strips=tuple(strips))

    def _plan(self, scheme: StripScheme, cuts: tuple[int, ...], thorough: bool = False) -> Plan:
        arrangers = self._arrangers(scheme, cuts)
        return Plan(scheme, cuts, tuple(a.best(scheme.width, thorough) for a in arrangers))

    def _arrangers(self, scheme: StripScheme, cuts: tuple[int, ...]) -> list[StripArranger]:
        graph = self.graph
        strips = [scheme.order[a:b] for a, b in pairwise((0, *cuts, len(scheme.order)))]
        part = {box: n // scheme.across + 1 for n, boxes in enumerate(strips) for box in boxes}
        pins = bool(graph.pinned_columns) and scheme.across == 1
        found, seen = [], set[BoxGroup]()
        for boxes in strips:
            targets = (link.target for box in boxes for link in graph.exits[box])
            far = frozenset((to, part[to]) for to in targets if part[to] != part[boxes[0]])
            groups = frozenset(group for box in boxes for group in graph.boxes[box].groups)
            found.append(self._arranger(boxes, far, groups & seen, pins))
            seen |= groups
        return found

    def _new_arranger(
        self,
        boxes: tuple[int, ...],
        far: frozenset[tuple[int, int]],
        started_groups: frozenset[BoxGroup],
        pins: bool,
    ) -> StripArranger:
        part = dict(far)
        exits = {
            box: [
                self._link_to_part(link, part[link.target]) if link.target in part else link
                for link in self.graph.exits[box]
            ]
            for box in boxes
        }
        return StripArranger(Subgraph(self.graph, exits, started_groups), self._bushy, pins)


def _mean_height(plan: Plan) -> float:
    return sum(candidate.strip.height for candidate in plan.strips) / len(plan.strips)


def _evenness(plan: Plan, room: float) -> tuple[float, float, float]:
    """Return a plan's score, lower being better, which counts the height of every strip."""
    over = sum(max(0, candidate.strip.height - room) ** 2 for candidate in plan.strips)
    height = sum(candidate.strip.height**8 for candidate in plan.strips) ** (1 / 8)
    return plan.excess, over if plan.scheme.parts > 1 else 0, height * (1 + plan.penalty)
