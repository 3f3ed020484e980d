"""Resolve a game's web reference: its rules, all blocks, and the data for the page's script."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from aidcard.document.blocks import resolve_block
from aidcard.document.book.lists import glossary_of
from aidcard.document.book.passages import Passage, at_length, passages_of
from aidcard.document.chart.content import ChartContent
from aidcard.document.frame import Frame, resolve_frame
from aidcard.document.inline import Inline, Inlines, Paragraph, spaced
from aidcard.document.panel import Panel
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.assets import Image
from aidcard.model.base import Element, heading
from aidcard.model.book import Book
from aidcard.model.card import Card
from aidcard.model.game import BLOCK_KINDS
from aidcard.theme.pictures import collecting
from aidcard.web.anchors import step_names, term_anchors
from aidcard.web.block_cache import BlockCache
from aidcard.web.entries import SearchEntry, citations, search_entries
from aidcard.web.namesakes import qualifiers
from aidcard.web.procedures import procedure_data
from aidcard.web.rich import JsonObject, plain_text
from aidcard.web.tables import table_data
from aidcard.web.tracker import tracker_data
from aidcard.web.walks import walk_data

# What players look up most comes first.
_KINDS = tuple(dict.fromkeys(("sequences", "procedures", "tables", "flows", *BLOCK_KINDS)))


@dataclass(frozen=True)
class ContentsLink:
    href: str
    title: str
    number: str = ""
    links: "tuple[ContentsLink, ...]" = ()
    # Other words by which search finds it.
    also: str = ""


@dataclass(frozen=True)
class Switch:
    """A link to this page in another language, or with an expansion switched on or off."""

    href: str
    title: str
    is_on: bool
    # Empty for an expansion.
    language: str = ""


@dataclass(frozen=True)
class WebBook:
    id: str
    title: Inlines
    passages: tuple[Passage, ...]

    @property
    def contents(self) -> list[ContentsLink]:
        links: list[ContentsLink] = []
        for passage in (
            passage for passage in self.passages if passage.kind in ("chapter", "section")
        ):
            link = ContentsLink(f"#{passage.anchors[0]}", plain_text(passage.title), passage.number)
            in_chapter = passage.chapter and links and links[-1].title.startswith(passage.chapter)
            if passage.kind == "section" and in_chapter:
                link = replace(links[-1], links=(*links.pop().links, link))
            links.append(link)
        return links

    @property
    def with_heading_levels(self) -> Iterator[tuple[Passage, int]]:
        """Each passage with the level of the latest heading. Levels never skip a number."""
        level = 2
        for passage in self.passages:
            if passage.kind in ("chapter", "section"):
                level = min(level + 1, 3 + passage.depth)
            yield passage, level


@dataclass(frozen=True)
class WebReference:
    frame: Frame
    # Each card's id and title.
    cards: tuple[tuple[str, Inlines], ...]
    books: tuple[WebBook, ...]
    # The blocks that no rule shows.
    panels: tuple[Panel, ...]
    # The terms that are in no book's glossary.
    glossary: tuple[Passage, ...]
    # All the blocks, by kind.
    contents: tuple[ContentsLink, ...]
    # For the page's script.
    data: JsonObject
    # The images that `data` names, by their addresses.
    images: dict[str, Image]
    # Also caches the HTML of the panels.
    cache: BlockCache
    # Links to further pages, which are listed beside the cards.
    links: tuple[ContentsLink, ...] = ()
    switches: tuple[Switch, ...] = ()
    # The id and title of each further PDF that has no page.
    booklets: tuple[tuple[str, Inlines], ...] = ()


def resolve_reference(
    context: DocumentContext, draft: bool, cache: BlockCache | None = None
) -> WebReference:
    game, cache = context.index.game, cache or BlockCache()
    books = [book for book in game.books if book.rules]
    blocks = [block for kind in _KINDS for block in getattr(game, kind) if not block.elsewhere]
    present = frozenset(item.id for item in (*books, *blocks))
    context = replace(context, present=present, names=step_names(context.index))
    seen: set[str] = set()
    terms, apart = term_anchors(context.index), qualifiers(context.index, blocks)
    unlisted = dict(terms)

    def anchored(glossary: tuple[Passage, ...]) -> tuple[Passage, ...]:
        """Give each term its anchor in the first glossary that has the term."""
        return tuple(
            replace(passage, anchors=(unlisted.pop(passage.at),))
            if passage.at in unlisted
            else passage
            for passage in glossary
        )

    def told_apart(panel: Panel) -> Panel:
        if panel.id not in apart or not panel.title:
            return panel
        return replace(panel, title=spaced(panel.title, (Inline(f"({apart[panel.id]})"),)))

    def book(source: Book) -> WebBook:
        builder = PanelBuilder(context, Element())
        title = builder.words(heading(source)) + builder.mark(source)
        lead = Passage(
            "text", source.at, body=builder.body(source.text), footnotes=builder.footnotes()
        )
        passages = tuple(
            replace(p, panel=told_apart(p.panel)) if p.panel else p
            for p in passages_of(context, source, seen)
        )
        glossary = (
            glossary_of(context, source, passages, len(books) == 1) if source.glossary else ()
        )
        leads = (lead,) if lead.body or lead.footnotes else ()
        return WebBook(source.id, title, leads + passages + anchored(glossary))

    def title(card: Card) -> Inlines:
        return resolve_frame(context, card, draft).title or (
            Inline(heading(card).source, at=card.at),
        )

    web_books = tuple(map(book, books))
    rest = tuple(
        told_apart(cache.get(block.id, "panel", partial(resolve_block, context, at_length(block))))
        for block in blocks
        if block.id not in seen
    )
    all_terms = glossary_of(context, Book(id="index"), (), alone=True) if unlisted else ()
    glossary = anchored(tuple(passage for passage in all_terms if passage.at in unlisted))
    passages = [passage for web_book in web_books for passage in web_book.passages]
    anchors = {passage.at: passage.anchors[0] for passage in passages if passage.anchors} | terms
    entries = search_entries(context, anchors, apart, cache)
    citing, cue = citations(context.index, entries), context.phrase("web-cited")
    panels = {p.id: p for p in (*(passage.panel for passage in passages), *rest) if p and p.anchor}
    with collecting(images := dict[str, Image]()):
        data = _script_data(context, panels, entries, cache)
    return WebReference(
        frame=resolve_frame(context, None, draft),
        cards=tuple((card.id, title(card)) for card in game.printed_cards),
        books=tuple(
            replace(v, passages=tuple(_with_citations(v.passages, citing, cue))) for v in web_books
        ),
        panels=rest,
        glossary=glossary,
        contents=tuple(_contents(context, panels)),
        data=data,
        images=images,
        cache=cache,
    )


def _with_citations(
    passages: tuple[Passage, ...], citing: Mapping[str, list[SearchEntry]], cue: Inlines
) -> Iterator[Passage]:
    """Insert after each rule's passages a line of links to the places that cite the rule."""
    waiting: list[Passage] = []
    for passage in passages:
        if passage.anchors and passage.kind not in ("illustration", "shown"):
            yield from waiting
            links = [
                (Inline(e.name, role="link", href=f"#{e.anchor}", at=e.owner.at),)
                for e in citing.get(passage.at, ())
            ]
            words = spaced(cue, spaced(*links, gap=(Inline("\xa0· "),)))
            line = Passage("cited", passage.at, depth=passage.depth, body=(Paragraph(words),))
            waiting = [line] if links else []
        yield passage
    yield from waiting


