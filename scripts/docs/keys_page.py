"""Makes `docs/reference/keys.md` from the descriptions in the model."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import MISSING, Field, fields
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from aidcard.loader.keys import any_of, keys_of, noun_for
from aidcard.model.base import Block, ByKey, ColourRef, Element, File, Item, Ref, Shape
from aidcard.model.colours import Colour, Inks
from aidcard.model.diagram import PicturePoint
from aidcard.model.dice import Roll
from aidcard.model.display import Capacity, Size
from aidcard.model.game import Game
from aidcard.model.numbering import Numbering
from aidcard.model.pictures import PictureLength
from aidcard.model.scalars import (
    Amount,
    ColumnCount,
    Factor,
    Length,
    Paper,
    Share,
    TypeSize,
)
from aidcard.model.sequence import Period, Series
from aidcard.model.table import Grid
from aidcard.model.text import Line, PictureLine, Prose

INTRODUCTION = """\
# Keys

A game file is made of keys and their values. In `title: Gunnery`, the key is `title` and the value
is Gunnery. This page lists every key. Start at [Game](#game), and follow the links.

| A key that takes | Is written like this |
|---|---|
| text | `title: Gunnery`. Text can have `**bold**`, `*italic*` and `[[links]]`. |
| long text | Like text. For paragraphs and lists, write `text: \\|` and indent the lines below. |
| a list | `rule: [3.1, 3.4]`, or one item per line after a hyphen. One item needs no brackets. |
| a colour | `colour: "#2e7d46"` or `colour: green`; see [Colours](colours.md). `color` works too. |
| something by id | `sides: {red: Reds, blue: Blues}`, or one per line. You choose the ids. |
| something by name | The same, but a name can be any text. |
"""
VALUES = {
    Amount: "a number with a sign",
    Capacity: "a number of counters",
    Colour: "a colour",
    ColourRef: "a colour",
    ColumnCount: "a number, or `all`",
    Factor: "a number or fraction",
    Inks: "four amounts of ink",
    File: "a file name",
    Grid: "rows of cells",
    Length: "a length in mm, cm, in or pt",
    Line: "text",
    Numbering: "a numbering style",
    Paper: "a paper size",
    PictureLength: "a length in mm, cm, in, pt or em",
    PictureLine: "a picture",
    PicturePoint: "a point of a picture",
    Prose: "long text",
    Ref: "a reference",
    Roll: "dice",
    Series: "a range or a list of names",
    Share: "a number",
    Size: "a length, or width x height",
    TypeSize: "a font size",
    bool: "`true` or `false`",
    int: "a whole number",
    str: "plain text",
}
LISTS = {File: "file names", Line: "texts", Ref: "references", Share: "numbers"}
COMMON_KEYS = "[common keys](#common-keys)"


def page() -> str:
    written_under = defaultdict(list)
    _collect(Game, written_under)
    shapes = [
        Game,
        *sorted(written_under.keys() - {Game}, key=lambda s: _title(s).strip("`").lower()),
    ]
    sections = [
        INTRODUCTION,
        " · ".join(map(_link, shapes)) + "\n",
        _section(Game, []),
        "## Common keys\n\nMost parts of a game can have these keys. Each section says which.\n",
        _table(Item, list(keys_of(Item))),
        f"## Block\n\n{inspect.getdoc(Block)} Every block can have these keys.\n",
        _table(Block, [name for name in keys_of(Block) if name not in keys_of(Item)]),
        *(_section(shape, written_under[shape]) for shape in shapes[1:]),
    ]
    return "\n".join(sections)


def _collect(shape: type[Shape], written_under: dict[type, list[str]]) -> None:
    """Find every shape inside `shape`, and the field that it is written under at each use."""
    for key in keys_of(shape).values():
        for inner, field in _shapes_in(key.kind):
            is_new = inner not in written_under
            written_under[inner].append(field)
            if is_new:
                _collect(inner, written_under)


def _shapes_in(kind: Any) -> Iterator[tuple[type[Shape], str]]:
    if keyed := _keyed(kind):
        shape, by = keyed
        yield shape, "" if by.or_list else by.field
    elif isinstance(kind, type) and issubclass(kind, Shape):
        yield kind, ""
    else:
        for argument in get_args(kind):
            yield from _shapes_in(argument)


def _keyed(kind: Any) -> tuple[type[Shape], ByKey] | None:
    """Return the item type and the key field of a type that is written as a mapping of items."""
    if kind == tuple[Period, ...]:
        return Period, ByKey("name")
    if get_origin(kind) is Annotated:
        items, by = get_args(kind)
        return get_args(items)[0], by
    return None


def _section(shape: type[Shape], written_under: list[str]) -> str:
    keys, notes = keys_of(shape), []
    base = next(base for base in (Block, Item, Element, Shape) if issubclass(shape, base))
    names = [name for name in keys if name not in keys_of(base)]
    common = [name for name in keys_of(Item) if name in keys_of(base)]
    if written_under and all(written_under):
        field = written_under[0]
        names, common = ([name for name in group if name != field] for group in (names, common))
        # Every item's id is the same kind of name, which the introduction explains.
        detail = "" if field in keys_of(base) else f" {keys[field].description}"
        notes.append(f"Write each one under its {field}{':' if detail else '.'}{detail}")
    if shape.SHORT:
        notes.append(f"If you need only `{shape.SHORT}`, you can write just its value.")
    if shape.NEEDS:
        notes.append(f"It needs {any_of(shape.NEEDS)}.")
    notes += (f"Use only one of {any_of(either)}." for either in shape.EITHER)
    if base is Block:
        notes.append("It can have all the keys of a [block](#block).")
    if common:
        notes.append(f"It can have the {COMMON_KEYS} {any_of(common).replace(' or ', ' and ')}.")
    parts = [f"## {_title(shape)}\n", f"{inspect.getdoc(shape)}\n"]
    if names:
        parts.append(_table(shape, names))
    if notes:
        parts.append("".join(f"- {note}\n" for note in notes))
    return "\n".join(parts)


def _table(shape: type[Shape], names: list[str]) -> str:
    rows = ["| Key | Takes | Default | Description |", "|---|---|---|---|"]
    by_name = {field.name: field for field in fields(shape)}
    for name in names:
        key = keys_of(shape)[name]
        needs = f" Only with {any_of(shape.WITH[name])}." if name in shape.WITH else ""
        cells = f"`{name}`", _takes(key.kind), _default(by_name[key.field]), key.description + needs
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(rows) + "\n"


def _takes(kind: Any) -> str:
    if keyed := _keyed(kind):
        shape, by = keyed
        return f"{_link(shape)}, by {by.field}" + (" or as a list" if by.or_list else "")
    if get_origin(kind) is Literal:
        return any_of(get_args(kind))
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        return f"a list of {LISTS[item]}" if item in LISTS else f"a list: {_takes(item)}"
    if options := get_args(kind):
        return " or ".join(_takes(option) for option in options if option is not NoneType)
    return _link(kind) if issubclass(kind, Shape) else VALUES[kind]


def _default(field: Field[Any]) -> str:
    if field.default is MISSING:
        return "required"
    text = field.metadata["default_text"]
    if not text and isinstance(field.default, str | int):
        text = str(field.default).lower()
    return f"`{text}`" if text else ""


def _title(shape: type[Shape]) -> str:
    return noun_for(shape).capitalize()


def _link(shape: type[Shape]) -> str:
    anchor = re.sub(r"[^\w -]", "", noun_for(shape)).replace(" ", "-")
    return f"[{_title(shape)}](#{anchor})"
