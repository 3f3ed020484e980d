"""Decides whether a cell is the key of a roll, odds, or a heading that names a die."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aidcard.analysis.odds.keys import SIGNS, read_keys
from aidcard.importers.parts import Cell
from aidcard.model.base import ParseError
from aidcard.model.dice import DIE_LETTER, Roll
from aidcard.model.ranges import Numbers, Style, is_otherwise, parse_numbers, plain_dashes

_DIE = re.compile(
    rf"(?<![\w.])\d{{0,2}} ?{DIE_LETTER}(?:\d{{1,4}}|%)(?: ?[+-] ?(?:\d?d\d+|\d+))*(?![\w%])", re.I
)
_FROM_ZERO = re.compile(r"d(\d{1,4})(?:[+-]\d{1,4})?(?:[,:] | ?\()0-(\d{1,4})\b", re.I)
_ROLL = re.compile(
    r"\b(?:rolls?|rolled|die|dice|m?dr|throw|wurf|würfel\w*|dés?|jet|dados?|tirada|tiro|dadi"
    r"|lancio|rolagem|rzut|kość|kostka|hod|worp|dobbelsteen|tärning|heitto|бросок|кубик)\b"
    r"|ダイス|出目|骰",
    re.I,
)
_NEAR_KEY = re.compile(r"[^\w+]{0,3}\d[\W\d]{0,20}")
_MAX_KEY_LENGTH = 80


@lru_cache(maxsize=2**17)
def numbers_in(words: str) -> Numbers | None:
    if len(words) > _MAX_KEY_LENGTH:
        return None
    found = parse_numbers(words.rstrip(SIGNS), percentile=True)
    return Numbers.joined(found.stretches) if found else None


def odds_in(words: str) -> float | None:
    """Return the ratio of a key that can be read as odds, such as `3:1`, `3-1+` or `1,5:1`."""
    for decimal in ".," if len(words) <= _MAX_KEY_LENGTH else ():
        (key,) = read_keys([words], Style(decimal, "fraction", odds=True))
        if key.parts:
            return float(key.parts[0].first)
    return None


def is_odds(cell: Cell) -> bool:
    """Return whether a cell is clearly odds. Without a colon, `1-2` may be a range."""
    return bool(re.search(r"[\d¼-¾] ?: ?\d", cell.words)) and odds_in(cell.words) is not None


def keys_in(cells: Iterable[Cell]) -> list[Numbers]:
    return [numbers for cell in cells if (numbers := numbers_in(cell.words))]


def is_key(cell: Cell) -> bool:
    return bool(numbers_in(cell.words)) or is_otherwise(cell.words)


def looks_like_key(cell: Cell) -> bool:
    """Return whether a cell is a key, or has only digits and signs that may be meant as one."""
    return is_key(cell) or bool(_NEAR_KEY.fullmatch(cell.words))


def is_void(cell: Cell) -> bool:
    return not plain_dashes(cell.words).strip("- ")


def are_keys(cells: list[Cell]) -> bool:
    """Return whether about two thirds or more of the filled cells are keys of a roll."""
    filled = [cell for cell in cells if not is_void(cell)]
    return bool(filled) and sum(map(is_key, filled)) >= max(len(filled) * 0.65, 1)


def die_in(words: str) -> str:
    """Return the roll that a heading names, as in `2D6 + DMs` or `Weather (1d10)`."""
    match = _DIE.search(plain_dashes(words))
    if not match:
        return ""
    typed = re.sub(DIE_LETTER, "d", match[0].lower()).replace(" ", "").replace("%", "100")
    try:
        return Roll.parse(re.sub(r"^1d", "d", typed)).source
    except ParseError:
        return ""


def die_rolled(words: str) -> str:
    """Return the last die that some prose says to roll, as in "then roll a d20"."""
    split = words[-600:].split()
    near = [" ".join(split[max(n - 1, 0) : n + 3]) for n, w in enumerate(split) if _ROLL.match(w)]
    return next(filter(None, map(die_in, reversed(near))), "")


def from_zero(words: str) -> bool:
    """Return whether a heading says that its die counts from 0, as `d10 (0-9)` does."""
    said = _FROM_ZERO.search(plain_dashes(words))
    return bool(said and int(said[2]) == int(said[1]) - 1)


def names_roll(words: str) -> bool:
    return len(words) < 40 and bool(die_in(words) or _ROLL.search(words))


def starts_with_die(words: str) -> bool:
    return bool(_DIE.match(words) or _ROLL.fullmatch(words) or words.lower() == "die roll")


def goes_on(before: list[Cell], after: list[Cell]) -> bool:
    """Return whether the keys `after` continue where the keys `before` end."""
    first, second = keys_in(before), keys_in(after)
    return bool(first and second) and first[-1].low < second[0].low >= first[-1].high
