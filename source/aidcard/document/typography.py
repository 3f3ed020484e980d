"""Replace typed hyphens and straight quotes with minus signs, dashes and curly quotes."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise

from aidcard.document.inline import Inlines
from aidcard.model.ranges import DASHES, Style, parse_key

_NEGATIVE = re.compile(r"(?:^|(?<=\d/))-(?=\d+(?:[\s/.,%]|$))")
# After a number and a space, a hyphen may be part of a range, so it stays.
_MINUS = r"(?:(?<![^\s(\[“‘\"])(?<!\d )|(?<=[\d+]/))-(?=[\d½¼¾?]|[dD]\d)"
# The space before a rule number that ends a paragraph, which must not be alone on its line.
_BEFORE_LAST_NUMBER = r"(?<=\S) (?=\(?[A-Z]{0,3}\d+(?:\.\w+)+(?:[–-][\d.]+)?[).;:]{0,2}$)"
_TYPED = re.compile(rf"""(?=[-"']| [(A-Z\d])(?:{_MINUS}|{_BEFORE_LAST_NUMBER}|["'])""")
# A text has one of these wherever `_TYPED` matches, and they are much quicker to look for.
_SIGNS = re.compile(r"""[-"']|\.(?=\w)""")
_PRINTED = {"-": "−", " ": "\xa0"}
_OPENS_AFTER = re.compile(r"[\s(\[{/—–“‘„«\"']|")


def signed(text: str, rolled: bool) -> str:
    """Give negative numbers a minus sign and, if the text is a roll, give ranges a dash."""
    if not rolled or not any(parse_key(text, Style(mark, "list")) for mark in ".,"):
        return _NEGATIVE.sub("−", text)
    text = re.sub(rf"(?<=\d) ?(?:[{DASHES}-]|\.\.) ?(?=[+{DASHES}-]?\d)", "\0", text)
    text = re.sub(rf"[{DASHES}-](?![^\W\d])", "−", text)
    return text.replace("\0−", " to −").replace("\0", "–")


def typeset(words: Inlines, quotes: tuple[str, str]) -> Inlines:
    """Return a paragraph as it should print. `quotes` are the language's quotation marks."""
    texts = ["\ufffc" if inline.image else inline.text for inline in words]
    text = "".join(texts)
    if not (_SIGNS.search(text) and _TYPED.search(text)):
        return words
    characters, opened = list(text), set[str]()
    for match in _TYPED.finditer(text):
        n = match.start()
        before, after = text[n - 1 : n], text[n + 1 : n + 2]
        characters[n] = _PRINTED.get(match[0]) or _quote(match[0], before, after, opened, quotes)
    ends = accumulate(map(len, texts), initial=0)
    parts = ("".join(characters[start:stop]) for start, stop in pairwise(ends))
    return tuple(
        inline if inline.image or new == inline.text else replace(inline, text=new)
        for inline, new in zip(words, parts, strict=True)
    )


def _quote(typed: str, before: str, after: str, opened: set[str], quotes: tuple[str, str]) -> str:
    """Return the mark for a straight quote. `opened` has the kinds of quotation that are open."""
    is_double = typed == '"'
    marks = quotes if is_double else ("‚", "‘") if quotes[0] == "„" else ("‘", "’")
    # Quotes in something like `name="value"` stay as they are.
    if before == "=" or f"={typed}" in opened:
        opened ^= {f"={typed}"}
        return typed
    if _OPENS_AFTER.fullmatch(before) and typed not in opened:
        # A mark that stands alone means "the same again", and `'45` is a year.
        if not after.strip():
            return typed
        if not is_double and after.isdigit():
            return "’"
        opened.add(typed)
        return marks[0]
    if not is_double and after.isalpha():
        return "’"
    if typed in opened:
        opened.remove(typed)
        return marks[1]
    if before.isnumeric():
        return "″" if is_double else "′"
    return marks[1] if is_double else "’"
