"""Translate the keys of the YAML format into words for players, and say which keys are layout."""

from aidcard.model.book import Book
from aidcard.model.card import Card, Place, Steering
from aidcard.model.diagram import Callout
from aidcard.model.flow import Flow, Node
from aidcard.model.phrases import Phrases
from aidcard.model.table import Columns
from aidcard.model.text import Line
from aidcard.model.theme import Theme

LAYOUT = "layout"
# These keys change how an element looks or where it is, not what it says.
_LAYOUT = {"as", "break", "chances", "clearance", "index", "language", "runs", "turned"}
_LAYOUT |= {
    "across",
    "banner",
    "colour",
    "colours",
    "height",
    "upside-down",
    "width",
    "words",
    "wrap",
}
_LAYOUT |= {"default-card", "doubts", "private", "publish"}
_LAYOUT_OF: dict[type, set[str]] = {
    Book: {"columns", "contents", "cover", "glossary", "size", "type"}
    | {"back-cover", "cover-title", "front-cover", "max-type", "min-type", "pages"}
    | {"binding", "spine", "thickness"},
    Card: {"others", "pages", "qr", "size", "terms"},
    Columns: {"keys", "widths"},
    Flow: {"order"},
    Node: {"column"},
    Place: {"column", "depth", "fold", "span"},
    Steering: {"columns", "landscape", "max-type", "min-type", "order"},
    Theme: {"accent", "base", "extra-fonts", "font", "layouts", "logo", "paper", "primary"}
    | {"background", "cmyk", "footer-logos", "title-font", "wordmark"},
    Callout: {"to"},
}
_ENDS = ("all", "low", "high", "left", "right")
# Cards already have phrases for these keys. Each value is the prefix of the phrase's name.
_PHRASES = {
    **dict.fromkeys(("fail", "pass", "front", "inside", "back", "result"), ""),
    **dict.fromkeys(_ENDS, "beyond-"),
}
_SYNONYMS = {
    **{"add": "modifier", "times": "modifier", "use": "modifier", "one-of": "modifier"},
    **{"book-text": "text", "box": "node", "caption": "title", "corner": "heading"},
    **{"faces": "die", "icon": "image", "known-number": "rule", "label": "heading"},
    **{"next": "arrow", "exits": "arrow", "period": "value", "split": "part"},
    **{"space-grid": "grid", "optional-rules": "optional", "bands": "clock"},
    **{"back-text": "text", "boxes": "node", "picture": "image", "pictures": "image"},
}


def is_layout(owner: object, key: str) -> bool:
    layout_keys = (keys for kind, keys in _LAYOUT_OF.items() if isinstance(owner, kind))
    return key in _LAYOUT or any(key in keys for keys in layout_keys)


def is_nearest(value: object, key: str) -> bool:
    return key in _ENDS and isinstance(value, Line) and value.source.casefold() == "nearest"


def phrase_for(say: Phrases, key: str) -> str | None:
    """Return the player's phrase for a key, a kind of element, or a key's fixed value."""
    if key in _PHRASES:
        return say(_PHRASES[key] + key).rstrip(": \xa0\u202f")
    name = f"errata-{_SYNONYMS.get(key, key)}"
    return say.all.get(name) or say.all.get(name.removesuffix("s"))
