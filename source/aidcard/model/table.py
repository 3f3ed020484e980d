"""Tables, and references to their cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from aidcard.model.base import (
    BY_NAME,
    Block,
    ColourRef,
    Element,
    Entry,
    Item,
    Ref,
    Remark,
    Shape,
    key,
    yaml_mapping,
)
from aidcard.model.dice import Roll
from aidcard.model.modifier import AnyModifier, Modifier, OneOf
from aidcard.model.ranges import Numbers, plain_dashes
from aidcard.model.scalars import Share
from aidcard.model.text import Line

_STYLES = ["shaded", "boxed", "dark", "bold"]


@dataclass(frozen=True)
class Row:
    key: Line
    cells: tuple[Line, ...]
    at: str = field(default="", compare=False)


@dataclass(frozen=True)
class Grid:
    corner: Line
    keys: tuple[Line, ...]
    rows: tuple[Row, ...]
    at: str = field(default="", compare=False)


@yaml_mapping
class Columns(Element):
    """Settings for the columns of a table."""

    NOUN = "`columns` setting"
    SHORT = "title"

    title: Line | None = key("A heading above all the columns.", default=None)
    keys: Literal["names", "numbers", "odds"] = key(
        "What the column headings are: `names`, `numbers` (checked for gaps, overlaps and order) "
        "or `odds` (checked for order).",
        default="names",
    )
    split: tuple[Line, ...] = key(
        "Names that split every column into parts. `[R, H]` gives each column two cells.",
        default=(),
    )
    widths: tuple[Share, ...] = key(
        "Shares of the width: first for the row headings, then for each column, as in `[1, 3, 2]`.",
        default=(),
    )
    turned: bool = key(
        "`true` turns the column headings to read upward, so that the columns can be narrow.",
        default=False,
    )


@yaml_mapping
class Target(Element):
    """A roll that passes or fails, used in place of a grid."""

    NEEDS = ("at-least", "at-most")
    EITHER = (NEEDS,)

    at_least: Line | None = key(
        "The lowest roll that passes: a number, or words that describe it.", default=None
    )
    at_most: Line | None = key(
        "The highest roll that passes: a number, or words that describe it.", default=None
    )
    pass_: Line | None = key("What happens if the roll passes.", default=None)
    fail: Line | None = key("What happens if the roll fails.", default=None)


@yaml_mapping
class Beyond(Element):
    """What to do when a roll or shift goes past the end of a table."""

    NOUN = "`beyond` setting"
    SHORT = "all"

    all: Line | None = key(
        "What to do at every end: `nearest` to use the nearest row or column, or a sentence.",
        default=None,
    )
    low: Line | None = key(
        "What to do below the lowest roll, or before the first row if there is no roll.",
        default=None,
    )
    high: Line | None = key(
        "What to do above the highest roll, or after the last row if there is no roll.",
        default=None,
    )
    left: Line | None = key("What to do when a shift goes past the first column.", default=None)
    right: Line | None = key("What to do when a shift goes past the last column.", default=None)

    def at_end(self, end: str) -> Line | None:
        line: Line | None = getattr(self, end)
        return line or self.all

    def is_nearest(self, end: str) -> bool:
        line = self.at_end(end)
        return bool(line and line.source.casefold() == "nearest")


@yaml_mapping
class Stretch(Shape):
    """One row, column or part of a table, or several that are next to each other."""

    NOUN = "range of keys"
    SHORT = "from"

    from_: Ref = key("The heading of the first one, as typed in the table.")
    to: Ref | None = key(
        "The heading of the last one. All those in between are included.", default=None
    )

    @property
    def ends(self) -> tuple[Ref, Ref]:
        return self.from_, self.to or self.from_


@yaml_mapping
class Area(Shape):
    """Some cells of a table, chosen by the headings of their rows and columns."""

    NEEDS = ("row", "column", "part")

    row: tuple[Stretch, ...] = key(
        "The rows, by their headings. If left out, all rows.", default=()
    )
    column: tuple[Stretch, ...] = key(
        "The columns, by their headings. If left out, all columns.", default=()
    )
    part: tuple[Stretch, ...] = key(
        "The parts of split columns, by their names. If left out, all parts.", default=()
    )


@yaml_mapping
class Mark(Item):
    """Shading or another mark on some cells of a table."""

    NEEDS = ("style", "colour", "text", "unsure", "allow")

    cells: tuple[Area, ...] = key("The cells to mark, as in `{row: 5, column: 2:1}`.")
    style: Literal["shaded", "dark", "bold", "boxed"] | None = key(
        "`shaded`, `boxed`, `dark` or `bold`. If left out, a mark with `text` gets an unused "
        "style.",
        default=None,
    )
    colour: ColourRef | None = key("The colour of the cells: hex digits or a name.", default=None)
    text: Line | None = key("What the mark means. It is printed under the table.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the mark comes from.", default=())


@yaml_mapping
class TableGroup(Item):
    """Rows with one label at their side, or columns under one heading."""

    NOUN = "group of rows or columns"
    NEEDS = ("row", "column")
    EITHER = (NEEDS,)

    title: Line | None = key("The label or heading of the group.", default=None)
    row: tuple[Stretch, ...] = key(
        "The rows, by their headings, as in `{from: Knights, to: Scouts}`.", default=()
    )
    column: tuple[Stretch, ...] = key("The columns, by their headings.", default=())
    colour: ColourRef | None = key("The colour of the group: hex digits or a name.", default=None)

    @property
    def area(self) -> Area:
        return Area(at=self.at, row=self.row, column=self.column)


@yaml_mapping
class Code(Entry):
    """A result code in a table's legend, and its meaning."""

    NOUN = "result code"

    colour: ColourRef | None = key(
        "The colour of every cell with this result: hex digits or a name.", default=None
    )


