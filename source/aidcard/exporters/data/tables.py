"""Build the JSON records of a table, with its results by roll, and of a procedure of tables."""

from collections import defaultdict
from fractions import Fraction
from math import inf, isinf

from aidcard.analysis.odds.amounts import effect_of
from aidcard.analysis.odds.lookup import RollBand, TableLookup
from aidcard.analysis.odds.procedures import ProcedureReader
from aidcard.analysis.odds.results import read_cell
from aidcard.diff.odds import is_across
from aidcard.exporters.data.common import JsonWriter, Record, name, names
from aidcard.model.base import heading
from aidcard.model.modifier import Condition, Group, Modifier, OneOf, Use, groups_of
from aidcard.model.procedure import Procedure
from aidcard.model.table import Grid, Table, Target
from aidcard.model.text import Line


def table_record(writer: JsonWriter, table: Table) -> Record:
    lookup = TableLookup(table, writer.index) if table.roll else None
    owners = {owner.id: owner for owner in (table, *writer.index.lenders(table))}.values()
    doubts = {use.use.name: use.unsure for use in table.modifiers if isinstance(use, Use)}
    return writer.block(table) | {
        "roll": _roll(writer, lookup) if lookup else None,
        "grid": _grid(writer, table, table.grid) if table.grid else None,
        "target": _target(writer, table.target) if table.target else None,
        "lookups": _lookups(writer, lookup) if lookup else [],
        "legend": [writer.entry(code) | writer.colour(code.colour) for code in table.legend],
        "footnotes": [writer.entry(entry) for entry in table.footnotes],
        "marks": [writer.mark(mark, look) for mark, look in table.looks],
        "modifiers": [
            _group(writer, group, owner, doubts.get(owner.id))
            for owner in owners
            for group in groups_of(owner.modifiers, owner.shifts)
        ],
        "beyond": {end: _beyond(writer, table, end) for end in ("low", "high", "left", "right")}
        | {"unsure": writer.text(table.beyond.unsure if table.beyond else None)},
        "procedure": writer.remarks(table.procedure),
    }


def _roll(writer: JsonWriter, lookup: TableLookup) -> Record:
    table, throws = lookup.table, sum(lookup.ways.values())
    assert table.roll
    return {
        "dice": table.roll.source,
        "in": table.roll_in,
        "lookup-by": "row" if is_across(table) else "column",
        "digits": lookup.dice.figures or None,
        "totals": [
            {"total": total, "chance": writer.count_bytes(str(Fraction(ways, throws)))}
            for total, ways in lookup.dice.ways.items()
        ],
    }


