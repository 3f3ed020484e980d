"""Check the HTML of a game's own templates: allow only text, tables, images and links.

Nothing may run, load or send. Only a strict form of HTML is accepted, which every parser reads in
the same way, so this module need not repair HTML as browsers do.
"""

import html
import re
from functools import lru_cache

from markupsafe import escape

from aidcard.loader.pictures.images import Images
from aidcard.model.base import ParseError
from aidcard.theme.pictures import ADDRESS

_ELEMENTS = """a abbr address article aside b bdi blockquote body br caption cite code col colgroup
dd del details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html i img
ins kbd li main mark meta nav ol p pre q s section small span strong sub summary sup table tbody td
tfoot th thead time tr u ul wbr
svg circle clippath defs ellipse g image line lineargradient path polygon polyline radialgradient
rect stop text tspan"""
_ATTRIBUTES = re.compile(
    r"""(data|aria|stroke|fill|font|stop|clip|text)(-[a-z-]+)?|alt|class|colspan|content|datetime
    |dir|download|headers|height|hidden|id|lang|name|open|reversed|role|rowspan|scope|span|start
    |style|tabindex|title|value|width|xmlns|d|[cdr]?[xy][12]?|r|points|transform|viewbox|opacity
    |offset|preserveaspectratio|gradient(units|transform)|letter-spacing|dominant-baseline""",
    re.X,
)
_STYLED = re.compile(r"style|stroke|fill|clip-path")
_SPACE = r"[ \t\n]"
_ATTRIBUTE = re.compile(rf"""{_SPACE}+([a-zA-Z][\w:-]*)(?:=("[^"<>]*"|'[^'<>]*'|[\w.-]+))?""", re.A)
_TAG = re.compile(rf"</?([a-zA-Z][a-zA-Z0-9]*)((?>(?:{_ATTRIBUTE.pattern})*)){_SPACE}*/?>", re.A)
# Matches raw-text elements, any other tag, and the byte that could change the encoding.
_PIECE = re.compile(
    r"<(script|style|title)\b(?:.*?</\1>|.*)|<(?![\s\d=])[^<>]*>?|\x1b", re.I | re.S | re.A
)
_PLAIN = re.compile(r"<!doctype html>|<!--[^<>]*-->|<title>[^<]*</title>", re.I)
_STYLE = re.compile(r"<style>([^<]*)</style>")
_LINK = re.compile(r"https?://|mailto:|(?![\0- /\\])[^:#?]*(?:[#?]|$)", re.I)
# Parsers disagree about other uses of an ampersand.
_ODD_ENTITY = re.compile("&(?!(?:amp|lt|gt|quot|#34|#39);)")


def check_html(page: str) -> tuple[str, dict[str, str]]:
    """Return the page with its images cleaned, and each refused piece with the reason."""
    first_drawing = re.search("<svg|$", page, re.I)
    assert first_drawing
    refused: dict[str, str] = {}
    seen: dict[str, str] = {}

    def screen(match: re.Match[str]) -> str:
        piece = match[0]
        if piece[:6].lower() == "<style" and match.start() > first_drawing.start():
            # Inside SVG, a style sheet would be parsed by other rules.
            refused[piece] = "a `<style>` must be in the page's head"
        elif piece not in seen:
            try:
                seen[piece] = _clean(piece)
            except ParseError as error:
                seen[piece], refused[piece] = piece, str(error)
        return seen.get(piece, piece)

    return _PIECE.sub(screen, page), refused


def _clean(piece: str) -> str:
    if style := _STYLE.fullmatch(piece):
        # A comment marks the place where the page's styles will be put.
        return f"<style>{Images().clean_style(style[1], keep_comments=True)}</style>"
    return piece if _PLAIN.fullmatch(piece) else _clean_tag(piece)


def _clean_tag(piece: str) -> str:
    name = re.split(r"[\s/>]", piece.lstrip("</").lower(), maxsplit=1)[0]
    if name.isalnum() and name not in _ELEMENTS.split():
        raise ParseError(f"it may not contain `<{name[:20]}>`", "")
    if not (tag := _TAG.fullmatch(piece)) or tag[1].lower() != name:
        raise ParseError(f"`{piece[:40]}` is not plain HTML with its values in quotes", "")
    for key, typed in _ATTRIBUTE.findall(tag[2]):
        key, value = key.lower(), html.unescape(typed[1:-1] if typed[:1] in "\"'" else typed)
        clean = value
        if (key == "src" or _STYLED.fullmatch(key)) and _ODD_ENTITY.search(typed):
            raise ParseError(f"an `&` in `{key}` must be written as `&amp;`", "")
        if (name, key) in (("img", "src"), ("image", "href")):
            clean = _clean_image(value)
        elif (name, key) == ("a", "href"):
            if not _LINK.match(value):
                raise ParseError(f"a link may not lead to `{value[:40]}`", "")
        elif not _ATTRIBUTES.fullmatch(key):
            raise ParseError(f"`<{name}>` may not have `{key[:20]}`", "")
        elif _STYLED.fullmatch(key) and "(" in value:
            clean = Images().clean_style(value)
        if clean != value:
            piece = piece.replace(f"={typed}", f'="{escape(clean)}"')
    return piece


@lru_cache(maxsize=32)
def _clean_image(uri: str) -> str:
    """Return an image's `data:` URI cleaned, or "" for an image that a draft lacks.

    The result is cached, since fitting renders a page many times.
    """
    return uri if not uri or ADDRESS.fullmatch(uri) else Images().clean_uri(uri)
