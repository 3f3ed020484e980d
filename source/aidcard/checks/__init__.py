"""The model to problems. A check is one function of a `Subject`, named in `CHECKS`."""

from collections.abc import Callable, Iterator

from aidcard.checks import clocks, flows, glyphs, grids, links, modifiers, remarks
from aidcard.checks.subject import Subject
from aidcard.checks.waivers import apply_waivers
from aidcard.diagnostics import Problem

CHECKS: list[Callable[[Subject], Iterator[Problem]]] = [
    links.ids,
    links.text_links,
    links.rule_references,
    links.targets,
    links.circular_values,
    clocks.definitions,
    clocks.uses,
    clocks.dice,
    grids.ragged_rows,
    grids.areas,
    grids.spans,
    modifiers.groups,
    modifiers.lost_signs,
    flows.size,
    glyphs.missing_glyphs,
    glyphs.language,
    remarks.unsure,
    remarks.unplaced,
]


def run_checks(subject: Subject) -> list[Problem]:
    return apply_waivers(subject, [problem for check in CHECKS for problem in check(subject)])


__all__ = ["Subject", "run_checks"]
