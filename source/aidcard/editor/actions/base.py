"""The base class of actions, and the look-ups that they share."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count
from typing import NamedTuple, TypeVar

import msgspec

from aidcard.editing import EditableGame, EditError
from aidcard.loader.source_tree import Kind, TreeNode
from aidcard.model.base import Item, block_of
from aidcard.model.game import Game
from aidcard.model.text import Line
from aidcard.model.walk import walk

T = TypeVar("T")
# The way from the root of a tree to a node: declared keys by name, and other children by index.
TreePath = list[str | int]
_RESERVED_IDS = {"index", "errata"}


class Done(NamedTuple):
    game: EditableGame
    # The address, in the new game, of what the user will want to work on next.
    select: str


class Action(msgspec.Struct, tag=True, tag_field="do", kw_only=True, forbid_unknown_fields=True):
    at: str

    def apply(self, game: EditableGame) -> Done:
        """Return the changed game, or raise `EditError`."""
        raise NotImplementedError

    def warning(self, game: EditableGame) -> str:
        """Return what the user should know about doing this to `game`, if anything."""
        return ""


def model_of(game: EditableGame) -> Game:
    assert game.loaded.game
    return game.loaded.game


def gone(at: str) -> EditError:
    return EditError("this is no longer in the game", "select it again", [at])


def node_at(game: EditableGame, at: str) -> TreeNode:
    if node := game.tree.nodes.get(at):
        return node
    raise gone(at)


def find(game: EditableGame, kind: type[T], at: str) -> T:
    """Return the part of the model that has an address."""
    for thing in walk(model_of(game), kind):
        if getattr(thing, "at", None) == at:
            return thing
    raise EditError("this part has an error", "correct it first", [at])


def texts_of(game: EditableGame, block: str = "") -> dict[str, str]:
    """Return every single value as it was typed, by address; or only those near `block`."""
    tree = game.tree
    texts = {at: node.value for at, node in tree.nodes.items() if node.kind is Kind.TEXT}
    texts |= {at: node.name for at, node in tree.keys.items()}
    texts |= {at: node.value[start:end] for at, (node, start, end) in tree.substrings.items()}
    model = model_of(game)
    owners = (*model.blocks, *model.books)
    scope = next((owner for owner in owners if owner.at == block_of(block)), model)
    return texts | {line.at: line.source.strip() for line in walk(scope, Line)}


def path_to(node: TreeNode) -> TreePath:
    if not (parent := node.parent):
        return []
    step = node.name if parent.kind is Kind.KEYS else parent.children.index(node)
    return [*path_to(parent), step]


def follow(game: EditableGame, path: TreePath) -> TreeNode:
    """Return the node at a path, or else the last node on the way to it."""
    node = game.tree.nodes[""]
    for step in path:
        children = node.children
        named = (child for child in children if child.name == step)
        found = next(named if isinstance(step, str) else iter(children[step : step + 1]), None)
        if not found:
            break
        node = found
    return node


def unique(name: str, taken: Container[str], gap: str = " ") -> str:
    names = (f"{name}{gap}{n}" if n > 1 else name for n in count(1))
    return next(name for name in names if name not in taken)


def new_id(game: EditableGame, words: str, also_taken: Iterable[str] = ()) -> str:
    """Make an id from some words. Nothing else in the game has it."""
    parts = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", words).lower())
    name = re.sub(r"^[\d-]+", "", "-".join(parts[:3]))[:40] or "item"
    taken = {item.id.casefold() for item in walk(model_of(game), Item)}
    return unique(name, taken | _RESERVED_IDS | set(also_taken), "-")
