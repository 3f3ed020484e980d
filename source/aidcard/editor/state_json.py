"""Describes the open game's documents, pages and findings as JSON for the browser."""

import os
from dataclasses import asdict, replace
from itertools import islice

from aidcard.diagnostics import Finding
from aidcard.editor.fixes import Fixer
from aidcard.editor.preview.results import INDEX, Page
from aidcard.editor.preview.state import PreviewState
from aidcard.editor.workspace import OpenGame
from aidcard.project.games import has_errors
from aidcard.web.rich import JsonObject

_MAX_FINDINGS, _MAX_FIXES = 300, 6


def state_json(game: OpenGame, viewed: str) -> JsonObject:
    """Return the state, with pages only for the `viewed` document."""
    session, state, pending = game.session, game.updater.state, game.pending
    folder = f"{session.file.parent}{os.sep}"
    with state.condition:
        described, findings = _preview(state, viewed), state.findings
    snapshot = session.latest()
    fixer = Fixer(snapshot.game, findings)
    return described | {
        "mode": game.mode,
        "language": game.updater.language,
        "file": str(session.file),
        "folder": folder,
        "version": snapshot.version,
        "canUndo": bool(session.undoable),
        "canRedo": bool(session.redoable),
        "findings": [_finding(finding, folder, fixer) for finding in findings[:_MAX_FINDINGS]],
        "imported": pending and {"canAdd": bool(pending.previous)},
    }


def _preview(state: PreviewState, viewed: str) -> JsonObject:
    version, documents = state.version, []
    if version:
        reference = {"id": INDEX, "kind": "web", "title": "Web reference"}
        documents = [*map(asdict, version.documents), reference]
    if viewed not in (*state.document_ids, *(version.pages if version else ())):
        viewed = documents[0]["id"] if documents else ""
    file = state.files.get(viewed)
    shown = {
        "id": viewed,
        "digest": file.digest if file else "",
        "outdated": bool(file and file.outdated),
        "pages": [_page(each.page, each.save) for each in file.pages] if file else [],
    }
    return {
        "stamp": state.stamp,
        "title": version.title if version else "",
        "draft": bool(version and version.options.draft),
        "checked": state.last_checked_save,
        "good": state.last_good_save,
        "busy": state.busy,
        "unplaced": version.unplaced if version else (),
        "documents": [document | _status(state, document["id"]) for document in documents],
        "viewed": shown | _status(state, viewed),
    }


def relative(finding: Finding, folder: str) -> Finding:
    """Make the paths in a finding relative to `folder`, which must end with a separator."""
    file, message = finding.file.removeprefix(folder), finding.message.replace(f"`{folder}", "`")
    return replace(finding, file=file, message=message)


def _finding(finding: Finding, folder: str, fixer: Fixer) -> JsonObject:
    fields = vars(relative(finding, folder))
    node = fixer.node_of(finding)
    return {name: value for name, value in fields.items() if not name.startswith("_")} | {
        "length": finding._length,
        "face": finding._overflow and finding._overflow.face,
        "at": node.at if node else None,
        "fixes": list(islice(fixer.fixes(finding), _MAX_FIXES)),
    }


def _status(state: PreviewState, name: str) -> JsonObject:
    file = state.files.get(name)
    return {
        "save": file.save if file else 0,
        "current": state.is_current(name),
        "hasErrors": bool(file and has_errors(file.findings)),
    }


def _page(page: Page, save: int) -> JsonObject:
    return {
        "save": save,
        "fingerprint": page.fingerprint,
        "sources": page.sources_digest,
        "name": page.name,
        "width": page.width,
        "height": page.height,
        "fontSize": page.font_size,
        "fullness": page.fullness,
        "items": page.items,
        "retyped": page.retyped,
    }
