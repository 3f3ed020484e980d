"""Vector art with real text, ready to be written as SVG."""

from dataclasses import dataclass, field

from aidcard.compose.words import Ink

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

    def overlaps(self, other: "Rect", slack: float = 0.01) -> bool:
        return (
            self.x < other.right - slack
            and other.x < self.right - slack
            and self.y < other.bottom - slack
            and other.y < self.bottom - slack
        )


@dataclass(frozen=True)
class Figure:
    """A rectangle or a path. Its role picks its colours in `blocks/drawing.html`."""

    role: str
    rect: Rect | None = None
    radius: float = 0
    path: str = ""


@dataclass(frozen=True)
class TextLine:
    """One line of text: each piece with its x, on one baseline."""

    pieces: tuple[tuple[float, Ink], ...]
    baseline: float
    size: float
    # `ink`, `label`, `quiet`, `strong`, or `reverse` on a dark ground.
    tone: str
    rect: Rect


@dataclass
class Drawing:
    """Lengths are in the drawing's own unit, of which one is `scale` points."""

    width: float
    height: float
    scale: float = 1
    figures: list[Figure] = field(default_factory=list)
    lines: list[TextLine] = field(default_factory=list)


def path_through(points: list[Point], close: bool = False) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points) + "Z" * close
