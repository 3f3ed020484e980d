"""A flow chart as boxes and links, and the orders in which its boxes might be read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aidcard.compose.typeset import Copy

Outline = Literal["start", "action", "question", "end", "away"]


@dataclass(frozen=True, eq=False)
class Box:
    outline: Outline
    copy: Copy
    asides: tuple[Copy, ...] = ()


@dataclass(frozen=True, eq=False)
class Link:
    """An arrow between two boxes, which are known by their place in the chart's list."""

    source: int
    target: int
    label: Copy | None = None


@dataclass(frozen=True, eq=False)
class Graph:
    boxes: tuple[Box, ...]
    links: tuple[Link, ...]

    @cached_property
    def exits(self) -> list[list[Link]]:
        exits: list[list[Link]] = [[] for _ in self.boxes]
        for link in self.links:
            exits[link.source].append(link)
        return exits

    @cached_property
    def orders(self) -> list[tuple[int, ...]]:
        """The author's order, then short branches first, then the main path first."""
        onward, depth = self._without_loops()
        typed = tuple(range(len(self.boxes)))
        found = [typed, *(self._in_order(onward, depth, sign) for sign in (-1, 1))]
        return list(dict.fromkeys(found))

    def _without_loops(self) -> tuple[list[list[int]], list[int]]:
        """Each box's targets, less the arrows that lead back, and the longest path from it."""
        onward: list[list[int]] = [[] for _ in self.boxes]
        depth = [0] * len(self.boxes)
        done: dict[int, bool] = {}
        for root in (box for box in range(len(self.boxes)) if box not in done):
            done[root] = False
            trail = [(root, iter(self.exits[root]))]
            while trail:
                box, links = trail[-1]
                if (link := next(links, None)) is None:
                    depth[box] = 1 + max((depth[target] for target in onward[box]), default=0)
                    done[trail.pop()[0]] = True
                    continue
                if done.get(link.target, True) and link.target not in onward[box]:
                    onward[box].append(link.target)
                if link.target not in done:
                    done[link.target] = False
                    trail.append((link.target, iter(self.exits[link.target])))
        return onward, depth

    def _in_order(self, onward: list[list[int]], depth: list[int], sign: int) -> tuple[int, ...]:
        waiting_on = [0] * len(self.boxes)
        for targets in onward:
            for target in targets:
                waiting_on[target] += 1
        ready = [box for box in reversed(range(1, len(self.boxes))) if not waiting_on[box]] + [0]
        order = []
        while ready:
            order.append(box := ready.pop())
            for target in sorted(onward[box], key=lambda each: (sign * depth[each], -each)):
                waiting_on[target] -= 1
                if not waiting_on[target] and target:
                    ready.append(target)
        return tuple(order)
