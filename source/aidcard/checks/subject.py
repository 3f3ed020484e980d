"""What a check is given."""

from functools import cached_property
from typing import TypeVar

from aidcard.fonts import Fonts
from aidcard.model.base import Block, Ref, block_of
from aidcard.model.flow import Arrow
from aidcard.model.game import Game
from aidcard.model.links import Index, Named, Unknown
from aidcard.model.sequence import Goto
from aidcard.model.walk import walk

T = TypeVar("T")


class Subject:
    def __init__(self, game: Game, fonts: Fonts) -> None:
        self.game, self.fonts = game, fonts
        self.index = Index(game)

    @cached_property
    def _everything(self) -> list[object]:
        return list(walk(self.game, object))

    @cached_property
    def jumps(self) -> dict[str, tuple[Ref, Named | Unknown]]:
        """By the address of each `goto` and arrow: what it names, and where that leads."""
        jumps: list[Goto | Arrow] = [*self.every(Goto), *self.every(Arrow)]
        return {each.at: (each.to, self.index.jump(each.to.name, each.to.at)) for each in jumps}

    def target(self, jump: Goto | Arrow) -> str:
        """The address that a jump leads to; empty if it names nothing."""
        _, found = self.jumps[jump.at]
        return found.thing.at if isinstance(found, Named) else ""

    def entered(self, block: Block) -> list[str]:
        """The addresses in a block that a `goto` or an arrow of another block leads to."""
        outside = (found for at, (_, found) in self.jumps.items() if block_of(at) != block.at)
        return [each.thing.at for each in outside if isinstance(each, Named) and each.home is block]

    def every(self, kind: type[T]) -> list[T]:
        return [thing for thing in self._everything if isinstance(thing, kind)]
