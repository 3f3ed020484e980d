"""Measure the text of a display, and make the layout of each of its parts."""

from collections.abc import Callable
from functools import cache, partial

from aidcard.document.display import (
    BoxContent,
    DisplayContent,
    MarkMeaning,
    PartContent,
    RowContent,
    SpaceContent,
    SpaceGridContent,
    TrackContent,
)
from aidcard.document.inline import Body, Inlines, Paragraph, plain
from aidcard.layout.context import LayoutContext
from aidcard.layout.display.box import HoldingBox
from aidcard.layout.display.content import DisplayLayout
from aidcard.layout.display.grid import SpaceGridLayout
from aidcard.layout.display.parts import Counters, PartLayout, label_size, split_counters
from aidcard.layout.display.rows import DisplayRow
from aidcard.layout.display.spaces import KeyEntry, Spaces, SpaceText, size_with_pictures
from aidcard.layout.display.track import BandPeriod, PeriodBand, TrackLayout, VerticalTrack
from aidcard.layout.panel import UnitCounter
from aidcard.layout.text import MeasuredText


def lay_out_display(
    display: DisplayContent, context: LayoutContext, units: UnitCounter
) -> DisplayLayout:
    # Equal texts share one object, so that equal spaces are measured once.
    text = cache(partial(MeasuredText, context.fonts, size=label_size(context.size)))
    rows = []
    for row in display.rows:
        parts = tuple(_part(part, row, text) for part in row.parts)
        count = 1 if isinstance(parts[0], KeyEntry) else sum(part.segments for part in parts)
        first, *_ = (units.add() for _ in range(count))
        name, label = plain(row.label or row.note), context.text(_body(row.label))
        note, placing = text(_body(row.note)), (row.turned, row.upside_down)
        rows.append(DisplayRow(first, count, name, label, note, parts, *placing, row.colour))
    return DisplayLayout(tuple(rows), display.alone)


def _body(*paragraphs: Inlines) -> Body:
    return tuple(Paragraph(words) for words in paragraphs if words)


def _part(
    part: PartContent, row: RowContent, measure: Callable[[Body], MeasuredText]
) -> PartLayout:
    def text(words: Inlines) -> MeasuredText:
        return measure(_body(words))

    def space_text(space: SpaceContent) -> SpaceText:
        (name, first), (note, more) = map(split_counters, (_body(space.name), _body(*space.notes)))
        pictures = Counters(first.pictures + more.pictures)
        return SpaceText(
            measure(name), measure(note), space.styles, space.colour, pictures, at=space.at
        )

    if isinstance(part, MarkMeaning):
        return KeyEntry(part.space, part.style, text(part.text), colour=part.colour)
    if isinstance(part, BoxContent):
        by_track = any(isinstance(other, TrackContent) for other in row.parts)
        body, pictures = split_counters(part.text)
        words = text(part.title), text(part.heading), measure(body)
        return HoldingBox(
            part.space, *words, part.holds, part.turned, by_track, pictures, colour=part.colour
        )
    texts = tuple(map(space_text, part.spaces))
    size, label = size_with_pictures(part.space, texts), text(part.label)
    spaces = Spaces(size, texts, may_turn=part.turned is not False)
    if isinstance(part, SpaceGridContent):
        headings = text(part.corner), tuple(map(text, part.rows)), tuple(map(text, part.columns))
        return SpaceGridLayout(size, spaces, label, *headings, part.turned, colour=part.colour)
    bands = tuple(
        PeriodBand(tuple(BandPeriod(text(name), span) for name, span in b)) for b in part.bands
    )
    shared = size, spaces, label, bands, part.wrap, bool(part.turned)
    if part.runs == "right":
        return TrackLayout(*shared, colour=part.colour)
    return VerticalTrack(*shared, part.runs == "up", colour=part.colour)
