"""Fits imported pictures into a book, whose columns may be narrower than the original's."""

import re

from aidcard.importers.draft import Keys
from aidcard.importers.text import is_picture, runs_of, unstressed

# In millimetres: what fits in the text of a column, and what is worth a figure that spans the page.
_COLUMN, _WIDE = 74, 90
_WIDTH = re.compile(r"(?<=\)\{width=)[\d.]+(?=mm\})")
_CAPTION = re.compile(
    r"(?:\*\*)?(?:fig(?:ure|ura|\.)|abb(?:ildung|\.)) ?\d+[.:]?(?:\*\*)?[.:]? (.+)", re.I
)


def figure(text: str, below: str) -> Keys | None:
    """Return a figure for a paragraph that is one picture, if it is wide or has a caption below."""
    widths, words = _WIDTH.findall(text), _caption(below)
    if len(widths) != 1 or not is_picture(text) or not (words or float(widths[0]) > _WIDE):
        return None
    width = widths[0] if float(widths[0]) > _WIDE else min(widths[0], str(_COLUMN), key=float)
    keys = {"image": runs_of(text)[0].image, "width": f"{width}mm"}
    return keys | {"caption": words} if words else keys


def _caption(text: str) -> str:
    """Return the words after "Figure 3", since a book numbers its figures itself."""
    match = len(text) < 300 and _CAPTION.fullmatch(unstressed(text))
    return match[1] if match else ""


def fitted(text: str) -> str:
    return _WIDTH.sub(lambda width: min(width[0], str(_COLUMN), key=float), text)


def cover(figures: list[Keys]) -> str:
    """Take the first figure before any chapter for the cover, unless it has a caption."""
    return str(figures.pop(0)["image"]) if figures and "caption" not in figures[0] else ""
