"""What WeasyPrint's line layout asks about text. Lengths are in CSS pixels."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from aidcard.pdf.weasy.package import module
from aidcard.pdf.weasy.styles import Css, style_of, type_of
from aidcard.text.lines import Hyphenation, Type, Wrapping, breaks, first_line

_WRAPS = ("normal", "pre-wrap", "pre-line")
_UNWRAPPED = Wrapping()


@dataclass(slots=True)
class Layout:
    """One line of a text box, which WeasyPrint keeps as the box's `pango_layout`."""

    text: str
    type: Type
    max_width: float | None
    # WeasyPrint would shift a right-to-left line, but `bidi` places its boxes.
    first_line_direction: int = 0

    @property
    def ascent(self) -> float:
        return self.type.style.font.metrics.ascent * self.type.size

    @property
    def underline_position(self) -> float:
        return self.type.style.font.metrics.underline_position * self.type.size

    @property
    def underline_thickness(self) -> float:
        return self.type.style.font.metrics.underline_thickness * self.type.size

    @property
    def strikethrough_position(self) -> float:
        return self.type.style.font.metrics.strike_position * self.type.size

    @property
    def strikethrough_thickness(self) -> float:
        return self.type.style.font.metrics.strike_thickness * self.type.size

    def deactivate(self) -> None:
        """WeasyPrint calls this to free C memory, of which we hold none."""

    def reactivate(self, css: Css) -> None:
        """Do nothing. WeasyPrint calls this to restore what `deactivate` would have freed."""


def create_layout(
    text: str, css: Css, context: object, max_width: float | None, justification_spacing: float
) -> Layout:
    return Layout(text, type_of(css), max_width)


def split_first_line(
    text: str,
    css: Css,
    context: object,
    max_width: float | None,
    justification_spacing: float,
    is_line_start: bool = True,
    minimum: bool = False,
) -> tuple[Layout, int, int | None, float, float, float]:
    """Break off the first line of `text`, in place of WeasyPrint's function of this name.

    Return the line, its length, where the next line starts, and its width, height and baseline. The
    length and the start are in bytes of UTF-8. `minimum` is true when WeasyPrint is finding a box's
    minimum width.
    """
    type_, white_space = type_of(css), css["white_space"]
    if max_width is None or max_width == inf or white_space not in _WRAPS:
        end, hyphen, resume = first_line(text, type_, None, _UNWRAPPED)
        shown = text[:end]
    else:
        wrapping = _wrapping(css, max_width, is_line_start, minimum)
        end, hyphen, resume = first_line(text, type_, max_width, wrapping)
        shown = (text[:end].rstrip(" ") if minimum else text[:end]) + hyphen
        if white_space == "pre-wrap" and resume and text[end:resume].startswith(" "):
            # The spaces belong to this line, and hang past its end.
            shown, end = shown or text[:resume], resume
    return (
        Layout(shown, type_, max_width),
        len(text[:end].encode()),
        None if resume is None else len(text[:resume].encode()),
        type_.width(shown),
        *_height_and_baseline(shown, css, type_),
    )


def _height_and_baseline(text: str, css: Css, type_: Type) -> tuple[float, float]:
    """Return the height of a line of text, and how far its baseline is below its top.

    As in a browser, a fallback font makes a line taller only if no line height is set.
    """
    if css["line_height"] == "normal":
        ascent, descent = type_.style.height(text.replace("\t", " "))
        return (ascent + descent) * type_.size, ascent * type_.size
    metrics, (line_height, baseline) = type_.style.font.metrics, strut(css)
    # A font for Arabic may claim twice its size, which would read as lines printed over each other.
    height = min((metrics.ascent + metrics.descent) * type_.size, max(line_height, type_.size))
    return height, baseline - (line_height - height) / 2


def _wrapping(css: Css, max_width: float, is_line_start: bool, minimum: bool) -> Wrapping:
    hyphens, overflow = css["hyphens"], css["overflow_wrap"]
    hyphenation, zone = None, 0.0
    if hyphens == "auto" and css["lang"]:
        hyphenation = Hyphenation(css["lang"], *css["hyphenate_limit_chars"])
        zone = module("layout.percent").percentage(css["hyphenate_limit_zone"], css, max_width)
    breaks_words = overflow == "anywhere" or (overflow == "break-word" and not minimum)
    return Wrapping(
        hyphen=css["hyphenate_character"],
        soft_hyphens=hyphens != "none",
        hyphenation=hyphenation,
        hyphenation_zone=zone,
        break_all=css["word_break"] == "break-all",
        break_long_words=is_line_start and breaks_words,
    )


@lru_cache(4096)
def can_break_text(text: str, language: str | None) -> bool:
    """Return whether a line may break inside `text`.

    WeasyPrint mostly passes the two characters on either side of a change of style.
    """
    if len(text) == 2 and text[0] in "-‐–" and text[1].isalpha():
        # Out of its context, the hyphen would seem to start a word.
        return True
    return next(breaks(text), 0) < len(text)


def strut(css: Css) -> tuple[float, float]:
    """The height of an empty line, and how far its baseline is below its top."""
    if not (size := css["font_size"]):
        return 0, 0
    metrics, height = style_of(css).font.metrics, css["line_height"]
    natural = (metrics.ascent + metrics.descent) * size
    if height == "normal":
        height = natural
    elif isinstance(height, float):
        height *= size
    elif module("css.functions").check_math(height):
        height = module("layout.percent").percentage(height, css, size)
    else:
        height = height.value
    return height, metrics.ascent * size + (height - natural) / 2


def character_ratio(css: Css, unit: str) -> float:
    """The length in em of `ex`, `cap`, `ch` or `ic`."""
    style, character = style_of(css), {"ex": "x", "cap": "H", "ch": "0", "ic": "水"}[unit]
    if not (face := style.face_for(character)):
        return 1 if unit == "ic" else 0.5
    if unit in ("ex", "cap"):
        return face.font.top(character) or 0.5
    return style.width(character) or 0.5
