"""Parse HTML into the tree that WeasyPrint takes. Its own parser is in Python, and slow."""

from collections.abc import Callable, Container
from typing import Any
from weakref import WeakKeyDictionary
from xml.etree.ElementTree import Element, SubElement

from selectolax.lexbor import LexborHTMLParser

SVG = "{http://www.w3.org/2000/svg}"
_PREFIXES = {
    "xlink": "{http://www.w3.org/1999/xlink}",
    "xml": "{http://www.w3.org/XML/1998/namespace}",
}
# The content of each `<svg>`. It is added late, or WeasyPrint would style and box it as HTML too.
_drawings: WeakKeyDictionary[Element, Element] = WeakKeyDictionary()


def parse(html: str) -> Any:
    return LexborHTMLParser(html.encode(errors="replace")).root


def element_tree(root: Any, left_empty: Container[int] = ()) -> Element:
    """Convert parsed HTML. The nodes whose `mem_id` is in `left_empty` lose their content."""

    def fill(element: Element, node: Any, namespace: str) -> None:
        last, child = None, node.child
        while child is not None:
            if child.is_text_node:
                if last is None:
                    element.text = (element.text or "") + child.text_content
                else:
                    last.tail = (last.tail or "") + child.text_content
            elif child.is_element_node:
                inner = SVG if child.tag == "svg" else namespace
                last = SubElement(element, inner + child.tag, _attributes(child, inner))
                if inner and not namespace:
                    fill(drawing := Element(last.tag), child, inner)
                    _drawings[last] = drawing
                elif child.mem_id not in left_empty:
                    fill(last, child, inner)
            child = child.next

    fill(tree := Element("html", _attributes(root, "")), root, "")
    return tree


def with_drawing(handle: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap the function with which WeasyPrint makes an image of an `<svg>` element."""

    def handle_whole(element: Element, *rest: Any) -> Any:
        if (drawing := _drawings.pop(element, None)) is not None:
            element.text, element[:] = drawing.text, list(drawing)
        return handle(element, *rest)

    return handle_whole


def _attributes(node: Any, namespace: str) -> dict[str, str]:
    attributes = {name: value or "" for name, value in node.attributes.items()}
    for name in list(attributes) if namespace else ():
        prefix, _, local = name.partition(":")
        if prefix == "xmlns":
            del attributes[name]
        elif local and prefix in _PREFIXES:
            attributes[_PREFIXES[prefix] + local] = attributes.pop(name)
    return attributes
