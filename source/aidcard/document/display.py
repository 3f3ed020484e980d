"""Resolve a display into rows of boxes, tracks and grids, with the text of each space."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, product
from math import prod

from aidcard.document.inline import Body, Inline, Inlines, address_field, plain, spaced, styled
from aidcard.document.panel import Panel, PanelContent
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.base import address
from aidcard.model.colours import Colour
from aidcard.model.display import (
    MAX_SPACES,
    Axis,
    Capacity,
    Display,
    DisplayRow,
    Part,
    Size,
    SpaceMark,
    periods_of,
)
from aidcard.model.sequence import Clock
from aidcard.model.table import Grid
from aidcard.model.text import Line


@dataclass(frozen=True)
class SpaceContent:
    name: Inlines
    notes: tuple[Inlines, ...]
    styles: frozenset[str]
    colour: Colour | None = None
    # The address of its part, then `spaces`, then its name or those of its row and column.
    at: str = address_field()


@dataclass(frozen=True)
class BoxContent:
    space: Size
    title: Inlines
    # The title as it prints in a bar.
    heading: Inlines
    text: Body
    holds: Capacity
    turned: bool
    colour: Colour | None


@dataclass(frozen=True)
class TrackContent:
    space: Size
    label: Inlines
    spaces: tuple[SpaceContent, ...]
    # For each band, the name and the spaces of each of its periods.
    bands: tuple[tuple[tuple[Inlines, range], ...], ...]
    wrap: int | None
    runs: str
    turned: bool | None
    colour: Colour | None


@dataclass(frozen=True)
class SpaceGridContent:
    space: Size
    label: Inlines
    corner: Inlines
    rows: tuple[Inlines, ...]
    columns: tuple[Inlines, ...]
    # Row by row.
    spaces: tuple[SpaceContent, ...]
    turned: bool | None
    colour: Colour | None


@dataclass(frozen=True)
class MarkMeaning:
    """One entry of the legend under a display."""

    space: Size
    style: str
    text: Inlines
    colour: Colour | None


PartContent = BoxContent | TrackContent | SpaceGridContent | MarkMeaning


@dataclass(frozen=True)
class RowContent:
    label: Inlines
    note: Inlines
    parts: tuple[PartContent, ...]
    turned: bool | None = None
    upside_down: bool = False
    colour: Colour | None = None


@dataclass(frozen=True)
class DisplayContent(PanelContent):
    rows: tuple[RowContent, ...]
    # No other block is on its face.
    alone: bool

    @property
    def length(self) -> int:
        return sum(len(row.parts) for row in self.rows)


def resolve_display(builder: PanelBuilder, display: Display) -> Panel:
    resolver = _DisplayResolver(builder, display)
    rows = [row for typed in display.rows if (row := resolver.row(typed))]
    if not rows:
        return builder.close()
    alone = builder.context.present - builder.context.overleaf == {display.id}
    return builder.close("display", DisplayContent((*rows, *resolver.legend()), alone))


class _DisplayResolver:
    def __init__(self, builder: PanelBuilder, display: Display) -> None:
        self.builder, self.display = builder, display
        self.styles = dict(display.looks)

    def name(self, line: Line) -> Inlines:
        signed = Line(re.sub(r"^-(?=\d+$)", "−", line.source), line.at)
        return styled(self.builder.words(signed), bold=True)

    def row(self, row: DisplayRow) -> RowContent | None:
        label = styled(self.builder.words(row.label), bold=True) + self.builder.mark(row)
        note = self.builder.words(row.note)
        parts = tuple(content for part in row.parts if (content := self.part(part)))
        colour = self.builder.colour(None, row.label)
        if not parts:
            return None
        return RowContent(label, note, parts, row.turned, row.upside_down, colour)

    def legend(self) -> list[RowContent]:
        """Return the row that explains the marks, with each meaning listed once."""
        builder = self.builder
        entries: dict[tuple[str, Inlines, Colour | None], None] = {}
        for mark, style in self.display.looks:
            if words := spaced(builder.words(mark.text), builder.rule(mark.rule)) if style else ():
                entries[style, words + builder.mark(mark), builder.colour(mark.colour)] = None
        size = self.display.counter
        parts = tuple(MarkMeaning(size, *entry) for entry in entries)
        return [RowContent((), (), parts)] if parts else []

    def part(self, part: Part) -> PartContent | None:
        builder, axes = self.builder, part.axes(self.builder.index.clocks)
        title = builder.words(part.box or part.label)
        marks = builder.mark(part, *(axis.clock for axis in axes))
        if not axes:
            titles = title + marks, styled(title, bold=True) + marks
            text, space = builder.body(part.text), self.display.space(part)
            return BoxContent(
                space, *titles, text, part.counters, bool(part.turned), self.colour(part)
            )
        # Only a draft can have an empty or oversized part. A finding says why it is left out.
        if not 0 < prod(len(axis.names) for axis in axes) <= MAX_SPACES:
            return None
        label = title + marks
        return self.track(part, label, *axes) if len(axes) == 1 else self.grid(part, label, *axes)

    def colour(self, part: Part) -> Colour | None:
        return self.builder.colour(part.colour, part.box or part.label)

    def track(self, part: Part, label: Inlines, axis: Axis) -> TrackContent:
        notes: dict[int, list[Inlines]] = defaultdict(list)
        for note in part.notes:
            for n in axis.picked(note.name):
                notes[n].append(self.builder.words(note.text) + self.builder.mark(note))
        marks = [(m, axis.picked(*m.spaces.names)) for m in part.marks if m.spaces]
        words = [(self.name(name), notes[n]) for n, name in enumerate(axis.names)]
        spaces = self.spaces(part, [axis], words, marks)
        followers = {clock.id: clock for clock in axis.followers}
        if part.bands is None:
            bands = [self.band(axis, clock) for clock in axis.followers]
            bands.sort(key=len)
        else:
            bands = [self.band(axis, followers[b.name]) for b in part.bands if b.name in followers]
        space = self.display.space(part)
        return TrackContent(
            space, label, spaces, tuple(bands), part.wrap, part.runs, part.turned, self.colour(part)
        )

    def band(self, axis: Axis, clock: Clock) -> tuple[tuple[Inlines, range], ...]:
        covered = [(period.name, axis.during(period)) for period in periods_of(clock)]
        periods = []
        for names, group in groupby(
            range(len(axis.names)), lambda n: [name for name, indexes in covered if n in indexes]
        ):
            spaces = list(group)
            if words := spaced(*map(self.name, names), gap=(Inline(", ", bold=True),)):
                name = words + self.builder.mark(clock)
                periods.append((name, range(spaces[0], spaces[-1] + 1)))
        return tuple(periods)

    def grid(self, part: Part, label: Inlines, rows: Axis, columns: Axis) -> SpaceGridContent:
        down, across = range(len(rows.names)), range(len(columns.names))
        words: list[tuple[Inlines, list[Inlines]]] = [((), []) for _ in product(down, across)]
        corner: Inlines = ()
        if isinstance(part.grid, Grid):
            corner = self.builder.words(part.grid.corner)
            for r, row in enumerate(part.grid.rows):
                for c, cell in zip(across, row.cells, strict=False):
                    # A number or a code is printed large, as on a track. Longer text is a note.
                    short = len(plain(name := self.name(cell))) <= 3
                    content = (name, []) if short else ((), [self.builder.words(cell)])
                    words[r * len(across) + c] = content
        marks = []
        for mark in (mark for mark in part.marks if not mark.spaces):
            in_rows = rows.picked(*mark.row.names) if mark.row else down
            in_columns = columns.picked(*mark.column.names) if mark.column else across
            marks.append((mark, {r * len(across) + c for r in in_rows for c in in_columns}))
        spaces = self.spaces(part, [rows, columns], words, marks)
        left, top = (tuple(map(self.name, axis.names)) for axis in (rows, columns))
        space = self.display.space(part)
        return SpaceGridContent(
            space, label, corner, left, top, spaces, part.turned, self.colour(part)
        )

    def spaces(
        self,
        part: Part,
        axes: list[Axis],
        words: list[tuple[Inlines, list[Inlines]]],
        marks: list[tuple[SpaceMark, set[int]]],
    ) -> tuple[SpaceContent, ...]:
        spaces, names = [], list(product(*(axis.names for axis in axes)))
        for n, (name, notes) in enumerate(words):
            space_marks = [mark for mark, places in marks if n in places]
            # A mark with a text has its footnote sign in the legend instead.
            name += self.builder.mark(*(mark for mark in space_marks if not mark.text))
            styles = frozenset(filter(None, (self.styles[mark] for mark in space_marks)))
            colours = filter(None, (self.builder.colour(m.colour) for m in reversed(space_marks)))
            at = address(part.at, "spaces", *(line.source for line in names[n]))
            spaces.append(SpaceContent(name, tuple(notes), styles, next(colours, None), at=at))
        return tuple(spaces)
