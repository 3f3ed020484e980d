"""Find a box's CSS values quickly. WeasyPrint's own way takes a quarter of every layout."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

from aidcard.pdf.weasy.package import module

Init = Callable[..., None]
# Where no rule sets these, they have the parent's value, although CSS does not call them inherited.
_PASSED_ON = ("page", "text_decoration_")
# Computing one of these also records what the style sheet said.
_RECORDED = ("display", "float", "position")
_INLINE = (1, 0, 0)
# An attribute for the root of a document that is only measured. An anchor makes a style unique.
NO_ANCHORS = "data-no-anchors"


def with_defaults(init: Init) -> Init:
    """Wrap a style's `__init__`, so that it starts with its inherited and initial values."""
    properties = module("css.properties")
    values = properties.INITIAL_VALUES
    inherited = [key for key in values if key in properties.INHERITED or key.startswith(_PASSED_ON)]
    computed = {*properties.INITIAL_NOT_COMPUTED, *_RECORDED}
    initial = {key: value for key, value in values.items() if key not in computed}
    # A border whose style is `none` has no width.
    initial |= {f"border_{side}_width": 0 for side in ("top", "right", "bottom", "left")}
    initial["outline_width"] = 0
    from_parent = itemgetter(*inherited)

    def init_with_defaults(style: Any, parent: Any, *rest: Any) -> None:
        # Every element has a style for a list marker, and few use it.
        if parent is not None and "marker" not in rest[1:2]:
            style.update(initial)
            style.update(zip(inherited, from_parent(parent), strict=True))
            for name in rest[0] if rest else ():
                for key in _set_by(name):
                    style.pop(key, None)
        init(style, parent, *rest)

    return init_with_defaults


@cache
def _set_by(name: str) -> Collection[str]:
    """Return the properties whose values may change if a rule sets the property `name`."""
    physical = module("css.computed_values").PHYSICAL_FUNCTIONS.items()
    keys = {name}
    for direction in ("ltr", "rtl"):
        keys |= {key for key, logical in physical if logical(block="ttb", inline=direction) == name}
    return keys | {key.replace("_style", "_width") for key in keys}


def once_for_each_style(resolve: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Wrap `resolve_percentages`, which turns a style's margins and sizes into a box's lengths."""

    def resolve_once(box: Any, containing_block: Any) -> None:
        box, style = getattr(box, "_box", box), box.style
        # WeasyPrint changes the style of such an item, and a collapsed border is the box's own.
        if box.is_flex_item or box.is_grid_item or style["border_collapse"] == "collapse":
            resolve(box, containing_block)
            return
        size = containing_block
        size = size if isinstance(size, tuple) else (size.width, size.height)
        known = vars(style).setdefault("aidcard_lengths", {})
        if size not in known:
            resolve(lengths := SimpleNamespace(style=style), size)
            known[size] = vars(lengths)
        vars(box).update(known[size])

    return resolve_once


def sharing_equal_styles(find: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """Wrap `find_style_attributes`. Elements share a computed style only if these are identical."""

    def find_shared(tree: Any, *rest: Any) -> Iterator[Any]:
        parsed: dict[str, Any] = {}
        for specificity, element, declarations, url in find(tree, *rest):
            if specificity == _INLINE:
                declarations = parsed.setdefault(element.get("style"), declarations)
            elif NO_ANCHORS in tree.attrib and declarations[0].name == "-weasy-anchor":
                continue
            yield specificity, element, declarations, url

    return find_shared


def only_for_notes(compute: Callable[..., None]) -> Callable[..., None]:
    """Wrap `set_computed_styles`, which gives every element five styles that only a note needs."""

    def compute_if_needed(styles: Any, element: Any, *rest: Any, **options: Any) -> None:
        if "note-" in (options.get("pseudo_type") or ""):
            style = styles.get_computed_styles()[element, None]
            if style["float"] != "footnote" and isinstance(style["position"], str):
                return
        compute(styles, element, *rest, **options)

    return compute_if_needed
