"""Check that a procedure's names exist, and that each result has a place in the next table."""

from collections.abc import Iterator
from itertools import product
from math import isinf

from aidcard.analysis.odds.procedures import ProcedureReader, Stage, readable_table
from aidcard.analysis.odds.reading import OFF_THE_TABLE, Choice, TableReader
from aidcard.analysis.odds.values import Value, modified
from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem, listed, suggest
from aidcard.model.modifier import OF_THE_TABLE, Condition, Modifier
from aidcard.model.table import Table
from aidcard.model.walk import walk

# Stands for the sum of modifiers that have no limit.
_UNLIMITED = 10**12
_MAX_PAIRS = 10_000
Possible = dict[str, list[Value]]


def check_procedures(context: CheckContext) -> Iterator[Problem]:
    game, index = context.game, context.index
    resolved: set[tuple[str, str]] = set()
    for procedure in game.procedures:
        for step in (s for s in procedure.steps if not readable_table(index, s.table.name)):
            tables = (table.id for table in game.tables if readable_table(index, table.id))
            hint = suggest(step.table.name, tables, "name a table that has a `grid` or a `target`")
            message = f"no table with results has the id `{step.table.name}`"
            yield Problem("unknown-link", step.table.at, message, hint)
        if (reader := ProcedureReader(procedure, index)).is_complete:
            yield from _procedure(reader, resolved)
        else:
            return
    for modifier in context.every(Modifier):
        names = [(test.id, test.at) for test in modifier.if_ if test.id not in OF_THE_TABLE]
        for name, at in [*names, *([(modifier.by.name, modifier.by.at)] if modifier.by else [])]:
            if (modifier.at, name) not in resolved:
                message = (
                    f"no procedure that uses this modifier has an input or earlier step `{name}`"
                )
                known = (item.id for procedure in game.procedures for item in procedure.inputs)
                hint = suggest(name, known, "add it to a procedure's `inputs`")
                yield Problem("unknown-link", at, message, hint, name)


def _procedure(reader: ProcedureReader, resolved: set[tuple[str, str]]) -> Iterator[Problem]:
    possible: Possible = {name: list(answers) for name, answers in reader.answers.items()}
    for item in reader.procedure.inputs:
        if item.id in OF_THE_TABLE:
            yield Problem(
                "bad-value", item.at, f"an input cannot be named `{item.id}`", "rename it"
            )
        if item.default and not reader.answer(item.id, item.default.source):
            yield _never(item.id, item.default.source, item.default.at, possible)
    for stage in reader.stages:
        step = stage.step
        tests = [*step.if_]
        for choice in stage.reader.choices:
            modifier = choice.modifier
            resolved.update((modifier.at, name) for name in possible)
            tests += (test for test in modifier.if_ if test.id in possible)
            if modifier.by and modifier.by.name in possible:
                values = _reaching(stage, modifier.by.name, possible)
                if words := next((v for v in values if v.number is None), None):
                    yield _no_place(
                        stage, modifier.by.name, _shown(words), "number for its modifier"
                    )
        named = [(ref.name, ref.at) for refs in step.picks.values() for ref in refs]
        unknown = [
            (n, at) for n, at in [*named, *((t.id, t.at) for t in tests)] if n not in possible
        ]
        for name, at in unknown:
            hint = suggest(name, possible, "add it to `inputs`")
            yield Problem(
                "unknown-link", at, f"`{name}` is not an input or an earlier step", hint, name
            )
        if not unknown:
            yield from (problem for test in tests for problem in _impossible(test, possible))
            yield from _picks(reader, stage, possible)
        if step.name in possible:
            message = f"`{step.name}` is the name of an input or of an earlier step too"
            yield Problem("duplicate-id", step.at, message, "give this step an `id` of its own")
        possible[step.name] = _results(stage.reader, possible)
        if step.ends_on:
            yield from _impossible(Condition(id=step.name, values=step.ends_on), possible)
        possible[step.name] = [value for value in possible[step.name] if not stage.ends_with(value)]


def _impossible(test: Condition, possible: Possible) -> Iterator[Problem]:
    values = possible[test.id]
    numbers = [value.number for value in values if value.number is not None]
    for line in test.values.values:
        number = Value.of(line.source).number
        # Modifiers can give any number between the lowest and the highest.
        is_between = numbers and number is not None and min(numbers) <= number <= max(numbers)
        if not is_between and not any(value.matches([line.source]) for value in values):
            yield _never(test.id, line.source, line.at, possible)


def _never(name: str, typed: str, at: str, possible: Possible) -> Problem:
    texts = list(dict.fromkeys(value.text for value in possible[name]))
    hint = suggest(typed, texts, f"write one of these: {listed(texts)}")
    return Problem("never-happens", at, f"`{name}` is never `{typed}`", hint)


