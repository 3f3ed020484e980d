"""Export `png`: pictures of the printed faces and of their panels."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import sqrt

import pypdfium2 as pdfium
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from aidcard.exporters.bundle import ExportBundle, ExportTooLarge
from aidcard.impose.geometry import SheetSize
from aidcard.impose.lettering import Lettering
from aidcard.layout.drawing import Rect
from aidcard.text.fonts import Fonts

DPI = 200
_CAPTION_TYPE = 6.5
# Pixels in one picture, on one side of a picture, and in all pictures together.
MAX_PIXELS, MAX_SIDE, MAX_TOTAL_PIXELS = 64_000_000, 32_000, 1_000_000_000


@dataclass(frozen=True)
class PageCrop:
    """A part of a page of a PDF. Lengths are in points, from the page's top left."""

    # The file name without its suffix.
    name: str
    title: str
    pdf: bytes
    page: int
    rect: Rect
    # The font size; 0 for an empty page.
    size: float
    # A strip of the same width that goes under it, and names the game.
    caption: "PageCrop | None" = None

    @property
    def aspect_ratio(self) -> float:
        return self.rect.height / self.rect.width + (
            self.caption.aspect_ratio if self.caption else 0
        )


@dataclass(frozen=True)
class PrintedCard:
    id: str
    title: str
    faces: tuple[PageCrop, ...]


@dataclass(frozen=True)
class PrintedPages:
    cards: tuple[PrintedCard, ...]
    panels: tuple[PageCrop, ...]

    @property
    def faces(self) -> list[PageCrop]:
        return [face for card in self.cards for face in card.faces]


def with_caption(crop: PageCrop, text: str, fonts: Fonts) -> PageCrop:
    """Add a line of small text under a crop. A panel alone has no footer to name its game."""
    strip = SheetSize(crop.rect.width, 1.5 * _CAPTION_TYPE)
    pen = Lettering(fonts, strip)
    size = min(_CAPTION_TYPE, (strip.width - _CAPTION_TYPE) / (pen.width(text) or 1))
    pen.canvas.setFillGray(0.35)
    pen.write(_CAPTION_TYPE / 2, _CAPTION_TYPE / 2, text, size)
    pen.canvas.showPage()
    return replace(crop, caption=PageCrop("", text, pen.finish(), 0, Rect(0, 0, *strip), size))


def export_png(prints: PrintedPages, width: int | None) -> ExportBundle:
    bundle = ExportBundle()
    crops = (*prints.faces, *prints.panels)
    wanted = [(crop, width or round(crop.rect.width * DPI / 72)) for crop in crops]
    check_pixels(wanted)
    for crop, pixels in wanted:
        bundle.add(crop.name, ".png", png_of(picture(bundle, crop, pixels)))
    return bundle


def check_pixels(wanted: Iterable[tuple[PageCrop, int]], longest: int = MAX_SIDE) -> None:
    """Raise `ExportTooLarge` if these crops, at these widths, have too many pixels in total."""
    areas = (
        min(width, _max_width(crop, longest)) ** 2 * crop.aspect_ratio for crop, width in wanted
    )
    if sum(areas) > MAX_TOTAL_PIXELS:
        message = f"an export's pictures may have at most {MAX_TOTAL_PIXELS:,} pixels in total"
        raise ExportTooLarge(message, "use a smaller `--width`")


def _max_width(crop: PageCrop, longest: int) -> int:
    return max(
        1, int(min(longest, longest / crop.aspect_ratio, sqrt(MAX_PIXELS / crop.aspect_ratio)))
    )


def picture(
    bundle: ExportBundle, crop: PageCrop, width: int, longest: int = MAX_SIDE
) -> Image.Image:
    """Render a crop in RGB. If it has to be narrower than `width`, add a note to the bundle."""
    max_width = _max_width(crop, longest)
    if width > max_width:
        bundle.notes.append(
            f"{crop.name} is {max_width} pixels wide; at {width} it would be too large"
        )
    width = min(width, max_width)
    return render(crop, width, max(1, min(round(width * crop.aspect_ratio), longest)))


def render(crop: PageCrop, width: int, height: int) -> Image.Image:
    rect = crop.rect
    scale = width / rect.width
    document = pdfium.PdfDocument(crop.pdf)
    try:
        page = document[crop.page]
        # Unlike `render`, this gives exactly the pixels that are asked for.
        bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        place = -rect.x, -rect.y, *page.get_size()
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, *(round(n * scale) for n in place), 0, 0)
        image: Image.Image = bitmap.to_pil()
    finally:
        document.close()
    if caption := crop.caption:
        top = round(rect.height * scale)
        image.paste(render(caption, width, max(height - top, 1)), (0, top))
    image.info["dpi"] = (72 * scale, 72 * scale)
    return image


def png_of(image: Image.Image, title: str = "") -> bytes:
    data, texts = io.BytesIO(), PngInfo()
    if title:
        texts.add_text("Title", title)
    image.save(data, "PNG", dpi=image.info.get("dpi"), pnginfo=texts)
    return data.getvalue()
