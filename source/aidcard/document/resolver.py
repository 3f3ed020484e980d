"""Resolve the model's text into inlines: look up links, and collect footnotes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PureWindowsPath
from textwrap import shorten
from urllib.parse import unquote

from aidcard.analysis.index import DEEPEST_VALUE, Cited, GameIndex, Named
from aidcard.document.change_marks import CHANGED, ChangeMarker
from aidcard.document.inline import (
    Body,
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    Role,
    keep_on_one_line,
    spaced,
    styled,
)
from aidcard.document.pictures import bundled_image, keep_counts_with_icons, picture_of
from aidcard.document.typography import typeset
from aidcard.document.variant import CardVariant
from aidcard.model import markup
from aidcard.model.assets import Assets
from aidcard.model.base import Block, ColourRef, Element, Item, Ref, address, heading
from aidcard.model.book import Book, Figure, Rule
from aidcard.model.colours import Colour
from aidcard.model.flow import Arrow, Node
from aidcard.model.game import Side
from aidcard.model.pictures import PictureLook
from aidcard.model.sequence import Only, Step
from aidcard.model.text import Cell, Line, Prose
from aidcard.model.theme import Icon, Value
from aidcard.model.walk import walk

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NO_LOOK, _HIGHLIGHT = PictureLook(), "yellow"


@dataclass(frozen=True)
class DocumentContext:
    """What all the panels of one document share."""

    index: GameIndex
    assets: Assets
    # The blocks and books in this document, to which links can lead.
    present: frozenset[str] = frozenset()
    # The ids in `present` that are on another face of the card.
    overleaf: frozenset[str] = frozenset()
    # The addresses of other sides' steps, on a card that prints them in grey.
    greyed: frozenset[str] = frozenset()
    variant: CardVariant = field(default_factory=CardVariant)
    marker: ChangeMarker | None = None
    # Anchor names for steps that have no id, by address.
    names: Mapping[str, str] = field(default_factory=dict)
    # Text gets curly quotes and minus signs. Exports keep what was typed.
    typeset: bool = False

    def phrase(self, key: str, role: Role = "", pattern: str = "{}", **blanks: object) -> Inlines:
        """Return a built-in phrase. `pattern` puts symbols or brackets around the phrase."""
        text = pattern.format(self.index.game.say(key, **blanks))
        return (Inline(text, role=role, at=address("words", key)),)

    def phrase_around(self, key: str, blank: str) -> tuple[Inlines, Inlines]:
        """Return the words of the built-in phrase `key` before and after its field `blank`."""
        before, _, after = self.index.game.say(key, **{blank: "\0"}).partition("\0")
        at = address("words", key)
        return (Inline(before, at=at),) if before else (), (Inline(after, at=at),) if after else ()


class TextResolver:
    """Resolves the text of one element, and gives out its footnote signs in reading order."""

    def __init__(self, context: DocumentContext, owner: Element, anchored: bool = True) -> None:
        self.context, self.index = context, context.index
        self.say, self.phrase = context.index.game.say, context.phrase
        self.owner, self.anchored = owner, anchored
        # By the text of an `unsure` note: its footnote sign, and the note.
        self.doubts: dict[str, tuple[str, Line]] = {}
        self.printed: list[str] = []
        # In points: the width of the widest picture whose size does not follow the font size.
        self.widest_picture = 0.0
        self._resolving: list[str] = []

    def anchor(self, member: Item | None = None) -> str:
        """Return the HTML id of the owner or of one of its steps, or an empty string."""
        name = member and (member.id or self.context.names.get(member.at))
        if not self.anchored or not isinstance(self.owner, Item) or (member and not name):
            return ""
        return f"{self.owner.id}.{name}" if member else self.owner.id

    def words(self, line: Line | None) -> Inlines:
        return self.pictures(line, _NO_LOOK) if line else ()

    def body(self, prose: Prose | None) -> Body:
        if not prose:
            return ()
        # After `Armour*`, a line that starts with a star is a footnote, not a bullet.
        starred = any(re.search(r"\w\*", run.text) for run in prose.runs)
        body = self._body(prose.body, prose, ("-",) if starred else ("-", "*"))
        return self.context.marker.body(prose.at, body) if self.context.marker else body

    def pictures(self, line: Line, look: PictureLook) -> Inlines:
        """Resolve a text like `words`, with `look` in place of its pictures' own settings."""
        words, marker = self._inlines(line.runs, line.at, look), self.context.marker
        return marker.words(line.at, words) if marker else words

    def colour(self, typed: ColourRef | None, title: Line | None = None) -> Colour | None:
        """Look up a colour. If there is none, a `title` that is a side's name gives that side's."""
        game = self.index.game
        side = self.index.side_titled(title) if title and not typed else None
        return game.colour(side.colour if side else typed)

    def rule(self, refs: Iterable[Ref]) -> Inlines:
        cited = [self._cited(self.index.rule(ref.name, ref.at), ref) for ref in refs]
        inlines = [tuple(replace(inline, role="rule") for inline in words) for words in cited]
        return spaced(*inlines, gap=(Inline(", ", role="rule"),))

    def mark(self, *elements: Element | None) -> Inlines:
        """Return the signs for elements that are `unsure` or changed. Equal notes share a sign."""
        signs: dict[str, str] = {}
        for reason in (element.unsure for element in elements if element and element.unsure):
            if reason.source not in self.doubts:
                self.doubts[reason.source] = self._sign(len(self.doubts)), reason
            signs.setdefault(self.doubts[reason.source][0], reason.at)
        at = next(iter(signs.values()), "")
        words: Inlines = (Inline(",".join(signs), role="mark", at=at),) if signs else ()
        if marker := self.context.marker:
            for element in filter(None, elements):
                is_new_arrow = (
                    isinstance(element, Arrow)
                    and not element.label
                    and element.at in marker.marks.fresh
                )
                sign = Inline(CHANGED, change="sign", at=element.at)
                words += (sign,) if is_new_arrow else marker.signs(element.at)
        return words

    def reasons(self) -> Iterator[tuple[Inline, Inlines]]:
        """Yield each footnote's sign and text. A footnote's text may add further footnotes."""
        done = 0
        while pending := list(self.doubts.values())[done:]:
            yield from (
                (Inline(sign, at=note.at), self.unsure_note(note)) for sign, note in pending
            )
            done += len(pending)

    def unsure_note(self, reason: Line) -> Inlines:
        return spaced(styled(self.phrase("unsure"), italic=True), self.words(reason))

    def changed(self, element: Element, words: Inlines) -> Inlines:
        """Mark generated words, such as an amount, as new if their element has changed."""
        marks = self.context.marker.marks if self.context.marker else None
        new = marks and (element.at in marks.flagged or element.at in marks.fresh)
        return tuple(replace(inline, change="new") for inline in words) if new else words

    def optional(self, optional: bool) -> Inlines:
        return styled(self.phrase("optional", "rule", "({})"), italic=True) if optional else ()

    def name(self, named: Named, *, titled: bool = False) -> Inlines:
        """Return the text of a link. With `titled`, a step's title follows its number."""
        thing, home = named.thing, named.home
        if isinstance(thing, Icon):
            return self._icon(thing, _NO_LOOK)
        if isinstance(thing, Value):
            return self._nested(thing.text) + self._signs_without_panel(named)
        if isinstance(thing, Side):
            return self._in_colour(styled(self._nested(thing.title), bold=True), thing)
        if isinstance(thing, Rule):
            number = self.index.printed_number(named)
            words = keep_on_one_line((Inline(number, at=thing.at),)) if number else ()
        elif isinstance(thing, Figure):
            words = self.phrase("figure", number=self.index.numbers[thing.at])
        elif isinstance(thing, Step) and self.index.labels[thing.at]:
            title = self._nested(thing.title) if titled and thing.title else ()
            label = Inline(self.index.numbers[thing.at], at=thing.at)
            words = spaced((label,), title, gap=(Inline(".\xa0"),))
        elif isinstance(thing, Step | Node) and not thing.title:
            # It has no number and no title, so its first words name it.
            line = getattr(thing, "ask", None) or thing.text
            start = shorten(self.index.plain(line), 42, placeholder="…") if line else ""
            words = (Inline(f"“{start.rstrip('.')}”", at=line.at),) if line and start else ()
        else:
            words = ()
        words = words or self._nested(heading(thing))
        if titled and home and home.at != self.owner.at:
            words = (*self._nested(heading(home)), Inline(": "), *words)
        words = _as_link(words, self._href(named)) + self._signs_without_panel(named)
        return keep_on_one_line(words) if titled else words

    def target(self, ref: Ref) -> Inlines:
        """Return the name of the place that a jump or an arrow leads to."""
        found = self.index.jump(ref.name, ref.at)
        return self.name(found, titled=True) if isinstance(found, Named) else as_typed(ref)

    def _icon(self, icon: Icon, look: PictureLook) -> Inlines:
        words = self._nested(icon.text, look.over(PictureLook.of(icon)))
        described = (replace(w, text=icon.description) if w.image else w for w in words)
        return (*described, *self.mark(icon))

    def _in_colour(self, words: Inlines, side: Side) -> Inlines:
        return tuple(replace(inline, colour=self.colour(side.colour)) for inline in words)

    def _signs_without_panel(self, named: Named) -> Inlines:
        """Return the footnote and change signs of a link's target, if it has no panel for them."""
        thing = named.thing
        has_no_panel = isinstance(thing, Value) or (isinstance(thing, Block) and thing.elsewhere)
        return self.mark(thing) if has_no_panel else ()

    def _book_of_figure(self, named: Named, at: str) -> Inlines:
        """Return " (Book title)" for a link to a figure from outside its book, or else nothing.

        Each book numbers its own figures, so the number alone could be ambiguous.
        """
        if not isinstance(named.thing, Figure) or not (book := named.home):
            return ()
        shown = not at.startswith("books/") and book.id in self.context.present
        if shown or at.startswith(f"{book.at}/"):
            return ()
        return (Inline(" ("), *self._nested(heading(book)), Inline(")"))

    def _href(self, named: Named) -> str:
        thing, home = named.thing, named.home or named.thing
        here = home.id in self.context.present
        if isinstance(home, Book) and home.rules:
            # In a PDF, a link to the web reference becomes one to the book's own file.
            number = self.index.numbers.get(thing.at, "")
            inner = "" if thing is home else thing.id or number
            anchor = f"{home.id}.{inner}" if inner else home.id
            return f"#{anchor}" if here else f"index.html#{anchor}"
        if not here:
            return ""
        return f"#{home.id}.{thing.id}" if isinstance(thing, Step) and thing.id else f"#{home.id}"

    def _nested(self, line: Line, look: PictureLook = _NO_LOOK) -> Inlines:
        # A title may link to itself, and a draft's values may refer to each other in a cycle.
        if line.at in self._resolving or len(self._resolving) > DEEPEST_VALUE:
            return (Inline(line.source, at=line.at),)
        self._resolving.append(line.at)
        words = self.pictures(line, look)
        self._resolving.pop()
        return words

    def _cited(self, found: object, ref: Ref) -> Inlines:
        if not isinstance(found, Cited):
            return as_typed(ref)
        if found.parts:
            return spaced(*(self._cited(part, ref) for part in found.parts), gap=(Inline(", "),))
        href = self._href(Named(found.rule, found.book)) if found.rule else ""
        return keep_on_one_line(
            (Inline(found.printed, role="link" if href else "", href=href, at=ref.at),)
        )

    def _inlines(
        self,
        runs: Iterable[markup.Run],
        at: str,
        look: PictureLook = _NO_LOOK,
        own_size: bool = False,
    ) -> Inlines:
        inlines: list[Inline] = []
        for run in runs:
            run_look = look.over(PictureLook.typed(run.attributes)) if run.attributes else look
            if run.link:
                words = styled(self._link(run, at, run_look), bold=run.bold, italic=run.italic)
                words = tuple(replace(inline, linked_from=at) for inline in words)
            elif run.image:
                words = (self._picture(run, at, run_look, own_size),)
            else:
                role: Role = "link" if run.url else ""
                words = (Inline(run.text, run.bold, run.italic, role, run.url, at=at),)
            inlines += self._with_attributes(words, run.attributes) if run.attributes else words
        self.printed += (inline.text for inline in inlines if not inline.image)
        words = keep_counts_with_icons(inlines)
        return typeset(words, self.say.quotes) if self.context.typeset else words

    def _picture(self, run: markup.Run, at: str, look: PictureLook, own_size: bool) -> Inline:
        if markup.BUNDLED.fullmatch(run.image):
            image, own_size = bundled_image(run.image, self.index.game.colour(look.colour)), False
        else:
            image = self.context.assets.images.get((at, run.image))
        if image:
            picture = picture_of(image, look, own_size)
            width = picture.height.points * image.aspect if picture.height else 0
            self.widest_picture = max(self.widest_picture, width)
            return Inline(run.text, image=picture, at=at)
        # A draft prints the name of a missing image, but not the author's folders.
        name = run.text or PureWindowsPath(unquote(run.image)).name
        return Inline(f"[{name}]", run.bold, run.italic, at=at)

    def _with_attributes(self, words: Inlines, attributes: markup.Attributes) -> Inlines:
        values, colour = dict(attributes), self.index.game.colour
        highlight = colour(values["highlight"] or _HIGHLIGHT) if "highlight" in values else None
        return tuple(
            replace(
                inline,
                colour=None if inline.image else colour(values.get("colour")) or inline.colour,
                highlight=highlight or inline.highlight,
                small_caps=inline.small_caps or "small-caps" in values,
            )
            for inline in words
        )

    def _link(self, run: markup.Run, at: str, look: PictureLook) -> Inlines:
        found = self.index.link(run.link, at)
        if not isinstance(found, Named | Cited):
            return (Inline(run.text or f"[[{run.link}]]", at=at),)
        typed_words = self._inlines(markup.parse_line(run.text), at)
        if isinstance(found, Cited):
            cited = self._cited(found, Ref(run.link, at))
            return _as_link(typed_words, cited[0].href) if typed_words else cited
        if isinstance(found.thing, Icon) and not typed_words:
            return self._icon(found.thing, look)
        if not typed_words:
            return self.name(found) + self._book_of_figure(found, at)
        if isinstance(found.thing, Side):
            return self._in_colour(styled(typed_words, bold=True), found.thing)
        return _as_link(typed_words, self._href(found)) + self._signs_without_panel(found)

    def _body(self, body: markup.Body, prose: Prose, bullets: tuple[str, ...]) -> Body:
        parts: list[Paragraph | Bullets] = []
        for part in body:
            if isinstance(part, markup.Listing):
                signs = ("•" if typed in bullets else typed for typed, _ in part.items)
                items = (self._body(item, prose, bullets) for _, item in part.items)
                parts.append(Bullets(tuple(zip(signs, items, strict=True)), at=prose.at))
            else:
                own_size = len(part) == 1 and not isinstance(prose, Cell)
                parts.append(Paragraph(self._inlines(part, prose.at, own_size=own_size)))
        return tuple(parts)

    @cached_property
    def _signs(self) -> list[str]:
        """The footnote signs for `unsure` notes: † and ‡, unless the block's text uses them.

        The list is empty if there are more than two notes, which are then numbered.
        """
        typed = "".join(line.source for line in walk(self.owner, Line))
        clocks = [self.index.clocks.get(only.id) for only in walk(self.owner, Only)]
        doubted = (*walk(self.owner, Element), *filter(None, clocks))
        reasons = {element.unsure.source for element in doubted if element.unsure}
        return [] if len(reasons) > 2 else [sign for sign in "†‡" if sign not in typed]

    def _sign(self, number: int) -> str:
        if number < len(self._signs):
            return self._signs[number]
        return "†" + str(number + 1).translate(_SUPERSCRIPT)


def as_typed(ref: Ref) -> Inlines:
    """Return the text to print for a reference whose target is unknown."""
    return (Inline(ref.name, at=ref.at),)


def _as_link(words: Inlines, href: str) -> Inlines:
    return tuple(i if i.role == "mark" else replace(i, role="link", href=href) for i in words)
