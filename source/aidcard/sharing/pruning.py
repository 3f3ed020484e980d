"""Remove from a game what is not shared, and turn each reference to it into plain words."""

import re
from dataclasses import replace
from typing import Any
from zlib import crc32

from aidcard.analysis.index import Cited, Named
from aidcard.document.variant import redirected_jumps, unwrap_single_choice
from aidcard.model.base import Block, Element, Ref, Remark, heading
from aidcard.model.book import Book, Rule
from aidcard.model.card import Card, Place
from aidcard.model.errata import Erratum, Question
from aidcard.model.flow import Arrow, Node
from aidcard.model.game import Die, Game, Shared, Side, Term
from aidcard.model.markup import LINK, Run
from aidcard.model.modifier import Group, Modifier, OneOf, Use
from aidcard.model.sequence import Clock, Goto, Step
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.theme import Value
from aidcard.model.walk import changed, rebuilt, walk
from aidcard.sharing.privacy import Privacy
from aidcard.sharing.reach import is_about_private, step_skeleton

# These types are kept or removed one by one. Other parts are kept or removed with their parent.
REMOVABLE = Block, Book, Step, Remark, Modifier, Group, Term, Value, Side, Clock, Die
# What a link prints in place of a private title. It reads the same in every language.
HIDDEN_NAME = "[…]"
_MARKUP = re.compile(r"[*_\[\]|]")


def prune(privacy: Privacy, kept: set[str]) -> Game:
    """Return the game with only the elements and texts whose addresses are in `kept`."""
    return _Pruner(privacy, kept).game()


