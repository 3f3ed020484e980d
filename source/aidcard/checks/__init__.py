"""Find the problems in a game. A check is a function that takes a `CheckContext`; see `CHECKS`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from aidcard.checks import (
    books,
    cards,
    citations,
    clocks,
    columns,
    conditions,
    displays,
    flows,
    glyphs,
    grids,
    keys,
    language,
    legends,
    links,
    modifiers,
    notices,
    pictures,
    procedures,
    prose,
    rolls,
    sequences,
    typed_numbers,
)
from aidcard.checks.context import CheckContext
from aidcard.checks.waivers import apply_waivers
from aidcard.diagnostics import MAX_FINDINGS, Problem, limited_suggestions, too_many
from aidcard.runtime.memory import lasting_objects

CHECKS: list[Callable[[CheckContext], Iterator[Problem]]] = [
    links.check_ids,
    links.check_text_links,
    links.check_rule_references,
    links.check_targets,
    clocks.check_definitions,
    clocks.check_uses,
    clocks.check_dice,
    displays.check_clock_names,
    displays.check_bands,
    displays.check_spaces,
    displays.check_row_lengths,
    grids.check_row_lengths,
    grids.check_areas,
    grids.check_spans,
    grids.check_groups,
    grids.check_mark_styles,
    pictures.check_colours,
    pictures.check_attributes,
    pictures.check_resolutions,
    pictures.check_descriptions,
    modifiers.check_groups,
    modifiers.check_signs,
    keys.check_modifier_amounts,
    rolls.check_rolls,
    columns.check_columns,
    columns.check_shifts,
    legends.check_codes,
    legends.check_footnotes,
    flows.check_exits,
    flows.check_groups,
    flows.check_columns,
    flows.check_paths,
    sequences.check_paths,
    sequences.check_calls,
    conditions.check_conditions,
    sequences.check_typed_jumps,
    citations.check_conflicts,
    citations.check_cited_books,
    typed_numbers.check_typed_numbers,
    prose.check_numbers,
    prose.check_doubled_words,
    prose.check_abbreviations,
    glyphs.check_glyphs,
    language.check_language,
    language.check_words,
    language.check_url,
    books.check_numbers,
    books.check_ids_like_numbers,
    books.check_sizes,
    books.check_prefixes,
    books.check_typed_numbers,
    cards.check_options,
    cards.check_sides,
    cards.check_sharing,
    cards.check_paper,
    cards.check_widths,
    procedures.check_procedures,
    procedures.check_modifier_keys,
    modifiers.check_beyond,
    notices.check_placeholders,
    notices.check_unsure,
    notices.check_unplaced,
]


@lasting_objects()
@limited_suggestions()
def run_checks(context: CheckContext, more: Iterable[Problem] = ()) -> list[Problem]:
    """Run all the checks. `more` has problems found elsewhere, which `allow` may also accept."""
    problems: list[Problem] = []
    count = 0
    for problem in chain(*(check(context) for check in CHECKS), more):
        # A problem without a message only marks a waiver as used, so it does not count.
        if problem.message:
            count += 1
        if count > MAX_FINDINGS:
            kept = (p for p in apply_waivers(context, problems) if p.code != "unused-waiver")
            return [*islice(kept, MAX_FINDINGS), too_many(problem.at)]
        problems.append(problem)
    found = list(islice(apply_waivers(context, problems), MAX_FINDINGS + 1))
    return [*found[:MAX_FINDINGS], *(too_many(extra.at) for extra in found[MAX_FINDINGS:])]


__all__ = ["CheckContext", "run_checks"]
