"""`aidcard build`"""

import os
import sys
from pathlib import Path
from typing import Literal

import click

from aidcard.api import build_games
from aidcard.builder.options import BuildOptions, parse_bleed
from aidcard.cli.cleanup import show_cleanup, update_front_page
from aidcard.cli.options import (
    bleed_option,
    force_option,
    language_option,
    out_option,
    paper_option,
    root_option,
    shop_option,
    theme_option,
)
from aidcard.cli.report import (
    count_findings,
    progress_bar,
    quote_path,
    remark,
    show_errors_and_warnings,
    show_file,
    show_info,
)
from aidcard.diagnostics import Finding, GameError
from aidcard.model.base import ParseError
from aidcard.model.theme import ThemeName
from aidcard.output import without_case
from aidcard.project.games import find_game
from aidcard.resources import bundled_examples


@click.command("build")
@click.argument("games", metavar="GAME...", nargs=-1)
@click.option("--examples", is_flag=True, help="Build the example games that come with aidcard.")
@out_option()
@paper_option()
@theme_option
@bleed_option
@shop_option(help="Write the files that this print shop, or this standard, asks for.")
@click.option(
    "--profile",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="With --shop: convert the colours with the shop's own ICC profile.",
)
@click.option("--crop-marks", is_flag=True, help="With --shop: add marks that show where to cut.")
@language_option(
    "languages",
    multiple=True,
    help="Build this translation, such as fr, or all languages with `all`. It can be repeated.",
)
@click.option("--only", type=click.Choice(["pdf", "html"]), help="Write only this type of file.")
@click.option("--single-file", is_flag=True, help="Write one HTML file that contains everything.")
@click.option("--public", is_flag=True, help="Write no private files, and delete earlier ones.")
@click.option("--draft", is_flag=True, help="Build even with errors. Each page is marked DRAFT.")
@click.option("--no-cache", is_flag=True, help="Make everything again; do not use or save a cache.")
@force_option
@root_option
def command(
    games: tuple[str, ...],
    examples: bool,
    out: Path,
    paper: Literal["letter", "a4"] | None,
    theme: ThemeName | None,
    bleed: str | None,
    shop: str | None,
    profile: Path | None,
    crop_marks: bool,
    languages: tuple[str, ...],
    only: Literal["pdf", "html"] | None,
    single_file: bool,
    public: bool,
    draft: bool,
    no_cache: bool,
    force: bool,
    root: Path | None,
) -> None:
    """Make a game's cards and books, as PDFs and web pages.

    GAME is a YAML file, a folder with a game.yaml file, or the name of an example game.
    """
    wanted = [*games, *(map(str, bundled_examples().values()) if examples else ())]
    if not wanted:
        raise click.UsageError("Name a game, or add --examples.")
    if single_file and only == "pdf":
        raise click.UsageError("--single-file writes HTML, so it cannot be used with --only pdf.")
    failed = pages_changed = False
    options = BuildOptions(
        paper=paper,
        theme=theme,
        bleed=parse_bleed(bleed),
        only=only,
        draft=draft,
        single_file=single_file,
        public=public,
        languages=languages or (("all",) if examples and not games else ()),
        cache=not no_cache,
    )
    try:
        options = options.for_shop(shop, crop_marks, profile)
    except ParseError as error:
        raise click.UsageError(f"{error}; {error.hint}") from error
    by_name = _by_folder_name(wanted)
    for name, finish in build_games(by_name, out, options, root, force):
        remark(f"Building {name}")
        try:
            with progress_bar() as progress:
                built = finish(progress)
        except GameError as error:
            _show_findings(name, by_name[name], error.findings)
            remark(f"{name} was not built; its earlier files are unchanged")
            failed = True
            continue
        _show_findings(name, by_name[name], built.findings)
        paths = (*built.removed, *(output.path for output in built.outputs))
        pages_changed |= any(path.name == "index.html" for path in paths)
        names = {output.path.name for output in built.outputs if output.path.suffix != ".js"}
        if names <= {"index.html"} and not failed and not single_file:
            remark(f"{name} has no blocks, so it has no card")
        for output in built.outputs:
            show_file(output.path, output.type_sizes)
        show_cleanup(built)
        show_info(*built.remarks)
        failed |= any(path in built.private for path, _ in built.kept)
    if pages_changed:
        update_front_page(out, create=only != "pdf" and not single_file, force=force)
    sys.exit(int(failed))


def _by_folder_name(games: list[str]) -> dict[str, str]:
    """Return each game once, by the name of its output folder. Refuse two with one name."""
    named: dict[str, tuple[str, str]] = {}
    for game in games:
        name, file = find_game(game)
        first = named.setdefault(without_case(name), (name, game))[1]
        files = find_game(first)[1], file
        if first != game and not (all(map(os.path.exists, files)) and os.path.samefile(*files)):  # noqa: PTH121
            message = f"{first} and {game} would both be written to the folder {name}."
            raise click.UsageError(f"{message} Rename one, or build it with another -o.")
    return dict(named.values())


def _show_findings(name: str, game: str, findings: tuple[Finding, ...]) -> None:
    show_errors_and_warnings(findings)
    summary = f"{name}: {count_findings(findings)}"
    if any(finding.severity == "note" for finding in findings):
        remark(f"{summary}; to read the notes, run: aidcard check {quote_path(Path(game))}")
    elif findings:
        remark(summary)
