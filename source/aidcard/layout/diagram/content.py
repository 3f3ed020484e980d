"""A diagram as the content of a panel. It can break between its rows of boxes."""

from dataclasses import dataclass, field, replace
from itertools import accumulate

from aidcard.document.diagram import BoxOfPictures
from aidcard.layout.context import LayoutContext
from aidcard.layout.diagram.boxes import BoxSizer, PlacedBox
from aidcard.layout.panel import ContentLayout, UnitCounter

# A diagram that would be wider than this many columns on one line is given the page's width.
_MAX_LINES = 3


@dataclass(frozen=True)
class DiagramUnit:
    """The pictures that are in no box, or one of the outermost boxes."""

    unit: int
    content: BoxOfPictures


@dataclass(frozen=True)
class DiagramShape:
    whole: PlacedBox
    # The unit of the pictures that are in no box, and the first unit of each row of boxes.
    pictures_unit: int
    row_units: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class DiagramLayout(ContentLayout):
    is_drawing = True
    max_size = 13.0
    max_spacing = 2.0

    units: tuple[DiagramUnit, ...]
    sizer: BoxSizer
    # How many boxes each row has, once the width is known.
    row_lengths: tuple[int, ...] = ()
    _variants: "dict[tuple[int, ...], DiagramLayout]" = field(default_factory=dict, init=False)

    def spans(self, column: float, size: float) -> bool:
        sizer = self.sizer
        needs = sizer.min_width, sizer.widest_picture * 0.8, sizer.natural_width / _MAX_LINES
        return max(needs) * size > column

    def excess(self, width: float, size: float, room: float) -> float:
        return max(0, self.sizer.min_width * size - width)

    def too_wide(self) -> tuple[str, str]:
        return "", "make its widest picture smaller, or put fewer boxes `across`"

    def folded(self, width: float, size: float, room: float, folds: int) -> "DiagramLayout":
        lengths = tuple(map(len, self.sizer.placed(width / size).rows))
        return self._variants.setdefault(lengths, replace(self, row_lengths=lengths))

    def _row_units(self, lengths: tuple[int, ...]) -> tuple[int, ...]:
        first = self.units[-1].unit + 1 - sum(lengths)
        return tuple(accumulate(lengths, initial=first))[:-1]

    @property
    def hidden_units(self) -> frozenset[int]:
        firsts = self._row_units(self.row_lengths)
        rows = zip(firsts, self.row_lengths, strict=True)
        return frozenset(unit for first, count in rows for unit in range(first + 1, first + count))

    @property
    def joined_units(self) -> frozenset[int]:
        return frozenset(unit - 1 for unit in self.hidden_units)

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> DiagramShape:
        whole = self.sizer.placed(width / size)
        return DiagramShape(whole, self.units[0].unit, self._row_units(tuple(map(len, whole.rows))))


def lay_out_diagram(
    diagram: BoxOfPictures, context: LayoutContext, units: UnitCounter
) -> DiagramLayout:
    loose = (replace(diagram, boxes=()),) if diagram.pictures else ()
    parts = tuple(DiagramUnit(units.add(), content) for content in (*loose, *diagram.boxes))
    return DiagramLayout(parts, BoxSizer(diagram, context))
