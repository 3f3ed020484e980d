"""Resolve what a step prints besides its text: its conditions, its tags, and where it leads."""

from dataclasses import dataclass, replace
from itertools import groupby

from aidcard.analysis.index import Named, Unknown
from aidcard.document.inline import Inline, Inlines, keep_on_one_line, plain, spaced, styled
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import as_typed
from aidcard.model.base import Ref, heading
from aidcard.model.colours import Colour
from aidcard.model.sequence import Only, Step, values_of


@dataclass(frozen=True)
class Tag:
    # `side0`, `side1`, `optional`, `only` or `each`.
    role: str
    words: Inlines
    colour: Colour | None = None


@dataclass(frozen=True)
class StepWords:
    builder: PanelBuilder

    def until(self, step: Step) -> Inlines:
        words = self.builder.words(step.until)
        has_cue = self.builder.say.leads(plain(words), "until")
        cue = _symbol("↻") if has_cue else self._cue("until", "↻ {}")
        return spaced(cue, words) if words else ()

    def when(self, step: Step) -> Inlines:
        words = self.builder.words(step.when)
        colon = styled(self.builder.phrase("colon", words=""), italic=True)
        return self.conditional(words) + colon if words else ()

    def onward(self, step: Step) -> Inlines:
        """Return the words for a step's `call`, `advance` and `goto`."""
        builder, parts = self.builder, []
        if step.call:
            block = builder.index.block(step.call.name)
            called = (
                as_typed(step.call) if isinstance(block, Unknown) else builder.name(Named(block))
            )
            is_overleaf = step.call.name in builder.context.overleaf
            face = builder.phrase("overleaf", "rule") if is_overleaf else ()
            parts.append(spaced((Inline("▸\xa0", role="cue"), *called), face))
        if step.advance:
            parts.append(self._cue("advance", "▸ {}", clock=self.clock(step.advance)))
        if goto := step.goto:
            where = builder.target(goto.to) + builder.mark(goto)
            if goto.when:
                condition = (*self.conditional(builder.words(goto.when)), Inline(",", italic=True))
                parts.append(spaced(_symbol("→"), condition, self._cue("goto-when"), where))
            else:
                parts.append(spaced(self._cue("goto", "→ {}"), where))
        return spaced(*parts)

    def tags(self, step: Step, has_bar: bool) -> tuple[Tag, ...]:
        builder, tags = self.builder, []
        sides = builder.index.side_order
        for ref in step.side:
            side = builder.index.sides.get(ref.name)
            words = builder.words(side.title) if side else as_typed(ref)
            # A phase for a single side prints "<side> only".
            if has_bar and len(step.side) == 1:
                before, after = builder.context.phrase_around("only", "values")
                words = before + words + after
            words += builder.mark(side)
            role = f"side{sides.index(ref.name) % 2 if side else 0}"
            tags.append(Tag(role, words, builder.colour(side.colour) if side else None))
        if step.optional:
            tags.append(Tag("optional", styled(builder.phrase("optional"), italic=True)))
        tags += (Tag("only", self._only(only)) for only in step.only)
        if step.each:
            clock = builder.index.clocks.get(step.each.name)
            values = _format_values([*clock.series.labels.values()]) if clock else ""
            (repeat,) = builder.phrase("each", "", "↻ {}", clock=self.clock(step.each))
            if 0 < len(values) <= 24:
                repeat = replace(repeat, text=f"{repeat.text}: {values}")
            tags.append(Tag("each", (repeat, *builder.mark(clock))))
        if step.order == "any":
            tags.append(Tag("only", builder.phrase("any-order")))
        return tuple(tags)

    def conditional(self, words: Inlines) -> Inlines:
        """Put "If" before a condition, unless the author has written a similar word."""
        text = plain(words).casefold()
        has_cue = self.builder.say.leads(text, "when") or text.endswith(" only")
        return spaced(() if has_cue else self._cue("when"), styled(words, italic=True))

    def clock(self, ref: Ref) -> str:
        clock = self.builder.index.clocks.get(ref.name)
        return plain(self.builder.words(heading(clock))) if clock else ref.name

    def _only(self, only: Only) -> Inlines:
        clocks = self.builder.index.clocks
        clock = clocks.get(only.id)
        typed = only.values.names
        names = [name for value in typed for name in (clock and values_of(value, clock)) or [value]]
        labels = only.values.labels | (clock.series.labels if clock else {})
        values = _format_values(names := [labels.get(name, name) for name in names])
        other_clocks = (other for other in clocks.values() if other is not clock)
        others = {name for other in other_clocks for name in other.series.labels.values()}
        # "Winter only" is clear by itself; "2 only" is not.
        if any(len(name) < 3 or not name[0].isalpha() or name in others for name in names):
            values = f"{self.clock(Ref(only.id))} {values}"
        return self.builder.phrase("only", values=values) + self.builder.mark(clock)

    def _cue(self, key: str, pattern: str = "{}", **blanks: str) -> Inlines:
        return keep_on_one_line(self.builder.phrase(key, "cue", pattern, **blanks))


def _symbol(text: str) -> Inlines:
    return (Inline(text, role="cue"),)


def _format_values(names: list[str]) -> str:
    """Join values with commas, and runs of numbers with a dash: `1–4, 8`."""
    if not all(name.isascii() and name.isdigit() and len(name) < 9 for name in names):
        return ", ".join(names)
    parts = []
    for _, group in groupby(enumerate(names), lambda pair: int(pair[1]) - pair[0]):
        run = [name for _, name in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
