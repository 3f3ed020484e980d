"""`odds`: computes the exact chance of each result of a table or a procedure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.column_keys import read_axis
from aidcard.analysis.odds.lookup import (
    ResultColumn,
    TableLookup,
    bare_key,
    column_axis,
    told_ends,
)
from aidcard.analysis.odds.procedures import MAX_PATHS, Final, ProcedureReader, TooManyPaths
from aidcard.analysis.odds.reading import TableReader
from aidcard.diagnostics import listed, suggest
from aidcard.diff.odds import is_across
from aidcard.model.base import heading
from aidcard.model.modifier import OF_THE_TABLE
from aidcard.model.procedure import Procedure
from aidcard.model.table import find_key
from aidcard.model.text import Line
from aidcard.project.games import StrPath, load_valid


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
    # Modifiers as `id` or `id=count`; and a procedure's answers as `id=answer`.
    applied: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    # The input for each of whose answers the odds are wanted.
    vary: str | None = None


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
    # `column`, `row` or an input's id: what each `ColumnOdds.key` names.
    axis: str
    columns: list[ColumnOdds]
    # The codes that some cell gives more than one of.
    counted: list[str]


def odds(game: StrPath, query: OddsQuery, root: StrPath | None) -> TableOdds:
    return odds_in(load_valid(game, root).index, query)


def odds_in(index: GameIndex, query: OddsQuery) -> TableOdds:
    name = query.table
    if isinstance(procedure := index.blocks.get(name), Procedure) and procedure.steps:
        return _procedure_odds(ProcedureReader(procedure, index), query)
    if query.inputs or query.vary:
        raise NoSuchOdds(f"--input and --vary work only with a procedure, and `{name}` is not one")
    rolls = {table.id: table.roll.source for table in index.game.tables if table.roll}
    readers = {table.id: TableReader(table, index) for table in index.game.tables if table.roll}
    rolled = {key: r.lookup for key, r in readers.items() if r.lookup and r.lookup.lanes}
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
    reader = readers[name]
    chosen, found = _chosen([reader], query.applied), []
    for column in columns:
        place, part = divmod(
            next(n for n, lane in enumerate(reader.lanes) if lane is column), table.parts
        )
        results = reader.outcomes({axis: place, "part": part}, {}, chosen, query.modifier)
        own = _column_odds(column.key, column.part, {(v,): p for v, p in results.items()}, codes)
        found.append(replace(own, named=[band.text for band in column.named]))
    cells = {reader.value(result) for column in lookup.lanes for result in column.results}
    counted = [code for code in codes if any(cell.count(code) > 1 for cell in cells)]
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


def _column_odds(
    key: str, part: str, finals: Mapping[Final, Fraction], codes: list[str]
) -> ColumnOdds:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for final, chance in finals.items():
        chances["; ".join(value.text for value in final)] += chance
    weighted = [(value, chance) for final, chance in finals.items() for value in final]
    means = {code: sum((v.count(code) * p for v, p in weighted), Fraction()) for code in codes}
    return ColumnOdds(key, part, dict(chances), means, [])


def _chosen(readers: Iterable[TableReader], typed: Iterable[str]) -> dict[str, int]:
    """Return the count of each modifier that `--with` names, by its address."""
    choices = [choice for reader in readers for choice in reader.choices if choice.modifier.id]
    chosen, taken = {}, dict[str, str]()
    for name, equals, count in (words.partition("=") for words in typed):
        if not (named := [choice for choice in choices if choice.modifier.id == name]):
            ids = list(dict.fromkeys(choice.modifier.id for choice in choices))
            hint = f"those with ids are: {', '.join(ids) or 'none'}"
            raise NoSuchOdds(f"no modifier here has the id `{name}`; {suggest(name, ids, hint)}")
        for choice in named:
            effect = choice.effect
            if not (effect.amounts or choice.modifier.times):
                raise NoSuchOdds(f"the modifier `{name}` has no amount")
            needs_count = effect.amounts and (effect.single is None or effect.every > 1)
            if (equals or needs_count) and not re.fullmatch(r"[+-]?[0-9]{1,9}", count):
                raise NoSuchOdds(f"give `{name}` a whole number, as in --with {name}=2")
            if choice.modifier.times and not choice.modifier.of and choice.group.to != "result":
                raise NoSuchOdds(
                    f"`{name}` multiplies a {choice.group.to}, which has no exact rule"
                )
            if taken.setdefault(choice.exclusive, name) != name:
                raise NoSuchOdds(f"`{name}` and `{taken[choice.exclusive]}` exclude each other")
            is_listed = effect.single is None and effect.amounts and effect.amounts.high <= 0
            chosen[choice.modifier.at] = (abs if is_listed else int)(int(count or 1))
    return chosen


def _procedure_odds(reader: ProcedureReader, query: OddsQuery) -> TableOdds:
    if (query.column, query.row, query.part) != (None, None, None) or query.modifier:
        raise NoSuchOdds("a procedure takes --input, --with and --vary, not a place or --modifier")
    given = {}
    typed = [words.partition("=") for words in query.inputs]
    for name in [*(name for name, _, _ in typed), *filter(None, [query.vary])]:
        if name not in reader.answers:
            hint = f"it has: {', '.join(reader.answers) or 'none'}"
            raise NoSuchOdds(f"there is no input `{name}`; {suggest(name, reader.answers, hint)}")
    for name, equals, text in typed:
        given[name] = reader.answer(name, text if equals else "yes")
        if not given[name]:
            answers = listed(answer.text for answer in reader.answers[name])
            raise NoSuchOdds(f"`{name}` cannot be `{text}`; it can be: {answers}")
    tables = [stage.reader for stage in reader.stages]
    chosen = _chosen(tables, query.applied)
    for choice in (c for table in tables for c in table.choices if c.modifier.at in chosen):
        names = [test.id for test in choice.modifier.if_ if test.id not in OF_THE_TABLE]
        names += [choice.modifier.by.name] if choice.modifier.by else []
        if reader.answers.keys() & names:
            raise NoSuchOdds(f"`{choice.modifier.id}` follows from `{names[0]}`; use --input")
    codes = list(dict.fromkeys(code.name for table in tables for code in table.table.legend))
    cases = [{query.vary: a} for a in reader.answers[query.vary]] if query.vary else [{}]
    try:
        finals = [reader.outcomes(given | case, chosen) for case in cases]
    except TooManyPaths:
        raise NoSuchOdds(f"its results combine in more than {MAX_PATHS:,} ways") from None
    columns = [
        _column_odds("".join(answer.text for answer in case.values()), "", own, codes)
        for case, own in zip(cases, finals, strict=True)
    ]
    values = {value for own in finals for final in own for value in final}
    counted = [code for code in codes if any(value.count(code) > 1 for value in values)]
    fixed = ((name, answer) for name, answer in (reader.defaults | given).items() if answer)
    shown = ", ".join(f"{name}={answer.text}" for name, answer in fixed if name != query.vary)
    title = reader.index.plain(heading(reader.procedure))
    return TableOdds(title, shown, query.vary or "column", columns, counted)
