"""Map addresses in the model to positions in files."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

from aidcard.diagnostics.codes import CODES
from aidcard.diagnostics.findings import Finding, Problem

# The address for a problem that belongs to no line, such as a full disk.
NOWHERE = "~"
_MAX_MESSAGE_LENGTH = 4000


@dataclass(frozen=True, eq=False)
class Source:
    """A text file, as its name and its lines."""

    name: str
    lines: tuple[str, ...] = ()

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""


@dataclass(unsafe_hash=True, slots=True)
class Span:
    """A range of text in a file. Lines and columns count from 0, and the end is excluded."""

    source: Final[Source]
    line: Final[int] = 0
    column: Final[int] = 0
    end_line: Final[int] = 0
    end_column: Final[int] = 0

    def __reduce__(self) -> tuple[object, ...]:
        # Three times quicker than the default, and a long book has thousands.
        return Span, (self.source, self.line, self.column, self.end_line, self.end_column)

    def to(self, last: "Span") -> "Span":
        return Span(self.source, self.line, self.column, last.end_line, last.end_column)

    def on_line(self, line: int, column: int, length: int) -> "Span":
        return Span(self.source, line, column, line, column + length)

    def typed(self, max_length: int = sys.maxsize) -> str:
        """Return the span's text on its first line, up to `max_length` characters."""
        end = min(
            self.end_column if self.end_line == self.line else sys.maxsize, self.column + max_length
        )
        return self.source.line(self.line)[self.column : end]

    def narrowed(self, needle: str) -> "Span":
        """Return the span of the first `needle` in this span, or else this span."""
        for index in range(self.line, self.end_line + 1):
            start = self.column if index == self.line else 0
            if needle and (column := self.source.line(index).find(needle, start)) >= 0:
                return self.on_line(index, column, len(needle))
        return self

    def finding(self, code: str, message: str, hint: str) -> Finding:
        return Finding(
            code=code,
            severity=CODES[code].severity,
            file=self.source.name,
            line=self.line + 1,
            column=self.column + 1,
            message=_shorten(message),
            hint=_shorten(hint),
            _excerpt=self.source.line(self.line),
            _length=len(self.typed(_MAX_MESSAGE_LENGTH).rstrip()),
        )


def _shorten(words: str) -> str:
    half = _MAX_MESSAGE_LENGTH // 2
    return words if len(words) <= _MAX_MESSAGE_LENGTH else f"{words[:half]} … {words[-half:]}"


@dataclass
class SourceMap:
    """The span at which each address was typed."""

    whole: Span
    spans: dict[str, Span] = field(default_factory=dict)
    # Functions that compute the spans under an address, called when one of those is first needed.
    deferred: dict[str, Callable[[], Iterable[tuple[str, Span]]]] = field(default_factory=dict)
    # The folders of the games that this one extends, the nearest first.
    base_folders: tuple[Path, ...] = ()

    def folders(self, address: str) -> tuple[Path, ...]:
        """Return where to look for a file that is named at an address."""
        return Path(self.span(address).source.name).parent, *self.base_folders

    def span(self, address: str) -> Span:
        """Return the span of an address, or else of its nearest parent that has one."""
        if address == NOWHERE:
            return Span(Source(self.whole.source.name))
        parent = address
        while parent and parent not in self.spans:
            parent = parent.rpartition("/")[0]
        if parent != address and (spans := self.deferred.get(parent)):
            self.spans.update(spans())
            self.deferred.pop(parent, None)
            return self.span(address)
        return self.spans.get(parent, self.whole)

    def locate(self, problem: Problem) -> Finding:
        span = self.span(problem.at).narrowed(problem.needle)
        finding = span.finding(problem.code, problem.message, problem.hint)
        return replace(finding, _overflow=problem.overflow) if problem.overflow else finding
