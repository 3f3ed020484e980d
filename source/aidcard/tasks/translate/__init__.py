"""`translate`: creates or updates the file of one translation."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from aidcard.diagnostics import GameError
from aidcard.errata.comparing import since
from aidcard.model.base import block_of
from aidcard.model.game import Game
from aidcard.model.phrases import Phrases
from aidcard.project.games import CheckedGame
from aidcard.project.languages import catalogs_of, language_code, source_language
from aidcard.project.revisions import LoadedRevision
from aidcard.project.saving import cannot_save
from aidcard.translation.catalog import Entry, Key
from aidcard.translation.status import State, TranslationStatus
from aidcard.translation.texts import phrase_keys
from aidcard.translation.updating import updated


@dataclass(frozen=True)
class Translated:
    """What a translator has said about one text."""

    translation: str
    needs_work: bool = False
    # The translation that they started from. If the file has another by now, that one is kept as a
    # comment.
    was: str | None = None


class TranslationFile:
    """One language of a game, with changes to its file that are not yet saved."""

    def __init__(self, checked: CheckedGame, language: str, root: Path | None) -> None:
        loaded, self._checked, self._root = checked.loaded, checked, root
        if not (code := language_code(language)):
            hint = "write it like `fr`, `de` or `pt-BR`"
            raise cannot_save(
                loaded.file, f"`{language}` is not a language code", hint, "bad-value"
            )
        if code == source_language(checked.game):
            hint = "if it is written in another, give it a line such as `language: de`"
            raise cannot_save(loaded.file, f"the game itself is in `{code}`", hint, "bad-value")
        # Texts that could not be read would be taken for removed ones.
        if errors := [finding for finding in loaded.findings if finding.severity == "error"]:
            raise GameError(errors)
        self._own, *self._bases = catalogs_of(loaded, code)
        self.language, self.path, self._old = code, self._own.path, self._own.data
        self.status = self._status_of(checked.game)

    @property
    def entries(self) -> Mapping[Key, Entry]:
        return self._own.entries

    def _status_of(self, game: Game) -> TranslationStatus:
        return TranslationStatus(game, self.language, [self._own, *self._bases])

    def _change(self, entries: Mapping[Key, Entry]) -> None:
        self._own = replace(self._own, entries={**self._own.entries, **entries})
        self.status = self._status_of(self._checked.game)

    def update(self) -> None:
        """Give each text an entry, and mark those whose source has changed."""
        self._own = updated(self.status, self._checked.loaded, dict(self._earlier_texts()))
        self._change({})

    def _earlier_texts(self) -> Iterator[tuple[Key, str]]:
        """Yield the texts that errata or an expansion's switch print, each with its source."""
        checked, loaded = self._checked, self._checked.loaded
        games = [(loaded.base.game, loaded.layers[-2].title)] if loaded.base else []
        for name in (release.name.source for release in checked.game.revisions):
            with suppress(GameError):
                old = since(name, LoadedRevision(checked, ""), loaded.file, self._root).checked
                games.append((old.game, name))
        yield from ((Key(layer.title.strip()), layer.title) for layer in loaded.layers[:-1])
        for game, name in games:
            if game:
                yield from ((key, name) for key in self._status_of(game).messages)

    def add_built_in_words(self) -> None:
        ours = Phrases(self.language, {})
        keys = phrase_keys(self._checked.game).items()
        new = ((name, key) for name, key in keys if key not in self.status.messages)
        self._change({key: Entry(key, ours.all.get(name, "")) for name, key in new})

    def split(self, text: str) -> None:
        """Give a text an entry of its own for each block or book that prints it."""
        if not (message := self.status.messages.get(key := Key(text))):
            hint = "copy the whole text from its entry"
            raise cannot_save(self.path, f"no entry has the text “{text}”", hint, "bad-value")
        shared = self.entries.get(key, Entry(key))
        keys = (Key(text, block_of(line.at)) for line in message.lines)
        self._change({own: replace(shared, key=own, obsolete=False) for own in keys})

    def translate(self, texts: Mapping[Key, Translated]) -> int:
        """Take translations, and return how many were new.

        One whose text has changed since becomes stale at the next update.
        """
        entries = {}
        stale = {e.key._replace(text=e.previous): e for e in self.entries.values() if e.fuzzy}
        for key, new in texts.items():
            if key not in self.status.messages and (reworded := stale.get(key)):
                entries[reworded.key] = replace(reworded, translation=new.translation)
            old = self.entries.get(key, Entry(key))
            comment = old.comment
            if (
                old.translation
                and new.was is not None
                and old.translation not in (new.was, new.translation)
            ):
                comment = f"{comment}\nReplaced: {' '.join(old.translation.split())}".strip()
            entries[key] = replace(
                old,
                translation=new.translation,
                fuzzy=new.needs_work,
                obsolete=False,
                comment=comment,
            )
        count = sum(entries[key] != self.entries.get(key) for key in texts)
        self._change(entries)
        return count

    def changes(self) -> dict[Path, tuple[bytes, bytes]]:
        """Return the file's old and new bytes, unless they are equal. A new file was empty."""
        new = self._own.dumped()
        return {self.path: (self._old, new)} if new != self._old else {}

    @property
    def counts(self) -> Counter[State]:
        return Counter(status.state for status in self.status.texts.values())
