"""One revision of a game, with methods that turn its elements into tokens and short texts."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, fields, is_dataclass, replace
from functools import cached_property
from textwrap import shorten
from typing import Any, NamedTuple

from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.analysis.pictures import picture_uses
from aidcard.diagnostics import SourceMap
from aidcard.diff.change import WORD
from aidcard.diff.keys import is_layout, is_nearest, phrase_for
from aidcard.model import markup
from aidcard.model.assets import Assets, Image
from aidcard.model.base import (
    Block,
    ColourRef,
    Entry,
    File,
    Item,
    ParseError,
    Ref,
    Shape,
    address,
    heading,
    key_of,
)
from aidcard.model.book import Book, Rule
from aidcard.model.bundled_pictures import bundled_picture
from aidcard.model.card import Card
from aidcard.model.display import Size
from aidcard.model.flow import Arrow, Node
from aidcard.model.game import Die
from aidcard.model.modifier import Modifier, OneOf, Use
from aidcard.model.scalars import MM, Length, Paper, count_out
from aidcard.model.sequence import Only, Period, Series, Step
from aidcard.model.table import Area, Grid, Stretch
from aidcard.model.text import Line, Prose
from aidcard.model.theme import Icon

# These fields change nothing that a player sees, or their effect is reported in another way.
IGNORED_FIELDS = {"at", "id", "allow", "include", "format", "number", "shared"}
IGNORED_FIELDS |= {"revision", "revisions", "errata"}
IGNORED_FIELDS |= {
    "extends",
    "show_changes",
    "translations",
    "translated",
    "translated_prefix",
    "source_language",
}
_UNDESCRIBED_FIELDS = {"name", "steps", "rules", "modifiers", "book_text"}
_CHOICE_KEYS = {"order", "result-in", "roll-in", "style", "to"}


class DiffToken(NamedTuple):
    """A word, a symbol, an image or a whole link in a text."""

    text: str
    # What separates this token from the previous token: nothing, a space or a line break.
    gap: str = ""
    style: tuple[object, ...] = ()
    # For a link: the address of its target, and whether the author typed a number, not an id.
    target: str = ""
    typed: bool = False
    # For a picture, whose `text` is its description in brackets.
    picture: Image | None = None
    description: str = ""


def join_tokens(tokens: list[DiffToken]) -> str:
    return "".join(token.gap + token.text for token in tokens).strip()


def amount_of(modifier: Modifier) -> str:
    return f"×{modifier.times.source}" if modifier.times else str(modifier.add or "")


@dataclass(frozen=True)
class Revision:
    index: GameIndex
    assets: Assets
    places: SourceMap

    def tokens(self, line: Line | None) -> list[DiffToken]:
        if line is None:
            return []
        body = line.body if isinstance(line, Prose) else (line.runs,)
        return list(self._body_tokens(body, line.at, ""))

    def _body_tokens(self, body: markup.Body, at: str, gap: str) -> Iterator[DiffToken]:
        for part in body:
            if isinstance(part, markup.Listing):
                for marker, item in part.items:
                    yield DiffToken(marker if marker[0].isdigit() else "•", gap)
                    yield from self._body_tokens(item, at, " ")
                    gap = "\n"
            else:
                yield from self._run_tokens(part, at, gap)
            gap = "\n"

    def _run_tokens(self, runs: tuple[markup.Run, ...], at: str, gap: str) -> Iterator[DiffToken]:
        for run in runs:
            style: tuple[object, ...] = run.bold, run.italic, run.url, run.attributes
            found = self.index.link(run.link, at) if run.link and not run.text else None
            if isinstance(found, Named) and isinstance(icon := found.thing, Icon):
                # A change of the icon's own picture is reported once, for the icon.
                for inner in icon.text.runs[:1]:
                    inner = replace(inner, attributes=inner.attributes + run.attributes)
                    token = self._picture(inner, icon.text.at, gap)
                    yield token._replace(style=style, target=icon.at)
                gap = ""
            elif found:
                typed = isinstance(found, Cited) and found.typed
                yield DiffToken(self.index.printed(run, at), gap, style, self._target(found), typed)
                gap = ""
            elif run.image:
                token = self._picture(run, at, gap)
                yield token._replace(style=(*style, token.picture or run.image))
                gap = ""
            elif run.text == "\n":
                gap = "\n"
            else:
                end = 0
                for word in WORD.finditer(run.text):
                    yield DiffToken(word[0], gap or (" " if word.start() > end else ""), style)
                    end, gap = word.end(), ""
                gap = gap or (" " if end < len(run.text) else "")

    def _picture(self, run: markup.Run, at: str, gap: str) -> DiffToken:
        game, icon = self.index.game, self._icons.get(at)
        image = self.assets.images.get((at, run.image))
        if markup.BUNDLED.fullmatch(run.image):
            colour = dict(run.attributes).get("colour") or (icon.colour if icon else None)
            with suppress(ParseError):
                image = bundled_picture(run.image, game.colour(colour))
        description = icon.description if icon else run.text
        text = f"[{description or game.say('errata-image')}]"
        return DiffToken(text, gap, picture=image, description=description)

    @cached_property
    def _icons(self) -> dict[str, Icon]:
        return {icon.text.at: icon for icon in self.index.game.theme.icons}

    @cached_property
    def _pictures(self) -> list[tuple[str, str, Image]]:
        """For each picture in the game's texts: the text's address, and the picture's token."""
        lines = dict.fromkeys((use.line.at, use.line) for use in picture_uses(self.index.game))
        tokens = ((at, token) for at, line in lines for token in self.tokens(line))
        return [(at, token.text, token.picture) for at, token in tokens if token.picture]

    def pictures_near(self, at: str) -> dict[str, Image]:
        """Return pictures by their `[description]`: those of the part at `at`, or else nearby ones.

        A description that could mean either of two pictures is left out.
        """
        found: dict[str, Image] = {}
        while True:
            images: dict[str, set[Image]] = defaultdict(set)
            for place, text, image in self._pictures:
                if f"{place}/".startswith(f"{at}/") or not at:
                    images[text].add(image)
            found = {text: one.pop() for text, one in images.items() if len(one) == 1} | found
            if not at:
                return found
            at = at.rpartition("/")[0]

    @staticmethod
    def _target(found: object) -> str:
        if isinstance(found, Cited) and found.rule:
            rules = [cited.rule for cited in (*(found.parts or (found,)), *found.last)]
            return " ".join(rule.at for rule in rules if rule)
        return found.thing.at if isinstance(found, Named) else ""

    def reference(self, ref: Ref, key: str) -> DiffToken:
        """Return the token for the id or rule number that is the value of `key`."""
        index = self.index
        if key == "rule":
            cited = index.rule(ref.name, ref.at)
            if isinstance(cited, Cited):
                return DiffToken(cited.printed, target=self._target(cited), typed=cited.typed)
        named: Item | None = None
        if key == "to" and isinstance(found := index.jump(ref.name, ref.at), Named):
            named = found.thing
        elif key in ("call", "use", "block", "show"):
            named = index.blocks.get(ref.name)
        elif key == "side":
            named = index.sides.get(ref.name)
        elif key in ("each", "advance", "follows", "bands"):
            named = index.clocks.get(ref.name)
        elif key == "group":
            home = index.blocks.get(ref.at.split("/")[1])
            named = next((g for g in getattr(home, "groups", ()) if g.id == ref.name), None)
        return DiffToken(self.name(named), target=named.at) if named else DiffToken(ref.label)

    def number(self, element: Any) -> str:
        if isinstance(element, Rule):
            book = next(b for b in self.index.game.books if element.at.startswith(f"{b.at}/"))
            return self.index.printed_number(Named(element, book))
        has_number = isinstance(element, Step) and self.index.labels.get(element.at)
        return self.index.numbers[element.at] if has_number else ""

    def name(self, element: Any) -> str:
        """Return a player's name for an element: its number and title, or else its first words."""
        if isinstance(element, Rule | Step | Node):
            number, line = self.number(element), getattr(element, "ask", None) or element.text
            title = self.index.plain(element.title) if element.title else ""
            if not number and not title and line:
                return self.quote(line)
            return f"{number} {title}".strip() or heading(element).source
        if name := getattr(element, "name", None):
            return element.label if isinstance(element, Entry) else self.describe(name)
        titled = isinstance(element, Item) and (element.id or getattr(element, "title", None))
        return self.index.plain(heading(element)) if titled else ""

    def quote(self, line: Line) -> str:
        words = shorten(self.index.plain(line), 42, placeholder="…").rstrip(".")
        return self.index.game.say("errata-quoted", words=words)

    def describe(self, value: Any, at: str = "", key: str = "") -> str:
        """Return any value as a short text. A number or a size is returned as it was typed."""
        say = self.index.game.say
        if value is None or isinstance(value, str):
            return self._choice(value or "", key)
        if is_nearest(value, key):
            return say("errata-nearest")
        if isinstance(value, Line):
            return join_tokens(self.tokens(value))
        if isinstance(value, Ref):
            return self.reference(value, key).text
        if isinstance(value, ColourRef):
            return value.name
        if isinstance(value, File):
            # Players must not see the file name of a figure. Other files do not appear in errata.
            return f"[{say('errata-image')}]" if key == "image" else value.name
        if isinstance(value, Series):
            span = f"{value.names[0]}-{value.names[-1]}"
            is_range = len(value.names) > 2 and list(count_out(span) or ()) == value.names
            return span if is_range else ", ".join(line.source for line in value.values)
        if isinstance(value, tuple):
            return ", ".join(filter(None, (self.describe(item, "", key) for item in value)))
        if isinstance(value, Die):
            return self.describe(value.faces)
        if isinstance(value, Shape | Grid):
            return self._describe_element(value)
        if isinstance(value, bool):
            return say("errata-yes" if value else "errata-no")
        if at and (typed := self._as_typed(at)):
            return typed
        if isinstance(value, Size | Length | Paper):
            lengths = (f"{n / MM:.1f}" for n in astuple(value) if isinstance(n, float))
            return getattr(value, "name", "") or f"{' × '.join(lengths)} mm"
        numbers = (
            astuple(value) if is_dataclass(value) and not isinstance(value, type) else (value,)
        )
        return " ".join(f"{number:g}" for number in numbers if type(number) in (int, float))

    def _choice(self, word: str, key: str) -> str:
        """Return the player's phrase for the value of a key that has a fixed set of values."""
        say = self.index.game.say
        if key == "plus" and word:
            return say(f"plus-{word}")
        return (key in _CHOICE_KEYS and phrase_for(say, word)) or word

    def _as_typed(self, at: str) -> str:
        span = self.places.spans.get(at)
        typed = span.typed().strip("\"' ") if span else ""
        return "" if typed == at.rpartition("/")[2] else typed

    def _describe_element(self, element: Any) -> str:
        """Return an element's words, then its other keys in brackets, without its children."""
        if isinstance(element, Block | Book | Card):
            return self.name(element)
        if isinstance(element, Grid):
            rows = [
                (element.corner, *element.keys),
                *((row.key, *row.cells) for row in element.rows),
            ]
            return "; ".join(" | ".join(map(self.describe, row)) for row in rows)
        (lead, lead_fields), say, more = self._lead(element), self.index.game.say, []
        skipped = IGNORED_FIELDS | _UNDESCRIBED_FIELDS | lead_fields
        for field in (field for field in fields(element) if field.name not in skipped):
            value, key = getattr(element, field.name), key_of(field.name)
            if not value or value == field.default or is_layout(element, key):
                continue
            label, words = (
                phrase_for(say, key) or key,
                self.describe(value, address(element.at, key), key),
            )
            if value is True or key in ("cells", "exits", "next", "plus"):
                more.append(label if value is True else words)
            else:
                more.append(f"{label if isinstance(element, Area) else say.colon(label)} {words}")
        rest = "; ".join(more)
        return f"{lead} ({rest})" if lead and more else lead or rest

    def _lead(self, element: Any) -> tuple[str, set[str]]:
        """Return the start of an element's description, and the names of the fields used in it."""
        say, describe = self.index.game.say, self.describe
        if isinstance(element, Icon):
            return describe(element.text), {"text", "title"}
        if isinstance(element, OneOf):
            return f" {say('or')} ".join(map(describe, element.one_of)), {"one_of"}
        if isinstance(element, Modifier):
            per = f"{say('per')} {describe(element.per)}" if element.per else ""
            most = (
                say("max" if element.max == 1 else "max-many", count=element.max)
                if element.max
                else ""
            )
            parts = amount_of(element), describe(element.text), per, describe(element.when), most
            return " ".join(filter(None, parts)), {"add", "times", "text", "per", "when", "max"}
        if isinstance(element, Use):
            return f"{say('see-modifiers')} {describe(element.use, key='use')}", {"use"}
        if isinstance(element, Arrow):
            return f"{describe(element.label)} → {describe(element.to, key='to')}".strip(), {
                "to",
                "label",
            }
        if isinstance(element, Stretch):
            return "–".join(dict.fromkeys(map(describe, element.ends))), {"from_", "to"}
        if isinstance(element, Period | Only):
            name = (
                describe(element.name)
                if isinstance(element, Period)
                else describe(Ref(element.id), key="each")
            )
            return f"{name} {describe(element.values)}", {"values"}
        keys = dict.fromkeys(("title", "text", "ask", "caption", element.SHORT))
        used = [
            key for key in keys if getattr(element, key, None) and key not in _UNDESCRIBED_FIELDS
        ]
        first, *rest = [describe(getattr(element, key), key=key) for key in used] or [""]
        return " ".join([f"{first}." if rest and first[-1:].isalnum() else first, *rest]), set(used)
