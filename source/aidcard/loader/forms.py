"""Reads the types that have a special syntax: modifiers, grids, icons and series of values."""

import re
from dataclasses import replace
from typing import Any

from aidcard.diagnostics import Span
from aidcard.loader.grid import read_grid
from aidcard.loader.reader import Form, ModelReader
from aidcard.model.base import BY_NAME, ParseError, address
from aidcard.model.display import SpaceGrid
from aidcard.model.modifier import Modifier
from aidcard.model.ranges import DASHES
from aidcard.model.scalars import LONGEST_SERIES, Amount, count_out
from aidcard.model.sequence import Period, Series
from aidcard.model.table import Grid, Table
from aidcard.model.text import Line, PictureLine, image_markup
from aidcard.model.theme import Icon
from aidcard.syntax.budget import GameTooLarge
from aidcard.syntax.nodes import Items, Node, Pairs

SIGNED = re.compile(rf"([+{DASHES}-](?:\d{{1,9}}|\?))(?::?\s+(.*)|)", re.DOTALL)


def _modifier(reader: ModelReader, node: Node, at: str) -> Modifier | None:
    """Read a modifier. A line such as `+1 if uphill` is short for the keys `add` and `when`."""
    modifier: Modifier | None = reader.shape(Modifier, node, at, make=_signed)
    if modifier and modifier.when and (span := reader.places.spans.get(f"{at}/text")):
        reader.places.spans.setdefault(modifier.when.at, span)
    return modifier


def _signed(at: str, **values: Any) -> Modifier:
    if "text" in values and (match := SIGNED.fullmatch(values["text"].source)):
        when = Line(match[2], f"{at}/when") if match[2] else None
        values.update(add=Amount.parse(match[1]), when=when, text=None)
    return Modifier(at=at, **values)


def _table(reader: ModelReader, node: Node, at: str, **given: Any) -> Table | None:
    """Read a table. Its grid is read last, as `columns.split` decides the cells' addresses."""

    def make(**values: Any) -> Table:
        if grid := values.get("grid"):
            parts = [part.source for part in values["columns"].split] if "columns" in values else []
            values["grid"] = read_grid(reader, grid, f"{at}/grid", parts)
        return Table(**values)

    table: Table | None = reader.shape(Table, node, at, make=make, **given)
    return table


def _icon(reader: ModelReader, node: Node, at: str, **given: Any) -> Icon | None:
    """Read an icon. A file name alone is short for an image whose description is the icon's id."""
    icon: Icon | None = reader.shape(Icon, node, at, **given)
    if not icon or "![" in icon.text.source or "[[" in icon.text.source:
        return icon
    return replace(icon, text=PictureLine(image_markup(icon.text.source, icon.id), icon.text.at))


def _series(reader: ModelReader, node: Node, at: str) -> Series | None:
    values: list[Line] = []
    for item in node.items if isinstance(node, Items) else [node]:
        if (scalar := reader.scalar(item)) is None:
            return None
        try:
            # Only the series as a whole is a range: a track's space may well be named `1-2`.
            counted = count_out(scalar.value) if item is node else None
        except ParseError as error:
            reader.report(scalar.span, error.code, str(error), error.hint)
            return None
        names = scalar.value.split(", ") if item is node and not scalar.style else [scalar.value]
        if len(values) + len(names) > LONGEST_SERIES:
            raise _too_long(scalar.span)
        reader.budget.add_cells(len(counted or names), scalar.span)
        for value in counted or map(str.strip, names):
            values.append(Line(value, reader.place(address(at, value), scalar.span)))
    if not values:
        hint = "write a range such as 1-4, or names such as [Day, Night]"
        reader.report(node.span, "bad-value", "this list is empty", hint)
        return None
    return Series(tuple(values), at)


def _too_long(span: Span) -> GameTooLarge:
    return GameTooLarge(
        span, "this list is too long", f"it may have at most {LONGEST_SERIES:,} values"
    )


def _clock_values(reader: ModelReader, node: Node, at: str) -> Any:
    if isinstance(node, Pairs):
        if len(node.pairs) > LONGEST_SERIES:
            raise _too_long(node.pairs[LONGEST_SERIES][0].span)
        return reader.keyed(Period, BY_NAME, node, at) or None
    return _series(reader, node, at)


def _space_grid(reader: ModelReader, node: Node, at: str) -> Any:
    """Read a display's grid, which is a mapping of headings or is typed like a table's grid."""
    if isinstance(node, Pairs):
        return reader.shape(SpaceGrid, node, at)
    return read_grid(reader, node, at, [])


FORMS: dict[Any, Form] = {
    Modifier: _modifier,
    Table: _table,
    Icon: _icon,
    Grid: lambda reader, node, at: node,
    Series: _series,
    Series | tuple[Period, ...]: _clock_values,
    SpaceGrid | Grid | None: _space_grid,
}
