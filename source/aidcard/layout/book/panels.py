"""Choose the font size and width of a panel in a book, and where the panel may break."""

from itertools import pairwise

from aidcard.layout.book.format import BookFormat
from aidcard.layout.metrics import MeasureRequest, PanelMeasurer, PanelMetrics
from aidcard.layout.panel import PanelLayout
from aidcard.layout.piece import BORDERS

# In points: below the first font size a panel is divided, and it is never below the second.
_DIVIDE_BELOW, _MIN_SIZE, _STEP = 7.0, 6.0, 0.5
# A table's font may shrink by this many points so that the table stays in one column.
_MAX_SHRINK = 1.0


def fit_book_panel(
    panel: PanelLayout, book: BookFormat, measurer: PanelMeasurer, height: float
) -> list[PanelMetrics]:
    """Try font sizes and widths until a panel fits, and return the metrics of its parts.

    If none fits, return the metrics from the last try.
    """
    usual = min(max(book.size - 0.8, min(book.size, _DIVIDE_BELOW)), panel.content.max_size)
    sizes = [usual - n * _STEP for n in range(int(max(usual - _MIN_SIZE, 0) / _STEP) + 1)]
    roomy = [size for size in sizes if size >= _DIVIDE_BELOW]
    narrow = [size for size in sizes if size >= usual - _MAX_SHRINK]
    tries = [(book.column, s, False) for s in narrow if not panel.at_size(s).spans(book.column, s)]
    tries += [(book.measure, size, False) for size in roomy]
    tries += [(book.measure, size, True) for size in (*sizes[1:], min(usual, _MIN_SIZE))]
    for width, size, divides in tries:
        room = panel.room(height, size)
        inner = width - BORDERS
        sized = panel.at_size(size)
        parts = sized.divided(inner, size, room) if divides else (sized,)
        folded = (part.folded(inner, size, room, 0) for part in parts)
        requests = [
            MeasureRequest(part, width, size, room if part.content.stretches else 0.0)
            for part in folded
        ]
        if not any(request.panel.content.excess(inner, size, room) for request in requests):
            measured = measurer.measure(requests)
            if not any(part.excess or _too_tall(part, height) for part in measured):
                return measured
    return measurer.measure(requests)


def cuts_of(metrics: PanelMetrics, height: float) -> list[int]:
    """Return the units before which a panel may break.

    A table or drawing breaks only if it is taller than a column. Long text breaks sooner.
    """
    panel = metrics.panel
    if metrics.height() <= height * (0.4 if panel.kind in ("sequence", "") else 1):
        return []
    cuts = [n for n in panel.visible_units if n and not panel.keeps[n - 1]]
    # Avoid pieces of only one or two lines.
    return [n for n in cuts if 3 <= n <= panel.units - 2] if panel.units > 8 else cuts


def _too_tall(metrics: PanelMetrics, height: float) -> bool:
    ends = [0, *cuts_of(metrics, height), metrics.panel.units]
    return any(metrics.height(a, b) > height for a, b in pairwise(ends))
