"""Arrange a diagram's boxes in rows, and share each row's width, so that the whole is short."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from aidcard.document.diagram import BoxOfPictures
from aidcard.document.inline import Paragraph, spaced, styled
from aidcard.layout.context import LayoutContext
from aidcard.layout.diagram.picture import PictureSizer, PlacedPicture
from aidcard.layout.table.columns import apply_shares

# As in `styles/diagrams.css`: a box's padding and border, and the gap between two boxes.
_PAD, GAP = 0.45, 0.4
_MAX_ACROSS, _TEXT_WIDTH = 6, 14
# Widths are rounded down to this step, so that there are few to try for a box inside other boxes.
_STEP = 0.5


@dataclass(frozen=True)
class PlacedBox:
    source: BoxOfPictures
    width: float
    # An estimate, which only chooses between arrangements.
    height: float
    pictures: tuple[PlacedPicture, ...]
    rows: "tuple[tuple[PlacedBox, ...], ...]"


class BoxSizer:
    """Lays out one box, and those inside it, at the font size of `context`."""

    def __init__(self, source: BoxOfPictures, context: LayoutContext) -> None:
        self._source = source
        title = spaced(styled(source.title, bold=True), source.rule)
        self._text = context.text((Paragraph(title), *source.text) if title else source.text)
        self._pictures = [PictureSizer(picture, context) for picture in source.pictures]
        self._boxes = [BoxSizer(box, context) for box in source.boxes]
        self._placed: dict[float, PlacedBox] = {}

    @cached_property
    def _picture_width(self) -> float:
        """The width of every picture that has no call-outs, so that they form columns."""
        widths = [p.natural_width for p in self._pictures if not p.source.callouts]
        # One much wider picture must not spread the rest.
        return min(max(widths), 1.6 * min(widths)) if widths else 0

    @cached_property
    def min_width(self) -> float:
        across, boxes = self._source.across or 1, [box.min_width for box in self._boxes]
        rows = (boxes[n : n + across] for n in range(0, len(boxes), across))
        inner = [sum(row) + GAP * (len(row) - 1) for row in rows]
        inner += [self._text.min_width * 1.1, *(picture.min_width for picture in self._pictures)]
        return max(inner) + 2 * _PAD + _STEP

    @cached_property
    def natural_width(self) -> float:
        """The width at which all the pictures and boxes are in one row."""
        pictures = sum(max(p.natural_width, self._picture_width) for p in self._pictures)
        boxes = sum(box.natural_width + GAP for box in self._boxes) - GAP
        inner = max(pictures, boxes, min(self._text.max_width, _TEXT_WIDTH))
        return max(inner + 2 * _PAD + _STEP, self.min_width)

    @cached_property
    def widest_picture(self) -> float:
        """The width that the widest picture and its labels need, to be easy to read."""
        inner = (box.widest_picture for box in self._boxes)
        return max([0, *inner, *(picture.natural_width for picture in self._pictures)]) + 2 * _PAD

    def placed(self, width: float) -> PlacedBox:
        inner = (width - 2 * _PAD) // _STEP * _STEP
        if inner not in self._placed:
            least = min(self._picture_width, inner)
            pictures = tuple(picture.placed(inner, least) for picture in self._pictures)
            rows = self._rows(inner)
            height = self._text.wrap(inner).height + _wrapped_height(pictures, inner) + 2 * _PAD
            height += sum(max(box.height for box in row) + GAP for row in rows)
            self._placed[inner] = PlacedBox(self._source, 0, height, pictures, rows)
        return replace(self._placed[inner], width=width)

    def _rows(self, width: float) -> tuple[tuple[PlacedBox, ...], ...]:
        boxes, across = self._boxes, self._source.across
        if across:
            return tuple(_row(boxes[n : n + across], width) for n in range(0, len(boxes), across))
        # For each number of boxes from the first: the least height, and the rows that give it.
        best: list[tuple[float, tuple[tuple[PlacedBox, ...], ...]]] = [(0, ())]
        for stop in range(1, len(boxes) + 1):
            best.append((inf, ()))
            for start in range(stop - 1, max(stop - _MAX_ACROSS, 0) - 1, -1):
                needed = sum(box.min_width + GAP for box in boxes[start:stop]) - GAP
                if needed > width and start < stop - 1:
                    break
                row = _row(boxes[start:stop], width)
                height = best[start][0] + max(box.height for box in row) + GAP
                if height < best[stop][0] - 0.01:
                    best[stop] = height, (*best[start][1], row)
        return best[-1][1]


def _row(boxes: list[BoxSizer], width: float) -> tuple[PlacedBox, ...]:
    """Share `width` among boxes so that the tallest is short. Equal widths win a tie."""
    room = width - GAP * (len(boxes) - 1)

    def shared(weights: list[float]) -> tuple[PlacedBox, ...]:
        widths = apply_shares([box.min_width for box in boxes], weights, room)
        return tuple(box.placed(share) for box, share in zip(boxes, widths, strict=True))

    rows = (shared([box.natural_width**power for box in boxes]) for power in (0, 0.5, 1))
    return min(rows, key=lambda row: round(max(box.height for box in row), 1))


def _wrapped_height(pictures: tuple[PlacedPicture, ...], width: float) -> float:
    lines, used = [0.0], 0.0
    for across, down in (picture.outer for picture in pictures):
        if used and used + across > width + 0.01:
            lines.append(0)
            used = 0
        lines[-1], used = max(lines[-1], down), used + across
    return sum(lines)
