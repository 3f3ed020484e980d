"""The table from the model's addresses to places in files."""

from dataclasses import dataclass, field

from aidcard.diagnostics.codes import CODES
from aidcard.diagnostics.findings import Finding, Problem

# The address of a fault that lies in no line, such as one of the machine's.
NOWHERE = "~"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    lines: tuple[str, ...] = ()

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a file. Lines and columns count from 0, and the end is excluded."""

    source: Source
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0

    def on_line(self, line: int, column: int, length: int) -> "Span":
        return Span(self.source, line, column, line, column + length)

    def typed(self) -> str:
        """What stands in the span's first line."""
        end = self.end_column if self.end_line == self.line else None
        return self.source.line(self.line)[self.column : end]

    def narrowed(self, needle: str) -> "Span":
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
            message=message,
            hint=hint,
            _excerpt=self.source.line(self.line),
            _length=len(self.typed().rstrip()),
        )


@dataclass
class SourceMap:
    whole: Span
    spans: dict[str, Span] = field(default_factory=dict)

    def span(self, address: str) -> Span:
        """Where an address was typed, or else the nearest thing that holds it."""
        if address == NOWHERE:
            return Span(Source(self.whole.source.name))
        while address and address not in self.spans:
            address = address.rpartition("/")[0]
        return self.spans.get(address, self.whole)

    def locate(self, problem: Problem) -> Finding:
        span = self.span(problem.at).narrowed(problem.needle)
        return span.finding(problem.code, problem.message, problem.hint)
