"""Unicode's algorithms and tables. All come from ICU, so Python's version makes no difference."""

import ctypes
import re
from collections.abc import Iterable, Iterator, Sequence
from ctypes import c_char_p, c_int32, c_uint8, c_void_p
from functools import cache
from itertools import accumulate

from icu4py import breakers

from aidcard.locales import icu_function

# Represents a picture or another object in a line of text.
OBJECT = "\ufffc"
JOINER = "\u200d"
# The script of digits, punctuation and symbols, which take the script of the text around them.
COMMON = "Zyyy"
# Its line-breaking rules are Unicode's defaults, with strict Japanese punctuation. For a locale
# that it does not know, ICU would use the machine's.
_LOCALE = "en"
# The blocks of right-to-left scripts, and the controls that change direction.
_MAYBE_RTL = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_SENTENCE_END = re.compile(r"[.!?:;,…]+\s*\Z")
# Numbers from ICU's uchar.h.
_ALPHABETIC, _IGNORABLE = 0, 5
_BIDI_CLASS, _WIDTH, _CATEGORY, _JOINING, _BREAK_CLASS, _SCRIPT = (
    0x1000 + offset for offset in (0, 4, 5, 7, 8, 10)
)
_LEFT_TO_RIGHT, _SPACE_SEPARATOR, _NEEDS_DICTIONARY = 0, 12, 24
_HALF_FULL_OR_WIDE = 2, 3, 5
_JOINS_NEXT, _JOINS_PREVIOUS, _TRANSPARENT = (1, 2, 3), (1, 2, 4), 5


@cache
def _property(character: str, which: int) -> int:
    return int(
        icu_function("u_getIntPropertyValue", c_int32, c_int32, c_int32)(ord(character), which)
    )


@cache
def script(character: str) -> str:
    """Return the ISO 15924 code of a character's script, such as `Latn`."""
    name = icu_function("uscript_getShortName", c_char_p, c_int32)(
        _property(character, _SCRIPT)
    ).decode()
    return COMMON if name in ("Zinh", "Zzzz") else str(name)


def is_letter(character: str) -> bool:
    return bool(_property(character, _ALPHABETIC))


def needs_glyph(character: str) -> bool:
    """Return whether a font must have this character. Spaces and joiners work in any font."""
    return not (
        character in "\t\n\x85\u2028\u2029"
        or _property(character, _IGNORABLE)
        or _property(character, _CATEGORY) == _SPACE_SEPARATOR
    )


def is_ignorable(character: str) -> bool:
    return bool(_property(character, _IGNORABLE))


def is_unspaced(character: str) -> bool:
    """Return whether a character is in a script without word spaces, such as Japanese or Thai."""
    if _property(character, _WIDTH) in _HALF_FULL_OR_WIDE:
        return script(character) != COMMON or "\u3000" <= character <= "\uffef"
    return _property(character, _BREAK_CLASS) == _NEEDS_DICTIONARY


def are_joined(before: str, after: str) -> bool:
    """Whether the last letter of one text joins the first of the next, as in Arabic."""

    def first_joining(characters: Iterable[str]) -> int:
        kinds = (_property(character, _JOINING) for character in characters)
        return next((kind for kind in kinds if kind != _TRANSPARENT), 0)

    joins_next = first_joining(reversed(before)) in _JOINS_NEXT
    return joins_next and first_joining(after) in _JOINS_PREVIOUS


def graphemes(text: str) -> Iterator[str]:
    """Split text into what a reader sees as single characters, such as an accented letter."""
    return iter(breakers.CharacterBreaker(text, _LOCALE))


def line_breaks(text: str) -> Iterator[int]:
    """Yield each offset at which a line may end (UAX 14). The last is `len(text)`."""
    return accumulate(map(len, breakers.LineBreaker(text, _LOCALE)))


def has_rtl(text: str) -> bool:
    return not text.isascii() and bool(_MAYBE_RTL.search(text))


def bidi_levels(text: str, rtl: bool = False) -> list[int]:
    """Each character's level (UAX 9) in a paragraph. Odd levels run from right to left."""
    if not text or not (rtl or has_rtl(text)):
        return [0] * len(text)
    data, status = text.encode("utf-16-le", "surrogatepass"), c_int32()
    count, pointer = len(data) // 2, ctypes.byref(status)
    paragraph = icu_function("ubidi_open", c_void_p)()
    try:
        set_text = icu_function(
            "ubidi_setPara", None, c_void_p, c_char_p, c_int32, c_uint8, c_void_p, c_void_p
        )
        set_text(paragraph, data, count, int(rtl), None, pointer)
        found = icu_function("ubidi_getLevels", c_void_p, c_void_p, c_void_p)(paragraph, pointer)
        if status.value > 0:
            raise MemoryError(f"ICU failed with error {status.value}")
        levels = ctypes.string_at(found, count)
    finally:
        icu_function("ubidi_close", None, c_void_p)(paragraph)
    units = accumulate((2 if character > "\uffff" else 1 for character in text[:-1]), initial=0)
    return [levels[unit] for unit in units]


def paragraph_levels(text: str, rtl: bool = False) -> list[int]:
    """As `bidi_levels`, but a wholly Hebrew or Arabic paragraph has its full stop on the left."""
    levels = bidi_levels(text, rtl)
    end = _SENTENCE_END.search(text) if any(levels) else None
    if (
        end
        and levels[end.start() - 1]
        and all(_property(character, _BIDI_CLASS) != _LEFT_TO_RIGHT for character in text)
    ):
        marks = len(end[0].rstrip())
        levels[end.start() : end.start() + marks] = [1] * marks
    return levels


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indexes of a line's pieces from left to right, given their bidi levels."""
    if not any(levels):
        return list(range(len(levels)))
    order = (c_int32 * len(levels))()
    icu_function("ubidi_reorderVisual", None, c_char_p, c_int32, c_void_p)(
        bytes(levels), len(order), order
    )
    return list(order)
