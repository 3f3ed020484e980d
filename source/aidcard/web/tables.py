"""Describe a table for the script: each roll's chance and result, and what each result means.

The script only adds up modifiers and reads these lists. It does not parse dice or keys.
"""

import re
from dataclasses import replace
from math import isinf

from aidcard.analysis.odds.chance import dice_of
from aidcard.analysis.odds.lookup import (
    ResultColumn,
    RollAxis,
    RollBand,
    TableLookup,
    bare_key,
    column_axis,
    target_results,
)
from aidcard.analysis.odds.procedures import readable_table
from aidcard.analysis.odds.reading import TableReader
from aidcard.document.inline import Inline, Inlines, spaced
from aidcard.document.modifiers import badge
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.base import heading
from aidcard.model.ranges import plain_dashes
from aidcard.model.table import Grid, Table, Target
from aidcard.model.text import Line
from aidcard.web.choices import cuts_data, modifier_choices, value_data
from aidcard.web.rich import JsonObject, Nodes, plain_text, to_nodes

# How many modified rolls are named beyond each end of a d66's range.
_D66_MARGIN = 72


def table_data(context: DocumentContext, table: Table) -> JsonObject | None:
    """Return a table's data, or None if the table has nothing to look up."""
    return _TableData(context, table).data() if readable_table(context.index, table.id) else None


