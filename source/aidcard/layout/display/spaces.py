"""Draw the spaces of a track or grid, with their text and marks, and the key to the marks."""

from dataclasses import dataclass, field
from functools import cached_property

from aidcard.document.inline import address_field
from aidcard.layout.display.parts import (
    GAP,
    MIN_SIZE,
    PAD,
    UPWARD,
    Counters,
    DrawnPart,
    PartLayout,
    Segment,
    TextOverflow,
    label_size,
    largest_size,
)
from aidcard.layout.drawing import Drawing, Rect
from aidcard.layout.text import LEADING, MeasuredText
from aidcard.model.colours import Colour
from aidcard.model.display import Size

# The side of a usual space. Larger spaces get a larger font.
_USUAL_SIDE = 52.0
# The inset of the frame in a `boxed` space.
_FRAME = 2.2
# The font sizes for which a space with a picture leaves room.
_NAME_SIZE, _NOTE_SIZE = 12.0, 7.5


@dataclass(frozen=True)
class SpaceText:
    name: MeasuredText
    note: MeasuredText
    styles: frozenset[str] = frozenset()
    colour: Colour | None = None
    # Printed at the bottom of the space, below its text.
    pictures: Counters = field(default_factory=Counters)
    at: str = address_field()


def size_with_pictures(usual: Size, spaces: tuple[SpaceText, ...]) -> Size:
    """Return a size for all the spaces, at which each holds its pictures below its text."""
    width = max([usual.width, *(s.pictures.width + 2 * PAD for s in spaces if s.pictures.width)])
    heights = (
        space.pictures.height
        + space.name.height_at(width - 2 * PAD, _NAME_SIZE)
        + space.note.height_at(width - 2 * PAD, _NOTE_SIZE)
        + (4 * PAD if space.name.body or space.note.body else 2 * PAD)
        for space in spaces
        if space.pictures.height
    )
    return Size(width, max([usual.height, *heights]))


@dataclass(frozen=True, eq=False)
class Spaces:
    """Spaces of one size. All their names share one font size, and so do all their notes."""

    size: Size
    items: tuple[SpaceText, ...]
    may_turn: bool
    _sizes: dict[float, tuple[float, float]] = field(default_factory=dict, init=False)

    @cached_property
    def turned(self) -> bool:
        """Return whether the text must be turned to fit."""
        may_turn = self.may_turn and not any(space.pictures.height for space in self.items)
        return may_turn and self._overflow(True).excess < self._overflow(False).excess

    @cached_property
    def overflow(self) -> TextOverflow:
        return self._overflow(self.turned)

    @cached_property
    def _distinct(self) -> list[SpaceText]:
        return list(dict.fromkeys(self.items))

    @cached_property
    def _has_notes(self) -> bool:
        return any(s.name.body and (s.note.body or s.pictures.height) for s in self.items)

    @cached_property
    def _banded(self) -> bool:
        """Return whether to tint every other space, which is so unless any is shaded or dark."""
        return not any(s.colour or s.styles & {"shaded", "dark"} for s in self.items)

    def _overflow(self, turned: bool) -> TextOverflow:
        overflows = (
            TextOverflow.of(self._excess(space, MIN_SIZE, MIN_SIZE, turned), space.name, space.note)
            for space in self._distinct
        )
        return max(overflows, default=TextOverflow())

    def _inner(self, space: SpaceText, turned: bool) -> tuple[float, float]:
        edges = 2 * (PAD + (_FRAME if "boxed" in space.styles else 0))
        width, height = self.size.width - edges, self.size.height - edges
        height -= space.pictures.height
        return (height, width) if turned else (width, height)

    def _excess(self, space: SpaceText, name: float, note: float, turned: bool) -> float:
        if not (space.name.body or space.note.body):
            return 0
        width, height = self._inner(space, turned)
        text_height = space.name.height_at(width, name) + space.note.height_at(width, note)
        text_width = max(space.name.min_width * name, space.note.min_width * note)
        return max(text_width - width, text_height - height)

    def _font_sizes(self, size: float) -> tuple[float, float]:
        """Return the font sizes of the names and of the notes."""

        def fits(name: float, note: float) -> bool:
            return all(self._excess(s, name, note, self.turned) <= 0 for s in self._distinct)

        if size not in self._sizes:
            scale = min(max(min(self.size.width, self.size.height) / _USUAL_SIDE, 1), 2)
            name = largest_size(size * 1.3 * scale, lambda name: fits(name, MIN_SIZE))
            # Notes grow only while the names stay much larger.
            limit = min(size * 0.7 * scale, name)
            note = largest_size(limit, lambda note: fits(min(name, note * 1.6), note))
            self._sizes[size] = largest_size(name, lambda name: fits(name, note)), note
        return self._sizes[size]

    def draw(self, drawing: Drawing, n: int, x: float, y: float, size: float, odd: bool) -> None:
        space, box = self.items[n], Rect(x, y, self.size.width, self.size.height)
        draw_space(drawing, box, space.styles, odd and self._banded, space.colour, space.at)
        if not (space.name.body or space.note.body):
            space.pictures.draw(drawing, box)
            return
        tall = space.pictures.height
        space.pictures.draw(drawing, Rect(x, box.bottom - PAD - tall, box.width, tall))
        name_size, note_size = self._font_sizes(size)
        width, height = self._inner(space, self.turned)
        name, note = space.name.wrap(width / name_size), space.note.wrap(width / note_size)
        text_height, below = name.height * name_size, note.height * note_size
        # If some spaces have notes, all names go at the top, so that they line up.
        top = (height - text_height - below) / 2
        if self._has_notes:
            top = min(0.0 if "boxed" in space.styles else _FRAME, 2 * top)
        dark = "dark" in space.styles
        words = Drawing(width, height)
        words.lines += name.lines(0, top, width, 0.5, "reverse" if dark else "strong", name_size)
        under = (top + text_height + height - below) / 2 if self._has_notes else top
        words.lines += note.lines(0, under, width, 0.5, "reverse" if dark else "ink", note_size)
        edge = (box.width - (height if self.turned else width)) / 2
        drawing.place(
            words.coloured(space.colour), x + edge, y + edge, UPWARD if self.turned else 0
        )


