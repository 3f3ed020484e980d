"""List the changes between two revisions as plain text, for the author."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from aidcard.document.inline import plain
from aidcard.errata.comparing import RevisionPair
from aidcard.errata.wording import action_of, effects_of, place_of, renumberings
from aidcard.model.phrases import Phrases


def lines_of(compared: RevisionPair) -> Iterator[str]:
    say = Phrases("en", {})
    if not compared.changes:
        yield "No changes."
    for change in (change for change in compared.changes if change.kind != "renumbered"):
        place = ", ".join(filter(None, (change.site.title, place_of(say, change))))
        long = max(len(change.old or ""), len(change.new or "")) > 24
        edits = [f"{h.before}[{h.old} → {h.new}]{h.after}" for h in change.hunks if long]
        action = "; ".join(edits) or plain(action_of(say, replace(change, pictures=({}, {}))))
        yield f"{change.kind:<8} {place[:1].upper()}{place[1:]}: {action}"
        yield from (f"{'':<8} {effect}" for effect in effects_of(say, change))
    renumbered = (change for change in compared.changes if change.kind == "renumbered")
    for title, group in groupby(renumbered, lambda change: change.site.title):
        pairs = ", ".join(renumberings(group))
        yield from ("", f"Renumbered in {title}: {pairs}")
    cards = (f"{card.id} ({', '.join(card.faces)})" for card in compared.stale)
    if compared.changes or compared.stale:
        yield from ("", f"Print again: {', '.join(cards) or 'no card'}")
