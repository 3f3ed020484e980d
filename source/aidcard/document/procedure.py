"""Resolve a procedure into a numbered list of its tables, in words."""

from aidcard.analysis.index import Named
from aidcard.analysis.odds.values import folded
from aidcard.document.inline import Inline, Inlines, Paragraph, spaced, styled
from aidcard.document.panel import Panel, SectionEntry
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import as_typed
from aidcard.model.base import heading
from aidcard.model.modifier import Condition
from aidcard.model.procedure import Procedure, ProcedureStep
from aidcard.model.sequence import Series
from aidcard.model.table import Table

_COMMA = (Inline(", "),)


def resolve_procedure(builder: PanelBuilder, procedure: Procedure) -> Panel:
    wording = _Wording(builder, procedure)
    entries = [
        SectionEntry((Paragraph(wording.step(step)),), (Inline(f"{n}.", at=step.at),))
        for n, step in enumerate(procedure.steps, 1)
    ]
    return builder.close(foot=builder.section("numbered", entries))


class _Wording:
    def __init__(self, builder: PanelBuilder, procedure: Procedure) -> None:
        self._builder = builder
        self._inputs = {item.id: item for item in procedure.inputs}
        self._steps = {step.name: (n, step) for n, step in enumerate(procedure.steps, 1)}

    def step(self, step: ProcedureStep) -> Inlines:
        builder, table = self._builder, self._builder.index.blocks.get(step.table.name)
        is_rolled = isinstance(table, Table) and table.roll
        before, after = builder.context.phrase_around(
            "roll-on" if is_rolled else "look-up", "table"
        )
        name = builder.name(Named(table)) if table else as_typed(step.table)
        sign = " : " if isinstance(table, Table) and table.columns.keys == "odds" else " − "
        picks = [
            spaced(
                builder.phrase(f"by-{axis}"),
                spaced(*(self._name(ref.name, ref.at) for ref in refs), gap=(Inline(sign),)),
            )
            for axis, refs in step.picks.items()
        ]
        tests = spaced(*map(self._test, step.if_), gap=(Inline("; "),))
        ends = self._values(step.ends_on, quoted=True) if step.ends_on else ()
        stop = (Inline("."),)
        return spaced(
            (*spaced(builder.phrase("when", "cue"), tests), *stop) if tests else (),
            spaced((*before, *name, *after), *picks, gap=_COMMA) + stop,
            spaced(builder.phrase("ends-on"), ends) + stop if ends else (),
            builder.words(step.text),
        ) + builder.mark(step)

    def _name(self, name: str, at: str) -> Inlines:
        builder = self._builder
        if item := self._inputs.get(name):
            return styled(builder.words(heading(item)), italic=True) + builder.mark(item)
        if name in self._steps:
            return builder.phrase("result-of", number=self._steps[name][0])
        return (Inline(name, at=at),)

    def _test(self, test: Condition) -> Inlines:
        name = self._name(test.id, test.at)
        answers = [folded(typed) for typed in test.values.names]
        if answers == ["yes"]:
            return name
        values = (
            self._builder.phrase("chart-no") if answers == ["no"] else self._values(test.values)
        )
        return spaced(name, values, gap=(Inline(": "),))

    def _values(self, series: Series, quoted: bool = False) -> Inlines:
        quotes = self._builder.context.phrase_around("errata-quoted", "words")
        before, after = quotes if quoted else ((), ())
        words = [(*before, *self._builder.words(line), *after) for line in series.values]
        numbers = [int(name) for name in series.names if name.isdecimal()]
        if len(numbers) == len(words) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            return (*words[0], Inline("–"), *words[-1])
        return spaced(*words, gap=(Inline(" "), *self._builder.phrase("or"), Inline(" ")))
