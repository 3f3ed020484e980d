"""Cut laid-out passages between their lines, and move the slices to the pages of a book.

Lengths are in points, except inside WeasyPrint's boxes, where they are CSS pixels.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aidcard.pdf.weasy.package import POINTS_PER_PIXEL, module

# This many lines stay together at the start and at the end of a paragraph.
_MIN_LINES = 2


@dataclass(frozen=True)
class TextSlice:
    """Some lines of a passage, moved to their place on a page."""

    _box: Any
    lost_lines: bool


@dataclass(frozen=True)
class LaidOutText:
    """One passage, laid out without page breaks."""

    _box: Any
    # The top and the bottom of each line, from the top of the passage.
    lines: list[tuple[float, float]]
    # The lines before which the passage may be cut.
    cuts: list[int]

    @property
    def space_above(self) -> float:
        return float(self._box.margin_top * POINTS_PER_PIXEL)

    @property
    def space_below(self) -> float:
        return float(self._box.margin_bottom * POINTS_PER_PIXEL)

    def height(self, start: int, stop: int) -> float:
        top, bottom = self._extent(start, stop)
        return bottom - top

    def slice(self, start: int, stop: int, x: float, y: float) -> TextSlice:
        """Move lines `start` to `stop` to a place on a page. A line can be moved only once."""
        box, lines = self._box, [line for _, line in _lines(self._box)]
        origin = box.border_box_y()
        top, bottom = (origin + end / POINTS_PER_PIXEL for end in self._extent(start, stop))
        if stop - start != len(self.lines):
            box = _cut(box, top, bottom, set(map(id, lines[start:stop])))
        box.translate(x / POINTS_PER_PIXEL - box.position_x, y / POINTS_PER_PIXEL - top)
        return TextSlice(box, bool(lines) and len(list(_lines(box))) != stop - start)

    def _extent(self, start: int, stop: int) -> tuple[float, float]:
        full_height = self._box.border_height() * POINTS_PER_PIXEL
        bottom = full_height if stop == len(self.lines) else self.lines[stop - 1][1]
        return self.lines[start][0] if start else 0, bottom


def read_passages(page: Any) -> list[LaidOutText]:
    return [_read_passage(box) for box in boxes_with(page._page_box, "data-frame")]


def insert_slices(
    page: Any, slices: Sequence[TextSlice | None], get_image: Callable[..., Any]
) -> Any:
    """Return `page` with text slices added.

    A None in `slices` stands for its next panel. `slices` must be in reading order.
    """
    root = page._page_box
    (body,) = boxes_with(root, "data-side")
    panels = [child for child in body.children if any(boxes_with(child, "data-panel"))]
    *head, foot = (child for child in body.children if child not in panels)
    next_panel = iter(panels)
    body.children = [*head, *(text._box if text else next(next_panel) for text in slices), foot]
    for box in (box for text in slices if text for box in text._box.descendants()):
        # A background keeps the position at which it was first laid out.
        if box.background:
            module("layout.background").layout_box_backgrounds(root, box, get_image, False)
    return type(page)(root)


def boxes_with(box: Any, name: str) -> Iterator[Any]:
    """Yield the outermost boxes whose HTML element has an attribute."""
    inner = getattr(box, "_box", box)
    if inner.element is not None and name in inner.element.attrib:
        yield box
    else:
        for child in getattr(inner, "children", ()):
            yield from boxes_with(child, name)


def _lines(box: Any) -> Iterator[tuple[Any, Any]]:
    """Yield (paragraph, line) for each line in a box."""
    for child in box.children:
        if type(child).__name__ == "BlockBox":
            yield from _lines(child)
        else:
            yield box, child


def _read_passage(box: Any) -> LaidOutText:
    origin, lines, cuts = box.border_box_y(), [], []
    previous, line_in_paragraph = None, 0
    for n, (paragraph, line) in enumerate(_lines(box)):
        top = (line.position_y - origin) * POINTS_PER_PIXEL
        lines.append((top, top + line.margin_height() * POINTS_PER_PIXEL))
        line_in_paragraph = line_in_paragraph + 1 if previous is paragraph else 0
        if line_in_paragraph:
            if _MIN_LINES <= line_in_paragraph <= len(paragraph.children) - _MIN_LINES:
                cuts.append(n)
        # A sentence that introduces a list stays with the list.
        elif previous and not "".join(previous.element.itertext()).rstrip().endswith(":"):
            cuts.append(n)
        previous = paragraph
    # A passage is not cut beside a side box or a picture.
    if any("data-side-box" in e.attrib or e.get("class") == "beside" for e in box.element.iter()):
        cuts = []
    return LaidOutText(box, lines or [(0, 0)], cuts)


def _cut(box: Any, top: float, bottom: float, line_ids: set[int]) -> Any:
    """Copy a box with only some of its lines, and with no border or padding where it is cut."""
    children = []
    for child in box.children:
        if id(child) in line_ids:
            children.append(child)
        elif type(child).__name__ == "BlockBox":
            inner = _cut(child, top, bottom, line_ids)
            if inner.children:
                children.append(inner)
    copy = box.copy_with_children(children)
    content_bottom = box.content_box_y() + box.height
    if box.border_box_y() < top - 0.01:
        copy.margin_top = copy.border_top_width = copy.padding_top = 0
        copy.position_y = top
    if box.border_box_y() + box.border_height() > bottom + 0.01:
        copy.margin_bottom = copy.border_bottom_width = copy.padding_bottom = 0
        content_bottom = bottom
    copy.height = content_bottom - copy.content_box_y()
    return copy