def _results(reader: TableReader, possible: Possible) -> list[Value]:
    """Return a table's results, with the lowest and highest that modifiers make of its numbers."""
    values = list(dict.fromkeys(reader.value(cell) for row in reader.cells for cell in row))
    numbers = [value for value in values if value.number is not None]
    choices = [choice for choice in reader.choices if choice.group.to == "result"]
    for extreme in (min, max) if numbers and choices else ():
        value = extreme(numbers, key=lambda value: value.number or 0)
        for exclusive in dict.fromkeys(choice.exclusive for choice in choices):
            options = [
                modified(value, [(choice.modifier, amount)])
                for choice in choices
                if choice.exclusive == exclusive
                for amount in _amounts(choice, possible)
            ]
            value = extreme([value, *options], key=lambda value: value.number or 0)
        values.append(value)
    return values


def _amounts(choice: Choice, possible: Possible) -> list[int]:
    """Return the least and the most that a modifier can add."""
    by, effect = choice.modifier.by, choice.effect
    if by and by.name in possible:
        return [choice.amount(int(value.number or 0)) for value in possible[by.name]]
    ends = (effect.amounts.low, effect.amounts.high) if effect.amounts else (0,)
    most = _UNLIMITED if isinf(effect.most) else effect.most
    return [int(max(min(end, _UNLIMITED), -_UNLIMITED) * most) for end in ends]


def _reaching(stage: Stage, name: str, possible: Possible) -> list[Value]:
    """Return the values of a name with which a step happens."""
    tests = [test.values.names for test in stage.step.if_ if test.id == name]
    return [value for value in possible[name] if all(map(value.matches, tests))]


def _picks(reader: ProcedureReader, stage: Stage, possible: Possible) -> Iterator[Problem]:
    table, step = stage.reader, stage.step
    if table.rolled and not any(table.lanes):
        message = f"aidcard cannot read the rolls of `{table.table.id}`"
        yield Problem("bad-value", step.at, message, "use numbers for its rows or its target")
    for axis in (axis for axis in table.picked_axes if axis not in step.picks):
        message = f"nothing picks the {axis} of `{table.table.id}`"
        yield Problem("missing-key", step.at, message, f"add `{axis}:` and the id of an input")
    for axis, refs in step.picks.items():
        if axis == table.rolled or len(refs) > 2:
            why = "the roll picks it" if axis == table.rolled else "at most two values can pick it"
            yield Problem(
                "bad-value", refs[0].at, f"this cannot pick the {axis}: {why}", "remove it"
            )
            continue
        combinations = product(*(_reaching(stage, ref.name, possible) for ref in refs))
        for _, values in zip(range(_MAX_PAIRS), combinations, strict=False):
            place = reader.place(stage, axis, list(values))
            found = table.within(axis, place) if axis != "part" else place
            if found is None or (isinstance(found, Value) and found.text == OFF_THE_TABLE):
                names = " and ".join(ref.name for ref in refs)
                yield _no_place(stage, names, " and ".join(map(_shown, values)), axis)
                break


def _shown(value: Value) -> str:
    is_unlimited = value.number is not None and abs(value.number) * 2 > _UNLIMITED
    return "any number" if is_unlimited else f"“{value.text}”"


def _no_place(stage: Stage, name: str, text: str, what: str) -> Problem:
    table = stage.reader.table.id
    message = f"`{name}` can be {text}, for which `{table}` has no {what}"
    hint = f"give `{table}` a `beyond`, this step an `if`, or the earlier step an `ends-on`"
    return Problem("no-place", stage.step.at, message, hint)


def check_modifier_keys(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        if readable_table(context.index, table.id) and _has_such_keys(context, table):
            reader = TableReader(table, context.index)
            yield from (p for choice in reader.choices for p in _modifier(reader, choice))


def _has_such_keys(context: CheckContext, table: Table) -> bool:
    owners = (table, *context.index.lenders(table))
    modifiers = (
        m for o in owners for item in (*o.modifiers, *o.shifts) for m in walk(item, Modifier)
    )
    return any(modifier.of or modifier.if_ or modifier.round for modifier in modifiers)


def _modifier(reader: TableReader, choice: Choice) -> Iterator[Problem]:
    modifier, table = choice.modifier, reader.table
    on_result = modifier.of or modifier.round or choice.cells is not None
    if on_result and choice.group.to != "result":
        message = "`of`, `round` and a condition on a `mark` work only on a result"
        yield Problem("bad-value", modifier.at, message, "put it in a group with `to: result`")
    if (of := modifier.of) and of.name not in (codes := [code.name for code in table.legend]):
        hint = suggest(of.name, codes, "name a code of its `legend`")
        yield Problem("unknown-code", of.at, f"`{table.id}` has no result `{of.name}`", hint)
    if modifier.of and modifier.times and modifier.times.value % 1 and not modifier.round:
        message = f"×{modifier.times.source} can give part of a result"
        yield Problem("missing-key", modifier.at, message, "add `round:` and up, down or nearest")
    for test in (test for test in modifier.if_ if test.id in OF_THE_TABLE):
        if test.id == reader.rolled:
            message = f"the roll picks the {test.id} of `{table.id}`, so it is not known yet"
            yield Problem("bad-value", test.at, message, "use a `mark` on those cells")
            continue
        ids = [Value(mark.id) for mark in table.marks if mark.id]
        values = ids if test.id == "mark" else list(map(reader.key_value, reader.keys[test.id]))
        yield from _impossible(test, {test.id: values})
