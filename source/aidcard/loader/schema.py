"""Generate a JSON Schema of the format, for text editors. It mirrors the loader, type by type.

An editor reads `3.7` as a number and `[[fire]]` as a list, so the schema checks only keys and
choices, and leaves the rest to `aidcard check`. It has no `anyOf` of mappings, because an editor
would then guess one form and report errors in that form instead of the misspelt key.
"""

import inspect
import json
import re
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from aidcard.loader.keys import Key, keys_of
from aidcard.model.base import BY_NAME, ByKey, ParseError, Shape
from aidcard.model.game import FORMAT, Game
from aidcard.model.sequence import Period, Series
from aidcard.model.table import Grid

Schema = dict[str, Any]

# An editor may read a text that has a colon as a mapping with one key.
_TEXT: Schema = {"maxProperties": 1}
_MAPPING: Schema = {"type": "object"}
# A character that can appear in a text but not in a key.
_NON_KEY_CHARACTER = "[^a-z_-]"
# Accepts `at night` in `{when: in fog, at night}`, which an editor reads as a key with no value.
_AFTER_COMMA = {_NON_KEY_CHARACTER: {"type": "null", "errorMessage": "This is not a key here."}}
# A schema sees one file, so it cannot tell whether that is part of a game with `extends`.
_OVERRIDING: Schema = {"^(after|before|cells|overrides|remove)$": {}}


def schema_text() -> str:
    """Return the schema in draft 7, which editors support best, and in ASCII, for any shell.

    No key is required, so the schema also works for included files.
    """
    builder = _SchemaBuilder()
    top = builder.mapping((Game,), "")
    format_key = _description(keys_of(Game)["format"].description)
    top["properties"]["format"] = format_key | {"enum": [FORMAT, str(FORMAT)]}
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "aidcard"}
    return json.dumps(head | top | {"definitions": builder.definitions}, indent=2) + "\n"


class _SchemaBuilder:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def kind(self, kind: Any) -> Schema:
        origin, arguments = get_origin(kind), get_args(kind)
        if kind == Series | tuple[Period, ...]:
            return {"additionalProperties": self._shapes((Period,), BY_NAME.field)}
        if origin is Annotated:
            return self._keyed(get_args(arguments[0])[0], arguments[1])
        if origin is tuple:
            item = self.kind(arguments[0])
            # A single item may replace the list. Editors should not offer its keys where a list
            # starts.
            single = {"if": _MAPPING | {"minProperties": 1}, "then": item}
            return item if item == _TEXT else {"items": item} | single
        if origin in (Union, UnionType):
            kinds = tuple(option for option in arguments if option not in (NoneType, Grid))
            return self._shapes(kinds, "") if kinds[1:] else self.kind(kinds[0] if kinds else str)
        if origin is Literal:
            return _choices(
                [int(choice) if choice.isdigit() else choice for choice in arguments], arguments
            )
        if kind is bool:
            return _choices([True, False], ("true", "false", "yes", "no", "on", "off"))
        if kind is int:
            return {"type": ["integer", "string"], "minimum": 1, "pattern": "^[0-9]+$"}
        return self._shapes((kind,), "") if issubclass(kind, Shape) else _TEXT

    def mapping(self, shapes: tuple[type[Shape], ...], given: str) -> Schema:
        """Return a schema with the keys of all `shapes`, except for the field named `given`."""
        keys: dict[str, Schema] = {}
        for shape in shapes:
            for name, key in keys_of(shape).items():
                if key.field != given and name not in keys:
                    keys[name] = self._key(key)
        for name in [name for name in keys if name in ("colour", "colours")]:
            keys[name.replace("our", "or")] = keys[name] | {"doNotSuggest": True}
        schema = {"properties": keys, "additionalProperties": False}
        if shapes[0].SHORT not in ("text", "title", "reason"):
            return schema | {"patternProperties": _AFTER_COMMA | _OVERRIDING}
        # `- Fire: roll 1d6` is a line of text, but `- Title: Fire` is a mistake.
        capitals = "|".join(name.capitalize() for name in keys)
        return schema | {
            "patternProperties": {f"^(?!({capitals})$).*{_NON_KEY_CHARACTER}": {}} | _OVERRIDING,
            "if": {"minProperties": 2},
            "then": {"patternProperties": _AFTER_COMMA},
        }

    def _key(self, key: Key) -> Schema:
        described, schema = _description(key.description), self.kind(key.kind)
        if values := example_values(key.kind, key.description):
            described["defaultSnippets"] = [{"label": text, "bodyText": text} for text in values]
        # Draft 7 ignores everything next to a `$ref`.
        return described | ({"allOf": [schema]} if "$ref" in schema else schema)

    def _shapes(self, shapes: tuple[type[Shape], ...], given: str) -> Schema:
        name = "-or-".join(shape.__name__ for shape in shapes) + (f"-by-{given}" if given else "")
        if name not in self.definitions:
            # Reserve the name first, because shapes can be recursive: a step contains steps.
            self.definitions[name] = {}
            schema, first = self.mapping(shapes, given), shapes[0]
            if first.SHORT and (short := self.kind(keys_of(first)[first.SHORT].kind)) != _TEXT:
                schema["allOf"] = [{"if": _MAPPING, "else": short}]
            self.definitions[name] = _description(inspect.getdoc(first) or "") | schema
        return {"$ref": f"#/definitions/{name}"}

    def _keyed(self, shape: type[Shape], by: ByKey) -> Schema:
        schema: Schema = {"additionalProperties": self._shapes((shape,), by.field)}
        if by.or_list:
            return schema | {"items": self.kind(shape)}
        # An empty list is as good as an empty mapping.
        return schema | {"if": {"const": []}, "else": {"type": ["object", "null"]}}


def _description(markdown: str) -> Schema:
    return {"description": markdown.replace("`", ""), "markdownDescription": markdown}


def example_values(kind: Any, description: str) -> list[str]:
    """Return the valid values that a key's description shows in backticks, for editors to offer."""
    found = []
    if parse := getattr(next(iter(get_args(kind)), kind), "parse", None):
        for typed in dict.fromkeys(re.findall("`([^`]+)`", description)):
            with suppress(ParseError):
                parse(typed)
                found.append(typed)
    return found


def _choices(offered: list[Any], accepted: tuple[str, ...]) -> Schema:
    """Return a schema that offers `offered`, and accepts `accepted` in upper or lower case."""
    patterns = (re.sub("[a-z]", lambda c: f"[{c[0]}{c[0].upper()}]", word) for word in accepted)
    return {
        "anyOf": [{"enum": offered}, {"type": "string", "pattern": f"^({'|'.join(patterns)})$"}]
    }
