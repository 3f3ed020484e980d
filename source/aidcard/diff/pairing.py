"""Find which element of the new revision each element of the old revision has become."""

from dataclasses import fields, replace
from hashlib import sha256
from typing import Annotated, Any, get_origin, get_type_hints

from aidcard.diff.revision import Revision
from aidcard.diff.trees import DiffNode, match_trees
from aidcard.model.base import Block, Ref, Shape
from aidcard.model.book import Book, Figure, Rule
from aidcard.model.card import Card, Place
from aidcard.model.flow import Arrow, Flow, Node
from aidcard.model.modifier import Group, OneOf
from aidcard.model.sequence import Sequence, Step
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.walk import children, walk

# These elements form trees through the given field, and may move to another parent.
CHILD_FIELDS: dict[type, str] = {Step: "steps", Rule: "rules", Group: "modifiers", OneOf: "one_of"}
_LINKABLE_FIELDS = {Sequence: ["steps"], Flow: ["nodes", "groups"], Book: ["rules"]}
# A new order in these does not change the meaning, but the card prints differently.
_PRINTED_IN_ORDER = ("legend", "footnotes")
_mapping_fields: dict[type, set[str]] = {}


def mapping_fields(element: object) -> set[str]:
    """Return the names of the fields that are YAML mappings, whose order has no meaning."""
    if (kind := type(element)) not in _mapping_fields:
        hints = get_type_hints(kind, include_extras=True)
        _mapping_fields[kind] = {name for name in hints if get_origin(hints[name]) is Annotated}
    return _mapping_fields[kind]


class Pairing:
    def __init__(self, old: Revision, new: Revision) -> None:
        self.old, self.new = old, new
        # Old address to new address, for every element that a link can refer to.
        self.later: dict[str, str] = {}
        # Old number to new numbers, for rules and steps.
        self.new_numbers: dict[str, set[str]] = {}
        self._trees: dict[tuple[int, int], tuple[DiffNode, DiffNode, object]] = {}
        before, after = old.index.game, new.index.game
        self._pair(before.theme.icons, after.theme.icons)
        for name in sorted(
            mapping_fields(after) - {"revisions", "translations", "extends", "show_changes"}
        ):
            for pair in self._pair(getattr(before, name), getattr(after, name)):
                self._pair_members(*pair)

    def _pair_members(self, old_owner: Any, new_owner: Any) -> None:
        for name in _LINKABLE_FIELDS.get(type(old_owner), []):
            for old, new in self._pair(getattr(old_owner, name), getattr(new_owner, name)):
                if isinstance(old, Rule) and old.figure:
                    self._pair(old.figure, new.figure)
                bare = self.old.index.numbers.get(old.at), self.new.index.numbers.get(new.at)
                for was, now in (bare, (self.old.number(old), self.new.number(new))):
                    if was and now and was != now:
                        self.new_numbers.setdefault(was, set()).add(now)

    def _pair(self, olds: tuple[Any, ...], news: tuple[Any, ...]) -> list[tuple[Any, Any]]:
        nodes = self.trees(olds, news)[0].descendants()
        pairs = [(node.element, node.match.element) for node in nodes if node.match]
        self.later |= {old.at: new.at for old, new in pairs}
        return pairs

    def trees(self, olds: tuple[Any, ...], news: tuple[Any, ...]) -> tuple[DiffNode, DiffNode]:
        """Build a tree from each list of elements, match their nodes, and return both roots."""
        if (key := (id(olds), id(news))) not in self._trees:
            old_root, new_root = self._tree(self.old, olds), self._tree(self.new, news)
            match_trees(old_root, new_root)
            # The lists are kept so that Python does not reuse their ids.
            self._trees[key] = old_root, new_root, (olds, news)
        return self._trees[key][:2]

    def _tree(self, revision: Revision, elements: Any, root: DiffNode | None = None) -> DiffNode:
        root = root or DiffNode(None, "", "")
        for element in elements:
            node = DiffNode(element, _name(element), self._text(revision, element), root)
            inner = getattr(element, CHILD_FIELDS.get(type(element), ""), ())
            root.children.append(self._tree(revision, inner, node))
        return root

    def _text(self, revision: Revision, element: Any) -> str:
        """Return the text by which an element is recognised in the other revision."""
        if isinstance(element, Arrow | Place):
            key = "to" if isinstance(element, Arrow) else "block"
            target = revision.reference(getattr(element, key), key).target
            target = self.later.get(target, "gone") if revision is self.old else target
            # Hashed, so that two different targets never count as similar.
            return sha256(target.encode()).hexdigest()[:12]
        if isinstance(element, Block | Book | Card):
            texts = [revision.index.plain(line) for line in walk(element, Line)]
            return " ".join([*texts, *(ref.name for ref in getattr(element, "placed", ()))])
        texts = [
            line.source if "[[" not in line.source else revision.index.plain(line)
            for line in children(element)
            if isinstance(line, Line) and line is not getattr(element, "name", None)
        ]
        if not texts and not isinstance(element, (Step, Rule, Group, Node)):
            texts = [ref.name for ref in walk(element, Ref)]
            texts += [line.source for line in walk(element, Line)]
            texts += [element.image.name] if isinstance(element, Figure) else []
        return " ".join(" ".join(texts).split())

    def legend_order_changed(self) -> bool:
        """Return whether the legend or the footnotes of any table print in a new order."""

        def order(table: Table) -> list[str]:
            return [entry.name for key in _PRINTED_IN_ORDER for entry in getattr(table, key)]

        news = {table.at: order(table) for table in self.new.index.game.tables}
        olds = self.old.index.game.tables
        return any(news.get(self.later.get(table.at, "")) != order(table) for table in olds)

    def in_old_order(self, old: Any, new: Any) -> Any:
        """Return a copy of `new` whose mappings have their keys in the same order as in `old`."""
        changed = {}
        for name in (field.name for field in fields(new)):
            before, after = getattr(old, name, None), getattr(new, name)
            if isinstance(after, Shape) and type(before) is type(after):
                changed[name] = self.in_old_order(before, after)
            elif before and after and isinstance(after, tuple) and isinstance(after[0], Shape):
                if type(after[0]) is Rule or name in _PRINTED_IN_ORDER:
                    continue
                olds, news = (list(root.children) for root in self.trees(before, after))
                if name in mapping_fields(new):
                    places = {node.match: n for n, node in enumerate(olds)}
                    # The first node of a chart is its start, so it stays first.
                    first = 1 if name == "nodes" else 0
                    news[first:] = sorted(news[first:], key=lambda n: places.get(n, len(places)))
                changed[name] = tuple(
                    self.in_old_order(n.match.element, n.element) if n.match else n.element
                    for n in news
                )
        return replace(new, **changed)


def _name(element: Any) -> str:
    name = getattr(element, "id", "") or getattr(element, "name", "")
    name = name or (element.label if isinstance(element, Arrow) else "") or ""
    return name.source if isinstance(name, Line) else str(name)
