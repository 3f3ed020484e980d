"""Resolve a diagram into nested boxes of pictures, with their captions and call-outs."""

from dataclasses import dataclass, replace

from aidcard.document.inline import Body, Inline, Inlines, address_field, spaced
from aidcard.document.panel import Panel, PanelContent
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.base import address
from aidcard.model.colours import Colour
from aidcard.model.diagram import Diagram, DiagramBox, DiagramPicture
from aidcard.model.display import Size
from aidcard.model.pictures import PictureLength, PictureLook


@dataclass(frozen=True)
class CalloutContent:
    # The point that it names, as shares of the picture's width and height.
    x: float
    y: float
    words: Inlines


@dataclass(frozen=True)
class PictureContent:
    # Usually one picture. In a draft it may be the name of a missing file.
    art: Inlines
    title: Inlines
    hex: Inlines
    count: Inlines
    text: Inlines
    callouts: tuple[CalloutContent, ...]
    # For a counter that is drawn from an icon: its width divided by its height, or else 0.
    aspect: float
    values: Inlines
    colour: Colour | None
    at: str = address_field()


@dataclass(frozen=True)
class BoxOfPictures(PanelContent):
    """A box of a diagram, or the whole diagram."""

    title: Inlines
    rule: Inlines
    colour: Colour | None
    text: Body
    pictures: tuple[PictureContent, ...]
    boxes: "tuple[BoxOfPictures, ...]"
    across: int
    at: str = address_field()

    @property
    def length(self) -> int:
        return len(self.pictures) + sum(1 + box.length for box in self.boxes)


def resolve_diagram(builder: PanelBuilder, diagram: Diagram) -> Panel:
    if not diagram.pictures and not diagram.boxes:
        return builder.close()
    pictures = tuple(_picture(builder, picture, diagram.counter) for picture in diagram.pictures)
    boxes = tuple(_box(builder, box, diagram.counter) for box in diagram.boxes)
    builder.widest_picture = max(builder.widest_picture, diagram.counter.width)
    whole = BoxOfPictures((), (), None, (), pictures, boxes, diagram.across or 0)
    return builder.close("diagram", whole)


def _box(builder: PanelBuilder, box: DiagramBox, counter: Size) -> BoxOfPictures:
    counter = box.counter or counter
    return BoxOfPictures(
        title=builder.words(box.title) + builder.mark(box),
        rule=builder.rule(box.rule),
        colour=builder.colour(box.colour, box.title),
        text=builder.body(box.text),
        pictures=tuple(_picture(builder, picture, counter) for picture in box.pictures),
        boxes=tuple(_box(builder, inner, counter) for inner in box.boxes),
        across=box.across or 0,
        at=box.at,
    )


def _picture(builder: PanelBuilder, picture: DiagramPicture, counter: Size) -> PictureContent:
    look, title = PictureLook.of(picture), builder.words(picture.title)
    # The colour is that of the counter. The icon on it is black or white, to be easy to see.
    plain = builder.pictures(picture.image, replace(look, colour=""))
    is_drawn = any(inline.image and inline.image.file.stencil for inline in plain)
    art = plain if is_drawn else builder.pictures(picture.image, look)
    callouts = tuple(
        CalloutContent(
            callout.to.x,
            callout.to.y,
            spaced(builder.words(callout.text) + builder.mark(callout), builder.rule(callout.rule)),
        )
        for callout in picture.callouts
    )

    def sized(inline: Inline) -> Inline:
        if not inline.image:
            return inline
        height = inline.image.height or (None if callouts else PictureLength(counter.height))
        return replace(inline, image=replace(inline.image, height=height, side=""))

    count = Inline(f"×{picture.count}", at=address(picture.at, "count"))
    return PictureContent(
        at=picture.at,
        art=tuple(map(sized, art)),
        title=title + builder.mark(picture),
        hex=builder.words(picture.hex),
        count=builder.changed(picture, (count,)) if picture.count else (),
        text=builder.words(picture.text),
        callouts=callouts,
        aspect=counter.width / counter.height if is_drawn else 0,
        values=builder.words(picture.values),
        colour=builder.colour(picture.colour) if is_drawn else None,
    )
