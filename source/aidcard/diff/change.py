"""The records that describe one difference between two revisions of a game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from aidcard.model.assets import Image

ChangeKind = Literal["added", "removed", "changed", "moved", "renumbered"]
# A word, a number such as 1.2, or one symbol.
WORD = re.compile(r"\w+(?:[.,:/'’]\w+)*|\S")


@dataclass(frozen=True)
class Hunk:
    """Changed words, with a few unchanged words before and after them."""

    before: str
    old: str
    new: str
    after: str


@dataclass(frozen=True)
class OddsChange:
    """The old and new chance of one result. The field names are keys of the JSON of `diff`."""

    table: str
    result: str
    # The name of the result in the errata.
    text: str
    row: str | None
    column: str | None
    part: str | None
    # Exact fractions, such as `5/12`.
    old: str
    new: str


@dataclass(frozen=True)
class ChangeSite:
    """The location of a change, as a player would describe it."""

    # The address and title of the block, book or card. Empty for the game's top-level keys.
    home: str = ""
    title: str = ""
    # The element that contains the change: its kind, such as `step`, and its number or name.
    noun: str = ""
    name: str = ""
    # For a cell, the key on the other axis.
    other_key: str = ""


@dataclass(frozen=True)
class ChangeMarks:
    """What to highlight on a marked page, by address in the new revision."""

    # The old words of each changed text, with rule numbers updated to the new revision.
    edited: Mapping[str, str] = field(default_factory=dict)
    fresh: frozenset[str] = frozenset()
    # Elements that changed in something other than their words.
    flagged: frozenset[str] = frozenset()
    # Removed words, by the address of the element that is now next to their old place.
    cut: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def joined(cls, several: "Iterable[ChangeMarks]") -> "ChangeMarks":
        edited: dict[str, str] = {}
        cut: dict[str, str] = {}
        fresh, flagged = set[str](), set[str]()
        for marks in several:
            edited |= marks.edited
            fresh |= marks.fresh
            flagged |= marks.flagged
            cut |= {at: f"{cut.get(at, '')} {words}".strip() for at, words in marks.cut.items()}
        return cls(edited, frozenset(fresh), frozenset(flagged), cut)


@dataclass(frozen=True, kw_only=True)
class Change:
    kind: ChangeKind = "changed"
    # The address in the new revision, or in the old revision for something removed.
    where: str = ""
    old: str | None = None
    new: str | None = None
    # The key that changed, or a word such as `cell`, `range`, `roll`, `modifier` or `legend`.
    what: str = ""
    site: ChangeSite = ChangeSite()
    # The addresses of the elements that contain the change, in the same revision as `where`.
    within: tuple[str, ...] = ()
    row: str | None = None
    column: str | None = None
    part: str | None = None
    hunks: tuple[Hunk, ...] = ()
    odds: tuple[OddsChange, ...] = ()
    # For a changed value: the address, site and words of each text that prints the value.
    places: tuple[tuple[str, ChangeSite, Hunk], ...] = ()
    marks: ChangeMarks = field(default_factory=ChangeMarks)
    # In the old and the new words, the picture that each `[description]` stands for.
    pictures: tuple[Mapping[str, Image], Mapping[str, Image]] = ({}, {})
