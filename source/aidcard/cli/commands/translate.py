"""`aidcard translate`"""

import sys
from pathlib import Path

import click

from aidcard.cli.options import root_option
from aidcard.cli.report import counted, quote_path, remark, show_errors, show_file
from aidcard.diagnostics import GameError
from aidcard.locales import is_known, name_of


@click.command("translate")
@click.argument("game")
@click.argument("language")
@click.option(
    "--to-spreadsheet",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the texts to a new Excel workbook, for a translator.",
)
@click.option(
    "--from-spreadsheet",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Take the translations from such a workbook.",
)
@click.option(
    "--split",
    metavar="TEXT",
    multiple=True,
    help="Give this text an entry for each block, where it needs several translations.",
)
@click.option(
    "--words", is_flag=True, help="Also list the words that aidcard adds, to change them."
)
@root_option
def command(
    game: str,
    language: str,
    to_spreadsheet: Path | None,
    from_spreadsheet: Path | None,
    split: tuple[str, ...],
    words: bool,
    root: Path | None,
) -> None:
    """Start a translation, or bring it up to date with the game.

    LANGUAGE is a code such as fr or pt-BR. It writes translations/LANGUAGE.po in the game's folder,
    which Poedit, Weblate and Crowdin open.
    """
    from aidcard.project.games import load_and_check
    from aidcard.project.saving import save_changes
    from aidcard.tasks.translate import TranslationFile, spreadsheet

    if to_spreadsheet and to_spreadsheet.suffix.lower() != ".xlsx":
        raise click.UsageError("The name of the spreadsheet must end in .xlsx.")
    if to_spreadsheet and to_spreadsheet.exists():
        message = f"{to_spreadsheet} exists, and may have someone's work in it. Use another name."
        raise click.UsageError(message)
    try:
        file = TranslationFile(load_and_check(game, root), language, root)
        taken = (
            spreadsheet.read_workbook(from_spreadsheet, file.language) if from_spreadsheet else {}
        )
        count = file.translate(taken)
        for text in split:
            file.split(text)
        if words:
            file.add_built_in_words()
        file.update()
        sheet = {to_spreadsheet: (b"", spreadsheet.workbook_of(file))} if to_spreadsheet else {}
        save_changes(file.changes() | sheet)
    except GameError as error:
        show_errors(error.findings)
        remark("No file was changed")
        sys.exit(1)
    for path in (file.path, *sheet):
        show_file(path)
    if from_spreadsheet:
        remark(f"Took {counted(count, 'translation')} from {from_spreadsheet.name}")
    if not is_known(file.language):
        remark(f"aidcard does not know the code {file.language}; check that it is your language's")
    counts, name = file.counts, name_of(file.language, "en")
    progress = f"{name}: {counts['current']} of {counted(counts.total(), 'text')} translated"
    rest = (f"{counts[state]} {state}" for state in ("stale", "missing") if counts[state])
    remark(", ".join((progress, *rest)))
    if counts["differs"]:
        check = f"aidcard check {quote_path(Path(game))}"
        remark(
            f"{counted(counts['differs'], 'translation')} with other numbers or links; run: {check}"
        )
