"""Brings a translation's file up to date with the game. No translation is ever dropped."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from textwrap import shorten

from aidcard.analysis.index import GameIndex, Named
from aidcard.analysis.odds.values import number_in
from aidcard.diff.matching import word_changes
from aidcard.loader import LoadedGame
from aidcard.locales import plural_examples
from aidcard.model.base import Element, Item, Shape, block_of, heading
from aidcard.model.game import Term
from aidcard.model.markup import LINK, Run
from aidcard.model.table import Code
from aidcard.model.text import Line
from aidcard.model.theme import Value
from aidcard.model.walk import children, walk
from aidcard.translation.catalog import ADDRESS, Catalog, Entry, Key
from aidcard.translation.status import TextStatus, TranslationStatus
from aidcard.translation.terms import terms_in
from aidcard.translation.texts import BUILT_IN, Message

_MAX_PLACES = 5
_ADVICE = """\
Translate only the words. Keep numbers, dice and [[links]] as they are.
In [[id|words]], translate the words after the bar."""
# The keys before whose text aidcard prints a word of the same name.
_AFTER_A_CUE = re.compile(r"sequences/.*/(when|until)|.*/(per)")


def updated(
    translation: TranslationStatus, loaded: LoadedGame, earlier: Mapping[Key, str]
) -> Catalog:
    """Return the game's own catalog, with an entry for each text, in the order of the files.

    `earlier` has texts of earlier revisions and of the base, each with the name of that game.
    """
    own, *bases = translation.catalogs
    notes, entries = EntryNotes(translation), dict[Key, Entry]()
    places, folder = loaded.places, loaded.file.parent
    for status in in_reading_order(translation.texts.values(), loaded):
        key = status.message.key
        entry = own.entries.get(key, Entry(key))
        is_done = entry.translation and not entry.fuzzy
        if not is_done and translation.status_in(bases, key).state == "current":
            continue
        if status.state == "stale" and status.entry:
            previous = status.earlier_text
            entry = replace(status.entry, key=key, fuzzy=True, previous=previous)
            entry = replace(entry, comment=_without_permissions(entry.comment, bool(previous)))
        spans = (places.span(line.at) for line in status.message.lines[:_MAX_PLACES])
        lines = dict.fromkeys(
            (_relative(span.source.name, folder), span.line + 1) for span in spans
        )
        entries[key] = replace(entry, obsolete=False, notes=notes.of(status), lines=tuple(lines))
    for key, revision in earlier.items():
        is_inherited = any(base.entries.get(key, Entry(key)).translation for base in bases)
        if key not in entries and not is_inherited:
            note = (
                f"This is from “{revision}”, and prints only where the game is compared with that."
            )
            entry = own.entries.get(key, Entry(key))
            entries[key] = replace(entry, obsolete=False, notes=(note,), lines=())
    for key, entry in own.entries.items():
        # A stale entry only repeats the entry of the text that was translated.
        first = own.entries.get(key._replace(text=entry.previous)) if entry.fuzzy else None
        is_copy = first and first.translation == entry.translation
        if key not in entries and (entry.translation or entry.comment) and not is_copy:
            entries[key] = replace(entry, obsolete=True, notes=(), lines=())
    header = {
        "Project-Id-Version": " ".join(translation.game.title.source.split()),
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
        "X-Source-Language": (translation.game.language or "en").replace("-", "_"),
    }
    header |= own.header | {"Language": translation.language.replace("-", "_")}
    return Catalog(own.path, entries, header, own.comment or _ADVICE)


def in_reading_order(statuses: Iterable[TextStatus], loaded: LoadedGame) -> list[TextStatus]:
    """Sort texts as the files have them. Terms and codes come first, since other texts use them."""
    places, files = loaded.places, {str(path): n for n, path in enumerate(loaded.files)}

    def place(status: TextStatus) -> tuple[bool, bool, int, int, int]:
        message = status.message
        spans = [places.span(line.at) for line in message.lines[:_MAX_PLACES]]
        return (
            message.key.context.startswith(BUILT_IN),
            not any(isinstance(name, Term | Code) for name in message.names),
            *min((files.get(s.source.name, 0), s.line, s.column) for s in spans),
        )

    return sorted(statuses, key=place)


def _without_permissions(comment: str, has_changed: bool) -> str:
    """A translator's `allow` was for the old wording, and must not hide a mistake in the new."""
    lines = comment.split("\n")
    return "\n".join(c for c in lines if not (has_changed and c.strip().startswith("allow:")))


