"""Collect the boxes, groups and arrows of a chart."""

from aidcard.document.chart.content import ChartArrow, ChartBox, ChartContent, ChartGroup
from aidcard.document.inline import Inlines, Paragraph, spaced, styled
from aidcard.document.panel import Panel
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.colours import Colour


class ChartBuilder:
    def __init__(self, builder: PanelBuilder) -> None:
        self.builder = builder
        self.boxes: list[ChartBox] = []
        self._groups: list[ChartGroup] = []
        # By the address of a node or a step: the index of the box that arrows to it lead to.
        self.box_at: dict[str, int] = {}
        self._arrows: list[tuple[int, int | str, Inlines]] = []

    def add(self, box: ChartBox) -> int:
        self.boxes.append(box)
        return len(self.boxes) - 1

    def arrow(self, source: int, target: int | str, label: Inlines = ()) -> None:
        """Add an arrow. The target is a box's index, or an address that will be in `box_at`."""
        self._arrows.append((source, target, label))

    def go_to(self, where: Inlines) -> Inlines:
        return spaced(styled(self.builder.phrase("goto"), italic=True), styled(where, bold=True))

    def connector(self, where: Inlines, groups: tuple[int, ...]) -> int:
        """Add an off-page connector to a place outside this chart, and return its index."""
        return self.add(ChartBox("away", (Paragraph(self.go_to(where)),), groups=groups))

    def group(
        self, title: Inlines, after: Inlines, faint: bool = False, colour: Colour | None = None
    ) -> int:
        """Add a group of boxes, and return its index.

        `after` is printed after the title, but not where the group is continued in another frame.
        """
        continued = styled(self.builder.phrase("continued", "rule"), italic=True)
        self._groups.append(
            ChartGroup(spaced(title, after), spaced(title, continued), faint, colour)
        )
        return len(self._groups) - 1

    def panel(self, fixed: bool = False) -> Panel:
        arrows = tuple(
            ChartArrow(
                source,
                self.box_at[target] if isinstance(target, str) else target,
                styled(label, bold=True),
            )
            for source, target, label in self._arrows
        )
        chart = ChartContent(tuple(self.boxes), tuple(self._groups), arrows, fixed)
        return self.builder.close("flow", chart)
