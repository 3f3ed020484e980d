"""Replace transparent paints with opaque pictures of how they look. The rest stays as it is."""

import io
from dataclasses import dataclass
from math import ceil, floor, sqrt

from PIL import Image
from pypdf import PdfWriter

from aidcard.exporters.pictures import MAX_PIXELS, PageCrop, render
from aidcard.impose.geometry import SheetBox, SheetSize
from aidcard.layout.drawing import Rect
from aidcard.prepress.geometry import Matrix
from aidcard.prepress.inks import Rgb
from aidcard.prepress.objects import add, numbers, pdf_object, pdf_stream
from aidcard.prepress.paints import Brush, ColourStep, Content, Paint
from aidcard.prepress.underlay import Underlay

# Small areas are often icons with sharp edges. Beyond this area in square points, they are art.
_FINE_DPI, _ART_DPI, _MAX_FINE_AREA = 600, 300, 20 * 72 * 72
_MAX_GROUNDS = 8


@dataclass(frozen=True, eq=False)
class Flattened:
    """The resource of a picture that replaces a paint."""

    image: Image.Image
    # The even colours around it, which must get the same inks in the picture.
    grounds: tuple[Rgb, ...]


def flatten(content: Content, size: SheetSize, allows_alpha: bool) -> None:
    """Change a page in place. With `allows_alpha`, only masks, blend modes and Lab colours go."""
    paints = content.paints
    replaced = [p for p in paints if any(_must_go(each, allows_alpha) for each in (p, *p.inner))]
    if not replaced:
        return
    whole = SheetBox.around(paint.box for paint in replaced)
    area = sum(paint.box.width * paint.box.height for paint in replaced)
    scale = (_FINE_DPI if area < _MAX_FINE_AREA else _ART_DPI) / 72
    scale = min(scale, 0.99 * sqrt(MAX_PIXELS / (whole.width * whole.height)))
    shown = _seen_through(paints, set(replaced))
    pixels = _in_pixels(whole, scale)
    image = _render(content, shown, size, pixels, scale)
    # Paints that overlap much share one picture, so that it is stored only once.
    shares = area > whole.width * whole.height
    shared = Flattened(image, _grounds(shown, whole))
    substitutes = {}
    for n, paint in enumerate(replaced):
        own = pixels if shares else _in_pixels(paint.box, scale)
        resource = shared
        if own != pixels:
            left, top = own[0] - pixels[0], pixels[3] - own[3]
            crop = image.crop((left, top, left + own[2] - own[0], top + own[3] - own[1]))
            resource = Flattened(crop, _grounds(shown, paint.box))
        substitutes[paint] = _substitute(paint, f"/Flat{n}", resource, own, scale)
    content.steps = [substitutes.get(s, s) if isinstance(s, Paint) else s for s in content.steps]


def _must_go(paint: Paint, allows_alpha: bool) -> bool:
    if paint.state.masked or paint.state.blended or any(b.colour == () for b in paint.brushes):
        return True
    has_mask = paint.kind == "image" and "/SMask" in paint.resource
    return not allows_alpha and (has_mask or any(brush.alpha < 1 for brush in paint.brushes))


def _seen_through(paints: list[Paint], replaced: set[Paint]) -> list[Paint]:
    """Return the replaced paints, and the others that lie under one of them."""
    above, shown = Underlay(), []
    for paint in reversed(paints):
        if paint in replaced:
            above.add(Paint(paint.kind, b"", paint.state, paint.box.grown(1)))
        if any(above.under(paint.box)):
            shown.append(paint)
    return shown[::-1]


def _grounds(paints: list[Paint], box: SheetBox) -> tuple[Rgb, ...]:
    flat = (p for p in paints if p.kind == "path" and p.box.overlaps(box))
    colours = dict.fromkeys(p.fill.rgb for p in flat if p.fill and p.fill.alpha == 1 and p.fill.rgb)
    return tuple(colours)[:_MAX_GROUNDS]


def _in_pixels(box: SheetBox, scale: float) -> tuple[int, int, int, int]:
    left, bottom, right, top = (side * scale for side in box)
    return floor(left), floor(bottom), ceil(right), ceil(top)


def _render(
    content: Content, shown: list[Paint], size: SheetSize, pixels: tuple[int, ...], scale: float
) -> Image.Image:
    wanted, writer = set(shown), PdfWriter()
    steps = (step for step in content.steps if not isinstance(step, Paint) or step in wanted)
    data = b"\n".join(s.data if isinstance(s, Paint | ColourStep) else s for s in steps)
    resources = {
        kind: {name: add(writer, resource.clone(writer)) for name, resource in named.items()}
        for kind, named in content.resources.items()
    }
    # A page of whole pixels keeps the picture exactly in its place.
    width, height = (ceil(side * scale) / scale for side in size)
    entries = {"/Resources": resources, "/Contents": add(writer, pdf_stream(data, {}))}
    writer.add_blank_page(width, height).update(pdf_object(entries))
    writer.write(file := io.BytesIO())
    box = SheetBox(*(side / scale for side in pixels))
    rect = Rect(box.left, height - box.top, box.width, box.height)
    crop = PageCrop("", "", file.getvalue(), 0, rect, 0)
    return render(crop, pixels[2] - pixels[0], pixels[3] - pixels[1])


def _substitute(
    paint: Paint, name: str, resource: Flattened, pixels: tuple[int, ...], scale: float
) -> Paint:
    box, place = paint.box, SheetBox(*(side / scale for side in pixels))
    data = b"q %s %s cm %s re W n %s cm %s Do Q" % (
        paint.outline,
        numbers(*paint.state.matrix.inverse()),
        numbers(box.left, box.bottom, box.width, box.height),
        numbers(*Matrix(place.width, 0, 0, place.height, place.left, place.bottom)),
        name.encode(),
    )
    data = b"ET %s BT" % data if paint.kind == "text" else data
    return Paint("image", data, paint.state, box, Brush(), name=name, resource=resource)
