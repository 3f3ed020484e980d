"""Render a card's page, a game's reference, the errata, and the front page of several games."""

import base64
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote

from aidcard.document.card import CardDocument
from aidcard.document.frame import Frame
from aidcard.document.inline import Inline
from aidcard.document.panel import Panel
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.chart.content import DrawnChart
from aidcard.layout.chart.draw import EDGE
from aidcard.layout.context import LayoutContext
from aidcard.layout.piece import PanelPiece
from aidcard.model.phrases import Phrases
from aidcard.model.theme import Theme
from aidcard.text.fonts import Fonts
from aidcard.theme.palette import palette_of
from aidcard.theme.templates import ThemeTemplates
from aidcard.web.reference import WebReference
from aidcard.web.scripts import WORKER, as_json, script
from aidcard.web.shell import web_page

# In points: the font size, and the usual widths of a browser's column and page.
_SIZE, _COLUMN, _PAGE = 11.0, 275.0, 800.0
_HEIGHT = 1100.0
# The width of a phone's panel, in em, if its text may get a little smaller.
_PHONE = 27.0
# A panel of more units than this may run on into the next column.
_MAX_UNSPLIT_UNITS = 30


@dataclass(frozen=True)
class Listing:
    """A game on the front page."""

    folder: str
    title: str
    revision: str
    language: str
    colour: str


def card_page(card: CardDocument, fonts: Fonts, theme: ThemeTemplates) -> bytes:
    lay_out = partial(_lay_out_whole, LayoutContext(fonts, theme.say))
    faces = [[lay_out(panel) for panel in face.panels] for face in card.faces]
    for pieces, face in zip(faces, card.faces, strict=True):
        if terms := card.terms.panel(card.terms.used_in(face.panels)):
            pieces.append((lay_out(terms)[0], "wide"))
    titles = [
        () if f.options.title == card.frame.title and len(faces) == 1 else f.options.title
        for f in card.faces
    ]
    return web_page(
        "pages/card.html", card.frame, fonts, theme, faces=list(zip(titles, faces, strict=True))
    )


def index_page(
    reference: WebReference,
    fonts: Fonts,
    theme: ThemeTemplates,
    pdfs: Mapping[str, bytes],
    alone: bool = False,
    offline: bool = True,
) -> bytes:
    """Render the web reference's page.

    `pdfs` has the bytes of each card's or book's PDF, by id. With `alone` they are embedded in the
    page, and otherwise linked.
    """
    links = {
        name: f"data:application/pdf;base64,{base64.b64encode(data).decode()}"
        if alone
        else f"{quote(name)}.pdf"
        for name, data in pdfs.items()
    }

    def cached(panel: Panel, *place: Hashable, caller: Callable[[], str]) -> str:
        # Don't cache with a game's templates: the page is rendered again with ours, to compare.
        if any(name.endswith(".html") for name in theme.custom):
            return caller()
        return reference.cache.get(
            panel.id, (panel.anchor, panel.title, panel.rule, *place), caller
        )

    return web_page(
        "pages/index.html",
        replace(reference.frame, title=reference.frame.revision),
        fonts,
        replace(theme, images=dict(reference.images)),
        "reference",
        reference=reference,
        pdfs=links,
        alone=alone,
        cached=cached,
        lay_out=partial(_lay_out_whole, LayoutContext(fonts, theme.say)),
        data=as_json(reference.data),
        script=script("main"),
        worker=WORKER if offline and not alone else "",
    )


def passages_page(frame: Frame, parts: object, fonts: Fonts, theme: ThemeTemplates) -> bytes:
    """Render the errata or the history. `parts` has pairs of a heading and its passages."""
    lay_out = partial(_lay_out_whole, LayoutContext(fonts, theme.say))
    return web_page("pages/errata.html", frame, fonts, theme, parts=parts, lay_out=lay_out)


def front_page(games: list[Listing]) -> bytes:
    """Render the list of games, in their language if they all have the same."""
    language = games[0].language if len({game.language for game in games}) == 1 else "en"
    defaults, say = Theme(), Phrases(language, {})
    fonts = Fonts(defaults.base)
    families = fonts.families, fonts.title_families
    theme = ThemeTemplates(
        defaults.base, palette_of(defaults), *families, say, hyphens=False, black_only=False
    )
    title = (Inline(say("web-games"), at="words/web-games"),)
    frame = Frame(title, (), (), (), (), language)
    values = {"games": games, "script": script("front"), "worker": WORKER}
    return web_page("pages/front.html", frame, fonts, theme, "web", **values)


def _lay_out_whole(context: LayoutContext, source: Panel) -> tuple[PanelPiece, str]:
    """Lay out a panel in one piece, and return the piece with its CSS class."""
    panel = lay_out_panel(source, replace(context, size=_SIZE, widest_picture=_PHONE))
    wide = panel.spans(_COLUMN, _SIZE)
    piece = PanelPiece.of(panel, range(panel.units), _PAGE if wide else _COLUMN, _SIZE, _HEIGHT)
    if isinstance(chart := piece.shape, DrawnChart):
        # A phone shows only the left of a chart, which must not be blank.
        piece = replace(piece, shape=replace(chart, draw=partial(chart.drawing.cropped, EDGE)))
    return piece, "wide" if wide else "long" if panel.units > _MAX_UNSPLIT_UNITS else ""
