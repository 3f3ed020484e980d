"""Routes that change the open game. Most answer with the game's new source."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec
from flask import Response, abort, request

from aidcard.editing import EditError
from aidcard.editor.actions import AnyAction
from aidcard.editor.actions.items import SetValue
from aidcard.editor.finishing import ReleaseCopy, store_release
from aidcard.editor.routes.base import (
    NameBody,
    as_json,
    blueprint,
    body,
    editable_game,
    refusal,
    workspace,
)
from aidcard.editor.routes.viewing import described_source
from aidcard.editor.uploads import store
from aidcard.editor.workspace import OpenGame
from aidcard.model.base import ParseError
from aidcard.project.overrides import new_record, record_quietly
from aidcard.resources import LAYOUTS, font_families
from aidcard.syntax.files import root_of
from aidcard.tasks.link import link


class _Edit(msgspec.Struct):
    version: str
    action: AnyAction | None


class _Retyped(msgspec.Struct):
    book: str
    at: str
    text: str


class _FileText(msgspec.Struct):
    path: str
    text: str
    was: str


def _changed(game: OpenGame) -> Response:
    return _answer(game, _saved(game))


def _saved(game: OpenGame) -> int:
    """Tell the preview that the files have changed, and return the number of this save."""
    game.trial = None
    if current := game.session.current().game:
        with suppress(ParseError):
            record_quietly(new_record(current.loaded))
    return game.updater.refresh()


def _answer(game: OpenGame, save: int, select: str | None = None, warning: str = "") -> Response:
    source = described_source(game)
    return as_json({"save": save, "select": select, "warning": warning, "source": source})


@blueprint.post("/edit")
def _edit() -> Response:
    game, edit = editable_game(), body(_Edit)
    action = edit.action or abort(400)
    with game.updater.saving, game.session.lock:
        before = game.session.current().game
        select = game.session.apply(action, edit.version)
        save = _saved(game)
    return _answer(game, save, select, action.warning(before) if before else "")


@blueprint.post("/try")
def _try() -> Response:
    """Show the pages as they would be after an edit, without saving it; or stop showing one."""
    game, edit = editable_game(), body(_Edit)
    done, changes = game.session.tried(edit.action, edit.version) if edit.action else (None, {})
    game.trial = done.game if done else None
    return as_json({"save": game.updater.refresh(changes)})


@blueprint.post("/retype")
def _retype() -> Response:
    """Show a text of a book on its page. That is much quicker than trying or saving it."""
    game, typed = editable_game(), body(_Retyped)
    return as_json({"shown": game.updater.retype(typed.book, typed.at, typed.text)})


@blueprint.post("/undo")
def _undo() -> Response:
    (game := editable_game()).session.undo()
    return _changed(game)


@blueprint.post("/redo")
def _redo() -> Response:
    (game := editable_game()).session.redo()
    return _changed(game)


@blueprint.post("/file")
def _file() -> Response:
    game, file = editable_game(), body(_FileText)
    game.session.write(Path(file.path), file.text, file.was)
    return _changed(game)


@blueprint.post("/link-numbers")
def _link_numbers() -> Response:
    session = (game := editable_game()).session
    with session.recording():
        link(str(session.file), root=session.root)
    return _changed(game)


def _folders(at: str) -> tuple[Path, Path]:
    """Return the game's root, and the folder of the YAML file in which an address is typed."""
    session = editable_game().session
    game = session.current().game
    span = game.loaded.places.span(at) if game else None
    file = (
        Path(span.source.name)
        if game and span and not game.loaded.is_inherited(span)
        else session.file
    )
    return root_of(session.file, session.root), file.parent


@blueprint.post("/upload")
def _upload() -> Response:
    folders = _folders(request.args.get("at", ""))
    return as_json({"name": store(*folders, request.args.get("name", ""), request.get_data())})


@blueprint.post("/copy-font")
def _copy_font() -> Response:
    """Copy one of aidcard's font families into the game's folder, with its licence."""
    (root, folder), family = _folders("theme"), body(NameBody).name
    fonts = font_families().get(family) or abort(404)
    names = [store(root, folder, font.name, font.read_bytes()) for font in fonts]
    licence = (folder / names[0]).with_name(f"{family}-OFL.txt")
    if not licence.is_symlink() and not licence.exists():
        shutil.copyfile(LAYOUTS / "fonts" / licence.name, licence)
    return as_json({"names": names})


@blueprint.post("/release")
def _release() -> Response:
    """Name the current revision, keep a copy of it, and list it under `revisions`."""
    session, name = (game := editable_game()).session, body(NameBody).name.strip()
    if not name:
        raise EditError("the revision needs a name", "type one, such as First edition")
    session.apply(SetValue(at="revision", value=name), session.current().version)
    if (copy := workspace().make(session, ReleaseCopy())).errors:
        return refusal("the game has an error, so it cannot be released", copy.errors[0])
    folder, action = store_release(session.file, name, copy)
    try:
        session.apply(action, session.current().version)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return _changed(game)
