"""Give packed panels their final positions, and share spare height so that columns end level.

Spare height first becomes spacing between lines, which is the same in all the columns of a band.
More goes to the rows of tables, or stretches a chart. A small remainder makes the panels' frames
taller; a large one stays empty.
"""

from dataclasses import dataclass
from math import inf

from aidcard.layout.card.pack import Band, Column
from aidcard.layout.card.slots import Slot
from aidcard.layout.card.trial import TERMS_GAP, FitAttempt
from aidcard.layout.drawing import Rect
from aidcard.layout.metrics import PanelMetrics
from aidcard.layout.page import PageSize
from aidcard.layout.panel import ContentLayout
from aidcard.layout.piece import BORDERS, PanelPiece

# Frames are extended over empty space only up to this share of the column's height.
_MAX_EMPTY = 0.2
_MAX_STRETCH = 0.6
# In an extended frame, rows may take this multiple of their usual extra spacing.
_MAX_LOOSENESS = 1.75
# In em: the lines of panels side by side may differ in spacing by this much, which is not seen.
_UNSEEN = 0.05


@dataclass(frozen=True)
class PlacedPiece:
    piece: PanelPiece
    # Measured from the top left corner of the page's margins.
    rect: Rect
    # The extra height given to each unit.
    air: float
    # The height that a chart was planned for.
    room: float = 0
    # The extra height given to each row of a table, in place of `air`.
    row_air: float = 0


@dataclass(frozen=True)
class FacePage:
    page: PageSize
    folio: str
    qr: str
    # The face's key: `front`, `inside` or `back`, or "" on a card with `blocks`.
    key: str = ""
    # The height of the title band.
    band: float = 0
    size: float = 0
    placed: tuple[PlacedPiece, ...] = ()
    fullness: float = 0


@dataclass(frozen=True)
class PdfPage:
    """A page of the PDF: one face, or the two outer faces of a folded card, each with its x."""

    sheets: tuple[tuple[float, FacePage], ...]

    @property
    def width(self) -> float:
        return sum(sheet.page.width for _, sheet in self.sheets)

    @property
    def height(self) -> float:
        return self.sheets[0][1].page.height

    @property
    def size(self) -> float:
        return min((sheet.size for _, sheet in self.sheets if sheet.size), default=0)


def pdf_pages(sheets: list[FacePage], folded: bool = False) -> list[PdfPage]:
    """Arrange faces as PDF pages. A folded card's front is the right half of its outside.

    A draft that overflowed onto extra pages is not folded.
    """
    if folded and len(sheets) == 3:
        front, inside, back = sheets
        return [PdfPage(((back.page.width, front), (0, back))), PdfPage(((0, inside),))]
    return [PdfPage(((0, sheet),)) for sheet in sheets]


def place_bands(
    attempt: FitAttempt, bands: list[Band], top: float, height: float, terms: PanelMetrics | None
) -> tuple[PlacedPiece, ...]:
    packer, grid = attempt.packer, attempt.packer.grid
    last: tuple[PlacedPiece, ...] = ()
    if terms:
        height -= terms.height() + TERMS_GAP
        piece = PanelPiece.of(terms.panel, range(1), terms.width, attempt.size, 0)
        rect = Rect(0, top + height + TERMS_GAP, terms.width, terms.height())
        last = (PlacedPiece(piece, rect, 0),)
    spare = max(0, height - packer.page_height(bands))
    tallest = [max(band, key=packer.column_height) for band in bands]
    flexes = [sum(_flexibility(slot, attempt.size) for slot in column) for column in tallest]
    # Fill a page that is nearly full. On any other page, add only the usual spacing.
    share = spare / (sum(flexes) or 1)
    share = share if spare - sum(flexes) < height * 0.06 else 1
    placed: list[PlacedPiece] = []
    for band, flex in zip(bands, flexes, strict=True):
        band_height = packer.band_height(band) + flex * share
        used = [column for column in band if column]
        frames = [Rect(grid.x(c[0].area), top, c[0].extent.width, band_height) for c in used]
        # Text only gets shorter in a wider column, so it may spread into empty columns.
        slots = [slot for column in used for slot in column]
        loose = all(
            len(s.areas) == grid.count and not s.extent.panel.content.is_drawing for s in slots
        )
        if loose and grid.equal_widths and not grid.gutter and len(used) < len(band):
            step = (grid.measure + grid.gap) / len(used)
            frames = [Rect(n * step, top, step - grid.gap, band_height) for n in range(len(used))]
        air = min(_possible_air(attempt, column, band_height) for column in used)
        for column, frame in zip(used, frames, strict=True):
            placed += _place_column(attempt, column, frame, air)
        top += band_height + packer.gap
    return (*placed, *last)


