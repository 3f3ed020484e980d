"""`aidcard overrides`"""

import sys
from pathlib import Path

import click

from aidcard.cli.options import root_option
from aidcard.cli.report import counted, remark, show_errors
from aidcard.diagnostics import GameError, printable
from aidcard.tasks.overrides import overrides


@click.command("overrides")
@click.argument("game")
@click.option("--accept", is_flag=True, help="Record that you have seen the base as it is now.")
@root_option
def command(game: str, accept: bool, root: Path | None) -> None:
    """List what a game changes in the game that it extends.

    It also shows where that base has changed since. It never writes to the base.
    """
    try:
        statuses = overrides(game, root, accept=accept)
    except GameError as error:
        show_errors(error.findings)
        sys.exit(1)
    for status in statuses:
        override, span = status.override, status.override.span
        click.echo(
            printable(f"{span.source.name}:{span.line + 1}: {override.kind} {override.name}")
        )
        if status.is_flagged:
            change = "no longer has this" if status.state == "gone" else f"changed: {status.change}"
            click.echo(printable(f"  the base {change}"))
    flagged = counted(sum(status.is_flagged for status in statuses), "change")
    seen = f"accepted {flagged} in the base" if accept else f"{flagged} in the base to review"
    remark(f"{counted(len(statuses), 'override')}; {seen}")
