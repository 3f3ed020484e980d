"""Lays the YAML of a game over that of its base.

The first pass reads the game and notes what it does to each node of the base. The second copies
the nodes that change, and uses all others as they are.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from aidcard.analysis.rule_numbers import NumberedRule
from aidcard.diagnostics import MAX_FINDINGS, Finding, Span
from aidcard.loader.extending.base import NAMING_KEYS, Base, is_grid, item_shapes, key_text, name_of
from aidcard.loader.extending.cells import GridChanges
from aidcard.loader.extending.numbers import fixed_numbers
from aidcard.loader.extending.overrides import Override, text_of
from aidcard.loader.forms import SIGNED
from aidcard.loader.keys import is_link, keys_of, line_for
from aidcard.loader.source_tree import Kind, TreeNode
from aidcard.model.base import Item, ParseError, british
from aidcard.model.book import Rule
from aidcard.model.card import Place
from aidcard.model.errata import Erratum
from aidcard.model.modifier import Modifier
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar

Pair = tuple[Scalar, Node]
_SIDES = "after", "before"
_NOT_INHERITED = "format", "include", "extends", "url", "show-changes"
# Nearly every game gives its own, so these are not counted as overrides.
_USUALLY_OWN = "title", "credit", "revision", "revisions"


@dataclass(eq=False)
class _Child:
    """A key or an item of a merged node. It has `old` if it is in the base, and else `new`."""

    key: Scalar | None
    old: TreeNode | None = None
    new: Node | None = None
    # The child that it was put after.
    follows: "_Child | None" = None

    @property
    def name(self) -> str:
        return british(self.key.value) if self.key else ""


@dataclass
class Merged:
    base: Base
    root: Pairs
    overrides: list[Override] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # By an address in the base: the node of the game that changes what is there.
    entries: dict[str, Node] = field(default_factory=dict)
    # The ids that the game removes, each with the place where it does so.
    removed: dict[str, Span] = field(default_factory=dict)


def merge(base: Base, game: Pairs) -> Merged:
    return _Merger(Merged(base, game)).merged()


def merges_items(node: TreeNode) -> bool:
    """Return whether a game adds to a list of its base. Any other list it replaces."""
    return any(issubclass(shape, Item | Erratum) for shape in item_shapes(node))


class _Merger:
    def __init__(self, result: Merged) -> None:
        self._result, self._base = result, result.base
        # The children of each node that changes, or that has a change inside it.
        self._children: dict[TreeNode, list[_Child]] = {}
        self._grids: dict[TreeNode, GridChanges] = {}
        # By block: its new items that have an id, each with the list that it is in.
        self._added: dict[str, dict[str, tuple[TreeNode, _Child]]] = defaultdict(dict)

    def merged(self) -> Merged:
        root, game = self._base.root, self._result.root
        own = {*_NOT_INHERITED, *(["revisions"] if game.get("revisions") else [])}
        self._children[root] = [c for c in self._children_of(root) if c.name not in own]
        self._mapping(root, game, "")
        merged = self._rebuilt(root)
        assert isinstance(merged, Pairs)
        return replace(self._result, root=replace(merged, span=game.span))

    @contextmanager
    def _reporting(self, span: Span) -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            if len(self._result.findings) < MAX_FINDINGS:
                self._result.findings.append(span.finding(error.code, str(error), error.hint))

    def _record(self, kind: str, name: str, span: Span, new: Node | None, old: Node | None) -> None:
        base = (text_of(old), old.span) if old else (None, None)
        override = Override(kind, name, span, text_of(new) if new else "", *base)  # type: ignore[arg-type]
        self._result.overrides.append(override)

    def _children_of(self, node: TreeNode) -> list[_Child]:
        if node not in self._children:
            is_list = node.kind is Kind.LIST
            self._children[node] = [
                _Child(None if is_list else Scalar(c.key_span or c.span, c.name), c)
                for c in node.children
            ]
            if node.parent:
                self._children_of(node.parent)
        return self._children[node]

    def _mapping(self, node: TreeNode, syntax: Node, path: str) -> None:
        """Merge a mapping key by key."""
        self._result.entries.setdefault(node.at, syntax)
        children, pairs = self._children_of(node), _pairs(node, syntax)
        if node.shape is Modifier and _changes_amount(pairs):
            pairs = [pair for key, value in pairs for pair in _amount_apart(key, value)]
            children[:] = [part for child in children for part in _child_apart(child)]
        by_name = {child.name: child for child in children}
        is_table = node.at in self._base.tables

        def is_instruction(key: Scalar, value: Node) -> bool:
            if key.value == "remove":
                return not isinstance(value, Pairs) and "remove" not in by_name
            return key.value == "cells" and is_table

        # Removing comes first, so that the game can then replace a key or a list.
        for key, value in sorted(pairs, key=lambda pair: pair[0].value != "remove"):
            name, inner = british(key.value), f"{path}/{key.value}".lstrip("/")
            child = by_name.get(name)
            if is_instruction(key, value):
                for item in _items(value):
                    with self._reporting(item.span):
                        if name == "cells":
                            self._grid_of(node, path, pairs).change(item)
                        else:
                            self._remove(node, item, path, pairs)
            elif child and child in children and child.old and self._merges(child.old, value):
                self._result.overrides.append(
                    Override("names", inner, key.span, "", "", child.old.span)
                )
                self._merge(child.old, self._stays(value), inner)
            elif child and child in children and not child.follows and not _is_own(child, pairs):
                old = child.old.syntax if child.old else child.new
                if path or name not in _USUALLY_OWN:
                    self._record("changes", inner, key.span, value, old)
                children[children.index(child)] = by_name[name] = _Child(key, new=value)
                self._remove_rivals(node, name, pairs)
            else:
                self._add_key(node, key, value, inner)
                self._remove_rivals(node, name, pairs)

    def _stays(self, syntax: Node) -> Node:
        """Refuse `after` and `before` for something that the base has, and return the rest."""
        syntax, taken = _without(syntax, _SIDES)
        for key, _ in taken:
            with self._reporting(key.span):
                hint = "to move it, `remove` it and add it again under another id"
                raise ParseError(f"`{key.value}` places only something new", hint)
        return syntax

    def _merges(self, node: TreeNode, syntax: Node) -> bool:
        """Return whether `syntax` changes parts of a node, and does not replace it as a whole."""
        if is_grid(node) or (isinstance(syntax, Scalar) and syntax.blank):
            return node.kind is Kind.NAMED and node.parent is self._base.root
        if node.kind is Kind.KEYS:
            return isinstance(syntax, Pairs) or bool(node.shape and node.shape.SHORT)
        if node.kind is Kind.NAMED:
            return isinstance(syntax, Pairs)
        shapes = item_shapes(node) if node.kind is Kind.LIST else set()
        keys = (
            k.value for item in _items(syntax) if isinstance(item, Pairs) for k, _ in item.pairs
        )
        is_placed = Place in shapes and not {*_SIDES, "overrides"}.isdisjoint(keys)
        return is_placed or (node.kind is Kind.LIST and merges_items(node))

    def _merge(self, node: TreeNode, syntax: Node, path: str) -> None:
        if node.kind is not Kind.LIST:
            self._mapping(node, syntax, path)
            return
        self._result.entries.setdefault(node.at, syntax)
        for item in _items(syntax):
            with self._reporting(item.span):
                self._item(node, item, path)

    def _item(self, node: TreeNode, item: Node, path: str) -> None:
        """Apply one item of a list: it changes an item of the base, or else is a new one."""
        base, shapes = self._base, item_shapes(node)
        rest, taken = _without(item, ("overrides",))
        own, number = (_text(item, key) for key in ("id", "number"))
        if taken:
            name = text_of(taken[0][1])
            found: TreeNode | None = base.find(node, name, shapes)
        elif found := base.match(node, name := own, shapes, 0):
            rest = _without(rest, ("id",))[0]
        elif Rule in shapes and (found := base.match(node, name := number, shapes, 2)):
            rest = _without(rest, ("number",))[0]
        if found:
            self._note_target(found, f"{path}/{name}", item.span)
            self._mapping(found, self._stays(rest), f"{path}/{name}")
            return
        # A list that is typed again in full does not repeat its items.
        if any(text_of(child.syntax) == text_of(item) for child in node.children):
            return
        item, sides = _without(item, _SIDES)
        words = next(filter(None, (_text(item, key) for key in NAMING_KEYS)), "") or text_of(item)
        name = f"{path}/{own or ' '.join(words.split())[:60]}"
        self._record("adds", name, item.span, item, None)
        home = self._place(node, child := _Child(None, new=item), sides, path)
        if own:
            self._added[_block(node)][own] = home, child

    def _note_target(self, found: TreeNode, name: str, span: Span) -> None:
        """A number or a place may pass to another item, so its words are recorded. An id cannot."""
        words = "" if key_text(found, "id") == name.rpartition("/")[2] else name_of(found)
        override = Override("names", name, span, "", " ".join(words.split()), found.span)
        self._result.overrides.append(override)

    def _add_key(self, node: TreeNode, key: Scalar, value: Node, path: str) -> None:
        value, sides = _without(value, _SIDES if node.kind is Kind.NAMED else ())
        if node.parent or key.value not in (*_NOT_INHERITED, *_USUALLY_OWN):
            self._record("adds", path, key.span, value, None)
        with self._reporting(key.span):
            self._place(node, child := _Child(key, new=value), sides, path)
            if node.kind is Kind.NAMED:
                self._added[_block(node)][key.value] = node, child

    def _place(self, node: TreeNode, new: _Child, sides: list[Pair], path: str) -> TreeNode:
        """Put a new child at the end or beside another. Return the node that it is then in."""
        if not sides:
            self._children_of(node).append(new)
            return node
        (side, value), *_ = sides
        name = text_of(value)
        home, beside = self._added[_block(node)].get(name, (node, None))
        if not beside or (new.key and home is not node):
            shapes = None if new.key else item_shapes(node)
            found = self._base.find(node, name, shapes)
            home = found.parent or node
            beside = next((c for c in self._children_of(home) if c.old is found), None)
            if not beside or (new.key and home is not node):
                raise ParseError(f"this cannot stand beside `{name}`", "name one that stays here")
            if not new.key:
                self._note_target(found, f"{path}/{name}", value.span)
        children = self._children_of(home)
        place = children.index(beside)
        if side.value == "after":
            # It goes behind what the game has put after the same child before.
            new.follows, passed, place = beside, {beside}, place + 1
            while place < len(children) and children[place].follows in passed:
                passed.add(children[place])
                place += 1
        children.insert(place, new)
        return home

    def _remove(self, node: TreeNode, item: Node, path: str, pairs: list[Pair]) -> None:
        name, table = text_of(item), self._base.tables.get(node.at)
        try:
            found = self._base.find(node, name)
        except ParseError:
            heading = Scalar(item.span, name)
            if table and table.grid and self._grid_of(node, path, pairs).remove(heading):
                return
            raise
        self._record("removes", f"{path}/remove/{name}".lstrip("/"), item.span, None, found.syntax)
        self._drop(found)
        is_named = found.parent and found.parent.kind is Kind.NAMED
        if own := found.name if is_named else key_text(found, "id"):
            self._result.removed[own] = item.span
        if any(block.at == found.at for block in self._base.game.blocks):
            for other in self._base.tree.nodes.values():
                is_shown = other.parent and other.parent.name == "show" and other.value == own
                if is_shown or (other.shape is Place and key_text(other, "block") == own):
                    self._drop(other)

    def _drop(self, node: TreeNode) -> None:
        assert node.parent
        children = self._children_of(node.parent)
        children[:] = [child for child in children if child.old is not node]

    def _remove_rivals(self, node: TreeNode, name: str, pairs: list[Pair]) -> None:
        """Remove the base's keys that cannot be used together with the key `name`."""
        if not (shape := node.shape):
            return
        children, typed = self._children_of(node), {key.value for key, _ in pairs}
        rivals = {other for names in shape.EITHER if name in names for other in names} - typed
        if any(child.name in rivals for child in children):
            left = {child.name for child in children} - rivals | typed
            rivals |= {key for key, needed in shape.WITH.items() if left.isdisjoint(needed)} - typed
            children[:] = [child for child in children if child.name not in rivals]

    def _grid_of(self, node: TreeNode, path: str, pairs: list[Pair]) -> GridChanges:
        table = self._base.tables[node.at]
        if not table.grid or any(key.value == "grid" for key, _ in pairs):
            hint = "give the table either a whole `grid`, or changes to the base's"
            raise ParseError("there is no inherited grid to change", hint)
        grid = self._base.tree.nodes[table.grid.at]
        if grid not in self._grids:
            record = self._result.overrides.append
            self._grids[grid] = GridChanges(table, self._base.places, path, record)
        return self._grids[grid]

    def _rebuilt(self, node: TreeNode) -> Node:
        if node in self._grids:
            return self._grids[node].merged(node.span)
        if node not in self._children:
            return node.syntax
        children = self._children[node]
        values = [self._rebuilt(child.old) if child.old else child.new for child in children]
        merged = [value for value in values if value]
        if node.kind is not Kind.LIST:
            return Pairs(
                node.span, [(c.key, v) for c, v in zip(children, merged, strict=True) if c.key]
            )
        if Rule in item_shapes(node) and [child.old for child in children] != node.children:
            merged = list(self._numbered(node, children, merged))
        return Items(node.span, merged)

    def _numbered(
        self, node: TreeNode, children: list[_Child], rules: list[Node]
    ) -> Iterator[Node]:
        numbers = self._base.index.book_numbers.get(_block(node))
        known: dict[str, NumberedRule] = {e.rule.at: e for e in numbers.rules} if numbers else {}
        old = [known[child.at] for child in node.children if child.at in known]
        counted = [
            n for n, rule in enumerate(rules) if children[n].old or not _text(rule, "number")
        ]
        merged = [known.get(base.at) if (base := children[n].old) else None for n in counted]
        fixed = fixed_numbers(old, merged, numbers.book.numbering) if numbers else []
        by_place = dict(zip(counted, fixed, strict=False))
        for n, rule in enumerate(rules):
            if (number := by_place.get(n)) and not _text(rule, "number"):
                key, value = (Scalar(rule.span, text, "'") for text in ("number", number))
                rule = Pairs(rule.span, [*_keys_of(Rule, rule), (key, value)])
            yield rule


