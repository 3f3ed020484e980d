"""Compare two loaded revisions: list their changes, and find the cards that are out of date."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from aidcard.analysis.index import GameIndex
from aidcard.diagnostics import Finding, GameError, Problem
from aidcard.diff import Comparison, Revision
from aidcard.diff.change import Change
from aidcard.document.card import CardDocument, resolve_card
from aidcard.document.inline import plain
from aidcard.document.resolver import DocumentContext
from aidcard.errata.notes import AnnotatedChange, annotate_changes
from aidcard.errata.reprint import outdated_faces
from aidcard.errata.sheet import ErrataSheet, OutdatedCard
from aidcard.model.base import ParseError, heading
from aidcard.model.card import Card
from aidcard.model.errata import Erratum
from aidcard.project.games import CheckedGame, StrPath, find_game
from aidcard.project.revisions import LoadedRevision, on_disk, revision_of
from aidcard.project.sharing import as_printed
from aidcard.syntax.files import inside
from aidcard.theme.palette import palette_of


@dataclass(frozen=True)
class RevisionPair:
    old: LoadedRevision
    new: LoadedRevision

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(_revision(self.old.checked), _revision(self.new.checked))

    @property
    def changes(self) -> list[Change]:
        return self.comparison.changes

    @cached_property
    def notes(self) -> tuple[list[AnnotatedChange], list[Erratum]]:
        """The changes with the author's notes, and the notes that match no change."""
        return annotate_changes(self.changes, self.comparison.old.index, self.comparison.new.index)

    @cached_property
    def restyled(self) -> bool:
        """Whether the theme, fonts or layouts changed, which puts every card out of date."""

        def style(revision: Revision) -> object:
            theme, assets = revision.index.game.theme, revision.assets
            layouts = {name: source.lines for name, source in assets.layouts.items()}
            return theme.base, palette_of(theme), assets.fonts, layouts

        return style(self.comparison.old) != style(self.comparison.new)

    def cards(
        self, before: DocumentContext, after: DocumentContext, paper: str | None = None
    ) -> Iterator[tuple[CardDocument | None, CardDocument]]:
        """Yield the old and new version of each current card. A new card has no old version."""
        old, pairing = self.comparison.old.index, self.comparison.pairing
        # A new order of keys alone must not put a card out of date.
        new, later = (
            GameIndex(pairing.in_old_order(old.game, self.new.checked.game)),
            pairing.later,
        )
        after = replace(after, index=new)

        def key(at: str, card: Card) -> tuple[str, ...]:
            return at, *(side.name for side in card.side)

        earlier = {key(later.get(c.at, c.at and "gone"), c): c for c in old.game.printed_cards}
        for card in new.game.printed_cards:
            was = earlier.get(key(card.at, card))
            yield (
                resolve_card(before, was, paper, False) if was else None,
                resolve_card(after, card, paper, False),
            )

    @cached_property
    def stale(self) -> list[OutdatedCard]:
        if not (self.changes or self.restyled or self.comparison.pairing.legend_order_changed()):
            return []
        printed = [as_printed(revision) for revision in (self.old, self.new)]
        if printed[0] is not self.old or printed[1] is not self.new:
            return RevisionPair(*printed).stale
        cards = {card.id: card for card in self.comparison.new.index.game.printed_cards}
        found = []
        for old, new in self.cards(self.old.checked.context, self.new.checked.context):
            if faces := outdated_faces(old, new, self.restyled):
                title = plain(new.frame.title) or heading(cards[new.id]).source
                found.append(OutdatedCard(new.id, title, tuple(faces)))
        return found

    @cached_property
    def names(self) -> tuple[str, str]:
        """The names of the old and the new revision in the errata."""
        say, old, new = self.new.checked.game.say, self.old.name, self.new.name
        if self.old.is_of_base and (base := self.new.checked.loaded.base) and base.game:
            new = self.new.checked.index.plain(base.game.revision) if base.game.revision else ""
        return old if old and old != new else say("errata-earlier"), new or say("errata-current")

    def errata(
        self, context: DocumentContext, stale: list[OutdatedCard] | None = None
    ) -> ErrataSheet:
        cards = self.stale if stale is None else stale
        return ErrataSheet(context, *self.names, self.notes[0], cards)

    def problems(self) -> Iterator[Problem]:
        """Warn if the game has changed and its `revision` has not."""
        old, new = self.old.checked.game, self.new.checked.game
        if self.changes and old.revision == new.revision and not self.old.is_of_base:
            was = f"is still {self.new.name}" if new.revision else "is missing"
            message = f"the game has changed since `{self.old.label}`, but its `revision` {was}"
            hint = "write a new `revision`, so that players can see which version they have"
            yield Problem("same-revision", "revision", message, hint)

    def findings(self) -> list[Finding]:
        """Return the warnings, including one for each revision that has errors.

        Such errors do not stop a comparison, because errata exist to fix them.
        """
        found = [self.new.checked.loaded.places.locate(problem) for problem in self.problems()]
        for revision in (self.old, self.new):
            if errors := [
                finding for finding in revision.checked.findings if finding.severity == "error"
            ]:
                first = errors[0]
                count = "1 error" if len(errors) == 1 else f"{len(errors)} errors"
                message = f"`{revision.label}` has {count}, starting with: {first.message}"
                hint = "it is still compared; run `aidcard check` on it to see all errors"
                if revision.checked.loaded.damaged:
                    hint = "the unreadable parts are left out; fix the errors to compare them too"
                warning = replace(first, code="faulty-revision", severity="warning")
                found.append(replace(warning, message=message, hint=hint))
        return found


def _revision(checked: CheckedGame) -> Revision:
    return Revision(checked.index, checked.loaded.assets, checked.loaded.places)


def compare(old: str, new: str, root: StrPath | None) -> RevisionPair:
    """Load two revisions, each named by a file, a folder, a git revision or a listed release."""
    if on_disk(new):
        latest = revision_of(new, None, root)
        return RevisionPair(since(old, latest, find_game(new)[1], root), latest)
    beside = find_game(old)[1] if on_disk(old) else None
    return RevisionPair(revision_of(old, None, root), revision_of(new, beside, root))


def since(name: str, new: LoadedRevision, file: Path, root: StrPath | None) -> LoadedRevision:
    """Load an old revision by its name in the `revisions` of `new`, or else by path or in git."""
    latest, places = new.checked, new.checked.loaded.places
    names = ((r, (r.name.source, r.name.original.source)) for r in latest.game.revisions)
    if not (listed := next((release for release, own in names if name in own), None)):
        return revision_of(name, file, root, latest=latest)
    span, within = places.span(listed.at), Path(root) if root else latest.loaded.root
    # A game with no `revisions` of its own has those of its base.
    base = next((layer.file for layer in latest.loaded.layers[:-1] if layer.has(span)), None)
    try:
        path = inside(within, Path(span.source.name).parent, listed.source.partition(":")[0])
    except ParseError as error:
        problem = Problem(error.code, listed.at, str(error), error.hint)
        raise GameError([places.locate(problem)]) from error
    # An old copy may share the pictures of the game that lists it.
    if on_disk(str(path)):
        old = revision_of(str(path), base or file, within, latest=latest)
    else:
        old = revision_of(listed.source, base or file, root, in_git=True, latest=latest)
    return replace(old, label=name, release=listed.name.source, is_of_base=bool(base))