def draw_space(
    whole: Drawing,
    box: Rect,
    styles: frozenset[str],
    odd: bool,
    colour: Colour | None,
    at: str = "",
) -> None:
    """Draw an empty space. Each style has its own shape, so that it is clear without colour."""
    ground = next((style for style in ("dark", "shaded") if style in styles), None)
    drawing = Drawing(0, 0)
    drawing.add(ground or ("shaded" if colour else "odd-space" if odd else "space"), box, at=at)
    on, side = "-on-dark" if ground == "dark" else "", min(box.width, box.height)
    if ground == "dark":
        # The rim keeps neighbouring dark spaces from merging.
        drawing.add("rim", box.inset(0.7), 0.5)
    if "shaded" in styles:
        x, y, leg = box.x, box.y, min(max(side * 0.2, 5), 14)
        drawing.add(f"corner{on}", points=((x, y), (x + leg, y), (x, y + leg)))
    if "boxed" in styles:
        drawing.add(f"frame{on}", box.inset(_FRAME))
    if "dotted" in styles:
        dot = min(max(side * 0.12, 4), 9)
        rect = Rect(box.right - dot * 1.6, box.y + dot * 0.6, dot, dot)
        drawing.add(f"corner{on}", rect, dot / 2)
    whole.figures += drawing.coloured(colour).figures


@dataclass(frozen=True, eq=False)
class KeyEntry(PartLayout):
    """One entry of the key under a display: a small sample of a mark, and what it means."""

    style: str
    text: MeasuredText

    def min_width(self, size: float) -> float:
        return self._width(self.text.min_width, size)

    def natural_width(self, size: float) -> float:
        return self._width(self.text.max_width, size)

    @staticmethod
    def _width(ems: float, size: float) -> float:
        return _sample_side(size) + ems * label_size(size) + 2 * PAD + 2 * GAP

    def draw(self, width: float, size: float) -> DrawnPart:
        side, font_size = _sample_side(size), label_size(size)
        wrapped = self.text.wrap((width - self._width(0, size)) / font_size)
        top = (side - LEADING * font_size) / 2
        drawing = Drawing(width, max(side, top + wrapped.height * font_size))
        draw_space(drawing, Rect(0, 0, side, side), frozenset([self.style]), False, self.colour)
        room = wrapped.width * font_size
        drawing.lines += wrapped.lines(side + GAP, top, room, 0, "ink", font_size)
        return DrawnPart([Segment(drawing)])


def _sample_side(size: float) -> float:
    return max(label_size(size) * 1.35, 11)
