"""`export`: writes a game in the formats of other programs."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import NOWHERE, Finding, GameError, Problem
from aidcard.document.resolver import DocumentContext
from aidcard.exporters.bundle import ExportBundle, ExportTooLarge
from aidcard.model.game import Shared
from aidcard.output import Cleanup, CleanupPolicy, Origin, write_outputs
from aidcard.project.games import CheckedGame, StrPath
from aidcard.project.languages import load_valid_in
from aidcard.project.sharing import with_game
from aidcard.runtime.progress import Progress, unheard
from aidcard.sharing import Sharing, report

PICTURE_FORMATS = ("png", "vassal", "tts")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    to: str
    # In pixels. None uses the format's default.
    width: int | None = None
    # It ends with a slash.
    base_url: str | None = None
    # Include what is private or on no card, and the `unsure` notes.
    everything: bool = False
    build: BuildOptions = field(default_factory=BuildOptions)
    language: str | None = None
    force: bool = False


@dataclass(frozen=True)
class ExportResult:
    paths: tuple[Path, ...]
    findings: tuple[Finding, ...]
    left_out: tuple[str, ...]
    remarks: tuple[str, ...]
    cleanup: Cleanup


def export(
    game: StrPath,
    options: ExportOptions,
    out: StrPath,
    root: StrPath | None,
    progress: Progress = unheard,
) -> ExportResult:
    """Export a game. If it has errors, raise `GameError` and change no file."""
    checked, left_out, remarks = _choose_content(
        load_valid_in(game, root, options.language), options.everything
    )
    # Every file of `build` has a suffix, so none has the name of this folder.
    origin = Origin.of(checked)
    folder = Path(out, origin.name, "-".join(filter(None, (options.to, origin.language))))
    problems: list[Problem] = []
    try:
        if options.to in PICTURE_FORMATS:
            bundle, problems = _export_pictures(checked, options, folder, progress)
        else:
            bundle = _export_text(checked.context, checked.loaded.name, options.to)
    except ExportTooLarge as error:
        problem = Problem("too-large", NOWHERE, *error.args)
        raise GameError(checked.with_problems([problem])) from error
    findings = checked.with_problems(problems)
    cleanup = write_outputs(
        Path(out),
        folder.parent,
        bundle.files,
        origin,
        CleanupPolicy("export", supersedes=["export"]),
        subfolder=folder.name,
        private=bundle.files if options.everything else (),
        force=options.force,
        findings=findings,
    )
    paths = tuple(folder / name for name in bundle.files)
    return ExportResult(
        paths, findings, (*left_out, *bundle.left_out), (*remarks, *bundle.notes), cleanup
    )


def _choose_content(
    checked: CheckedGame, everything: bool
) -> tuple[CheckedGame, list[str], list[str]]:
    """Return the part of a game to export, what that leaves out, and remarks for the author."""
    if everything:
        whole = replace(checked.game, shared=Shared(default_card=not checked.game.cards))
        remark = "these files include what is private or on no card; do not give them to players"
        return with_game(checked, whole), [], [remark]
    sharing = Sharing(checked.game)
    remarks = [*report.private_files(sharing, written=False), *report.doubts(sharing)]
    if left_out := report.left_out(sharing):
        remarks.append("for a complete copy for your own use, add --everything")
    return with_game(checked, sharing.game), left_out, remarks


def _export_text(context: DocumentContext, name: str, to: str) -> ExportBundle:
    from aidcard.exporters.data import export_json
    from aidcard.exporters.foundry import export_foundry
    from aidcard.exporters.markdown import export_markdown
    from aidcard.exporters.mermaid import export_mermaid
    from aidcard.exporters.spreadsheet import export_csv

    if to == "json":
        return export_json(context, name)
    return {
        "csv": export_csv,
        "markdown": export_markdown,
        "mermaid": export_mermaid,
        "foundry": export_foundry,
    }[to](context)


def _export_pictures(
    checked: CheckedGame, options: ExportOptions, folder: Path, progress: Progress
) -> tuple[ExportBundle, list[Problem]]:
    from aidcard.exporters.pictures import export_png
    from aidcard.exporters.tts import export_tts
    from aidcard.exporters.vassal import export_vassal
    from aidcard.tasks.export_pages import print_pages

    game, context, name = checked.game, checked.context, checked.loaded.name
    pages, problems, too_large = print_pages(checked, options.build, options.to != "tts", progress)
    if options.to == "png":
        bundle = export_png(pages, options.width)
    elif options.to == "vassal":
        bundle = export_vassal(context, name, pages, options.width)
    else:
        bundle = export_tts(context, name, pages, options.width, options.base_url or "")
        placed = {ref.name for card in game.printed_cards for ref in card.placed}
        unplaced = (b for b in game.blocks if b.id not in placed and not b.elsewhere)
        bundle.omit("the blocks that are on no card:", unplaced)
        if bundle.files and not options.base_url:
            bundle.notes.append(
                "Tabletop Simulator cannot find the pictures yet; put them on the web, and export"
                " again with their folder's address as --base-url; to play on this computer only,"
                f" add --base-url {folder.resolve().as_uri()}/"
            )
    if game.uses_our_icons and bundle.files:
        # A picture of one panel has no footer to carry the credit.
        bundle.add("credits", ".txt", f"{game.say('icon-credit')}\n".encode())
    bundle.omit("the panels that are too large for one picture:", too_large)
    bundle.omit("the books:", (book for book in game.books if book.rules))
    return bundle, problems
