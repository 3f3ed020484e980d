"""Every code that a finding can have."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Code:
    severity: Severity
    # A fault that would lose or garble content cannot be waived with `allow`.
    waivable: bool = False


CODES = {
    "syntax": Code("error"),
    "unknown-key": Code("error"),
    "duplicate-key": Code("error"),
    "missing-key": Code("error"),
    "bad-value": Code("error"),
    "missing-file": Code("error"),
    "include-cycle": Code("error"),
    "too-large": Code("error"),
    "duplicate-id": Code("error"),
    "unknown-link": Code("error"),
    "unknown-rule": Code("error", waivable=True),
    "ragged-row": Code("error"),
    "never-happens": Code("error", waivable=True),
    "missing-glyph": Code("error"),
    "overflow": Code("error"),
    "no-pango": Code("error"),
    "cannot-write": Code("error"),
    "cut-text": Code("warning"),
    "lost-sign": Code("warning", waivable=True),
    "encoding": Code("note"),
    "unsure": Code("note", waivable=True),
    "unplaced": Code("note", waivable=True),
}
