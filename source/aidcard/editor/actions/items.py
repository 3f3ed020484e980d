"""Actions that work on any part of a game: set, add, delete, move and duplicate."""

from collections.abc import Iterator
from typing import Any

from aidcard.editing import Edit, EditableGame, EditError, Insert, Move, Remove, Set
from aidcard.editor.actions.base import (
    Action,
    Done,
    find,
    follow,
    model_of,
    new_id,
    node_at,
    path_to,
    texts_of,
    unique,
)
from aidcard.editor.actions.charts import bypassing
from aidcard.editor.actions.grids import find_cell, with_cells
from aidcard.editor.actions.references import (
    following_code,
    following_id,
    following_numbers,
    links_to,
    with_named_rule,
    with_new_ids,
)
from aidcard.loader.keys import keys_of, noun_for
from aidcard.loader.source_tree import Kind, TreeNode
from aidcard.model.base import ID, Block, Item, block_of
from aidcard.model.book import Rule
from aidcard.model.card import Card, Place
from aidcard.model.flow import Node
from aidcard.model.sequence import Step
from aidcard.model.table import Code, Table
from aidcard.model.walk import walk

_MAX_TITLE_WORDS = 5


class SetValue(Action, kw_only=True):
    """Set a value. An empty text removes its key."""

    value: Any
    # The text that the user saw there. The edit is refused if it has changed since.
    was: str | None = None

    def apply(self, game: EditableGame) -> Done:
        at, tree, value = self.at, game.tree, self.value
        current = texts_of(game, at).get(at, "")
        if self.was is not None and self.was != current:
            hint = f"it now says “{current}”" if current else "it was removed"
            raise EditError("someone else has changed this text", hint, [at], "conflict")
        if value == current:
            return Done(game, at)
        value, edits = with_ids(game, at, value)
        if isinstance(value, str) and (cell := find_cell(game, at)):
            grid, row, column = cell
            named = game.edited(*edits) if edits else game
            return with_cells(named, grid, {(row, column): value})
        if value == "" and at not in tree.substrings:
            if at in tree.keys:
                raise EditError("this name cannot be empty", "type a name, or delete the item")
            return Delete(at=at).apply(game) if at in tree.nodes else Done(game, at)
        owner, _, key = at.rpartition("/")
        if key == "id" and current:
            if not ID.fullmatch(value) or _is_taken(game, value):
                hint = "use letters, digits and hyphens, and a name that nothing else has"
                raise EditError(f"“{value}” cannot be an id", hint)
            edits += following_id(game, find(game, Item, owner), value)
        elif key == "name" and current and node_at(game, owner).shape is Code:
            edits += following_code(game, find(game, Table, block_of(at)), current, value)
        new = game.edited(Set(at, value), *edits)
        if owner not in tree.nodes:
            return Done(new, at)
        if key in ("number", "numbering"):
            new = following_numbers(game, new)
        return Done(new, f"{follow(new, path_to(tree.nodes[owner])).at}/{key}".lstrip("/"))


def with_ids(game: EditableGame, at: str, value: Any) -> tuple[Any, list[Edit]]:
    """Return a value for `at` that names its targets by id, and the edits that give out ids."""
    if isinstance(value, str):
        return with_new_ids(game, with_named_rule(game, at, value))
    if not isinstance(value, dict):
        return value, []
    inner = {key: with_ids(game, f"{at}/-/{key}", each) for key, each in value.items()}
    edits = dict.fromkeys(edit for _, own in inner.values() for edit in own)
    return type(value)({key: each for key, (each, _) in inner.items()}), list(edits)


def _is_taken(game: EditableGame, name: str) -> bool:
    return any(item.id.casefold() == name.casefold() for item in walk(model_of(game), Item))


