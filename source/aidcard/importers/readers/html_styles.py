"""Works out which text a browser strikes out, hides, raises or draws in a symbol font."""

from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2
import tinycss2.color3

from aidcard.importers.readers.appearance import Appearance
from aidcard.importers.readers.symbol_fonts import is_symbol_font

Style = dict[str, str]
# Each property, its value, and whether it is `!important`.
_Declarations = list[tuple[str, str, bool]]
_PROPERTIES = {"display", "visibility", "opacity", "mso-hide", "vertical-align", "font-family"}
_PROPERTIES |= {"text-decoration", "background", "background-color", "width", "height"}
_BY_TAG: dict[str, Style] = {
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
_POSITIONS = {"super": "superscript", "sub": "subscript"}
# Matching takes very long for a long selector, and no word processor writes one.
_LONGEST_SELECTOR = 12


def _declarations(source: Any) -> _Declarations:
    found = []
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if item.type == "declaration":
            name = item.lower_name.removesuffix("-line")
            if name in _PROPERTIES:
                typed = tinycss2.serialize(item.value)
                if name.startswith("background"):
                    name, typed = "background", next(filter(None, map(_colour, item.value)), "")
                first = typed.partition(",")[0].strip(" \t\n\"'")
                found.append(
                    (name, first if name == "font-family" else first.lower(), item.important)
                )
    return found


def _colour(value: Any) -> str:
    colour = tinycss2.color3.parse_color(value)
    if not isinstance(colour, tuple) or not colour[3]:
        return ""
    return "#" + bytes(round(255 * min(max(part, 0), 1)) for part in colour[:3]).hex()


def _rules(source: Any) -> Iterator[tuple[list[Any], _Declarations]]:
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule.prelude, _declarations(rule.content)
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            applies = _is_for_screen(tinycss2.serialize(rule.prelude))
            for item in tinycss2.parse_rule_list(rule.content or []) if applies else ():
                if item.type == "qualified-rule":
                    yield item.prelude, _declarations(item.content)


def _is_for_screen(media: str) -> bool:
    return any(name.strip().lower() in ("", "all", "screen") for name in media.split(","))


def matched_rules(root: Any) -> dict[Any, _Declarations]:
    """Return the declarations that the page's style sheets give each element, strongest last."""
    sheets = (sheet for sheet in root.iter("style") if _is_for_screen(sheet.get("media", "")))
    rules = [rule for sheet in sheets for rule in _rules(sheet.text or "") if rule[1]]
    if not rules:
        return {}
    matcher = cssselect2.Matcher()
    for prelude, declarations in rules:
        for typed in tinycss2.serialize(prelude).split(","):
            if len(tinycss2.parse_component_value_list(typed.strip())) > _LONGEST_SELECTOR:
                continue
            try:
                for selector in cssselect2.compile_selector_list(typed):
                    matcher.add_selector(selector, declarations)
            except cssselect2.SelectorError:
                # A browser skips it too.
                continue
    return {
        wrapper.etree_element: [
            declaration for *_, pseudo, found in matches if not pseudo for declaration in found
        ]
        for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree()
        if (matches := matcher.match(wrapper))
    }


def style_of(element: Any, matched: _Declarations | None = None) -> Style:
    style = dict(_BY_TAG.get(element.tag, {}))
    # KaTeX writes each formula twice, and the MathML is the one that is read.
    if element.get("hidden") is not None or element.get("class") == "katex-html":
        style["display"] = "none"
    if typed := element.get("bgcolor"):
        style["background"] = _colour(typed[:40]) or _colour(f"#{typed[:40]}")
    if element.tag == "img":
        style |= {side: element.get(side, "") for side in ("width", "height")}
    if element.tag == "font" and element.get("face"):
        style["font-family"] = element.get("face").partition(",")[0].strip()
    inline = _declarations(element.get("style")) if element.get("style") else []
    for name, value, _ in sorted([*(matched or ()), *inline], key=lambda item: item[2]):
        style[name] = value
    return style


def is_undisplayed(style: Style) -> bool:
    """Return whether an element is hidden in a way that its children cannot override."""
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or style.get("opacity") in ("0", "0.0", "0%")
    )


def look_of(style: Style, parent: Appearance) -> Appearance:
    if not style:
        return parent
    visibility, font = style.get("visibility", "inherit"), style.get("font-family", "inherit")
    return Appearance(
        parent.struck or "line-through" in style.get("text-decoration", ""),
        is_undisplayed(style)
        or (parent.hidden if visibility == "inherit" else visibility in ("hidden", "collapse")),
        _POSITIONS.get(style.get("vertical-align", ""), parent.position),
        parent.font if font == "inherit" else font if is_symbol_font(font) else "",
    )
