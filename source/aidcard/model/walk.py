"""One walk over everything in the model."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from aidcard.model.base import Ref
from aidcard.model.text import Line

T = TypeVar("T")


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind) or issubclass(kind, Line | Ref):
        return ()
    return tuple(field.name for field in fields(kind))


def children(thing: object) -> Iterator[Any]:
    kind: type = type(thing)
    for name in _field_names(kind):
        value = getattr(thing, name)
        for child in value if isinstance(value, tuple) else (value,):
            if hasattr(child, "at"):
                yield child


def walk(thing: object, kind: type[T]) -> Iterator[T]:
    """Everything of one kind in a thing, itself included, each parent before its children."""
    waiting = [thing]
    while waiting:
        current = waiting.pop()
        if isinstance(current, kind):
            yield current
        waiting += reversed(list(children(current)))
