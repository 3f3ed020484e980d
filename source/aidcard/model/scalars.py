"""Types that are parsed from one YAML scalar: lengths, paper sizes, amounts, ranges."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import isinf
from typing import Self

from aidcard.diagnostics import suggest
from aidcard.model.base import ParseError
from aidcard.model.ranges import parse_numbers, plain_dashes

MM = 72 / 25.4
LONGEST_SERIES = 1000
MAX_METRES = 2
EVERY_COLUMN = 100
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0, "″": 72.0, "pt": 1.0}
_NUMBER = r"(?:(\d{1,6}) )?(\d{1,6}/[1-9]\d{0,5}|\d{0,6}[.,]?\d{1,6})"
_UNIT = f"({'|'.join(_UNITS)})"
PAPERS = {
    "letter": "8.5x11in",
    "a4": "210x297mm",
    "tabloid": "11x17in",
    "a3": "297x420mm",
    "half-letter": "5.5x8.5in",
    "a5": "148x210mm",
    "poker": "2.5x3.5in",
    "tarot": "2.75x4.75in",
}
_ISO_EQUIVALENTS = {"letter": "a4", "tabloid": "a3", "half-letter": "a5"}


def _points(whole: str | None, number: str, unit: str) -> float:
    return float(int(whole or 0) + Fraction(number.replace(",", "."))) * _UNITS[unit]


def _check_length(points: float, source: str) -> float:
    if points > MAX_METRES * 1000 * MM + 0.01:
        limit = f"a length, or a side of a page, is at most {MAX_METRES} m"
        raise ParseError(f"{source} is too large", limit, "too-large")
    return points


@dataclass(frozen=True)
class Length:
    points: float

    @classmethod
    def parse(cls, source: str) -> Self:
        match = re.fullmatch(f"{_NUMBER} ?{_UNIT}", source.casefold())
        if not match and source != "0":
            hint = "write a number and mm, cm, in or pt, such as 16mm or 5/8in"
            raise ParseError(f"`{source}` is not a length", hint)
        return cls(_check_length(_points(*match.groups()), source) if match else 0)


@dataclass(frozen=True)
class TypeSize:
    points: float

    @classmethod
    def parse(cls, source: str) -> Self:
        match = re.fullmatch(f"{_NUMBER} ?{_UNIT}?", source.casefold())
        points = _points(match[1], match[2], match[3] or "pt") if match else 0
        if not 4 <= points <= 72:
            raise ParseError(
                f"`{source}` is not a font size", "write points from 4 to 72, such as 8.5"
            )
        return cls(points)


@dataclass(frozen=True)
class Share:
    """A column's width, relative to the other columns."""

    size: float

    @classmethod
    def parse(cls, source: str) -> Self:
        match = re.fullmatch(f"{_NUMBER} ?%?", source)
        if not match or not (size := _points(match[1], match[2], "pt")):
            hint = "give the columns shares of the width, such as [2, 1] or [60%, 40%]"
            raise ParseError(f"`{source}` is not a share", hint)
        return cls(size)


@dataclass(frozen=True)
class ColumnCount:
    columns: int

    @classmethod
    def parse(cls, source: str) -> Self:
        if not re.fullmatch(r"all|[1-9]\d?", source.casefold()):
            raise ParseError(f"`{source}` is not a number of columns", "write 1, 2 … or `all`")
        return cls(int(source) if source.isdigit() else EVERY_COLUMN)


@dataclass(frozen=True)
class Paper:
    """A page size in points, with its name if it has one."""

    width: float
    height: float
    name: str = ""

    @classmethod
    def parse(cls, source: str) -> Self:
        name = source.casefold()
        pattern = f"{_NUMBER} ?{_UNIT}? ?[x×] ?{_NUMBER} ?{_UNIT}"
        if not (match := re.fullmatch(pattern, PAPERS.get(name, name))):
            known = f"use {', '.join(PAPERS)}, or a size such as 120x80mm"
            if re.fullmatch(pattern, f"{name}mm"):
                raise ParseError(f"`{source}` has no unit", f"write {source}in or {source}mm")
            raise ParseError(f"`{source}` is not a card size", suggest(source, PAPERS, known))
        width = _points(match[1], match[2], match[3] or match[6])
        height = _points(match[4], match[5], match[6])
        if min(width, height) < 25 * MM - 0.01:
            raise ParseError(f"a card of {source} is too small", "make each side 25 mm or more")
        _check_length(max(width, height), source)
        return cls(width, height, name if name in PAPERS else "")

    def on(self, paper: str | None) -> "Paper":
        """Return the matching size in the family `paper`: for example, `a4` turns Letter into A4.

        A size that has no match is returned unchanged.
        """
        swaps = {
            "a4": _ISO_EQUIVALENTS,
            "letter": {a: us for us, a in _ISO_EQUIVALENTS.items()},
        }.get(paper or "", {})
        return Paper.parse(swaps[self.name]) if self.name in swaps else self


@dataclass(frozen=True)
class Amount:
    """What a modifier adds. `size` is None for `+?` and `-?`."""

    sign: int
    size: int | None

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, source: str) -> Self:
        if not (match := re.fullmatch(r"([+-]?)(\d{1,9}|\?)", plain_dashes(source))):
            raise ParseError(f"`{source}` is not an amount", "write it like +1, -2 or +?")
        return cls(-1 if match[1] == "-" else 1, None if match[2] == "?" else int(match[2]))

    def __str__(self) -> str:
        sign = "−" if self.sign < 0 else "+"
        return f"{sign}{'?' if self.size is None else self.size}"


@dataclass(frozen=True)
class Factor:
    """What a modifier multiplies by, as typed."""

    source: str

    @classmethod
    def parse(cls, source: str) -> Self:
        if not re.fullmatch(f"{_NUMBER}|\\d*[¼½¾⅓⅔]", source):
            raise ParseError(f"`{source}` is not a factor", "write it like 2, 1.5 or 1/2")
        return cls(source)

    @property
    def value(self) -> Fraction:
        spelled = unicodedata.normalize("NFKC", re.sub("(?=[¼½¾⅓⅔])", " ", self.source))
        parts = spelled.replace("⁄", "/").replace(",", ".").split()
        return sum(map(Fraction, parts), Fraction())


def count_out(source: str) -> tuple[str, ...] | None:
    """List the numbers of `0-10` or `2, 4` in the order typed. Return None for other text."""
    # `1939-45` means 1939-1945.
    source = re.sub(r"^(\d\d)(\d\d ?[–-] ?)(?=\d\d$)", r"\1\2\1", source)
    numbers = parse_numbers(source)
    if numbers is None or any(isinf(end) for ends in numbers.stretches for end in ends):
        return None
    if sum(abs(last - first) + 1 for first, last in numbers.stretches) > LONGEST_SERIES:
        limit = f"a range has at most {LONGEST_SERIES} values"
        raise ParseError(f"`{source}` is too long a range", limit, "too-large")
    if all(first == last for first, last in numbers.stretches):
        return tuple(part.strip() for part in source.split(","))
    # `00-09` keeps its leading zeros.
    padded = re.match(r"0\d+", source)
    values: list[str] = []
    for first, last in numbers.stretches:
        step = 1 if first <= last else -1
        counted = range(int(first), int(last) + step, step)
        values += (str(n).zfill(len(padded[0]) if padded else 0) for n in counted)
    # `-2 to +2` gives every positive number a plus sign.
    return tuple(f"+{value}" if "+" in source and int(value) > 0 else value for value in values)
