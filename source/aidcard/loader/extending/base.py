"""The game that another extends, and the names by which that other game finds its parts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from aidcard.analysis.index import GameIndex, Named
from aidcard.diagnostics import SourceMap, suggest
from aidcard.loader.keys import keys_of, shapes_in
from aidcard.loader.source_tree import Kind, SourceTree, TreeNode
from aidcard.model.base import ParseError
from aidcard.model.game import Game
from aidcard.model.ranges import plain_dashes
from aidcard.model.table import Table

# The keys whose text names an item that has no id, best first.
NAMING_KEYS = "title", "ask", "box", "label", "block", "table", "when", "text", "caption", "image"
# The start of a text names it too, if it has at least this many characters.
_SHORTEST_START = 12


class Base:
    def __init__(self, game: Game, tree: SourceTree, places: SourceMap) -> None:
        self.game, self.tree, self.places = game, tree, places
        self.root = tree.nodes[""]
        self._names: dict[TreeNode, dict[str, list[tuple[tuple[int, int], TreeNode]]]] = {}

    @cached_property
    def index(self) -> GameIndex:
        return GameIndex(self.game)

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.at: table for table in self.game.tables}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """The printed number of each rule and step, by address."""
        index, homes = self.index, (*self.game.books, *self.game.sequences)
        members = ((member, home) for home in homes for member in index.members[home.at])
        numbered = (pair for pair in members if "/figure/" not in pair[0].at)
        return {member.at: index.printed_number(Named(member, home)) for member, home in numbered}

    def find(self, scope: TreeNode, name: str, shapes: set[type] | None = None) -> TreeNode:
        """Return the part of `scope` that has an id, a key, a number, a text or an address.

        Raise `ParseError` unless there is exactly one. `shapes` limits the kinds of part.
        """
        names, wanted = self._names_in(scope), _squeezed(name)
        starts = (n for n in names if n.startswith(wanted) and len(wanted) >= _SHORTEST_START)
        found = names.get(wanted) or [pair for n in starts for pair in names[n] if pair[0][0] == 3]
        found = [pair for pair in found if shapes is None or pair[1].shape in shapes]
        best = list({n: n for rank, n in found if rank == min(rank for rank, _ in found)})
        if len(best) > 1:
            hint = "write one of their addresses: " + " or ".join(f"`{n.at}`" for n in best[:3])
            raise ParseError(f"`{name}` names more than one thing in the base", hint)
        if not best:
            known = (n for n, pairs in names.items() if pairs[0][0][0] < 4)
            hint = suggest(wanted, known, "name what the base has now, or remove this")
            raise ParseError(f"the base has no `{name}` here", hint, "override-gone")
        return best[0]

    def match(self, scope: TreeNode, name: str, shapes: set[type], rank: int) -> TreeNode | None:
        """Return the item that has an id (rank 0) or a number (rank 2), if there is one."""
        found = self._names_in(scope).get(_squeezed(name), ())
        fitting = [pair for pair in found if pair[0][0] == rank and pair[1].shape in shapes]
        return min(fitting, key=lambda pair: pair[0])[1] if fitting else None

    def selector(self, item: TreeNode) -> tuple[str, str]:
        """Return a key and a value by which an override finds an item of a list."""
        if own := key_text(item, "id"):
            return "id", own
        assert item.parent
        text = _squeezed(name_of(item))
        start = text[:60].rpartition(" ")[0] if len(text) > 60 else text
        number = self.numbers.get(item.at, "") if item.at.startswith("books/") else ""
        for name in filter(None, (number, start, text)):
            try:
                if self.find(item.parent, name, item_shapes(item.parent)) is item:
                    return "overrides", name
            except ParseError:
                continue
        return "overrides", item.at

    def _names_in(self, scope: TreeNode) -> dict[str, list[tuple[tuple[int, int], TreeNode]]]:
        """Return the parts of `scope` by name, each with the rank of that name and its depth."""
        if scope not in self._names:
            names = self._names[scope] = defaultdict(list)
            for node, depth in _parts(scope, 0):
                own = node.name if node.parent and node.parent.kind is Kind.NAMED else ""
                own = own or key_text(node, "id")
                home = node.at.split("/")[1] if node.at.count("/") > 1 and own else ""
                key = node.name if node.parent is scope else ""
                in_book = scope.parent or node.at.startswith("books/")
                number = self.numbers.get(node.at, "") if in_book else ""
                text = name_of(node) if node.parent and node.parent.kind is Kind.LIST else ""
                ranked = own, key, number, text, node.at, home and f"{home}.{own}"
                for rank, name in enumerate(ranked):
                    if name:
                        names[_squeezed(name)].append(((rank, depth), node))
        return self._names[scope]


def _parts(node: TreeNode, depth: int) -> Iterator[tuple[TreeNode, int]]:
    for child in node.children if not is_grid(node) else ():
        if child.shape or not depth:
            yield child, depth
        yield from _parts(child, depth + 1)


def is_grid(node: TreeNode) -> bool:
    return node.kind is Kind.GRID or node.names_columns


def key_text(node: TreeNode, key: str) -> str:
    found = (child for child in node.children if child.name == key and child.kind is Kind.TEXT)
    return str(child.value) if node.kind is Kind.KEYS and (child := next(found, None)) else ""


def name_of(item: TreeNode) -> str:
    """Return the title or the text by which a reader knows an item."""
    if item.kind is Kind.TEXT:
        return str(item.value)
    return next(filter(None, (key_text(item, key) for key in NAMING_KEYS)), "")


def item_shapes(node: TreeNode) -> set[type]:
    """Return the model classes that the items of a list can have."""
    owner = node.parent.shape if node.parent else None
    return set(shapes_in(keys_of(owner)[node.name].kind)) if owner else set()


def _squeezed(text: str) -> str:
    return " ".join(plain_dashes(text).split())
