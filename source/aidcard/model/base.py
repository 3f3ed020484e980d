"""The base classes of the model, addresses, and how a class declares its YAML keys.

The loader reads a class from its fields: `roll_in` is the key `roll-in`, and a trailing underscore
is dropped. A type with a `parse` method is read from one scalar.

An address is the path of keys to a part of a game, such as `tables/gunnery/title`. Each part keeps
its address in the field `at`.
"""

import re
from dataclasses import MISSING, dataclass, field
from typing import Annotated, Any, ClassVar, TypeVar, dataclass_transform
from zlib import crc32

from aidcard.model.text import Line, Prose

T = TypeVar("T")
ID = re.compile(r"[^\W\d_](?:[^\W_]|-)*")
_MAX_NAME_LENGTH = 100


class ParseError(ValueError):
    """A value cannot be read as the type that its key takes."""

    def __init__(self, message: str, hint: str, code: str = "bad-value") -> None:
        super().__init__(message)
        self.hint = hint
        self.code = code


def key(description: str, *, default: Any = MISSING, default_text: str = "") -> Any:
    """Declare a field that is a YAML key. It is required unless it has a default.

    `description` is Markdown for game designers. The JSON schema and the reference page show it.
    `default_text` is the default as a designer would type it, where `default` does not show that.
    """
    metadata = {"description": description, "default_text": default_text}
    return field(default=default, metadata=metadata)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(key, field))
def yaml_mapping(cls: type[T]) -> type[T]:
    """Make a `Shape` a frozen dataclass. Its docstring describes it to game designers."""
    return dataclass(frozen=True, kw_only=True)(cls)


def british(name: str) -> str:
    """Return the usual spelling of a key. `color` is accepted wherever `colour` is."""
    return name.replace("color", "colour") if name in ("color", "colors") else name


def key_of(field: str) -> str:
    return field.rstrip("_").replace("_", "-")


def escaped(name: str) -> str:
    """Escape a key for use in an address.

    A long key is shortened, because the address of every cell under it would repeat it.
    """
    if len(name) > _MAX_NAME_LENGTH:
        name = f"{name[:_MAX_NAME_LENGTH]}~{crc32(name.encode(errors='replace')):x}"
    return name.replace("%", "%25").replace("/", "%2F")


def address(parent: str, *names: str) -> str:
    """Return the address of the part that `names` lead to from `parent`."""
    return "/".join([parent, *map(escaped, names)] if parent else map(escaped, names))


