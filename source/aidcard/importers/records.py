"""The records of an import: what it guessed, what it left out, and what needs a look."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.pictures import Pictures

_QUOTED = 40


class Kind(Enum):
    """The kinds of record, the most important first. The value is the heading of their group."""

    LOST = "Missing from the game"
    CHECK = "To check or retype"
    DOCUMENT = "Book or aid"
    DIE = "Dice"
    HEADER = "Headers of tables"
    GUESS = "Other guesses"
    LEFT_OUT = "Left out on purpose"
    PICTURE = "Pictures"
    ROLE = "Headings, text and tables"
    DONE = "Also done"


@dataclass(frozen=True)
class Record:
    # It depends only on the source, so it is the same in each run.
    id: str
    kind: Kind
    at: ImportLocation
    # Empty for a choice that is too ordinary to report, but can still be corrected.
    message: str
    # The words of the source that it is about.
    subject: str = ""
    chosen: str = ""
    alternatives: tuple[str, ...] = ()
    # For a message that ends in a list: its items, and where each one is.
    things: dict[str, ImportLocation] = field(default_factory=dict)

    def words(self, most: int | None = None) -> str:
        """Return the message, with at most `most` items of its list."""
        named = list(self.things)[:most]
        more = f" and {len(self.things) - len(named)} more" * (len(named) < len(self.things))
        return f"{self.message}: {', '.join(named)}{more}" if named else self.message


def quoted(words: str) -> str:
    words = words.partition("\n")[0]
    return words if len(words) <= _QUOTED else f"{words[:_QUOTED].rstrip()}…"


def _id(kind: Kind, at: ImportLocation, subject: str) -> str:
    # The folder is left out, so that the id is the same from wherever the file is named.
    file = re.split(r"[/\\]", at.file)[-1]
    corner = (round(at.box.left), round(at.box.top)) if at.box else ()
    key = repr((file, at.line, at.page, corner, subject[:_QUOTED]))
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
    return f"{kind.name.lower().replace('_', '-')}-{digest[:8]}"


class ImportNotes:
    """What an import collects beside the parts: its records, its pictures and the source's words.

    `corrections` has the user's choice for some records, by their ids.
    """

    def __init__(
        self, corrections: Mapping[str, str] | None = None, pictures: Pictures | None = None
    ) -> None:
        self.corrections, self.pictures = dict(corrections or {}), pictures or Pictures()
        # The plain words that should arrive in the game.
        self.passages: list[tuple[ImportLocation, str]] = []
        # The places on pages that were left out on purpose, and the words that became keys.
        self.omitted: list[ImportLocation] = []
        self.used_up: list[str] = []
        # For each PDF, the width and the height of its pages.
        self.pages: dict[str, list[tuple[float, float]]] = {}
        self._records: dict[object, Record] = {}

    def say(self, at: ImportLocation, words: str, kind: Kind = Kind.GUESS) -> None:
        self._records[at, words] = Record(_id(kind, at, words), kind, at, words)

    def gather(self, at: ImportLocation, words: str, thing: str, kind: Kind = Kind.GUESS) -> None:
        """Add `thing` to the list after the message `words`. Each file gets one such message."""
        if not (record := self._records.get((at.file, words))):
            record = Record(_id(kind, at.on(0), words), kind, at, words)
            self._records[at.file, words] = record
        record.things.setdefault(thing, at)

    def choose(
        self,
        kind: Kind,
        at: ImportLocation,
        subject: str,
        guess: str,
        choices: Sequence[str],
        message: str = "",
        *,
        others: bool = False,
    ) -> str:
        """Record a guess, and return it, or the user's correction of it.

        With `others`, the correction need not be one of `choices`, and the caller checks it.
        """
        name = _id(kind, at, subject)
        chosen = self.corrections.get(name, guess)
        if chosen not in (guess, *choices) and not others:
            hint = f"choose one of {', '.join(choices)}"
            raise CannotImport(at, f"`{chosen}` is not a choice for `{name}`", hint)
        if name in self.corrections:
            message = f"{f'“{quoted(subject)}”' if subject else 'this'} is `{chosen}`, as you chose"
        alternatives = tuple(c for c in dict.fromkeys((guess, *choices)) if c != chosen)
        self._records[name] = Record(name, kind, at, message, subject, chosen, alternatives)
        return chosen

    def records(self) -> list[Record]:
        """Return all records, in the order of their files and places."""
        found = list(self._records.values())
        files = {name: n for n, name in enumerate(dict.fromkeys(r.at.file for r in found))}
        found.sort(key=lambda record: (files[record.at.file], record.at.page, record.at.line))
        return found

    def explained(self) -> list[str]:
        """Return the texts whose words may be missing from the game without a further record."""
        kinds = (Kind.LOST, Kind.CHECK, Kind.LEFT_OUT, Kind.GUESS)
        told = (r.words() for r in self._records.values() if r.kind in kinds and not r.at.page)
        return [*self.used_up, *told]

    def all(self) -> list[str]:
        return [f"{record.at}: {record.words()}" for record in self.records() if record.message]
