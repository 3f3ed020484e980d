"""Size one picture of a diagram, with its caption and its call-outs."""

from dataclasses import dataclass, replace
from functools import cached_property

from aidcard.document.diagram import PictureContent
from aidcard.document.inline import Inlines, Paragraph, spaced, styled
from aidcard.layout.context import LayoutContext
from aidcard.layout.diagram.callouts import (
    REACH,
    SLACK,
    PlacedCallout,
    by_side,
    place_side,
    place_upright,
)
from aidcard.layout.drawing import Rect
from aidcard.layout.text import MeasuredText, as_in_html
from aidcard.model.scalars import MM

# The font size of a caption, and the space around a picture, as in `styles/diagrams.css`.
_CAPTION, _MARGIN = 0.88, 0.3
# A caption or a label wraps if it is wider than this.
_CAPTION_WIDTH, _LABEL_WIDTH = 6.0, 9.0
# For a picture with call-outs and no size: its least height in points, and its greatest in em.
_MIN_HEIGHT, _MAX_HEIGHT = 22 * MM, 22.0
_POINTS_PER_PIXEL = 72 / 96


@dataclass(frozen=True)
class PlacedPicture:
    source: PictureContent
    width: float
    # The height of the picture and its labels, and that of the caption below them.
    height: float
    caption_height: float
    art: Rect
    callouts: tuple[PlacedCallout, ...] = ()
    # The font size of the values on a drawn counter.
    values_size: float = 0

    @property
    def caption_width(self) -> float:
        """The caption is centred under the picture, which may not be in the middle."""
        return 2 * min(middle := self.art.x + self.art.width / 2, self.width - middle)

    @property
    def outer(self) -> tuple[float, float]:
        return self.width + 2 * _MARGIN, self.height + self.caption_height + 2 * _MARGIN


class PictureSizer:
    """Lays out one picture at the font size of `context`."""

    def __init__(self, source: PictureContent, context: LayoutContext) -> None:
        self.source, self._context = source, context
        title, place = styled(source.title, bold=True), styled(source.hex, bold=True)
        title, place = (
            (title, spaced(place, source.count)) if place else (spaced(title, source.count), ())
        )
        self._caption = self._text(title, source.text, place)
        *self._sides, self._upright = by_side([(c, self._text(c.words)) for c in source.callouts])

    def _text(self, *lines: Inlines) -> MeasuredText:
        paragraphs = tuple(Paragraph(as_in_html(words)) for words in lines if words)
        return self._context.text(paragraphs)

    @cached_property
    def _art(self) -> tuple[float, float, bool]:
        """The picture's width and height, and whether it may be made smaller to fit."""
        source, size = self.source, self._context.size
        picture = next((inline.image for inline in source.art if inline.image), None)
        if not picture:
            return sum(map(self._context.width, source.art)) + SLACK, 1.2, False
        if picture.height:
            height = picture.ems(size)[1]
        else:
            own = 0 if source.aspect else picture.file.height * _POINTS_PER_PIXEL
            height = min(max(own, _MIN_HEIGHT) / size, _MAX_HEIGHT)
        return height * (source.aspect or picture.file.aspect), height, not picture.height

    def _label_widths(self, limit: float) -> list[float]:
        """Return the width of each side's labels with their gap, if they wrap at `limit`."""
        return [
            max(max(text.min_width, text.balanced(limit).width) for _, text in side) + SLACK + REACH
            if side
            else 0
            for side in self._sides
        ]

    def _upright_width(self, limit: float) -> float:
        """Return the width of the labels above and below the picture, if they wrap at `limit`."""
        texts = (text for _, text in self._upright)
        return max((max(t.min_width, t.balanced(limit).width) + SLACK for t in texts), default=0)

    def _caption_width(self, limit: float) -> float:
        caption = self._caption
        return (max(caption.min_width, caption.balanced(limit).width) + SLACK) * _CAPTION

    @cached_property
    def min_width(self) -> float:
        width, height, shrinks = self._art
        width *= min(_MIN_HEIGHT / self._context.size / height, 1) if shrinks else 1
        margin = max(self._caption_width(0), self._upright_width(0), width) / 2 - width / 2
        return width + sum(max(side, margin) for side in self._label_widths(0)) + 2 * _MARGIN

    @cached_property
    def natural_width(self) -> float:
        return self.placed(self._context.widest_picture).outer[0]

    def placed(self, room: float, least: float = 0) -> PlacedPicture:
        """Lay the picture out to be at most `room` wide if possible, and at least `least`."""
        width, height, shrinks = self._art
        room = min(room, self._context.widest_picture) - 2 * _MARGIN
        used = sum(map(bool, self._sides)) or 1
        spare = (room - width) / used - SLACK - REACH
        limit = max(min(spare, _LABEL_WIDTH), min(room * 0.18, _LABEL_WIDTH) if shrinks else 0)
        labels = self._label_widths(limit)
        if shrinks and width + sum(labels) > room:
            smallest = min(_MIN_HEIGHT / self._context.size / height, 1)
            scale = max((room - sum(labels)) / width, smallest)
            width, height = width * scale, height * scale
            labels = self._label_widths(min(limit, (room - width) / used - SLACK - REACH))
        caption = self._caption_width(min(max(width, _CAPTION_WIDTH), room - SLACK))
        margin = max(max(caption, least - 2 * _MARGIN) - width, 0) / 2
        upright = self._upright_width(
            max(width + 2 * min(labels), min(limit, _LABEL_WIDTH)) - SLACK
        )
        if self.source.callouts:
            margin = max(self._caption_width(0), upright, width) / 2 - width / 2
        left, right = (max(side, margin) for side in labels)
        art = Rect(left, 0, width, height)
        callouts = [
            callout
            for side, label, is_left in zip(self._sides, labels, (True, False), strict=True)
            for callout in place_side(side, art, label - REACH, is_left)
        ]
        callouts += place_upright(self._upright, art, upright, callouts)
        top = min([0, *(callout.rect.y for callout in callouts)])
        bottom = max([height, *(callout.rect.bottom for callout in callouts)])
        values = self._text(styled(self.source.values, bold=True)).max_width
        placed = PlacedPicture(
            source=self.source,
            width=left + width + right,
            height=bottom - top,
            caption_height=0,
            art=replace(art, y=-top),
            callouts=tuple(_lowered(callout, -top) for callout in callouts),
            values_size=min(height * 0.27, width * 0.85 / values) if values else 0,
        )
        caption_height = self._caption.wrap(placed.caption_width / _CAPTION).height * _CAPTION
        return replace(placed, caption_height=caption_height)


def _lowered(callout: PlacedCallout, by: float) -> PlacedCallout:
    start, end = ((x, y + by) for x, y in (callout.start, callout.end))
    return replace(callout, rect=replace(callout.rect, y=callout.rect.y + by), start=start, end=end)
