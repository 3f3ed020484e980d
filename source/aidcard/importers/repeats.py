"""Finds the rule numbers that only repeat others, as a summary of the turn does."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from itertools import groupby

Path = tuple[str, ...]


def repeats(paths: Mapping[int, Path], headings: set[int]) -> set[int]:
    """Return the places of numbers that are out of order, and that a rule in order has too.

    One such number alone may be a mistake in the rules, and is left for `check` to find.
    """
    places = list(paths)
    order = {place: tuple(map(_number, paths[place])) for place in places}
    # The longest run of numbers in order is the rules. A heading counts twice.
    weighted = [place for place in places for _ in range(1 + (place in headings))]
    ends: list[tuple[int, ...]] = []
    lasts, before = list[int](), list[int]()
    for k, place in enumerate(weighted):
        n = bisect_right(ends, order[place])
        before.append(lasts[n - 1] if n else -1)
        ends[n : n + 1], lasts[n : n + 1] = [order[place]], [k]
    kept, k = set[int](), lasts[-1] if lasts else -1
    while k >= 0:
        kept.add(weighted[k])
        k = before[k]
    numbers = {paths[place] for place in kept}
    runs = [list(run) for is_kept, run in groupby(places, kept.__contains__) if not is_kept]
    return {place for run in runs if run[1:] for place in run if paths[place] in numbers}


def _number(label: str) -> int:
    return int(re.sub(r"\D", "", label)[:9] or 0)
