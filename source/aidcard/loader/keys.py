"""List the YAML keys of a model class, and explain keys that are missing or unknown."""

import re
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from aidcard.diagnostics import Finding, Span, nearest
from aidcard.model.base import Shape, key_of
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar, quote_hint, rest_of_line, starts_line


@dataclass(frozen=True)
class Key:
    field: str
    kind: Any
    required: bool
    description: str


def keys_of(shape: type) -> dict[str, Key]:
    """Return the keys of a shape, by their names in YAML."""
    # mypy does not accept a dataclass type as the argument of a cached function.
    return _keys_of(shape)


@cache
def _keys_of(shape: type) -> dict[str, Key]:
    kinds = get_type_hints(shape, include_extras=True)
    return {
        key_of(field.name): Key(
            field.name,
            kinds[field.name],
            field.default is MISSING,
            field.metadata.get("description", ""),
        )
        for field in fields(shape)
        if field.compare
    }


@cache
def keys_less(shape: type, *given: str) -> tuple[dict[str, Key], tuple[str, ...]]:
    """Return a shape's keys without the `given` fields, and the names of the required ones."""
    keys = {name: key for name, key in keys_of(shape).items() if key.field not in given}
    return keys, tuple(name for name, key in keys.items() if key.required)


def shapes_in(kind: Any) -> Iterator[type[Shape]]:
    """Yield the shapes that a type is, or is a list or a choice of."""
    if isinstance(kind, type) and issubclass(kind, Shape):
        yield kind
    for argument in get_args(kind):
        yield from shapes_in(argument)


def choose_shape(kinds: tuple[Any, ...], node: Node) -> Any:
    """Return the shape among `kinds` whose required keys are in the mapping, or else the first."""
    if isinstance(node, Pairs):
        typed = [key.value.casefold() for key, _ in node.pairs]
        for kind in reversed(kinds):
            if any(name in kind.NEEDS for name in typed):
                return kind
        for kind in reversed(kinds):
            if any(nearest(name, kind.NEEDS, 0.75) for name in typed):
                return kind
    return kinds[0]


def incomplete(
    shape: type[Shape],
    keys: dict[str, Key],
    required: tuple[str, ...],
    named: dict[str, tuple[Scalar, Node]],
    span: Span,
) -> Iterator[Finding]:
    """Yield findings for missing keys, and for keys that cannot be used together."""
    for names in (shape.NEEDS, *zip(required)) if shape.NEEDS else zip(required):
        for name in names:
            if name in named and not is_hollow(named[name][1], keys[name]):
                break
        else:
            message = f"this {noun_for(shape)} needs {any_of(names)}"
            yield span.finding("missing-key", message, f"add `{names[0]}:` and its content")
            return
    for names in shape.EITHER if len(named) > 1 else ():
        both = [name for name in named if name in names]
        if len(both) > 1:
            message = f"this {noun_for(shape)} has both `{both[0]}` and `{both[1]}`"
            yield named[both[1]][0].span.finding("bad-value", message, "keep one of them")
    for name, names in shape.WITH.items():
        if name in named and named.keys().isdisjoint(names):
            message = f"`{name}` means nothing without {any_of(names)}"
            hint = f"add `{names[0]}`, or remove `{name}`"
            yield named[name][0].span.finding("missing-key", message, hint)


def line_for(shape: type[Shape], keys: dict[str, Key], node: Pairs) -> Scalar | None:
    """Return `- Fire: roll 1d6` as one line of text, unless `Fire` could be a key."""
    if len(node.pairs) != 1 or shape.SHORT not in ("text", "title", "reason"):
        return None
    name = node.pairs[0][0].value
    # A mapping that starts its own line has no hyphen before it, so it is not a list item.
    if (
        name in keys
        or starts_line(node.span)
        or re.fullmatch("[a-z_-]+", name)
        or nearest(name, keys, 0.85)
    ):
        return None
    return traps.as_text(node)


def unknown_key_hint(
    shape: type[Shape],
    keys: dict[str, Key],
    near: str | None,
    key: Scalar,
    value: Node,
    node: Pairs,
) -> str:
    if "exits" in keys and key.value.casefold() in ("yes", "no", "true", "false"):
        return f"put the answers under `exits:`, as in `exits: {{{key.value}: …}}`"
    if "landscape" in keys and key.value == "orientation":
        return "write `landscape: true` or `landscape: false`"
    if (
        "id" in keys
        and not near
        and isinstance(value, Pairs)
        and any(k.value in keys for k, _ in value.pairs)
    ):
        return f"these are listed with hyphens: write `- id: {key.value}`, with its keys below"
    hint = f"did you mean `{near}`?" if near else f"the keys here are {', '.join(keys)}"
    if shape.SHORT == "text" and len(node.pairs) == 1 and not starts_line(node.span):
        if isinstance(value, Items) and not value.bracketed and "steps" in keys:
            return f"write `- title: {key.value}`, and put its steps under `steps:`"
        hint += " " if near else "; "
        hint += f"or, if the line is text, {quote_hint(rest_of_line(key.span))}"
    return hint


def is_link(node: Items) -> bool:
    """Return whether what YAML read as a nested list is really a `[[link]]`."""
    return node.bracketed and len(node.items) == 1 and traps.as_text(node) is not None


def is_hollow(node: Node, key: Key | None) -> bool:
    """Return whether a list or a mapping was left empty."""
    if isinstance(node, Scalar):
        return node.blank and (key is None or get_origin(key.kind) in (tuple, Annotated))
    return not (node.items if isinstance(node, Items) else node.pairs)


def noun_for(shape: type[Shape]) -> str:
    """Return what messages and the reference call a shape."""
    return vars(shape).get("NOUN") or re.sub("(?<=.)(?=[A-Z])", " ", shape.__name__).lower()


def any_of(names: Any) -> str:
    *rest, last = (f"`{name}`" for name in names)
    return f"{', '.join(rest)} or {last}" if rest else str(last)
