"""`aidcard edit`"""

from pathlib import Path

import click

from aidcard.builder.options import BuildOptions
from aidcard.cli.options import root_option
from aidcard.cli.serving import port_option, serve


@click.command("edit")
@click.argument("game", required=False)
@port_option
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--stop-when-closed", is_flag=True, help="Stop ten minutes after the last tab is closed."
)
@root_option
def command(
    game: str | None, port: int | None, no_browser: bool, stop_when_closed: bool, root: Path | None
) -> None:
    """Make or change a game in your browser.

    Without GAME, you can start a new game, import files, or open a game. Every change is saved
    at once. Press Ctrl-C to stop.
    """
    if root and not game:
        raise click.UsageError("--root works only with GAME. Name a game, or remove --root.")
    serve(
        game,
        root,
        port,
        BuildOptions(),
        opens_browser=not no_browser,
        stops_when_closed=stop_when_closed,
    )
