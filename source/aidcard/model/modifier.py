"""What changes a table's roll, row, column or result."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from aidcard.model.base import Item, Ref
from aidcard.model.scalars import Amount, Factor
from aidcard.model.text import Line


@dataclass(frozen=True, kw_only=True)
class Modifier(Item):
    """An amount and its condition, or with `text` a line of prose among them."""

    SHORT = "text"
    NEEDS = ("add", "times", "text")
    EITHER = (("add", "times", "text"),)
    WITH: ClassVar = {"when": ("add", "times"), "per": ("add",), "max": ("add",)}

    add: Amount | None = None
    times: Factor | None = None
    text: Line | None = None
    when: Line | None = None
    per: Line | None = None
    max: int | None = None
    rule: tuple[Ref, ...] = ()


@dataclass(frozen=True, kw_only=True)
class OneOf(Item):
    NEEDS = ("one-of",)

    one_of: tuple[Modifier, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Use(Item):
    """All the modifiers of another table."""

    NEEDS = ("use",)

    use: Ref


@dataclass(frozen=True, kw_only=True)
class Group(Item):
    NEEDS = ("modifiers",)

    title: Line | None = None
    rule: tuple[Ref, ...] = ()
    to: Literal["roll", "row", "column", "result"] = "roll"
    for_: Ref | None = None
    plus: Literal["down", "up", "right", "left"] | None = None
    modifiers: tuple[Modifier | OneOf, ...] = ()


AnyModifier: TypeAlias = Modifier | OneOf | Use | Group
