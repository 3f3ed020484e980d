"""Lay out a row of a display: a label on a tinted plate, and the parts wrapped into lines."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from aidcard.layout.display.box import HoldingBox
from aidcard.layout.display.grid import SpaceGridLayout
from aidcard.layout.display.parts import (
    GAP,
    PAD,
    UPWARD,
    DrawnPart,
    PartLayout,
    Segment,
    join_segments,
    label_size,
    stack,
    with_min_first_height,
)
from aidcard.layout.display.spaces import KeyEntry
from aidcard.layout.display.track import TrackLayout, VerticalTrack
from aidcard.layout.drawing import Drawing, Rect
from aidcard.layout.text import MeasuredText
from aidcard.model.colours import Colour

# The greatest height of a box beside a track or grid: about five usual counters.
_MAX_BOX_HEIGHT = 255.0
# The height of a tall title bar.
_TITLE_HEIGHT = 36.0
# The padding on each side of a label.
_INSET = 6.0
# The width of a plate apart from its text, including the gap after it.
_PLATE_EXTRA = GAP + 2 * _INSET


@dataclass(frozen=True)
class PartLine:
    size: float
    # Each part with its left edge and its width.
    placed: tuple[tuple[PartLayout, float, float], ...]

    @cached_property
    def _rigid(self) -> dict[PartLayout, DrawnPart]:
        rigid = ((p, width) for p, _, width in self.placed if not isinstance(p, HoldingBox))
        return {part: part.draw(width, self.size).coloured(part.colour) for part, width in rigid}

    @cached_property
    def _tops(self) -> dict[PartLayout, float]:
        """Return the top of each track or grid, so that their spaces line up."""
        lead = max((drawn.spaces_top for drawn in self._rigid.values()), default=0)
        return {part: lead - drawn.spaces_top for part, drawn in self._rigid.items()}

    def _bottom(self, part: PartLayout) -> float:
        return self._tops[part] + sum(s.drawing.height for s in self._rigid[part].segments)

    @cached_property
    def height(self) -> float:
        boxes = [(p, width) for p, _, width in self.placed if isinstance(p, HoldingBox)]
        heights = [box.height(width, self.size, bool(self._rigid)) for box, width in boxes]
        return max([*heights, *map(self._bottom, self._rigid)])

    @property
    def width(self) -> float:
        part, x, width = self.placed[-1]
        drawn = self._rigid.get(part)
        return x + (max(segment.drawing.width for segment in drawn.segments) if drawn else width)

    @property
    def growth(self) -> float:
        """Return how much extra height the line's boxes can take and still look right."""
        if len(self._rigid) == len(self.placed):
            return 0
        if not self._rigid:
            slender = 3.2 * self.width / len(self.placed) - self.height
            return max(0, min(self.width * 0.8, slender))
        return max(0, _MAX_BOX_HEIGHT - self.height)

    def segments(self, grown: float = 0) -> list[Segment]:
        if len(self.placed) == 1 and self._rigid:
            return self._rigid[self.placed[0][0]].segments
        drawing = Drawing(self.width, self.height + grown)
        deepest = max(map(self._bottom, self._rigid), default=0)
        # Under a box's title bar, a track is level with the room for counters.
        drop = drawing.height - deepest
        if self._rigid and drop > _TITLE_HEIGHT:
            drop /= 2
            # A shared background shows that the track belongs with the deep box beside it.
            drawing.add("ground", Rect(0, 0, drawing.width, drawing.height), 3)
        for part, x, width in self.placed:
            if isinstance(part, HoldingBox):
                drawing.place(
                    part.draw_at(width, drawing.height, self.size).coloured(part.colour), x, 0
                )
                continue
            y = self._tops[part] + drop
            # Tracks that run upward are aligned at the bottom.
            y += deepest - self._bottom(part) if isinstance(part, VerticalTrack) and part.up else 0
            drawing.place(join_segments(self._rigid[part].segments).drawing, x, y)
        return [Segment(drawing)]


