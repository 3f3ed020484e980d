"""Resolve a sequence into a chart, with arrows for jumps and questions for conditions."""

from dataclasses import replace

from aidcard.analysis.index import Named
from aidcard.document.chart.builder import ChartBuilder
from aidcard.document.chart.content import BoxShape, ChartBox
from aidcard.document.chart.wording import ChartQuestion, ChartWording
from aidcard.document.inline import Body, Inlines, Paragraph, spaced, styled
from aidcard.document.panel import Panel
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.base import Remark
from aidcard.model.sequence import Goto, Sequence, Step
from aidcard.model.text import Line
from aidcard.model.walk import walk

# The most characters that a step and its inner steps may have to be a list in one box.
_MAX_LISTED = 420

# The source box and the label of each arrow that will lead to the next box.
Ends = list[tuple[int, Inlines]]
Groups = tuple[int, ...]


def resolve_sequence_chart(builder: PanelBuilder, sequence: Sequence) -> Panel:
    if not sequence.steps:
        return builder.close()
    return _SequenceChart(builder, sequence).panel()


class _SequenceChart:
    def __init__(self, builder: PanelBuilder, sequence: Sequence) -> None:
        self.builder, self.sequence = builder, sequence
        self.chart, self.wording = ChartBuilder(builder), ChartWording(builder)
        steps = list(walk(sequence, Step))
        self.addresses = {sequence.at, *(step.at for step in steps)}
        self.jump_targets = {self._target(step.goto) for step in steps if step.goto}
        self.chart.box_at[sequence.at] = 0
        self.ends: Ends = []

    def panel(self) -> Panel:
        for step in self.sequence.steps:
            self._step(step, ())
        if any(label for _, label in self.ends):
            end = (Paragraph(styled(self.builder.phrase("chart-end"), bold=True)),)
            self._append(ChartBox("end", end))
        if (first := self.chart.boxes[0]).outline == "action":
            self.chart.boxes[0] = replace(first, outline="start")
        return self.chart.panel()

    def _target(self, goto: Goto) -> str:
        """Return the address of a jump's target, or an empty string if it is not in this chart."""
        found = self.builder.index.jump(goto.to.name, goto.to.at)
        return (
            found.thing.at if isinstance(found, Named) and found.thing.at in self.addresses else ""
        )

    def _faint(self, step: Step) -> bool:
        return step.at in self.builder.context.greyed

    def _append(self, box: ChartBox) -> int:
        """Add a box, and draw to it the arrows in `self.ends`, which have no target yet."""
        number = self.chart.add(box)
        for source, label in self.ends:
            self.chart.arrow(source, number, label)
        self.ends = [(number, ())]
        return number

    def _box(
        self,
        step: Step,
        groups: Groups,
        body: Body,
        outline: BoxShape = "action",
        asides: bool = False,
    ) -> int:
        builder, faint = self.builder, self._faint(step)
        remarks = tuple(map(builder.remark, _remarks(step))) if asides else ()
        colour = None if faint else builder.colour(step.colour)
        return self._append(ChartBox(outline, body, remarks, groups, faint=faint, colour=colour))

    def _ask(self, step: Step, groups: Groups, question: ChartQuestion, lead: Inlines = ()) -> int:
        return self._box(step, groups, (Paragraph(spaced(lead, question.words)),), "question")

    def _step(self, step: Step, groups: Groups) -> None:
        chart, wording = self.chart, self.wording
        first = chart.box_at[step.at] = len(chart.boxes)
        listed = self._fits_one_box(step)
        held = list(walk(step, Step)) if listed else [step]
        skipped: Ends = []
        if self._needs_bypass(step, listed):
            guard = wording.guard(step)
            asked = self._ask(step, groups, guard)
            self.ends, skipped = [(asked, guard.yes)], [(asked, guard.no)]
            step = replace(step, when=None)
        lead: Inlines = ()
        if not listed:
            groups = self._phase(step, groups)
        elif step.goto and step.goto.when and _only_jumps(step):
            lead = wording.head(step)
        elif step.goto and _only_jumps(step):
            body = (Paragraph(spaced(wording.head(step), wording.step_words.onward(step))),)
            self._box(step, groups, body, "action" if self._target(step.goto) else "away")
            if not self._target(step.goto):
                step, self.ends = replace(step, goto=None), []
        else:
            self._loops(step, groups, self._box(step, groups, wording.listed(step), asides=True))
        if step.goto:
            self._jump(step, step.goto, groups, lead)
        self.ends += skipped
        anchors = (*chart.boxes[first].anchors, *filter(None, map(self.builder.anchor, held)))
        chart.boxes[first] = replace(chart.boxes[first], anchors=anchors)

    def _fits_one_box(self, step: Step) -> bool:
        """Return whether the inner steps are short, and none needs an arrow or an aside."""
        inner = list(walk(step, Step))[1:]
        for child in inner:
            if (
                child.goto
                or child.until
                or child.each
                or _remarks(child)
                or child.colour
                or child.at in self.jump_targets
            ):
                return False
            if self._faint(child) != self._faint(step):
                return False
        length = sum(len(line.source) for line in walk(step, Line))
        # Arrows between steps that may come in any order would mislead.
        return not inner or length <= _MAX_LISTED * (2 if step.order == "any" else 1)

    def _needs_bypass(self, step: Step, listed: bool) -> bool:
        """Return whether the chart needs an arrow past a step, for when it does not happen."""
        jumps = any(child.goto and not child.goto.when for child in walk(step, Step))
        sometimes = step.when or step.only or step.side or step.optional
        return bool((step.when and not listed) or (jumps and sometimes))

    def _phase(self, step: Step, groups: Groups) -> Groups:
        """Add a step's inner steps, with a frame around them."""
        builder, wording = self.builder, self.wording
        after = spaced(wording.tags(step), builder.rule(step.rule))
        colour = None if self._faint(step) else builder.colour(step.colour)
        groups = (*groups, self.chart.group(wording.name(step), after, self._faint(step), colour))
        if step.text or _remarks(step):
            body = builder.body(step.text) or (Paragraph(wording.name(step)),)
            self._box(step, groups, body, asides=True)
        first = len(self.chart.boxes)
        for child in step.steps:
            self._step(child, groups)
        self._loops(step, groups, first)
        if closing := wording.calls(step):
            self._box(step, groups, (Paragraph(closing),))
        return groups

    def _loops(self, step: Step, groups: Groups, first: int) -> None:
        for question in self.wording.loops(step):
            asked = self._ask(step, groups, question)
            self.chart.arrow(asked, first, question.yes)
            self.ends = [(asked, question.no)]

    def _jump(self, step: Step, goto: Goto, groups: Groups, lead: Inlines) -> None:
        jumping, staying = self.ends, []
        if goto.when:
            question = self.wording.condition(goto.when)
            asked = self._ask(step, groups, question, lead)
            jumping, staying = [(asked, question.yes)], [(asked, question.no)]
        target = self._target(goto) or self.chart.connector(self.builder.target(goto.to), groups)
        if not jumping and isinstance(target, str):
            # All the inner steps jump away first. No arrow can show this jump, so a box says it.
            words = self.wording.step_words.onward(replace(step, call=None, advance=None))
            jumping = [(self._box(step, groups, (Paragraph(words),)), ())]
        for source, label in jumping:
            self.chart.arrow(source, target, label + self.builder.mark(goto))
        self.ends = staying


def _remarks(step: Step) -> tuple[Remark, ...]:
    """Return a step's asides. A chart has no room for a side box, so that is one of them."""
    return (*step.aside, step.sidebar) if step.sidebar else step.aside


def _only_jumps(step: Step) -> bool:
    content = step.title, step.text, step.aside, step.steps, step.call, step.advance
    return not any((*content, step.until, step.each))
