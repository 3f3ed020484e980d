"""Parse keys such as `1 or 2`, `7 and up`, `1,000-1,999` and `3:1` into sets of numbers."""

import re
import tomllib
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from aidcard.resources import LAYOUTS

DASHES = "‐‑‒–—−"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-"))
_VARIANTS = str.maketrans(
    {"'": "’", "⁄": "/", "≧": "≥", "⩾": "≥", "≦": "≤", "⩽": "≤", "ß": "ss", "ł": "l"}
    | {"〜": "~", "、": ","}
    # The full-width forms of ASCII, which Japanese and Chinese keyboards type.
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)
# Of the letters in `keys.toml`, those after Cyrillic are written with no spaces between words.
UNSPACED = r"[^\x00-\u052f]"
WORD_START, WORD_END = rf"(?:\b|(?={UNSPACED}))", rf"(?:\b|(?<={UNSPACED}))"
FRACTIONS = "¼-¾⅐-⅞"
DIGIT = re.compile(rf"[\d{FRACTIONS}]")
_SIGNS = {
    "at-least": [r"# ?\+", "(≥|>=|=>) ?#", "# ?(↑|or \\+)"],
    "at-most": ["# ?-", "(≤|<=|=<) ?#", "# ?↓"],
    "above": ["> ?#"],
    "below": ["< ?#"],
    "better": [],
    "worse": [],
}

# Always exact, except that an open end is the float `inf`.
Number = Fraction | float


class KeyPart(NamedTuple):
    """One number or range in a key.

    `sense` is its kind: `exactly`, `range`, `at-least` and so on.
    """

    sense: str
    first: Number
    last: Number

    def whole(self) -> tuple[float, float]:
        """Return the first and last integer that the part covers, in the order typed."""
        first, last = int(self.first), int(self.last)
        if self.sense in ("at-least", "better", "above"):
            return (first + 1 if self.sense == "above" else first), inf
        if self.sense in ("at-most", "worse", "below"):
            return -inf, (last - 1 if self.sense == "below" else last)
        return first, last


@dataclass(frozen=True)
class Style:
    """How the numbers in a key are written."""

    # The decimal mark, `.` or `,`. The other one separates thousands. Empty for integers only.
    decimal: str = ""
    slash: Literal["", "list", "fraction"] = ""
    odds: bool = False
    # Whether `00` is 100.
    percentile: bool = False


def plain_dashes(text: str) -> str:
    return text.translate(_PLAIN)


def normalize_text(text: str) -> str:
    """Convert text to the form that `word_pattern` matches: lower case, without accents."""
    return " ".join(_unaccented(plain_dashes(text).lower()).split())


def _unaccented(text: str) -> str:
    if text.isascii() and "'" not in text:
        return text
    bare = re.sub("[\u0300-\u0328]", "", unicodedata.normalize("NFD", text.translate(_VARIANTS)))
    # The marks on kana are part of the letter.
    return unicodedata.normalize("NFC", bare)


@cache
def _languages() -> dict[str, dict[str, Any]]:
    return tomllib.loads((LAYOUTS / "languages" / "keys.toml").read_text("utf-8"))


@cache
def patterns(kind: str, language: str = "") -> tuple[str, ...]:
    """Return the patterns for a kind of word in `keys.toml`. An unknown language means all."""
    known = _languages()
    own = known.get(language)
    sections = [own, own.get("own", {})] if own else known.values()
    return tuple(_unaccented(pattern) for section in sections for pattern in section.get(kind, ()))


@cache
def word_pattern(kind: str, language: str = "") -> str:
    """Join `patterns` into one regular expression with no capturing groups."""
    return _either(*patterns(kind, language))


def _either(*choices: str) -> str:
    return re.sub(r"(?<!\\)\((?!\?)", "(?:", f"({'|'.join(choices)})")


def is_word(kind: str, text: str) -> bool:
    return bool(re.fullmatch(word_pattern(kind), normalize_text(text)))


