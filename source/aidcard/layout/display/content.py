"""A display as the content of a panel: the width that it needs, and its drawings."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from aidcard.layout.display.box import HoldingBox
from aidcard.layout.display.parts import GAP, MIN_SIZE, Segment, TextOverflow
from aidcard.layout.display.rows import DisplayRow, WrappedRow, wrap_parts
from aidcard.layout.display.spaces import KeyEntry
from aidcard.layout.drawing import Drawing
from aidcard.layout.panel import ContentLayout

EDGE = 3.0
# The space above and below a row.
_ROW_SPACING = GAP / 3
# The font may shrink to these sizes to keep a row on one line: with tracks, and with only boxes.
_MIN_FOR_TRACKS, _MIN_FOR_BOXES = 7.0, 10.0
# Labels are turned automatically only if upright labels would need a smaller font than this.
_MIN_UPRIGHT = 9.0
# A display that is wider than this gets a larger font.
_POSTER_WIDTH = 850.0
# In em: the most extra spacing for a row (doubled if the display is alone on its face), and the
# spacing that a row gets before its boxes start to grow.
_MAX_SPACING, _FIRST_SPACING = 2.0, 0.5
# In em: a box that grew by less than this would only look misaligned with its track.
_MIN_GROWTH = 2.2


@dataclass(frozen=True)
class DrawnRow:
    name: str
    drawing: Drawing
    # Each of the row's units, with its top.
    tops: list[tuple[int, float]]

    @property
    def described(self) -> str:
        """The row's name and all its other text, for screen readers."""
        lines = ("".join(inline.text for _, inline in line.pieces) for line in self.drawing.lines)
        rest = (line.strip() for line in lines if line.strip() != self.name)
        return "; ".join(filter(None, (self.name, *rest)))


@dataclass(frozen=True)
class DisplayShape:
    """All the rows of a display at one width and font size."""

    rows: list[WrappedRow]
    width: float
    size: float
    extra: float
    # The units printed in this piece, so that a page draws and checks only its own rows.
    units: range

    def _shown(self, units: range) -> list[tuple[WrappedRow, slice]]:
        """Return each row that overlaps `units`, with the overlap as a slice of the row's units."""
        shown = []
        for wrapped in self.rows:
            first = wrapped.row.unit
            cut = slice(max(units.start - first, 0), max(units.stop - first, 0))
            shown.append((wrapped, cut))
        return [(wrapped, cut) for wrapped, cut in shown if wrapped.row.units[cut]]

    def growth(self, units: range) -> float:
        """Return the extra height that the boxes can take. A row that is split takes none."""
        whole = [r for r, cut in self._shown(units) if r.row.units[cut] == r.row.units]
        return sum(line.growth for r in whole for line in r.lines)

    @cached_property
    def _segments(self) -> list[tuple[int, Segment]]:
        rows = (r for r, _ in self._shown(self.units))
        return [pair for r in rows for pair in enumerate(r.segments(), r.row.unit)]

    @cached_property
    def cuts(self) -> list[int]:
        """Return the units at which a page could begin inside a row."""
        firsts = {wrapped.row.unit for wrapped in self.rows}
        return [unit for unit, _ in self._segments if unit not in firsts]

    @property
    def repeated(self) -> float:
        """Return the most height that repeated headings add to a page that begins inside a row."""
        heads = (segment.head for _, segment in self._segments)
        return max((head.height for head in heads if head), default=0) + 2 * _ROW_SPACING

    def within(self, units: range, hollow: bool = False) -> list[DrawnRow]:
        """Draw the rows, or parts of rows, that `units` covers.

        The spare height in `self.extra` is shared among them. With `hollow`, their parts are left
        blank.
        """
        shown, growth = self._shown(units), self.growth(units)
        growing = sum(bool(line.growth) for wrapped, _ in shown for line in wrapped.lines)
        gain = min(self.extra - _FIRST_SPACING * self.size * len(shown), self.extra * 0.92, growth)
        gain = gain if gain >= _MIN_GROWTH * self.size * growing else 0
        spacing = _ROW_SPACING + (self.extra - gain) / (2 * len(shown) or 1)
        drawn = []
        for wrapped, cut in shown:
            whole = wrapped.row.units[cut] == wrapped.row.units
            segments = wrapped.segments(gain / growth if whole and growth else 0)[cut]
            segments = [segment.blank() for segment in segments] if hollow else segments
            drawn.append(self._draw_row(wrapped, segments, wrapped.row.units[cut], spacing))
        return drawn

    def _draw_row(
        self, row: WrappedRow, segments: list[Segment], units: range, spacing: float
    ) -> DrawnRow:
        drawing = Drawing(self.width, 0)
        if segments:
            body = row.draw(segments)
            # Rows with labels share a left edge, and are centred as one block.
            left = max(EDGE, (self.width - max(other.width for other in self.rows)) / 2)
            if not row.indent and not row.row.is_key:
                left = (self.width - body.width) / 2
            x = self.width - left - body.width if row.row.upside_down else left
            drawing.place(body, x, spacing, 180 if row.row.upside_down else 0)
            drawing.height = body.height + 2 * spacing
        ends = accumulate((segment.drawing.height for segment in segments[:-1]), initial=spacing)
        tops = [0, *list(ends)[1:], *[drawing.height] * len(units)]
        return DrawnRow(row.row.name, drawing, list(zip(units, tops, strict=False)))


