"""Describes a game's source as JSON: its tree, its texts, its grids, and what can be linked to."""

from collections.abc import Iterator

from aidcard.analysis.index import GameIndex, Named
from aidcard.editing import EditableGame
from aidcard.editor.actions.base import model_of, texts_of
from aidcard.editor.actions.grids import lines_of, parts_of
from aidcard.loader import LoadedGame
from aidcard.loader.keys import noun_for
from aidcard.loader.source_tree import Kind, TreeNode
from aidcard.model.base import Item, heading
from aidcard.model.table import Grid
from aidcard.model.walk import walk
from aidcard.web.rich import JsonObject

_TITLE_LENGTH = 60


def source_json(game: EditableGame) -> JsonObject:
    model, loaded, texts = model_of(game), game.loaded, texts_of(game)
    grids = {
        grid.at: {
            "parts": parts_of(game, grid.at),
            "cells": [[line.at for line in lines] for lines in lines_of(grid)],
        }
        for grid in walk(model, Grid)
    }
    return {
        "root": _node(game.tree.nodes[""], set(grids), loaded),
        "base": loaded.layers[-2].title if loaded.base else None,
        "own": [
            at for at in texts if loaded.base and not loaded.is_inherited(loaded.places.span(at))
        ],
        "texts": texts,
        "grids": grids,
        "targets": list(_targets(GameIndex(model))),
        "colours": {name: colour.hex for name, colour in model.colour_names.items()},
    }


def _node(node: TreeNode, grids: set[str], loaded: LoadedGame) -> JsonObject:
    # A range such as `1-10` is one value to the user, though the tree lists its numbers.
    is_range = node.kind is Kind.LIST and len(node.children) > 1 and node.children[0].implicit
    described = {
        "at": node.at,
        "name": node.name,
        "shape": node.shape.__name__ if node.shape else "",
        "line": (node.key_span or node.span).line + 1,
        "file": node.span.source.name,
        "children": []
        if node.at in grids
        else [_node(child, grids, loaded) for child in node.children],
    }
    described |= {"inherited": True} if loaded.is_inherited(node.span) else {}
    return described | ({"range": node.value} if is_range else {})


def _start_of(text: str) -> str:
    """`textwrap.shorten` would read the whole text, which is slow for all the rules of a book."""
    start = " ".join(text[: 4 * _TITLE_LENGTH].split())
    if len(start) <= _TITLE_LENGTH:
        return start
    start = start[:_TITLE_LENGTH]
    return f"{start.rpartition(' ')[0] or start}…"


def _targets(index: GameIndex) -> Iterator[JsonObject]:
    game = index.game

    def target(item: Item, home: Item | None = None) -> JsonObject:
        named = (getattr(item, key, None) for key in ("title", "ask", "text", "caption"))
        line = next(filter(None, named), None) if home else heading(item)
        title = _start_of(index.plain(line)) if line else ""
        number = index.printed_number(Named(item, home)) if index.numbers.get(item.at) else ""
        found = index.link(item.id, "") if item.id else None
        is_clear = not home or (isinstance(found, Named) and found.thing is item)
        link = (
            item.id if is_clear else f"{home.id}.{item.id}" if home and item.id else f"@{item.at}"
        )
        return {
            "at": item.at,
            "id": item.id,
            "link": link,
            "kind": noun_for(type(item)),
            "number": number,
            "title": title,
            "home": index.plain(heading(home)) if home else "",
        }

    others = *game.cards, *game.values, *game.theme.icons, *game.sides, *game.clocks
    for thing in (*game.blocks, *game.books, *others):
        yield target(thing)
        members = index.members.get(thing.at, ())
        yield from (target(member, thing) for member in members)
