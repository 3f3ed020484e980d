"""Match the author's notes under `errata` with the changes that they explain."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.diff.change import Change
from aidcard.model.errata import Erratum
from aidcard.model.ranges import plain_dashes


@dataclass(frozen=True)
class AnnotatedChange:
    change: Change
    note: Erratum | None

    @property
    def hidden(self) -> bool:
        return bool(self.note and self.note.trivial)


def _addresses(name: str, index: GameIndex) -> Iterator[str]:
    """Yield the addresses that a name may mean: an id, a rule number, a term or an address."""
    found = index.link(name, "")
    if isinstance(found, Named):
        yield found.thing.at
    elif isinstance(found, Cited) and found.rule:
        yield found.rule.at
    yield from (name, *(f"{section}/{name}" for section in ("terms", "clocks", "sides", "dice")))


def annotate_changes(
    changes: list[Change], old: GameIndex, new: GameIndex
) -> tuple[list[AnnotatedChange], list[Erratum]]:
    """Return each change with its most specific note, and the notes that match no change.

    Notes that the old revision already had are ignored, because they explain earlier changes.
    """
    notes = [note for note in new.game.errata.changes if note not in old.game.errata.changes]
    about = [
        [{at for ref in note.about for at in _addresses(ref.name, index)} for index in (new, old)]
        for note in notes
    ]
    used: set[int] = set()

    def note_for(change: Change) -> Erratum | None:
        ranked = []
        for n, note in enumerate(notes):
            keys = [(note.row, change.row), (note.column, change.column)]
            named = [(ref.label, key) for ref, key in keys if ref]
            wanted = about[n][1 if change.kind == "removed" else 0]
            depths = [d for d, at in enumerate(change.within) if at in wanted]
            depths += [
                len(change.within)
                for at in wanted
                if f"{change.where}/".startswith(f"{at}/") and at not in change.within
            ]
            if depths and all(
                key and plain_dashes(name) == plain_dashes(key) for name, key in named
            ):
                ranked.append((len(named), max(depths), n))
        used.update(n for _, _, n in ranked)
        if not ranked:
            return None
        # A note without a `class` takes the class of a more general note.
        classes = [notes[n].class_ for _, _, n in sorted(ranked) if notes[n].class_]
        return replace(notes[max(ranked)[2]], class_=classes[-1] if classes else None)

    found = [
        AnnotatedChange(change, note_for(change) if change.kind != "renumbered" else None)
        for change in changes
    ]
    return found, [note for n, note in enumerate(notes) if n not in used]
