"""Recognises the number, letter or bullet at the start of a line of an outline."""

import re
from functools import cache
from typing import NamedTuple

from aidcard.model.numbering import Numbering

BULLET = "-"
_SIGNS = "-*+•◦▪▫■□●○‣·–—‐−►➢✓✦✧◆◇♦❖★☆▶▸➤➔⁃∙❑☐\uf0b7\uf0a7"
PHASE = re.compile(r"(?:phase|step|stage|segment) \w{1,4}\b|[^.:]* (?:phase|segment):?$", re.I)
_LABEL = r"(?:\d{1,3}|[A-Za-z]|[IVXL]{2,7}|[ivxl]{2,7})"
_DOTTED = r"[A-Z]?\d{1,3}(?:\.\d{1,3}){1,5}[a-z]?"
_MARKER = re.compile(
    rf"(?:(?P<bullet>[{_SIGNS}]|o(?=\t| {{2}}))(?:\s+|(?<=[•◦▪‣✦◆❖■●]))"
    # In "1.5 times as far" and "e. g.", the first word is not a marker.
    rf"|(?P<marker>{_DOTTED}\.?(?!\s+[a-z])|\[{_DOTTED}\]|\({_LABEL}\)"
    rf"|{_LABEL}(?:\.?\)|\.(?! \w\.)))"
    rf"(?:\s+|(?<=\d[.)])(?=[A-Z][a-z])))(?=\S)"
)


class Count(NamedTuple):
    """One reading of a marker. For example, `I.` is either the Roman 1 or the ninth letter."""

    # `1`, `A`, `a`, `I`, `i`, `bullet`, or as many 1s as a dotted number has parts.
    style: str
    # The full stop or the brackets around the marker.
    dress: str
    place: int


def split_marker(line: str) -> tuple[str, str]:
    """Return a line's marker, which may be empty, and the rest of the line."""
    match = _MARKER.match(line)
    return (match["marker"] or match["bullet"], line[match.end() :]) if match else ("", line)


def label_of(marker: str) -> str:
    return marker.strip("()[].:")


def is_bullet(marker: str) -> bool:
    return marker in _SIGNS or marker == "o"


def is_dotted(marker: str) -> bool:
    return "." in label_of(marker)


@cache
def counts(marker: str) -> tuple[Count, ...]:
    """Return the possible readings of a marker, the most likely first."""
    label = label_of(marker)
    if is_bullet(marker):
        return (Count("bullet", "" if marker in "-–—‐−" else marker, 1),)
    if is_dotted(marker):
        *stem, last = label.removesuffix(".0").split(".")
        return (Count("1" * (len(stem) + 1), ".", int(re.sub(r"\D", "", last) or 0)),)
    dress = marker.replace(label, "") or "."
    found = []
    for style in "1" if label.isdigit() else "IA" if label.isupper() else "ia":
        if (count := Numbering((style,)).count(0, label)) is not None:
            found.append(Count(style, dress, count))
    return tuple(sorted(found, key=lambda count: count.place)) or (Count("1", dress, 1),)
