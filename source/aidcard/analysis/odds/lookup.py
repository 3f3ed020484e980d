"""Look up rolls in a table: which roll gives which result, and with what chance."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil, floor, isinf

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.chance import Dice, dice_of
from aidcard.analysis.odds.column_keys import Axis, read_axis
from aidcard.analysis.odds.keys import SIGNS, Key, read_keys, says_never
from aidcard.model.game import Game
from aidcard.model.ranges import Numbers, Style, is_otherwise, parse_key, parse_numbers
from aidcard.model.table import Beyond, Grid, Table, Target
from aidcard.model.text import Line


@dataclass(frozen=True, eq=False)
class RollBand:
    """The rolls that one row, column or cell covers. `stretches` are in `Dice.step` units."""

    line: Line
    text: str
    # Its index among the rows or columns.
    place: int
    stretches: tuple[tuple[float, float], ...]
    otherwise: bool = False
    # Whether its text could be read as rolls.
    readable: bool = True
    # If not, and the text has a digit: the reason, as `read_keys` gives it.
    unclear: str = ""


@dataclass(frozen=True, eq=False)
class RollAxis:
    """The rows, columns or cells that a roll chooses from. Each roll should be in just one."""

    # `row`, `column` or `cell`.
    noun: str
    bands: tuple[RollBand, ...]
    # If the rolls are in the cells: the key of the row or column that has them.
    name: str = ""
    part: str = ""

    @cached_property
    def stretches(self) -> list[tuple[float, float, RollBand]]:
        found = [(low, high, band) for band in self.bands for low, high in band.stretches]
        return sorted(found, key=lambda stretch: stretch[:2])

    @cached_property
    def otherwise(self) -> RollBand | None:
        return next((band for band in self.bands if band.otherwise), None)

    @cached_property
    def covered(self) -> Numbers:
        return Numbers.joined((low, high) for low, high, _ in self.stretches)

    def band_at(self, step: float) -> RollBand | None:
        for low, _, band in self.stretches[(n := bisect_left(self._furthest, step)) : n + 1]:
            if low <= step:
                return band
        return self.otherwise

    @cached_property
    def _furthest(self) -> list[float]:
        return list(accumulate((high for _, high, _ in self.stretches), max))


@dataclass(frozen=True)
class ResultColumn:
    """One column of results: a result for each `RollBand` in `scale`.

    It can also be a row, or one part of a split column.
    """

    key: str
    part: str
    scale: RollAxis
    results: tuple[Line, ...]

    @property
    def named(self) -> list[RollBand]:
        """Return the bands that have a result but a name in place of rolls, such as `Doubles`."""
        unread = (band for band in self.scale.bands if not band.readable)
        return [band for band in unread if band.text and self.results[band.place].source]


class TableLookup:
    """The roll axes and result columns of a table that has a `roll`."""

    def __init__(self, table: Table, index: GameIndex) -> None:
        assert table.roll
        self.table, self.index = table, index
        self.dice: Dice = dice_of(table.roll, index.game)
        # For each step: how many throws give it.
        self.ways = {int(self.dice.step(n)): ways for n, ways in self.dice.ways.items()}
        self.lanes = self._grid_results(table.grid) if table.grid else self._target_results()
        self.scales = list(dict.fromkeys(column.scale for column in self.lanes))

    def chance(self, steps: Numbers) -> Fraction:
        rolled, below = self._cumulative
        hits = sum(
            below[bisect_left(rolled, high + 1)] - below[bisect_left(rolled, low)]
            for low, high in Numbers.joined(steps.stretches).stretches
        )
        return Fraction(hits, below[-1])

    @cached_property
    def _cumulative(self) -> tuple[list[int], list[int]]:
        """Return the possible rolls as `Dice.step` values, and how many throws are below each."""
        rolled = sorted(self.ways)
        return rolled, [0, *accumulate(self.ways[step] for step in rolled)]

    def chances(self, scale: RollAxis, modifier: int = 0) -> dict[RollBand | str, Fraction]:
        """Return the chance of each band. Rolls in no band count as `low`, `high` or `gap`."""
        ways: dict[RollBand | str, int] = defaultdict(int)
        for step, count in self.ways.items():
            ways[self.found(scale, step + modifier)] += count
        total = sum(self.ways.values())
        return {found: Fraction(count, total) for found, count in ways.items()}

    def found(self, scale: RollAxis, step: int) -> RollBand | str:
        return scale.band_at(step) or self._outside_bands(scale, step)

    def _outside_bands(self, scale: RollAxis, step: int) -> RollBand | str:
        """Return `gap`, `low` or `high` for a roll that is in no band.

        If the table's `beyond` says to use the nearest band at that end, return that band instead.
        """
        covered, beyond = scale.covered, self.table.beyond
        if not covered or covered.low <= step <= covered.high:
            return "gap"
        end, edge = ("low", covered.low) if step < covered.low else ("high", covered.high)
        return (scale.band_at(edge) or end) if beyond and beyond.is_nearest(end) else end

    def key_text(self, line: Line) -> str:
        """Return a key's text as it was written, without emphasis or footnote signs."""
        return bare_key(self.index.original.plain(line), self.table)

    def _bands(self, lines: dict[int, Line]) -> tuple[RollBand, ...]:
        """Parse row or column keys into bands. `lines` maps each key's index to the key."""
        texts = [self.key_text(line) for line in lines.values()]
        style = Style(slash="list", percentile=self.dice.percentile)
        keys = read_keys(texts, style, rolled=True)
        return tuple(map(self._band, lines.values(), texts, lines, keys))

    def _band(self, line: Line, text: str, place: int, key: Key) -> RollBand:
        stretches = []
        for part in key.parts:
            low, high = (self.dice.step(end) for end in sorted(part.whole()))
            low, high = (low if isinf(low) else ceil(low)), (high if isinf(high) else floor(high))
            if low <= high:
                stretches.append((low, high))
        otherwise = not key.parts and is_otherwise(text)
        readable = bool(key.parts) or otherwise
        return RollBand(line, text, place, tuple(stretches), otherwise, readable, key.unclear)

    def _target_results(self) -> list[ResultColumn]:
        target = self.table.target
        line = target and (target.at_least or target.at_most)
        if not target or not line:
            return []
        text = self.key_text(line)
        parts = parse_key(text, Style(percentile=self.dice.percentile))
        if len(parts) != 1 or parts[0].first != parts[0].last:
            return []
        if parts[0].sense in ("exactly", "range", "better", "worse"):
            parts = (parts[0]._replace(sense="at-least" if target.at_least else "at-most"),)
            text = f"{'≥' if target.at_least else '≤'}{parts[0].first}"
        bands = self._band(line, text, 0, Key(parts)), self._band(line, "otherwise", 1, Key())
        results = target_results(self.index.game, target)
        return [ResultColumn("", "", RollAxis("target", bands), results)]

    def _grid_results(self, grid: Grid) -> list[ResultColumn]:
        table, plain = self.table, self.index.plain
        cells = table.filled_cells()
        parts = [plain(part) for part in table.columns.split] or [""]
        row_keys = tuple(row.key for row in grid.rows)
        by_column = (
            (plain(key), part, tuple(row[n * len(parts) + p] for row in cells))
            for n, key in enumerate(grid.keys)
            for p, part in enumerate(parts)
        )
        by_row = (
            (plain(key), part, tuple(row[p :: len(parts)]))
            for key, row in zip(row_keys, cells, strict=True)
            for p, part in enumerate(parts)
        )
        if table.roll_in != "cells":
            noun, keys, columns = ("row", row_keys, by_column)
            if table.roll_in == "columns":
                noun, keys, columns = ("column", grid.keys, by_row)
            scale = RollAxis(noun, self._bands(dict(enumerate(keys))))
            return [ResultColumn(key, part, scale, results) for key, part, results in columns]
        results, columns = (
            (row_keys, by_column) if table.result_in == "rows" else (grid.keys, by_row)
        )
        found = []
        for key, part, lines in columns:
            # A merged cell counts only once, and a dash means that the result is impossible.
            places = {line.at: n for n, line in reversed(list(enumerate(lines)))}.values()
            bands = self._bands({n: lines[n] for n in sorted(places)})
            bands = tuple(band for band in bands if band.readable or not says_never(band.text))
            found.append(ResultColumn(key, part, RollAxis("cell", bands, key, part), results))
        return [column for column in found if self._has_rolls(column.scale)] or found[:1]

    def _has_rolls(self, scale: RollAxis) -> bool:
        """Return whether cells are rolls, and not descriptions such as `2 hexes` or `1/2`."""
        if any(band.otherwise or parse_numbers(band.text) for band in scale.bands):
            return True
        # Even in an unknown notation, rolls run in order from the lowest total to the highest.
        numbers = [int(n) for band in scale.bands for n in re.findall(r"\d{1,9}", band.text)]
        ends = min(self.dice.ways), max(self.dice.ways)
        in_order = numbers in (sorted(set(numbers)), sorted(set(numbers), reverse=True))
        leading = all(band.text[0].isdigit() for band in scale.bands)
        return bool(numbers) and leading and in_order and (min(numbers), max(numbers)) == ends


