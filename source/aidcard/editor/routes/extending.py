"""Routes for a game that extends another: its overrides, and starting such a game."""

import os

from flask import Response

from aidcard.diff.matching import changed_words
from aidcard.editing import EditableGame, EditError, writer
from aidcard.editor.actions.base import unique
from aidcard.editor.routes.base import (
    NameBody,
    as_json,
    blueprint,
    body,
    editable_game,
    open_game,
    workspace,
)
from aidcard.editor.uploads import safe_name
from aidcard.loader.extending.overrides import Override
from aidcard.project.overrides import new_record, override_statuses, save_record
from aidcard.project.saving import save_changes
from aidcard.syntax import files

_MARKER_TEXT = (
    b"The games in the folders below this one are a series, and may use each other's files.\n"
)


@blueprint.get("/overrides")
def _overrides() -> Response:
    game = open_game().session.current().game
    statuses = override_statuses(game.loaded) if game else []
    listed = [
        {
            "name": status.override.name,
            "kind": status.override.kind,
            "at": _address(game, status.override),
            "text": status.override.text,
            "base": status.override.base_text,
            "isOwn": status.is_own,
            "state": status.state,
            "change": changed_words(status.recorded or "", status.override.base_text or "")
            if status.is_flagged
            else [],
        }
        for status in statuses
        if game and status.is_listed
    ]
    return as_json({"overrides": listed})


def _address(game: EditableGame, override: Override) -> str:
    """Return the place in the merged game that an override leads to, or its block."""
    span, nodes = override.span, game.tree.nodes.values()
    inside = (
        node
        for node in nodes
        for own in filter(None, (node.key_span, node.span))
        if node.parent and own.source is span.source
        if (span.line, span.column) <= (own.line, own.column) <= (span.end_line, span.end_column)
    )
    block = "/".join(override.name.split("/")[:2])
    return next((node.at for node in inside), block if block in game.tree.nodes else "")


@blueprint.post("/accept")
def _accept() -> Response:
    """Record that the author has seen how the base has changed under one override."""
    if current := (game := editable_game()).session.current().game:
        save_record(new_record(current.loaded, [body(NameBody).name]))
    return as_json({"save": game.updater.refresh()})


@blueprint.post("/extend")
def _extend() -> Response:
    """Start an expansion in a folder inside the open game's, and open it."""
    session, title = editable_game().session, body(NameBody).name.strip()
    if not title:
        raise EditError("the expansion needs a title", "type one; you can change it later")
    home = session.file.parent
    taken = {path.name.casefold() for path in home.iterdir()} | {"translations", "layouts", "build"}
    file = home / unique(safe_name(title.lower(), "expansion"), taken, "-") / "game.yaml"
    if files.is_general(home.resolve()):
        raise EditError("this game has no folder of its own", "move it into one, and open it again")
    base = ".." if session.file.name == "game.yaml" else f"../{session.file.name}"
    new = {file: writer.write({"format": "1", "extends": base, "title": title}).encode()}
    if not files.series_folder(file) and not os.path.lexists(marker := home / files.SERIES_MARKER):
        new[marker] = _MARKER_TEXT
    save_changes({path: (b"", data) for path, data in new.items()})
    workspace().open(file, session.root)
    return as_json({})