@dataclass(frozen=True, eq=False)
class DisplayLayout(ContentLayout):
    is_drawing = True
    max_size = 13.0

    rows: tuple[DisplayRow, ...]
    # Whether the display is the only panel on its face.
    alone: bool
    _wrapped: dict[tuple[float, float], list[WrappedRow]] = field(default_factory=dict, init=False)

    @property
    def max_spacing(self) -> float:  # type: ignore[override]
        spacing = 2 * _MAX_SPACING if self.alone else _MAX_SPACING
        return spacing * len(self.rows) / sum(row.count for row in self.rows)

    @cached_property
    def _rows_without_key(self) -> list[DisplayRow]:
        return [row for row in self.rows if not row.is_key]

    @cached_property
    def _overflow(self) -> TextOverflow:
        return max(part.overflow() for row in self.rows for part in row.parts)

    def spans(self, column: float, size: float) -> bool:
        return self.alone or self._one_line_width(self._rows_without_key, size, False) > column

    def excess(self, width: float, size: float, room: float) -> float:
        if self._overflow.excess:
            return self._overflow.excess
        size = _scaled_size(width, size)
        turn = self._must_turn(width, size)
        needs = [self._min_width(size, turn)]
        for boxes, legible in ((False, _MIN_FOR_TRACKS), (True, _MIN_FOR_BOXES)):
            rows = [row for row in self._rows_without_key if _boxes_only(row) == boxes]
            if size > legible and self._one_line_width(rows, legible, turn) <= width:
                needs.append(self._one_line_width(rows, size, turn))
        return max(0, max(needs) - width)

    def too_wide(self) -> tuple[str, str]:
        if (overflow := self._overflow).excess:
            cause = f"has {overflow.place} too small for “{overflow.words}”"
            return cause, "shorten those words, or raise `clearance`"
        parts = (part for row in self.rows for part in row.parts)
        widest = max(parts, key=lambda part: part.min_width(_MIN_FOR_TRACKS))
        return "", f"{widest.width_hint}; a display is never scaled"

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> DisplayShape:
        if (width, size) not in self._wrapped:
            self._wrapped[width, size] = self._wrap_rows(width, _scaled_size(width, size))
        units = range(self.rows[-1].units.stop)
        return DisplayShape(self._wrapped[width, size], width, size, extra, units)

    def limit_to(self, shape: DisplayShape, units: range) -> DisplayShape:
        return replace(shape, units=units)

    def growth(self, units: range, width: float, size: float) -> float:
        return self.shape(width, size, 0).growth(units)

    def drawings(self, shape: DisplayShape) -> list[Drawing]:
        return [row.drawing for row in shape.within(shape.units)]

    def context(self, unit: int) -> str:
        return self._row_names.get(unit, "")

    @cached_property
    def _row_names(self) -> dict[int, str]:
        return {unit: row.name for row in self.rows for unit in row.units[1:]}

    def _plates(self, size: float, turn: bool) -> dict[bool, float]:
        """Return the width of the tinted area behind row labels, by whether the label is rotated.

        All upright labels share one width, and all rotated labels share another.
        """
        plates = {False: 0.0, True: 0.0}
        for row in self.rows:
            turned = _is_turned(row, turn)
            plates[turned] = max(plates[turned], row.plate(size, turned))
        return plates

    def _total_width(self, widths: dict[DisplayRow, float], size: float, turn: bool) -> float:
        plates = self._plates(size, turn)
        rows = (widths[row] + (plates[_is_turned(row, turn)] if row.name else 0) for row in widths)
        return max(rows, default=0) + 2 * EDGE

    def _one_line_width(self, rows: list[DisplayRow], size: float, turn: bool) -> float:
        return self._total_width({row: row.natural_width(size) for row in rows}, size, turn)

    def _min_width(self, size: float, turn: bool) -> float:
        return self._total_width({row: row.min_width(size) for row in self.rows}, size, turn)

    def _must_turn(self, width: float, size: float) -> bool:
        """Return whether the labels must be turned for the parts to fit."""
        upright = self._min_width(min(size, _MIN_UPRIGHT), False)
        return upright > width and self._min_width(min(size, _MIN_UPRIGHT), True) < upright

    def _wrap_rows(self, width: float, size: float) -> list[WrappedRow]:
        turn = self._must_turn(width, size)
        plates = self._plates(size, turn)
        upright = [row for row in self.rows if row.name and not _is_turned(row, turn)]
        if min_width := plates[False]:
            spare = max(0, width - self._one_line_width(upright, size, turn))
            wanted = max(row.widest_plate(size) for row in upright)
            plates[False] = min(wanted, min_width + spare * 0.7, max(min_width, width / 3))
        found, room = [], width - 2 * EDGE
        for row in self.rows:
            turned = _is_turned(row, turn)
            indent = plates[turned]
            if not row.name:
                # Line up the row's spaces with those of the other rows, if there is room.
                indent = max(plates.values())
                rigid = not any(isinstance(part, HoldingBox | KeyEntry) for part in row.parts)
                if not rigid or row.natural_width(size) + indent > room:
                    indent = 0.0
            lines = wrap_parts(row.parts, room - indent, size)
            found.append(WrappedRow(row, size, indent, turned, lines))
        return found


def _scaled_size(width: float, size: float) -> float:
    """Return the font size, enlarged if the display is as wide as a poster.

    Only the amount above `MIN_SIZE` is scaled, so a crowded poster can still use the smallest font.
    """
    return MIN_SIZE + (size - MIN_SIZE) * min(max(width / _POSTER_WIDTH, 1), 1.8)


def _is_turned(row: DisplayRow, turn: bool) -> bool:
    return turn if row.turned is None else row.turned


def _boxes_only(row: DisplayRow) -> bool:
    return all(isinstance(part, HoldingBox) for part in row.parts)
