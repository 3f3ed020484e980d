"""Define a chart's boxes, groups and arrows, without positions."""

from dataclasses import dataclass
from typing import Literal

from aidcard.document.inline import Body, Inlines
from aidcard.document.panel import PanelContent
from aidcard.model.colours import Colour

BoxShape = Literal["start", "action", "question", "end", "away"]


@dataclass(frozen=True)
class ChartGroup:
    title: Inlines
    # The title of each frame after the first, where the group is split.
    continued: Inlines
    faint: bool = False
    colour: Colour | None = None


@dataclass(frozen=True)
class ChartBox:
    outline: BoxShape
    body: Body
    asides: tuple[Body, ...] = ()
    # The indexes of the groups that contain the box, outermost first.
    groups: tuple[int, ...] = ()
    # The column that the author chose, counted from 0.
    column: int | None = None
    faint: bool = False
    # The HTML ids that links to this box use.
    anchors: tuple[str, ...] = ()
    colour: Colour | None = None


@dataclass(frozen=True)
class ChartArrow:
    """An arrow between two boxes, which are given by their indexes."""

    source: int
    target: int
    label: Inlines


@dataclass(frozen=True)
class ChartContent(PanelContent):
    boxes: tuple[ChartBox, ...]
    groups: tuple[ChartGroup, ...]
    arrows: tuple[ChartArrow, ...]
    # The boxes must be read in the order of the list.
    fixed: bool = False
