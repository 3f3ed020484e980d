"""Nests and numbers a book's rules, so that each keeps the number that its author typed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from aidcard.importers.draft import Keys
from aidcard.importers.limits import ImportLimit
from aidcard.importers.markers import counts
from aidcard.importers.outline import as_prose
from aidcard.importers.parts import ImportLocation, Item, Paragraph
from aidcard.model.numbering import Numbering


@dataclass(eq=False)
class Rule:
    at: ImportLocation
    title: str = ""
    # The number as typed, which may be complete or only its last part.
    number: str = ""
    prose: list[Paragraph | Item] = field(default_factory=list)
    show: list[str] = field(default_factory=list)
    rules: "list[Rule]" = field(default_factory=list)
    # Its heading as typed, which is its title if the rule can have no number.
    typed: str = ""
    # The last part of the number.
    label: str = ""
    path: tuple[str, ...] = ()
    # The latest child with each number.
    by_path: "dict[tuple[str, ...], Rule]" = field(default_factory=dict)
    # The level of its heading, or None for a numbered paragraph.
    level: int | None = None
    figures: list[Keys] = field(default_factory=list)
    # Whether it only holds what its parent has after a table, a chart or a figure.
    continues: bool = False
    # Whether a link may lead to it, so that it needs a place for an id.
    anchored: bool = False
    # The empty id keeps `id` as the first key, in case a link needs one.
    keys: Keys = field(default_factory=lambda: {"id": ""})


class Tree:
    def __init__(self) -> None:
        self.root = Rule(ImportLocation(""), level=-1)
        self._open = [self.root]
        self._cased = self._typed = self._short = False
        self._prefix = ""

    @property
    def last(self) -> Rule:
        return self._open[-1]

    @property
    def tail(self) -> Rule:
        """The rule to which the next figure belongs."""
        inner = self.last.rules[-1:]
        return inner[0] if inner and inner[0].continues else self.last

    def add_prose(self, part: Paragraph | Item) -> None:
        """A rule prints text, blocks and figures in that order, so more text needs another rule."""
        if self.tail.show or self.tail.figures:
            self.last.rules.append(Rule(part.at, continues=True))
        self.tail.prose.append(part)

    def show(self, names: list[str], at: ImportLocation) -> None:
        if names and self.tail.figures:
            self.last.rules.append(Rule(at, continues=True))
        self.tail.show += names

    @property
    def heading(self) -> str:
        return next((rule.title for rule in reversed(self._open) if rule.title), "")

    def expect(self, numbers: Iterable[str]) -> None:
        """Choose the style of numbering, given all the numbers in the document."""
        typed = [number for number in numbers if number]
        self._typed = bool(typed)
        dotted = [number for number in typed if "." in number]
        if len(letters := {number[0] for number in dotted}) == 1 and dotted[0][0].isalpha():
            self._prefix = letters.pop()
        # 5.11 directly after 5.1 is the first case of 5.1. After 5.10, it is the eleventh section.
        cases = any(b == f"{a}1" and a[-2] == "." for a, b in pairwise(dotted))
        plain = any(n.count(".") > 1 or n.endswith(".10") for n in dotted)
        self._cased = not plain and (cases or any(n.endswith(".0") for n in dotted))
        self._short = len(dotted) < len(typed) and not any(n.endswith(".0") for n in dotted)

    def path_of(self, number: str) -> tuple[str, ...]:
        first, *rest = number.removeprefix(self._prefix).removesuffix(".0").split(".")
        if self._cased and rest and (case := re.fullmatch(r"(\d)(\d+[a-z]?)", rest[0])):
            rest = list(case.groups())
        return (first, *rest)

    def open(self, rule: Rule, level: int | None, *, chapter: bool = False) -> Rule:
        rule.level = level
        if "." in rule.number or (rule.number and level is None):
            self._under_its_number(rule)
        else:
            while self.last.level is None or self.last.level >= (level or 0):
                self._open.pop()
            if chapter and not any(above.path for above in self._open):
                del self._open[1:]
            rule.label = rule.number
            rule.path = (*self.last.path, rule.number) if rule.number else ()
        self._push(rule)
        return rule

    def _push(self, rule: Rule) -> None:
        ImportLimit.LEVELS.check(len(self._open), rule.at)
        if rule.path:
            self.last.by_path[rule.path] = rule
        self.last.rules.append(rule)
        self._open.append(rule)

    def _under_its_number(self, rule: Rule) -> None:
        path = rule.path = self.path_of(rule.number)
        rule.label = path[-1]
        # Headings with no number take theirs from the first numbered rule below them.
        for depth, above in enumerate(self._open[1 : len(path)], 1):
            fresh = not above.path and not above.by_path
            parent = self._open[depth - 1]
            taken = path[:depth] in parent.by_path
            higher = rule.level is None or (above.level or 0) < rule.level
            if fresh and higher and not taken and parent.path == path[: depth - 1]:
                above.path, above.label = path[:depth], path[depth - 1]
                parent.by_path[above.path] = above
        depth = 0
        while depth + 1 < len(path):
            if not (existing := self._open[depth].by_path.get(path[: depth + 1])):
                break
            if self._open[depth + 1 : depth + 2] != [existing]:
                self._open[depth + 1 :] = [existing]
            depth += 1
        del self._open[depth + 1 :]
        for n in range(depth + 1, len(path)):
            self._push(Rule(rule.at, label=path[n - 1], path=path[:n]))

    @property
    def _system(self) -> str:
        return ("short-case" if self._short else "case") if self._cased else "decimal"

    @property
    def numbering(self) -> Numbering:
        styles, rules = [], self.root.rules
        while rules:
            labels = [rule.label for rule in rules if rule.label]
            styles.append(counts(f"{labels[0]}.")[0].style if labels else "1")
            rules = [child for rule in rules for child in rule.rules]
        if set(styles) <= {"1"}:
            return Numbering.parse(self._system)
        return Numbering(tuple(styles))

    def numbering_keys(self) -> Keys:
        numbering = self.numbering
        named = self._system if numbering.cased else " ".join(numbering.styles)
        decimal = numbering == Numbering.parse("decimal")
        return {"prefix": self._prefix, "numbering": "" if decimal else named}

    def source_numbers(self) -> set[str]:
        """Return the numbers that the original gives to exactly one rule."""
        counted = Counter(self._numbers(self.root.rules, ()))
        return {number for number, count in counted.items() if count == 1}

    def _numbers(self, rules: list[Rule], above: tuple[str, ...] | None) -> Iterator[str]:
        for rule in rules:
            path = (*above, rule.label) if rule.label and above is not None else None
            if path:
                dotted = 2 if self._cased else len(path)
                yield ".".join(path[:dotted]) + "".join(path[dotted:])
            elif "." in rule.number:
                yield rule.number.removeprefix(self._prefix).removesuffix(".0")
            yield from self._numbers(rule.rules, path)

    def keys(self) -> list[str | Keys]:
        return self._level(self.root.rules, 0, "", self.numbering)

    def _level(
        self, rules: list[Rule], depth: int, stem: str | None, numbering: Numbering
    ) -> list[str | Keys]:
        """Return `rules` as YAML values, with `number` only where automatic numbering differs."""
        found: list[str | Keys] = []
        count = 0
        for rule in rules:
            keys, inner = rule.keys, None
            if stem is None:
                if rule.label:
                    rule.title = rule.typed or f"{rule.number or rule.label} {rule.title}".strip()
            elif rule.continues or (self._typed and not rule.label):
                keys["number"] = "none"
            else:
                label = rule.label or numbering.label(depth, count + 1)
                if label != numbering.label(depth, count + 1):
                    keys["number"] = stem + label + ("" if depth else numbering.chapter_ending)
                given = numbering.count(depth, label)
                count = count if given is None else given
                inner = stem + label + ("" if numbering.cased and depth else ".")
            keys |= {"title": rule.title, "text": as_prose(rule.prose)}
            if rule.show:
                keys["show"] = rule.show[0] if len(rule.show) == 1 else tuple(rule.show)
            keys["figure"] = rule.figures[0] if len(rule.figures) == 1 else rule.figures
            keys["rules"] = self._level(rule.rules, depth + 1, inner, numbering)
            only_text = [name for name, value in keys.items() if value] == ["text"]
            found.append(keys["text"] if only_text and not rule.anchored else keys)
        return found