def _is_own(child: _Child, pairs: list[Pair]) -> bool:
    """A key that the game has twice stays twice, so that the reader reports it."""
    return any(child.key is key for key, _ in pairs)


def _block(node: TreeNode) -> str:
    return "/".join(node.at.split("/")[:2])


def _items(syntax: Node) -> list[Node]:
    if isinstance(syntax, Scalar) and syntax.blank:
        return []
    return syntax.items if isinstance(syntax, Items) and not is_link(syntax) else [syntax]


def _text(syntax: Node, key: str) -> str:
    value = syntax.get(key) if isinstance(syntax, Pairs) else None
    return value.value.strip() if isinstance(value, Scalar) else ""


def _without(syntax: Node, names: tuple[str, ...]) -> tuple[Node, list[Pair]]:
    """Return a node without some keys, and those keys with their values."""
    if not isinstance(syntax, Pairs) or not any(key.value in names for key, _ in syntax.pairs):
        return syntax, []
    pairs = traps.commas_rejoined(syntax, names).pairs
    kept = [pair for pair in pairs if pair[0].value not in names]
    return replace(syntax, pairs=kept), [pair for pair in pairs if pair[0].value in names]


def _pairs(node: TreeNode, syntax: Node) -> list[Pair]:
    if node.shape:
        return _keys_of(node.shape, syntax)
    return traps.commas_rejoined(syntax, ()).pairs if isinstance(syntax, Pairs) else []


