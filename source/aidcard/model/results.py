"""A cell as the codes of its table's legend."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from aidcard.model.ranges import plain_dashes

# What may stand between codes, and for "no result" on one side of a `/`.
_BETWEEN = re.compile(r"[\s/,+()-]")
_COUNT = re.compile(r"[0-9]{1,9}|½")

Token = str | Fraction | None


@dataclass(frozen=True)
class Reading:
    counts: dict[str, Fraction]
    # Whether a number stands with no code, as in `1/2`. A 0 is no result, like `-`.
    bare: bool = False
    # Where the cell stops being codes: the letters from there on.
    unknown: str = ""


def read_cell(text: str, codes: Iterable[str]) -> Reading:
    """`6R2H` is six R and two H. A count may also follow its code, as in `D2`."""
    text = plain_dashes(text)
    names = sorted({plain_dashes(code): code for code in codes if code}.items(), reverse=True)
    # By place in the text, the tokens that lead there. Longer codes are tried first.
    paths: dict[int, tuple[Token, ...]] = {0: ()}
    for place in range(len(text)):
        if (path := paths.get(place)) is None:
            continue
        for plain, code in names:
            if text.startswith(plain, place):
                paths.setdefault(place + len(plain), (*path, code))
        if count := _COUNT.match(text, place):
            paths.setdefault(count.end(), (*path, Fraction(count[0].replace("½", "1/2"))))
        if _BETWEEN.match(text, place):
            paths.setdefault(place + 1, path if text[place] in " +()" else (*path, None))
    if len(text) not in paths:
        stuck = max(paths)
        word = re.compile(r"[^\W\d]+|.").match(text, stuck)
        start = re.search(r"[^\W\d]*$", text[:stuck]) if text[stuck].isalpha() else None
        return Reading({}, unknown=(start[0] if start else "") + (word[0] if word else ""))
    return _counted(paths[len(text)])


def _counted(tokens: tuple[Token, ...]) -> Reading:
    counts: dict[str, Fraction] = defaultdict(Fraction)
    bare = False
    # Counts follow their codes where a side of the cell starts with a code and ends with a number.
    sides: list[list[str | Fraction]] = [[]]
    for token in tokens:
        sides += [[]] if token is None else []
        sides[-1] += [] if token is None else [token]
    for side in filter(None, sides):
        if isinstance(side[0], str) and isinstance(side[-1], Fraction):
            side.reverse()
        count = None
        for token in side:
            if isinstance(token, Fraction):
                bare, count = bare or count is not None, token
            else:
                counts[token] += 1 if count is None else count
                count = None
        bare |= bool(count)
    return Reading(dict(counts), bare)
