"""Work out what a modifier can add, from its keys or from words such as `+1 per hex`."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.keys import NO_SIGNS
from aidcard.model.dice import DIE_LETTER
from aidcard.model.modifier import Modifier
from aidcard.model.ranges import (
    FRACTIONS,
    WORD_END,
    WORD_START,
    Numbers,
    normalize_text,
    parse_numbers,
    word_pattern,
)

_NONE = Numbers(())
_AMOUNT = r"[+-]\d{1,9}(?![\w%]|[.,]\d)"
_DICE = re.compile(rf"([+-])(\d{{0,3}}){DIE_LETTER}([1-9]\d{{0,3}})(?=$|:? )")
_FRACTION = re.compile(rf"[+-](\d*[{FRACTIONS}]|\d*[.,]\d+|1/[2-4]|2/3|3/4)(?=$|:? )")
_PERCENT = re.compile(r"[+-]\d+([.,]\d+)? ?%")


@dataclass(frozen=True)
class Effect:
    """What one modifier can add, and how often."""

    # What it can add each time it applies. Empty for prose, factors and unclear text.
    amounts: Numbers = _NONE
    # The most times that it can apply.
    most: float = 1
    # Whether its words may mean that it applies more often, as in `+1 if each unit fires`.
    may_repeat: bool = False
    # Why it is not understood: `form`, `fraction`, `unsigned`, `several` or `limit`.
    unclear: str = ""
    # For `per 6 hull hits`: 6, and `hull hits`.
    every: int = 1
    counts: str = ""

    @property
    def single(self) -> int | None:
        """Return the amount, if there is exactly one."""
        amounts = self.amounts
        return int(amounts.low) if amounts and amounts.low == amounts.high else None


def effect_of(modifier: Modifier, index: GameIndex) -> Effect:
    effect = _amounts_of(modifier, index := index.original)
    if effect.most == 1 or not (line := modifier.per or modifier.text or modifier.when):
        return effect
    per = "^" if modifier.per else rf"\b{_any_word('per', index.game.say.language)} "
    if found := re.search(
        rf"{per}(?:full )?([1-9]\d{{0,3}}) ([^\W\d][^,;(]*)", index.plain(line), re.I
    ):
        return replace(
            effect, every=int(found[found.re.groups - 1]), counts=found[found.re.groups].strip()
        )
    return effect


def _amounts_of(modifier: Modifier, index: GameIndex) -> Effect:
    game, line = index.game, modifier.text or modifier.when
    text = normalize_text(index.plain(line).translate(NO_SIGNS)) if line else ""
    # A game with no `language` is not necessarily in English.
    language = game.say.language if game.language else ""
    if not (add := modifier.add):
        return _read(text, language) if modifier.text else Effect()
    if add.size is None:
        return Effect(_any_size(add.sign))
    effect = _read(f"{'-' if add.sign < 0 else '+'}{add.size} {text}".strip(), language)
    if modifier.max:
        unclear = "" if effect.unclear == "limit" else effect.unclear
        amounts = effect.amounts or (_NONE if unclear else _exactly(add.sign * add.size))
        return Effect(amounts, modifier.max, unclear=unclear)
    if modifier.per and effect.most == 1:
        return _repeating(effect.amounts, text, language) if effect.amounts else effect
    return effect


def _exactly(amount: int) -> Numbers:
    return Numbers(((amount, amount),))


def _any_size(sign: int) -> Numbers:
    return Numbers(((0, inf) if sign > 0 else (-inf, 0),))


@lru_cache(maxsize=1024)
def _read(text: str, language: str) -> Effect:
    if not re.match(rf"[+-](\.?[\d{FRACTIONS}]|{DIE_LETTER}\d)|±\d", text) or _PERCENT.match(text):
        return Effect()
    if _FRACTION.match(text):
        return Effect(unclear="fraction")
    effect, rest = _leading_amounts(text, language)
    if effect.unclear:
        return effect
    # `+1 in rain (+2 in fog)` is one or the other; `+1 in rain, +2 in fog` may be both.
    amounts = effect.amounts
    later = (
        rf"(?:(\(|\b{word_pattern('or', language)} )|[,;/] ?|\b{word_pattern('and', language)} )"
    )
    later += rf"({_AMOUNT})( {word_pattern('extra')}\b)?"
    for match in re.finditer(later, rest):
        if not match[1] or match[3] or int(match[2]) in effect.amounts:
            return Effect(unclear="several")
        amounts |= _exactly(int(match[2]))
    each, if_ = (WORD_START + word_pattern(kind, language) + WORD_END for kind in ("per", "if"))
    per = re.search(rf"^/ ?(?!\d+\b(?! \w))\w|{each}", rest)
    if not per:
        return Effect(amounts)
    if re.search(if_, rest[: per.start()]):
        return Effect(amounts, may_repeat=True)
    return _repeating(amounts, rest, language)


def _any_word(kind: str, language: str) -> str:
    """Return the pattern for the words of all languages, with those that only `language` has."""
    return f"(?:{word_pattern(kind)}|{word_pattern(kind, language)})"


def _leading_amounts(text: str, language: str) -> tuple[Effect, str]:
    """Split a line into the amounts at its start and the remaining text."""
    if dice := _DICE.match(text):
        sign, count = int(f"{dice[1]}1"), int(dice[2] or 1)
        amounts = Numbers.joined([(sign * count, sign * count * int(dice[3]))])
        return Effect(amounts), text[dice.end() :].strip()
    if both := re.match(r"±(\d{1,9})(?=$|:? )", text):
        return Effect(_exactly(-int(both[1])) | _exactly(int(both[1]))), text[both.end() :].strip()
    or_, and_, per = (_any_word(kind, language) for kind in ("or", "and", "per"))
    separator = rf"(?: ?(?:\.\.\.?|…|[-/,~]) ?|,? (?:{word_pattern('to')}|{or_}) )"
    number = r"\d{1,9}(?![\w%]|\.\d)"
    lead = re.match(rf"[+-]{number}(?:{separator}[+-]?{number}){{0,20}}", text)
    rest = text[lead.end() :] if lead else ""
    if not lead or not re.match(r"$|[ :,;(]|\.(?!\d)|/\D", rest):
        return Effect(unclear="form"), ""
    first, *others = re.findall(r"(?<!\d)(?<!\d )[+-]?\d+|\d+", lead[0])
    sign, rest = -1 if first[0] == "-" else 1, rest.strip()
    if not others:
        is_open = re.match(rf"({or_}|{and_}) ", rest) and any(
            parse_numbers(" ".join([first, *rest.split()[:count]])) for count in (2, 3)
        )
        return Effect(_any_size(sign) if is_open else _exactly(int(first))), rest
    if any(other[0] not in "+-" and int(other) for other in others):
        # `+1 to 3 for a leader` is a range, but in `+1 up to 3 hexes` the 3 is a distance.
        if not re.match(rf"$|[(:]|(?:{word_pattern('for')}|{per})\b", rest):
            if " " in lead[0] and re.match(rf"{word_pattern('unit')}(?!\w)", rest):
                return Effect(_exactly(int(first))), text[len(first) :].strip()
            return Effect(unclear="unsigned"), ""
        # `-1 to 3` may end at -3 or at +3, and `+1,5` may be a decimal.
        if sign < 0 or re.search(r"\d,\d", lead[0]):
            return Effect(unclear="unsigned"), ""
    numbers = parse_numbers(re.sub(f"/|,? {or_} ", ",", lead[0]))
    if not numbers:
        return Effect(unclear="form"), ""
    return Effect(Numbers.joined(numbers.stretches)), rest


def _repeating(amounts: Numbers, text: str, language: str) -> Effect:
    """Return the effect of a modifier such as `+1 per hex (max 3)`, including its limit."""
    effect, most = Effect(amounts, inf), word_pattern("limit", language)
    pattern = rf"{WORD_START}{most}:? ?([+-]?)(\d{{1,9}})\b( ?[^\W\d])?"
    after = rf"(?<![\w.])([+-]?)(\d{{1,9}}) {most}()(?=$|[).,])"
    limit = re.search(pattern, text) or re.search(after, text)
    # In `per gun up to 3 hexes away`, the number is part of the condition.
    if not limit or (limit[3] and not limit[1]):
        return effect
    size, maximum = abs(effect.single or 0), int(limit[2])
    # With no sign, `+2 per gun (max 4)` may limit the guns or the total.
    if not size or not maximum or maximum % size or (size > 1 and not limit[1]):
        return Effect(unclear="limit")
    return replace(effect, most=maximum // size)
