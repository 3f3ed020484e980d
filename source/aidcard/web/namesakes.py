"""Tell apart blocks that have the same title, which the reference lists side by side."""

from collections import defaultdict
from collections.abc import Iterable

from aidcard.analysis.index import GameIndex
from aidcard.model.base import Block, heading
from aidcard.model.card import Place
from aidcard.model.walk import walk


def qualifiers(index: GameIndex, blocks: Iterable[Block]) -> dict[str, str]:
    """Return, by id, a few words for each block that shares its title with another."""
    by_title: dict[str, list[Block]] = defaultdict(list)
    for block in blocks:
        by_title[index.plain(heading(block)).casefold()].append(block)
    found: dict[str, str] = {}
    for title, namesakes in by_title.items():
        if not title or len(namesakes) < 2:
            continue
        for names in zip(*(_candidates(index, block) for block in namesakes), strict=True):
            if len(set(names)) == len(names):
                found |= {b.id: name for b, name in zip(namesakes, names, strict=True) if name}
                break
    return found


def _candidates(index: GameIndex, block: Block) -> tuple[str, ...]:
    """Return the block's sides, cards, kind and id: what may set it apart, best first."""
    sides: list[str] = []
    cards: list[str] = []
    for card in index.game.cards:
        for place in (p for p in walk(card, Place) if p.block.name == block.id):
            cards.append(index.plain(heading(card)))
            known = (index.sides.get(ref.name) for ref in place.side or card.side)
            sides += (index.plain(side.title) for side in known if side)
    kind = index.game.say.all.get(f"web-{block.at.partition('/')[0]}", "")
    return ", ".join(dict.fromkeys(sides)), ", ".join(dict.fromkeys(cards)), kind, block.id
