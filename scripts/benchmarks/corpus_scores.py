"""Scores an imported game against an answer key, for `corpus.py`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from aidcard.analysis.index import GameIndex
from aidcard.model.base import Ref
from aidcard.model.book import Rule
from aidcard.model.markup import Run
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.theme import Icon
from aidcard.model.walk import walk

# A cell's row key, column key and text.
Cell = tuple[str, str, str]


@dataclass
class Content:
    """What a document says: its words in reading order, its tables, and its numbered rules."""

    words: list[str] = field(default_factory=list)
    # In place of `words`: for each page, its words in two orders, of which either may be right.
    pages: list[tuple[list[str], ...]] = field(default_factory=list)
    # The same without a table of contents, and in more orders.
    body: list[tuple[list[str], ...]] = field(default_factory=list)
    # `words`, with those of each figure where the figure is.
    with_figures: list[str] = field(default_factory=list)
    # The words that are printed as part of a picture.
    pictured: list[str] = field(default_factory=list)
    tables: list[Counter[Cell]] = field(default_factory=list)
    # Texts that are each one paragraph or one item.
    paragraphs: list[str] = field(default_factory=list)
    # Each rule's number and its first word.
    rules: set[tuple[str, str]] = field(default_factory=set)
    # The codes of the errors that the original really has.
    errors: Counter[str] = field(default_factory=Counter)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", unicodedata.normalize("NFKC", text).casefold())


def bare(paragraph: str) -> str:
    """Return a paragraph without the letter of an item or the number of a footnote."""
    return re.sub(r"^(?:[a-z][.)] |[\d⁰¹²³⁴-⁹]+ ?)|[⁰¹²³⁴-⁹]+$", "", " ".join(paragraph.split()))


def _key(text: str) -> str:
    return re.sub(r"[-–—−]", "-", re.sub(r"[^\w+/:<>–—−-]", "", text.casefold()))


def rules_in(rules: tuple[Rule, ...], depth: int = 0) -> Iterator[tuple[Rule, int]]:
    for rule in rules:
        yield rule, depth
        yield from rules_in(rule.rules, depth + 1)


def shown_by(rule: Rule, index: GameIndex) -> list[object]:
    blocks = {block.id: block for block in index.game.blocks}
    return [blocks[shown.name] for shown in rule.show if shown.name in blocks]


def prose_of(rule: Rule, index: GameIndex) -> list[str]:
    remarks = (*rule.exception, *rule.example, *rule.play_note, *rule.design_note)
    texts = (rule.text, *(remark.text for remark in remarks))
    return [index.plain(text) for text in texts if text]


def rows_of(table: Table, index: GameIndex) -> list[list[str]]:
    """Return the printed text of each cell. A picture's description is not printed."""

    def text(line: Line) -> str:
        return "".join(
            index.printed(run, line.at) for run in line.runs if not is_picture(run, line)
        )

    def is_picture(run: Run, line: Line) -> bool:
        found = index.link(run.link, line.at) if run.link and not run.text else None
        return bool(run.image) or isinstance(getattr(found, "thing", None), Icon)

    if not (grid := table.grid):
        return []
    parts = [text(part) for part in table.columns.split] or [""]
    keys = [f"{text(key)} {part}".strip() for key in grid.keys for part in parts]
    body = [[text(line) for line in (row.key, *row.cells)] for row in grid.rows]
    return [[text(grid.corner), *keys], *body]


def cells_of(rows: list[list[str]]) -> Counter[Cell]:
    header, *body = [list(map(_key, row)) for row in rows] or [[]]
    return Counter(
        (row[0], column, text)
        for row in body
        for column, text in list(zip(header, row, strict=False))[1:]
        if text
    )


def content_of(
    index: GameIndex,
    blocks: list[object] | None = None,
    whole: bool = True,
    labels: dict[str, str] | None = None,
) -> Content:
    """Return the content of some blocks, or else of the whole game.

    Without `whole`, the words are only those of the rules' titles and prose. `labels` has the
    words in each picture, by its file.
    """
    game, found = index.game, Content()
    placed = [ref.name for card in game.cards for ref in walk(card, Ref)]
    ordered = sorted(game.blocks, key=lambda b: placed.index(b.id) if b.id in placed else 0)
    chosen = list(ordered) if blocks is None else blocks
    waiting = {id(block): block for block in chosen}

    def add(block: object) -> None:
        if waiting.pop(id(block), None) and whole:
            # The model has a block's notes before its steps, and they print after them.
            lines = sorted(walk(block, Line), key=lambda line: "/notes" in line.at)
            found.words += (word for line in lines for word in words_in(index.plain(line)))

    found.words += words_in(index.plain(game.title)) if whole and blocks is None else []
    for book in game.books if blocks is None else ():
        found.words += words_in(index.plain(book.text)) if book.text else []
        for rule, _ in rules_in(book.rules):
            title = index.plain(rule.title) if rule.title else ""
            words = words_in(" ".join([title, *prose_of(rule, index)]))
            found.words += words
            if number := index.numbers.get(rule.at):
                found.rules.add((number, "".join(words[:1])))
            for block in shown_by(rule, index):
                add(block)
            for figure in rule.figure if labels else ():
                found.words += words_in((labels or {}).get(figure.image.name, ""))
    for block in chosen:
        add(block)
    texts = (index.plain(line) for line in walk(game, Line)) if whole else ()
    found.paragraphs = [paragraph for text in texts for paragraph in text.split("\n")]
    found.tables = [cells_of(rows_of(b, index)) for b in chosen if isinstance(b, Table)]
    return found


def _nearest(pages: list[tuple[list[str], ...]], result: list[str]) -> list[str]:
    """Return the words of each page in the order that is most like the result's."""
    found = set(pairwise(result))

    def misses(order: list[str]) -> int:
        return sum(pair not in found for pair in pairwise(order))

    return [word for orders in pages for word in min(orders, key=misses)]


def scores(key: Content, result: Content) -> dict[str, tuple[int, int]]:
    """Return each score as how many are right, and of how many."""
    words = key.words + _nearest(key.pages, result.words)
    body = _nearest(key.body, result.with_figures)
    wanted, pairs = Counter(words), Counter(pairwise(words))
    cells = sum(
        max(((table & other).total() for other in result.tables), default=0) for table in key.tables
    )
    whole = Counter(key.paragraphs) & Counter(map(bare, result.paragraphs))
    return {
        "words kept": ((wanted & Counter(result.words + result.pictured)).total(), len(words)),
        "in order": (LCSseq.similarity(words, result.words), len(words)),
        "body as text": (LCSseq.similarity(body, result.words), len(body)),
        "body in order": (LCSseq.similarity(body, result.with_figures), len(body)),
        "pairs kept": ((pairs & Counter(pairwise(result.words))).total(), pairs.total()),
        "paragraphs": (whole.total(), len(key.paragraphs)),
        "table cells": (cells, sum(table.total() for table in key.tables)),
        "rule numbers": (len(key.rules & result.rules), len(key.rules)),
    }
