"""List what the reference's search can find: rules, steps, blocks and terms."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from textwrap import shorten

from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.document.book.passages import at_length
from aidcard.document.inline import Inline
from aidcard.document.resolver import DocumentContext, TextResolver
from aidcard.model.base import Block, Element, Ref, heading
from aidcard.model.book import Book, Rule
from aidcard.model.markup import Run
from aidcard.model.sequence import Sequence, Step
from aidcard.model.text import Line
from aidcard.model.walk import walk
from aidcard.web.block_cache import BlockCache
from aidcard.web.rich import plain_text


@dataclass(frozen=True)
class SearchEntry:
    anchor: str
    # `rule`, `step`, `block` or `term`.
    kind: str
    number: str
    title: str
    # The title of the block, or of the nearest titled rule, that contains the entry.
    within: str
    text: str
    # The element without its inner rules or steps, which have entries of their own.
    owner: Element

    @property
    def name(self) -> str:
        if self.kind == "step":
            return f"{self.within} {self.number}".strip()
        name = f"{self.number} {self.title}".strip()
        return name or shorten(self.text, 30, placeholder="…") or self.within


def search_entries(
    context: DocumentContext,
    anchors: Mapping[str, str],
    apart: Mapping[str, str],
    cache: BlockCache,
) -> list[SearchEntry]:
    """Return all entries. `anchors` maps the addresses of rules and terms to their anchors.

    `apart` has the words that follow the titles of some blocks, by id.
    """
    index, resolver = context.index, TextResolver(context, Element())

    def words(line: Line | None) -> str:
        unnamed = {run.text for run in line.runs if _has_only_id(run)} if line else set()
        return plain_text(
            tuple(w for w in resolver.words(line) if not _is_decoration(w, unnamed))
        ).strip()

    def entry(
        owner: Element, anchor: str, kind: str, number: str, title: str, home: str
    ) -> SearchEntry:
        title_line = getattr(owner, "title", None)
        lines = {line.source: line for line in walk(owner, Line) if line is not title_line}
        texts = [*map(words, lines.values()), plain_text(resolver.rule(_rule_refs(owner)))]
        text = (" · " if kind == "block" else " ").join(filter(None, texts))
        return SearchEntry(anchor, kind, number, title, home, " ".join(text.split()), owner)

    def of_rules(book: Book, rules: tuple[Rule, ...], within: str) -> Iterator[SearchEntry]:
        for rule in rules:
            number, title = index.printed_number(Named(rule, book)), words(rule.title)
            yield entry(replace(rule, rules=()), anchors[rule.at], "rule", number, title, within)
            yield from of_rules(book, rule.rules, title or within)

    def of_block(block: Block) -> Iterator[SearchEntry]:
        title = words(heading(block))
        bare = replace(block, steps=()) if isinstance(block, Sequence) else block
        yield entry(bare, block.id, "block", "", title, "")
        for step in walk(at_length(block), Step):
            anchor = TextResolver(context, block).anchor(step)
            bare_step = replace(step, steps=(), book_text=None, only=())
            yield entry(bare_step, anchor, "step", index.numbers[step.at], words(step.title), title)

    def cached(block: Block) -> list[SearchEntry]:
        own, *steps = cache.get(block.id, "entries", lambda: list(of_block(block)))
        if block.id not in apart:
            return [own, *steps]
        title = f"{own.title} ({apart[block.id]})"
        return [replace(own, title=title), *(replace(step, within=title) for step in steps)]

    game = index.game
    return [
        *(e for book in game.books for e in of_rules(book, book.rules, words(heading(book)))),
        *(e for block in game.blocks if not block.elsewhere for e in cached(block)),
        *(entry(t, anchors[t.at], "term", "", t.label, game.say("glossary")) for t in game.terms),
    ]


def _has_only_id(run: Run) -> bool:
    return run.image.startswith("icon:") and run.text == run.image[5:].replace("-", " ")


def _is_decoration(word: Inline, unnamed: Container[str]) -> bool:
    """Return whether a picture's description would read as stray words in an excerpt."""
    return bool(word.image and (word.image.side or word.text in unnamed))


def citations(index: GameIndex, entries: Iterable[SearchEntry]) -> dict[str, list[SearchEntry]]:
    """Map each rule's address to the entries that cite the rule, alone or in a range."""
    rules = [rule for book in index.game.books for rule in walk(book, Rule)]
    places = {rule.at: n for n, rule in enumerate(rules)}
    if not rules:
        return {}

    def cited(found: object) -> Iterator[Rule]:
        if isinstance(found, Named) and isinstance(found.thing, Rule):
            yield found.thing
        elif isinstance(found, Cited) and found.parts:
            yield from (rule for part in found.parts for rule in cited(part))
        elif isinstance(found, Cited) and found.rule and found.book:
            yield found.rule
            _, dash, end = found.printed.rpartition("–")
            prefix = found.book.prefix
            last = dash and index.rule(f"{prefix} {end.removeprefix(prefix)}".strip(), "")
            if isinstance(last, Cited) and last.rule and last.book is found.book:
                yield from rules[places[found.rule.at] : places[last.rule.at] + 1]

    citing: dict[str, list[SearchEntry]] = defaultdict(list)
    for entry in entries:
        found: list[object] = [index.rule(ref.name, ref.at) for ref in _rule_refs(entry.owner)]
        for line in walk(entry.owner, Line):
            found += (index.link(run.link, line.at) for run in line.runs if run.link)
        for at in {rule.at for target in found for rule in cited(target)} - {entry.owner.at}:
            citing[at].append(entry)
    return citing


def _rule_refs(owner: Element) -> list[Ref]:
    return [ref for element in walk(owner, Element) for ref in getattr(element, "rule", ())]
