"""Turns edits of what a game inherits into overrides in its own files.

An edit names a place in the merged game. The overrides are written by editing the game's own files
as they are typed, with no regard to what their keys mean.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from aidcard.diagnostics import Span
from aidcard.editing.edits import Edit, EditError, Insert, Move, Remove, Set
from aidcard.loader import LoadedGame
from aidcard.loader.extending.base import is_grid, item_shapes
from aidcard.loader.extending.merging import Merged, merges_items
from aidcard.loader.includes import YamlFile
from aidcard.loader.source_tree import Kind, SourceTree, TreeNode
from aidcard.model.base import ParseError
from aidcard.model.table import Table, find_key
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar

# The keys by which an item of a list names the one that it changes.
_SELECTORS = {"id", "overrides", "number"}


def typed_tree(yaml_files: Iterable[YamlFile]) -> SourceTree:
    """Return the files as they are typed. The address of a file's top level is its index."""
    tree = SourceTree()

    def add(at: str, syntax: Node, parent: TreeNode | None) -> TreeNode:
        node = tree.nodes[at] = TreeNode(at, syntax, parent)
        if isinstance(syntax, Pairs):
            node.kind = Kind.NAMED
            for n, (key, value) in enumerate(traps.commas_rejoined(syntax, ()).pairs):
                node.children.append(child := add(f"{at}/{n}", value, node))
                child.name, child.key_span = key.value, key.span
        elif isinstance(syntax, Items) and not (syntax.bracketed and traps.as_text(syntax)):
            node.kind = Kind.LIST
            node.children = [add(f"{at}/{n}", item, node) for n, item in enumerate(syntax.items)]
        else:
            node.syntax = traps.as_text(syntax) or syntax
        return node

    for n, file in enumerate(yaml_files):
        add(str(n), file.root, None)
    return tree