def one_line_width(parts: tuple[PartLayout, ...], size: float) -> float:
    return sum(part.natural_width(size) + GAP for part in parts) - GAP


def wrap_parts(parts: tuple[PartLayout, ...], width: float, size: float) -> list[PartLine]:
    widths = {
        part: min(part.natural_width(size), max(width, part.min_width(size))) for part in parts
    }
    lines = _wrap(widths, width, size)
    boxes = [part for part in parts if isinstance(part, HoldingBox)]
    if len(lines) > 1 and len(boxes) == len(parts):
        narrow = _wrap(
            {box: min(widths[box], box.narrow_width(size)) for box in boxes}, width, size
        )
        if sum(line.height for line in narrow) < 0.9 * sum(line.height for line in lines):
            return narrow
    return lines


def _wrap(widths: dict[PartLayout, float], width: float, size: float) -> list[PartLine]:
    lines = _break_into_lines(widths, width)
    if all(isinstance(part, HoldingBox) for part in widths):
        # Balance the lines: four boxes and three, not six and one.
        while 1 < len(lines) < len(widths):
            limit = max(sum(widths[part] + GAP for part in line) - GAP for line in lines) - 1
            if len(evener := _break_into_lines(widths, limit)) > len(lines) or evener == lines:
                break
            lines = evener
    return [_spread({part: widths[part] for part in line}, width, size) for line in lines]


def _break_into_lines(widths: dict[PartLayout, float], width: float) -> list[list[PartLayout]]:
    lines: list[list[PartLayout]] = []
    used = 0.0
    for part, needed in widths.items():
        if not lines or used + needed > width + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(part)
        used += needed + GAP
    return lines


def _spread(widths: dict[PartLayout, float], width: float, size: float) -> PartLine:
    """Share spare width among the boxes, or among labels and gaps if there are no boxes."""
    spare = max(0, width + GAP - sum(w + GAP for w in widths.values()))
    boxes, gap = [part for part in widths if isinstance(part, HoldingBox)], GAP
    if len(widths) > 1 and any(isinstance(p, VerticalTrack | SpaceGridLayout) for p in widths):
        more = min(spare / (len(widths) - 1), GAP if boxes else 5 * GAP)
        gap, spare = gap + more, spare - more * (len(widths) - 1)
    # Share by the counters, so that similar boxes get the same width whatever their titles.
    room = spare + sum(widths[box] for box in boxes)
    shares = {box: box.across * box.space.width for box in boxes}
    for box in sorted(boxes, key=lambda box: -widths[box] / shares[box]):
        widths[box] = max(widths[box], room * shares[box] / sum(shares.values()))
        room -= widths[box]
        del shares[box]
    placed, x = [], 0.0
    for part, part_width in widths.items():
        if not boxes and isinstance(part, TrackLayout) and part.is_simple and part.label.body:
            # If there is room, a label takes a whole number of spaces, so that tracks line up.
            spaces = ceil((part.label.max_width * label_size(size) + 2 * PAD + GAP) / part.step)
            more = (spaces + part.count) * part.step - (GAP if x > 0 else 0) - part_width
            if more <= spare:
                part_width, spare = part_width + more, spare - more
        placed.append((part, x, part_width))
        x += part_width + gap
    return PartLine(size, tuple(placed))


