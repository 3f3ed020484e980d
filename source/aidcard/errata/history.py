"""Build the list of changes for each release in a game's `revisions`."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from aidcard.diagnostics import GameError, Problem
from aidcard.document.book.passages import Passage
from aidcard.document.inline import Inline, Paragraph
from aidcard.errata.comparing import RevisionPair, since
from aidcard.errata.links import link_to, web_addresses
from aidcard.project.games import CheckedGame, StrPath
from aidcard.project.revisions import LoadedRevision
from aidcard.project.sharing import shared_revisions

# The heading and the passages of each revision, latest first.
History = list[tuple[str, list[Passage]]]


def history_of(checked: CheckedGame, root: StrPath | None) -> tuple[History, list[Problem]]:
    """Return the history. A release that cannot be loaded is left out, with a problem."""
    game, latest = checked.game, LoadedRevision(checked, "")
    file = Path(checked.loaded.places.whole.source.name)
    releases, problems = [], []
    for release in game.revisions:
        try:
            releases.append(since(release.name.source, latest, file, root))
        except GameError as error:
            message = f"the revision {release.name.source} is left out of the page of changes"
            problems.append(
                Problem("lost-revision", release.at, message, error.findings[0].message)
            )
    *releases, latest = shared_revisions(*releases, latest)
    pairs = [RevisionPair(old, new) for old, new in pairwise([*releases, latest])]
    if pairs:
        problems += pairs[-1].problems()
    history: History = []
    links = web_addresses(latest.checked.index) if pairs else {}
    for n, pair in reversed(list(enumerate(pairs))):
        if pair.changes or pair.new is not latest:
            errata = pair.errata(pair.new.checked.context)
            errata = replace(errata, link=partial(link_to, links, pairs[n:]))
            passages = list(errata.passages(f"revision-{n + 1}", with_questions=not history))
            no_changes = Passage("text", "", body=(Paragraph((Inline(game.say("errata-none")),)),))
            history.append((errata.span, passages or [no_changes]))
    return history, problems
