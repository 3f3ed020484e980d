"""A problem as a check reports it, and a finding as the user sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from aidcard.diagnostics.codes import Severity

MAX_FINDINGS = 10_000


@dataclass(frozen=True)
class Overflow:
    """Why a card does not fit, from which the editor chooses remedies."""

    # The address of the face, or of the card if the problem is not with one face.
    face: str
    cause: Literal["height", "width", "breaks", "other"]
    # The id of the smallest block whose removal should make enough room.
    spare: str = ""


@dataclass(frozen=True)
class Problem:
    """A problem at an address in the model. `needle` is the text there to underline, if any."""

    code: str
    at: str
    message: str
    hint: str
    needle: str = ""
    overflow: Overflow | None = field(default=None, kw_only=True)


def too_many(at: str) -> Problem:
    hint = f"a run stops after {MAX_FINDINGS:,} findings; fix those, and check again"
    return Problem("too-large", at, "there are too many findings, so checking stops here", hint)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """An error, warning or note at a position in a file. Lines and columns count from 1."""

    code: str
    severity: Severity
    file: str
    line: int
    column: int
    message: str
    hint: str
    _excerpt: str = field(default="", repr=False, compare=False)
    _length: int = field(default=1, repr=False, compare=False)
    _overflow: Overflow | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        number = str(self.line)
        edge = " " * len(number)
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        if self._excerpt:
            shown, column = _window(self._excerpt, self.column - 1)
            length = max(1, min(self._length, len(shown) - column))
            lines += [
                f"{edge}┌─ {self.file}:{self.line}:{self.column}",
                f"{number}│ {shown}",
                f"{edge}│ {' ' * column}{'^' * length}",
            ]
        else:
            lines.append(f"{edge}┌─ {self.file}")
        if self.hint:
            lines.append(f"{edge}= {self.hint}")
        return "\n".join(map(printable, lines))


def printable(line: str) -> str:
    """Replace control characters with spaces, so that a file cannot control the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)


def _window(line: str, column: int, width: int = 160) -> tuple[str, int]:
    """Return the part of a long line around a column, and the column's position in that part."""
    start = max(0, column - width // 2) if len(line) > width and column > width - 40 else 0
    lead = "…" if start else ""
    trail = "…" if start + width < len(line) else ""
    return lead + line[start : start + width] + trail, column - start + len(lead)


class GameError(Exception):
    """A game has errors. `findings` lists them, together with its warnings and notes."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n\n".join(str(finding) for finding in self.findings if finding.severity == "error")