class Addresses:
    """Makes addresses unique, by adding `~2`, `~3` and so on to repeated ones."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def free(self, at: str) -> str:
        unique = at
        while unique in self._counts:
            self._counts[at] += 1
            unique = f"{at}~{self._counts[at]}"
        self._counts[unique] = 1
        return unique


def block_of(at: str) -> str:
    """Return the address of the block, book, card or other top-level item that contains `at`."""
    return "/".join(at.split("/", 2)[:2])


@dataclass(frozen=True)
class ByKey:
    """Marks a tuple that is written as a mapping. Each key fills `field` of its item."""

    field: str
    # Whether a list of items is accepted too.
    or_list: bool = False


BY_ID = ByKey("id")
BY_NAME = ByKey("name")


@dataclass(frozen=True)
class Ref:
    """A reference to an id or a rule number, as typed."""

    name: str
    at: str = field(default="", compare=False)
    # In a translation: what is printed in place of a name that is a heading or a code.
    translated: str = field(default="", compare=False)

    @property
    def label(self) -> str:
        return self.translated or self.name


@dataclass(frozen=True)
class File:
    """A file name as typed, relative to the YAML file that contains it."""

    name: str
    at: str = field(default="", compare=False)


@dataclass(frozen=True)
class ColourRef:
    """A colour as typed: hex digits or a name. `Game.colour` looks it up."""

    name: str
    at: str = field(default="", compare=False)


@yaml_mapping
class Shape:
    """The base of every type that is written as a YAML mapping."""

    # The key that gets the value when a plain line or a list is written in place of the mapping.
    SHORT: ClassVar[str] = ""
    # What users call this type, if that is not the class name. It is not inherited.
    NOUN: ClassVar[str] = ""
    # At least one of these keys must be given.
    NEEDS: ClassVar[tuple[str, ...]] = ()
    # At most one key of each set may be given.
    EITHER: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # Each of these keys is allowed only together with one of the keys that it maps to.
    WITH: ClassVar[dict[str, tuple[str, ...]]] = {}

    at: str = field(default="", compare=False)


@yaml_mapping
class Waiver(Shape):
    """Permission for one kind of finding, so that aidcard no longer reports it here."""

    SHORT = "reason"

    name: str = key("The code of the finding, such as `roll-gap`.")
    reason: str = key("Why the game is right as it is.")


@yaml_mapping
class Element(Shape):
    """A part of a game that can be marked as unsure, and can allow findings."""

    unsure: Line | None = key(
        "Why this may be wrong. `check` lists the note, and drafts print it.", default=None
    )
    allow: Annotated[tuple[Waiver, ...], BY_NAME] = key(
        "Findings to accept here and in everything inside, as `{code: reason}`.", default=()
    )
    # In a translation: what is printed in place of its name or its id.
    translated: str = field(default="", compare=False)


@yaml_mapping
class Item(Element):
    """A part of a game that can have an id."""

    id: str = key(
        "A name for links and errata: letters, digits and hyphens, starting with a letter.",
        default="",
    )


@yaml_mapping
class Entry(Element):
    """A short name and its meaning: a result code, a footnote, or a note on a track."""

    SHORT = "text"

    name: str = key("The abbreviation, code, sign or space that is explained.")
    text: Line = key("What it means.")

    @property
    def label(self) -> str:
        """The name as it prints."""
        return self.translated or self.name


@yaml_mapping
class Remark(Item):
    """A short piece of text, such as a note, an aside or an example."""

    SHORT = "text"
    NEEDS = ("text",)

    title: Line | None = key("Bold words at the start of the remark.", default=None)
    text: Prose | None = key("The text of the remark.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the remark comes from.", default=())
    optional: bool = key("`true` marks the remark as an optional rule.", default=False)


@yaml_mapping
class Sidebar(Remark):
    """A small box at the right, which the text runs around."""

    colour: ColourRef | None = key("The colour of the box: hex digits or a name.", default=None)


@yaml_mapping
class Block(Item):
    """One panel of a card or book: a table, a sequence, a flow chart, a note or the like."""

    title: Line | None = key(
        "The title of the panel. If you leave it out, the id is used.", default=None
    )
    rule: tuple[Ref, ...] = key(
        "The rules that the block comes from: ids, numbers or ranges.", default=()
    )
    colour: ColourRef | None = key(
        'The colour of the panel: hex digits in quotes, such as `"#2e7d46"`, or a name.',
        default=None,
    )
    text: Prose | None = key("Text at the top of the panel.", default=None)
    sidebar: Sidebar | None = key(
        "A small box at the top right of the panel, which its text runs around.", default=None
    )
    notes: tuple[Remark, ...] = key("Remarks at the bottom of the panel.", default=())
    elsewhere: Line | None = key(
        "Where the block is printed, if not by aidcard. Use it in place of content.", default=None
    )
    optional: bool = key("`true` marks the block as an optional rule.", default=False)
    publish: bool = key(
        "`true` puts the block in the web reference and exports, even if no card or book prints "
        "it.",
        default=False,
    )
    private: bool = key(
        "`true` keeps the block out of the web reference and exports. Its card is still made as a"
        " PDF.",
        default=False,
    )


def heading(thing: Item) -> Line:
    """Return an item's title, or else its id written as words."""
    title: Line | None = getattr(thing, "title", None)
    words = thing.id.replace("-", " ")
    line = title or Line(words[:1].upper() + words[1:], thing.at)
    return Line(thing.translated, thing.at, line) if thing.translated else line
