"""Resolve a book's table of contents, glossary and index."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from string import ascii_uppercase

from aidcard.analysis.index import Cited
from aidcard.document.book.passages import Passage
from aidcard.document.inline import (
    Inline,
    Inlines,
    Paragraph,
    inlines_of,
    plain,
    spaced,
    without_footnote_signs,
)
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.locales import sort_key
from aidcard.model.base import address, heading
from aidcard.model.book import Book, Rule
from aidcard.model.game import Term
from aidcard.model.phrases import term_pattern

# A term that names no rule of its own is indexed at this many of the rules that use it.
_MAX_USES = 5
# An index with at least this many entries gets a heading for each letter.
_MIN_FOR_LETTERS = 40


@dataclass(frozen=True)
class ListLine:
    """A line of the contents or the index, before its page is known."""

    passage: Passage
    target: str = ""

    def on(self, pages: Mapping[str, int]) -> Passage:
        if not self.target:
            return self.passage
        folio = Inline(str(pages.get(self.target, 0)), href=f"#{self.target}", at=self.passage.at)
        return replace(self.passage, folio=(folio,))


def _heading(context: DocumentContext, book: Book, name: str) -> Passage:
    title = context.phrase(name)
    anchors = (f"{book.id}.-{name}",)
    return Passage("chapter", book.at, anchors, title=title, keeps=True, chapter=plain(title))


def _link_to(words: Inlines, target: str) -> Inlines:
    unmarked = without_footnote_signs(words)
    return tuple(
        replace(inline, href=f"#{target}", role="rule" if inline.role == "rule" else "")
        for inline in unmarked
    )


def resolve_contents(
    context: DocumentContext, book: Book, passages: tuple[Passage, ...], has_index: bool
) -> tuple[ListLine, ...]:
    headings = [passage for passage in passages if passage.kind in ("chapter", "section")]
    # A single heading needs no table of contents.
    if len(headings) < 2:
        return ()
    if has_index:
        headings.append(_heading(context, book, "index"))
    top = replace(_heading(context, book, "contents"), wide=True)
    lines = [ListLine(top)]
    for passage, following in zip(headings, [*headings[1:], top], strict=False):
        line = Passage(
            kind="listed",
            at=passage.at,
            depth=passage.depth,
            number=passage.number,
            title=_link_to(passage.title, passage.anchors[0]),
            keeps=following.depth > passage.depth,
            chapter=top.chapter,
        )
        lines.append(ListLine(line, passage.anchors[0]))
    return tuple(lines)


def _term_uses(terms: tuple[Term, ...], passages: tuple[Passage, ...]) -> dict[str, list[str]]:
    """Map each term that the book uses to the addresses of the passages that use it."""
    if not terms:
        return {}
    names = sorted((term.label for term in terms), key=len, reverse=True)
    pattern = re.compile("|".join(f"({term_pattern(name, any_case=True)})" for name in names))
    uses: dict[str, list[str]] = defaultdict(list)
    for passage in passages:
        text = (
            passage.panel.printed
            if passage.panel
            else plain((*passage.title, Inline(" "), *inlines_of(passage.body)))
        )
        for match in pattern.finditer(text):
            uses[names[(match.lastindex or 1) - 1]].append(passage.at)
    return uses


def _defining_rules(context: DocumentContext, term: Term) -> list[str]:
    cited = (context.index.rule(ref.name, ref.at) for ref in term.rule)
    return [citation.rule.at for citation in cited if isinstance(citation, Cited) and citation.rule]


def glossary_of(
    context: DocumentContext, book: Book, passages: tuple[Passage, ...], alone: bool
) -> tuple[Passage, ...]:
    """Return the passages of a book's glossary.

    If the book is the game's only one (`alone`), it lists all terms. Otherwise it lists those that
    the book uses or defines.
    """
    terms = context.index.game.terms
    used = {} if alone else _term_uses(terms, passages)
    top, entries = _heading(context, book, "glossary"), []
    for term in sorted(terms, key=lambda term: _sort_key(term.label, context.index.game.language)):
        defined_here = any(at.startswith(f"{book.at}/") for at in _defining_rules(context, term))
        if alone or term.label in used or defined_here:
            builder = PanelBuilder(context, term)
            name = Inline(term.label, bold=True, role="title", at=term.at)
            text = builder.words(term.text) + builder.mark(term)
            body = (Paragraph(spaced((name,), text, builder.rule(term.rule))),)
            entry = Passage("term", term.at, body=body, footnotes=builder.footnotes())
            entries.append(replace(entry, chapter=top.chapter))
    return (replace(top, opens="chapter"), *entries) if entries else ()


def resolve_index(
    context: DocumentContext, book: Book, passages: tuple[Passage, ...]
) -> tuple[ListLine, ...]:
    index = context.index
    rules = {rule.at: rule for rule in index.members[book.at] if isinstance(rule, Rule)}
    starts = {passage.at: passage for passage in reversed(passages) if passage.at in rules}
    shown = {passage.at: passage for passage in reversed(passages) if passage.panel}
    rule_showing: dict[str, str] = {}
    parents = {inner.at: rule for rule in rules.values() for inner in rule.rules}
    # By an entry's text in lower case: how the entry prints, and the addresses of its rules.
    entries: dict[str, tuple[Inline, list[str]]] = {}

    def enter(text: str, source: str, *addresses: str) -> None:
        if text := _without_article(text.strip(), index.game.say.signals("articles")):
            entries.setdefault(text.casefold(), (Inline(text, at=source), []))[1].extend(addresses)

    for rule in rules.values():
        unlisted = [name.source.casefold() for name in rule.index] in (["none"], ["false"])
        for name in () if unlisted else filter(None, (rule.title, *rule.index)):
            enter(index.plain(name), name.at, rule.at)
        for block in filter(None, (index.blocks.get(ref.name) for ref in rule.show)):
            # A block may appear on a later page than its rule.
            if block.at not in starts:
                starts[block.at], rule_showing[block.at] = shown[block.at], rule.at
                enter(index.plain(heading(block)), heading(block).at, block.at)
    uses = _term_uses(index.game.terms, passages)
    for term in index.game.terms:
        defining = [at for at in _defining_rules(context, term) if at in rules]
        using = [at for at in dict.fromkeys(uses.get(term.label, ())) if at in rules]
        if defining or using:
            enter(term.label, term.at, *(defining or using[:_MAX_USES]))

    def sub_entry_title(at: str, words: Inline) -> Inline:
        """Return a sub-entry's text: the nearest rule title that differs from the entry."""
        name = words.text.casefold()
        rule: Rule | None = rules[rule_showing.get(at, at)]
        while rule and (not rule.title or index.plain(rule.title).casefold() == name):
            rule = parents.get(rule.at)
        return Inline(index.plain(rule.title), at=rule.title.at) if rule and rule.title else words

    def line(words: Inline, at: str, depth: int) -> ListLine:
        start = starts[at]
        number = Inline(start.under, role="rule", at=rule_showing.get(at, at))
        title = spaced((words,), (number,) if start.under else ())
        listed = Passage("indexed", at, depth=depth, title=_link_to(title, start.anchors[0]))
        return ListLine(listed, start.anchors[0])

    def entry(words: Inline, addresses: list[str]) -> Iterator[ListLine]:
        """Yield an entry and its sub-entries. The entry links to its chapter or only rule."""
        titles = {at: sub_entry_title(at, words) for at in addresses}
        main = next((at for at in titles if titles[at] == words or len(titles) == 1), None)
        head = line(words, main, 0) if main else ListLine(Passage("indexed", "", title=(words,)))
        rest = [line(title, at, 1) for at, title in titles.items() if at != main]
        yield replace(head, passage=replace(head.passage, at=addresses[0], keeps=bool(rest)))
        yield from rest

    def lines() -> Iterator[ListLine]:
        places = {passage.at: n for n, passage in reversed(list(enumerate(passages)))}
        language = index.game.language
        ordered = sorted(entries.values(), key=lambda entry: _sort_key(entry[0].text, language))
        for letter, group in groupby(ordered, lambda entry: _initial(entry[0].text, language)):
            if len(ordered) >= _MIN_FOR_LETTERS and letter:
                title = (Inline(letter, bold=True, at=address(book.at, "index")),)
                yield ListLine(Passage("letter", book.at, title=title, keeps=True))
            for words, addresses in group:
                # A block that has its rule's title needs no line of its own.
                targets = {at for at in addresses if rule_showing.get(at) not in addresses}
                yield from entry(words, sorted(targets, key=places.__getitem__))

    top = _heading(context, book, "index")
    listed = [replace(row, passage=replace(row.passage, chapter=top.chapter)) for row in lines()]
    return (ListLine(replace(top, wide=True)), *listed) if listed else ()


def _without_article(words: str, articles: list[str]) -> str:
    first, *rest = re.split("[ ’']", words, maxsplit=1)
    return rest[0][:1].upper() + rest[0][1:] if rest and first.casefold() in articles else words


def _letters(words: str) -> str:
    kept = (c for c in words if c == " " or unicodedata.category(c)[0] in "LMN")
    return unicodedata.normalize("NFC", "".join(kept).strip())


def _sort_key(words: str, language: str) -> tuple[list[bytes], str]:
    """Sort by the language's rules, without regard to punctuation."""
    return sort_key(_letters(words), language), words


def _initial(words: str, language: str) -> str:
    """Return the letter under which words are listed, or "" if their script has no capitals.

    In French, É is under E. In Polish, Ś is a letter of its own, and in Czech so is Ch.
    """
    letters = _letters(words)
    weight, first = sort_key(letters, language)[0], letters[:1]
    choices = (*ascii_uppercase, unicodedata.normalize("NFD", first)[:1], first, letters[:2])
    found = (
        c for c in choices if c.upper() != c.lower() and weight.startswith(_weight(c, language))
    )
    return next(found, "").title()


@cache
def _weight(letter: str, language: str) -> bytes:
    return sort_key(letter, language)[0]
