"""What a check is given."""

from functools import cached_property
from typing import TypeVar

from aidcard.fonts import Fonts
from aidcard.model.game import Game
from aidcard.model.links import Index
from aidcard.model.walk import walk

T = TypeVar("T")


class Subject:
    def __init__(self, game: Game, fonts: Fonts) -> None:
        self.game, self.fonts = game, fonts
        self.index = Index(game)

    @cached_property
    def _everything(self) -> list[object]:
        return list(walk(self.game, object))

    def every(self, kind: type[T]) -> list[T]:
        return [thing for thing in self._everything if isinstance(thing, kind)]
