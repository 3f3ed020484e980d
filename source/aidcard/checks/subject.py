"""What a check is given."""

from functools import cached_property
from typing import TypeVar

from aidcard.fonts import Fonts
from aidcard.model.base import Block
from aidcard.model.flow import Arrow
from aidcard.model.game import Game
from aidcard.model.links import Index, Named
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

    def entered(self, block: Block) -> list[str]:
        """The addresses in a block that a `goto` or an arrow of another block leads to."""
        inside = f"{block.at}/"
        return [to for at, to in self._jumps if to.startswith(inside) and not at.startswith(inside)]

    @cached_property
    def _jumps(self) -> list[tuple[str, str]]:
        jumps: list[Goto | Arrow] = [*self.every(Goto), *self.every(Arrow)]
        found = [(each.at, self.index.jump(each.to.name, each.to.at)) for each in jumps]
        return [(at, named.thing.at) for at, named in found if isinstance(named, Named)]

    def every(self, kind: type[T]) -> list[T]:
        return [thing for thing in self._everything if isinstance(thing, kind)]
