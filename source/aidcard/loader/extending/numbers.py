"""Keeps the base's rule numbers when a game adds or removes rules."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from aidcard.analysis.rule_numbers import NumberedRule
from aidcard.model.numbering import Numbering


def fixed_numbers(
    old: Sequence[NumberedRule], merged: Sequence[NumberedRule | None], numbering: Numbering
) -> list[str]:
    """Return the number for each rule of one level. None in `merged` stands for a new rule.

    A rule after the base's last gets the next free number. One between 3.2 and 3.3 is 3.2a.
    """
    if not (first := next((rule for rule in old if rule.label), None)):
        return [""] * len(merged)
    depth, taken = first.depth, {rule.label for rule in old}
    highest = max(numbering.count(depth, label) or 0 for label in taken if label)
    last = max((n for n, rule in enumerate(merged) if rule and rule.label), default=-1)
    numbers, before = [], "0"
    for n, rule in enumerate(merged):
        if rule:
            label = rule.label
            before = label if label and numbering.count(depth, label) is not None else before
        elif n > last:
            label = numbering.label(depth, highest := highest + 1)
        else:
            # Where the labels are letters, `ba` would be a label of its own, so it is `b1`.
            labels = (before + sign for sign in ascii_lowercase + "123456789")
            free = (one for one in labels if one not in taken and not numbering.count(depth, one))
            taken.add(label := next(free, ""))
        numbers.append(first.above + label if re.fullmatch(r"\w+", label) else "")
    return numbers
