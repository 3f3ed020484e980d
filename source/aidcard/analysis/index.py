"""Resolve ids and rule numbers, and number the steps and rules of a game."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from aidcard.analysis.rule_numbers import BookNumbers, with_prefix
from aidcard.diagnostics import hinted, listed, suggest
from aidcard.model.base import ID, Block, Item, block_of, heading
from aidcard.model.book import Book, Figure, Rule
from aidcard.model.flow import Flow, Node
from aidcard.model.game import Game, Side
from aidcard.model.markup import Run
from aidcard.model.modifier import Use
from aidcard.model.numbering import Numbering
from aidcard.model.ranges import plain_dashes
from aidcard.model.sequence import Sequence, Step
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.theme import Icon, Value

DEEPEST_VALUE = 4
Kinds = tuple[type, ...]
_QUALIFIED = re.compile(rf"{ID.pattern}(\.{ID.pattern})?")
_BY_ID = re.compile(rf"{_QUALIFIED.pattern}($|\s*\.\.|\s+to\s)")
_RANGE = re.compile(r"(\.\d+) ?- ?(?=[A-Z]*\d+\.)")
_NUMBER = re.compile(r"\d.*|[A-Z][\w.]*\.? \d.*|[A-Z]+\d*\.[A-Z\d].*")


@dataclass(frozen=True)
class Named:
    """The target of a link, and the block or book that contains it, if any."""

    thing: Item
    home: Item | None = None


@dataclass(frozen=True)
class Cited:
    """A resolved reference to rules. `rule` is None unless the game has the book's rules."""

    printed: str
    rule: Rule | None = None
    book: Book | None = None
    # Whether the author typed the number, rather than an id.
    typed: bool = True
    # For a list of ids: its items.
    parts: "tuple[Cited, ...]" = ()
    # For a range of ids: its last rule.
    last: "tuple[Cited, ...]" = ()


@dataclass(frozen=True)
class Unknown:
    """A reference that cannot be resolved, with the finding to report for it."""

    code: str
    message: str
    hint: str


