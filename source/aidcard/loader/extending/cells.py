"""Changes single cells, rows and columns of a table that a game inherits."""

from collections.abc import Callable
from dataclasses import dataclass, field

from aidcard.diagnostics import SourceMap, Span, suggest
from aidcard.loader.extending.overrides import Override
from aidcard.model.base import ParseError
from aidcard.model.table import Keys, Table
from aidcard.model.text import Line
from aidcard.syntax import traps
from aidcard.syntax.nodes import Items, Node, Pairs, Scalar

_KEYS = "row", "column", "part", "text", "after", "before"
_FORM = "write it like `- {row: 4, column: Night, text: Miss}`"


@dataclass(eq=False)
class _Heading:
    """A row or a column."""

    # As the base has it. Overrides find it by that, even after one of them has changed it.
    name: Line
    text: Scalar
    is_new: bool = False
    # For a row: its cells, by column and part.
    cells: "dict[tuple[_Heading, int], Scalar]" = field(default_factory=dict)


class GridChanges:
    def __init__(
        self, table: Table, places: SourceMap, name: str, record: Callable[[Override], None]
    ) -> None:
        assert table.grid
        self._table, self._name, self._record = table, name, record

        def typed(line: Line) -> Scalar:
            return Scalar(places.span(line.at), line.source, "'")

        grid, parts = table.grid, range(table.parts)
        self._corner = typed(grid.corner)
        columns = [_Heading(key, typed(key)) for key in grid.keys]
        slots = [(column, part) for column in columns for part in parts]
        rows = [
            _Heading(
                row.key, typed(row.key), cells=dict(zip(slots, map(typed, row.cells), strict=False))
            )
            for row in grid.rows
        ]
        self._axes = {"row": rows, "column": columns}

    def merged(self, span: Span) -> Items:
        columns, parts = self._axes["column"], range(self._table.parts)
        lines = [[self._corner, *(column.text for column in columns)]]
        for row in self._axes["row"]:
            cells = (row.cells.get((c, p)) or _empty(c, row) for c in columns for p in parts)
            lines.append([row.text, *filter(None, cells)])
        return Items(span, [Items(line[0].span, [*line]) for line in lines])

    def remove(self, name: Scalar) -> bool:
        """Remove the row or column with a heading. Return whether there is one."""
        found = [(axis, h) for axis in self._axes for h in self._matching(axis, name.value)]
        if len(found) > 1:
            hint = "give the table a whole new `grid`"
            raise ParseError(f"`{name.value}` names more than one row or column", hint)
        for axis, heading in found:
            rows = [heading] if axis == "row" else self._axes["row"]
            cells = (t for r in rows for (c, _), t in r.cells.items() if heading in (r, c))
            was = " | ".join(cell.value for cell in (heading.text, *cells))
            key = f"{self._name}/{axis} {name.value}"
            self._record(Override("removes", key, name.span, "", was, heading.text.span))
            self._axes[axis].remove(heading)
        return bool(found)

    def change(self, entry: Node) -> None:
        """Apply one item of `cells`, or raise `ParseError`."""
        if not isinstance(entry, Pairs):
            raise ParseError("this does not name a cell", _FORM)
        given = {key.value: value for key, value in traps.commas_rejoined(entry, _KEYS).pairs}
        for key in given.keys() - _KEYS:
            hint = suggest(key, _KEYS, f"the keys here are {', '.join(_KEYS)}")
            raise ParseError(f"`{key}` is not a key of a cell", hint, "unknown-key")
        text = given.pop("text", None)
        names = {key: _scalar(value) for key, value in given.items()}
        axes = [axis for axis in self._axes if axis in names]
        if len(axes) == 1 and (side := next((s for s in ("after", "before") if s in names), "")):
            self._add(axes[0], names[axes[0]], side, names[side].value, text, entry.span)
        elif not axes or text is None or "after" in names or "before" in names:
            raise ParseError("this needs `text`, and a `row` or a `column`", _FORM, "missing-key")
        else:
            self._set({key: name.value for key, name in names.items()}, _scalar(text), entry.span)

    def _set(self, names: dict[str, str], text: Scalar, span: Span) -> None:
        row, column = (self._find(a, names[a]) if a in names else None for a in self._axes)
        if row and column:
            slot = column, self._part(names.get("part", ""))
            old, row.cells[slot] = row.cells.get(slot), text
        elif heading := row or column:
            old, heading.text = heading.text, text
        key = f"{self._name}/" + ", ".join(f"{key} {names[key]}" for key in _KEYS if key in names)
        base = (old.value, old.span) if old else (None, None)
        self._record(Override("changes" if old else "adds", key, span, text.value, *base))

    def _add(
        self, axis: str, name: Scalar, side: str, beside: str, text: Node | None, span: Span
    ) -> None:
        if self._matching(axis, name.value):
            hint = f"to change its cells, leave out `{side}`"
            raise ParseError(f"the table already has the {axis} `{name.value}`", hint)
        new, headings = _Heading(Line(name.value), name, is_new=True), self._axes[axis]
        headings.insert(headings.index(self._find(axis, beside)) + (side == "after"), new)
        rows, columns = ([new] if axis == own else self._axes[own] for own in self._axes)
        parts = range(self._table.parts)
        slots = [(row, column, part) for row in rows for column in columns for part in parts]
        is_list = isinstance(text, Items) and not traps.as_text(text)
        texts = text.items if is_list and isinstance(text, Items) else [text] if text else []
        if texts and len(texts) != len(slots):
            hint = f"list {len(slots)} cells, as in `text: [A, B]`"
            raise ParseError(f"this {axis} has {len(texts)} cells", hint, "ragged-row")
        for (row, column, part), cell in zip(slots, texts, strict=False):
            row.cells[column, part] = _scalar(cell)
        # The cells are in the order of these headings, so a change in those matters.
        others = " | ".join(h.name.source for h in (columns if axis == "row" else rows))
        words = " | ".join(_scalar(cell).value for cell in texts)
        key = f"{self._name}/{axis} {name.value}"
        self._record(Override("adds", key, span, words, others, self._corner.span))

    def _matching(self, axis: str, name: str) -> list[_Heading]:
        headings = self._axes[axis]
        return [headings[n] for n in Keys(heading.name for heading in headings).find(name)]

    def _find(self, axis: str, name: str) -> _Heading:
        if len(found := self._matching(axis, name)) > 1:
            raise ParseError(
                f"the table has several of the {axis} `{name}`", "give it a new `grid`"
            )
        if not found:
            known = [heading.name.source for heading in self._axes[axis]]
            hint = suggest(name, known, f"for a new {axis}, say which one it comes `after`")
            raise ParseError(f"the base's table has no {axis} `{name}`", hint, "override-gone")
        return found[0]

    def _part(self, name: str) -> int:
        split = self._table.columns.split
        if found := Keys(split).find(name) if split or name else [0]:
            return found[0]
        hint = "name one as `part`: " + ", ".join(part.source for part in split)
        raise ParseError("this does not name a part of the column", hint if split else _FORM)


def _empty(column: _Heading, row: _Heading) -> Scalar | None:
    """Return a blank cell for a new row or column. A row that is too short in the base stays so."""
    new = next((heading for heading in (column, row) if heading.is_new), None)
    return Scalar(new.text.span, "", "'") if new else None


def _scalar(node: Node) -> Scalar:
    if not (scalar := node if isinstance(node, Scalar) else traps.as_text(node)):
        raise ParseError("this must be one text", "put it in quotes")
    return scalar
