"""Number the rules of a book, and look up typed numbers in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from aidcard.model.base import heading
from aidcard.model.book import Book, Rule
from aidcard.model.numbering import Numbering


@dataclass(frozen=True)
class NumberedRule:
    rule: Rule
    depth: int
    # Without the book's prefix. Empty for an unnumbered rule.
    number: str
    # Whether the rule's fixed number does not fit its position, and was ignored.
    astray: bool = False
    # The last part of the number, and all that comes before that part.
    label: str = ""
    above: str = ""


def numbered(book: Book) -> Iterator[NumberedRule]:
    """Yield each rule with its number, in reading order. Counting continues from a fixed number."""
    return _number_level(book, book.rules, 0, "")


def _number_level(
    book: Book, rules: tuple[Rule, ...], depth: int, parent: str | None
) -> Iterator[NumberedRule]:
    numbering, count = book.numbering, 0
    for rule in rules:
        if parent is None or rule.unnumbered:
            yield NumberedRule(rule, depth, "", bool(rule.number) and not rule.unnumbered)
            yield from _number_level(book, rule.rules, depth + 1, None)
            continue
        fixed = _last_label(book, rule.number, parent) if rule.number else ""
        if not fixed or not _is_valid_label(numbering, depth, fixed, count):
            fixed, count = "", count + 1
        # A label such as 3a goes between two rules, and does not advance the count.
        elif (given := numbering.count(depth, fixed)) is not None:
            count = given
        label = fixed or numbering.label(depth, count)
        number = parent + label + ("" if depth else numbering.chapter_ending) if label else ""
        yield NumberedRule(rule, depth, number, bool(rule.number) and not fixed, label, parent)
        separator = "" if numbering.cased and depth else "."
        yield from _number_level(
            book, rule.rules, depth + 1, parent + label + separator if label else None
        )


def _is_valid_label(numbering: Numbering, depth: int, label: str, count: int) -> bool:
    """Return whether `label` fits the level's style, or is like 3a, b1 or an appendix letter."""
    last = re.escape(numbering.label(depth, count) if count else "0")
    appendix = not depth and numbering.style(0) == "1" and re.fullmatch("[A-Z]", label)
    between = re.fullmatch(f"{last}[a-z1-9]", label)
    return bool(appendix or between or numbering.count(depth, label) is not None)


def _last_label(book: Book, typed: str, parent: str) -> str:
    """Return the part of a full number after `parent`, or "" if it does not start with that."""
    typed = typed.rstrip(".")
    for number in (typed.removeprefix(book.prefix).strip(), typed):
        label = number.removeprefix(parent) if parent else number.removesuffix(".0")
        if number.startswith(parent) and re.fullmatch(r"[0-9A-Za-z]{1,9}", label):
            return label
    return ""


class BookNumbers:
    """The rule numbers of one book."""

    def __init__(self, book: Book) -> None:
        self.book, self.title = book, heading(book).source
        self.rules = list(numbered(book))
        self._numbers = {entry.rule.at: entry.number for entry in self.rules}
        # A book that is printed elsewhere has numbers but no rules.
        self.known: dict[str, Rule | None] = {e.number: e.rule for e in self.rules if e.number}
        self.known |= dict.fromkeys(number.name for number in book.numbers)

    @cached_property
    def _patterns(self) -> set[str]:
        first, second = (self.book.numbering.label(depth, 1) for depth in (0, 1))
        examples = [first, f"{first}.{second}"] if self.book.rules else []
        return {_pattern(number) for number in (*self.known, *examples)}

    @cached_property
    def _last_children(self) -> dict[str, str]:
        return {number.rpartition(".")[0]: number for number in self.known}

    def find(self, number: str) -> str:
        """Return a number as the book spells it, or "" if unknown. A chapter is 5 or 5.0."""
        spellings = (number, f"{number}.0", number.removesuffix(".0"))
        return next((spelling for spelling in spellings if spelling in self.known), "")

    def stem(self, number: str) -> str:
        """Turn 5.3b into 5.3, if the letter names a point in that rule's text and not a rule."""
        match = re.fullmatch(r"(.*\d)(\.?)[a-f]", number)
        if not match or self.find(number) or match[1] not in self.known:
            return number
        rule = self.known[match[1]]
        return number if match[2] and rule and rule.rules else match[1]

    def could_have(self, number: str) -> bool:
        """Return whether a number has the same pattern as the book's numbers."""
        if self.find(number) or ("." not in number and _pattern(f"{number}.0") in self._patterns):
            return True
        return _pattern(number) in self._patterns and not re.search(r"\d[g-z]|\.[a-z]{2}", number)

    def printed(self, rule: Rule) -> str:
        return with_prefix(self.book.prefix, self._numbers[rule.at])

    def last_beside(self, number: str) -> str:
        """Return the last known number under the nearest known parent of `number`."""
        while number := number.rpartition(".")[0]:
            if number in self._last_children:
                return self._last_children[number]
        return next(reversed(self.known), "")


def with_prefix(prefix: str, number: str) -> str:
    """Return a number as it prints: `A19.0` with a one-letter prefix, `CR 3.1` with a longer."""
    gap = " " if len(prefix) > 1 else ""
    return prefix + gap + number if number else ""


def _pattern(number: str) -> str:
    """Return the pattern of the first two levels: `9.9` for 5.37.1, and `I.A` for II.B."""
    first, dot, rest = number.partition(".")
    second = rest.partition(".")[0]
    first = "I" if re.fullmatch("[IVXL]+", first) else re.sub("[A-Z]+", "A", first)
    pattern = re.sub(r"\d+[a-z]?", "9", first + dot + re.sub("[A-Z]+", "A", second))
    return re.sub("[a-z]+", "a", pattern)
