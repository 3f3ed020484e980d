"""Where the text of a page ended up, as the PDF engine reports it. Lengths are in points."""

from dataclasses import dataclass, field

from aidcard.layout.drawing import Rect

# A page number, counted from 1, and a point on that page, from its bottom left corner.
PagePoint = tuple[int, float, float]


@dataclass(frozen=True)
class TextBox:
    """Text or a picture on the page, and the cell or panel that it must stay in."""

    text: str
    rect: Rect
    holder: Rect
    in_cell: bool
    changed: bool = False

    @property
    def excess(self) -> float:
        return max(self.rect.right - self.holder.right, self.holder.x - self.rect.x)


@dataclass(frozen=True)
class WrappedLines:
    """Lines of text that would break elsewhere at another width."""

    unit: int
    in_cell: bool
    lines: int
    leading: float
    # The length of all lines end to end, and the width of the box that holds them.
    length: float
    room: float


@dataclass
class PageRegion:
    """A panel, the title band or the footer, as it was laid out."""

    rect: Rect
    is_panel: bool
    # The text and the number of pictures in its HTML, outside any SVG.
    typed: str
    pictures: int
    marks: list[TextBox] = field(default_factory=list)
    passages: list[WrappedLines] = field(default_factory=list)
    # The top of each unit, from the top of the region.
    units: dict[int, float] = field(default_factory=dict)
    # The bottom of each side box, by the unit that it starts in.
    side_boxes: dict[int, float] = field(default_factory=dict)
    # The units under a table's header, and the header's height.
    repeat: tuple[range, float] = (range(0), 0.0)
