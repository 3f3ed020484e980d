"""Findings, and the places in a game's files that they point to."""

from aidcard.diagnostics.codes import CODES, Severity
from aidcard.diagnostics.findings import Finding, GameError, Problem, nearest, printable, suggest
from aidcard.diagnostics.sources import NOWHERE, Source, SourceMap, Span

__all__ = [
    "CODES",
    "NOWHERE",
    "Finding",
    "GameError",
    "Problem",
    "Severity",
    "Source",
    "SourceMap",
    "Span",
    "nearest",
    "printable",
    "suggest",
]