class _Pruner:
    def __init__(self, privacy: Privacy, kept: set[str]) -> None:
        self._privacy, self._index, self._kept = privacy, privacy.index, kept
        whole = self._index.game
        # The addresses of the titles being resolved, since a title may link to itself.
        self._open_titles: set[str] = set()
        self._cards = {card.at: self._public_card(card) for card in whole.cards}
        # By the address of an omitted step: the step that a jump to it leads to instead.
        self._detours: dict[str, Named] = {}
        for sequence in whole.sequences:
            if any(step.at not in kept for step in walk(sequence, Step)):
                self._detours |= redirected_jumps(sequence, rebuilt(sequence, self._if_step_kept))
        jumps = (self._index.jump(goto.to.name, goto.to.at) for goto in walk(whole, Goto))
        targets = (
            self._detours.get(target.thing.at) for target in jumps if isinstance(target, Named)
        )
        self._needing_ids = {target.thing.at for target in targets if target}

    def game(self) -> Game:
        whole = self._index.game
        game = replace(whole, cards=tuple(filter(None, self._cards.values())))
        game = rebuilt(game, self._prune_part)
        labels = {step.at: self._index.labels[step.at] for step in walk(game, Step)}
        default_card = not whole.cards and "card" not in self._privacy.documents
        return replace(
            game,
            allow=(),
            doubts="hide",
            shared=Shared(default_card, labels, self._index.side_order, whole.colour_names),
        )

    def _if_step_kept(self, part: object) -> object:
        if not isinstance(part, Step):
            return part
        return part if part.at in self._kept or part.steps else None

    def _public_card(self, card: Card) -> Card | None:
        public = [version for version in card.by_side if version.id not in self._privacy.documents]
        if len(public) < 2:
            return public[0] if public else None
        return replace(card, side=tuple(side for version in public for side in version.side))

    def _prune_part(self, part: Any) -> object:
        """Return what remains of a part, or None. Its children have been pruned already."""
        if isinstance(part, Line):
            return self._unlink(part) if "[[" in part.source else part
        if not isinstance(part, Element):
            return part
        if (part := self._remaining(part)) is None:
            return None
        if part.allow:
            part = replace(part, allow=())
        if getattr(part, "publish", False):
            part = replace(part, publish=False)
        if rules := getattr(part, "rule", ()):
            shared = (ref for ref in rules if self._is_shared(self._index.rule(ref.name, ref.at)))
            part = changed(part, rule=tuple(shared))
        return self._with_shared_targets(part)

    def _remaining(self, part: Element) -> Any:
        if isinstance(part, Erratum | Question):
            return None if is_about_private(part, self._privacy) else _drop_trivial_reason(part)
        if isinstance(part, Place):
            sides = tuple(ref for ref in part.side if f"sides/{ref.name}" in self._kept)
            return changed(part, side=sides) if part.at in self._kept else None
        if isinstance(part, OneOf):
            if len(part.one_of) == 1 and part.at not in self._kept:
                return unwrap_single_choice(part)
            return part if part.one_of else None
        if isinstance(part, Step) and part.at in self._privacy.addresses:
            return step_skeleton(part) if part.steps else None
        if not isinstance(part, REMOVABLE) or part.at in self._kept:
            return part
        if isinstance(part, Table) and f"{part.at}/modifiers" in self._kept:
            used = Table(at=part.at, id=part.id, title=part.title, optional=part.optional)
            return replace(used, modifiers=part.modifiers, shifts=part.shifts)
        return None

    def _with_shared_targets(self, part: Any) -> object:
        blocks = self._index.blocks
        if isinstance(part, Step):
            # A card prints the `text`, and a book the `book-text` in its place.
            texts = [text for text in (part.text, part.book_text) if text and text.at in self._kept]
            part = changed(
                part, text=next(iter(texts), None), book_text=next(iter(texts[1:]), None)
            )
            if part.call and (called := blocks.get(part.call.name)):
                part = changed(part, call=self._ref(part.call, Named(called)))
            return changed(part, id=self._id_of(part))
        if isinstance(part, Goto | Arrow):
            found = self._index.jump(part.to.name, part.to.at)
            if isinstance(found, Named) and (instead := self._detours.get(found.thing.at)):
                assert instead.home and isinstance(instead.thing, Step)
                name = f"{instead.home.id}.{self._id_of(instead.thing)}"
                return replace(part, to=Ref(name, part.to.at))
            return changed(part, to=self._ref(part.to, found))
        if isinstance(part, Rule) and part.show:
            shown = (r for r in part.show if r.name in blocks and blocks[r.name].at in self._kept)
            return changed(part, show=tuple(shown))
        used = blocks.get(part.use.name) if isinstance(part, Use) else None
        if used and not self._is_shared(Named(used)):
            if used.at not in self._privacy.addresses:
                return None
            words = f"{self._index.game.say('see-modifiers')} {self._name_of(Named(used))}"
            return Modifier(at=part.at, text=Line(_escape_markup(words), f"{part.at}/text"))
        return part

    def _id_of(self, step: Step) -> str:
        """Return a step's public id, or a generated one if a jump needs it, or else "".

        Generated ids have an underscore, so they cannot clash with the author's.
        """
        if step.id and step.at not in self._privacy.addresses:
            return step.id
        return f"step_{crc32(step.at.encode()):x}" if step.at in self._needing_ids else ""

    def _is_shared(self, found: object) -> bool:
        if isinstance(found, Cited):
            books = (part.book for part in (found, *found.parts) if part.book)
            return all(book.at in self._kept for book in books)
        if not isinstance(found, Named):
            return True
        thing = found.thing
        if isinstance(thing, Card):
            public = self._cards[thing.at]
            return bool(public and public.id == thing.id)
        kept = thing.at in self._kept or f"{thing.at}/modifiers" in self._kept
        return kept and thing.at not in self._privacy.addresses

    def _name_of(self, named: Named) -> str:
        """Return the words to print for a link whose target is not shared.

        A step or a flow's node is named by its number or its block's title, never by its own text.
        """
        thing, home = named.thing, named.home
        if home and isinstance(thing, Step | Node):
            if home.at in self._kept and self._index.labels.get(thing.at):
                return self._index.numbers[thing.at]
            thing = home
        if self._privacy.hides_name(named) or thing.at in self._open_titles:
            return HIDDEN_NAME
        self._open_titles.add(thing.at)
        title = self._unlink(heading(thing))
        self._open_titles.remove(thing.at)
        return self._index.plain(title)

    def _ref(self, ref: Ref, found: object) -> Ref:
        """Replace a reference to something unshared with plain words that match no id."""
        if not isinstance(found, Named) or self._is_shared(found):
            return ref
        words = self._name_of(found)
        is_id = isinstance(self._index.jump(words, ref.at), Named)
        return Ref(f"{words}\xa0" if is_id else words, ref.at)

    def _unlink(self, line: Line) -> Line:
        names = {run.link for run in line.runs}

        def plain(link: re.Match[str]) -> str:
            name = link[1].strip()
            found = self._index.link(name, line.at) if name in names else None
            if self._is_shared(found):
                return link[0]
            if words := (link[2] or "").strip():
                return words
            if self._privacy.hides_name(found):
                return _escape_markup(HIDDEN_NAME)
            if isinstance(found, Named) and isinstance(found.thing, Step | Node | Block | Card):
                return _escape_markup(self._name_of(found))
            return _escape_markup(self._index.printed(Run("", link=name), line.at))

        original = line.translates and self._unlink(line.translates)
        return changed(line, source=LINK.sub(plain, line.source), translates=original)


def _drop_trivial_reason(note: Erratum | Question) -> Element:
    return replace(note, reason=None) if isinstance(note, Erratum) and note.trivial else note


def _escape_markup(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)
