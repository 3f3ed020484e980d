"""`aidcard errata`"""

import sys
from pathlib import Path

import click

from aidcard.cli.options import (
    force_option,
    language_option,
    out_option,
    paper_option,
    root_option,
    theme_option,
)
from aidcard.cli.report import (
    progress_bar,
    remark,
    show_errors_and_warnings,
    show_file,
    show_findings,
)
from aidcard.diagnostics import GameError
from aidcard.model.theme import ThemeName


@click.command("errata")
@click.argument("game")
@click.option(
    "--since",
    required=True,
    metavar="OLD",
    help="The old revision: a file, a folder, a git tag or commit, or a name from `revisions`.",
)
@out_option()
@click.option("--strike", is_flag=True, help="Also print the old words, crossed out.")
@click.option(
    "--panels",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The panels.json file that was built with the old cards.",
)
@paper_option(help="The --paper value that the old cards were built with.")
@theme_option
@language_option()
@force_option
@root_option
def command(
    game: str,
    since: str,
    out: Path,
    strike: bool,
    panels: Path | None,
    paper: str | None,
    theme: ThemeName | None,
    language: str | None,
    force: bool,
    root: Path | None,
) -> None:
    """Show players what changed since an earlier revision.

    It makes a list of the changes, cards and books with the changes marked, and patches that
    players can cut out and glue onto their old cards.
    """
    from aidcard.cli.cleanup import finish_writing
    from aidcard.tasks.errata import ErrataOptions, errata

    record = panels.read_bytes() if panels else None
    options = ErrataOptions(
        paper=paper, theme=theme, strike=strike, record=record, language=language, force=force
    )
    try:
        with progress_bar("Making the errata") as progress:
            result = errata(game, since, out, options, root, progress)
    except GameError as error:
        show_errors_and_warnings(error.findings)
        remark("No errata were made; earlier files are unchanged")
        sys.exit(1)
    show_findings(result.findings, err=True)
    for line in result.remarks:
        remark(f"{line[:1].upper()}{line[1:]}.")
    for output in result.outputs:
        show_file(output.path, output.type_sizes)
    finish_writing(out, result.cleanup)