class AddItem(Action, kw_only=True):
    """Add an item to the list or mapping `at`, before one of its items or else at the end."""

    value: Any
    name: str = ""
    before: str | None = None

    def apply(self, game: EditableGame) -> Done:
        value, edits = with_ids(game, self.at, self.value)
        siblings = node.children if (node := game.tree.nodes.get(self.at)) else []
        if self.name and any(sibling.name == self.name for sibling in siblings):
            raise EditError(f"“{self.name}” is here already", "choose another name")
        new = game.edited(Insert(self.at, value, self.name, self.before), *edits)
        if not (into := new.tree.nodes.get(self.at)):
            return Done(new, self.at)
        index = siblings.index(node_at(game, self.before)) if self.before else -1
        named = (child for child in into.children if self.name and child.name == self.name)
        return Done(_renumbered(game, new, self.at), next(named, into.children[index]).at)


class Delete(Action):
    """Delete an item or a key. A block also leaves its cards and books."""

    def apply(self, game: EditableGame) -> Done:
        node = node_at(game, self.at)
        if node.shape and issubclass(node.shape, Node):
            game = bypassing(game, self.at)
        doomed = [node_at(game, self.at)]
        if node.shape and issubclass(node.shape, Block):
            doomed += (node_at(game, at) for at in _placements(game, node.name))
        removed = with_emptied_parents(doomed)
        path = path_to(next(n for n in removed if n in (doomed[0], *doomed[0].ancestors())))
        new = game.edited(*(Remove(node.at) for node in removed))
        # Whoever deletes the last card beside a book does not want another in its place.
        if node.shape is Card and (left := model_of(new)).books and not left.cards:
            new = new.edited(Set("default-card", "false"))
        if isinstance(path[-1], int):
            path[-1] = max(path[-1] - 1, 0)
        return Done(_renumbered(game, new, self.at), follow(new, path).at)

    def warning(self, game: EditableGame) -> str:
        node = node_at(game, self.at)
        if not node.shape or not issubclass(node.shape, Item) or node.shape is Node:
            return ""
        places = tuple(_placements(game, node.name)) if issubclass(node.shape, Block) else ()
        links = [at for at in links_to(game, self.at) if not at.startswith(places)]
        count = "1 link" if len(links) == 1 else f"{len(links)} links"
        return f"{count} led to the {noun_for(node.shape)} that you deleted" if links else ""


def _placements(game: EditableGame, block: str) -> Iterator[str]:
    model = model_of(game)
    yield from (place.at for place in walk(model, Place) if place.block.name == block)
    yield from (ref.at for rule in walk(model, Rule) for ref in rule.show if ref.name == block)


def with_emptied_parents(nodes: list[TreeNode]) -> list[TreeNode]:
    """Return what to remove in place of `nodes`, so that no empty list or item is left."""
    removed = dict.fromkeys(nodes)
    for node in nodes:
        for outer in node.ancestors():
            if not outer.parent or not _is_emptied(outer, removed):
                break
            removed[outer] = None
    return [node for node in removed if removed.keys().isdisjoint(node.ancestors())]


def _is_emptied(node: TreeNode, removed: dict[TreeNode, None]) -> bool:
    if node.at.count("/") == 1 and node.shape and not issubclass(node.shape, Block):
        return node.children[0].implicit
    # A block, a book or a card stays until the user deletes it.
    if node.shape and issubclass(node.shape, Block):
        return False
    left = [child.name for child in node.children if child not in removed]
    if node.kind is not Kind.KEYS or not node.shape:
        owner = node.parent.shape if node.parent else None
        is_content = owner and node.at.count("/") == 2 and node.name in owner.NEEDS
        others = node.parent.children if node.parent else []
        is_last = owner and not any(c is not node and c.name in owner.NEEDS for c in others)
        return not left and not (is_content and is_last)
    lost = (child.name for child in node.children if child in removed)
    return not left or any(keys_of(node.shape)[name].required for name in lost)


