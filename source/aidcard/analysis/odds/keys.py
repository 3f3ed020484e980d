"""Read the row or column keys of a table together, because each can clarify the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from aidcard.model.ranges import (
    DIGIT,
    UNSPACED,
    KeyPart,
    Style,
    is_otherwise,
    is_word,
    normalize_text,
    open_ends,
    parse_key,
    patterns,
    word_pattern,
)

# Footnote signs.
SIGNS = "*†‡§¹²³⁴⁵⁶⁷⁸⁹"
NO_SIGNS = str.maketrans("", "", SIGNS)
_MAX_WORDY_KEY_LENGTH = 80


@dataclass(frozen=True)
class Key:
    """The numbers in a row or column key."""

    # Empty for a name, and for a key that is not understood.
    parts: tuple[KeyPart, ...] = ()
    unit: str = ""
    # Whether it has a name as well as numbers, as `Short (1-3)` has.
    labelled: bool = False
    # Why a key with a digit is not understood: `form`, `special`, `units`, `direction`,
    # `thousands` or `slash`.
    unclear: str = ""


def read_keys(texts: Sequence[str], style: Style, *, rolled: bool = False) -> list[Key]:
    keys = [_read(text, style, rolled) for text in texts]
    if any(key.unit or key.labelled for key in keys):
        keys = _check_units(keys, style, rolled)
    return _resolve_better_and_worse(keys, texts)


@lru_cache(maxsize=4096)
def _read(text: str, style: Style, rolled: bool) -> Key:
    text = normalize_text(text.translate(NO_SIGNS))
    if not DIGIT.search(text):
        return Key()
    if parts := parse_key(text, style):
        # Odds are never lists, so `2;1` is a mistyped `2:1`.
        return Key(unclear="form") if style.odds and len(parts) > 1 else Key(parts)
    if len(text) > _MAX_WORDY_KEY_LENGTH:
        return Key(unclear="form")
    if re.search(rf"(?<![^\W\d]){word_pattern('special')}\b", text):
        return Key(unclear="special")
    # Accept `7 (or more)`, but not `(7)`, where the brackets mean something in the game's rules.
    if key := _read_with_unit(
        re.sub(r"(?<=.) ?\((\D*)\)", r" \1", text), style, rolled, "(" in text
    ):
        return key
    before = re.fullmatch(r"[^\d(:]+(?:\((.+)\)|: (.+))", text)
    after = re.fullmatch(r"(.+?) ?\(.+\)", text)
    for match in filter(None, (before, after)):
        if key := _read_with_unit(match[match.lastindex or 1], style, rolled):
            return replace(key, labelled=True)
    return Key(unclear="form")


def _read_with_unit(text: str, style: Style, rolled: bool, known_only: bool = False) -> Key | None:
    """Read a key, ignoring at most one word, which becomes its unit. Return None on failure."""
    if parts := parse_key(text, style):
        return Key(parts)
    # A word before a roll, as in `Red 6`, is a condition and not a unit.
    digit = DIGIT.search(text)
    start = digit.start() if digit and rolled else 0
    for unit in dict.fromkeys(map(_unit_name, _word().findall(text, start))):
        if unit in _grammar_words() or (known_only and unit not in patterns("unit")):
            continue
        pieces = re.split(f"({_word().pattern})", text[start:])
        kept = [word for n, word in enumerate(pieces) if n % 2 == 0 or _unit_name(word) != unit]
        if parts := parse_key(text[:start] + "".join(kept), style):
            return Key(parts, unit)
    return None


@lru_cache(maxsize=1024)
def _unit_name(word: str) -> str:
    """Return one name for all the spellings of a unit."""
    word = word.rstrip(".")
    known = (pattern for pattern in patterns("unit") if re.fullmatch(pattern, word))
    return next(known, word if word in _grammar_words() else re.sub("(?<=..)s$", "", word))


@cache
def _grammar_words() -> set[str]:
    grammar = " ".join([*open_ends().values(), word_pattern("range"), word_pattern("or")])
    return set(re.findall(r"(?<!\\)\w[\w/]*", grammar))


@cache
def _word() -> re.Pattern[str]:
    """Return the pattern for a word or a unit's sign. `3ヘクス以上` has two words."""
    unspaced = (word for word in _grammar_words() if re.match(UNSPACED, word))
    known = "|".join(sorted(unspaced, key=lambda word: (-len(word), word)))
    return re.compile(rf"{known}|(?:(?!{known})[^\W\d¼-¾⅐-⅞])+\.?|[%\"″”′°$€£×]|’(?!\w)")


def _check_units(keys: list[Key], style: Style, rolled: bool) -> list[Key]:
    """Mark a key as unclear if its unit differs from the others, or is unknown and rare."""
    read = [key for key in keys if key.parts]
    counts = Counter(key.unit for key in read if key.unit)
    shared = max(len(read) / 2, 1)
    units = [unit for unit, count in counts.items() if unit in patterns("unit") or count > shared]
    all_labelled = len(read) > 1 and all(key.labelled for key in read)
    # If no key is a range, `25%` is a chance and not a roll.
    are_chances = rolled and all(part.sense == "exactly" for key in read for part in key.parts)

    def problem(key: Key) -> str:
        if key.unit and (key.unit not in units or (key.unit == "%" and are_chances)):
            return "form"
        if key.labelled and not all_labelled and not style.odds:
            return "form"
        return "units" if key.unit and key.unit != units[0] else ""

    return [Key(unclear=problem(key)) if problem(key) else key for key in keys]


def _resolve_better_and_worse(keys: list[Key], texts: Sequence[str]) -> list[Key]:
    """Turn `or better` into "or higher", and `or worse` into "or lower".

    The meanings are swapped if `or better` is on the lowest number and `or worse` on the highest.
    """
    parts = [part for key in keys for part in key.parts]
    relative = [part for part in parts if part.sense in ("better", "worse")]
    if not relative:
        return keys
    numbers = [number for part in parts for number in (part.first, part.last)]
    low, high = min(numbers), max(numbers)
    reverse = low < high and all(
        p.first == (low if p.sense == "better" else high) for p in relative
    )
    senses = {"better": "at-least", "worse": "at-most"}
    if reverse:
        senses = {"better": "at-most", "worse": "at-least"}
    # If an `otherwise` key takes the remaining rolls, the other keys prove nothing.
    unproven = reverse and any(map(is_otherwise, texts))

    def directed(key: Key) -> Key:
        if unproven and any(part.sense in senses for part in key.parts):
            return Key(unclear="direction")
        parts = (part._replace(sense=senses.get(part.sense, part.sense)) for part in key.parts)
        return replace(key, parts=tuple(parts))

    return list(map(directed, keys))


def is_endless(text: str) -> bool:
    """Return whether a key is open-ended, like `6+` or `Veteran or better`."""
    for style in Style(".", "fraction"), Style(",", "fraction"), Style(".", odds=True):
        if parts := _read(text, style, False).parts:
            return any(part.sense in open_ends() for part in parts)
    ends = "|".join(open_ends().values()).replace("#", ".+")
    return len(text) <= _MAX_WORDY_KEY_LENGTH and bool(re.fullmatch(ends, normalize_text(text)))


def says_never(text: str) -> bool:
    """Return whether a cell says that a result is impossible."""
    return not any(map(str.isalnum, text)) or is_word("never", text)
