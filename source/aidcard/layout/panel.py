"""The layout of a panel, and the interface that each kind of content implements.

A panel can break only between its *units*: rows, steps and lines, numbered in reading order.
It can also be *folded* (a table's rows are set in groups side by side) or *divided* (a table or
chart that is too large becomes several panels, called parts).
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from aidcard.document.inline import Inline, plain
from aidcard.document.panel import PanelHeader, Section, SectionEntry
from aidcard.layout.drawing import Drawing
from aidcard.layout.text import MeasuredText

# The "unit" of a footnote sign in a title bar or table header, which every piece repeats.
EVERY_UNIT = -1
# In em: the width that a panel needs besides its widest picture.
_BESIDE_PICTURE = 7


class UnitCounter:
    """Numbers the units of one panel, and records where the panel must not break."""

    def __init__(self) -> None:
        # For each unit, whether it must stay with the next.
        self.keeps: list[bool] = []

    def add(self, keep_with_next: bool = False) -> int:
        self.keeps.append(keep_with_next)
        return len(self.keeps) - 1


class ContentLayout:
    """The table, sequence, chart or display inside a panel. The defaults suit a plain note.

    Lengths are in points. `size` is the font size, and `room` is the most height available.
    """

    # In em: how much extra height each unit may take so that columns end level.
    max_spacing = 0.6
    # Whether `shape` uses spare height itself, instead of getting spacing between its units.
    stretches = False
    is_drawing = False
    # The largest font size that suits this content.
    max_size = 16.0

    def spans(self, column: float, size: float) -> bool:
        """Return whether the content is too wide for a column of the given width."""
        return False

    def fits_page(self, width: float, height: float, size: float) -> bool:
        """Return whether the content is a table that would certainly fit on a page by itself."""
        return False

    def excess(self, width: float, size: float, room: float) -> float:
        """Return by how much the content is too wide, if that is known without measuring."""
        return 0

    def too_wide(self) -> tuple[str, str]:
        """Return what makes the content too wide, and a hint for the author.

        The first is empty if the only cause is that the card is too small.
        """
        return "", "shorten its longest word"

    def divided(self, width: float, size: float, room: float) -> "tuple[ContentLayout, ...]":
        """Divide the content into the fewest parts that each fit the width and height.

        Every part keeps the unit numbers of the whole. Equal calls must return the same objects.
        """
        return (self,)

    @property
    def divides(self) -> bool:
        return type(self).divided is not ContentLayout.divided

    def folded(self, width: float, size: float, room: float, folds: int) -> "ContentLayout":
        """Return the content with its rows in `folds` groups side by side (0 for automatic).

        Calls with equal arguments must return the same object.
        """
        return self

    @property
    def hidden_units(self) -> frozenset[int]:
        """Return the units that add no height because they are printed beside others."""
        return frozenset()

    @property
    def joined_units(self) -> frozenset[int]:
        """Return the units after which a result of `folded` cannot break."""
        return frozenset()

    @property
    def row_units(self) -> range:
        """Return the units that are a table's rows, which can grow more freely than text."""
        return range(0)

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> object:
        """Return the data for the content's template, made taller by `extra`."""
        return self

    def limit_to(self, shape: Any, units: range) -> object:
        """Limit a result of `shape` to the units of one piece."""
        return shape

    def growth(self, units: range, width: float, size: float) -> float:
        """Return how much taller `units` can be drawn, apart from wider spacing between them.

        If this is not 0, the `extra` that is passed to `shape` is for both growth and spacing.
        """
        return 0

    def drawings(self, shape: Any) -> list[Drawing]:
        """Return the drawings in a result of `shape`."""
        return []

    def context(self, unit: int) -> str:
        """Return the label for a "continued" title bar, if a piece starts at this unit."""
        return ""

    def units_with(self, entry: SectionEntry) -> frozenset[int]:
        """Return the units that use the mark or the footnote sign which `entry` explains."""
        return frozenset()


@dataclass(frozen=True, kw_only=True)
class NumberedEntry(SectionEntry):
    unit: int


@dataclass(frozen=True, kw_only=True)
class Footnote(NumberedEntry):
    # The units in which the footnote's sign appears.
    units: frozenset[int] = frozenset()
    # For a reminder: the unit of the line that it repeats.
    original: int = -1

    def is_cited_in(self, units: range) -> bool:
        return EVERY_UNIT in self.units or not self.units.isdisjoint(units)


@dataclass(frozen=True, kw_only=True)
class SectionLayout(Section):
    entries: tuple[NumberedEntry, ...]
    # The width of the keys' column, in em.
    hang: float