def _grid(writer: JsonWriter, table: Table, grid: Grid) -> Record:
    marks: dict[tuple[int, int], list[str]] = defaultdict(list)
    for mark in table.marks:
        for place in {place for area in mark.cells for place in table.cells_in(area)}:
            marks[place].append(mark.at)
    keys, parts = [*map(writer.plain, grid.keys)], [*map(writer.plain, table.columns.split)]
    rows = [
        {
            "address": row.at,
            "key": writer.plain(row.key),
            "cells": [
                {
                    "address": cell.at,
                    "column": keys[c // table.parts],
                    "part": parts[c % table.parts] if parts else None,
                    "text": writer.plain(cell),
                    "marks": marks[r, c],
                }
                | _codes(writer, table, cell)
                for c, cell in enumerate(cells)
            ],
        }
        for r, (row, cells) in enumerate(zip(grid.rows, table.filled_cells(), strict=True))
    ]
    return {
        "corner": writer.plain(grid.corner),
        "title": writer.text(table.columns.title),
        "keys": table.columns.keys,
        "columns": keys,
        "split": parts,
        "unsure": writer.text(table.columns.unsure),
        "rows": rows,
        "groups": [
            writer.item(group)
            | {"title": writer.text(group.title), "of": "rows" if group.row else "columns"}
            | {"members": list(table.members(group)), **writer.colour(group.colour)}
            for group in table.groups
        ],
    }


def _codes(writer: JsonWriter, table: Table, cell: Line) -> Record:
    known = [entry.name for entry in (*table.legend, *table.footnotes)]
    counts = read_cell(writer.index.plain(cell), known).counts if table.legend else {}
    found = (entry.name for entry in table.legend if entry.name in counts)
    return {"codes": [{"code": code, "count": _number(counts[code])} for code in found]}


def _number(fraction: Fraction) -> float:
    return int(fraction) if fraction.denominator == 1 else float(fraction)


def _target(writer: JsonWriter, target: Target) -> Record:
    return writer.element(target) | {
        "at-least": writer.text(target.at_least),
        "at-most": writer.text(target.at_most),
        "pass": writer.text(target.pass_) or writer.game.say("pass"),
        "fail": writer.text(target.fail) or writer.game.say("fail"),
    }


def _lookups(writer: JsonWriter, lookup: TableLookup) -> list[Record]:
    chances = {axis: lookup.chances(axis) for axis in lookup.scales}

    def rolls(band: RollBand) -> list[Record]:
        ends = (
            [None if isinf(e) else lookup.dice.number(int(e)) for e in s] for s in band.stretches
        )
        return [{"low": low, "high": high} for low, high in ends]

    return [
        {
            "key": column.key if lookup.table.grid else None,
            "part": column.part or None,
            "outcomes": [
                {
                    "rolls": rolls(band),
                    "otherwise": band.otherwise,
                    "named": not band.readable,
                    "result": writer.plain(column.results[band.place]),
                    "address": column.results[band.place].at or None,
                    "chance": str(chances[column.scale].get(band, 0)),
                }
                for band in column.scale.bands
            ],
        }
        for column in lookup.lanes
    ]


def _group(writer: JsonWriter, group: Group, owner: Table, unsure: Line | None) -> Record:
    listed = [
        _modifier(writer, choice, member if isinstance(member, OneOf) else None)
        for member in group.modifiers
        for choice in (member.one_of if isinstance(member, OneOf) else (member,))
    ]
    return {
        "table": owner.id,
        "title": writer.text(group.title),
        "rule": writer.rule(group.rule),
        "to": group.to,
        "for": name(group.for_),
        "plus": group.plus or {"row": "down", "column": "right"}.get(group.to),
        "optional": group.optional or owner.optional,
        "unsure": writer.text(group.unsure or unsure),
        "modifiers": listed,
    }


def _modifier(writer: JsonWriter, modifier: Modifier, one_of: OneOf | None) -> Record:
    add, effect = modifier.add, effect_of(modifier, writer.index)
    amounts = [
        {"low": None if isinf(low) else int(low), "high": None if isinf(high) else int(high)}
        for low, high in effect.amounts.stretches
    ]
    return writer.item(modifier) | {
        "unsure": writer.text(modifier.unsure or (one_of.unsure if one_of else None)),
        "add": str(add).replace("−", "-") if add else None,
        "amount": effect.single,
        "amounts": amounts,
        "repeats": effect.most > 1,
        "times": modifier.times.source if modifier.times else None,
        "text": writer.text(modifier.text),
        "when": writer.text(modifier.when),
        "per": writer.text(modifier.per),
        "max": modifier.max or (int(effect.most) if 1 < effect.most < inf else None),
        "of": name(modifier.of),
        "round": modifier.round,
        "if": _conditions(modifier.if_),
        "by": name(modifier.by),
        "one-of": one_of.at if one_of else None,
        "rule": writer.rule(modifier.rule),
        "optional": modifier.optional,
    }


def _beyond(writer: JsonWriter, table: Table, end: str) -> str | None:
    if not table.beyond:
        return None
    return "nearest" if table.beyond.is_nearest(end) else writer.text(table.beyond.at_end(end))


def procedure_record(writer: JsonWriter, procedure: Procedure) -> Record:
    reader = ProcedureReader(procedure, writer.index)
    inputs = [
        writer.item(item)
        | {"title": writer.plain(heading(item)), "default": reader.defaults[item.id].text}
        | {"values": [answer.text for answer in reader.answers[item.id]]}
        for item in procedure.inputs
    ]
    steps = [
        writer.item(step)
        | {"name": step.name, "table": name(step.table), "text": writer.text(step.text)}
        | {"row": name(step.row), "column": names(step.column), "part": name(step.part)}
        | {"if": _conditions(step.if_), "ends-on": [*(step.ends_on.names if step.ends_on else ())]}
        for step in procedure.steps
    ]
    return writer.block(procedure) | {"inputs": inputs, "steps": steps}


def _conditions(tests: tuple[Condition, ...]) -> list[Record]:
    return [{"name": test.id, "values": list(test.values.names)} for test in tests]
