"""The game that an import is building, as dictionaries with the keys of the YAML format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from aidcard.importers.parts import Heading, Sheet
from aidcard.importers.records import ImportNotes
from aidcard.importers.text import words_of
from aidcard.model.base import ID

Keys: TypeAlias = dict[str, Any]
_LONGEST_ID = 32
_SMALL_WORDS = {"a", "an", "and", "the", "of", "to", "in", "on", "for", "from", "or", "with", "is"}


@dataclass(frozen=True, eq=False)
class Target:
    """A heading that links may lead to."""

    heading: Heading
    # The id of the block, or the keys of the rule, that the heading became.
    became: str | Keys
    # The heading's text, split into its number and its title.
    number: str = ""
    title: str = ""


class Ids:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._counts: dict[str, int] = {}

    def keep(self, stem: str) -> str:
        name = stem
        while name in self.taken:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}-{self._counts[stem]}"
        self.taken.add(name)
        return name

    def new(self, title: str, kind: str, most: int = 6) -> str:
        """Make an id from the first words of a title.

        It starts with `kind` if those give no valid id.
        """
        text = unicodedata.normalize("NFC", words_of(title)).lower()
        text = re.sub(r"\([^()]*\)", " ", text).strip() or text
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", text))[:most]
        cut = len(words) == most
        while len(words) > 1 and (
            len("-".join(words)) > _LONGEST_ID or (cut and words[-1] in _SMALL_WORDS)
        ):
            words, cut = words[:-1], True
        stem = "-".join(words)[:_LONGEST_ID]
        return self.keep(stem if ID.fullmatch(stem) else f"{kind}-{stem}".strip("-"))


class GameDraft:
    def __init__(
        self, roll: str | None, taken: Iterable[str] = (), remarks: ImportNotes | None = None
    ) -> None:
        # The value of `--roll`.
        self.roll = roll
        self.remarks = remarks or ImportNotes()
        self.ids = Ids({"index", "errata", *taken})
        # The game's title, and that of its book if the source has one.
        self.title = self.subtitle = ""
        sections = ("dice", "books", "sequences", "tables", "flows", "notes")
        self.sections: dict[str, Keys] = {name: {} for name in sections}
        # The ids of the blocks, in the order of the source, and the card that prints them so.
        self.order: list[str] = []
        self.card: Keys = {}
        self.targets: list[Target] = []
        # For each book, the numbers that the original gives to exactly one rule, without any `.0`.
        self.source_numbers: dict[str, set[str]] = {}
        # The numbers of the tables that a text cites, as in "see Table 3". Their titles keep them.
        self.cited_tables: set[str] = set()

    def add(self, section: str, title: str, keys: Keys) -> str:
        name = self.ids.new(title, section.removesuffix("s"))
        self.sections[section][name] = keys
        self.order.append(name)
        return name

    def name_block(self, sheet: Sheet, name: str) -> None:
        """Let the links to a sheet lead to the table that it became."""
        if sheet.names:
            self.targets.append(Target(Heading(sheet.at, sheet.title, 0, sheet.names), name))

    @property
    def game(self) -> Keys:
        sections = self.sections | {"cards": self.card}
        return {"title": self.title} | {name: keys for name, keys in sections.items() if keys}
