"""Draw each SVG picture once, as a PDF form that every use refers to.

WeasyPrint would parse and write all of a picture's paths again for each use.
"""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from xml.etree import ElementTree

from aidcard.pdf.weasy.package import module
from aidcard.theme.pictures import SCHEME

Draw = Callable[..., None]
# The size at which a picture that has none of its own is drawn.
_HEIGHT = 150


@dataclass(frozen=True)
class _Form:
    """A drawn picture, which a stream stores and refers to as it does with a raster image."""

    id: str
    stream: Any

    def get_x_object(self, *_: object) -> Any:
        return self.stream


def drawn_once(draw: Draw) -> Draw:
    """Wrap the `draw` method of WeasyPrint's `SVGImage`."""

    def draw_form(image: Any, stream: Any, width: float, height: float, style: Any) -> None:
        # Charts and displays are SVG too, but they have no address.
        if not str(image._base_url).startswith(SCHEME):
            draw(image, stream, width, height, style)
            return
        own_width, own_height, ratio = image.get_intrinsic_size(1, 16)
        keeps_shape = ratio and abs(width / height / ratio - 1) < 0.02
        own_height = own_height or _HEIGHT
        size = (own_width or own_height * ratio, own_height) if keeps_shape else (width, height)
        colour = _text_colour(image, style)
        name = sha256(f"{image._base_url} {size} {colour}".encode()).hexdigest()[:32]
        form = None
        if f"i{name}0" not in stream._images:
            form = stream.add_group(0, 0, *size)
            del stream._resources["XObject"][form.id], form.extra["Group"]
            draw(_in_colour(image, colour) if colour else image, form, *size, style)
        stream.transform(a=width / size[0], d=height / size[1])
        stream.draw_x_object(stream.add_image(_Form(name, form), False, 1))

    return draw_form


def _text_colour(image: Any, style: Any) -> str:
    """Return the colour of the text around an icon that takes that colour, or else ""."""
    tree = image._svg.tree._etree_node
    is_stencil = len(tree) == 1 and tree[0].get("fill") == "currentColor"
    if not is_stencil or (isinstance(style, dict) and not hasattr(style, "font_config")):
        return ""
    return "#" + bytes(round(part * 255) for part in style["color"].to("srgb").coordinates).hex()


def _in_colour(image: Any, colour: str) -> Any:
    source = ElementTree.tostring(image._svg.tree._etree_node)
    tree = ElementTree.fromstring(source.replace(b"currentColor", colour.encode()))
    return module("images").SVGImage(tree, image._base_url, image._url_fetcher, image._context)
