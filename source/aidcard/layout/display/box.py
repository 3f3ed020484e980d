"""A holding box: a title, optional text, and empty room for counters."""

from dataclasses import dataclass
from math import ceil, sqrt

from aidcard.layout.display.parts import (
    PAD,
    UPWARD,
    Counters,
    DrawnPart,
    PartLayout,
    Segment,
    label_size,
    write_centred,
)
from aidcard.layout.drawing import Drawing, Rect
from aidcard.layout.text import MeasuredText
from aidcard.model.display import Capacity

_INSET = 2 * PAD
# In em: the preferred width of a long title or text.
_TEXT_WIDTH = 11
# Up to this many counters go in one row. More go in several rows.
_MAX_IN_A_ROW = 4
# A space this tall is for a playing card, and always gets a title bar.
_CARD_HEIGHT = 100.0


@dataclass(frozen=True, eq=False)
class HoldingBox(PartLayout):
    title: MeasuredText
    # The title as it is printed in a title bar.
    heading: MeasuredText
    text: MeasuredText
    holds: Capacity
    turned: bool
    # Whether the row has a track, whose height the box should match if it can.
    by_track: bool
    # Printed in the room for counters.
    pictures: Counters

    @property
    def across(self) -> int:
        count = self.holds.count
        if self.holds.across or count <= _MAX_IN_A_ROW:
            return self.holds.across or count
        squarish = ceil(sqrt(1.3 * count * self.space.height / self.space.width))
        return ceil(count / ceil(count / squarish))

    @property
    def slim(self) -> bool:
        """Return whether the box can drop its title bar, and be only as tall as one space."""
        one_row = self.across == self.holds.count
        low = self.space.height < _CARD_HEIGHT
        return (
            self.by_track
            and one_row
            and low
            and not (self.text.body or self.turned or self.pictures.width)
        )

    @property
    def width_hint(self) -> str:
        return "put fewer `counters` across" if (self.holds.across or 1) > 1 else super().width_hint

    def min_width(self, size: float) -> float:
        return self._width(self.holds.across or 1, 0, size)

    def natural_width(self, size: float) -> float:
        if not self.slim:
            return self._width(self.across, _TEXT_WIDTH, size)
        title, counters = self._slim_title(size), self.across * self.space.width
        # Only a single counter may cover the title, as it would cover the name of a space.
        needed = title + counters if self.across > 1 else max(title, counters)
        return max(needed, self.min_width(size))

    def narrow_width(self, size: float) -> float:
        """Return a smaller width, at which the box is taller but may fit beside other parts."""
        return self._width(self.holds.across or ceil(self.across * 0.6), 0, size)

    def _slim_title(self, size: float) -> float:
        return self.title.width_within(label_size(size), self.space.height - 2 * PAD) + 2 * PAD

    def _width(self, across: int, ems: float, size: float) -> float:
        def wants(text: MeasuredText, font_size: float) -> float:
            return max(text.min_width, min(text.max_width, ems)) * font_size

        text = wants(self.text, _text_size(size)) + 2 * _INSET
        title = 0 if self.turned else wants(self.heading, label_size(size)) + 2 * PAD
        counters = max(across * self.space.width, self.pictures.width + 2 * PAD)
        return self._side_bar_width(size) + max(counters, title, text)

    def _turned_title_length(self, size: float) -> float:
        depth = ceil(self.holds.count / self.across) * self.space.height
        return max(self.heading.min_width * label_size(size) + 2 * PAD, depth)

    def _side_bar_width(self, size: float) -> float:
        return self._bar_thickness(self._turned_title_length(size), size) if self.turned else 0

    def _bar_thickness(self, length: float, size: float) -> float:
        return self.heading.height_at(length - 2 * PAD, label_size(size)) + 2 * PAD

    def _header_height(self, width: float, size: float) -> float:
        """Return the height of the title and text, which counters must not cover."""
        room = width - self._side_bar_width(size) - 2 * _INSET
        text = self.text.height_at(room, _text_size(size))
        bar = 0 if self.turned else self._bar_thickness(width, size)
        return bar + (text + 2 * PAD if text else 0)

    def height(self, width: float, size: float, by_track: bool = False) -> float:
        if by_track and self.slim and width >= self.natural_width(size) - 0.01:
            return self.space.height
        room = width - self._side_bar_width(size)
        across = self.holds.across or int((room + 0.01) // self.space.width)
        depth = ceil(self.holds.count / max(across, 1)) * self.space.height
        depth = max(depth, self.pictures.height + 2 * PAD)
        min_height = self._turned_title_length(size) if self.turned else 0
        return max(self._header_height(width, size) + depth, min_height)

    def draw(self, width: float, size: float) -> DrawnPart:
        return DrawnPart([Segment(self.draw_at(width, self.height(width, size), size))])

    def draw_at(self, width: float, height: float, size: float) -> Drawing:
        drawing, whole = Drawing(width, height), Rect(0, 0, width, height)
        if height < self.height(width, size) - 0.01:
            drawing.add("box", whole, 3)
            room = width - self.across * self.space.width
            wanted = self.title.max_width * label_size(size) + 2 * _INSET
            place = min(room, wanted) if room >= self._slim_title(size) - 0.01 else width
            write_centred(drawing, self.title, Rect(0, 0, place, height), label_size(size), "label")
            return drawing
        side = self._side_bar_width(size)
        length, depth = (height, side) if self.turned else (width, self._bar_thickness(width, size))
        bar = Drawing(length, depth)
        bar.add("box-bar", Rect(0, 0, length, depth), 3)
        bar.add("box-bar", Rect(0, depth / 2, length, depth / 2))
        bar.add("box-rule", points=((0, depth), (length, depth)))
        write_centred(bar, self.heading, Rect(0, 0, length, depth), label_size(size), "label")
        drawing.add("box-ground", whole, 3)
        drawing.place(bar, 0, 0, UPWARD if self.turned else 0)
        drawing.add("box-rule", whole, 3)
        room, font_size = width - side - 2 * _INSET, _text_size(size)
        wrapped, top = self.text.wrap(room / font_size), PAD + (0 if self.turned else depth)
        align = 0 if self.text.has_list or len(wrapped.rows) > 2 else 0.5
        drawing.lines += wrapped.lines(side + _INSET, top, room, align, "ink", font_size)
        top = self._header_height(width, size)
        self.pictures.draw(drawing, Rect(side, top, width - side, height - top))
        return drawing


def _text_size(size: float) -> float:
    return label_size(size * 0.88)
