"""Where each text of the game is on a printed page, so that the editor can edit it there.

Templates put *source marks* into the text of the HTML: JSON between two characters that Unicode
reserves for such uses. The PDF backend takes them out again before layout, so they cannot change
the page. A mark is one of these:

| JSON | Meaning |
|---|---|
| A string | The address of the element that the mark is in |
| A list | For the words that follow: pairs of an address and a count of letters, 0 for a picture |
| An object | For the SVG that follows: the `texts` and `areas` of its drawing |
"""

import json
import re
from dataclasses import astuple, dataclass

from aidcard.document.inline import Inline, Inlines
from aidcard.layout.drawing import Drawing, Rect

MARK = re.compile("\ufdd0([^\ufdd1]*)\ufdd1")
# Line breaking adds and removes these, so they are not counted.
NOT_LETTERS = re.compile(r"[\s\xad\u200b-\u200f\u202a-\u202e\u2060]")


@dataclass(frozen=True)
class SourceArea:
    """A panel, a cell, a passage, a space or a picture. Lengths are in points."""

    at: str
    rect: Rect


@dataclass(frozen=True)
class SourceText:
    """Words on one line, in one style. `at` is empty for words that aidcard adds."""

    at: str
    text: str
    rect: Rect
    # The left and right edges of the paragraph, and `left`, `center` or `right`.
    column: tuple[float, float]
    align: str
    # In CSS: the font's style and weight, its family, and the colour.
    style: str
    family: str
    colour: str
    size: float
    leading: float


@dataclass(frozen=True)
class PageSources:
    texts: tuple[SourceText, ...] = ()
    # An area comes before those inside it.
    areas: tuple[SourceArea, ...] = ()
    # Pages with the same fingerprint and fonts look the same.
    fingerprint: str = ""
    size: tuple[float, float] = (0, 0)


def source_mark(source: str | Inlines | Drawing) -> str:
    data: object = source
    if isinstance(source, Drawing):
        areas = [
            (shape.at, astuple(shape.rect)) for shape in source.figures if shape.at and shape.rect
        ]
        data = {"scale": source.scale, "areas": areas, "texts": _drawn_texts(source)}
    elif not isinstance(source, str):
        counts = ((i, 0 if i.image else len(NOT_LETTERS.sub("", i.text))) for i in source)
        data = [(_typed_at(inline), count) for inline, count in counts if count or inline.image]
    return f"\ufdd0{json.dumps(data)}\ufdd1" if data else ""


def _typed_at(inline: Inline) -> str:
    return inline.linked_from or inline.at


def _drawn_texts(drawing: Drawing) -> list[tuple[object, ...]]:
    texts: list[tuple[object, ...]] = []
    for line in drawing.lines:
        ends = [x for x, _ in line.pieces[1:]] + [line.rect.right]
        for (x, inline), end in zip(line.pieces, ends, strict=True):
            rect = line.rect if line.turn else Rect(x, line.rect.y, end - x, line.rect.height)
            style = f"{'italic' if inline.italic else 'normal'} {600 if inline.bold else 400}"
            text = "" if inline.image else inline.text
            texts.append((_typed_at(inline), text, astuple(rect), style, line.size))
    return texts
