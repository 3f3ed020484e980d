"""Describes the sources of an import and its records as JSON for the browser."""

import os
import re
from pathlib import Path

from aidcard.editor.workspace import PendingImport
from aidcard.importers.records import Record
from aidcard.importers.report import ranked, summary
from aidcard.web.rich import JsonObject

_MAX_THINGS = 30
# The editor has buttons in place of the command's options.
_OPTION = re.compile(r"; (?:use|give|see) `--.*")


def review_json(pending: PendingImport) -> JsonObject:
    result, folder = pending.result, Path(pending.sources[0]).parent
    prefix = f"{folder}{os.sep}"

    def described(record: Record) -> JsonObject:
        return {
            "id": record.id,
            "kind": record.kind.name.lower(),
            "file": record.at.file.removeprefix(prefix),
            "line": record.at.line,
            "page": record.at.page,
            "box": record.at.box and [round(end, 1) for end in record.at.box],
            "message": _OPTION.sub("", record.words(_MAX_THINGS)).replace(prefix, ""),
            "subject": record.subject,
            "chosen": record.chosen,
            "alternatives": record.alternatives,
            "corrected": record.id in pending.corrections,
        }

    return {
        "key": folder.name,
        "summary": summary(result.comparison),
        "files": [
            {"name": Path(path).name, "pages": result.pages.get(path, [])}
            for path in pending.sources
        ],
        "records": list(map(described, result.records)),
        "groups": [
            {"title": kind.value, "ids": [record.id for record in group]}
            for kind, group in ranked(result.records).items()
        ],
    }
