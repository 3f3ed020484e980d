"""Builds the model from YAML nodes, guided by the types of its fields.

After a mistake it records a finding and continues, so that one run reports all the mistakes.
"""

import re
from collections.abc import Callable
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from aidcard.diagnostics import MAX_FINDINGS, Finding, SourceMap, Span, nearest
from aidcard.loader.keys import (
    Key,
    any_of,
    choose_shape,
    incomplete,
    is_hollow,
    is_link,
    keys_less,
    keys_of,
    line_for,
    noun_for,
    unknown_key_hint,
)
from aidcard.loader.scalars import convert
from aidcard.model.base import (
    ID,
    Addresses,
    ByKey,
    File,
    Item,
    ParseError,
    Remark,
    Shape,
    address,
    block_of,
    british,
)
from aidcard.model.text import Line, PictureLine, Prose
from aidcard.syntax import lengths, traps
from aidcard.syntax.budget import SizeBudget
from aidcard.syntax.comments import Role, cut_key, role_of
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar

# Reads a type with a special syntax. It takes the reader, a node and an address.
Form = Callable[..., Any]
# Reads one type. It takes a node and an address.
ReadFunction = Callable[..., Any]


class TooManyFindings(Exception):
    """Reading stops, because there are too many findings."""


class ModelReader:
    def __init__(self, places: SourceMap, forms: dict[Any, Form], budget: SizeBudget) -> None:
        self.places, self.forms, self.budget = places, forms, budget
        # Every scalar that was read as text. One that aliases repeat is listed each time.
        self.texts: list[Scalar] = []
        self.findings: list[Finding] = []
        # The ids of things that could not be read. Links to them are not reported as well.
        self.dropped: set[str] = set()
        # Addresses at which something was left out.
        self.losses: set[str] = set()
        self._addresses = Addresses()
        self._read_functions: dict[int, tuple[Any, ReadFunction]] = {}

    def report(self, span: Span, code: str, message: str, hint: str) -> None:
        self._add(span.finding(code, message, hint))

    def _add(self, finding: Finding) -> None:
        self.findings.append(finding)
        if len(self.findings) > MAX_FINDINGS:
            raise TooManyFindings

    def place(self, at: str, span: Span) -> str:
        """Record where an item was typed, and return its address, made unique."""
        at = self._addresses.free(at)
        self.places.spans[at] = span
        return at

    def read(self, kind: Any, node: Node, at: str, **given: Any) -> Any:
        """Return a node as a value of type `kind`, or report why it is not one and return None.

        `given` holds the fields of a shape that are already known, such as its id.
        """
        return self._read_function(kind)(node, at, **given)

    def _read_function(self, kind: Any) -> ReadFunction:
        # The key is `id`, because hashing an annotation takes longer than reading most values.
        if id(kind) not in self._read_functions:
            self._read_functions[id(kind)] = kind, self._make_read_function(kind)
        return self._read_functions[id(kind)][1]

    def _make_read_function(self, kind: Any) -> ReadFunction:
        if form := self.forms.get(kind):
            return partial(form, self)
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return partial(self.keyed, get_args(arguments[0])[0], arguments[1])
        if origin is tuple:
            return partial(self._list, arguments[0])
        if origin in (Union, UnionType):
            kinds = tuple(member for member in arguments if member is not NoneType)
            return partial(self._either, kinds) if len(kinds) > 1 else self._read_function(kinds[0])
        if origin is None and issubclass(kind, Shape):
            return partial(self.shape, kind)
        return partial(self._value, kind)

    def _either(self, kinds: tuple[Any, ...], node: Node, at: str) -> Any:
        return self._read_function(choose_shape(kinds, node))(node, at)

    def _value(self, kind: Any, node: Node, at: str) -> Any:
        if (scalar := self.scalar(node, role=role_of(kind, at))) is None:
            return None
        self.places.spans[at] = scalar.span
        if kind not in (Line, Prose, PictureLine):
            lengths.check_name(scalar)
        try:
            return convert(kind, scalar.value, at)
        except ParseError as error:
            self.report(scalar.span, error.code, str(error), error.hint)
            return None

    def scalar(
        self, node: Node, *, may_be_blank: bool = False, role: Role = Role.LABEL
    ) -> Scalar | None:
        if scalar := self.long_scalar(node, may_be_blank=may_be_blank, role=role):
            self.texts.append(scalar)
            if len(scalar.value) > lengths.LONGEST_WORD:
                lengths.check_text(scalar.value, scalar.span)
        return scalar

    def long_scalar(
        self, node: Node, *, may_be_blank: bool = False, role: Role = Role.LABEL
    ) -> Scalar | None:
        """Like `scalar`, but without the limit on length, which a grid may exceed."""
        if not isinstance(node, Scalar):
            if not (text := traps.as_text(node)):
                self._add(traps.wrong_shape(node))
                return None
            node = text
        if lost := traps.lost_text(node, role):
            self._add(lost)
            if not node.value.strip() or node.style == '"':
                return None
        elif not may_be_blank and node.blank:
            hint = 'write a value, or remove the line; a lone hyphen needs quotes: "-"'
            self.report(node.span, "bad-value", "nothing is written here", hint)
            return None
        return node

    def shape(
        self,
        shape: type[Shape],
        node: Node,
        at: str,
        make: ReadFunction | None = None,
        **given: Any,
    ) -> Any:
        """Read a mapping into a model class. `make` can replace the class's constructor."""
        spans = self.places.spans
        span = spans.setdefault(at, node.span)
        self.budget.add_thing(span)
        keys, required = keys_less(shape, *given)  # type: ignore[arg-type]
        if isinstance(node, Pairs):
            node = line_for(shape, keys, node) or node
        before = len(self.findings)
        if isinstance(node, Pairs):
            node = traps.commas_rejoined(node, keys)
            named = self._named(shape, keys, node)
            if len(named) < len(node.pairs):
                self.losses.add(at)
        elif shape.SHORT:
            named = {shape.SHORT: (Scalar(node.span, shape.SHORT), node)}
        elif isinstance(node, Scalar) and node.blank:
            named = {}
        else:
            message = f"this {noun_for(shape)} is written with keys"
            hint = f"start it with {any_of(shape.NEEDS or required or keys)}"
            self.report(node.span, "bad-value", message, hint)
            return None
        if len(self.findings) == before:
            for finding in incomplete(shape, keys, required, named, span):
                self._add(finding)
        for name, (key, value) in named.items():
            inner, declared = f"{at}/{name}" if at else name, keys[name]
            spans[inner] = key.span
            if isinstance(value, Scalar) and value.style in ("|", ">") and ":" in value.value:
                absent = keys.keys() - named.keys()
                if swallowed := traps.swallowed_key(key, value, absent):
                    self._add(swallowed)
            if (result := self._read_function(declared.kind)(value, inner)) is not None:
                given[declared.field] = result
            else:
                self.losses.add(inner)
        for name in required:
            if keys[name].field not in given:
                return None
        return (make or shape)(at=at, **given)

    def _named(
        self, shape: type[Shape], keys: dict[str, Key], node: Pairs
    ) -> dict[str, tuple[Scalar, Node]]:
        """Return a mapping's pairs by key. A misspelt key is corrected, to avoid more errors."""
        named: dict[str, tuple[Scalar, Node]] = {}
        typed: set[str] = set()
        for key, value in node.pairs:
            name: str | None = british(key.value)
            if name not in keys:
                typed = typed or {key.value for key, _ in node.pairs}
                name = nearest(key.value, keys, 0.7)
                hint = unknown_key_hint(shape, keys, name, key, value, node)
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
        self.report(key.span, code, f"`{key.value}` already appears on {where}", hint)

    def _list(self, kind: Any, node: Node, at: str) -> tuple[Any, ...]:
        if isinstance(node, Scalar) and node.blank and not traps.lost_text(node):
            return ()
        if isinstance(node, Scalar) and (joined := traps.joined_list(node, kind is Remark)):
            self._add(joined)
        items = node.items if isinstance(node, Items) and not is_link(node) else [node]
        values, count, read = [], 0, self._read_function(kind)
        for item in items:
            item_id = item.get("id") if isinstance(item, Pairs) else None
            if isinstance(item_id, Scalar) and item_id.value:
                lengths.check_name(item_id)
                # The address of an item with an id stays the same wherever it moves in its block.
                inner = address(block_of(at), at.rpartition("/")[2], item_id.value)
            else:
                count += 1
                inner = f"{at}/{count}"
            value = read(item, self.place(inner, item.span))
            if isinstance(value, Item) and isinstance(item_id, Scalar) and item_id.value:
                self._check_id(item_id)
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
            message = f"`{name}` holds keys and their values"
            self._add(cut_key(node) or node.span.finding("bad-value", message, hint))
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
            lengths.check_name(key)
            self.texts.append(key)
            if by.field == "id":
                self._check_id(key)
            inner = self.place(address(at, key.value), key.span)
            given = self._key_as(kind, key, address(inner, by.field))
            if (
                given is None
                or (item := self.read(shape, value, inner, **{by.field: given})) is None
            ):
                self.dropped.add(key.value)
                self.losses.add(at)
            else:
                values.append(item)
        return tuple(values)

    def _key_as(self, kind: Any, key: Scalar, at: str) -> Any:
        if kind is str:
            return key.value
        if not hasattr(kind, "parse"):
            return kind(key.value, at) if kind is File else Line(key.value, at)
        try:
            return kind.parse(key.value)
        except ParseError as error:
            self.report(key.span, error.code, str(error), error.hint)
            return None

    def _check_id(self, name: Scalar) -> None:
        if not ID.fullmatch(name.value):
            corrected = re.sub(r"[\W_]+", "-", name.value.lower()).strip("-")
            corrected = corrected if ID.fullmatch(corrected) else f"the-{corrected}".strip("-")
            hint = f"an id is letters, digits and hyphens, and starts with a letter: `{corrected}`"
            self.report(name.span, "bad-value", f"`{name.value}` cannot be an id", hint)
