"""Quick answers for the usual case, in the functions that WeasyPrint calls for every box."""

import sys
from collections.abc import Callable, Iterable
from itertools import compress, starmap
from typing import Any

from aidcard.pdf.weasy.embedding import number
from aidcard.pdf.weasy.package import NAME, module

Function = Callable[..., Any]
_IN_FLOW = ("static", "relative")
_SIDES = ("top", "right", "bottom", "left")
_RADII = [f"border_{y}_{x}_radius" for y in ("top", "bottom") for x in ("left", "right")]


def install() -> None:
    boxes = module("formatting_structure.boxes")
    boxes.Box.is_in_normal_flow = _is_in_normal_flow
    # Only a block can name a page.
    boxes.LineBox.page_values = boxes.Box.page_values
    for name in _RADII:
        setattr(boxes.Box, name, (0, 0))
    boxes.Box.background = None
    wrap("layout.float", "avoid_collisions", _without_floats)
    wrap("layout.background", "layout_box_backgrounds", _only_decorated)
    wrap("draw", "draw_background", _as_rectangle)
    wrap("draw.border", "draw_border", _as_rectangles)
    wrap("draw.border", "draw_outline", _only_outlined)


def wrap(home: str, name: str, wrapper: Callable[[Function], Function]) -> None:
    """Wrap a function of WeasyPrint, in all the modules that have imported it."""
    wrapped = wrapper(function := getattr(module(home), name))
    for key, importer in list(sys.modules.items()):
        if key.startswith(NAME) and vars(importer).get(name) is function:
            setattr(importer, name, wrapped)


def _is_in_normal_flow(box: Any) -> bool:
    return bool(box.style["float"] == "none" and box.style["position"] in _IN_FLOW)


def _without_floats(avoid_collisions: Function) -> Function:
    def find_room(context: Any, box: Any, container: Any, outer: bool = True) -> Any:
        if outer or context.excluded_shapes or container.style["direction"] == "rtl":
            return avoid_collisions(context, box, container, outer)
        left = container.content_box_x()
        left, right = left + box.margin_left, left + container.width - box.margin_right
        return left - box.margin_left, box.border_box_y() - box.margin_top, right - left

    return find_room


def _is_undecorated(style: Any) -> bool:
    """Return whether a style has no background, shadow, border image or round corner."""
    if (known := vars(style).get("aidcard_undecorated")) is None:
        known = style.aidcard_undecorated = (
            not module("draw.color").get_color(style, "background_color").alpha
            and all(kind == "none" for kind, _ in style["background_image"])
            and not style["box_shadow"]
            and style["border_image_source"][0] == style["mask_border_source"][0] == "none"
            and all((0, "px") in style[name] for name in _RADII)
        )
    return bool(known)


def _only_decorated(lay_out: Function) -> Function:
    def lay_out_backgrounds(page: Any, box: Any, images: Any, *rest: Any, **options: Any) -> None:
        if rest or options or box is page or not _is_undecorated(box.style):
            lay_out(page, box, images, *rest, **options)
            return
        for child in box.all_children():
            lay_out_backgrounds(page, child, images)

    return lay_out_backgrounds


def _fill(stream: Any, colour: Any, paths: Iterable[bytes]) -> None:
    with stream.artifact(), stream.stacked():
        stream.set_color(colour)
        stream.stream += *paths, b"f"


def _strip(x: float, y: float, width: float, height: float) -> bytes:
    """Return a rectangle that is very slightly skew. PDFium widens a true one to whole pixels."""
    left, right, top, bottom, skew = map(number, (x, x + width, y, y + height, x + 0.005))
    return f"{skew} {top} m {right} {top} l {right} {bottom} l {left} {bottom} l h".encode()


def _as_rectangle(draw: Function) -> Function:
    """WeasyPrint clips twice for a plain colour."""

    def draw_background(stream: Any, background: Any, *rest: Any, **options: Any) -> None:
        if background is None:
            return
        layers = background.layers
        if len(layers) == 1 and not (layers[0].image or background.style["box_shadow"] or options):
            area, clips = layers[0].painting_area, layers[0].clipped_boxes
            if not rest and clips == [(*area, *[(0, 0)] * 4)]:
                _fill(stream, background.color, [" ".join((*map(number, area), "re")).encode()])
                return
        draw(stream, background, *rest, **options)

    return draw_background


def _as_rectangles(draw: Function) -> Function:
    """WeasyPrint clips each side of a border to a trapezium, even if all have one colour."""
    get_colour = module("draw.color").get_color

    def draw_border(stream: Any, box: Any) -> None:
        style = box.style
        top, bottom = box.border_top_width, box.border_bottom_width
        left, right = box.border_left_width, box.border_right_width
        if style["column_rule_style"] != "none" or style["border_image_source"][0] != "none":
            draw(stream, box)
            return
        if not (top or right or bottom or left) or style["visibility"] != "visible":
            return
        widths = top, right, bottom, left
        sides = list(compress(_SIDES, widths))
        colour, *others = (get_colour(style, f"border_{side}_color") for side in sides)
        if (
            any(other != colour for other in others)
            or any(style[f"border_{side}_style"] != "solid" for side in sides)
            or any(getattr(box, name) != (0, 0) for name in _RADII)
        ):
            draw(stream, box)
        elif colour.alpha:
            x, y, width, height = box.rounded_border_box()[:4]
            strips = (
                (x, y, width, top),
                (x + width - right, y, right, height),
                (x, y + height - bottom, width, bottom),
                (x, y, left, height),
            )
            _fill(stream, colour, starmap(_strip, compress(strips, widths)))

    return draw_border


def _only_outlined(draw: Function) -> Function:
    box_class = module("formatting_structure.boxes").Box

    def draw_outline(stream: Any, box: Any) -> None:
        if box.style["outline_width"]:
            draw(stream, box)
            return
        for child in box.children:
            if isinstance(child, box_class):
                draw_outline(stream, child)

    return draw_outline
