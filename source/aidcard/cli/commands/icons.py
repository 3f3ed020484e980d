"""`aidcard icons`"""

import click

from aidcard.model.bundled_pictures import icon_names


@click.command("icons")
@click.argument("words", nargs=-1, metavar="[WORD]...")
def command(words: tuple[str, ...]) -> None:
    """Find one of aidcard's icons by name.

    It lists those whose names contain every WORD, ready to paste into a text. The names are
    in English. game-icons.net shows the icons under the same names.
    """
    wanted = [word.casefold().replace(" ", "-") for word in words]
    names = [name for name in icon_names() if all(word in name for word in wanted)]
    if not names:
        raise click.ClickException("no icon has those words in its name; try fewer or other words")
    click.echo("\n".join(f"[[icon:{name}]]" for name in names))