def _flexibility(slot: Slot, size: float) -> float:
    """Return how much extra height a slot can take and still look right."""
    panel = slot.extent.panel
    if panel.content.stretches:
        return slot.height * _MAX_STRETCH
    return _visible_count(slot) * panel.content.max_spacing * size + _growth(slot, size)


def _growth(slot: Slot, size: float) -> float:
    units = range(slot.start, slot.stop)
    return slot.extent.panel.content.growth(units, slot.extent.width - BORDERS, size)


def _visible_count(slot: Slot) -> int:
    return sum(unit not in slot.extent.panel.hidden_units for unit in range(slot.start, slot.stop))


def _row_count(slot: Slot) -> int:
    panel = slot.extent.panel
    rows = (unit for unit in range(slot.start, slot.stop) if unit in panel.content.row_units)
    return sum(unit not in panel.hidden_units for unit in rows)


def _line_count(slot: Slot) -> int:
    return 0 if slot.extent.panel.content.is_drawing else _visible_count(slot)


def _possible_air(attempt: FitAttempt, column: Column, height: float) -> float:
    """Return the extra height for each line at which a column would be `height` tall."""
    limit = ContentLayout.max_spacing * attempt.size * _MAX_LOOSENESS
    if not any(_line_count(slot) for slot in column):
        return limit
    spare = max(0, height - attempt.packer.column_height(column))
    flex = sum(_flexibility(slot, attempt.size) for slot in column)
    return min(spare / flex * ContentLayout.max_spacing * attempt.size, limit)


def _place_column(
    attempt: FitAttempt, column: Column, frame: Rect, air: float
) -> list[PlacedPiece]:
    """Place a column's panels. Lines of text get `air`, as they do in the columns beside it."""
    x, y, width, height, size = frame.x, frame.y, frame.width, frame.height, attempt.size
    spare = max(0, height - attempt.packer.column_height(column))
    spare = max(0, spare - air * sum(map(_line_count, column)))
    flexes = [
        size * (_row_count(slot) * ContentLayout.max_spacing + _line_count(slot) * _UNSEEN)
        if _line_count(slot)
        else _flexibility(slot, size)
        for slot in column
    ]
    taken = min(1, spare / (sum(flexes) or 1))
    empty = spare - taken * sum(flexes)
    empty = empty if empty < max(height * _MAX_EMPTY, 6 * attempt.size) else 0
    placed = []
    for slot, flex in zip(column, flexes, strict=True):
        gain = air * _line_count(slot) + flex * taken + empty / len(column)
        rect = Rect(x, y, width, slot.height + gain)
        placed.append(placed_in(slot, size, rect, air + _UNSEEN * size))
        y = rect.bottom + attempt.packer.gap
    return placed


def placed_in(slot: Slot, size: float, rect: Rect, max_air: float = inf) -> PlacedPiece:
    """Place a slot in a rectangle. Spare height goes between the rows, up to a limit."""
    panel, room = slot.extent.panel, slot.extent.request.room
    max_gain = _flexibility(slot, size) * (1 if panel.content.is_drawing else _MAX_LOOSENESS)
    gain = max(0, min(rect.height - slot.height, max_gain))
    extra = gain if panel.content.stretches or _growth(slot, size) else 0
    piece = PanelPiece.of(panel, range(slot.start, slot.stop), rect.width, size, room, extra)
    air, rows = (gain - extra) / max(_visible_count(slot), 1), _row_count(slot)
    air = min(air, max_air) if _line_count(slot) else air
    row_air = (gain - air * (_visible_count(slot) - rows)) / rows if rows else 0
    return PlacedPiece(piece, rect, air, room, row_air)
