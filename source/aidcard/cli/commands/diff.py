"""`aidcard diff`"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from aidcard.cli.options import format_option, root_option
from aidcard.cli.report import show_errors, show_findings
from aidcard.diagnostics import GameError, printable
from aidcard.diff.change import Change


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
    from aidcard.errata.listing import lines_of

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
    for line in lines_of(compared):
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
