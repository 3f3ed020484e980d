"""A content stream as a list of what it paints. Boxes and sizes are in points on the page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from aidcard.impose.geometry import SheetBox
from aidcard.prepress.geometry import EVERYWHERE, Matrix
from aidcard.prepress.inks import Rgb


@dataclass(frozen=True, eq=False)
class Tiling:
    """A pattern that fills a shape."""

    stream: Any
    matrix: Matrix
    content: "Content"


class Brush(NamedTuple):
    """What fills or strokes. A colour has one, three or four channels, or none if it is Lab."""

    colour: tuple[float, ...] | Tiling = (0,)
    alpha: float = 1

    @property
    def rgb(self) -> Rgb | None:
        if isinstance(self.colour, Tiling) or len(self.colour) not in (1, 3):
            return None
        return rgb_of(self.colour)


def rgb_of(channels: tuple[float, ...]) -> Rgb:
    red, green, blue = (round(255 * min(max(n, 0), 1)) for n in (channels * 3)[:3])
    return red, green, blue


class GraphicsState(NamedTuple):
    matrix: Matrix
    clip: SheetBox = EVERYWHERE
    fill: Brush = Brush()
    stroke: Brush = Brush()
    line_width: float = 1
    # A soft mask or a blend mode is in force.
    masked: bool = False
    blended: bool = False
    font: str = ""
    font_size: float = 0
    text_mode: int = 0
    # The name of the author's picture that is being drawn, if any.
    picture: str = ""


@dataclass(eq=False)
class Paint:
    kind: Literal["path", "text", "image", "shading", "group"]
    # The operators that paint it, without its colours.
    data: bytes
    state: GraphicsState
    box: SheetBox
    fill: Brush | None = None
    stroke: Brush | None = None
    # For a path: its operators as a clipping path, the inside of a border, and whether it fills
    # its whole box. `thickness` is that of a line, a border or a rectangle.
    outline: bytes = b""
    hole: SheetBox | None = None
    is_solid: bool = False
    thickness: float = 0
    # For text: its words and its font size.
    text: str = ""
    size: float = 0
    # For the other kinds: the name of the resource, the resource, and the content of a group.
    name: str = ""
    resource: Any = None
    content: "Content | None" = None

    @property
    def brushes(self) -> list[Brush]:
        return [brush for brush in (self.fill, self.stroke) if brush]

    @property
    def inner(self) -> Iterator["Paint"]:
        """The paints of its group and its patterns, at any depth."""
        tilings = (brush.colour for brush in self.brushes if isinstance(brush.colour, Tiling))
        for content in filter(None, (self.content, *(tiling.content for tiling in tilings))):
            for paint in content.paints:
                yield from (paint, *paint.inner)


class ColourStep(NamedTuple):
    """An operator that sets a colour or transparency. A `Paint` has the result in its brushes."""

    data: bytes


@dataclass
class Content:
    steps: list[bytes | ColourStep | Paint] = field(default_factory=list)
    # By kind, such as `/Font`, and then by name.
    resources: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def paints(self) -> list[Paint]:
        return [step for step in self.steps if isinstance(step, Paint)]
