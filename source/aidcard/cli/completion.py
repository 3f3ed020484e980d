"""Shell completion for games, ids and finding codes. Click completes commands and options.

The name of a parameter selects its completion, so `game` works the same in every command.
"""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from aidcard.model.game import Game

_NameLister = Callable[[click.Context], Iterable[str]]


def add_completion(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.name in _COMPLETIONS:
            parameter.type = _CompletedString(*_COMPLETIONS[parameter.name])


class _CompletedString(click.types.StringParamType):
    def __init__(self, names: _NameLister, or_files: bool) -> None:
        self._names, self._or_files = names, or_files

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem[Any]]":
        from click.shell_completion import CompletionItem

        names = [name for name in self._names(ctx) if name.startswith(incomplete)]
        if self._or_files and not names:
            return [CompletionItem(incomplete, type="file")]
        # Bash completes either file names or our words, not both, so we add the files ourselves.
        names += _games_here(incomplete) if self._or_files else ()
        return [CompletionItem(name) for name in dict.fromkeys(names)]


def _games_here(start: str) -> list[str]:
    found = (entry for entry in os.scandir() if entry.name.startswith(start))
    return sorted(
        f"{entry.name}/" if entry.is_dir() else entry.name
        for entry in found
        if (entry.is_dir() or entry.name.endswith((".yaml", ".yml")))
        and entry.name.isprintable()
        and not entry.name.startswith(".")
    )


def _bundled(_: click.Context) -> Iterable[str]:
    from aidcard.resources import bundled_examples

    return bundled_examples()


def _codes(_: click.Context) -> Iterable[str]:
    from aidcard.diagnostics import CODES

    return sorted(CODES)


def _ids(select: "Callable[[Game], Iterable[Any]]") -> _NameLister:
    """Return a completer for the ids that `select` picks from the game on the command line."""

    def ids(context: click.Context) -> Iterable[str]:
        from aidcard.loader import load_file
        from aidcard.model.base import ID
        from aidcard.project.games import find_game

        name, file = find_game(os.path.expanduser(context.params.get("game") or ""))  # noqa: PTH111
        game = load_file(name, file, context.params.get("root")).game
        # The file may be a download, so pass nothing but valid ids to the shell.
        return (item.id for item in (select(game) if game else ()) if ID.fullmatch(item.id))

    return ids


_GAME, _FILE = (_bundled, True), (lambda _: (), True)
_COMPLETIONS: dict[str | None, tuple[_NameLister, bool]] = {
    **dict.fromkeys(("game", "games", "old", "new"), _GAME),
    **dict.fromkeys(("files", "into", "since"), _FILE),
    "card": (_ids(lambda game: [*game.printed_cards, *(b for b in game.books if b.rules)]), False),
    "table": (_ids(lambda game: (table for table in game.tables if table.roll)), False),
    "explain": (_codes, False),
}
