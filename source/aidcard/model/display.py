"""Displays: tracks, boxes and grids that hold counters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self, get_args

from aidcard.model.base import (
    BY_NAME,
    Block,
    ColourRef,
    Entry,
    Item,
    ParseError,
    Ref,
    Shape,
    key,
    yaml_mapping,
)
from aidcard.model.scalars import MM, Length
from aidcard.model.sequence import Clock, Period, Series, SeriesLookup
from aidcard.model.table import Grid, Keys
from aidcard.model.text import Line, Prose

MAX_SPACES, MAX_COUNTERS = 2500, 1000
SpaceStyle = Literal["shaded", "boxed", "dotted", "dark"]
Clocks = Mapping[str, Clock]
_BY = re.compile(r"\s*[x×]\s*")


@dataclass(frozen=True)
class Size:
    """The width and height of a counter or a space, in points."""

    width: float
    height: float

    @classmethod
    def parse(cls, source: str) -> Self:
        *first, last = _BY.split(" ".join(source.casefold().split()), maxsplit=1)
        # In `63x88mm`, the unit applies to both sides.
        unit = re.sub(r".*\d", "", last)
        sides = [*(side + unit if side[-1:].isdigit() else side for side in first), last]
        try:
            points = [Length.parse(side).points for side in sides]
        except ParseError as error:
            if error.code == "too-large":
                raise
            hint = "write a number and mm, cm, in or pt, such as 16mm, 5/8in or 63x88mm"
            raise ParseError(f"`{source}` is not a length", hint) from None
        if min(points) < 3 * MM - 0.01:
            raise ParseError(f"a counter of {source} is too small", "make each side 3 mm or more")
        return cls(points[0], points[-1])


@dataclass(frozen=True)
class Capacity:
    """How many counters a box holds, and optionally how many go side by side."""

    count: int = 1
    across: int | None = None

    @classmethod
    def parse(cls, source: str) -> Self:
        numbers = _BY.split(source.casefold(), maxsplit=1)
        if not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", number) for number in numbers):
            hint = "write how many, such as 12, or how many across and down, such as 4x3"
            raise ParseError(f"`{source}` is not a count of counters", hint)
        across, *down = (int(number.lstrip("0")) for number in numbers)
        count = across * (down[0] if down else 1)
        if count > MAX_COUNTERS:
            hint = f"a box holds at most {MAX_COUNTERS:,}"
            raise ParseError(f"`{source}` is too many counters", hint, "too-large")
        return cls(count, across if down else None)


@yaml_mapping
class SpaceGrid(Shape):
    """A grid of empty spaces on a display, given by its headings."""

    rows: Series = key("The row headings: a range, a list of names, or the id of a clock.")
    columns: Series = key("The column headings: a range, a list of names, or the id of a clock.")


@yaml_mapping
class SpaceMark(Item):
    """Shading or another mark on some spaces of a track or grid."""

    NEEDS = ("spaces", "row", "column")
    EITHER = (("spaces", "row"), ("spaces", "column"))

    spaces: Series | None = key(
        "The spaces of a track to mark: a name, a range, or a list of them.", default=None
    )
    row: Series | None = key("The rows of a grid to mark. If left out, all rows.", default=None)
    column: Series | None = key(
        "The columns of a grid to mark. If left out, all columns.", default=None
    )
    style: SpaceStyle | None = key(
        "`shaded`, `boxed`, `dotted` or `dark`. If left out, the first style not yet used.",
        default=None,
    )
    colour: ColourRef | None = key("The colour of the spaces: hex digits or a name.", default=None)
    text: Line | None = key("What the mark means. It is printed under the display.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the mark comes from.", default=())


@dataclass(frozen=True)
class Axis:
    """The names along a track or one side of a grid, and the clock that they come from, if any."""

    names: tuple[Line, ...]
    clock: Clock | None = None
    followers: tuple[Clock, ...] = ()

    @classmethod
    def of(cls, series: Series, clocks: Clocks) -> Self:
        clock = clocks.get(series.names[0]) if len(series.values) == 1 else None
        if not clock:
            return cls(series.values)
        followers = (c for c in clocks.values() if c.follows == Ref(clock.id) and periods_of(c))
        return cls(clock.series.values, clock, tuple(followers))

    @cached_property
    def _lookups(self) -> tuple[SeriesLookup, Keys]:
        return SeriesLookup(self.names), Keys(self.names)

    def named(self, typed: str) -> list[int]:
        """Return the indexes of the spaces that match a name, a number or a range."""
        names, keys = self._lookups
        return list(names.places.get(typed) or keys.find(typed) or names.within(typed))

    def during(self, period: Period) -> set[int]:
        """Return the indexes of the spaces that a period covers."""
        if period.at not in self._periods:
            self._periods[period.at] = {n for name in period.values.names for n in self.named(name)}
        return set(self._periods[period.at])

    @cached_property
    def _periods(self) -> dict[str, set[int]]:
        return {}

    def picked(self, *typed: str) -> set[int]:
        """Like `named`, but also accept periods such as `Winter`, which cover several spaces."""
        found: set[int] = set()
        for name in typed:
            covered = (
                self.during(periods_of(clock)[n])
                for clock in self.followers
                for n in clock.series.lookup.places.get(name, ())
            )
            found.update(self.named(name) or set().union(*covered))
        return found


def periods_of(clock: Clock) -> tuple[Period, ...]:
    return () if isinstance(clock.values, Series) else clock.values


@yaml_mapping
class Part(Item):
    """A box, track or grid on a display."""

    SHORT = "box"
    NEEDS = ("box", "track", "grid")
    EITHER = (NEEDS,)
    WITH: ClassVar = {
        "counters": ("box",),
        "text": ("box",),
        "label": ("track", "grid"),
        "marks": ("track", "grid"),
        "wrap": ("track",),
        "runs": ("track",),
        "bands": ("track",),
        "notes": ("track",),
    }

    box: Line | None = key("The title of a box that holds counters.", default=None)
    text: Prose | None = key("Text under the title of a box.", default=None)
    counters: Capacity = key(
        "How many counters a box must hold: `12`, or `4x3` for four across and three down.",
        default=Capacity(),
        default_text="1",
    )
    track: Series | None = key(
        "The spaces of a track: a range such as 0-10, a list of names, or the id of a clock.",
        default=None,
    )
    wrap: int | None = key("How many spaces of a track go in one line.", default=None)
    runs: Literal["right", "down", "up"] = key(
        "The direction of a track: `right`, `down` or `up`.", default="right"
    )
    bands: tuple[Ref, ...] | None = key(
        "The clocks to show as bands above a turn track. If left out, all that follow its clock.",
        default=None,
    )
    notes: Annotated[tuple[Entry, ...], BY_NAME] = key(
        "Text in the spaces of a track, as in `{4: Reinforcements, 11-12: Truce}`.", default=()
    )
    grid: SpaceGrid | Grid | None = key(
        "A grid of spaces. Give its `rows` and `columns`, or type it like a table's grid.",
        default=None,
    )
    label: Line | None = key(
        "The name of a track or grid, printed before or above it.", default=None
    )
    marks: tuple[SpaceMark, ...] = key(
        "Shading and other marks on the spaces of a track or grid.", default=()
    )
    colour: ColourRef | None = key("The colour of the part: hex digits or a name.", default=None)
    counter: Size | None = key(
        "The counter size for this part, if it differs from the display's.", default=None
    )
    turned: bool | None = key(
        "`true` turns the title, label or column headings to read upward. `false` prevents that.",
        default=None,
    )

    def axes(self, clocks: Clocks) -> tuple[Axis, ...]:
        """Return one axis for a track, two for a grid (rows, then columns), and none for a box."""
        if isinstance(self.grid, Grid):
            return Axis(tuple(row.key for row in self.grid.rows)), Axis(self.grid.keys)
        if self.grid:
            return Axis.of(self.grid.rows, clocks), Axis.of(self.grid.columns, clocks)
        return (Axis.of(self.track, clocks),) if self.track else ()


@yaml_mapping
class DisplayRow(Item):
    """One row of a display. Its parts are placed from left to right."""

    SHORT = "parts"

    label: Line | None = key("The name of the row.", default=None)
    note: Line | None = key("A line of text under the label.", default=None)
    parts: tuple[Part, ...] = key("The boxes, tracks and grids in the row.")
    turned: bool | None = key(
        "`true` turns the label to read upward. `false` prevents that.", default=None
    )
    upside_down: bool = key(
        "`true` turns the row to face the player across the table.", default=False
    )


@yaml_mapping
class Display(Block):
    """Tracks, boxes and grids to put counters or cards on. It always prints at true size."""

    NEEDS = ("rows", "elsewhere")
    EITHER = (NEEDS,)

    counter: Size = key(
        "The size of a counter, such as `5/8in` or `16mm`, or width and height: `63x88mm`.",
        default=Size(72 * 5 / 8, 72 * 5 / 8),
        default_text="5/8in",
    )
    clearance: Length = key(
        "How much wider and taller a space is than a counter.",
        default=Length(2 * MM),
        default_text="2mm",
    )
    rows: tuple[DisplayRow, ...] = key("The rows of the display, from top to bottom.", default=())

    @property
    def parts(self) -> list[Part]:
        return [part for row in self.rows for part in row.parts]

    def space(self, part: Part) -> Size:
        counter, clearance = part.counter or self.counter, self.clearance.points
        return Size(counter.width + clearance, counter.height + clearance)

    @property
    def looks(self) -> list[tuple[SpaceMark, str]]:
        """Pair each mark with its style.

        Marks with the same text, or with no text and the same colour, share a style. A mark with
        only `unsure` has no style.
        """
        marks = [mark for part in self.parts for mark in part.marks]
        styles: dict[object, str] = {m.text: m.style for m in marks if m.text and m.style}
        free = [style for style in get_args(SpaceStyle) if all(m.style != style for m in marks)]

        def style_of(mark: SpaceMark) -> str:
            meaning = mark.text or mark.colour
            if mark.style or (mark.unsure and not meaning):
                return mark.style or ""
            if meaning not in styles:
                styles[meaning] = free.pop(0) if free else "shaded"
            return styles[meaning]

        return [(mark, style_of(mark)) for mark in marks]
