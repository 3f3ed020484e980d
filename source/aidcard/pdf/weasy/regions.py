"""Read where text ended up from WeasyPrint's laid-out boxes, as `PageRegion`s in points."""

from dataclasses import replace
from typing import Any

from aidcard.layout.drawing import Rect
from aidcard.layout.regions import PageRegion, TextBox, WrappedLines
from aidcard.pdf.weasy.package import POINTS_PER_PIXEL
from aidcard.pdf.weasy.reuse import results_of

# The classes of the columns that set pictures beside a text. A label may hang outside them.
_BESIDE = ("at-left", "middle", "at-right")


def read_regions(page: Any) -> list[PageRegion]:
    regions: list[PageRegion] = []
    _read(page._page_box, None, None, regions)
    return regions


def _read(
    box: Any, region: PageRegion | None, cell: Rect | None, regions: list[PageRegion]
) -> None:
    box = getattr(box, "_box", box)
    kind = type(box).__name__
    if region and (kind == "TextBox" or kind.endswith("ReplacedBox")):
        text = box.text if kind == "TextBox" else ""
        if text.strip() or kind != "TextBox":
            region.marks.append(TextBox(text, rect_of(box), cell or region.rect, bool(cell)))
        return
    attributes = box.element.attrib if box.element is not None else {}
    results = None if region else results_of(box)
    if results and "region" in results:
        regions.append(results["region"])
        return
    if not region and ("data-panel" in attributes or "data-frame" in attributes):
        region = PageRegion(rect_of(box), "data-panel" in attributes, *_content(box.element))
        regions.append(region)
        if results is not None:
            results["region"] = region
    elif region and kind == "TableCellBox" and attributes.get("class") not in _BESIDE:
        cell = rect_of(box)
    elif region and "data-unit" in attributes:
        region.units.setdefault(
            int(attributes["data-unit"]), box.position_y * POINTS_PER_PIXEL - region.rect.y
        )
    elif region and "data-repeat" in attributes and kind != "LineBox":
        first, last = map(int, attributes["data-repeat"].split())
        region.repeat = range(first, last + 1), region.repeat[1] + rect_of(box).height
    children = getattr(box, "children", ())
    first_new = len(region.marks) if region else 0
    for child in children:
        _read(child, region, cell, regions)
    if region and "data-side-box" in attributes and kind == "BlockBox":
        region.side_boxes[next(reversed(region.units), -1)] = rect_of(box).bottom - region.rect.y
    if region and "data-turned" in attributes and kind == "BlockBox":
        turned = (_turned(mark, rect_of(box)) for mark in region.marks[first_new:])
        region.marks[first_new:] = turned
    if region and box.element_tag in ("ins", "del", "mark"):
        region.marks[first_new:] = (
            replace(mark, changed=True) for mark in region.marks[first_new:]
        )
    if region and region.units and children and type(children[0]).__name__ == "LineBox":
        breaks = any(" " in mark.text.strip() for mark in region.marks[first_new:])
        if kind != "InlineBlockBox" and (breaks or len(children) > 1):
            unit, leading = next(reversed(region.units)), children[0].height * POINTS_PER_PIXEL
            length = sum(line.width for line in children) * POINTS_PER_PIXEL
            text = WrappedLines(
                unit, bool(cell), len(children), leading, length, box.width * POINTS_PER_PIXEL
            )
            region.passages.append(text)


def _turned(mark: TextBox, frame: Rect) -> TextBox:
    """Return where text ends up that is laid out in `frame`, and then turned to read upward."""
    rect = mark.rect
    x, y = frame.x + rect.y - frame.y, frame.bottom - (rect.right - frame.x)
    # A line's box is taller than its letters, and may reach a little past the cell.
    return replace(mark, rect=Rect(x + rect.height * 0.15, y, rect.height * 0.7, rect.width))


def rect_of(box: Any) -> Rect:
    sides = box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()
    return Rect(*(side * POINTS_PER_PIXEL for side in sides))


def _content(element: Any) -> tuple[str, int]:
    """Return the text and the number of pictures in an HTML element. An SVG is one picture."""
    if element.tag.endswith("svg") or element.tag == "img":
        return "", 1
    text, pictures = element.text or "", 0
    for child in element:
        inner, count = _content(child)
        text, pictures = text + inner + (child.tail or ""), pictures + count
    return text, pictures
