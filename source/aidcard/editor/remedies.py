"""The ways to make room on a card that overflows, the least drastic first."""

from collections.abc import Container, Iterator

from aidcard.diagnostics import Overflow
from aidcard.editor.actions import Action
from aidcard.editor.actions.blocks import PlaceBlock
from aidcard.editor.actions.cards import Rearrange, UsePages
from aidcard.editor.actions.items import SetValue
from aidcard.model.base import block_of
from aidcard.model.card import Card, Face
from aidcard.model.game import Game

_NEXT_SIZE = {
    "poker": "tarot",
    "tarot": "half-letter",
    "half-letter": "letter",
    "a5": "a4",
    "letter": "tabloid",
    "a4": "a3",
}
_SMALLEST_TYPE = 6

Remedies = Iterator[tuple[str, Action]]


def remedies(game: Game, overflow: Overflow, overflowing: Container[str]) -> Remedies:
    """Yield labelled actions. `overflowing` has the addresses of all faces that are too full."""
    if not (card := next((c for c in game.cards if c.at == block_of(overflow.face)), None)):
        return
    for key, face in card.faces.items():
        if face.at == overflow.face and overflow.cause != "other":
            yield from _rearranging(face)
            yield from _moving(card, key, overflow.spare, overflowing)
            yield from _resetting(card, face, overflow)
    if size := _NEXT_SIZE.get(card.size.name):
        yield f"Use {size.capitalize()} size", SetValue(at=f"{card.at}/size", value=size)


def _rearranging(face: Face) -> Remedies:
    is_steered = any(p.column or p.span or p.break_ == "column" for p in face.blocks)
    if is_steered or (face.order == "fixed" and face.blocks[1:]):
        yield "Let aidcard arrange the blocks", Rearrange(at=face.at)


def _moving(card: Card, key: str, block: str, overflowing: Container[str]) -> Remedies:
    place = next((p for p in card.faces[key].blocks if p.block.name == block), None)
    for other in (*card.faces, *(() if "back" in card.faces else ("back",))):
        at, there = f"{card.at}/{other}", card.faces[other].blocks if other in card.faces else ()
        if key and place and at not in overflowing and all(p.block.name != block for p in there):
            yield f"Move `{block}` to the {other}", PlaceBlock(at=at, block=block, source=place.at)


def _resetting(card: Card, face: Face, overflow: Overflow) -> Remedies:
    if overflow.cause != "breaks" and face.min_type and face.min_type.points > _SMALLEST_TYPE:
        yield "Allow smaller text", SetValue(at=f"{face.at}/min-type", value=str(_SMALLEST_TYPE))
    if overflow.cause == "width":
        width, height = card.face_size(next(k for k, f in card.faces.items() if f.at == face.at))
        if width < height and not card.inside:
            yield "Turn the page", SetValue(at=f"{face.at}/landscape", value="true")
    elif not card.inside and (card.front or card.pages):
        unlimited = SetValue(at=f"{card.at}/pages", value="")
        yield "Use more pages", UsePages(at=card.at) if card.front else unlimited
