"""Build a panel: its title, the text above and below its content, and its footnotes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Literal

from aidcard.document.inline import (
    Body,
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    spaced,
    styled,
    with_lead_and_tail,
)
from aidcard.document.panel import Panel, PanelContent, Section, SectionEntry, SectionRole, SideBox
from aidcard.document.pictures import set_beside, split_leading_icon
from aidcard.document.resolver import TextResolver
from aidcard.model.base import Block, Remark, Sidebar, heading
from aidcard.model.text import Prose


class PanelBuilder(TextResolver):
    """Builds one panel. Call `open`, resolve the content, then call `close`.

    That order matters, because footnote signs are given out in reading order.
    """

    def open(self, block: Block) -> None:
        self._block = block
        title = self.words(heading(block)) + self.mark(block)
        self._title = spaced(title, self.optional(block.optional))
        self._sidebar = self.sidebar(block.sidebar)
        self._lead = self.prose(block.text)
        if block.elsewhere:
            where = spaced(self.phrase("elsewhere", "cue"), self.words(block.elsewhere))
            self._lead += self.line(where)

    def close(
        self,
        kind: str = "",
        content: PanelContent | None = None,
        foot: Iterable[Section] = (),
        badge: Inlines = (),
    ) -> Panel:
        block, foot = self._block, tuple(foot)
        headed = any(section.title for section in foot)
        foot += self.remarks(block.notes, "bullets", self.phrase("notes") if headed else ())
        return Panel(
            id=block.id,
            at=block.at,
            anchor=self.anchor(),
            kind=kind,
            title=self._title,
            rule=self.rule(block.rule),
            badge=badge,
            colour=self.colour(block.colour, block.title),
            sidebar=self._sidebar,
            widest_picture=self.widest_picture,
            lead=self._lead,
            content=content,
            foot=foot,
            footnotes=self.footnotes(),
            printed="\n".join(self.printed),
        )

    def section(
        self, role: SectionRole, entries: Iterable[SectionEntry], title: Inlines = ()
    ) -> tuple[Section, ...]:
        """Return one section, or none if it would be empty."""
        entries = tuple(entries)
        head = SectionEntry((Paragraph(title),), keep_with_next=True) if title else None
        return (Section(role, entries, head),) if entries or head else ()

    def line(self, words: Inlines) -> tuple[Section, ...]:
        """Return a section of one paragraph, or no section if there are no words."""
        return self.section("text", [SectionEntry((Paragraph(words),))]) if words else ()

    def prose(self, prose: Prose | None) -> tuple[Section, ...]:
        """Split a text into sections, with an entry for each paragraph and each list item."""
        sections: list[Section] = []
        for run in set_beside(self.body(prose)):
            if run.left or run.right:
                sections += self.section("text", [SectionEntry(run.typed)])
                continue
            for _, group in groupby(run.body, lambda part: bool(split_leading_icon((part,)))):
                parts = list(group)
                if legend := self._icon_legend([(part,) for part in parts]):
                    sections += legend
                else:
                    sections += (section for part in parts for section in self._part(part))
        return tuple(sections)

    def sidebar(self, sidebar: Sidebar | None) -> SideBox | None:
        if not sidebar:
            return None
        title = self.words(sidebar.title)
        after = spaced(self.optional(sidebar.optional), self.rule(sidebar.rule))
        body, mark = self.body(sidebar.text), self.mark(sidebar)
        if title:
            return SideBox(spaced(title + mark, after), body, self.colour(sidebar.colour))
        return SideBox((), with_lead_and_tail(body, (), after, mark), self.colour(sidebar.colour))

    def _part(self, part: Paragraph | Bullets) -> tuple[Section, ...]:
        if isinstance(part, Paragraph):
            return self.section("text", [SectionEntry((part,))])
        if not part.ordered and (legend := self._icon_legend([item for _, item in part.items])):
            return legend
        items = [SectionEntry(item, (Inline(marker, at=part.at),)) for marker, item in part.items]
        return self.section("numbered" if part.ordered else "bullets", items)

    def _icon_legend(self, bodies: list[Body]) -> tuple[Section, ...]:
        """Return a legend if there are several lines and each starts with an image."""
        lines = list(filter(None, map(split_leading_icon, bodies)))
        if not 1 < len(lines) == len(bodies):
            return ()
        return self.section("legend", [SectionEntry(body, key) for key, body in lines])

    def remark(self, remark: Remark) -> Body:
        title = spaced(styled(self.words(remark.title), bold=True), self.optional(remark.optional))
        return with_lead_and_tail(
            self.body(remark.text), title, self.rule(remark.rule), self.mark(remark)
        )

    def remarks(
        self, remarks: tuple[Remark, ...], role: Literal["bullets", "numbered"], title: Inlines
    ) -> tuple[Section, ...]:
        if not remarks:
            return ()
        if len(remarks) == 1 and role == "bullets":
            return self.section("text", [SectionEntry(self.remark(remarks[0]))], title)
        entries = [
            SectionEntry(
                self.remark(remark), (Inline("•" if role == "bullets" else f"{n}.", at=remark.at),)
            )
            for n, remark in enumerate(remarks, 1)
        ]
        return self.section(role, entries, title)

    def footnotes(self) -> tuple[SectionEntry, ...]:
        """Return a footnote for each sign that has been given out."""
        return tuple(
            SectionEntry((Paragraph(reason),), (replace(sign, role="mark"),))
            for sign, reason in self.reasons()
        )