def target_results(game: Game, target: Target) -> tuple[Line, Line]:
    """Return the texts for a roll that reaches the target and for a roll that misses it."""
    return target.pass_ or game.phrase_line("pass"), target.fail or game.phrase_line("fail")


def bare_key(text: str, table: Table) -> str:
    """Remove footnote signs from the end of a key."""
    for note in table.footnotes:
        rest = text.removesuffix(note.name)
        # A footnote named `e` must not be cut from `7 or more`.
        if rest and not note.name.isdigit() and not (rest[-1] + note.name[:1]).isalpha():
            text = rest
    return text.rstrip(SIGNS).strip()


def column_axis(table: Table, index: GameIndex) -> Axis | None:
    """Read the column keys as numbers or odds. Return None if they are names or rolls."""
    rolled = table.roll and table.roll_in == "columns"
    if not table.grid or table.columns.keys == "names" or rolled:
        return None
    texts = [bare_key(index.original.plain(key), table) for key in table.grid.keys]
    return read_axis(texts, index.original.game, odds=table.columns.keys == "odds")


def told_ends(table: Table) -> tuple[bool, bool]:
    """Return whether the table's `beyond` gives its own instruction at each end: (left, right)."""
    beyond = table.beyond or Beyond()
    left, right = (bool(beyond.at_end(e)) and not beyond.is_nearest(e) for e in ("left", "right"))
    return left, right
