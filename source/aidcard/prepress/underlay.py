"""Find what lies under a paint."""

from collections import defaultdict
from collections.abc import Iterator

from aidcard.impose.geometry import SheetBox
from aidcard.prepress.geometry import contains
from aidcard.prepress.paints import Paint

# In points: the side of the squares by which paints are indexed.
_CELL = 40


class Underlay:
    """The paints of a page so far."""

    def __init__(self) -> None:
        self._paints: list[Paint] = []
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)

    def add(self, paint: Paint) -> None:
        for cell in _cells(paint.box):
            self._cells[cell].append(len(self._paints))
        self._paints.append(paint)

    def under(self, box: SheetBox) -> Iterator[Paint]:
        """Yield the paints that may show in a box, from the top down."""
        for n in sorted({n for cell in _cells(box) for n in self._cells[cell]}, reverse=True):
            paint = self._paints[n]
            if paint.box.overlaps(box) and not (paint.hole and contains(paint.hole, box)):
                yield paint
                if _hides(paint, box):
                    return


def _hides(paint: Paint, box: SheetBox) -> bool:
    is_opaque = paint.fill and paint.fill.alpha == 1 and paint.fill.rgb and not paint.state.masked
    return bool(paint.is_solid and is_opaque) and contains(paint.box, box)


def _cells(box: SheetBox) -> Iterator[tuple[int, int]]:
    left, bottom, right, top = (int(side // _CELL) for side in box)
    return ((x, y) for x in range(left, right + 1) for y in range(bottom, top + 1))
