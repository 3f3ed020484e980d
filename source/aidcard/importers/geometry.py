"""Rectangles on a page, in points from its top left corner."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# The side of the squares in which `touching` looks for neighbours.
_SQUARE = 40


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def sides(self) -> "tuple[Rect, ...]":
        a, b, c, d = self
        return Rect(a, b, c, b), Rect(a, d, c, d), Rect(a, b, a, d), Rect(c, b, c, d)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Rect") -> "Rect":
        """Return the part that is also in `other`. Its area is 0 if there is none."""
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def meets(self, other: "Rect", slack: float = 0) -> bool:
        return (
            self.left - slack <= other[2]
            and other[0] <= self.right + slack
            and self.top - slack <= other[3]
            and other[1] <= self.bottom + slack
        )

    def holds(self, other: "Rect") -> bool:
        """Return whether the middle of `other` is inside."""
        return (
            2 * self[0] <= other[0] + other[2] <= 2 * self[2]
            and 2 * self[1] <= other[1] + other[3] <= 2 * self[3]
        )

    def encloses(self, other: "Rect", slack: float = 0) -> bool:
        return (
            self.left - slack <= other[0]
            and other[2] <= self.right + slack
            and self.top - slack <= other[1]
            and other[3] <= self.bottom + slack
        )


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def touching(boxes: Sequence[Rect], slack: float) -> list[list[int]]:
    """Return the indexes of the boxes, in groups that are connected by touching."""
    leaders = list(range(len(boxes)))

    def leader(n: int) -> int:
        while leaders[n] != n:
            leaders[n] = leaders[leaders[n]]
            n = leaders[n]
        return n

    squares: dict[tuple[int, int], list[int]] = defaultdict(list)
    for n, box in enumerate(boxes):
        left, top, right, bottom = (int(end // _SQUARE) for end in box.grown(slack))
        for square in ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)):
            # A drawing may have thousands of strokes in one place, and the latest few will do.
            for other in squares[square][-60:]:
                if box.meets(boxes[other], slack):
                    leaders[leader(other)] = leader(n)
            squares[square].append(n)
    groups: dict[int, list[int]] = defaultdict(list)
    for n in range(len(boxes)):
        groups[leader(n)].append(n)
    return list(groups.values())


def levels(values: Iterable[float], slack: float) -> list[float]:
    """Return the values in order, with those that are nearly the same as one."""
    groups: list[list[float]] = []
    for value in sorted(values):
        if groups and value - groups[-1][-1] <= slack:
            groups[-1].append(value)
        else:
            groups.append([value])
    return [(group[0] + group[-1]) / 2 for group in groups]
