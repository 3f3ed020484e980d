"""Cache each block's results between saves, for the live preview."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar, cast

from aidcard.analysis.index import GameIndex
from aidcard.document.resolver import DocumentContext
from aidcard.model.assets import Image
from aidcard.model.base import Block
from aidcard.model.book import Rule
from aidcard.model.game import Game
from aidcard.model.table import Table
from aidcard.theme.pictures import address, collecting

T = TypeVar("T")


class BlockCache:
    """Keeps a block's results while the block, and all that it can see of the game, is unchanged.

    Use one cache for one set of build options. Nothing is cached until `seen` has been called.
    """

    def __init__(self) -> None:
        self._shared: object = None
        self._blocks: dict[str, tuple[Block, dict[Hashable, tuple[object, dict[str, Image]]]]] = {}

    def seen(self, context: DocumentContext) -> None:
        """Record the game in `context` as the current version, and drop the outdated results."""
        assets = context.assets
        shared = _shared_parts(context.index), replace(assets, layouts={})
        old = self._blocks if shared == self._shared else {}
        self._shared = shared
        self._blocks = {
            name: old[name] if name in old and old[name][0] == block else (block, {})
            for name, block in context.index.blocks.items()
        }

    def get(self, block: str, key: Hashable, make: Callable[[], T]) -> T:
        """Return the result named `key` for a block's id, and make it if it is not cached.

        The images that a cached result names are collected again.
        """
        results = self._blocks[block][1] if block in self._blocks else {}
        if key not in results:
            with collecting(images := dict[str, Image]()):
                results[key] = make(), images
        result, images = results[key]
        for image in images.values():
            address(image)
        return cast(T, result)


def _shared_parts(index: GameIndex) -> Game:
    """Return the parts of a game that can affect how other blocks are printed.

    It removes what only its own block or rule prints, such as a table's grid. A key that it fails
    to remove only causes more cache misses.
    """
    game = index.game
    users = [table for table in game.tables if index.lenders(table)]
    sharing_modifiers = {member.id for table in users for member in (table, *index.lenders(table))}

    def block(source: Any, **more: object) -> Any:
        return replace(source, text=None, notes=(), **more)

    def table(source: Table) -> Any:
        modifiers = {} if source.id in sharing_modifiers else {"modifiers": (), "shifts": ()}
        return block(source, grid=None, legend=(), footnotes=(), procedure=(), **modifiers)

    def rule(source: Rule) -> Rule:
        remarks: dict[str, Any] = dict.fromkeys(
            ("exception", "example", "play_note", "design_note"), ()
        )
        text = None if source.title or index.numbers[source.at] else source.text
        return replace(source, text=text, rules=tuple(map(rule, source.rules)), **remarks)

    return replace(
        game,
        tables=tuple(map(table, game.tables)),
        notes=tuple(map(block, game.notes)),
        books=tuple(replace(book, rules=tuple(map(rule, book.rules))) for book in game.books),
    )