@dataclass(frozen=True, eq=False, kw_only=True)
class PanelLayout(PanelHeader):
    lead: tuple[SectionLayout, ...] = ()
    content: ContentLayout = field(default_factory=ContentLayout)
    foot: tuple[SectionLayout, ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    # Copies of the legend's lines, for pieces of the panel that do not include the legend.
    reminders: tuple[Footnote, ...] = ()
    keeps: tuple[bool, ...] = ()
    # The index of this part, if the panel was divided.
    part: int = 0
    # Units that have a number but are not printed, or add no height.
    hidden_units: frozenset[int] = frozenset()
    # At font sizes above this, the panel must stay on one page.
    one_page_above: float = inf
    # Lays the panel out again for a font size, if it has pictures of a fixed size.
    by_size: "Callable[[float], PanelLayout] | None" = None
    _variants: "dict[tuple[int, ...], tuple[PanelLayout, ...]]" = field(
        default_factory=dict, init=False
    )

    @property
    def units(self) -> int:
        return len(self.keeps)

    @cached_property
    def visible_units(self) -> tuple[int, ...]:
        return tuple(unit for unit in range(self.units) if unit not in self.hidden_units)

    def at_size(self, size: float) -> "PanelLayout":
        """Return the layout to use at a font size. Call this before any method that takes one."""
        if not self.by_size:
            return self
        sized = self.by_size(size)
        if sized.one_page_above == self.one_page_above:
            return sized
        copy = (replace(sized, one_page_above=self.one_page_above),)
        return self._variants.setdefault((id(sized),), copy)[0]

    def spans(self, column: float, size: float) -> bool:
        """Return whether the panel is too wide for a column of the given width."""
        has_room = not self.widest_picture or self.widest_picture + _BESIDE_PICTURE * size <= column
        return not has_room or self.content.spans(column, size)

    def room(self, height: float, size: float) -> float:
        """Return the height left for the content after the title bar and the lines of text.

        It is rounded down to whole em, so that a tiny change does not plan a chart again.
        """
        lines = _count_units(self.lead) + _count_units(self.foot) + len(self.footnotes)
        return (height - size * (2.2 + 1.4 * lines)) // size * size

    def divided(self, width: float, size: float, room: float) -> "tuple[PanelLayout, ...]":
        """Divide the panel. The first part gets the text above the content, the last the rest."""
        parts = self.content.divided(width, size, room)
        if parts[0] is self.content:
            return (self,)
        if (key := tuple(map(id, parts))) not in self._variants:
            last = len(parts) - 1
            self._variants[key] = tuple(self._part(p, n, n == last) for n, p in enumerate(parts))
        return self._variants[key]

    def _part(self, content: ContentLayout, part: int, last: bool) -> "PanelLayout":
        lead, foot = () if part else self.lead, self.foot if last else ()
        keeps = self.keeps[: self.units - _count_units(self.foot) + _count_units(foot)]
        cited = find_footnote_signs(
            (self.title, None if part else self.sidebar, lead, content, foot)
        )
        notes = [
            note
            for note in self.footnotes
            if plain(note.key) in cited or (last and note.units == {EVERY_UNIT})
        ]
        if not last:
            notes = [*self.reminders, *notes]
        renumbered = (
            replace(note, unit=unit, units=frozenset(cited.get(plain(note.key), note.units)))
            for unit, note in enumerate(notes, len(keeps))
        )
        return replace(
            self,
            lead=lead,
            content=content,
            foot=foot,
            footnotes=tuple(renumbered),
            reminders=(),
            keeps=keeps,
            part=part,
            hidden_units=frozenset(range(_count_units(self.lead) - _count_units(lead))),
        )

    def folded(self, width: float, size: float, room: float, folds: int) -> "PanelLayout":
        content = self.content.folded(width, size, room, folds)
        if content is self.content:
            return self
        if (key := (id(content),)) not in self._variants:
            joined = content.joined_units
            keeps = tuple(keep or unit in joined for unit, keep in enumerate(self.keeps))
            hidden = self.hidden_units | content.hidden_units
            self._variants[key] = (
                replace(self, content=content, keeps=keeps, hidden_units=hidden),
            )
        return self._variants[key][0]

    def footnotes_for(self, units: range) -> list[Footnote]:
        """Return the reminders and footnotes to print under the piece that has these units."""
        if not units and self.units:
            return []
        needed = (n for n in self.reminders if n.original not in units and n.is_cited_in(units))
        return [*needed, *(note for note in self.footnotes if note.is_cited_in(units))]


def _count_units(sections: tuple[SectionLayout, ...]) -> int:
    return sum(len(section.entries) + (1 if section.title else 0) for section in sections)


def find_footnote_signs(part: object) -> dict[str, set[int]]:
    """Map each footnote sign in any part of a panel to the units in which it appears."""
    cited: dict[str, set[int]] = defaultdict(set)
    for sign, units in _signs(part, (EVERY_UNIT,)):
        cited[sign].update(units)
    return dict(cited)


def _signs(part: object, units: Iterable[int]) -> Iterator[tuple[str, Iterable[int]]]:
    if isinstance(part, Inline):
        yield from ((sign, units) for sign in part.text.split(",") if part.role == "mark")
    elif isinstance(part, tuple):
        for item in part:
            yield from _signs(item, units)
    elif isinstance(part, MeasuredText):
        yield from _signs(part.body, units)
    elif is_dataclass(part):
        if hasattr(part, "unit"):
            # A row of a display has several units, and a sign may fall in any of them.
            units = getattr(part, "units", (part.unit,))
        for key in fields(part):
            yield from _signs(getattr(part, key.name), units)
