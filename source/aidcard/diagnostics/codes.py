"""Every code that a finding can have. Their texts are in `codes.toml`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Code:
    severity: Severity
    meaning: str
    advice: str
    # A fault that would lose or garble content cannot be waived with `allow`.
    waivable: bool = False
    # It says that something is absent, so it is left unsaid of a block that did not load whole.
    absence: bool = False


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
CODES = {name: Code(**fields) for name, fields in _TABLE.items()}
