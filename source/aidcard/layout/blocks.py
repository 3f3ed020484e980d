"""Lay out a panel of any kind: number its units and measure its text."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from math import inf
from typing import Any

from aidcard.document.chart.content import ChartContent
from aidcard.document.diagram import BoxOfPictures
from aidcard.document.display import DisplayContent
from aidcard.document.grid import GridContent
from aidcard.document.inline import plain
from aidcard.document.panel import Panel, PanelContent, PanelHeader, Section, SectionEntry
from aidcard.document.sequence import StepList
from aidcard.layout.chart.content import lay_out_chart
from aidcard.layout.context import LayoutContext
from aidcard.layout.diagram.content import lay_out_diagram
from aidcard.layout.display.measure import lay_out_display
from aidcard.layout.panel import (
    EVERY_UNIT,
    ContentLayout,
    Footnote,
    NumberedEntry,
    PanelLayout,
    SectionLayout,
    UnitCounter,
    find_footnote_signs,
)
from aidcard.layout.sequence import lay_out_steps
from aidcard.layout.table.measure import lay_out_grid

CONTENT_LAYOUTS: dict[
    type[PanelContent], Callable[[Any, LayoutContext, UnitCounter], ContentLayout]
] = {
    GridContent: lay_out_grid,
    StepList: lay_out_steps,
    ChartContent: lay_out_chart,
    DisplayContent: lay_out_display,
    BoxOfPictures: lay_out_diagram,
}


class _LayoutsBySize:
    def __init__(self, panel: Panel, context: LayoutContext) -> None:
        self._panel, self._context = panel, context
        self._layouts: dict[float, PanelLayout] = {}

    def __call__(self, size: float) -> PanelLayout:
        if size not in self._layouts:
            self._layouts[size] = lay_out_panel(self._panel, replace(self._context, size=size))
        return self._layouts[size]


def lay_out_panel(panel: Panel, context: LayoutContext) -> PanelLayout:
    units = UnitCounter()
    lead = tuple(_section(section, context, units) for section in panel.lead)
    content = ContentLayout()
    if panel.content:
        content = CONTENT_LAYOUTS[type(panel.content)](panel.content, context, units)
    foot = tuple(_section(section, context, units) for section in panel.foot)

    # Footnotes and reminders are measured like units, so they take the next unit numbers.
    parts = panel.title, panel.sidebar, lead, content, foot
    cited = find_footnote_signs(parts) if panel.footnotes else {}
    footnotes = tuple(
        Footnote(**vars(note), unit=unit, units=frozenset(cited.get(plain(note.key), [EVERY_UNIT])))
        for unit, note in enumerate(panel.footnotes, len(units.keeps))
    )
    return PanelLayout(
        **{key.name: getattr(panel, key.name) for key in fields(PanelHeader)},
        lead=lead,
        content=content,
        foot=foot,
        footnotes=footnotes,
        reminders=tuple(_reminders(foot, content, len(units.keeps) + len(footnotes))),
        keeps=tuple(units.keeps),
        by_size=_LayoutsBySize(panel, context) if panel.widest_picture else None,
    )


def _section(section: Section, context: LayoutContext, units: UnitCounter) -> SectionLayout:
    def numbered(entry: SectionEntry) -> NumberedEntry:
        return NumberedEntry(**vars(entry), unit=units.add(entry.keep_with_next))

    title = numbered(section.title) if section.title else None
    entries = tuple(map(numbered, section.entries))
    widths = [sum(context.width(inline, bold=True) for inline in entry.key) for entry in entries]
    has_pictures = any(inline.image for entry in entries for inline in entry.key)
    hang = min(max(widths, default=0), inf if has_pictures else 5) + 0.5
    if any(entry.style not in ("", "choice") for entry in entries):
        hang += 0.2  # for the border of a mark's sample
    return SectionLayout(
        section.role, title=title, explains_marks=section.explains_marks, entries=entries, hang=hang
    )


def _reminders(
    foot: tuple[SectionLayout, ...], content: ContentLayout, first_unit: int
) -> Iterator[Footnote]:
    entries = [entry for section in foot if section.explains_marks for entry in section.entries]
    for unit, entry in enumerate(entries, first_unit):
        if marked := content.units_with(entry):
            yield Footnote(**vars(replace(entry, unit=unit)), units=marked, original=entry.unit)
