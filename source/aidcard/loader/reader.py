"""Nodes to the model, led by the model's own fields. It reports every fault and goes on."""

import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from aidcard.diagnostics import Finding, SourceMap, Span, nearest
from aidcard.loader import traps
from aidcard.loader.keys import (
    Key,
    any_of,
    choose_shape,
    is_hollow,
    is_link,
    keys_of,
    line_for,
    noun_for,
    unknown_key_hint,
)
from aidcard.loader.nodes import Items, Node, Pairs, Scalar
from aidcard.loader.scalars import convert
from aidcard.model.base import ID, ByKey, Item, Misread, Remark, Shape, address, block_of
from aidcard.model.text import Line

# Reads a type that has a form of its own; called like `Reader.read`, without the type.
Form = Callable[..., Any]


class Reader:
    def __init__(self, places: SourceMap, forms: dict[Any, Form]) -> None:
        self.places, self.forms = places, forms
        self.findings: list[Finding] = []
        # Ids of things too broken to keep; links to them are no further fault.
        self.dropped: set[str] = set()
        # Addresses at which something was left out.
        self.losses: set[str] = set()

    def report(self, span: Span, code: str, message: str, hint: str) -> None:
        self.findings.append(span.finding(code, message, hint))

    def place(self, at: str, span: Span) -> str:
        """Record where an address was typed. One that is taken gets a count."""
        unique, count = at, 1
        while unique in self.places.spans:
            count += 1
            unique = f"{at}~{count}"
        self.places.spans[unique] = span
        return unique

    def read(self, kind: Any, node: Node, at: str, **given: Any) -> Any:
        """A node as a value of some type, or None after reporting why it is not one.

        `given` holds the fields of a shape that are already known, such as its id.
        """
        if form := self.forms.get(kind):
            return form(self, node, at, **given)
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.keyed(get_args(arguments[0])[0], arguments[1], node, at)
        if origin is tuple:
            return self._list(arguments[0], node, at)
        if origin in (Union, UnionType):
            return self.read(
                choose_shape([k for k in arguments if k is not NoneType], node), node, at
            )
        if origin is None and issubclass(kind, Shape):
            return self.shape(kind, node, at, **given)
        if (scalar := self.scalar(node)) is None:
            return None
        self.places.spans[at] = scalar.span
        try:
            return convert(kind, scalar.value, at)
        except Misread as misread:
            self.report(scalar.span, misread.code, str(misread), misread.hint)
            return None

    def scalar(self, node: Node, *, may_be_blank: bool = False) -> Scalar | None:
        if not isinstance(node, Scalar):
            if not (meant := traps.as_meant(node)):
                self.findings.append(traps.wrong_shape(node))
                return None
            node = meant
        if lost := traps.lost_text(node):
            self.findings.append(lost)
            if not node.value.strip() or node.style == '"':
                return None
        elif node.blank and not may_be_blank:
            hint = 'write a value, or remove the line; a lone hyphen needs quotes: "-"'
            self.report(node.span, "bad-value", "nothing is written here", hint)
            return None
        return node

    def shape(self, shape: type[Shape], node: Node, at: str, **given: Any) -> Any:
        self.places.spans.setdefault(at, node.span)
        keys = {name: key for name, key in keys_of(shape).items() if key.field not in given}
        if line := line_for(shape, keys, node):
            node = line
        if not isinstance(node, Pairs) and shape.SHORT:
            node = Pairs(node.span, [(Scalar(node.span, shape.SHORT), node)])
        elif isinstance(node, Scalar) and node.blank:
            node = Pairs(self.places.spans[at])
        elif not isinstance(node, Pairs):
            wanted = any_of(shape.NEEDS or [name for name in keys if keys[name].required] or keys)
            message = f"this {noun_for(shape)} is written with keys"
            self.report(node.span, "bad-value", message, f"start it with {wanted}")
            return None
        node = traps.commas_rejoined(node, keys)
        before = len(self.findings)
        named = self._named(shape, keys, node)
        if len(named) < len(node.pairs):
            self.losses.add(at)
        if len(self.findings) == before:
            self._complete(shape, keys, named, self.places.spans[at])
        values = dict(given)
        for name, (key, value) in named.items():
            inner = address(at, name)
            self.places.spans[inner] = key.span
            if (result := self.read(keys[name].kind, value, inner)) is not None:
                values[keys[name].field] = result
            else:
                self.losses.add(inner)
        if any(key.required and key.field not in values for key in keys.values()):
            return None
        return shape(at=at, **values)

    def _named(
        self, shape: type[Shape], keys: dict[str, Key], node: Pairs
    ) -> dict[str, tuple[Scalar, Node]]:
        """A mapping's pairs by key. A misspelt key is read as meant, to spare further faults."""
        named: dict[str, tuple[Scalar, Node]] = {}
        typed = {key.value for key, _ in node.pairs}
        for key, value in node.pairs:
            name: str | None = key.value
            if key.value not in keys:
                name = nearest(key.value, keys, 0.7)
                hint = unknown_key_hint(shape, keys, name, key, node)
                message = f"`{key.value}` is not a key of this {noun_for(shape)}"
                self.report(key.span, "unknown-key", message, hint)
                if name in typed or name in named or is_hollow(value, None):
                    continue
            if name in named:
                self._repeated(key, named[name][0])
            elif name:
                named[name] = key, value
        return named

    def _repeated(self, key: Scalar, first: Scalar, is_id: bool = False) -> None:
        where = f"line {first.span.line + 1}"
        if apart := first.span.source is not key.span.source:
            where += f" of {first.span.source.name}"
        code = "duplicate-id" if apart and is_id else "duplicate-key"
        hint = "join the two, or rename or remove one"
        self.report(key.span, code, f"`{key.value}` already stands on {where}", hint)

    def _complete(
        self,
        shape: type[Shape],
        keys: dict[str, Key],
        named: dict[str, tuple[Scalar, Node]],
        span: Span,
    ) -> None:
        noun = noun_for(shape)
        filled = {name for name, (_, value) in named.items() if not is_hollow(value, keys[name])}
        for names in [shape.NEEDS, *((name,) for name in keys if keys[name].required)]:
            if names and not filled.intersection(names):
                hint = f"add `{names[0]}:` and its content"
                self.report(span, "missing-key", f"this {noun} needs {any_of(names)}", hint)
                return
        for names in shape.EITHER:
            both = [name for name in named if name in names]
            if len(both) > 1:
                message = f"this {noun} has both `{both[0]}` and `{both[1]}`"
                self.report(named[both[1]][0].span, "bad-value", message, "keep one of them")
        for name, names in shape.WITH.items():
            if name in named and not named.keys() & names:
                message = f"`{name}` means nothing without {any_of(names)}"
                hint = f"add `{names[0]}`, or remove `{name}`"
                self.report(named[name][0].span, "missing-key", message, hint)

    def _list(self, kind: Any, node: Node, at: str) -> tuple[Any, ...]:
        if isinstance(node, Scalar) and node.blank and not traps.lost_text(node):
            return ()
        if isinstance(node, Scalar) and (joined := traps.joined_list(node, kind is Remark)):
            self.findings.append(joined)
        items = node.items if isinstance(node, Items) and not is_link(node) else [node]
        values, count = [], 0
        for item in items:
            own = item.get("id") if isinstance(item, Pairs) else None
            if isinstance(own, Scalar) and own.value:
                # An id names a thing within its block, however deep it stands or is moved.
                inner = address(block_of(at), at.rpartition("/")[2], own.value)
            else:
                count += 1
                inner = address(at, str(count))
            value = self.read(kind, item, self.place(inner, item.span))
            if isinstance(value, Item) and isinstance(own, Scalar) and own.value:
                self._check_id(own)
            if value is None:
                self.losses.add(at)
            else:
                values.append(value)
        return tuple(values)

    def keyed(self, shape: type[Shape], by: ByKey, node: Node, at: str) -> tuple[Any, ...]:
        if not isinstance(node, Pairs):
            if (by.or_list and isinstance(node, Items)) or is_hollow(node, None):
                return self._list(shape, node, at)
            name = at.rpartition("/")[2]
            hint = f"write it like `{name}: {{one: …, other: …}}`, or each on a line with no hyphen"
            self.report(node.span, "bad-value", f"`{name}` holds keys and their values", hint)
            self.losses.add(at)
            return ()
        kind = keys_of(shape)[by.field].kind
        seen: dict[str, Scalar] = {}
        values = []
        for key, value in traps.commas_rejoined(node, ()).pairs:
            if key.value in seen:
                self._repeated(key, seen[key.value], by.field == "id")
                self.losses.add(at)
                continue
            seen[key.value] = key
            if by.field == "id":
                self._check_id(key)
            inner = self.place(address(at, key.value), key.span)
            given = key.value if kind is str else Line(key.value, address(inner, by.field))
            if (item := self.read(shape, value, inner, **{by.field: given})) is None:
                self.dropped.add(key.value)
                self.losses.add(at)
            else:
                values.append(item)
        return tuple(values)

    def _check_id(self, name: Scalar) -> None:
        if not ID.fullmatch(name.value):
            mended = re.sub(r"[\W_]+", "-", name.value.lower()).strip("-")
            mended = mended if ID.fullmatch(mended) else f"the-{mended}".strip("-")
            hint = f"an id is letters, digits and hyphens, and starts with a letter: `{mended}`"
            self.report(name.span, "bad-value", f"`{name.value}` cannot be an id", hint)