@cache
def open_ends() -> dict[str, str]:
    """Return the pattern for each kind of open-ended range. `#` represents the number."""
    return {sense: _either(*signs, word_pattern(sense)) for sense, signs in _SIGNS.items()}


@cache
def _grammar(slash_lists: bool) -> re.Pattern[str]:
    """Return the pattern for one item of a list and the separator after it."""
    ranges = _either(rf"# ?(-|\.\.\.?|…|~|{word_pattern('to')}) ?#", word_pattern("range"))
    senses = {"range": ranges, **open_ends(), "exactly": "(?:= ?)?#"}
    items = "|".join(f"(?P<{sense.replace('-', '_')}>{form})" for sense, form in senses.items())
    marks = ",;&/" if slash_lists else ",;&"
    word = rf"{_either(word_pattern('or'), word_pattern('and'))}(?: |(?<={UNSPACED}))"
    separator = rf" ?[{marks}] ?(?:{word})?|(?: |(?={UNSPACED})){word}"
    return re.compile(rf"(?:{items})(?:$|(?:{separator})(?!$))")


@cache
def _number_pattern(style: Style) -> re.Pattern[str]:
    # A hyphen directly after a number or a unit is a range's dash, not a minus sign.
    sign = rf"(?P<sign>(?<![\w%\"″”°])(?<![\d{FRACTIONS}%] )[+-])?"
    if not style.decimal:
        return re.compile(rf"{sign}(?P<whole>[1-9][., ’]0\d\d(?!\d)|\d{{1,9}})")
    group = "," if style.decimal == "." else "."
    whole = rf"(?P<whole>[1-9]\d{{0,2}}(?:[{group} ’]\d{{3}}){{1,3}}(?![\d/])|\d{{1,9}})"
    fraction = rf"(?P<fraction>[{FRACTIONS}]|(?<!\d)\d{{1,6}}/[1-9]\d{{0,5}})"
    decimals = rf"[{style.decimal}](?P<decimals>\d{{1,6}})"
    return re.compile(
        rf"{sign}(?:(?:(?P<units>\d{{1,9}}) ?)?{fraction}|{whole}(?:{decimals})?"
        rf"|(?<![\w.])\.(?P<tenths>\d{{1,6}}))"
    )


def _value(match: re.Match[str], style: Style) -> Number:
    found = match.groupdict("")
    digits = re.sub(r"\D", "", found["whole"] or found.get("units", ""))
    value: Number = int(digits or 0)
    if decimals := found.get("decimals") or found.get("tenths"):
        value += Fraction(int(decimals), 10 ** len(decimals))
    elif fraction := found.get("fraction"):
        value += Fraction(unicodedata.normalize("NFKC", fraction).replace("⁄", "/"))
    # In `00-49`, the zeros start the range, so they mean 0 and not 100.
    elif style.percentile and digits in ("00", "000") and not _starts_range(match):
        value = 10 ** len(digits)
    return -value if found["sign"] == "-" else value


def _starts_range(match: re.Match[str]) -> bool:
    separator = re.compile(rf" ?(?:-|\.\.\.?|…|~|{word_pattern('to')}) ?\d")
    return bool(separator.match(match.string, match.end()))


@lru_cache(maxsize=4096)
def parse_key(text: str, style: Style) -> tuple[KeyPart, ...]:
    """Parse a key into numbers and ranges. Return () unless the whole text is understood."""
    if text.isdecimal() and len(text) < 10 and not style.percentile:
        return (KeyPart("exactly", int(text), int(text)),)
    if "#" in text or not DIGIT.search(text):
        return ()
    text, number = normalize_text(text), _number_pattern(style)
    values = [_value(match, style) for match in number.finditer(text)]
    template = number.sub("#", text)
    if style.odds:
        template, values = _ratios(template, values)
    grammar, remaining = _grammar(style.slash == "list"), iter(values)
    parts, position = [], 0
    while match := grammar.match(template, position):
        ends = [next(remaining) for _ in range(match[0].count("#"))]
        # `1-1/2` may be one and a half.
        if ends[0] > ends[-1] and ends[-1] % 1:
            break
        parts.append(KeyPart(str(match.lastgroup).replace("_", "-"), ends[0], ends[-1]))
        if (position := match.end()) == len(template):
            return tuple(parts)
    return ()


