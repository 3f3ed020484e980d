"""Link a change to the place where the latest revision has the thing that changed."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from aidcard.analysis.index import GameIndex
from aidcard.diff.change import Change
from aidcard.errata.comparing import RevisionPair
from aidcard.web.anchors import anchors_by_address


def web_addresses(index: GameIndex) -> dict[str, str]:
    """Map the address of each part that has a place on the web pages to a link to that place."""
    cards = {card.at: f"{quote(card.id)}.html" for card in reversed(index.game.printed_cards)}
    return cards | {at: f"index.html#{name}" for at, name in anchors_by_address(index).items()}


def link_to(links: Mapping[str, str], pairs: Sequence[RevisionPair], change: Change) -> str:
    """Return the link for a change in the first of `pairs`, which go on to the latest revision.

    A part that is gone leads to what held it. If that is gone too, there is no link.
    """
    at = change.where
    for pair in pairs if change.kind == "removed" else pairs[1:]:
        at = _nearest(pair.comparison.pairing.later, at)
    return _nearest(links, at)


def _nearest(by_address: Mapping[str, str], at: str) -> str:
    while at and at not in by_address:
        at = at.rpartition("/")[0]
    return by_address.get(at, "")
