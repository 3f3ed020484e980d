"""Works out what some edits change in the tree, and checks a reloaded tree against that."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from aidcard.editing import values, writer
from aidcard.editing.children import ChildChanges, NewChild, Patches, TextOf
from aidcard.editing.edits import Edit, EditError, Insert, Move, Remove, Set
from aidcard.loader.source_tree import Kind, SourceTree, TreeNode
from aidcard.syntax.nodes import Pairs


class Plan:
    def __init__(self, tree: SourceTree, edits: Iterable[Edit] = ()) -> None:
        self._tree = tree
        # The plan is incomplete while there are short forms to spell out, or lists and mappings to
        # create. The caller does that first, and then makes a new plan.
        self.short_forms: set[TreeNode] = set()
        self.missing: dict[str, Insert] = {}
        # These three are by `_identity`, since aliases repeat what is typed once.
        self._values: dict[Hashable, tuple[TreeNode, Any]] = {}
        self._names: dict[Hashable, tuple[TreeNode, str]] = {}
        self._children: dict[Hashable, ChildChanges] = {}
        for edit in edits:
            match edit:
                case Set():
                    self._set(edit.at, writer.cleaned(edit.value))
                case Insert():
                    new = NewChild(edit.name, writer.cleaned(edit.value))
                    self._insert(edit.into, new, edit.before)
                case Remove() if edit.at in tree.columns:
                    for cell in tree.columns[edit.at]:
                        self._remove(cell)
                case Move() if edit.at in tree.columns:
                    first = tree.columns[edit.at][0]
                    self._remove(first, moved=True)
                    self._insert_named(first.parent, NewChild(first.name, first), edit.before)
                case Remove():
                    self._remove(self._node(edit.at))
                case Move():
                    self._move(self._node(edit.at), edit.into, edit.before)

    def _node(self, at: str) -> TreeNode:
        if node := self._tree.nodes.get(at):
            return node
        raise EditError(f"the game has nothing at `{at}`", "load the game again", [at])

    def _set(self, at: str, value: Any) -> None:
        tree = self._tree
        if named := [tree.keys[at]] if at in tree.keys else tree.columns.get(at):
            self._names |= {_identity(node): (node, value) for node in named}
            return
        if at in tree.substrings:
            node, start, end = tree.substrings[at]
            self._set(node.at, node.value[:start] + value + node.value[end:])
            return
        if at not in tree.nodes:
            owner, _, name = at.rpartition("/")
            # A row that names its columns may have left this cell out.
            cells = tree.columns.get(f"{owner.rpartition('/rows/')[0]}/columns/{name}")
            self._insert(owner, NewChild(cells[0].name if cells else name, value), None)
            return
        node = tree.nodes[at]
        value = value.value if isinstance(value, TreeNode) else value
        if node.parent and node.parent.kind is Kind.GRID and isinstance(value, str):
            node = node.children[0]
        elif node.parent and node.parent.names_columns and isinstance(value, str):
            node = next((cell for cell in node.children if cell.at == node.at), node)
        if (parent := node.parent) and parent.kind is Kind.ROW:
            value = writer.cell(value)
            self.short_forms.update([parent.parent] if parent.implicit and parent.parent else [])
        elif parent and node.implicit and (len(parent.children) > 1 or not isinstance(value, str)):
            self._changes(parent)
        identity = _identity(node, replaces_alias=not isinstance(value, str))
        if self._values.setdefault(identity, (node, value))[1] != value:
            raise EditError("two edits change the same text", "make them one at a time", [at])

    def _changes(self, parent: TreeNode) -> ChildChanges:
        """Return the record of changes to the children of `parent`.

        If they are typed in a short form that must be expanded first, add it to `short_forms`.
        """
        syntax = parent.syntax
        lacks_braces = (
            isinstance(syntax, Pairs) and syntax.bracketed and syntax.span.typed(1) not in "{&"
        )
        if parent.children and (parent.children[0].implicit or lacks_braces):
            outermost = parent
            # A key after a short form's own key would be read as belonging to the outer mapping.
            while outermost.implicit and outermost.parent and parent.kind is not Kind.LIST:
                outermost = outermost.parent
            self.short_forms.add(outermost)
        return self._children.setdefault(_identity(parent), ChildChanges(parent))

    def _insert(self, into: str, new: NewChild, before: str | None) -> None:
        owner, _, name = into.rpartition("/")
        grid = self._tree.nodes.get(owner)
        if grid and grid.names_columns:
            first = grid.children[0]
            if name == "columns":
                key, *texts = new.value
                self._insert_named(first, NewChild(key, texts[0]), before)
                for row, text in zip(grid.children[1:], texts[1:], strict=False):
                    if text:
                        self._insert_named(row, NewChild(key, text), before)
                return
            if isinstance(new.value, list | tuple):
                new.value = dict(
                    zip((cell.name for cell in first.children), new.value, strict=False)
                )
            into = owner
        if grid and grid.kind is Kind.GRID and name == "columns":
            self._insert_column(grid, new.value, before)
            return
        if grid and grid.kind is Kind.GRID:
            into = owner
            if grid.children[0].kind is Kind.ROW and isinstance(new.value, list | tuple):
                new.value = [writer.cell(text) for text in new.value]
        if into not in self._tree.nodes:
            self.missing[into] = Insert(owner, {} if new.name else [], name)
            return
        parent = self._node(into)
        if parent.kind is Kind.TEXT or bool(new.name) != (parent.kind in (Kind.KEYS, Kind.NAMED)):
            hint = "give a name for an item of a mapping, and none for an item of a list"
            raise EditError(f"this cannot be added to `{into}`", hint, [into])
        self._changes(parent).inserted[self._index(parent, new, before)].append(new)

    def _insert_named(self, row: TreeNode | None, new: NewChild, before: str | None) -> None:
        """Add a cell to a row that names its columns. `before` is the address of a column."""
        assert row
        cells = self._tree.columns.get(before or "", ())
        index = next((row.children.index(c) for c in cells if c.parent is row), len(row.children))
        self._changes(row).inserted[index].append(new)

    def _index(self, parent: TreeNode, new: NewChild, before: str | None) -> int:
        children = parent.children
        if before is not None:
            if (sibling := self._node(before)).parent is not parent:
                raise EditError(f"`{before}` is not in `{parent.at}`", "load the game again")
            return children.index(sibling)
        if parent.kind not in (Kind.KEYS, Kind.NAMED):
            return len(children)
        if parent.kind is Kind.KEYS and new.name == "id":
            return 0
        # In a mapping that several files share, the end is that of the first file's part.
        end = sum(child.span.source is children[0].span.source for child in children)
        if parent.kind is Kind.KEYS and isinstance(new.value, str) and "\n" not in new.value:
            # A short line is easier to find above the long lists.
            long = (n for n, child in enumerate(children[:end]) if n and _is_long(child))
            return next(long, end)
        return end

    def _remove(self, node: TreeNode, *, moved: bool = False) -> None:
        parent, grid = node.parent, _grid_of_column(node)
        if grid:
            for cells in _column(grid, node):
                for cell in cells:
                    self._changes(cell.parent or grid).removed.add(cell)
        elif not parent or (node.at == f"{parent.at}/columns" and parent.kind is Kind.GRID):
            raise EditError(f"`{node.at}` cannot be removed", "remove its parts", [node.at])
        elif parent.parent and parent.parent.kind is Kind.GRID:
            hint = "set its text to nothing, or remove its row or column"
            raise EditError("a single cell cannot be removed", hint, [node.at])
        else:
            changes = self._changes(parent)
            changes.removed.add(node)
            changes.moved.update([node] if moved else [])

    def _move(self, node: TreeNode, into: str, before: str | None) -> None:
        target = self._tree.nodes.get(into)
        if target and (target is node or node in target.ancestors()):
            raise EditError(f"`{node.at}` cannot be moved into itself", "choose another place")
        self._remove(node, moved=True)
        if grid := _grid_of_column(node):
            cells = [cell.value for cells in _column(grid, node) for cell in cells]
            self._insert(into, NewChild("", cells), before)
        else:
            self._insert(into, NewChild(node.name, node), before)

    def _insert_column(self, grid: TreeNode, texts: list[str], before: str | None) -> None:
        header, *rows = grid.children
        count = grid.cells_per_column
        if len(texts) != 1 + count * len(rows):
            hint = f"give its key and then {count * len(rows)} cells"
            raise EditError("the new column has the wrong number of cells", hint, [grid.at])
        if header.implicit:
            self.short_forms.add(grid)
        if header.kind is Kind.ROW:
            texts = [writer.cell(text) for text in texts]
        index = max(self._index(header, NewChild("", ""), before), 1)
        self._changes(header).inserted[index].append(NewChild("", texts[0]))
        for n, row in enumerate(rows):
            cells = [NewChild("", text) for text in texts[1 + n * count : 1 + (n + 1) * count]]
            self._changes(row).inserted[min(1 + (index - 1) * count, len(row.children))] += cells

    def patches(self, text_of: TextOf) -> Patches:
        """Yield the patches. Where several insert at one place, the innermost comes first."""
        for node, value in self._values.values():
            yaml = text_of(node)
            yield from ((yaml, patch) for patch in values.set_value(yaml, node, value))
        for node, name in self._names.values():
            yield text_of(node), values.rename_key(text_of(node), node, name)
        for changes in sorted(self._children.values(), key=lambda c: -_depth(c.parent)):
            if changes.removed or changes.inserted:
                yield from changes.patches(text_of)

    def differences(self, old: TreeNode, new: TreeNode) -> Iterator[str]:
        """Yield the old addresses at which a reloaded tree is not what the edits asked for."""
        identity = _identity(old)
        if changed := self._values.get(old) or self._values.get(identity):
            if new.value != writer.as_loaded(changed[1]):
                yield old.at
            return
        changes = self._children.get(identity)
        wanted = changes.result() if changes else old.children
        if old.kind is Kind.TEXT:
            wanted = wanted if new.kind is Kind.TEXT and new.value == old.value else [old]
        if len(wanted) != len(new.children):
            yield old.at
            return
        found: list[TreeNode] = new.children
        if old.kind is Kind.KEYS:
            # Keys that a file adds come before those of the files that it includes.
            order = {child.name: n for n, child in enumerate(wanted)}
            found = sorted(found, key=lambda child: order.get(child.name, 0))
        for child, new_child in zip(wanted, found, strict=True):
            source = child.value if isinstance(child, NewChild) else child
            renamed = self._names.get(_identity(child)) if isinstance(child, TreeNode) else None
            if new_child.name != (renamed[1] if renamed else child.name):
                yield old.at
            elif isinstance(source, TreeNode):
                yield from self.differences(source, new_child)
            elif new_child.value != writer.as_loaded(source):
                yield old.at


def _identity(node: TreeNode, *, replaces_alias: bool = False) -> Hashable:
    """Return a key that identifies a typed value, so that it and its aliases get the same key."""
    if replaces_alias and node.syntax.extent and node.syntax.extent.typed(1) == "*":
        return node
    # The levels of a short form all have one span.
    level, outer = 0, node
    while outer.implicit and outer.parent and node.kind is not Kind.TEXT:
        level, outer = level + 1, outer.parent
    return node.span, node.kind, level


def _depth(node: TreeNode) -> int:
    return sum(1 for _ in node.ancestors())


def _is_long(node: TreeNode) -> bool:
    return node.kind is not Kind.TEXT and node.span.end_line > (node.key_span or node.span).line


def _grid_of_column(node: TreeNode) -> TreeNode | None:
    """Return the grid if the node is one of its column keys."""
    header = node.parent
    grid = header.parent if header else None
    if header and grid and grid.kind is Kind.GRID and header is grid.children[0]:
        return grid if node is not header.children[0] else None
    return None


def _column(grid: TreeNode, key: TreeNode) -> Iterator[list[TreeNode]]:
    """Yield a column's key, and then its cells in each row."""
    header, *rows = grid.children
    start = 1 + (header.children.index(key) - 1) * grid.cells_per_column
    yield [key]
    yield from (row.children[start : start + grid.cells_per_column] for row in rows)
