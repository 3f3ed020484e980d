"""Diagrams: pictures with call-outs, and nested boxes of counters."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from aidcard.diagnostics import suggest
from aidcard.model.base import (
    Block,
    ByKey,
    ColourRef,
    Element,
    Item,
    ParseError,
    Ref,
    key,
    yaml_mapping,
)
from aidcard.model.display import Size
from aidcard.model.pictures import PictureKeys
from aidcard.model.text import Line, PictureLine, Prose

MAX_PICTURES, MAX_CALLOUTS, MAX_BOXES, DEEPEST_BOX = 2000, 30, 200, 4
# A named point lies this far inside the picture's edge, as a share of its size.
_INSET = 0.2
_ACROSS = {"left": _INSET, "": 0.5, "right": 1 - _INSET}
_DOWN = {"top": _INSET, "": 0.5, "bottom": 1 - _INSET}
_POINTS = {
    f"{down} {across}".strip() or "centre": (x, y)
    for down, y in _DOWN.items()
    for across, x in _ACROSS.items()
}
_PERCENT = r"(\d{1,3}(?:\.\d{1,3})?) ?%"


@dataclass(frozen=True)
class PicturePoint:
    """A point of a picture, as shares of its width and height from its top left corner."""

    x: float
    y: float

    @classmethod
    def parse(cls, source: str) -> Self:
        words = re.findall(r"[^\s-]+", source.casefold())
        words = [{"upper": "top", "lower": "bottom"}.get(word, word) for word in words]
        sides = [word for word in words if word not in ("centre", "center", "middle")]
        for name in (" ".join(sides) or "centre", " ".join(sides[::-1])):
            if words and name in _POINTS:
                return cls(*_POINTS[name])
        match = re.fullmatch(rf"{_PERCENT}[ ,]+{_PERCENT}", source)
        if match and max(shares := [float(number) / 100 for number in match.groups()]) <= 1:
            return cls(*shares)
        hint = "write a place such as `top left` or `centre`, or across and down, such as `30% 75%`"
        raise ParseError(f"`{source}` is not a point of a picture", suggest(source, _POINTS, hint))


@yaml_mapping
class Callout(Element):
    """A label beside a picture, with a line to the part that it names."""

    NOUN = "call-out"
    SHORT = "text"

    to: PicturePoint = key(
        "Where the line ends: `top left`, `top`, `centre`, `right` and so on, or how far across "
        "and down, such as `30% 75%`."
    )
    text: Line = key("The label.")
    rule: tuple[Ref, ...] = key("The rules that the label comes from.", default=())


@yaml_mapping
class DiagramPicture(PictureKeys, Item):
    """A counter or another picture in a diagram."""

    NOUN = "picture"
    SHORT = "image"

    image: PictureLine = key(
        "An image file, one of aidcard's icons such as `icon:cavalry`, or one of yours: "
        '`"[[guards]]"`. One of aidcard\'s icons is drawn on a counter.'
    )
    title: Line | None = key("The name, printed under the picture.", default=None)
    hex: Line | None = key("The hex or place where the counter starts.", default=None)
    count: int | None = key("How many of this counter there are.", default=None)
    text: Line | None = key("A remark under the name.", default=None)
    values: Line | None = key(
        "Numbers to print on a counter that is drawn from an icon, such as 4-6.", default=None
    )
    callouts: Annotated[tuple[Callout, ...], ByKey("to", or_list=True)] = key(
        "Labels by the place that they point to, as in `{top left: Strength, bottom: Name}`.",
        default=(),
    )


@yaml_mapping
class DiagramBox(Item):
    """A box in a diagram, such as an army, a corps or a turn's reinforcements."""

    NOUN = "box"
    NEEDS = ("pictures", "boxes", "text")

    title: Line | None = key("The heading of the box.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the box comes from.", default=())
    colour: ColourRef | None = key(
        "The colour of the box and of what is inside it: hex digits or a name.", default=None
    )
    text: Prose | None = key("Text under the heading.", default=None)
    counter: Size | None = key(
        "The size of the counters in this box, if it differs from the diagram's.", default=None
    )
    pictures: tuple[DiagramPicture, ...] = key("The counters or pictures in the box.", default=())
    boxes: "tuple[DiagramBox, ...]" = key("The boxes inside this one.", default=())
    across: int | None = key(
        "How many of the inner boxes stand side by side. If left out, aidcard chooses.",
        default=None,
    )


@yaml_mapping
class Diagram(Block):
    """A set-up, an order of battle, or pictures with call-outs. aidcard lays it out for you."""

    NEEDS = ("pictures", "boxes", "elsewhere")
    EITHER = (("pictures", "elsewhere"), ("boxes", "elsewhere"))

    counter: Size = key(
        "The size of a counter, such as `5/8in` or `16mm`. A picture with no size of its own and "
        "no call-outs prints this tall.",
        default=Size(72 * 5 / 8, 72 * 5 / 8),
        default_text="5/8in",
    )
    pictures: tuple[DiagramPicture, ...] = key("Pictures that are in no box.", default=())
    boxes: tuple[DiagramBox, ...] = key("Boxes of pictures, which can hold more boxes.", default=())
    across: int | None = key(
        "How many boxes stand side by side. If left out, aidcard chooses.", default=None
    )
