"""A sequence's panel."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from aidcard.compose.panel import Content, Panel, PanelMaker
from aidcard.compose.phrases import say
from aidcard.compose.words import (
    Body,
    Ink,
    Paragraph,
    Words,
    framed,
    plain,
    spaced,
    styled,
    unbroken,
)
from aidcard.model.base import Ref, heading
from aidcard.model.links import Named, Unknown
from aidcard.model.sequence import Only, Sequence, Step, values_of


@dataclass(frozen=True)
class Tag:
    # `side0`, `side1`, `only` or `each`.
    role: str
    words: Words


@dataclass(frozen=True)
class Closing:
    """What follows a step's own steps: the loop's condition, a call, a jump."""

    unit: int
    words: Words


@dataclass(frozen=True)
class StepView:
    unit: int
    # The last unit inside it.
    last: int
    anchor: str
    label: str
    # A phase prints its title as a bar, with `body` below it.
    bar: Words
    rule: Words
    tags: tuple[Tag, ...]
    body: Body
    asides: tuple[Body, ...]
    loop: bool
    steps: "Level | None"
    until: Closing | None
    closing: Closing | None


@dataclass(frozen=True)
class Level:
    depth: int
    steps: tuple[StepView, ...]
    ordered: bool
    phases: bool
    # The width of the labels, in em.
    hang: float


@dataclass
class Steps(Content):
    top: Level | None = None
    # By unit: the number of the step that it stands in.
    within: dict[int, str] = field(default_factory=dict)

    def context(self, unit: int) -> str:
        return self.within.get(unit, "")


def compose_sequence(maker: PanelMaker, sequence: Sequence) -> Panel:
    content = Steps()
    # Bars suit a sequence of phases; a plain list of steps reads better without.
    titled = sum(bool(step.title) for step in sequence.steps)
    phased = titled * 2 > len(sequence.steps) and (
        titled == len(sequence.steps) or any(step.steps for step in sequence.steps)
    )
    content.top = _Composer(maker, content, phased).level(sequence.steps, 0, "")
    return maker.close("sequence", content)


@dataclass
class _Composer:
    maker: PanelMaker
    content: Steps
    phased: bool

    def level(self, steps: tuple[Step, ...], depth: int, within: str) -> Level | None:
        views = tuple(self._step(step, depth, within) for step in steps)
        if not views:
            return None
        widest = max(self.maker.fonts.width(view.label, bold=True) for view in views)
        return Level(depth, views, views[0].label != "•", self.phased and depth == 0, widest + 0.45)

    def _unit(self, within: str, keep: bool = False) -> int:
        unit = self.maker.unit(keep)
        self.content.within[unit] = within
        return unit

    def _step(self, step: Step, depth: int, within: str) -> StepView:
        maker = self.maker
        unit = self._unit(within, keep=bool(step.steps))
        number = maker.index.numbers[step.at]
        title, mark, rule = maker.words(step.title), maker.mark(step), maker.rule(step.rule)
        barred = self.phased and depth == 0 and bool(title)
        when = self._when(step)
        onward = self._onward(step)
        until = self._until(step)
        # With no steps between, what follows is run in, which saves a line.
        tail = () if step.steps else spaced(until, onward)
        body = maker.body(step.text)
        if barred:
            body = framed(body, when, tail)
        else:
            stop = (Ink("."),) if (body or when) and plain(title)[-1:].isalnum() else ()
            title = tuple(replace(ink, role=ink.role or "title") for ink in title + stop)
            lead = spaced(styled(title, bold=True), when)
            body = framed(body, lead, spaced(rule, tail), mark)
        asides = tuple(map(maker.remark, step.aside))
        steps = self.level(step.steps, depth + 1, number)
        until_line, closing = (
            self._closing(step, until, number),
            self._closing(step, onward, number),
        )
        label = maker.index.labels[step.at]
        return StepView(
            unit=unit,
            last=len(maker.keeps) - 1,
            anchor=maker.anchor(step),
            label=f"{label}." if label and not (self.phased and depth == 0) else label or "•",
            bar=title + mark if barred else (),
            rule=rule if barred else (),
            tags=self._tags(step, barred),
            body=body or (() if barred else (Paragraph(()),)),
            asides=asides,
            loop=bool(step.each or step.until),
            steps=steps,
            until=until_line,
            closing=closing,
        )

    def _closing(self, step: Step, words: Words, within: str) -> Closing | None:
        if not words or not step.steps:
            return None
        self.maker.keeps[-1] = True
        return Closing(self._unit(within), words)

    def _until(self, step: Step) -> Words:
        words = self.maker.words(step.until)
        said = plain(words).casefold().startswith(("until ", "repeat "))
        return spaced(_cue("↻" if said else f"↻ {say('until')}"), words) if words else ()

    def _when(self, step: Step) -> Words:
        words = self.maker.words(step.when)
        return (*_conditional(words), Ink(":", italic=True)) if words else ()

    def _onward(self, step: Step) -> Words:
        maker, parts = self.maker, []
        if step.call:
            block = maker.index.block(step.call.name)
            called = (
                (Ink(step.call.name),) if isinstance(block, Unknown) else maker.name(Named(block))
            )
            far = step.call.name in maker.context.overleaf
            face = (Ink(say("overleaf"), role="rule"),) if far else ()
            parts.append(spaced((Ink("▸\xa0", role="cue"), *called), face))
        if step.advance:
            parts.append(_cue(f"▸ {say('advance', clock=self._clock(step.advance))}"))
        if goto := step.goto:
            where = maker.target(goto.to) + maker.mark(goto)
            if goto.when:
                condition = (*_conditional(maker.words(goto.when)), Ink(",", italic=True))
                parts.append(spaced(_cue("→"), condition, _cue(say("goto-when")), where))
            else:
                parts.append(spaced(_cue(f"→ {say('goto')}"), where))
        return spaced(*parts)

    def _tags(self, step: Step, barred: bool) -> tuple[Tag, ...]:
        maker, tags = self.maker, []
        sides = list(maker.index.sides)
        for ref in step.side:
            side = maker.index.sides.get(ref.name)
            words: Words = maker.words(side.title) if side else (Ink(ref.name),)
            # A whole phase for one side says so outright, unless its title names the side.
            if (
                barred
                and len(step.side) == 1
                and step.title
                and plain(words) not in step.title.source
            ):
                words += (Ink(say("only", values="")),)
            words += maker.mark(side)
            tags.append(Tag(f"side{sides.index(ref.name) % 2 if side else 0}", words))
        tags += (Tag("only", self._only(only)) for only in step.only)
        if step.each:
            clock = maker.index.clocks.get(step.each.name)
            values = _listed(clock.series.names) if clock else ""
            each = say("each", clock=self._clock(step.each))
            each += f": {values}" if 0 < len(values) <= 24 else ""
            tags.append(Tag("each", (Ink(f"↻ {each}"), *maker.mark(clock))))
        if step.order == "any":
            tags.append(Tag("only", (Ink(say("any-order")),)))
        return tuple(tags)

    def _clock(self, ref: Ref) -> str:
        clock = self.maker.index.clocks.get(ref.name)
        return plain(self.maker.words(heading(clock))) if clock else ref.name

    def _only(self, only: Only) -> Words:
        clocks = self.maker.index.clocks
        clock = clocks.get(only.id)
        typed = only.values.names
        names = [name for each in typed for name in (clock and values_of(each, clock)) or [each]]
        values = _listed(names)
        others = {
            name for each in clocks.values() if each is not clock for name in each.series.names
        }
        # "Winter only" is clear by itself; "2 only" is not.
        if any(len(name) < 3 or not name[0].isalpha() or name in others for name in names):
            values = f"{self._clock(Ref(only.id))} {values}"
        return (Ink(say("only", values=values)), *self.maker.mark(clock))


def _cue(text: str) -> Words:
    return unbroken((Ink(text, role="cue"),))


def _conditional(words: Words) -> Words:
    """A condition, led by "If" unless the author has led it in some such way."""
    said = plain(words).casefold()
    led = said.partition(" ")[0] in _LEADS or said.endswith(" only")
    return spaced(() if led else _cue(say("when")), styled(words, italic=True))


_LEADS = {"if", "when", "unless", "only", "while", "after", "before", "once", "on", "in", "at"}
_LEADS |= {"during", "except", "whenever", "with", "without"}


def _listed(names: list[str]) -> str:
    """`1, 2, 3, 4, 8` as `1–4, 8`."""
    if not all(name.isascii() and name.isdigit() and len(name) < 9 for name in names):
        return ", ".join(names)
    parts = []
    for _, group in groupby(enumerate(names), lambda pair: int(pair[1]) - pair[0]):
        run = [name for _, name in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
