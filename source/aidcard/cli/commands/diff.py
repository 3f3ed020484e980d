"""`aidcard diff`"""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aidcard.cli.options import format_option, root_option
from aidcard.cli.report import show_errors, show_findings
from aidcard.diagnostics import GameError, printable
from aidcard.diff.change import Change

if TYPE_CHECKING:
    from aidcard.errata.comparing import RevisionPair


@click.command("diff")
@click.argument("old")
@click.argument("new")
@format_option("json")
@root_option
def command(old: str, new: str, form: str, root: Path | None) -> None:
    """List the changes between two revisions of a game.

    It also lists the cards that you must print again. OLD and NEW can each be a file, a folder,
    a git tag or commit, or a name from the game's `revisions` list.
    """
    from aidcard.errata.comparing import compare

    try:
        compared = compare(old, new, root)
    except GameError as error:
        show_errors(error.findings)
        sys.exit(1)
    show_findings(compared.findings(), err=True)
    if form == "json":
        record = {
            "changes": [_as_json(change) for change in compared.changes],
            "reprint": [card.id for card in compared.stale],
            "faces": {card.id: card.faces for card in compared.stale},
        }
        click.echo(json.dumps(record, indent=2))
        return
    for line in _lines(compared):
        click.echo(printable(line).rstrip())


def _as_json(change: Change) -> dict[str, object]:
    record: dict[str, object] = {
        key: getattr(change, key) for key in ("kind", "where", "old", "new", "what")
    }
    record |= {
        key: value
        for key in ("row", "column", "part")
        if (value := getattr(change, key)) is not None
    }
    more = {
        "words": [{"old": hunk.old, "new": hunk.new} for hunk in change.hunks],
        "odds": [asdict(odds) for odds in change.odds],
        "places": [at for at, _, _ in change.places],
    }
    return record | {key: value for key, value in more.items() if value}


def _lines(compared: "RevisionPair") -> Iterator[str]:
    from aidcard.document.inline import plain
    from aidcard.errata.wording import action_of, effects_of, place_of, renumberings
    from aidcard.model.phrases import Phrases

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