class _TableData:
    def __init__(self, context: DocumentContext, table: Table) -> None:
        self.table, self.index = table, context.index
        self.builder = PanelBuilder(context, table)
        self.reader = TableReader(table, self.index)
        self.lookup = self.reader.lookup
        self.results: list[JsonObject] = []
        self._result_indexes: dict[tuple[str, str], int] = {}
        # What a translation prints for each code.
        self._labels = [(code.name, code.label) for code in table.legend if code.label != code.name]

    def data(self) -> JsonObject:
        table = self.table
        layout = self._grid(table.grid) if table.grid else self._target(table.target or Target())
        return layout | {
            "dice": self._dice(self.lookup) if self.lookup else None,
            "groups": modifier_choices(self.builder, self.reader),
            "legend": [
                (e.name, to_nodes(self.builder.words(e.text)))
                for e in (*table.footnotes, *table.legend)
            ],
            **({"codes": self._labels} if self._labels else {}),
            "off": self._result(self.index.game.phrase_line("web-off")),
            "results": self.results,
        }

    def _grid(self, grid: Grid) -> JsonObject:
        table, rolled = self.table, self.reader.rolled
        columns = self._axis(table.columns.title, "column")
        axis = column_axis(table, self.index) if rolled != "column" else None
        # If a key is not understood, a typed value might belong under it, so the player picks.
        if axis and not any(key.unclear for key in axis.keys):
            columns["decimal"] = axis.decimal
            columns[table.columns.keys] = cuts_data(self.reader.cuts("column"))
        return {
            "rolled": rolled,
            "row": self._axis(grid.corner, "row"),
            "column": columns,
            "parts": [self._text(part) for part in table.columns.split],
            "cells": [[self._result(cell) for cell in row] for row in self.reader.cells],
            "notes": self._notes(grid),
            **(self._result_columns(self.lookup) if self.lookup else {}),
        }

    def _target(self, target: Target) -> JsonObject:
        assert self.lookup
        results = target_results(self.index.game, target)
        data = {
            "rolled": "row",
            "row": self._axis(None, "row"),
            "column": self._axis(None, "column"),
            "parts": [],
            "cells": [[self._result(result)] for result in results],
            "notes": [],
        }
        if self.lookup.lanes:
            return data | self._result_columns(self.lookup)
        # The target number is given in words. The player types it, and the scale starts there.
        first, cut = (1, 0) if target.at_least else (0, 1)
        scale = [{"from": None, "place": first}, {"from": cut, "place": 1 - first}]
        asked = self._text(target.at_least or target.at_most)
        return data | {"scales": [scale], "lanes": [0], "target": asked}

    def _axis(self, title: Line | None, axis: str) -> JsonObject:
        """Describe a table's rows or columns: their title, keys, and what lies past each end.

        Past an end is `nearest` (use the key at that end), the index of a result, or None if the
        author does not say.
        """
        ends = (self.reader.past_end(axis, side) for side in (0, 1))
        return {
            "title": self._text(title),
            "keys": list(map(self._text, self.reader.keys[axis])),
            "ends": [self._result(end) if isinstance(end, Line) else end for end in ends],
        }

    def _result_columns(self, lookup: TableLookup) -> JsonObject:
        """Describe the rolls by which each column of results is looked up.

        In the result, `scales` lists the sets of roll ranges. `lanes` has each column's index into
        that, or None for a column that only describes the results.
        """
        numbers = {scale: n for n, scale in enumerate(lookup.scales)}
        lanes = [numbers[lane.scale] if lane else None for lane in self.reader.lanes]
        named = [self._named_results(lane) if lane else [] for lane in self.reader.lanes]
        scales = [self._scale(lookup, scale) for scale in lookup.scales]
        return {"lanes": lanes, "scales": scales, "named": named if any(named) else None}

    def _named_results(self, lane: ResultColumn) -> list[tuple[str, int]]:
        """Return the keys that are not numbers, such as "Doubles", each with its result."""
        return [
            (
                bare_key(self.index.plain(band.line), self.table),
                self._result(lane.results[band.place]),
            )
            for band in lane.named
        ]

    def _scale(self, lookup: TableLookup, scale: RollAxis) -> list[JsonObject]:
        """Split all modified rolls into ranges, and return each one's lowest roll and outcome."""
        ends = (end for low, high, _ in scale.stretches for end in (low, high + 1))
        starts = sorted({int(end) for end in ends if not isinf(end)})
        stretches = []
        for start in (None, *starts):
            step = min(starts, default=0) - 1 if start is None else start
            found, beyond = lookup.found(scale, step), self.table.beyond
            stretch: JsonObject = {"from": start}
            if isinstance(found, RollBand):
                stretch |= {"place": found.place, "nearest": not scale.band_at(step)}
            elif line := beyond and found != "gap" and beyond.at_end(found):
                stretch["result"] = self._result(line)
            stretches.append(stretch)
        return stretches

    def _dice(self, lookup: TableLookup) -> JsonObject:
        """Describe the table's dice for the script.

        Each item of `throws` has the number rolled, its value on the table's scale with the bonus
        added, and its probability.
        """
        roll = self.table.roll
        assert roll
        bare, total = dice_of(replace(roll, bonus=0), self.index.game), sum(lookup.ways.values())
        throws = [(n, int(bare.step(n)) + roll.bonus, w / total) for n, w in bare.ways.items()]
        steps = (
            range(throws[0][1] - _D66_MARGIN, throws[-1][1] + _D66_MARGIN) if bare.figures else ()
        )
        lowest, highest = throws[0][0], throws[-1][0]
        return {
            "name": plain_text(badge(self.builder, self.table)),
            "bonus": roll.bonus,
            "throws": throws,
            # A real d10 or d100 shows its highest face as zeros.
            "zero": highest if lowest == 1 and highest in (10, 100, 1000) else 0,
            "numbers": {step: bare.number(step) for step in steps} or None,
        }

    def _result(self, line: Line) -> int:
        """Add a result to the list unless it is there already, and return its index."""
        if (texts := (line.source, line.original.source)) not in self._result_indexes:
            self._result_indexes[texts] = len(self.results)
            words, text = self.builder.words(line), self.index.plain(line)
            means = self._meanings(line, text)
            self.results.append(
                {
                    **value_data(self.reader.value(line)),
                    "text": plain_text(words),
                    "words": to_nodes(words),
                    "means": [[code, to_nodes(meaning)] for code, meaning in means],
                    "leads": self._linked_tables(words, *(meaning for _, meaning in means)),
                }
            )
        return self._result_indexes[texts]

    def _meanings(self, line: Line, text: str) -> list[tuple[str, Inlines]]:
        """Return each legend code in a result, such as `2R`, with its meaning.

        Each side of a `/` is counted separately, so `1R/2R` is not read as `3R`.
        """
        table = self.table
        entries = {entry.name: entry for entry in (*table.footnotes, *table.legend)}
        found: list[tuple[str, Inlines]] = []
        for side in self.reader.value(line).sides:
            for code, count in side:
                number = "" if count == 1 else "½" if count * 2 == 1 else str(count)
                times = (Inline(f"{number} ×"),) if number else ()
                meaning = spaced(times, self.builder.words(entries[code].text))
                found.append((number + entries[code].label, meaning))
        if not found and table.legend and plain_dashes(text) == "-":
            found.append(("", self.builder.phrase("web-nil")))
        return found or self._footnotes(text)

    def _footnotes(self, text: str) -> list[tuple[str, Inlines]]:
        found = []
        for note in sorted(self.table.footnotes, key=lambda note: -len(note.name)):
            sign = re.escape(note.name)
            sign = rf"(?<=\W){sign}(?!\w)" if note.name.isascii() and note.name.isalnum() else sign
            text, count = re.subn(sign, "", text)
            if count:
                found.append((note.name, self.builder.words(note.text)))
        return found

    def _linked_tables(self, *texts: Inlines) -> list[tuple[str, str]]:
        names = dict.fromkeys(inline.href[1:] for words in texts for inline in words if inline.href)
        tables = (self.index.blocks.get(name) for name in names)
        return [(t.id, self._text(heading(t))) for t in tables if isinstance(t, Table)]

    def _notes(self, grid: Grid) -> list[tuple[Nodes, list[int]]]:
        """Return the text of each mark, and of each footnote on a row or column key.

        Each comes with the indexes of the cells that it applies to, counted row by row.
        """
        table, builder, width = self.table, self.builder, len(grid.keys) * self.table.parts
        notes = []
        for mark in table.marks:
            doubt = builder.unsure_note(mark.unsure) if mark.unsure else ()
            cells = [r * width + c for area in mark.cells for r, c in table.cells_in(area)]
            texts = filter(None, (builder.words(mark.text), doubt))
            notes += [(to_nodes(words), cells) for words in texts]
        every = range(len(grid.rows) * width)
        keyed = [(row.key, [every[r * width :][:width]]) for r, row in enumerate(grid.rows)]
        for n, key in enumerate(grid.keys):
            keyed.append((key, [every[n * table.parts + p :: width] for p in range(table.parts)]))
        for key, runs in keyed:
            for sign, words in self._footnotes(self.index.plain(key)):
                cells = [n for run in runs for n in run]
                notes.append((to_nodes(spaced((Inline(sign),), words)), cells))
        return notes

    def _text(self, line: Line | None) -> str:
        return plain_text(self.builder.words(line))
