"""`aidcard export`"""

import re
import sys
from pathlib import Path

import click

from aidcard.builder.options import BuildOptions
from aidcard.cli.options import (
    force_option,
    language_option,
    out_option,
    paper_option,
    root_option,
    theme_option,
)
from aidcard.cli.report import progress_bar, remark, show_errors_and_warnings, show_file, show_info
from aidcard.diagnostics import GameError
from aidcard.model.theme import ThemeName

# Each format, and what a game needs in order to be exported to it.
_NEEDS = {
    "json": "",
    "csv": "table with a grid",
    "markdown": "",
    "mermaid": "flow or sequence",
    "png": "block",
    "foundry": "table with a `roll`",
    "vassal": "block",
    "tts": "card",
}


def _parse_base_url(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    if not re.fullmatch(r"(https?://[^\s/?#]+|file://)(/[^\s?#]*)?(?<!://)", typed):
        raise click.BadParameter(
            "write the address of a folder, such as https://example.org/my-game/, with no ? or #"
        )
    return typed.removesuffix("/") + "/"


@click.command("export")
@click.argument("game")
@click.option(
    "--to",
    type=click.Choice(list(_NEEDS), case_sensitive=False),
    required=True,
    help="The format to write. `tts` is Tabletop Simulator.",
)
@out_option(help="Write the files to DIR/<game>/<format>/.")
@click.option(
    "--width",
    type=click.IntRange(100, 8000),
    metavar="PIXELS",
    help="The width of each picture, for png, vassal and tts.",
)
@click.option(
    "--base-url",
    callback=_parse_base_url,
    metavar="URL",
    help="For tts: the folder on the web where you will put the pictures.",
)
@click.option(
    "--everything", is_flag=True, help="Also export what is private or on no card. Not for players."
)
@paper_option()
@theme_option
@language_option()
@force_option
@root_option
def command(
    game: str,
    to: str,
    out: Path,
    width: int | None,
    base_url: str | None,
    everything: bool,
    paper: str | None,
    theme: ThemeName | None,
    language: str | None,
    force: bool,
    root: Path | None,
) -> None:
    """Convert a game for other programs and virtual tabletops."""
    from aidcard.cli.cleanup import finish_writing
    from aidcard.tasks.export import PICTURE_FORMATS, ExportOptions, export

    for flag, given in (("--width", width), ("--paper", paper), ("--theme", theme)):
        if given and to not in PICTURE_FORMATS:
            raise click.UsageError(f"{flag} works only with --to png, vassal or tts.")
    if language and to == "json":
        raise click.UsageError("JSON is for programs, and always has the game's own language.")
    if base_url and to != "tts":
        raise click.UsageError("--base-url works only with --to tts.")
    options = ExportOptions(
        to=to,
        width=width,
        base_url=base_url,
        everything=everything,
        build=BuildOptions(paper=paper, theme=theme),
        language=language,
        force=force,
    )
    try:
        with progress_bar("Exporting") as progress:
            result = export(game, options, out, root, progress)
    except GameError as error:
        show_errors_and_warnings(error.findings)
        remark("Nothing was exported; earlier files are unchanged")
        sys.exit(1)
    show_errors_and_warnings(result.findings)
    for path in result.paths:
        show_file(path)
    finish_writing(out, result.cleanup)
    for line in result.left_out:
        remark(f"Left out: {line}")
    show_info(*result.remarks)
    if not result.paths:
        remark(f"Nothing was exported: {to} needs a {_NEEDS[to]}")
        sys.exit(1)