@dataclass(frozen=True, eq=False)
class DisplayRow:
    # The first unit and the number of units. A row that can be split has several.
    unit: int
    count: int
    name: str
    label: MeasuredText
    note: MeasuredText
    parts: tuple[PartLayout, ...]
    turned: bool | None = None
    upside_down: bool = False
    colour: Colour | None = None

    @property
    def units(self) -> range:
        return range(self.unit, self.unit + self.count)

    @property
    def is_key(self) -> bool:
        return isinstance(self.parts[0], KeyEntry)

    def min_width(self, size: float) -> float:
        return max(part.min_width(size) for part in self.parts)

    def natural_width(self, size: float) -> float:
        return one_line_width(self.parts, size)

    def label_height(self, width: float, size: float) -> float:
        """Return the height of the label and the note."""
        return self.label.height_at(width, size) + self.note.height_at(width, label_size(size))

    def longest_word(self, size: float) -> float:
        return max(self.label.min_width * size, self.note.min_width * label_size(size))

    def unwrapped_width(self, size: float) -> float:
        return max(self.label.max_width * size, self.note.max_width * label_size(size))

    def plate(self, size: float, turned: bool) -> float:
        """Return the minimum width of the tinted area behind the label, plus the gap after it."""
        if not self.name:
            return 0
        width = self.longest_word(size)
        if turned:
            return self.label_height(self.turned_length(size), size) + 2 * PAD + GAP
        limit, room = max(width, 12 * size), max(p.space.height for p in self.parts) - 2 * PAD
        while width < limit and self.label_height(width, size) > room:
            width += size / 2
        return width + _PLATE_EXTRA

    def widest_plate(self, size: float) -> float:
        return self.unwrapped_width(size) + _PLATE_EXTRA if self.name else 0

    def turned_length(self, size: float) -> float:
        """Return the length at which a rotated label wraps.

        That is the height of the row's parts, or the label's longest word if that is longer.
        """
        (line,) = wrap_parts(self.parts, self.natural_width(size), size)
        return min(max(line.height - 2 * PAD, self.longest_word(size)), self.unwrapped_width(size))


@dataclass(frozen=True)
class WrappedRow:
    """A row at one width and font size."""

    row: DisplayRow
    size: float
    # The x at which the parts begin.
    indent: float
    turned: bool
    lines: list[PartLine]

    @property
    def width(self) -> float:
        return self.indent + max(line.width for line in self.lines)

    @cached_property
    def _label_height(self) -> float:
        row, size = self.row, self.size
        if not row.name:
            return 0
        room = self.indent - _PLATE_EXTRA
        height = row.turned_length(size) if self.turned else row.label_height(room, size)
        return height + 2 * PAD

    def segments(self, grown: float = 0) -> list[Segment]:
        """Split the row into segments, at most one for each unit.

        `grown`, from 0 to 1, is how much of its allowed extra height each line takes.
        """
        segments: list[Segment] = []
        for line in self.lines:
            if segments:
                last = segments.pop()
                segments.append(Segment(stack([last.drawing, Drawing(0, GAP)]), last.head))
            segments += line.segments(line.growth * grown)
        segments = with_min_first_height(segments, self._label_height)
        step = ceil(len(segments) / (1 if self.row.upside_down else self.row.count))
        return [join_segments(segments[n : n + step]) for n in range(0, len(segments), step)]

    def draw(self, segments: list[Segment]) -> Drawing:
        """Draw some of the row's segments, with the label's plate beside them."""
        body = stack(filter(None, [segments[0].head, *(segment.drawing for segment in segments)]))
        drawing = Drawing(self.width, body.height)
        drawing.place(body, self.indent, 0)
        if self.row.name:
            plate = Rect(0, 0, self.indent - GAP, body.height)
            drawing.add("plate", plate, 3, colour=self.row.colour)
            # The first piece always has room for the label. The title bar names later pieces.
            if body.height >= self._label_height - 0.01:
                label = self._label(plate).coloured(self.row.colour)
                drawing.place(label, 0, 0, UPWARD if self.turned else 0)
        return drawing

    def _label(self, plate: Rect) -> Drawing:
        row, size, note = self.row, self.size, label_size(self.size)
        if self.turned:
            drawing, x, align = Drawing(plate.height, plate.width), PAD, 0.5
        else:
            drawing, x, align = Drawing(plate.width, plate.height), _INSET, 0
        room = drawing.width - 2 * x
        y, label = (drawing.height - row.label_height(room, size)) / 2, row.label.wrap(room / size)
        drawing.lines += label.lines(x, y, room, align, "strong", size)
        y += label.height * size
        drawing.lines += row.note.wrap(room / note).lines(x, y, room, align, "ink", note)
        return drawing
