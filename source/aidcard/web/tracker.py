"""Compile a game's sequences into one list of moves, which the turn tracker follows.

| Move | Meaning |
|---|---|
| `enter` | Go `past` the step unless it applies; start the clock that it repeats for. |
| `show` | Stop at the step. If it `asks`, a no goes `past` it. |
| `call`, `end` | Go `to` a sequence, and come back. |
| `visit` | Stop at a called block that is not a sequence. |
| `each`, `until` | Go back `to` the step while its clock has values left, or the player says so. |
| `advance`, `goto` | As in the format. A `goto` that leads out of the sequences has no `to`. |
"""

from dataclasses import replace
from textwrap import shorten

from aidcard.analysis.index import Named
from aidcard.document.inline import Paragraph, spaced, styled, with_lead_and_tail
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.document.steps import StepWords
from aidcard.model.base import heading
from aidcard.model.sequence import Clock, Sequence, Series, Step, values_of
from aidcard.model.walk import walk
from aidcard.theme.own_colours import colour_class
from aidcard.web.rich import JsonObject, body_to_nodes, plain_text, to_nodes


def tracker_data(context: DocumentContext) -> JsonObject:
    return _TrackerData(context).data()


class _TrackerData:
    def __init__(self, context: DocumentContext) -> None:
        self.context, self.index = context, context.index
        self.sequences = {block.id: block for block in self.index.game.sequences if block.steps}
        self.moves: list[JsonObject] = []
        self.steps: list[JsonObject] = []
        # The index of the first move of each sequence and step, by address.
        self.starts: dict[str, int] = {}

    def data(self) -> JsonObject:
        game, sequences = self.index.game, {}
        self.builder = PanelBuilder(self.context, game)
        clocks = {clock.id: self._clock(clock) for clock in game.clocks if clock.series.values}
        sides = {side.id: plain_text(self.builder.words(side.title)) for side in game.sides}
        self.clocks = {name: clock for name, clock in clocks.items() if clock}
        for sequence in self.sequences.values():
            self.builder, self.block = PanelBuilder(self.context, sequence), sequence.id
            start = self.starts[sequence.at] = len(self.moves)
            title = plain_text(self.builder.words(heading(sequence)))
            sequences[sequence.id] = {"title": title, "start": start}
            for step in sequence.steps:
                self._step(step, None)
            self._move("end", None)
        for move in self.moves:
            if isinstance(move.get("to"), str):
                move["to"] = self.starts.get(move["to"])
        data = {"clocks": self.clocks, "sides": sides, "sequences": sequences}
        return data | {"steps": self.steps, "moves": self.moves}

    def _clock(self, clock: Clock) -> JsonObject | None:
        """Describe a clock for the script.

        A clock that `follows` another has one value, or None, for each value of that other clock.
        """
        title = plain_text(self.builder.words(heading(clock)))
        labels = [pair for pair in clock.series.labels.items() if len(set(pair)) > 1]
        named: JsonObject = {"title": title} | ({"labels": labels} if labels else {})
        if isinstance(clock.values, Series):
            return named | {"values": clock.values.names}
        leader = self.index.clocks.get(clock.follows.name) if clock.follows else None
        if not leader or not isinstance(leader.values, Series) or not leader.values.values:
            return None
        periods = {
            value: period.name.original.source
            for period in reversed(clock.values)
            for typed in period.values.names
            for value in values_of(typed, leader)
        }
        values = [periods.get(name) for name in leader.series.names]
        return named | {"values": values, "follows": leader.id}

    def _move(self, kind: str, step: int | None, **more: object) -> JsonObject:
        self.moves.append({"do": kind, "block": self.block, "step": step, **more})
        return self.moves[-1]

    def _step(self, step: Step, parent: int | None) -> None:
        n, self.starts[step.at] = len(self.steps), len(self.moves)
        self.steps.append(described := self._describe(step, parent))
        enter, called = self._move("enter", n), self._called(step)
        has_inner = bool(step.steps or called)
        asks = bool(step.when or step.optional) and bool(has_inner or step.goto or step.advance)
        has_text = step.title or step.text or step.aside or asks
        loop_start = len(self.moves)
        silent = not has_text and (has_inner or (step.goto and step.goto.when and not step.call))
        show = {} if silent else self._move("show", n, asks=asks)
        if asks and has_inner:
            # The condition is asked once, not on each round of the loop.
            loop_start += 1
        for child in step.steps:
            self._step(child, n)
        # As in a chart, a loop repeats the inner steps, or else all that the step does.
        inside = not step.steps and (described["each"] or step.until)
        if inside:
            self._call(step, n)
            self._advance(step, n)
        if step.until:
            self._move(
                "until", n, to=loop_start, words=to_nodes(StepWords(self.builder).until(step))
            )
        if described["each"]:
            self._move("each", n, to=loop_start)
        if not inside:
            self._call(step, n)
        show["skip"] = len(self.moves) if has_inner else None
        if not inside:
            self._advance(step, n)
        self._goto(step, n)
        enter["past"] = show["past"] = len(self.moves)

    def _called(self, step: Step) -> Sequence | None:
        return self.sequences.get(step.call.name) if step.call else None

    def _jumps_or_advances(self, step: Step) -> bool:
        waiting, seen = [step], set()
        for current in waiting:
            if current.goto or current.advance:
                return True
            if (called := self._called(current)) and called.id not in seen:
                seen.add(called.id)
                waiting += walk(called, Step)
        return False

    def _call(self, step: Step, n: int) -> None:
        if called := self._called(step):
            self._move("call", n, to=called.at)
        elif step.call and step.steps:
            words = StepWords(self.builder).onward(replace(step, advance=None, goto=None))
            self._move("visit", n, words=to_nodes(words))

    def _advance(self, step: Step, n: int) -> None:
        if step.advance and step.advance.name in self.clocks:
            self._move("advance", n, clock=step.advance.name)

    def _goto(self, step: Step, n: int) -> None:
        if goto := step.goto:
            found = self.index.jump(goto.to.name, goto.to.at)
            words = StepWords(self.builder).onward(replace(step, call=None, advance=None))
            to = found.thing.at if isinstance(found, Named) else None
            self._move("goto", n, to=to, asks=bool(goto.when), words=to_nodes(words))

    def _describe(self, step: Step, above: int | None) -> JsonObject:
        builder, words = self.builder, StepWords(self.builder)
        parent = {} if above is None else self.steps[above]
        title = builder.words(step.title)
        onward = () if step.steps else words.onward(step)
        body = with_lead_and_tail(builder.body(step.text), words.when(step), onward)
        if step.unsure:
            doubt = spaced(builder.phrase("unsure"), builder.words(step.unsure))
            body += (Paragraph(tuple(replace(inline, role="rule") for inline in doubt)),)
        lead = to_nodes(spaced(styled(title, bold=True), builder.rule(step.rule)))
        tags = []
        for tag in words.tags(step, has_bar=False):
            fill = f" filled{colour_class(tag.colour)}" if tag.colour else ""
            tags.append(["span", {"class": f"tag {tag.role}{fill}"}, *to_nodes(tag.words)])
        text = plain_text(builder.words(step.text)) or plain_text(words.onward(step))
        remarks = (*step.aside, step.sidebar) if step.sidebar else step.aside
        sides = [ref.name for ref in step.side] or parent.get("sides", [])
        loop_clock = step.each.name if step.each and step.each.name in self.clocks else None
        return {
            "anchor": builder.anchor(step),
            "at": step.at,
            "above": above,
            "number": self.index.numbers[step.at],
            "name": plain_text(title) or shorten(text, 60, placeholder="…"),
            "head": [*lead, *(part for tag in tags for part in (" ", tag))],
            "body": body_to_nodes(body + tuple(p for a in remarks for p in builder.remark(a))),
            "only": {
                only.id: [v for typed in only.values.names for v in values_of(typed, clock)]
                for only in step.only
                if only.id in self.clocks and (clock := self.index.clocks[only.id])
            },
            "each": loop_clock,
            "loops": [*parent.get("loops", []), *filter(None, [loop_clock])],
            "sides": sides,
            # Another side's step is still run, hidden, if it jumps or advances a clock.
            "steers": any(map(self._jumps_or_advances, walk(step, Step))),
        }