def _keys_of(shape: type, syntax: Node) -> list[Pair]:
    """Return the keys and values of a shape, with its short form spelled out."""
    keys = keys_of(shape)
    if isinstance(syntax, Pairs) and not line_for(shape, keys, syntax):
        return traps.commas_rejoined(syntax, keys).pairs
    return [(Scalar(syntax.span, getattr(shape, "SHORT", "")), syntax)]


def _changes_amount(pairs: list[Pair]) -> bool:
    return any(key.value in (*Modifier.NEEDS, *Modifier.WITH) for key, _ in pairs)


def _amount_apart(key: Scalar, value: Node) -> list[Pair]:
    """Split `text: +1 if uphill` into `add` and `when`, so that each can change alone."""
    text = value if isinstance(value, Scalar) else traps.as_text(value)
    if key.value != "text" or not text or not (match := SIGNED.fullmatch(text.value.strip())):
        return [(key, value)]
    parts = (("add", match[1]), ("when", match[2]))
    return [(replace(key, value=k), replace(text, value=words)) for k, words in parts if words]


def _child_apart(child: _Child) -> list[_Child]:
    if not child.key or not child.old:
        return [child]
    parts = _amount_apart(child.key, child.old.syntax)
    return [child] if parts[0][0] is child.key else [_Child(key, new=v) for key, v in parts]