class GameIndex:
    """Finds the parts of a game by id or rule number, and gives the text that links print."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.blocks = {block.id: block for block in game.blocks}
        self.clocks = {clock.id: clock for clock in game.clocks}
        self.sides = {side.id: side for side in game.sides}
        self.side_order = (game.shared.side_order if game.shared else ()) or tuple(self.sides)
        # By address: a step's own label (`B`), and a step's or rule's whole number (`II.B`).
        self.labels: dict[str, str] = {}
        self.numbers: dict[str, str] = {}
        # By the address of a block or book: its steps, nodes, or rules and figures.
        self.members: dict[str, list[Item]] = {}
        self._top_level: dict[str, list[Named]] = defaultdict(list)
        self._nested: dict[str, list[Named]] = defaultdict(list)
        # Nested items again, keyed by their block's or book's address (or id) and their own id.
        self._by_home_address: dict[tuple[str, str], list[Named]] = defaultdict(list)
        self._by_home_id: dict[tuple[str, str], list[Named]] = defaultdict(list)
        self._global_lookups: dict[tuple[str, Kinds], Named | Unknown | None] = {}
        self._hints: dict[tuple[str, Kinds], str] = {}
        self._prefixed = [book for book in game.books if book.prefix]
        self._prefixed.sort(key=lambda book: -len(book.prefix))
        self._detours: dict[str, Named] = {}
        self._reads_originals = False
        self.book_numbers = {book.at: BookNumbers(book) for book in game.books}
        values = *game.values, *game.theme.icons
        for thing in (*game.blocks, *game.books, *game.cards, *values):
            self._top_level[thing.id].append(Named(thing))
            self.members[thing.at] = list(self._members(thing))
            for member in self.members[thing.at]:
                if member.id:
                    self._nested[member.id].append(named := Named(member, thing))
                    self._by_home_address[thing.at, member.id].append(named)
                    self._by_home_id[thing.id, member.id].append(named)
        # A side is found last, since its id may be that of a card or a step too.
        for side in game.sides:
            if side.id not in self._top_level and side.id not in self._nested:
                self._top_level[side.id].append(Named(side))

    def _members(self, thing: Item) -> Iterator[Item]:
        if isinstance(thing, Sequence):
            yield from self._number_steps(thing.steps, thing.numbering, ())
        elif isinstance(thing, Book):
            figures = count(1)
            for entry in self.book_numbers[thing.at].rules:
                self.numbers[entry.rule.at] = entry.number
                for figure in entry.rule.figure:
                    self.numbers[figure.at] = (
                        str(next(figures)) if figure.caption or figure.id else ""
                    )
                yield from (entry.rule, *entry.rule.figure)
        elif isinstance(thing, Flow):
            yield from thing.nodes

    def _number_steps(
        self, items: tuple[Step, ...], numbering: Numbering, above: tuple[str, ...]
    ) -> Iterator[Item]:
        known = self.game.shared.labels if self.game.shared else {}
        for n, item in enumerate(items, 1):
            self.labels[item.at] = known.get(item.at) or numbering.label(len(above), n)
            labels = (*above, self.labels[item.at])
            self.numbers[item.at] = ".".join(filter(None, labels))
            yield item
            yield from self._number_steps(item.steps, numbering, labels)

    def link(self, name: str, at: str) -> Named | Cited | Unknown:
        """Resolve `[[name]]` in the text at address `at`."""
        found = self._find(name, at, (Item,)) or self._list_or_range(name, at)
        if found is None and (_NUMBER.fullmatch(name) or self._split_prefix(name)[0]):
            return self._cite(name)
        return found or self._unknown(name, (Item,), "nothing has the id", "unknown-link")

    def rule(self, name: str, at: str) -> Cited | Unknown:
        """Resolve `rule: name` at address `at`."""
        found = self._find(name, at, (Rule,)) or self._list_or_range(name, at)
        if isinstance(found, Named):
            assert isinstance(found.thing, Rule) and isinstance(found.home, Book)
            printed = self.printed_number(found) or self.plain(heading(found.thing), DEEPEST_VALUE)
            return Cited(printed, found.thing, found.home, typed=False)
        if found is None and _QUALIFIED.fullmatch(name) and not name.isupper():
            book, _ = self._split_prefix(name)
            if not book:
                found = self._unknown(name, (Rule,), "no rule has the id", "unknown-rule")
        return found or self._cite(name)

    def _list_or_range(self, name: str, at: str) -> Cited | Unknown | None:
        """Resolve a list of rule ids (`move, fire`) or a range (`move..fire`), if `name` is one."""
        is_list = "," in name
        names = re.split(r"\s*,\s*" if is_list else r"\s*\.\.\s*|\s+to\s+", name)
        if len(names) < 2 or not any(_BY_ID.match(item) and not item.isupper() for item in names):
            return None
        parts = []
        for found in (self.rule(item, at) for item in names):
            if isinstance(found, Unknown):
                return found
            parts.append(found)
        first, last = parts[0], parts[-1]
        if is_list:
            printed = ", ".join(part.printed for part in parts)
            return Cited(printed, first.rule, first.book, False, tuple(parts))
        positions = [
            self._order[part.rule.at] for part in parts if part.rule and part.book is first.book
        ]
        if len(positions) != len(parts) or positions != sorted(set(positions)) or len(parts) > 2:
            hint = "name a rule, then a later one of the same book"
            return Unknown("unknown-rule", f"`{name}` is not a range of rules", hint)
        prefix = (
            self._printed_prefix(first.book) if first.book and len(first.book.prefix) > 1 else ""
        )
        printed = f"{first.printed}–{last.printed.removeprefix(prefix).strip()}"
        # An unnumbered rule prints its title, so the dash needs spaces around it.
        if not all(part.rule and self.numbers[part.rule.at] for part in parts):
            printed = f"{first.printed} – {last.printed}"
        return Cited(printed, first.rule, first.book, typed=False, last=(last,))

    @cached_property
    def _order(self) -> dict[str, int]:
        books = (self.members[book.at] for book in self.game.books)
        return {member.at: n for members in books for n, member in enumerate(members)}

    def jump(self, name: str, at: str) -> Named | Unknown:
        """Resolve the target of a `goto` or an arrow."""
        kinds = (Step, Node, Block)
        found = self._find(name, at, kinds)
        found = self._detours.get(found.thing.at, found) if isinstance(found, Named) else found
        what = "no step, node or block has the id"
        return found or self._unknown(name, kinds, what, "unknown-link")

    def with_detours(self, detours: dict[str, Named]) -> "GameIndex":
        """Return a copy that redirects jumps to steps that are left out.

        `detours` maps the address of each such step to the target to use instead.
        """
        index = copy(self)
        index._detours = detours
        return index

    @cached_property
    def original(self) -> "GameIndex":
        """For a translated game, a copy that reads texts as they were written.

        Whatever finds a meaning in a text uses this, so that no translation can change a rule.
        """
        if not self.game.source_language:
            return self
        index = copy(self)
        index.game, index._reads_originals = self.game.in_source_language, True
        vars(index).pop("_coloured_sides", None)
        return index

    def block(self, name: str) -> Block | Unknown:
        found = self.blocks.get(name)
        if not found and (others := self._nested.get(name) or self._top_level.get(name)):
            what = type(others[0].thing).__name__.lower()
            hint = f"name a table, a sequence or another block; in a text, [[{name}]] links to it"
            return Unknown("unknown-link", f"`{name}` is a {what}, not a block", hint)
        return found or self._unknown(name, (Block,), "no block has the id", "unknown-link")

    def plain(self, line: Line, depth: int = 0) -> str:
        """Return a text without emphasis, and with each link replaced by what it prints."""
        runs = (line.original if self._reads_originals else line).runs
        if len(runs) == 1 and not runs[0].link:
            return runs[0].text
        return "".join([self.printed(run, line.at, depth) for run in runs])

    def printed(self, run: Run, at: str, depth: int = 0) -> str:
        """Return the text that one run prints."""
        linked = run.link and not run.text and depth < DEEPEST_VALUE
        found = self.link(run.link, at) if linked else None
        if isinstance(found, Cited):
            return found.printed
        if not isinstance(found, Named):
            return run.text or run.link
        thing = found.thing
        if isinstance(thing, Figure):
            return self.game.say("figure", number=self.numbers[thing.at])
        if (isinstance(thing, Rule) and self.numbers[thing.at]) or self.labels.get(thing.at):
            return self.printed_number(found)
        if isinstance(thing, Icon):
            return self.plain(thing.title, depth + 1) if thing.title else thing.description
        return self.plain(thing.text if isinstance(thing, Value) else heading(thing), depth + 1)

    def side_titled(self, title: Line) -> Side | None:
        """Return the coloured side whose name is the whole of `title`, if there is one."""
        index = self.original
        if not index._coloured_sides:
            return None
        words = (index.printed(run, title.at) for run in title.original.runs if not run.image)
        return index._coloured_sides.get("".join(words).strip().casefold())

    @cached_property
    def _coloured_sides(self) -> dict[str, Side]:
        return {self.plain(side.title).casefold(): side for side in self.game.sides if side.colour}

    def lenders(self, table: Table) -> list[Table]:
        """Return the tables whose modifiers `table` includes with `use`, directly or not."""
        found: dict[str, Table] = {}
        queue = [table]
        for current in queue:
            for modifier in current.modifiers:
                used = self.blocks.get(modifier.use.name) if isinstance(modifier, Use) else None
                if isinstance(used, Table) and used.id not in found:
                    found[used.id] = used
                    queue.append(used)
        return list(found.values())

    def printed_number(self, named: Named) -> str:
        prefix = self._printed_prefix(named.home) if isinstance(named.home, Book) else ""
        return with_prefix(prefix, self.numbers[named.thing.at])

    def _printed_prefix(self, book: Book) -> str:
        return book.prefix if self._reads_originals else book.translated_prefix or book.prefix

    def _find(self, name: str, at: str, kinds: Kinds) -> Named | Unknown | None:
        """Look for an id in the block that contains `at` first, and then in the whole game."""
        home, dot, inner = name.rpartition(".")
        local = (
            self._by_home_id.get((home, inner))
            if dot
            else self._by_home_address.get((block_of(at), name))
        )
        for named in local or ():
            if isinstance(named.thing, kinds):
                return named
        if not dot and (name, kinds) not in self._global_lookups:
            self._global_lookups[name, kinds] = self._find_anywhere(name, kinds)
        return self._global_lookups.get((name, kinds))

    def _find_anywhere(self, name: str, kinds: Kinds) -> Named | Unknown | None:
        members = [named for named in self._nested.get(name, ()) if isinstance(named.thing, kinds)]
        top_level = [
            named for named in self._top_level.get(name, ()) if isinstance(named.thing, kinds)
        ]
        found = top_level or list(
            {named.home.at: named for named in members if named.home}.values()
        )
        if len(found) < 2:
            return found[0] if found else None
        choices = listed((f"`{named.home.id}.{name}`" for named in found if named.home), " or ")
        hint = f"write {choices}" if choices else "give one of them another id"
        return Unknown("unknown-link", f"`{name}` names more than one thing", hint)

    def _unknown(self, name: str, kinds: Kinds, what: str, code: str) -> Unknown:
        if (name, kinds) not in self._hints:
            self._hints[name, kinds] = self._hint(name, kinds)
        return Unknown(code, f"{what} `{name}`", self._hints[name, kinds])

    def _hint(self, name: str, kinds: Kinds) -> str:
        if (Block in kinds or Item in kinds) and (title := hinted(name, self._titles, 0.8)):
            return f"did you mean `{self._titles[title]}`, the id of {title}?"
        if Node in kinds and name.casefold() in ("end", "stop", "done"):
            return "a chart ends at a node that has `end: true`"
        known = (
            f"{named.home.id}.{named.thing.id}" if named.home and "." in name else named.thing.id
            for group in chain(self._top_level.values(), self._nested.values())
            for named in group
            if isinstance(named.thing, kinds)
        )
        return suggest(name, known, "give what you mean an id, and write that")

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {block.title.source: block.id for block in self.game.blocks if block.title}

    def _split_prefix(self, typed: str) -> tuple[Book | None, str]:
        """Return the book whose prefix starts a number, if any, and the rest of the number."""
        for book in self._prefixed:
            rest = typed.removeprefix(book.prefix)
            if rest != typed and (rest[:1].isdigit() or rest[:1].isspace()):
                return book, rest.strip()
        return None, typed

    def _cite(self, typed: str) -> Cited | Unknown:
        book, rest = self._split_prefix(typed)
        typed = typed.replace(book.prefix, self._printed_prefix(book)) if book else typed
        book = book or next((book for book in self.game.books if not book.prefix), None)
        if not book or not (known := self.book_numbers[book.at].known):
            return Cited(_RANGE.sub(r"\1–", typed), None, book)
        ends = [rest] if rest in known else re.split(r"\s*[-,/]\s*", plain_dashes(rest))
        ends = [end if end in known else end.removeprefix(book.prefix).strip() for end in ends]
        ends = [self.book_numbers[book.at].find(end) or end for end in ends]
        for end in ends:
            if end not in known:
                title = book.title.source if book.title else book.id
                hint = suggest(end, known, "fix the number, or cite the rule by its id")
                prefixes = [other.prefix for other in self.game.books if other.prefix]
                if " " in end and prefixes:
                    hint = f"the books' prefixes are {', '.join(prefixes)}"
                return Unknown("unknown-rule", f"{title} has no rule {end}", hint)
        return Cited(
            re.sub(r"\s*-\s*", "–", typed) if len(ends) > 1 else typed, known[ends[0]], book
        )
