"""Flatten a book's rules into a list of headings, paragraphs, remarks, figures and panels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from aidcard.analysis.index import Named
from aidcard.document.blocks import resolve_block
from aidcard.document.inline import (
    Body,
    Inline,
    Inlines,
    Paragraph,
    inlines_of,
    plain,
    run_in_title,
    spaced,
    with_lead_and_tail,
    with_role,
)
from aidcard.document.panel import Panel, SectionEntry, SideBox
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.assets import Image
from aidcard.model.base import Block, Remark
from aidcard.model.book import Book, Figure, Rule
from aidcard.model.sequence import Sequence, Step

# The most characters in a line that is kept with the table or figure that it introduces.
_MAX_LEAD_IN = 240


@dataclass(frozen=True)
class Passage:
    # The passage's CSS class in `blocks/passage.html`.
    kind: str
    at: str
    anchors: tuple[str, ...] = ()
    depth: int = 0
    number: str = ""
    title: Inlines = ()
    body: Body = ()
    footnotes: tuple[SectionEntry, ...] = ()
    sidebar: SideBox | None = None
    # An image, what it shows, and its width or height in points if one is set.
    image: Image | None = None
    description: str = ""
    width: float = 0
    height: float = 0
    panel: Panel | None = None
    # The page that a line of the contents or the index names.
    folio: Inlines = ()
    wide: bool = False
    # The passage must stay on the same page as the next.
    keeps: bool = False
    # It starts a new `column` or `page`, or a `chapter`, which no delayed float may pass.
    opens: str = ""
    # For page headers: the number of the passage's rule, and the title of its chapter.
    under: str = ""
    chapter: str = ""

    @property
    def pictures(self) -> list[Image]:
        """Its figure, and the pictures in its text."""
        inline = [words.image.file for words in inlines_of(self.body) if words.image]
        return [self.image, *inline] if self.image else inline


def passages_of(
    context: DocumentContext, book: Book, seen: set[str], top: int = 0
) -> Iterator[Passage]:
    """Yield a book's passages. Shown blocks are added to `seen`, and get an anchor only once.

    `top` is the depth of the book's outermost rules.
    """
    count = 0

    def level(rules: tuple[Rule, ...], depth: int, chapter: str) -> Iterator[Passage]:
        nonlocal count
        for rule in rules:
            count += 1
            builder = PanelBuilder(context, replace(rule, rules=()))
            number = context.index.printed_number(Named(rule, book))
            if not depth:
                chapter = context.index.plain(rule.title) if rule.title else ""
            # A rule with neither an id nor a number still needs an anchor, for the contents.
            names = [name for name in (rule.id, context.index.numbers[rule.at]) if name]
            anchors = tuple(f"{book.id}.{name}" for name in dict.fromkeys(names or [f"-{count}"]))
            parts = [
                *_rule_text(builder, rule, depth, number),
                *_rule_extras(builder, book, rule, depth, seen),
            ]
            parts = [*map(_keep_lead_in, parts, parts[1:]), parts[-1]]
            parts[0] = replace(parts[0], anchors=anchors, opens=rule.break_ or "")
            if footnotes := builder.footnotes():
                parts.append(Passage("doubts", rule.at, depth=depth, footnotes=footnotes))
            # A heading with nothing below it has nothing to stay with.
            parts[-1] = replace(parts[-1], keeps=parts[-1].keeps and bool(rule.rules))
            yield from (replace(passage, under=number, chapter=chapter) for passage in parts)
            yield from level(rule.rules, depth + 1, chapter)

    passages = list(level(book.rules, top, ""))
    for n in reversed(range(1, len(passages))):
        # A break goes before the headings that stay with its rule.
        if passages[n].opens and passages[n - 1].keeps:
            passages[n - 1] = replace(
                passages[n - 1], opens=passages[n - 1].opens or passages[n].opens
            )
            passages[n] = replace(passages[n], opens="")
    return (
        replace(passage, opens=passage.opens or "chapter") if passage.kind == "chapter" else passage
        for passage in passages
    )


def _keep_lead_in(passage: Passage, after: Passage) -> Passage:
    """Keep a line such as "Roll on this table:" with the table."""
    words = plain(inlines_of(passage.body))
    held = (
        after.kind in ("shown", "illustration")
        and words.endswith(":")
        and len(words) < _MAX_LEAD_IN
    )
    return replace(passage, keeps=True) if held else passage


def _rule_text(builder: PanelBuilder, rule: Rule, depth: int, number: str) -> Iterator[Passage]:
    title, body = builder.words(rule.title), builder.body(rule.text)
    optional, mark = builder.optional(rule.optional), builder.mark(rule)
    sidebar = builder.sidebar(rule.sidebar)
    if title and depth < 2:
        kind = "section" if depth else "chapter"
        # A removed first rule belongs below the heading, not in it.
        if removed := tuple(inline for inline in mark if inline.change == "old"):
            mark, body = (
                tuple(inline for inline in mark if inline not in removed),
                (*body, Paragraph(removed)),
            )
        yield Passage(kind, rule.at, (), depth, number, spaced(title + mark, optional), keeps=True)
        if body or sidebar:
            yield Passage("text", rule.at, depth=depth, body=body, sidebar=sidebar)
        return
    lead = with_role(run_in_title(title, bool(body)), "title")
    words = with_lead_and_tail(body, spaced(lead, optional), glued=mark) or (Paragraph(()),)
    if isinstance(words[0], Paragraph) and words[0].figure:
        words = (Paragraph(()), *words)
    yield Passage("case", rule.at, (), depth, number, title, words, sidebar=sidebar, keeps=not body)


def _rule_extras(
    builder: PanelBuilder, book: Book, rule: Rule, depth: int, seen: set[str]
) -> Iterator[Passage]:
    def remarks(kind: str, typed: tuple[Remark, ...]) -> Iterator[Passage]:
        cue = builder.phrase(kind, "cue")
        for remark in typed:
            title, text = remark.title, remark.text
            if title and text and title.source[-1].isalnum() and text.source[0].isupper():
                remark = replace(remark, title=replace(title, source=f"{title.source}."))
            body = with_lead_and_tail(builder.remark(remark), cue)
            yield Passage(kind, remark.at, depth=depth, body=body)

    yield from remarks("exception", rule.exception)
    for block in filter(None, (builder.index.blocks.get(ref.name) for ref in rule.show)):
        panel = resolve_block(builder.context, at_length(block), block.id not in seen)
        # The panel may move to the next page, so it prints the number of its rule.
        number = builder.index.printed_number(Named(rule, book))
        if number and not panel.rule:
            panel = replace(panel, rule=(Inline(number, role="rule", at=rule.at),))
        yield Passage(
            "shown", block.at, () if block.id in seen else (block.id,), depth, panel=panel
        )
        seen.add(block.id)
    yield from (_figure(builder, book, figure) for figure in rule.figure)
    yield from remarks("example", rule.example)
    yield from remarks("play-note", rule.play_note)
    yield from remarks("design-note", rule.design_note)


def _figure(builder: PanelBuilder, book: Book, figure: Figure) -> Passage:
    number = builder.index.numbers[figure.at]
    name = builder.phrase("figure", "cue", number=number) if number else ()
    words = builder.words(figure.caption)
    caption = spaced(name, words) + builder.mark(figure)
    return Passage(
        kind="illustration",
        at=figure.at,
        anchors=(f"{book.id}.{figure.id}",) if figure.id else (),
        body=(Paragraph(caption),) if caption else (),
        image=builder.context.assets.picture(figure.image),
        description=plain(words),
        width=figure.width.points if figure.width else 0,
    )


def at_length(block: Block) -> Block:
    """Return a block with each step's `book-text` in place of its `text`."""

    def longer(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(replace(s, text=s.book_text or s.text, steps=longer(s.steps)) for s in steps)

    return replace(block, steps=longer(block.steps)) if isinstance(block, Sequence) else block
