"""The finished layout of one strip: the position of each box, arrow, label and connector."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from aidcard.layout.chart.box import BoxGroup
from aidcard.layout.chart.graph import Link
from aidcard.layout.chart.sizes import ENTRY_REACH, ENTRY_ROOM, LABEL_GAP, LEFT, RADIUS, RIGHT
from aidcard.layout.drawing import Point, Rect
from aidcard.layout.text import WrappedText


@dataclass(frozen=True, eq=False)
class ArrowPath:
    points: list[Point]
    # The target box. Arrows to the same box may overlap.
    target: int
    # None for the short arrow from an entry connector into its box.
    link: Link | None = None
    # It leads from one strip to another, so it shows its direction along the way.
    is_long: bool = False


@dataclass(frozen=True)
class Label:
    rect: Rect
    wrapped: WrappedText
    align: float


@dataclass(frozen=True)
class Connector:
    centre: Point
    # The box that the connector refers to, and whether it leads into that box.
    box: int
    entry: bool = False


@dataclass(frozen=True)
class GroupFrame:
    group: BoxGroup
    rect: Rect
    title: Label


@dataclass
class Strip:
    height: float = 0
    # By how much it is too narrow for its longest words.
    excess: float = 0
    boxes: dict[int, Rect] = field(default_factory=dict)
    arrows: list[ArrowPath] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    connectors: list[Connector] = field(default_factory=list)
    frames: list[GroupFrame] = field(default_factory=list)

    def label(self, wrapped: WrappedText, x: float, direction: int, y: float) -> None:
        """Add a label beside the vertical line at x."""
        left = x + LABEL_GAP if direction == RIGHT else x - LABEL_GAP - wrapped.width
        rect = Rect(left, y, wrapped.width, wrapped.height)
        self.labels.append(Label(rect, wrapped, float(direction == LEFT)))

    def add_entry(self, box: int, beside: int) -> None:
        """Add a connector above `box`, with an arrow into the box.

        `beside` is `LEFT` or `RIGHT` to move the connector clear of a line there, or 0 to centre
        it.
        """
        rect = self.boxes[box]
        x, y = rect.x + rect.width / 2, rect.y - ENTRY_ROOM + RADIUS + 0.05
        centre = x + beside * ENTRY_REACH, y
        start = [(centre[0] - beside * RADIUS, y), (x, y)] if beside else [(x, y + RADIUS)]
        self.connectors.append(Connector(centre, box, entry=True))
        self.arrows.append(ArrowPath([*start, (x, rect.y)], box))

    @cached_property
    def crossings(self) -> list[tuple[ArrowPath, ArrowPath, Point]]:
        """Return the points where a horizontal segment crosses an arrow to another box."""
        segments = [(arrow, a, b) for arrow in self.arrows for a, b in pairwise(arrow.points)]
        horizontal = sorted((s for s in segments if s[1][1] == s[2][1]), key=lambda s: s[1][1])
        heights = [a[1] for _, a, _ in horizontal]
        found = []
        for other, (x, y0), (_, y1) in segments:
            passed = horizontal[
                bisect_right(heights, min(y0, y1)) : bisect_left(heights, max(y0, y1))
            ]
            for arrow, a, b in passed:
                if (a[0] - x) * (b[0] - x) < -1e-6 and other.target != arrow.target:
                    found.append((arrow, other, (x, a[1])))
        return found

    @property
    def crossing_count(self) -> int:
        """Count the points at which arrows cross. Several crossings at one point count once."""
        return len({point for _, _, point in self.crossings})
