"""Write a step's text for a chart: as a box, as a list item in a box, or as a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from aidcard.document.inline import (
    Body,
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    plain,
    run_in_title,
    spaced,
    styled,
    with_lead_and_tail,
    with_role,
)
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.steps import StepWords
from aidcard.model.sequence import Step
from aidcard.model.text import Line


@dataclass(frozen=True)
class ChartQuestion:
    words: Inlines
    # The labels of the arrow that jumps, repeats or enters a step, and of the one that goes on.
    yes: Inlines
    no: Inlines


class ChartWording:
    def __init__(self, builder: PanelBuilder) -> None:
        self.builder, self.step_words, self.phrase = builder, StepWords(builder), builder.phrase

    def name(self, step: Step, numbered: bool = True) -> Inlines:
        label = self.builder.index.labels[step.at] if numbered else ""
        number = (Inline(f"{label}.", at=step.at),) if label else ()
        name = spaced(number, self.builder.words(step.title))
        return styled(name, bold=True) + self.builder.mark(step)

    def tags(self, step: Step) -> Inlines:
        tags = [
            tuple(replace(w, colour=tag.colour) for w in (Inline("["), *tag.words, Inline("]")))
            for tag in self.step_words.tags(step, has_bar=False)
        ]
        return with_role(spaced(*tags), "cue")

    def head(self, step: Step) -> Inlines:
        """Return a step's name, tags, rule reference and condition, without its text or jump."""
        rule = self.builder.rule(step.rule)
        return spaced(self.name(step), self.tags(step), rule, self.step_words.when(step))

    def calls(self, step: Step) -> Inlines:
        return self.step_words.onward(replace(step, goto=None))

    def listed(self, step: Step, inner: bool = False) -> Body:
        """Return a step's text, followed by its inner steps as a list.

        With `inner`, the step is itself an item of such a list, which prints its number.
        """
        builder = self.builder
        name, tags = self.name(step, numbered=not inner), self.tags(step)
        rule, when, calls = builder.rule(step.rule), self.step_words.when(step), self.calls(step)
        body, tail = builder.body(step.text), () if step.steps else calls
        if step.title and not inner:
            body = (Paragraph(spaced(name, tags, rule)), *with_lead_and_tail(body, when, tail))
        else:
            lead = spaced(run_in_title(name, bool(step.title and (body or when))), tags, when)
            body = with_lead_and_tail(body, lead, spaced(rule, tail))
        if step.steps:
            labels = (builder.index.labels[child.at] for child in step.steps)
            signs = [f"{label}." if label else "•" for label in labels]
            items = [self.listed(child, inner=True) for child in step.steps]
            body = (*body, Bullets(tuple(zip(signs, items, strict=True)), at=step.at))
            body += (Paragraph(calls),) if calls else ()
        return body

    def condition(self, line: Line) -> ChartQuestion:
        words = self.builder.words(line)
        if plain(self.step_words.conditional(words)) == plain(words):
            # "Unless it rains" cannot be answered with yes or no.
            return ChartQuestion(
                _bold_sentence(words), self.phrase("chart-then"), self.phrase("otherwise")
            )
        return ChartQuestion(
            self._as_question(words), self.phrase("chart-yes"), self.phrase("chart-no")
        )

    def guard(self, step: Step) -> ChartQuestion:
        """Return the question that decides whether a step happens at all."""
        tags = self.tags(Step(side=step.side, only=step.only, optional=step.optional))
        if not step.when:
            return ChartQuestion(tags, self.phrase("chart-then"), self.phrase("otherwise"))
        question = self.condition(step.when)
        return replace(question, words=spaced(tags, question.words))

    def loops(self, step: Step) -> Iterator[ChartQuestion]:
        if step.until:
            words = styled(self.step_words.until(step), bold=True)
            yield ChartQuestion(words, self.phrase("chart-repeat"), self.phrase("chart-done"))
        if step.each:
            words = styled(
                self.phrase("chart-another", clock=self.step_words.clock(step.each)), bold=True
            )
            yield ChartQuestion(words, self.phrase("chart-yes"), self.phrase("chart-no"))

    def _as_question(self, words: Inlines) -> Inlines:
        if not words or plain(words).endswith(("?", "？")):
            return _bold_sentence(words)
        if not words[-1].image:
            words = (*words[:-1], replace(words[-1], text=words[-1].text.rstrip(".,:")))
        before, after = self.builder.context.phrase_around("chart-question", "words")
        # After a built-in word, as in German, the condition stays in lower case.
        words = words if plain(before).strip()[-1:].isalpha() else _bold_sentence(words)
        inlines = styled(before + words + after, bold=True)
        return tuple(inline for inline in inlines if inline.text or inline.image)


def _bold_sentence(words: Inlines) -> Inlines:
    """Make words bold, and capitalise the first unless it is a word such as `d6`."""
    if words and not words[0].image and words[0].text.partition(" ")[0].isalpha():
        text = words[0].text
        words = (replace(words[0], text=text[0].upper() + text[1:]), *words[1:])
    return styled(words, bold=True)
