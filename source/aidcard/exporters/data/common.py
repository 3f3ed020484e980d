"""Build the keys that many JSON records share."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias

from aidcard.analysis.index import Cited, Named
from aidcard.exporters.text import ExportText
from aidcard.model.base import (
    Block,
    ColourRef,
    Element,
    Entry,
    File,
    Item,
    Ref,
    Remark,
    Sidebar,
    heading,
    key_of,
)
from aidcard.model.display import SpaceMark
from aidcard.model.table import Mark
from aidcard.model.text import Line

Record: TypeAlias = dict[str, object]


class JsonWriter(ExportText):
    def text(self, line: Line | None) -> str | None:
        return self.plain(line) if line else None

    def element(self, element: Element) -> Record:
        return {"address": element.at, "unsure": self.text(element.unsure)}

    def item(self, item: Item) -> Record:
        return {"id": item.id or None} | self.element(item)

    def entry(self, entry: Entry) -> Record:
        return self.element(entry) | {"name": entry.name, "text": self.text(entry.text)}

    def mark(self, mark: Mark | SpaceMark, style: str) -> Record:
        meaning = {"text": self.text(mark.text), "rule": self.rule(mark.rule)}
        return self.item(mark) | {"style": style or None} | meaning | self.colour(mark.colour)

    def colour(self, typed: ColourRef | None) -> Record:
        colour = self.game.colour(typed)
        return {"colour": colour.hex if colour else None}

    def sidebar(self, sidebar: Sidebar | None) -> Record:
        record = sidebar and self.remarks([sidebar])[0] | self.colour(sidebar.colour)
        return {"sidebar": record}

    def block(self, block: Block) -> Record:
        return self.item(block) | {
            "title": self.plain(heading(block)),
            "rule": self.rule(block.rule),
            "text": self.text(block.text),
            "notes": self.remarks(block.notes),
            "elsewhere": self.text(block.elsewhere),
            "optional": block.optional,
            **self.colour(block.colour),
            **self.sidebar(block.sidebar),
        }

    def plain_block(self, block: Block) -> Record:
        """Build the record for a kind of block that has no function of its own, field by field."""
        return self.block(block) | self._keys(block, inherited=Block)

    def _keys(self, element: Any, inherited: type[Element] = Element) -> Record:
        field_names = (
            field.name
            for field in fields(element)
            if field.name not in inherited.__dataclass_fields__
        )
        return {
            key_of(name): (self.rule if name == "rule" else self._value)(getattr(element, name))
            for name in field_names
        }

    def _value(self, value: Any) -> object:
        if isinstance(value, Line):
            return self.plain(value)
        if isinstance(value, ColourRef):
            return self.colour(value)["colour"]
        if isinstance(value, Ref | File):
            return value.name
        if isinstance(value, tuple):
            return [self._value(item) for item in value]
        if isinstance(value, Element):
            common = self.item(value) if isinstance(value, Item) else self.element(value)
            return self._keys(value) | common
        return self._keys(value) if is_dataclass(value) else value

    def remarks(self, remarks: Iterable[Remark]) -> list[Record]:
        return [
            self.item(remark)
            | {
                "title": self.text(remark.title),
                "text": self.text(remark.text),
                "rule": self.rule(remark.rule),
                "optional": remark.optional,
            }
            for remark in remarks
        ]

    def rule(self, refs: Iterable[Ref]) -> list[Record]:
        cited: list[Record] = []
        for ref in refs:
            found = self.index.rule(ref.name, ref.at)
            found = found if isinstance(found, Cited) else Cited(ref.name)
            for part in found.parts or (found,):
                book, rule = part.book and part.book.id, part.rule and part.rule.at
                cited.append({"number": part.printed, "book": book, "to": rule})
        return cited

    def target(self, ref: Ref) -> str | None:
        found = self.index.jump(ref.name, ref.at)
        return found.thing.at if isinstance(found, Named) else None


def names(refs: Iterable[Ref]) -> list[str]:
    return [ref.name for ref in refs]


def name(ref: Ref | None) -> str | None:
    return ref.name if ref else None
