"""Make the game that players may see: what cards and books print or link to, unless private.

All shared outputs are made from that game, so no page or export has to filter for itself.
"""

from functools import cached_property

from aidcard.analysis.index import GameIndex
from aidcard.model.base import Element
from aidcard.model.display import SpaceMark
from aidcard.model.game import Game
from aidcard.model.table import Mark
from aidcard.model.walk import changed, rebuilt, walk
from aidcard.sharing.privacy import Privacy
from aidcard.sharing.pruning import prune
from aidcard.sharing.reach import Reachable


class Sharing:
    """The versions of a game for the author and for players.

    With `doubts`, the `unsure` notes are kept, whatever the game says. For an earlier revision,
    pass the newest one's `Sharing` as `latest`, because what is private now may not have been
    marked as private then.
    """

    def __init__(self, game: Game, doubts: bool = False, latest: "Sharing | None" = None) -> None:
        self.doubts = sum(1 for element in walk(game, Element) if element.unsure)
        self.prints_doubts: bool = latest.prints_doubts if latest else game.doubts == "print"
        self.prints_doubts |= doubts or bool(game.shared)
        # It includes everything that is private or on no card.
        self.whole = game if self.prints_doubts or not self.doubts else _without_doubts(game)
        self._latest = latest

    @cached_property
    def privacy(self) -> Privacy:
        return Privacy(GameIndex(self.whole), self._latest.privacy if self._latest else None)

    @cached_property
    def game(self) -> Game:
        """The game for the web reference and the exports."""
        if self.whole.shared:
            return self.whole
        return prune(self.privacy, Reachable(self.privacy).addresses)

    @property
    def printed(self) -> Game:
        """The game for public cards and books, whose links must not reveal anything private."""
        return self.game if self.privacy.addresses else self.whole


def _without_doubts(game: Game) -> Game:
    def change(thing: object) -> object:
        if not isinstance(thing, Element) or not thing.unsure:
            return thing
        # On a display, a mark with no style, text or `unsure` note would shade its spaces.
        if isinstance(thing, Mark | SpaceMark) and not (thing.style or thing.text or thing.colour):
            return None
        return changed(thing, unsure=None)

    return changed(rebuilt(game, change), unsure=None)
