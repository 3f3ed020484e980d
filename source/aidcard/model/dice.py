"""A roll, such as `2d6+1` or `d6-d6`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from aidcard.model.base import ParseError
from aidcard.model.ranges import plain_dashes

MAX_DICE = 100
MAX_SIDES = 1000
# The limit for the sides of all the dice of a roll, added up.
WIDEST_ROLL = 2000
# The letter of a die: `2d6`, German `2W6`, Polish `2k6`, and Russian `2к6` or `2д6`.
DIE_LETTER = "[dwkкд]"
_TERM = re.compile(rf"([+-])(?:(\d{{0,9}}){DIE_LETTER}(\d{{1,9}}|%)|(\d{{1,9}}))")


@dataclass(frozen=True)
class Throw:
    """Dice of one kind in a roll, such as `2d6`. `sign` is -1 if their sum is subtracted."""

    sign: int
    count: int
    sides: int


@dataclass(frozen=True)
class Roll:
    source: str
    throws: tuple[Throw, ...]
    bonus: int = 0

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, source: str) -> Self:
        text = "+" + "".join(plain_dashes(source).casefold().split())
        terms = _TERM.findall(text)
        throws = tuple(
            Throw(int(sign + "1"), int(count or 1), 100 if sides == "%" else int(sides))
            for sign, count, sides, _ in terms
            if sides
        )
        if _TERM.sub("", text) or not throws or any(t.count < 1 or t.sides < 2 for t in throws):
            raise ParseError(f"`{source}` is not a roll", "write it like d6, 2d6+1, d100 or d6-d6")
        if sum(t.count for t in throws) > MAX_DICE or max(t.sides for t in throws) > MAX_SIDES:
            limit = f"a roll has at most {MAX_DICE} dice of {MAX_SIDES} sides"
            raise ParseError(f"`{source}` is too large a roll", limit, "too-large")
        if sum(t.count * t.sides for t in throws) > WIDEST_ROLL:
            limit = f"the sides of a roll's dice add up to at most {WIDEST_ROLL:,}"
            raise ParseError(f"`{source}` is too large a roll", limit, "too-large")
        return cls(source, throws, sum(int(sign + n) for sign, _, _, n in terms if n))
