"""Compare two lists: find the parts that are equal, and the items that moved."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from difflib import Match, SequenceMatcher
from math import inf

from rapidfuzz.distance import Indel, Levenshtein

# Indel finds the most equal items, but needs one bit of memory for every pair of items.
_MAX_INDEL_PAIRS = 10**7
# How many unchanged words and spaces are shown on each side of a change.
_CONTEXT = 8


class Matcher(SequenceMatcher[Hashable]):
    """A `SequenceMatcher` that searches with rapidfuzz; `difflib` is cubic where items repeat."""

    def __init__(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        super().__init__(a=(), b=())
        if len(old) * len(new) <= _MAX_INDEL_PAIRS:
            self._edits = Indel.editops(old, new)
        else:
            self._edits = Levenshtein.editops(old, new, score_hint=64)

    def get_matching_blocks(self) -> list[Match]:
        return [Match(block.a, block.b, block.size) for block in self._edits.as_matching_blocks()]


def word_changes(old: str, new: str) -> str:
    """Show how a text has changed, as in `Move [-4-]{+5+} squares`."""
    parts = []
    for kind, words in changed_words(old, new):
        tokens = re.findall(r"\s+|\S+", words)
        if not kind and len(tokens) > 2 * _CONTEXT + 2:
            words = "".join([*tokens[:_CONTEXT], " … ", *tokens[-_CONTEXT:]])
        parts.append({"old": "[-{}-]", "new": "{{+{}+}}", "": "{}"}[kind].format(words))
    return " ".join("".join(parts).split())


def changed_words(old: str, new: str) -> list[tuple[str, str]]:
    """Split two wordings of a text into parts that are `old`, `new`, or "" if in both."""
    before, after = (re.findall(r"\s+|\w+|.", text) for text in (old, new))
    parts, changes = [], {"old": "", "new": ""}
    for tag, a, b, c, d in (*Matcher(before, after).get_opcodes(), ("equal", 0, 0, 0, 0)):
        same = "".join(before[a:b])
        if tag != "equal" or (same == " " and any(changes.values())):
            changes["old"] += same
            changes["new"] += "".join(after[c:d])
        else:
            parts += [*changes.items(), ("", same)]
            changes = {"old": "", "new": ""}
    return [part for part in parts if part[1]]


def unmoved(new_places: dict[int, int]) -> set[int]:
    """Return the old places of the list items that did not move.

    `new_places` maps old places to new places, in the new order. An item that has the same place
    in both lists never counts as moved, so the other items move around it.
    """
    fixed = {old for old, new in new_places.items() if old == new}
    bounds, passed, candidates = [-1, *sorted(fixed), inf], 0, []
    for place in new_places:
        if place in fixed:
            passed += 1
        elif bounds[passed] < place < bounds[passed + 1]:
            candidates.append(place)
    return fixed | _longest_increasing_subsequence(candidates)


def _longest_increasing_subsequence(numbers: Sequence[int]) -> set[int]:
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for number in numbers:
        n = bisect_left(tails, number)
        previous[number] = tails[n - 1] if n else None
        tails[n : n + 1] = [number]
    kept, last = set[int](), tails[-1] if tails else None
    while last is not None:
        kept.add(last)
        last = previous[last]
    return kept
