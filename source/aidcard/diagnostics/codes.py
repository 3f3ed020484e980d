"""Every code that a finding can have."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Code:
    severity: Severity
    meaning: str
    # A fault that would lose or garble content cannot be waived with `allow`.
    waivable: bool = False


CODES = {
    "syntax": Code("error", "YAML cannot read a line, or would read it as other than it looks."),
    "unknown-key": Code("error", "A key is misspelt, or does not belong where it stands."),
    "duplicate-key": Code("error", "A key stands twice, so that one value would be lost."),
    "missing-key": Code("error", "Something lacks a key that it needs."),
    "bad-value": Code("error", "A value is not of the kind that its key takes."),
    "missing-file": Code("error", "A file cannot be found, or lies outside the game's folder."),
    "include-cycle": Code("error", "A file includes itself, directly or through others."),
    "too-large": Code("error", "Something is past one of the format's limits."),
    "duplicate-id": Code("error", "Two things have one id, or an id is `index` or `errata`."),
    "unknown-link": Code("error", "An id names nothing, or more than one thing."),
    "unknown-rule": Code("error", "A rule's id or number is not in its book.", True),
    "ragged-row": Code("error", "A row has more or fewer cells than the columns need."),
    "never-happens": Code("error", "A step's `only` names a value that its clock lacks.", True),
    "missing-glyph": Code("error", "No bundled or declared font has a character."),
    "overflow": Code("error", "A block does not fit its card, even at 6 pt."),
    "no-pango": Code("error", "The Pango library, which PDFs need, is not installed."),
    "cannot-write": Code("error", "The output folder, or a file in it, cannot be written."),
    "cut-text": Code("warning", "YAML took the rest of a line for a comment, perhaps wrongly."),
    "lost-sign": Code("warning", "A modifier's line starts with a number that has no sign.", True),
    "encoding": Code("note", "A file is not UTF-8 or UTF-16, and was read as Windows-1252."),
    "unsure": Code("note", "The author has marked something `unsure`.", True),
    "unplaced": Code("note", "A block is on no card and in no book.", True),
}