class Overrider:
    """Collects the edits of the typed tree that have the effect of some edits of the merged one."""

    def __init__(
        self, loaded: LoadedGame, tree: SourceTree, merged: Merged, typed: SourceTree
    ) -> None:
        self._loaded, self._tree, self._merged, self._base = loaded, tree, merged, merged.base
        self._typed = {_place(node.syntax): node for node in reversed(typed.nodes.values())}
        self._in_base = {
            _identity(node): node for node in reversed(merged.base.tree.nodes.values())
        }
        self._edits: list[Edit] = []
        # What is added to typed nodes; and for each node of the base, where its changes go.
        self._additions: dict[TreeNode, Any] = {}
        self._entries: dict[TreeNode, Any] = {}

    def is_own(self, edit: Edit) -> bool:
        """Return whether an edit stays inside something that the game itself has added."""
        if isinstance(edit, Set) and (renamed := self._renamed(edit.at)):
            return not self._is_inherited(renamed)
        holders = self._holders(edit)
        return all(
            h.parent and not self._is_inherited(h) and not self._is_placed(h) for h in holders
        )

    def wholes(self, edits: Iterable[Edit]) -> list[TreeNode]:
        """Return the inherited grids and plain lists that must be the game's own for the edits."""
        found = []
        for edit in edits:
            for holder in self._holders(edit):
                grid = next(filter(is_grid, (holder, *holder.ancestors())), None)
                lists = [node for node in (holder, *holder.ancestors()) if node.kind is Kind.LIST]
                plain = (
                    None if grid else next((n for n in lists[::-1] if not merges_items(n)), None)
                )
                whole = grid or plain
                if whole and self._is_inherited(whole) and not (grid and self._cell(edit)):
                    found.append(whole)
        return list(dict.fromkeys(found))

    def copying(self, wholes: Iterable[TreeNode]) -> list[Edit]:
        for node in wholes:
            assert node.parent
            self._entry(node.parent)[node.name] = _compact(node)
            if is_grid(node) and (entry := self._typed_entry(node.parent)):
                # The copy has the changed cells and rows already.
                self._edits += (Remove(c.at) for c in entry.children if c.name == "cells")
                self._keep_only_keys_removed(entry, node.parent)
        return self._finished()

    def overriding(self, edits: Iterable[Edit]) -> list[Edit]:
        for edit in edits:
            match edit:
                case Set():
                    self._set(edit)
                case Insert():
                    self._insert(edit.into, edit.name, _data(edit.value), edit.before)
                case Remove():
                    self._remove(self._node(edit.at))
                case Move():
                    if self._is_inherited(node := self._node(edit.at)):
                        raise _refused("moved")
                    self._remove(node)
                    self._insert(edit.into, node.name, self._own_value(node), edit.before)
        return self._finished()

    def reverting(self, span: Span) -> list[Edit]:
        """Return the edits that remove the override typed at a place."""
        found = (n for n in self._typed.values() if span in (n.key_span, n.span))
        if not (node := min(found, key=lambda node: len(node.at), default=None)):
            raise EditError("this override is no longer in the game", "select it again")
        self._delete(node)
        return self._edits

    def _node(self, at: str) -> TreeNode:
        if node := self._tree.nodes.get(at):
            return node
        raise EditError(f"the game has nothing at `{at}`", "load the game again", [at])

    def _renamed(self, at: str) -> TreeNode | None:
        return self._tree.keys.get(at) or next(iter(self._tree.columns.get(at, ())), None)

    def _holders(self, edit: Edit) -> Iterator[TreeNode]:
        """Yield the nodes whose children an edit changes, or the nearest that exist."""
        places = [edit.at.rpartition("/")[0]] if not isinstance(edit, Insert) else []
        if not isinstance(edit, Insert) and (node := self._tree.nodes.get(edit.at)) and node.parent:
            places = [node.parent.at]
        for at in (*places, *([edit.into] if isinstance(edit, Insert | Move) else [])):
            while at not in self._tree.nodes:
                at = at.rpartition("/")[0]
            yield self._tree.nodes[at]

    def _is_inherited(self, node: TreeNode) -> bool:
        return not node.parent or self._loaded.is_inherited(node.span)

    def _is_placed(self, node: TreeNode) -> bool:
        """Merging has taken a key such as `after` out of this node, or put a number into it."""
        typed = self._typed.get(_place(node.syntax))
        in_base = bool(node.parent and self._is_inherited(node.parent))
        return in_base and node.kind is Kind.KEYS and (not typed or typed.syntax is not node.syntax)

    def _typed_entry(self, node: TreeNode) -> TreeNode | None:
        """Return what the game has typed for a mapping or a list of the merged tree."""
        if not self._is_inherited(node):
            return self._typed_node(node)
        syntax = self._merged.entries.get(self._base_node(node).at)
        return self._typed.get(_place(syntax)) if syntax else None

    def _typed_node(self, node: TreeNode) -> TreeNode | None:
        kinds = type(node.syntax), Pairs, Scalar
        return next(filter(None, (self._typed.get((node.span, kind)) for kind in kinds)), None)

    def _base_node(self, node: TreeNode) -> TreeNode:
        return self._in_base[_identity(node)] if node.parent else self._base.root

    def _entry(self, node: TreeNode) -> Any:
        """Return the dictionary or list that collects what is added for a mapping or a list."""
        if node in self._entries:
            return self._entries[node]
        entry: Any = [] if node.kind is Kind.LIST else {}
        if typed := self._typed_entry(node):
            self._additions[typed] = entry
            if typed.kind is not (Kind.LIST if node.kind is Kind.LIST else Kind.NAMED):
                self._spell_out(typed, node, entry)
        elif node.parent and node.parent.kind is Kind.LIST:
            key, name = self._base.selector(old := self._base_node(node))
            # An id or a rule number finds its item at any depth.
            is_unique = key == "id" or name == self._base.numbers.get(old.at)
            alike = (
                n
                for n in node.ancestors()
                if n.name == node.parent.name and node.shape in item_shapes(n)
            )
            self._entry([*alike][-1] if is_unique else node.parent).append(entry := {key: name})
        elif node.parent:
            self._entry(node.parent)[node.name] = entry
        self._entries[node] = entry
        return entry

    def _spell_out(self, typed: TreeNode, node: TreeNode, entry: Any) -> None:
        if typed.value != "" and node.kind is Kind.LIST:
            entry.append(typed.value)
        elif typed.value != "" and node.shape:
            entry[node.shape.SHORT] = typed.value

    def _finished(self) -> list[Edit]:
        for typed, added in self._additions.items():
            known = {child.name: child for child in typed.children}
            if typed.kind is not (Kind.LIST if isinstance(added, list) else Kind.NAMED):
                self._edits.append(Set(typed.at, added))
            elif isinstance(added, list):
                self._edits += (Insert(typed.at, item) for item in added)
            else:
                for key, value in added.items():
                    old = known.get(key)
                    self._edits.append(Set(old.at, value) if old else Insert(typed.at, value, key))
        return self._edits

    def _set(self, edit: Set) -> None:
        at, value, tree = edit.at, _data(edit.value), self._tree
        if self._renamed(at):
            raise _refused("renamed")
        if at in tree.substrings:
            text, start, end = tree.substrings[at]
            at, value = text.at, text.value[:start] + value + text.value[end:]
        if not (node := tree.nodes.get(at)):
            owner, _, name = at.rpartition("/")
            self._insert(owner, name, value, None)
        elif cell := self._cell(edit):
            table, names, node = cell
            if not self._is_inherited(node) and (typed := self._typed_node(node)):
                self._edits.append(Set(typed.at, value))
            else:
                self._listed(table, "cells").append(names | {"text": value})
        elif not self._is_inherited(node) and (typed := self._typed_node(node)):
            # A modifier that is typed on one line has become an amount and a condition.
            if (
                node.kind is Kind.TEXT
                and typed.value != node.value
                and isinstance(typed.value, str)
            ):
                before, _, after = typed.value.rpartition(node.value)
                value = before + value + after if node.name != "number" else None
            if value is None and node.parent:
                self._entry(node.parent)[node.name] = edit.value
            else:
                self._edits.append(Set(typed.at, value))
        elif node.name == "id":
            raise _refused("renamed")
        elif node.parent and node.parent.kind is Kind.LIST:
            self._entry(node).update(value if isinstance(value, dict) else {_short(node): value})
        elif node.parent:
            if node.kind is not Kind.TEXT and not isinstance(value, str):
                self._remove(node)
            self._entry(node.parent)[node.name] = value

    def _cell(self, edit: Edit) -> tuple[TreeNode, dict[str, str], TreeNode] | None:
        """If an edit can be an item of a table's `cells`: the table, that item, and the cell."""
        if not isinstance(edit, Set) or not edit.value or not isinstance(edit.value, str):
            return None
        tables = self._loaded.game.tables if self._loaded.game else ()
        table = next((t for t in tables if edit.at.startswith(f"{t.at}/grid/")), None)
        node = self._tree.nodes.get(edit.at)
        if not table or not table.grid or not node or not (names := _names_of(table, edit.at)):
            return None
        node = next((child for child in node.children if child.at == node.at), node)
        places, old = self._loaded.places, self._base.tables.get(table.at)
        lines = (*table.grid.keys, *(row.key for row in table.grid.rows))
        headings = (line for line in lines if line.source in names.values() and line.at != edit.at)
        is_found = old and all(self._loaded.is_inherited(places.span(h.at)) for h in headings)
        is_inherited = self._is_inherited(self._tree.nodes[table.grid.at])
        return (self._tree.nodes[table.at], names, node) if is_found and is_inherited else None

    def _listed(self, node: TreeNode, key: str) -> list[Any]:
        """Return the list to add to, for the key `remove` or `cells` of a mapping."""
        entry, typed = self._entry(node), self._typed_entry(node)
        old = next((c for c in typed.children if c.name == key), None) if typed else None
        if old and old.kind is Kind.LIST:
            listed: list[Any] = self._additions.setdefault(old, [])
        else:
            listed = entry.setdefault(key, [old.value] if old and old.value else [])
        return listed

    def _insert(self, into: str, name: str, value: Any, before: str | None) -> None:
        if not (holder := self._tree.nodes.get(into)):
            owner, _, key = into.rpartition("/")
            if not owner or self._tree.nodes.get(owner):
                entry = self._entry(self._tree.nodes[owner]).setdefault(key, {} if name else [])
                entry.update({name: value}) if name else entry.append(value)
            else:
                self._insert(owner, key, {name: value} if name else [value], None)
            return
        sibling = self._node(before) if before else None
        if holder.kind is not Kind.LIST:
            is_placed = sibling and holder.kind is Kind.NAMED and isinstance(value, dict)
            placed = {"before": sibling.name} | value if sibling and is_placed else value
            self._entry(holder)[name] = placed
            return
        if sibling and not isinstance(value, dict):
            short = next(
                getattr(s, "SHORT", "") for s in item_shapes(holder) if getattr(s, "SHORT", "")
            )
            value = {short: value}
        if not sibling or not self._is_inherited(holder):
            self._entry(holder).append(value)
        elif self._is_inherited(sibling):
            name = self._base.selector(self._base_node(sibling))[1]
            self._entry(holder).append({"before": name} | value)
        elif (
            (typed := self._typed_node(sibling)) and typed.parent and typed.parent.kind is Kind.LIST
        ):
            sides = {c.name: c.value for c in typed.children if c.name in ("after", "before")}
            self._edits.append(Insert(typed.parent.at, sides | value, before=typed.at))
        else:
            raise EditError("this cannot be put there", "add it at the end, and then move it")

    def _own_value(self, node: TreeNode) -> Any:
        typed = self._typed_node(node)
        value = typed.value if typed else node.value
        return (
            {k: v for k, v in value.items() if k not in ("after", "before")}
            if isinstance(value, dict)
            else value
        )

    def _remove(self, node: TreeNode) -> None:
        holder = node.parent
        assert holder
        own = self._typed_entry(node) if node.kind is not Kind.TEXT else None
        own = own or (None if self._is_inherited(node) else self._typed_node(node))
        old = (
            self._base_node(node)
            if self._is_inherited(node) and node.kind is not Kind.TEXT
            else None
        )
        if holder.kind is not Kind.LIST and self._is_inherited(holder):
            old = next((c for c in self._base_node(holder).children if c.name == node.name), None)
        if own:
            self._delete(own, prunes=not old)
        if not old:
            return
        scope = holder.parent if holder.kind is Kind.LIST and holder.parent else holder
        name = self._base.selector(old)[1] if holder.kind is Kind.LIST else old.name
        try:
            is_clear = self._base.find(self._base_node(scope), name) is old
        except ParseError:
            is_clear = False
        self._listed(scope, "remove").append(name if is_clear else old.at)

    def _delete(self, typed: TreeNode, prunes: bool = True) -> None:
        """Remove a typed node, and with `prunes` the entries that only led to it."""
        entries = {_place(syntax) for syntax in self._merged.entries.values()}
        while prunes and (holder := typed.parent) and holder.parent:
            rest = {child.name for child in holder.children if child is not typed}
            is_entry = _place(holder.syntax) in entries or holder.name in ("remove", "cells")
            if not is_entry or not rest <= (_SELECTORS if holder.kind is Kind.NAMED else set()):
                break
            typed = holder
        self._edits.append(Remove(typed.at))

    def _keep_only_keys_removed(self, entry: TreeNode, table: TreeNode) -> None:
        """Take the rows and columns out of a table's `remove`, since its own grid lacks them."""
        for listed in (child for child in entry.children if child.name == "remove"):
            names = listed.children or [listed]
            headings = [name for name in names if not self._is_part(table, name.value)]
            self._edits += (Remove(n.at) for n in ([listed] if headings == names else headings))

    def _is_part(self, node: TreeNode, name: str) -> bool:
        try:
            return bool(self._base.find(self._base_node(node), name))
        except ParseError:
            return False