def _relative(name: str, folder: Path) -> str:
    return Path(os.path.relpath(name, folder)).as_posix()


class EntryNotes:
    """Writes what a translator needs to know about each text."""

    def __init__(self, translation: TranslationStatus) -> None:
        self._translation, self._index = translation, GameIndex(translation.game)
        self._terms: dict[Key, list[Entry]] = defaultdict(list)
        for status, term in terms_in(translation):
            self._terms[status.message.key].append(term)

    def of(self, status: TextStatus) -> tuple[str, ...]:
        message, notes = status.message, []
        if status.earlier_text:
            notes.append(f"Changed: {word_changes(status.earlier_text, message.key.text)}")
        places = dict.fromkeys(self.place_of(line) for line in message.lines[:_MAX_PLACES])
        notes += (f"In: {place}" for place in places if place)
        notes += self.advice(message)
        return (*notes, *(ADDRESS + line.at for line in message.lines[:_MAX_PLACES]))

    def place_of(self, line: Line) -> str:
        """Name the book, chapter, block or step that a text is in."""
        return self._places.get(line.at) or self._places.get(block_of(line.at), "")

    @cached_property
    def _places(self) -> dict[str, str]:
        places: dict[str, str] = {}
        waiting: list[tuple[object, str]] = [(part, "") for part in children(self._index.game)]
        while waiting:
            part, above = waiting.pop()
            if isinstance(part, Item) and (getattr(part, "title", None) or part.at.count("/") == 1):
                number = self._index.numbers.get(part.at, "")
                name = f"{number} {self._index.plain(heading(part))}".strip()
                above = f"{above} › {name}" if above else name
            if isinstance(part, Shape):
                waiting += ((inner, above) for inner in children(part))
            places |= {line.at: above for line in walk(part, Line) if not isinstance(part, Shape)}
            places |= {part.at: above} if isinstance(part, Element) else {}
        return places

    def advice(self, message: Message) -> list[str]:
        return list(dict.fromkeys(self._advice(message)))

    def _advice(self, message: Message) -> Iterator[str]:
        index, say, line = self._index, self._translation.says[1], message.lines[0]
        if message.key.context.startswith(BUILT_IN):
            yield "aidcard adds these words. Keep what is in {braces}."
            return
        for part in message.names:
            if isinstance(part, Code):
                meaning = index.plain(part.text)
                yield f"A result code for “{meaning}”. The cells that have it follow by themselves."
            elif isinstance(part, Term):
                yield f"A term: {index.plain(part.text)}"
        if line.at.startswith("theme/icons/"):
            yield "This describes a picture, for screen readers and search."
        if cue := _AFTER_A_CUE.fullmatch(line.at):
            yield f"aidcard prints “{say(cue[1] or cue[2])}” before this."
        for link in LINK.finditer(message.key.text):
            found, name = index.link(link[1].strip(), line.at), link[1].strip()
            printed = index.printed(Run("", link=name), line.at)
            if link[2] is None and printed != name:
                yield f"[[{name}]] prints “{shorten(printed, 60, placeholder='…')}”."
            is_value = isinstance(found, Named) and isinstance(found.thing, Value)
            counts = list(plural_examples(self._translation.language).values())
            if is_value and number_in(printed) is not None and len(counts) > 2:
                forms = "|".join(f"form for {count}" for count in counts)
                yield f"This number may change, so write a word that it counts as {{{forms}}}."
        for term in self._terms.get(message.key, ()):
            yield f"“{term.key.text}” is “{term.translation}”."
