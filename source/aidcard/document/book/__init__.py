"""Resolve a book: its cover, contents, passages, glossary and index."""

from dataclasses import dataclass, replace

from aidcard.document.book.lists import ListLine, glossary_of, resolve_contents, resolve_index
from aidcard.document.book.passages import Passage, passages_of
from aidcard.document.frame import Frame, resolve_frame
from aidcard.document.inline import Paragraph
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.base import Element, heading
from aidcard.model.book import Book, Rule
from aidcard.model.scalars import Paper
from aidcard.model.walk import walk


@dataclass(frozen=True)
class BookDocument:
    id: str
    at: str
    frame: Frame
    paper: Paper
    # The author's number of columns and font size in points. Zero leaves them to the layout.
    columns: int
    type_size: float
    # The ids of the book and of the blocks that it shows.
    present: frozenset[str]
    # The title, the picture, and the text below the picture.
    cover: tuple[Passage, ...]
    contents: tuple[ListLine, ...]
    passages: tuple[Passage, ...]
    index: tuple[ListLine, ...]


def resolve_book(
    context: DocumentContext, book: Book, paper: str | None, draft: bool
) -> BookDocument:
    game = context.index.game
    shown = (ref.name for rule in walk(book, Rule) for ref in rule.show)
    context = replace(context, present=frozenset({book.id, *shown}))
    builder = PanelBuilder(context, Element())
    frame = resolve_frame(context, None, draft, builder)
    # The footer already prints the footnotes that were collected so far.
    in_footer = len(builder.doubts)
    frame = replace(frame, title=builder.words(heading(book)) + builder.mark(book))
    blurb = builder.body(book.text)
    credit = (Paragraph(tuple(replace(inline, role="rule") for inline in frame.footer)),)
    cover = (
        Passage("title", book.at, (book.id,), wide=True),
        Passage("art", book.at, image=context.assets.picture(book.cover), wide=True),
        Passage(
            "blurb",
            book.at,
            body=blurb + credit,
            footnotes=builder.footnotes()[in_footer:],
            wide=True,
        ),
    )
    passages = tuple(passages_of(context, book, set()))
    is_only_book = sum(1 for other in game.books if other.rules) == 1
    glossary = glossary_of(context, book, passages, is_only_book) if book.glossary else ()
    index = resolve_index(context, book, passages) if book.index else ()
    contents = (
        resolve_contents(context, book, passages + glossary, bool(index)) if book.contents else ()
    )
    return BookDocument(
        id=book.id,
        at=book.at,
        frame=frame,
        paper=book.size.on(paper),
        columns=int(book.columns or 0),
        type_size=book.type.points if book.type else 0,
        present=context.present,
        cover=cover,
        contents=contents,
        passages=passages + glossary,
        index=index,
    )
