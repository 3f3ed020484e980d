"""Finds where a translation has other numbers, dice, links or pictures than its source."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from aidcard.locales import spelled_out
from aidcard.model.markup import Body, Listing, Run
from aidcard.model.phrases import BLANK, FORMS, SPACED_LETTER, Phrases
from aidcard.model.ranges import Style, parse_key, plain_dashes
from aidcard.model.text import Prose

# `1d6` is `d6`. The letter differs between languages, so dice are compared by their numbers.
_ONE_DIE = re.compile(r"(?i)(?<![\w.,])1(?=[dwktкд]\d)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,' ]\d{3})+(?!\d)")
_SIGN = rf"(?:\+ ?|(?<!{SPACED_LETTER})(?<![\d)])(?<!\d )-)?"
_NUMBER = re.compile(rf"({_SIGN})(\d+(?:\.\d+)+|(?<!\d,)\d+,\d+(?!,?\d)|\d+)")
_SQUARE = re.compile(r"\b[A-Z]{1,2}\d+\b")
_PAIR = re.compile(r"(?<![\d.])(\d+) ?([:/⁄-]) ?(?=(\d+)(?!\.?\d))")


def difference(
    source: str,
    translation: str,
    says: tuple[Phrases, Phrases],
    codes: Collection[str] = (),
    numbers: bool = True,
) -> str:
    """Describe the first difference in anything but words, or return "" if there is none.

    `says` has the phrases of the source's language and of the translation's. `codes` are the
    game's result codes.
    """
    texts = Prose(source), Prose(translation)
    runs = texts[0].runs, texts[1].runs
    if found := _told("the link", *({_target(run) for run in each} - {""} for each in runs)):
        return found
    if found := _told("the setting", *(_settings(each) for each in runs)):
        return found
    old, new = (_plain(each) for each in runs)
    found = (_numbers(old, new, says) or _order(old, new) or _range(old, new)) if numbers else ""
    found = found or (_squares(old, new, codes) if numbers else "") or _markup(*texts)
    return found or ("" if FORMS.search(source) else _forms(translation))


def phrase_difference(source: str, translation: str) -> str:
    """Like `difference`, for one of the words that aidcard adds."""
    blanks = ({match[0] for match in BLANK.finditer(text)} for text in (source, translation))
    return _told("the blank", *blanks)


def _told(noun: str, old: Iterable[str], new: Iterable[str]) -> str:
    before, after = Counter(old), Counter(new)
    lost, added = before - after, after - before
    was, now = (", ".join(sorted(names)[:5]) for names in (lost, added))
    if was and now:
        return f"has {now} where the source has {was}"
    return f"lacks {noun} {was}" if was else f"adds {noun} {now}" if now else ""


def _target(run: Run) -> str:
    return f"[[{run.link}]]" if run.link else run.image or run.url


def _settings(runs: Iterable[Run]) -> set[str]:
    pairs = (pair for run in runs for pair in run.attributes)
    return {f"{{{name}={value}}}" if value else f"{{{name}}}" for name, value in pairs}


def _plain(runs: Iterable[Run]) -> str:
    # A space keeps `1½` from becoming `11⁄2`, and `1²` from becoming `12`.
    text = "".join(run.text or " _ " for run in runs)
    text = "".join(f" {c}" if c.isnumeric() and not c.isdecimal() and c < "⺀" else c for c in text)
    text = plain_dashes(unicodedata.normalize("NFKC", text))
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), _ONE_DIE.sub("", text))
    return _THOUSANDS.sub(lambda match: re.sub(r"\D", "", match[0]), text)


def _numbers(old: str, new: str, says: tuple[Phrases, Phrases]) -> str:
    """Compare the numbers in digits. One that is missing may be there as a word."""
    digits = [
        Counter(sign.strip() + number.replace(",", ".") for sign, number in _NUMBER.findall(text))
        for text in (old, new)
    ]
    words = [_number_words(text, say) for text, say in zip((old, new), says, strict=True)]
    lost, added = digits[0] - digits[1], digits[1] - digits[0]
    if found := _told("the number", (lost - words[1]).elements(), (added - words[0]).elements()):
        return found
    return _words_for_numbers((old, new), says, digits)


def _words_for_numbers(
    texts: tuple[str, str], says: tuple[Phrases, Phrases], digits: list[Counter[str]]
) -> str:
    """Find a number that one text spells out, and the other has in no form at all.

    Languages differ in where they say "one", "both" or "second", so those alone prove nothing.
    """
    lone = []
    for n, (text, say) in enumerate(zip(texts, says, strict=True)):
        other = _number_words(texts[1 - n], says[1 - n], in_compounds=True) + digits[1 - n]
        # Larger numbers are often ordinary words too, as `neuf`, `sei` and `Elf` are.
        numbers = range(2, 6 if n else 13) if says[1 - n].translated else ()
        words = (spelled_out(k, say.language) for k in numbers if str(k) not in other)
        # A name such as Three Rivers may stay as it is.
        changed = (w for w in words if not re.search(rf"\b{w}\b", texts[1 - n].lower()))
        lone.append([f"“{w}”" for w in changed if re.search(rf"\b{w}\b", text.lower())])
    return _told("the number", *lone)


def _number_words(text: str, say: Phrases, in_compounds: bool = False) -> Counter[str]:
    patterns = enumerate(say.signals("numbers"))
    start, end = ("", "") if in_compounds else (f"(?<!{SPACED_LETTER})", f"(?!{SPACED_LETTER})")
    counts = {str(n): len(re.findall(f"{start}(?:{p}){end}", text.lower())) for n, p in patterns}
    return +Counter(counts)


def _squares(old: str, new: str, codes: Collection[str]) -> str:
    """Compare names such as `B5`. The letter of a die or of a result code may be translated."""
    was, now = ({*_SQUARE.findall(text)} for text in (old, new))
    was = {name for name in was - now if name.rstrip("0123456789") not in codes}
    now = {name for name in now - {*_SQUARE.findall(old)} if not _ONE_DIE.match(f"1{name}")}
    return _told("", was, now) if was and now else ""


def _markup(source: Prose, translation: Prose) -> str:
    was, now = (sum(1 for _ in _items(text.body)) for text in (source, translation))
    if was != now:
        return f"has {now} items in lists where the source has {was}"
    stray = [any("**" in run.text for run in text.runs) for text in (source, translation)]
    return "has a ** with no partner" if stray == [False, True] else ""


def _items(body: Body) -> Iterator[Body]:
    for part in body:
        for _, item in part.items if isinstance(part, Listing) else ():
            yield from (item, *_items(item))


def _order(old: str, new: str) -> str:
    was, now = (set(_PAIR.findall(text)) for text in (old, new))
    for first, sign, second in sorted(was - now):
        if (second, sign, first) in now - was:
            return f"has {second}{sign}{first} where the source has {first}{sign}{second}"
    signs = [re.findall("[<>≤≥]=?", text) for text in (old, new)]
    return _told("the sign", *signs) if all(signs) else ""


def _range(old: str, new: str) -> str:
    """Compare two texts that are keys as a whole, such as `6 or more` and `6 ou moins`."""
    was, now = ([part.whole() for part in parse_key(text, Style())] for text in (old, new))
    return f"means other numbers than “{old}”" if was and now and was != now else ""


def _forms(translation: str) -> str:
    first = FORMS.search(translation)
    has_number = not first or re.search(r"\d|\[\[", translation[: first.start()])
    return "" if has_number or not first else f"has no number before {first[0]}"
