"""Find everything that a game's public cards and books print, or link to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.document.variant import CardVariant, redirected_jumps
from aidcard.model.base import Block, Element, Item, Ref, block_of, heading
from aidcard.model.book import Book
from aidcard.model.card import Card
from aidcard.model.display import Part
from aidcard.model.flow import Arrow
from aidcard.model.game import Side, Term
from aidcard.model.modifier import Use
from aidcard.model.phrases import term_pattern
from aidcard.model.procedure import ProcedureStep
from aidcard.model.sequence import Clock, Sequence, Step
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.theme import Value
from aidcard.model.walk import changed, rebuilt, walk
from aidcard.sharing.privacy import PrintedBlock, Privacy

TermMatching = Literal["none", "as typed", "in any case"]


@dataclass(frozen=True)
class _Scope:
    """The settings of a card or book, which also apply to everything that it links to."""

    variant: CardVariant
    # How the text is searched for terms that must be explained.
    terms: TermMatching = "as typed"


class Reachable:
    def __init__(self, privacy: Privacy) -> None:
        self._privacy, self._index, game = privacy, privacy.index, privacy.index.game
        # The result: the addresses of the elements and texts that are shared.
        self.addresses: set[str] = set()
        self._texts: dict[TermMatching, set[str]] = defaultdict(set)
        self._links: list[tuple[Named, _Scope]] = []
        self._followed: set[tuple[str, _Scope]] = set()
        self._printed: set[str] = set()
        everyone = _Scope(CardVariant())
        for use in privacy.printed_blocks:
            if not use.only_modifiers and not privacy.is_private(use.document, use.place):
                self._add_printed_block(use)
        books = [book for book in game.books if book.rules and not privacy.is_private(book)]
        for book in books:
            self._add(book, _Scope(CardVariant(), _terms_in(book)))
        for card in (card for card in game.printed_cards if card.id not in privacy.documents):
            self._add_card(card)
        publishable: list[Block | Term | Side] = [*game.blocks, *game.terms, *game.sides]
        for thing in publishable:
            if thing.publish:
                self._add(thing, everyone)
        for line in filter(None, (game.title, game.revision, game.credit, game.unsure)):
            self._add(line, _Scope(CardVariant(), "none"))
        self._add_values_of_errata()
        self._printed |= self.addresses & {s.at for s in walk(game, Step)}
        self._follow_links()
        while terms := self._further_terms(books):
            for term in terms:
                self._add(term, _Scope(CardVariant(), "none"))
            self._follow_links()

    def _add_printed_block(self, use: PrintedBlock) -> None:
        block, document, index = use.block, use.document, self._index
        scope = _Scope(use.variant, _terms_in(document))
        self._printed.add(block.at)
        if isinstance(block, Sequence):
            index = index.with_detours(redirected_jumps(index.blocks[block.id], block))
            block = rebuilt(
                block, _book_text_only if isinstance(document, Book) else _card_text_only
            )
        self._add(block, scope, index)
        if use.place and document.id not in self._privacy.documents:
            self._add(use.place, scope)

    def _add_modifiers(self, table: Table, scope: _Scope) -> None:
        """Share a table's modifiers without the rest of it, as `<its address>/modifiers`."""
        at = f"{table.at}/modifiers"
        if table.at in self._privacy.addresses or (at, scope) in self._followed:
            return
        self._followed.add((at, scope))
        # A card that leaves a table out still prints the modifiers that the table uses.
        kept = scope.variant.cut(table)
        if parts := (*kept.modifiers, *kept.shifts) if kept else tuple(walk(table, Use)):
            self.addresses.add(at)
            self._read(heading(table), scope)
            for part in parts:
                self._add(part, scope)

    def _add_card(self, card: Card) -> None:
        scope = _Scope(CardVariant.of(card, self._index.game), "none")
        faces = card.faces.values()
        for line in filter(None, (card.title, card.unsure, *(face.unsure for face in faces))):
            self._add(line, scope)
        self._link_ids(card.side, self._index.sides, scope)

    def _add_values_of_errata(self) -> None:
        """Add the values that the errata print. A link in the errata does not share a block."""
        errata = self._index.game.errata
        notes = (note for note in errata.changes if not note.trivial)
        for part in filter(None, (errata.text, *errata.questions, *notes)):
            if is_about_private(part, self._privacy):
                continue
            for line in walk(part, Line):
                for run in (run for run in line.runs if run.link):
                    found = self._index.link(run.link, line.at)
                    if isinstance(found, Named) and isinstance(found.thing, Value):
                        self._link(found, _Scope(CardVariant(), "none"))

    def _add(self, thing: Element | Line, scope: _Scope, index: GameIndex | None = None) -> None:
        """Share an element or a text, and queue what it links to. `index` resolves its jumps."""
        index, private = index or self._index, self._privacy.addresses
        if thing.at in private:
            return
        if private and isinstance(thing, Sequence):
            public = rebuilt(thing, lambda part: _without_private_steps(part, private))
            if thing.steps and not public.steps:
                return
            thing = public
        if isinstance(thing, Block):
            self._read(heading(thing), scope)
        for part in walk(thing, object):
            if isinstance(part, Line):
                self.addresses.add(part.at)
                self._read(part, scope)
            elif isinstance(part, Element):
                self.addresses.add(part.at)
                self._follow_refs(part, scope, index)

    def _read(self, line: Line, scope: _Scope) -> None:
        if side := self._index.side_titled(line):
            self._link(Named(side), scope)
        # A translation has the same links, and must share the same terms.
        for run in line.original.runs:
            target = self._index.link(run.link, line.at) if run.link else None
            hidden = self._privacy.hides_name(target)
            self._texts[scope.terms].add(
                run.text if hidden else self._index.original.printed(run, line.at)
            )
            self._link(target, scope)

    def _follow_refs(self, part: Element, scope: _Scope, index: GameIndex) -> None:
        """Queue the targets of an element's keys, such as `rule`, `call` and `goto`."""
        clocks: list[Ref | None] = []
        for ref in getattr(part, "rule", ()):
            self._link(index.rule(ref.name, ref.at), scope)
        if isinstance(part, Step):
            self._link_ids(part.side, index.sides, scope)
            self._link_ids([part.call], index.blocks, scope)
            clocks = [part.each, part.advance, *(Ref(only.id) for only in part.only)]
            if part.goto:
                self._link(index.jump(part.goto.to.name, part.goto.to.at), scope)
        elif isinstance(part, ProcedureStep):
            self._link_ids([part.table], index.blocks, scope)
        elif isinstance(part, Arrow):
            self._link(index.jump(part.to.name, part.to.at), scope)
        elif isinstance(part, Use):
            if isinstance(lender := index.blocks.get(part.use.name), Table):
                self._add_modifiers(lender, scope)
        elif isinstance(part, Clock):
            clocks = [part.follows]
        elif isinstance(part, Part):
            axes = part.axes(index.clocks)
            clocks = [Ref(c.id) for axis in axes for c in (axis.clock, *axis.followers) if c]
        elif isinstance(part, Table):
            for die in index.game.dice_in(part.roll):
                self._add(die, scope)
        self._link_ids(clocks, index.clocks, scope)

    def _link_ids(
        self, refs: Iterable[Ref | None], known: Mapping[str, Item], scope: _Scope
    ) -> None:
        for ref in refs:
            if ref and ref.name in known:
                self._link(Named(known[ref.name]), scope)

    def _link(self, found: object, scope: _Scope) -> None:
        if isinstance(found, Cited):
            for book in (part.book for part in (found, *found.parts) if part.book):
                self._link(Named(book), scope)
        elif isinstance(found, Named) and (found.thing.at, scope) not in self._followed:
            self._followed.add((found.thing.at, scope))
            self._links.append((found, scope))

    def _follow_links(self) -> None:
        while self._links:
            named, scope = self._links.pop()
            thing, home = named.thing, named.home or named.thing
            if isinstance(thing, Side):
                # A private side keeps its name on a step that it shares with another.
                self.addresses.add(thing.at)
                for line in walk(thing, Line):
                    self._add(line, scope)
            elif thing.at in self._privacy.addresses or isinstance(home, Card):
                continue
            elif isinstance(home, Block):
                self._add_linked(home, thing, scope)
            elif not (isinstance(home, Book) and home.rules):
                self._add(home, scope)

    def _add_linked(self, block: Block, target: Item, scope: _Scope) -> None:
        """Add a link's target. A link to a partly printed block does not add the rest of it."""
        variant = scope.variant
        if target is not block:
            self._link(Named(block), scope)
        elif block.at not in self._printed and (
            kept := variant.cut(replace(block, optional=False))
        ):
            self._add(kept, scope, self._index.with_detours(redirected_jumps(block, kept)))
        if isinstance(target, Step) and isinstance(block, Sequence):
            for step in _path_to(target, block.steps):
                if step.at not in self._printed:
                    self._add(replace(step, steps=(), book_text=None), scope)
            if block.at not in self._printed:
                self._add(replace(block, steps=(), notes=()), scope)

    def _further_terms(self, books: list[Book]) -> list[Term]:
        game = self._index.game
        exact, loose = ("\n".join(self._texts[key]) for key in ("as typed", "in any case"))
        glossaries = [book for book in books if book.glossary]
        # A game's only book has all the terms in its glossary.
        has_all = bool(glossaries) and sum(1 for book in game.books if book.rules) == 1

        def is_printed(term: Term) -> bool:
            cited = (self._index.rule(ref.name, ref.at) for ref in term.rule)
            homes = {
                citation.book.at
                for citation in cited
                if isinstance(citation, Cited) and citation.book
            }
            if _uses_term(exact, term, False) or _uses_term(loose, term, True):
                return True
            if homes & {book.at for book in books if _terms_in(book) != "none"}:
                return True
            return has_all and not _uses_term(self._private_text, term, True)

        return [term for term in game.terms if term.at not in self.addresses and is_printed(term)]

    @cached_property
    def _private_text(self) -> str:
        private = self._privacy.addresses
        parts = (part for part in walk(self._index.game, Element) if part.at in private)
        return "\n".join(
            {self._index.original.plain(line) for part in parts for line in walk(part, Line)}
        )


