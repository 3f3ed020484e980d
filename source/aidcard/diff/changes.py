"""Walk two revisions side by side, and report each difference once.

Most methods take a `base` change, which holds the current location, and fill in the rest of it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from aidcard.diff.change import Change, ChangeKind, ChangeMarks
from aidcard.diff.grids import GridComparison
from aidcard.diff.keys import LAYOUT, is_layout, is_nearest
from aidcard.diff.marks import flag, flag_marked_cells, marks_of
from aidcard.diff.matching import unmoved
from aidcard.diff.odds import OddsComparison, odds_changes
from aidcard.diff.pairing import CHILD_FIELDS, Pairing, mapping_fields
from aidcard.diff.procedures import with_procedure_odds
from aidcard.diff.revision import IGNORED_FIELDS, Revision
from aidcard.diff.sites import HOMES, describe_move, describe_tree, is_regrouped, noun_of, site_of
from aidcard.diff.texts import TextComparer
from aidcard.diff.trees import DiffNode
from aidcard.diff.value_uses import ValueUses
from aidcard.model.base import Block, Element, Ref, Shape, address, heading, key_of
from aidcard.model.book import Book, Rule
from aidcard.model.card import Face
from aidcard.model.diagram import DiagramBox
from aidcard.model.display import DisplayRow, Part
from aidcard.model.flow import Flow, Node, NodeGroup
from aidcard.model.game import Game
from aidcard.model.modifier import Group, OneOf
from aidcard.model.sequence import Step
from aidcard.model.table import Beyond, Columns, Grid, Table, Target
from aidcard.model.text import Line
from aidcard.model.theme import Theme, Value
from aidcard.model.walk import walk

# These are compared key by key. Any other element is small, and is reported as a whole.
_LARGE = HOMES | Game | Theme | Face | Rule | Step | Node | NodeGroup | DisplayRow | Part
_COMPARED_BY_KEY = _LARGE | DiagramBox | Group | OneOf | Columns | Target | Beyond
_ROLL_KEYS = {"roll", "at-least", "at-most", "roll-in"}


class Comparison:
    """Compares two revisions of a game. The result is in `changes`."""

    def __init__(self, old: Revision, new: Revision) -> None:
        self.old, self.new, self.pairing = old, new, Pairing(old, new)
        self._texts, self._value_uses = TextComparer(self.pairing), ValueUses(new)
        self._old_addresses = {new: old for old, new in self.pairing.later.items()}
        # For the table that is being compared.
        self._odds: OddsComparison | None = None

    @cached_property
    def changes(self) -> list[Change]:
        changes = self._fields(self.old.index.game, self.new.index.game, Change())
        found = with_procedure_odds(list(changes), self.old.index, self.new.index)
        return list(map(self._with_pictures, found))

    def _with_pictures(self, change: Change) -> Change:
        site = change.site
        if "[" not in f"{change.old}{change.new}{site.name}{site.other_key}{site.title}":
            return change
        # The longest start of the address that has an old address gives that of the whole.
        at = start = change.where
        while start and start not in self._old_addresses:
            start = start.rpartition("/")[0]
        old_at = self._old_addresses.get(start, "") + at.removeprefix(start)
        old = self.old.pictures_near(at if change.kind == "removed" else old_at)
        return replace(change, pictures=(old, self.new.pictures_near(at)))

    def _fields(self, old: Any, new: Any, base: Change) -> Iterator[Change]:
        grids = None
        if isinstance(new, Table):
            self._odds = OddsComparison(self.pairing, old, new, {})
        if all(isinstance(getattr(owner, "grid", None), Grid) for owner in (old, new)):
            grids = GridComparison(self._texts, old, new, base)
            self._odds = grids.odds
        skipped = {*IGNORED_FIELDS, CHILD_FIELDS.get(type(new)), "next"}
        inner = replace(base, what="grid" if grids else "")
        for name in (field.name for field in fields(new) if field.name not in skipped):
            before, after = getattr(old, name), getattr(new, name)
            if name == "title" and isinstance(new, (Block, Book, NodeGroup)):
                before, after = heading(old), heading(new)
            elif name == "exits":
                before, after = old.arrows, new.arrows
            if name == "grid" and grids:
                yield from grids.changes()
            elif not (name == "split" and base.what == "grid"):
                yield from self._field(new, name, before, after, inner)
        starts = [flow.nodes[0] for flow in (old, new) if isinstance(flow, Flow) and flow.nodes]
        if len(starts) == 2 and self.pairing.later.get(starts[0].at) != starts[1].at:
            was, now, marks = self.old.name(starts[0]), self.new.name(starts[1]), flag(starts[1].at)
            yield replace(base, where=new.at, what="start", old=was, new=now, marks=marks)
        if isinstance(new, Table | Part):
            self._texts.new_keys, self._odds = {}, None

    def _field(self, owner: Any, name: str, old: Any, new: Any, base: Change) -> Iterator[Change]:
        key = key_of(name)
        if is_layout(owner, key):
            base = replace(base, site=replace(base.site, noun=LAYOUT, name=""))
        is_list = isinstance(old, tuple) and isinstance(new, tuple) and name != "only"
        samples = old[:1] + new[:1] if is_list else ()
        if samples and all(isinstance(sample, Element) for sample in samples):
            yield from self._list(owner, key, old, new, name not in mapping_fields(owner), base)
        elif isinstance(new, _COMPARED_BY_KEY) and type(old) is type(new):
            site = replace(base.site, noun=key) if isinstance(new, Face) else base.site
            yield from self._fields(old, new, replace(base, site=site))
        elif not self._is_same(name, old, new):
            at = old_at = getattr(new or old, "at", "") or address(owner.at, key)
            if not isinstance(new or old, Line | Ref | Shape | tuple):
                old_at = address(self._old_addresses.get(owner.at, owner.at), key)
            empty = None, ()
            kind: ChangeKind = "added" if old in empty else "removed" if new in empty else "changed"
            is_text = kind == "changed" and isinstance(new, Line)
            is_text = is_text and not (is_nearest(old, key) or is_nearest(new, key))
            yield replace(
                base,
                kind=kind,
                where=at,
                what=key,
                old=None if kind == "added" else self.old.describe(old, old_at, key),
                new=None if kind == "removed" else self.new.describe(new, at, key),
                hunks=self._texts.hunks(old, new) if is_text else (),
                odds=self._odds.overall if self._odds and key in _ROLL_KEYS else (),
                marks=marks_of(self._texts, owner, old, new, base.site.home),
            )

    def _is_same(self, name: str, old: Any, new: Any) -> bool:
        def by_key(entries: Any) -> tuple[Any, ...]:
            return tuple(sorted(entries, key=lambda entry: entry.at.rpartition("/")[2]))

        if name in ("only", "words"):
            old, new = by_key(old), by_key(new)
        return self._texts.is_same(old, new, name.rstrip("_"))

    def _list(
        self, owner: Any, key: str, old: Any, new: Any, ordered: bool, base: Change
    ) -> Iterator[Change]:
        def level(parent: DiffNode, within: tuple[str, ...]) -> Iterator[Change]:
            places = {
                node: n for n, node in enumerate(parent.match.children if parent.match else ())
            }
            children = enumerate(parent.children)
            kept = unmoved({places[node.match]: n for n, node in children if node.match in places})
            # A removed element is reported after the last sibling before it that did not move.
            removed_after: dict[DiffNode | None, list[DiffNode]] = defaultdict(list)
            last = None
            for node, place in places.items():
                if place in kept:
                    last = node.match
                elif not node.match:
                    removed_after[last].append(node)
            for removed in removed_after[None]:
                yield self._removed(removed, key, parent.element or owner, base)
            for node in parent.children:
                site = site_of(self.new, node.element, key, base.site)
                here = replace(base, site=site, within=(*within, node.element.at))
                if node.match:
                    moved = ordered and places.get(node.match, -1) not in kept
                    parents = filter(None, (parent, node.match.parent))
                    moved = moved and not any(map(is_regrouped, parents))
                    yield from self._pair(node.match, node, key, moved, here)
                elif parent.match:
                    yield self._added(node, key, here)
                yield from level(node, here.within)
                for removed in removed_after[node]:
                    yield self._removed(removed, key, node.element, base)

        return level(self.pairing.trees(old, new)[1], base.within)

    def _pair(
        self, old_node: DiffNode, node: DiffNode, key: str, moved: bool, base: Change
    ) -> Iterator[Change]:
        old, new = old_node.element, node.element
        base = replace(base, where=new.at, what=noun_of(new, key))
        if moved:
            (was, now), site = describe_move(self.old, self.new, old_node, node), base.site
            # The number changed, so an element without a title is named by its first words.
            if not isinstance(new, Step | Rule) or not new.title:
                text = new.text if isinstance(new, Step | Rule) else None
                name = self.new.quote(text or Line(self.new.describe(new)))
                site = replace(site, noun=base.what, name=name)
            yield replace(base, kind="moved", old=was, new=now, site=site, marks=flag(new.at))
        elif (was := self.old.number(old)) != (now := self.new.number(new)):
            yield replace(base, kind="renumbered", old=was, new=now)
        if isinstance(new, _COMPARED_BY_KEY):
            yield from self._fields(old, new, base)
            return
        changed = self._texts.changed_fields(old, new)
        layout = [name for name in changed if is_layout(new, key_of(name))]
        for name in layout:
            yield from self._field(new, name, getattr(old, name), getattr(new, name), base)
        if changed := [name for name in changed if name not in layout]:
            yield self._edited(old, node, changed, base)

    def _edited(self, old: Any, node: DiffNode, changed: list[str], base: Change) -> Change:
        """Return a single change that covers all the `changed` fields of an element."""
        new, renamed = node.element, "name" in changed
        was, now = self.old.describe(old), self.new.describe(new)
        lines = getattr(old, changed[0]), getattr(new, changed[0])
        is_text = len(changed) == 1 and not renamed and all(isinstance(x, Line) for x in lines)
        marks = marks_of(self._texts, new, old, new, base.site.home)
        return replace(
            base,
            old=f"{self.old.name(old)}: {was}" if renamed else was,
            new=f"{self.new.name(new)}: {now}" if renamed else now,
            hunks=self._texts.hunks(*lines) if is_text else (),
            odds=odds_changes(self.pairing, self._odds, old, new, node),
            places=tuple(self._value_uses.find(new, was, now)) if isinstance(new, Value) else (),
            marks=ChangeMarks.joined([marks, flag_marked_cells(self.new, new)]),
        )

    def _added(self, node: DiffNode, key: str, base: Change) -> Change:
        if is_regrouped(node):
            return self._regrouped(self.new, node, base)
        element, moved_in = node.element, (inner for inner in node.descendants() if inner.match)
        added = _addresses(element).difference(*(_addresses(inner.element) for inner in moved_in))
        return replace(
            base,
            kind="added",
            where=element.at,
            what=noun_of(element, key),
            new=describe_tree(self.new, node),
            odds=odds_changes(self.pairing, self._odds, None, element, node),
            marks=replace(flag_marked_cells(self.new, element), fresh=added),
        )

    def _regrouped(self, revision: Revision, one_of: DiffNode, base: Change) -> Change:
        """Return the change for modifiers that were joined into a `one-of`, or taken out of one.

        `revision` is the revision that has the `one-of`.
        """
        joined, is_new = revision.describe(one_of.element), revision is self.new
        separate = "; ".join(revision.describe(child.element) for child in one_of.children)
        old, new = (separate, joined) if is_new else (joined, separate)
        ats = [(child if is_new else child.match or child).element.at for child in one_of.children]
        return replace(base, where=ats[0], what="modifier", old=old, new=new, marks=flag(*ats))

    def _removed(self, node: DiffNode, key: str, neighbour: Any, base: Change) -> Change:
        if is_regrouped(node):
            return self._regrouped(self.old, node, base)
        element, text = node.element, describe_tree(self.old, node)
        site = site_of(self.old, element, key, base.site)
        at = (
            neighbour.at
            if isinstance(neighbour, Element) and not isinstance(element, HOMES)
            else ""
        )
        # A mark on the next arrow would seem to remove that arrow. A card's list is not printed.
        at = base.within[-1] if key == "exits" else site.home if key == "blocks" else at
        return replace(
            base,
            kind="removed",
            where=element.at,
            what=noun_of(element, key),
            old=text,
            site=site,
            within=(*base.within, *(outer.at for outer in node.ancestors()), element.at),
            odds=odds_changes(self.pairing, self._odds, element, None, node),
            marks=ChangeMarks(cut={at: text} if at and site.home else {}),
        )


def _addresses(element: object) -> frozenset[str]:
    return frozenset(part.at for part in walk(element, object) if isinstance(part, Line | Element))
