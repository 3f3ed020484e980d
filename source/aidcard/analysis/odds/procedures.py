"""Follow a procedure from its inputs to the chance of each final result.

`layouts/scripts/procedure-steps.js` does the same in the browser.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.reading import Known, TableReader
from aidcard.analysis.odds.values import Value, folded
from aidcard.model.procedure import Input, Procedure, ProcedureStep
from aidcard.model.table import Table

YES_OR_NO = (Value("no"), Value("yes"))
MAX_PATHS = 20_000
# The results that a player is left with.
Final = tuple[Value, ...]


class TooManyPaths(Exception):
    """The steps' results can combine in more than `MAX_PATHS` ways."""


@dataclass(frozen=True)
class Stage:
    """A step, with its table."""

    step: ProcedureStep
    reader: TableReader

    @cached_property
    def uses(self) -> set[str]:
        """The names of the answers and results that decide how its table is read."""
        names = {ref.name for refs in self.step.picks.values() for ref in refs}
        for modifier in (choice.modifier for choice in self.reader.choices):
            names |= {test.id for test in modifier.if_} | {modifier.by.name if modifier.by else ""}
        return names

    def happens(self, known: Known) -> bool:
        tests = ((known.get(test.id), test.values.names) for test in self.step.if_)
        return all(value and value.matches(names) for value, names in tests)

    def ends_with(self, result: Value) -> bool:
        ends = self.step.ends_on
        return result.is_beyond or bool(ends and result.matches(ends.names))


def readable_table(index: GameIndex, name: str) -> Table | None:
    """Return the table with an id, if a result can be looked up in it."""
    table = index.blocks.get(name)
    if not isinstance(table, Table):
        return None
    has_cells = table.grid and table.grid.rows and table.grid.keys
    return table if has_cells or (table.target and table.roll) else None


class ProcedureReader:
    def __init__(self, procedure: Procedure, index: GameIndex) -> None:
        self.procedure, self.index = procedure, index
        tables = ((step, readable_table(index, step.table.name)) for step in procedure.steps)
        self.stages = [Stage(step, TableReader(table, index)) for step, table in tables if table]
        self.is_complete = len(self.stages) == len(procedure.steps) > 0
        self.answers = {item.id: self._answers(item) for item in procedure.inputs}
        # A result that a later table uses is working. The others are for the player.
        self.kept = [
            all(stage.step.name not in later.uses for later in self.stages[n + 1 :])
            for n, stage in enumerate(self.stages)
        ]

    def _answers(self, item: Input) -> tuple[Value, ...]:
        if item.values and item.values.values:
            texts = self.index.original.plain, self.index.plain
            return tuple(Value.of(*(plain(line) for plain in texts)) for line in item.values.values)
        for stage in self.stages:
            for axis, refs in stage.step.picks.items():
                if [ref.name for ref in refs] == [item.id]:
                    return tuple(map(stage.reader.key_value, stage.reader.keys[axis]))
        return YES_OR_NO

    def answer(self, name: str, typed: str) -> Value | None:
        """Return the answer to an input that some text means."""
        number = Value.of(typed).number
        answers = self.answers[name]
        alike = (
            a
            for a in answers
            if folded(a.text) == folded(typed) or (a.number == number is not None)
        )
        return next(alike, None)

    @cached_property
    def defaults(self) -> dict[str, Value]:
        return {
            item.id: (item.default and self.answer(item.id, item.default.source))
            or self.answers[item.id][0]
            for item in self.procedure.inputs
        }

    def places_in_order(self, stage: Stage) -> dict[str, int]:
        """Match the answers of an input to a split column's parts, if they have other names."""
        answers = self.answers.get(stage.step.part.name, ()) if stage.step.part else ()
        parts = stage.reader.places_by_name("part")
        names = [folded(answer.text) for answer in answers]
        is_in_order = len(names) == len(parts) and parts.keys().isdisjoint(names)
        return {name: n for n, name in enumerate(names)} if is_in_order else {}

    def place(self, stage: Stage, axis: str, values: list[Value | None]) -> int | None:
        in_order = self.places_in_order(stage) if axis == "part" else {}
        if in_order and values[0]:
            return in_order.get(folded(values[0].text))
        return stage.reader.place_of(axis, values)

    def outcomes(self, given: Known, chosen: Mapping[str, int]) -> dict[Final, Fraction]:
        """Return the chance of each final result. `chosen` is as for `TableReader.outcomes`."""
        finals: dict[Final, Fraction] = defaultdict(Fraction)
        paths: dict[tuple[Value | None, ...], Fraction] = {(): Fraction(1)}
        inputs, names = {**self.defaults, **given}, [stage.step.name for stage in self.stages]
        for stage in self.stages:
            longer: dict[tuple[Value | None, ...], Fraction] = defaultdict(Fraction)
            for path, chance in paths.items():
                known = inputs | dict(zip(names, path, strict=False))
                if not stage.happens(known):
                    longer[*path, None] += chance
                    continue
                picks = {
                    axis: self.place(stage, axis, [known.get(ref.name) for ref in refs])
                    for axis, refs in stage.step.picks.items()
                }
                for result, share in stage.reader.outcomes(picks, known, chosen).items():
                    if stage.ends_with(result):
                        finals[self._final((*path, result))] += chance * share
                    else:
                        longer[*path, result] += chance * share
                if len(longer) > MAX_PATHS:
                    raise TooManyPaths
            paths = longer
        for path, chance in paths.items():
            finals[self._final(path)] += chance
        return dict(finals)

    def _final(self, path: tuple[Value | None, ...]) -> Final:
        results = [(value, kept) for value, kept in zip(path, self.kept, strict=False) if value]
        return tuple(
            value for n, (value, kept) in enumerate(results, 1) if kept or n == len(results)
        )


def text_of(final: Final) -> str:
    return "; ".join(value.label for value in final) or "-"
