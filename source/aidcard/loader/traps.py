"""Good YAML that does not mean what its author meant.

Where the meaning is certain it is read as meant. Otherwise the author gets the quoted form.
"""

import re

from aidcard.diagnostics import Finding
from aidcard.loader.nodes import Items, Node, Pairs, Scalar, quote_hint, rest_of_line
from aidcard.model.markup import LINK

# `# in the box` after one of these words is the sign for "number", not a comment.
_WANTS_NOUN = re.compile(
    r"\b(a|an|the|any|each|every|its|of|than|same|by|to|per)$|[=+×<>≤≥]$", re.I
)


def as_meant(node: Node) -> Scalar | None:
    """The line of text that YAML took for a list or a mapping, where that is beyond doubt."""
    span = node.span
    if isinstance(node, Items) and node.bracketed:
        link = LINK.match(span.source.line(span.line), span.column)
        return Scalar(span.on_line(span.line, span.column, len(link[0])), link[0]) if link else None
    if isinstance(node, Scalar) or node.bracketed:
        return None
    if isinstance(node, Items):
        # `- - 1 for …`
        (inner, *more) = node.items
        text = inner if isinstance(inner, Scalar) else as_meant(inner)
        if text and not more and not text.style and re.match(r"[\d?]", text.value):
            return Scalar(span, f"- {text.value}")
        return None
    if len(node.pairs) != 1:
        return None
    key, value = node.pairs[0]
    if not isinstance(value, Scalar) or key.style or value.style:
        return None
    if span.typed().startswith("? ") and value.blank:
        return Scalar(span.on_line(span.line, span.column, len(key.value) + 2), f"? {key.value}")
    if span.line == value.span.line or value.blank:
        if value.blank:
            span = span.on_line(span.line, span.column, len(key.value) + 1)
        return Scalar(span, f"{key.value}: {value.value}".rstrip())
    return None


def wrong_shape(node: Items | Pairs) -> Finding:
    """For a list or a mapping where text belongs."""
    typed = rest_of_line(node.span)
    kind = "a list" if isinstance(node, Items) else "keys and values"
    hint = quote_hint(typed)
    if not node.bracketed and node.span.end_line > node.span.line:
        hint += "; for a text of several lines, write `|` after its key"
    return node.span.finding("bad-value", f"text belongs here, but YAML reads {kind}", hint)


def lost_text(node: Scalar) -> Finding | None:
    """What YAML took away from a scalar, if anything."""
    span = node.span
    if node.style in ("|", ">"):
        head = rest_of_line(span)
        if not node.value.strip():
            message = f"YAML takes `{head}` for the start of a block of text, and finds none"
            return span.finding("syntax", message, quote_hint(head))
        return None
    if node.style:
        return _escaped(node)
    line = span.source.line(span.end_line)
    if comment := re.match(r"(\s+)(#.*)", line[span.end_column :]):
        gap, words = comment.groups()
        place = span.on_line(span.end_line, span.end_column + len(gap), len(words))
        message = f"YAML takes `{words.strip()}` for a comment and drops it"
        hint = quote_hint(node.value + gap + words)
        hint += "; or, for a comment, put two spaces before the `#` and one after it"
        numbered = re.match(r"#\d", words)
        if not node.value or (numbered and gap == " "):
            return place.finding("syntax", message, hint)
        reads_on = re.match(r"#(\S| \d| of )", words) or _WANTS_NOUN.search(node.value)
        if numbered or (reads_on and gap == " "):
            return place.finding("cut-text", message, hint)
    for index in range(span.line + 1, span.end_line + 1):
        if item := re.match(r"(\s*)(- .*)", span.source.line(index)):
            hint = (
                "line it up with the item above; for steps inside a step use `title:` and "
                f"`steps:`; or else {quote_hint(node.value)}"
            )
            place = span.on_line(index, item.end(1), len(item[2]))
            return place.finding("syntax", "YAML joins this item to the line above", hint)
    return None


def _escaped(node: Scalar) -> Finding | None:
    """Between double quotes a backslash can make a character that does not print."""
    if match := re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]", node.value):
        message = f"a backslash in double quotes makes the character U+{ord(match[0]):04X} here"
        typed = node.span.typed().strip('"')
        return node.span.finding("syntax", message, quote_hint(typed))
    return None
