"""Describe a table's modifiers as form controls, and the conditions and values that they use."""

import re
from collections.abc import Iterable
from math import isinf

from aidcard.analysis.odds.column_keys import Cut
from aidcard.analysis.odds.reading import Choice, TableReader
from aidcard.analysis.odds.values import Value, folded
from aidcard.document.modifiers import amount_of, condition_of, group_heading, groups_in
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.modifier import OF_THE_TABLE, Condition, OneOf
from aidcard.model.ranges import parse_numbers
from aidcard.model.sequence import Series
from aidcard.web.rich import JsonObject, plain_text, to_nodes

# A modifier with more amounts than this takes a typed number.
_MAX_AMOUNTS = 100


def modifier_choices(builder: PanelBuilder, reader: TableReader) -> list[JsonObject]:
    """Return the groups of modifiers. The modifiers in one of a group's `sets` are exclusive."""
    table, groups, choices = reader.table, [], iter(reader.choices)
    for owner in {used.id: used for used in (table, *builder.index.lenders(table))}.values():
        for group in groups_in(owner, table):
            sets = [item.one_of if isinstance(item, OneOf) else (item,) for item in group.modifiers]
            groups.append(
                {
                    "title": to_nodes(group_heading(builder, group)),
                    "to": group.to,
                    "way": -1 if group.plus in ("up", "left") else 1,
                    "sets": [
                        [_choice(builder, reader, next(choices)) for _ in set_] for set_ in sets
                    ],
                }
            )
    return groups


def _choice(builder: PanelBuilder, reader: TableReader, choice: Choice) -> JsonObject:
    modifier, width = choice.modifier, len(reader.cells[0])
    keys = {
        "places": dict(choice.places),
        "if": tests_data(test for test in modifier.if_ if test.id not in OF_THE_TABLE),
        "automatic": bool(modifier.if_),
        "by": modifier.by and modifier.by.name,
        "of": modifier.of and modifier.of.name,
        "round": modifier.round,
    }
    cells = (
        {} if choice.cells is None else {"cells": sorted(r * width + c for r, c in choice.cells)}
    )
    return {
        "amount": plain_text(amount_of(modifier)),
        "words": to_nodes(condition_of(builder, modifier)),
        **{name: value for name, value in keys.items() if value},
        **cells,
        **_control(choice, _things_counted(builder, choice)),
    }


def _things_counted(builder: PanelBuilder, choice: Choice) -> str:
    """Return `hull hits` for a modifier such as `+1 per 6 hull hits`."""
    modifier, effect = choice.modifier, choice.effect
    line = modifier.per or modifier.text or modifier.when
    if not (effect.counts and line and line.translates):
        return effect.counts
    found = re.search(rf"(?<![\d+-]){effect.every} ([^\W\d][^,;(]*)", builder.index.plain(line))
    return found[1].strip() if found else ""


def _control(choice: Choice, things: str) -> JsonObject:
    """Describe what a modifier adds, and what the player `takes` to say it, if not a tick."""
    effect, amounts = choice.effect, choice.effect.amounts
    if choice.modifier.times:
        return {"times": float(choice.modifier.times.value)}
    if not amounts:
        return {}
    if effect.single is not None and choice.is_counted:
        most = None if effect.may_repeat or isinf(effect.most) else effect.most
        counted = {"most": most, "every": effect.every, "counts": things}
        return {"add": effect.single, "takes": "count", **counted}
    if effect.single is not None:
        return {"add": effect.single}
    sign = {"add": -1 if amounts.high <= 0 else 1}
    if choice.is_counted or amounts.high - amounts.low > _MAX_AMOUNTS:
        return sign | {"takes": "number"}
    listed = [n for low, high in amounts.stretches for n in range(int(low), int(high) + 1) if n]
    return sign | {"takes": "pick", "amounts": listed}


def tests_data(tests: Iterable[Condition]) -> list[tuple[str, list[JsonObject]]]:
    return [(test.id, names_data(test.values)) for test in tests]


def names_data(series: Series) -> list[JsonObject]:
    """Describe each of the names that a value is tested against: as a code, a text and a range."""

    def ranges(name: str) -> list[list[float | None]]:
        numbers = parse_numbers(name)
        stretches = numbers.stretches if numbers else ()
        return [[None if isinf(end) else end for end in ends] for ends in stretches]

    return [{"code": name, "folded": folded(name), "ranges": ranges(name)} for name in series.names]


def value_data(value: Value) -> JsonObject:
    return {
        "text": value.label,
        "folded": folded(value.text),
        "number": None if value.number is None else float(value.number),
        "sides": [[(code, float(count)) for code, count in side] for side in value.sides],
    }


def cuts_data(cuts: Iterable[Cut]) -> list[tuple[float | None, bool, int | None]]:
    return [(None if isinf(n) else float(n), side > 0, place) for (n, side), place in cuts]
