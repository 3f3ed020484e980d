"""Routes that open and create games, and that make files to download."""

import secrets
from pathlib import Path

import msgspec
from flask import Response, abort, request

from aidcard.editing import EditError
from aidcard.editor import starting
from aidcard.editor.finishing import AnyJob
from aidcard.editor.routes.base import as_json, blueprint, body, open_game, workspace
from aidcard.editor.routes.viewing import pdf_response
from aidcard.editor.workspace import Workspace
from aidcard.project.games import find_game
from aidcard.resources import bundled_games

_KEPT_DOWNLOADS = 8


class _Path(msgspec.Struct):
    path: str


class _NewGame(msgspec.Struct):
    # A template or an example. Without one, the open example or import is copied.
    start: str | None
    title: str
    folder: str


class _Make(msgspec.Struct):
    job: AnyJob


def editing_workspace() -> Workspace:
    """Return the workspace, unless it is that of `serve`, which shows only its one game."""
    return abort(403) if workspace().read_only else workspace()


@blueprint.get("/start")
def _start() -> Response:
    editing_workspace()
    folder, recent = str(starting.usual_folder()), starting.recent_games()
    return as_json({"folder": folder, "recent": recent, "examples": list(bundled_games())})


@blueprint.get("/folder")
def _folder() -> Response:
    editing_workspace()
    return as_json(starting.listing(Path(request.args["path"]).expanduser().absolute()))


@blueprint.post("/open")
def _open() -> Response:
    editor, (_, file) = editing_workspace(), find_game(body(_Path).path)
    if not file.is_file() or file.suffix not in (".yaml", ".yml"):
        raise EditError("there is no game there", "choose a folder that has a game.yaml file")
    editor.open(file.absolute())
    return as_json({})


@blueprint.post("/create")
def _create() -> Response:
    editor, new = editing_workspace(), body(_NewGame)
    if not new.title.strip():
        raise EditError("the game needs a title", "type one; you can change it later")
    if not new.start and open_game().mode == "edit":
        abort(400)
    start = new.start or open_game().session.file.parent
    editor.open(starting.create(start, new.title, Path(new.folder).expanduser().absolute()))
    return as_json({})


@blueprint.post("/close")
def _close() -> Response:
    editing_workspace().close_game()
    return as_json({})


@blueprint.post("/quit")
def _quit() -> Response:
    editing_workspace().quit.set()
    return as_json({})


@blueprint.post("/make")
def _make() -> Response:
    made, downloads = workspace().make(open_game().session, body(_Make).job), workspace().downloads
    downloads[key := secrets.token_hex(6)] = made.files
    for old in list(downloads)[:-_KEPT_DOWNLOADS]:
        downloads.pop(old, None)
    files = [{"name": name, "size": len(data)} for name, data in made.files.items()]
    said = {"remarks": made.remarks, "warnings": made.warnings, "errors": made.errors}
    return as_json({"key": key, "files": files, **said})


@blueprint.get("/download/<key>/<name>")
def _download(key: str, name: str) -> Response:
    data = workspace().downloads.get(key, {}).get(name) or abort(404)
    if name.endswith(".pdf"):
        return pdf_response(data)
    headers = {"Content-Disposition": "attachment"}
    return Response(data, mimetype="application/octet-stream", headers=headers)
