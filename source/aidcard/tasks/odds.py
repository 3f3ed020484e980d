"""`odds`: computes the exact chance of each result of a table."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.column_keys import read_axis
from aidcard.analysis.odds.lookup import (
    ResultColumn,
    RollBand,
    TableLookup,
    bare_key,
    column_axis,
    told_ends,
)
from aidcard.analysis.odds.results import read_cell
from aidcard.diagnostics import suggest
from aidcard.diff.odds import is_across
from aidcard.model.base import heading
from aidcard.model.table import find_key
from aidcard.model.text import Line
from aidcard.project.games import StrPath, load_valid

OFF_THE_TABLE = "off the table"


class NoSuchOdds(ValueError):
    """The query names a table, column or part that has no odds."""


@dataclass(frozen=True, kw_only=True)
class OddsQuery:
    table: str
    # Where the roll picks the column, this names a row too.
    column: str | None
    row: str | None
    part: str | None
    modifier: int


@dataclass(frozen=True)
class ColumnOdds:
    key: str
    part: str
    # In the table's order.
    chances: dict[str, Fraction]
    # For each code of the legend, the average number that a roll gives.
    means: dict[str, Fraction]
    # Keys such as `Doubles`, which the chances leave out.
    named: list[str]


@dataclass(frozen=True)
class TableOdds:
    title: str
    roll: str
    # `column` or `row`: what each `ColumnOdds.key` names.
    axis: str
    columns: list[ColumnOdds]
    # The codes that some cell gives more than one of.
    counted: list[str]


def odds(game: StrPath, query: OddsQuery, root: StrPath | None) -> TableOdds:
    return odds_in(load_valid(game, root).index, query)


def odds_in(index: GameIndex, query: OddsQuery) -> TableOdds:
    name = query.table
    rolls = {table.id: table.roll.source for table in index.game.tables if table.roll}
    rolled = {table.id: TableLookup(table, index) for table in index.game.tables if table.roll}
    rolled = {table_id: lookup for table_id, lookup in rolled.items() if lookup.lanes}
    if (lookup := rolled.get(name)) is None:
        others = f"the tables with odds are: {', '.join(rolled) or 'none'}"
        if name in index.blocks:
            raise NoSuchOdds(f"`{name}` has no `roll` with numbers to look it up in; {others}")
        raise NoSuchOdds(f"no table has the id `{name}`; {suggest(name, rolled, others)}")
    table = lookup.table
    axis = "row" if is_across(table) else "column"
    if query.row is not None and axis != "row":
        raise NoSuchOdds(f"the roll picks the row of `{name}`; use --column instead of --row")
    key = query.column if query.row is None else query.row
    keys = [column.key for column in lookup.lanes]
    if key is not None and not find_key(key, tuple(map(Line, keys))):
        key = _covering_key(lookup, key, axis) or key
    columns = _select(lookup.lanes, keys, key, axis)
    columns = _select(columns, [column.part for column in columns], query.part, "part")
    codes = [entry.name for entry in table.legend]
    known = [*codes, *(note.name for note in table.footnotes)]
    texts = {index.plain(result) for column in lookup.lanes for result in column.results}
    counts = {text: read_cell(text, known).counts for text in texts}
    found = []
    for column in columns:
        chances = _chances(lookup, column, query.modifier)
        given = [(counts[text], chance) for text, chance in chances.items() if text in counts]
        means = {code: sum((n.get(code, 0) * p for n, p in given), Fraction()) for code in codes}
        named = [band.text for band in column.named]
        found.append(ColumnOdds(column.key, column.part, chances, means, named))
    counted = [code for code in codes if any(cell.get(code, 0) > 1 for cell in counts.values())]
    return TableOdds(index.plain(heading(table)), rolls[name], axis, found, counted)


def _covering_key(lookup: TableLookup, typed: str, noun: str) -> str | None:
    """Return the row or column key that covers a number or ratio, as the web reference does."""
    table, index = lookup.table, lookup.index
    if not table.grid:
        return None
    lines = table.grid.keys if noun == "column" else [row.key for row in table.grid.rows]
    names = [index.plain(line) for line in lines]
    declared = column_axis(table, index) if noun == "column" else None
    axis = declared or read_axis([bare_key(name, table) for name in names], index.game)
    if (value := axis.value_of(typed)) is None:
        return None
    if not declared or any(key.unclear for key in axis.keys):
        # These keys may have gaps, so a value is not rounded to the nearest key.
        places = {span.place for span in axis.intervals if span.low <= (value, 0) <= span.high}
        return names[places.pop()] if len(places) == 1 else None
    place = axis.place_at(value, told_ends(table))
    if place is None or 0 <= place < len(names):
        return None if place is None else names[place]
    end, nearest = ("left", names[0]) if place < 0 else ("right", names[-1])
    return nearest if table.beyond and table.beyond.is_nearest(end) else None


def _select(
    columns: list[ResultColumn], names: list[str], key: str | None, noun: str
) -> list[ResultColumn]:
    if key is None:
        return columns
    places = find_key(key, tuple(map(Line, names)))
    if not places:
        known = ", ".join(filter(None, dict.fromkeys(names))) or "none"
        why = "its roll picks the column, and " if noun == "row" else ""
        raise NoSuchOdds(f"{why}the table has no {noun} `{key}`; it has: {known}")
    return [columns[n] for n in places]


def _chances(lookup: TableLookup, column: ResultColumn, modifier: int) -> dict[str, Fraction]:
    beyond, plain = lookup.table.beyond, lookup.index.plain
    by_band = lookup.chances(column.scale, modifier)
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for found in ("low", *column.scale.bands, "high", "gap"):
        if found in by_band:
            if isinstance(found, RollBand):
                result = plain(column.results[found.place])
            else:
                sentence = beyond.at_end(found) if beyond and found != "gap" else None
                result = plain(sentence) if sentence else OFF_THE_TABLE
            chances[result] += by_band[found]
    return dict(chances)
