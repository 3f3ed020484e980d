"""Lists the texts of a game that have words, and makes the game in another language.

Both come from one walk over the model, so every text that is listed is also translated.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from aidcard.analysis.index import GameIndex, Named
from aidcard.analysis.odds.values import folded, number_in
from aidcard.model.base import Block, Entry, Item, Ref, address, block_of, heading
from aidcard.model.book import Book, Rule
from aidcard.model.card import Card
from aidcard.model.diagram import DiagramPicture
from aidcard.model.display import Part, SpaceGrid, SpaceMark
from aidcard.model.errata import Erratum
from aidcard.model.flow import Node, NodeGroup
from aidcard.model.game import Die, Game, SourceLanguage, Term, Word
from aidcard.model.language import language_of_words
from aidcard.model.markup import BUNDLED, LINK
from aidcard.model.modifier import Condition, Group, Modifier
from aidcard.model.phrases import Phrases, built_in, with_plurals
from aidcard.model.procedure import Input
from aidcard.model.sequence import Clock, Period
from aidcard.model.table import Beyond, Code, Stretch
from aidcard.model.text import Cell, Line, Prose
from aidcard.model.theme import Icon, Value
from aidcard.model.walk import rebuilt, walk
from aidcard.translation.catalog import Key

# Starts the context of one of the words that aidcard adds.
BUILT_IN = "words/"
_CODE = "result code"
_LETTER = re.compile(r"[^\W\d_¼-¾⅐-⅞²³¹⁰-⁹]")
_DICE_OR_FACTOR = re.compile(r"(?i)(?<!\w)(\d*d\d+|x\d+|\d+x)(?!\w)")
# A line break inside a paragraph, which prints as a space.
_WRAP = re.compile(r"(?<=\S) *\n *(?=\S)(?![-*+•] |\d+[.)] )")


@dataclass
class Message:
    """A text to translate, and the places that print it."""

    key: Key
    # Each use, as the model has it.
    lines: list[Line] = field(default_factory=list)
    # The terms, result codes and other parts that the text is the name of.
    names: list[Item | Entry] = field(default_factory=list)


def messages_of(game: Game, language: str, known: Container[Key]) -> dict[Key, Message]:
    """Return what there is to translate. `known` has the keys that the translation has so far."""
    found: dict[Key, Message] = {}

    def record(key: Key, line: Line, named: Item | Entry | None) -> None:
        message = found.setdefault(key, Message(key))
        message.lines.append(line)
        message.names += [named] if named else []

    _Translator(game, language, known, {}, record).translated()
    return found


def translated(game: Game, language: str, known: Container[Key], texts: Mapping[Key, str]) -> Game:
    """Return the game with the translations in `texts`. Any other text stays as it is."""
    return _Translator(game, language, known, texts, lambda *_: None).translated()


def phrase_keys(game: Game) -> dict[str, Key]:
    """Return the key of each word that aidcard adds, by the word's name."""
    return {name: Key(text, BUILT_IN + name) for name, text in game.say.all.items()}


