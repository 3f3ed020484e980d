"""Define a panel, the printed form of a block: a title bar, content, and text around it."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal

from aidcard.document.inline import Body, Bullets, Inline, Inlines, Paragraph, with_lead_and_tail
from aidcard.model.colours import Colour

SectionRole = Literal["text", "bullets", "numbered", "modifiers", "legend", "footnotes"]


@dataclass(frozen=True)
class PanelContent:
    """The part of a panel that depends on the kind of block: a grid, steps, a chart."""

    @property
    def length(self) -> int:
        """The number of rows or steps, as a rough measure of the work to lay it out."""
        return 1


@dataclass(frozen=True)
class SectionEntry:
    """One paragraph or list item above or below a panel's content."""

    body: Body
    # What is printed in the margin: a bullet, an amount, a code or a footnote's sign.
    key: Inlines = ()
    # `choice` for the modifiers of a `one-of`, or the style of the mark that it explains.
    style: str = ""
    keep_with_next: bool = False
    # The colour of the mark that it explains.
    colour: Colour | None = None


@dataclass(frozen=True)
class SideBox:
    """A small box at the right, which the text runs around."""

    title: Inlines
    body: Body
    colour: Colour | None


@dataclass(frozen=True)
class Section:
    role: SectionRole
    entries: tuple[SectionEntry, ...]
    title: SectionEntry | None = None
    # The entries explain marks in the content, so they are repeated when the panel is split.
    explains_marks: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class PanelHeader:
    """What identifies a panel, and the text of its title bar."""

    id: str = ""
    at: str
    anchor: str = ""
    # The name of the content's template in `blocks/`, or empty if there is no content.
    kind: str = ""
    title: Inlines = ()
    rule: Inlines = ()
    badge: Inlines = ()
    colour: Colour | None = None
    sidebar: SideBox | None = None
    # In points: the width of its widest picture of a fixed size. If it has one, its layout in em
    # depends on the font size.
    widest_picture: float = 0
    # All the panel's text, for finding the terms that it uses.
    printed: str = ""


@dataclass(frozen=True, kw_only=True)
class Panel(PanelHeader):
    lead: tuple[Section, ...] = ()
    content: PanelContent | None = None
    foot: tuple[Section, ...] = ()
    footnotes: tuple[SectionEntry, ...] = ()

    @property
    def length(self) -> int:
        """The number of lines, rows and steps."""
        sections = (*self.lead, *self.foot)
        lines = sum(len(section.entries) + (1 if section.title else 0) for section in sections)
        return lines + (self.content.length if self.content else 0)


def bodies_in(part: object) -> Iterator[Body]:
    """Yield every text in any part of a document, in the order of its fields."""
    if isinstance(part, SectionEntry):
        yield with_lead_and_tail(part.body, part.key)
    elif isinstance(part, tuple) and part and isinstance(part[0], Inline):
        yield (Paragraph(part),)
    elif isinstance(part, tuple) and part and isinstance(part[0], Paragraph | Bullets):
        yield part
    elif isinstance(part, tuple):
        yield from (body for item in part for body in bodies_in(item))
    elif is_dataclass(part):
        yield from (body for key in fields(part) for body in bodies_in(getattr(part, key.name)))
