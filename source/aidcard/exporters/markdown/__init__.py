"""Export `markdown`: `index.md` with every block, and one file for each book."""

import re
from dataclasses import replace
from html import escape

from aidcard.analysis.index import GameIndex, Named
from aidcard.document.blocks import resolve_block
from aidcard.document.book.lists import glossary_of
from aidcard.document.book.passages import Passage, passages_of
from aidcard.document.frame import resolve_frame
from aidcard.document.inline import Inline, Paragraph, plain, spaced, styled, with_lead_and_tail
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.exporters.bundle import ExportBundle, check_bytes
from aidcard.exporters.markdown.inline import ANCHOR, Chunks, MarkdownWriter, anchors
from aidcard.exporters.markdown.panels import (
    footnote_chunks,
    heading_of,
    panel_chunks,
    sidebar_lines,
)
from aidcard.model.base import ColourRef, Element, heading
from aidcard.model.book import Book
from aidcard.model.walk import walk

_QUOTED_KINDS = ("example", "play-note", "design-note")


def export_markdown(context: DocumentContext) -> ExportBundle:
    bundle, game = ExportBundle(), context.index.game
    books = [book for book in game.books if book.rules]
    index = bundle.reserve("index", ".md")
    homes = {block.id: index for block in game.blocks}
    homes |= {book.id: bundle.reserve(book.id, ".md") for book in books}
    # A sequence is always a list in Markdown, even if it prints as a chart.
    listed = tuple(replace(sequence, as_="list") for sequence in game.sequences)
    game_index = GameIndex(replace(game, sequences=listed))
    context = replace(context, index=game_index, present=frozenset(homes))
    writer = MarkdownWriter(bundle, homes)
    texts = {index: _text(writer, index, _index(writer, context, books))}
    for book in books:
        texts[homes[book.id]] = _text(
            writer, homes[book.id], _book(writer, context, book, len(books))
        )

    def anchor(match: re.Match[str]) -> str:
        return f'<a id="{escape(match[1])}"></a>' if match[1] in writer.used_anchors else ""

    pages = {name: ANCHOR.sub(anchor, text).encode() for name, text in texts.items()}
    bundle.files = pages | bundle.files
    check_bytes(sum(map(len, bundle.files.values())))
    bundle.omit("the sizes and the arrangement of", (d for d in game.displays if d.rows))
    coloured = (block for block in game.blocks if any(walk(block, ColourRef)))
    bundle.omit("the colours of", coloured)
    bundle.omit("the sizes and the arrows of", (d for d in game.diagrams if not d.elsewhere))
    bundle.omit("the pages of the cards:", game.cards)
    bundle.omit("the contents and the index of", (b for b in books if b.contents or b.index))
    return bundle


def _text(writer: MarkdownWriter, file: str, chunks: Chunks) -> str:
    writer.file = file
    return "\n\n".join("\n".join(lines) for lines in chunks if lines) + "\n"


def _index(writer: MarkdownWriter, context: DocumentContext, books: list[Book]) -> Chunks:
    game, frame = context.index.game, resolve_frame(context, None, False)
    builder = PanelBuilder(context, Element())
    yield heading_of(writer, 1, frame.game)
    if frame.footer != frame.game:
        yield [writer.line(frame.footer[len(frame.game) + 1 :])]
    yield [f"- {writer.line(builder.name(Named(book)))}" for book in books]
    for block in game.blocks:
        yield from panel_chunks(writer, context, block, resolve_block(context, block), 2)
    if game.terms:
        yield heading_of(writer, 2, (Inline(game.say("glossary")),))
        lines = []
        for term in game.terms:
            name, meaning = (
                (Inline(term.label, bold=True),),
                builder.words(term.text) + builder.mark(term),
            )
            lines.append(f"- {writer.line(spaced(name, meaning, builder.rule(term.rule)))}")
        yield lines
    yield from footnote_chunks(writer, builder.footnotes())


def _book(writer: MarkdownWriter, context: DocumentContext, book: Book, book_count: int) -> Chunks:
    builder = PanelBuilder(context, Element())
    yield heading_of(writer, 1, builder.words(heading(book)) + builder.mark(book), book.id)
    if cover := context.assets.picture(book.front_cover or book.cover):
        yield [writer.image(cover, "")]
    yield writer.body(builder.body(book.text))
    yield writer.body(builder.body(book.back_text))
    yield from footnote_chunks(writer, builder.footnotes())
    # Links to a block lead to `index.md`, so a block that a book shows needs no anchor.
    passages = tuple(passages_of(context, book, set(context.index.blocks)))
    glossary = glossary_of(context, book, passages, book_count == 1) if book.glossary else ()
    for passage in passages + glossary:
        yield from _passage(writer, context, passage)


def _passage(writer: MarkdownWriter, context: DocumentContext, passage: Passage) -> Chunks:
    number = (Inline(passage.number),) if passage.number else ()
    if passage.panel:
        block = context.index.blocks[passage.panel.id]
        yield from panel_chunks(writer, context, block, passage.panel, 4)
    elif passage.kind in ("chapter", "section"):
        yield heading_of(writer, passage.depth + 2, spaced(number, passage.title), *passage.anchors)
    else:
        if passage.image:
            caption = " ".join(plain(p.words) for p in passage.body if isinstance(p, Paragraph))
            yield [anchors(*passage.anchors) + writer.image(passage.image, caption)]
        lines = writer.body(with_lead_and_tail(passage.body, styled(number, bold=True)))
        if lines and not passage.image:
            lines[0] += anchors(*passage.anchors)
        yield [f"> {line}".rstrip() for line in lines] if passage.kind in _QUOTED_KINDS else lines
    yield sidebar_lines(writer, passage.sidebar)
    yield from footnote_chunks(writer, passage.footnotes)
