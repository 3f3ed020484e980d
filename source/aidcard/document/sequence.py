"""Resolve a sequence into nested lists of steps."""

from dataclasses import KW_ONLY, dataclass

from aidcard.document.inline import (
    Body,
    Inlines,
    Paragraph,
    address_field,
    run_in_title,
    spaced,
    with_lead_and_tail,
    with_role,
)
from aidcard.document.panel import Panel, PanelContent, SideBox
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.steps import StepWords, Tag
from aidcard.model.colours import Colour
from aidcard.model.sequence import Sequence, Step


@dataclass(frozen=True)
class StepLine:
    """What a step itself prints, without the steps inside it."""

    anchor: str
    # The full number, such as `II.3`, and the label that is printed in the margin.
    number: str
    label: str
    # A phase prints its title as a bar, with `body` below it.
    bar: Inlines
    rule: Inlines
    tags: tuple[Tag, ...]
    body: Body
    asides: tuple[Body, ...]
    loop: bool
    greyed: bool
    colour: Colour | None
    sidebar: SideBox | None
    _: KW_ONLY
    at: str = address_field()


@dataclass(frozen=True)
class StepItem:
    line: StepLine
    steps: "StepList | None"
    # The lines after the inner steps: the loop's condition, then a call or a jump.
    until: Inlines
    closing: Inlines


@dataclass(frozen=True)
class StepList(PanelContent):
    depth: int
    steps: tuple[StepItem, ...]
    ordered: bool
    phases: bool

    @property
    def length(self) -> int:
        lines = [
            line for step in self.steps for line in (step.line, step.until, step.closing) if line
        ]
        return len(lines) + sum(step.steps.length for step in self.steps if step.steps)


def resolve_sequence(builder: PanelBuilder, sequence: Sequence) -> Panel:
    # Bars suit a sequence of phases; a plain list of steps reads better without.
    titled = sum(1 for step in sequence.steps if step.title)
    phases = titled * 2 > len(sequence.steps) and (
        titled == len(sequence.steps) or any(step.steps for step in sequence.steps)
    )
    return builder.close("sequence", _step_list(builder, sequence.steps, 0, phases))


def _step_list(
    builder: PanelBuilder, steps: tuple[Step, ...], depth: int, phases: bool
) -> StepList:
    items = tuple(_step(builder, step, depth, phases) for step in steps)
    return StepList(depth, items, bool(items) and items[0].line.label != "•", phases)


def _step(builder: PanelBuilder, step: Step, depth: int, is_phase: bool) -> StepItem:
    step_words = StepWords(builder)
    title, mark, rule = builder.words(step.title), builder.mark(step), builder.rule(step.rule)
    has_bar = is_phase and bool(title)
    when, onward, until = step_words.when(step), step_words.onward(step), step_words.until(step)
    # Without inner steps, the loop's condition and the jump go on the step's line.
    tail = () if step.steps else spaced(until, onward)
    body = builder.body(step.text)
    if has_bar:
        body = with_lead_and_tail(body, when, tail)
    else:
        lead = spaced(with_role(run_in_title(title, bool(body or when)), "title"), when)
        body = with_lead_and_tail(body, lead, spaced(rule, tail), mark)
    asides, sidebar = tuple(map(builder.remark, step.aside)), builder.sidebar(step.sidebar)
    steps = _step_list(builder, step.steps, depth + 1, phases=False) if step.steps else None
    label, greyed = builder.index.labels[step.at], step.at in builder.context.greyed
    line = StepLine(
        at=step.at,
        anchor=builder.anchor(step),
        number=builder.index.numbers[step.at],
        label=f"{label}." if label and not is_phase else label or "•",
        bar=title + mark if has_bar else (),
        rule=rule if has_bar else (),
        tags=step_words.tags(step, has_bar),
        body=body or (() if has_bar else (Paragraph(()),)),
        asides=asides,
        loop=bool(step.each or step.until),
        greyed=greyed,
        colour=None if greyed else builder.colour(step.colour),
        sidebar=sidebar,
    )
    return StepItem(line, steps, until, onward) if steps else StepItem(line, None, (), ())
