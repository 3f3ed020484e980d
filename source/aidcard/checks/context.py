"""The input of every check: the game, its index, its fonts, and cached lists of its elements."""

from collections import defaultdict
from functools import cached_property
from typing import Any, TypeVar

from aidcard.analysis.index import GameIndex, Named, Unknown
from aidcard.model.assets import Assets
from aidcard.model.base import Block, Ref, block_of
from aidcard.model.flow import Arrow
from aidcard.model.game import Game
from aidcard.model.sequence import Goto
from aidcard.model.text import Line
from aidcard.model.walk import walk
from aidcard.text.fonts import Fonts

T = TypeVar("T")


class CheckContext:
    def __init__(self, game: Game, fonts: Fonts, assets: Assets) -> None:
        self.game, self.fonts, self.assets = game, fonts, assets
        self.index = GameIndex(game)
        self._kinds: dict[type, list[Any]] = {}

    @cached_property
    def _everything(self) -> list[object]:
        return list(walk(self.game, object))

    @cached_property
    def _all_but_lines(self) -> list[object]:
        return [part for part in self._everything if not isinstance(part, Line)]

    @cached_property
    def texts(self) -> dict[str, list[Line]]:
        """The lines grouped by source text, so that a check reads equal cells only once."""
        texts = defaultdict(list)
        for line in self.every(Line):
            texts[line.source].append(line)
        return texts

    @cached_property
    def lines_with_links(self) -> list[Line]:
        """The lines that may contain links."""
        return [line for line in self.every(Line) if "[[" in line.source]

    @cached_property
    def jumps(self) -> dict[str, tuple[Ref, Named | Unknown]]:
        """For the address of each `goto` and arrow: the reference, and what it resolves to."""
        jumps: list[Goto | Arrow] = [*self.every(Goto), *self.every(Arrow)]
        return {jump.at: (jump.to, self.index.jump(jump.to.name, jump.to.at)) for jump in jumps}

    def target(self, jump: Goto | Arrow) -> str:
        """Return the address that a jump leads to, or an empty string if its target is unknown."""
        _, found = self.jumps[jump.at]
        return found.thing.at if isinstance(found, Named) else ""

    def entry_points(self, block: Block) -> list[str]:
        """Return the addresses in a block that a `goto` or an arrow of another block leads to."""
        return self._entries.get(block.at, [])

    @cached_property
    def _entries(self) -> dict[str, list[str]]:
        entries = defaultdict(list)
        for at, (_, found) in self.jumps.items():
            if isinstance(found, Named) and (home := found.home or found.thing).at != block_of(at):
                entries[home.at].append(found.thing.at)
        return entries

    def every(self, kind: type[T]) -> list[T]:
        """Return all parts of the game that have the given type."""
        if kind not in self._kinds:
            lines = kind is object or issubclass(kind, Line)
            parts = self._everything if lines else self._all_but_lines
            self._kinds[kind] = [part for part in parts if isinstance(part, kind)]
        return self._kinds[kind]
