"""Report things that are not mistakes, but that the author should know about."""

from collections.abc import Iterator

from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem
from aidcard.model.base import Block, Element
from aidcard.model.book import Rule
from aidcard.model.placeholders import PLACEHOLDER
from aidcard.model.table import Table


def check_unsure(context: CheckContext) -> Iterator[Problem]:
    shown = "only drafts and the preview show it"
    if context.game.doubts == "print":
        shown = "it prints with a mark and a footnote"
    for element in context.every(Element):
        if element.unsure:
            hint = f"{shown}; remove `unsure` when you are sure"
            reason = " ".join(element.unsure.source.split()) or "no reason is given"
            yield Problem("unsure", element.unsure.at, reason, hint)


def check_placeholders(context: CheckContext) -> Iterator[Problem]:
    for source, lines in context.texts.items():
        if found := PLACEHOLDER.search(source):
            message, hint = f"“{found[0]}” would be printed", "type your own words, or delete it"
            yield from (Problem("placeholder", line.at, message, hint, found[0]) for line in lines)


def check_unplaced(context: CheckContext) -> Iterator[Problem]:
    for block in unplaced_blocks(context):
        if not block.publish:
            hint = "add it to a card's `front`, `back` or `blocks`, or to a rule's `show`"
            yield Problem("unplaced", block.at, f"`{block.id}` is on no card and in no book", hint)


def unplaced_blocks(context: CheckContext) -> list[Block]:
    game, index = context.game, context.index
    placed = {block.name for card in game.printed_cards for block in card.placed}
    placed |= {block.name for rule in context.every(Rule) for block in rule.show}
    for block in [index.blocks.get(name) for name in placed]:
        if isinstance(block, Table):
            placed |= {lender.id for lender in index.lenders(block) if not lender.grid}
    return [block for block in game.blocks if block.id not in placed and not block.elsewhere]
