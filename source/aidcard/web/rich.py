"""Turn text into JSON nodes: a string is text, and a list is a tag, attributes and children."""

from dataclasses import replace
from typing import Any, TypeAlias

from aidcard.document.inline import Body, Bullets, Inline, Inlines
from aidcard.theme.filters import inline_classes
from aidcard.theme.own_colours import colour_class
from aidcard.theme.pictures import address

JsonObject: TypeAlias = dict[str, Any]
Nodes: TypeAlias = list[Any]
# A browser's usual font size, in points.
_FONT_SIZE = 12


def to_nodes(words: Inlines) -> Nodes:
    """Convert words, without footnote signs, which mean nothing outside their panel."""
    return [_node(inline) for inline in words if inline.role != "mark"]


def body_to_nodes(body: Body) -> Nodes:
    return [
        _list_node(p) if isinstance(p, Bullets) else ["p", {}, *to_nodes(p.words)] for p in body
    ]


def plain_text(words: Inlines) -> str:
    return "".join(inline.text for inline in words if inline.role != "mark").replace("\n", " ")


def _list_node(bullets: Bullets) -> Nodes:
    items = []
    for marker, item in bullets.items:
        parts, key = body_to_nodes(item), ["span", {"class": "key"}, marker]
        first = parts.pop(0)[2:] if parts and parts[0][0] == "p" else []
        items.append(["li", {}, ["p", {}, key, *first], *parts])
    return ["ol" if bullets.ordered else "ul", {"class": "list"}, *items]


def _node(inline: Inline) -> object:
    node: object = ["br", {}] if inline.text == "\n" else inline.text
    if picture := inline.image:
        # `web/pictures.py` replaces the address with the id of the picture's symbol.
        width, height = picture.ems(_FONT_SIZE)
        size = {"width": round(width, 3), "height": round(height, 3)}
        node = ["picture", {"picture": address(picture.file), "alt": inline.text, **size}]
    node = ["i", {}, node] if inline.italic else node
    node = ["b", {}, node] if inline.bold else node
    if inline.highlight:
        node = ["span", {"class": f"highlight{colour_class(inline.highlight)}"}, node]
    classes = inline_classes(replace(inline, whole=False))
    attributes = {
        name: value for name, value in (("href", inline.href), ("class", classes)) if value
    }
    return ["a" if inline.href else "span", attributes, node] if attributes else node