class MoveItem(Action, kw_only=True):
    into: str
    before: str | None = None

    def apply(self, game: EditableGame) -> Done:
        node = node_at(game, self.at)
        if self.before == self.at:
            return Done(game, self.at)
        had_empty = set(_empty_lists(game, node))
        new = game.edited(Move(self.at, self.into, self.before))
        if not had_empty and (empty := list(_empty_lists(new, node))):
            new = new.edited(*map(Remove, empty))
        alike = (
            n for n in new.tree.nodes.values() if n.shape is node.shape and n.name == node.name
        )
        moved = [n.at for n in alike if n.value == node.value and n.at[:4] == self.into[:4]]
        select = next((at for at in moved if at.startswith(self.into)), (*moved, self.into)[0])
        if node.at.count("/") > 3:
            new = _as_phase(new, select)
        return Done(_renumbered(game, new, self.at), select)


def _as_phase(game: EditableGame, at: str) -> EditableGame:
    """Make a step's few words its title, if it has joined phases that all have titles."""
    step = game.tree.nodes.get(at)
    if not step or step.shape is not Step or at.count("/") != 3 or not step.parent:
        return game
    text = game.tree.nodes.get(f"{at}/text")
    untitled = [n for n in step.parent.children if f"{n.at}/title" not in game.tree.nodes]
    if untitled != [step] or len(step.parent.children) == 1 or not text:
        return game
    words = str(text.value).strip()
    if len(words.split()) > _MAX_TITLE_WORDS or words.endswith(".") or "\n" in words:
        return game
    return game.edited(Set(f"{at}/title", words)).edited(Remove(f"{at}/text"))


def _empty_lists(game: EditableGame, moved: TreeNode) -> Iterator[str]:
    """Yield the empty lists that an item such as `moved` may have come from."""
    name = moved.parent.name if moved.parent else ""
    for node in game.tree.nodes.values():
        is_inner = node.parent and node.parent.shape is moved.shape
        if is_inner and node.name == name and node.kind is Kind.LIST and not node.children:
            yield node.at


class Duplicate(Action):
    def apply(self, game: EditableGame) -> Done:
        node = node_at(game, self.at)
        if not (parent := node.parent) or parent.kind not in (Kind.LIST, Kind.NAMED):
            raise EditError("this cannot be duplicated", "select a whole item")
        siblings, name = parent.children, node.name
        index = siblings.index(node) + 1
        if f"{node.at}/id" in game.tree.keys:
            name = new_id(game, f"{name}-copy")
        elif name:
            name = unique(name, [sibling.name for sibling in siblings])
        before = siblings[index].at if siblings[index:] else None
        edits: list[Edit] = [Insert(parent.at, node, name, before)]
        if node.shape and issubclass(node.shape, Block):
            for place in (node_at(game, at) for at in _placements(game, node.name)):
                edits += [Insert(place.parent.at, name)] if place.parent else []
        new = game.edited(*edits)
        path = [*path_to(parent), index]
        copy = follow(new, path)
        # Two items in one block cannot have the same id.
        if ids := list(_ids_in(copy)) if copy.at.count("/") > 1 else []:
            new = new.edited(*(Remove(inner.at) for inner in ids))
        return Done(_renumbered(game, new, self.at), follow(new, path).at)


def _ids_in(node: TreeNode) -> Iterator[TreeNode]:
    for child in node.children:
        yield from [child] if node.kind is Kind.KEYS and child.name == "id" else _ids_in(child)


def _renumbered(old: EditableGame, new: EditableGame, at: str) -> EditableGame:
    return following_numbers(old, new) if at.startswith("books/") else new


class Revert(Action, kw_only=True):
    """Remove an override, so that the game inherits again."""

    name: str

    def apply(self, game: EditableGame) -> Done:
        for override in game.loaded.layers[-1].overrides:
            if override.name == self.name:
                return Done(game.reverted(override.span), "")
        raise EditError("this override is no longer in the game", "look at the list again")
