"""Formatting that changes what a text says: strike-out, hiding, raised text and symbol fonts."""

import re
from typing import NamedTuple

from aidcard.importers.parts import ImportLocation
from aidcard.importers.readers.symbol_fonts import is_symbol_font, symbol_at
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import tidy

_SMALL = {
    "superscript": str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"),
    "subscript": str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|[èe]re|[èe]me|nde|[ºª]|tm", re.I)
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_LONGEST_QUOTE = 30


class Appearance(NamedTuple):
    struck: bool = False
    hidden: bool = False
    # "superscript" or "subscript". Anything else is on the line.
    position: str = ""
    font: str = ""


def shifted(text: str, position: str) -> str:
    """Return `text` as a superscript or subscript, so that 2¹ does not become 21.

    The fonts have small digits and signs, but no small letters: those get `^` or `_`.
    """
    words = text.strip()
    if position not in _SMALL or _ORDINAL.fullmatch(words):
        return text
    if not any(map(str.isalpha, words)):
        return text.translate(_SMALL[position])
    sign = "^" if position == "superscript" else "_"
    return text.replace(words, sign + (words if len(words) == 1 else f"({words})"))


class Visible:
    """Returns text as a reader of the document sees it, and reports what is left out."""

    def __init__(self, remarks: ImportNotes) -> None:
        self.remarks = remarks
        # How many texts were left out. A reader compares it to tell whether a cell was emptied.
        self.removed = 0

    def text(self, text: str, appearance: Appearance, at: ImportLocation, where: str = "") -> str:
        """Return the visible text. `where` is the name of the cell, if the text is in one."""
        if not text.strip():
            return "" if appearance.hidden else text
        where = where or f"line {at.line}"
        if appearance.hidden or appearance.struck:
            self.removed += 1
            if appearance.hidden:
                self.remarks.gather(at.on(0), "left out hidden text", where, Kind.LEFT_OUT)
                return ""
            quote = tidy(text)
            quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"
            self.remarks.gather(
                at.on(0), "left out struck-out text", f"`{quote}` in {where}", Kind.LEFT_OUT
            )
            # Keep a space, so that the numbers on either side are not joined.
            return " " if text != text.strip() else ""
        if is_symbol_font(appearance.font):
            text = "".join(self._symbol(char, appearance.font, at, where) for char in text)
        elif _PRIVATE.search(text):
            words = "these have signs that only their own font can show; retype them"
            self.remarks.gather(at.on(0), words, where, Kind.CHECK)
        if (moved := shifted(text, appearance.position)) != text and any(map(str.isalpha, text)):
            words = "wrote raised and lowered letters on the line"
            self.remarks.gather(
                at.on(0), words, f"`{tidy(moved)[:_LONGEST_QUOTE]}` in {where}", Kind.DONE
            )
        return moved

    def _symbol(self, char: str, font: str, at: ImportLocation, where: str) -> str:
        if not (symbol := symbol_at(char, font)):
            words = f"a sign in the font {tidy(font)} is not known, and is now `?`; retype it"
            self.remarks.gather(at.on(0), words, where, Kind.CHECK)
        return symbol or "?"
