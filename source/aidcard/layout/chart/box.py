"""A chart's boxes, and the room that their text needs."""

from dataclasses import dataclass
from functools import cached_property

from aidcard.document.chart.content import BoxShape
from aidcard.document.inline import Body
from aidcard.layout.text import MeasuredText, WrappedText
from aidcard.model.colours import Colour
from aidcard.model.pictures import USUAL_SIZE
from aidcard.text.fonts import Fonts

PAD, VERTICAL_PAD = 0.55, 0.32
ASIDE_PAD, ASIDE_GAP = 0.12, 0.25
# How far the points of a question, and the round ends of an end box, reach past the margin.
TIP = 0.7
# The height of the point at the bottom of an off-page connector.
NOTCH = 0.55


class ChartText(MeasuredText):
    """Text that caches its line breaks, since planning a chart wraps it at many widths."""

    def __init__(self, fonts: Fonts, body: Body, size: float = USUAL_SIZE) -> None:
        self._tried: list[tuple[float, WrappedText]] = []
        super().__init__(fonts, body, size)

    def wrap(self, width: float) -> WrappedText:
        width = max(width, self.min_width)
        for tried_width, wrapped in self._tried:
            if wrapped.width - 0.005 <= width <= tried_width:
                return wrapped
        self._tried.append((width, super().wrap(width)))
        return self._tried[-1][1]


@dataclass(frozen=True, eq=False)
class BoxGroup:
    title: ChartText
    # The title of each later frame, if the group is cut into several.
    continued_title: ChartText
    faint: bool = False
    colour: Colour | None = None


@dataclass(frozen=True, eq=False)
class ChartBox:
    outline: BoxShape
    text: ChartText
    asides: tuple[ChartText, ...] = ()
    # The groups that contain the box, outermost first.
    groups: tuple[BoxGroup, ...] = ()
    # The column that the author pinned the box to, counted from 0.
    column: int | None = None
    faint: bool = False
    # The HTML ids that links to this box use.
    anchors: tuple[str, ...] = ()
    colour: Colour | None = None

    @cached_property
    def margin(self) -> float:
        """Return the distance from the box's edge to its text."""
        return PAD + (TIP if self.outline in ("question", "end") else 0)

    @cached_property
    def min_width(self) -> float:
        return 2 * self.margin + max(
            [self.text.min_width, *(a.min_width + 2 * PAD for a in self.asides)]
        )

    @cached_property
    def max_width(self) -> float:
        return 2 * self.margin + max(
            [self.text.max_width, *(a.max_width + 2 * PAD for a in self.asides)]
        )

    def height(self, width: float) -> float:
        inner = width - 2 * self.margin
        height = self.text.wrap(inner).height + 2 * VERTICAL_PAD
        if self.outline == "away":
            height += NOTCH
        for aside in self.asides:
            height += aside.wrap(inner - 2 * PAD).height + 2 * ASIDE_PAD + ASIDE_GAP
        return height

    def tight_width(self, width: float) -> float:
        """Return the smallest width at which the box is no taller than at `width`."""
        inner = width - 2 * self.margin
        asides = (aside.wrap(inner - 2 * PAD).width + 2 * PAD for aside in self.asides)
        return 2 * self.margin + max([self.text.balanced(inner).width, *asides])
