"""Routes for the view that shows a translation beside its pages."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from flask import Response, abort, request

from aidcard.diff.matching import changed_words
from aidcard.editor.actions.base import model_of
from aidcard.editor.routes.base import as_json, blueprint, body, editable_game, open_game
from aidcard.editor.uploads import safe_name
from aidcard.editor.workspace import OpenGame
from aidcard.loader import LoadedGame
from aidcard.locales import name_of
from aidcard.model.phrases import languages
from aidcard.project.games import CheckedGame, check_context
from aidcard.project.languages import source_language, translations_of
from aidcard.project.saving import save_changes
from aidcard.tasks.translate import Translated, TranslationFile, spreadsheet
from aidcard.translation.catalog import Key
from aidcard.translation.terms import term_mismatches
from aidcard.translation.updating import EntryNotes, in_reading_order
from aidcard.web.rich import JsonObject


class _Language(msgspec.Struct):
    # Empty for the game's own language.
    code: str


class _Text(msgspec.Struct):
    text: str
    context: str
    translation: str
    was: str


def _loaded(game: OpenGame) -> LoadedGame:
    return game.session.current().valid_game().loaded


def _file(game: OpenGame, code: str = "") -> TranslationFile:
    code, loaded = code or game.updater.language or abort(400), _loaded(game)
    return TranslationFile(CheckedGame(loaded, check_context(loaded), ()), code, game.session.root)


@contextmanager
def _changing() -> Iterator[TranslationFile]:
    """Save what the `with` block does to the translation on view, as one step of undo."""
    session = (game := editable_game()).session
    with session.lock:
        yield (file := _file(game))
        file.update()
        session.save(file.changes())
    game.updater.refresh()


@blueprint.get("/languages")
def _languages() -> Response:
    game = open_game().session.current().valid_game()
    own, started = source_language(model_of(game)), translations_of(game.loaded)
    others = [code for code in languages() if code not in (own, *started)]

    def named(*codes: str) -> list[JsonObject]:
        return [{"code": code, "name": name_of(code, "en")} for code in codes]

    return as_json({"own": named(own)[0], "started": named(*started), "others": named(*others)})


@blueprint.post("/language")
def _language() -> Response:
    """Show the game in a language. One that it does not have yet is started."""
    game, code = open_game(), body(_Language).code.strip()
    if code:
        file = _file(game, code)
        if (code := file.language) not in translations_of(_loaded(game)):
            editable_game()
            file.update()
            save_changes(file.changes())
    game.updater.language = code
    return as_json({"save": game.updater.refresh()})


@blueprint.get("/translation")
def _translation() -> Response:
    status = _file(game := open_game()).status
    notes = EntryNotes(status)
    terms = {found.text.message.key: found.term for found in term_mismatches(status)}
    texts = []
    for text in in_reading_order(status.texts.values(), _loaded(game)):
        message, key, earlier = text.message, text.message.key, text.earlier_text
        problem = text.difference and f"this {text.difference}, so it is not printed"
        if term := terms.get(key):
            problem = f"elsewhere, “{term.key.text}” is “{term.translation}”"
        texts.append(
            {
                **key._asdict(),
                "translation": text.entry.translation if text.entry else "",
                "state": text.state,
                "problem": problem,
                "change": changed_words(earlier, key.text) if earlier else [],
                "addresses": [line.at for line in message.lines],
                "place": notes.place_of(message.lines[0]),
                "notes": notes.advice(message),
            }
        )
    return as_json({"name": name_of(status.language, "en"), "texts": texts})


@blueprint.post("/translation")
def _translate() -> Response:
    new = body(_Text)
    with _changing() as file:
        # The text may have no entry of its own yet, if its source has changed.
        file.update()
        file.translate(
            {Key(new.text, new.context): Translated(new.translation.strip(), was=new.was)}
        )
    return _translation()


@blueprint.get("/spreadsheet")
def _spreadsheet() -> Response:
    (file := _file(open_game())).update()
    name = f"{safe_name(file.status.game.title.source, 'game')}-{file.language}.xlsx"
    response = Response(spreadsheet.workbook_of(file), mimetype="application/octet-stream")
    response.headers.set(
        "Content-Disposition", "attachment", filename=name.encode("ascii", "ignore").decode()
    )
    return response


@blueprint.post("/spreadsheet")
def _take_spreadsheet() -> Response:
    with tempfile.TemporaryDirectory() as folder, _changing() as file:
        (path := Path(folder, "spreadsheet.xlsx")).write_bytes(request.get_data())
        count = file.translate(spreadsheet.read_workbook(path, file.language))
    return as_json({"count": count})
