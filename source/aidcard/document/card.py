"""Resolve a card: its frame, the panels of each face, and the terms that the panels use."""

from dataclasses import dataclass, replace

from aidcard.document.blocks import resolve_block
from aidcard.document.frame import Frame, resolve_frame
from aidcard.document.inline import Inlines, without_footnote_signs
from aidcard.document.panel import Panel
from aidcard.document.resolver import DocumentContext, TextResolver
from aidcard.document.terms import CardTerms, resolve_terms
from aidcard.document.variant import CardVariant, redirected_jumps
from aidcard.model.assets import Image
from aidcard.model.base import Block
from aidcard.model.card import SMALL_CARD, Card, Face, Place


@dataclass(frozen=True)
class Placement:
    """Where the author wants a panel. A zero or an empty string leaves that to the layout."""

    span: int = 0
    column: int = 0
    # `column` or `page`, if the panel must start a new column or page.
    opens: str = ""
    fold: int = 0

    @property
    def steered(self) -> bool:
        return bool(self.span or self.column)


@dataclass(frozen=True)
class FaceOptions:
    """What the author has chosen for one face, or for all the pages of `blocks`."""

    at: str
    # `front`, `inside` or `back`. `name` is its printed name, on a card with several faces.
    key: str
    name: str
    # Width and height in points.
    size: tuple[float, float]
    # None for as many pages as needed.
    pages: int | None
    any_order: bool
    # The author's column widths, and font size limits in points; empty and zero if not given.
    shares: tuple[float, ...]
    type_sizes: tuple[float, float]
    # The game has no `cards`, so the default card may be rotated to fit a wide table.
    may_turn: bool
    # `code` prints the QR code. `room` only leaves space, to match the front across a fold.
    qr: str
    # The face's own title and banner, in place of the card's.
    title: Inlines
    banner: Image | None

    @property
    def spread(self) -> bool:
        return self.key == "inside"


@dataclass(frozen=True)
class FaceContent:
    options: FaceOptions
    panels: tuple[Panel, ...]
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class CardDocument:
    id: str
    at: str
    frame: Frame
    faces: tuple[FaceContent, ...]
    terms: CardTerms

    def frame_of(self, face: FaceOptions) -> Frame:
        frame = self.frame
        return replace(frame, title=face.title or frame.title, banner=face.banner or frame.banner)

    @property
    def folded(self) -> bool:
        return any(face.options.spread for face in self.faces)


def resolve_card(
    context: DocumentContext, card: Card, paper: str | None, draft: bool
) -> CardDocument:
    index, game = context.index, context.index.game
    variant = CardVariant.of(card, game)
    kept: dict[str, list[tuple[Place, Block]]] = {key: [] for key in card.faces}
    for key, face in card.faces.items():
        for place in (place for place in face.blocks if place.block.name in index.blocks):
            if block := variant.placed(place, index.blocks[place.block.name]):
                kept[key].append((place, block))
    present = frozenset(block.id for placed in kept.values() for _, block in placed)
    if kept.get("front") and not card.inside and not kept.get("back", True):
        del kept["back"]
    context = replace(context, present=present, variant=variant, greyed=variant.other_sides_steps)
    frame = resolve_frame(context, card, draft)
    seen: set[str] = set()

    def face_content(key: str, face: Face) -> FaceContent:
        panels, placements = [], []
        overleaf = present - {block.id for _, block in kept[key]}
        for place, block in kept[key]:
            whole = index.blocks[block.id]
            rerouted = index.with_detours(redirected_jumps(whole, block))
            marker = context.marker and context.marker.for_variant(whole, block)
            block_context = replace(context, overleaf=overleaf, index=rerouted, marker=marker)
            panels.append(resolve_block(block_context, block, block.id not in seen))
            seen.add(block.id)
            span, opens = place.span.columns if place.span else 0, place.break_ or ""
            placements.append(Placement(span, place.column or 0, opens, place.fold or 0))
        min_size, max_size = (end.points if end else 0 for end in (face.min_type, face.max_type))
        size = card.face_size(key, paper)
        has_code = min(size) >= SMALL_CARD if card.qr is None else card.qr
        codes = {"": "code", "front": "code", "back": "room" if card.inside else ""}
        options = FaceOptions(
            at=face.at,
            key=key,
            name=game.say(key) if len(kept) > 1 else "",
            size=size,
            pages=1 if key else card.pages,
            any_order=face.order != "fixed",
            shares=face.shares,
            type_sizes=(min_size, max_size),
            may_turn=not game.cards,
            qr=codes.get(key, "") if has_code else "",
            title=TextResolver(context, face).words(face.title),
            banner=context.assets.picture(face.banner),
        )
        if len(panels) == options.pages == 1 and _has_only(panels[0], options.title or frame.title):
            options = replace(options, title=panels[0].title)
            panels = [replace(panels[0], title=())]
        return FaceContent(options, tuple(panels), tuple(placements))

    faces = [face_content(key, face) for key, face in card.faces.items() if key in kept]
    panels = [panel for face in faces for panel in face.panels]
    if len(faces) == 1:
        frame = replace(frame, title=faces[0].options.title or frame.title)
    terms = resolve_terms(context, game.terms if card.terms else (), panels)
    return CardDocument(card.id, card.at, frame, tuple(faces), terms)


def _has_only(panel: Panel, title: Inlines) -> bool:
    """Return whether the title band says all that a panel's bar does, and so can replace it."""
    return without_footnote_signs(panel.title) == title and not panel.rule and not panel.badge
