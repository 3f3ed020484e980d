"""Walk over the model, or copy it with changes, guided by the types of its fields."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from operator import is_not
from typing import Any, TypeVar, get_args, get_type_hints

from aidcard.model.base import Ref
from aidcard.model.text import Line

T = TypeVar("T")


def children(thing: object) -> Iterator[Any]:
    """Yield the direct children of `thing` that have an address."""
    for name in _fields(type(thing)):  # type: ignore[arg-type]
        value = getattr(thing, name)
        if type(value) is tuple:
            yield from value
        elif value is not None:
            yield value


def walk(thing: object, kind: type[T]) -> Iterator[T]:
    """Yield every instance of `kind` in `thing`, including itself, parents before children."""
    routes, stack = _routes(kind), [thing]  # type: ignore[arg-type]
    while stack:
        current = stack.pop()
        if isinstance(current, kind):
            yield current
        for name in routes[type(current)]:
            value = getattr(current, name)
            if type(value) is tuple:
                stack += value[::-1]
            elif value is not None:
                stack.append(value)


def rebuilt(thing: T, change: Callable[[Any], object]) -> T:
    """Copy `thing` with each part replaced by `change(part)`, children first.

    A part is removed if `change` returns None. Unchanged parts are not copied.
    """
    parts: dict[str, object] = {}
    for name in _fields(type(thing)):  # type: ignore[arg-type]
        if type(value := getattr(thing, name)) is tuple:
            members = [change(rebuilt(member, change)) for member in value]
            if any(map(is_not, members, value)):
                parts[name] = tuple(member for member in members if member is not None)
        elif value is not None and (part := change(rebuilt(value, change))) is not value:
            parts[name] = part
    return replace(thing, **parts) if parts else thing  # type: ignore[type-var]


def changed(thing: T, **values: Any) -> T:
    """Like `dataclasses.replace`, but return `thing` itself if nothing would change."""
    if all(getattr(thing, name) == value for name, value in values.items()):
        return thing
    return replace(thing, **values)  # type: ignore[type-var]


class _Routes(dict[type, tuple[str, ...]]):
    """For each type, the fields that can contain `kind` at any depth, in reverse order."""

    def __init__(self, kind: type) -> None:
        self.kind = kind

    def __missing__(self, holder: type) -> tuple[str, ...]:
        self[holder] = tuple(
            name
            for name, child_types in reversed(_fields(holder).items())
            if self.kind is object
            or any(
                issubclass(inner, self.kind)
                for child in child_types
                for inner in _reachable_types(child)
            )
        )
        return self[holder]


_routes = cache(_Routes)


@cache
def _reachable_types(holder: type) -> set[type]:
    """Return a type, its subclasses, and every type that they can contain at any depth."""
    found, stack = set(), [holder]
    while stack:
        if (kind := stack.pop()) not in found:
            found.add(kind)
            stack += kind.__subclasses__()
            stack += (child for child_types in _fields(kind).values() for child in child_types)
    return found


@cache
def _fields(holder: type) -> dict[str, list[type]]:
    """Return the fields that contain things with an address, and the types of those things."""
    if not is_dataclass(holder) or issubclass(holder, Line | Ref):
        return {}
    found = {}
    for field in fields(holder):
        hint = get_type_hints(holder)[field.name] if isinstance(field.type, str) else field.type
        if types := list(_types_with_address(hint)):
            found[field.name] = types
    return found


def _types_with_address(annotation: Any) -> Iterator[type]:
    if isinstance(annotation, type) and hasattr(annotation, "at"):
        yield annotation
    for inner in get_args(annotation):
        yield from _types_with_address(inner)
