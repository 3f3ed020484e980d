"""A result or an answer, the conditions that test it, and arithmetic on it.

`layouts/scripts/modifiers.js` does the same in the browser.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor

from aidcard.model.modifier import Modifier
from aidcard.model.ranges import parse_numbers, plain_dashes

Counts = tuple[tuple[str, Fraction], ...]
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]+)?")
_SYNONYMS = {"true": "yes", "false": "no"}
_ROUNDINGS = {"down": floor, "up": ceil, "nearest": lambda n: floor(n + Fraction(1, 2))}


@dataclass(frozen=True)
class Value:
    text: str
    number: Fraction | None = None
    # The legend's codes and their counts, for each side of a `/`.
    sides: tuple[Counts, ...] = ()
    # It stands for a roll, a row or a column that the table does not have.
    is_beyond: bool = False
    # What a translation prints in place of `text`.
    translated: str = field(default="", compare=False)

    @property
    def label(self) -> str:
        return self.translated or self.text

    @classmethod
    def of(cls, text: str, translated: str = "") -> "Value":
        return cls(text, number_in(text), translated=translated)

    def count(self, code: str) -> Fraction:
        return sum((n for side in self.sides for name, n in side if name == code), Fraction())

    def matches(self, names: Iterable[str]) -> bool:
        """Return whether it is one of `names`, has one of them as a code, or is in such a range."""

        def is_named(name: str) -> bool:
            numbers = parse_numbers(name) if self.number is not None else None
            ranges = numbers.stretches if numbers else ()
            is_within = any(low <= (self.number or 0) <= high for low, high in ranges)
            return is_within or folded(name) == folded(self.text) or self.count(name) > 0

        return any(map(is_named, names))


def number_in(text: str) -> Fraction | None:
    return Fraction(match[0]) if (match := _NUMBER.fullmatch(plain_dashes(text))) else None


def folded(text: str) -> str:
    """Return a name without what may differ between two typings of it."""
    plain = "".join(plain_dashes(text).split()).casefold()
    return _SYNONYMS.get(plain, plain)


def modified(value: Value, changes: Sequence[tuple[Modifier, int]]) -> Value:
    """Apply modifiers to a result, in order. Each comes with the amount that it adds."""

    def changed(number: Fraction, code: str) -> Fraction:
        for modifier, add in changes:
            if (modifier.of.name if modifier.of else "") == code:
                number = number * (modifier.times.value if modifier.times else 1) + add
                number = Fraction(_ROUNDINGS[modifier.round](number)) if modifier.round else number
        return number

    if value.number is not None and any(not modifier.of for modifier, _ in changes):
        number = changed(value.number, "")
        return replace(value, text=figure(number), number=number, translated="")
    sides = tuple(
        tuple((code, n) for code, count in side if (n := changed(count, code)) > 0)
        for side in value.sides
    )
    return value if sides == value.sides else Value("/".join(map(_side_text, sides)), None, sides)


def figure(number: Fraction) -> str:
    return f"{floor(number * 100 + Fraction(1, 2)) / 100:.2f}".rstrip("0").rstrip(".")


def _side_text(side: Counts) -> str:
    gap = " " if any(len(code) > 1 for code, _ in side) else ""
    return gap.join((figure(n) if n != 1 else "") + code for code, n in side) or "-"
