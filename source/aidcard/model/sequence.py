"""Sequences of play, and clocks, which count turns and the like."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from aidcard.model.base import (
    BY_ID,
    Block,
    ColourRef,
    Element,
    Item,
    Ref,
    Remark,
    Shape,
    Sidebar,
    key,
    yaml_mapping,
)
from aidcard.model.numbering import Numbering
from aidcard.model.ranges import parse_numbers, plain_dashes
from aidcard.model.text import Line, Prose


@dataclass(frozen=True)
class Series:
    """Values in order, typed as a range or as a list of names, numbers and ranges."""

    values: tuple[Line, ...]
    at: str = field(default="", compare=False)

    @property
    def names(self) -> list[str]:
        return [value.original.source for value in self.values]

    @property
    def labels(self) -> dict[str, str]:
        """What each name prints, which in a translation is another word."""
        return {value.original.source: value.source for value in self.values}

    @cached_property
    def lookup(self) -> "SeriesLookup":
        return SeriesLookup(self.values)


@yaml_mapping
class Period(Shape):
    """One value of a clock that follows another clock, such as a season that lasts four turns."""

    SHORT = "values"

    name: Line = key("The name of the period, such as Winter.")
    values: Series = key("The values of the other clock that the period covers, such as 5-8.")

    def covered(self, leader: "Clock") -> set[str]:
        """Return the values of `leader` in this period. Cached, because many steps may ask."""
        if leader.id not in self._covered:
            picked = (values_of(typed, leader) for typed in self.values.names)
            self._covered[leader.id] = set().union(*picked)
        return self._covered[leader.id]

    @cached_property
    def _covered(self) -> dict[str, set[str]]:
        return {}


@yaml_mapping
class Clock(Item):
    """Something that the game counts, such as turns, impulses or seasons."""

    SHORT = "values"

    title: Line | None = key(
        "The printed name of the clock. If you leave it out, the id is used.", default=None
    )
    follows: Ref | None = key(
        "The id of the clock that this one depends on, as seasons depend on turns.", default=None
    )
    values: Series | tuple[Period, ...] = key(
        "A range such as 1-16, or a list of names. With `follows`, each name and the values that "
        "it covers, as in `{Summer: 1-4, Winter: 5-8}`."
    )

    @cached_property
    def series(self) -> Series:
        if isinstance(self.values, Series):
            return self.values
        return Series(tuple(period.name for period in self.values), self.at)


@yaml_mapping
class Only(Shape):
    """The values of one clock at which a step happens."""

    NOUN = "`only` condition"
    SHORT = "values"

    id: str = key("The id of the clock.")
    values: Series = key(
        "The values at which the step happens: a name, a range, or a list of them."
    )


@yaml_mapping
class Goto(Element):
    """A jump from a step to another place."""

    SHORT = "to"

    to: Ref = key("The id of the step, node or block to continue at.")
    when: Line | None = key(
        "The condition for the jump. The step itself happens either way.", default=None
    )


@yaml_mapping
class Step(Item):
    """A phase or step in a sequence of play."""

    SHORT = "text"
    NEEDS = ("title", "text", "steps", "call", "goto", "advance")

    title: Line | None = key("The name of the step.", default=None)
    text: Prose | None = key("What the players do.", default=None)
    book_text: Prose | None = key(
        "A longer text, printed in place of `text` where a book shows the sequence.", default=None
    )
    rule: tuple[Ref, ...] = key("The rules that the step comes from.", default=())
    aside: tuple[Remark, ...] = key("Remarks, set apart under the step.", default=())
    sidebar: Sidebar | None = key(
        "A small box at the right, which this step and the next ones run around.", default=None
    )
    colour: ColourRef | None = key(
        "The colour of a phase's bar, or the tint behind a step: hex digits or a name.",
        default=None,
    )
    side: tuple[Ref, ...] = key("The side or sides that take the step, by id.", default=())
    optional: bool = key("`true` marks the step as an optional rule.", default=False)
    when: Line | None = key(
        'The condition for the step, in words. aidcard adds "If" where it is needed.', default=None
    )
    only: Annotated[tuple[Only, ...], BY_ID] = key(
        "The turns or other clock values at which the step happens, as in `{turn: 4-6}`.",
        default=(),
    )
    each: Ref | None = key(
        "The id of a clock. The step repeats for each of its values.", default=None
    )
    until: Line | None = key(
        "A condition in words. The step repeats until it is true.", default=None
    )
    order: Literal["fixed", "any"] = key(
        "Whether the steps inside this one are taken in `fixed` order or in `any` order.",
        default="fixed",
    )
    steps: "tuple[Step, ...]" = key("The steps inside this one.", default=())
    call: Ref | None = key(
        "The id of a block to go through before play returns here.", default=None
    )
    advance: Ref | None = key("The id of a clock that moves to its next value.", default=None)
    goto: Goto | None = key("The id of the step, node or block to continue at.", default=None)


@yaml_mapping
class Sequence(Block):
    """A sequence of play, or any other procedure with numbered steps."""

    NEEDS = ("steps", "elsewhere")
    EITHER = (NEEDS,)

    numbering: Numbering = key(
        "A style for each level of steps, as in `I A 1`. The styles are `1`, `A`, `a`, `I`, `i` "
        "and `bullet`. You can also write `decimal` or `outline`.",
        default=Numbering(()),
        default_text="1 a i",
    )
    as_: Literal["list", "flow"] = key(
        "Print the sequence as a `list` or as a `flow` chart.", default="list"
    )
    steps: tuple[Step, ...] = key("The steps, in order.", default=())


class SeriesLookup:
    """Finds the values of a series by name or by number."""

    def __init__(self, values: tuple[Line, ...]) -> None:
        self.places: dict[str, list[int]] = {}
        for n, value in enumerate(values):
            self.places.setdefault(value.original.source, []).append(n)
        numbered = ((_integer(value.original.source), n) for n, value in enumerate(values))
        self._integers = sorted((number, n) for number, n in numbered if number is not None)

    def within(self, typed: str) -> list[int]:
        """Return the indexes of the integer values that match a number or a range."""
        numbers, integers = parse_numbers(typed), self._integers
        found = {
            n
            for low, high in (numbers.stretches if numbers else ())
            for _, n in integers[bisect_left(integers, (low,)) : bisect_left(integers, (high + 1,))]
        }
        return sorted(found)


def _integer(name: str) -> int | None:
    name = plain_dashes(name)
    return int(name) if re.fullmatch(r"[+-]?\d{1,9}", name) else None


def values_of(typed: str, clock: Clock) -> list[str]:
    """Return the values of a clock that match a name, a number or a range."""
    series = clock.series
    if typed in series.lookup.places:
        return [typed]
    return [series.values[n].original.source for n in series.lookup.within(typed)]
