"""Find a box's CSS values quickly. WeasyPrint's own way takes a quarter of every layout."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from operator import itemgetter
from types import SimpleNamespace
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from tinycss2 import parse_blocks_contents, serialize

from aidcard.pdf.weasy.package import module
from aidcard.pdf.weasy.parsing import SVG
from aidcard.pdf.weasy.selectors import Place, Rules, rules_of

Init = Callable[..., None]
# Where no rule sets these, they have the parent's value, although CSS does not call them inherited.
_PASSED_ON = ("page", "text_decoration_")
# Computing one of these also records what the style sheet said.
_RECORDED = ("display", "float", "position")
# The attributes that set CSS values.
_ATTRIBUTES, _SVG_ATTRIBUTES = ("style", "lang"), ("style", "lang", "width", "height")
_TABLES = frozenset({"table", "inline-table"})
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


def find_styles(
    styles: Any, html: Any, sheets: Any, hints: bool, font_config: Any, targets: Any
) -> None:
    """Replaces `StyleFor.__init__`. Elements with equal rules and inheritance share a style."""
    styles._cascaded_styles, styles._computed_styles, styles._sheets = {}, {}, sheets
    styles.font_config, styles.initial_page_sizes = font_config, {"box": None, "area": None}
    rules = rules_of(tuple((s, origin) for s, origin, _ in sheets if s.matcher.other_selectors))
    computed, has_anchors = styles._computed_styles, NO_ANCHORS not in html.etree_element.attrib
    shared: dict[object, _Shared] = {}
    inheritances: dict[object, object] = {}

    def share(cascade: _Cascade, parent: _Shared | None) -> _Shared:
        def computed_style(pseudo: str | None, parent_style: Any) -> Any:
            css = module("css")
            root = computed[html.etree_element, None] if parent_style else None
            rest = html.base_url, font_config, styles.initial_page_sizes
            root = root or css.InitialStyle(font_config)
            return css.ComputedStyle(parent_style, cascade.values[pseudo], pseudo, root, *rest)

        own = computed_style(None, parent and parent.styles[None])
        computed.setdefault((html.etree_element, None), own)
        is_note = own["float"] == "footnote" or not isinstance(own["position"], str)
        # Every element matches five rules that only a note needs.
        pseudos = [name for name in cascade.values if name and (is_note or "note-" not in name)]
        found = {None: own} | {name: computed_style(name, own) for name in pseudos}
        inherited = parent and parent.inheritance, cascade.passed_on
        inheritance = inheritances.setdefault(inherited, object())
        # WeasyPrint changes the styles of these.
        is_changed = is_note or not _TABLES.isdisjoint(own["display"])
        return _Shared(found, inheritance, is_changed)

    def visit(wrapper: Any, parent_place: Place, parent: _Shared | None) -> None:
        element = wrapper.etree_element
        place, matches = rules.match(wrapper, parent_place)
        names = _SVG_ATTRIBUTES if element.tag == f"{SVG}svg" else _ATTRIBUTES
        cascade = _cascade(rules, matches, names, *map(element.get, names))
        key = cascade, parent and (id(parent) if cascade.inherits_more else parent.inheritance)
        if not (found := shared.get(key)):
            found = shared[key] = share(cascade, parent)
        for pseudo, style in found.styles.items():
            computed[element, pseudo] = style.copy() if found.is_changed else style
        anchor = (element.tag == "a" and element.get("name")) or element.get("id")
        if anchor and has_anchors:
            style = computed[element, None] = computed[element, None].copy()
            style["anchor"], style.anonymous_style = anchor, found.styles[None].anonymous_style
        if targets and (anchor := computed[element, None]["anchor"]):
            targets.collect_anchor(anchor)
        if len(element):
            for child in wrapper.iter_children():
                visit(child, place, found)

    visit(html.wrapper_element, rules.root(), None)


class _Shared(NamedTuple):
    # By the name of the pseudo-element.
    styles: dict[str | None, Any]
    # The same object for all the styles whose children inherit the same values.
    inheritance: object
    is_changed: bool


@dataclass(frozen=True, eq=False)
class _Cascade:
    """The declarations that win for an element."""

    # By pseudo-element and property: the value and its weight.
    values: dict[str | None, dict[str, tuple[Any, Any]]]
    # Stands for those that its children inherit.
    passed_on: frozenset[tuple[str, int]]
    # Whether it takes a value from its parent that is not usually inherited.
    inherits_more: bool


@lru_cache(10_000)
def _cascade(
    rules: Rules, matches: tuple[int, ...], names: tuple[str, ...], *attributes: str | None
) -> _Cascade:
    css, values = module("css"), dict[str | None, dict[str, tuple[Any, Any]]]({None: {}})

    def add(pseudo: str | None, origin: str, rank: tuple[Any, Any], declarations: Any) -> None:
        found = values.setdefault(pseudo, {})
        for name, value, is_important in declarations:
            weight = css.declaration_precedence(origin, is_important), *rank
            if name not in found or found[name][1] <= weight:
                found[name] = value, weight

    given = {name: value for name, value in zip(names, attributes, strict=True) if value}
    for specificity, _, parsed, url in css.find_style_attributes(Element(f"{SVG}svg", given)):
        for declaration in parsed:
            add(None, "author", (inf, specificity), _declared(serialize([declaration]), url))
    for selector, origin, layer, declarations in (rules.all[n] for n in sorted(matches)):
        add(selector.pseudo_element, origin, (layer, selector.specificity), declarations)
    own = {name: value for name, (value, _) in values[None].items()}
    inherited = {n for n in own if n in css.INHERITED or n.startswith(("__", *_PASSED_ON))}
    others = (own[name] for name in own.keys() - inherited)
    texts = (serialize(v.tokens) if isinstance(v, css.Pending) else v for v in others)
    inherits_more = any(isinstance(text, str) and "inherit" in text.lower() for text in texts)
    return _Cascade(values, frozenset((name, id(own[name])) for name in inherited), inherits_more)


@lru_cache(10_000)
def _declared(text: str, url: str | None) -> list[tuple[str, Any, bool]]:
    """Parse one declaration. Equal texts give the same objects, so that styles can be shared."""
    return list(module("css").preprocess_declarations(url, parse_blocks_contents(text)))
