"""Define the filters and functions that templates use."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from aidcard.document.inline import Inline, Inlines
from aidcard.text.font_file import Font
from aidcard.theme.own_colours import colour_class

# Makes the source marks of the HTML that is being made, if it gets any.
source_marker: ContextVar[Callable[[Any], str] | None] = ContextVar("source_marker", default=None)


def mark_source(source: object) -> str:
    marker = source_marker.get()
    return marker(source) if marker else ""


def figure(number: float) -> str:
    """Format a number with at most three decimals."""
    return f"{number:.3f}".rstrip("0").rstrip(".")


def merge_inlines(words: Inlines) -> list[Inline]:
    """Merge runs of the same style, and move spaces to where WeasyPrint handles them correctly.

    A space that is an element of its own is missing from the PDF's text. If an element has several
    words and only its last space overhangs the line, WeasyPrint breaks the line after the first
    word.
    """
    inlines: list[Inline] = []
    for inline in words:
        last = inlines[-1] if inlines else None
        if (
            last
            and not inline.image
            and not inline.whole
            and "\n" not in (last.text, inline.text)
            and replace(last, text=inline.text) == inline
        ):
            inlines[-1] = replace(last, text=last.text + inline.text)
        elif not last or last.image or not last.text.endswith(" ") or inline.text == "\n":
            inlines.append(inline)
        elif not (
            inline.image or inline.whole or inline.href or inline.change or _is_boxed(inline)
        ):
            inlines[-1:] = [
                *_unless_empty(last, last.text.rstrip(" ")),
                replace(inline, text=f" {inline.text}"),
            ]
        elif last.text.strip():
            inlines[-1:] = [*_split_last_word(last), inline]
        elif inlines[:-1] and not (
            inlines[-2].image or inlines[-2].whole or _is_boxed(inlines[-2])
        ):
            inlines[-2:] = [*_split_last_word(inlines[-2]), inline]
        else:
            inlines.append(inline)
    return inlines


def _is_boxed(inline: Inline) -> bool:
    """Return whether a space in the inline would show, as part of its background or underline."""
    return bool(inline.highlight or inline.colour or inline.text == "\n")


def inline_classes(inline: Inline) -> str:
    classes = inline.role + " whole" * inline.whole + " small-caps" * inline.small_caps
    if inline.colour:
        classes += (" filled" if inline.role == "code" else " inked") + colour_class(inline.colour)
    return classes.lstrip()


def _split_last_word(inline: Inline) -> list[Inline]:
    rest, space, word = inline.text.rstrip(" ").rpartition(" ")
    tail = replace(inline, text=f"{space}{word} ", role=inline.role or "gap")
    return [*_unless_empty(inline, rest), tail]


def _unless_empty(inline: Inline, text: str) -> list[Inline]:
    return [replace(inline, text=text)] if text else []


def type_style(size: float) -> str:
    """Return the CSS for a font size, and for small text, which does not shrink below 6 pt."""
    small = max(min(6, size), min(size * 0.88, max(5 + size * 0.38, size * 0.7)))
    return f"font-size:{figure(size)}pt;--small:{figure(small)}pt"


def font_face(font: Font, url: str) -> str:
    weight, slant = 600 if font.bold else 400, "italic" if font.italic else "normal"
    return (
        f"@font-face{{font-family:{font.family};font-weight:{weight};font-style:{slant};"
        f'src:url("{url}")}}\n'
    )
