"""`aidcard import`"""

import sys
from pathlib import Path

import click

from aidcard.cli.options import root_option
from aidcard.cli.report import count_findings, counted, remark, show_findings
from aidcard.diagnostics import GameError
from aidcard.model.base import ParseError
from aidcard.model.dice import Roll

_KINDS = ("table", "sequence", "flow", "book")


def _parse_roll(context: click.Context, _: click.Parameter, typed: str | None) -> str | None:
    try:
        return None if typed is None else "".join(Roll.parse(typed).source.lower().split())
    except ParseError as error:
        raise click.BadParameter(f"{error}; {error.hint}") from error


def _parse_corrections(
    context: click.Context, _: click.Parameter, typed: tuple[str, ...]
) -> dict[str, str]:
    pairs = [text.partition("=") for text in typed]
    if not all(name and choice for name, _, choice in pairs):
        raise click.BadParameter("write a guess's id, = and your choice, as in die-1a2b3c4d=2d6")
    return {name.strip(): choice.strip().lower() for name, _, choice in pairs}


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--as",
    "kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    help="What the files contain. Without this option, aidcard guesses.",
)
@click.option(
    "--roll", metavar="DICE", callback=_parse_roll, help="The dice for the tables, such as 2d6."
)
@click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the game to this file, instead of showing it.",
)
@click.option("--force", is_flag=True, help="Let -o replace an existing file.")
@click.option(
    "--into", metavar="GAME", help="Add to this game. The rest of its file stays the same."
)
@click.option("--all", "whole", is_flag=True, help="List every guess, with the way to correct it.")
@click.option(
    "--correct",
    "corrections",
    metavar="ID=CHOICE",
    multiple=True,
    callback=_parse_corrections,
    help="Correct a guess that --all lists. Give it once for each guess.",
)
@root_option
def command(
    files: tuple[str, ...],
    kind: str | None,
    roll: str | None,
    out: Path | None,
    force: bool,
    into: str | None,
    whole: bool,
    corrections: dict[str, str],
    root: Path | None,
) -> None:
    """Make a game from your tables, outlines, rules or charts.

    FILE can be a PDF, Word (.docx), HTML, Markdown, text, Excel (.xlsx), CSV, TSV, Mermaid or DOT
    file, or a folder of such files. Write - to read from standard input.
    """
    if out and into:
        raise click.UsageError("Use either -o or --into, not both.")
    if force and not out:
        raise click.UsageError("--force works only with -o. Add -o, or remove --force.")
    if root and not into:
        raise click.UsageError("--root works only with --into. Add --into, or remove --root.")
    from aidcard.importers.parts import CannotImport
    from aidcard.importers.report import is_shortened, report, summary
    from aidcard.tasks.import_ import import_files

    try:
        result = import_files(
            files,
            kind=kind,
            roll=roll,
            out=out,
            into=into,
            force=force,
            root=root,
            corrections=corrections,
        )
    except CannotImport as error:
        remark(str(error))
        sys.exit(1)
    except GameError as error:
        show_findings(error.findings, err=True)
        sys.exit(1)
    if not result.file:
        # Write bytes, so that Windows does not change the line ends.
        click.echo(result.text.encode(), nl=False)
    for line in report(result.records, whole=whole):
        remark(line)
    if not whole and is_shortened(result.records):
        remark("Add `--all` to see every guess, and how to correct it.")
    remark(summary(result.comparison))
    counts = (counted(len(ids), name.removesuffix("s")) for name, ids in result.made.items())
    where = f" {'into' if into else 'to'} {result.file}" if result.file else ""
    found = f"`aidcard check` reports {count_findings(result.findings)}"
    found += " in what was added" if into else ""
    remark(f"Imported {', '.join(counts)}{where}; {found}.")
