"""Routes that import files, show them beside the result, and correct the importer's guesses."""

from pathlib import Path, PureWindowsPath

import msgspec
from flask import Response, abort, request

from aidcard.editor.actions.base import unique
from aidcard.editor.import_json import review_json
from aidcard.editor.routes.base import as_json, blueprint, body, open_game
from aidcard.editor.routes.opening import editing_workspace
from aidcard.editor.uploads import safe_name
from aidcard.editor.workspace import PendingImport
from aidcard.tasks.import_pictures import PICTURE_ENDINGS

# In pixels.
_PAGE_WIDTH = 1300


class _Correction(msgspec.Struct):
    guess: str
    choice: str


def _pending() -> PendingImport:
    return open_game().pending or abort(404)


@blueprint.post("/import")
def _import() -> Response:
    editor, files = editing_workspace(), dict[str, bytes]()
    for file in request.files.getlist("files"):
        typed = PureWindowsPath(file.filename or "")
        stem = unique(safe_name(typed.stem, "file"), {Path(name).stem for name in files}, "-")
        if typed.suffix.lower() in PICTURE_ENDINGS:
            stem = safe_name(typed.stem, "file")
        files[f"{stem}.{safe_name(typed.suffix, 'txt')}"] = file.read()
    editor.preview_import(files or abort(400))
    return as_json({})


@blueprint.get("/import-review")
def _review() -> Response:
    return as_json(review_json(_pending()))


@blueprint.get("/import-page/<name>/<int:number>")
def _page(name: str, number: int) -> Response:
    from aidcard.importers.readers.pdf import page_picture

    pending = _pending()
    source = next((path for path in pending.sources if Path(path).name == name), "")
    if not 0 < number <= len(pending.result.pages.get(source, ())):
        abort(404)
    picture = page_picture(Path(source).read_bytes(), number, _PAGE_WIDTH)
    return Response(
        picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=600"}
    )


@blueprint.post("/correct-import")
def _correct() -> Response:
    correction = body(_Correction)
    editing_workspace().correct_import(correction.guess, correction.choice)
    return as_json({})


@blueprint.post("/add-import")
def _add_import() -> Response:
    editing_workspace().add_import()
    return as_json({})
