"""Resolve a book: its cover, contents, passages, glossary and index."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from aidcard.document.book.covers import Covers, PrinterRules, resolve_covers
from aidcard.document.book.lists import ListLine, glossary_of, resolve_contents, resolve_index
from aidcard.document.book.passages import Passage, passages_of
from aidcard.document.frame import Frame, resolve_frame
from aidcard.document.inline import Paragraph
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.base import Element, heading
from aidcard.model.book import Book, Rule
from aidcard.model.scalars import Paper
from aidcard.model.text import Line
from aidcard.model.walk import rebuilt, walk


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
    # The title page: the title, the picture and the text. A front cover leaves only the text.
    cover: tuple[Passage, ...]
    contents: tuple[ListLine, ...]
    passages: tuple[Passage, ...]
    index: tuple[ListLine, ...]
    covers: Covers = field(default_factory=Covers)
    printer: PrinterRules = field(default_factory=PrinterRules)
    # The number of pages to fill, and the limits on the font size for that. Zero is none.
    pages: int = 0
    type_limits: tuple[float, ...] = (0, 0)


def _inside(context: DocumentContext, book: Book) -> DocumentContext:
    shown = (ref.name for rule in walk(book, Rule) for ref in rule.show)
    return replace(context, present=frozenset({book.id, *shown}))


def resolve_retyped(context: DocumentContext, book: Book, at: str, text: str) -> list[Passage]:
    """Return the passages of the rule that has the address `at`, with `text` typed there."""

    def retyped(part: object) -> object:
        return type(part)(text, at) if isinstance(part, Line) and part.at == at else part

    def find(rules: tuple[Rule, ...], depth: int) -> Iterator[tuple[Rule, int]]:
        for rule in rules:
            if at.startswith(f"{rule.at}/"):
                own = replace(rule, rules=())
                if (new := rebuilt(own, retyped)) is not own:
                    yield new, depth
            yield from find(rule.rules, depth + 1)

    for rule, depth in find(book.rules, 0):
        return list(passages_of(_inside(context, book), replace(book, rules=(rule,)), set(), depth))
    return []


def resolve_book(
    context: DocumentContext,
    book: Book,
    paper: str | None,
    draft: bool,
    printer: PrinterRules | None = None,
) -> BookDocument:
    game = context.index.game
    context = _inside(context, book)
    builder = PanelBuilder(context, Element())
    frame = resolve_frame(context, None, draft, builder)
    # The footer already prints the footnotes that were collected so far.
    in_footer = len(builder.doubts)
    frame = replace(frame, title=builder.words(heading(book)) + builder.mark(book))
    blurb = builder.body(book.text)
    credit = (Paragraph(tuple(replace(inline, role="rule") for inline in frame.footer)),)
    cover: tuple[Passage, ...] = (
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
    covers = resolve_covers(context, book, printer := printer or PrinterRules())
    if covers.is_first_page:
        cover = (replace(cover[-1], anchors=(book.id,)),)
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
        covers=covers,
        printer=printer,
        pages=book.pages or 0,
        type_limits=tuple(end.points if end else 0 for end in (book.min_type, book.max_type)),
    )