def _contents(context: DocumentContext, panels: Mapping[str, Panel]) -> Iterator[ContentsLink]:
    game = context.index.game
    for kind in _KINDS:
        of_kind = (panels[block.id] for block in getattr(game, kind) if block.id in panels)
        if links := tuple(
            ContentsLink(f"#{panel.id}", plain_text(panel.title)) for panel in of_kind
        ):
            word = f"web-{kind}" if f"web-{kind}" in game.say.all else "notes"
            yield ContentsLink("", game.say(word), links=links)


def _script_data(
    context: DocumentContext,
    panels: Mapping[str, Panel],
    entries: list[SearchEntry],
    cache: BlockCache,
) -> JsonObject:
    game = context.index.game
    contents = {name: panel.content for name, panel in panels.items()}
    tables = {t.id: cache.get(t.id, "data", partial(table_data, context, t)) for t in game.tables}
    return {
        "game": game.title.original.source,
        "words": game.say.all,
        "endings": game.say.signals("endings"),
        "ruleWords": [*game.say.signals("see"), *game.say.signals("rule")],
        "entries": [[e.anchor, e.kind, e.number, e.title, e.within, e.text] for e in entries],
        "tables": {name: data for name, data in tables.items() if data},
        "procedures": {p.id: data for p in game.procedures if (data := procedure_data(context, p))},
        "tracker": tracker_data(context),
        "charts": {n: walk_data(c) for n, c in contents.items() if isinstance(c, ChartContent)},
    }
