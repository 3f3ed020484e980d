"""The options that commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from aidcard.builder.options import parse_bleed
from aidcard.model.base import ParseError
from aidcard.model.theme import THEMES
from aidcard.resources import shop_names

_Command = TypeVar("_Command", bound=Callable[..., None])

out_option = partial(
    click.option,
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    default="build",
    show_default=True,
    metavar="DIR",
    help="Write the files to DIR/<game>/.",
)
paper_option = partial(
    click.option,
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="Use the matching US (letter) or metric (a4) size for each card.",
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Also replace files that you changed, or that this game did not write.",
)
root_option = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Let a game use any file in DIR, not only the files in its own folder.",
)
language_option = partial(
    click.option,
    "--language",
    metavar="CODE",
    help="Use this translation, such as fr, instead of the game's own language.",
)
theme_option = click.option(
    "--theme",
    type=click.Choice(THEMES, case_sensitive=False),
    help="Use this theme instead of the game's theme.",
)
shop_option = partial(click.option, "--shop", type=click.Choice(shop_names(), case_sensitive=False))


def format_option(*forms: str) -> Callable[[_Command], _Command]:
    choices = click.Choice(["text", *forms], case_sensitive=False)
    text = "The output format. `text` is for people; the others are for programs."
    return click.option("--format", "form", type=choices, default="text", help=text)


def _validate_bleed(context: click.Context, _: click.Parameter, typed: str | None) -> str | None:
    try:
        parse_bleed(typed)
    except ParseError as error:
        raise click.BadParameter(f"{error}; {error.hint}") from error
    return typed


bleed_option = click.option(
    "--bleed",
    metavar="LENGTH",
    callback=_validate_bleed,
    help="Extend colours this far past the cut edge, for example 3mm.",
)
