"""Reduce an SVG to a self-contained still picture.

Scripts and link targets are removed, because an exported file may be opened on its own. Hidden
layers and editors' notes are removed too, because the author may not want to publish them. It is an
error if something visible would be lost.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

import tinycss2
from lxml import etree

from aidcard.loader.pictures.svg_visibility import Visibility, name_of
from aidcard.model.base import ParseError

MAX_ELEMENTS = 200_000
DEEPEST = 100
_SVG = "http://www.w3.org/2000/svg"
_UNWANTED = re.compile(
    "script|handler|listener|foreignObject|metadata|title|desc|color-profile|animate.*|set|discard"
)
_XML = "{http://www.w3.org/XML/1998/namespace}"
_STANDARD = ("{http://www.w3.org/1999/xlink}href", f"{_XML}space", f"{_XML}lang")
# Editors keep the names of layers and files in these, and draw.io keeps its whole document.
_DESCRIPTIVE = re.compile(
    r"\{.*|(?:data|aria)-.*|content|id|class|(?:file|doc)?name|label|title|alt"
)
_NOT_STYLE = re.compile(rf"{_DESCRIPTIVE.pattern}|d|points|transform")
_EDITOR_STYLE = re.compile(r"-inkscape-[\w-]+:[^;]*;?")
_ID_REFERENCE = re.compile(r"""(?:^|url\(["'\s]*)#([^"')\s]+)""")
_SCRIPTS = "//*[local-name() = 'script'] | //@*[starts-with(name(), 'on')]"
_NUMBER = r"\d*\.?\d+(?:[eE][-+]?\d+)?"
_PIXELS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16, "em": 16}
_BY_POSITION = re.compile(r"[+~]|:(?:nth|first|last|only)-")


@dataclass
class SvgCleaner:
    # `embed` turns an image's URL into a `data:` URI, and `clean_style` cleans the images in CSS.
    # Both raise `ParseError`.
    embed: Callable[[str], str]
    clean_style: Callable[[str], str]
    # A game's layouts must not contain scripts, even inside a picture.
    refuses_scripts: bool

    def clean(self, data: bytes) -> bytes:
        root = _parse(data)
        if root.xpath("//processing-instruction('xml-stylesheet')"):
            raise ParseError("it names a style sheet", "an image must name no other file")
        if self.refuses_scripts and root.xpath(_SCRIPTS):
            raise ParseError("an embedded SVG holds a script", "save the SVG without scripts")
        etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        elements = list(_wanted_elements(root))
        if _count_drawn(root) > MAX_ELEMENTS:
            raise _too_large()
        styles = [element for element in elements if name_of(element) == "style"]
        for style in styles:
            # Parsers disagree on how an element inside the CSS text splits it, so remove such
            # elements.
            text = "".join(style.xpath("text()"))
            del style[:]
            style.text = self.clean_style(text)
        visibility = Visibility(elements)
        for element in elements:
            # A hidden image, such as a scan used for tracing, may name a file that is missing.
            if element in visibility.needed or name_of(element) != "image":
                self._clean_attributes(element)
        for style in styles:
            style.text = visibility.style_sheet(style)
        selectors = " ".join(_selectors(style.text) for style in styles)
        words = set(re.split(r"[\s.#:,>+~*^$|=()\[\]]+", selectors))
        _prune(root, visibility, words, bool(_BY_POSITION.search(selectors)))
        etree.cleanup_namespaces(root)
        return bytes(etree.tostring(root, encoding="utf-8"))

    def _clean_attributes(self, element: Any) -> None:
        kind = name_of(element)
        for key, value in element.items():
            name = key.rpartition("}")[2].lower()
            is_external = name in ("href", "src") and not value.startswith("#")
            if is_external and kind in ("image", "feImage") and key in ("href", *_STANDARD):
                element.set(key, self.embed(value))
            elif is_external and kind == "use":
                raise ParseError(f"it uses `{value[:80]}`", "an image must name no other file")
            elif is_external or name in ("base", "ping") or name.startswith("on"):
                del element.attrib[key]
            elif not _NOT_STYLE.fullmatch(key):
                value = _EDITOR_STYLE.sub("", value)
                element.set(key, self.clean_style(value) if re.search(r"\(|/\*", value) else value)


def svg_size(data: bytes) -> tuple[float, float]:
    """Return the width and height of a cleaned SVG, in pixels of 1/96 inch."""
    root = re.search(rb"<(?:\w+:)?svg\s[^>]*", data)
    attributes = dict(re.findall(r'\s(\w+)="([^"]*)"', root[0].decode() if root else ""))

    def length(name: str) -> float:
        match = re.fullmatch(rf"\s*({_NUMBER})([a-z]*)\s*", attributes.get(name, ""))
        return float(match[1]) * _PIXELS.get(match[2], 1) if match else 0

    width, height = length("width"), length("height")
    box = [float(number) for number in re.findall(_NUMBER, attributes.get("viewBox", ""))][2:]
    if not (width and height) and len(box) == 2 and all(box):
        scale = width / box[0] or height / box[1] or 1
        width, height = box[0] * scale, box[1] * scale
    return (width, height) if 0 < width < inf and 0 < height < inf else (150, 150)


def _parse(data: bytes) -> Any:
    """Parse an SVG, expanding the entities that the file itself defines, as Illustrator's do."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal"))
    except etree.XMLSyntaxError:
        if b"<!ENTITY" in data:
            raise
        # An embedded photo can exceed the parser's limits. Without entities, it is safe to lift
        # them.
        root = etree.fromstring(data, etree.XMLParser(huge_tree=True, encoding="utf-8"))
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise SyntaxError
    return root


def _wanted_elements(element: Any, depth: int = 0) -> Iterator[Any]:
    """Yield an element and its descendants, except scripts, animations and descriptions."""
    if depth > DEEPEST:
        raise _too_large()
    yield element
    if name_of(element) == "style":
        return
    for child in element.iterchildren(etree.Element):
        # Inside a `switch`, the plain text that follows is used instead.
        no_fallback = name_of(child) == "foreignObject" and name_of(element) != "switch"
        if no_fallback and "".join(child.itertext()).strip():
            hint = "export it with plain text or outlines, or as PNG"
            raise ParseError("its text is HTML, which would not print", hint)
        if _is_wanted(child):
            yield from _wanted_elements(child, depth + 1)


def _is_wanted(element: Any) -> bool:
    name = etree.QName(element)
    return name.namespace in (_SVG, None) and not _UNWANTED.fullmatch(name.localname)


def _selectors(sheet: str) -> str:
    """Return a style sheet without its declarations, and with escapes decoded."""

    def spell(tokens: list[Any]) -> Iterator[str]:
        for token in tokens:
            inner = getattr(token, "arguments", None) or getattr(token, "content", None) or []
            if token.type != "{} block" or any(part.type == "{} block" for part in inner):
                value = getattr(token, "value", None) or getattr(token, "name", "")
                yield f"#{value}" if token.type == "hash" else str(value)
                yield f"({''.join(spell(inner))})" if inner else ""
            else:
                yield " "

    return "".join(spell(tinycss2.parse_component_value_list(sheet)))


def _prune(
    element: Any, visibility: Visibility, selector_words: set[str], by_position: bool
) -> None:
    """Remove the elements, attributes and text that do not show.

    `selector_words` has the words in the CSS selectors. `by_position` says whether any selector
    depends on an element's position among its siblings.
    """
    kind = name_of(element)
    for key, value in element.items():
        if key in _STANDARD or not _DESCRIPTIVE.fullmatch(key):
            continue
        used = key == "id" and value in visibility.used_ids
        names = re.split(r"[\s.:]+", value) if key in ("id", "class") else []
        if not used and selector_words.isdisjoint([key.rpartition("}")[2], *names]):
            del element.attrib[key]
    in_line = element in visibility.with_text or element in visibility.spacers
    for child in list(element):
        if child in visibility.needed or (in_line and child in visibility.spacers):
            _prune(child, visibility, selector_words, by_position)
        elif by_position or ((in_line or kind == "switch") and _is_wanted(child)):
            # Leave an empty element, so that positional selectors and `switch` work as before.
            child.tag = child.tag if _is_wanted(child) else f"{{{_SVG}}}desc"
            conditions = {k: v for k, v in child.items() if k.startswith(("required", "system"))}
            child.clear(keep_tail=True)
            child.attrib.update(conditions | {"display": "none"})
        else:
            _remove(child)
    if kind != "style" and element not in visibility.with_text:
        # Two no-break spaces are about as wide as a letter.
        blank = "\xa0\xa0" if kind in ("text", "tspan") else ""
        element.text = re.sub(r"\S", blank, element.text or "") or None
        for child in element:
            child.tail = re.sub(r"\S", blank, child.tail or "") or None


def _remove(element: Any) -> None:
    parent, before = element.getparent(), element.getprevious()
    if before is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        before.tail = (before.tail or "") + (element.tail or "")
    parent.remove(element)


def _count_drawn(root: Any) -> int:
    """Count the elements that are drawn, each as often as it is used."""
    by_id: dict[str, list[Any]] = {}
    for target in root.xpath("//*[@id]"):
        by_id.setdefault(target.get("id"), []).append(target)
    counts: dict[Any, int] = {}

    def count(element: Any, depth: int) -> int:
        if depth > 2 * DEEPEST:
            raise _too_large()
        if element not in counts:
            inner = list(element.iterchildren(etree.Element))
            for key, value in element.items() if etree.QName(element).localname != "a" else ():
                if "#" in value and (key.endswith("href") or "url(" in value):
                    inner += (
                        e for name in _ID_REFERENCE.findall(value) for e in by_id.get(name, ())
                    )
            counts[element] = 1 + sum(count(child, depth + 1) for child in inner)
        return counts[element]

    return count(root, 0)


def _too_large() -> ParseError:
    limit = f"simplify it to {MAX_ELEMENTS:,} elements, {DEEPEST} levels deep, with no circular use"
    return ParseError("it is too complex", limit, "too-large")