class _Translator:
    def __init__(
        self,
        game: Game,
        language: str,
        known: Container[Key],
        texts: Mapping[Key, str],
        record: Callable[[Key, Line, Item | Entry | None], None],
    ) -> None:
        self._game, self._language, self._known = game, language, known
        self._texts, self._record = texts, record
        self._index = GameIndex(game)
        self._not_words = {line.at for part in _not_words(game) for line in walk(part, Line)}
        meanings = defaultdict(set)
        for code in (code for table in game.tables for code in table.legend):
            meanings[code.name].add(code.text.source.casefold())
        self._ambiguous = {name for name, texts in meanings.items() if len(texts) > 1}
        # By the address of a table: the translation of each of its codes.
        self._codes = {
            table.at: {code.name: self._name(code.name, code) or code.name for code in table.legend}
            for table in game.tables
        }
        # A procedure tests the results of its tables.
        for procedure in game.procedures:
            used = (self._codes.get(f"tables/{step.table.name}", {}) for step in procedure.steps)
            self._codes[procedure.at] = {k: v for codes in used for k, v in codes.items()}

    def translated(self) -> Game:
        game = self._game
        default_card = next((card for card in game.printed_cards if not card.at), None)
        card_name = self._name(heading(default_card).source, default_card) if default_card else ""
        return replace(
            rebuilt(game, self._part),
            language=self._language,
            words=tuple(self._words()),
            source_language=SourceLanguage(game.language, game.words, card_name),
        )

    def _part(self, part: Any) -> object:
        if isinstance(part, Line):
            return part if part.at in self._not_words else self._line(part)
        if isinstance(part, Code):
            return replace(part, translated=self._codes[block_of(part.at)][part.name])
        if isinstance(part, Term):
            return replace(part, translated=self._name(part.name, part))
        if isinstance(part, Modifier) and part.of:
            return replace(part, of=self._ref(part.of))
        if isinstance(part, Group) and part.for_:
            return replace(part, for_=self._ref(part.for_))
        if isinstance(part, Stretch | Erratum):
            names = ("from_", "to") if isinstance(part, Stretch) else ("row", "column")
            return replace(part, **{name: self._heading(getattr(part, name)) for name in names})
        if isinstance(part, Book) and len(part.prefix) > 1:
            prefix = self._line(Line(part.prefix, address(part.at, "prefix"))).source
            part = replace(part, translated_prefix=prefix)
        if isinstance(part, Icon) and not part.title and part.description:
            return replace(part, title=self._line(Line(part.description, part.at)))
        if _is_named_by_id(part):
            return replace(part, translated=self._name(heading(part).source, part))
        return part

    def _look_up(self, key: Key, line: Line, named: Item | Entry | None) -> str | None:
        self._record(key, line, named)
        return self._texts.get(key)

    def _key(self, text: str, at: str, is_code: bool = False) -> Key:
        own = Key(text, block_of(at))
        if is_code:
            # The code D must not share its entry with the column D of a map.
            own = Key(text, f"{_CODE}, {block_of(at)}")
            return own if text in self._ambiguous else Key(text, _CODE)
        return own if own in self._known else Key(text)

    def _name(self, name: str, part: Item | Entry) -> str:
        line, key = Line(name, part.at), self._key(name, part.at, isinstance(part, Code))
        return (self._look_up(key, line, part) or "") if _has_words(line) else ""

    def _ref(self, ref: Ref) -> Ref:
        return replace(ref, translated=self._line(Line(ref.name, ref.at)).source)

    def _heading(self, ref: Ref | None) -> Any:
        """Errata name a row or column as its table prints it, so this needs no entry."""
        return ref and replace(ref, translated=self._texts.get(Key(ref.name), ""))

    def _line(self, line: Line) -> Line:
        if not _has_words(line):
            return line
        codes = self._codes.get(block_of(line.at))
        text = _with_codes(line.source, codes) if codes else None
        if text is None:
            text = self._look_up(self._key(_unwrapped(line), line.at), line, None)
        if not text or text == line.source:
            return line
        text = with_plurals(text, self._language, lambda before: self._last_number(before, line.at))
        return type(line)(text, line.at, line)

    def _last_number(self, text: str, at: str) -> float | None:
        for match in reversed(list(re.finditer(rf"{LINK.pattern}|\d+(?:[.,]\d+)?", text))):
            typed = match[0].replace(",", ".")
            if match[1]:
                found = self._index.link(match[1].strip(), at)
                value = found.thing if isinstance(found, Named) else None
                typed = self._index.plain(value.text) if isinstance(value, Value) else ""
            if (number := number_in(typed)) is not None:
                return int(number) if number.denominator == 1 else float(number)
        return None

    def _words(self) -> Iterator[Word]:
        """Yield the words that aidcard adds, where its own for the language will not do."""
        own = {word.name: word for word in self._game.words}
        has_language = Phrases(language_of_words(self._language, has_font=True), {}).translated
        for name, key in phrase_keys(self._game).items():
            if name in built_in("en") and (name in own or key in self._known or not has_language):
                at = address("words", name)
                if text := self._look_up(key, Line(key.text, at), None):
                    yield Word(at=at, name=name, text=Line(text, at))
                elif name in own:
                    yield own[name]


def _not_words(game: Game) -> Iterator[object]:
    """Yield the parts whose texts are never printed, or name something instead of saying it."""
    clocks = {clock.id for clock in game.clocks}
    yield from (game.url, *game.words)
    for part in walk(game, object):
        if isinstance(part, Line):
            continue
        if game.doubts != "print":
            yield getattr(part, "unsure", None)
        match part:
            case Die() | Period():
                yield part.faces if isinstance(part, Die) else part.values
            case Modifier():
                yield from part.if_
            case Condition():
                yield from (v for v in part.values.values if folded(v.source) in ("yes", "no"))
            case Input():
                yield part.default
            case Icon():
                yield part.text
            case DiagramPicture() if part.hex and re.fullmatch(r"[A-Z]+\d+", part.hex.source):
                yield part.hex
            case SpaceMark():
                yield from (part.spaces, part.row, part.column)
            case Part() | SpaceGrid():
                lists = [part.track] if isinstance(part, Part) else [part.rows, part.columns]
                yield from (s for s in lists if s and len(s.names) == 1 and s.names[0] in clocks)
            case Beyond():
                yield from (line for line in walk(part, Line) if line.source.lower() == "nearest")
            case Rule() if [name.source.casefold() for name in part.index] in (["none"], ["false"]):
                yield from part.index


def _is_named_by_id(part: object) -> bool:
    """Return whether a part has no title, so that its id may be printed as one."""
    if not isinstance(part, Item) or not part.id or getattr(part, "title", None):
        return False
    if isinstance(part, Node):
        return not (part.text or part.ask)
    if isinstance(part, Card):
        return not part.side
    return isinstance(part, Block | Book | Clock | Input | NodeGroup) or (
        isinstance(part, Rule) and part.unnumbered
    )


def _has_words(line: Line) -> bool:
    if not _LETTER.search(line.source):
        return False
    text = " ".join(run.text for run in line.runs if not BUNDLED.fullmatch(run.image))
    return bool(_LETTER.search(_DICE_OR_FACTOR.sub("", text)))


def _with_codes(text: str, codes: Mapping[str, str]) -> str | None:
    """Translate a text such as `2R/H` code by code. Return None if it has any other word."""
    pattern = re.compile("|".join(map(re.escape, sorted(codes, key=len, reverse=True))))
    if _LETTER.search(pattern.sub("", text)):
        return None
    return pattern.sub(lambda match: codes[match[0]], text)


def _unwrapped(line: Line) -> str:
    """Return a text without the line breaks that only keep its lines short."""
    if not isinstance(line, Prose) or "\n" not in line.source.strip():
        return re.sub(r"[ \t\n]+", " ", line.source).strip(" ")
    text = line.source.strip()
    joined = _WRAP.sub(" ", text)
    return joined if not isinstance(line, Cell) and Prose(joined).body == line.body else text
