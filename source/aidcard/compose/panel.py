"""A block as it prints: a title bar, its content, and lines above and below."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from aidcard.compose.drawing import Drawing
from aidcard.compose.phrases import say
from aidcard.compose.scribe import Scribe
from aidcard.compose.words import (
    Body,
    Bullets,
    Ink,
    Paragraph,
    Words,
    framed,
    plain,
    spaced,
    styled,
)
from aidcard.model.base import Block, Remark, heading
from aidcard.model.text import Prose


class Content:
    """The part of a panel that differs by kind. Lengths are in points.

    A kind's template is given what `shape` returns.
    """

    # How much room, in em, each unit may take on so that columns end level.
    most_air = 0.45
    # Whether `shape` takes up spare height itself, in place of that.
    stretches = False
    # What an author can do where it is too wide.
    narrowing = "shorten its longest word"

    def spans(self, column: float, size: float) -> bool:
        """Whether it wants the whole page's width rather than a column's."""
        return False

    def excess(self, width: float, size: float, room: float) -> float:
        """By how much it is too wide, where that is known before it is laid out."""
        return 0

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> object:
        """`room` is the most height that it could get, and `extra` what it should add."""
        return self

    def drawings(self, shape: Any) -> list[Drawing]:
        """The drawings in what `shape` returned."""
        return []

    def context(self, unit: int) -> str:
        """Where a reader is, if the panel continues at this unit."""
        return ""


@dataclass(frozen=True)
class Entry:
    unit: int
    body: Body
    key: Words = ()
    # `first` and `more` for the modifiers of a `one-of`; a mark's style for its swatch.
    style: str = ""


@dataclass(frozen=True)
class Section:
    role: Literal["text", "bullets", "numbered", "modifiers", "legend", "footnotes"]
    entries: tuple[Entry, ...]
    title: Entry | None = None
    # The width of the keys' column, in em.
    hang: float = 0


@dataclass(frozen=True, eq=False)
class Panel:
    id: str
    at: str
    anchor: str
    # The name of its template under `blocks/`, if it has content.
    kind: str
    title: Words
    rule: Words = ()
    die: str = ""
    lead: tuple[Section, ...] = ()
    content: Content = field(default_factory=Content)
    foot: tuple[Section, ...] = ()
    keeps: tuple[bool, ...] = ()
    # All that it prints, for finding the terms that it uses.
    printed: str = ""

    @property
    def units(self) -> int:
        return len(self.keeps)


class PanelMaker(Scribe):
    """Made before a block's content, since units and signs are counted in reading order."""

    def open(self, block: Block) -> None:
        self._block = block
        self._title = self.words(heading(block)) + self.mark(block)
        self._lead = self.prose(block.text)
        if block.elsewhere:
            where = spaced((Ink(say("elsewhere"), role="cue"),), self.words(block.elsewhere))
            self._lead += self.section("text", [Entry(self.unit(), (Paragraph(where),))])

    def close(
        self, kind: str, content: Content, foot: Iterable[Section] = (), die: str = ""
    ) -> Panel:
        block, foot = self._block, tuple(foot)
        headed = any(section.title for section in foot)
        foot += self.remarks(block.notes, "bullets", say("notes") if headed else "")
        foot += self.doubt_notes()
        return Panel(
            id=block.id,
            at=block.at,
            anchor=self.anchor(),
            kind=kind,
            title=self._title,
            rule=self.rule(block.rule),
            die=die,
            lead=self._lead,
            content=content,
            foot=foot,
            keeps=tuple(self.keeps),
            printed="\n".join(self.printed),
        )

    def title(self, words: Words) -> Entry:
        return Entry(self.unit(keep=True), (Paragraph(words),))

    def section(
        self,
        role: Literal["text", "bullets", "numbered", "modifiers", "legend", "footnotes"],
        entries: Iterable[Entry],
        title: Entry | None = None,
    ) -> tuple[Section, ...]:
        """A section, or nothing if it has no entries."""
        entries = tuple(entries)
        widths = [self.fonts.width(plain(entry.key), bold=True) for entry in entries if entry.key]
        hang = min(max(widths, default=0), 5) + 0.5
        return (Section(role, entries, title, hang),) if entries else ()

    def prose(self, prose: Prose | None) -> tuple[Section, ...]:
        """Each paragraph, and each item of a list, is a unit."""
        sections: tuple[Section, ...] = ()
        for part in self.body(prose):
            if isinstance(part, Bullets):
                items = [Entry(self.unit(), item, (Ink(marker),)) for marker, item in part.items]
                sections += self.section("numbered" if part.ordered else "bullets", items)
            else:
                sections += self.section("text", [Entry(self.unit(), (part,))])
        return sections

    def remark(self, remark: Remark) -> Body:
        title = styled(self.words(remark.title), bold=True)
        return framed(self.body(remark.text), title, self.rule(remark.rule), self.mark(remark))

    def remarks(
        self, remarks: tuple[Remark, ...], role: Literal["bullets", "numbered"], title: str
    ) -> tuple[Section, ...]:
        if not remarks:
            return ()
        head = self.title((Ink(title),)) if title else None
        if len(remarks) == 1 and role == "bullets":
            return self.section("text", [Entry(self.unit(), self.remark(remarks[0]))], head)
        entries = [
            Entry(self.unit(), self.remark(remark), (Ink("•" if role == "bullets" else f"{n}."),))
            for n, remark in enumerate(remarks, 1)
        ]
        return self.section(role, entries, head)

    def doubt_notes(self) -> tuple[Section, ...]:
        cue = (Ink(say("unsure"), italic=True),)
        entries = [
            Entry(
                self.unit(), (Paragraph(spaced(cue, self.words(why))),), (Ink(sign, role="mark"),)
            )
            for sign, why in self.doubts.values()
        ]
        return self.section("footnotes", entries)
