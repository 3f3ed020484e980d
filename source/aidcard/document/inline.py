"""Define resolved text: styled runs, paragraphs and lists, with all links looked up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from aidcard.model.assets import Image
from aidcard.model.colours import Colour
from aidcard.model.pictures import PictureLength

# `link` names something in the game, `rule` is a small rule number, `mark` is a footnote sign,
# `cue` is a built-in word such as "If", `title` is a step's title, `code` is a result in a
# legend, and `gap` ends in a space.
Role = Literal["", "link", "rule", "mark", "cue", "title", "code", "gap"]
# The height of a picture in a line of text, as in `styles/blocks.css`.
_IN_A_LINE = PictureLength(ems=1.1)


def address_field() -> Any:
    """Declare an address that takes no part in comparisons, since it never prints."""
    return field(default="", kw_only=True, compare=False)


@dataclass(frozen=True)
class Picture:
    """One use of an image."""

    file: Image
    # Without a height, it is as tall as the line.
    height: PictureLength | None = None
    # `left` or `right`, if it stands beside its text.
    side: str = ""
    # Alone in a paragraph, it prints as large as the image itself is.
    own_size: bool = False

    def ems(self, size: float) -> tuple[float, float]:
        """Return the width and height in em, at a font size in points."""
        height = (self.height or _IN_A_LINE).at(size) / size
        return height * self.file.aspect, height


@dataclass(frozen=True, slots=True)
class Inline:
    """A run of text in one style, a line break (`\\n`), or a picture.

    `at` is the address of its source: a text in the YAML, `words/<key>` for a built-in phrase, or
    the element whose id, name or number it prints. Only punctuation that we add has no address.
    """

    text: str
    bold: bool = False
    italic: bool = False
    role: Role = ""
    href: str = ""
    # `text` is then the picture's description.
    image: Picture | None = None
    # The text must not break at its spaces.
    whole: bool = False
    # Where changes are marked: `new` words, `old` words that are struck out, or a `sign`.
    change: Literal["", "new", "old", "sign"] = ""
    colour: Colour | None = None
    highlight: Colour | None = None
    small_caps: bool = False
    at: str = address_field()
    # For words that a link prints: the address of the text that has the link.
    linked_from: str = address_field()


Inlines: TypeAlias = tuple[Inline, ...]
SPACE, NO_BREAK_SPACE, BREAK = (Inline(" "),), (Inline("\xa0"),), (Inline("\n"),)


@dataclass(frozen=True)
class Paragraph:
    words: Inlines

    @property
    def figure(self) -> bool:
        """Whether this is one large picture, which is centred on a line of its own."""
        image = self.words[0].image if len(self.words) == 1 else None
        return bool(image and (image.own_size or image.height) and not image.side)


@dataclass(frozen=True)
class Bullets:
    items: "tuple[tuple[str, Body], ...]"
    at: str = address_field()

    @property
    def ordered(self) -> bool:
        return self.items[0][0][0].isdigit()

    @property
    def signed(self) -> bool:
        """Whether the markers are amounts, such as `+1`."""
        return len(self.items[0][0]) > 1 and not self.ordered and self.items[0][0][-1] not in ".)"


Body: TypeAlias = tuple[Paragraph | Bullets, ...]


def list_hang(bullets: Bullets) -> float:
    """Return the width of a list's markers in em."""
    if bullets.signed:
        return max(len(marker) for marker, _ in bullets.items) * 0.55 + 0.45
    return 1.5 if bullets.ordered else 0.9


def spaced(*parts: Inlines, gap: Inlines = SPACE) -> Inlines:
    """Join the parts that are not empty, with a gap between them.

    A rule number stays on one line with the word before it.
    """
    inlines: list[Inline] = []
    for part in filter(None, parts):
        is_glued = gap is SPACE and part[0].role == "rule" and " " not in part[0].text[:12]
        inlines += (*(NO_BREAK_SPACE if is_glued else gap), *part) if inlines else part
    return tuple(inlines)


def styled(words: Inlines, *, bold: bool = False, italic: bool = False) -> Inlines:
    return tuple(
        replace(inline, bold=inline.bold or bold, italic=inline.italic or italic)
        for inline in words
    )


def run_in_title(title: Inlines, followed: bool) -> Inlines:
    """Make a title bold for the start of a line, and add a full stop if text follows it."""
    needs_stop = followed and plain(title)[-1:].isalnum()
    return styled((*title, Inline(".")) if needs_stop else title, bold=True)


def with_role(words: Inlines, role: Role) -> Inlines:
    """Give a role to the words that have none."""
    return tuple(replace(inline, role=inline.role or role) for inline in words)


def keep_on_one_line(words: Inlines) -> Inlines:
    """Forbid line breaks inside the words, if they are short."""
    short = len(plain(words)) <= 22
    return tuple(
        replace(inline, whole=short and bool({" ", "–"} & set(inline.text.strip())))
        for inline in words
    )


def without_footnote_signs(words: Inlines) -> Inlines:
    return tuple(inline for inline in words if inline.role != "mark")


def plain(words: Iterable[Inline]) -> str:
    return "".join(inline.text for inline in words)


def with_lead_and_tail(
    body: Body, before: Inlines = (), after: Inlines = (), glued: Inlines = ()
) -> Body:
    """Return `body` with the words `before` at its start, and `after` at its end.

    `glued` goes just before `after`, with no space between it and the body.
    """
    parts = list(body)
    if before:
        if parts and _is_text(parts[0]) and isinstance(parts[0], Paragraph):
            parts[0] = Paragraph(spaced(before, parts[0].words))
        else:
            parts.insert(0, Paragraph(before))
    if after or glued:
        # The words go on the last paragraph, even if a list follows that paragraph.
        last = max((n for n, part in enumerate(parts) if _is_text(part)), default=-1)
        if last >= 0 and isinstance(paragraph := parts[last], Paragraph):
            parts[last] = Paragraph(spaced(paragraph.words + glued, after))
        else:
            parts.append(Paragraph(spaced(glued, after)))
    return tuple(parts)


def _is_text(part: Paragraph | Bullets) -> bool:
    """Return whether `part` is a paragraph that words can be added to.

    A lone image is not, because words beside it would shrink it to the height of a line.
    """
    return isinstance(part, Paragraph) and not part.figure


def on_lines(body: Body) -> Inlines:
    """Return a text as one run of words, with a line break after each paragraph and list item."""
    lines = (
        [part.words]
        if isinstance(part, Paragraph)
        else [(Inline(f"{marker} ", at=part.at), *on_lines(item)) for marker, item in part.items]
        for part in body
    )
    return spaced(*(line for group in lines for line in group), gap=BREAK)


def inlines_of(body: Body) -> Iterator[Inline]:
    for part in body:
        if isinstance(part, Paragraph):
            yield from part.words
        else:
            for _, item in part.items:
                yield from inlines_of(item)