def _names_of(table: Table, at: str) -> dict[str, str] | None:
    """Return the headings that name only the cell or the heading at an address."""
    grid = table.grid
    assert grid
    row_keys, split = tuple(row.key for row in grid.rows), table.columns.split
    places = {key.at: {"row": key} for key in row_keys} | {k.at: {"column": k} for k in grid.keys}
    for row in (row for row in grid.rows if at.startswith(f"{row.at}/")):
        for n, cell in enumerate(row.cells[: len(grid.keys) * table.parts]):
            part = {"part": split[n % table.parts]} if split else {}
            places[cell.at] = {"row": row.key, "column": grid.keys[n // table.parts], **part}
    names, keys = places.get(at, {}), {"row": row_keys, "column": grid.keys, "part": split}
    is_clear = all(
        line.source and len(find_key(line.source, keys[a])) == 1 for a, line in names.items()
    )
    return {axis: line.source for axis, line in names.items()} if names and is_clear else None


def _place(syntax: Node) -> tuple[Span, type]:
    return syntax.span, type(syntax)


def _identity(node: TreeNode) -> object:
    """Merging copies a node but keeps its position. A short form has several nodes at one place."""
    return node.span, node.shape, node.name, node.kind is Kind.TEXT


def _short(node: TreeNode) -> str:
    return node.shape.SHORT if node.shape else ""


def _data(value: Any) -> Any:
    return value.value if isinstance(value, TreeNode) else value


def _compact(node: TreeNode) -> Any:
    """Return a grid's or a list's value, to be written as a person would."""
    if isinstance(value := node.value, str):
        return value
    return [tuple(row) if isinstance(row, list) else row for row in value]


def _refused(verb: str) -> EditError:
    message = f"this comes from the game that yours extends, so it cannot be {verb} here"
    return EditError(message, "change it in that game, or delete it here and add your own")
