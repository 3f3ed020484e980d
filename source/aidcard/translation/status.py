"""Pairs each text of a game with its entry in a translation, and says whether that may print."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rapidfuzz import fuzz, process

from aidcard.model.base import block_of
from aidcard.model.game import Game
from aidcard.model.phrases import Phrases
from aidcard.model.table import Code
from aidcard.translation import texts
from aidcard.translation.catalog import Catalog, Entry, Key
from aidcard.translation.differences import difference, phrase_difference
from aidcard.translation.texts import BUILT_IN, Message

State = Literal["current", "stale", "missing", "differs"]
# In percent: a text must be this much like an old one, to count as a new wording of it.
_ALIKE = 60
# Comparing texts takes time. Past this many pairs of characters, only addresses are compared.
_MAX_COMPARED = 10**11


@dataclass(frozen=True)
class TextStatus:
    message: Message
    state: State
    # For a stale text, this may be the entry of its earlier wording.
    entry: Entry | None = None
    # How the translation differs, as the end of a sentence.
    difference: str = ""

    @property
    def earlier_text(self) -> str:
        """What the source said when a stale translation was made, if that is known."""
        if not self.entry or self.state != "stale":
            return ""
        earlier = (self.entry.fuzzy and self.entry.previous) or self.entry.key.text
        return "" if earlier == self.message.key.text else earlier


class TranslationStatus:
    """One language of a game. `catalogs` has the game's own first, and then those of its bases."""

    def __init__(self, game: Game, language: str, catalogs: Sequence[Catalog]) -> None:
        self.game, self.language, self.catalogs = game, language, catalogs
        self.says = game.say, Phrases(language, {})
        self._known = {k for c in catalogs for k, entry in c.entries.items() if not entry.obsolete}
        self._codes = {code.name for table in game.tables for code in table.legend}
        self.messages = texts.messages_of(game, language, self._known)

    @cached_property
    def texts(self) -> dict[Key, TextStatus]:
        found = {key: self.status_in(self.catalogs, key) for key in self.messages}
        missing = [status.message for status in found.values() if status.state == "missing"]
        for key, entry in self._earlier_entries(missing).items():
            found[key] = TextStatus(self.messages[key], "stale", entry)
        return found | _clashing_codes(found)

    @cached_property
    def translated(self) -> Game:
        current = (status for status in self.texts.values() if status.state == "current")
        words = {s.message.key: s.entry.translation for s in current if s.entry}
        return texts.translated(self.game, self.language, self._known, words)

    def words_for(self, text: str) -> str:
        """Translate a text that need not be in the game, such as the title of a base."""
        entries = (catalog.entries.get(Key(text.strip())) for catalog in self.catalogs)
        return next((e.translation for e in entries if e and e.translation and not e.fuzzy), text)

    def status_in(self, catalogs: Sequence[Catalog], key: Key) -> TextStatus:
        """Return what some of the catalogs have under exactly this key."""
        message = self.messages[key]
        entries = [e for c in catalogs if (e := c.entries.get(key)) and e.translation]
        if not (entry := next((e for e in entries if not e.fuzzy), None)):
            return (
                TextStatus(message, "stale", entries[0])
                if entries
                else TextStatus(message, "missing")
            )
        if key.context.startswith(BUILT_IN):
            found = phrase_difference(key.text, entry.translation)
        else:
            numbers = "translation-differs" not in entry.listed("allow")
            found = difference(key.text, entry.translation, self.says, self._codes, numbers)
        return TextStatus(message, "differs" if found else "current", entry, found)

    def _earlier_entries(self, missing: list[Message]) -> dict[Key, Entry]:
        """For texts that have changed, find the entry of their earlier wording."""
        entries = (entry for catalog in self.catalogs for entry in catalog.entries.values())
        unused = [e for e in entries if e.translation and e.key not in self.messages]
        unused = [entry for entry in unused if not entry.obsolete]
        by_address = {at: entry for entry in reversed(unused) for at in entry.addresses}
        old_texts = [entry.key.text for entry in unused]
        work = sum(map(len, old_texts)) * sum(len(message.key.text) for message in missing)
        found, here = {}, {}
        for message in missing if unused else ():
            text = message.key.text
            entry = next(filter(None, (by_address.get(line.at) for line in message.lines)), None)
            # An address may have passed to another step or row, so like words count for more.
            least = max(_ALIKE, fuzz.ratio(text, entry.key.text) + 1 if entry else 0)
            may_search = work < _MAX_COMPARED and least <= 100
            if may_search and (
                best := process.extractOne(text, old_texts, scorer=fuzz.ratio, score_cutoff=least)
            ):
                found[message.key] = unused[best[2]]
            elif entry and least > _ALIKE:
                found[message.key] = entry
            elif entry:
                here[message.key] = entry
        taken = {entry.key for entry in found.values()}
        return found | {key: entry for key, entry in here.items() if entry.key not in taken}


def _clashing_codes(found: dict[Key, TextStatus]) -> dict[Key, TextStatus]:
    """Return the result codes whose translation is that of another code in their table."""
    seen: dict[tuple[str, str], str] = {}
    clashes = {}
    for key, status in sorted(found.items(), key=lambda item: item[1].state == "current"):
        label = status.entry.translation if status.entry and status.state == "current" else key.text
        for code in (name for name in status.message.names if isinstance(name, Code)):
            if (other := seen.setdefault((block_of(code.at), label), key.text)) != key.text:
                why = f"is also what the code {other} prints in the same table"
                clashes[key] = replace(status, state="differs", difference=why)
    return clashes
