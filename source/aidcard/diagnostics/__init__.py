"""Findings (errors, warnings and notes), and their positions in a game's files."""

from aidcard.diagnostics.codes import CODES, Severity
from aidcard.diagnostics.findings import (
    MAX_FINDINGS,
    Finding,
    GameError,
    Overflow,
    Problem,
    printable,
    too_many,
)
from aidcard.diagnostics.hints import hinted, limited_suggestions, listed, nearest, suggest
from aidcard.diagnostics.sources import NOWHERE, Source, SourceMap, Span

__all__ = [
    "CODES",
    "MAX_FINDINGS",
    "NOWHERE",
    "Finding",
    "GameError",
    "Overflow",
    "Problem",
    "Severity",
    "Source",
    "SourceMap",
    "Span",
    "hinted",
    "limited_suggestions",
    "listed",
    "nearest",
    "printable",
    "suggest",
    "too_many",
]
