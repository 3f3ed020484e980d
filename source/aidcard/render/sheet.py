"""Gives packed panels their places, and spreads what is spare so that columns end level."""

from dataclasses import dataclass

from aidcard.compose.card import Page
from aidcard.compose.drawing import Rect
from aidcard.render.fit import TERMS_GAP, Trial
from aidcard.render.gauge import Extent
from aidcard.render.pack import Band, Column, Slot
from aidcard.render.templates import Piece

# A frame is drawn out over empty paper only up to this share of its column.
_MOST_HOLLOW = 0.2
_MOST_STRETCH = 0.6


@dataclass(frozen=True)
class Placed:
    piece: Piece
    # From the corner of the page's margins.
    rect: Rect
    # What each of its units gains in height.
    air: float


@dataclass(frozen=True)
class Sheet:
    page: Page
    folio: str
    size: float = 0
    placed: tuple[Placed, ...] = ()


def place_bands(
    trial: Trial, bands: list[Band], top: float, height: float, terms: Extent | None
) -> tuple[Placed, ...]:
    packer = trial.packer
    last: tuple[Placed, ...] = ()
    if terms:
        height -= terms.height() + TERMS_GAP
        piece = Piece.of(terms.panel, range(1), terms.width, trial.size, 0)
        last = (Placed(piece, Rect(0, top + height + TERMS_GAP, terms.width, terms.height()), 0),)
    spare = max(0, height - packer.page_height(bands))
    tallest = [max(band, key=packer.column_height) for band in bands]
    gives = [sum(_give(slot, trial.size) for slot in column) for column in tallest]
    # A page that is nearly full is filled; one that is not is only aired.
    share = spare / (sum(gives) or 1)
    share = share if spare - sum(gives) < height * 0.06 else 1
    placed: list[Placed] = []
    for band, give in zip(bands, gives, strict=True):
        band_height = packer.band_height(band) + give * share
        used = [column for column in band if column]
        width = used[0][0].extent.width
        # Text only gets shorter in a wider column, so it may take over any that are empty.
        if not any(slot.extent.panel.content.drawn for column in used for slot in column):
            width = (width + packer.gap) * len(band) / len(used) - packer.gap
        for n, column in enumerate(used):
            frame = Rect(n * (width + packer.gap), top, width, band_height)
            placed += _place_column(trial, column, frame)
        top += band_height + packer.gap
    return (*placed, *last)


def _give(slot: Slot, size: float) -> float:
    """How much height a slot can take on and still look right."""
    panel = slot.extent.panel
    if panel.content.stretches:
        return slot.height * _MOST_STRETCH
    return (slot.stop - slot.start) * panel.content.most_air * size


def _place_column(trial: Trial, column: Column, frame: Rect) -> list[Placed]:
    x, y, width, height = frame.x, frame.y, frame.width, frame.height
    spare = max(0, height - trial.packer.column_height(column))
    gives = [_give(slot, trial.size) for slot in column]
    taken = min(1, spare / (sum(gives) or 1))
    hollow = spare - taken * sum(gives)
    hollow = hollow if hollow < max(height * _MOST_HOLLOW, 6 * trial.size) else 0
    placed = []
    for slot, give in zip(column, gives, strict=True):
        panel, gain = slot.extent.panel, give * taken
        extra = gain if panel.content.stretches else 0
        units = range(slot.start, slot.stop)
        piece = Piece.of(panel, units, width, trial.size, slot.extent.request.room, extra)
        rect = Rect(x, y, width, slot.height + gain + hollow / len(column))
        placed.append(Placed(piece, rect, (gain - extra) / max(len(units), 1)))
        y = rect.bottom + trial.packer.gap
    return placed
