"""`aidcard check`"""

import sys
from pathlib import Path

import click

from aidcard.cli.report import as_json, root_option, show, tally
from aidcard.pipeline.checking import check


@click.command("check")
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--layout", is_flag=True, help="Also fit the cards, to find what overflows.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@root_option
def check_command(
    games: tuple[str, ...], strict: bool, layout: bool, form: str, root: Path | None
) -> None:
    """Report the faults in games, and write nothing.

    GAME is a YAML file, a folder with a game.yaml, or the name of a bundled game.
    """
    findings = [each for game in games for each in check(game, layout=layout, root=root)]
    if form == "json":
        click.echo(as_json(findings))
    else:
        show(findings, err=False)
        click.echo(tally(findings), err=True)
    failing = ("error", "warning") if strict else ("error",)
    sys.exit(int(any(finding.severity in failing for finding in findings)))
