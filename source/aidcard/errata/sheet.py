"""Build the errata sheet as the passages of a book."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby

from aidcard.analysis.index import Cited, GameIndex
from aidcard.diff.change import Change
from aidcard.diff.keys import LAYOUT
from aidcard.document.blocks import resolve_block
from aidcard.document.book import BookDocument
from aidcard.document.book.passages import Passage, at_length
from aidcard.document.frame import resolve_frame
from aidcard.document.inline import (
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    spaced,
    styled,
    with_lead_and_tail,
)
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.errata.notes import AnnotatedChange
from aidcard.errata.wording import action_of, effects_of, pictured, place_of, renumberings
from aidcard.model.base import Block, Element
from aidcard.model.errata import Question
from aidcard.model.game import BLOCK_KINDS
from aidcard.model.scalars import Paper

# Changes to the game's top-level keys come last.
_SECTIONS = ["books", *BLOCK_KINDS, "cards", ""]


@dataclass(frozen=True)
class OutdatedCard:
    id: str
    title: str
    faces: tuple[str, ...]
    # `patch` or `replace`, once that is known.
    remedy: str = ""
    # The titles of the changed panels that its patches leave out.
    unpatched: tuple[str, ...] = ()


@dataclass(frozen=True)
class ErrataSheet:
    context: DocumentContext
    # The names of the two revisions.
    since: str
    until: str
    changes: list[AnnotatedChange]
    stale: list[OutdatedCard]
    # Gives the link from an entry to what it changed, if it has one.
    link: Callable[[Change], str] | None = None

    def passages(self, prefix: str = "errata", with_questions: bool = True) -> Iterator[Passage]:
        say, numbers = self.context.index.game.say, count()

        def chapter(title: str, passages: Iterable[Passage]) -> list[Passage]:
            if not (body := [replace(passage, chapter=title) for passage in passages]):
                return []
            heading = Passage(
                "chapter", "", (f"{prefix}.-{next(numbers)}",), title=(Inline(title),)
            )
            return [replace(heading, keeps=True, chapter=title), *body]

        listed = (n for n in self.changes if not n.hidden and n.change.kind != "renumbered")
        entries = [entry for noted in listed for entry in _in_each_place(noted)]
        homes: dict[str, list[AnnotatedChange]] = {}
        new_layouts: set[str] = set()
        for entry in sorted(entries, key=lambda entry: _section(entry.change)):
            site = entry.change.site
            # All layout changes of one block make a single entry.
            if site.noun != LAYOUT or site.home not in new_layouts:
                homes.setdefault(site.home, []).append(entry)
            if site.noun == LAYOUT:
                new_layouts.add(site.home)
        for changes in homes.values():
            title = changes[0].change.site.title or say("errata-general")
            if changes[0].change.site.home.startswith("books/"):
                changes = _sort_by_rule(changes, self.context.index)
            yield from chapter(title, self._entries(changes))
        yield from chapter(say("errata-renumbering"), self._renumbered())
        yield from chapter(say("errata-questions"), self._questions() if with_questions else ())
        yield from chapter(say("errata-reprint"), self._cards())

    @cached_property
    def _blocks(self) -> dict[str, Block]:
        return {block.at: block for block in self.context.index.game.blocks}

    def _entries(self, changes: list[AnnotatedChange]) -> Iterator[Passage]:
        for n, (noted, after) in enumerate(zip(changes, [*changes[1:], None], strict=True)):
            change = noted.change
            # Moving one boundary changes two ranges. List the new chances only once.
            same_odds = after and after.change.odds == change.odds
            entry = self._entry(
                replace(noted, change=replace(change, odds=())) if same_odds else noted
            )
            block = self._blocks.get(change.where) if change.kind == "added" and not n else None
            yield replace(entry, keeps=bool(block))
            if block:
                panel = resolve_block(self.context, at_length(block), False)
                yield Passage("shown", block.at, panel=panel)

    def _entry(self, noted: AnnotatedChange) -> Passage:
        builder, change, note = PanelBuilder(self.context, Element()), noted.change, noted.note
        say = builder.say
        place, action = place_of(say, change), action_of(say, change)
        if change.site.noun == LAYOUT:
            place, action = "", (Inline(say("errata-layout-new")),)
        # Each entry names its table, because players copy single entries onto their cards.
        title = "" if place and change.site.home.startswith("books/") else change.site.title
        place = ", ".join(filter(None, (title, place))) or say("errata-general")
        lead = (Inline(say.colon(place[:1].upper() + place[1:]), bold=True, role="title"),)
        title_words = pictured(lead, {**change.pictures[0], **change.pictures[1]})
        if href := self.link and self.link(change):
            title_words = tuple(replace(word, role="link", href=href) for word in title_words)
        stop = (Inline("."),) if action[-1].text[-1].isalnum() else ()
        kind = (Inline(say(f"errata-{note.class_}"), role="cue"),) if note and note.class_ else ()
        reason = (
            styled(builder.words(note.reason), italic=True) + builder.mark(note) if note else ()
        )
        lines = [spaced(title_words, action + stop, kind, reason)]
        lines += ((Inline(effect, role="rule"),) for effect in effects_of(say, change))
        body = tuple(Paragraph(words) for words in lines if words)
        return Passage("erratum", change.where, body=body, footnotes=builder.footnotes())

    def _renumbered(self) -> Iterator[Passage]:
        changes = (noted.change for noted in self.changes if noted.change.kind == "renumbered")
        for title, group in groupby(changes, lambda change: change.site.title):
            pairs = ((Inline(pair, whole=True),) for pair in renumberings(group))
            lead = (Inline(self.context.index.game.say.colon(title), bold=True, role="title"),)
            words = spaced(lead, spaced(*pairs, gap=(Inline(", "),)))
            yield Passage("erratum", "", body=(Paragraph(words),))

    def _questions(self) -> Iterator[Passage]:
        index = self.context.index
        rules = (rule for book in index.game.books for rule in index.members[book.at])
        order = {rule.at: n for n, rule in enumerate(rules)}

        def rank(question: Question) -> int:
            cited = (index.rule(ref.name, ref.at) for ref in question.rule)
            places = (order[c.rule.at] for c in cited if isinstance(c, Cited) and c.rule)
            return min(places, default=len(order))

        for question in sorted(index.game.errata.questions, key=rank):
            builder = PanelBuilder(self.context, question)
            ask = styled(builder.words(question.ask), bold=True) + builder.mark(question)
            answer = with_lead_and_tail(builder.body(question.answer))
            body = (Paragraph(spaced(ask, builder.rule(question.rule))), *answer)
            yield Passage("erratum", question.at, body=body, footnotes=builder.footnotes())

    def _cards(self) -> Iterator[Passage]:
        say = self.context.index.game.say

        def line(card: OutdatedCard) -> Inlines:
            faces = ", ".join(say(face) for face in card.faces if face != "pages")
            remedy: Inlines = (
                (Inline(say(f"errata-{card.remedy}"), italic=True),) if card.remedy else ()
            )
            if card.unpatched:
                rest = say("errata-unpatched", panels=", ".join(card.unpatched))
                remedy = spaced(remedy, (Inline(rest, italic=True),))
            in_brackets = (Inline(f"({faces})"),) if faces else ()
            return spaced((Inline(card.title, bold=True),), in_brackets, remedy)

        items = tuple(("•", (Paragraph(line(card)),)) for card in self.stale)
        yield from [Passage("text", "", body=(Bullets(items),))] if items else ()

    @property
    def span(self) -> str:
        return self.context.index.game.say("errata-span", old=self.since, new=self.until)

    def preface(self) -> Passage:
        builder = PanelBuilder(self.context, Element())
        body = (Paragraph((Inline(self.span),)), *builder.body(self.context.index.game.errata.text))
        return Passage("blurb", "errata", body=body, footnotes=builder.footnotes(), wide=True)

    def as_book(self, paper: Paper) -> BookDocument:
        say = self.context.index.game.say
        frame = replace(resolve_frame(self.context, None, False), title=(Inline(say("errata")),))
        title = Passage("title", "errata", depth=1, wide=True, keeps=True)
        passages, present = (title, self.preface(), *self.passages()), frozenset({"errata"})
        return BookDocument("errata", "errata", frame, paper, 2, 10, present, (), (), passages, ())


def _section(change: Change) -> int:
    section = change.site.home.partition("/")[0]
    return _SECTIONS.index(section if section in _SECTIONS else "")


def _in_each_place(noted: AnnotatedChange) -> list[AnnotatedChange]:
    """Turn a change to one of the game's `values` into a change for each text that prints it."""
    change = noted.change
    changes = (
        replace(change, where=at, site=site, what="text", hunks=(hunk,), places=(), within=())
        for at, site, hunk in change.places
    )
    return [replace(noted, change=inner) for inner in changes] or [noted]


def _sort_by_rule(changes: list[AnnotatedChange], index: GameIndex) -> list[AnnotatedChange]:
    """Sort a book's changes in the order of its rules. A removal follows the change before it."""
    home = changes[0].change.site.home
    places = {rule.at: n for n, rule in enumerate(index.members.get(home, ()))}
    ranks, last = [], -1
    for noted in changes:
        at = noted.change.where
        while at and at not in places:
            at = at.rpartition("/")[0]
        place = last if noted.change.kind == "removed" else places.get(at, -1)
        # Changes of values come first in the list, so they say nothing about the current place.
        last = place if noted.change.within else last
        ranks.append(place)
    return [changes[n] for n in sorted(range(len(changes)), key=ranks.__getitem__)]
