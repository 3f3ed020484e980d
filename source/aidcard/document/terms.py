"""Resolve the line at the foot of a card's page that explains the terms on that page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from aidcard.document.inline import Inline, Inlines, Paragraph, inlines_of, plain, spaced
from aidcard.document.panel import Panel, PanelHeader, Section, SectionEntry
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.document.table import LEGEND_GAP, inline_legend
from aidcard.model.base import Element, Entry
from aidcard.model.phrases import term_pattern


@dataclass(frozen=True)
class CardTerms:
    """Every term that a card uses. Only the layout knows which of them each page needs."""

    label: Inlines
    # The words that explain each term, by its name.
    meanings: dict[str, Inlines]
    footnotes: tuple[SectionEntry, ...]

    def used_in(self, panels: Iterable[PanelHeader]) -> tuple[str, ...]:
        return _used(self.meanings, panels)

    def panel(self, names: tuple[str, ...]) -> Panel | None:
        if not names:
            return None
        line = spaced(self.label, spaced(*(self.meanings[n] for n in names), gap=LEGEND_GAP))
        signs = _signs(line)
        for note in self.footnotes:
            if plain(note.key) in signs:
                signs |= _signs(inlines_of(note.body))
        footnotes = tuple(note for note in self.footnotes if plain(note.key) in signs)
        lead = (Section("text", (SectionEntry((Paragraph(line),)),)),)
        return Panel(at="terms", lead=lead, footnotes=footnotes)


def resolve_terms(
    context: DocumentContext, terms: tuple[Entry, ...], panels: list[Panel]
) -> CardTerms:
    builder = PanelBuilder(context, Element())
    used = _used((term.label for term in terms), panels)
    meanings = {t.label: inline_legend(builder, (t,)) for t in terms if t.label in used}
    return CardTerms(builder.phrase("terms", "cue"), meanings, builder.footnotes())


def _used(names: Iterable[str], panels: Iterable[PanelHeader]) -> tuple[str, ...]:
    text = "\n".join(panel.printed for panel in panels)
    return tuple(name for name in names if re.search(term_pattern(name, any_case=False), text))


def _signs(words: Iterable[Inline]) -> set[str]:
    return {sign for inline in words if inline.role == "mark" for sign in inline.text.split(",")}
