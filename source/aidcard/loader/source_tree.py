"""A game's YAML as one normalised tree, in which each node has an address and a source span.

Included files are joined, grids are split into rows and cells, and short forms are expanded:
`- Roll.` is a step with the key `text`, and `rule: 5.1` is a list of one item. The tree is recorded
while the model is read, so its addresses are those of the model and of all printed text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any

from aidcard.diagnostics import Span
from aidcard.loader.grid import has_mappings
from aidcard.loader.reader import ModelReader, ReadFunction
from aidcard.model.base import ByKey, Shape, address
from aidcard.model.modifier import Modifier
from aidcard.model.sequence import Series
from aidcard.model.table import Grid, Table
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar


class Kind(Enum):
    TEXT = auto()
    LIST = auto()
    # A mapping with the keys that a model class declares.
    KEYS = auto()
    # A mapping whose keys the author chooses, such as the ids under `tables`.
    NAMED = auto()
    # The children of a grid are its rows. The first has the corner and the column keys.
    GRID = auto()
    ROW = auto()


@dataclass(eq=False)
class TreeNode:
    at: str
    # What YAML parsed at this place.
    syntax: Node
    parent: "TreeNode | None" = None
    kind: Kind = Kind.TEXT
    children: "list[TreeNode]" = field(default_factory=list)
    # The key under which the node appears, if its parent is a mapping, and where that is typed.
    name: str = ""
    key_span: Span | None = None
    # True for part of a short form. The node then has no key or hyphen of its own in the file.
    implicit: bool = False
    # For a grid, the number of cells that a row has under each column key.
    cells_per_column: int = 1
    # True for a grid whose rows name their columns. It is a list of mappings.
    names_columns: bool = False
    # For a mapping with declared keys, the model class that declares them.
    shape: type[Shape] | None = None

    @property
    def span(self) -> Span:
        return self.syntax.span

    @property
    def value(self) -> Any:
        """Return the node as strings, lists and dictionaries, with short forms left short."""
        if isinstance(self.syntax, Scalar) and self.kind is not Kind.ROW and not self.syntax.blank:
            return self.syntax.value.strip()
        if self.kind is Kind.TEXT:
            return ""
        if self.children and self.children[0].implicit:
            return self.children[0].value
        if self.kind in (Kind.KEYS, Kind.NAMED):
            return {child.name: child.value for child in self.children}
        return [child.value for child in self.children]

    def ancestors(self) -> "Iterator[TreeNode]":
        node = self.parent
        while node:
            yield node
            node = node.parent


@dataclass
class SourceTree:
    # The root has the empty address. A grid's row has the same address as its key.
    nodes: dict[str, TreeNode] = field(default_factory=dict)
    # For the address of an id or a name that is typed as a key, the node under that key.
    keys: dict[str, TreeNode] = field(default_factory=dict)
    # For the amount and the condition in `+1 in rain`, the text and their range in its value.
    substrings: dict[str, tuple[TreeNode, int, int]] = field(default_factory=dict)
    # For a column key in a grid whose rows name their columns: the cells under that key.
    columns: dict[str, list[TreeNode]] = field(default_factory=dict)


class TreeReader(ModelReader):
    """Reads the model as usual, and also records the tree. Only editing pays for that."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.tree = SourceTree()
        self._current: TreeNode | None = None

    def _make_read_function(self, kind: Any) -> ReadFunction:
        return partial(self._record, super()._make_read_function(kind))

    def _record(self, read: ReadFunction, syntax: Node, at: str, **given: Any) -> Any:
        parent = self._current
        if parent and parent.at == at:
            # A union has chosen one of its types, and reads the same node again.
            return read(syntax, at, **given)
        node = self._current = self._add_node(parent, at, syntax)
        if parent and parent.kind is Kind.LIST:
            node.implicit = syntax is parent.syntax
        elif parent:
            key_span = self.places.spans[at]
            node.name, node.implicit = at.rpartition("/")[2], key_span is syntax.span
            node.key_span = None if node.implicit else key_span
        result = read(syntax, at, **given)
        self._current = parent
        if isinstance(result, Table) and result.grid:
            self._add_rows(self.tree.nodes[result.grid.at], result.grid, result.parts)
        elif isinstance(result, Grid):
            self._add_rows(node, result, 1)
        elif isinstance(result, Series):
            self._add_series(node, result)
        elif isinstance(result, Modifier):
            self._add_substrings(result)
        elif node.kind is Kind.TEXT:
            node.syntax = traps.as_text(syntax) or syntax
        return result

    def _add_node(self, parent: TreeNode | None, at: str, syntax: Node) -> TreeNode:
        node = TreeNode(at, syntax, parent)
        self.tree.nodes.setdefault(at, node)
        if parent:
            parent.children.append(node)
        return node

    def _set_kind(self, kind: Kind) -> TreeNode:
        assert self._current
        self._current.kind = kind
        return self._current

    def shape(self, shape: type[Shape], node: Node, at: str, *more: Any, **given: Any) -> Any:
        self._set_kind(Kind.KEYS).shape = shape
        return super().shape(shape, node, at, *more, **given)

    def _list(self, kind: Any, node: Node, at: str) -> tuple[Any, ...]:
        self._set_kind(Kind.LIST)
        return super()._list(kind, node, at)

    def keyed(self, shape: type[Shape], by: ByKey, node: Node, at: str) -> tuple[Any, ...]:
        parent = self._set_kind(Kind.NAMED)
        values = super().keyed(shape, by, node, at)
        if isinstance(node, Pairs):
            names = {key.span: key.value for key, _ in traps.commas_rejoined(node, ()).pairs}
            for child in parent.children:
                child.name = names[child.key_span or child.span]
                self.tree.keys[address(child.at, by.field)] = child
        elif not parent.children:
            parent.kind = Kind.NAMED
        return values

    def _add_rows(self, node: TreeNode, grid: Grid, cells_per_column: int) -> None:
        if isinstance(node.syntax, Items) and has_mappings(node.syntax):
            self._add_named_rows(node, node.syntax, grid)
            return
        node.kind, node.cells_per_column = Kind.GRID, cells_per_column
        rows = {f"{grid.at}/columns": (grid.corner, *grid.keys)}
        rows |= {row.at: (row.key, *row.cells) for row in grid.rows}
        for n, (at, lines) in enumerate(rows.items()):
            if isinstance(node.syntax, Items):
                row = self._add_node(node, at, listed := node.syntax.items[n])
                assert isinstance(listed, Items)
                row.kind, cells = Kind.LIST, [traps.as_text(cell) or cell for cell in listed.items]
            else:
                cells = [Scalar(self.places.span(line.at), line.source) for line in lines]
                row = self._add_node(node, at, Scalar(cells[0].span.to(cells[-1].span), ""))
                # Only after `|` does each row have a line of its own.
                is_literal = isinstance(node.syntax, Scalar) and node.syntax.style == "|"
                row.kind, row.implicit = Kind.ROW, not is_literal
            for line, cell in zip(lines, cells, strict=True):
                self._add_node(row, line.at, cell)

    def _add_named_rows(self, node: TreeNode, syntax: Items, grid: Grid) -> None:
        node.kind, node.names_columns = Kind.LIST, True
        keys = (grid.corner, *grid.keys)
        places = {key.source: n for n, key in enumerate(keys)}
        for row, typed in zip(grid.rows, syntax.items, strict=True):
            assert isinstance(typed, Pairs)
            parent, lines = self._add_node(node, row.at, typed), (row.key, *row.cells)
            parent.kind = Kind.NAMED
            for key, value in traps.commas_rejoined(typed, places).pairs:
                if (n := places.get(key.value)) is not None:
                    cell = self._add_node(parent, lines[n].at, traps.as_text(value) or value)
                    cell.name, cell.key_span = key.value, key.span
                    self.tree.columns.setdefault(keys[n].at, []).append(cell)

    def _add_series(self, node: TreeNode, series: Series) -> None:
        node.kind = Kind.LIST
        for n, line in enumerate(series.values):
            if isinstance(node.syntax, Items):
                item = node.syntax.items[n]
                self._add_node(node, line.at, traps.as_text(item) or item)
            else:
                self._add_node(node, line.at, Scalar(node.span, line.source)).implicit = True

    def _add_substrings(self, modifier: Modifier) -> None:
        if not modifier.text and (text := self.tree.nodes.get(f"{modifier.at}/text")):
            length = len(text.value)
            self.tree.substrings[f"{modifier.at}/add"] = (
                text,
                0,
                len(re.split(r"[:\s]", text.value)[0]),
            )
            if when := modifier.when:
                self.tree.substrings[when.at] = text, length - len(when.source), length
