"""Displays: tracks and boxes that hold counters."""

from dataclasses import dataclass, field
from typing import ClassVar

from aidcard.model.base import Block, Item
from aidcard.model.scalars import MM, Length
from aidcard.model.sequence import Series
from aidcard.model.text import Line


@dataclass(frozen=True, kw_only=True)
class Part(Item):
    NEEDS = ("box", "track")
    EITHER = (NEEDS,)
    WITH: ClassVar = {"counters": ("box",), "label": ("track",)}

    box: Line | None = None
    counters: int = 1
    track: Series | None = None
    label: Line | None = None


@dataclass(frozen=True, kw_only=True)
class DisplayRow(Item):
    label: Line | None = None
    note: Line | None = None
    parts: tuple[Part, ...]


@dataclass(frozen=True, kw_only=True)
class Display(Block):
    NEEDS = ("rows", "elsewhere")
    EITHER = (NEEDS,)

    counter: Length = field(default=Length(72 * 5 / 8))
    clearance: Length = field(default=Length(2 * MM))
    rows: tuple[DisplayRow, ...] = ()

    @property
    def space(self) -> float:
        """The side of a track's space, in points."""
        return self.counter.points + self.clearance.points
