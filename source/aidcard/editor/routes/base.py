"""What the routes share: the open game, JSON in and out, and errors as messages."""

from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, abort, current_app, request
from werkzeug.exceptions import HTTPException

from aidcard.diagnostics import GameError
from aidcard.editing import EditError
from aidcard.editor.workspace import OpenGame, Workspace
from aidcard.importers.parts import CannotImport
from aidcard.model.base import ParseError

T = TypeVar("T")
blueprint = Blueprint("editor", __name__)


class NameBody(msgspec.Struct):
    """The body of a request that has only a name."""

    name: str


def workspace() -> Workspace:
    current: Workspace = current_app.config["WORKSPACE"]
    return current


def open_game() -> OpenGame:
    return workspace().game or abort(404)


def editable_game() -> OpenGame:
    game = open_game()
    return game if game.mode == "edit" else abort(403)


def body(kind: type[T]) -> T:
    return msgspec.json.decode(request.get_data(), type=kind)


def as_json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def refusal(message: str, hint: str = "", conflict: bool = False) -> Response:
    """Answer a request that was understood, but cannot be done. Browsers log other statuses."""
    return as_json({"error": message, "hint": hint, "conflict": conflict})


def http_error(error: HTTPException) -> Response:
    message = "the file is too large" if error.code == 413 else error.name
    return as_json({"error": message, "hint": "", "conflict": False}, error.code or 500)


@blueprint.errorhandler(EditError)
@blueprint.errorhandler(ParseError)
def _refused(error: EditError | ParseError) -> Response:
    return refusal(str(error), error.hint, error.code == "conflict")


@blueprint.errorhandler(GameError)
def _game_error(error: GameError) -> Response:
    first = next((f for f in error.findings if f.severity == "error"), error.findings[0])
    return refusal(first.message, first.hint)


@blueprint.errorhandler(CannotImport)
def _cannot_import(error: CannotImport) -> Response:
    return refusal(error.message, error.hint)


@blueprint.errorhandler(OSError)
def _system_error(error: OSError) -> Response:
    hint = "check that you may use that folder, and that the disk has room"
    return refusal(f"{error.filename or 'a file'}: {error.strerror}", hint)


@blueprint.errorhandler(msgspec.MsgspecError)
def _bad_request(error: msgspec.MsgspecError) -> Response:
    return as_json({"error": str(error), "hint": "", "conflict": False}, 400)
