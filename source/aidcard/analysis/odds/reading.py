"""Read a table as a player does: pick a row or a column, apply modifiers, and roll.

`layouts/scripts/lookup.js` does the same in the browser.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import floor, inf

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.amounts import Effect, effect_of
from aidcard.analysis.odds.column_keys import Cut, read_axis
from aidcard.analysis.odds.keys import is_endless
from aidcard.analysis.odds.lookup import (
    ResultColumn,
    RollBand,
    TableLookup,
    bare_key,
    column_axis,
    target_results,
    told_ends,
)
from aidcard.analysis.odds.results import read_cell
from aidcard.analysis.odds.values import Value, folded, modified, number_in
from aidcard.model.modifier import OF_THE_TABLE, Group, Modifier, OneOf, groups_of
from aidcard.model.table import Table, Target, find_key
from aidcard.model.text import Line

OFF_THE_TABLE = "off the table"
ENDS = {"row": ("low", "high"), "column": ("left", "right")}
# Indexes by `row`, `column` and `part`. None is a value that has no place.
Picks = Mapping[str, int | None]
# Answers and results by name. None is the result of a step that did not happen.
Known = Mapping[str, Value | None]


@dataclass(frozen=True, eq=False)
class Choice:
    """A modifier of a table, with what it depends on in that table."""

    modifier: Modifier
    group: Group
    effect: Effect
    # The address of its `one-of` list, or its own.
    exclusive: str
    # For `row`, `column` and `part`: the indexes at which it can apply, if not at all of them.
    places: Mapping[str, Sequence[int]]
    # The same for cells, as pairs of a row and a cell in it.
    cells: frozenset[tuple[int, int]] | None

    @property
    def is_counted(self) -> bool:
        return self.effect.most > 1 or self.effect.may_repeat

    def times_applied(self, picks: Picks, known: Known) -> int | None:
        """Return how often it applies by itself, or None if the player must say."""
        modifier = self.modifier
        if any(picks.get(axis) not in places for axis, places in self.places.items()):
            return 0
        tests = [test for test in modifier.if_ if test.id not in OF_THE_TABLE]
        for test in (test for test in tests if test.id in known):
            if not ((value := known[test.id]) and value.matches(test.values.names)):
                return 0
        if any(test.id not in known for test in tests):
            return None
        if modifier.by and modifier.by.name in known:
            value = known[modifier.by.name]
            return floor(value.number) if value and value.number else 0
        is_fixed = modifier.times or (self.effect.single is not None and not self.is_counted)
        return 1 if modifier.if_ and is_fixed else None

    def amount(self, count: int) -> int:
        """Return what it adds, given how many things there are to count, or the size of a `?`."""
        effect = self.effect
        if effect.single is None:
            return (-count if effect.amounts.high <= 0 else count) if effect.amounts else 0
        most = inf if effect.may_repeat else effect.most
        return effect.single * int(min(max(count, 0) // effect.every, most))


class TableReader:
    def __init__(self, table: Table, index: GameIndex) -> None:
        self.table, self.index = table, index
        self.lookup = TableLookup(table, index) if table.roll else None
        in_cells = bool(table.roll) and table.roll_in == "cells"
        across = bool(table.grid) and (table.result_in if in_cells else table.roll_in) == "columns"
        # The axis that the roll picks, if there is a roll.
        self.rolled = ("column" if across else "row") if table.roll else None
        self.keys: dict[str, Sequence[Line]] = {"part": table.columns.split or (Line(""),)}
        if grid := table.grid:
            self.keys |= {"row": [row.key for row in grid.rows], "column": grid.keys}
            self.cells = table.filled_cells()
        else:
            results = target_results(index.game, table.target or Target())
            self.keys |= {"row": results, "column": (Line(""),)}
            self.cells = [[result] for result in results]
        if grid and in_cells:
            # The cell holds the roll, and a key is the result.
            self.cells = [
                [grid.keys[c // table.parts] if across else row.key for c in range(len(cells))]
                for row, cells in zip(grid.rows, self.cells, strict=True)
            ]
        self.value, self.cuts = cache(self._value), cache(self._cuts)

    @property
    def picked_axes(self) -> list[str]:
        """The axes on which the player has a choice."""
        return [a for a in ("row", "column", "part") if a != self.rolled and len(self.keys[a]) > 1]

    @cached_property
    def lanes(self) -> list[ResultColumn | None]:
        """For each picked key and part in turn, its results; or None if it has no rolls."""
        waiting, plain = self.lookup.lanes[::-1] if self.lookup else [], self.index.plain
        keys = self.keys["row" if self.rolled == "column" else "column"]
        names = ((plain(key), plain(part)) for key in keys for part in self.keys["part"])
        return [
            waiting.pop() if waiting and (waiting[-1].key, waiting[-1].part) == name else None
            for name in names
        ]

    @cached_property
    def choices(self) -> list[Choice]:
        owners = {used.id: used for used in (self.table, *self.index.lenders(self.table))}.values()
        return [
            self._choice(modifier, group, item.at)
            for owner in owners
            for group in groups_of(owner.modifiers, owner.shifts)
            for item in group.modifiers
            for modifier in (item.one_of if isinstance(item, OneOf) else (item,))
        ]

    def _choice(self, modifier: Modifier, group: Group, exclusive: str) -> Choice:
        table, places, cells = self.table, dict[str, Sequence[int]](), None
        if group.for_ and table.columns.split:
            places["part"] = find_key(group.for_.name, table.columns.split)
        for test in modifier.if_:
            if test.id == "mark":
                marks = (mark for mark in table.marks if mark.id in test.values.names)
                cells = frozenset(
                    c for m in marks for area in m.cells for c in table.cells_in(area)
                )
            elif test.id in OF_THE_TABLE:
                keys = enumerate(map(self.key_value, self.keys[test.id]))
                places[test.id] = [n for n, key in keys if key.matches(test.values.names)]
        return Choice(modifier, group, effect_of(modifier, self.index), exclusive, places, cells)

    def key_value(self, key: Line) -> Value:
        indexes = self.index.original, self.index
        return Value.of(*(bare_key(index.plain(key), self.table) for index in indexes))

    def _value(self, line: Line) -> Value:
        table, text = self.table, self.index.original.plain(line)
        codes = [entry.name for entry in (*table.footnotes, *table.legend)]
        whole = text in codes or any("/" in code for code in codes)
        sides = ([text] if whole else text.split("/")) if table.legend else ()
        counts = tuple(tuple(read_cell(side, codes).counts.items()) for side in sides)
        return Value(
            text, number_in(bare_key(text, table)), counts, translated=self.index.plain(line)
        )

    def past_end(self, axis: str, side: int) -> Line | str | None:
        """Return what lies before (0) or after (1) an axis: `nearest`, a sentence, or nothing."""
        beyond, end = self.table.beyond, ENDS[axis][side]
        is_open = is_endless(self.key_value(self.keys[axis][-side]).text)
        if (beyond and beyond.is_nearest(end)) or (is_open and not getattr(beyond, end, None)):
            return "nearest"
        return beyond.at_end(end) if beyond else None

    def _cuts(self, axis: str) -> list[Cut]:
        """Divide the numbers among an axis's keys."""
        texts = [self.key_value(key).text for key in self.keys[axis]]
        declared = column_axis(self.table, self.index) if axis == "column" else None
        ends = told_ends(self.table) if axis == "column" else (False, False)
        return (declared or read_axis(texts, self.index.original.game)).cuts(ends)

    def places_by_name(self, axis: str) -> dict[str, int]:
        keys = enumerate(map(self.key_value, self.keys[axis]))
        return {folded(key.text): n for n, key in reversed(list(keys))}

    def place_of(self, axis: str, values: Sequence[Value | None]) -> int | None:
        """Return the key that a value names or falls under. Two are a ratio or a difference."""
        first, *rest = values
        if (
            first
            and not rest
            and (place := self.places_by_name(axis).get(folded(first.text))) is not None
        ):
            return place
        numbers = [value.number for value in values if value and value.number is not None]
        if len(numbers) < len(values):
            return None
        number: Fraction | float = numbers[0]
        if rest and self.table.columns.keys == "odds":
            number = numbers[0] / numbers[1] if numbers[1] else inf
        elif rest:
            number = numbers[0] - numbers[1]
        places = [cut.place for cut in self.cuts(axis) if cut.start <= (number, 0)]
        return places[-1] if places else None

    def within(self, axis: str, place: int | None) -> int | Value:
        """Return a place on an axis, or else the result that stands for one past its end."""
        last = len(self.keys[axis]) - 1
        if place is not None and 0 <= place <= last:
            return place
        end = None if place is None else self.past_end(axis, place > 0)
        return (last if place and place > 0 else 0) if end == "nearest" else self._beyond(end)

    def _beyond(self, sentence: Line | str | None) -> Value:
        if not isinstance(sentence, Line):
            return Value(OFF_THE_TABLE, is_beyond=True)
        text, translated = self.index.original.plain(sentence), self.index.plain(sentence)
        return Value(text, is_beyond=True, translated=translated)

    def outcomes(
        self, picks: Picks, known: Known, chosen: Mapping[str, int], modifier: int = 0
    ) -> dict[Value, Fraction]:
        """Return the chance of each result, in the table's order.

        `chosen` has the counts of the modifiers that the player applies, by address.
        """
        picks = {"row": 0, "column": 0, "part": 0} | dict(picks)
        moves, changes = defaultdict[str, int](int), []
        for choice in self.choices:
            count = choice.times_applied(picks, known)
            if count := chosen.get(choice.modifier.at, 0) if count is None else count:
                way = -1 if choice.group.plus in ("up", "left") else 1
                moves[choice.group.to] += choice.amount(count) * way
                changes += [(choice, choice.amount(count))] if choice.group.to == "result" else []

        def shifted(axis: str, place: int | None) -> int | Value:
            start = self.within(axis, place)
            return start if isinstance(start, Value) else self.within(axis, start + moves[axis])

        def result(row: int | Value, column: int | Value) -> Value:
            if isinstance(row, Value) or isinstance(column, Value):
                return next(end for end in (row, column) if isinstance(end, Value))
            cell = row, column * len(self.keys["part"]) + part
            own = [(c.modifier, n) for c, n in changes if c.cells is None or cell in c.cells]
            return modified(self.value(self.cells[row][cell[1]]), own)

        part = picks["part"] or 0
        if not self.rolled:
            return {result(*(shifted(axis, picks[axis]) for axis in ENDS)): Fraction(1)}
        other = "column" if self.rolled == "row" else "row"
        if isinstance(place := shifted(other, picks[other]), Value):
            return {place: Fraction(1)}
        chances: dict[Value, Fraction] = defaultdict(Fraction)
        for found, chance in self._rolls(place, part, modifier + moves["roll"]):
            rolled = found if isinstance(found, Value) else shifted(self.rolled, found)
            chances[result(*((rolled, place) if other == "column" else (place, rolled)))] += chance
        return dict(chances)

    def _rolls(
        self, place: int, part: int, modifier: int
    ) -> Iterator[tuple[int | Value, Fraction]]:
        """Yield the index of each row or column that the roll can pick, with its chance."""
        lane, beyond = self.lanes[place * len(self.keys["part"]) + part], self.table.beyond
        if not lane or not self.lookup:
            yield self._beyond(None), Fraction(1)
            return
        chances = self.lookup.chances(lane.scale, modifier)
        for found in ("low", *lane.scale.bands, "high", "gap"):
            if isinstance(found, RollBand) and found in chances:
                yield found.place, chances[found]
            elif isinstance(found, str) and found in chances:
                sentence = beyond.at_end(found) if beyond and found != "gap" else None
                yield self._beyond(sentence), chances[found]
