"""The base class of a display's boxes, tracks and grids, and the drawing helpers they share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aidcard.document.inline import Body, Inline, Inlines, Paragraph, inlines_of, plain
from aidcard.layout.drawing import Drawing, Rect, TextLine
from aidcard.layout.text import MeasuredText
from aidcard.model.colours import Colour
from aidcard.model.display import Size

GAP, PAD = 4.0, 2.5
MIN_SIZE = 6.0
# Turned text reads upward.
UPWARD = 270


@dataclass(frozen=True, order=True)
class TextOverflow:
    """Text that is too large for its place, even in the smallest font."""

    excess: float = 0
    words: str = ""
    place: str = "a space"

    @classmethod
    def of(cls, excess: float, *texts: MeasuredText, place: str = "a space") -> "TextOverflow":
        words = " ".join(filter(None, (plain(inlines_of(text.body)) for text in texts)))
        return cls(excess, words, place) if excess > 0.01 else cls()


@dataclass(frozen=True)
class Segment:
    """A horizontal slice of a row that cannot be split across pages."""

    drawing: Drawing
    # The headings to repeat above the segment, if a page begins with it.
    head: Drawing | None = None

    def blank(self) -> "Segment":
        return Segment(self.drawing.blank(), self.head and self.head.blank())


@dataclass(frozen=True)
class DrawnPart:
    segments: list[Segment]
    # The y of the first space, so that the spaces of neighbouring parts can line up.
    spaces_top: float = 0

    def coloured(self, colour: Colour | None) -> Self:
        segments = [
            Segment(
                segment.drawing.coloured(colour), segment.head and segment.head.coloured(colour)
            )
            for segment in self.segments
        ]
        return replace(self, segments=segments)

    def with_label(self, label: MeasuredText, width: float, size: float, align: float) -> Self:
        """Return the part with a label above it."""
        wrapped = label.wrap(width / label_size(size))
        if not wrapped.rows:
            return self
        lines = list(wrapped.lines(0, 0, width, align, "label", label_size(size)))
        title = Drawing(width, wrapped.height * label_size(size) + PAD, lines=lines)
        first, *rest = self.segments
        segments = [Segment(stack([title, first.drawing])), *rest]
        return replace(self, segments=segments, spaces_top=self.spaces_top + title.height)


@dataclass(frozen=True, eq=False)
class PartLayout:
    """A box, track, grid or key entry. `size` is always the font size."""

    space: Size
    colour: Colour | None = field(default=None, kw_only=True)

    @property
    def segments(self) -> int:
        """Return the number of segments into which the part can be split."""
        return 1

    @property
    def width_hint(self) -> str:
        """Return what the author can change if the part is too wide."""
        return "shorten the names"

    def min_width(self, size: float) -> float:
        raise NotImplementedError

    def natural_width(self, size: float) -> float:
        """Return the width at which the part wraps only where the author asked."""
        return self.min_width(size)

    def overflow(self) -> TextOverflow:
        return TextOverflow()

    def draw(self, width: float, size: float) -> DrawnPart:
        raise NotImplementedError


def label_size(size: float) -> float:
    """Return the font size of titles, labels and notes."""
    return max(size * 0.85, MIN_SIZE)


def largest_size(size: float, fits: Callable[[float], bool]) -> float:
    """Return the largest font size up to `size` that fits, or else the minimum."""
    while size > MIN_SIZE and not fits(size):
        size -= 0.25
    return max(size, MIN_SIZE)


def write_centred(
    drawing: Drawing, text: MeasuredText, box: Rect, size: float, tone: str, turned: bool = False
) -> None:
    """Centre text in a box, with padding at the sides."""
    width, height = (box.height, box.width) if turned else (box.width, box.height)
    wrapped = text.wrap((width - 2 * PAD) / size)
    lines = wrapped.lines(0, (height - wrapped.height * size) / 2, width, 0.5, tone, size)
    turn = UPWARD if turned else 0
    drawing.place(Drawing(width, height, lines=list(lines)), box.x, box.y, turn)


@dataclass(frozen=True)
class Counters:
    """Pictures at true size, side by side in a space or a box. Lengths are in points."""

    pictures: Inlines = ()

    @cached_property
    def _sizes(self) -> list[tuple[float, float]]:
        return [inline.image.ems(1) for inline in self.pictures if inline.image]

    @property
    def width(self) -> float:
        return max(sum(width + PAD for width, _ in self._sizes) - PAD, 0)

    @property
    def height(self) -> float:
        return max((height for _, height in self._sizes), default=0)

    def draw(self, drawing: Drawing, box: Rect) -> None:
        """Draw the pictures in the middle of `box`."""
        x, middle = box.x + (box.width - self.width) / 2, box.y + box.height / 2
        for inline, (width, height) in zip(self.pictures, self._sizes, strict=True):
            # As text in a font of 1 pt, so that a picture's size in em is its size in points.
            rect = Rect(x, middle - height / 2, width, height)
            drawing.lines.append(TextLine(((x, inline),), middle + 0.33, 1, "ink", rect))
            x += width + PAD


def split_counters(body: Body) -> tuple[Body, Counters]:
    """Take the pictures that have a fixed size out of a text's paragraphs."""

    def is_counter(inline: Inline) -> bool:
        return bool(inline.image and inline.image.height and inline.image.height.points)

    paragraphs = (part for part in body if isinstance(part, Paragraph))
    if not (pictures := tuple(w for part in paragraphs for w in part.words if is_counter(w))):
        return body, Counters()
    rest = (
        Paragraph(tuple(w for w in part.words if not is_counter(w)))
        if isinstance(part, Paragraph)
        else part
        for part in body
    )
    kept = (part for part in rest if any(w.image or w.text.strip() for w in inlines_of((part,))))
    return tuple(kept), Counters(pictures)


def stack(drawings: Iterable[Drawing]) -> Drawing:
    whole = Drawing(0, 0)
    for drawing in drawings:
        whole.place(drawing, 0, whole.height)
        whole.width, whole.height = max(whole.width, drawing.width), whole.height + drawing.height
    return whole


def join_segments(segments: list[Segment]) -> Segment:
    if len(segments) == 1:
        return segments[0]
    return Segment(stack(segment.drawing for segment in segments), segments[0].head)


def with_min_first_height(segments: list[Segment], height: float) -> list[Segment]:
    """Join the first segments, and pad them if needed, so the first is at least `height` tall."""
    count, have = 0, 0.0
    while count < len(segments) and (not count or have < height):
        count, have = count + 1, have + segments[count].drawing.height
    first = join_segments(segments[:count])
    if have < height:
        pad = Drawing(0, (height - have) / 2)
        first = Segment(stack([pad, first.drawing, pad]))
    return [first, *segments[count:]]
