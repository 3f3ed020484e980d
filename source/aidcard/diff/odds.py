"""Work out how a change to a table changes the chances of its results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from heapq import nlargest
from typing import Any

from aidcard.analysis.odds.amounts import effect_of
from aidcard.analysis.odds.lookup import ResultColumn, RollBand, TableLookup
from aidcard.analysis.odds.results import read_cell
from aidcard.diff.change import OddsChange
from aidcard.diff.pairing import Pairing
from aidcard.diff.trees import DiffNode
from aidcard.model.game import Die
from aidcard.model.modifier import Group, Modifier
from aidcard.model.table import Table

_MAX_LISTED, _MAX_NAME_LENGTH = 4, 24
Chances = dict[str, Fraction]
# A column, with the old and the new chances of its results.
ColumnChances = tuple[ResultColumn, Chances, Chances]


class OddsComparison:
    """The chances in two versions of a table. `new_keys` maps old row and column keys to new."""

    def __init__(
        self, pairing: Pairing, old: Table, new: Table, new_keys: Mapping[str, str]
    ) -> None:
        self._pairing, self._old, self._table, self._new_keys = pairing, old, new, new_keys
        self._has_roll = bool(old.roll and new.roll)
        self.in_column, self.with_modifier = cache(self._in_column), cache(self._with_modifier)

    @cached_property
    def _lookup(self) -> TableLookup:
        return TableLookup(self._table, self._pairing.new.index)

    @cached_property
    def _columns(self) -> dict[tuple[str, str], ColumnChances]:
        """The columns that both versions have, by new key and part."""
        if not self._has_roll:
            return {}
        before, after = TableLookup(self._old, self._pairing.old.index), self._lookup
        olds = {
            (self._new_keys.get(column.key, column.key), column.part): chances
            for column, chances in zip(before.lanes, _chances(before, 0), strict=True)
        }
        return {
            key: (column, olds[key], chances)
            for column, chances in zip(after.lanes, _chances(after, 0), strict=True)
            if (key := (column.key, column.part)) in olds
        }

    @cached_property
    def overall(self) -> tuple[OddsChange, ...]:
        """The largest changes of chance in the whole table."""
        return self._largest(self._columns.values())

    def _in_column(self, key: str, part: str, results: Collection[str]) -> tuple[OddsChange, ...]:
        """Return the largest changes of chance in one column. `results`, if any, limits them."""
        if (key, part) not in self._columns:
            return ()
        column, old, new = self._columns[key, part]
        if results := [name for result in results for name in _counted_as(result, self._table)]:
            old, new = ({r: chances[r] for r in results if r in chances} for chances in (old, new))
        return self._largest([(column, old, new)])

    def _with_modifier(self, old: int, new: int) -> tuple[OddsChange, ...]:
        """Return the largest changes for a roll whose only modifier goes from `old` to `new`."""
        if not self._has_roll:
            return ()
        chances = _chances(self._lookup, old), _chances(self._lookup, new)
        return self._largest(zip(self._lookup.lanes, *chances, strict=True))

    def _largest(self, columns: Iterable[ColumnChances]) -> tuple[OddsChange, ...]:
        found = [
            (column, result, old.get(result, Fraction()), new.get(result, Fraction()))
            for column, old, new in columns
            for result in dict.fromkeys([*old, *new])
            # Leave out `-`, which means no result, and sentences, which are too long to list.
            if old.get(result) != new.get(result) and any(map(str.isalnum, self._name(result)))
            if len(result) <= _MAX_NAME_LENGTH
        ]
        kept = nlargest(_MAX_LISTED, range(len(found)), lambda n: abs(found[n][3] - found[n][2]))
        return tuple(self._change(*found[n]) for n in sorted(kept))

    @cached_property
    def _legend(self) -> dict[str, str]:
        return {entry.label: self._lookup.index.plain(entry.text) for entry in self._table.legend}

    def _name(self, result: str) -> str:
        name = self._legend.get(result, result)
        return name if len(name) <= _MAX_NAME_LENGTH else result

    def _change(self, at: ResultColumn, result: str, old: Fraction, new: Fraction) -> OddsChange:
        key, part = (at.key, at.part or None) if len(self._lookup.lanes) > 1 else (None, None)
        row, column = (key, None) if is_across(self._table) else (None, key)
        name = self._name(result)
        return OddsChange(self._table.id, result, name, row, column, part, str(old), str(new))


def _counted_as(result: str, table: Table) -> list[str]:
    """Return a result and its codes: `D/R` and `2R` are retreats too, if `R` is one."""
    codes = [entry.label for entry in table.legend]
    found = read_cell(result, [*codes, *(note.name for note in table.footnotes)]).counts
    named = [code for code in found if code in codes]
    # A combination of codes tells no more than its codes do, but a count does.
    is_combination = named and all(count == 1 for count in found.values())
    return named if is_combination else list(dict.fromkeys([result, *named]))


def is_across(table: Table) -> bool:
    """Return whether the player picks a row, and the roll picks a place in that row."""
    return table.roll_in == "columns" or (table.roll_in == "cells" and table.result_in == "columns")


def _chances(lookup: TableLookup, modifier: int) -> Iterator[Chances]:
    """Yield the chances of the results of each column."""
    bands = {axis: lookup.chances(axis, modifier) for axis in lookup.scales}
    for column in lookup.lanes:
        chances: Chances = defaultdict(Fraction)
        for band, chance in bands[column.scale].items():
            if isinstance(band, RollBand):
                for name in _counted_as(
                    lookup.index.plain(column.results[band.place]), lookup.table
                ):
                    chances[name] += chance
        yield chances


def odds_changes(
    pairing: Pairing, odds: OddsComparison | None, old: Any, new: Any, node: DiffNode
) -> tuple[OddsChange, ...]:
    """Return the changes of chance that a changed die or modifier causes."""
    if isinstance(element := new or old, Die):
        return tuple(_changes_from_die(pairing, element))
    groups = [outer for outer in node.ancestors() if isinstance(outer, Group)]
    on_roll = "/shifts/" not in element.at and all(group.to == "roll" for group in groups)
    if not odds or not isinstance(element, Modifier) or not on_roll:
        return ()
    was = effect_of(old, pairing.old.index).single if old else 0
    now = effect_of(new, pairing.new.index).single if new else 0
    # A range, a factor or a sentence has no single amount to calculate with.
    return () if was is None or now is None else odds.with_modifier(was, now)


def _changes_from_die(pairing: Pairing, die: Die) -> Iterator[OddsChange]:
    olds = {pairing.later.get(table.at): table for table in pairing.old.index.game.tables}
    for table in pairing.new.index.game.tables:
        throws = table.roll.throws if table.roll and table.at in olds else ()
        if any(f"d{throw.sides}" == die.name.casefold() for throw in throws):
            for change in OddsComparison(pairing, olds[table.at], table, {}).overall[:2]:
                yield replace(change, text=f"{pairing.new.name(table)}: {change.text}")
