"""Make anchors for things without an id. They come from the text, so renumbering keeps them."""

import re
from collections import Counter
from collections.abc import Iterable

from aidcard.analysis.index import GameIndex
from aidcard.model.book import Rule
from aidcard.model.sequence import Step
from aidcard.model.walk import walk

_MAX_WORDS = 5


def slug(text: str) -> str:
    """Make an anchor from a text's first words. It starts with a hyphen, which no id does."""
    return "-" + "-".join(re.findall(r"[^\W_]{1,24}", text.casefold())[:_MAX_WORDS])


def make_unique(names: Iterable[str]) -> list[str]:
    """Add `_2`, `_3` and so on to repeated names."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return unique


def step_names(index: GameIndex) -> dict[str, str]:
    """Return each step's anchor, by address. Duplicates get their parent's anchor as a prefix."""
    names: dict[str, str] = {}
    for sequence in index.game.sequences:
        steps = list(walk(sequence, Step))
        short = {step.at: step.id or slug(_step_text(index, step)) for step in steps}
        prefixes = {inner.at: f"{short[step.at]}." for step in steps for inner in step.steps}
        counts = Counter(short.values())
        longer = (
            prefixes.get(at, "") + name if counts[name] > 1 else name for at, name in short.items()
        )
        names |= zip(short, make_unique(longer), strict=True)
    return names


def term_anchors(index: GameIndex) -> dict[str, str]:
    """Return each term's anchor, by address."""
    names = make_unique(f"index.{slug(term.name)}" for term in index.game.terms)
    return dict(zip((term.at for term in index.game.terms), names, strict=True))


def anchors_by_address(index: GameIndex) -> dict[str, str]:
    """Return the reference's anchor for each book, rule, block, step and term that has one."""
    anchors, steps = term_anchors(index), step_names(index)
    for book in (book for book in index.game.books if book.rules):
        anchors[book.at] = book.id
        for rule in walk(book, Rule):
            if name := rule.id or index.numbers[rule.at]:
                anchors[rule.at] = f"{book.id}.{name}"
    for block in (block for block in index.game.blocks if not block.elsewhere):
        anchors[block.at] = block.id
        anchors |= {step.at: f"{block.id}.{steps[step.at]}" for step in walk(block, Step)}
    return anchors


def _step_text(index: GameIndex, step: Step) -> str:
    if line := step.title or step.text or step.when or step.until:
        return index.original.plain(line)
    refs = step.call, step.advance, step.goto and step.goto.to, step.each
    return " ".join(ref.name for ref in refs if ref) or "step"