def _ratios(template: str, values: list[Number]) -> tuple[str, list[Number]]:
    """Replace each ratio or percentage with one number. Return ("", []) if they are not odds."""
    if "%" in template:
        return re.sub(" ?%", "", template), [Fraction(value) / 100 for value in values]
    separator = ":" if ":" in template else f"(?:-|/|{word_pattern('against')})"
    ratio, remaining = re.compile(f"#(?: ?{separator} ?#)?"), iter(values)

    def ratios() -> Iterator[Number]:
        for match in ratio.finditer(template):
            attack = next(remaining)
            defence = 1 if match[0] == "#" else next(remaining)
            # `50-99` is a range of percentages without the `%`, not a ratio.
            is_range = "-" in match[0] and min(attack, defence) > 10
            yield -1 if defence <= 0 or is_range else Fraction(attack) / Fraction(defence)

    found = list(ratios())
    return (ratio.sub("#", template), found) if min(found, default=-1) >= 0 else ("", [])


@dataclass(frozen=True)
class Numbers:
    """A set of integers, stored as inclusive ranges whose ends may be infinite."""

    stretches: tuple[tuple[float, float], ...]

    def __contains__(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.stretches)

    def __bool__(self) -> bool:
        return bool(self.stretches)

    @classmethod
    def joined(cls, stretches: Iterable[tuple[float, float]]) -> "Numbers":
        """Make a set from any ranges, sorting and merging them as the other methods require."""
        merged: list[tuple[float, float]] = []
        for low, high in sorted((min(ends), max(ends)) for ends in stretches):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = merged[-1][0], max(high, merged[-1][1])
            else:
                merged.append((low, high))
        return cls(tuple(merged))

    @property
    def low(self) -> float:
        return self.stretches[0][0]

    @property
    def high(self) -> float:
        return self.stretches[-1][1]

    def __invert__(self) -> "Numbers":
        lows = [-inf, *(high + 1 for _, high in self.stretches)]
        highs = [*(low - 1 for low, _ in self.stretches), inf]
        return Numbers(
            tuple((a, b) for a, b in zip(lows, highs, strict=True) if a < inf and b > -inf)
        )

    def __and__(self, other: "Numbers") -> "Numbers":
        few, many = sorted((self, other), key=lambda numbers: len(numbers.stretches))
        return Numbers(
            tuple(
                (max(low, a), min(high, b))
                for low, high in few.stretches
                for a, b in many.stretches[many._overlapping(low, high)]
            )
        )

    def __or__(self, other: "Numbers") -> "Numbers":
        if not other:
            return self
        near = self._overlapping(other.low - 1, other.high + 1)
        middle = Numbers.joined((*self.stretches[near], *other.stretches)).stretches
        return Numbers(self.stretches[: near.start] + middle + self.stretches[near.stop :])

    def _overlapping(self, low: float, high: float) -> slice:
        first = bisect_left(self.stretches, low, key=itemgetter(1))
        return slice(first, bisect_right(self.stretches, high, key=itemgetter(0)))

    def __add__(self, other: "Numbers") -> "Numbers":
        """Return every sum of one number from each set."""
        return Numbers.joined((a + c, b + d) for a, b in self.stretches for c, d in other.stretches)


@lru_cache(maxsize=4096)
def parse_numbers(key: str, *, percentile: bool = False) -> Numbers | None:
    """Parse one key, such as `4`, `1 or 2` or `7 and up`. With `percentile`, `00` is 100.

    Use `read_keys` for the keys of a table, because they must be read together.
    """
    parts = parse_key(key, Style(percentile=percentile))
    return Numbers(tuple(part.whole() for part in parts)) if parts else None


@lru_cache(maxsize=4096)
def is_otherwise(key: str) -> bool:
    return is_word("otherwise", key)
