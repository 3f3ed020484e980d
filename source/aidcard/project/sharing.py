"""Reduces a checked game to what players may see, for exports, errata and the page of changes."""

from dataclasses import replace
from typing import Any

from aidcard.checks import CheckContext
from aidcard.diff.renames import earlier_versions
from aidcard.model.game import Game
from aidcard.model.walk import rebuilt
from aidcard.project.games import CheckedGame
from aidcard.project.revisions import LoadedRevision
from aidcard.sharing import Sharing


def with_game(checked: CheckedGame, game: Game) -> CheckedGame:
    """Return a copy of `checked` with another model. Its `loaded` still has the original."""
    return replace(checked, check_context=CheckContext(game, checked.fonts, checked.loaded.assets))


def as_printed(revision: LoadedRevision) -> LoadedRevision:
    """Return a revision without the `unsure` notes that its cards do not print."""
    whole = Sharing(revision.checked.game).whole
    if whole is revision.checked.game:
        return revision
    return replace(revision, checked=with_game(revision.checked, whole))


def shared_revisions(*revisions: LoadedRevision) -> list[LoadedRevision]:
    """Reduce each revision to what players may see.

    What is private in the last revision is also removed from the earlier ones.
    """
    latest = Sharing(revisions[-1].checked.game)
    sharings = [latest]
    for revision in reversed(revisions[:-1]):
        sharings.insert(0, Sharing(_with_renamed_private(revision, sharings), latest=latest))
    return [
        replace(revision, checked=with_game(revision.checked, sharing.game))
        for revision, sharing in zip(revisions, sharings, strict=True)
    ]


def _with_renamed_private(revision: LoadedRevision, later: list[Sharing]) -> Game:
    """Return the revision's game, with `private` set on parts that later revisions keep private.

    Parts are matched by their text, because their ids may have changed.
    """
    index, found = revision.checked.index, set[str]()
    for privacy in {later[0].privacy, later[-1].privacy}:
        if privacy.addresses:
            found.update(earlier_versions(index, privacy.index, privacy.addresses))

    def mark(part: Any) -> object:
        return (
            replace(part, private=True) if hasattr(part, "private") and part.at in found else part
        )

    return rebuilt(index.game, mark) if found else index.game