def is_about_private(note: object, privacy: Privacy) -> bool:
    """Return whether an erratum, or a question in the errata, is about something private."""
    index = privacy.index
    for ref in (*getattr(note, "about", ()), *getattr(note, "rule", ())):
        found = index.link(ref.name, "")
        thing = found.thing if isinstance(found, Named) else getattr(found, "rule", None)
        addresses = thing and thing.at, ref.name, block_of(ref.name), f"sides/{ref.name}"
        if not privacy.addresses.isdisjoint(addresses):
            return True
    return False


def step_skeleton(step: Step) -> Step:
    """Keep only the number, timing and inner steps of a private step that has public steps."""
    return Step(
        at=step.at, steps=step.steps, optional=step.optional, only=step.only, each=step.each
    )


def _without_private_steps(part: object, private: set[str]) -> object:
    if isinstance(part, Step) and part.at in private:
        return step_skeleton(part) if part.steps else None
    return part


def _card_text_only(part: object) -> object:
    return changed(part, book_text=None) if isinstance(part, Step) else part


def _book_text_only(part: object) -> object:
    return changed(part, text=None) if isinstance(part, Step) and part.book_text else part


def _terms_in(document: Card | Book) -> TermMatching:
    if isinstance(document, Card):
        return "as typed" if document.terms else "none"
    return "in any case" if document.glossary or document.index else "none"


def _uses_term(text: str, term: Term, any_case: bool) -> bool:
    return bool(re.search(term_pattern(term.name, any_case=any_case), text))


def _path_to(target: Step, steps: tuple[Step, ...]) -> list[Step]:
    for step in steps:
        if step.at == target.at:
            return [step]
        if inner := _path_to(target, step.steps):
            return [step, *inner]
    return []
