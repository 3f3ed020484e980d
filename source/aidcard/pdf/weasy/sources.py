"""Take the source marks out of parsed HTML, and find what they marked after layout."""

import json
from collections import deque
from typing import Any

from aidcard.layout.drawing import Rect
from aidcard.layout.sources import MARK, NOT_LETTERS, PageSources, SourceArea, SourceText
from aidcard.pdf.weasy.package import POINTS_PER_PIXEL
from aidcard.pdf.weasy.regions import rect_of
from aidcard.pdf.weasy.reuse import results_of
from aidcard.pdf.weasy.styles import type_of

# Attributes, because they stay with a line that is moved to a page of a book.
_AREA, _LETTERS, _DRAWING = "data-at", "data-letters", "data-drawing"


def take_marks(root: Any) -> None:
    """Replace the marks with attributes, which give an address for each letter of an element."""
    waiting: deque[list[Any]] = deque()

    def cleaned(text: str, owner: Any, letters: list[tuple[str, str]]) -> str:
        parts = MARK.split(text)
        for n, part in enumerate(parts):
            if not n % 2:
                rest = NOT_LETTERS.sub("", part)
                while rest and waiting:
                    at, count = waiting.popleft()
                    if count > len(rest):
                        waiting.appendleft([at, count - len(rest)])
                    letters.append((at, rest[:count]))
                    rest = rest[count:]
                letters += [("", rest)] if rest else []
            elif isinstance(mark := json.loads(part), list):
                waiting.clear()
                waiting.extend(mark)
            elif isinstance(mark, str):
                owner.set(_AREA, mark)
            else:
                owner.set(_DRAWING, part)
        return "".join(parts[::2])

    def visit(element: Any) -> None:
        if element.tag == "img" and waiting and not waiting[0][1]:
            element.set(_AREA, waiting.popleft()[0])
        letters: list[tuple[str, str]] = []
        element.text = element.text and (cleaned(element.text, element, letters) or None)
        for child in element:
            if isinstance(child.tag, str) and not child.tag.endswith(("svg", "style")):
                visit(child)
            child.tail = child.tail and cleaned(child.tail, element, letters)
        if letters:
            element.set(_LETTERS, json.dumps(letters))

    visit(root)


def read_sources(pages: list[Any]) -> tuple[PageSources, ...]:
    reader = _SourceReader()
    return tuple(reader.read(page._page_box, page._page_box) for page in pages)


class _SourceReader:
    def __init__(self) -> None:
        # For each element, how many of its letters have been found, on this page or before.
        self._found: dict[Any, int] = {}

    def read(self, box: Any, block: Any) -> PageSources:
        self._texts: list[SourceText] = []
        self._areas: list[SourceArea] = []
        self._read_box(box, block, None)
        return PageSources(tuple(self._texts), tuple(self._areas))

    def _visit(self, box: Any, block: Any, turned: Rect | None) -> None:
        """`block` is the box around this one, and `turned` the place of text that reads upward."""
        if (results := results_of(box)) is None:
            self._read_box(box, block, turned)
            return
        if "sources" not in results:
            results["sources"] = _SourceReader().read(box, block)
        self._texts += results["sources"].texts
        self._areas += results["sources"].areas

    def _read_box(self, box: Any, block: Any, turned: Rect | None) -> None:
        box = getattr(box, "_box", box)
        attributes = box.element.attrib if box.element is not None else {}
        kind = type(box).__name__
        if kind == "TextBox":
            if _LETTERS in attributes:
                self._read_text(box, block, turned)
            return
        if _AREA in attributes and box.element is not block.element and kind != "LineBox":
            self._areas.append(SourceArea(attributes[_AREA], rect_of(box)))
        if kind.endswith("ReplacedBox") and block.element is not None:
            if drawing := block.element.get(_DRAWING):
                self._read_drawing(json.loads(drawing), box)
        elif "data-turned" in attributes:
            turned = turned or rect_of(box)
        for child in getattr(box, "children", ()):
            self._visit(child, block if kind in ("LineBox", "InlineBox") else box, turned)

    def _read_text(self, box: Any, block: Any, turned: Rect | None) -> None:
        runs = json.loads(box.element.get(_LETTERS))
        addresses = [at for at, letters in runs for _ in letters]
        start = self._found.get(box.element, 0)
        # A passage may start on this page in its middle, and a line may end in an added hyphen.
        typed, shown = "".join(letters for _, letters in runs), NOT_LETTERS.sub("", box.text)
        shown = shown if shown in typed else shown.rstrip("-‐")
        start = max(typed.find(shown, start), start)
        self._found[box.element] = start + len(shown)
        pieces, n, last = list[list[str]](), start, min(start + len(shown), len(addresses)) - 1
        for character in box.text if last >= 0 else "":
            is_letter = not NOT_LETTERS.match(character)
            if not pieces or (is_letter and pieces[-1][0] != addresses[min(n, last)]):
                pieces.append([addresses[min(n, last)], ""])
            pieces[-1][1] += character
            n += is_letter
        style, whole = box.style, rect_of(box)
        widths = [type_of(style).width(text) for _, text in pieces] if pieces[1:] else [1]
        left, x = block.content_box_x() * POINTS_PER_PIXEL, whole.x
        size = style["font_size"] * POINTS_PER_PIXEL
        leading = getattr(block.children[0], "height", 0) * POINTS_PER_PIXEL
        red, green, blue = (round(255 * share) for share in style["color"].to("srgb").coordinates)
        for (at, text), width in zip(pieces, widths, strict=False):
            rect = Rect(x, whole.y, whole.width * width / (sum(widths) or 1), whole.height)
            x = rect.right
            self._texts.append(
                SourceText(
                    at=at,
                    text=text,
                    rect=turned or rect,
                    column=(left, left + block.width * POINTS_PER_PIXEL),
                    align=style["text_align_all"],
                    style=f"{style['font_style']} {style['font_weight']}",
                    family=",".join(style["font_family"]),
                    colour=f"rgb({red} {green} {blue})",
                    size=size,
                    leading=min(max(leading, size), size * 1.5),
                )
            )

    def _read_drawing(self, drawing: dict[str, Any], box: Any) -> None:
        origin, scale = rect_of(box), drawing["scale"]

        def placed(sides: list[float]) -> Rect:
            x, y, width, height = (side * scale for side in sides)
            return Rect(origin.x + x, origin.y + y, width, height)

        self._areas += (SourceArea(at, placed(sides)) for at, sides in drawing["areas"])
        family = ",".join(box.style["font_family"])
        for at, text, sides, style, size in drawing["texts"]:
            rect, size = placed(sides), size * scale
            column = rect.x, rect.right
            self._texts.append(
                SourceText(at, text, rect, column, "center", style, family, "", size, size * 1.2)
            )
