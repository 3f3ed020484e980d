"""`aidcard check`"""

import sys
from pathlib import Path

import click

from aidcard.api import check
from aidcard.cli.formats import FORMATS
from aidcard.cli.options import format_option, language_option, root_option, shop_option
from aidcard.cli.report import count_findings, remark, show_findings
from aidcard.diagnostics import CODES, suggest


def _explain(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is None or context.resilient_parsing:
        return
    if (code := CODES.get(name)) is None:
        hint = suggest(name, CODES, f"the codes are {', '.join(CODES)}")
        raise click.BadParameter(f"no finding has the code `{name}`; {hint}")
    text = f"{code.meaning}\n\n{code.advice}"
    if code.waivable:
        text += f"\n\nIf the game is correct as it is, add: allow: {{{name}: your reason}}"
    click.echo(f"{code.severity}[{name}]\n\n{click.wrap_text(text, preserve_paragraphs=True)}")
    context.exit()


@click.command("check")
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@click.option("--layout", is_flag=True, help="Also check that everything fits on the pages.")
@shop_option(help="Also check the pages against what this print shop asks for.")
@language_option("languages", multiple=True, help="Check only this translation, and not all.")
@format_option(*FORMATS)
@click.option(
    "--explain",
    metavar="CODE",
    is_eager=True,
    expose_value=False,
    callback=_explain,
    help="Explain a code, such as roll-gap, and how to fix the problem.",
)
@root_option
def command(
    games: tuple[str, ...],
    strict: bool,
    layout: bool,
    shop: str | None,
    languages: tuple[str, ...],
    form: str,
    root: Path | None,
) -> None:
    """Find mistakes in a game, without changing any file.

    GAME is a YAML file, a folder with a game.yaml file, or the name of an example game.
    """
    checked = (
        check(g, layout=layout, shop=shop, language=languages or "all", root=root) for g in games
    )
    findings = [finding for found in checked for finding in found]
    if form == "text":
        show_findings(findings, err=False)
        remark(count_findings(findings))
    elif text := FORMATS[form](findings):
        click.echo(text)
    failing = ("error", "warning") if strict else ("error",)
    sys.exit(int(any(finding.severity in failing for finding in findings)))
