"""Limits how much a game repeats, so that a small file cannot produce a huge output."""

from collections.abc import Iterator
from functools import cached_property
from math import prod

from aidcard.analysis.index import DEEPEST_VALUE, Cited, GameIndex, Named
from aidcard.diagnostics import Problem
from aidcard.model.base import Item, heading
from aidcard.model.book import Rule
from aidcard.model.display import Part
from aidcard.model.game import Game
from aidcard.model.modifier import Use
from aidcard.model.table import Area, Table
from aidcard.model.text import Line
from aidcard.model.theme import Value
from aidcard.model.walk import walk

MAX_REPEATED = 10_000_000
# Even an empty text or cell costs as much as this many characters.
OVERHEAD = 20
# Links need not be counted if every title and value is at most this long and has no links.
_SHORT = 120


def repeated_too_often(game: Game) -> Iterator[Problem]:
    """Report a game that repeats too much."""
    repeats, total = _Repeats(game), 0
    for at, size in repeats.all():
        if (total := total + size) > MAX_REPEATED:
            hint = (
                "links, values, `use`, marks and blocks may repeat at most "
                f"{MAX_REPEATED:,} characters in a game"
            )
            yield Problem("too-large", at, "with this the game repeats too much", hint)
            return
    if any("[[" in value.text.source for value in game.values):
        yield from _nested_values(repeats.index)


class _Repeats:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._sizes: dict[tuple[str, int], int] = {}
        self._weights: dict[str, int] = {}
        self._linked = False

    @cached_property
    def index(self) -> GameIndex:
        return GameIndex(self.game)

    def all(self) -> Iterator[tuple[str, int]]:
        """Yield each address that repeats something, and the size of what it repeats."""
        yield from self._links()
        for table in self.game.tables:
            yield from self._in_table(table)
        cards = (card for declared in self.game.cards for card in declared.by_side)
        seen = set()
        for refs in (*(card.placed for card in cards), *(r.show for r in walk(self.game, Rule))):
            for ref in refs:
                if ref.name in seen and (block := self.index.blocks.get(ref.name)):
                    yield ref.at, self._weight(block)
                seen.add(ref.name)

    def _links(self) -> Iterator[tuple[str, int]]:
        items = list(walk(self.game, Item))
        lines = (i.text if isinstance(i, Value) else getattr(i, "title", None) for i in items)
        printed = (*(line.source for line in lines if line), *(item.id for item in items))
        # A list of rules with no number prints all their titles.
        titled = any(isinstance(item, Rule) and item.unnumbered for item in items)
        if not titled and all(len(text) <= _SHORT and "[[" not in text for text in printed):
            return
        self._linked = True
        for line in walk(self.game, Line):
            yield from ((line.at, self._link(name, line.at, 0)) for name in _links(line))
        for ref in (ref for item in items for ref in getattr(item, "rule", ())):
            found = self.index.rule(ref.name, ref.at)
            yield ref.at, len(found.printed) if isinstance(found, Cited) else 0

    def _link(self, name: str, at: str, depth: int) -> int:
        """Return an upper limit for the length of a link's printed text, without building it."""
        found = self.index.link(name, at) if depth < DEEPEST_VALUE else None
        if not isinstance(found, Named):
            return OVERHEAD + (len(found.printed) if isinstance(found, Cited) else 0)
        if self.index.labels.get(found.thing.at, self.index.numbers.get(found.thing.at)):
            return OVERHEAD
        key = found.thing.at, depth + 1
        if key not in self._sizes:
            self._sizes[key] = self._size(_printed(found.thing), depth + 1)
        return self._sizes[key]

    def _size(self, line: Line, depth: int = 0) -> int:
        links = _links(line) if self._linked else ()
        return OVERHEAD + len(line.source) + sum(self._link(name, line.at, depth) for name in links)

    def _in_table(self, table: Table) -> Iterator[tuple[str, int]]:
        areas = walk(table, Area) if table.marks or table.spans else ()
        for area in (*areas, *(group.area for group in table.groups)):
            picked = (max(len(keys.picked(picks)), 1) for _, picks, keys in table.axes(area))
            yield area.at, OVERHEAD * prod(picked)
        if any(isinstance(modifier, Use) for modifier in table.modifiers):
            for lender in self.index.lenders(table):
                yield table.at, sum(map(self._weight, (*lender.modifiers, *lender.shifts)))

    def _weight(self, thing: Item) -> int:
        if thing.at not in self._weights:
            self._weights[thing.at] = OVERHEAD + sum(map(self._size, walk(thing, Line)))
            for part in walk(thing, Part):
                spaces = prod(len(axis.names) for axis in part.axes(self.index.clocks))
                self._weights[thing.at] += OVERHEAD * spaces
        return self._weights[thing.at]


def _printed(thing: Item) -> Line:
    return thing.text if isinstance(thing, Value) else heading(thing)


def _links(line: Line) -> list[str]:
    """Return the names in a line's links that have no label, and so print their target's text."""
    return (
        [run.link for run in line.runs if run.link and not run.text] if "[[" in line.source else []
    )


def _nested_values(index: GameIndex) -> Iterator[Problem]:
    """Report values that link to themselves, or to each other too deeply."""
    inner: dict[str, set[str]] = {}
    for value in index.game.values:
        found = (index.link(name, value.text.at) for name in _links(value.text))
        things = (target.thing for target in found if isinstance(target, Named))
        inner[value.at] = {thing.at for thing in things if isinstance(thing, Value)}
    for value in index.game.values:
        level = {value.at}
        for _ in range(DEEPEST_VALUE):
            level = {linked for at in level for linked in inner.get(at, ())}
            if value.at in level:
                message = f"the value `{value.id}` refers to itself"
                yield Problem(
                    "bad-value",
                    value.text.at,
                    message,
                    "replace one of the links with the text itself",
                )
                break
        else:
            if level:
                hint = f"values can be nested {DEEPEST_VALUE} deep; replace a link with its text"
                message = f"`{value.id}` is nested too deeply"
                yield Problem("too-large", value.text.at, message, hint)
