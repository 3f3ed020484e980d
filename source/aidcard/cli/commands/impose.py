"""`aidcard impose`"""

import re
import sys
from pathlib import Path
from typing import Literal

import click
from click.core import ParameterSource

from aidcard.builder.options import parse_bleed
from aidcard.cli.options import (
    bleed_option,
    force_option,
    language_option,
    out_option,
    root_option,
    theme_option,
)
from aidcard.cli.report import (
    counted,
    progress_bar,
    remark,
    show_errors_and_warnings,
    show_file,
    show_info,
)
from aidcard.diagnostics import GameError, printable
from aidcard.model.ranges import plain_dashes
from aidcard.model.scalars import MM
from aidcard.model.theme import ThemeName

_MAX_OFFSET = 5
_NUMBER = r"\s*([+-]?(?:[0-9]{1,4}(?:\.[0-9]{1,4})?|\.[0-9]{1,4}))\s*(?:mm)?\s*"


def _parse_offset(_: click.Context, __: click.Parameter, typed: str | None) -> tuple[float, float]:
    if typed is None:
        return 0, 0
    if not (match := re.fullmatch(f"{_NUMBER},{_NUMBER}", plain_dashes(typed))):
        raise click.BadParameter(
            "write two numbers in millimetres, such as --offset=-1.5,0.5; see --test-sheet"
        )
    x, y = map(float, match.groups())
    if max(abs(x), abs(y)) > _MAX_OFFSET:
        raise click.BadParameter(
            f"an offset is at most {_MAX_OFFSET} mm each way. If yours is larger, check that the"
            " printer is set to the right paper, or use --layout fold"
        )
    return x * MM, y * MM


@click.command("impose")
@click.argument("game", required=False)
@click.argument("card", required=False)
@click.option(
    "--layout",
    type=click.Choice(["grid", "fold", "booklet", "poster"], case_sensitive=False),
    default="grid",
    show_default=True,
    help="grid: cards to cut out, printed on both sides. fold: front and back side by side, to"
    " fold. booklet: pages to fold and staple. poster: one large page on several sheets.",
)
@click.option(
    "--paper",
    type=click.Choice(["letter", "a4", "tabloid", "a3"], case_sensitive=False),
    help="The paper in your printer. Cards use the matching US or metric size.",
)
@out_option()
@click.option(
    "--copies",
    type=click.IntRange(1, 100),
    default=1,
    metavar="N",
    help="Copies of each card.",
)
@click.option(
    "--flip",
    type=click.Choice(["long", "short"], case_sensitive=False),
    help="The edge on which your printer turns the paper.  [default: long; short for a booklet]",
)
@click.option(
    "--offset",
    callback=_parse_offset,
    metavar="X,Y",
    help="Move the backs by X,Y mm, to match the fronts.",
)
@theme_option
@bleed_option
@click.option("--test-sheet", is_flag=True, help="Make a test page for measuring --offset.")
@language_option()
@force_option
@root_option
def command(
    game: str | None,
    card: str | None,
    layout: Literal["grid", "fold", "booklet", "poster"],
    paper: str | None,
    out: Path,
    copies: int,
    flip: Literal["long", "short"] | None,
    offset: tuple[float, float],
    theme: ThemeName | None,
    bleed: str | None,
    test_sheet: bool,
    language: str | None,
    force: bool,
    root: Path | None,
) -> None:
    """Arrange cards on sheets of paper for a home printer.

    CARD is the id of a card or a book. Without CARD, all cards are used.
    """
    from aidcard.cli.cleanup import finish_writing
    from aidcard.tasks.impose import CannotImpose, ImposeOptions, impose, write_test_sheet

    options = ImposeOptions(
        layout=layout,
        paper=paper,
        copies=copies,
        flip=flip,
        offset=offset,
        theme=theme,
        bleed=parse_bleed(bleed),
        language=language,
        force=force,
    )
    if options.bleed and layout in ("booklet", "poster"):
        raise click.UsageError("--bleed works only with --layout grid or fold.")
    try:
        if test_sheet:
            _refuse_with_test_sheet("card", "layout", "copies", "theme", "bleed")
            result = write_test_sheet(game, options, out, root)
        elif game is None:
            raise click.UsageError("Name a game, or add --test-sheet.")
        else:
            with progress_bar() as progress:
                result = impose(game, card, options, out, root, progress)
    except GameError as error:
        show_errors_and_warnings(error.findings)
        remark("No sheets were made; earlier files are unchanged")
        sys.exit(1)
    except CannotImpose as error:
        raise click.UsageError(printable(str(error))) from error
    show_errors_and_warnings(result.findings)
    show_info(*result.remarks)
    sheets = f"{counted(result.sheets, 'sheet')} of {result.paper.capitalize()}"
    sides = f"two-sided, flip on {result.flip} edge" if result.flip else "one-sided"
    show_file(result.path, result.type_sizes, f"on {sheets}, {sides}; print at 100%")
    finish_writing(out, result.cleanup)


def _refuse_with_test_sheet(*names: str) -> None:
    context = click.get_current_context()
    for name in names:
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            shown = "CARD" if name == "card" else f"--{name}"
            raise click.UsageError(f"--test-sheet cannot be used with {shown}; remove {shown}.")
