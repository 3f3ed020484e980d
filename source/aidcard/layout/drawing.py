"""Vector drawings made of shapes and lines of text, ready to be written as SVG."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from aidcard.document.inline import Inline, address_field
from aidcard.model.colours import Colour

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, margin: float) -> "Rect":
        width, height = self.width - 2 * margin, self.height - 2 * margin
        return Rect(self.x + margin, self.y + margin, width, height)

    def overlaps(self, other: "Rect", slack: float = 0.01) -> bool:
        return (
            self.x < other.right - slack
            and other.x < self.right - slack
            and self.y < other.bottom - slack
            and other.y < self.bottom - slack
        )


@dataclass(frozen=True)
class VectorShape:
    """A rectangle or a path. Its role picks its colours in `blocks/drawing.html`."""

    role: str
    rect: Rect | None = None
    radius: float = 0
    path: str = ""
    # An alternative to `path` that `Drawing.place` can move and rotate.
    points: tuple[Point, ...] = ()
    # The chart elements that it shows, for a web page to highlight: `box3`, or `link1 link4`.
    part: str = ""
    # A colour of the author's, whose shades replace the theme's.
    colour: Colour | None = None
    # For a space of a display: its address.
    at: str = address_field()


@dataclass(frozen=True)
class TextLine:
    """One line of text on one baseline. Each piece comes with its x position."""

    pieces: tuple[tuple[float, Inline], ...]
    baseline: float
    size: float
    # The colour's name: `ink`, `label`, `quiet`, `strong`, or `reverse` on a dark background.
    tone: str
    # The bounding box in the drawing, after any rotation.
    rect: Rect
    # Degrees clockwise around the drawing's origin. `pieces` and `baseline` rotate with the line.
    turn: int = 0
    colour: Colour | None = None


@dataclass
class Drawing:
    """Shapes and text. Lengths are in the drawing's own unit, which is `scale` points."""

    width: float
    height: float
    scale: float = 1
    figures: list[VectorShape] = field(default_factory=list)
    lines: list[TextLine] = field(default_factory=list)
    # The left edge of the visible area.
    left: float = 0

    def add(self, role: str, rect: Rect | None = None, radius: float = 0, **fields: Any) -> None:
        self.figures.append(VectorShape(role, rect, radius, **fields))

    def blank(self) -> "Drawing":
        return replace(self, figures=[], lines=[])

    def coloured(self, colour: Colour | None) -> "Drawing":
        """Return the drawing with `colour` on all the shapes and lines that have none."""
        if not colour:
            return self
        figures = [replace(shape, colour=shape.colour or colour) for shape in self.figures]
        lines = [replace(line, colour=line.colour or colour) for line in self.lines]
        return replace(self, figures=figures, lines=lines)

    def cropped(self, margin: float) -> "Drawing":
        """Return the drawing without the empty space at its left and right."""
        rects = [*(shape.rect for shape in self.figures), *(line.rect for line in self.lines)]
        xs = [x for rect in rects if rect for x in (rect.x, rect.right)]
        for shape in self.figures:
            xs += (x for x, _ in shape.points)
            xs += map(float, re.findall(r"-?[\d.]+", shape.path)[::2])
        left = max(0, min(xs, default=0) - margin)
        right = min(self.width, max(xs, default=self.width) + margin)
        return replace(self, left=left, width=right - left)

    def place(self, other: "Drawing", x: float, y: float, turn: int = 0) -> None:
        """Add another drawing, rotated clockwise by right angles, with its top left at (x, y)."""
        rotated_width, rotated_height = _rotate((other.width, other.height), turn)
        dx, dy = x - min(rotated_width, 0), y - min(rotated_height, 0)

        def point(at: Point) -> Point:
            u, v = _rotate(at, turn)
            return u + dx, v + dy

        def rect(old: Rect) -> Rect:
            if not turn:
                return Rect(old.x + dx, old.y + dy, old.width, old.height)
            (u, v), (width, height) = point((old.x, old.y)), _rotate((old.width, old.height), turn)
            return Rect(u + min(width, 0), v + min(height, 0), abs(width), abs(height))

        for shape in other.figures:
            assert not shape.path
            points = tuple(map(point, shape.points))
            moved = shape.rect and rect(shape.rect)
            self.figures.append(replace(shape, rect=moved, points=points))
        for line in other.lines:
            angle = (line.turn + turn) % 360
            u, v = _rotate((dx, dy), -angle)
            pieces = tuple((at + u, inline) for at, inline in line.pieces)
            baseline, moved = line.baseline + v, rect(line.rect)
            self.lines.append(
                TextLine(pieces, baseline, line.size, line.tone, moved, angle, line.colour)
            )


def _rotate(point: Point, turn: int) -> Point:
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turn // 90 % 4]


def path_through(points: list[Point], close: bool = False) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points) + ("Z" if close else "")
