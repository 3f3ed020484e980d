"""Findings for programs: JSON, GitHub's annotations, and SARIF."""

import json
import os
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from aidcard.diagnostics import CODES, Finding

_FIELDS = ("code", "severity", "file", "line", "column", "message", "hint")


def as_json(findings: Sequence[Finding]) -> str:
    records = [{name: getattr(finding, name) for name in _FIELDS} for finding in findings]
    return json.dumps({"diagnostics": records}, indent=2)


def as_github(findings: Sequence[Finding]) -> str:
    """Workflow commands. A game's own text must not be able to end one and start another."""

    def escaped(text: str, signs: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in signs else c for c in text)

    lines = []
    for each in findings:
        level = "notice" if each.severity == "note" else each.severity
        file = escaped(_from_here(each.file).as_posix(), "%\r\n:,")
        text = escaped(f"{each.message}\n{each.hint}", "%\r\n")
        lines.append(
            f"::{level} file={file},line={each.line},col={each.column},title={each.code}::{text}"
        )
    return "\n".join(lines)


def as_sarif(findings: Sequence[Finding]) -> str:
    """SARIF 2.1.0."""
    rules = [
        {
            "id": name,
            "shortDescription": {"text": code.meaning},
            "help": {"text": code.advice},
            "defaultConfiguration": {"level": code.severity},
        }
        for name, code in CODES.items()
    ]
    driver = {"name": "aidcard", "version": version("aidcard"), "rules": rules}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in findings],
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=2)


def _result(finding: Finding) -> dict[str, object]:
    path = _from_here(finding.file)
    place = {
        "artifactLocation": {
            "uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())
        },
        "region": {"startLine": finding.line, "startColumn": finding.column},
    }
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": {"text": f"{finding.message}\n{finding.hint}"},
        "locations": [{"physicalLocation": place}],
    }


def _from_here(file: str) -> Path:
    """Both formats want a path from the repository's root, where a workflow runs."""
    path = Path(os.path.normpath(file))
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


FORMATS: dict[str, Callable[[Sequence[Finding]], str]] = {
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
}
