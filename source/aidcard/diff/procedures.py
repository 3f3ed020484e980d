"""Work out how the changes to a procedure's tables move the chances of its final results."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.procedures import ProcedureReader, TooManyPaths, text_of
from aidcard.analysis.odds.values import Value
from aidcard.diff.change import Change, OddsChange
from aidcard.model.base import block_of, heading

# Every combination of answers would be too many, so a seeded sample of them is tried.
_SAMPLES, _MAX_LISTED = 300, 3
Answers = dict[str, Value]


def with_procedure_odds(changes: list[Change], old: GameIndex, new: GameIndex) -> list[Change]:
    """Add each procedure's changed chances to the first change of one of its tables."""
    changes, olds = list(changes), {procedure.id: procedure for procedure in old.game.procedures}
    for procedure in (procedure for procedure in new.game.procedures if procedure.id in olds):
        before, after = ProcedureReader(olds[procedure.id], old), ProcedureReader(procedure, new)
        tables = [stage.reader.table for stage in after.stages]
        blocks = {
            b.at for b in (procedure, *tables, *(t for own in tables for t in new.lenders(own)))
        }
        found = [n for n, change in enumerate(changes) if block_of(change.where) in blocks]
        if found and before.is_complete and after.is_complete:
            n = next((n for n in found if changes[n].odds), found[0])
            with suppress(TooManyPaths):
                changes[n] = replace(changes[n], odds=(*changes[n].odds, *_moved(before, after)))
    return changes


def _chances(reader: ProcedureReader, answers: Answers) -> dict[str, Fraction]:
    by_text: dict[str, Fraction] = defaultdict(Fraction)
    for final, chance in reader.outcomes(answers, {}).items():
        by_text[text_of(final)] += chance
    return by_text


def _code_chances(reader: ProcedureReader, answers: Answers) -> dict[str, Fraction]:
    """Return the chance that the final result has each legend code, alone or with others."""
    by_code: dict[str, Fraction] = defaultdict(Fraction)
    for final, chance in reader.outcomes(answers, {}).items():
        for code in dict.fromkeys(c for value in final for side in value.sides for c, _ in side):
            by_code[code] += chance
    return by_code


def _most_moved(before: ProcedureReader, after: ProcedureReader) -> Answers:
    """Return the answers for which the chances move most, with few unusual ones among them."""

    def movement(answers: Answers) -> Fraction:
        old, new = _chances(before, answers), _chances(after, answers)
        return sum((abs(old[text] - new[text]) for text in {*old, *new}), Fraction())

    random, picking = Random(0), _picking(after)
    samples = [{n: random.choice(a) for n, a in after.answers.items()} for _ in range(_SAMPLES)]
    plain = [after.defaults | {n: own[n] for n in own if n in picking} for own in samples]
    distinct = {tuple(own.values()): own for own in (after.defaults, *plain, *samples)}
    answers = max(distinct.values(), key=movement)
    most = movement(answers)
    for name, usual in after.defaults.items():
        answers = simpler if movement(simpler := answers | {name: usual}) >= most else answers
    return answers


def _moved(before: ProcedureReader, after: ProcedureReader) -> Iterator[OddsChange]:
    answers, plain, picking = _most_moved(before, after), after.index.plain, _picking(after)
    case = ", ".join(
        plain(heading(item))
        + ("" if answers[item.id].text == "yes" else f" {answers[item.id].label}")
        for item in after.procedure.inputs
        if answers[item.id] != after.defaults[item.id] or item.id in picking
    )
    title = plain(heading(after.procedure)) + (f" ({case})" if case else "")
    old, new = _code_chances(before, answers), _code_chances(after, answers)
    words = {c.name: plain(c.text) for stage in after.stages for c in stage.reader.table.legend}
    if old == new:
        old, new, words = _chances(before, answers), _chances(after, answers), {}
    texts = [text for text in dict.fromkeys([*old, *new]) if old[text] != new[text]]
    texts.sort(key=lambda text: -abs(old[text] - new[text]))
    for n, text in enumerate(texts[:_MAX_LISTED]):
        name = words.get(text, text) if n else f"{title}, {words.get(text, text)}"
        yield OddsChange(
            after.procedure.id, text, name, None, None, None, str(old[text]), str(new[text])
        )


def _picking(reader: ProcedureReader) -> set[str]:
    picks = (refs for stage in reader.stages for refs in stage.step.picks.values())
    return {ref.name for refs in picks for ref in refs}
