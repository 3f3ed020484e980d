"""Draws SVG text as whole runs. WeasyPrint would set it letter by letter."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import cos, radians, sin
from typing import Any

import tinycss2

from aidcard.pdf.weasy.package import LOGGER, module
from aidcard.pdf.weasy.painting import paint
from aidcard.pdf.weasy.styles import WEIGHTS
from aidcard.text import unicode
from aidcard.text.lines import Type

_FONT_PROPERTIES = (
    "font-family",
    "font-style",
    "font-stretch",
    "font-kerning",
    "font-variant-ligatures",
    "font-variant-caps",
    "font-variant-numeric",
    "font-feature-settings",
    "font-variation-settings",
    "direction",
)
# How far each kind of baseline moves the text down, in em.
_BASELINES = {
    **dict.fromkeys(("central", "middle"), 0.3),
    **dict.fromkeys(("text-before-edge", "before-edge", "text-top", "top", "hanging"), 0.8),
    **dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "bottom"), -0.2),
}


def draw(svg: Any, node: Any, font_size: float) -> None:
    """Draws the text of one `text`, `tspan` or `a` element, and moves the SVG's cursor."""
    text, make_matrix = node.text or "", module("matrix").Matrix
    xs, dxs = (_lengths(node, name, font_size, svg.inner_width) for name in ("x", "dx"))
    ys, dys = (_lengths(node, name, font_size, svg.inner_height) for name in ("y", "dy"))
    angles = [radians(angle) for angle in _lengths(node, "rotate", font_size, 0)] or [0]
    _check_order(svg, text, continues=node.tag != "text" and not xs)
    type_, stretch = _type(svg, node, text, font_size)
    drop = font_size * _BASELINES.get(
        node.get("dominant-baseline", node.get("alignment-baseline")), 0
    )
    # A character that is given a place or an angle of its own starts a new run.
    apart = len(text) if angles[-1] else max(map(len, (xs, ys, dxs, dys, angles)))
    starts = range(max(min(apart, len(text)), 1))
    (x, y), lines = svg.cursor_position, []
    for start, end in pairwise([*starts, len(text)]):
        x = _at(xs, start, x) + _at(dxs, start, 0)
        y = _at(ys, start, y) + _at(dys, start, 0)
        if part := text[start:end]:
            runs, width = type_.place(part)
            ascent, descent = type_.style.height(part)
            angle = _at(angles, start, angles[-1])
            turn = make_matrix(cos(angle), -sin(angle), sin(angle), cos(angle))
            lines.append((runs, turn @ make_matrix(a=stretch, d=-1, e=x, f=y + drop)))
            top, bottom = y + drop - ascent * font_size, y + drop + descent * font_size
            corners = (x, top), (x + width * stretch, bottom)
            extend = module("svg.bounding_box").extend_bounding_box
            node.text_bounding_box = extend(node.text_bounding_box, corners)
            x += width * stretch
    svg.cursor_position = x, y
    if not text.strip() or font_size < 1e-6:
        return
    # A gradient is fitted to the text's bounding box, so the paint is chosen last.
    with svg.stream.stacked():
        fill, stroke = svg.set_graphical_state(node, font_size)
        colour = module("svg.utils").color(fill) if isinstance(fill, str) and not stroke else None
        svg.stream.begin_text()
        svg.fill_stroke(fill, stroke, text=True)
        for runs, matrix in lines:
            paint(svg.stream, type_, runs, matrix, colour)
        svg.stream.end_text()


def _check_order(svg: Any, text: str, continues: bool) -> None:
    """Warn if right-to-left text is split across SVG elements.

    Elements are drawn one after another, which is the wrong order for Hebrew or Arabic.
    """
    letters = "".join(filter(unicode.is_letter, text))
    after_rtl = continues and getattr(svg, "aidcard_after_rtl", False)
    if after_rtl and unicode.has_rtl(letters[:1]):
        LOGGER.warning(
            "right-to-left text in an SVG is split before “%s”; "
            "put the phrase in one element, or turn it into outlines",
            text.strip()[:30],
        )
    svg.aidcard_after_rtl = unicode.has_rtl(letters[-1]) if letters else after_rtl


def _at(values: list[float], index: int, default: float) -> float:
    return values[index] if index < len(values) else default


def _lengths(node: Any, name: str, font_size: float, whole: float) -> list[float]:
    if name not in node.attrib:
        return []
    utils = module("svg.utils")
    return [utils.size(word, font_size, whole) for word in utils.normalize(node.get(name)).split()]


def _type(svg: Any, node: Any, text: str, font_size: float) -> tuple[Type, float]:
    """Return an SVG node's `Type`, and the factor by which `textLength` widens its glyphs."""
    weight = node.get("font-weight", "")
    weight = int(weight) if weight.isdecimal() else WEIGHTS.get(weight, 400)
    css = _css(tuple(map(node.get, _FONT_PROPERTIES)), weight, svg.font_config.language)
    letters, words, wanted = (
        0 if node.get(name, "normal") == "normal" else svg.length(node.get(name), font_size)
        for name in ("letter-spacing", "word-spacing", "textLength")
    )
    type_ = Type(svg.font_config.style(css), font_size, letters, words)
    if not wanted or not (width := type_.width(text)):
        return type_, 1
    if node.get("lengthAdjust") == "spacingAndGlyphs":
        return type_, wanted / width
    return replace(type_, letter_spacing=letters + (wanted - width) / max(len(text) - 1, 1)), 1


@lru_cache(64)
def _css(values: tuple[str | None, ...], weight: int, language: str) -> dict[str, Any]:
    """Parse SVG font attributes into a CSS style. Invalid ones are ignored, as in a browser."""
    css = {**module("css.properties").INITIAL_VALUES, "font_weight": weight, "lang": language}
    validators = module("css.validation.properties").PROPERTIES
    for name, value in zip(_FONT_PROPERTIES, values, strict=True):
        tokens = module("css.tokens").remove_whitespace(
            tinycss2.parse_component_value_list(value or "")
        )
        if tokens and (parsed := validators[name](tokens)) is not None:
            css[name.replace("-", "_")] = parsed
    return css
