"""Records what a game relies on in its base, so that a later change there can be noticed."""

from dataclasses import dataclass
from typing import Any, Literal

from aidcard.diagnostics import Span
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Scalar


@dataclass(frozen=True)
class Override:
    # `names` is for an item that is only found, in order to change it or to stand beside it.
    kind: Literal["changes", "adds", "removes", "names"]
    # The way to it, as the game names it. Moving things in the base does not change that.
    name: str
    # Where the game has it, and what it says there.
    span: Span
    text: str = ""
    # What the base says, and where. Both are None for something that the base does not have.
    base_text: str | None = None
    base_span: Span | None = None


def text_of(node: Node) -> str:
    """Return a node on one line, the same however it is indented, wrapped or aligned."""
    return _flat(_data(node))


def _data(node: Node) -> Any:
    if scalar := node if isinstance(node, Scalar) else traps.as_text(node):
        return scalar.value
    if isinstance(node, Items):
        return list(map(_data, node.items))
    assert not isinstance(node, Scalar)
    return {key.value: _data(value) for key, value in node.pairs}


def _flat(data: Any) -> str:
    if isinstance(data, dict):
        keys = sorted(data, key=lambda key: (key != "title", key != "text", key))
        return "; ".join(f"{key}: {_flat(data[key])}" for key in keys)
    if isinstance(data, list):
        return ", ".join(map(_flat, data))
    return " ".join(data.replace("|", " | ").split())