@yaml_mapping
class Table(Block):
    """A table to look up results in, a roll that passes or fails, or a list of modifiers."""

    NEEDS = ("grid", "target", "modifiers", "shifts", "elsewhere")
    EITHER = (("grid", "target", "elsewhere"),)
    WITH: ClassVar = {
        "roll": ("grid", "target", "elsewhere"),
        "target": ("roll",),
        "roll-in": ("roll",),
        "chances": ("roll",),
        "result-in": ("roll-in",),
        "columns": ("grid",),
        "marks": ("grid",),
        "spans": ("grid",),
        "groups": ("grid",),
    }

    roll: Roll | None = key(
        "The dice to roll: `d6`, `2d6`, `2d6+1`, `d10`, `d20`, `d66`, `d100`, `d6-d6` and so on.",
        default=None,
    )
    roll_in: Literal["rows", "columns", "cells"] = key(
        "Where the roll is looked up: in the headings of the `rows` or `columns`, or in the "
        "`cells`.",
        default="rows",
    )
    result_in: Literal["rows", "columns"] = key(
        "When the rolls are in the cells: whether the headings of the `rows` or of the `columns` "
        "are the results.",
        default="rows",
    )
    columns: Columns = key(
        "A heading above the columns, and other settings for them.", default=Columns()
    )
    grid: Grid | None = key(
        "The cells, one row per line, separated by `|`. The first line and the first column are "
        "the headings. You can paste cells from a spreadsheet, or list the rows one at a time.",
        default=None,
    )
    target: Target | None = key(
        "The number to roll, for a roll that passes or fails. Use it in place of `grid`.",
        default=None,
    )
    chances: bool = key(
        "`true` prints the chance of each result, without modifiers.", default=False
    )
    marks: tuple[Mark, ...] = key("Shading and other marks on cells.", default=())
    spans: tuple[Area, ...] = key(
        "Areas to print as one merged cell. Write the text in the first cell of each.", default=()
    )
    groups: tuple[TableGroup, ...] = key(
        "Groups of rows or columns, each with a label and a colour.", default=()
    )
    legend: Annotated[tuple[Code, ...], BY_NAME] = key(
        "Result codes and their meanings, as in `{H: Hull hit}`. Cells are checked against them.",
        default=(),
    )
    footnotes: Annotated[tuple[Entry, ...], BY_NAME] = key(
        "Signs that you typed in the table, such as `*` or `†`, and their meanings.", default=()
    )
    modifiers: tuple[AnyModifier, ...] = key(
        "What changes the roll, one per line, such as `+1 if the target is stopped`.", default=()
    )
    shifts: tuple[Modifier | OneOf, ...] = key(
        "Modifiers that move the column. A plus moves to the right.", default=()
    )
    beyond: Beyond | None = key(
        "What to do when a roll or shift goes past the end: `nearest`, or a sentence.", default=None
    )
    procedure: tuple[Remark, ...] = key("Numbered instructions for using the table.", default=())

    @property
    def parts(self) -> int:
        """Return the number of cells that a row has under each column key."""
        return len(self.columns.split) or 1

    @property
    def looks(self) -> list[tuple[Mark, str]]:
        """Pair each mark with its style. A mark with `text` but no style gets an unused one."""
        free = [style for style in _STYLES if all(mark.style != style for mark in self.marks)]
        texts = dict.fromkeys(mark.text for mark in self.marks if mark.text and not mark.style)
        styles: dict[Line | None, str] = {None: ""}
        styles |= {text: (free[n:] or _STYLES)[0] for n, text in enumerate(texts)}
        return [(mark, mark.style or styles[mark.text]) for mark in self.marks]

    @cached_property
    def _keys(self) -> "tuple[Keys, Keys, Keys]":
        grid = self.grid or Grid(Line(""), (), ())
        return Keys(tuple(row.key for row in grid.rows)), Keys(grid.keys), Keys(self.columns.split)

    def axes(self, area: Area) -> "list[tuple[str, tuple[Stretch, ...], Keys]]":
        """Return (axis name, what `area` selects, all keys) for rows, columns and parts."""
        picks = area.row, area.column, area.part
        return list(zip(("row", "column", "part"), picks, self._keys, strict=True))

    def members(self, group: TableGroup) -> Sequence[int]:
        """Return the indexes of a group's rows, or of its column keys."""
        rows, columns, _ = self._keys
        return rows.picked(group.row) if group.row else columns.picked(group.column)

    def filled_cells(self) -> list[list[Line]]:
        """Return each row's cells, padded to full width. Merged cells repeat the same text."""
        assert self.grid
        count = len(self.grid.keys) * self.parts
        empty = [Line("")] * count
        rows = [[*row.cells, *empty][:count] for row in self.grid.rows]
        for cells in filter(None, map(self.cells_in, self.spans)):
            for r, c in cells:
                rows[r][c] = rows[cells[0][0]][cells[0][1]]
        return rows

    def cells_in(self, area: Area) -> list[tuple[int, int]]:
        """Return the (row, cell) indexes of each cell in an area."""
        rows, columns, parts = (keys.picked(picks) for _, picks, keys in self.axes(area))
        if not self.columns.split:
            parts = [0]
        return [(r, c * self.parts + p) for r in rows for c in columns for p in parts]


