"""Resolve what a page shows around its panels: the title band and the footer."""

import re
from dataclasses import dataclass, replace

from aidcard.document.change_marks import CHANGED, CUT
from aidcard.document.inline import Inline, Inlines, plain, spaced
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.assets import Image
from aidcard.model.base import Element
from aidcard.model.card import Card
from aidcard.model.colours import Colour

DOT = (Inline(" · "),)


@dataclass(frozen=True)
class Frame:
    game: Inlines
    title: Inlines
    revision: Inlines
    footer: Inlines
    # The footer without the revision.
    unrevised: Inlines
    language: str
    draft: bool = False
    # For the QR code.
    url: str = ""
    # The band's colour, on the card of a side that has a colour.
    colour: Colour | None = None
    logo: Image | None = None
    wordmark: Image | None = None
    banner: Image | None = None
    background: Image | None = None
    footer_logos: tuple[Image, ...] = ()

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (plain(self.game), plain(self.title))))


def resolve_frame(
    context: DocumentContext, card: Card | None, draft: bool, builder: PanelBuilder | None = None
) -> Frame:
    """Resolve the frame. Pass a `builder` to share footnote signs with nearby text."""
    game, builder = context.index.game, builder or PanelBuilder(context, Element())
    name = builder.words(game.title)
    title = builder.words(card.title) if card else ()
    if side := card and card.side and context.index.sides.get(card.side[0].name):
        if context.index.plain(side.title) not in plain(title):
            title = spaced(title, builder.words(side.title), gap=DOT)
        title += builder.mark(side)
    title += context.marker.signs(card.at) if card and context.marker else ()
    revision = builder.words(game.revision)
    # `1.2` and `3b` need a word before them; `2nd edition` has its own.
    if plain(revision)[:1].isdigit() and not re.search(r"[^\W\d]{3}", plain(revision)):
        revision = spaced(builder.phrase("revision"), revision)
    basic = builder.phrase("no-optional-rules") if card and not card.optional_rules else ()
    faces = card.faces.values() if card else ()
    owners = [game, card, *faces, *(place for face in faces for place in face.blocks)]
    # The frame has no room for footnotes, so `unsure` notes are printed in the footer.
    doubts = [builder.unsure_note(owner.unsure) for owner in owners if owner and owner.unsure]
    credit = tuple(
        replace(word, text=word.text.replace("© ", "©\xa0")) for word in builder.words(game.credit)
    )
    rest = [basic, credit, builder.phrase("icon-credit") if game.uses_our_icons else (), *doubts]
    rest += (spaced((sign,), reason) for sign, reason in builder.reasons())
    if marker := context.marker:
        key = builder.phrase(
            "differences-key" if marker.is_own else "errata-key" + "-struck" * marker.strikes,
            old=marker.since,
            cut=CUT,
            changed=CHANGED,
        )
        revision = spaced(revision, key, gap=DOT)
    theme, picture = game.theme, context.assets.picture
    return Frame(
        game=name,
        title=title,
        revision=revision,
        footer=spaced(name, revision, *rest, gap=DOT),
        unrevised=spaced(name, *rest, gap=DOT),
        language=game.language.replace("_", "-") or "en",
        draft=draft,
        url=game.url.source if game.url else "",
        colour=game.colour(side.colour) if side else None,
        logo=picture(theme.logo),
        wordmark=picture(theme.wordmark),
        banner=picture((card.banner if card else None) or theme.banner),
        background=picture(theme.background),
        footer_logos=tuple(filter(None, map(picture, theme.footer_logos))),
    )
