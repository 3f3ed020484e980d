"""The top level of the model: a game, with its dice, sides and terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, get_args, get_type_hints

from aidcard.model.base import (
    BY_ID,
    BY_NAME,
    Block,
    ColourRef,
    Element,
    Entry,
    File,
    Item,
    ParseError,
    Ref,
    Shape,
    address,
    key,
    yaml_mapping,
)
from aidcard.model.book import Book
from aidcard.model.bundled_pictures import is_icon
from aidcard.model.card import Card, Place
from aidcard.model.colours import Colour
from aidcard.model.diagram import Diagram
from aidcard.model.dice import Roll
from aidcard.model.display import Display
from aidcard.model.errata import Errata, Release
from aidcard.model.flow import Flow
from aidcard.model.language import language_of_words
from aidcard.model.note import Note
from aidcard.model.phrases import Phrases
from aidcard.model.procedure import Procedure
from aidcard.model.ranges import plain_dashes
from aidcard.model.sequence import Clock, Sequence, Series
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.theme import NamedColour, Theme, Value
from aidcard.model.translation import Translation
from aidcard.model.walk import walk

FORMAT = 1


@yaml_mapping
class Die(Element):
    """A die with unusual faces, such as a d10 that reads 0 to 9."""

    SHORT = "faces"

    name: str = key("The kind of die, such as d6 or d10.")
    faces: Series = key(
        "The number on each face: a range such as 0-9, or a list such as `[2, 3, 3, 4, 4, 5]`."
    )

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """Return the faces as integers, or () unless all are integers from -1000 to 1000."""
        names = [plain_dashes(name) for name in self.faces.names]
        whole = all(re.fullmatch(r"[+-]?(1000|[0-9]{1,3})", name) for name in names)
        return tuple(map(int, names)) if whole else ()


@yaml_mapping
class Side(Item):
    """A player, team or faction. Steps and cards can belong to a side."""

    SHORT = "title"

    title: Line = key("The printed name of the side.")
    colour: ColourRef | None = key(
        'The colour that shows wherever the side does, such as `"#b3261e"` or `red`. The side\'s '
        "id is then the name of that colour.",
        default=None,
    )
    publish: bool = key(
        "`true` puts the side in the web reference and exports, even if no card or book prints it.",
        default=False,
    )
    private: bool = key(
        "`true` keeps this side's steps and cards out of the web reference and exports.",
        default=False,
    )


@yaml_mapping
class Term(Entry):
    """An abbreviation or game term. Each page explains the terms that it uses."""

    rule: tuple[Ref, ...] = key(
        "The rules that define the term, for a book's glossary and index.", default=()
    )
    publish: bool = key(
        "`true` puts the term in the web reference and exports, even if no card or book prints it.",
        default=False,
    )


@yaml_mapping
class Word(Shape):
    """Your own wording for a word or phrase that aidcard prints."""

    SHORT = "text"

    name: str = key("The name of the phrase to replace, such as modifiers-roll.")
    text: Line = key("Your wording. Keep any placeholders, such as `{number}`.")


@dataclass(frozen=True)
class Shared:
    """What the public copy of a game keeps from the full game, once private parts are removed."""

    # Whether the game gets the default card. It does not if all its own cards were private.
    default_card: bool
    # The original step labels, by address, and the original order of sides, which sets their
    # colours.
    labels: Mapping[str, str] = field(default_factory=dict)
    side_order: tuple[str, ...] = ()
    # All the names of colours, since a side that is left out may have named one.
    colours: Mapping[str, Colour] = field(default_factory=dict)


@dataclass(frozen=True)
class SourceLanguage:
    """What a translated game keeps from the game as it was written."""

    language: str
    words: tuple[Word, ...]
    # The translated name of the default card, and the translation's `paper`.
    card_name: str = ""
    paper: str | None = None


@yaml_mapping
class Game(Element):
    """The whole game: the top level of its YAML file. A title and one block are enough."""

    NEEDS = ("title",)

    format: int = key("The version of the file format. It is always 1.", default=FORMAT)
    title: Line = key("The name of the game, printed at the top of every page.", default=Line(""))
    revision: Line | None = key(
        "The version of your game, such as 1.1 or Second edition. It is printed in the footer.",
        default=None,
    )
    credit: Line | None = key("A credit or copyright line for the footer.", default=None)
    url: Line | None = key(
        "The web address of the game's online reference. Cards show it as a QR code.", default=None
    )
    language: str = key(
        "The language code, such as `de`. It sets hyphenation and the words that aidcard adds.",
        default="",
    )
    doubts: Literal["hide", "print"] = key(
        "`print` prints your `unsure` notes as footnotes. With `hide`, only drafts and the "
        "preview show them.",
        default="hide",
    )
    default_card: bool = key(
        "With `true`, a game that has no cards gets one with all its blocks. Choose `false` for a "
        "game that is only a book.",
        default=True,
    )
    words: Annotated[tuple[Word, ...], BY_NAME] = key(
        "Your own wording for the words that aidcard adds.", default=()
    )
    translations: Annotated[tuple[Translation, ...], BY_NAME] = key(
        "The paper, pictures and fonts of each translation, as in `{fr: {paper: a4}}`.", default=()
    )
    theme: Theme = key(
        "The look of the game: a theme's name, such as `parchment`, or your own colours and fonts.",
        default=Theme(),
    )
    colours: Annotated[tuple[NamedColour, ...], BY_NAME] = key(
        'Your own names for colours, as in `{forest: "#2e7d46"}`.', default=()
    )
    revisions: Annotated[tuple[Release, ...], BY_NAME] = key(
        "The released revisions, oldest first, each with the place where it is kept.", default=()
    )
    errata: Errata = key(
        "Your notes on what changed, and answers to players' questions.", default=Errata()
    )
    extends: tuple[File, ...] = key(
        "The folder or file of a game to start from, or a list of them. This game then says only "
        "what differs.",
        default=(),
    )
    show_changes: tuple[Literal["marks", "booklet", "switch"], ...] = key(
        "How a game with `extends` shows what differs: `marks` on its cards and books, a short "
        "`booklet`, and a `switch` in the web reference.",
        default=("marks", "booklet", "switch"),
        default_text="[marks, booklet, switch]",
    )
    include: tuple[File, ...] = key(
        "More YAML files that are part of the game. They must be inside the game's folder.",
        default=(),
    )
    dice: Annotated[tuple[Die, ...], BY_NAME] = key(
        "Dice with unusual faces, as in `d10: 0-9`.", default=()
    )
    sides: Annotated[tuple[Side, ...], BY_ID] = key(
        "The players or teams, by id, as in `red: Red Army`.", default=()
    )
    clocks: Annotated[tuple[Clock, ...], BY_ID] = key(
        "What the game counts, by id, as in `turn: 1-8`.", default=()
    )
    values: Annotated[tuple[Value, ...], BY_ID] = key(
        "Text that you use in several places, by id. `[[id]]` prints it.", default=()
    )
    terms: Annotated[tuple[Term, ...], BY_NAME] = key(
        "Abbreviations and their meanings, as in `MP: Movement point`.", default=()
    )
    books: Annotated[tuple[Book, ...], BY_ID] = key("The rulebooks, by id.", default=())
    sequences: Annotated[tuple[Sequence, ...], BY_ID] = key(
        "Sequences of play and other lists of steps, by id.", default=()
    )
    tables: Annotated[tuple[Table, ...], BY_ID] = key(
        "Tables, die rolls and lists of modifiers, by id.", default=()
    )
    procedures: Annotated[tuple[Procedure, ...], BY_ID] = key(
        "Tables that feed each other, such as those of a whole combat, by id.", default=()
    )
    notes: Annotated[tuple[Note, ...], BY_ID] = key("Panels of text, by id.", default=())
    flows: Annotated[tuple[Flow, ...], BY_ID] = key("Flow charts, by id.", default=())
    displays: Annotated[tuple[Display, ...], BY_ID] = key(
        "Tracks, boxes and grids for counters, by id.", default=()
    )
    diagrams: Annotated[tuple[Diagram, ...], BY_ID] = key(
        "Set-ups, orders of battle and pictures with call-outs, by id.", default=()
    )
    cards: Annotated[tuple[Card, ...], BY_ID] = key(
        "The player aids to print, by id. If left out, one card has all the blocks.", default=()
    )
    shared: Shared | None = field(default=None, compare=False)
    source_language: SourceLanguage | None = field(default=None, compare=False)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for section in BLOCK_KINDS for block in getattr(self, section))

    @cached_property
    def say(self) -> Phrases:
        has_font = bool(self.theme.font or self.theme.extra_fonts)
        language = language_of_words(self.language, has_font=has_font)
        return Phrases(language, {word.name: word.text.source for word in self.words})

    @cached_property
    def in_source_language(self) -> "Game":
        """The game with the `language` and `words` that it was written with. Its texts stay."""
        if not (source := self.source_language):
            return self
        return replace(self, language=source.language, words=source.words, source_language=None)

    def phrase_line(self, key: str) -> Line:
        """Return a built-in phrase as a default for a text that the author has left out."""
        line = Line(self.in_source_language.say(key), address("words", key))
        return Line(self.say(key), line.at, line) if self.source_language else line

    @cached_property
    def colour_names(self) -> Mapping[str, Colour]:
        """The game's own names for colours: those under `colours`, and the ids of its sides."""
        if self.shared:
            return self.shared.colours
        named = {entry.name: entry.colour for entry in self.colours}
        sides = {side.id: _parsed(side.colour.name, named) for side in self.sides if side.colour}
        return {name: colour for name, colour in sides.items() if colour} | named

    def colour(self, typed: ColourRef | str | None) -> Colour | None:
        """Look up a colour. Return None if there is none, or if a check reports it as unknown."""
        name = typed.name if isinstance(typed, ColourRef) else typed
        return _parsed(name, self.colour_names) if name else None

    @cached_property
    def uses_our_icons(self) -> bool:
        lines = (line for line in walk(self, Line) if "icon:" in line.source)
        return any(is_icon(run.image) for line in lines for run in line.runs)

    def dice_in(self, roll: Roll | None) -> list[Die]:
        """Return the game's custom dice that a roll uses, skipping any with invalid faces."""
        sides = {f"d{throw.sides}" for throw in roll.throws} if roll else set()
        valid = (die for die in self.dice if die.name.casefold() == f"d{len(die.numbers)}")
        return [die for die in valid if die.name.casefold() in sides]

    @cached_property
    def printed_cards(self) -> tuple[Card, ...]:
        """Return the cards to print, split by side, or else a default card with all the blocks."""
        refs = (Ref(block.id, block.at) for block in self.blocks if not block.elsewhere)
        blocks = tuple(Place(block=ref) for ref in refs)
        cards = tuple(side_card for card in self.cards for side_card in card.by_side)
        is_wanted = self.default_card and (not self.shared or self.shared.default_card)
        if cards or not blocks or not is_wanted:
            return cards
        source = self.source_language or SourceLanguage("", ())
        size = Card().size.on(source.paper)
        return (Card(id="card", blocks=blocks, size=size, translated=source.card_name),)


def _parsed(name: str, named: Mapping[str, Colour]) -> Colour | None:
    try:
        return Colour.parse(name, named)
    except ParseError:
        return None


# The block classes by their top-level key, in the order in which they print by default.
BLOCK_KINDS: dict[str, type[Block]] = {
    section: kind
    for section, hint in get_type_hints(Game).items()
    for kind in get_args(hint)
    if isinstance(kind, type) and issubclass(kind, Block)
}