class Keys(tuple[Line, ...]):
    """The row keys, column keys or part names of a grid."""

    @cached_property
    def _indexes(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, line in enumerate(self):
            indexes.setdefault(_normalized(line.original), []).append(index)
        return indexes

    @cached_property
    def _first_lines(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, line in enumerate(self):
            runs = line.original.runs
            words = "".join(run.text for run in runs if not (run.image or run.link)).strip()
            indexes.setdefault(_squeezed(words.partition("\n")[0]), []).append(index)
        return indexes

    def find(self, name: str) -> list[int]:
        """Return the indexes of a key, ignoring spaces, emphasis and the kind of dash.

        A key with pictures, links or several lines is also found by the words of its first line.
        """
        wanted = _normalized(Line(name))
        return self._indexes.get(wanted) or (self._first_lines.get(wanted, []) if wanted else [])

    def picked(self, picks: tuple[Stretch, ...]) -> Sequence[int]:
        """Return the indexes of the keys in the given ranges, or of all keys if none is given."""
        if not picks:
            return range(len(self))
        stretches: list[tuple[int, int]] = []
        for pick in dict.fromkeys(picks):
            first, last = (self.find(end.name) for end in pick.ends)
            if first and last:
                between = [(min(first[0], last[0]), max(first[-1], last[-1]))]
                stretches += between if pick.to else zip(first, first, strict=True)
        joined = Numbers.joined(stretches).stretches
        return [n for low, high in joined for n in range(int(low), int(high) + 1)]


def find_key(name: str, keys: tuple[Line, ...]) -> list[int]:
    return list((keys if isinstance(keys, Keys) else Keys(keys)).find(name))


def _normalized(line: Line) -> str:
    return _squeezed("".join(run.text or run.link for run in line.runs))


def _squeezed(text: str) -> str:
    return "".join(plain_dashes(text).split())
