"""Converts Word's equations and HTML's MathML to one line of text."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from aidcard.importers.parts import ImportLocation
from aidcard.importers.readers.appearance import shifted
from aidcard.importers.records import ImportNotes, Kind

_FRACTIONS = {
    unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}
_SUPER, _SUB = "superscript", "subscript"
_SCRIPTS = {
    **dict.fromkeys(("sSup", "msup"), (_SUPER,)),
    **dict.fromkeys(("sSub", "msub"), (_SUB,)),
    **dict.fromkeys(("sSubSup", "msubsup"), (_SUB, _SUPER)),
}
_ROWS = {"oMath", "e", "num", "den", "sub", "sup", "deg", "fName", "box", "borderBox", "ins"}
_ROWS |= {"moveTo", "math", "mrow", "mstyle", "mpadded", "semantics"}
_TOKENS = {"r", "mi", "mn", "mo", "mtext", "ms"}
_UNPRINTED = re.compile(r"\w+Pr|annotation.*|mphantom|bookmark\w+|proofErr|comment\w+")


def equation(
    element: Any, text_of: Callable[[Any], str], at: ImportLocation, remarks: ImportNotes
) -> str:
    """Return an equation as text. `text_of` returns the text of one run."""
    writer = _Writer(text_of)
    # A fraction has a space on each side, so that 2 and 5/12 do not become 25/12.
    text = re.sub(r"(?<=[(\[⌊⌈]) +| +(?=[)\]⌋⌉])|[\u2061-\u2064]", "", writer.line(element))
    text = text.rstrip()
    if writer.unsure:
        quote = " ".join(text.split())[:60]
        remarks.say(
            at, f"an equation does not fit on one line, and is now `{quote}`; retype it", Kind.CHECK
        )
    return text


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _setting(element: Any, name: str, default: str = "") -> str:
    found = element.find(f"{{*}}{_name(element)}Pr/{{*}}{name}")
    return default if found is None else str(next(iter(found.attrib.values()), ""))


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.,]+|[^\W\d]+|\([^()]*\)", text) else f"({text})"


class _Writer:
    def __init__(self, text_of: Callable[[Any], str]) -> None:
        self.text_of, self.unsure = text_of, False

    def line(self, element: Any) -> str:
        name = _name(element)
        if name in _TOKENS:
            return self.text_of(element)
        parts = [self.line(child) for child in element if not _UNPRINTED.fullmatch(_name(child))]
        if name in _ROWS or not any(parts):
            return "".join(parts)
        if name in ("f", "mfrac") and len(parts) == 2 and _setting(element, "type") != "noBar":
            fraction = "/".join(map(_grouped, parts))
            return _FRACTIONS.get(fraction, f" {fraction} ")
        if len(parts) - 1 == len(positions := _SCRIPTS.get(name, ())) > 0:
            base = _grouped(parts[0]) if "/" in parts[0] else parts[0]
            return base + "".join(map(shifted, parts[1:], positions))
        if name == "d":
            inner = _setting(element, "sepChr", "|").join(parts)
            return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
        if name == "rad":
            return shifted("".join(parts[:-1]), _SUPER) + "√" + _grouped(parts[-1]) + " "
        if name == "msqrt":
            return "√" + _grouped("".join(parts)) + " "
        self.unsure = self.unsure or name not in ("func", "oMathPara")
        return " ".join([_setting(element, "chr"), *parts])
