"""Routes that only read."""

import io
import os

from flask import Response, abort, request, send_from_directory
from werkzeug.exceptions import HTTPException

from aidcard.analysis.index import GameIndex
from aidcard.editor.actions.base import model_of
from aidcard.editor.forms import format_json
from aidcard.editor.preview.results import Page, PreviewFile
from aidcard.editor.routes.base import as_json, blueprint, open_game, workspace
from aidcard.editor.shops import as_printed
from aidcard.editor.source_json import source_json
from aidcard.editor.state_json import state_json
from aidcard.editor.workspace import OpenGame
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.pictures import PageCrop, picture
from aidcard.layout.drawing import Rect
from aidcard.model.bundled_pictures import bundled_picture, icon_names
from aidcard.project.games import check_context
from aidcard.resources import LAYOUTS
from aidcard.runtime.pdfium_lock import PDFIUM_LOCK
from aidcard.tasks.odds import NoSuchOdds, OddsQuery, odds_in
from aidcard.text.font_file import Font
from aidcard.theme.filters import font_face
from aidcard.web.rich import JsonObject

# A game's page is self-contained. Service workers are blocked: they could cache an old preview.
_WEB_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; worker-src 'none'; form-action 'none'; frame-ancestors 'self'"
)
_CACHEABLE = {"Cache-Control": "private, max-age=600, immutable"}
# In seconds.
_MAX_WAIT = 25
_MAX_PIXELS, _MAX_ICONS = 5000, 120


@blueprint.get("/")
@blueprint.get("/app/<name>")
def _application(name: str = "index.html") -> Response:
    # Windows may have other types for these endings in its registry.
    kind = {"js": "text/javascript", "css": "text/css", "html": "text/html"}.get(
        name.split(".")[-1]
    )
    return send_from_directory(LAYOUTS / "editor" / "app", name, mimetype=kind)


@blueprint.get("/app/fonts/<name>")
def _bundled_font(name: str) -> Response:
    return send_from_directory(LAYOUTS / "fonts", name, max_age=600)


@blueprint.get("/format")
def _format() -> Response:
    return as_json(format_json())


@blueprint.get("/state")
def _state() -> Response:
    """Answer as soon as the state's stamp differs from `after`."""
    state, viewed = workspace().state, _viewed()
    with state.condition:
        state.viewed = viewed
        state.condition.notify_all()
        state.condition.wait_for(lambda: state.stamp != request.args.get("after"), _MAX_WAIT)
    # The stamp is read first, so that a game which opens just now is not missed.
    stamp, game = workspace().state.stamp, workspace().game
    return as_json(state_json(game, _viewed()) if game else {"stamp": stamp, "mode": "start"})


def _viewed() -> str:
    """Return the wanted document. An imported rulebook comes before the card with its tables."""
    game = workspace().game
    books = game.pending.result.made.get("books", []) if game and game.pending else []
    return request.args.get("viewed") or next(iter(books), "")


@blueprint.get("/source")
def _source() -> Response:
    return as_json(described_source(open_game()))


def described_source(game: OpenGame) -> JsonObject:
    session = game.session
    with session.lock:
        now, folder = session.current(), session.file.parent
        texts = {str(path): session.text_of(path) for path in now.contents}
    names = {name: os.path.relpath(name, folder) for name in texts}
    files = [{"path": name, "name": names[name], "text": text} for name, text in texts.items()]
    return {"version": now.version, "files": files, "game": now.game and source_json(now.game)}


def _find_page(document: str, key: str) -> tuple[PreviewFile, int, Page]:
    state = open_game().updater.state
    with state.condition:
        file = state.files.get(document)
        pdfs = [file.shown, *(p.pdf for p in file.ahead.values()), file.previous] if file else []
    for pdf in pdfs:
        for n, page in enumerate(pdf.pages):
            if key in (page.fingerprint, page.sources_digest):
                return pdf, n, page
    # A newer page has replaced it, and the browser will ask for that one next.
    raise HTTPException(response=Response(status=204))


@blueprint.get("/picture/<document>/<fingerprint>")
def _picture(document: str, fingerprint: str) -> Response:
    """Render a page as JPEG, which is five times faster than PNG and looks the same."""
    pdf, n, page = _find_page(document, fingerprint)
    width = min(max(request.args.get("width", 1000, int), 1), _MAX_PIXELS)
    crop = PageCrop("", "", pdf.data, n, Rect(0, 0, page.width, page.height), page.font_size)
    with PDFIUM_LOCK:
        image = picture(ExportBundle(), crop, width, longest=_MAX_PIXELS)
    if (shop := request.args.get("shop")) and (game := open_game().session.current().game):
        image = as_printed(image, shop, model_of(game))
    image.save(data := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    return Response(data.getvalue(), mimetype="image/jpeg", headers=_CACHEABLE)


@blueprint.get("/sources/<document>/<digest>")
def _sources(document: str, digest: str) -> Response:
    sources = _find_page(document, digest)[2].sources
    return Response(sources, mimetype="application/json", headers=_CACHEABLE)


@blueprint.get("/web/<name>.html")
def _web_page(name: str) -> Response:
    page = open_game().updater.web_page(f"{name}.html")
    headers = {"Content-Security-Policy": _WEB_POLICY}
    return Response(page.data, headers=headers) if page and page.data else abort(404)


@blueprint.get("/web/<name>.pdf")
def _pdf(name: str) -> Response:
    state = open_game().updater.state
    with state.condition:
        state.condition.wait_for(
            lambda: name not in state.document_ids or state.is_current(name), _MAX_WAIT
        )
        file = state.files.get(name) if name in state.document_ids else None
    return pdf_response(file.shown.data) if file and file.shown.data else abort(404)


def pdf_response(data: bytes) -> Response:
    # The usual policy would stop the browser's PDF viewer.
    headers = {"Content-Security-Policy": "frame-ancestors 'self'"}
    return Response(data, mimetype="application/pdf", headers=headers)


def _fonts() -> list[Font]:
    game = open_game().session.current().game
    return check_context(game.loaded).fonts.all if game else []


@blueprint.get("/fonts.css")
def _font_faces() -> Response:
    faces = (font_face(font, f"font/{hash(font.data):x}") for font in _fonts())
    return Response("".join(faces), mimetype="text/css")


@blueprint.get("/font/<key>")
def _font(key: str) -> Response:
    data = next((font.data for font in _fonts() if f"{hash(font.data):x}" == key), None)
    return Response(data, mimetype="font/ttf", headers=_CACHEABLE) if data else abort(404)


@blueprint.get("/odds")
def _odds() -> Response:
    open_ = open_game()
    game = open_.trial or open_.session.current().game
    table, modifier = request.args.get("table", ""), request.args.get("modifier", 0, int)
    query = OddsQuery(table=table, column=None, row=None, part=None, modifier=modifier)
    try:
        columns = odds_in(GameIndex(model_of(game)), query).columns if game else []
    except NoSuchOdds:
        columns = []
    chances = [
        {
            "key": f"{c.key} {c.part}".strip(),
            "chances": [(k, float(p)) for k, p in c.chances.items()],
        }
        for c in columns
    ]
    return as_json(chances)


@blueprint.get("/icons")
def _icons() -> Response:
    words = request.args.get("words", "").casefold().split()
    names = sorted((n for n in icon_names() if all(word in n for word in words)), key=len)
    pictures = ((name, bundled_picture(f"icon:{name}")) for name in names[:_MAX_ICONS])
    return as_json([{"name": name, "svg": picture.data.decode()} for name, picture in pictures])
