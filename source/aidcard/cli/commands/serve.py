"""`aidcard serve`"""

from pathlib import Path

import click

from aidcard.builder.options import BuildOptions
from aidcard.cli.options import paper_option, root_option, theme_option
from aidcard.cli.serving import port_option, serve
from aidcard.model.theme import ThemeName


@click.command("serve")
@click.argument("game")
@port_option
@paper_option()
@theme_option
@root_option
def command(
    game: str, port: int | None, paper: str | None, theme: ThemeName | None, root: Path | None
) -> None:
    """Show a game in your browser, and update it when you save.

    This is the editor, read-only, for people who write the YAML themselves. GAME is a YAML file,
    a folder with a game.yaml file, or the name of an example game. No files are written. Press
    Ctrl-C to stop.
    """
    serve(game, root, port, BuildOptions(paper=paper, theme=theme), read_only=True)
