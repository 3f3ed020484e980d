"""Rulebooks, in the game or printed elsewhere."""

from dataclasses import dataclass
from typing import Annotated

from aidcard.model.base import BY_NAME, Element, Item, Ref
from aidcard.model.numbering import Numbering
from aidcard.model.text import Line, Prose


@dataclass(frozen=True, kw_only=True)
class Rule(Item):
    SHORT = "text"
    NEEDS = ("title", "text", "show", "rules")

    title: Line | None = None
    text: Prose | None = None
    show: tuple[Ref, ...] = ()
    rules: "tuple[Rule, ...]" = ()


@dataclass(frozen=True, kw_only=True)
class KnownNumber(Element):
    """A rule of a book that is printed elsewhere."""

    SHORT = "title"

    name: str
    title: Line | None = None


@dataclass(frozen=True, kw_only=True)
class Book(Item):
    NEEDS = ("rules", "title", "prefix", "numbers")
    EITHER = (("rules", "numbers"),)

    title: Line | None = None
    prefix: str = ""
    numbering: Numbering | None = None
    rules: tuple[Rule, ...] = ()
    numbers: Annotated[tuple[KnownNumber, ...], BY_NAME] = ()
